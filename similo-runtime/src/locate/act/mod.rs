//! The one loop behind every use of a locator: find the control, try, and go on until it is done or the time is up.

mod check;
mod choose;
mod download;
mod pointer;
mod text;
mod unmet;
mod upload;

use std::panic::Location;
use std::time::{Duration, Instant};

pub use check::{Count, Expect, Fetch, Read};
pub use choose::{Select, SetChecked};
pub use download::Download;
pub use pointer::{Click, Hover, reveal};
use serde_json::Value;
pub use text::{Fill, Press};
use thirtyfour::prelude::*;
use unmet::{Failure, Obstacle};
pub use upload::Upload;

use super::builder::{Awaited, Locator, Query};
use super::pause::{next_event, pause};
use super::search::Search;
use super::turn::{is_passing, too_slow};
use super::watch::{Answer, Clock, Intent, Watch, link_to};
use crate::context::TestContext;
use crate::fingerprint::{SEPARATOR, is_name};
use crate::page::Link;
use crate::page::input::Arrival;
use crate::page::jobs::Reply;
use crate::site::Place;
use crate::{Error, Result};

/// The longest pause between two tries, for what no event announces.
const RETRY: Duration = Duration::from_millis(50);

/// Something to do with a control.
pub trait Deed: Send + 'static {
    type Output: Send;

    /// Says what the deed needs of the search.
    fn prepare(&self, query: &mut Query, context: &TestContext) -> Intent;

    fn attempt(&mut self, target: &Target<'_>) -> impl Future<Output = Result<Self::Output, Setback>> + Send;

    /// What a check wants, for its failure.
    fn wanted(&self) -> Option<String> {
        None
    }
}

/// The control, as one look found it.
pub struct Target<'a> {
    context: &'a TestContext,
    link: Link<'a>,
    answer: &'a Answer,
    clock: Clock,
}

pub enum Setback {
    /// Nothing has happened, and it may work at the next try.
    NotYet(Obstacle),
    Never(Obstacle),
    /// A command failed before any input was sent.
    Unasked(WebDriverError),
    /// A command failed that may have had its effect.
    Failed(Error),
}

impl From<WebDriverError> for Setback {
    fn from(cause: WebDriverError) -> Self {
        Self::Unasked(cause)
    }
}

impl From<Obstacle> for Setback {
    fn from(obstacle: Obstacle) -> Self {
        if obstacle.is_lasting() { Self::Never(obstacle) } else { Self::NotYet(obstacle) }
    }
}

impl Target<'_> {
    /// Runs a job of the page script on the control.
    async fn job(&self, mut request: Value) -> Result<Reply, Setback> {
        self.answer.look.refer(&self.answer.indexes, &mut request);
        request["count"] = self.answer.changes.into();
        let reply = tokio::time::timeout(self.clock.bound(), self.link.job(request, None)).await;
        unobstructed(reply.map_err(|_| too_slow(self.clock))??)
    }

    /// A row that the test takes by its place is as much its own choice as one that it names, wherever that name shows next.
    async fn note_its_record(&self) -> Result<(), Setback> {
        let row = self.job(serde_json::json!({ "job": "row" })).await?;
        let cells: Vec<&str> = row.get("cells").unwrap_or_default().split(SEPARATOR).collect();
        if let Some(name) = cells.iter().find(|cell| cells.len() > 1 && is_name(cell)) {
            self.context.typing().note(name);
        }
        Ok(())
    }

    /// Sends input, and waits for the page that it opens, as WebDriver's own click does.
    async fn send(&self, input: impl Future<Output = WebDriverResult<Arrival>>) -> Result<(), Setback> {
        match input.await.map_err(|cause| Setback::Failed(cause.into()))? {
            Arrival::Arrived => {}
            Arrival::Missed => return Err(Obstacle::Slipped.into()),
            Arrival::Broken => return Err(Obstacle::Interrupted.into()),
        }
        if let Some(events) = self.link.events {
            let awaits_load = self.link.awaits_full_load();
            let settled = events.until(|window| {
                window.has_dialog || !(window.is_leaving || (window.is_loading && awaits_load))
            });
            tokio::time::timeout(self.clock.left(), settled).await.ok();
        }
        Ok(())
    }

    /// Has the page make the change that the last job prepared.
    async fn change(&self) -> Result<(), Setback> {
        self.link.begin_action();
        let reply = self.link.job_once(serde_json::json!({ "job": "change" })).await;
        unobstructed(reply.map_err(|cause| Setback::Failed(cause.into()))?)?;
        self.send(async { Ok(Arrival::Arrived) }).await
    }

    /// Between two tries of a later part of an action. It says whether there was time for that.
    async fn waits_on(&self) -> bool {
        // Even with no timeout, what the first part opens is given a moment.
        let has_time = self.clock.elapsed() < self.clock.timeout.max(crate::wait::GRACE);
        if has_time {
            tokio::time::timeout(RETRY / 4, next_event(self.link)).await.ok();
        }
        has_time
    }
}

