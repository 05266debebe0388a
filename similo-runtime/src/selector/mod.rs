//! Selectors that a person would have written, to paste into a test. The page checks that one is unique.

pub mod by;
mod css;
mod robula;

use std::fmt;

pub use css::{css_path, css_string, short_css};
pub use robula::robula;

use crate::fingerprint::{Element, Kind, Property, Syntax};

#[derive(Clone, PartialEq, Debug)]
pub enum Suggestion {
    /// A call to a function of `by`.
    Wording(String),
    Css(String),
    XPath(String),
}

/// Best first.
pub fn suggestions(element: Element, test_id_attributes: &[String]) -> Vec<Suggestion> {
    let css = short_css(element, test_id_attributes).into_iter().map(Suggestion::Css);
    // Inside `.within(..)`, an XPath must start at the container.
    let start =
        if element.ancestors().any(|above| above.is(crate::fingerprint::Flags::SCOPE)) { "." } else { "" };
    // An id that no other visible element has is nearly always unique, and saves the search.
    let id = element.node.texts[Property::Id as usize];
    let is_named = stable(element, Property::Id).is_some()
        && element.page.nodes.iter().filter(|node| node.texts[Property::Id as usize] == id).count() == 1;
    let xpaths = (!is_named)
        .then(|| robula(element))
        .into_iter()
        .flatten()
        .map(|xpath| Suggestion::XPath(format!("{start}{xpath}")));
    // A number in a caption is often a count, which will change.
    let (counted, worded): (Vec<_>, Vec<_>) =
        wordings(element).partition(|it| it.text().contains(char::is_numeric));
    worded
        .into_iter()
        .chain(css)
        .chain(counted)
        .chain(xpaths)
        .chain(css_path(element).into_iter().map(Suggestion::Css))
        .collect()
}

/// The ways to ask for the element by what a person reads, best first.
fn wordings(element: Element) -> impl Iterator<Item = Suggestion> {
    let (role, kind) = (element.raw(Property::Role), element.kind());
    let readable = |property| stable(element, property).filter(|text| !text.contains('{'));
    let caption = Property::CAPTIONS.into_iter().find(|&property| element.has(property)).and_then(readable);
    let by_role = caption.filter(|_| kind != Kind::Content && by::is_role(role));
    let by_role = by_role.map(|caption| by::call("role", &[role, caption]));
    let by_label = readable(Property::Label).map(|label| by::call("label", &[label]));
    let by_text =
        readable(Property::Text).filter(|_| kind != Kind::Field).map(|text| by::call("text", &[text]));
    let is_field = matches!(kind, Kind::Field | Kind::Toggle);
    let calls = if is_field { [by_label, by_role, by_text] } else { [by_role, by_label, by_text] };
    calls.into_iter().flatten().map(Suggestion::Wording)
}

/// A value that holds no secret and that no tool generated.
fn stable(element: Element<'_>, property: Property) -> Option<&str> {
    let text = element.get(property);
    let is_counted = property == Property::Id && text.raw.contains(|c: char| c.is_ascii_digit());
    let limit = if property.syntax() == Syntax::Prose { 50 } else { 80 };
    (!text.is_empty() && text.raw.len() <= limit && element.redacted(property) == &*text.raw && !is_counted)
        .then_some(&text.raw)
}

impl Suggestion {
    pub fn text(&self) -> &str {
        let (Self::Wording(text) | Self::Css(text) | Self::XPath(text)) = self;
        text
    }
}

/// As Rust source.
impl fmt::Display for Suggestion {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Wording(call) => f.write_str(&call.replace("##[", "##\\u{5b}")),
            Self::Css(css) => write!(f, "By::Css({})", crate::fingerprint::quoted(css)),
            Self::XPath(xpath) => write!(f, "By::XPath({})", crate::fingerprint::quoted(xpath)),
        }
    }
}
