//! Tells when an element belongs to another row, card or section than the one that its anchors name.

use crate::fingerprint::Property::*;
use crate::fingerprint::mask::NUMBER;
use crate::fingerprint::words::Words;
use crate::fingerprint::{Anchor, Element, Fingerprint, Flags, Kind, Reading, SEPARATOR, is_name};
use crate::matching::Target;

/// A heading may be reworded, but a row with another name is another row.
pub fn is_contradicted(anchor: &Anchor, form: &Fingerprint, target: &Target, element: Element) -> bool {
    if anchor.holds(element) {
        return false;
    }
    if anchor.hash.is_some() {
        // What an attribute told apart, a redesign may have taken away. Then the look-alikes decide.
        let is_attribute = matches!(anchor.source, Id | Name | TestId | Container | Link | Title);
        let has_same_pattern = element.get(anchor.source).general() == anchor.text;
        let is_in_caption = matches!(anchor.source, Text | Label) && {
            let numbers = target.get(anchor.source).words().numbers;
            numbers != 0 && numbers == element.caption().words().numbers
        };
        return if is_attribute { has_same_pattern } else { !is_in_caption };
    }
    let is_same_record = form.key.as_ref().is_some_and(|key| key.is_held_by(element));
    let wanted = Words::of(&anchor.text).hashes;
    let is_around = |word: &u32| {
        [Row, Section, Lead, Column, Label, Text, Container, Id, Name]
            .iter()
            .any(|&property| element.get(property).words().has(*word))
    };
    let is_own = |word: &&u32| {
        let mut others = form
            .look_alikes
            .iter()
            .map(|other| &other.values)
            .filter(|other| other[anchor.source] != form.hints[anchor.source]);
        !others.any(|other| Words::of(&other[anchor.source]).has(**word))
    };
    match anchor.source {
        _ if is_same_record || target.is_translated => false,
        Row if element.has(Column) => {
            !wanted.iter().all(|&word| element.get(Row).words().has(word))
                || is_longer_name(anchor, target, element)
        }
        Column if element.has(Column) => {
            let found = element.get(Column).words();
            !wanted.iter().all(|&word| found.has(word))
                && !found.hashes.iter().all(|word| wanted.contains(word))
        }
        Column if form.hints[Role].ends_with("cell") && element.raw(Role).ends_with("cell") => true,
        Row => !wanted.iter().all(is_around) || is_longer_name(anchor, target, element),
        Lead if matches!(form.kind(), Kind::Field | Kind::Toggle) => {
            element.has(Lead) && !element.has(Label) && !wanted.iter().all(is_around)
        }
        Section | Lead | Column => {
            element.has(anchor.source)
                && !wanted.iter().filter(is_own).any(is_around)
                && !wanted.iter().all(is_around)
        }
        _ => false,
    }
}

/// "Ann Lee" is not "Ann", nor "Plan (copy)" "Plan", unless two cells have only been joined.
fn is_longer_name(anchor: &Anchor, target: &Target, element: Element) -> bool {
    let (cells, stored) = (element.get(Row).general(), target.get(Row).words());
    let extends = |cell: &str| {
        cell.contains(&anchor.text) && Words::of(cell).hashes.iter().any(|&word| !stored.has(word))
    };
    cells.split(SEPARATOR).any(extends)
}

/// "Ridge 2 tent" is not "Ridge 3 tent". A number at the end of a name may be fresh test data, until two rows differ in it.
pub fn has_another_model_number(form: &Fingerprint, element: Element) -> bool {
    form.anchors
        .iter()
        .filter(|anchor| anchor.source == Row && anchor.hash.is_none() && anchor.text.contains(NUMBER))
        .any(|anchor| {
            let name_in = |row: &Reading| Some(row.parts().nth(anchor.position_in(row)?)?.to_owned());
            let Some(stored) = name_in(&Reading::new(&*form.hints[Row], Row)) else { return false };
            let is_the_same = |other: Element| {
                name_in(other.get(Row)).map(|name| Words::of(&name).numbers == Words::of(&stored).numbers)
            };
            let words: Vec<&str> = stored.split(' ').collect();
            // A digit between two words, where it counts nothing and is no date.
            let is_model = words.windows(3).any(|three| {
                let is_word = |word: &str| {
                    word.chars().all(char::is_alphabetic) && Words::of(&format!("1 {word}")).gist != 0
                };
                let is_counted = three[2].ends_with('s')
                    || !is_name(three[2])
                    || matches!(three[2], "unread" | "left" | "of");
                matches!(three[1].as_bytes(), [b'0'..=b'9'])
                    && is_word(three[0])
                    && is_word(three[2])
                    && !is_counted
            });
            is_the_same(element) == Some(false)
                && (is_model || element.page.candidates().any(|other| is_the_same(other) == Some(true)))
        })
}

/// Whether the row's name now stands in another column, with another name where it stood.
pub fn is_named_elsewhere_in_row(form: &Fingerprint, element: Element) -> Option<usize> {
    let (stored, found) = (Reading::new(&*form.hints[Row], Row), element.get(Row));
    let anchor = form.anchors.iter().find(|anchor| anchor.source == Row)?;
    let (was, is) = (anchor.position_in(&stored)?, anchor.position_in(found)?);
    let is_new_name = |cell: &str| is_name(cell) && !stored.gists().contains(&Words::of(cell).gist);
    (was != is && found.parts().nth(was).is_some_and(is_new_name)).then_some(was)
}

/// Whether a remembered row still has its name in that column, so that the columns have not just moved.
pub fn columns_are_as_before(form: &Fingerprint, element: Element, column: usize) -> bool {
    let name_of = |row: &Reading| row.gists().get(column).copied();
    let names: Vec<_> = form
        .look_alikes
        .iter()
        .map(|other| &other.values)
        .filter(|other| other[Row] != form.hints[Row])
        .filter_map(|other| name_of(&Reading::new(&*other[Row], Row)))
        .collect();
    element
        .page
        .flagged(Flags::RECORD)
        .any(|row| name_of(row.get(Row)).is_some_and(|name| names.contains(&name)))
}
