//! Reads and drives a local Chromium's page over its DevTools socket, in one round trip where chromedriver makes several.
//!
//! It serves only the top of the test's own window, while that is loaded and shows no dialog. WebDriver
//! serves everything else, so waiting for a navigation and every error stay the driver's.

use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use thirtyfour::prelude::*;

use super::events::{Events, WindowState};
use super::socket::lock;

const ELEMENT_KEY: &str = "element-6066-11e4-a52e-4f735466cecf";
/// A long wait must notice a driver that has died, so WebDriver is asked at least this often.
const DRIVER_CHECK: Duration = Duration::from_secs(1);

pub struct Direct {
    events: Arc<Events>,
    /// The window's handle, which is also the id of its page and of its top frame.
    window: String,
    focus: Mutex<Focus>,
}

/// Where WebDriver's next command would go.
struct Focus {
    is_in_other_window: bool,
    frames_deep: usize,
    driver_answered: Instant,
}

impl Direct {
    /// chromedriver does not promise how it names an element, so that is checked, once for each `agrees`.
    pub async fn open(
        driver: &WebDriver,
        events: Arc<Events>,
        window: &str,
        agrees: &OnceLock<()>,
    ) -> Option<Self> {
        events.has_devtools().then_some(())?;
        let focus = Focus { is_in_other_window: false, frames_deep: 0, driver_answered: Instant::now() };
        let direct = Self { events, window: window.into(), focus: focus.into() };
        if agrees.get().is_none() {
            let theirs = driver.execute("return [document.documentElement]", []).await.ok()?;
            (direct.evaluate("[document.documentElement]", true).await? == *theirs.json()).then_some(())?;
            agrees.get_or_init(|| ());
        }
        Some(direct)
    }

    /// Whether a command sent now would reach the document that WebDriver's would.
    pub fn is_usable(&self) -> bool {
        let (focus, window) = (lock(&self.focus), self.events.window_state());
        !focus.is_in_other_window && focus.frames_deep == 0 && !is_held_up(window)
    }

    pub fn is_driver_check_due(&self) -> bool {
        lock(&self.focus).driver_answered.elapsed() > DRIVER_CHECK
    }

    /// Sends the expression at once. It gives the value as WebDriver would, or `None` if WebDriver must be asked.
    pub fn evaluate(
        &self,
        expression: &str,
        has_elements: bool,
    ) -> impl Future<Output = Option<Value>> + use<'_> {
        self.run("Runtime.evaluate", json!({ "expression": expression }), has_elements)
    }

    /// The same for a function that has one of WebDriver's elements as its `this`.
    pub async fn call_on(&self, element: &WebElement, function: &str, has_elements: bool) -> Option<Value> {
        let node = json!({ "backendNodeId": self.node_of(element)?, "objectGroup": "similo-scope" });
        let object =
            self.unless_held_up(self.command("DOM.resolveNode", node)).await?["object"]["objectId"].take();
        let reply = self.run(
            "Runtime.callFunctionOn",
            json!({ "objectId": object, "functionDeclaration": function }),
            has_elements,
        );
        drop(self.command("Runtime.releaseObject", json!({ "objectId": object })));
        reply.await
    }

    /// Says whether the file input was given the file, which it was not if WebDriver must be asked.
    pub async fn give_file(&self, input: &WebElement, path: &str) -> bool {
        let Some(node) = self.node_of(input) else { return false };
        tokio::select! {
            given = self.command("DOM.setFileInputFiles", json!({ "backendNodeId": node, "files": [path] })) => given.is_ok(),
            () = self.events.until(|window| window.has_dialog) => true,
        }
    }

    /// DevTools' number for an element of the current document.
    fn node_of(&self, element: &WebElement) -> Option<u64> {
        let prefix = format!("f.{}.d.{}.e.", self.window, self.events.loader(&self.window));
        element.element_id().to_string().strip_prefix(&prefix)?.parse().ok()
    }

    fn run(
        &self,
        method: &str,
        mut call: Value,
        has_elements: bool,
    ) -> impl Future<Output = Option<Value>> + use<'_> {
        (call["awaitPromise"], call["silent"]) = (true.into(), true.into());
        match has_elements {
            true => call["serializationOptions"] = json!({ "serialization": "deep" }),
            false => call["returnByValue"] = true.into(),
        }
        let reply = self.command(method, call);
        async move {
            let mut reply =
                self.unless_held_up(reply).await.filter(|reply| reply["exceptionDetails"].is_null())?;
            let mut result = reply["result"].take();
            if result["objectId"].is_string() {
                drop(self.command("Runtime.releaseObject", json!({ "objectId": result["objectId"] })));
            }
            let value = if has_elements {
                self.plain(result["deepSerializedValue"].take())?
            } else {
                result["value"].take()
            };
            Some(value).filter(|value| !value.is_null())
        }
    }

    /// Sends input events at once, and ends when the page has taken them or has answered one with a dialog.
    pub fn input(&self, commands: Vec<(&str, Value)>) -> impl Future<Output = ()> + use<'_> {
        let replies: Vec<_> =
            commands.into_iter().map(|(method, params)| self.command(method, params)).collect();
        async {
            tokio::select! {
                _ = async { for reply in replies { reply.await.ok(); } } => {}
                () = self.events.until(|window| window.has_dialog || window.is_lost) => {}
            }
        }
    }

    /// A PNG of the viewport, in base 64.
    pub async fn screenshot(&self) -> Option<String> {
        let taking = self.command("Page.captureScreenshot", json!({ "optimizeForSpeed": true }));
        self.unless_held_up(taking).await?["data"].as_str().map(String::from)
    }

    fn command(&self, method: &str, params: Value) -> impl Future<Output = std::io::Result<Value>> + use<> {
        self.events.call_page(&self.window, method, params)
    }

    /// Gives up on a reply as soon as a dialog or a navigation may keep it from coming.
    async fn unless_held_up(&self, reply: impl Future<Output = std::io::Result<Value>>) -> Option<Value> {
        tokio::select! {
            biased;
            reply = reply => reply.ok(),
            () = self.events.until(is_held_up) => None,
        }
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
        let mut focus = lock(&self.focus);
        if has_succeeded {
            focus.driver_answered = Instant::now();
        }
        match command {
            "" => focus.is_in_other_window = true,
            "window" => {
                (focus.is_in_other_window, focus.frames_deep) =
                    (!has_succeeded || body["handle"] != *self.window, 0)
            }
            _ if !has_succeeded => {}
            "frame" if !body["id"].is_null() => focus.frames_deep += 1,
            "frame/parent" => focus.frames_deep = focus.frames_deep.saturating_sub(1),
            "frame" | "url" | "back" | "forward" | "refresh" => focus.frames_deep = 0,
            _ => {}
        }
    }
}

fn is_held_up(window: WindowState) -> bool {
    window.is_loading || window.has_dialog || window.is_lost
}
