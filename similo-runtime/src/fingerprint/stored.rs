//! One accepted form of a control: what a snapshot holds.

use serde::{Deserialize, Serialize};

use super::anchor::{Anchor, RecordKey};
use super::identity::{Identity, Kind};
use super::mask::{ANY, TOKEN};
use super::page::{Element, Rect};
use super::property::{Property, Syntax, Values};

#[derive(Clone, Copy, Default, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Extent {
    #[default]
    One,
    /// Every item of a repeated structure.
    List,
    /// Items that only the caller's `By` tells from the rest of their list, such as the ticked ones.
    Selection,
}

/// For twins that nothing but their order tells apart.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
pub struct Position {
    pub nth: usize,
    pub of: usize,
}

/// Another element of the page at capture.
#[derive(Clone, PartialEq, Debug)]
pub struct LookAlike {
    pub values: Values,
    pub rect: Rect,
}

impl LookAlike {
    #[rustfmt::skip]
    pub const PROPERTIES: [Property; 21] = {
        use Property::*;
        [
            Tag, Role, Type, Id, Name, TestId, Link, LinkMarks, Label, Text, Alt, Placeholder, Title, Icon, Drawing,
            Action, Lead, Row, Column, Section, Region,
        ]
    };

    pub fn of(mut value: impl FnMut(Property) -> String, rect: Rect) -> Self {
        let mut values = Values::default();
        Self::PROPERTIES.into_iter().for_each(|property| values[property] = value(property));
        Self { values, rect }
    }
}

#[derive(Clone, Default, PartialEq, Debug)]
pub struct Fingerprint {
    pub extent: Extent,
    pub identity: Identity,
    pub anchors: Vec<Anchor>,
    pub place: Option<Position>,
    pub in_dialog: bool,
    pub in_frame: bool,
    /// Every property, masked. These help matching and never ask for a review.
    pub hints: Values,
    /// Its items are whole rows or cards.
    pub is_record: bool,
    pub rect: Rect,
    pub language: String,
    pub key: Option<RecordKey>,
    /// The other elements that were most like it, or nearest to it.
    pub look_alikes: Vec<LookAlike>,
    /// A hash of the `By` that it was captured with.
    pub by: Option<String>,
}

impl Fingerprint {
    pub fn kind(&self) -> Kind {
        Kind::of(&self.hints[Property::Role])
    }

    /// Whether the element has this identity. Its twins may too.
    pub fn fits(&self, element: Element) -> bool {
        self.identity.fits(element)
            && self.in_dialog == is_in_dialog(element)
            && self.anchors.iter().all(|anchor| anchor.holds(element))
    }

    /// Equal for two forms that a review would not tell apart.
    pub fn digest(&self) -> String {
        let anchors: Vec<_> =
            self.anchors.iter().map(|anchor| (anchor.source.key(), &anchor.text, &anchor.hash)).collect();
        let identity: Vec<_> = self.identity.0.iter().collect();
        format!("{:?}", (self.extent, identity, anchors, self.place, self.in_dialog, self.in_frame, &self.by))
    }

    /// The same form for a caller who asserts the text itself.
    pub fn with_any_text(mut self) -> Self {
        self.identity.0[Property::Text] = ANY.into();
        self.anchors.retain(|anchor| anchor.source != Property::Text);
        let text = std::mem::take(&mut self.hints[Property::Text]);
        let row = self.hints[Property::Row].split(super::SEPARATOR).filter(|cell| *cell != text);
        self.hints[Property::Row] = row.collect::<Vec<_>>().join(super::SEPARATOR);
        self
    }

    /// Takes texts out of everything but the identity, such as what the test typed and the page has echoed.
    pub fn forget(&mut self, texts: &[String]) {
        let mut texts: Vec<&str> =
            texts.iter().map(|text| text.trim()).filter(|text| text.len() >= 3).collect();
        // One text may be a part of another.
        texts.sort_by_key(|text| std::cmp::Reverse(text.len()));
        let is_in_identity = |text: &&str| {
            let anchors = self.anchors.iter().map(|anchor| &*anchor.text);
            self.identity.0.iter().map(|(_, value)| value).chain(anchors).any(|value| value.contains(text))
        };
        texts.retain(|text| !is_in_identity(text));
        for values in self.look_alikes.iter_mut().map(|other| &mut other.values).chain([&mut self.hints]) {
            for property in Property::ALL.into_iter().filter(|property| property.syntax() == Syntax::Prose) {
                texts.iter().for_each(|text| mask_whole_words(&mut values[property], text));
            }
        }
    }

    /// A message, which may show for a moment only.
    pub fn is_fleeting(&self) -> bool {
        self.has_any_text() && self.extent == Extent::One
            || matches!(&*self.hints[Property::Role], "status" | "alert")
    }

    pub fn has_any_text(&self) -> bool {
        self.identity.0[Property::Text] == ANY
    }
}

pub fn is_in_dialog(element: Element) -> bool {
    element.raw(Property::Region).contains("dialog")
}

/// "test" is not in "Latest".
fn mask_whole_words(value: &mut String, text: &str) {
    let is_letter =
        |at: Option<usize>| at.and_then(|at| value.as_bytes().get(at)).is_some_and(u8::is_ascii_alphanumeric);
    let starts = value.match_indices(text).map(|(at, _)| at);
    let starts: Vec<usize> =
        starts.filter(|&at| !is_letter(at.checked_sub(1)) && !is_letter(Some(at + text.len()))).collect();
    starts.into_iter().rev().for_each(|at| value.replace_range(at..at + text.len(), TOKEN));
}
