//! WebDriver BiDi's events, as Firefox gives them.

use std::io;
use std::time::Instant;

use serde_json::{Value, json};

use super::traffic::Begun;
use super::{Download, Events, State, text};

const EVENTS: [&str; 6] = [
    "browsingContext",
    "network.beforeRequestSent",
    "network.responseStarted",
    "network.responseCompleted",
    "network.fetchError",
    "script.realmCreated",
];

impl Events {
    pub(super) async fn subscribe(&self) -> io::Result<()> {
        let mut events = json!({});
        if !self.context.is_null() {
            events["userContexts"] = json!([self.context]);
        }
        events["events"] = json!(EVENTS);
        // A shared browser has been given the script once for all its tests.
        if self.context.is_null() {
            self.socket.tell(
                None,
                "script.addPreloadScript",
                json!({ "functionDeclaration": format!("() => {{ {} }}", self.preload) }),
            );
        }
        let subscription = self.socket.call(None, "session.subscribe", events).await?["subscription"].take();
        self.state().subscription = subscription;
        Ok(())
    }
}

pub(super) fn hear(state: &mut State, method: &str, params: &Value) {
    let (context, request) = (text(&params["context"]), &params["request"]);
    let is_top = !state.owners.contains_key(context);
    // A worker names no window.
    let window =
        state.owners.get(context).map_or(if context.is_empty() { &state.current } else { context }, |it| it);
    let (handle, id) = (window.to_owned(), text(&request["request"]));
    match method {
        "browsingContext.contextCreated" if params["parent"].is_string() => {
            let parent = text(&params["parent"]);
            let window = state.owners.get(parent).map_or(parent, |window| window).to_owned();
            state.owners.insert(context.into(), window);
        }
        "browsingContext.contextDestroyed" if is_top => {
            state.traffic.leave(context);
            state.windows.remove(context);
        }
        "network.beforeRequestSent" if is_top && params["navigation"].is_string() => {
            state.window(&handle).fetch = Some((id.into(), None));
        }
        "network.beforeRequestSent" if text(&request["url"]).starts_with("ws") => {
            state.window(&handle).lines.insert(format!("socket {id}"));
        }
        "network.beforeRequestSent" if is_awaited(request) => {
            let (method, url, body) =
                (text(&request["method"]), text(&request["url"]), &request["bodySize"].to_string());
            state.traffic.begin(Begun { id, window: &handle, method, url, body }, Instant::now());
        }
        "network.responseStarted" => state.answer_request(id, &handle, &params["response"]["mimeType"]),
        "network.responseCompleted" | "network.fetchError" => {
            if params["response"]["status"] == 101 {
                state.window(&handle).lines.insert(format!("socket {id}"));
            }
            state.end_request(id);
        }
        "script.realmCreated" if params["type"] == "dedicated-worker" => {
            state.window(&handle).lines.insert(text(&params["realm"]).into());
        }
        "browsingContext.navigationStarted" if is_top => state.window(&handle).begin_navigation(),
        "browsingContext.navigationCommitted" if is_top => state.commit(&handle),
        "browsingContext.load" if is_top => {
            // It may be the load of the document that is being left.
            let window = state.window(&handle);
            window.is_loading = window.is_leaving;
        }
        "browsingContext.navigationFailed" | "browsingContext.navigationAborted" if is_top => {
            state.window(&handle).end_navigation();
        }
        "browsingContext.downloadWillBegin" => {
            state.window(&handle).end_navigation();
            state.download = Some(Download::Running);
        }
        "browsingContext.downloadEnd" => {
            state.download =
                Some(if params["status"] == "complete" { Download::Saved } else { Download::Cancelled });
        }
        "browsingContext.userPromptOpened" => state.window(&handle).has_dialog = true,
        "browsingContext.userPromptClosed" => state.window(&handle).has_dialog = false,
        _ => {}
    }
}

/// Whether a page may wait for it before it draws. Pictures, fonts and beacons are not such.
fn is_awaited(request: &Value) -> bool {
    !matches!(
        text(&request["destination"]),
        "image" | "font" | "audio" | "video" | "track" | "manifest" | "report"
    ) && !matches!(text(&request["initiatorType"]), "beacon" | "ping" | "img")
}
