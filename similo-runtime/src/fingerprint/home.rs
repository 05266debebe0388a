//! What a control belongs to: its record, labelled group, form, tab panel and dialog.

use super::identity::Kind;
use super::learn::{Data, learn};
use super::marks::is_shared;
use super::mask::{NAME, TYPED, generalize, mask};
use super::page::{Element, Flags};
use super::property::{Property, Syntax};
use super::record::{next_cell, own_words, record_name};
use super::redact::Redacted;
use super::{short_hash, written};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Holder {
    /// A row, card or list item beside others.
    Record,
    /// One that is alone.
    OnlyRecord,
    /// The cell that goes on from a record's name, as a surname does.
    NextCell,
    /// The field that a button stands with.
    Field,
    /// The few words that it stands with.
    Beside,
    Group,
    Form,
    Tab,
    /// What a dialog asks.
    Question,
    Dialog,
    /// The page's own heading, for a button that does harm and does not say to what.
    Page,
}

impl Holder {
    /// With their names in snapshots and in the page script.
    pub const ALL: [(Self, &str); 11] = [
        (Self::Record, "record"),
        (Self::OnlyRecord, "only-record"),
        (Self::NextCell, "next-cell"),
        (Self::Field, "field"),
        (Self::Beside, "beside"),
        (Self::Group, "group"),
        (Self::Form, "form"),
        (Self::Tab, "tab"),
        (Self::Question, "question"),
        (Self::Dialog, "dialog"),
        (Self::Page, "page"),
    ];

    pub fn key(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub fn from_key(key: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|(_, known)| *known == key).map(|(holder, _)| holder)
    }

    pub fn is_record(self) -> bool {
        matches!(self, Self::Record | Self::OnlyRecord)
    }

    /// Its whole title can be learnt to be data.
    fn may_be_any_name(self) -> bool {
        matches!(self, Self::OnlyRecord | Self::NextCell | Self::Page)
    }
}

/// One thing that a control is in.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Title {
    pub holder: Holder,
    pub text: Redacted,
    /// For a record whose name is masked, or `WHOLLY_TYPED`.
    pub hash: Option<String>,
}

/// Typed text has no hash. This keeps "Mill" from passing for the "Mill 2" that a test typed.
const WHOLLY_TYPED: &str = "typed";

/// Nearest first. It is empty for a control that is at home on every page.
#[derive(Clone, Default, PartialEq, Eq, Debug)]
pub struct Home(pub Vec<Title>);

impl Title {
    /// Whether a text of the element's page is this title.
    pub fn is(&self, raw: &str, element: Element) -> bool {
        element.page.reads_as(&self.text, raw, written::Counts::Worded)
            && self.hash.as_deref().is_none_or(|hash| match hash {
                WHOLLY_TYPED => element.page.secrets.has_a_whole_one(raw),
                hash => short_hash(raw).starts_with(hash),
            })
    }
}

impl Home {
    pub fn of(element: Element) -> Self {
        let secrets = &element.page.secrets;
        let title = |(holder, raw): (Holder, &str)| {
            let text = written::pattern(&secrets.redact(raw, Syntax::Prose), written::Counts::Worded);
            let hash = match holder {
                _ if !holder.is_record() => None,
                _ if secrets.has_a_whole_one(raw) && text.contains(TYPED) => Some(WHOLLY_TYPED.into()),
                _ => secrets.hash(raw, Syntax::Prose).filter(|_| mask(raw, Syntax::Prose) != raw),
            };
            // The number in "Order 1042" is a generated id.
            let text =
                if holder == Holder::Page { text.edit(|it| generalize(it, Syntax::Prose)) } else { text };
            Title { holder, text, hash }
        };
        let is_in_a_record = titles_of(element).any(|(holder, _)| holder.is_record());
        let next = next_cell(element).filter(|_| is_in_a_record).map(|cell| (Holder::NextCell, cell));
        Self(titles_of(element).chain(next).map(title).collect())
    }

    /// Without the cell after a record's name, which may stand anywhere in its row.
    pub fn around(&self) -> impl Iterator<Item = &Title> {
        self.0.iter().filter(|title| title.holder != Holder::NextCell)
    }

