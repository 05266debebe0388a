//! Whether what one look found is the answer yet. It knows no browser and no clock.

mod activity;
#[cfg(test)]
mod tests;

use std::time::Duration;

use activity::SLOW_REQUEST;
pub use activity::{Activity, Network, Origin, Pulse, Request, Stage, Timer, TimerKind};

/// How long an answer must hold on a page that is not known to be idle.
const PAUSE: Duration = Duration::from_millis(250);
/// The same on an idle page, for the work that nothing announces, such as reading a database.
pub const BLINK: Duration = Duration::from_millis(40);
/// How long a page may still be on its way to showing a control, where nothing says that it is not.
const RESTLESS: Duration = Duration::from_secs(2);
/// A timer this short is a part of the action that set it.
const REFLEX: Duration = Duration::from_millis(100);
/// A timer shorter than this may put off an action's work. Longer ones dismiss its messages.
const DEBOUNCE: Duration = Duration::from_secs(1);
/// How long a first capture is tried on an idle page.
const FIRST_TRY: Duration = Duration::from_millis(1500);
/// How far past its timeout a search may go to confirm what it has just found.
pub const GRACE: Duration = Duration::from_secs(1);

/// What the caller asked for.
#[derive(Clone, Copy, Debug)]
pub struct Wish {
    pub purpose: Purpose,
    pub timeout: Duration,
    /// The caller chose the timeout, so none of it is skipped.
    pub is_patient: bool,
    pub heal_delay: Duration,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Purpose {
    /// To search in. What is found in it answers for its own age.
    Container,
    /// An action or a check, which looks again if it has to.
    Use,
    /// One element for the test to keep.
    Keep,
    /// A list or a text, which the test takes as it is.
    Read,
}

/// What one look found.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Sight {
    Unchanged,
    /// A capture, or a change that leaves no doubt.
    Likely,
    /// The best there is, unless the control itself is about to be drawn.
    Heal,
    Absent {
        /// It was there earlier in the test, which now waits for it to go.
        has_left: bool,
        /// The page shows nothing yet, or is still growing.
        is_unfinished: bool,
        /// Its list had to be healed.
        is_in_heal: bool,
    },
    /// Nothing that could be returned.
    Nothing {
        has_snapshot: bool,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Scene {
    pub sight: Sight,
    /// A spinner or a skeleton stands where it matters.
    pub is_busy: bool,
    /// What was found is known to have appeared since the last action.
    pub has_appeared: bool,
    /// For how long the looks have agreed. `None` after the first.
    pub agreed_for: Option<Duration>,
}

#[derive(Clone, PartialEq, Debug)]
pub enum Decision {
    Return,
    LookAgain(Reason),
    Refuse(Reason),
}

/// Why a look is not the answer.
#[derive(Clone, PartialEq, Debug)]
pub enum Reason {
    NoMatch,
    /// There is no match, and nothing that could bring one.
    Idle,
    Loading,
    BusyMarker,
    Navigation,
    /// Its method and URL, where they are known.
    Request(Option<(String, String)>),
    /// A request has ended, and the page may not have acted on it yet.
    Answer,
    Timer,
    Animation,
    /// No second look has agreed yet.
    Unconfirmed,
    /// The page is idle, but changed a moment ago.
    Blink,
    Unsteady,
    HealDelay,
}

impl Reason {
    /// Whether it only takes the page running what it has queued.
    pub fn ends_with_a_rest(&self) -> bool {
        matches!(self, Self::Unconfirmed | Self::Answer)
    }

    /// Whether what has appeared since the last action would be spared this wait.
    pub fn may_be_for_age(&self) -> bool {
        matches!(self, Self::Navigation | Self::Request(_) | Self::Answer | Self::Timer | Self::Animation)
    }
}

pub fn decide(scene: &Scene, activity: &Activity, wish: &Wish, elapsed: Duration) -> Decision {
    let moment = Moment { scene, activity, wish, elapsed };
    match moment.reason() {
        None => Decision::Return,
        Some(Reason::Idle) => Decision::Refuse(Reason::Idle),
        Some(reason) if reason.ends_with_a_rest() && elapsed < wish.timeout.saturating_add(GRACE / 2) => {
            Decision::LookAgain(reason)
        }
        Some(reason) if moment.is_overdue() => Decision::Refuse(reason),
        Some(reason) => Decision::LookAgain(reason),
    }
}

struct Moment<'a> {
    scene: &'a Scene,
    activity: &'a Activity,
    wish: &'a Wish,
    elapsed: Duration,
}

impl Moment<'_> {
    fn reason(&self) -> Option<Reason> {
        match self.scene.sight {
            Sight::Nothing { has_snapshot } => {
                Some(if !has_snapshot && self.is_hopeless() { Reason::Idle } else { Reason::NoMatch })
            }
            Sight::Absent { .. } | Sight::Unchanged if self.wish.timeout.is_zero() => self.busy(),
            _ if self.wish.timeout.is_zero() => None,
            Sight::Unchanged => {
                let loading =
                    || self.while_there_is_time(|| (!self.activity.is_loaded()).then_some(Reason::Loading));
                self.busy().or_else(|| self.outdated()).or_else(loading)
            }
            Sight::Likely => self.loading().or_else(|| self.outdated()).or_else(|| self.unsteady()),
            Sight::Heal => self
                .loading()
                .or_else(|| self.arriving())
                .or_else(|| self.heal_delay())
                .or_else(|| self.unsteady()),
            Sight::Absent { has_left, is_unfinished, is_in_heal } => self
                .loading()
                .or_else(|| self.arriving())
                .or_else(|| self.heal_delay().filter(|_| is_in_heal))
                .or_else(|| self.while_there_is_time(|| self.may_yet_show(has_left, is_unfinished)))
                .or_else(|| self.unsteady()),
        }
    }

