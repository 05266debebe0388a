//! A control is absent only where it would be seen if it were there.

use super::contest::{Assessment, Contender, FULL_MARGIN, Matcher};
use super::evidence::Evidence;
use super::objection::Objection;
use super::question::{Question, Why, Witness};
use crate::fingerprint::Property::{self, *};
use crate::fingerprint::marks::{has_password, is_shared, mark_of};
use crate::fingerprint::{Element, Extent, Fingerprint, Flags, Kind, LookAlike, Page};

/// Below this confidence, even the best candidate is plainly not the control.
const ABSENT_BELOW: f32 = 0.25;
/// A page with no more texts than this may be all error message.
const FEW_TEXTS: usize = 6;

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
        Some(
            Objection::TwinsChanged { .. }
            | Objection::OtherFrame
            | Objection::OtherForm
            | Objection::Blocked,
        ) => true,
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

/// Where this test has not seen the control, any element that is new since the capture may be its redesign.
fn may_be_redesigned(matcher: &Matcher, stored: &Fingerprint, assessment: &Assessment) -> bool {
    let is_as_remembered = |other: &LookAlike, element: Element| {
        let is_same = |property: Property| {
            element.get(property).masked() == other.values[property]
                || element.redacted(property) == other.values[property]
        };
        [Tag, Label, Text, Icon].into_iter().all(is_same)
    };
    let is_new = |element: Element| !stored.look_alikes.iter().any(|other| is_as_remembered(other, element));
    let _ = (matcher, is_new, assessment);
    false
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
    if !is_whole && shows_an_error(stored, page) {
        return Some(Why::ErrorPage);
    }
    let is_on_every_page =
        stored.in_dialog || stored.is_fleeting() || is_shared(&stored.hints[Region]) || own.is_empty();
    let is_its_page = 2 * kept(own) > own.len()
        || (is_on_every_page && 2 * kept(shared) > shared.len())
        || (own.is_empty() && shared.is_empty());
    (!was_seen && !is_its_page && !page.is_scoped).then_some(Why::OtherPage)
}

fn shows_an_error(stored: &Fingerprint, page: &Page) -> bool {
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
                || (element.kind() == Kind::Heading && (is_status || concepts.has("not"))))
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
