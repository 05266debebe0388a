//! Looks at the page again and again, until there is an answer or the time is up.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use thirtyfour::error::WebDriverErrorInner;
use thirtyfour::prelude::*;

use super::baseline::{Authority, Baseline};
use super::builder::{Goal, Query};
use super::decide::{Finding, Found, How, Missing};
use super::settle::{Settling, is_busy_around, is_busy_for};
use crate::fingerprint::Flags;
use crate::harness::{Ledger, Scope};
use crate::page::{self, Coverage, Look, Request, Session, Survey};
use crate::settings::{OnHeal, Pick, Project, Settings};
use crate::store::Snapshot;
use crate::verdict::has_strayed;
use crate::{Error, Result};

const POLL: Duration = Duration::from_millis(30);
const SURVEY_GAP: Duration = Duration::from_millis(120);

pub struct Search<'a> {
    pub query: &'a Query,
    pub session: &'a Session,
    pub settings: &'a Settings,
    pub ledger: &'a Ledger,
    pub snapshot: Snapshot,
    pub baseline: Baseline,
    pub timeout: Duration,
    pub is_preloaded: bool,
}

/// The elements found, which are none for absence.
pub async fn search(query: Query) -> Result<Vec<WebElement>> {
    if let Some(scope) = Scope::current() {
        let found = search_in(&query, &scope).await;
        found.inspect_err(|error| {
            error.is_fatal().then(|| scope.ledger.note_fatal(error.to_string())).unwrap_or_default()
        })
    } else {
        // There is no end of the test to wait for, and nothing else that could fail it.
        let scope = Scope::standalone(&query.site).unwrap_or_else(|error| panic!("{error}"));
        let found = search_in(&query, &scope).await;
        match (scope.ledger.store(found.is_ok()), found) {
            (Err(error), _) => panic!("{error}"),
            (_, Err(error)) if error.is_fatal() => panic!("{error}"),
            (_, found) => found,
        }
    }
}

async fn search_in(query: &Query, scope: &Scope) -> Result<Vec<WebElement>> {
    let session = query.within.as_ref().map(WebElement::handle).or(query.session.as_ref()).or(scope.session.get()).ok_or_else(|| {
        let help = "mark the test #[similo_test], or add `.on(&driver)`, which a thread of the test's own also needs";
        Error::setup(format!("`{}` has no browser to look in\n  --> {}\nhelp: {help}", query.name, query.site.place()))
    })?;
    let (settings, ledger) = (&*scope.settings, &scope.ledger);
    let project = Project::of(&query.site)?;
    // A helper crate keeps its locators in its own folder.
    let folder = if project.package == ledger.project.package {
        settings.locators.clone()
    } else {
        Settings::resolve(&project, &[])?.locators
    };
    let snapshot = Snapshot::named(&query.name, &folder, project)
        .map_err(|error| Error::new(error.kind(), format!("{error}\n  --> {}", query.site.place())))?;
    let may_heal = !query.exact && settings.on_heal != OnHeal::Off;
    let baseline = Baseline::load(query, &snapshot, ledger, may_heal, settings.model.threshold)?;
    let timeout = query.timeout.unwrap_or(settings.timeout);
    let is_preloaded = scope.preloaded.get().is_some_and(|own| Arc::ptr_eq(own, session));
    let mut search = Search { query, session, settings, ledger, snapshot, baseline, timeout, is_preloaded };
    if search.is_to_be_repicked() {
        return search.pick(None).await;
    }
    loop {
        match search.watch().await? {
            Ending::Done(elements) => return Ok(elements),
            Ending::Captured => {
                search.baseline =
                    Baseline::load(query, &search.snapshot, ledger, may_heal, settings.model.threshold)?
            }
            Ending::Refused(look, missing) => {
                let can_pick = query.goal == Goal::Present
                    && !missing.has_list
                    && search.baseline.authority != Authority::By;
                return if settings.pick == Pick::WhenRefused && can_pick {
                    search.pick(missing.form).await
                } else {
                    Err(search.refuse(&look, missing).await)
                };
            }
        }
    }
}

enum Ending {
    Done(Vec<WebElement>),
    /// There is a baseline now, and the search goes on from it.
    Captured,
    Refused(Box<Look>, Missing),
}

/// What to do after one look.
enum Step {
    End(Ending),
    /// Not yet the answer. It says why, in case the time is up.
    Wait(Missing),
    /// An answer that one more look could confirm.
    Confirm(Missing),
}