    fn is_overdue(&self) -> bool {
        self.elapsed >= self.wish.timeout
    }

    /// For a precaution, which is dropped at the timeout, as opposed to a doubt, which is then a refusal.
    fn while_there_is_time(&self, reason: impl FnOnce() -> Option<Reason>) -> Option<Reason> {
        if self.is_overdue() { None } else { reason() }
    }

    fn is_hopeless(&self) -> bool {
        !self.wish.is_patient
            && !self.scene.is_busy
            && self.elapsed.min(self.activity.page.unchanged_for) >= FIRST_TRY
            && self.activity.is_idle_for(self.wish.timeout.saturating_sub(self.elapsed))
    }

    fn busy(&self) -> Option<Reason> {
        self.scene.is_busy.then_some(Reason::BusyMarker)
    }

    fn loading(&self) -> Option<Reason> {
        (!self.activity.is_loaded()).then_some(Reason::Loading).or_else(|| self.busy())
    }

    /// One long poll after another must not add up.
    fn last_actions_request(&self) -> Option<Reason> {
        self.activity
            .awaited_result()
            .filter(|_| self.elapsed < SLOW_REQUEST)
            .or_else(|| self.activity.awaited_submission(self.wish.timeout.saturating_sub(RESTLESS)))
    }

    /// What was there before the last action is not its result, while that is on its way.
    fn outdated(&self) -> Option<Reason> {
        let page = &self.activity.page;
        if self.scene.has_appeared || self.wish.purpose == Purpose::Container {
            return None;
        }
        if self.activity.is_leaving() {
            return Some(Reason::Navigation);
        }
        if !page.predates_action {
            return None;
        }
        let limit = |timer: &Timer| match (self.wish.purpose, timer.kind) {
            (Purpose::Read | Purpose::Keep, TimerKind::Animation) => DEBOUNCE,
            (Purpose::Read, _) if page.was_typed_in => DEBOUNCE,
            (_, TimerKind::Animation) => Duration::ZERO,
            (Purpose::Read | Purpose::Keep, _) => REFLEX,
            _ => REFLEX / 10,
        };
        let is_due =
            |timer: &Timer| timer.is_reaction && timer.length <= limit(timer) && page.since_action < RESTLESS;
        self.last_actions_request()
            .or_else(|| self.while_there_is_time(|| self.activity.awaited_timer(is_due)))
    }

    /// A request or a navigation that may bring the control.
    fn arriving(&self) -> Option<Reason> {
        let other = || self.activity.awaited_request().filter(|_| self.elapsed < SLOW_REQUEST);
        (self.activity.is_leaving().then_some(Reason::Navigation))
            .or_else(|| self.last_actions_request())
            .or_else(|| self.while_there_is_time(other))
    }

    fn heal_delay(&self) -> Option<Reason> {
        let left = self.wish.heal_delay.saturating_sub(self.elapsed);
        self.while_there_is_time(|| {
            (!left.is_zero() && !self.activity.is_idle_for(left)).then_some(Reason::HealDelay)
        })
    }

    fn may_yet_show(&self, has_left: bool, is_unfinished: bool) -> Option<Reason> {
        let (page, left) = (&self.activity.page, RESTLESS.checked_sub(self.elapsed)?);
        let is_due = |timer: &Timer| match has_left {
            true => timer.is_reaction && timer.length < DEBOUNCE,
            false => timer.left <= left,
        };
        let is_watched = self.activity.network.is_some() && page.knows_timers;
        let is_early = is_unfinished
            || (!is_watched && page.since_action < RESTLESS)
            || (!has_left && page.since_action.max(self.elapsed) < PAUSE);
        self.activity.awaited_timer(is_due).or(is_early.then_some(Reason::Unsteady))
    }

    fn unsteady(&self) -> Option<Reason> {
        let Some(agreed_for) = self.scene.agreed_for else { return Some(Reason::Unconfirmed) };
        let left = PAUSE.saturating_sub(agreed_for);
        let (page, has_left) =
            (&self.activity.page, matches!(self.scene.sight, Sight::Absent { has_left: true, .. }));
        match self.activity.is_idle_for(left) {
            _ if left.is_zero() || self.is_overdue() => None,
            true if !has_left && page.unchanged_for.min(page.since_action) < BLINK => Some(Reason::Blink),
            true if page.has_rested => None,
            true => Some(Reason::Unconfirmed),
            false => Some(Reason::Unsteady),
        }
    }
}
