//! Makes a session that serves test after test look like a new one.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{SystemTime, UNIX_EPOCH};

use http::{Method, Request};
use serde_json::{Value, json};
use thirtyfour::session::http::Body;

use super::{Answer, Transport, json_of, reply, value_of};
use crate::browser::contexts::Contexts;

/// The DevTools commands that act on the browser's default context unless they are given another.
const TAKE_A_CONTEXT: [&str; 9] = [
    "Browser.cancelDownload",
    "Browser.grantPermissions",
    "Browser.resetPermissions",
    "Browser.setDownloadBehavior",
    "Browser.setPermission",
    "Storage.clearCookies",
    "Storage.getCookies",
    "Storage.setCookies",
    "Target.createTarget",
];

/// Commands under these paths may change the whole browser.
const EXTENSIONS: [&str; 5] = ["goog/", "ms/", "moz/", "chromium/", "webauthn"];

/// One WebDriver session that serves test after test, each in a context of its own.
pub struct SharedSession {
    pub contexts: Mutex<Contexts>,
    /// The driver's answer to New Session.
    pub started: Value,
    /// It keeps the browser alive, and belongs to no test.
    pub first_window: String,
}

impl SharedSession {
    pub fn contexts(&self) -> MutexGuard<'_, Contexts> {
        self.contexts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One test's use of a shared session.
pub struct Turn {
    session: Arc<SharedSession>,
    viewport: (u32, u32),
    /// When the driver entered the test's window, by which time it had logged all that the last test did.
    entered: OnceLock<u64>,
    /// In the order in which a new session would list them.
    windows: Mutex<Vec<Value>>,
    holds_input: AtomicBool,
}

impl Turn {
    pub fn new(session: Arc<SharedSession>, viewport: (u32, u32)) -> Self {
        let (entered, windows, holds_input) = Default::default();
        Self { session, viewport, entered, windows, holds_input }
    }

    pub fn holds_input(&self) -> bool {
        self.holds_input.load(SeqCst)
    }

    /// Answers New Session.
    pub async fn start(&self) -> Answer {
        // chromedriver grants these in the profile, which a private context does not inherit. The headless shell has no profile.
        if !matches!(self.browser_name(), "firefox" | "chrome-headless-shell") {
            for name in ["geolocation", "notifications"] {
                let grant = json!({ "permission": { "name": name }, "setting": "granted" });
                self.call_in_context("Browser.setPermission", grant).await?;
            }
        }
        reply(200, self.session.started.clone())
    }

    pub async fn answer(&self, transport: &Transport, request: Request<Body<'_>>, command: &str) -> Answer {
        let body = json_of(&request);
        let devtools_method = body["cmd"].as_str().unwrap_or_default();
        match (request.method().clone(), command) {
            (Method::DELETE, "") => {
                transport.end();
                reply(200, Value::Null)
            }
            // The driver would open it outside the test's context.
            (Method::POST, "window/new") => {
                let handle = self.session.contexts().open_window(self.viewport)?;
                self.note_window(&json!(handle));
                reply(200, json!({ "handle": handle, "type": body["type"].as_str().unwrap_or("tab") }))
            }
            (Method::POST, "window") => {
                let response = transport.forward(request).await?;
                self.entered.get_or_init(milliseconds_now);
                self.note_window(&body["handle"]);
                Ok(response)
            }
            (Method::GET, "window/handles") | (Method::DELETE, "window") => {
                edit_list(transport.forward(request).await, |handles| {
                    handles.retain(|handle| *handle != self.session.first_window);
                    handles.sort_by_cached_key(|handle| self.note_window(handle));
                })
            }
            (Method::POST, "log" | "se/log") => edit_list(transport.forward(request).await, |lines| {
                lines.retain(|line| line["timestamp"].as_u64() > self.entered.get().copied());
            }),
            (Method::POST, "permissions") => self.set_permission(transport, request).await,
            (
                Method::POST,
                "goog/cdp/execute" | "ms/cdp/execute" | "chromium/send_command_and_get_result",
            ) if TAKE_A_CONTEXT.contains(&devtools_method) => {
                self.call_in_context(devtools_method, body["params"].clone()).await
            }
            (method, _) => {
                self.holds_input.fetch_or(command == "actions", SeqCst);
                // Firefox's contexts are tabs of one window.
                if self.is_firefox() && method == Method::POST && command.starts_with("window/") {
                    transport.prevent_reuse();
                    self.session.contexts().follow_window();
                }
                if EXTENSIONS.iter().any(|prefix| command.starts_with(prefix)) {
                    transport.prevent_reuse();
                }
                transport.forward(request).await
            }
        }
    }

    /// WebDriver's Set Permission, which is for the origin of the current page.
    async fn set_permission(&self, transport: &Transport, request: Request<Body<'_>>) -> Answer {
        let (body, script) = (json_of(&request), json!({ "script": "return origin", "args": [] }));
        let (mut parts, _) = request.into_parts();
        let uri = format!("{}execute/sync", parts.uri.to_string().trim_end_matches("permissions"));
        parts.uri = uri.parse().unwrap_or_default();
        let response = transport.forward(Request::from_parts(parts, Body::Json(&script))).await?;
        if !response.status().is_success() {
            return Ok(response);
        }
        let (origin, descriptor, state) = (value_of(&response), &body["descriptor"], &body["state"]);
        if self.is_firefox() {
            let permission = json!({ "origin": origin, "descriptor": descriptor, "state": state });
            self.call_in_context("permissions.setPermission", permission).await
        } else {
            let permission = json!({ "origin": origin, "permission": descriptor, "setting": state });
            self.call_in_context("Browser.setPermission", permission).await
        }
    }

    async fn call_in_context(&self, method: &str, parameters: Value) -> Answer {
        let mut contexts = self.session.contexts();
        let mut parameters = if let Value::Object(given) = parameters { given } else { Default::default() };
        let key = if self.is_firefox() { "userContext" } else { "browserContextId" };
        parameters.entry(key).or_insert_with(|| contexts.current().clone());
        match contexts.call(method, parameters.into()) {
            Ok(result) => reply(200, result),
            Err(cause) => reply(400, json!({ "error": "invalid argument", "message": cause.to_string() })),
        }
    }

    /// Returns its place in the list.
    fn note_window(&self, handle: &Value) -> usize {
        let mut windows = self.windows.lock().unwrap_or_else(PoisonError::into_inner);
        windows.iter().position(|known| known == handle).unwrap_or_else(|| {
            windows.push(handle.clone());
            windows.len() - 1
        })
    }

    fn browser_name(&self) -> &str {
        self.session.started["capabilities"]["browserName"].as_str().unwrap_or_default()
    }

    fn is_firefox(&self) -> bool {
        self.browser_name() == "firefox"
    }
}

/// An error is passed on as it is.
fn edit_list(answer: Answer, edit: impl FnOnce(&mut Vec<Value>)) -> Answer {
    let response = answer?;
    let Value::Array(mut list) = value_of(&response) else { return Ok(response) };
    edit(&mut list);
    reply(200, list.into())
}

fn milliseconds_now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_millis() as u64)
}
