//! Notes what a search found, for the snapshot and the report.

use thirtyfour::prelude::*;

use super::baseline::{Authority, Origin, SharedHeal, shared_heals};
use super::decide::{Found, How};
use super::search::Search;
use crate::fingerprint::{Extent, Flags};
use crate::fingerprint::{changes, describe};
use crate::page::{self, Look, Request, Survey};
use crate::report::{self, Candidate, Comparison, Entry, Outcome, say};
use crate::store::{Cause, Proposal};
use crate::verdict::{capture, capture_list, list_around};
use crate::{Error, ErrorKind, Result};

impl Search<'_> {
    pub fn note_match(&self, form: usize) {
        match &self.baseline.sources[form] {
            (Origin::Accepted, stored) => {
                self.ledger.with_usage(&self.snapshot, |usage| usage.matched.insert(stored.digest()));
            }
            (Origin::Proposed(_), _) => {}
            (Origin::Shared(heal), _) => {
                let place = self.query.site.place();
                if self.ledger.with_usage(&self.snapshot, |usage| {
                    usage.proposals.iter().any(|own| own.form == heal.proposal.form)
                }) {
                    return;
                }
                self.ledger.with_usage(&self.snapshot, |usage| {
                    usage.proposals.push(Proposal { place: place.clone(), ..heal.proposal.clone() })
                });
                self.ledger.note(Entry { place, ..heal.entry.clone() });
            }
        }
    }

    /// Fetches the elements at `rows`, and notes what was found. `None` if they have left the page.
    pub async fn conclude(
        &self,
        look: &Look,
        found: &Found,
        rows: &[usize],
    ) -> WebDriverResult<Option<Vec<WebElement>>> {
        let chosen = || (found.rows[0], String::new());
        let reported = match &found.how {
            How::Healed { others, .. } => {
                [chosen()].into_iter().chain(others.iter().take(2).cloned()).collect()
            }
            How::Chosen => vec![chosen()],
            How::Unchanged { .. } | How::Captured => Vec::new(),
        };
        let (elements, candidates) = self.resolve(look, rows, reported).await?;
        if let Some(elements) = &elements {
            self.record(look, found, elements.first(), candidates).await;
        }
        Ok(elements)
    }

    /// `element` is the one to picture.
    async fn record(
        &self,
        look: &Look,
        found: &Found,
        element: Option<&WebElement>,
        candidates: Vec<Candidate>,
    ) {
        let (cause, replaces) = match found.how {
            How::Unchanged { form, .. } => {
                self.note_match(form);
                if !self.refreshes() || !matches!(self.baseline.sources[form].0, Origin::Accepted) {
                    return;
                }
                (Cause::Refreshed, Some(form))
            }
            How::Captured => (Cause::Captured, None),
            How::Healed { form, .. } => (Cause::Healed, Some(form)),
            How::Chosen => (Cause::Changed, Some(0)),
        };
        let proposal = self.propose(look, &found.rows, cause, replaces);
        // A screenshot takes long enough for a toast to go.
        let picture = if cause == Cause::Captured && proposal.form[0].is_fleeting() {
            None
        } else {
            self.picture(element).await
        };
        if let Some(picture) = &picture {
            report::remember_picture(&self.snapshot, &proposal.form[0].digest(), picture);
        }
        if let Some(old) = proposal.replaces.first().filter(|_| cause != Cause::Refreshed) {
            let mut entry = Entry {
                outcome: if cause == Cause::Healed { Outcome::Healed } else { Outcome::Changed },
                summary: proposal.summary.clone(),
                properties: Comparison::of(&old.hints, &proposal.form[0].hints),
                help: vec!["if this is the same control, accept it with `cargo insta review`".into()],
                picture,
                candidates,
                ..self.entry(look, replaces)
            };
            if let How::Healed { confidence, reasons, .. } = &found.how {
                (entry.confidence, entry.reasons) =
                    (Some(*confidence).filter(|_| !self.query.is_list()), reasons.clone());
            }
            if cause == Cause::Healed {
                let heal = SharedHeal {
                    address: look.address.clone(),
                    threshold: self.settings.model.threshold,
                    proposal: proposal.clone(),
                    entry: entry.clone(),
                };
                shared_heals().entry(self.snapshot.path.clone()).or_default().push(heal);
            }
            self.ledger.note(entry);
        }
        self.ledger.with_usage(&self.snapshot, |usage| usage.proposals.push(proposal));
    }

    fn propose(&self, look: &Look, rows: &[usize], cause: Cause, replaces: Option<usize>) -> Proposal {
        let judge = self.judge(look);
        let elements: Vec<_> = rows.iter().map(|&row| look.page.element(row)).collect();
        let mut form = if self.query.is_list() {
            capture_list(&judge, &elements)
        } else {
            capture(&judge, elements[0], self.query.any_text)
        };
        form.forget(&self.context.typing().texts());
        if self.query.is_list() && self.query.by.as_ref().is_some_and(filters_by_state) {
            form.extent = Extent::Selection;
        }
        let old = replaces.map(|form| self.baseline.sources[form].1.clone());
        form.by = match (&old, cause) {
            (Some(old), Cause::Healed) => old.by.clone(),
            (Some(old), _) if self.baseline.by.is_none() => old.by.clone(),
            _ => self.baseline.by.clone(),
        };
        let summary = match (&old, cause) {
            (Some(old), Cause::Changed) => {
                format!("a new `By` chose another element: {}", changes(old, &form))
            }
            (Some(old), _) => changes(old, &form),
            (None, _) if self.query.is_list() => {
                format!("a list of {}, each a {}", rows.len(), describe(&form.hints))
            }
            (None, _) => describe(&form.hints),
        };
        let policy = self.snapshot.project.policy;
        let destination = if old.is_some() { policy.change } else { policy.capture };
        // What a new `By` chose earlier in this test stays beside this one.
        let is_stored = replaces
            .is_some_and(|form| !matches!(self.baseline.sources[form].0, Origin::Proposed(Cause::Changed)));
        Proposal {
            cause,
            destination,
            place: self.query.site.place(),
            summary,
            form: vec![form],
            replaces: old.into_iter().filter(|_| is_stored).collect(),
        }
    }

    /// Has a person click the control. `nearest` is the form that came closest, which the pick replaces.
    pub async fn pick(&self, nearest: Option<usize>) -> Result<Vec<WebElement>> {
        let (name, place) = (&self.query.name, self.query.site.place());
        let what = if self.query.is_list() { "any item of" } else { "the control for" };
        report::say_now(&format!("click {what} `{name}` ({place}) in the browser, or press Escape"));
        let refused = |why: &str| {
            Error::new(ErrorKind::Refused, format!("error: cannot locate `{name}`: {why}\n  --> {place}"))
        };
        let picked = page::pick::by_click(self.session)
            .await?
            .ok_or_else(|| refused("picking was cancelled with Escape"))?;
        let look = self.look(Request { picked: Some(&picked), ..self.request(Survey::Always) }).await?;
        let element = look.page.flagged(Flags::CANDIDATE | Flags::SELECTED).next();
        let element = element.ok_or_else(|| {
            refused("the picked element is hidden, ignored, or outside the container given to `within`")
        })?;
        let rows = if self.query.is_list() {
            list_around(element).iter().map(|item| item.index).collect()
        } else {
            vec![element.index]
        };
        let replaces = nearest.or((self.baseline.authority != Authority::Nobody).then_some(0));
        let proposal = self.propose(&look, &rows, Cause::Picked, replaces);
        self.ledger.store_pick(&self.snapshot, proposal.clone())?;
        let next = if proposal.destination == crate::settings::Destination::Pending {
            "; run `cargo insta review`"
        } else {
            ""
        };
        say(&format!("picked `{name}` at {place}: {}{next}", proposal.summary));
        self.ledger.with_usage(&self.snapshot, |usage| usage.proposals.push(proposal));
        let rows = self
            .narrow(&look.page, &Found { rows, how: How::Chosen })
            .map_err(|missing| refused(&missing.summary))?;
        self.resolve(&look, &rows, Vec::new())
            .await?
            .0
            .ok_or_else(|| refused("the picked element has left the page"))
    }
}

/// Such a `By` picks some items of a list today and others tomorrow, so the list cannot stand in for it.
fn filters_by_state(by: &thirtyfour::By) -> bool {
    let marks = [
        ":checked",
        ":disabled",
        ":enabled",
        ":not(",
        ":has(",
        ":invalid",
        "aria-selected",
        "aria-checked",
        "aria-current",
        "data-state",
        "data-status",
        "text()",
        "contains(.",
        "normalize-space",
        "Link Text",
    ];
    marks.iter().any(|mark| by.to_string().contains(mark))
}
