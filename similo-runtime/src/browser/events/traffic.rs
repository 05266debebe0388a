//! Keeps the test's requests, and tells those of its last action from polls. It is given the time.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use crate::wait::{Origin, Request};

/// A long poll is made again within this time of its end.
const REISSUE: Duration = Duration::from_millis(25);
/// How long an ended request is kept.
const MEMORY: Duration = Duration::from_secs(1);
/// A number this long in a URL is a time or a random number that defeats a cache.
const CACHE_BUSTER: usize = 6;

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    /// A click or a key.
    Input,
    /// `goto`, `back` and the like.
    Load,
}

pub struct Traffic {
    pub action_began: Instant,
    action: Action,
    /// What has been asked for since the action.
    asked: HashSet<String>,
    transfers: HashMap<String, Transfer>,
}

pub struct Begun<'a> {
    pub id: &'a str,
    pub window: &'a str,
    pub method: &'a str,
    pub url: &'a str,
    /// What tells two requests to one URL apart: the body, or its size.
    pub body: &'a str,
}

struct Transfer {
    window: String,
    method: String,
    url: String,
    origin: Origin,
    began: Instant,
    answered: Option<Instant>,
    ended: Option<Instant>,
}

impl Traffic {
    pub fn new(now: Instant) -> Self {
        Self { action_began: now, action: Action::Load, asked: HashSet::new(), transfers: HashMap::new() }
    }

    pub fn begin_action(&mut self, action: Action, now: Instant) {
        (self.action_began, self.action) = (now, action);
        self.asked.clear();
        for transfer in self.transfers.values_mut().filter(|transfer| transfer.origin != Origin::Poll) {
            transfer.origin = Origin::Earlier;
        }
    }

    pub fn begin(&mut self, request: Begun, now: Instant) {
        self.transfers.retain(|_, transfer| transfer.ended.is_none_or(|ended| now - ended < MEMORY));
        // A redirect is the same request.
        if let Some(transfer) = self.transfers.get_mut(request.id) {
            (transfer.answered, transfer.ended) = (None, None);
            return;
        }
        let is_first = self.asked.is_empty();
        let is_new = self.asked.insert(format!(
            "{} {} {}",
            request.method,
            without_numbers(request.url, CACHE_BUSTER),
            request.body
        ));
        let is_reissued = || {
            self.transfers.values().any(|old| {
                matches!(old.origin, Origin::Earlier | Origin::Poll)
                    && old.ended.is_some_and(|ended| now - ended < REISSUE)
                    && without_numbers(&old.url, 1) == without_numbers(request.url, 1)
            })
        };
        let origin = match request.method {
            "POST" | "PUT" | "PATCH" | "DELETE" if is_first && self.action == Action::Input => {
                Origin::Submission
            }
            _ if is_first || (is_new && !is_reissued()) => Origin::LastAction,
            _ => Origin::Poll,
        };
        let (window, method, url) = (request.window.into(), request.method.into(), request.url.into());
        let transfer = Transfer { window, method, url, origin, began: now, answered: None, ended: None };
        self.transfers.insert(request.id.into(), transfer);
    }

    pub fn answer(&mut self, id: &str, now: Instant) {
        if let Some(transfer) = self.transfers.get_mut(id) {
            transfer.answered.get_or_insert(now);
        }
    }

    /// Says whether the request was one of those kept.
    pub fn end(&mut self, id: &str, now: Instant) -> bool {
        self.transfers
            .get_mut(id)
            .map(|transfer| (transfer.answered, transfer.ended) = (Some(now), Some(now)))
            .is_some()
    }

    /// A stream is open for good, but nothing waits for it.
    pub fn take_for_stream(&mut self, id: &str) -> bool {
        self.transfers.remove(id).is_some()
    }

    /// A document that is left takes its requests with it, often without an event.
    pub fn leave(&mut self, window: &str) {
        self.transfers.retain(|_, transfer| transfer.window != window);
        self.asked.clear();
        self.action = Action::Load;
    }

    /// `rested` is when the page last set about running everything that it had queued.
    pub fn requests(&self, rested: Instant, now: Instant) -> Vec<Request> {
        let unread = self
            .transfers
            .values()
            .filter(|it| it.ended.is_none_or(|ended| ended >= rested && now - ended < MEMORY));
        let request = |transfer: &Transfer| Request {
            method: transfer.method.clone(),
            url: transfer.url.clone(),
            origin: transfer.origin,
            age: now - transfer.began,
            answered_for: transfer.answered.map(|answered| now - answered),
            has_ended: transfer.ended.is_some(),
        };
        unread.map(request).collect()
    }
}

fn without_numbers(url: &str, shortest: usize) -> String {
    let runs = url.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.filter(|run| run.len() < shortest || !run[0].is_ascii_digit()).map(String::from_utf8_lossy).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn origin_of(traffic: &mut Traffic, method: &str, url: &str, now: Instant) -> Origin {
        let id = format!("{}", traffic.transfers.len());
        traffic.begin(Begun { id: &id, window: "w", method, url, body: "" }, now);
        traffic.transfers[&id].origin
    }

    #[test]
    fn only_an_inputs_first_write_is_a_submission() {
        let now = Instant::now();
        let mut traffic = Traffic::new(now);
        assert_eq!(origin_of(&mut traffic, "POST", "/session", now), Origin::LastAction);
        traffic.begin_action(Action::Input, now);
        assert_eq!(origin_of(&mut traffic, "POST", "/save", now), Origin::Submission);
        assert_eq!(origin_of(&mut traffic, "POST", "/listen", now), Origin::LastAction);
        assert_eq!(traffic.transfers["0"].origin, Origin::Earlier);
    }

    #[test]
    fn a_repeat_is_a_poll_until_the_next_action() {
        let now = Instant::now();
        let mut traffic = Traffic::new(now);
        assert_eq!(origin_of(&mut traffic, "GET", "/news?t=1700000001", now), Origin::LastAction);
        assert_eq!(origin_of(&mut traffic, "GET", "/news?t=1700000002", now), Origin::Poll);
        assert_eq!(origin_of(&mut traffic, "GET", "/items/1", now), Origin::LastAction);
        assert_eq!(origin_of(&mut traffic, "GET", "/items/2", now), Origin::LastAction);
        traffic.begin_action(Action::Input, now);
        assert_eq!(origin_of(&mut traffic, "GET", "/items/2", now), Origin::LastAction);
    }

    #[test]
    fn a_long_poll_that_the_action_woke_is_not_the_actions() {
        let now = Instant::now();
        let mut traffic = Traffic::new(now);
        origin_of(&mut traffic, "GET", "/chat?after=8", now);
        traffic.begin_action(Action::Input, now);
        origin_of(&mut traffic, "POST", "/say", now);
        traffic.end("0", now);
        assert_eq!(origin_of(&mut traffic, "GET", "/chat?after=9", now), Origin::Poll);
    }

    #[test]
    fn an_ended_request_counts_until_the_page_has_rested() {
        let (now, tick) = (Instant::now(), Duration::from_millis(1));
        let mut traffic = Traffic::new(now);
        origin_of(&mut traffic, "GET", "/rows", now);
        traffic.end("0", now + tick);
        assert!(traffic.requests(now, now + 3 * tick)[0].has_ended);
        assert!(traffic.requests(now + 2 * tick, now + 3 * tick).is_empty());
    }
}
