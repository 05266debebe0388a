//! Turns elements of a page into a fingerprint.

use super::SEPARATOR;
use super::anchor::{Anchor, Selection};
use super::home::{Holder, Home, Title};
use super::identity::{Identity, Kind, pattern_fits, pattern_of};
use super::marks::{PageMarks, mark_of_text, rest_of};
use super::mask::ANY;
use super::page::{Element, Flags};
use super::property::Property::{self, *};
use super::property::Syntax;
use super::record::record_name;
use super::record_key::RecordKey;
use super::redact::Redacted;
use super::stored::{Extent, Fingerprint, Position, is_in_dialog};

/// What differs from one record to the next.
const RECORD_DATA: [Property; 4] = [Row, Lead, Text, Neighbours];
/// Enough records to see what they share.
const SAMPLE: usize = 50;
const ITEM_MARKS: usize = 5;
const OTHER_LISTS: usize = 20;

impl Fingerprint {
    /// The fingerprint of one element, without its look-alikes.
    pub fn of_element(element: Element, any_text: bool) -> Self {
        let record = element.ancestors().find(|above| above.is(Flags::SCOPE)).and_then(record_around);
        let counterparts = record.map_or_else(Vec::new, |record| counterparts(element, record));
        let mut fingerprint = Self::bare(element);
        let mut barred = if any_text { vec![Text] } else { Vec::new() };
        if record.is_some() {
            fingerprint.keep_shared(element, &counterparts);
            if counterparts.is_empty() {
                barred.extend(RECORD_DATA.into_iter().chain([Section, Link]));
            }
        }
        (fingerprint.home, fingerprint.was_blocked) = (Home::of(element), element.is(Flags::BLOCKED));
        if let Some(property) = words_of(element).filter(|_| record.is_none()) {
            fingerprint.says = pattern_of(element, property);
        }
        if any_text {
            fingerprint = fingerprint.with_any_text();
        }
        let twins: Vec<_> = element
            .page
            .candidates()
            .filter(|&other| other.index != element.index && fingerprint.is_twin(element, other))
            .collect();
        let mut selection = Selection::run(element, twins.clone(), &counterparts, &barred);
        if record.is_none() && fingerprint.home.title(Holder::is_record).is_some() {
            selection.tell_from_rows_of_its_name();
        }
        if !selection.twins.is_empty() {
            let before = selection.twins.iter().filter(|twin| twin.index < element.index).count();
            fingerprint.position = Some(Position { nth: before + 1, of: selection.twins.len() + 1 });
        }
        let is_named_by_words =
            |anchor: &Anchor| matches!(anchor.source, Row | Section) && anchor.hash.is_none();
        if record.is_none()
            && (selection.anchors.iter().any(is_named_by_words)
                || fingerprint.home.title(Holder::is_record).is_some())
        {
            let records = element.page.flagged(Flags::CANDIDATE | Flags::RECORD);
            let beside: Vec<_> = records
                .filter(|other| element.raw(Lineage).starts_with(other.raw(Lineage)))
                .take(SAMPLE)
                .collect();
            fingerprint.key = RecordKey::of(element, &beside);
        }
        fingerprint.page = PageMarks::of(element, |other| element.contains(other) || other.contains(element));
        fingerprint.page.rest = rest_of(element).unwrap_or_default();
        Self { anchors: selection.anchors, ..fingerprint }
    }

    /// The fingerprint that the items of a list share, without its look-alikes. There must be an item.
    pub fn of_list(items: &[Element]) -> Self {
        let (first, rest) = (items[0], &items[1..]);
        let mut fingerprint = Self {
            extent: Extent::List,
            is_record: items.iter().all(|item| item.is(Flags::RECORD)),
            ..Self::bare(first)
        };
        fingerprint.keep_shared(first, rest);
        let is_shared = |title: &Title| {
            fingerprint.hints[Section].starts_with(&*title.text) && title.holder == Holder::Group
        };
        fingerprint.home = Home(Home::of(first).0.into_iter().filter(is_shared).collect());
        fingerprint.items = items.iter().filter_map(|&item| item_mark(item)).take(ITEM_MARKS).collect();
        fingerprint.page =
            PageMarks::of(first, |other| items.iter().take(SAMPLE).any(|item| item.contains(other)));
        let is_item = |other: &Element| items.binary_search_by_key(&other.index, |item| item.index).is_ok();
        let is_a_first_item = |other: &Element| {
            other.node.nth == 1
                && !other.contains(first)
                && !other.ancestors().chain([*other]).any(|it| is_item(&it))
        };
        let firsts = first.page.flagged(Flags::CANDIDATE | Flags::RECORD).filter(is_a_first_item);
        fingerprint.other_lists = firsts.filter_map(item_mark).take(OTHER_LISTS).collect();
        let others =
            first.page.candidates().filter(|other| !is_item(other) && fingerprint.fits(*other)).collect();
        let barred = [Row, Lead, Text, Label, Link, Title, Alt, Id, Name, TestId];
        let selection = Selection::run(first, others, rest, &barred);
        let is_kin = |other: &Element| {
            fingerprint.identity.is_distinctive() || other.raw(Lineage) == first.raw(Lineage)
        };
        if selection.twins.iter().any(is_kin)
            || (fingerprint.hints[Lineage].is_empty() && !selection.twins.is_empty())
        {
            fingerprint.extent = Extent::Selection;
        }
        Self { anchors: selection.anchors, ..fingerprint }
    }

