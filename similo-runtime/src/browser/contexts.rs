//! Private browsing contexts: each has cookies, storage, workers and windows of its own.
//!
//! WebDriver has no command for them. Chromium's DevTools socket is used rather than BiDi, which
//! chromedriver runs in a tab of its own at a cost to every command.

use std::io::{self, Error};
use std::sync::Arc;

use serde_json::{Value, json};

use super::socket::{Dialect, Socket};

pub struct Contexts {
    pub socket: Arc<Socket>,
    /// The context of the running test.
    current: Value,
    /// Its Firefox tabs, whose viewports are set apart from their window's size.
    tabs: Vec<Value>,
}

impl Contexts {
    pub fn new(socket: Arc<Socket>, preload: &str) -> io::Result<Self> {
        if socket.dialect == Dialect::Bidi {
            let script = format!("() => {{ {preload} }}");
            socket.call_blocking("script.addPreloadScript", json!({ "functionDeclaration": script }))?;
        }
        Ok(Self { socket, current: Value::Null, tabs: Vec::new() })
    }

    pub fn begin(&mut self) -> io::Result<()> {
        self.current = match self.socket.dialect {
            Dialect::Bidi => self.call("browser.createUserContext", json!({}))?["userContext"].take(),
            Dialect::DevTools => {
                self.call("Target.createBrowserContext", json!({}))?["browserContextId"].take()
            }
        };
        Ok(())
    }

    /// Opens a window in the current context, and returns its WebDriver handle.
    pub fn open_window(&mut self, (width, height): (u32, u32)) -> io::Result<String> {
        let handle = if self.socket.dialect == Dialect::Bidi {
            let tab =
                json!({ "type": "tab", "userContext": self.current, "background": !self.tabs.is_empty() });
            let tab = self.call("browsingContext.create", tab)?["context"].take();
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
        match self.socket.dialect {
            Dialect::Bidi => self.call("browser.removeUserContext", json!({ "userContext": current })),
            Dialect::DevTools => {
                self.call("Target.disposeBrowserContext", json!({ "browserContextId": current }))
            }
        }
        .map(drop)
    }

    pub fn current(&self) -> &Value {
        &self.current
    }

    pub fn call(&mut self, method: &str, params: Value) -> io::Result<Value> {
        self.socket.call_blocking(method, params)
    }
}
