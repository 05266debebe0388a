//! Carries one test's WebDriver commands, and makes a shared session look like a new one.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bytes::Bytes;
use http::{Method, Request, Response};
use serde_json::{Map, Value, json};
use thirtyfour::prelude::*;
use thirtyfour::session::http::{Body, HttpClient};
use url::Url;

use super::contexts::Contexts;
use super::observer::Observer;
use crate::settings::Settings;
use crate::{Error, Result};

/// thirtyfour's own limit for one command.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(120);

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

pub enum Hosting {
    Remote,
    Own,
    Shared(Arc<SharedSession>),
}

pub struct Transport {
    http: reqwest::Client,
    hosting: Hosting,
    base_url: Option<Url>,
    viewport: (u32, u32),
    pub observer: Observer,
    ended: AtomicBool,
    holds_input: AtomicBool,
    /// Commands that never came back, or that changed more than the test's own context.
    lasting: AtomicUsize,
}

impl Transport {
    pub fn new(hosting: Hosting, settings: &Settings) -> Result<Arc<Self>> {
        let mut http = reqwest::Client::builder().timeout(REQUEST_TIMEOUT);
        let url = settings.webdriver_url.as_ref();
        if url.is_none_or(|url| matches!(url.host_str(), Some("localhost" | "127.0.0.1" | "[::1]"))) {
            http = http.no_proxy();
        }
        // Reading the system's certificates takes longer than a small test.
        if url.is_none() {
            http = http.tls_certs_only([]);
        }
        let http =
            http.build().map_err(|cause| Error::setup(format!("cannot make an HTTP client: {cause}")))?;
        let (observer, ended, holds_input, lasting) = Default::default();
        Ok(Arc::new(Self {
            http,
            hosting,
            base_url: settings.base_url.clone(),
            viewport: settings.viewport,
            observer,
            ended,
            holds_input,
            lasting,
        }))
    }

    pub async fn connect(
        self: &Arc<Self>,
        server: &Url,
        capabilities: Map<String, Value>,
    ) -> WebDriverResult<WebDriver> {
        // Without the slash, `/wd/hub` would lose its last step.
        let server = format!("{}/", server.as_str().trim_end_matches('/'));
        WebDriver::builder(server, capabilities).client(Client(self.clone())).await
    }

    pub async fn get(&self, url: &str) -> WebDriverResult<Value> {
        Ok(self.http.get(url).send().await?.json().await?)
    }

    /// A driver that outlives its test must not reach the next one's pages.
    pub fn end(&self) {
        self.ended.store(true, SeqCst);
    }

    pub fn is_reusable(&self) -> bool {
        self.lasting.load(SeqCst) == 0
    }

    pub fn holds_input(&self) -> bool {
        self.holds_input.load(SeqCst)
    }

    async fn send(&self, request: Request<Body<'_>>) -> WebDriverResult<Response<Bytes>> {
        let (method, path) = (request.method().clone(), request.uri().path().to_owned());
        let session = path.rsplit_once("/session/").map(|(_, rest)| rest);
        let command = session.map(|rest| rest.split_once('/').map_or("", |(_, command)| command));
        let body = if let Body::Json(body) = *request.body() { body } else { &Value::Null };
        self.observer.around(&method, command, body, self.answer(request, command)).await
    }

    async fn answer(
        &self,
        request: Request<Body<'_>>,
        command: Option<&str>,
    ) -> WebDriverResult<Response<Bytes>> {
        let method = request.method().clone();
        if self.ended.load(SeqCst) {
            return reply(404, json!({ "error": "invalid session id", "message": "the session has ended" }));
        }
        match (&self.hosting, method, command) {
            (Hosting::Shared(shared), Method::POST, None) => reply(200, shared.started.clone()),
            (Hosting::Shared(_), Method::DELETE, Some("")) => {
                self.end();
                reply(200, Value::Null)
            }
            // The driver would open it outside the test's context.
            (Hosting::Shared(shared), Method::POST, Some("window/new")) => {
                let handle = shared.contexts().open_window(self.viewport)?;
                reply(200, json!({ "handle": handle, "type": "window" }))
            }
            (Hosting::Shared(shared), Method::GET, Some("window/handles"))
            | (Hosting::Shared(shared), Method::DELETE, Some("window")) => {
                let response = self.forward(request).await?;
                let Ok(Value::Array(mut handles)) =
                    serde_json::from_slice(response.body()).map(|mut body: Value| body["value"].take())
                else {
                    return Ok(response);
                };
                handles.retain(|handle| *handle != shared.first_window);
                reply(200, handles.into())
            }
            (_, Method::POST, Some("url")) => match self.resolve(request.body())? {
                Some(body) => {
                    self.forward(Request::from_parts(request.into_parts().0, Body::Json(&body))).await
                }
                None => self.forward(request).await,
            },
            (_, method, command) => {
                let command = command.unwrap_or_default();
                self.holds_input.fetch_or(command == "actions", SeqCst);
                let is_vendors = ["goog/", "ms/", "moz/", "chromium/", "permissions", "webauthn"]
                    .iter()
                    .any(|prefix| command.starts_with(prefix));
                let sizes_window =
                    command.starts_with("window/") && method == Method::POST && self.is_firefox();
                self.lasting.fetch_add(usize::from(is_vendors || sizes_window), SeqCst);
                if let Hosting::Shared(shared) = &self.hosting
                    && sizes_window
                {
                    shared.contexts().follow_window();
                }
                self.forward(request).await
            }
        }
    }

    fn is_firefox(&self) -> bool {
        matches!(&self.hosting, Hosting::Shared(shared) if shared.started["capabilities"]["browserName"] == "firefox")
    }

    /// thirtyfour turns `goto("/login")` into `https:///login`.
    fn resolve(&self, body: &Body) -> WebDriverResult<Option<Value>> {
        let Body::Json(body) = body else { return Ok(None) };
        let Some(path) = body["url"].as_str().and_then(|url| url.strip_prefix("https:///")) else {
            return Ok(None);
        };
        let missing = || {
            WebDriverError::ParseError(format!(
                "goto(\"/{path}\") needs the `base-url` setting, or SIMILO_BASE_URL"
            ))
        };
        let base = self.base_url.as_ref().ok_or_else(missing)?;
        Ok(Some(json!({ "url": format!("{}/{path}", base.as_str().trim_end_matches('/')) })))
    }

    async fn forward(&self, request: Request<Body<'_>>) -> WebDriverResult<Response<Bytes>> {
        self.lasting.fetch_add(1, SeqCst);
        let response = self.http.send(request).await?;
        self.lasting.fetch_sub(1, SeqCst);
        Ok(response)
    }
}

fn reply(status: u16, value: Value) -> WebDriverResult<Response<Bytes>> {
    let response = Response::builder().status(status).body(json!({ "value": value }).to_string().into());
    response.map_err(|cause| WebDriverError::HttpError(cause.to_string()))
}

#[derive(Clone)]
struct Client(Arc<Transport>);

#[async_trait::async_trait]
impl HttpClient for Client {
    async fn send(&self, request: Request<Body<'_>>) -> WebDriverResult<Response<Bytes>> {
        self.0.send(request).await
    }

    /// thirtyfour asks for this to quit a dropped session. The lease ends ours.
    async fn new(&self) -> Arc<dyn HttpClient> {
        self.0.end();
        Arc::new(self.clone())
    }
}
