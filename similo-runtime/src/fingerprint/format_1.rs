//! How a fingerprint from a snapshot of format 1 is compared with what the reader reads today.

use super::home::{Holder, Home, Title};
use super::identity::Kind;
use super::marks::{PageMarks, is_shared, mark_of_text};
use super::mask::{ANY, TOKEN, mask};
use super::page::Element;
use super::property::Property::{self, *};
use super::property::{Syntax, Values};
use super::record::is_name;
use super::stored::{Extent, Fingerprint};
use super::words::Words;
use super::{SEPARATOR, written};

/// Format 1 knew fewer roles, kept a field's value in its label, and left every number free.
pub fn reads_alike(pattern: &str, element: Element, property: Property) -> bool {
    let found = element.get(property);
    match property {
        Role if pattern.is_empty() => element.kind() == Kind::Content,
        Role if element.raw(Tag) == "th" => pattern.ends_with("header") && found.raw.ends_with("header"),
        Role => matches!(element.raw(Tag), "input" | "select" | "td") && Kind::of(pattern) == element.kind(),
        Label | Text if element.raw(Label).contains(ANY) => {
            property == Text || found.raw == ANY || written::fits(pattern, &found.general())
        }
        // A header of a row was taken for one of a column, and known by its text.
        Text if element.raw(Role) == "rowheader" => Words::of(pattern).gist == found.words().gist,
        _ => {
            property.syntax() == Syntax::Prose
                && pattern.contains('{')
                && !found.is_empty()
                && Words::of(pattern).gist == found.words().gist
        }
    }
}

impl Fingerprint {
    /// Works out from the hints what format 1 did not store.
    pub fn complete_format_1(&mut self) {
        let caption = self.identity.caption();
        let part = |property: Property, is_apt: &dyn Fn(&str) -> bool| {
            let apt = self.hints[property]
                .split(SEPARATOR)
                .take(2)
                .find(|part| is_apt(part) && !part.contains(TOKEN))?;
            (!caption.contains(apt) && !self.hints[Text].contains(apt))
                .then(|| written::pattern(&self.hints[property].edit(|_| apt), written::Counts::Worded))
        };
        let has_neighbours = self.anchors.iter().any(|anchor| anchor.source == Row);
        let is_in_a_row = has_neighbours || (self.kind() != Kind::Field && !is_shared(&self.hints[Region]));
        let record = part(Row, &is_name)
            .filter(|_| is_in_a_row)
            .map(|text| (if has_neighbours { Holder::Record } else { Holder::OnlyRecord }, text));
        let group = part(Section, &|part| Words::of(part).gist != 0 && part != caption)
            .map(|text| (if self.in_dialog { Holder::Dialog } else { Holder::Group }, text));
        let titles = record.into_iter().chain(group).map(|(holder, text)| Title { holder, text, hash: None });
        self.home = Home(titles.filter(|_| self.extent == Extent::One).collect());

        let steady = self
            .look_alikes
            .iter()
            .map(|other| &other.values)
            .filter(|other| other[Row].is_empty() && !other[Region].contains("dialog"));
        let marks = |is_wanted: bool| {
            let others = steady.clone().filter(move |other| {
                is_shared(&other[Region]) == is_wanted && Kind::of(&other[Role]) != Kind::Content
            });
            others.filter_map(|other: &Values| {
                Property::CAPTIONS.into_iter().find_map(|property| mark_of_text(&other[property]))
            })
        };
        let outermost =
            self.hints[Section].rsplit(SEPARATOR).next().filter(|_| !self.in_dialog).and_then(mark_of_text);
        let has_password = self
            .look_alikes
            .iter()
            .map(|other| &other.values)
            .chain([&self.hints])
            .any(|it| it[Type] == "password");
        self.page = PageMarks {
            rest: String::new(),
            own: outermost.into_iter().chain(marks(false)).collect(),
            shared: marks(true).collect(),
            has_password,
        };
    }

    /// The hints have the numbers that the identity left out.
    pub(super) fn has_its_numbers(&self, element: Element) -> bool {
        let is_kept = |property: Property| {
            let (pattern, hint) = (&self.identity[property], &self.hints[property]);
            let found = element.raw(property);
            !pattern.contains('{')
                || pattern.contains(ANY)
                || hint.contains(TOKEN)
                || found.contains(ANY)
                || mask(found, Syntax::Prose) == **hint
                || element.page.reads_as(&written::pattern(hint, element.counts()), found, element.counts())
        };
        self.extent != Extent::One || element.page.is_scoped || Property::CAPTIONS.into_iter().all(is_kept)
    }
}
