//! What the browser says that one test's pages are doing: requests, navigations, dialogs and downloads.

mod bidi;
mod devtools;
mod traffic;

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tokio::sync::watch;
pub use traffic::Action;
use traffic::Traffic;

use super::socket::{Dialect, Listener, Socket, lock};
use crate::wait::Network;

/// A navigation whose response is no page, such as a 204, may end without an event.
const COMMIT_LAG: Duration = Duration::from_secs(1);

const PATIENCE: Duration = Duration::from_secs(10);

pub struct Events {
    socket: Arc<Socket>,
    /// The test's private context in a shared browser, or null.
    context: Value,
    preload: String,
    state: Mutex<State>,
    changed: watch::Sender<()>,
}

struct State {
    traffic: Traffic,
    /// By WebDriver handle.
    windows: HashMap<String, Window>,
    current: String,
    /// The window of each DevTools session, or of each BiDi frame.
    owners: HashMap<String, String>,
    subscription: Value,
    rested: Instant,
    download: Option<Download>,
    is_lost: bool,
}

#[derive(Default)]
struct Window {
    session: Option<String>,
    /// From the request for another document until that replaces this one.
    is_leaving: bool,
    /// The request for that document, and since when there has been none under way.
    fetch: Option<(String, Option<Instant>)>,
    /// From the same request until that document has loaded.
    is_loading: bool,
    /// When its document replaced the last one.
    committed: Option<Instant>,
    has_dialog: bool,
    /// DevTools' name for its document.
    loader: String,
    /// Sockets, streams and workers.
    lines: HashSet<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Download {
    Running,
    Saved,
    Cancelled,
}

/// What the current window allows.
#[derive(Clone, Copy, Default)]
pub struct WindowState {
    pub is_leaving: bool,
    pub is_loading: bool,
    pub has_dialog: bool,
    pub is_lost: bool,
}

impl Window {
    fn begin_navigation(&mut self) {
        if !(self.is_leaving && matches!(self.fetch, Some((_, None)))) {
            self.fetch = Some((String::new(), Some(Instant::now())));
        }
        (self.is_leaving, self.is_loading) = (true, true);
    }

    fn end_navigation(&mut self) {
        (self.is_leaving, self.is_loading) = (false, false);
    }

    fn has_stalled(&self) -> bool {
        self.is_leaving && matches!(self.fetch, Some((_, Some(ended))) if ended.elapsed() > COMMIT_LAG)
    }
}

impl State {
    fn window(&mut self, handle: &str) -> &mut Window {
        self.windows.entry(handle.into()).or_default()
    }

    fn commit(&mut self, handle: &str) {
        self.traffic.leave(handle);
        let window = self.window(handle);
        (window.is_leaving, window.committed) = (false, Some(Instant::now()));
        window.lines.clear();
    }

    fn end_request(&mut self, id: &str) {
        self.traffic.end(id, Instant::now());
        for window in self.windows.values_mut() {
            window.lines.remove(id);
            if let Some((_, ended)) = window.fetch.as_mut().filter(|(fetch, _)| fetch == id) {
                *ended = Some(Instant::now());
            }
        }
    }

    fn answer_request(&mut self, id: &str, window: &str, mime_type: &Value) {
        let is_stream = mime_type.as_str().is_some_and(|it| it.starts_with("text/event-stream"));
        if is_stream && self.traffic.take_for_stream(id) {
            self.window(window).lines.insert(id.into());
        }
        self.traffic.answer(id, Instant::now());
    }
}

impl Events {
    /// Follows the window, and has `preload` run first in each of its documents.
    pub async fn start(
        socket: Arc<Socket>,
        context: Value,
        window: &str,
        preload: &str,
    ) -> io::Result<Arc<Self>> {
        let now = Instant::now();
        let state = State {
            traffic: Traffic::new(now),
            windows: HashMap::new(),
            current: window.into(),
            owners: HashMap::new(),
            subscription: Value::Null,
            rested: now,
            download: None,
            is_lost: false,
        };
        let events = Arc::new(Self {
            socket,
            context,
            preload: preload.into(),
            state: state.into(),
            changed: watch::Sender::new(()),
        });
        events.socket.listen(Arc::downgrade(&events) as _);
        let starting = async {
            match events.socket.dialect {
                Dialect::DevTools => events.attach(window).await?.await.map(drop),
                Dialect::Bidi => events.subscribe().await,
            }
        };
        tokio::time::timeout(PATIENCE, starting).await??;
        Ok(events)
    }

