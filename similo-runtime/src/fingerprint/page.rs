//! A page as it was read: a table of elements that refer to a table of texts.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use super::SEPARATOR;
use super::identity::Kind;
use super::layout::Layout;
use super::mask::{generalize, mask};
use super::property::{Property, Syntax, Values};
use super::redact::{Redacted, Secrets};
use super::words::Words;
use super::written;

/// One value of a property. What is derived from it is worked out once, on first use.
#[derive(Clone, Debug)]
pub struct Reading {
    /// As the page has it. Never stored or shown.
    pub raw: String,
    syntax: Syntax,
    is_of_masked_parts: bool,
    /// `None` where masking changes nothing.
    masked: OnceLock<Option<String>>,
    redacted: OnceLock<Redacted>,
    words: OnceLock<Words>,
    gists: OnceLock<Vec<u32>>,
}

impl Reading {
    pub fn new(raw: impl Into<String>, property: Property) -> Self {
        Self {
            raw: raw.into(),
            syntax: property.syntax(),
            is_of_masked_parts: matches!(property, Property::Neighbours | Property::Before | Property::After),
            masked: OnceLock::new(),
            redacted: OnceLock::new(),
            words: OnceLock::new(),
            gists: OnceLock::new(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.raw.is_empty()
    }

    /// For comparing. It may still hold what the test typed.
    pub fn masked(&self) -> &str {
        let masked = self.masked.get_or_init(|| match mask(&self.raw, self.syntax) {
            Cow::Owned(masked) => Some(masked),
            Cow::Borrowed(_) => None,
        });
        masked.as_deref().unwrap_or(&self.raw)
    }

    /// `secrets` must be those of its page.
    pub(super) fn redacted(&self, secrets: &Secrets) -> &Redacted {
        self.redacted.get_or_init(|| secrets.redact(&self.raw, self.syntax))
    }

    pub fn general(&self) -> String {
        generalize(self.masked(), self.syntax)
    }

    pub fn words(&self) -> &Words {
        self.words.get_or_init(|| Words::of(if self.is_of_masked_parts { &self.raw } else { self.masked() }))
    }

    /// The cells of a row, the headings of a section, or else the whole text.
    pub fn parts(&self) -> impl Iterator<Item = &str> {
        self.raw.split(SEPARATOR).filter(|part| !part.is_empty())
    }

    /// The gist of each part.
    pub fn gists(&self) -> &[u32] {
        self.gists.get_or_init(|| self.parts().map(|part| Words::of(&mask(part, self.syntax)).gist).collect())
    }
}

/// In CSS pixels from the top left of the page.
#[derive(Clone, Copy, Default, PartialEq, Debug)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Rect {
    pub fn centre(self) -> (f32, f32) {
        (self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    /// Between their centres.
    pub fn distance(self, other: Self) -> f32 {
        let ((x, y), (other_x, other_y)) = (self.centre(), other.centre());
        (x - other_x).hypot(y - other_y)
    }
}

/// The same bits as `FLAGS` in the page script.
#[derive(Clone, Copy, Default, Debug)]
pub struct Flags(pub u32);

impl Flags {
    pub const SHOWN: u32 = 1;
    pub const IN_SCOPE: u32 = 2;
    /// The caller's `By` matches it.
    pub const SELECTED: u32 = 4;
    /// It holds the text given to `containing`.
    pub const CONTAINING: u32 = 8;
    pub const BUSY: u32 = 16;
    pub const OWN_TEXT: u32 = 32;
    /// One of a run of like things: a row, a card.
    pub const RECORD: u32 = 64;
    /// The container given to `within`.
    pub const SCOPE: u32 = 128;
    /// Inert, or behind a modal dialog.
    pub const BLOCKED: u32 = 1 << 8;
    /// Laid out where no scrolling shows it. It is not `SHOWN`.
    pub const CLIPPED: u32 = 1 << 9;
    /// Not shown, and described as it would be if it were, since it may be the control.
    pub const HIDDEN: u32 = 1 << 10;
    /// Shown through another element, as a native option is.
    pub const PROXIED: u32 = 1 << 11;
    /// Its label is not tied to it in the markup.
    pub const IMPLIED_LABEL: u32 = 1 << 12;
    /// Its text starts or ends with a number that is drawn as a counter.
    pub const BADGE: u32 = 1 << 13;
    /// A virtual list, or an item of one.
    pub const PARTLY_DRAWN: u32 = 1 << 14;
    /// It holds fields or many texts, so that its text is no name for it.
    pub const COMPOSITE: u32 = 1 << 15;
    /// It has the text given to `containing`, beside words that may be part of the same name.
    pub const MAY_CONTAIN: u32 = 1 << 16;
    /// Its first words are that text.
    pub const NAMED: u32 = 1 << 17;
    pub const CANDIDATE: u32 = Self::SHOWN | Self::IN_SCOPE;
}

/// One element. They are in page order.
#[derive(Clone, Default, Debug)]
pub struct Node {
    pub parent: Option<usize>,
    /// Its place among the siblings of its tag, from 1.
    pub nth: u32,
    pub flags: Flags,
    pub rect: Rect,
    /// For each property, an index into the page's texts. Zero is the empty text.
    pub texts: [u32; Property::COUNT],
}

#[derive(Debug)]
pub struct Page {
    pub nodes: Vec<Node>,
    pub texts: Vec<Reading>,
    pub language: String,
    pub in_frame: bool,
    /// The caller chose a container, and with it the record or the dialog.
    pub is_scoped: bool,
    /// It has every element, where a probe has only those that could be the unchanged control.
    pub is_survey: bool,
    /// The HTTP status of its document, or zero.
    pub status: u16,
    /// How many elements the caller's `By` matches, hidden ones included.
    pub selected_count: usize,
    /// Not redacted.
    pub address: String,
    pub secrets: Arc<Secrets>,
    layout: Layout,
    /// What `marks` has made of each element that shows.
    pub(super) inventory: OnceLock<Option<Vec<(usize, String)>>>,
}

impl Page {
    /// `texts[0]` must be empty.
    pub fn new(nodes: Vec<Node>, texts: Vec<Reading>) -> Self {
        Self {
            layout: Layout::new(nodes.len()),
            inventory: OnceLock::new(),
            nodes,
            texts,
            language: String::new(),
            in_frame: false,
            is_scoped: false,
            is_survey: true,
            status: 0,
            selected_count: 0,
            address: String::new(),
            secrets: Arc::default(),
        }
    }

    /// A page of elements that were described elsewhere, with each one's parent.
    pub fn from_values<T: std::ops::Deref<Target = str>>(
        elements: impl IntoIterator<Item = (Values<T>, Rect, Option<usize>)>,
    ) -> Self {
        let mut texts = vec![Reading::new("", Property::Tag)];
        let mut numbers = std::collections::HashMap::new();
        let mut nodes = Vec::new();
        for (values, rect, parent) in elements {
            let mut node = Node { parent, nth: 1, flags: Flags(Flags::CANDIDATE), rect, ..Node::default() };
            for (property, value) in values.iter() {
                node.texts[property as usize] =
                    *numbers.entry((property as usize, String::from(&**value))).or_insert_with(|| {
                        texts.push(Reading::new(&**value, property));
                        texts.len() as u32 - 1
                    });
            }
            nodes.push(node);
        }
        Self::new(nodes, texts)
    }

    pub fn element(&self, index: usize) -> Element<'_> {
        Element { page: self, index, node: &self.nodes[index] }
    }

    /// The elements that have all of the flags.
    pub fn flagged(&self, flags: u32) -> impl Iterator<Item = Element<'_>> + Clone {
        (0..self.nodes.len()).map(|index| self.element(index)).filter(move |element| element.is(flags))
    }

    /// Whether a text of this page reads as a stored pattern, with or without what the test typed in it.
    pub fn reads_as(&self, pattern: &str, raw: &str, counts: written::Counts) -> bool {
        let fits = |text: &str| written::fits(pattern, &written::pattern_of(text, counts));
        pattern == raw
            || fits(&mask(raw, Syntax::Prose))
            || (!self.secrets.is_empty() && fits(&self.secrets.redact(raw, Syntax::Prose)))
    }

    pub fn candidates(&self) -> impl Iterator<Item = Element<'_>> + Clone {
        self.flagged(Flags::CANDIDATE)
    }
}

