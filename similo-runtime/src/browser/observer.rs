//! Follows one test's WebDriver commands as they go by.

use std::sync::{Arc, OnceLock};

use bytes::Bytes;
use http::{Method, Response};
use serde_json::Value;
use thirtyfour::prelude::*;

use super::direct::Direct;
use super::events::{Action, Events};
use super::typing::Typing;

#[derive(Default)]
pub struct Observer {
    pub typing: Arc<Typing>,
    pub events: OnceLock<Arc<Events>>,
    pub direct: OnceLock<Arc<Direct>>,
}

impl Observer {
    /// `command` is the path after the session's id.
    pub async fn around(
        &self,
        method: &Method,
        command: Option<&str>,
        body: &Value,
        answer: impl Future<Output = WebDriverResult<Response<Bytes>>>,
    ) -> WebDriverResult<Response<Bytes>> {
        let Some(command) = command.filter(|_| method != Method::GET) else { return answer.await };
        self.typing.follow(command, body);
        let events = self.events.get();
        if let Some((events, action)) = events.zip(action_of(command, body)) {
            events.begin_action(action);
        }
        let response = answer.await;
        let has_succeeded = response.as_ref().is_ok_and(|response| response.status().is_success());
        if let Some(direct) = self.direct.get() {
            direct.follow(command, body, has_succeeded);
        }
        if let Some((events, window)) = events.zip(body["handle"].as_str())
            && command == "window"
            && has_succeeded
        {
            events.switch_to(window).await;
        }
        response
    }
}

fn action_of(command: &str, body: &Value) -> Option<Action> {
    let presses = || {
        let sources = body["actions"].as_array().into_iter().flatten();
        let mut actions = sources.flat_map(|source| source["actions"].as_array().into_iter().flatten());
        actions.any(|action| action["type"] == "pointerDown" || action["type"] == "keyDown")
    };
    match command.rsplit('/').next()? {
        "url" | "back" | "forward" | "refresh" => Some(Action::Load),
        "click" | "value" | "clear" => Some(Action::Input),
        "actions" if presses() => Some(Action::Input),
        _ => None,
    }
}
