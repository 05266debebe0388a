//! Says in a tester's words why an element is not the control.

use crate::fingerprint::{Property, Redacted, describe, redacted};
use crate::verdict::Objection;

pub fn objection_in_words(objection: &Objection) -> Redacted {
    use Objection::*;
    let words = match objection {
        OtherAction { stored, found } => {
            return redacted!("it does something else: {}, not {}", found, stored);
        }
        GraveAction(action) => return redacted!("it does something that the control did not: {}", action),
        Lacks(anchor) if anchor.source == Property::Home => {
            "it is another of several that differ only in a value"
        }
        Lacks(anchor) => {
            let numbers = if anchor.hash.is_some() { " with the same numbers" } else { "" };
            return redacted!(
                "its {} is not {}{}, which told the control from others like it",
                anchor.source.key(),
                anchor.text.quoted(),
                numbers
            );
        }
        OtherHome(title) => return redacted!("the control was {}, and this is not", title.describe()),
        LookAlike(other) => {
            return redacted!(
                "it is more like the {}, which was another element at capture",
                describe(other)
            );
        }
        TwinsChanged { stored, found } => {
            return redacted!(
                "only its order told it from {} just like it, and now there are {}",
                stored,
                found
            );
        }
        OtherKind => "it is another kind of element",
        Wrapper => "it is only what was around the control",
        OtherObject => "it does the same to something else",
        Unrelated => "it shares no word or name with the control",
        OtherWord => "a word of its name gives it another meaning",
        Negated => "it says the opposite",
        OtherOutcome => {
            "it reports another outcome; if the test asserts this text itself, add `.any_text()` and a `By`"
        }
        OtherRecord => "it belongs to another row",
        OtherForm => "its form is for something else",
        OtherPicture => "it shows another icon",
        OtherPosition => "it is another of several that look the same",
        OutsideDialog => "it is not in a dialog",
        OtherFrame => "the control was captured in another frame",
        Displaces => "the control itself is in the page, hidden",
        Blocked => "it is inert or behind a dialog, and another like it is not",
    };
    words.into()
}
