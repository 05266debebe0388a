//! Follows one test's WebDriver commands as they go by.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use bytes::Bytes;
use http::{Method, Response};
use serde_json::{Value, json};
use thirtyfour::prelude::*;

use super::capabilities::options_key;
use super::direct::Direct;
use super::discover::Family;
use super::typing::Typing;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Observer {
    pub typing: Arc<Typing>,
    direct: OnceLock<Arc<Direct>>,
}

impl Observer {
    /// Has Chromium put the page script in each document of the test's window, and opens a direct line to it.
    pub async fn open_direct(&self, driver: &WebDriver, preload: &str) -> Option<Arc<Direct>> {
        let granted = json!(driver.capabilities());
        let address = [Family::Chrome, Family::Edge]
            .into_iter()
            .find_map(|family| granted[options_key(family)]["debuggerAddress"].as_str())?;
        let connecting = Direct::connect(driver, address, preload);
        let direct = Arc::new(tokio::time::timeout(CONNECT_TIMEOUT, connecting).await.ok()??);
        Some(self.direct.get_or_init(|| direct).clone())
    }

    /// `command` is the path after the session's id.
    pub async fn around(
        &self,
        method: &Method,
        command: Option<&str>,
        body: &Value,
        answer: impl Future<Output = WebDriverResult<Response<Bytes>>>,
    ) -> WebDriverResult<Response<Bytes>> {
        let Some(command) = command.filter(|_| method != Method::GET) else { return answer.await };
        self.typing.follow(command, body);
        let response = answer.await;
        if let Some(direct) = self.direct.get() {
            direct.follow(
                command,
                body,
                response.as_ref().is_ok_and(|response| response.status().is_success()),
            );
        }
        response
    }
}
