//! Makes a finished snapshot of each element that a refusal lists, for a person to choose from.

use super::baseline::Authority;
use super::builder::Goal;
use super::decide::Missing;
use super::search::Search;
use crate::fingerprint::{Element, Fingerprint, changes, describe, redacted};
use crate::page::Look;
use crate::store::Offer;
use crate::verdict::{Question, Verdict, Witness, judge, list_around};

impl Search<'_> {
    /// Writes the offers, puts their elements first, and says how to take one.
    pub fn offer(&self, look: &Look, missing: &mut Missing) -> Option<String> {
        if missing.has_list || missing.is_loading || self.query.goal == Goal::Absent || !look.page.is_survey {
            return None;
        }
        let nearest = missing.fingerprint.map(|fingerprint| &self.baseline.sources[fingerprint].1);
        let offer_of = |(index, _): &(usize, _)| self.offer_of(look, look.page.element(*index), nearest);
        let mut listed: Vec<_> =
            missing.nearest.drain(..).map(|nearby| (offer_of(&nearby), nearby)).collect();
        listed.sort_by_key(|(offer, _)| offer.is_none());
        let offers: Vec<Option<Offer>>;
        (offers, missing.nearest) = listed.into_iter().unzip();
        let offers: Vec<Offer> = offers.into_iter().flatten().collect();
        let command =
            self.snapshot.offer(&self.ledger.project.output, &self.query.site.place(), &offers).ok()??;
        let others = [
            "",
            " (write .2 in place of .1 for the second)",
            " (write .2 or .3 in place of .1 for the others)",
        ][offers.len() - 1];
        Some(format!("is it the first of these? Then run this{others}:\n           {command}"))
    }

    /// `None` if the test would not pass with it, as where a `By` that must select the element does not.
    fn offer_of(&self, look: &Look, element: Element, nearest: Option<&Fingerprint>) -> Option<Offer> {
        let elements = if self.query.is_list() { list_around(element) } else { vec![element] };
        let new = self.fingerprint_of(look, &elements, nearest);
        let by = match self.question().by {
            Witness::Edited if new.by == self.baseline.by => Witness::Captured,
            by => by,
        };
        let passes_with = |fingerprints: &[Fingerprint]| {
            let question = Question { fingerprints, standings: &[], by, ..self.question() };
            match judge(&question, &look.page, &self.settings.model, || look.rarity()) {
                Verdict::Unchanged { elements, .. } => Some(elements[0].index),
                _ => None,
            }
        };
        passes_with(std::slice::from_ref(&new)).filter(|&index| index == elements[0].index)?;
        // Other tests may need what is stored, so only what would compete on this page is dropped.
        let accepted = if self.baseline.authority == Authority::Nobody {
            Vec::new()
        } else {
            self.snapshot.fingerprints().ok()?.to_vec()
        };
        let kept = accepted.into_iter().filter(|old| {
            old.by != new.by || passes_with(&[old.clone(), new.clone()]) == Some(elements[0].index)
        });
        let what = nearest.map_or_else(|| describe(&new.hints), |old| changes(old, &new));
        Some(Offer {
            summary: redacted!("offered after a refusal: {}", what),
            fingerprints: kept.chain([new.clone()]).collect(),
        })
    }
}
