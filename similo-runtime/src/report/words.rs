//! Puts elements and their changes into words.

use std::fmt;

use crate::fingerprint::Property::*;
use crate::fingerprint::mask::mask;
use crate::fingerprint::{Form, Identity, Property, SEPARATOR, Syntax, Values, pattern_fits};
use crate::verdict::Objection;

/// A Rust string literal that no terminal or CI runner takes for a command.
pub fn quoted(text: &str) -> String {
    let escape =
        |c: char| if c == '\'' || c.is_alphanumeric() { c.to_string() } else { c.escape_debug().to_string() };
    format!("\"{}\"", text.chars().map(escape).collect::<String>().replace("##[", "##\\u{5b}"))
}

/// Such as `button "Delete" in row "Ada"`. The values must be masked.
pub fn describe(values: &Values) -> String {
    let is_spoken = !matches!(&*values[Role], "" | "clickable");
    let kind: String = values[if is_spoken { Role } else { Tag }]
        .chars()
        .filter(|c| c.is_ascii_alphanumeric() || *c == '-')
        .collect();
    let mut words = vec![kind];
    let caption =
        Property::CAPTIONS.into_iter().map(|property| &values[property]).find(|text| !text.is_empty());
    words.extend(caption.map(|caption| quoted(&shortened(caption))));
    let mut attributes =
        [TestId, Id, Name].into_iter().chain([Link, Icon, Class].into_iter().filter(|_| caption.is_none()));
    let attribute = attributes.find(|&property| !values[property].is_empty());
    words.extend(
        attribute
            .map(|property| format!("with {} {}", property.key(), quoted(&shortened(&values[property])))),
    );
    let title = |property: Property| {
        values[property]
            .split(SEPARATOR)
            .next()
            .filter(|title| !title.is_empty() && Some(*title) != caption.map(|text| &**text))
    };
    words.extend(
        title(Row)
            .map(|row| format!("in row {}", quoted(row)))
            .or_else(|| title(Section).map(|section| format!("under {}", quoted(section)))),
    );
    words.join(" ")
}

fn shortened(text: &str) -> String {
    text.char_indices().nth(48).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
}

/// What a reviewer should look at, such as `text "Log in" is now "Sign in"`.
pub fn changes(old: &Form, new: &Form) -> String {
    let differs =
        |&property: &Property| !pattern_fits(&old.identity.0[property], &new.identity.0[property], property);
    let change = |what: &str, before: &str, after: &str| match (before, after) {
        ("", _) => format!("{what} {after} is new"),
        (_, "") => format!("{what} {before} is gone"),
        _ => format!("{what} {before} is now {after}"),
    };
    let value = |form: &Form, property| {
        Some(&form.identity.0[property])
            .filter(|value| !value.is_empty())
            .map(|value| quoted(value))
            .unwrap_or_default()
    };
    let mut changes: Vec<_> = Identity::PROPERTIES
        .into_iter()
        .filter(differs)
        .map(|it| change(it.key(), &value(old, it), &value(new, it)))
        .collect();
    let marks = |form: &Form| {
        let anchors = form.anchors.iter().map(|anchor| {
            let hash = anchor.hash.as_ref().map(|hash| format!(" #{hash}")).unwrap_or_default();
            format!("{} {}{hash}", anchor.source.key(), quoted(&anchor.text))
        });
        anchors
            .chain(form.place.map(|place| format!("place {} of {}", place.nth, place.of)))
            .collect::<Vec<_>>()
            .join(" and ")
    };
    match (marks(old), marks(new)) {
        (before, after) if before == after => {}
        (before, after) if after.is_empty() => {
            changes.push(format!("it no longer takes {before} to tell it from look-alikes"))
        }
        (before, after) if before.is_empty() => {
            changes.push(format!("it now takes {after} to tell it from look-alikes"))
        }
        (before, after) => changes.push(format!("{after} tells it from look-alikes, not {before}")),
    }
    if old.in_dialog != new.in_dialog {
        changes
            .push(if new.in_dialog { "it is now in a dialog" } else { "it is no longer in a dialog" }.into());
    }
    if changes.is_empty() { format!("it is now the {}", describe(&new.hints)) } else { changes.join(", ") }
}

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
