//! Starts a session on a Grid or in a cloud.

use std::sync::Arc;

use thirtyfour::WebDriver;
use url::Url;

use super::capabilities;
use super::discover::Family;
use super::transport::{Hosting, Transport};
use crate::settings::Settings;
use crate::{Error, Result};

pub async fn start(url: &Url, settings: &Settings) -> Result<(Arc<Transport>, WebDriver)> {
    let transport = Transport::new(Hosting::Remote, settings)?;
    let capabilities = capabilities::remote(Family::named(&settings.browser), settings);
    let driver = transport.connect(url, capabilities).await.map_err(|cause| {
        // A Grid repeats the request in its errors.
        let secrets = [url.password().unwrap_or_default(), url.username()];
        let cause = secrets
            .iter()
            .filter(|secret| !secret.is_empty())
            .fold(Error::from(cause).to_string(), |text, secret| text.replace(secret, "***"));
        let help =
            "check SIMILO_WEBDRIVER_URL, and that the server offers the browser that SIMILO_BROWSER names";
        Error::setup(format!(
            "cannot start a session at {}: {cause}\nhelp: {help}",
            url.origin().ascii_serialization()
        ))
    })?;
    Ok((transport, driver))
}
