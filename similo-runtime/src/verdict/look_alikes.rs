//! Asks whether a candidate is one of the other elements that were there at capture.
//!
//! The question is put backwards: on a page of the control and its look-alikes, which is most like the candidate?

use std::cmp::Ordering;

use super::contest::Matcher;
use super::objection::Objection;
use crate::fingerprint::Property::*;
use crate::fingerprint::{Anchor, Element, Fingerprint, Kind, LookAlike, Page, Property};
use crate::matching::{Names, Scorer, Target};

/// A look-alike that is this much more like the candidate than the control is, is the candidate.
const CLAIMS_FROM: f32 = 0.5;
/// One that is this much less like it does not matter.
const HARMLESS_FROM: f32 = 6.0;
/// An element that scores less as a look-alike is no sign that the look-alike is elsewhere.
const FOUND_FROM: f32 = 5.0;
/// A look-alike that scores this much more elsewhere is there, whatever its words say.
const PLACE_MATTERS_FROM: f32 = 2.0;

/// How much more a candidate is like the control than like the look-alikes.
#[derive(Clone, Copy, Debug)]
pub struct Lead {
    pub over_all: f32,
    /// Over those that are nowhere else on the page.
    pub over_missing: f32,
    /// By words alone, from -1 to 1.
    pub in_words: f32,
}

impl Default for Lead {
    fn default() -> Self {
        Self { over_all: HARMLESS_FROM, over_missing: HARMLESS_FROM, in_words: 1.0 }
    }
}

pub struct LookAlikes<'a> {
    matcher: &'a Matcher<'a>,
    stored: &'a Fingerprint,
    /// The control, then the look-alikes.
    past: &'a Page,
    /// For each look-alike that has been searched for, the two elements most like it.
    searches: Vec<Option<Search<'a>>>,
}

struct Search<'a> {
    scorer: Scorer<'a>,
    best_content: f32,
    leaders: Vec<(Element<'a>, f32)>,
}

/// The control and its look-alikes, with only the properties that all are remembered by.
pub fn past_page(stored: &Fingerprint) -> Page {
    let control = LookAlike::of(|property| stored.hints[property].clone(), stored.rect);
    let all = std::iter::once(control).chain(stored.look_alikes.iter().cloned());
    Page::from_values(all.map(|it| (it.values, it.rect, None)))
}

impl<'a> LookAlikes<'a> {
    pub fn new(matcher: &'a Matcher<'a>, stored: &'a Fingerprint, past: &'a Page) -> Self {
        Self { matcher, stored, past, searches: stored.look_alikes.iter().map(|_| None).collect() }
    }

    pub fn claim(&mut self, element: Element<'a>) -> Result<Lead, Objection> {
        let (stored, past) = (self.stored, self.past);
        let claimed = |rival: Element| {
            Err(Objection::LookAlike(stored.look_alikes[rival.index - 1].values.clone().into()))
        };
        let control = past.element(0);
        let mut back = self.scorer(element, past);
        let (content, score, names) = (back.quick_score(control), back.score(control), back.names(control));
        let mut lead = Lead { in_words: likeness(&names), ..Lead::default() };
        for rival in past.candidates().skip(1) {
            let is_same_kind = rival.kind() == element.kind();
            if is_same_kind
                && is_unchanged(rival, element)
                && !is_unchanged(control, element)
                && !stored.identity.fits(element)
            {
                return claimed(rival);
            }
            let side = if is_same_kind { surroundings(control, rival, element) } else { Ordering::Equal };
            let (content_lead, full_lead) = (content - back.quick_score(rival), score - back.score(rival));
            if side == Ordering::Less {
                return claimed(rival);
            }
            let lacks =
                |anchor: &Anchor| anchor.holds(element) && anchor.holds(control) && !anchor.holds(rival);
            let is_other_twin = stored.identity.fits(rival) && stored.anchors.iter().any(lacks);
            if side == Ordering::Greater || is_other_twin {
                continue;
            }
            lead.over_all = lead.over_all.min(full_lead);
            let as_rival = back.names(rival);
            if is_same_kind && rival.caption().words().gist != control.caption().words().gist {
                lead.in_words = lead.in_words.min(likeness(&names) - likeness(&as_rival));
            }
            let says = |other: Element| {
                other.caption().words().gist != 0
                    && other.caption().words().gist == element.caption().words().gist
            };
            let may_claim = is_same_kind
                && (says(rival) || !says(control))
                && content_lead < -CLAIMS_FROM
                && may_be(element, &as_rival, &names);
            if !may_claim && full_lead >= lead.over_missing.min(HARMLESS_FROM) {
                continue;
            }
            let search = self.search(rival);
            let elsewhere = search
                .leaders
                .iter()
                .find(|(other, _)| !other.is_one_with(element))
                .map_or(0.0, |(_, score)| *score);
            let here = search.scorer.score(element);
            if may_claim
                && search.scorer.quick_score(element) > search.best_content - CLAIMS_FROM
                && here > elsewhere - PLACE_MATTERS_FROM
            {
                return claimed(rival);
            }
            if here > elsewhere.max(FOUND_FROM) {
                lead.over_missing = lead.over_missing.min(full_lead);
            }
        }
        Ok(lead)
    }

