//! What a tester would call a control.

use std::ops::Index;

use super::mask::{ANY, NUMBER, TOKEN, generalize};
use super::page::{Element, Flags};
use super::property::{Property, Syntax, Values};
use super::redact::Redacted;
use super::words::{Words, placeholder_length};
use super::{format_1, written};

/// What a person does with an element. A heal never crosses from one to another.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Kind {
    Action,
    Field,
    Toggle,
    Heading,
    Content,
}

impl Kind {
    pub fn of(role: &str) -> Self {
        match role {
            "" => Self::Content,
            "button" | "link" | "clickable" | "tab" | "menuitem" | "menuitemcheckbox" | "menuitemradio"
            | "option" | "treeitem" => Self::Action,
            "textbox" | "searchbox" | "combobox" | "listbox" | "spinbutton" | "slider" | "file" => {
                Self::Field
            }
            "checkbox" | "radio" | "switch" => Self::Toggle,
            "heading" | "columnheader" => Self::Heading,
            _ => Self::Content,
        }
    }

    pub fn is_control(self) -> bool {
        matches!(self, Self::Action | Self::Field | Self::Toggle)
    }
}

/// Patterns for the identifying properties, with placeholders for their generated parts.
#[derive(Clone, Default, PartialEq, Eq, Debug)]
pub struct Identity {
    pub patterns: Values,
    /// It was captured into a snapshot of format 1, by a reader that knew fewer roles and labels.
    pub is_format_1: bool,
}

impl Index<Property> for Identity {
    type Output = Redacted;

    fn index(&self, property: Property) -> &Redacted {
        &self.patterns[property]
    }
}

impl Identity {
    pub const PROPERTIES: [Property; 12] = {
        use Property::*;
        [Tag, Role, Type, Id, Name, TestId, Link, Label, Text, Alt, Placeholder, Title]
    };

    pub fn of(element: Element) -> Self {
        let mut identity = Self::default();
        for property in Self::PROPERTIES {
            if identity.is_given(element, property) {
                identity.patterns[property] = pattern_of(element, property);
            }
        }
        identity
    }

    pub fn fits(&self, element: Element) -> bool {
        Self::PROPERTIES.into_iter().all(|property| self.fits_in(element, property))
    }

    pub fn fits_in(&self, element: Element, property: Property) -> bool {
        let (pattern, text) = (&*self[property], element.get(property));
        if pattern == ANY || (self.is_format_1 && format_1::reads_alike(pattern, element, property)) {
            return true;
        }
        if !self.is_given(element, property) {
            // A badge comes and goes on an icon.
            return pattern.is_empty() || (property == Property::Text && pattern == NUMBER);
        }
        let as_typed =
            || !element.page.secrets.is_empty() && code_fits(pattern, &pattern_of(element, property));
        match property.syntax() {
            _ if pattern == text.raw => true,
            Syntax::Keyword => false,
            Syntax::Prose => element.page.reads_as(pattern, &text.raw, element.counts()),
            Syntax::Code | Syntax::Link => code_fits(pattern, &text.general()) || as_typed(),
        }
    }

    /// Whether the element has the property, and is known by it.
    pub fn is_given(&self, element: Element, property: Property) -> bool {
        let has = |property| {
            element.has(property)
                && !(self.is_format_1 && property == Property::Label && element.is(Flags::IMPLIED_LABEL))
        };
        let lacks = |others: &[Property]| !others.iter().copied().any(has);
        let role = element.raw(Property::Role);
        has(property)
            && match property {
                // It follows from the cursor, which a style can change.
                Property::Role => role != "clickable",
                Property::Text => {
                    let is_plain_text = role == "clickable" && element.raw(Property::Tag) != "a";
                    let is_named_by_text =
                        matches!(element.kind(), Kind::Action | Kind::Toggle | Kind::Heading);
                    let shows_its_value = element.raw(Property::Label).contains(ANY);
                    (is_named_by_text && !is_plain_text && !shows_its_value)
                        || element.raw(Property::Tag) == "label"
                }
                Property::Alt => lacks(&[Property::Label, Property::Text]),
                Property::Placeholder => lacks(&[Property::Label]),
                Property::Title => {
                    element.kind().is_control()
                        && lacks(&[Property::Label, Property::Text, Property::Alt, Property::Placeholder])
                }
                _ => true,
            }
    }

