//! A control is absent only where it would be seen if it were there.

use super::contest::{Assessment, Contender, FULL_MARGIN, LEAST_SCORE, Matcher};
use super::evidence::Evidence;
use super::objection::Objection;
use super::question::{Question, Why, Witness};
use crate::fingerprint::Property::{self, *};
use crate::fingerprint::marks::{has_password, is_shared, mark_of, mark_of_all};
use crate::fingerprint::mask::generalize;
use crate::fingerprint::words::Words;
use crate::fingerprint::{
    Element, Extent, Fingerprint, Flags, Holder, Kind, LookAlike, Page, Reading, record_name, titles_of,
};

/// Below this confidence, even the best candidate is plainly not the control.
pub const ABSENT_BELOW: f32 = 0.25;
/// Where the design is as it was, a new element that scores less is plainly not the control.
const SUSPECT_FROM: f32 = 5.0;
/// A page with no more texts than this may be all error message.
const FEW_TEXTS: usize = 6;
/// A page with no more controls than this may only stand in the way of the real one.
const FEW_CONTROLS: usize = 3;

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
        _ if question.seen_at.is_none() && may_be_its_record(stored, other.element) => true,
        _ if stored.has_its_key(other.element) && stored.identity.fits(other.element) => true,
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
        || (question.seen_at.is_none()
            && !has_lost_its_record(stored, matcher.page)
            && may_be_redesigned(matcher, stored, assessment))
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
    let is_new = |element: Element| {
        let is_marked = |mark: String| stored.page.own.contains(&mark) || stored.page.shared.contains(&mark);
        if stored.identity.fits(element) {
            !is_remembered(element, &DESIGN)
        } else {
            !is_remembered(element, &DESIGN[..4])
                && (is_redesigned || !mark_of(element).is_some_and(is_marked))
        }
    };
    // A select may have become a button or a group of radio buttons, and a button may have new words in its old place.
    let is_its_heir = |element: Element| {
        let has_same = |ours: &str, theirs: &Reading| Words::of(ours).gist == theirs.words().gist;
        let is_named_alike = element.raw(Role) != stored.hints[Role]
            && (element.kind().is_control() || element.is(Flags::COMPOSITE) || element.raw(Tag) == "legend")
            && Words::of(stored.identity.caption()).gist != 0
            && has_same(stored.identity.caption(), element.caption());
        let is_in_its_company = || {
            element.raw(Role) == stored.hints[Role]
                && !stored.identity.fits(element)
                && element.raw(Lineage) != stored.hints[Lineage]
                && [Before, After, Region].into_iter().all(|it| has_same(&stored.hints[it], element.get(it)))
        };
        (is_named_alike || is_in_its_company()) && is_new(element)
    };
    let may_be_it = |it: &&Contender| {
        let is_new = || is_new(it.element);
        let is_in_a_like_record = !is_redesigned
            && it.element.raw(Lineage) == stored.hints[Lineage]
            && titles_of(it.element).any(|(holder, _)| holder.is_record());
        match &it.objection {
            Some(Objection::OtherRecord) => false,
            Some(Objection::OtherHome(_) | Objection::Lacks(_)) if is_in_a_like_record => false,
            _ if is_redesigned => {
                let is_as_shared = is_shared(it.element.raw(Region)) == is_shared(&stored.hints[Region]);
                (is_as_shared || it.score >= LEAST_SCORE) && is_new()
            }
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
        || (stored.kind().is_control() && matcher.page.candidates().any(is_its_heir))
}

/// Whether no word of the name of the control's table row is left on the page.
fn has_lost_its_record(stored: &Fingerprint, page: &Page) -> bool {
    let title = stored.home.title(Holder::is_record).filter(|_| stored.hints[Lineage].contains("/tr/"));
    title.map(|title| Words::of(&title.text)).is_some_and(|name| {
        // A message may say that it was removed.
        let says_it = |element: Element| {
            !element.raw(Region).contains("alert")
                && element.raw(Role) != "status"
                && name.hashes.iter().any(|&word| element.get(Text).words().has(word))
        };
        name.gist != 0 && !page.flagged(Flags::SHOWN | Flags::OWN_TEXT).any(says_it)
    })
}

/// "Ann Lee" may now read "Ann Lee (you)" or "Ann L…", unless such a row was there before.
fn may_be_its_record(stored: &Fingerprint, element: Element) -> bool {
    let Some((title, name)) = stored.home.title(Holder::is_record).zip(record_name(element)) else {
        return false;
    };
    let is_cut = name
        .strip_suffix('…')
        .or(name.strip_suffix("..."))
        .is_some_and(|start| title.text.starts_with(start));
    let is_marked =
        name.strip_prefix(&*title.text).is_some_and(|rest| rest.starts_with(" (") || rest.starts_with('.'));
    (is_cut || is_marked)
        && stored.identity.fits(element)
        && !stored.look_alikes.iter().any(|other| other.values[Row].contains(name))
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
    let is_own = |element: &Element| !is_shared(element.raw(Region));
    let is_new = |element: &Element| !mark_of(*element).is_some_and(|mark| own.contains(&mark));
    let asks_to_log_in = |element: Element| {
        element.kind() == Kind::Heading
            && element.caption().words().concepts.has("log-in")
            && is_new(&element)
    };
    let is_strange = 2 * kept(own) <= own.len() && !own.is_empty() && !was_seen;
    if (!is_whole && has_password(page) && !stored.page.has_password)
        || (is_strange && page.candidates().filter(is_own).any(asks_to_log_in))
    {
        return Some(Why::LoginPage);
    }
    // A button that was never seen may be in the part that failed to load.
    let may_be_lost = !is_whole || (!was_seen && stored.kind().is_control());
    if may_be_lost && shows_an_error(stored, page, kept(own) == 0) {
        return Some(Why::ErrorPage);
    }
    if !was_seen && has_lost_its_list(stored, page) {
        return Some(Why::ListIsMissing);
    }
    let is_on_every_page =
        stored.in_dialog || stored.is_fleeting() || is_shared(&stored.hints[Region]) || own.is_empty();
    // A notice or a gate keeps the site's header, and has little else to use.
    let is_a_notice = || {
        let mut content = page.candidates().filter(is_own);
        let is_new = is_strange || (own.is_empty() && content.clone().any(|it| it.kind() == Kind::Field));
        let few = if is_shared(&stored.hints[Region]) { 0 } else { FEW_CONTROLS };
        is_new
            && content.clone().filter(|it| it.kind().is_control()).count() <= few
            && !content.any(|it| it.is(Flags::RECORD))
    };
    let is_its_page = 2 * kept(own) > own.len()
        || (is_on_every_page && 2 * kept(shared) > shared.len() && !is_a_notice())
        || (own.is_empty() && shared.is_empty());
    (!was_seen && !is_its_page && !page.is_scoped).then_some(Why::OtherPage)
}

/// Whether the whole list that had the control's row is missing, with nothing to say that it is empty.
fn has_lost_its_list(stored: &Fingerprint, page: &Page) -> bool {
    let content = || page.flagged(Flags::SHOWN).filter(|it| !is_shared(it.raw(Region)));
    let says_so = |element: Element| {
        let concepts = element.get(Text).words().concepts;
        element.is(Flags::OWN_TEXT)
            && (concepts.has("not") || concepts.has("empty") || element.raw(Text).starts_with("0 "))
    };
    let is_in_a_table = stored.hints[Lineage].contains("/tbody/tr") && !stored.hints[Column].is_empty();
    let is_in_a_list = is_in_a_table || stored.home.title(|holder| holder == Holder::Record).is_some();
    let is_left_of_it = |it: Element| match is_in_a_table {
        true => it.raw(Role) == "columnheader" || it.raw(Role) == "row",
        false => it.is(Flags::RECORD) || it.has(Row),
    };
    is_in_a_list
        && !page.is_scoped
        && !stored.in_dialog
        && !is_shared(&stored.hints[Region])
        && !content().any(|it| is_left_of_it(it) || stored.identity.fits(it) || says_so(it))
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
            && !element.raw(Home).starts_with("record")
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
