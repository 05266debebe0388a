//! Turns elements of a page into a form.

use super::SEPARATOR;
use super::anchor::{RecordKey, Selection};
use super::identity::{Identity, Kind, pattern_fits};
use super::mask::ANY;
use super::page::{Element, Flags};
use super::property::Property::{self, *};
use super::property::Syntax;
use super::stored::{Extent, Fingerprint, Position, is_in_dialog};

/// What differs from one record to the next.
const RECORD_DATA: [Property; 4] = [Row, Lead, Text, Neighbours];
/// Enough records to see what they share.
const SAMPLE: usize = 50;

impl Fingerprint {
    /// The form of one element, without its look-alikes.
    pub fn of_element(element: Element, any_text: bool) -> Self {
        let record = element.ancestors().find(|above| above.is(Flags::SCOPE)).and_then(record_around);
        let counterparts = record.map_or_else(Vec::new, |record| counterparts(element, record));
        let mut form = Self::bare(element);
        let mut barred = if any_text { vec![Text] } else { Vec::new() };
        if record.is_some() {
            form.keep_shared(element, &counterparts);
            if counterparts.is_empty() {
                barred.extend(RECORD_DATA.into_iter().chain([Section, Link]));
            }
        }
        if any_text {
            form = form.with_any_text();
        }
        let twins: Vec<_> = element
            .page
            .candidates()
            .filter(|&other| other.index != element.index && form.is_twin(element, other))
            .collect();
        let selection = Selection::run(element, twins.clone(), &counterparts, &barred);
        if !selection.twins.is_empty() {
            let before = selection.twins.iter().filter(|twin| twin.index < element.index).count();
            form.place = Some(Position { nth: before + 1, of: selection.twins.len() + 1 });
        }
        if selection
            .anchors
            .iter()
            .any(|anchor| matches!(anchor.source, Row | Section) && anchor.hash.is_none())
        {
            form.key = RecordKey::of(element, &twins).filter(|_| record.is_none());
        }
        Self { anchors: selection.anchors, ..form }
    }

    /// The form that the items of a list share, without its look-alikes. There must be an item.
    pub fn of_list(items: &[Element]) -> Self {
        let (first, rest) = (items[0], &items[1..]);
        let mut form = Self {
            extent: Extent::List,
            is_record: items.iter().all(|item| item.is(Flags::RECORD)),
            ..Self::bare(first)
        };
        form.keep_shared(first, rest);
        let is_item = |other: &Element| items.binary_search_by_key(&other.index, |item| item.index).is_ok();
        let others = first.page.candidates().filter(|other| !is_item(other) && form.fits(*other)).collect();
        let barred = [Row, Lead, Text, Label, Link, Title, Alt, Id, Name, TestId];
        let selection = Selection::run(first, others, rest, &barred);
        let is_kin =
            |other: &Element| form.identity.is_distinctive() || other.raw(Lineage) == first.raw(Lineage);
        if selection.twins.iter().any(is_kin)
            || (form.hints[Lineage].is_empty() && !selection.twins.is_empty())
        {
            form.extent = Extent::Selection;
        }
        Self { anchors: selection.anchors, ..form }
    }

    fn bare(element: Element) -> Self {
        let mut hints = element.values();
        hints[Row] = hints[Row].split(SEPARATOR).take(5).collect::<Vec<_>>().join(SEPARATOR);
        Self {
            identity: Identity::of(element),
            in_dialog: is_in_dialog(element),
            in_frame: element.page.in_frame,
            hints,
            rect: element.node.rect,
            language: element.page.language.clone(),
            ..Self::default()
        }
    }

    /// Elements without a name of their own are twins when they are styled or placed alike.
    pub fn is_twin(&self, element: Element, other: Element) -> bool {
        let is_alike =
            || other.raw(Class) == element.raw(Class) || other.raw(Lineage) == element.raw(Lineage);
        other.raw(Tag) == element.raw(Tag)
            && self.fits(other)
            && (self.identity.is_distinctive() || is_alike())
    }

