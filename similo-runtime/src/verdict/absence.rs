//! A control is absent only where it would be seen if it were there.

use super::contest::{Assessment, Contender, FULL_MARGIN, Matcher};
use super::evidence::Evidence;
use super::objection::Objection;
use super::question::{Question, Why, Witness};
use crate::fingerprint::Property::{self, *};
use crate::fingerprint::marks::{has_password, is_shared, mark_of, mark_of_all};
use crate::fingerprint::mask::generalize;
use crate::fingerprint::{Element, Extent, Fingerprint, Flags, Kind, LookAlike, Page, titles_of};

/// Below this confidence, even the best candidate is plainly not the control.
const ABSENT_BELOW: f32 = 0.25;
/// Where the design is as it was, a new element that scores less is plainly not the control.
const SUSPECT_FROM: f32 = 5.0;
/// A page with no more texts than this may be all error message.
const FEW_TEXTS: usize = 6;

/// What an element says, and then how it is built and where it stands.
const DESIGN: [Property; 9] = [Role, Label, Text, Icon, Tag, Id, Drawing, Section, Region];

/// Whether the page shows just what it did at capture, but for the control. Then nothing on it can be the control.
pub fn is_all_that_left(question: &Question, page: &Page) -> bool {
    mark_of_all(page).is_some_and(|all| question.own().any(|(_, stored)| stored.page.rest == all))
}

/// Whether a candidate may be the control in other words.
pub fn may_be_there(
    matcher: &Matcher,
    question: &Question,
    stored: &Fingerprint,
    assessment: &Assessment,
) -> bool {
    // Two good candidates make each other unlikely, but not the control absent.
    let unrivalled =
        Evidence { margin: assessment.evidence.margin.max(FULL_MARGIN / 2.0), ..assessment.evidence };
    let is_likely = assessment.best.is_some()
        && matcher.model.calibration.confidence(&unrivalled) >= ABSENT_BELOW.min(matcher.model.threshold);
    let is_in_its_place = |element: Element| {
        [Slot, Path].into_iter().all(|property| element.raw(property) == stored.hints[property])
    };
    let is_unknowable = |other: &Contender| match other.objection {
        Some(Objection::TwinsChanged { .. }) => stored.identity.fits(other.element),
        Some(Objection::OtherFrame | Objection::OtherForm | Objection::Blocked) => true,
        None | Some(Objection::Unrelated | Objection::OtherObject | Objection::OtherWord) => {
            stored.kind().is_control() && is_in_its_place(other.element)
        }
        _ => {
            question.by == Witness::Edited
                && stored.identity.is_distinctive()
                && stored.identity.fits(other.element)
        }
    };
    is_likely
        || assessment.others.iter().chain(&assessment.best).any(is_unknowable)
        || (question.seen_at.is_none() && may_be_redesigned(matcher, stored, assessment))
}

/// Where this test has not seen the control, an element that is new since the capture may be its redesign.
fn may_be_redesigned(matcher: &Matcher, stored: &Fingerprint, assessment: &Assessment) -> bool {
    let is_remembered = |element: Element, properties: &[Property]| {
        stored.look_alikes.iter().any(|other| is_as_remembered(other, element, properties))
    };
    let is_left = |other: &&LookAlike| {
        matcher.page.candidates().any(|element| is_as_remembered(other, element, &DESIGN))
    };
    let is_redesigned = 2 * stored.look_alikes.iter().filter(is_left).count() < stored.look_alikes.len();
    let may_be_it = |it: &&Contender| {
        let is_twin = stored.identity.fits(it.element);
        let is_new = || !is_remembered(it.element, if is_twin { &DESIGN } else { &DESIGN[..4] });
        let is_in_a_like_record = !is_redesigned
            && it.element.raw(Lineage) == stored.hints[Lineage]
            && titles_of(it.element).any(|(holder, _)| holder.is_record());
        match &it.objection {
            Some(Objection::OtherRecord) => false,
            Some(Objection::OtherHome(_) | Objection::Lacks(_)) if is_in_a_like_record => false,
            _ if is_redesigned => is_new(),
            Some(Objection::Unrelated | Objection::OtherAction { .. } | Objection::GraveAction(_)) => {
                it.score >= SUSPECT_FROM + 3.0 && is_new()
            }
            _ => it.score >= SUSPECT_FROM && is_new(),
        }
    };
    let mut nearest: Vec<&Contender> = assessment.best.iter().chain(&assessment.others).collect();
    nearest.retain(|it| !matches!(it.objection, Some(Objection::OtherKind | Objection::Wrapper)));
    nearest.sort_by(|a, b| b.score.total_cmp(&a.score));
    nearest.iter().take(2).any(may_be_it)
}

