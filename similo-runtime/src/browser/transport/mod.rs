//! Carries one test's WebDriver commands.

mod credentials;
mod shared;

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use bytes::Bytes;
use credentials::Credentials;
use http::{Request, Response};
use serde_json::{Map, Value, json};
pub use shared::SharedSession;
use shared::Turn;
use thirtyfour::prelude::*;
use thirtyfour::session::http::{Body, HttpClient};
use url::Url;

use super::observer::Observer;
use crate::settings::{BaseUrl, Settings};
use crate::{Error, Result};

/// thirtyfour's own limit for one command.
const COMMAND_TIMEOUT: Duration = Duration::from_secs(120);

type Answer = WebDriverResult<Response<Bytes>>;

pub enum Hosting {
    Remote,
    Own,
    Shared(Arc<SharedSession>),
}

pub struct Transport {
    http: reqwest::Client,
    /// `None` where the session is the test's own.
    turn: Option<Turn>,
    /// `None` for a browser on this machine.
    credentials: Option<Credentials>,
    base_url: BaseUrl,
    wants_bidi: bool,
    bidi_url: OnceLock<String>,
    pub observer: Observer,
    ended: AtomicBool,
    /// Commands that never came back, or that changed more than the test's own context.
    lasting: AtomicUsize,
}

impl Transport {
    pub fn new(hosting: Hosting, settings: &Settings) -> Result<Arc<Self>> {
        let mut http = reqwest::Client::builder();
        if settings.is_browser_on_this_machine() {
            http = http.no_proxy();
        }
        // Reading the system's certificates takes longer than a small test.
        if settings.webdriver_url.is_none() {
            http = http.tls_certs_only([]);
        }
        let http =
            http.build().map_err(|cause| Error::setup(format!("cannot make an HTTP client: {cause}")))?;
        let (turn, credentials) = match hosting {
            Hosting::Remote => (None, Some(Credentials::in_settings(settings))),
            Hosting::Own => (None, None),
            Hosting::Shared(session) => (Some(Turn::new(session, settings.viewport)), None),
        };
        let (observer, bidi_url, ended, lasting) = Default::default();
        Ok(Arc::new(Self {
            http,
            turn,
            credentials,
            base_url: settings.base_url.clone(),
            wants_bidi: settings.capabilities.contains_key("webSocketUrl"),
            bidi_url,
            observer,
            ended,
            lasting,
        }))
    }

    /// Waits as long as the server does: a Grid may have a queue.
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
        Ok(self.http.get(url).timeout(COMMAND_TIMEOUT).send().await?.json().await?)
    }

    /// The session's BiDi socket, if it has one.
    pub fn bidi_url(&self) -> Option<&str> {
        self.bidi_url.get().map(String::as_str)
    }

    /// A driver that outlives its test must not reach the next one's pages.
    pub fn end(&self) {
        self.ended.store(true, SeqCst);
    }

    pub fn is_reusable(&self) -> bool {
        self.lasting.load(SeqCst) == 0
    }

    pub fn holds_input(&self) -> bool {
        self.turn.as_ref().is_some_and(Turn::holds_input)
    }

    async fn send(&self, request: Request<Body<'_>>) -> Answer {
        let (method, path) = (request.method().clone(), request.uri().path().to_owned());
        let session = path.rsplit_once("/session/").map(|(_, rest)| rest);
        let command = session.map(|rest| rest.split_once('/').map_or("", |(_, command)| command));
        self.observer.around(&method, command, json_of(&request), self.answer(request, command)).await
    }

    /// `command` is the path after the session's id, and `None` for New Session.
    async fn answer(&self, request: Request<Body<'_>>, command: Option<&str>) -> Answer {
        if self.ended.load(SeqCst) {
            return reply(404, json!({ "error": "invalid session id", "message": "the session has ended" }));
        }
        // thirtyfour turns `goto("/login")` into `https:///login`.
        let path = json_of(&request)["url"].as_str().and_then(|url| url.strip_prefix("https:///"));
        match (command, path, &self.turn) {
            (None, _, Some(turn)) => self.withhold_bidi(turn.start()?),
            (None, _, None) => self.withhold_bidi(self.exchange(request).await?),
            (Some("url"), Some(path), _) => {
                let body = json!({ "url": self.base_url.join(path).map_err(WebDriverError::ParseError)? });
                self.forward(Request::from_parts(request.into_parts().0, Body::Json(&body))).await
            }
            (Some(command), _, Some(turn)) => turn.answer(self, request, command).await,
            (Some(_), _, None) => self.forward(request).await,
        }
    }

    /// What a test does over BiDi goes around this transport and would outlive it in a shared browser.
    /// So it sees the socket only if it set the capability, which also gets it a new browser.
    fn withhold_bidi(&self, response: Response<Bytes>) -> Answer {
        let mut started = value_of(&response);
        let granted = started.get_mut("capabilities").and_then(Value::as_object_mut);
        let Some(socket) = granted.and_then(|granted| granted.remove("webSocketUrl")) else {
            return Ok(response);
        };
        if let Value::String(url) = socket {
            self.bidi_url.get_or_init(|| url);
        }
        if self.wants_bidi { Ok(response) } else { reply(200, started) }
    }

    async fn forward(&self, request: Request<Body<'_>>) -> Answer {
        self.lasting.fetch_add(1, SeqCst);
        let response =
            tokio::time::timeout(COMMAND_TIMEOUT, self.exchange(request)).await.map_err(|_| {
                WebDriverError::Timeout(format!("the browser did not answer in {COMMAND_TIMEOUT:?}"))
            })??;
        self.lasting.fetch_sub(1, SeqCst);
        Ok(response)
    }

    async fn exchange(&self, request: Request<Body<'_>>) -> Answer {
        let response = self.http.send(request).await?;
        Ok(match &self.credentials {
            Some(credentials) if !response.status().is_success() => {
                response.map(|body| credentials.hide_in_error(&body).into())
            }
            _ => response,
        })
    }

    fn prevent_reuse(&self) {
        self.lasting.fetch_add(1, SeqCst);
    }
}

fn json_of<'a>(request: &Request<Body<'a>>) -> &'a Value {
    if let Body::Json(body) = *request.body() { body } else { &Value::Null }
}

fn value_of(response: &Response<Bytes>) -> Value {
    let body = serde_json::from_slice::<Map<String, Value>>(response.body());
    body.ok().and_then(|mut body| body.remove("value")).unwrap_or_default()
}

fn reply(status: u16, value: Value) -> Answer {
    let response = Response::builder().status(status).body(json!({ "value": value }).to_string().into());
    response.map_err(|cause| WebDriverError::HttpError(cause.to_string()))
}

#[derive(Clone)]
struct Client(Arc<Transport>);

#[async_trait::async_trait]
impl HttpClient for Client {
    async fn send(&self, request: Request<Body<'_>>) -> Answer {
        self.0.send(request).await
    }

    /// thirtyfour asks for this to quit a dropped session. The lease ends ours.
    async fn new(&self) -> Arc<dyn HttpClient> {
        self.0.end();
        Arc::new(self.clone())
    }
}
