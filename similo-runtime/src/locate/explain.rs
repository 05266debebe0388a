//! Says why a search failed, and what to do.

use std::time::Duration;

use thirtyfour::error::WebDriverErrorInner;
use thirtyfour::prelude::*;

use super::baseline::{Authority, Origin};
use super::builder::Goal;
use super::decide::{Loser, Missing};
use super::search::Search;
use crate::fingerprint::Redacted;
use crate::fingerprint::{describe, quoted};
use crate::page::frames::Elsewhere;
use crate::page::picture::{self, Picture};
use crate::page::{Coverage, Look};
use crate::report::{self, Candidate, Comparison, Entry, Outcome};
use crate::selector::suggestions;
use crate::settings::{Destination, ENVIRONMENT};
use crate::store::Run;
use crate::{Error, ErrorKind};

/// A picture is never worth a hang.
const PICTURE_TIMEOUT: Duration = Duration::from_secs(10);

impl Search<'_> {
    pub async fn refuse(&self, look: &Look, missing: Missing) -> Error {
        let mut entry = Entry {
            outcome: Outcome::Refused,
            confidence: missing.confidence,
            ..self.entry(look, missing.form)
        };
        let may_be_elsewhere =
            missing.form.is_some() && self.query.within.is_none() && look.coverage == Coverage::Survey;
        let directions =
            if may_be_elsewhere { self.elsewhere().await.anywhere().await.ok().flatten() } else { None };
        if let Some((form, (row, _))) = missing.form.zip(missing.nearest.first()) {
            entry.properties =
                Comparison::of(&self.baseline.forms[form].hints, &look.page.element(*row).values());
        }
        entry.help = if directions.is_some() { Vec::new() } else { self.help(look, &missing) };
        entry.summary = directions.map_or(missing.summary, Redacted::vouched);
        let first: Vec<usize> =
            missing.nearest.iter().take(self.settings.pictures.into()).map(|(row, _)| *row).collect();
        let nearest;
        (nearest, entry.candidates) = self.resolve(look, &first, missing.nearest).await.unwrap_or_default();
        entry.picture = self.picture(nearest.unwrap_or_default().first()).await;
        let message = report::refusal(&entry);
        self.ledger.note(entry);
        let policy = self.snapshot.project.policy;
        if self.baseline.authority == Authority::Nobody
            && policy.capture == Destination::Withheld
            && !policy.force_pass
        {
            let path = self.snapshot.project.relative(&self.snapshot.path);
            return Error::new(
                ErrorKind::Snapshot,
                format!(
                    "{message}\n   = help: run `cargo test` on your machine, and commit the snapshot {path}"
                ),
            );
        }
        Error::new(ErrorKind::Refused, message)
    }

    fn help(&self, look: &Look, missing: &Missing) -> Vec<String> {
        let (name, path) = (&self.query.name, self.snapshot.project.relative(&self.snapshot.path));
        let mut help = match self.baseline.authority {
            _ if look.coverage == Coverage::Oversized => vec!["test with less data on the page".into()],
            _ if missing.summary.contains("loading") => vec![
                "raise `.timeout(..)`, or list a busy marker that never ends in the `ignore` setting".into(),
            ],
            _ if missing.has_list => vec!["if the page is right but slow, raise `.timeout(..)`".into()],
            Authority::Nobody if self.query.goal != Goal::Present => {
                vec!["absence cannot be told from a typing error until the control has been seen: locate it once while it is there".into()]
            }
            Authority::Nobody if self.query.is_list() => {
                vec![format!("name its items with a `By`: locate!({}, By::Css(\"tbody tr\"))", quoted(name))]
            }
            Authority::Nobody => vec![format!(
                "say which element it is: locate!({}, By::..), with a selector from above",
                quoted(name)
            )],
            Authority::By => {
                vec!["fix the `By`, or go back to the one that the snapshot was captured with".into()]
            }
            Authority::Snapshot => vec![
                "if the control should be on this page, the test has found a bug".into(),
                format!(
                    "if it is one of these, pass that `By` to `locate!` and review the change, or delete {path} to capture it again"
                ),
            ],
        };
        if self.query.goal == Goal::Present
            && !missing.has_list
            && !ENVIRONMENT.ci
            && self.baseline.authority != Authority::By
        {
            help.push("to choose it with a click, run the test with SIMILO_PICK=1".into());
        }
        if self.baseline.authority == Authority::Nobody && look.has_frames {
            help.push("the page has frames; to locate in one, call `driver.enter_frame(..)` first".into());
        }
        let captured =
            Run::join(&self.ledger.project.output).ok().and_then(|run| self.snapshot.captured_at(&run));
        let own = self.ledger.with_usage(&self.snapshot, |usage| {
            usage.proposals.first().filter(|it| it.replaces.is_empty()).map(|it| it.place.clone())
        });
        if let Some(place) = own.or(captured).filter(|place| *place != self.query.site.place()) {
            help.push(format!("this run captured `{name}` at {place}; if that is another control, give each a name of its own"));
        }
        help
    }

    /// What every entry about this search says.
    pub fn entry(&self, look: &Look, form: Option<usize>) -> Entry {
        let stored = self.baseline.sources.iter().filter(|(origin, _)| !matches!(origin, Origin::Shared(_)));
        Entry {
            locator: self.query.name.clone(),
            place: self.query.site.place(),
            url: look.page.secrets.redact_address(&look.address),
            stored: stored.map(|(_, form)| describe(&form.hints)).collect(),
            picture_at_capture: form.and_then(|form| {
                report::recall_picture(&self.snapshot, &self.baseline.sources[form].1.digest())
            }),
            ..Entry::default()
        }
    }

    /// The elements at `rows`, unless the page has changed, and the losers described, each with a selector to paste.
    pub async fn resolve(
        &self,
        look: &Look,
        rows: &[usize],
        losers: Vec<Loser>,
    ) -> WebDriverResult<(Option<Vec<WebElement>>, Vec<Candidate>)> {
        let suggest = |(row, _): &Loser| {
            (*row, suggestions(look.page.element(*row), &self.settings.test_id_attributes))
        };
        let trials = losers.iter().map(suggest).collect();
        let resolved =
            look.resolve(self.session, self.direct(), self.query.within.as_ref(), rows, trials).await?;
        let mut selectors = resolved.selectors.into_iter();
        let candidate = |(row, lost_because): Loser| Candidate {
            element: describe(&look.page.element(row).read_values()),
            selector: selectors.next().flatten().map(|selector| Redacted::vouched(selector.to_string())),
            lost_because,
        };
        Ok((resolved.elements, losers.into_iter().map(candidate).collect()))
    }

    pub async fn picture(&self, element: Option<&WebElement>) -> Option<Picture> {
        let typed = self.context.typing().texts();
        let taking = self.settings.pictures.then(|| {
            tokio::time::timeout(
                PICTURE_TIMEOUT,
                picture::take(self.link(), element, &self.settings.ignore, &typed),
            )
        })?;
        Some(taking.await.ok()?.ok()?.0)
    }

    pub async fn elsewhere(&self) -> Elsewhere<'_> {
        let _turn = self.ledger.frame_turns.write().await;
        Elsewhere { session: self.session, forms: &self.baseline.forms, settings: self.settings, _turn }
    }

    /// For a look that the browser did not answer.
    pub async fn explain_failure(&self, cause: WebDriverError) -> Error {
        let details = crate::error::without_stack(&cause).split_whitespace().collect::<Vec<_>>().join(" ");
        if ["is not a valid", "is not a legal"].iter().any(|phrase| details.contains(phrase)) {
            let (name, place) = (&self.query.name, self.query.site.place());
            return Error::setup(format!(
                "the `By` of `{name}`, or the `ignore` setting, is not a valid selector\n  --> {place}\n{details}"
            ));
        }
        let problem = match &*cause {
            WebDriverErrorInner::UnexpectedAlertOpen(_) => {
                let text =
                    self.secrets().redact_lines(&self.session.get_alert_text().await.unwrap_or_default());
                format!(
                    "an alert is open, saying {}\nhelp: answer it with `driver.accept_alert()` or `driver.dismiss_alert()`",
                    quoted(&text)
                )
            }
            WebDriverErrorInner::StaleElementReference(_) if self.query.within.is_some() => {
                "the container given to `within` has left the page\nhelp: locate the container again".into()
            }
            WebDriverErrorInner::Timeout(message) => message.clone(),
            WebDriverErrorInner::ScriptTimeout(_) | WebDriverErrorInner::WebDriverTimeout(_) => {
                "the page does not answer; a script on it may be stuck".into()
            }
            WebDriverErrorInner::HttpError(_) | WebDriverErrorInner::InvalidSessionId(_) => {
                format!("the browser or its driver has crashed or been closed\n{details}")
            }
            _ => details,
        };
        let (first, rest) = problem
            .split_once('\n')
            .map_or((&*problem, String::new()), |(first, rest)| (first, format!("\n{rest}")));
        Error::explained(
            cause,
            format!(
                "error: cannot locate `{}`: {first}\n  --> {}{rest}",
                self.query.name,
                self.query.site.place()
            ),
        )
    }
}
