//! One turn of a search: a look, the decision about it, and the pause before the next.

use std::pin::Pin;
use std::time::{Duration, Instant};

use serde_json::json;
use thirtyfour::error::WebDriverErrorInner;
use thirtyfour::prelude::*;

use super::act::reveal;
use super::baseline::Authority;
use super::builder::{Goal, Query};
use super::decide::{How, Missing};
use super::pause::{PAUSE_LIMIT, activity, next_event, pause};
use super::scene::{Agreement, Yield};
use super::search::Search;
use super::watch::{Clock, Intent};
use crate::fingerprint::Redacted;
use crate::page::{self, Coverage, Link, Look, Request, Survey};
use crate::settings::Pick;
use crate::wait::{self, BLINK, Decision, GRACE, Pulse, Reason, Scene, Sight, Wish};
use crate::{Error, Result};

/// How often the whole page is read while it is about to change.
const SURVEY_GAP: Duration = Duration::from_millis(120);
const REVEAL_GAP: Duration = Duration::from_millis(300);
/// A look fails when a navigation cuts it short, but not this many times in a row.
const FAILURE_LIMIT: usize = 40;

/// The search for a control, or for one of its containers.
pub struct Level {
    pub query: Query,
    intent: Intent,
    wish: Wish,
    agreement: Agreement,
    /// When the last survey ended, and how long it took.
    survey: (Duration, Duration),
    revealed: Option<Instant>,
    failures: usize,
    has_picked: bool,
    /// The last rest was cut short.
    was_woken: bool,
}

pub enum Turn {
    Answered { look: Box<Look>, pulse: Pulse, indexes: Vec<usize>, elements: Vec<WebElement> },
    Again,
    Picked,
}

/// One look, with what the page was doing.
struct Seen {
    look: Look,
    pulse: Pulse,
    /// Answers that ended before this had been acted on by the time of the look.
    rested: Instant,
    began: Instant,
    took: Duration,
}

enum Ending {
    Turn(Turn),
    Accepted(Box<Look>, Yield, Pulse),
    Refused(Box<Look>, Missing),
}

impl Level {
    pub fn new(query: Query, intent: Intent, wish: Wish) -> Self {
        let (agreement, survey, revealed, failures, has_picked, was_woken) = Default::default();
        Self { query, intent, wish, agreement, survey, revealed, failures, has_picked, was_woken }
    }

    pub async fn turn(
        &mut self,
        search: &Search<'_>,
        clock: Clock,
        has_located_container: bool,
    ) -> Result<Turn> {
        if search.is_to_be_repicked() {
            return search.pick(None).await.map(|_| Turn::Picked);
        }
        let ending = match tokio::time::timeout(clock.bound(), self.look_and_wait(search, clock)).await {
            Ok(Ok(Ending::Accepted(look, yielded, pulse))) => {
                self.accept(search, clock, look, yielded, pulse).await
            }
            Ok(ending) => ending,
            Err(_) => Err(too_slow(clock)),
        };
        let failures = std::mem::take(&mut self.failures);
        match ending {
            Ok(Ending::Turn(turn)) => Ok(turn),
            Ok(Ending::Accepted(..)) => Ok(Turn::Again),
            Ok(Ending::Refused(look, missing)) => self.refuse(search, &look, missing).await,
            Err(cause) => {
                let may_pass = match &*cause {
                    WebDriverErrorInner::StaleElementReference(_) => {
                        has_located_container || has_its_container(search).await
                    }
                    // The document has no root yet.
                    WebDriverErrorInner::NoSuchElement(_) => true,
                    _ => is_passing(&cause) && failures < FAILURE_LIMIT,
                };
                if !may_pass || (clock.left().is_zero() && failures >= 2) {
                    return Err(search.explain_failure(cause).await);
                }
                self.failures = failures + 1;
                tokio::time::sleep(BLINK / 2).await;
                Ok(Turn::Again)
            }
        }
    }

