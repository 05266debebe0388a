//! Searches the whole page for one control that is not there as it was accepted.

use super::contest::{Assessment, Contender, Matcher};
use super::judge::Outcome;
use super::question::{Change, Question, Why, Witness};
use super::unchanged::{at_home, hidden, is_in_its_container, looks_as_it_did, preferring, twins};
use super::{absence, home, opposites};
use crate::fingerprint::Property::{self, *};
use crate::fingerprint::{Data, Element, Fingerprint, Identity, is_in_dialog, learn, pattern_of};

/// The confidence that the `By`'s element needs to be taken as a change.
const PLAUSIBLE: f32 = 0.25;

/// One way to find the control again.
type Way<'f, 'a> = &'f dyn Fn(&Fingerprint, &Assessment<'a>) -> Option<Element<'a>>;

pub fn search<'a>(matcher: &Matcher<'a>, question: &Question, selected: &[Element<'a>]) -> Outcome<'a> {
    let mut assessed: Vec<_> =
        question.own().map(|(at, stored)| (at, stored, matcher.assess(stored))).collect();
    let closeness = |stored: &Fingerprint, it: &Assessment| {
        let best = it.best.as_ref().map(|best| best.element);
        (
            it.confidence > PLAUSIBLE
                && best.is_some_and(|best| home::is_at_home(stored, best, Witness::None)),
            it.confidence,
        )
    };
    assessed.sort_by(|(_, a, first), (_, b, second)| {
        closeness(b, second).partial_cmp(&closeness(a, first)).unwrap_or(std::cmp::Ordering::Equal)
    });
    let each = |find: Way<'_, 'a>| -> Vec<(usize, Element<'a>)> {
        assessed
            .iter()
            .enumerate()
            .filter_map(|(rank, (_, stored, it))| Some((rank, find(stored, it)?)))
            .collect()
    };
    let capturing = question.is_capturing && question.by == Witness::None;
    let ways: [(Change, Way<'_, 'a>); 5] = [
        (Change::Overruled, &|stored, _| {
            Some(at_home(stored, matcher.page, Witness::None).filter(|_| !selected.is_empty())?[0])
        }),
        (Change::Sighted, &|stored, _| {
            only(if capturing { same_words(stored, matcher) } else { Vec::new() })
        }),
        (Change::Toggled, &|stored, _| toggled(matcher, question, stored)),
        (Change::Moved, &|stored, _| {
            only(same_words(stored, matcher))
                .filter(|&twin| matcher.objection_to_a_twin(stored, twin).is_none())
        }),
        (Change::Healed, &|_, it| it.best.as_ref().filter(|_| matcher.is_sure(it)).map(|best| best.element)),
    ];
    // Two fingerprints that are each sure of another element make both doubtful.
    let by_likeness =
        ways.iter().map(|(change, find)| (*change, each(find))).find(|(_, found)| !found.is_empty());
    let is_disputed = by_likeness
        .as_ref()
        .is_some_and(|(_, found)| found.iter().any(|(_, other)| !other.is_one_with(found[0].1)));
    let by_likeness =
        by_likeness.filter(|_| !is_disputed).map(|(change, found)| (found[0].0, found[0].1, change));
    let by_witness = match selected {
        &[element] => {
            each(&|stored, _| (!stored.overrules_by && could_be(matcher, stored, element)).then_some(element))
                .first()
                .copied()
        }
        _ => None,
    };
    let is_all_that_left = absence::is_all_that_left(question, matcher.page);
    let found = match (by_witness, by_likeness) {
        _ if is_all_that_left => None,
        (Some((_, witnessed)), Some((rank, like, change))) if like.is_one_with(witnessed) => {
            Some((rank, witnessed, if change == Change::Overruled { Change::Selected } else { change }))
        }
        (Some(_), Some((rank, like, change))) if stands_as_before(assessed[rank].1, like) => {
            Some((rank, like, change))
        }
        (Some((rank, element)), _) => Some((rank, element, Change::Selected)),
        (None, like) => like,
    };
    let why = || match () {
        _ if is_disputed && !is_all_that_left => Why::Unclear,
        _ if assessed.iter().any(|(_, stored, _)| hidden(stored, matcher.page).is_some()) => Why::Hidden,
        _ if is_all_that_left => Why::Absent,
        _ if assessed.iter().any(|(_, stored, it)| absence::may_be_there(matcher, question, stored, it)) => {
            Why::Unclear
        }
        _ => Why::Absent,
    };
    let (rank, found) =
        found.map_or_else(|| (0, Err(why())), |(rank, element, change)| (rank, Ok((vec![element], change))));
    let (fingerprint, stored, mut assessment) = assessed.swap_remove(rank);
    if let Ok((elements, _)) = &found {
        put_first(&mut assessment, elements[0], matcher.scorer(stored).score(elements[0]));
    }
    Outcome { found, fingerprint, assessment }
}

fn only(elements: Vec<Element>) -> Option<Element> {
    (elements.len() == 1).then(|| elements[0])
}

fn stands_as_before(stored: &Fingerprint, element: Element) -> bool {
    is_in_its_container(stored, element) && home::is_at_home(stored, element, Witness::None)
}

/// The elements with the control's identity, or else those whose caption differs from it only in a number.
fn same_words<'a>(stored: &Fingerprint, matcher: &Matcher<'a>) -> Vec<Element<'a>> {
    let mut found = twins(stored, matcher.page);
    if found.is_empty() {
        found = matcher
            .page
            .candidates()
            .filter(|&element| differs_in_data(stored, element, Data::Numbers))
            .collect();
    }
    found.retain(|&element| {
        stored.position.is_none() && (stored.identity.is_distinctive() || looks_as_it_did(stored, element))
    });
    let says_data =
        |element: Element| learn(&stored.says, &pattern_of(element, Text), Data::NumbersAndNames).is_some();
    found.retain(|&element| !stored.is_fleeting() || stored.says.is_empty() || says_data(element));
    preferring(found, Element::is_usable)
}

