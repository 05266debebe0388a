//! Tells when an element is another of the control's twins.

use super::objection::{Objection, Pair};
use crate::fingerprint::Property::*;
use crate::fingerprint::words::Words;
use crate::fingerprint::{
    Anchor, Element, Fingerprint, Flags, Identity, Kind, Reading, SEPARATOR, is_in_dialog, is_name,
};
use crate::matching::Target;

pub fn lacks_an_anchor(Pair { stored, target, element }: Pair) -> Option<Objection> {
    let anchor = stored.anchors.iter().find(|anchor| {
        is_contradicted(anchor, stored, target, element) || is_in_another_column(anchor, stored, element)
    })?;
    Some(Objection::Lacks(anchor.clone()))
}

pub fn other_key(Pair { stored, element, .. }: Pair) -> Option<Objection> {
    let key = stored.key.as_ref().filter(|_| element.has(Row))?;
    (!key.is_held_by(element) && key.others_remain(element.page)).then_some(Objection::OtherRecord)
}

/// Twins that only their order tells apart must all still be there, and the element in its position among them.
pub fn out_of_position(Pair { stored, element, .. }: Pair) -> Option<Objection> {
    let position = stored.position?;
    let now = Fingerprint {
        identity: Identity::of(element),
        in_dialog: is_in_dialog(element),
        ..Fingerprint::default()
    };
    let is_twin = |other: &Element| {
        now.is_twin(element, *other)
            && other.raw(Icon) == element.raw(Icon)
            && stored.anchors.iter().all(|anchor| anchor.holds(*other) == anchor.holds(element))
    };
    let twins: Vec<_> = element.page.candidates().filter(is_twin).collect();
    match twins.len() {
        found if found != position.of => Some(Objection::TwinsChanged { stored: position.of, found }),
        _ => twins
            .get(position.nth.wrapping_sub(1))
            .is_none_or(|nth| nth.index != element.index)
            .then_some(Objection::OtherPosition),
    }
}

/// A heading may be reworded, but a row with another name is another row.
fn is_contradicted(anchor: &Anchor, stored: &Fingerprint, target: &Target, element: Element) -> bool {
    if anchor.holds(element) {
        return false;
    }
    if anchor.hash.is_some() {
        // What an attribute told apart, a redesign may have taken away. Then the look-alikes decide.
        let is_attribute = matches!(anchor.source, Id | Name | TestId | Container | Link | Title);
        let has_same_pattern = *element.get(anchor.source).general() == *anchor.text;
        let is_in_caption = matches!(anchor.source, Text | Label) && {
            let numbers = target.get(anchor.source).words().numbers;
            numbers != 0 && numbers == element.caption().words().numbers
        };
        return if is_attribute { has_same_pattern } else { !is_in_caption };
    }
    let is_same_record = stored.key.as_ref().is_some_and(|key| key.is_held_by(element));
    let wanted = Words::of(&anchor.text).hashes;
    let is_around = |word: &u32| {
        [Row, Section, Lead, Column, Label, Text, Container, Id, Name]
            .iter()
            .any(|&property| element.get(property).words().has(*word))
    };
    let is_own = |word: &&u32| {
        let mut others = stored
            .look_alikes
            .iter()
            .map(|other| &other.values)
            .filter(|other| other[anchor.source] != stored.hints[anchor.source]);
        !others.any(|other| Words::of(&other[anchor.source]).has(**word))
    };
    match anchor.source {
        // Names are not translated.
        _ if (is_same_record && anchor.source != Column)
            || (target.is_translated && anchor.source != Row) =>
        {
            false
        }
        Row if wanted.is_empty() => element.has(Row),
        Row if element.has(Column) => {
            !wanted.iter().all(|&word| element.get(Row).words().has(word))
                || is_longer_name(anchor, target, element)
        }
        Column if element.has(Column) => {
            let found = element.get(Column).words();
            !wanted.iter().all(|&word| found.has(word))
                && !found.hashes.iter().all(|word| wanted.contains(word))
        }
        Column if stored.hints[Role].ends_with("cell") && element.raw(Role).ends_with("cell") => true,
        Row => !wanted.iter().all(is_around) || is_longer_name(anchor, target, element),
        Lead if matches!(stored.kind(), Kind::Field | Kind::Toggle) => {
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
    let (cells, row) = (element.get(Row).general(), target.get(Row).words());
    let extends = |cell: &str| {
        cell.contains(&*anchor.text) && Words::of(cell).hashes.iter().any(|&word| !row.has(word))
    };
    cells.split(SEPARATOR).any(extends)
}

/// Whether the row's name now stands in another column, while a remembered row still has its own in the old one.
fn is_in_another_column(anchor: &Anchor, stored: &Fingerprint, element: Element) -> bool {
    let (row, found) = (Reading::new(&*stored.hints[Row], Row), element.get(Row));
    let Some(column) =
        anchor.position_in(&row).filter(|&was| anchor.position_in(found).is_some_and(|is| is != was))
    else {
        return false;
    };
    let name_of = |row: &Reading| row.gists().get(column).copied();
    let others = stored
        .look_alikes
        .iter()
        .map(|other| &other.values[Row])
        .filter(|other| **other != stored.hints[Row]);
    let names: Vec<_> = others.filter_map(|other| name_of(&Reading::new(&**other, Row))).collect();
    found
        .parts()
        .nth(column)
        .is_some_and(|cell| is_name(cell) && !row.gists().contains(&Words::of(cell).gist))
        && element
            .page
            .flagged(Flags::RECORD)
            .any(|other| name_of(other.get(Row)).is_some_and(|name| names.contains(&name)))
}