    async fn refuse(&mut self, search: &Search<'_>, look: &Look, missing: Missing) -> Result<Turn, Error> {
        let can_pick = search.query.goal == Goal::Present
            && !missing.has_list
            && search.baseline.authority != Authority::By;
        if search.settings.pick == Pick::WhenRefused
            && can_pick
            && !std::mem::replace(&mut self.has_picked, true)
        {
            search.pick(missing.fingerprint).await.map(|_| Turn::Picked)
        } else {
            Err(search.refuse(look, missing).await)
        }
    }

    async fn look_and_wait(&mut self, search: &Search<'_>, clock: Clock) -> WebDriverResult<Ending> {
        let link = search.link();
        let event = next_event(link);
        let (seen, yielded) = self.look(search, clock).await?;
        let Seen { look, pulse, rested, took, .. } = &seen;
        let is_found =
            matches!(&yielded, Some(Yield::Match { found, .. }) if !matches!(found.how, How::Healed { .. }));
        if self.intent.points && !is_found && self.revealed.is_none_or(|time| time.elapsed() > REVEAL_GAP) {
            self.revealed = Some(Instant::now());
            if reveal(search).await? {
                return Ok(Ending::Turn(Turn::Again));
            }
        }
        let Some(yielded) = yielded else {
            let breath = (self.survey.0 + self.survey.1).saturating_sub(clock.elapsed());
            let limit = if breath.is_zero() { PAUSE_LIMIT } else { breath.min(PAUSE_LIMIT) };
            let is_answered = || activity(link, pulse, *rested).awaited_result() == Some(Reason::Answer);
            if is_answered() || (pause(link, pulse, limit, *took, event).await?.is_none() && is_answered()) {
                self.rest(link, pulse).await?;
            }
            return Ok(Ending::Turn(Turn::Again));
        };
        if let (Goal::Absent, Yield::Match { found, .. }) = (search.query.goal, &yielded) {
            search.note_sighting(look);
            match found.how {
                // What is about to go is captured at once.
                How::Captured => {
                    return search.conclude(look, found, &[]).await.map(|_| Ending::Turn(Turn::Again));
                }
                How::Unchanged { fingerprint, .. } => search.note_match(fingerprint),
                _ => {}
            }
        }
        if !matches!(&yielded, Yield::Match { found, .. } if matches!(found.how, How::Unchanged { plainly: true, .. }))
        {
            self.agreement.observe(look, &yielded);
        }
        self.wait_on(search, clock, seen, yielded, Box::pin(event)).await
    }

