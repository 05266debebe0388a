//! Finds the element that a locator's name describes, for a first capture without a `By`.

use crate::fingerprint::Property::{self, *};
use crate::fingerprint::words::Words;
use crate::fingerprint::{Element, Kind, Page};

/// Words that say what sort of element is meant, and the roles that they allow.
const SORTS: &[(&[&str], &[&str])] = &[
    (&["button", "btn", "icon"], &["button", "link", "clickable", "tab", "menuitem"]),
    (
        &["link", "nav", "item", "tab", "menu", "option", "entry"],
        &["link", "button", "clickable", "tab", "menuitem", "menuitemcheckbox", "option", "treeitem"],
    ),
    (
        &["field", "input", "box", "textarea", "textbox", "editor"],
        &["textbox", "searchbox", "combobox", "spinbutton", "slider", "file", "checkbox"],
    ),
    (&["select", "dropdown", "picker"], &["combobox", "listbox", "button", "link", "clickable"]),
    (
        &["checkbox", "radio", "switch", "toggle"],
        &["checkbox", "radio", "switch", "button", "link", "clickable"],
    ),
    (&["heading", "title", "header"], &["heading", "columnheader"]),
    (&["image", "img"], &["img"]),
    (&["dialog", "modal"], &["dialog", "alertdialog"]),
];
/// The properties that an element may be named after.
const NAMING: [Property; 8] = [TestId, Id, Name, Label, Text, Placeholder, Title, Alt];
/// Where the words of a name that are not on the element may be.
const CONTEXT: [Property; 10] = [Section, Row, Column, Region, Container, Lead, Class, Icon, Link, Action];
const CLEAR_FIT: f32 = 0.72;
const CLEAR_LEAD: f32 = 0.1;

pub enum NameSearch<'a> {
    Found(Element<'a>),
    /// The nearest elements, best first.
    Unclear(Vec<Element<'a>>),
}

struct Wanted {
    /// The name with and without its last word, where that says the sort.
    whole: Words,
    subject: Words,
    folders: Words,
    roles: Option<&'static [&'static str]>,
}

pub fn find_by_name<'a>(name: &str, page: &'a Page) -> NameSearch<'a> {
    let wanted = Wanted::from(name);
    let fits = page.candidates().map(|element| (wanted.fit(element), element));
    let mut fits: Vec<_> = fits.filter(|(fit, _)| *fit > 0.0).collect();
    // Of a control and its wrappers, the control; of plain wrappers, the innermost.
    fits.sort_by(|(a, first), (b, second)| b.total_cmp(a).then(second.index.cmp(&first.index)));
    let mut distinct: Vec<(f32, Element)> = Vec::new();
    for (fit, element) in fits {
        if distinct.len() < 5 && distinct.iter().all(|(_, other)| !other.is_one_with(element)) {
            distinct.push((fit, element));
        }
    }
    match distinct[..] {
        [(fit, element)] if fit >= CLEAR_FIT => NameSearch::Found(element),
        [(fit, element), (second, _), ..] if fit >= CLEAR_FIT && fit - second >= CLEAR_LEAD => {
            NameSearch::Found(element)
        }
        [] => {
            let of_the_sort = |element: &Element| {
                wanted.roles.map_or(element.kind().is_control(), |roles| roles.contains(&element.raw(Role)))
            };
            NameSearch::Unclear(page.candidates().filter(of_the_sort).take(5).collect())
        }
        _ => NameSearch::Unclear(distinct.into_iter().map(|(_, element)| element).collect()),
    }
}

/// The elements whose test id, or else class, is the name, in the singular or the plural.
pub fn find_list_by_name<'a>(name: &str, page: &'a Page) -> Option<Vec<Element<'a>>> {
    let wanted = Wanted::from(name).whole.gist;
    [TestId, Class].into_iter().find_map(|property| {
        let is_named = |element: &Element| {
            element.raw(property).split(' ').any(|value| wanted != 0 && Words::of(value).gist == wanted)
        };
        let named: Vec<_> = page.candidates().filter(is_named).collect();
        // One alone may be the list's container.
        (named.len() > 1 && named.iter().all(|item| item.raw(Lineage) == named[0].raw(Lineage)))
            .then_some(named)
    })
}