    fn bare(element: Element) -> Self {
        let mut hints = element.values();
        hints[Row] = first_cells(&hints[Row]);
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
            && (other.is_usable() || !element.is_usable())
            && self.fits(other)
            && (self.identity.is_distinctive() || is_alike())
    }

    /// Forgets what belongs to one record, since the caller chooses the record.
    fn keep_shared(&mut self, element: Element, others: &[Element]) {
        [Before, After].into_iter().for_each(|property| self.hints[property].clear());
        for property in Identity::PROPERTIES {
            let own = &self.identity[property];
            let differing = others.iter().filter(|&&other| !self.identity.fits_in(other, property));
            let differing: Vec<Redacted> =
                differing.take(SAMPLE).map(|&other| pattern_of(other, property)).collect();
            // In rows that offer either Delete or Restore, Delete is still Delete.
            let is_one_of_a_few = self.extent == Extent::One
                && property.syntax() == Syntax::Prose
                && differing.len() < others.len().min(SAMPLE)
                && is_command(element, property);
            let shared = if others.is_empty() {
                without_record_data(own, element, property)
            } else if differing.is_empty() || is_one_of_a_few {
                continue;
            } else {
                let shared = differing
                    .iter()
                    .fold(own.clone(), |shared, other| shared_pattern(&shared, other, property));
                match (self.extent, property.syntax()) {
                    (Extent::One, Syntax::Prose) if shared == ANY && element.raw(Role) == "button" => {
                        without_record_data(own, element, property)
                    }
                    // The rows of today may all start alike by chance.
                    (Extent::One, Syntax::Prose) if property == Text && !is_command(element, property) => {
                        ANY.into()
                    }
                    _ => shared,
                }
            };
            if shared != *own {
                self.hints[property] = shared.edit(|shared| shared.replace(ANY, "").trim().to_owned());
                self.identity.patterns[property] = shared;
            }
        }
        for property in [
            Class, Section, Column, Container, Icon, Drawing, Action, Lineage, Title, Alt, Row, Lead,
            Neighbours, Text, LinkMarks,
        ] {
            let is_identity = Identity::PROPERTIES.contains(&property) && !self.identity[property].is_empty();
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

/// Whether its words say what it does, and do not name a record.
fn is_command(element: Element, property: Property) -> bool {
    element.kind() == Kind::Action
        && (element.raw(Role) == "button" || element.get(property).words().concepts.actions().0 != 0)
}

/// With no other record to compare with, a value is the record's own where the rest of the record repeats it.
fn without_record_data(value: &Redacted, element: Element, property: Property) -> Redacted {
    match property {
        _ if value.is_empty() => value.clone(),
        Link if value.rfind('/').is_some_and(|last| last > 0) => value.edit(|link| {
            let start =
                link.char_indices().skip(1).find(|(_, c)| *c == '/').map_or(0, |(slash, _)| slash + 1);
            format!("{}{ANY}", &link[..start])
        }),
        Text if !is_command(element, property) => ANY.into(),
        Label | Text | Title | Alt => {
            let cells = pattern_of(element, Row);
            let cell = cells
                .split(SEPARATOR)
                .find(|cell| cell.len() > 1 && value.contains(cell) && (property != Text || cell != value));
            value.edit(|value| cell.map_or(value.into(), |cell| value.replacen(cell, ANY, 1)))
        }
        _ => value.clone(),
    }
}

/// `Delete Ada` and `Delete Bob` share `Delete {any}`.
fn shared_pattern(ours: &Redacted, theirs: &str, property: Property) -> Redacted {
    if pattern_fits(ours, theirs, property) {
        return ours.clone();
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
    ours.edit(|_| format!("{start}{ANY}{}", &end[end.len() - length..]))
}

/// The property that has an element's words, where its identity has none.
pub fn words_of(element: Element) -> Option<Property> {
    let identity = Identity::default();
    let is_captioned = Property::CAPTIONS.into_iter().any(|property| identity.is_given(element, property));
    match element.kind() {
        _ if is_captioned => None,
        Kind::Field | Kind::Toggle => (!element.has(Column)).then_some(Lead),
        _ => (!element.is(Flags::COMPOSITE) && (!element.is(Flags::RECORD) || !element.has(Row)))
            .then_some(Text),
    }
}

/// What knows an item of a list again: its first words.
pub fn item_mark(item: Element) -> Option<String> {
    let name = record_name(item).unwrap_or(&item.caption().raw);
    mark_of_text(name)
        .filter(|_| item.page.secrets.redact(name, Syntax::Prose) == name)
        .map(|mark| mark[..4].into())
}

pub fn first_cells(row: &Redacted) -> Redacted {
    row.edit(|row| row.split(SEPARATOR).take(5).collect::<Vec<_>>().join(SEPARATOR))
}

/// The classes, words or headings of a masked value that all the others have too.
fn shared_parts(value: &Redacted, property: Property, others: &[Element]) -> Redacted {
    let separator = if matches!(property, Section | Column) { SEPARATOR } else { " " };
    let others: Vec<&str> = others.iter().map(|other| other.get(property).masked()).collect();
    let is_shared =
        |part: &&str| others.iter().all(|other| other.split(separator).any(|theirs| theirs == *part));
    value.edit(|value| value.split(separator).filter(is_shared).collect::<Vec<_>>().join(separator))
}