    fn scorer(&self, element: Element, page: &'a Page) -> Scorer<'a> {
        Scorer::new(
            Target::of(element, &LookAlike::PROPERTIES),
            page,
            self.matcher.rarity,
            &self.matcher.model.checking,
        )
    }

    fn search(&mut self, rival: Element) -> &mut Search<'a> {
        let page = self.matcher.page;
        let found = self.searches[rival.index - 1].take().unwrap_or_else(|| {
            let mut scorer = self.scorer(rival, page);
            let mut ranking = scorer.rank(page.candidates().filter(|other| other.kind() == rival.kind()));
            let best_content = ranking.best_quick_score();
            let mut leaders: Vec<(Element, f32)> = Vec::new();
            while leaders.len() < 2
                && let Some(next) = ranking.next_above(FOUND_FROM - PLACE_MATTERS_FROM, &scorer)
            {
                if leaders.iter().all(|(other, _)| !other.is_one_with(next.element)) {
                    leaders.push((next.element, next.score));
                }
            }
            Search { scorer, best_content, leaders }
        });
        self.searches[rival.index - 1].insert(found)
    }
}

fn likeness(names: &Names) -> f32 {
    (names.best.overlap + names.pool_overlap) / 2.0
}

/// The look-alike's words must be at least as near as the control's are. Plain text changes freely.
fn may_be(element: Element, as_rival: &Names, as_control: &Names) -> bool {
    let has_no_words = !as_rival.best.has_caption && !as_rival.target_has_caption;
    element.kind() == Kind::Content
        || has_no_words
        || (as_rival.pool_overlap > 0.0 && as_rival.best.overlap >= as_control.best.overlap - 0.05)
}

/// Of two that were called the same, whether the element stands where the control stood, or where the other did.
fn surroundings(control: Element, other: Element, element: Element) -> Ordering {
    const AROUND: [Property; 4] = [Section, Row, Column, Region];
    let caption = |of: Element| {
        Property::CAPTIONS.into_iter().map(|property| of.get(property).words().gist).find(|&gist| gist != 0)
    };
    let sends_the_same =
        control.kind() == Kind::Field && control.has(Name) && control.raw(Name) == other.raw(Name);
    let numbers = |of: Element| of.caption().words().numbers;
    let has_its_numbers = numbers(element) == numbers(control) && numbers(element) != numbers(other);
    if !sends_the_same
        && (caption(control).is_none() || caption(control) != caption(other) || has_its_numbers)
    {
        return Ordering::Equal;
    }
    let is_around =
        |gist: &&u32| AROUND.into_iter().any(|property| element.get(property).gists().contains(gist));
    let held = |ours: Element, theirs: Element| -> usize {
        let held_in = |property: Property| {
            let own = ours
                .get(property)
                .gists()
                .iter()
                .filter(|gist| **gist != 0 && !theirs.get(property).gists().contains(gist));
            own.filter(is_around).count()
        };
        AROUND.into_iter().map(held_in).sum()
    };
    held(control, other).cmp(&held(other, control))
}

/// Whether the element has exactly the names of a remembered one, which had some.
fn is_unchanged(remembered: Element, element: Element) -> bool {
    let naming = [Id, Name, TestId, Link, Label, Text, Placeholder, Title];
    let is_name = |value: &str| value.contains(char::is_alphabetic) && !value.contains('{');
    element.kind() != Kind::Content
        && naming.into_iter().all(|property| element.get(property).masked() == remembered.raw(property))
        && naming.into_iter().any(|property| is_name(remembered.raw(property)))
}
