//! A control that had no twin at capture may be shared by many pages, so other surroundings alone are no change.
//! This finds the cases where they do show that an element of the same name is another control.

use super::contradiction::Objection;
use super::wording::other_action;
use crate::fingerprint::Property::{self, *};
use crate::fingerprint::words::Words;
use crate::fingerprint::{Element, Extent, Form, Kind, SEPARATOR, is_in_dialog, is_name, lexicon};

/// What a dialog asks to confirm, where confirming the wrong thing would do harm.
const GRAVE: [&str; 9] =
    ["delete", "cancel", "pay", "refund", "archive", "reject", "reset", "publish", "disable"];
/// The most elements in a wrapper that holds little but a heading.
const HEADER_ELEMENTS: usize = 6;

/// The row's name or the heading that the control was captured under, unless something better identifies it.
pub fn home_of(form: &Form) -> Option<(Property, &str)> {
    let is_named = [TestId, Id, Link].into_iter().any(|property| form.identity.is_named_by(property));
    if is_named
        || !form.kind().is_control()
        || form.extent != Extent::One
        || !form.anchors.is_empty()
        || form.place.is_some()
    {
        return None;
    }
    let caption = Words::of(form.identity.caption()).gist;
    let is_in_record = ["/tr/", "/li/", "/article/"].iter().any(|tag| form.hints[Lineage].contains(tag));
    let first = |property: Property, is_apt: fn(&str) -> bool| {
        let mut parts = form.hints[property].split(SEPARATOR).take(2);
        Some((property, parts.find(|part| ![0, caption].contains(&Words::of(part).gist) && is_apt(part))?))
    };
    first(Row, is_name)
        .filter(|_| is_in_record && form.kind() != Kind::Field)
        .or_else(|| first(Section, |_| true))
}

/// A page that holds only what a probe found cannot show that the element is at home, so it asks for a survey.
pub fn other_home(form: &Form, element: Element) -> Option<Objection> {
    let (property, name) = home_of(form)?;
    let home = Words::of(name);
    let nearest_title =
        element.get(Section).gists().iter().find(|&&title| title != element.caption().words().gist);
    let is_at_home = nearest_title == Some(&home.gist) || element.get(Row).gists().contains(&home.gist);
    if is_at_home || !element.has(property) || element.page.is_scoped {
        return None;
    }
    if property == Row {
        let is_its_row = |other: Element| {
            element.raw(Lineage).starts_with(other.raw(Lineage))
                && matches!(other.raw(Tag), "tr" | "li" | "article")
                && other.get(Row).gists().contains(&home.gist)
                && !other.contains(element)
        };
        return element.page.candidates().any(is_its_row).then_some(Objection::OtherRecord);
    }
    if form.in_dialog && is_in_dialog(element) {
        return confirms_something_else(&home, element).then(|| Objection::OtherDialog(name.into()));
    }
    let is_title =
        |other: &Element| other.kind() == Kind::Heading && other.get(Text).words().gist == home.gist;
    let titles: Vec<Element> = element.page.candidates().filter(is_title).collect();
    let is_elsewhere = !titles.is_empty() && !titles.iter().any(|title| still_heads(*title, element));
    let is_in_page_frame =
        ["header", "nav", "footer"].iter().any(|region| element.raw(Region).contains(region));
    // Fields are often regrouped under new headings, but not handed to another form.
    let is_sent_alike = form.kind() != Kind::Action && element.get(Submit).masked() == form.hints[Submit];
    (is_elsewhere
        && (is_in_dialog(element) || (form.identity.fits(element) && !is_in_page_frame && !is_sent_alike)))
        .then(|| Objection::OtherSection(name.into()))
}

/// "Delete project?" and "Discard changes?", or "Delete account?". Other words of a title may be data.
fn confirms_something_else(stored: &Words, element: Element) -> bool {
    let found = Words::of(element.get(Section).parts().next().unwrap_or_default());
    let things = |words: &Words| -> Vec<u32> {
        words.hashes.iter().copied().filter(|&word| lexicon::is_thing(word)).collect()
    };
    let (ours, theirs) = (things(stored), things(&found));
    let is_other_thing =
        !ours.is_empty() && !theirs.is_empty() && !ours.iter().any(|thing| theirs.contains(thing));
    let says = |words: &Words, actions: &[&str]| actions.iter().any(|action| words.concepts.has(action));
    element.kind() == Kind::Action
        && !says(element.caption().words(), &["cancel", "close"])
        && (says(stored, &GRAVE) || says(&found, &GRAVE))
        && (is_other_thing || other_action(stored, &found).is_some())
}

/// Whether the element is still in the heading's form, or after it in one flow, with a newer heading between.
fn still_heads(title: Element, element: Element) -> bool {
    let is_header =
        |above: &Element| above.subtree().len() <= HEADER_ELEMENTS && above.raw(Text) == title.raw(Text);
    let flow = title.ancestors().find(|above| !is_header(above) || above.contains(element));
    let form = title.ancestors().find(|above| above.raw(Tag) == "form");
    is_in_dialog(title) == is_in_dialog(element)
        && (title.raw(Tag) == "h1" || flow.into_iter().chain(form).any(|around| around.contains(element)))
}
