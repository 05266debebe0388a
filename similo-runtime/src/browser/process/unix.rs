//! A watchdog waits for our end of a pipe to close, which happens however this process ends.

use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

/// A process that ends, with all that it started, when this value or this process does.
pub struct Tethered {
    pub child: Child,
    watchdog: Child,
}

impl Tethered {
    /// Both have process groups of their own, so that Ctrl-C leaves the cleaning up to the watchdog.
    pub fn spawn(mut command: Command, folder: &Path) -> io::Result<Self> {
        let mut watchdog = Command::new("/bin/sh")
            .args(["-c", include_str!("watchdog.sh"), "similo-watchdog"])
            .arg(folder)
            .env("PATH", "/usr/bin:/bin:/run/current-system/sw/bin")
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        let child = command.process_group(0).spawn().inspect_err(|_| drop(watchdog.wait()))?;
        let mut tethered = Self { child, watchdog };
        if let Some(pipe) = &mut tethered.watchdog.stdin {
            writeln!(pipe, "{}", tethered.child.id())?;
        }
        Ok(tethered)
    }

    pub fn let_go(&mut self) {
        self.watchdog.stdin.take();
    }
}

impl Drop for Tethered {
    fn drop(&mut self) {
        // The child is reaped last, so that its id cannot pass to another process before the kill.
        self.watchdog.wait().ok();
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