    pub fn stop(&self) {
        let subscription = self.state().subscription.take();
        if !subscription.is_null() {
            self.socket.tell(None, "session.unsubscribe", json!({ "subscriptions": [subscription] }));
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    pub async fn switch_to(&self, window: &str) {
        let is_attached = {
            let mut state = self.state();
            state.current = window.into();
            state.window(window).session.is_some()
        };
        if !is_attached && self.socket.dialect == Dialect::DevTools {
            // A window that is loading answers only when it is done, and is followed from then on.
            tokio::time::timeout(PATIENCE, self.attach(window)).await.ok();
        }
    }

    pub fn begin_action(&self, action: Action) {
        self.state().traffic.begin_action(action, Instant::now());
    }

    pub fn action_age(&self) -> Duration {
        self.state().traffic.action_began.elapsed()
    }

    /// When the page last set about running everything that it had queued.
    pub fn rested(&self) -> Instant {
        self.state().rested
    }

    pub fn note_rest(&self, began: Instant) {
        let mut state = self.state();
        state.rested = state.rested.max(began);
    }

    /// Answers that ended before `rested` are left out. `None` if the current window is not being followed.
    pub fn network(&self, rested: Instant) -> Option<Network> {
        let is_leaving = self.window_state().is_leaving;
        let (state, now) = (self.state(), Instant::now());
        let window = state.windows.get(&state.current);
        let is_followed = self.socket.dialect == Dialect::Bidi || window?.session.is_some();
        (is_followed && !state.is_lost).then(|| Network {
            is_leaving,
            requests: state.traffic.requests(rested, now),
            has_open_line: window.is_some_and(|window| !window.lines.is_empty()),
            since_action: now - state.traffic.action_began,
        })
    }

    pub fn has_navigated_since(&self, time: Instant) -> bool {
        let state = self.state();
        state.windows.get(&state.current).is_some_and(|window| window.committed > Some(time))
    }

    pub fn window_state(&self) -> WindowState {
        let state = self.state();
        let Some(window) = state.windows.get(&state.current).filter(|_| !state.is_lost) else {
            return WindowState { is_lost: state.is_lost, ..WindowState::default() };
        };
        WindowState {
            is_leaving: window.is_leaving && !window.has_stalled(),
            is_loading: window.is_loading && !window.has_stalled(),
            has_dialog: window.has_dialog,
            is_lost: false,
        }
    }

    /// Ends with the next event. Those from this call on count, so none is missed while the caller looks.
    pub fn next(&self) -> impl Future<Output = ()> + use<> {
        let mut changed = self.changed.subscribe();
        async move { drop(changed.changed().await) }
    }

    pub async fn until(&self, holds: impl Fn(WindowState) -> bool) {
        loop {
            let next = self.next();
            if holds(self.window_state()) {
                return;
            }
            tokio::time::timeout(COMMIT_LAG, next).await.ok();
        }
    }

    pub async fn download_to(&self, folder: &Path) -> io::Result<()> {
        self.state().download = None;
        let (method, mut params, key, context) = match self.socket.dialect {
            Dialect::DevTools => (
                "Browser.setDownloadBehavior",
                json!({ "behavior": "allow", "downloadPath": folder, "eventsEnabled": true }),
                "browserContextId",
                self.context.clone(),
            ),
            Dialect::Bidi => (
                "browser.setDownloadBehavior",
                json!({ "downloadBehavior": { "type": "allowed", "destinationFolder": folder } }),
                "userContexts",
                json!([self.context]),
            ),
        };
        if !self.context.is_null() {
            params[key] = context;
        }
        self.socket.call(None, method, params).await.map(drop)
    }

    /// The latest since `download_to`.
    pub fn download(&self) -> Option<Download> {
        self.state().download
    }

    /// Sends a DevTools command to the page of a window.
    pub(super) fn call_page(
        &self,
        window: &str,
        method: &str,
        params: Value,
    ) -> impl Future<Output = io::Result<Value>> + use<> {
        let session = self.state().window(window).session.clone();
        self.socket.call(session.as_deref(), method, params)
    }

    pub(super) fn has_devtools(&self) -> bool {
        self.socket.dialect == Dialect::DevTools
    }

    pub(super) fn loader(&self, window: &str) -> String {
        self.state().window(window).loader.clone()
    }
}

impl Listener for Events {
    fn wants(&self, method: &str) -> bool {
        self.socket.dialect == Dialect::Bidi || devtools::EVENTS.contains(&method)
    }

    fn hear(&self, method: &str, params: &Value, session: Option<&str>) {
        match self.socket.dialect {
            Dialect::DevTools => self.hear_devtools(method, params, session),
            Dialect::Bidi => bidi::hear(&mut self.state(), method, params),
        }
        // That a request has begun, or is being answered, ends no wait.
        let beginnings = [
            "Network.requestWillBeSent",
            "Network.responseReceived",
            "network.beforeRequestSent",
            "network.responseStarted",
        ];
        if !beginnings.contains(&method) {
            self.changed.send_replace(());
        }
    }

    fn lose_socket(&self) {
        self.state().is_lost = true;
        self.changed.send_replace(());
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
