//! What may pass without a review. Nothing here scores, so a probe is enough.

use super::list;
use super::question::{Question, Standing, Witness};
use super::{home, wording};
use crate::fingerprint::Property::{self, *};
use crate::fingerprint::mask::TYPED;
use crate::fingerprint::{Element, Extent, Fingerprint, Flags, Kind, Page, Reading, words_of};

/// What the caller's `By` matches that a person can see. One that is blocked loses to one that is not.
pub fn selected(page: &Page, is_list: bool) -> Vec<Element<'_>> {
    if is_list {
        // A row such as "No results" spans its table.
        return list::in_view(
            page.flagged(Flags::IN_SCOPE | Flags::SELECTED).filter(|item| item.raw(Role) != "spanning-row"),
        );
    }
    preferring(page.flagged(Flags::CANDIDATE | Flags::SELECTED).collect(), Element::is_usable)
}

/// The fingerprint that the page has as it was accepted, with its element or its items.
pub fn unchanged<'a>(
    question: &Question,
    page: &'a Page,
    selected: &[Element<'a>],
) -> Option<(usize, Vec<Element<'a>>)> {
    let known = |is_accepted: bool| {
        question.fingerprints.iter().enumerate().filter(move |(at, stored)| {
            stored.in_frame == page.in_frame
                && match question.standing(*at) {
                    Standing::Accepted => is_accepted,
                    Standing::Proposed => !is_accepted,
                    Standing::Borrowed(address) => !is_accepted && *address == page.address,
                }
        })
    };
    [true, false].into_iter().find_map(|is_accepted| {
        let at_home = |(at, stored): (usize, &Fingerprint)| Some((at, at_home(stored, page, question.by)?));
        let at_home: Vec<_> = known(is_accepted).filter_map(at_home).collect();
        let are_selected = |elements: &[Element]| match question.fingerprints[0].extent {
            Extent::One => selected.iter().any(|other| other.index == elements[0].index),
            _ => indexes(elements).eq(indexes(selected)),
        };
        let is_free = |stored: usize| {
            !question.by_must_select() && (selected.is_empty() || question.fingerprints[stored].overrules_by)
        };
        let agreed = preferring(at_home.iter().collect(), |(_, elements)| are_selected(elements));
        let witnessed = || {
            known(is_accepted)
                .find(|(_, stored)| is_witnessed(stored, selected))
                .map(|(at, _)| (at, selected.to_vec()))
        };
        match agreed.first() {
            Some((_, elements))
                if agreed.iter().any(|(_, others)| !indexes(others).eq(indexes(elements))) =>
            {
                None
            }
            Some(found @ (_, elements))
                if are_selected(elements)
                    && (selected.len() == elements.len() || question.by == Witness::Captured) =>
            {
                Some((*found).clone())
            }
            Some(found @ (stored, _)) if is_free(*stored) => Some((*found).clone()),
            // The `By` vouches for an element in any home, unless the control is at home elsewhere.
            Some((_, elements))
                if question.by == Witness::Captured && !list::is_part_of(elements, selected) =>
            {
                None
            }
            _ => witnessed(),
        }
    })
}

fn indexes<'e>(elements: &'e [Element]) -> impl Iterator<Item = usize> + 'e {
    elements.iter().map(|element| element.index)
}

/// Those that pass the test, or all if none does.
pub fn preferring<T: Copy>(mut all: Vec<T>, is_better: impl Fn(T) -> bool) -> Vec<T> {
    if all.len() > 1 && all.iter().any(|&one| is_better(one)) {
        all.retain(|&one| is_better(one));
    }
    all
}

fn is_witnessed(stored: &Fingerprint, selected: &[Element]) -> bool {
    match (stored.extent, selected) {
        (Extent::One, &[element]) => {
            let stored = &*stored.with_any_typed();
            let is_in_position = || {
                stored.position.is_none()
                    || in_position(stored, twins(stored, element.page))
                        .is_some_and(|nth| nth.index == element.index)
            };
            // The test reads a text for itself, but a control's words say which control it is.
            let says_enough = if element.kind().is_control() {
                says_the_same(stored, element)
            } else {
                !wording::outcome_changed(stored, element)
            };
            stored.fits(element) && is_pictured_alike(stored, element) && says_enough && is_in_position()
        }
        (Extent::One, _) => false,
        _ => list::is_witnessed(stored, selected),
    }
}

