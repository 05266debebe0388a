//! The one client for a browser's socket. DevTools and WebDriver BiDi frame their commands and events alike.
//!
//! It has a thread of its own, so it outlives each test's runtime, and hears events while a test blocks.

use std::collections::HashMap;
use std::fmt::Display;
use std::io::{self, Error};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use serde_json::Value;
use tokio::sync::{mpsc, oneshot};
use tungstenite::handshake::client::Request;
use tungstenite::protocol::WebSocketConfig;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
/// It is cleared before each read, which in the dev profile costs more than a small message does.
const READ_BUFFER: usize = 8 * 1024;
const BLOCKING_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    DevTools,
    Bidi,
}

pub trait Listener: Send + Sync {
    /// Most events are not worth parsing.
    fn wants(&self, method: &str) -> bool;
    /// `session` is the DevTools session that the event is from.
    fn hear(&self, method: &str, params: &Value, session: Option<&str>);
    fn lose_socket(&self);
}

type OnReply = Box<dyn FnOnce(io::Result<Value>) + Send>;

pub struct Socket {
    pub dialect: Dialect,
    /// The command that preloads the page script, which is too long to encode for each test.
    pub preloading: OnceLock<String>,
    outgoing: mpsc::UnboundedSender<String>,
    calls: AtomicU64,
    inbox: Arc<Inbox>,
}

struct Inbox {
    /// `None` once the socket has closed.
    awaited: Mutex<Option<HashMap<u64, OnReply>>>,
    listener: Mutex<Option<Weak<dyn Listener>>>,
}

impl Socket {
    pub async fn connect(request: Request, dialect: Dialect) -> io::Result<Arc<Self>> {
        let (outgoing, to_send) = mpsc::unbounded_channel();
        let (connected, connection) = oneshot::channel();
        let inbox = Arc::new(Inbox { awaited: Mutex::new(Some(HashMap::new())), listener: Mutex::default() });

        let serving = inbox.clone();
        std::thread::Builder::new().name("similo-socket".into()).spawn(move || {
            if let Ok(runtime) = tokio::runtime::Builder::new_current_thread().enable_all().build() {
                runtime.block_on(serve(request, connected, to_send, &serving));
            }
            serving.close();
        })?;
        connection.await.map_err(Error::other)??;
        Ok(Arc::new(Self { dialect, preloading: OnceLock::new(), outgoing, calls: AtomicU64::new(1), inbox }))
    }

    /// Events go to this listener, in place of the last one.
    pub fn listen(&self, listener: Weak<dyn Listener>) {
        *lock(&self.inbox.listener) = Some(listener);
    }

    /// Sends the command at once. Its result may be awaited later, or never.
    pub fn call(
        &self,
        session: Option<&str>,
        method: &str,
        params: Value,
    ) -> impl Future<Output = io::Result<Value>> + use<> {
        let (sender, reply) = oneshot::channel();
        self.send(session, method, params, Box::new(move |result| drop(sender.send(result))));
        async { reply.await.map_err(|_| closed())? }
    }

    /// For a command whose result does not matter.
    pub fn tell(&self, session: Option<&str>, method: &str, params: impl Display) {
        self.send(session, method, params, Box::new(drop));
    }

    pub fn call_blocking(&self, method: &str, params: Value) -> io::Result<Value> {
        let (sender, reply) = std::sync::mpsc::channel();
        self.send(None, method, params, Box::new(move |result| drop(sender.send(result))));
        let result = reply.recv_timeout(BLOCKING_TIMEOUT).map_err(Error::other).and_then(|result| result);
        result.map_err(|cause| Error::other(format!("{method}: {cause}")))
    }

    fn send(&self, session: Option<&str>, method: &str, params: impl Display, on_reply: OnReply) {
        let id = self.calls.fetch_add(1, Relaxed);
        if let Some(awaited) = &mut *lock(&self.inbox.awaited) {
            awaited.insert(id, on_reply);
        }
        let session = session.map(|session| format!(r#""sessionId":"{session}","#)).unwrap_or_default();
        self.outgoing.send(format!(r#"{{"id":{id},{session}"method":"{method}","params":{params}}}"#)).ok();
    }
}

async fn serve(
    request: Request,
    connected: oneshot::Sender<io::Result<()>>,
    mut to_send: mpsc::UnboundedReceiver<String>,
    inbox: &Inbox,
) {
    let unlimited =
        WebSocketConfig::default().max_message_size(None).max_frame_size(None).read_buffer_size(READ_BUFFER);
    let connecting = tokio_tungstenite::connect_async_with_config(request, Some(unlimited), true);
    let mut socket = match tokio::time::timeout(CONNECT_TIMEOUT, connecting).await {
        Ok(Ok((socket, _))) => socket,
        Ok(Err(cause)) => return drop(connected.send(Err(Error::other(cause)))),
        Err(cause) => return drop(connected.send(Err(cause.into()))),
    };
    connected.send(Ok(())).ok();
    loop {
        tokio::select! {
            command = to_send.recv() => {
                let Some(command) = command else { return };
                // Commands that were sent together arrive together, such as a press and its release.
                let is_last = to_send.is_empty();
                if socket.feed(command.into()).await.is_err() || (is_last && socket.flush().await.is_err()) {
                    return;
                }
            }
            message = socket.next() => match message {
                Some(Ok(message)) => inbox.take(message.to_text().unwrap_or_default()),
                _ => return,
            }
        }
    }
}

impl Inbox {
    fn listener(&self) -> Option<Arc<dyn Listener>> {
        lock(&self.listener).as_ref()?.upgrade()
    }

    fn take(&self, text: &str) {
        let listener = self.listener();
        let is_wanted = |method| listener.as_ref().is_some_and(|listener| listener.wants(method));
        if leading(text, [r#"{"method":""#, r#"{"type":"event","method":""#], '"')
            .is_some_and(|it| !is_wanted(it))
        {
            return;
        }
        // A page can put half a character in a reply, which then does not parse.
        let mut message: Value = serde_json::from_str(text).unwrap_or_default();
        let id = message["id"].as_u64().or_else(|| leading(text, [r#"{"id":"#], ',')?.parse().ok());
        if let Some(on_reply) = id.and_then(|id| lock(&self.awaited).as_mut()?.remove(&id)) {
            on_reply(match message.get_mut("result") {
                Some(result) => Ok(result.take()),
                None => Err(Error::other(message.to_string())),
            });
        } else if let Some((listener, method)) = listener.zip(message["method"].as_str()) {
            listener.hear(method, &message["params"], message["sessionId"].as_str());
        }
    }

    fn close(&self) {
        lock(&self.awaited).take();
        if let Some(listener) = self.listener() {
            listener.lose_socket();
        }
    }
}

/// The value that a message starts with, if it starts in one of these ways.
fn leading<'a, const N: usize>(text: &'a str, starts: [&str; N], end: char) -> Option<&'a str> {
    Some(starts.iter().find_map(|start| text.strip_prefix(start))?.split_once(end)?.0)
}

fn closed() -> Error {
    Error::new(io::ErrorKind::BrokenPipe, "the browser's socket has closed")
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
