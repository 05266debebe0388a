//! Makes the form of an element, and remembers the elements that could be taken for it.

use super::judge::{Judge, LEAST_SCORE};
use crate::fingerprint::Property::*;
use crate::fingerprint::{Element, Form, SEPARATOR, Values};

const LOOK_ALIKES: usize = 8;
/// Of rows that differ only in their data, a few stand for all.
const OF_ONE_IDENTITY: usize = 3;

pub fn capture<'a>(judge: &Judge<'a>, element: Element<'a>, any_text: bool) -> Form {
    let mut form = Form::of_element(element, any_text);
    form.look_alikes =
        look_alikes(judge, &form, |other| other.is_one_with(element) || other.contains(element));
    form
}

/// There must be an item.
pub fn capture_list<'a>(judge: &Judge<'a>, items: &[Element<'a>]) -> Form {
    let mut form = Form::of_list(items);
    let is_part = |other: Element| {
        let before = items.partition_point(|item| item.index <= other.index);
        (before > 0 && items[before - 1].contains(other))
            || items.get(before).is_some_and(|item| other.contains(*item))
    };
    form.look_alikes = look_alikes(judge, &form, is_part);
    // The records of any list are the caller's to choose, and are not stored.
    for other in &mut form.look_alikes {
        [Row, Lead, Text]
            .into_iter()
            .filter(|&property| form.hints[property].is_empty())
            .for_each(|property| other[property].clear());
    }
    form.look_alikes.dedup();
    form
}

fn look_alikes<'a>(judge: &Judge<'a>, form: &Form, is_own: impl Fn(Element) -> bool) -> Vec<Values> {
    let mut scorer = judge.scorer(form);
    let mut ranking = scorer.rank(judge.page.candidates());
    let mut kept: Vec<(Element, Values)> = Vec::new();
    let mut twins = 0;
    while let Some(next) =
        ranking.next(&scorer).filter(|next| next.score >= LEAST_SCORE && kept.len() < LOOK_ALIKES)
    {
        let other = next.element;
        let is_twin = form.identity.fits(other);
        if (is_twin && twins == OF_ONE_IDENTITY)
            || is_own(other)
            || kept.iter().any(|(element, _)| element.is_one_with(other))
        {
            continue;
        }
        twins += usize::from(is_twin);
        let values = Values::from_fn(|property| match property {
            _ if !Form::LOOK_ALIKE_PROPERTIES.contains(&property) => String::new(),
            // What the form leaves out says nothing for or against a candidate.
            Row | Lead if form.hints[property].is_empty() && !form.identity.is_distinctive() => String::new(),
            Row => other.get(Row).masked().split(SEPARATOR).take(5).collect::<Vec<_>>().join(SEPARATOR),
            _ => other.get(property).masked(),
        });
        if kept.iter().all(|(_, known)| *known != values) {
            kept.push((other, values));
        }
    }
    kept.into_iter().map(|(_, values)| values).collect()
}
