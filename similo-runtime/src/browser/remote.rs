//! Starts a session on a Grid or in a cloud.

use std::sync::Arc;

use thirtyfour::WebDriver;
use url::Url;

use super::capabilities;
use super::discover::Family;
use super::transport::{Hosting, Transport};
use crate::settings::Settings;
use crate::{Error, Result};

const IF_BUSY: &str = "if it is busy, set `max-browsers` to the number of sessions that it runs at once";

pub async fn start(url: &Url, settings: &Settings) -> Result<(Arc<Transport>, WebDriver)> {
    let transport = Transport::new(Hosting::Remote, settings)?;
    let capabilities = capabilities::remote(settings);
    let asked = capabilities["browserName"].as_str().unwrap_or_default().to_owned();
    let failed = |cause: &str, help: &str| {
        let server = url.origin().ascii_serialization();
        Error::setup(format!("cannot start a session at {server}: {cause}\nhelp: {help}"))
    };
    let check = format!("check SIMILO_WEBDRIVER_URL, and that the server offers the browser {asked:?}");
    let driver = tokio::time::timeout(settings.queue_timeout, transport.connect(url, capabilities))
        .await
        .map_err(|_| {
            let cause = format!("timed out after {:?} in its queue", settings.queue_timeout);
            failed(&cause, &format!("{IF_BUSY}, or raise `queue-timeout`"))
        })?
        .map_err(|cause| failed(&Error::from(cause).to_string(), &format!("{check}\n      {IF_BUSY}")))?;
    let given = driver.capabilities().get("browserName").and_then(|name| name.as_str()).unwrap_or_default();
    if are_different_browsers(&asked, given) {
        let error = failed(&format!("it started {given:?} in place of {asked:?}"), &check);
        driver.quit().await.ok();
        return Err(error);
    }
    Ok((transport, driver))
}

/// Other names prove nothing: Opera, Electron and Samsung's browser all answer as Chrome.
fn are_different_browsers(asked: &str, given: &str) -> bool {
    let [asked, given] =
        [asked, given].map(|name| (Family::of(name), name.to_lowercase().contains("safari")));
    asked != given && ![asked, given].contains(&(None, false))
}