    /// Decides about one look, and again for as long as the page stays as it was.
    async fn wait_on(
        &mut self,
        search: &Search<'_>,
        clock: Clock,
        seen: Seen,
        yielded: Yield,
        mut event: Pin<Box<dyn Future<Output = ()> + Send>>,
    ) -> WebDriverResult<Ending> {
        let Seen { look, mut pulse, mut rested, began, took } = seen;
        let (link, mut has_appeared) = (search.link(), None);
        loop {
            let (sight, is_busy) = search.sight_of(&look, &yielded, &self.agreement);
            let scene = Scene {
                sight,
                is_busy,
                has_appeared: has_appeared == Some(true),
                agreed_for: self.agreement.agreed_for(),
            };
            let activity = activity(link, &pulse, rested);
            // The look may be of the page that was left meanwhile, whose requests went with it.
            if link.events.is_some_and(|events| events.has_navigated_since(began)) && !clock.left().is_zero()
            {
                return Ok(Ending::Turn(Turn::Again));
            }
            // There is no time for another look like this one, and for explaining it.
            let is_last = took > GRACE / 2 && took * 3 / 2 > clock.left();
            let elapsed = if is_last || look.coverage.is_given_up() {
                clock.elapsed().max(clock.timeout)
            } else {
                clock.elapsed()
            };
            let decision = wait::decide(&scene, &activity, &self.wish, elapsed);
            if let (
                Decision::LookAgain(reason) | Decision::Refuse(reason),
                Yield::Match { indexes, .. },
                None,
            ) = (&decision, &yielded, has_appeared)
                && reason.may_be_for_age()
                && pulse.predates_action
                && sight != Sight::Heal
            {
                has_appeared = Some(self.have_appeared(link, &look, indexes).await?);
                continue;
            }
            let reason = match decision {
                Decision::Return => return Ok(Ending::Accepted(look.into(), yielded, pulse)),
                Decision::Refuse(reason) => {
                    let missing = yielded.into_missing(&reason, &search.secrets());
                    return Ok(Ending::Refused(look.into(), missing));
                }
                Decision::LookAgain(reason) => reason,
            };
            let is_recent =
                began.elapsed() < took + PAUSE_LIMIT.max(took) && !matches!(sight, Sight::Nothing { .. });
            let next = if reason.ends_with_a_rest() {
                let (began, next) = (Instant::now(), self.rest(link, &pulse).await?);
                rested = if next.has_rested { began } else { rested };
                Some(next)
            } else {
                let limit = if reason == Reason::Blink {
                    BLINK.saturating_sub(pulse.unchanged_for.min(pulse.since_action))
                } else {
                    PAUSE_LIMIT
                };
                pause(link, &pulse, limit.min(clock.left()) + Duration::from_millis(1), took, &mut event)
                    .await?
            };
            // A page that has not changed need not be read again.
            match next {
                Some(next)
                    if is_recent && (&next.document, next.changes) == (&pulse.document, pulse.changes) =>
                {
                    pulse = next
                }
                // A request has ended, and what that changes comes a moment later.
                None if is_recent && matches!(reason, Reason::Request(_)) => {
                    event = Box::pin(next_event(link));
                    let is_answered =
                        self::activity(link, &pulse, rested).awaited_request() == Some(Reason::Answer);
                    if is_answered {
                        continue;
                    }
                    return Ok(Ending::Turn(Turn::Again));
                }
                _ => return Ok(Ending::Turn(Turn::Again)),
            }
            self.agreement.confirm();
        }
    }

    async fn have_appeared(&self, link: Link<'_>, look: &Look, indexes: &[usize]) -> WebDriverResult<bool> {
        if look.is_all_new || (indexes.len() == look.page.nodes.len() && !self.intent.checks_enabled) {
            return Ok(look.is_all_new);
        }
        let (age, counts_toggle) = (link.watching().action_age, self.intent.checks_enabled);
        let mut request = json!({ "job": "appeared", "actionAge": age, "countsToggle": counts_toggle });
        look.refer(indexes, &mut request);
        Ok(link.job(request, None).await?.is("haveAll"))
    }

    /// Every other rest ends at the page's first change, which is often the one awaited.
    async fn rest(&mut self, link: Link<'_>, pulse: &Pulse) -> WebDriverResult<Pulse> {
        let began = Instant::now();
        let next = link.await_rest((!self.was_woken).then_some(pulse.changes)).await?;
        self.was_woken = !next.has_rested;
        if let Some(events) = link.events.filter(|_| next.has_rested) {
            events.note_rest(began);
        }
        Ok(next)
    }

