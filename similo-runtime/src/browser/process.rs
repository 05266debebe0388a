//! Runs a driver so that neither it, its browser nor their files outlive the test process.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use super::discover::Family;

const STARTUP: Duration = Duration::from_secs(30);

pub struct DriverProcess {
    pub port: u16,
    driver: Child,
    #[cfg(unix)]
    watchdog: Child,
    /// Holds the browser's profile and the driver's log.
    folder: tempfile::TempDir,
}

impl DriverProcess {
    pub fn start(program: &Path, family: Family) -> io::Result<Self> {
        // chromedriver picks a port that is free for IPv6, and gives up if it is taken for IPv4.
        (0..2).fold(Self::start_once(program, family), |started, _| {
            started.or_else(|_| Self::start_once(program, family))
        })
    }

    pub fn url(&self) -> url::Url {
        url::Url::parse(&format!("http://127.0.0.1:{}", self.port)).expect("a port makes a valid URL")
    }

    fn start_once(program: &Path, family: Family) -> io::Result<Self> {
        let folder = tempfile::Builder::new().prefix("similo-").tempdir()?;
        let log = File::create(folder.path().join("driver.log"))?;
        let mut command = Command::new(program);
        command.arg("--port=0").stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log);
        command.args((family == Family::Firefox).then_some("--websocket-port=0"));
        command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, folder.path())));
        let mut process = Self::spawn(command, folder)?;
        process.port = process.wait_for_port()?;
        Ok(process)
    }

    /// The watchdog waits for our end of a pipe to close, which happens however this process ends.
    /// Both have process groups of their own, so that Ctrl-C leaves the cleaning up to it.
    #[cfg(unix)]
    fn spawn(mut command: Command, folder: tempfile::TempDir) -> io::Result<Self> {
        use std::io::Write;
        use std::os::unix::process::CommandExt;
        let mut watchdog = Command::new("/bin/sh")
            .args(["-c", include_str!("watchdog.sh"), "similo-watchdog"])
            .arg(folder.path())
            .env("PATH", "/usr/bin:/bin:/run/current-system/sw/bin")
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        let driver = command.process_group(0).spawn().inspect_err(|_| drop(watchdog.wait()))?;
        if let Some(pipe) = &mut watchdog.stdin {
            writeln!(pipe, "{}", driver.id())?;
        }
        Ok(Self { port: 0, driver, watchdog, folder })
    }

    #[cfg(not(unix))]
    fn spawn(mut command: Command, folder: tempfile::TempDir) -> io::Result<Self> {
        Ok(Self { port: 0, driver: command.spawn()?, folder })
    }

    fn wait_for_port(&mut self) -> io::Result<u16> {
        let started = Instant::now();
        loop {
            let ended = self.driver.try_wait()?;
            let log = String::from_utf8_lossy(&fs::read(self.folder.path().join("driver.log"))?).into_owned();
            let announced = ["started successfully on port ", "Listening on 127.0.0.1:"]
                .iter()
                .find_map(|phrase| log.split_once(phrase));
            if let Some(port) =
                announced.and_then(|(_, rest)| rest.split_once(['.', '\r', '\n'])?.0.parse().ok())
            {
                return Ok(port);
            }
            if let Some(status) = ended {
                return Err(io::Error::other(format!("it ended with {status}\n{}", log.trim())));
            }
            if started.elapsed() > STARTUP {
                return Err(io::Error::other(format!("it did not start listening\n{}", log.trim())));
            }
            std::thread::sleep(Duration::from_millis(2));
        }
    }
}

impl Drop for DriverProcess {
    fn drop(&mut self) {
        // The driver is reaped last, so that its id cannot pass to another process before the kill.
        #[cfg(unix)]
        self.watchdog.wait().ok();
        #[cfg(not(unix))]
        Command::new("taskkill").args(["/T", "/F", "/PID", &self.driver.id().to_string()]).output().ok();
        self.driver.kill().ok();
        self.driver.wait().ok();
    }
}
