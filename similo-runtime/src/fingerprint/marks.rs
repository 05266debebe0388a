//! A few short hashes by which the page that a control was on is known again.

use std::collections::BTreeSet;

use super::identity::Kind;
use super::page::{Element, Flags, Page};
use super::property::Property::*;
use super::short_hash;

const OWN: usize = 6;
const SHARED: usize = 3;
/// A page with more on it is hardly ever the same twice.
const MOST_LISTED: usize = 1000;

#[derive(Clone, Default, PartialEq, Eq, Debug)]
pub struct PageMarks {
    /// Of its headings and controls, outside records and dialogs.
    pub own: Vec<String>,
    /// Of those in the site's header, navigation and footer.
    pub shared: Vec<String>,
    pub has_password: bool,
    /// Of all that it showed beside the control, in order.
    pub rest: String,
}

impl PageMarks {
    /// `is_own` says which elements go when the control does.
    pub fn of<'a>(control: Element<'a>, is_own: impl Fn(Element<'a>) -> bool) -> Self {
        let page = control.page;
        // An empty table often goes with its header.
        let is_its_header = |other: &Element| other.raw(Role) == "columnheader" && control.has(Column);
        let is_steady = |other: &Element<'a>| {
            other.kind() != Kind::Content
                && !other.is(Flags::PROXIED)
                && !other.raw(Region).contains("dialog")
                && !is_in_a_list(*other)
                && !is_own(*other)
                && !is_its_header(other)
        };
        // What stands farthest from the control is least likely to go with it, and headings say most about a page.
        let mut steady: Vec<_> = page.flagged(Flags::SHOWN).filter(is_steady).take(400).collect();
        steady.sort_by_key(|other| {
            (other.raw(Tag) != "h1", is_beside(*other, control), other.kind() != Kind::Heading)
        });
        let marks = |is_wanted: bool, most: usize| {
            let mut seen = BTreeSet::new();
            let marks = steady
                .iter()
                .filter(|other| is_shared(other.raw(Region)) == is_wanted)
                .filter_map(|&other| mark_of(other));
            marks.filter(|mark| seen.insert(mark.clone())).take(most).collect()
        };
        Self {
            own: marks(false, OWN),
            shared: marks(true, SHARED),
            has_password: has_password(page),
            rest: String::new(),
        }
    }
}

/// What `PageMarks::rest` is for a page that has lost nothing but the control.
pub fn mark_of_all(page: &Page) -> Option<String> {
    Some(short_hash(&inventory(page)?.iter().map(|(_, mark)| &**mark).collect::<String>()))
}

/// There is none where the loss of a neighbour would leave the same.
pub fn rest_of(control: Element) -> Option<String> {
    let (elements, marks): (Vec<_>, Vec<_>) =
        inventory(control.page)?.iter().map(|(at, mark)| (control.page.element(*at), &**mark)).unzip();
    let start = elements.iter().position(|&other| control.contains(other))?;
    let end = elements.iter().rposition(|&other| control.contains(other))? + 1;
    let (before, own, after) = (&marks[..start], &marks[start..end], &marks[end..]);
    (!before.ends_with(own) && !after.starts_with(own))
        .then(|| short_hash(&[before, after].concat().concat()))
}

/// Each control and text that shows, without its numbers.
fn inventory(page: &Page) -> Option<&[(usize, String)]> {
    let shown = || {
        page.candidates().filter(|it| it.kind() != Kind::Content || it.is(Flags::OWN_TEXT) || it.has(Icon))
    };
    let mark =
        |it: Element| format!("{} {} {} ", it.raw(Tag), mark_of(it).unwrap_or_default(), it.redacted(Icon));
    let listed = || shown().map(|it| (it.index, mark(it))).collect();
    page.inventory
        .get_or_init(|| (page.is_survey && shown().nth(MOST_LISTED).is_none()).then(listed))
        .as_deref()
}

/// Of the letters in its caption. A caption that redaction would change has none.
pub fn mark_of(element: Element) -> Option<String> {
    let caption = if element.caption().is_empty() { element.get(Text) } else { element.caption() };
    mark_of_text(&caption.raw).filter(|_| *caption.redacted(&element.page.secrets) == &*caption.raw)
}

pub fn mark_of_text(text: &str) -> Option<String> {
    let letters: String = text.chars().filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase).collect();
    (!letters.is_empty()).then(|| short_hash(&letters)[..5].into())
}

/// A field for the code of a second factor counts too.
pub fn has_password(page: &Page) -> bool {
    let is_for_a_code = |field: Element| {
        [Label, Placeholder, Name, Section]
            .into_iter()
            .any(|it| field.get(it).words().concepts.has("passcode"))
    };
    page.flagged(Flags::SHOWN)
        .any(|it| it.raw(Type) == "password" || (it.kind() == Kind::Field && is_for_a_code(it)))
}

/// Whether a region is one that all the pages of a site have.
pub fn is_shared(region: &str) -> bool {
    ["header", "nav", "footer", "aside"].iter().any(|part| region.contains(part))
        && !region.contains("main")
        && !region.contains("dialog")
}

fn is_in_a_list(element: Element) -> bool {
    element.raw(Home).starts_with("record") && element.kind() != Kind::Field
}

fn is_beside(other: Element, control: Element) -> bool {
    control
        .ancestors()
        .take(2)
        .any(|above| above.raw(Tag) != "body" && above.parent().is_some() && above.contains(other))
}