    /// Also gives what the look has for the caller, unless only a survey could tell.
    async fn look(&mut self, search: &Search<'_>, clock: Clock) -> WebDriverResult<(Seen, Option<Yield>)> {
        let (link, began) = (search.link(), Instant::now());
        let rested = link.events.map_or(began, |events| events.rested());
        // A large page is left as much time to run its own scripts as a survey takes.
        let (since_survey, survey_took) = (clock.elapsed().saturating_sub(self.survey.0), self.survey.1);
        let has_breathed = since_survey >= survey_took || clock.left() <= survey_took;
        let is_due = clock.left().is_zero() || (has_breathed && since_survey >= SURVEY_GAP);
        let first = match search.baseline.authority {
            Authority::Nobody if has_breathed => Survey::Always,
            Authority::Snapshot if is_due => Survey::Fallback,
            _ => Survey::Never,
        };
        let read = async |survey| {
            let _turn = search.ledger.frame_turns.read().await;
            let request = search.request(survey);
            let wants_all = request.wants_all && search.query.position.is_none();
            let request = Request {
                watching: link.watching(),
                wants_none: !self.intent.keeps_elements,
                wants_all,
                // Judging a page takes longer than reading it.
                budget: (!clock.timeout.is_zero()).then(|| clock.bound() / 3),
                ..request
            };
            let (mut look, pulse) = page::look_with_pulse(search.session, request, search.settings).await?;
            look.page.secrets = search.secrets();
            // Whether a list lacks an item depends on the rest of the page too.
            let yielded = search.yield_of(&look).filter(|it| {
                look.coverage != Coverage::Probe
                    || look.is_all_drawn
                    || !matches!(it, Yield::Lack { list: Some(_), .. })
            });
            WebDriverResult::Ok((look, pulse, yielded))
        };
        let (mut look, mut pulse, mut yielded) = read(first).await?;
        if yielded.is_none()
            && (is_due || (has_breathed && !activity(link, &pulse, rested).is_about_to_change()))
        {
            (look, pulse, yielded) = read(Survey::Always).await?;
        }
        if look.coverage != Coverage::Probe {
            self.survey = (clock.elapsed(), began.elapsed());
        }
        Ok((Seen { look, pulse, rested, began, took: began.elapsed() }, yielded))
    }

    async fn accept(
        &self,
        search: &Search<'_>,
        clock: Clock,
        look: Box<Look>,
        yielded: Yield,
        pulse: Pulse,
    ) -> WebDriverResult<Ending> {
        let not_yet = |look, missing| {
            Ok(if clock.left().is_zero() {
                Ending::Refused(look, missing)
            } else {
                Ending::Turn(Turn::Again)
            })
        };
        let is_guess = match &yielded {
            Yield::Match { found, .. } => matches!(found.how, How::Healed { .. }),
            Yield::Lack { list, .. } => list.is_none(),
        };
        if is_guess
            && look.has_frames
            && search.query.within.is_none()
            && let Ok(Some(summary)) = search.elsewhere().await.in_a_child_frame().await
        {
            let missing = yielded.into_missing(&Reason::Unsteady, &search.secrets());
            return not_yet(look, Missing { summary: Redacted::vouched(summary), ..missing });
        }
        let (found, indexes) = match &yielded {
            Yield::Match { found, indexes } => (Some(found), &indexes[..]),
            Yield::Lack { list, .. } => (list.as_ref(), &[][..]),
        };
        let mut elements = Vec::new();
        if let Some(found) = found {
            // What is new is pictured, which takes its element.
            let is_fetched = self.intent.keeps_elements
                || search.refreshes()
                || !matches!(found.how, How::Unchanged { .. });
            match search.conclude(&look, found, if is_fetched { indexes } else { &[] }).await? {
                Some(fetched) => elements = fetched,
                None => {
                    let missing = yielded.into_missing(&Reason::Unsteady, &search.secrets());
                    return not_yet(
                        look,
                        Missing { summary: "the page keeps replacing it".into(), ..missing },
                    );
                }
            }
        }
        Ok(Ending::Turn(Turn::Answered { indexes: indexes.into(), look, pulse, elements }))
    }
}

async fn has_its_container(search: &Search<'_>) -> bool {
    match &search.query.within {
        Some(container) => container.is_present().await.unwrap_or(false),
        None => true,
    }
}

/// Whether a navigation or a redraw may have got in the way. Drivers report that in all these ways.
pub fn is_passing(error: &WebDriverError) -> bool {
    use WebDriverErrorInner::*;
    matches!(
        &**error,
        JavascriptError(_)
            | UnknownError(_)
            | NotInSpec(_)
            | NoSuchElement(_)
            | StaleElementReference(_)
            | ScriptTimeout(_)
            | WebDriverTimeout(_)
    )
}

pub fn too_slow(clock: Clock) -> WebDriverError {
    WebDriverError::Timeout(format!(
        "the page has not answered within the timeout of {:.1?}; it may be very large or still loading, or a script on it may be stuck",
        clock.timeout
    ))
}