/// The one element, or the items, that a person would see as they were accepted.
pub fn at_home<'a>(stored: &Fingerprint, page: &'a Page, by: Witness) -> Option<Vec<Element<'a>>> {
    if stored.extent != Extent::One {
        return list::at_home(stored, page);
    }
    let twins = twins(stored, page);
    let twins = if stored.position.is_some() { vec![in_position(stored, twins)?] } else { twins };
    let is_as_accepted =
        |&element: &Element| is_as_accepted(stored, element, by) && !is_displaced(stored, element);
    let fitting = preferring(twins.into_iter().filter(is_as_accepted).collect(), |element| {
        has_its_classes(stored, element)
    });
    // Twins that came after the capture are told apart by the hints.
    let fitting =
        preferring(fitting, |element| has_same(stored, element, &[Section, Row, Region, Column, Container]));
    // A probe finds an element that has no name by its class.
    let is_complete =
        |element| page.is_survey || stored.identity.is_distinctive() || has_its_classes(stored, element);
    (fitting.len() == 1 && is_complete(fitting[0])).then_some(fitting)
}

pub fn is_as_accepted(stored: &Fingerprint, element: Element, by: Witness) -> bool {
    says_the_same(stored, element)
        && !wording::outcome_changed(stored, element)
        && home::is_at_home(stored, element, by)
        && is_pictured_alike(stored, element)
        && (stored.identity.is_distinctive() || looks_as_it_did(stored, element))
}

/// The elements that have the stored identity.
pub fn twins<'a>(stored: &Fingerprint, page: &'a Page) -> Vec<Element<'a>> {
    let is_distinctive = stored.identity.is_distinctive();
    let is_alike = |element: Element| {
        is_distinctive
            || element.raw(Lineage) == stored.hints[Lineage]
            || element.get(Class).masked() == stored.hints[Class]
            || (stored.position.is_none() && says_it_alone(stored, element))
    };
    // Format 1 counted what is clipped away or blocked. Other fonts move it a little, and a closed drawer far.
    let stands_as_then = |element: Element| {
        let (then, now) = (stored.rect, element.node.rect);
        (now.x - then.x).abs() <= 30.0 + then.x.abs() / 10.0
            && (now.y - then.y).abs() <= 30.0 + then.y.abs() / 4.0
    };
    let is_as_in_format_1 = |element: Element| {
        stored.identity.is_format_1 && (stored.position.is_some() || stands_as_then(element))
    };
    let is_in_view = |element: Element| {
        if is_as_in_format_1(element) {
            !element.is(Flags::PROXIED) && (element.is(Flags::SHOWN) || element.is(Flags::CLIPPED))
        } else {
            element.is(Flags::SHOWN)
        }
    };
    let alike = page.flagged(Flags::IN_SCOPE).filter(|&element| {
        element.raw(Tag) == stored.identity[Tag] && is_in_view(element) && is_alike(element)
    });
    let named: Vec<_> = alike
        .filter(|&element| {
            stored.identity.fits(element) && stored.anchors.iter().all(|anchor| anchor.holds(element))
        })
        .collect();
    let mut twins =
        preferring(named, |element| element.is_usable() || stored.was_blocked || is_as_in_format_1(element));
    twins.retain(|&element| stored.fits(element));
    twins
}

fn in_position<'a>(stored: &Fingerprint, twins: Vec<Element<'a>>) -> Option<Element<'a>> {
    let position = stored.position.filter(|position| position.of == twins.len())?;
    twins.get(position.nth.checked_sub(1)?).copied()
}

/// The control, where it is in the page and does not show.
pub fn hidden<'a>(stored: &Fingerprint, page: &'a Page) -> Option<Element<'a>> {
    let out_of_view = page
        .flagged(Flags::IN_SCOPE)
        .filter(|element| element.is(Flags::HIDDEN) || element.is(Flags::CLIPPED));
    let is_in_its_place = |element: Element| {
        !stored.identity.is_format_1
            && is_in_its_container(stored, element)
            && is_as_accepted(stored, element, Witness::None)
    };
    let is_it = |&element: &Element| {
        stored.fits(element)
            && ((element.is(Flags::SELECTED) && !stored.overrules_by) || is_in_its_place(element))
    };
    preferring(out_of_view.filter(is_it).collect(), |element| element.is(Flags::SELECTED)).first().copied()
}

