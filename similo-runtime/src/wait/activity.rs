//! What a page is doing at one moment, and which of it is worth waiting for.

use std::time::Duration;

use super::Reason;

/// How long a request of the last action is waited for. One that takes longer is taken for a long poll.
pub const SLOW_REQUEST: Duration = Duration::from_secs(5);
/// The same for a request from before the last action.
pub const EARLIER_REQUEST: Duration = Duration::from_secs(2);
/// How long a response may go on arriving before it is taken for a stream, and how long after an action polls count.
pub const STREAM: Duration = Duration::from_secs(1);
/// The page knows that it is leaving at most this long before the browser's events say so.
const EVENT_LAG: Duration = Duration::from_millis(250);

#[derive(Clone, Default, Debug)]
pub struct Activity {
    pub page: Pulse,
    /// `None` where the session gives no events.
    pub network: Option<Network>,
}

/// What the page says of itself.
#[derive(Clone, Default, Debug)]
pub struct Pulse {
    pub stage: Stage,
    /// Changes with each navigation.
    pub document: String,
    /// Grows with every change to the document.
    pub changes: u64,
    pub unchanged_for: Duration,
    /// Since the test's last action, or since the document began if that is later.
    pub since_action: Duration,
    pub predates_action: bool,
    pub was_typed_in: bool,
    /// It had just run out of tasks.
    pub has_rested: bool,
    /// No document of the window has a timer that `timers` lacks.
    pub knows_timers: bool,
    pub timers: Vec<Timer>,
    /// The age of the last action's youngest pending request, where the page itself follows them.
    pub request_age: Option<Duration>,
    pub leaving_for: Option<Duration>,
}

#[derive(Clone, Copy, Default, PartialEq, Debug)]
pub enum Stage {
    Parsing,
    /// Parsed, with pictures or frames to come that the session's `pageLoadStrategy` waits for.
    Loading,
    #[default]
    Loaded,
}

#[derive(Clone, Copy, Debug)]
pub struct Timer {
    pub kind: TimerKind,
    pub length: Duration,
    pub left: Duration,
    /// It was set since the last action.
    pub is_reaction: bool,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum TimerKind {
    Once,
    Repeating,
    Animation,
}

/// What the browser's events say.
#[derive(Clone, Default, Debug)]
pub struct Network {
    pub is_leaving: bool,
    /// Those that are pending, and those whose answer the page may not have acted on yet.
    pub requests: Vec<Request>,
    /// A socket or a worker, from which the page may hear at any time.
    pub has_open_line: bool,
    pub since_action: Duration,
}

#[derive(Clone, Debug)]
pub struct Request {
    pub method: String,
    pub url: String,
    pub origin: Origin,
    pub age: Duration,
    /// Since its response began to arrive.
    pub answered_for: Option<Duration>,
    pub has_ended: bool,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Origin {
    /// The first request of a click or a key, where it sends something. That is seldom a long poll.
    Submission,
    LastAction,
    Earlier,
    /// It repeats an earlier one.
    Poll,
}

impl Request {
    fn is_awaited(&self, since_action: Duration) -> bool {
        self.answered_for.is_none_or(|time| time < STREAM)
            && match self.origin {
                Origin::Submission | Origin::LastAction => true,
                Origin::Earlier => self.age < EARLIER_REQUEST,
                Origin::Poll => since_action < STREAM,
            }
    }

    fn is_the_actions(&self) -> bool {
        matches!(self.origin, Origin::Submission | Origin::LastAction)
    }
}

impl Activity {
    pub fn is_leaving(&self) -> bool {
        let limit = if self.network.is_some() { EVENT_LAG } else { SLOW_REQUEST };
        self.network.as_ref().is_some_and(|network| network.is_leaving)
            || self.page.leaving_for.is_some_and(|time| time < limit)
    }

    pub fn is_loaded(&self) -> bool {
        // A picture that never arrives must not hold the whole test.
        self.page.stage == Stage::Loaded
            || (self.page.stage == Stage::Loading && self.page.since_action >= SLOW_REQUEST)
    }

    /// A request that the last action began a moment ago, and that has not had its effect yet.
    pub fn awaited_result(&self) -> Option<Reason> {
        self.awaited(|request| request.is_the_actions() && request.age < SLOW_REQUEST)
    }

    /// The same for a request of any origin.
    pub fn awaited_request(&self) -> Option<Reason> {
        self.awaited(|request| request.age < SLOW_REQUEST)
    }

    /// One that is younger than `limit`.
    pub fn awaited_submission(&self, limit: Duration) -> Option<Reason> {
        self.awaited(|request| request.origin == Origin::Submission && request.age < limit)
            .filter(|_| self.network.is_some())
    }

    fn awaited(&self, counts: impl Fn(&Request) -> bool) -> Option<Reason> {
        let Some(network) = &self.network else {
            return self.page.request_age.filter(|age| *age < SLOW_REQUEST).map(|_| Reason::Request(None));
        };
        let awaited = network.requests.iter().filter(|it| counts(it) && it.is_awaited(network.since_action));
        awaited.min_by_key(|request| request.has_ended).map(|request| match request.has_ended {
            true => Reason::Answer,
            false => Reason::Request(Some((request.method.clone(), request.url.clone()))),
        })
    }

    /// A timer or an animation that will end, and that passes.
    pub fn awaited_timer(&self, counts: impl Fn(&Timer) -> bool) -> Option<Reason> {
        let mut timers = self.page.timers.iter();
        timers.find(|timer| timer.kind != TimerKind::Repeating && counts(timer)).map(|timer| {
            match timer.kind {
                TimerKind::Animation => Reason::Animation,
                _ => Reason::Timer,
            }
        })
    }

    /// Whether it is known that nothing is due to happen for this long.
    pub fn is_idle_for(&self, time: Duration) -> bool {
        let is_silent =
            |network: &Network| !network.has_open_line && network.requests.iter().all(|it| it.has_ended);
        self.network.as_ref().is_some_and(is_silent)
            && self.page.knows_timers
            && self.is_loaded()
            && !self.is_leaving()
            && self.page.timers.iter().all(|timer| timer.left > time)
    }

    /// Whether something is about to happen, so that reading the whole page now would be wasted.
    pub fn is_about_to_change(&self) -> bool {
        !self.is_loaded()
            || self.is_leaving()
            || self.awaited_result().is_some_and(|reason| reason != Reason::Answer)
            || self.awaited_timer(|timer| timer.left < super::REFLEX).is_some()
    }
}