fn is_as_remembered(other: &LookAlike, element: Element, properties: &[Property]) -> bool {
    properties.iter().all(|&property| {
        let remembered = &other.values[property];
        element.get(property).general() == generalize(remembered, property.syntax())
            || (!element.page.secrets.is_empty() && element.redacted(property) == *remembered)
    })
}

/// Why the page proves no absence, if it does not.
pub fn doubt_about_the_page(question: &Question, page: &Page) -> Option<Why> {
    if question.own().any(|(_, stored)| is_partly_drawn(stored, page)) {
        return Some(Why::PartlyDrawn);
    }
    let marks: Vec<String> = page
        .flagged(Flags::SHOWN)
        .filter(|element| element.kind() != Kind::Content || element.is(Flags::OWN_TEXT))
        .filter_map(mark_of)
        .collect();
    let doubts =
        question.own().map(|(_, stored)| doubt_for(stored, page, &marks, question.seen_at.is_some()));
    doubts.collect::<Option<Vec<Why>>>()?.first().copied()
}

fn doubt_for(stored: &Fingerprint, page: &Page, marks: &[String], was_seen: bool) -> Option<Why> {
    let kept = |wanted: &[String]| wanted.iter().filter(|mark| marks.contains(mark)).count();
    let (own, shared) = (&stored.page.own, &stored.page.shared);
    // A form that is sent back with an error is still its page. A list that failed to load is not empty.
    let is_whole = stored.extent == Extent::One && kept(own) >= 2 && 4 * kept(own) >= 3 * own.len();
    if !is_whole && has_password(page) && !stored.page.has_password {
        return Some(Why::LoginPage);
    }
    if !is_whole && shows_an_error(stored, page, kept(own) == 0) {
        return Some(Why::ErrorPage);
    }
    let is_on_every_page =
        stored.in_dialog || stored.is_fleeting() || is_shared(&stored.hints[Region]) || own.is_empty();
    let is_its_page = 2 * kept(own) > own.len()
        || (is_on_every_page && 2 * kept(shared) > shared.len())
        || (own.is_empty() && shared.is_empty());
    (!was_seen && !is_its_page && !page.is_scoped).then_some(Why::OtherPage)
}

/// "Not found" is an error on a strange page, and "No orders" an answer on the control's own.
fn shows_an_error(stored: &Fingerprint, page: &Page, is_strange: bool) -> bool {
    let texts =
        || page.flagged(Flags::SHOWN | Flags::OWN_TEXT).filter(|element| !is_shared(element.raw(Region)));
    let is_blank =
        !page.flagged(Flags::SHOWN).any(|element| element.is(Flags::OWN_TEXT) || element.kind().is_control());
    let is_small = texts().nth(FEW_TEXTS).is_none();
    let is_prominent = |element: &Element| {
        is_small
            || element.kind() == Kind::Heading
            || element.raw(Region).contains("alert")
            || element.ancestors().take(3).any(|above| above.raw(Role) == "spanning-row")
    };
    let says_so = |element: Element| {
        let (text, concepts) = (element.raw(Text), element.get(Text).words().concepts);
        let is_status =
            text.split([' ', ':']).take(2).any(|word| matches!(word.parse(), Ok(400..=404 | 500..=504)));
        let is_known = mark_of(element).is_some_and(|mark| stored.page.own.contains(&mark));
        !element.kind().is_control()
            && !is_known
            && (concepts.has("failure")
                || (element.kind() == Kind::Heading && (is_status || (is_strange && concepts.has("not")))))
    };
    let had_anything = !stored.page.own.is_empty() || !stored.page.shared.is_empty();
    page.status >= 400
        || page.address.starts_with("chrome-error:")
        || (is_blank && had_anything)
        || texts().filter(is_prominent).any(says_so)
}

/// Whether the control would be in a list that draws only the items in view.
pub fn is_partly_drawn(stored: &Fingerprint, page: &Page) -> bool {
    page.flagged(Flags::PARTLY_DRAWN | Flags::CANDIDATE).any(|list| {
        list.subtree().take(200).any(|item| {
            item.raw(Lineage) == stored.hints[Lineage]
                || (item.raw(Role) == stored.hints[Role]
                    && item.raw(Class) == stored.hints[Class]
                    && item.has(Role))
        })
    })
}
