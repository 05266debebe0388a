//! Starts a browser on this machine, with its driver.

use std::sync::Arc;

use thirtyfour::WebDriver;

use super::capabilities;
use super::discover::Installed;
use super::process::DriverProcess;
use super::transport::{Hosting, Transport};
use crate::settings::{ENVIRONMENT, Settings};
use crate::{Error, Result};

pub struct Launched {
    pub installed: Installed,
    pub process: DriverProcess,
    pub transport: Arc<Transport>,
    pub driver: WebDriver,
}

/// The browser to try first.
pub fn choose(settings: &Settings) -> Result<Installed> {
    if settings.headed && !ENVIRONMENT.has_display {
        return Err(Error::setup(
            "a visible browser needs a display, and DISPLAY is not set\nhelp: unset SIMILO_HEADED and SIMILO_PICK, or use xvfb-run",
        ));
    }
    Installed::find(settings, &ENVIRONMENT)
}

pub async fn start(installed: Installed, settings: &Settings) -> Result<Launched> {
    let program = installed.driver(settings, &ENVIRONMENT).await?;
    let failed = |cause: &dyn std::fmt::Display| {
        let (browser, driver) = (installed.program.display(), program.display());
        Error::setup(format!(
            "cannot start {browser} with {driver}: {cause}\nhelp: their versions must match; {}",
            installed.family.how_to_install()
        ))
    };
    let process = DriverProcess::start(&program, installed.family).map_err(|cause| failed(&cause))?;
    let transport = Transport::new(Hosting::Own, settings)?;
    let connected = transport.connect(&process.url(), capabilities::local(&installed, settings)).await;
    let driver = connected.map_err(|cause| failed(&Error::from(cause)))?;
    driver.clone().leak().ok();
    Ok(Launched { installed, process, transport, driver })
}