fn unobstructed(reply: Reply) -> Result<Reply, Setback> {
    Obstacle::of(&reply).map_or(Ok(reply), |obstacle| Err(obstacle.into()))
}

pub fn one_line(text: &str) -> String {
    text.replace(['\u{200B}', '\u{AD}'], "").split_whitespace().collect::<Vec<_>>().join(" ")
}

impl<Wanted> Locator<Wanted> {
    #[track_caller]
    pub(super) fn start<D: Deed>(&self, method: &'static str, deed: D) -> Awaited<Result<D::Output>> {
        let caller = Location::caller();
        let place =
            Place { file: caller.file().replace('\\', "/"), line: caller.line(), column: caller.column() };
        Box::pin(run(self.query.clone(), method, Some(place), deed))
    }
}

/// `caller` is where the method was called, which in a page object is far from the `locate!`.
pub async fn run<D: Deed>(
    mut query: Query,
    method: &'static str,
    caller: Option<Place>,
    deed: D,
) -> Result<D::Output> {
    let (site, began) = (query.site, Instant::now());
    let caller = caller.unwrap_or_else(|| site.place());
    let Some(context) = TestContext::current() else {
        // There is no end of the test to wait for, and nothing else that could fail it.
        let context = TestContext::standalone(&site).unwrap_or_else(|error| panic!("{error}"));
        let result = run_in(&context, &mut query, method, &caller, deed).await;
        return match (context.ledger.store(result.is_ok()), result) {
            (Err(error), _) => panic!("{error}"),
            (_, Err(error)) if error.is_fatal() => panic!("{error}"),
            (_, result) => result,
        };
    };
    let result = run_in(&context, &mut query, method, &caller, deed).await;
    if let Some(error) = result.as_ref().err().filter(|error| error.is_fatal()) {
        context.ledger.note_fatal(error.to_string());
    }
    if let Some(steps) = context.steps.get() {
        steps.note(method, &query.name, caller, began, result.is_err());
    }
    result
}

async fn run_in<D: Deed>(
    context: &TestContext,
    query: &mut Query,
    method: &'static str,
    caller: &Place,
    mut deed: D,
) -> Result<D::Output> {
    let intent = deed.prepare(query, context);
    let mut watch = Watch::new(query, intent, context);
    let is_by_position =
        std::iter::successors(Some(&*query), |it| it.container.as_deref()).any(|it| it.position.is_some());
    let failure = Failure { method, caller, wanted: deed.wanted(), context };
    let mut last: Option<(Answer, Obstacle)> = None;
    loop {
        let answer = match (watch.answer().await, &last) {
            (Ok(answer), _) => answer,
            // What was wrong with it says more than that it has gone since.
            (Err(error), Some((answer, obstacle))) if error.is_refusal() || watch.clock.bound().is_zero() => {
                return Err(failure.unmet(answer, obstacle, watch.clock, Some(error)).await);
            }
            (Err(error), _) => return Err(failure.not_located(error, query)),
        };
        let target =
            Target { context, link: link_to(&answer.session, context), answer: &answer, clock: watch.clock };
        let event = next_event(target.link);
        let attempt = async {
            let _turn = if intent.points { Some(context.input_turn.lock().await) } else { None };
            if intent.points && is_by_position {
                target.note_its_record().await?;
            }
            deed.attempt(&target).await
        };
        let obstacle = match attempt.await {
            Ok(output) => return Ok(output),
            Err(Setback::Failed(error)) => return Err(error),
            Err(Setback::Unasked(cause)) if is_passing(&cause) && !watch.clock.left().is_zero() => {
                Obstacle::Redrawn
            }
            Err(Setback::Unasked(cause)) => {
                return Err(Search::open(&answer.query, context)?.explain_failure(cause).await);
            }
            Err(Setback::NotYet(obstacle)) if !watch.clock.left().is_zero() => obstacle,
            Err(Setback::NotYet(obstacle) | Setback::Never(obstacle)) => {
                // A redraw at the last moment must not hide what was in the way until then.
                let earlier =
                    last.as_ref().filter(|_| obstacle == Obstacle::Redrawn).map(|(_, earlier)| earlier);
                return Err(failure.unmet(&answer, earlier.unwrap_or(&obstacle), watch.clock, None).await);
            }
        };
        let limit = if obstacle == Obstacle::Moving { RETRY / 3 } else { RETRY };
        let waiting = pause(target.link, &answer.pulse, limit.min(watch.clock.left()), RETRY / 5, event);
        tokio::time::timeout(watch.clock.bound(), waiting).await.ok();
        if obstacle != Obstacle::Redrawn || last.is_none() {
            last = Some((answer, obstacle));
        }
    }
}
