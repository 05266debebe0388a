//! What tells a control from its twins: the elements with the same identity.

use std::collections::HashSet;

use super::identity::Kind;
use super::mask::{ANY, TYPED, generalize};
use super::page::{Element, Flags};
use super::property::Property::{self, *};
use super::property::Syntax;
use super::record::{is_key, is_minor, is_name, record_name};
use super::redact::{Redacted, Secrets};
use super::short_hash;
use super::words::Words;

/// Enough to tell a row from a few others, and too few to find a value by.
const UNSTORED_DIGITS: usize = 3;

/// One part of one property, such as the name in a row or the heading above a form.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Anchor {
    pub source: Property,
    /// With placeholders for numbers and masked parts.
    pub text: Redacted,
    /// A hash of the text as the page has it, where the placeholders hide the difference.
    pub hash: Option<String>,
    gist: u32,
}

impl Anchor {
    pub fn new(source: Property, text: Redacted, hash: Option<String>) -> Self {
        Self { source, gist: Words::of(&text).gist, text, hash }
    }

    fn general(source: Property, raw: &str, secrets: &Secrets) -> Self {
        Self::new(
            source,
            secrets.redact(raw, source.syntax()).edit(|text| generalize(text, source.syntax())),
            None,
        )
    }

    fn exact(source: Property, raw: &str, secrets: &Secrets) -> Self {
        Self { hash: secrets.hash(raw, source.syntax()), ..Self::general(source, raw, secrets) }
    }

    /// For what names a record and is never stored: the value of its field, or its text past the part that is read.
    fn of_unstored(element: Element) -> Option<Self> {
        let raw = element.get(Home).parts().find(|entry| entry.starts_with("unstored: "))?;
        let hash = element.page.secrets.hash(raw, Syntax::Prose)?;
        Some(Self::new(Home, ANY.into(), Some(hash[..hash.len().min(UNSTORED_DIGITS)].into())))
    }

    /// Where to look for it. A card's title is its row's text among other cards, and a heading when alone.
    pub fn places(&self) -> &[Property] {
        match self.source {
            Row => &[Row, Section],
            Section => &[Section, Row],
            Lead => &[Lead, Label],
            _ => std::slice::from_ref(&self.source),
        }
    }

    /// Where the words stand among the cells of a row.
    pub fn position_in(&self, row: &super::Reading) -> Option<usize> {
        row.gists()
            .iter()
            .position(|&gist| gist == self.gist)
            .filter(|_| self.source == Row && self.hash.is_none() && self.gist != 0)
    }

    pub fn holds(&self, element: Element) -> bool {
        let secrets = &element.page.secrets;
        self.places().iter().map(|&place| element.get(place)).any(|text| match &self.hash {
            Some(hash) => text.parts().chain([&*text.raw]).any(|part| short_hash(part).starts_with(hash)),
            None if self.text.contains(TYPED) => {
                text.parts().any(|part| Self::general(self.source, part, secrets).text == self.text)
            }
            None if self.source == Class => {
                text.raw.split(' ').any(|class| Self::general(Class, class, secrets).text == self.text)
            }
            None if self.source == Drawing => *text.raw == *self.text,
            None => text.gists().contains(&self.gist),
        })
    }
}

type MakeAnchor = fn(Property, &str, &Secrets) -> Anchor;

/// Picks anchors, one at a time, until no twin holds them all.
pub struct Selection<'a> {
    element: Element<'a>,
    /// The same control in other records. They must hold every anchor too.
    counterparts: &'a [Element<'a>],
    /// The properties that anchors may not come from.
    barred: &'a [Property],
    pub twins: Vec<Element<'a>>,
    pub anchors: Vec<Anchor>,
}

