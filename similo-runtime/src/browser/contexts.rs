//! Private browsing contexts: each has cookies, storage, workers and windows of its own.
//!
//! WebDriver has no command for them. Chromium's DevTools socket is used rather than BiDi, which
//! chromedriver runs in a tab of its own at a cost to every command.

use std::io::{self, Error};
use std::net::TcpStream;
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::WebSocket;
use url::Url;

use super::discover::Family;

const PATIENCE: Duration = Duration::from_secs(10);

pub struct Contexts {
    socket: WebSocket<TcpStream>,
    family: Family,
    calls: u64,
    /// The context of the running test.
    current: Value,
    /// Its Firefox tabs, whose viewports are set apart from their window's size.
    tabs: Vec<Value>,
}

impl Contexts {
    pub fn connect(url: &str, family: Family, preload: &str) -> io::Result<Self> {
        let port = Url::parse(url)
            .ok()
            .and_then(|url| url.port())
            .ok_or_else(|| Error::other("the browser has no socket"))?;
        let stream = TcpStream::connect(("127.0.0.1", port))?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        let (socket, _) =
            tungstenite::client(url, stream).map_err(|cause| Error::other(cause.to_string()))?;
        let mut contexts = Self { socket, family, calls: 0, current: Value::Null, tabs: Vec::new() };
        if family == Family::Firefox {
            let script = format!("() => {{ {preload} }}");
            contexts.call("script.addPreloadScript", json!({ "functionDeclaration": script }))?;
        }
        Ok(contexts)
    }

    pub fn begin(&mut self) -> io::Result<()> {
        self.current = match self.family {
            Family::Firefox => self.call("browser.createUserContext", json!({}))?["userContext"].take(),
            _ => self.call("Target.createBrowserContext", json!({}))?["browserContextId"].take(),
        };
        Ok(())
    }

    /// Opens a window in the current context, and returns its WebDriver handle.
    pub fn open_window(&mut self, (width, height): (u32, u32)) -> io::Result<String> {
        let handle = if self.family == Family::Firefox {
            let tab = self.call("browsingContext.create", json!({ "type": "tab", "userContext": self.current }))?["context"].take();
            self.call(
                "browsingContext.setViewport",
                json!({ "context": tab, "viewport": { "width": width, "height": height } }),
            )?;
            self.tabs.push(tab.clone());
            tab
        } else {
            let window = json!({ "url": "about:blank", "browserContextId": self.current, "newWindow": true, "width": width, "height": height });
            self.call("Target.createTarget", window)?["targetId"].take()
        };
        handle.as_str().map(String::from).ok_or_else(|| Error::other("the browser opened no window"))
    }

    /// Lets a test that sizes its window see the page change size too.
    pub fn follow_window(&mut self) {
        for tab in std::mem::take(&mut self.tabs) {
            // The test may have closed it.
            self.call("browsingContext.setViewport", json!({ "context": tab, "viewport": null })).ok();
        }
    }

    /// Closes the context's windows and forgets its data.
    pub fn end(&mut self) -> io::Result<()> {
        let current = self.current().clone();
        self.tabs.clear();
        match self.family {
            Family::Firefox => self.call("browser.removeUserContext", json!({ "userContext": current })),
            _ => self.call("Target.disposeBrowserContext", json!({ "browserContextId": current })),
        }
        .map(drop)
    }

    pub fn current(&self) -> &Value {
        &self.current
    }

    pub fn call(&mut self, method: &str, params: Value) -> io::Result<Value> {
        self.calls += 1;
        let request = json!({ "id": self.calls, "method": method, "params": params });
        self.socket.send(request.to_string().into()).map_err(Error::other)?;
        loop {
            let mut reply: Value =
                serde_json::from_slice(&self.socket.read().map_err(Error::other)?.into_data())
                    .unwrap_or_default();
            if reply["id"] == self.calls {
                return if reply["error"].is_null() {
                    Ok(reply["result"].take())
                } else {
                    Err(Error::other(format!("{method}: {reply}")))
                };
            }
        }
    }
}
