//! Runs a driver so that neither it, its browser nor their files outlive the test process.

mod folder;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod tether;

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use folder::Folder;
use tether::Tethered;

use super::discover::{Family, Installed};

const STARTUP: Duration = Duration::from_secs(30);
const LOG: &str = "driver.log";
/// How much of a log an error shows, from each end.
const LINES_SHOWN: usize = 6;
const LONGEST_LINE: usize = 600;

pub struct DriverProcess {
    pub port: u16,
    /// How much of the log is the driver's greeting.
    greeting: usize,
    // It ends before its folder is removed.
    driver: Tethered,
    folder: Folder,
}

impl DriverProcess {
    pub fn start(program: &Path, browser: &Installed) -> io::Result<Self> {
        // chromedriver picks a port that is free for IPv6, and gives up if it is taken for IPv4.
        (0..2).fold(Self::start_once(program, browser), |started, _| {
            started.or_else(|_| Self::start_once(program, browser))
        })
    }

    pub fn url(&self) -> url::Url {
        url::Url::parse(&format!("http://127.0.0.1:{}", self.port)).expect("a port makes a valid URL")
    }

    /// Dropping it waits for the end.
    pub fn begin_to_end(&mut self) {
        self.driver.let_go();
    }

    /// It is removed when the driver ends.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// What the driver and its browser have printed, each line after a line break.
    pub fn last_words(&self) -> String {
        let log = self.log();
        let mut seen = BTreeSet::new();
        let all = log.get(self.greeting..).unwrap_or(&log).lines();
        let mut lines: Vec<&str> = all.filter(|line| !line.trim().is_empty() && seen.insert(*line)).collect();
        if lines.len() > 2 * LINES_SHOWN + 1 {
            lines.splice(LINES_SHOWN..lines.len() - LINES_SHOWN, ["..."]);
        }
        let shown = |line: &&str| format!("\n| {}", line.chars().take(LONGEST_LINE).collect::<String>());
        lines.iter().map(shown).collect()
    }

    fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.folder.path().join(LOG)).unwrap_or_default()).into_owned()
    }

    fn start_once(program: &Path, browser: &Installed) -> io::Result<Self> {
        let folder = Folder::new(browser.snap.as_ref().and_then(|snap| snap.common.as_deref()))?;
        let log = File::create(folder.path().join(LOG))?;
        let mut command = Command::new(program);
        command.arg("--port=0").stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log);
        if browser.family == Family::Firefox {
            command.arg("--websocket-port=0");
            // A snap resets `TMPDIR`.
            command.args(browser.snap.iter().flat_map(|_| ["--profile-root".as_ref(), folder.path()]));
        } else {
            command.arg("--enable-chrome-logs");
        }
        command.envs(folder.variables().map(|name| (name, folder.path())));
        let driver = Tethered::spawn(command, folder.path())?;
        let mut process = Self { port: 0, greeting: 0, driver, folder };
        process.wait_for_port()?;
        Ok(process)
    }

    fn wait_for_port(&mut self) -> io::Result<()> {
        let started = Instant::now();
        loop {
            let ended = self.driver.child.try_wait()?;
            let log = self.log();
            let announced = ["started successfully on port ", "Listening on 127.0.0.1:"]
                .iter()
                .find_map(|phrase| log.split_once(phrase));
            if let Some((port, rest)) = announced.and_then(|(_, rest)| rest.split_once('\n'))
                && let Ok(port) = port.trim_end_matches(['.', '\r']).parse()
            {
                (self.port, self.greeting) = (port, log.len() - rest.len());
                return Ok(());
            }
            if let Some(status) = ended {
                return Err(io::Error::other(format!("the driver ended with {status}{}", self.last_words())));
            }
            if started.elapsed() > STARTUP {
                return Err(io::Error::other(format!(
                    "the driver did not start listening{}",
                    self.last_words()
                )));
            }
            std::thread::sleep(Duration::from_millis(2));
        }
    }
}