impl Wanted {
    fn from(name: &str) -> Self {
        let (folders, file) = name.rsplit_once('/').unwrap_or(("", name));
        let mut parts: Vec<&str> = file.split(['-', '_', '.', ' ']).collect();
        let sort_of = |part: &str| {
            SORTS.iter().find(|(words, _)| words.contains(&&*part.to_lowercase())).map(|(_, roles)| *roles)
        };
        let roles = parts.last().and_then(|part| sort_of(part));
        // "save-menu-item" ends in two such words.
        while parts.len() > 1 && roles.is_some() && parts.last().and_then(|part| sort_of(part)) == roles {
            parts.pop();
        }
        Self {
            whole: Words::of(file),
            subject: Words::of(&parts.join(" ")),
            folders: Words::of(folders),
            roles,
        }
    }

    /// From 0, nothing in common, to about 1, named just so.
    fn fit(&self, element: Element) -> f32 {
        let role = element.raw(Role);
        let is_plain = element.kind() == Kind::Content;
        let is_field = matches!(element.kind(), Kind::Field | Kind::Toggle);
        let spelt = |property: Property, wanted: &Words| {
            let words = element.get(property).words();
            wanted.gist != 0 && (words.gist, words.numbers) == (wanted.gist, wanted.numbers)
        };
        if spelt(TestId, &self.whole) {
            return 1.5;
        }
        if self.roles.is_some_and(|roles| !roles.contains(&role)) {
            return if spelt(Id, &self.whole) { 0.8 } else { 0.0 };
        }
        let naming = NAMING.into_iter().chain((is_field && !element.has(Label)).then_some(Lead));
        let naming: Vec<Property> = naming.filter(|&property| element.has(property)).collect();
        let wanted = &self.subject.hashes;
        let is_on = |properties: &[Property], word: u32| {
            properties.iter().any(|&property| element.get(property).words().has(word))
        };
        let own = wanted.iter().filter(|&&word| is_on(&naming, word) || is_on(&[Icon], word)).count() as f32;
        let is_spelt =
            naming.iter().any(|&property| spelt(property, &self.subject) || spelt(property, &self.whole));
        if own == 0.0 && !is_spelt {
            return 0.0;
        }
        let around = wanted
            .iter()
            .filter(|&&word| !is_on(&naming, word) && !is_on(&[Icon], word) && is_on(&CONTEXT, word))
            .count() as f32;
        // "Save" is not named by "save-draft", nor "Save draft" by "save".
        let said = |property: &Property| {
            let words = &element.get(*property).words().hashes;
            words.iter().filter(|&&word| self.whole.has(word) || self.subject.has(word)).count() as f32
                / words.len().max(1) as f32
        };
        let precision = naming.iter().chain([&Icon]).map(said).fold(0.0, f32::max);
        let recall = (own + 0.8 * around) / wanted.len().max(1) as f32;
        let fit =
            if is_spelt { 1.0 } else { 0.97 * recall * recall.sqrt().sqrt() * (0.55 + 0.45 * precision) };
        let in_folder = self.folders.hashes.iter().any(|&word| is_on(&CONTEXT, word) || is_on(&naming, word));
        let is_only_text = is_plain && !spelt(Id, &self.whole) && !spelt(TestId, &self.subject);
        let is_labelling =
            element.raw(Tag) == "label" || (self.roles.is_none() && element.kind() == Kind::Heading);
        // Text that says "Total" labels the total. It is not the total.
        (fit + 0.12 * f32::from(in_folder))
            * if is_only_text {
                0.6
            } else if is_labelling {
                0.8
            } else {
                1.0
            }
    }
}
