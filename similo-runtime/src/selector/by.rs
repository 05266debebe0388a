//! Selectors for what a person reads: a text, a label, or a role and a name.
//!
//! Each gives a [`By`] for `locate!`. They see into open shadow roots, and compare whole texts, with their
//! case and whatever their spacing. The browser does not know them, so `driver.find(..)` rejects one.

use thirtyfour::By;

const ROLES: &str = include_str!("roles.txt");

/// The element whose whole text is this, or the button, link or heading around it that says no more.
///
/// # Panics
///
/// If the text is empty.
#[track_caller]
pub fn text(text: impl AsRef<str>) -> By {
    assert!(!text.as_ref().trim().is_empty(), "`by::text` was given no text to look for");
    By::Css(call("text", &[text.as_ref()]))
}

/// The element with this `<label>`, `aria-label` or `aria-labelledby`. A final `:` or `*` does not count.
///
/// # Panics
///
/// If the label is empty.
#[track_caller]
pub fn label(label: impl AsRef<str>) -> By {
    assert!(!label.as_ref().trim().is_empty(), "`by::label` was given no label to look for");
    By::Css(call("label", &[label.as_ref()]))
}

/// The element with this ARIA role and this name: its label, or else its text, `alt`, placeholder or title.
/// An empty name stands for any.
///
/// # Panics
///
/// If ARIA has no such role.
#[track_caller]
pub fn role(role: impl AsRef<str>, name: impl AsRef<str>) -> By {
    let role = role.as_ref();
    if !is_role(role) {
        let distance = |known: &&str| strsim::levenshtein(known, &role.to_lowercase());
        let help = match ROLES.split_whitespace().min_by_key(distance).filter(|known| distance(known) <= 2) {
            Some(known) => format!("did you mean {known:?}?"),
            None => "common ones are button, link, textbox, checkbox, combobox, heading and dialog".into(),
        };
        panic!("`by::role` was given {role:?}, which is no ARIA role; {help}");
    }
    By::Css(call("role", &[role, name.as_ref()]))
}

pub(super) fn is_role(role: &str) -> bool {
    ROLES.split_whitespace().any(|known| known == role)
}

/// The call as Rust source, which is also what `page/script/by.js` reads.
pub(super) fn call(function: &str, arguments: &[&str]) -> String {
    let literal = |text: &&str| {
        let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
        format!("\"{}\"", line.replace('\\', "\\\\").replace('"', "\\\""))
    };
    format!("by::{function}({})", arguments.iter().map(literal).collect::<Vec<_>>().join(", "))
}
