//! Sends real pointer and key events, and asks the page's guard where they arrived.

use std::time::Duration;

use serde_json::{Value, json};
use thirtyfour::common::command::Command;
use thirtyfour::error::WebDriverErrorInner;
use thirtyfour::prelude::*;

use super::jobs::Reply;
use super::link::Link;
use super::{keys, reference, script, unless_hung};
use crate::browser::{Action, Direct};

/// How long after the page has taken the last event its guard may still be about to answer.
const GUARD_LAG: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, PartialEq)]
pub enum Gesture {
    Click,
    DoubleClick,
    RightClick,
}

impl Gesture {
    /// The event that completes it.
    pub fn last_event(self) -> &'static str {
        match self {
            Self::Click => "click",
            Self::DoubleClick => "dblclick",
            Self::RightClick => "contextmenu",
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Arrival {
    Arrived,
    /// The page did not act on it, so it may be sent again.
    Missed,
    /// The page may have acted on a part of it.
    Broken,
}

impl Link<'_> {
    /// Whether text can be sent as one input event.
    pub fn can_insert(&self) -> bool {
        self.usable_direct().is_some()
    }

    /// From here on, the page's requests are this action's.
    pub fn begin_action(&self) {
        if let Some(events) = self.events {
            events.begin_action(Action::Input);
        }
    }

    /// `spot` is the reply of a job that has aimed. The pointer moves even if it is there already.
    pub async fn point(&self, spot: &Reply) -> WebDriverResult<()> {
        match self.usable_direct() {
            Some(direct) => unless_hung(direct.input(vec![mouse(spot, "mouseMoved", "none", 0, 0)])).await,
            None if spot.element.is_none() => Ok(()),
            None => match self.perform(pointer(vec![pointer_move(spot, 1), pointer_move(spot, 0)])).await {
                Err(error) if has_no_place(&error) => Ok(()),
                moved => moved,
            },
        }
    }

    pub async fn click(&self, spot: &Reply, gesture: Gesture) -> WebDriverResult<Arrival> {
        let (name, number, mask) =
            if gesture == Gesture::RightClick { ("right", 2, 2) } else { ("left", 0, 1) };
        let clicks = 1..=if gesture == Gesture::DoubleClick { 2 } else { 1 };
        let Some(direct) = self.usable_direct() else {
            if spot.element.is_none() {
                return self.call_off().await;
            }
            let presses = clicks.flat_map(|_| {
                ["pointerDown", "pointerUp"].map(|kind| json!({ "type": kind, "button": number }))
            });
            return self
                .send_by_driver(pointer([pointer_move(spot, 0)].into_iter().chain(presses).collect()))
                .await;
        };
        let presses = clicks.flat_map(|count| {
            [mouse(spot, "mousePressed", name, mask, count), mouse(spot, "mouseReleased", name, 0, count)]
        });
        self.send_directly(
            direct,
            [mouse(spot, "mouseMoved", "none", 0, 0)].into_iter().chain(presses).collect(),
        )
        .await
    }

    /// Replaces what is selected in the field that has the focus.
    pub async fn insert(&self, text: &str) -> WebDriverResult<Arrival> {
        match self.usable_direct() {
            _ if text.is_empty() => self.press(&Key::Backspace.value().to_string()).await,
            Some(direct) => {
                self.send_directly(direct, vec![("Input.insertText", json!({ "text": text }))]).await
            }
            None => self.press(text).await,
        }
    }

    pub async fn press(&self, keys: &str) -> WebDriverResult<Arrival> {
        match self.usable_direct().zip(keys::devtools_events(keys)) {
            Some((direct, events)) => {
                self.send_directly(direct, events.map(|event| ("Input.dispatchKeyEvent", event)).into()).await
            }
            None => {
                self.send_by_driver(json!({ "type": "key", "id": "key", "actions": keys::actions(keys) }))
                    .await
            }
        }
    }

    /// The question goes first, so that its answer is out before the page can leave.
    async fn send_directly(&self, direct: &Direct, events: Vec<(&str, Value)>) -> WebDriverResult<Arrival> {
        self.begin_action();
        let question = script::call_to_reader("act", &json!({ "job": "arrival", "waits": true }), "null");
        let answer = direct.evaluate(&question, false);
        unless_hung(direct.input(events)).await?;
        match tokio::time::timeout(GUARD_LAG, answer).await {
            Ok(reply) => Ok(arrival(&Reply::of(&reply.unwrap_or_default(), self))),
            Err(_) => self.ask_arrival().await,
        }
    }

    async fn send_by_driver(&self, source: Value) -> WebDriverResult<Arrival> {
        use WebDriverErrorInner::{NoSuchWindow, UnexpectedAlertOpen};
        // The driver would wait for the next page, and send the input there.
        if self.events.is_some_and(|events| events.window_state().is_leaving) {
            return self.call_off().await;
        }
        match self.perform(source).await {
            Err(error) if has_no_place(&error) => self.call_off().await,
            Err(error) if matches!(&*error, UnexpectedAlertOpen(_) | NoSuchWindow(_)) => Ok(Arrival::Arrived),
            Err(error) => Err(error),
            Ok(()) if self.has_alert().await => Ok(Arrival::Arrived),
            Ok(()) => self.ask_arrival().await,
        }
    }

    /// A session that the test made itself may answer an alert at the next command.
    pub async fn has_alert(&self) -> bool {
        match self.events {
            Some(events) => events.window_state().has_dialog,
            None => self.session.get_alert_text().await.is_ok(),
        }
    }

    /// Takes the guard down, as the input that it waits for will not be sent.
    pub async fn call_off(&self) -> WebDriverResult<Arrival> {
        self.ask_arrival().await.map(|_| Arrival::Missed)
    }

    async fn ask_arrival(&self) -> WebDriverResult<Arrival> {
        Ok(arrival(&self.job_once(json!({ "job": "arrival" })).await?))
    }

    async fn perform(&self, source: Value) -> WebDriverResult<()> {
        unless_hung(self.session.cmd(Command::PerformActions(json!([source]).into()))).await?.map(drop)
    }
}

/// A page that has left or has opened an alert gives no answer. A guard lets nothing through that could cause either by mistake.
fn arrival(reply: &Reply) -> Arrival {
    match reply.get("arrival") {
        None | Some("arrived") => Arrival::Arrived,
        Some("missed") => Arrival::Missed,
        // A guard that came after the page's own listeners may not have heard what they did.
        Some("unseen") if reply.is("isSure") => Arrival::Missed,
        Some(_) => Arrival::Broken,
    }
}

/// The pointer could not be moved to the element, which comes before any press.
fn has_no_place(error: &WebDriverError) -> bool {
    use WebDriverErrorInner::*;
    matches!(
        &**error,
        StaleElementReference(_) | NoSuchElement(_) | MoveTargetOutOfBounds(_) | ElementNotInteractable(_)
    )
}

fn mouse(spot: &Reply, kind: &str, button: &str, buttons: u8, count: u8) -> (&'static str, Value) {
    let (x, y) = (spot.number("x"), spot.number("y"));
    (
        "Input.dispatchMouseEvent",
        json!({ "type": kind, "x": x, "y": y, "button": button, "buttons": buttons, "clickCount": count }),
    )
}

/// From an element, so that the driver refuses if the page has been replaced meanwhile.
fn pointer_move(spot: &Reply, aside: i64) -> Value {
    let origin = reference(spot.element.as_ref());
    json!({ "type": "pointerMove", "duration": 0, "origin": origin, "x": spot.number("dx") + aside, "y": spot.number("dy") })
}

/// It has the id of the pointer of thirtyfour's action chains.
fn pointer(actions: Vec<Value>) -> Value {
    json!({ "type": "pointer", "id": "pointer", "parameters": { "pointerType": "mouse" }, "actions": actions })
}
