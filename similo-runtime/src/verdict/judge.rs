//! The one function that says which element is the control: for a probe and a survey, an element and a list.

use super::contest::{Assessment, Matcher};
use super::question::{Change, Question, Verdict, Why, Witness};
use super::unchanged::{selected, unchanged};
use super::{Model, absence, changed, list};
use crate::fingerprint::{Element, Extent, Page};
use crate::matching::Rarity;

/// What a search of the whole page makes of the fingerprints, whatever the `By` is allowed to decide.
pub(super) struct Outcome<'a> {
    pub found: Result<(Vec<Element<'a>>, Change), Why>,
    pub fingerprint: usize,
    pub assessment: Assessment<'a>,
}

/// `rarity` is only asked for when something has changed.
pub fn judge<'a>(
    question: &Question,
    page: &'a Page,
    model: &'a Model,
    rarity: impl FnOnce() -> &'a Rarity,
) -> Verdict<'a> {
    let is_list = question.fingerprints[0].extent != Extent::One;
    let selected = if question.by == Witness::None { Vec::new() } else { selected(page, is_list) };
    if let Some((fingerprint, elements)) = unchanged(question, page, &selected) {
        return Verdict::Unchanged { elements, fingerprint };
    }
    if !page.is_survey {
        return Verdict::NeedsSurvey;
    }
    let matcher = Matcher { page, model, rarity: rarity(), wants: question.wants };
    let Outcome { found, fingerprint, assessment } = if is_list {
        list::search(&matcher, question, &selected)
    } else {
        changed::search(&matcher, question, &selected)
    };
    let by_decides = matches!(question.by, Witness::State | Witness::Edited);
    // An edited `By` may be a typing error, until it has found something.
    let is_vouched_for =
        question.by == Witness::State || (question.by == Witness::Edited && question.seen_at.is_some());
    let evidence = || absence::doubt_about_the_page(question, page);
    let found = match found {
        _ if by_decides && (selected.len() == 1 || (is_list && !selected.is_empty())) => {
            Ok((selected, Change::Chosen))
        }
        _ if by_decides && selected.len() > 1 => Err(Why::ByIsAmbiguous(selected.len())),
        // What the `By` asks for is gone, though the control may be there in another state.
        Ok(_) | Err(Why::Hidden) if is_vouched_for => Err(Why::Absent),
        _ if is_vouched_for => Err(evidence().unwrap_or(Why::Absent)),
        Ok((elements, _))
            if question.by_must_select()
                && !elements.iter().all(|it| selected.iter().any(|other| other.index == it.index)) =>
        {
            Err(Why::ByMissesIt)
        }
        Err(why)
            if why.is_absent()
                && !selected.is_empty()
                && !question.own().all(|(_, stored)| stored.overrules_by) =>
        {
            Err(Why::BySelectsAnother)
        }
        Err(Why::Absent) => Err(evidence().unwrap_or(Why::Absent)),
        Err(Why::Unclear) if assessment.confidence < absence::ABSENT_BELOW => {
            Err(evidence().unwrap_or(Why::Unclear))
        }
        found => found,
    };
    match found {
        Ok((elements, change)) => Verdict::Changed { elements, fingerprint, change, assessment },
        Err(why) => Verdict::Missing { why, fingerprint, assessment },
    }
}