    /// A `<fieldset>` may become a `<section>`, so only the titles count.
    pub fn is_of(&self, element: Element) -> bool {
        let found: Vec<_> = titles_of(element).collect();
        // Any name was learnt only for a record that had no neighbours to be told from.
        let has_gained_neighbours = |title: &Title, holder| {
            title.holder == Holder::OnlyRecord && holder == Holder::Record && title.text.contains(NAME)
        };
        let is_same = |(title, (holder, raw)): (&Title, &(Holder, &str))| {
            (title.is(raw, element)
                || (title.text == NAME && (title.holder == *holder || holder.is_record())))
                && !has_gained_neighbours(title, *holder)
        };
        let is_in_its_row = |cell: &Title| {
            cell.text == NAME || element.get(Property::Row).parts().any(|raw| cell.is(raw, element))
        };
        let mut stored: Vec<_> = self.around().collect();
        let fields = || element.get(Property::Home).parts().filter_map(|entry| entry.strip_prefix("among: "));
        stored
            .retain(|title| title.holder != Holder::Field || !fields().any(|field| title.is(field, element)));
        found.len() == stored.len()
            && stored.into_iter().zip(&found).all(is_same)
            && self.title(|holder| holder == Holder::NextCell).is_none_or(is_in_its_row)
    }

    pub fn title(&self, is_wanted: impl Fn(Holder) -> bool) -> Option<&Title> {
        self.0.iter().find(|title| is_wanted(title.holder))
    }

    /// The home that both are, if they differ only in data. What tells a record from its neighbours is never data.
    pub fn learn(&self, new: &Self) -> Option<Self> {
        let learn = |(old, new): (&Title, &Title)| {
            let text = match (old.holder, new.holder) {
                _ if old == new => return Some(new.clone()),
                (old, new) if old == new && old.may_be_any_name() => NAME.into(),
                (old, new) if old.is_record() || new.is_record() => return None,
                _ => learn(&old.text, &new.text, Data::NumbersAndNames)?,
            };
            Some(Title { holder: new.holder, text, hash: None })
        };
        (self.0.len() == new.0.len())
            .then(|| self.0.iter().zip(&new.0).map(learn).collect::<Option<_>>().map(Self))?
    }
}

/// As the page has them, without those that only repeat the element's own name.
pub fn titles_of<'a>(element: Element<'a>) -> impl Iterator<Item = (Holder, &'a str)> {
    let entries = element.get(Property::Home).parts().filter_map(|entry| entry.split_once(": "));
    let titles = entries.filter_map(move |(key, title)| match Holder::from_key(key)? {
        holder if holder.is_record() => Some((holder, record_name(element)?)),
        holder => Some((holder, title.trim())),
    });
    let is_holder = move |holder: Holder| {
        element.is(Flags::COMPOSITE) || element.is(Flags::RECORD) || holder == Holder::Dialog
    };
    // A dialog's message is its question.
    let is_own = move |holder, title: &str| {
        title == own_words(element) || (holder == Holder::Question && !element.kind().is_control())
    };
    titles
        .chain(what_its_page_is_about(element))
        .filter(move |&(holder, title)| !title.is_empty() && (is_holder(holder) || !is_own(holder, title)))
}

/// A page's own heading is no home, unless nothing else says what a bare Confirm or Delete is for.
fn what_its_page_is_about(element: Element<'_>) -> Option<(Holder, &str)> {
    let caption = element.caption().words();
    let has_no_home = element.get(Property::Home).parts().all(|entry| entry.starts_with("among: "));
    let is_bare = element.kind() == Kind::Action && has_no_home && caption.hashes.len() == 1;
    let does_harm =
        !caption.concepts.among("grave").is_empty() && caption.concepts.among("harmless").is_empty();
    let holder = match () {
        _ if is_bare && caption.concepts.has("confirm") => Holder::Question,
        _ if is_bare && does_harm && !element.page.is_scoped && !is_shared(element.raw(Property::Region)) => {
            Holder::Page
        }
        _ => return None,
    };
    Some((holder, element.get(Property::Section).parts().next()?))
}
