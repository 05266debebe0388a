//! The temporary folder that holds a browser's profile and its driver's log.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::time::Duration;

use crate::settings::ENVIRONMENT;

const PREFIX: &str = "similo-";
/// Locked for as long as the folder is in use.
const IN_USE: &str = "similo.lock";
/// Chromium makes a socket 60 bytes below the parent, and a socket's path has room for 103 on macOS.
const LONGEST_PARENT: usize = 43;

pub struct Folder {
    path: PathBuf,
    lock: Option<File>,
}

impl Folder {
    /// `parent` is for a browser that cannot see the system's temporary folder.
    pub fn new(parent: Option<&Path>) -> io::Result<Self> {
        let system = std::env::temp_dir();
        // No watchdog removes a folder there.
        if cfg!(windows) {
            static SWEPT: Once = Once::new();
            SWEPT.call_once(|| remove_abandoned(&system));
        }
        match parent {
            Some(parent) => fs::create_dir_all(parent).and_then(|()| Self::within(parent)),
            None if cfg!(unix) && system.as_os_str().len() > LONGEST_PARENT => {
                Self::within(Path::new("/tmp")).or_else(|_| Self::within(&system))
            }
            None => Self::within(&system),
        }
    }

    fn within(parent: &Path) -> io::Result<Self> {
        let mut folder =
            Self { path: tempfile::Builder::new().prefix(PREFIX).tempdir_in(parent)?.keep(), lock: None };
        // It gets its name once it is locked, so that no sweep finds it free.
        let draft = folder.path.join("draft");
        folder.lock.insert(File::create(&draft)?).lock().ok();
        fs::rename(draft, folder.path.join(IN_USE))?;
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The variables that should name this folder for a driver and its browser.
    pub fn variables(&self) -> impl Iterator<Item = &'static str> {
        let home = (!has_usable_home()).then_some("HOME");
        ["TMPDIR", "TMP", "TEMP", "MAC_CHROMIUM_TMPDIR"].into_iter().chain(home)
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        self.lock = None;
        // A dying browser may still hold its files.
        for pause in [20, 100, 500] {
            if fs::remove_dir_all(&self.path).is_ok() || !self.path.exists() {
                return;
            }
            std::thread::sleep(Duration::from_millis(pause));
        }
    }
}

/// A container's user often has no home, without which neither Chromium nor Firefox starts.
fn has_usable_home() -> bool {
    #[cfg(unix)]
    let is_writable = |home: &Path| rustix::fs::access(home, rustix::fs::Access::WRITE_OK).is_ok();
    #[cfg(not(unix))]
    let is_writable = |_| true;
    ENVIRONMENT.home.as_deref().map_or(cfg!(windows), is_writable)
}

fn remove_abandoned(parent: &Path) {
    let entries = fs::read_dir(parent).into_iter().flatten().flatten();
    for folder in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX)) {
        if File::open(folder.path().join(IN_USE)).is_ok_and(|lock| lock.try_lock().is_ok()) {
            fs::remove_dir_all(folder.path()).ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sweep_removes_only_our_folders_that_no_process_uses() {
        let parent = tempfile::tempdir().unwrap();
        let in_use = Folder::within(parent.path()).unwrap();
        let [abandoned, foreign] = ["similo-abandoned", "similo-notes"].map(|name| parent.path().join(name));
        [&abandoned, &foreign].iter().for_each(|folder| fs::create_dir(folder).unwrap());
        fs::write(abandoned.join(IN_USE), "").unwrap();
        remove_abandoned(parent.path());
        assert!(in_use.path().exists() && foreign.exists() && !abandoned.exists());
    }
}