fn differs_in_data(stored: &Fingerprint, element: Element, data: Data) -> bool {
    let is_data = |property: Property| {
        Property::CAPTIONS.contains(&property)
            && !stored.identity[property].is_empty()
            && element.has(property)
            && [&stored.identity[property], &stored.hints[property]]
                .into_iter()
                .any(|old| learn(old, &pattern_of(element, property), data).is_some())
    };
    Identity::PROPERTIES
        .into_iter()
        .all(|property| stored.identity.fits_in(element, property) || is_data(property))
        && stored.in_dialog == is_in_dialog(element)
        && stored.anchors.iter().all(|anchor| anchor.holds(element))
}

/// Whether the element that the captured `By` selects may be the control.
fn could_be<'a>(matcher: &Matcher<'a>, stored: &Fingerprint, element: Element<'a>) -> bool {
    if differs_in_data(stored, element, Data::NumbersAndNames) && stored.says.is_empty() {
        return matcher.objection_to_a_twin(stored, element).is_none();
    }
    matcher.assess_among(stored, std::iter::once(element)).confidence
        >= PLAUSIBLE.min(matcher.model.threshold)
}

/// The control with its other face, where the test has just used it.
fn toggled<'a>(matcher: &Matcher<'a>, question: &Question, stored: &Fingerprint) -> Option<Element<'a>> {
    question.seen_at.filter(|address| *address == matcher.page.address)?;
    let target = matcher.target(stored, &stored.hints);
    let is_in_its_place = |element: Element| {
        [TestId, Id].into_iter().any(|property| stored.identity.is_named_alike(element, property))
            || element.raw(Path) == stored.hints[Path]
    };
    let is_other_face = |&element: &Element<'a>| {
        element.kind() == stored.kind()
            && element.raw(Tag) == stored.hints[Tag]
            && opposites::are_two_faces(target.caption(), element.caption())
            && is_in_its_place(element)
            && home::is_at_home(stored, element, Witness::None)
            && matcher.objection_to_a_twin(stored, element).is_none()
    };
    only(matcher.page.candidates().filter(is_other_face).collect())
}

fn put_first<'a>(assessment: &mut Assessment<'a>, element: Element<'a>, score: f32) {
    let displaced = assessment.best.replace(Contender { element, score, objection: None });
    assessment.others.splice(..0, displaced);
    assessment.others.retain(|other| !other.element.is_one_with(element));
}
