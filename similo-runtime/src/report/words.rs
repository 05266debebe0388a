//! Puts elements and their changes into words.

use std::fmt;

use crate::fingerprint::mask::mask;
use crate::fingerprint::{Syntax, describe, quoted};
use crate::verdict::Objection;

/// For text that a page or a test wrote freely, such as a console line.
pub fn without_secrets(text: &str, typed: &[String]) -> String {
    // One value may be a part of another.
    let mut typed: Vec<&String> = typed.iter().collect();
    typed.sort_by_key(|value| std::cmp::Reverse(value.len()));
    let text = typed
        .iter()
        .filter(|typed| typed.trim().len() >= 3)
        .fold(text.to_owned(), |text, typed| text.replace(typed.trim(), "{typed}"));
    let is_text =
        |c: &char| !c.is_control() && !matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let line = |line: &str| {
        mask(&line.chars().filter(is_text).take(2000).collect::<String>(), Syntax::Prose).into_owned()
    };
    text.lines().take(40).map(line).collect::<Vec<_>>().join("\n")
}

impl fmt::Display for Objection {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::OtherKind => write!(f, "it is another kind of element"),
            Self::OtherAction { stored, found } => write!(f, "it does something else: {found}, not {stored}"),
            Self::GraveAction(action) => write!(f, "it does something that the control did not: {action}"),
            Self::OtherObject => write!(f, "it does the same to something else"),
            Self::Unrelated => write!(f, "it shares no word or name with the control"),
            Self::OtherWord => write!(f, "a word of its name gives it another meaning"),
            Self::Negated => write!(f, "it says the opposite"),
            Self::OtherOutcome => write!(
                f,
                "it reports another outcome; if the test asserts this text itself, add `.any_text()`"
            ),
            Self::Lacks(anchor) => {
                let numbers = if anchor.hash.is_some() { " as it was stored" } else { "" };
                write!(
                    f,
                    "its {} is not {}{numbers}, which told the control from its look-alikes",
                    anchor.source.key(),
                    quoted(&anchor.text)
                )
            }
            Self::OtherRecord => write!(f, "it belongs to another record"),
            Self::LookAlike(other) => {
                write!(f, "it is more like the {}, which was another element at capture", describe(other))
            }
            Self::OtherForm => write!(f, "one of the two is in a form for logging in, and the other is not"),
            Self::OtherSection(title) => {
                write!(f, "the control stood under {}, which is elsewhere on this page", quoted(title))
            }
            Self::OtherDialog(title) => write!(
                f,
                "it is in another dialog than {}; to share one locator, search `.within(&dialog)`",
                quoted(title)
            ),
            Self::OtherPicture => write!(f, "it shows another icon"),
            Self::OtherPlace => write!(f, "it has another place among its twins"),
            Self::OutsideDialog => write!(f, "it is not in a dialog"),
            Self::OtherFrame => write!(f, "the control was captured in another frame"),
            Self::TwinsChanged { stored, found } => {
                write!(
                    f,
                    "only its place told it from its twins, and there are {found} of them, not {stored}"
                )
            }
        }
    }
}
