//! Reads a local Chromium's page over its DevTools socket, in one round trip where chromedriver makes several.
//!
//! It answers only for the top of the test's own window, while that is loaded and shows no dialog. WebDriver
//! answers everything else, so waiting for a navigation and every error stay the driver's.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use futures_util::{FutureExt, SinkExt, StreamExt};
use serde::Deserialize;
use serde_json::{Value, json};
use thirtyfour::prelude::*;
use tokio::net::TcpStream;
use tokio_tungstenite::WebSocketStream;
use tungstenite::protocol::WebSocketConfig;

const ELEMENT_KEY: &str = "element-6066-11e4-a52e-4f735466cecf";

pub struct Direct {
    /// The window's handle, which is also the id of its page and of its top frame.
    window: String,
    focus: Mutex<Focus>,
    line: tokio::sync::Mutex<Line>,
}

/// Where WebDriver's next command would go.
#[derive(Default)]
struct Focus {
    is_in_other_window: bool,
    frames_deep: usize,
    /// A click or Enter may start a navigation a moment later, which a quicker look would more often miss.
    may_be_leaving: bool,
}

struct Line {
    socket: WebSocketStream<TcpStream>,
    calls: u64,
    is_navigating: bool,
    has_dialog: bool,
    is_lost: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Message {
    id: Option<u64>,
    method: String,
    params: Event,
    result: Option<Reply>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Event {
    frame_id: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Reply {
    result: Value,
    exception_details: Option<Value>,
}

impl Direct {
    /// Also has `script` run in each new document of the window. `None` if the browser or its driver is unlike those known.
    pub async fn connect(driver: &WebDriver, address: &str, script: &str) -> Option<Self> {
        let window = driver.window().await.ok()?.to_string();
        let stream = TcpStream::connect(address).await.ok()?;
        stream.set_nodelay(true).ok()?;
        let unlimited = WebSocketConfig::default().max_message_size(None).max_frame_size(None);
        let url = format!("ws://{address}/devtools/page/{window}");
        let (socket, _) =
            tokio_tungstenite::client_async_with_config(url, stream, Some(unlimited)).await.ok()?;
        let mut line = Line { socket, calls: 0, is_navigating: false, has_dialog: false, is_lost: false };
        line.send("Page.enable", json!({})).await?;
        let added = line.send("Page.addScriptToEvaluateOnNewDocument", json!({ "source": script })).await?;
        line.reply(added, &window).await?;
        let direct = Self { window, focus: Mutex::default(), line: line.into() };
        direct.names_elements_as(driver).await.then_some(direct)
    }

    /// chromedriver does not promise how it names an element, so that is checked once.
    async fn names_elements_as(&self, driver: &WebDriver) -> bool {
        static AGREES: OnceLock<()> = OnceLock::new();
        if AGREES.get().is_none()
            && let Ok(theirs) = driver.execute("return [document.documentElement]", []).await
            && self.evaluate("[document.documentElement]").await.as_ref() == Some(theirs.json())
        {
            AGREES.get_or_init(|| ());
        }
        AGREES.get().is_some()
    }

    /// The value as WebDriver would give it, or `None` if WebDriver must be asked.
    pub async fn evaluate(&self, expression: &str) -> Option<Value> {
        let mut line = self.line.lock().await;
        line.catch_up(&self.window);
        let is_away = |focus: MutexGuard<Focus>| {
            focus.is_in_other_window || focus.frames_deep > 0 || focus.may_be_leaving
        };
        if line.is_blocked() || is_away(self.focus()) {
            return None;
        }
        let options = json!({ "serialization": "deep" });
        let expression = format!("document.readyState === 'complete' ? {expression} : null");
        let call = json!({ "expression": expression, "objectGroup": "similo", "silent": true, "serializationOptions": options });
        let call = line.send("Runtime.evaluate", call).await?;
        let mut reply =
            line.reply(call, &self.window).await.filter(|reply| reply.exception_details.is_none())?;
        line.send("Runtime.releaseObjectGroup", json!({ "objectGroup": "similo" })).await?;
        self.plain(reply.result["deepSerializedValue"].take()).filter(|value| !value.is_null())
    }

    fn plain(&self, mut serialized: Value) -> Option<Value> {
        let (kind, value) = (serialized["type"].take(), serialized["value"].take());
        match (kind.as_str()?, value) {
            ("array", Value::Array(items)) => items.into_iter().map(|item| self.plain(item)).collect(),
            ("node", node) => {
                let (document, number) = (node["loaderId"].as_str()?, node["backendNodeId"].as_u64()?);
                Some(json!({ ELEMENT_KEY: format!("f.{}.d.{document}.e.{number}", self.window) }))
            }
            ("string" | "number" | "null", value) => Some(value),
            _ => None,
        }
    }

    /// Follows a WebDriver command. The empty one ends the session.
    pub fn follow(&self, command: &str, body: &Value, has_succeeded: bool) {
        let is_click = command == "actions" || command.ends_with("/click");
        let is_enter =
            body["text"].as_str().is_some_and(|keys| keys.contains(['\n', '\u{E006}', '\u{E007}']));
        let mut focus = self.focus();
        match command {
            "" => focus.is_in_other_window = true,
            "window" => {
                *focus = Focus {
                    is_in_other_window: !has_succeeded || body["handle"] != *self.window,
                    ..Focus::default()
                }
            }
            _ if is_click || is_enter => focus.may_be_leaving = true,
            _ if !has_succeeded => {}
            "execute/sync" => focus.may_be_leaving = false,
            "frame" if !body["id"].is_null() => focus.frames_deep += 1,
            "frame/parent" => focus.frames_deep = focus.frames_deep.saturating_sub(1),
            "frame" | "url" | "back" | "forward" | "refresh" => focus.frames_deep = 0,
            _ => {}
        }
    }

    fn focus(&self) -> MutexGuard<'_, Focus> {
        self.focus.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Line {
    fn is_blocked(&self) -> bool {
        self.is_navigating || self.has_dialog || self.is_lost
    }

    async fn send(&mut self, method: &str, params: Value) -> Option<u64> {
        self.calls += 1;
        let request = format!(r#"{{"id":{},"method":"{method}","params":{params}}}"#, self.calls);
        self.socket.send(request.into()).await.ok().map(|()| self.calls)
    }

    /// Gives up as soon as something holds the page up.
    async fn reply(&mut self, call: u64, window: &str) -> Option<Reply> {
        while !self.is_blocked() {
            let message = self.next(window).await;
            if message.id == Some(call) {
                return message.result;
            }
        }
        None
    }

    fn catch_up(&mut self, window: &str) {
        while !self.is_lost && self.next(window).now_or_never().is_some() {}
    }

    async fn next(&mut self, window: &str) -> Message {
        let Some(Ok(data)) = self.socket.next().await else {
            self.is_lost = true;
            return Message::default();
        };
        let Ok(message) = serde_json::from_slice::<Message>(&data.into_data()) else {
            // It may have been the reply.
            self.is_lost = true;
            return Message::default();
        };
        match (&*message.method, message.params.frame_id == window) {
            (
                "Page.frameRequestedNavigation" | "Page.frameStartedNavigating" | "Page.frameStartedLoading",
                true,
            ) => self.is_navigating = true,
            ("Page.frameStoppedLoading", true) => self.is_navigating = false,
            ("Page.javascriptDialogOpening", _) => self.has_dialog = true,
            ("Page.javascriptDialogClosed", _) => self.has_dialog = false,
            ("Inspector.detached" | "Inspector.targetCrashed", _) => self.is_lost = true,
            _ => {}
        }
        message
    }
}
