//! Makes a session that serves test after test look like a new one.

mod cookies;

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{SystemTime, UNIX_EPOCH};

use bytes::Bytes;
use http::{Method, Request, Response};
use serde_json::{Value, json};
use thirtyfour::error::{WebDriverError, WebDriverResult};
use thirtyfour::session::http::Body;
use url::Url;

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

/// A headless browser has a clipboard of its own, but only one.
const EMPTY_CLIPBOARD: &str = include_str!("empty_clipboard.js");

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
    pub fn start(&self) -> Answer {
        // chromedriver grants this in the profile, which a private context does not inherit. The headless shell has no profile.
        if !matches!(self.browser_name(), "firefox" | "chrome-headless-shell") {
            let grant = json!({ "permission": { "name": "geolocation" }, "setting": "granted" });
            self.call_in_context("Browser.setPermission", grant)?;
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
                let session = Sibling::of(transport, &request, command);
                let response = transport.forward(request).await?;
                if self.entered.set(milliseconds_now()).is_ok() {
                    self.empty_clipboard(&session, &body["handle"]).await?;
                }
                self.note_window(&body["handle"]);
                Ok(response)
            }
            (Method::GET, "window/handles") | (Method::DELETE, "window") => {
                edit_list(transport.forward(request).await, |handles| {
                    handles.retain(|handle| *handle != self.session.first_window);
                    // Firefox lists them as its tabs are arranged, shared or not.
                    if !self.is_firefox() {
                        handles.sort_by_cached_key(|handle| self.note_window(handle));
                    }
                })
            }
            (Method::POST, "log" | "se/log") => edit_list(transport.forward(request).await, |lines| {
                lines.retain(|line| line["timestamp"].as_u64() > self.entered.get().copied());
            }),
            (Method::POST, "permissions") => match Sibling::of(transport, &request, command).page().await? {
                Ok(page) => self.set_permission(body, &page),
                Err(error) => Ok(error),
            },
            (method, _) if self.is_firefox() && command.split('/').next() == Some("cookie") => {
                match Sibling::of(transport, &request, command).page().await? {
                    Ok(page) => {
                        self.answer_about_cookies(method, command.strip_prefix("cookie/"), body, &page)
                    }
                    Err(error) => Ok(error),
                }
            }
            (
                Method::POST,
                "goog/cdp/execute" | "ms/cdp/execute" | "chromium/send_command_and_get_result",
            ) if TAKE_A_CONTEXT.contains(&devtools_method) => {
                self.call_in_context(devtools_method, body["params"].clone())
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

    /// Only a user's gesture may write to it, and WebDriver's own scripts have none.
    async fn empty_clipboard(&self, session: &Sibling<'_>, window: &Value) -> WebDriverResult<()> {
        if self.is_firefox() {
            let script = json!({ "expression": EMPTY_CLIPBOARD, "target": { "context": window }, "awaitPromise": false, "userActivation": true });
            self.session.contexts().call("script.evaluate", script)?;
        } else {
            let script = json!({ "expression": EMPTY_CLIPBOARD, "userGesture": true });
            session
                .post("chromium/send_command", json!({ "cmd": "Runtime.evaluate", "params": script }))
                .await?;
        }
        Ok(())
    }

    fn set_permission(&self, body: &Value, page: &Url) -> Answer {
        let (origin, descriptor, state) =
            (page.origin().ascii_serialization(), &body["descriptor"], &body["state"]);
        if self.is_firefox() {
            let permission = json!({ "origin": origin, "descriptor": descriptor, "state": state });
            self.call_in_context("permissions.setPermission", permission)
        } else {
            let permission = json!({ "origin": origin, "permission": descriptor, "setting": state });
            self.call_in_context("Browser.setPermission", permission)
        }
    }

    fn answer_about_cookies(&self, method: Method, name: Option<&str>, body: &Value, page: &Url) -> Answer {
        let mut contexts = self.session.contexts();
        let partition = json!({ "type": "storageKey", "userContext": contexts.current() });
        if method == Method::POST {
            let Some(cookie) = cookies::for_page(&body["cookie"], page) else {
                return refuse(
                    400,
                    "invalid cookie domain",
                    &format!("{} cannot set that cookie", page.origin().ascii_serialization()),
                );
            };
            return match contexts
                .call("storage.setCookie", json!({ "cookie": cookie, "partition": partition }))
            {
                Ok(_) => reply(200, Value::Null),
                Err(cause) => refuse(500, "unable to set cookie", &cause.to_string()),
            };
        }
        let name = name.map(|name| percent_encoding::percent_decode_str(name).decode_utf8_lossy());
        let mut found =
            cookies::of_page(&contexts.call("storage.getCookies", json!({ "partition": partition }))?, page);
        found.retain(|cookie| name.as_ref().is_none_or(|name| cookie["name"] == **name));
        match (method, name) {
            (Method::DELETE, _) => {
                for cookie in found {
                    let filter =
                        json!({ "name": cookie["name"], "domain": cookie["domain"], "path": cookie["path"] });
                    contexts
                        .call("storage.deleteCookies", json!({ "filter": filter, "partition": partition }))?;
                }
                reply(200, Value::Null)
            }
            (_, None) => reply(200, found.into()),
            (_, Some(name)) if found.is_empty() => {
                refuse(404, "no such cookie", &format!("No cookie with name {name}"))
            }
            (_, Some(_)) => reply(200, found.swap_remove(0)),
        }
    }

    fn call_in_context(&self, method: &str, parameters: Value) -> Answer {
        let mut contexts = self.session.contexts();
        let mut parameters = if let Value::Object(given) = parameters { given } else { Default::default() };
        let key = if self.is_firefox() { "userContext" } else { "browserContextId" };
        parameters.entry(key).or_insert_with(|| contexts.current().clone());
        match contexts.call(method, parameters.into()) {
            Ok(result) => reply(200, result),
            Err(cause) => refuse(400, "invalid argument", &cause.to_string()),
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

/// Sends other commands to the session of a request.
struct Sibling<'a> {
    transport: &'a Transport,
    /// With a slash at its end.
    session: String,
}

impl<'a> Sibling<'a> {
    fn of(transport: &'a Transport, request: &Request<Body>, command: &str) -> Self {
        let uri = request.uri().to_string();
        Self { transport, session: uri.strip_suffix(command).unwrap_or(&uri).into() }
    }

    async fn post(&self, command: &str, body: Value) -> Answer {
        let request = Request::post(format!("{}{command}", self.session)).body(Body::Json(&body));
        self.transport.forward(request.map_err(|cause| WebDriverError::HttpError(cause.to_string()))?).await
    }

    /// The address of the current frame, or the driver's error, such as an open alert's.
    async fn page(&self) -> WebDriverResult<Result<Url, Response<Bytes>>> {
        let response =
            self.post("execute/sync", json!({ "script": "return location.href", "args": [] })).await?;
        Ok(value_of(&response).as_str().and_then(|page| Url::parse(page).ok()).ok_or(response))
    }
}

fn refuse(status: u16, error: &str, message: &str) -> Answer {
    reply(status, json!({ "error": error, "message": message }))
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
