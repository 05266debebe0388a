//! Puts elements and their changes into words.

use super::Property::*;
use super::{Fingerprint, Identity, Property, SEPARATOR, Values, pattern_fits};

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
pub fn changes(old: &Fingerprint, new: &Fingerprint) -> String {
    let differs =
        |&property: &Property| !pattern_fits(&old.identity.0[property], &new.identity.0[property], property);
    let change = |what: &str, before: &str, after: &str| match (before, after) {
        ("", _) => format!("{what} {after} is new"),
        (_, "") => format!("{what} {before} is gone"),
        _ => format!("{what} {before} is now {after}"),
    };
    let value = |form: &Fingerprint, property| {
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
    let marks = |form: &Fingerprint| {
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
