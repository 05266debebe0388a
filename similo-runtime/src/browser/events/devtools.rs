//! Chromium's events.

use std::io;
use std::time::Instant;

use serde_json::{Value, json};

use super::traffic::Begun;
use super::{Download, Events, text};

pub const EVENTS: [&str; 17] = [
    "Network.requestWillBeSent",
    "Network.responseReceived",
    "Network.loadingFinished",
    "Network.loadingFailed",
    "Network.webSocketCreated",
    "Network.webSocketClosed",
    "Page.frameRequestedNavigation",
    "Page.frameStartedNavigating",
    "Page.frameNavigated",
    "Page.frameStoppedLoading",
    "Page.javascriptDialogOpening",
    "Page.javascriptDialogClosed",
    "Browser.downloadWillBegin",
    "Browser.downloadProgress",
    "Inspector.targetCrashed",
    "Target.attachedToTarget",
    "Target.detachedFromTarget",
];

/// What a page may wait for before it draws. Pictures, fonts and beacons are not among them.
const AWAITED_TYPES: [&str; 6] = ["Fetch", "XHR", "Document", "Script", "Stylesheet", "EventSource"];

impl Events {
    /// Gives the reply that says the page is being followed.
    pub(super) async fn attach(
        &self,
        window: &str,
    ) -> io::Result<impl Future<Output = io::Result<Value>> + use<>> {
        let attached = self
            .socket
            .call(None, "Target.attachToTarget", json!({ "targetId": window, "flatten": true }))
            .await?;
        let session = text(&attached["sessionId"]);
        let mut state = self.state();
        state.owners.insert(session.into(), window.into());
        state.window(window).session = Some(session.into());
        Ok(self.follow(session, true))
    }

    fn follow(&self, session: &str, has_documents: bool) -> impl Future<Output = io::Result<Value>> + use<> {
        let session = Some(session);
        if has_documents {
            // Frames of other sites and workers have sessions of their own, and wait until they are followed too.
            let children = json!({ "autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true });
            self.socket.tell(session, "Target.setAutoAttach", children);
            self.socket.tell(session, "Page.enable", json!({}));
            let script = self.socket.preloading.get_or_init(|| json!({ "source": self.preload }).to_string());
            self.socket.tell(session, "Page.addScriptToEvaluateOnNewDocument", script);
        }
        let unbuffered =
            json!({ "maxTotalBufferSize": 0, "maxResourceBufferSize": 0, "maxPostDataSize": 2048 });
        self.socket.call(session, "Network.enable", unbuffered)
    }

    pub(super) fn hear_devtools(&self, method: &str, params: &Value, session: Option<&str>) {
        let state = &mut *self.state();
        let Some(session) = session else {
            match (method, text(&params["state"])) {
                ("Browser.downloadWillBegin", _) => state.download = Some(Download::Running),
                ("Browser.downloadProgress", "completed") => state.download = Some(Download::Saved),
                ("Browser.downloadProgress", "canceled") => state.download = Some(Download::Cancelled),
                ("Target.detachedFromTarget", _) => {
                    if let Some(window) = state.owners.remove(text(&params["sessionId"])) {
                        state.traffic.leave(&window);
                        state.windows.remove(&window);
                    }
                }
                _ => {}
            }
            return;
        };
        let Some(handle) = state.owners.get(session).cloned() else { return };
        // A window's handle is also the id of its top frame.
        let (id, is_top) = (text(&params["requestId"]), params["frameId"] == *handle);
        match method {
            "Network.requestWillBeSent" if is_top && params["type"] == "Document" => {
                state.window(&handle).fetch = Some((id.into(), None));
            }
            "Network.requestWillBeSent" if AWAITED_TYPES.contains(&text(&params["type"])) => {
                let request = &params["request"];
                let (method, url, body) =
                    (text(&request["method"]), text(&request["url"]), text(&request["postData"]));
                state.traffic.begin(Begun { id, window: &handle, method, url, body }, Instant::now());
            }
            "Network.responseReceived" => state.answer_request(id, &handle, &params["response"]["mimeType"]),
            "Network.loadingFinished" | "Network.loadingFailed" | "Network.webSocketClosed" => {
                state.end_request(id)
            }
            "Network.webSocketCreated" => _ = state.window(&handle).lines.insert(id.into()),
            "Page.frameRequestedNavigation" if is_top && params["disposition"] == "currentTab" => {
                state.window(&handle).begin_navigation();
            }
            "Page.frameStartedNavigating"
                if is_top && !text(&params["navigationType"]).ends_with("ameDocument") =>
            {
                state.window(&handle).begin_navigation();
            }
            "Page.frameNavigated" if params["frame"]["id"] == *handle => {
                state.commit(&handle);
                let window = state.window(&handle);
                window.loader = text(&params["frame"]["loaderId"]).into();
                window.is_loading &= params["type"] != "BackForwardCacheRestore";
            }
            "Page.frameStoppedLoading" if is_top => state.window(&handle).end_navigation(),
            "Page.javascriptDialogOpening" => state.window(&handle).has_dialog = true,
            "Page.javascriptDialogClosed" => state.window(&handle).has_dialog = false,
            "Inspector.targetCrashed" if state.window(&handle).session.as_deref() == Some(session) => {
                state.is_lost = true
            }
            "Target.attachedToTarget" => {
                let (child, kind) = (text(&params["sessionId"]), text(&params["targetInfo"]["type"]));
                if kind == "iframe" || kind == "worker" {
                    state.owners.insert(child.into(), handle.clone());
                    drop(self.follow(child, kind == "iframe"));
                }
                if kind == "worker" {
                    state.window(&handle).lines.insert(child.into());
                }
                self.socket.tell(Some(child), "Runtime.runIfWaitingForDebugger", json!({}));
            }
            "Target.detachedFromTarget" => _ = state.window(&handle).lines.remove(text(&params["sessionId"])),
            _ => {}
        }
    }
}