    /// Forgets what belongs to one record, since the caller chooses the record.
    fn keep_shared(&mut self, element: Element, others: &[Element]) {
        [Before, After].into_iter().for_each(|property| self.hints[property].clear());
        for property in Identity::PROPERTIES {
            let own = &self.identity.0[property];
            let differing = others.iter().filter(|&&other| !self.identity.fits_in(other, property));
            let differing: Vec<String> =
                differing.take(SAMPLE).map(|other| other.get(property).general()).collect();
            // In rows that offer either Delete or Restore, Delete is still Delete.
            let is_one_of_a_few = self.extent == Extent::One
                && property.syntax() == Syntax::Prose
                && differing.len() < others.len().min(SAMPLE);
            let shared = if others.is_empty() {
                without_record_data(own, element, property)
            } else if differing.is_empty() || (is_one_of_a_few && element.kind() == Kind::Action) {
                continue;
            } else {
                let shared = differing
                    .iter()
                    .fold(own.clone(), |shared, other| shared_pattern(&shared, other, property));
                let is_command = self.extent == Extent::One
                    && property.syntax() == Syntax::Prose
                    && element.raw(Role) == "button";
                if shared == ANY && is_command { without_record_data(own, element, property) } else { shared }
            };
            if shared != *own {
                self.hints[property] = shared.replace(ANY, "").trim().into();
                self.identity.0[property] = shared;
            }
        }
        for property in [
            Class, Section, Column, Container, Icon, Drawing, Action, Lineage, Title, Alt, Row, Lead,
            Neighbours, Text, LinkMarks,
        ] {
            let is_identity =
                Identity::PROPERTIES.contains(&property) && !self.identity.0[property].is_empty();
            let is_data = RECORD_DATA.contains(&property) || property == Title || property == Alt;
            if is_identity {
                continue;
            } else if is_data && (others.is_empty() || matches!(property, Row | Neighbours)) {
                self.hints[property].clear();
            } else {
                self.hints[property] =
                    shared_parts(&self.hints[property], property, &others[..others.len().min(SAMPLE)]);
            }
        }
    }
}

/// The row or card that a container is, or is a part of.
fn record_around(scope: Element) -> Option<Element> {
    std::iter::once(scope)
        .chain(scope.ancestors().take(2).filter(|above| above.raw(Role) == "row"))
        .find(|at| at.is(Flags::RECORD))
}

/// The elements in the same place of the records beside this one.
fn counterparts<'a>(element: Element<'a>, record: Element<'a>) -> Vec<Element<'a>> {
    let steps = |from: Element<'a>, to: usize| {
        let steps = std::iter::once(from).chain(from.ancestors()).take_while(move |step| step.index != to);
        steps.map(|step| (step.raw(Tag), step.node.nth))
    };
    let beside = record.parent().into_iter().flat_map(Element::subtree);
    let records = beside.filter(|other| {
        other.index != record.index && other.is(Flags::RECORD) && other.raw(Lineage) == record.raw(Lineage)
    });
    let is_counterpart = |part: &Element<'a>, other: Element| {
        part.is(Flags::SHOWN)
            && part.raw(Lineage) == element.raw(Lineage)
            && steps(*part, other.index).eq(steps(element, record.index))
    };
    records
        .take(SAMPLE)
        .filter_map(|other| other.subtree().find(|part| is_counterpart(part, other)))
        .collect()
}

/// With no other record to compare with, a value is the record's own where the rest of the record repeats it.
fn without_record_data(value: &str, element: Element, property: Property) -> String {
    match property {
        _ if value.is_empty() => String::new(),
        Link => value.rfind('/').filter(|&last| last > 0).map_or(value.into(), |_| {
            let start = value[1..].find('/').map_or(0, |slash| slash + 2);
            format!("{}{ANY}", &value[..start])
        }),
        Text if element.raw(Role) != "button" && element.get(Text).words().concepts.actions().0 == 0 => {
            ANY.into()
        }
        Label | Text | Title | Alt => {
            let cells = element.get(Row).general();
            let cell = cells
                .split(SEPARATOR)
                .find(|cell| cell.len() > 1 && value.contains(cell) && (property != Text || *cell != value));
            cell.map_or(value.into(), |cell| value.replacen(cell, ANY, 1))
        }
        _ => value.into(),
    }
}

/// `Delete Ada` and `Delete Bob` share `Delete {any}`.
fn shared_pattern(ours: &str, theirs: &str, property: Property) -> String {
    if pattern_fits(ours, theirs, property) {
        return ours.into();
    }
    let words = |text| -> Vec<&str> { str::split_inclusive(text, [' ', '/', '-', '_']).collect() };
    let (start, end) = ours.split_once(ANY).unwrap_or((ours, ours));
    let start: String = words(start)
        .into_iter()
        .zip(words(theirs))
        .take_while(|(a, b)| a == b)
        .map(|(word, _)| word)
        .collect();
    let ends = words(end).into_iter().rev().zip(words(&theirs[start.len()..]).into_iter().rev());
    let length: usize = ends.take_while(|(a, b)| a == b).map(|(word, _)| word.len()).sum();
    format!("{start}{ANY}{}", &end[end.len() - length..])
}

/// The classes, words or headings of a masked value that all the others have too.
fn shared_parts(value: &str, property: Property, others: &[Element]) -> String {
    let separator = if matches!(property, Section | Column) { SEPARATOR } else { " " };
    let others: Vec<&str> = others.iter().map(|other| other.get(property).masked()).collect();
    let is_shared =
        |part: &&str| others.iter().all(|other| other.split(separator).any(|theirs| theirs == *part));
    value.split(separator).filter(is_shared).collect::<Vec<_>>().join(separator)
}
