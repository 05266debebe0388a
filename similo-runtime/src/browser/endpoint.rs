//! Finds the socket of a session's browser.

use std::sync::Arc;

use base64::Engine;
use serde_json::json;
use thirtyfour::WebDriver;
use tungstenite::client::IntoClientRequest;
use url::Url;

use super::socket::{Dialect, Socket};
use super::transport::Transport;

/// `None` for a browser that has none, such as a Chromium that is driven through a pipe.
pub async fn local(driver: &WebDriver, transport: &Transport) -> Option<Arc<Socket>> {
    let granted = json!(driver.capabilities());
    let debugger = granted.as_object()?.values().find_map(|options| options["debuggerAddress"].as_str());
    let (url, dialect) = match debugger {
        Some(address) => {
            // Chromium listens on IPv4 alone, and Windows takes two seconds to give up on `::1`.
            let port: u16 = address.rsplit_once(':')?.1.parse().ok().filter(|port| *port != 0)?;
            let version = transport.get(&format!("http://127.0.0.1:{port}/json/version")).await.ok()?;
            (Url::parse(version["webSocketDebuggerUrl"].as_str()?).ok()?, Dialect::DevTools)
        }
        None => (Url::parse(transport.bidi_url()?).ok()?, Dialect::Bidi),
    };
    let request = format!("ws://127.0.0.1:{}{}", url.port()?, url.path()).into_client_request().ok()?;
    Socket::connect(request, dialect).await.ok()
}

pub async fn remote(driver: &WebDriver, transport: &Transport, hub: &Url) -> Option<Arc<Socket>> {
    let granted = json!(driver.capabilities());
    let is_firefox = granted["browserName"] == "firefox";
    let devtools = granted["se:cdp"].as_str().filter(|_| !is_firefox).map(|url| (url, Dialect::DevTools));
    let (url, dialect) = devtools.or(transport.bidi_url().map(|url| (url, Dialect::Bidi)))?;
    let url = reachable(Url::parse(url).ok()?, hub)?;
    let mut request = url.as_str().into_client_request().ok()?;
    if let Some(password) =
        hub.password().filter(|_| url.authority() == hub.authority().rsplit('@').next().unwrap_or_default())
    {
        let decoded = |part: &str| -> String {
            url::form_urlencoded::parse(
                format!("={}", part.replace('+', "%2B").replace('&', "%26")).as_bytes(),
            )
            .map(|(_, text)| text)
            .collect()
        };
        let pair = base64::engine::general_purpose::STANDARD.encode(format!(
            "{}:{}",
            decoded(hub.username()),
            decoded(password)
        ));
        request.headers_mut().insert(http::header::AUTHORIZATION, format!("Basic {pair}").parse().ok()?);
    }
    Socket::connect(request, dialect).await.ok()
}

/// A Selenium Grid names its sockets by the address that its node has, and serves them at its own too.
fn reachable(url: Url, hub: &Url) -> Option<Url> {
    let is_loopback = |url: &Url| matches!(url.host_str(), Some("localhost" | "127.0.0.1" | "[::1]"));
    if url.path().ends_with("/se/cdp") || url.path().ends_with("/se/bidi") {
        let origin = hub.origin().ascii_serialization().replacen("http", "ws", 1);
        Url::parse(&format!("{origin}{}", url.path())).ok()
    } else {
        // The loopback of another machine is not ours.
        Some(url).filter(|url| !is_loopback(url) || is_loopback(hub))
    }
}
