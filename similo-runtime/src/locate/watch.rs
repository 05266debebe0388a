//! Looks at the page again and again, until there is an answer or the time is up.

use std::time::{Duration, Instant};

use thirtyfour::error::WebDriverErrorInner;
use thirtyfour::prelude::*;

use super::baseline::Authority;
use super::builder::{Goal, Query};
use super::decide::Finding;
use super::search::Search;
use super::settle::Settling;
use super::step::{Ending, Step};
use crate::Result;
use crate::context::TestContext;
use crate::page::{Coverage, Look, Survey};
use crate::settings::Pick;

const POLL: Duration = Duration::from_millis(30);
const SURVEY_GAP: Duration = Duration::from_millis(120);

/// The elements found, which are none for absence.
pub async fn search(query: Query) -> Result<Vec<WebElement>> {
    if let Some(context) = TestContext::current() {
        let found = search_in(&query, &context).await;
        if let Some(error) = found.as_ref().err().filter(|error| error.is_fatal()) {
            context.ledger.note_fatal(error.to_string());
        }
        found
    } else {
        // There is no end of the test to wait for, and nothing else that could fail it.
        let context = TestContext::standalone(&query.site).unwrap_or_else(|error| panic!("{error}"));
        let found = search_in(&query, &context).await;
        match (context.ledger.store(found.is_ok()), found) {
            (Err(error), _) => panic!("{error}"),
            (_, Err(error)) if error.is_fatal() => panic!("{error}"),
            (_, found) => found,
        }
    }
}

async fn search_in(query: &Query, context: &TestContext) -> Result<Vec<WebElement>> {
    let mut search = Search::open(query, context)?;
    if search.is_to_be_repicked() {
        return search.pick(None).await;
    }
    loop {
        match search.watch().await? {
            Ending::Done(elements) => return Ok(elements),
            Ending::Captured => search.reload()?,
            Ending::Refused(look, missing) => {
                let can_pick = query.goal == Goal::Present
                    && !missing.has_list
                    && search.baseline.authority != Authority::By;
                return if search.settings.pick == Pick::WhenRefused && can_pick {
                    search.pick(missing.form).await
                } else {
                    Err(search.refuse(&look, missing).await)
                };
            }
        }
    }
}

impl Search<'_> {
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
                Err(cause) if is_stale(&cause) && overdue_looks < 3 && self.has_its_container().await => None,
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

    async fn has_its_container(&self) -> bool {
        match &self.query.within {
            Some(container) => container.is_present().await.unwrap_or(false),
            None => true,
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
                self.step_without_match(&look, None, missing, settling, is_overdue).await?
            }
            Finding::Found(found) => match self.narrow(&look.page, &found) {
                Ok(rows) => self.step_with_match(&look, found, rows, settling, is_overdue).await?,
                Err(missing) => {
                    self.step_without_match(&look, Some(found), missing, settling, is_overdue).await?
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
}

/// An element can be replaced between the script's finding it and the driver's returning it.
fn is_stale(error: &WebDriverError) -> bool {
    matches!(&**error, WebDriverErrorInner::StaleElementReference(_))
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
