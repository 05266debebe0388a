//! Looks at the page until there is an answer or the time is up, finding the containers again before each look.

use std::sync::Arc;
use std::time::{Duration, Instant};

use thirtyfour::prelude::*;

use super::builder::Query;
use super::search::Search;
use super::turn::{Level, Turn};
use crate::Result;
use crate::context::TestContext;
use crate::page::{Link, Look, Session};
use crate::wait::{GRACE, Pulse, Purpose, Wish};

/// Even a short timeout leaves a slow machine the time for one look.
const LEAST_BOUND: Duration = Duration::from_secs(3);

pub struct Watch<'a> {
    context: &'a TestContext,
    /// The outermost container first, and the control last.
    levels: Vec<Level>,
    pub clock: Clock,
}

/// What the caller may use.
pub struct Answer {
    /// With its container resolved.
    pub query: Query,
    pub session: Session,
    pub look: Look,
    pub pulse: Pulse,
    /// None for absence.
    pub indexes: Vec<usize>,
    /// Fetched only for a caller that keeps them.
    pub elements: Vec<WebElement>,
    /// The page's count of changes when the outermost container was found.
    pub changes: u64,
}

/// What a caller will do with the answer.
#[derive(Clone, Copy)]
pub struct Intent {
    pub purpose: Purpose,
    pub keeps_elements: bool,
    /// It will point at the control, and so may hover to make it show.
    pub points: bool,
    /// Being enabled or disabled since the last action counts as having appeared.
    pub checks_enabled: bool,
}

impl Intent {
    pub const USE: Self =
        Self { purpose: Purpose::Use, keeps_elements: false, points: false, checks_enabled: false };
    pub const POINT: Self = Self { points: true, ..Self::USE };
}

#[derive(Clone, Copy)]
pub struct Clock {
    began: Instant,
    pub timeout: Duration,
}

impl Clock {
    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    pub fn left(&self) -> Duration {
        self.timeout.saturating_sub(self.elapsed())
    }

    /// How long one more call to the page may take. One look, with no timeout, takes what it takes.
    pub fn bound(&self) -> Duration {
        let bound = if self.timeout.is_zero() {
            Duration::MAX
        } else {
            self.timeout.saturating_add(GRACE).max(LEAST_BOUND)
        };
        bound.saturating_sub(self.elapsed())
    }
}

impl<'a> Watch<'a> {
    pub fn new(query: &Query, intent: Intent, context: &'a TestContext) -> Self {
        let chain = || std::iter::successors(Some(query), |query| query.container.as_deref());
        let chosen_timeout = chain().find_map(|query| query.timeout);
        let session = chain().find_map(|query| query.session.clone());
        let (timeout, heal_delay) =
            (chosen_timeout.unwrap_or(context.settings.timeout), context.settings.heal_delay);
        let level = |(depth, query): (usize, &Query)| {
            let intent = if depth == 0 {
                intent
            } else {
                Intent { purpose: Purpose::Container, keeps_elements: true, ..Intent::USE }
            };
            let wish =
                Wish { purpose: intent.purpose, timeout, is_patient: chosen_timeout.is_some(), heal_delay };
            Level::new(Query { container: None, session: session.clone(), ..query.clone() }, intent, wish)
        };
        let mut levels: Vec<Level> = chain().enumerate().map(level).collect();
        levels.reverse();
        Self { context, levels, clock: Clock { began: Instant::now(), timeout } }
    }

    pub async fn answer(&mut self) -> Result<Answer> {
        'again: loop {
            let mut outer: Option<Answer> = None;
            for level in &mut self.levels {
                let mut query = level.query.clone();
                if let Some(container) = &outer {
                    query.within = container.elements.first().cloned();
                }
                let search = Search::open(&query, self.context)?;
                match level.turn(&search, self.clock, outer.is_some()).await? {
                    Turn::Again => continue 'again,
                    Turn::Picked => {
                        // The time that a person took is not the page's.
                        self.clock.began = Instant::now();
                        continue 'again;
                    }
                    Turn::Answered { look, pulse, indexes, elements } => {
                        let session = search.session.clone();
                        let changes = outer.map_or(pulse.changes, |outer| outer.changes);
                        outer =
                            Some(Answer { query, session, look: *look, pulse, indexes, elements, changes });
                    }
                }
            }
            if let Some(answer) = outer {
                return Ok(answer);
            }
        }
    }
}

impl Search<'_> {
    pub fn link(&self) -> Link<'_> {
        link_to(self.session, self.context)
    }
}

/// Only the test's own session has more than WebDriver.
pub fn link_to<'a>(session: &'a Session, context: &'a TestContext) -> Link<'a> {
    let is_own = context.session.get().is_some_and(|own| Arc::ptr_eq(own, session));
    let (direct, events) = (context.direct.get().filter(|_| is_own), context.events.get().filter(|_| is_own));
    Link { session, direct: direct.map(|direct| &**direct), events: events.map(|events| &**events) }
}