impl Search<'_> {
    pub fn may_heal(&self) -> bool {
        !self.query.exact && self.settings.on_heal != OnHeal::Off
    }

    pub fn request(&self, survey: Survey) -> Request<'_> {
        let needs_by = self.baseline.authority != Authority::Snapshot || self.query.is_list();
        let is_counted = self.baseline.authority == Authority::Snapshot
            || self.baseline.forms.iter().any(|form| form.place.is_some());
        Request {
            forms: if is_counted { &self.baseline.forms } else { &[] },
            survey,
            by: self.query.by.as_ref().filter(|_| needs_by),
            picked: None,
            is_preloaded: self.is_preloaded,
            within: self.query.within.as_ref(),
            containing: self.query.containing.as_deref(),
            wants_all: self.query.all && self.query.containing.is_none(),
        }
    }

    fn is_to_be_repicked(&self) -> bool {
        static REPICKED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
        matches!(&self.settings.pick, Pick::Named(name) if *name == self.query.name)
            && self.query.goal == Goal::Present
            && REPICKED.lock().unwrap_or_else(PoisonError::into_inner).insert(self.snapshot.path.clone())
    }

    async fn watch(&self) -> Result<Ending> {
        let mut settling = Settling::new();
        let mut next_survey =
            if self.baseline.authority == Authority::Nobody { Duration::ZERO } else { SURVEY_GAP };
        let mut overdue_looks = 0;
        loop {
            let is_overdue = settling.elapsed() >= self.timeout;
            overdue_looks += usize::from(is_overdue);
            let is_survey_due = is_overdue || settling.elapsed() >= next_survey;
            let began = Instant::now();
            let step = match self.look_and_step(is_survey_due, &mut settling, is_overdue).await {
                Err(cause) if is_passing(&cause) && overdue_looks < 3 => None,
                Err(cause) => return Err(self.explain_failure(cause).await),
                Ok(step) => step,
            };
            if is_survey_due {
                // A large page is left time to run its own scripts.
                next_survey = settling.elapsed() + SURVEY_GAP.max(began.elapsed());
            }
            match step {
                Some((_, Step::End(ending))) => return Ok(ending),
                Some((look, Step::Wait(missing))) if is_overdue || look.coverage == Coverage::Oversized => {
                    return Ok(Ending::Refused(look.into(), missing));
                }
                Some((look, Step::Confirm(missing))) if overdue_looks >= 3 => {
                    return Ok(Ending::Refused(look.into(), missing));
                }
                Some((_, Step::Wait(_))) => settling.forget(),
                _ => {}
            }
            tokio::time::sleep(POLL).await;
        }
    }

    /// `None` where only a survey could tell, and none is due.
    async fn look_and_step(
        &self,
        may_survey: bool,
        settling: &mut Settling,
        is_overdue: bool,
    ) -> WebDriverResult<Option<(Look, Step)>> {
        let (look, finding) = self.look_and_decide(may_survey).await?;
        let step = match finding {
            Finding::NeedsSurvey => return Ok(None),
            Finding::Missing(missing) => {
                self.step_without_match(&look, None, missing, settling, is_overdue).await
            }
            Finding::Found(found) => match self.narrow(&look.page, &found) {
                Ok(rows) => self.step_with_match(&look, found, rows, settling, is_overdue).await?,
                Err(missing) => {
                    self.step_without_match(&look, Some(found), missing, settling, is_overdue).await
                }
            },
        };
        Ok(Some((look, step)))
    }

    async fn look_and_decide(&self, may_survey: bool) -> WebDriverResult<(Look, Finding)> {
        let first = match self.baseline.authority {
            Authority::Nobody if may_survey => Survey::Always,
            Authority::Snapshot if may_survey => Survey::Fallback,
            _ => Survey::Never,
        };
        let mut look = self.look(self.request(first)).await?;
        let mut finding = self.decide(&look);
        // Absence, and the list that lacks an item, are judged on the whole page.
        let lacks_item = |finding: &Finding| matches!(finding, Finding::Found(found) if self.narrow(&look.page, found).is_err());
        if look.coverage == Coverage::Probe
            && (matches!(finding, Finding::NeedsSurvey) || lacks_item(&finding))
        {
            if !may_survey {
                return Ok((look, Finding::NeedsSurvey));
            }
            look = self.look(self.request(Survey::Always)).await?;
            finding = self.decide(&look);
        }
        Ok((look, finding))
    }

    pub async fn look(&self, request: Request<'_>) -> WebDriverResult<Look> {
        let _turn = self.ledger.frame_turns.read().await;
        page::look(self.session, request, self.settings).await
    }

    /// `list` is the list that lacks the item wanted, if it was found.
    async fn step_without_match(
        &self,
        look: &Look,
        list: Option<Found>,
        missing: Missing,
        settling: &mut Settling,
        is_overdue: bool,
    ) -> Step {
        if !missing.is_absent || self.query.goal == Goal::Present {
            return Step::Wait(missing);
        }
        if list.as_ref().is_some_and(|list| matches!(list.how, How::Healed { .. })) && !self.may_heal() {
            return Step::Wait(Missing {
                summary: "its list has changed, and healing is off".into(),
                is_absent: false,
                ..missing
            });
        }
        settling.observe(look, &[]);
        if !self.timeout.is_zero() {
            if !look.is_loaded || is_busy_for(look, &self.baseline.forms) {
                return Step::Wait(Missing {
                    summary: "the page is still loading, so its absence proves nothing".into(),
                    is_absent: false,
                    ..missing
                });
            }
            let waits_for_heal =
                list.as_ref().is_some_and(|found| settling.elapsed() < self.delay(&found.how));
            if !settling.is_steady(is_overdue)
                || (!is_overdue && (waits_for_heal || !settling.is_complete(look)))
            {
                return Step::Confirm(Missing {
                    summary: "the page did not settle".into(),
                    is_absent: false,
                    ..missing
                });
            }
        }
        if list.is_none()
            && let Some(directions) = self.directions_to_a_frame(look).await
        {
            return Step::Wait(Missing { summary: directions, is_absent: false, ..missing });
        }
        if let Some(found) = list {
            self.record(look, &found, None).await;
        }
        Step::End(Ending::Done(Vec::new()))
    }

    async fn step_with_match(
        &self,
        look: &Look,
        found: Found,
        rows: Vec<usize>,
        settling: &mut Settling,
        is_overdue: bool,
    ) -> WebDriverResult<Step> {
        let about = |summary: &str, reason: &str| Missing {
            summary: summary.into(),
            nearest: vec![(rows[0], reason.into())],
            has_list: true,
            ..Missing::default()
        };
        if self.query.goal == Goal::Absent {
            // What is about to go is captured at once.
            if matches!(found.how, How::Captured) {
                self.record(look, &found, None).await;
                return Ok(Step::End(Ending::Captured));
            }
            if let How::Unchanged { form, .. } = found.how {
                self.note_match(form);
            }
            return Ok(Step::Wait(about("it is still there", "it is the control")));
        }
        let first = look.page.element(rows[0]);
        if self.query.is_list() && first.is(Flags::BUSY) && !self.timeout.is_zero() {
            return Ok(Step::Wait(about("the page is still loading", "it is a placeholder")));
        }
        if let How::Unchanged { form, .. } = found.how
            && !is_overdue
            && !self.baseline.is_repeat
            && self.query.within.is_none()
            && settling.elapsed() < self.settings.heal_delay
            && has_strayed(&self.baseline.forms[form], first)
        {
            return Ok(Step::Confirm(about("the page did not settle", "it stands in another section")));
        }
        if !matches!(found.how, How::Unchanged { plainly: true, .. }) && !self.timeout.is_zero() {
            settling.observe(look, &found.rows);
            if !look.is_loaded || is_busy_around(first) {
                return Ok(Step::Wait(about(
                    "the page is still loading",
                    "it is in or beside a busy marker, or the page has not loaded",
                )));
            }
            if !settling.is_steady(is_overdue) || (!is_overdue && settling.elapsed() < self.delay(&found.how))
            {
                return Ok(Step::Confirm(about(
                    "the page did not settle",
                    "it was the best match on the last look only",
                )));
            }
        }
        if matches!(found.how, How::Healed { .. })
            && let Some(directions) = self.directions_to_a_frame(look).await
        {
            return Ok(Step::Wait(about(&directions, "the control itself is in a frame")));
        }
        let Some(elements) = look.elements(self.session, &rows).await? else {
            return Ok(Step::Confirm(about(
                "the page keeps replacing it",
                "it was replaced before it could be returned",
            )));
        };
        self.record(look, &found, elements.first()).await;
        Ok(Step::End(Ending::Done(elements)))
    }

    async fn directions_to_a_frame(&self, look: &Look) -> Option<String> {
        if look.has_frames && self.query.within.is_none() {
            self.elsewhere().await.in_a_child_frame().await.ok()?
        } else {
            None
        }
    }

    /// The control itself may be about to render, and must win over what is there first.
    fn delay(&self, how: &How) -> Duration {
        match how {
            How::Healed { is_certain: false, .. } => self.settings.heal_delay,
            _ => Duration::ZERO,
        }
    }
}

/// Whether a navigation or a re-render got in the way, so that the next look may succeed.
fn is_passing(error: &WebDriverError) -> bool {
    let (WebDriverErrorInner::JavascriptError(info)
    | WebDriverErrorInner::UnknownError(info)
    | WebDriverErrorInner::ScriptTimeout(info)
    | WebDriverErrorInner::WebDriverTimeout(info)
    | WebDriverErrorInner::NotInSpec(info)
    | WebDriverErrorInner::NoSuchElement(info)) = &**error
    else {
        return false;
    };
    let signs = ["unloaded", "navigat", "context", "detached", "document", "Actor", "null", "node"];
    signs.iter().any(|sign| info.value.message.contains(sign)) && !info.value.message.contains("valid")
}