/// Whether the element would stand in for a control that is only hidden. A link to the same place may.
pub fn is_displaced(stored: &Fingerprint, element: Element) -> bool {
    let is_same_link = |hidden: Element| element.has(Link) && hidden.raw(Link) == element.raw(Link);
    let is_as_good = |hidden: Element| {
        !hidden.is(Flags::SELECTED)
            && stored.fits(element)
            && is_in_its_container(stored, element)
            && home::is_at_home(stored, element, Witness::None)
    };
    !element.is(Flags::SELECTED)
        && hidden(stored, element.page).is_some_and(|hidden| {
            hidden.index != element.index && !is_same_link(hidden) && !is_as_good(hidden)
        })
}

pub fn is_in_its_container(stored: &Fingerprint, element: Element) -> bool {
    has_same(stored, element, &[Container])
}

fn says_the_same(stored: &Fingerprint, element: Element) -> bool {
    let words = || {
        element.raw(words_of(element).unwrap_or(if element.kind() == Kind::Content { Text } else { Lead }))
    };
    stored.says.is_empty() || element.page.reads_as(&stored.says, words(), element.counts())
}

/// Words of its own are enough to know an element by, in any style.
fn says_it_alone(stored: &Fingerprint, element: Element) -> bool {
    Reading::new(&*stored.hints[Text], Text).words().gist != 0
        && !stored.says.is_empty()
        && says_the_same(stored, element)
}

/// An element with no name of its own is only known by where it stands and what it looks like.
pub fn looks_as_it_did(stored: &Fingerprint, element: Element) -> bool {
    let is_kept = |property| stored.hints[property].is_empty() || has_same(stored, element, &[property]);
    let has_its_words =
        Reading::new(&*stored.hints[Text], Text).words().gist != 0 && has_same(stored, element, &[Text]);
    let is_marked = !stored.anchors.is_empty() || !stored.hints[Class].is_empty() || is_kept(Section);
    let stands_as_before =
        element.raw(Lineage) == stored.hints[Lineage] && is_marked && is_kept(Lead) && is_kept(Column);
    // A labelled value is the same one in any style.
    let is_labelled = !stored.hints[Column].is_empty()
        || (!stored.hints[Lead].is_empty() && has_same(stored, element, &[Text]));
    is_pictured_alike(stored, element)
        && if has_its_classes(stored, element) {
            has_its_words || stands_as_before
        } else {
            stands_as_before && (is_labelled || has_its_words)
        }
}

fn is_pictured_alike(stored: &Fingerprint, element: Element) -> bool {
    let is_kept = |property| stored.hints[property].is_empty() || has_same(stored, element, &[property]);
    !stored.is_known_by_its_picture()
        || (is_kept(Icon)
            && (stored.hints[Drawing].is_empty() || stored.hints[Drawing] == element.raw(Drawing)))
}

pub fn has_its_classes(stored: &Fingerprint, element: Element) -> bool {
    let found = element.get(Class).masked();
    stored.hints[Class].split(' ').all(|class| {
        class.is_empty() || class.contains(TYPED) || found.split(' ').any(|other| other == class)
    })
}

/// The same words, whatever the numbers, and with or without what the test typed.
fn has_same(stored: &Fingerprint, element: Element, properties: &[Property]) -> bool {
    properties.iter().all(|&property| {
        let hint = Reading::new(&*stored.hints[property], property);
        // Format 1 did not read the row that heads a group of rows.
        let may_have_gained =
            stored.identity.is_format_1 && property == Section && element.raw(Lineage).contains("/tr");
        let is_alike = |found: &Reading| {
            (hint.is_empty() == found.is_empty() && found.gists().starts_with(hint.gists()))
                || (may_have_gained
                    && found.gists().get(1..).is_some_and(|rest| hint.gists().starts_with(rest)))
        };
        is_alike(element.get(property)) || is_alike(&Reading::new(&*element.redacted(property), property))
    })
}

/// Whether a page that the test is not in has the control.
pub fn is_on(stored: &Fingerprint, page: &Page) -> bool {
    at_home(stored, page, Witness::None).is_some()
        || (stored.identity.is_distinctive() && twins(stored, page).len() == 1)
}
