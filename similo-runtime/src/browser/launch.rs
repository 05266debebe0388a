//! Starts the first browser on this machine that will start, with its driver.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use thirtyfour::WebDriver;
use thirtyfour::error::WebDriverErrorInner;

use super::capabilities;
use super::discover::{Family, Installed};
use super::process::DriverProcess;
use super::transport::{Hosting, Transport};
use crate::settings::{ENVIRONMENT, Settings};
use crate::{Error, Result};

/// Longer than either driver waits for its browser, so that the driver's own error comes first.
const STARTUP: Duration = Duration::from_secs(150);

pub struct Launched {
    pub installed: Installed,
    pub process: DriverProcess,
    pub transport: Arc<Transport>,
    pub driver: WebDriver,
}

/// The settings that decide which browser is found.
type Wish = (String, bool);

/// The browser and driver that last started. Later tests neither search nor fail again.
fn proven() -> MutexGuard<'static, BTreeMap<Wish, (Installed, PathBuf)>> {
    static PROVEN: Mutex<BTreeMap<Wish, (Installed, PathBuf)>> = Mutex::new(BTreeMap::new());
    PROVEN.lock().unwrap_or_else(PoisonError::into_inner)
}

fn wish(settings: &Settings) -> Wish {
    (settings.browser.clone(), settings.headed)
}

/// Whether a private context of a browser that other tests use would serve as well as a new browser.
pub fn may_share(settings: &Settings) -> bool {
    // A profile, an extension or a preference would not reach a private context.
    let needs_profile =
        |arg: &String| ["user-data-dir", "extension", "profile"].iter().any(|part| arg.contains(part));
    let is_plain = settings.capabilities.is_empty() && !settings.browser_args.iter().any(needs_profile);
    is_plain && !settings.new_browser && !settings.headed && !ENVIRONMENT.process_per_test
}

/// The browser to try first.
pub fn choose(settings: &Settings) -> Result<Installed> {
    if settings.headed && !ENVIRONMENT.has_display {
        return Err(Error::setup(
            "a visible browser needs a display, and DISPLAY is not set\nhelp: unset SIMILO_HEADED and SIMILO_PICK, or use xvfb-run",
        ));
    }
    match proven().get(&wish(settings)) {
        Some((installed, _)) => Ok(installed.clone()),
        None => Ok(Installed::all(settings, &ENVIRONMENT)?.swap_remove(0)),
    }
}

pub async fn start(first: Installed, settings: &Settings) -> Result<Launched> {
    if let Some(driver) = settings.driver.as_ref().filter(|driver| !driver.is_file()) {
        let (driver, help) = (driver.display(), first.family.how_to_install());
        return Err(Error::setup(format!(
            "the `driver` setting names {driver}, which is not a file\nhelp: {help}"
        )));
    }
    let mut attempts = Attempts { settings, tried: Vec::new(), failures: Vec::new() };
    let known = proven().get(&wish(settings)).cloned().filter(|_| settings.driver.is_none());
    if let Some((installed, driver)) = known
        && let Some(launched) = attempts.with_driver(&installed, &driver).await
    {
        return Ok(launched);
    }
    for family in Installed::all(settings, &ENVIRONMENT)?.chunk_by(|a, b| a.family == b.family) {
        if let Some(launched) = attempts.in_family(family).await {
            return Ok(launched);
        }
    }
    Err(attempts.error(first.family))
}

struct Attempts<'a> {
    settings: &'a Settings,
    /// Each browser with its driver.
    tried: Vec<(PathBuf, PathBuf)>,
    failures: Vec<String>,
}

impl Attempts<'_> {
    /// The driver that is installed may suit another of these browsers, so a download comes last.
    async fn in_family(&mut self, browsers: &[Installed]) -> Option<Launched> {
        for installed in browsers {
            if let Some(driver) = self.settings.driver.clone().or_else(|| installed.driver(&ENVIRONMENT))
                && let Some(launched) = self.with_driver(installed, &driver).await
            {
                return Some(launched);
            }
        }
        let may_download = self.settings.driver.is_none();
        for installed in browsers.iter().filter(|installed| may_download && installed.snap.is_none()) {
            if let Some(driver) = self.download(installed).await
                && let Some(launched) = self.with_driver(installed, &driver).await
            {
                return Some(launched);
            }
        }
        None
    }

    async fn download(&mut self, installed: &Installed) -> Option<PathBuf> {
        #[cfg(feature = "manager")]
        let downloaded = super::download::driver_for(installed, self.settings).await;
        #[cfg(not(feature = "manager"))]
        let downloaded = Err("the `manager` feature is off");
        let (browser, name) = (installed.program.display(), installed.family.driver());
        let problem = match installed.driver(&ENVIRONMENT) {
            Some(_) => format!("cannot download another {name}"),
            None => format!("found no {name} on PATH, and cannot download it"),
        };
        downloaded.map_err(|cause| self.failures.push(format!("{browser}: {problem}: {cause}"))).ok()
    }

    async fn with_driver(&mut self, installed: &Installed, driver: &Path) -> Option<Launched> {
        let pair = (installed.program.clone(), driver.to_owned());
        if self.tried.contains(&pair) {
            return None;
        }
        self.tried.push(pair);
        let (browser, shown) = (installed.program.display(), driver.display());
        let launched = launch(installed, driver, self.settings)
            .await
            .map_err(|cause| self.failures.push(format!("cannot start {browser} with {shown}: {cause}")))
            .ok()?;
        if self.settings.driver.is_none() {
            proven().insert(wish(self.settings), (installed.clone(), driver.into()));
        }
        Some(launched)
    }

    fn error(self, family: Family) -> Error {
        let mut help = Vec::new();
        if cfg!(target_os = "linux") && family != Family::Firefox && !capabilities::is_root() {
            help.push(
                "a browser that has no usable sandbox, as in most containers, starts with SIMILO_BROWSER_ARGS=--no-sandbox; \
                 it should then visit only pages that you trust",
            );
        }
        help.push("SIMILO_BROWSER and SIMILO_DRIVER choose a browser and a driver of the same version");
        help.push(family.how_to_install());
        let failures: String = self
            .failures
            .iter()
            .map(|failure| format!("\n  - {}", failure.replace('\n', "\n    ")))
            .collect();
        Error::setup(format!("no browser would start{failures}\nhelp: {}", help.join("\nhelp: ")))
    }
}

async fn launch(installed: &Installed, program: &Path, settings: &Settings) -> Result<Launched, String> {
    let process = DriverProcess::start(program, installed).map_err(|cause| cause.to_string())?;
    let transport = Transport::new(Hosting::Own, settings).map_err(|cause| cause.to_string())?;
    let (url, capabilities) = (process.url(), capabilities::local_in(process.folder(), installed, settings));
    let cause = match tokio::time::timeout(STARTUP, transport.connect(&url, capabilities)).await {
        Ok(Ok(driver)) => {
            driver.clone().leak().ok();
            return Ok(Launched { installed: installed.clone(), process, transport, driver });
        }
        Ok(Err(cause)) => match cause.as_inner() {
            WebDriverErrorInner::SessionNotCreated(info) => info.value.message.clone(),
            _ => Error::from(cause).to_string(),
        },
        Err(_) => format!("it gave no answer in {STARTUP:?}"),
    };
    Err(format!("{cause}{}", process.last_words()))
}
