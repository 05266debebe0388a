//! Reads what the page says that it is doing, and waits in the page for that to change.
//!
//! A pulse is one line: the facts, in the order of `read`, and then a `kind,length,left,is_reaction` for each timer.

use std::time::Duration;

use serde::Serialize;
use serde_json::{Value, json};
use thirtyfour::prelude::*;

use super::Session;
use super::link::{Call, Link};
use crate::wait::{Pulse, Stage, Timer, TimerKind};

/// A page that is still busy after this long is looked at anyway.
const REST_LIMIT: Duration = Duration::from_millis(250);

/// What the page must be told to take its pulse.
#[derive(Clone, Copy, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Watching {
    /// In milliseconds.
    pub action_age: Option<u64>,
    /// The session gives no events, so the page must follow its own requests.
    pub watches_requests: bool,
}

impl Link<'_> {
    pub fn watching(&self) -> Watching {
        let events = self.events.filter(|events| !events.window_state().is_lost);
        Watching {
            action_age: events.map(|events| events.action_age().as_millis() as u64),
            watches_requests: events.is_none(),
        }
    }

    /// Whether waiting in the page leaves the session free for other commands.
    pub fn waits_freely(&self) -> bool {
        self.usable_direct().is_some()
    }

    /// Ends when the page is no longer as it was at this count of changes, or after `limit`.
    pub async fn await_change(&self, changes: u64, limit: Duration) -> WebDriverResult<Pulse> {
        self.pulse_after("change", json!({ "count": changes, "limit": limit.as_millis() as u64 })).await
    }

    /// Ends when the page has run what it has queued, or sooner if it is no longer as it was at `changes`.
    pub async fn await_rest(&self, changes: Option<u64>) -> WebDriverResult<Pulse> {
        // On the direct way the page itself has said that an answer is in, so it is in its queue by now.
        let is_prompt = self.usable_direct().is_some();
        self.pulse_after(
            "rest",
            json!({ "count": changes, "isPrompt": is_prompt, "limit": REST_LIMIT.as_millis() as u64 }),
        )
        .await
    }

    async fn pulse_after(&self, job: &'static str, mut request: Value) -> WebDriverResult<Pulse> {
        request["watching"] = json!(self.watching());
        let reply = self.call(Call { job, request, scope: None, picked: None, has_elements: false }).await?;
        read(&reply[0], self.session)
    }

    /// Whether the session's commands wait for a page's pictures and frames too.
    pub fn awaits_full_load(&self) -> bool {
        awaits_full_load(self.session)
    }
}

fn awaits_full_load(session: &Session) -> bool {
    session.capabilities().get("pageLoadStrategy").is_none_or(|strategy| strategy == "normal")
}

pub(super) fn read(pulse: &Value, session: &Session) -> WebDriverResult<Pulse> {
    let pulse = pulse.as_str().and_then(|text| parse(text, awaits_full_load(session)));
    pulse.ok_or_else(|| WebDriverError::Json("the page script's reply is unreadable".into()))
}

fn parse(text: &str, awaits_full_load: bool) -> Option<Pulse> {
    let mut fields = text.split(' ');
    let mut next = || fields.next().unwrap_or_default();
    Some(Pulse {
        stage: match next() {
            "loading" => Stage::Parsing,
            "interactive" if awaits_full_load => Stage::Loading,
            _ => Stage::Loaded,
        },
        document: next().into(),
        changes: next().parse().ok()?,
        unchanged_for: time(next()).unwrap_or_default(),
        since_action: time(next()).unwrap_or_default(),
        predates_action: next() == "true",
        was_typed_in: next() == "true",
        has_rested: next() == "true",
        knows_timers: next() == "true",
        request_age: time(next()),
        leaving_for: time(next()),
        timers: fields.filter_map(timer).collect(),
    })
}

fn timer(text: &str) -> Option<Timer> {
    let mut fields = text.split(',');
    let kind = match fields.next()? {
        "once" => TimerKind::Once,
        "animation" => TimerKind::Animation,
        _ => TimerKind::Repeating,
    };
    let (length, left) = (time(fields.next()?).unwrap_or_default(), time(fields.next()?).unwrap_or_default());
    Some(Timer { kind, length, left, is_reaction: fields.next()? == "true" })
}

/// `None` for a negative number of milliseconds.
fn time(text: &str) -> Option<Duration> {
    Duration::try_from_secs_f64(text.parse::<f64>().ok()? / 1000.0).ok()
}
