//! Notes what a search found, for the snapshot and the report.

use thirtyfour::prelude::*;

use super::baseline::{Authority, Origin, SharedHeal, shared_heals};
use super::decide::{Found, How};
use super::search::Search;
use super::witness;
use crate::fingerprint::{Element, Extent, Fingerprint, Flags, Redacted, freed, redacted};
use crate::fingerprint::{changes, describe};
use crate::page::{self, Look, Request, Survey};
use crate::report::{self, Candidate, Comparison, Entry, Outcome, say};
use crate::store::{Cause, Proposal};
use crate::verdict::{capture, capture_list, learnt, list_around, selected};
use crate::{Error, Result};

impl Search<'_> {
    /// Notes that the test has seen the control, so that it may be called gone once it is not there.
    pub fn note_sighting(&self, look: &Look) {
        self.ledger.with_usage(&self.snapshot, |usage| {
            usage.seen_at.insert(self.baseline.by.clone(), look.address.clone())
        });
    }

    pub fn note_match(&self, fingerprint: usize) {
        match &self.baseline.sources[fingerprint] {
            (Origin::Accepted, stored) => {
                self.ledger.with_usage(&self.snapshot, |usage| usage.matched.insert(stored.digest()));
            }
            (Origin::Proposed(_), _) => {}
            (Origin::Shared(heal), _) => {
                let place = self.query.site.place();
                if self.ledger.with_usage(&self.snapshot, |usage| {
                    usage.proposals.iter().any(|own| own.fingerprint == heal.proposal.fingerprint)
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

    /// Fetches the elements at `indexes`, and notes what was found. `None` if they have left the page.
    pub async fn conclude(
        &self,
        look: &Look,
        found: &Found,
        indexes: &[usize],
    ) -> WebDriverResult<Option<Vec<WebElement>>> {
        let chosen = || (found.indexes[0], Redacted::default());
        let reported = match &found.how {
            How::Healed { others, .. } => {
                [chosen()].into_iter().chain(others.iter().take(2).cloned()).collect()
            }
            How::Chosen => vec![chosen()],
            How::Unchanged { .. } | How::Captured => Vec::new(),
        };
        let (elements, candidates) = self.resolve(look, indexes, reported).await?;
        if let Some(elements) = &elements {
            self.record(look, found, &elements[..elements.len().min(1)], candidates).await;
        }
        Ok(elements)
    }

    async fn record(&self, look: &Look, found: &Found, pictured: &[WebElement], candidates: Vec<Candidate>) {
        self.note_sighting(look);
        let (cause, replaces) = match found.how {
            How::Unchanged { fingerprint, .. } => {
                self.note_match(fingerprint);
                if !self.refreshes() || !matches!(self.baseline.sources[fingerprint].0, Origin::Accepted) {
                    return;
                }
                (Cause::Refreshed, Some(fingerprint))
            }
            How::Captured => (Cause::Captured, None),
            How::Healed { fingerprint, .. } => (Cause::Healed, Some(fingerprint)),
            How::Chosen => (Cause::Changed, Some(self.nearest_to(look.page.element(found.indexes[0]), look))),
        };
        let proposal = self.propose(look, &found.indexes, cause, replaces);
        // A screenshot takes long enough for a toast to go.
        let picture = if cause == Cause::Captured && proposal.fingerprint[0].is_fleeting() {
            None
        } else {
            self.picture(pictured).await
        };
        if let Some(picture) = &picture {
            report::remember_picture(&self.snapshot, &proposal.fingerprint[0].digest(), picture);
        }
        if let Some(old) = proposal.replaces.first().filter(|_| cause != Cause::Refreshed) {
            let mut entry = Entry {
                outcome: if cause == Cause::Healed { Outcome::Healed } else { Outcome::Changed },
                summary: proposal.summary.clone(),
                properties: Comparison::of(&old.hints, &proposal.fingerprint[0].hints),
                help: vec![format!(
                    "if this is the same control, accept it with `{}`",
                    self.snapshot.project.command("cargo insta review")
                )],
                picture,
                candidates,
                ..self.entry(look, replaces)
            };
            if let How::Healed { confidence, reasons, .. } = &found.how {
                (entry.confidence, entry.reasons) = (*confidence, reasons.clone());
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

    /// The stored fingerprint that is most like the element.
    fn nearest_to(&self, element: Element, look: &Look) -> usize {
        let matcher = self.matcher(look);
        let scores = self.baseline.fingerprints.iter().map(|stored| matcher.scorer(stored).score(element));
        scores.enumerate().max_by(|(_, a), (_, b)| a.total_cmp(b)).map_or(0, |(at, _)| at)
    }

    /// The fingerprint of what was found.
    pub fn fingerprint_of(
        &self,
        look: &Look,
        elements: &[Element],
        old: Option<&Fingerprint>,
    ) -> Fingerprint {
        let (matcher, by, is_list) = (self.matcher(look), self.query.by.as_ref(), self.query.is_list());
        let mut new = if is_list {
            capture_list(&matcher, elements)
        } else {
            capture(&matcher, elements[0], self.query.any_text)
        };
        if is_list && by.is_some_and(witness::filters_items) {
            new.extent = Extent::Selection;
        }
        new.by = by.map(|by| witness::stored_hash(by, &look.page.secrets)).or_else(|| old?.by.clone());
        let selected = selected(&look.page, is_list);
        let is_selected = elements.iter().all(|element| element.is(Flags::SELECTED))
            && (!is_list || selected.len() == elements.len());
        new.overrules_by = by.is_some() && !selected.is_empty() && !is_selected;
        new
    }

    fn propose(&self, look: &Look, indexes: &[usize], cause: Cause, replaces: Option<usize>) -> Proposal {
        let elements: Vec<_> = indexes.iter().map(|&index| look.page.element(index)).collect();
        let old = replaces.map(|fingerprint| self.baseline.sources[fingerprint].1.clone());
        let sighted = self.fingerprint_of(look, &elements, old.as_ref());
        let may_learn =
            matches!(cause, Cause::Healed | Cause::Captured | Cause::Refreshed) && !self.query.is_list();
        let mut earlier = self.baseline.fingerprints.iter().filter(|_| may_learn);
        let learnt = earlier.find_map(|earlier| learnt(earlier, &sighted, elements[0]));
        let mut summary = match (&old, cause) {
            (Some(old), Cause::Changed) if self.baseline.authority == Authority::By => {
                redacted!("a new `By` chose another element: {}", changes(old, &sighted))
            }
            (Some(old), _) if sighted.overrules_by && !old.overrules_by => {
                let other = describe(&selected(&look.page, self.query.is_list())[0].read_values());
                let ignored = redacted!("its `By` now matches the {}, and will be ignored", other);
                if old.identity == sighted.identity {
                    ignored
                } else {
                    redacted!("{}; {}", changes(old, &sighted), ignored)
                }
            }
            (Some(old), _) => changes(old, &sighted),
            (None, _) if self.query.is_list() => {
                redacted!("a list of {}, each a {}", indexes.len(), describe(&sighted.hints))
            }
            (None, _) => describe(&sighted.hints),
        };
        if let Some(learnt) = learnt.as_ref().filter(|_| cause != Cause::Refreshed) {
            summary = redacted!("{}; {}", summary, freed(&sighted, learnt));
        }
        let fingerprint = learnt.unwrap_or(sighted);
        let policy = self.snapshot.project.policy;
        let destination = if old.is_some() { policy.change } else { policy.capture };
        // What a new `By` chose earlier in this test stays beside this one.
        let is_stored = replaces.is_some_and(|fingerprint| {
            !matches!(self.baseline.sources[fingerprint].0, Origin::Proposed(Cause::Changed))
        });
        Proposal {
            cause,
            destination,
            place: self.query.site.place(),
            summary,
            fingerprint: vec![fingerprint],
            replaces: old.into_iter().filter(|_| is_stored).collect(),
        }
    }

    /// Has a person click the control. `nearest` is the fingerprint that came closest, which the pick replaces.
    pub async fn pick(&self, nearest: Option<usize>) -> Result<Vec<WebElement>> {
        let (name, place) = (&self.query.name, self.query.site.place());
        let what = if self.query.is_list() { "any item of" } else { "the control for" };
        report::say_now(&format!("click {what} `{name}` ({place}) in the browser, or press Escape"));
        let refused = |why: &str| {
            Error::refusal(name, false, format!("error: cannot locate `{name}`: {why}\n  --> {place}"))
        };
        let picked = page::pick::by_click(self.session)
            .await?
            .ok_or_else(|| refused("picking was cancelled with Escape"))?;
        let look = self.look(Request { picked: Some(&picked), ..self.request(Survey::Always) }).await?;
        let element = look.page.flagged(Flags::CANDIDATE | Flags::SELECTED).next();
        let element = element.ok_or_else(|| {
            refused("the picked element is hidden, ignored, or outside the container given to `within`")
        })?;
        let indexes = if self.query.is_list() {
            list_around(element).iter().map(|item| item.index).collect()
        } else {
            vec![element.index]
        };
        let replaces = nearest.or((self.baseline.authority != Authority::Nobody).then_some(0));
        let proposal = self.propose(&look, &indexes, Cause::Picked, replaces);
        self.ledger.store_pick(&self.snapshot, proposal.clone())?;
        let next = if proposal.destination == crate::settings::Destination::Pending {
            format!("; run `{}`", self.snapshot.project.command("cargo insta review"))
        } else {
            String::new()
        };
        say(&format!("picked `{name}` at {place}: {}{next}", proposal.summary));
        self.ledger.with_usage(&self.snapshot, |usage| usage.proposals.push(proposal));
        let indexes = self
            .narrow(&look, &Found { indexes, how: How::Chosen })
            .map_err(|missing| refused(&missing.summary))?;
        self.resolve(&look, &indexes, Vec::new())
            .await?
            .0
            .ok_or_else(|| refused("the picked element has left the page"))
    }
}
