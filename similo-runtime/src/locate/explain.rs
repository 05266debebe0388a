//! Gathers what the report says about a search, and explains a look that the browser did not answer.

use std::time::Duration;

use thirtyfour::error::WebDriverErrorInner;
use thirtyfour::prelude::*;

use super::baseline::Origin;
use super::decide::Listed;
use super::search::Search;
use crate::Error;
use crate::fingerprint::{Redacted, describe, quoted};
use crate::page::Look;
use crate::page::frames::Elsewhere;
use crate::page::picture::{self, Picture};
use crate::report::{self, Candidate, Entry};
use crate::selector::suggestions;

/// A picture is never worth a hang.
const PICTURE_TIMEOUT: Duration = Duration::from_secs(10);

impl Search<'_> {
    /// What every entry about this search says.
    pub fn entry(&self, look: &Look, fingerprint: Option<usize>) -> Entry {
        let stored = self.baseline.sources.iter().filter(|(origin, _)| !matches!(origin, Origin::Shared(_)));
        let mut described: Vec<Redacted> =
            stored.map(|(_, fingerprint)| describe(&fingerprint.hints)).collect();
        described.dedup();
        Entry {
            locator: self.query.name.clone(),
            place: self.query.site.place(),
            url: look.page.secrets.redact_address(&look.address),
            stored: described,
            picture_at_capture: fingerprint.and_then(|fingerprint| {
                report::recall_picture(&self.snapshot, &self.baseline.sources[fingerprint].1.digest())
            }),
            ..Entry::default()
        }
    }

    /// The elements at `indexes`, unless the page has changed, and the listed described, each with a selector to paste.
    pub async fn resolve(
        &self,
        look: &Look,
        indexes: &[usize],
        listed: Vec<Listed>,
    ) -> WebDriverResult<(Option<Vec<WebElement>>, Vec<Candidate>)> {
        let suggest = |(index, _): &Listed| {
            (*index, suggestions(look.page.element(*index), &self.settings.test_id_attributes))
        };
        let trials = listed.iter().map(suggest).collect();
        let resolved =
            look.resolve(self.session, self.direct(), self.query.within.as_ref(), indexes, trials).await?;
        let mut selectors = resolved.selectors.into_iter();
        let candidate = |(index, lost_because): Listed| Candidate {
            element: describe(&look.page.element(index).read_values()),
            selector: selectors.next().flatten().map(|selector| Redacted::vouched(selector.to_string())),
            lost_because,
        };
        Ok((resolved.elements, listed.into_iter().map(candidate).collect()))
    }

    pub async fn picture(&self, elements: &[WebElement]) -> Option<Picture> {
        let typed = self.context.typing().texts();
        let taking = self.settings.pictures.then(|| {
            tokio::time::timeout(
                PICTURE_TIMEOUT,
                picture::take(self.link(), elements, &self.settings.ignore, &typed),
            )
        })?;
        Some(taking.await.ok()?.ok()?.0)
    }

    pub async fn elsewhere(&self) -> Elsewhere<'_> {
        let _turn = self.ledger.frame_turns.write().await;
        Elsewhere {
            session: self.session,
            fingerprints: &self.baseline.fingerprints,
            settings: self.settings,
            _turn,
        }
    }

    /// For a look that the browser did not answer.
    pub async fn explain_failure(&self, cause: WebDriverError) -> Error {
        let details = crate::error::without_stack(&cause).split_whitespace().collect::<Vec<_>>().join(" ");
        if matches!(&*cause, WebDriverErrorInner::InvalidSelector(_)) {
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