#[derive(Clone, Copy)]
pub struct Element<'a> {
    pub page: &'a Page,
    pub index: usize,
    pub node: &'a Node,
}

impl<'a> Element<'a> {
    pub fn get(self, property: Property) -> &'a Reading {
        let number = self.node.texts[property as usize];
        if number == 0 && property.is_derived() {
            return self.page.layout.derive(self, property);
        }
        &self.page.texts[number as usize]
    }

    pub fn raw(self, property: Property) -> &'a str {
        &self.get(property).raw
    }

    pub fn has(self, property: Property) -> bool {
        self.node.texts[property as usize] != 0
    }

    pub fn is(self, flags: u32) -> bool {
        self.node.flags.0 & flags == flags
    }

    pub fn kind(self) -> Kind {
        Kind::of(self.raw(Property::Role))
    }

    /// What a person would call it.
    pub fn caption(self) -> &'a Reading {
        self.get(
            Property::CAPTIONS.into_iter().find(|&property| self.has(property)).unwrap_or(Property::Text),
        )
    }

    /// Its caption, or for a field without one the words before it.
    pub fn name(self) -> &'a Reading {
        let caption = self.caption();
        if caption.is_empty()
            && matches!(self.kind(), Kind::Field | Kind::Toggle)
            && !self.has(Property::Column)
        {
            self.get(Property::Lead)
        } else {
            caption
        }
    }

    pub fn parent(self) -> Option<Self> {
        self.node.parent.map(|index| self.page.element(index))
    }

    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |element| element.parent())
    }

    /// The element and everything in it.
    pub fn subtree(self) -> impl ExactSizeIterator<Item = Self> {
        (self.index..self.page.layout.end_of(self)).map(move |index| self.page.element(index))
    }

    pub fn contains(self, other: Self) -> bool {
        (self.index..self.page.layout.end_of(self)).contains(&other.index)
    }

    /// Whether a person would see the two as one: a control and its icon, or a wrapper with nothing else in it.
    pub fn is_one_with(self, other: Self) -> bool {
        let (outer, inner) = if self.index <= other.index { (self, other) } else { (other, self) };
        if outer.index == inner.index || !outer.contains(inner) {
            return outer.index == inner.index;
        }
        let holds_another_control = || {
            outer
                .subtree()
                .skip(1)
                .any(|part| part.kind().is_control() && !part.contains(inner) && !inner.contains(part))
        };
        (outer.kind().is_control()
            && !inner.kind().is_control()
            && (outer.raw(Property::Role) != "clickable" || !inner.has(Property::Text)))
            || (outer.raw(Property::Text) == inner.raw(Property::Text)
                && outer.subtree().len() < 40
                && !holds_another_control())
    }

    pub fn counts(self) -> written::Counts {
        match self.raw(Property::Role) {
            _ if self.is(Flags::BADGE) => written::Counts::Badge,
            "radio" | "checkbox" | "menuitemradio" | "menuitemcheckbox" | "option" => {
                written::Counts::Bracketed
            }
            // "10 items" in a menu of page sizes.
            "menuitem" if self.caption().raw.starts_with(char::is_numeric) => written::Counts::Bracketed,
            _ => written::Counts::Worded,
        }
    }

    pub fn is_usable(self) -> bool {
        self.is(Flags::SHOWN) && !self.is(Flags::BLOCKED)
    }

    pub fn redacted(self, property: Property) -> Redacted {
        let secrets = &self.page.secrets;
        match property {
            Property::Home => Redacted::default(),
            _ if property.is_derived() && !secrets.is_empty() && self.node.texts[property as usize] == 0 => {
                self.page.layout.redacted(self, property)
            }
            _ if self.get(property).is_empty() => Redacted::default(),
            _ => self.get(property).redacted(secrets).clone(),
        }
    }

    /// What the page script has read of it, which is enough to describe it.
    pub fn read_values(self) -> Values {
        Values::from_fn(
            |property| if property.is_derived() { Redacted::default() } else { self.redacted(property) },
        )
    }

    pub fn values(self) -> Values {
        Values::from_fn(|property| self.redacted(property))
    }
}
