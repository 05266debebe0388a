//! What a snapshot holds: one fingerprint for each accepted way that a control has looked.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::anchor::Anchor;
use super::home::Home;
use super::identity::{Identity, Kind, pattern_fits};
use super::learn::{Data, learn};
use super::marks::PageMarks;
use super::mask::{ANY, NUMBER, TYPED, generalize};
use super::page::{Element, Rect};
use super::property::{Property, Syntax, Values};
use super::record_key::RecordKey;
use super::redact::Redacted;
use super::{SEPARATOR, written};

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

    pub fn of(mut value: impl FnMut(Property) -> Redacted, rect: Rect) -> Self {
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
    pub position: Option<Position>,
    /// Its words, where they are no part of its identity: the text of a message, or what stands before a bare field.
    pub says: Redacted,
    pub home: Home,
    pub in_dialog: bool,
    pub in_frame: bool,
    /// Every property. These help matching and never ask for a review.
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
    /// A review has accepted that this `By` selects something else.
    pub overrules_by: bool,
    pub page: PageMarks,
    /// It was captured while inert or behind a dialog, so the test means it there.
    pub was_blocked: bool,
    /// For a list, short hashes of its first few items.
    pub items: Vec<String>,
    /// The same for the first item of each other list on its page.
    pub other_lists: Vec<String>,
}

impl Fingerprint {
    pub fn kind(&self) -> Kind {
        Kind::of(&self.hints[Property::Role])
    }

    /// Whether the element has this identity. Its twins may too.
    pub fn fits(&self, element: Element) -> bool {
        self.identity.fits(element)
            && self.in_dialog == is_in_dialog(element)
            && (!self.identity.is_format_1 || self.has_its_numbers(element))
            && self.anchors.iter().all(|anchor| anchor.holds(element))
    }

    /// Equal for two fingerprints that a review would not tell apart.
    pub fn digest(&self) -> String {
        let container = generalize(&self.hints[Property::Container], Syntax::Code);
        let picture = self
            .is_known_by_its_picture()
            .then(|| [Property::Icon, Property::Drawing].map(|it| &self.hints[it]));
        format!(
            "{} {:?}",
            self.digest_of_identity(),
            (&self.says, &self.home, container, picture, self.overrules_by)
        )
    }

    /// The same, wherever they are and whatever they say.
    pub fn digest_of_identity(&self) -> String {
        let anchors: Vec<_> =
            self.anchors.iter().map(|anchor| (anchor.source.key(), &anchor.text, &anchor.hash)).collect();
        let identity: Vec<_> = self.identity.patterns.iter().collect();
        format!(
            "{:?}",
            (self.extent, identity, anchors, self.position, self.in_dialog, self.in_frame, &self.by)
        )
    }

    /// The same fingerprint for a caller who asserts the text itself.
    pub fn with_any_text(mut self) -> Self {
        self.identity.patterns[Property::Text] = ANY.into();
        self.says.clear();
        self.anchors.retain(|anchor| anchor.source != Property::Text);
        let text = std::mem::take(&mut self.hints[Property::Text]);
        self.hints[Property::Row] = self.hints[Property::Row].edit(|row| {
            row.split(SEPARATOR).filter(|cell| *cell != text).collect::<Vec<_>>().join(SEPARATOR)
        });
        self
    }

    /// The same for an element that the `By` vouches for, though this test has typed something else or nothing.
    pub fn with_any_typed(&self) -> Cow<'_, Self> {
        let mut fingerprint = Cow::Borrowed(self);
        for (property, pattern) in
            self.identity.patterns.iter().filter(|(_, pattern)| pattern.contains(TYPED))
        {
            fingerprint.to_mut().identity.patterns[property] =
                pattern.edit(|pattern| pattern.replace(TYPED, ANY));
        }
        if self.anchors.iter().any(|anchor| anchor.text.contains(TYPED)) {
            fingerprint.to_mut().anchors.retain(|anchor| !anchor.text.contains(TYPED));
        }
        fingerprint
    }

    /// One fingerprint for this sighting and a new one, if they differ only in data.
    pub fn learn(&self, new: &Self) -> Option<Self> {
        let mut learnt = new.clone();
        for property in Identity::PROPERTIES {
            // Format 1 has the numbers in its hints.
            let is_in_hints = self.identity.is_format_1 && self.identity[property].contains(NUMBER);
            let (old, pattern) = (&self.identity[property], &mut learnt.identity.patterns[property]);
            if property.syntax() == Syntax::Prose {
                let old = if is_in_hints {
                    &written::pattern(&self.hints[property], written::Counts::Worded)
                } else {
                    old
                };
                *pattern = learn(old, pattern, Data::NumbersAndNames)?;
            } else if !(pattern_fits(old, pattern, property)
                || (self.identity.is_format_1 && property == Property::Role))
            {
                return None;
            }
        }
        if !self.identity.is_format_1 {
            learnt.says = learn(&self.says, &new.says, Data::NumbersAndNames)?;
            learnt.home = self.home.learn(&new.home)?;
        }
        let has_learnt =
            (&learnt.identity, &learnt.says, &learnt.home) != (&new.identity, &new.says, &new.home);
        (has_learnt && (&self.anchors, self.in_dialog) == (&new.anchors, new.in_dialog)).then_some(learnt)
    }

    /// Whether the element's row has the number of the control's, whatever else it says now.
    pub fn has_its_key(&self, element: Element) -> bool {
        self.key.as_ref().is_some_and(|key| key.is_unique() && key.is_held_by(element))
    }

    /// Its icon is all that a person sees of it, whatever its id.
    pub fn is_known_by_its_picture(&self) -> bool {
        let is_wordless =
            self.kind() == Kind::Action && self.identity.caption().is_empty() && self.says.is_empty();
        !self.identity.is_distinctive() || (is_wordless && !self.identity.is_format_1)
    }

    /// A message, which may show for a moment only.
    pub fn is_fleeting(&self) -> bool {
        self.has_any_text() && self.extent == Extent::One
            || matches!(&*self.hints[Property::Role], "status" | "alert")
    }

    pub fn has_any_text(&self) -> bool {
        self.identity[Property::Text] == ANY
    }
}

pub fn is_in_dialog(element: Element) -> bool {
    element.raw(Property::Region).contains("dialog")
}