impl<'a> Selection<'a> {
    pub fn run(
        element: Element<'a>,
        twins: Vec<Element<'a>>,
        counterparts: &'a [Element<'a>],
        barred: &'a [Property],
    ) -> Self {
        let mut selection = Self { element, counterparts, barred, twins, anchors: Vec::new() };
        selection.by_words();
        selection.by_numbers();
        selection
    }

    /// A row that lacks the control today may have it tomorrow, so a name that both have is not enough.
    pub fn tell_from_rows_of_its_name(&mut self) {
        let (element, name) = (self.element, record_name(self.element));
        let is_namesake = |other: &Element| {
            !other.contains(element)
                && element.raw(Lineage).starts_with(other.raw(Lineage))
                && record_name(*other) == name
                && self
                    .anchors
                    .iter()
                    .filter(|anchor| anchor.source == Row)
                    .all(|anchor| anchor.holds(*other))
        };
        let rows: Vec<_> =
            element.page.flagged(Flags::CANDIDATE | Flags::RECORD).filter(is_namesake).collect();
        let is_own = |anchor: &Anchor| is_name(&anchor.text) && !rows.iter().any(|&row| anchor.holds(row));
        if !rows.is_empty() {
            let own = self.options(Row, Anchor::general).into_iter().find(is_own);
            self.anchors.extend(own.filter(|own| !element.raw(Text).contains(&*own.text)));
        }
    }

    /// Words come first, since numbers are often counters, dates or fresh ids.
    fn by_words(&mut self) {
        let is_content = self.element.kind() == Kind::Content;
        let is_field = matches!(self.element.kind(), Kind::Field | Kind::Toggle);
        if self.element.caption().words().gist == 0 {
            self.try_each(&[Icon, Drawing], Anchor::general);
            // In a table, the words before a field are a value of its row.
            if is_field && !self.element.has(Column) {
                self.try_each(&[Lead], Anchor::general);
            }
        }
        self.try_each(&[Region], Anchor::general);
        let heading =
            self.options(Section, Anchor::general).into_iter().find(|anchor| self.survivors(anchor) == 0);
        // A card's title is its name, which a heal may not reword as it may a heading.
        self.take(heading.filter(|heading| !self.element.get(Row).gists().contains(&heading.gist)));
        self.by_row();
        if !is_content {
            self.try_each(&[Text, Label], Anchor::exact);
        }
        self.try_each(&[Column, Lead, Section, Container, Title, Icon, Drawing, Action], Anchor::general);
        if !self.counterparts.is_empty() || self.barred.contains(&Row) {
            self.try_each(&[Class], Anchor::general);
        }
        self.try_each(&[Text], Anchor::general);
    }

    fn by_row(&mut self) {
        let row = self.element.get(Row);
        let mut options = self.options(Row, Anchor::general);
        options.sort_by_key(|anchor| {
            (!is_name(&anchor.text) && !anchor.text.contains(TYPED), is_minor(&anchor.text, self.element))
        });
        // A status names no row that has a number.
        let key = record_name(self.element).filter(|name| is_key(name) && !name.contains('@'));
        self.take(
            key.map(|key| Anchor::exact(Row, key, &self.element.page.secrets))
                .filter(|it| it.hash.is_some() && self.is_allowed(it)),
        );
        let title = options.iter().find(|anchor| self.survivors(anchor) < self.twins.len()).cloned();
        let position = title
            .as_ref()
            .filter(|title| title.gist != 0)
            .and_then(|title| row.gists().iter().position(|&gist| gist == title.gist));
        // A value that several rows share, such as a status, is a poor name for a row that has a key.
        let mut seen = HashSet::new();
        let rows: HashSet<u32> = self.twins.iter().map(|twin| twin.node.texts[Row as usize]).collect();
        let mut values =
            rows.iter().filter_map(|&row| self.element.page.texts[row as usize].gists().get(position?));
        let is_shared =
            title.as_ref().is_some_and(|title| values.any(|&gist| gist == title.gist || !seen.insert(gist)));
        if (is_shared || title.is_none()) && row.parts().next().is_some_and(is_key) {
            self.take(self.options(Row, Anchor::exact).into_iter().next());
        }
        self.take(title);
        self.take(
            self.options(Row, Anchor::exact)
                .into_iter()
                .find(|anchor| Some(anchor.gist) == position.map(|at| row.gists()[at])),
        );
        // Twins in the same row are told apart by something else.
        if self.twins.iter().any(|twin| twin.raw(Row) != row.raw)
            && self.anchors.iter().any(|anchor| anchor.source == Row)
        {
            self.try_each(&[Row], Anchor::general);
        }
    }

    fn by_numbers(&mut self) {
        self.try_each(
            &[Row, Lead, Section, Column, Text, Label, Alt, Placeholder, Title, Link],
            Anchor::exact,
        );
        for source in [TestId, Name, Id, Container] {
            if !self.counts_places(source) {
                self.try_each(&[source], Anchor::exact);
            }
        }
        let whole_row = Anchor::exact(Row, self.element.raw(Row), &self.element.page.secrets);
        self.take(Some(whole_row).filter(|anchor| self.element.has(Row) && self.is_allowed(anchor)));
        self.take(
            Anchor::of_unstored(self.element).filter(|it| !self.barred.contains(&Row) && self.is_allowed(it)),
        );
    }

    /// `delete-0`, `delete-1`, `delete-2` name places, and a generated id names nothing.
    fn counts_places(&self, source: Property) -> bool {
        let number = |element: &Element| {
            element
                .raw(source)
                .split(|c: char| !c.is_ascii_digit())
                .rfind(|digits| !digits.is_empty())?
                .parse::<usize>()
                .ok()
        };
        let mut all: Vec<_> = self
            .twins
            .iter()
            .chain([&self.element])
            .map(|element| (element.index, number(element)))
            .collect();
        all.sort_unstable();
        let is_counting = all[0].1.is_some_and(|first| first < 100) && all.is_sorted_by(|a, b| a.1 < b.1);
        is_counting
            || self.element.get(source).words().gist == 0
            || (source == Id && self.element.get(Id).masked().contains('{'))
    }

    fn options(&self, source: Property, anchor: MakeAnchor) -> Vec<Anchor> {
        let text = self.element.get(source);
        let parts: Vec<&str> =
            if source == Class { text.raw.split(' ').collect() } else { text.parts().collect() };
        let is_asserted = |part: &str| {
            self.barred.contains(&Text)
                && self.element.kind() == Kind::Content
                && self.element.raw(Text) == part
        };
        let anchors = parts
            .into_iter()
            .filter(|part| !is_asserted(part) && (source == Text || part.contains(char::is_alphanumeric)))
            .map(|part| anchor(source, part, &self.element.page.secrets));
        anchors
            .filter(|anchor| {
                (anchor.hash.is_some() || anchor.gist != 0 || anchor.text.contains(TYPED))
                    && self.is_allowed(anchor)
            })
            .collect()
    }

    fn is_allowed(&self, anchor: &Anchor) -> bool {
        !self.barred.contains(&anchor.source) && self.counterparts.iter().all(|&other| anchor.holds(other))
    }

    fn survivors(&self, anchor: &Anchor) -> usize {
        self.twins.iter().filter(|&&twin| anchor.holds(twin)).count()
    }

    fn try_each(&mut self, sources: &[Property], anchor: MakeAnchor) {
        for &source in sources {
            if !self.twins.is_empty() {
                self.options(source, anchor).into_iter().for_each(|anchor| self.take(Some(anchor)));
            }
        }
    }

    fn take(&mut self, anchor: Option<Anchor>) {
        let Some(anchor) = anchor else { return };
        let before = self.twins.len();
        self.twins.retain(|&twin| anchor.holds(twin));
        if self.twins.len() < before {
            self.anchors.push(anchor);
        }
    }
}