    /// Whether the element has the name that somebody chose for the control in this attribute.
    pub fn is_named_alike(&self, element: Element, property: Property) -> bool {
        self.is_named_by(property) && self.fits_in(element, property)
    }

    /// Whether it has a name of its own, unlike a bare `<span>`.
    pub fn is_distinctive(&self) -> bool {
        let naming = Self::PROPERTIES.into_iter().filter(|property| property.syntax() != Syntax::Keyword);
        naming.into_iter().any(|property| {
            let pattern = &self[property];
            let is_counted = matches!(property, Property::Id | Property::Name) && pattern.contains('{');
            !is_counted && Words::of(pattern).gist != 0
        })
    }

    /// Whether the attribute holds a name that somebody chose, with nothing generated in it.
    pub fn is_named_by(&self, property: Property) -> bool {
        let pattern = &self[property];
        // Every radio button of a group has its name.
        let is_shared = property == Property::Name && Kind::of(&self[Property::Role]) == Kind::Toggle;
        !pattern.is_empty() && !is_shared && (property == Property::TestId || !pattern.contains('{'))
    }

    pub fn caption(&self) -> &str {
        Property::CAPTIONS
            .into_iter()
            .map(|property| &*self[property])
            .find(|text| !text.is_empty())
            .unwrap_or_default()
    }
}

/// The element's value of a property, with placeholders for its generated parts.
pub fn pattern_of(element: Element, property: Property) -> Redacted {
    let text = element.redacted(property);
    match property.syntax() {
        Syntax::Prose => written::pattern(&text, element.counts()),
        syntax => text.edit(|text| generalize(text, syntax)),
    }
}

/// Whether two patterns of a property say the same.
pub fn pattern_fits(stored: &str, found: &str, property: Property) -> bool {
    if property.syntax() == Syntax::Prose { written::fits(stored, found) } else { code_fits(stored, found) }
}

fn code_fits(pattern: &str, general: &str) -> bool {
    if let Some((start, end)) = pattern.split_once(ANY) {
        return general.strip_prefix(start).is_some_and(|rest| rest.ends_with(end));
    }
    if pattern == general || pattern.is_empty() {
        return pattern == general;
    }
    // A random string does not always look it, so a token on either side stands for one word of the other.
    let covers = |a: &str, b: &str| {
        let rest = a.split_once(TOKEN).and_then(|(start, end)| b.strip_prefix(start)?.strip_suffix(end));
        rest.is_some_and(|rest| {
            rest.len() >= 6
                && !rest.contains([' ', '/'])
                && rest.contains(|c: char| c.is_uppercase() || c == '{')
        })
    };
    if covers(pattern, general) || covers(general, pattern) {
        return true;
    }
    // A random suffix is sometimes all letters or all digits, so it is generated if either side looks it.
    let (ours, theirs) = (code_pieces(pattern), code_pieces(general));
    let is_generated = |a: &str, b: &str| {
        let is_mixed = |piece: &str| piece.contains(NUMBER) && piece != NUMBER;
        a == TOKEN
            || (a.contains(NUMBER) && b.contains(NUMBER) && !is_counted_word(a) && !is_counted_word(b))
            || (is_mixed(a) && ours.len() > 1 && !is_counted_word(a))
    };
    ours.len() == theirs.len()
        && ours.iter().zip(&theirs).all(|(a, b)| a == b || is_generated(a, b) || is_generated(b, a))
}

/// `step{n}` is a word with a counter. `xq{n}` is more likely a hash.
fn is_counted_word(piece: &str) -> bool {
    piece.strip_suffix(NUMBER).is_some_and(|word| {
        word.len() >= 4 && !word.contains('{') && word.contains(['a', 'e', 'i', 'o', 'u'])
    })
}

fn code_pieces(code: &str) -> Vec<&str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '{' && c != '}')
        .filter(|piece| !piece.is_empty())
        .collect()
}

/// The runs of a pattern that every text it fits must hold, unless case or spacing has changed.
pub fn literal_runs(pattern: &str) -> Vec<&str> {
    let mut runs = Vec::new();
    let (mut start, mut at) = (0, 0);
    while let Some(offset) = pattern[at..].find('{') {
        at += offset;
        let length = placeholder_length(&pattern[at..]);
        if length > 0 {
            runs.push(&pattern[start..at]);
            start = at + length;
        }
        at += length.max(1);
    }
    runs.push(&pattern[start..]);
    runs
}
