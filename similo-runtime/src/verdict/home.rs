//! A control that had no twin at capture may be shared by many pages, so other surroundings alone are no change.
//! This finds the cases where they do show that an element of the same name is another control.

use super::contradiction::Objection;
use super::wording::other_action;
use crate::fingerprint::Property::{self, *};
use crate::fingerprint::words::Words;
use crate::fingerprint::{Element, Extent, Fingerprint, Kind, SEPARATOR, is_in_dialog, is_name, lexicon};

/// What a dialog asks to confirm, where confirming the wrong thing would do harm.
const GRAVE: [&str; 9] =
    ["delete", "cancel", "pay", "refund", "archive", "reject", "reset", "publish", "disable"];
/// The most elements in a wrapper that holds little but a heading.
const HEADER_ELEMENTS: usize = 6;

/// The name of the row, or the heading, that the control was captured in, unless something better identifies it.
pub fn home_of(form: &Fingerprint, property: Property) -> Option<&str> {
    let is_named = [TestId, Id, Link].into_iter().any(|property| form.identity.is_named_by(property));
    let is_told_apart = !form.anchors.is_empty() || form.place.is_some();
    if is_named || is_told_apart || !form.kind().is_control() || form.extent != Extent::One {
        return None;
    }
    let caption = Words::of(form.identity.caption());
    let is_apt = |part: &&str| {
        ![0, caption.gist].contains(&Words::of(part).gist) && (property != Row || is_name(part))
    };
    // One Next serves every step of a wizard.
    let is_shared =
        if property == Row { form.kind() == Kind::Field } else { says(&caption, &["next", "previous"]) };
    form.hints[property].split(SEPARATOR).take(2).find(is_apt).filter(|_| !is_shared)
}

pub fn other_home(form: &Fingerprint, element: Element) -> Option<Objection> {
    if element.page.is_scoped {
        return None;
    }
    if home_of(form, Row).is_some_and(|name| has_left_its_row(Words::of(name).gist, element)) {
        return Some(Objection::OtherRecord);
    }
    let home = home_of(form, Section)?;
    let title =
        element.get(Section).parts().find(|title| Words::of(title).gist != element.caption().words().gist)?;
    let (was, is) = (Words::of(home).gist, Words::of(title).gist);
    if was == is || element.get(Row).gists().contains(&was) {
        None
    } else if form.in_dialog && is_in_dialog(element) {
        confirms_something_else(home, title, element).then(|| Objection::OtherDialog(home.into()))
    } else {
        has_left_its_section(form, was, is, element).then(|| Objection::OtherSection(home.into()))
    }
}

fn has_left_its_row(name: u32, element: Element) -> bool {
    let is_its_row = |other: Element| {
        (matches!(other.raw(Role), "row" | "listitem" | "article") || other.raw(Tag) == "article")
            && element.raw(Lineage).starts_with(other.raw(Lineage))
            && other.get(Row).gists().contains(&name)
            && !other.contains(element)
    };
    let is_in_it = [Row, Section].into_iter().any(|property| element.get(property).gists().contains(&name));
    element.has(Row) && !is_in_it && element.page.candidates().any(is_its_row)
}

/// `was` and `is` are the gists of the nearest heading.
fn has_left_its_section(form: &Fingerprint, was: u32, is: u32, element: Element) -> bool {
    let headings = |gist: u32| {
        element
            .page
            .candidates()
            .filter(move |other| other.kind() == Kind::Heading && other.get(Text).words().gist == gist)
    };
    let is_in_margin = |of: Element| {
        ["header", "nav", "footer", "aside"].iter().any(|region| of.raw(Region).contains(region))
    };
    if is_in_dialog(element) {
        return headings(was).next().is_some() && !headings(was).any(is_in_dialog);
    }
    // Fields are often regrouped under new headings, but not handed to another form.
    let is_sent_alike = form.kind() != Kind::Action && element.get(Submit).masked() == form.hints[Submit];
    if is_sent_alike || is_in_margin(element) || !form.identity.fits(element) {
        return false;
    }
    let came_after_it = form.look_alikes.iter().any(|other| {
        other.values[Role] == "heading"
            && other.rect.y > form.rect.y
            && Words::of(&other.values[Text]).gist == is
    });
    let old: Vec<Element> =
        headings(was).filter(|title| title.raw(Tag) != "h1" && !is_in_margin(*title)).collect();
    let form_around = element.ancestors().find(|above| above.raw(Tag) == "form");
    let is_apart = |section: Element| {
        section.contains(element)
            && !old.iter().any(|title| {
                section.contains(*title) || form_around.is_some_and(|form| form.contains(*title))
            })
    };
    // What a probe found has no tree to show it by, so a survey must judge.
    came_after_it
        || (!old.is_empty()
            && (element.parent().is_none() || headings(is).filter_map(section_of).any(is_apart)))
}

/// What a heading is the heading of.
fn section_of(title: Element) -> Option<Element> {
    title
        .ancestors()
        .find(|above| above.subtree().len() > HEADER_ELEMENTS || above.raw(Text) != title.raw(Text))
}

/// "Delete project?" and "Discard changes?", or "Delete account?". All but the start of a title may be data.
fn confirms_something_else(stored: &str, found: &str, element: Element) -> bool {
    let verb = |title: &str| Words::of(title.split(' ').next().unwrap_or_default());
    let unquoted =
        |title: &str| Words::of(title.split(['"', '“', '„', '«', '「']).next().unwrap_or_default());
    let thing = |title: &Words| match title.hashes[..] {
        [_, object] => Some(object).filter(|&object| lexicon::is_thing(object)),
        _ => None,
    };
    let (verbs, titles) = ([stored, found].map(verb), [stored, found].map(unquoted));
    let caption = element.caption().words();
    element.kind() == Kind::Action
        && (says(caption, &["confirm", "submit"]) || (says(caption, &GRAVE) && !says(caption, &["cancel"])))
        && verbs.iter().any(|verb| says(verb, &GRAVE))
        && (other_action(&verbs[0], &verbs[1]).is_some()
            || thing(&titles[0]).zip(thing(&titles[1])).is_some_and(|(ours, theirs)| ours != theirs)
            || says(&titles[0], &["all"]) != says(&titles[1], &["all"]))
}

fn says(words: &Words, concepts: &[&str]) -> bool {
    concepts.iter().any(|concept| words.concepts.has(concept))
}
