//! Finds the element that a locator's name describes, for a first capture without a `By`.

use crate::fingerprint::Property::{self, *};
use crate::fingerprint::words::Words;
use crate::fingerprint::{Element, Kind, Page};

/// Words that say what sort of element is meant, the roles that they mean, and the roles that may pass for it.
struct Sort(&'static [&'static str], &'static [&'static str], &'static [&'static str]);

#[rustfmt::skip]
const SORTS: &[Sort] = &[
    Sort(&["button", "btn", "icon"], &["button"], &["link", "clickable", "tab", "menuitem"]),
    Sort(&["link", "nav", "breadcrumb"], &["link"], &["button", "clickable", "tab", "menuitem", "treeitem"]),
    Sort(&["item", "option", "entry"], &["menuitem", "menuitemcheckbox", "menuitemradio", "option", "treeitem", "link"], &["button", "clickable"]),
    Sort(&["tab"], &["tab"], &["link", "button", "clickable"]),
    Sort(&["menu"], &["menuitem", "button", "link"], &["clickable", "combobox"]),
    Sort(&["field", "input", "box", "textarea", "textbox", "editor"], &["textbox", "searchbox", "spinbutton", "file"], &["combobox", "slider", "checkbox"]),
    Sort(&["select", "dropdown", "picker"], &["combobox", "listbox"], &["button", "link", "clickable"]),
    Sort(&["checkbox", "radio", "switch"], &["checkbox", "radio", "switch"], &[]),
    Sort(&["toggle"], &["checkbox", "switch", "button", "link", "clickable"], &[]),
    Sort(&["heading", "title", "header"], &["heading", "columnheader"], &[]),
    Sort(&["image", "img"], &["img"], &[]),
    Sort(&["dialog", "modal"], &["dialog", "alertdialog"], &[]),
];
/// Words for the parts of a page. A name may have them though the page does not.
const PARTS: &str = "page site main top bottom sidebar side navbar nav menu toolbar panel section table list row column \
                     form view folder label sort by go open action filter tab link";
/// The properties that an element may be named after.
const NAMING: [Property; 8] = [TestId, Id, Name, Label, Text, Placeholder, Title, Alt];
/// Where the words of a name that are not on the element may be.
const CONTEXT: [Property; 10] = [Section, Row, Column, Region, Container, Lead, Class, Icon, Link, Action];
const CLEAR_FIT: f32 = 0.55;
const CLEAR_LEAD: f32 = 0.05;
/// A name with one of these says that there are several, and the page does not say which is meant.
const ORDINALS: [&str; 7] = ["first", "second", "third", "fourth", "fifth", "top", "bottom"];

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
    parts: Words,
    sort: Option<&'static Sort>,
}

pub fn find_by_name<'a>(name: &str, page: &'a Page) -> NameSearch<'a> {
    let wanted = Wanted::from(name);
    let fits = page.candidates().map(|element| (wanted.fit(element), element));
    let mut fits: Vec<_> = fits.filter(|(fit, _)| *fit > 0.0).collect();
    // A button passes for a menu item only where no menu item comes near.
    let is_meant = |element: &Element| wanted.sort.is_none_or(|sort| !sort.2.contains(&element.raw(Role)));
    let best_meant =
        fits.iter().filter(|(_, element)| is_meant(element)).map(|(fit, _)| *fit).fold(0.0, f32::max);
    fits.iter_mut()
        .filter(|(fit, element)| !is_meant(element) && *fit < 1.0)
        .for_each(|(fit, _)| *fit *= 1.0 - 0.4 * best_meant.min(1.0));
    // Of a control and its wrappers, the control; of plain wrappers, the innermost.
    fits.sort_by(|(a, first), (b, second)| b.total_cmp(a).then(second.index.cmp(&first.index)));
    let mut distinct: Vec<(f32, Element)> = Vec::new();
    for (fit, element) in fits {
        if distinct.len() < 5 && distinct.iter().all(|(_, other)| !other.is_one_with(element)) {
            distinct.push((fit, element));
        }
    }
    let counts = name.split(['-', '_', '/']).any(|word| ORDINALS.contains(&word));
    // The worse the fit, the further ahead it must be.
    let is_clear = |fit: f32| {
        let needed = CLEAR_LEAD + 0.5 * (0.9 - fit).max(0.0) + if counts && fit < 0.95 { 0.3 } else { 0.0 };
        fit >= CLEAR_FIT && fit - distinct.get(1).map_or(0.0, |(second, _)| *second) >= needed
    };
    match distinct[..] {
        [(fit, element), ..] if is_clear(fit) => NameSearch::Found(element),
        [] => {
            let of_the_sort = |element: &Element| {
                wanted.sort.map_or(element.kind().is_control(), |_| wanted.allows(element.raw(Role)))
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
        let sort_of = |part: &&str| SORTS.iter().find(|sort| sort.0.contains(&&*part.to_lowercase()));
        let sort = parts.last().and_then(sort_of);
        if parts.len() > 1 && sort.is_some() {
            parts.pop();
        }
        let (whole, subject) = (Words::of(file), Words::of(&parts.join(" ")));
        Self { whole, subject, folders: Words::of(folders), parts: Words::of(PARTS), sort }
    }

    fn allows(&self, role: &str) -> bool {
        self.sort.is_none_or(|sort| sort.1.contains(&role) || sort.2.contains(&role))
    }

    /// From 0, nothing in common, to about 1, named just so.
    fn fit(&self, element: Element) -> f32 {
        let role = element.raw(Role);
        let spelt = |property: Property, wanted: &Words| {
            let words = element.get(property).words();
            wanted.gist != 0 && (words.gist, words.numbers) == (wanted.gist, wanted.numbers)
        };
        if spelt(TestId, &self.whole) {
            return 1.5;
        }
        // "Don't save" is not named by "save".
        if element.caption().words().concepts.has("not")
            && !self.whole.concepts.has("not")
            && element.kind() == Kind::Action
            && !spelt(Id, &self.whole)
        {
            return if spelt(Text, &self.subject) { 1.0 } else { 0.0 };
        }
        if !self.allows(role) {
            return if spelt(Id, &self.whole) { 0.9 } else { 0.0 };
        }
        let is_unnamed_field = matches!(element.kind(), Kind::Field | Kind::Toggle) && !element.has(Label);
        let naming = NAMING.into_iter().chain(is_unnamed_field.then_some(Lead));
        let naming: Vec<Property> = naming.filter(|&property| element.has(property)).collect();
        let is_spelt =
            naming.iter().any(|&property| spelt(property, &self.subject) || spelt(property, &self.whole));
        let fit = if is_spelt { 1.0 } else { self.fit_by_words(element, &naming) };
        let in_folder = self
            .folders
            .hashes
            .iter()
            .any(|&word| is_on(element, &CONTEXT, word) || is_on(element, &naming, word));
        let is_named_in_code = [Id, TestId]
            .into_iter()
            .any(|property| spelt(property, &self.whole) || spelt(property, &self.subject));
        let suits = match self.sort {
            Some(sort) if sort.2.contains(&role) => 0.95,
            // Text that says "Total" labels the total. It is not the total.
            None if element.kind() == Kind::Content && !is_named_in_code => 0.4,
            None if element.kind() == Kind::Heading => 0.7,
            _ => 1.0,
        };
        if fit > 0.0 { (fit + 0.12 * f32::from(in_folder)) * suits } else { 0.0 }
    }

    fn fit_by_words(&self, element: Element, naming: &[Property]) -> f32 {
        let (mut own, mut credit, mut total) = (0.0, 0.0, 0.0);
        for &word in &self.subject.hashes {
            let is_own = is_on(element, naming, word) || is_on(element, &[Icon], word);
            let is_around = !is_own && is_on(element, &CONTEXT, word);
            own += f32::from(is_own);
            credit += if is_own { 1.0 } else { 0.9 * f32::from(is_around) };
            total += if self.parts.has(word) && !is_own && !is_around { 0.3 } else { 1.0 };
        }
        if own == 0.0 {
            let is_page_heading = self.sort.is_some_and(|sort| sort.0[0] == "heading")
                && self.subject.gist == Words::of("page").gist;
            return if is_page_heading && element.raw(Tag) == "h1" && !element.raw(Region).contains("header") {
                0.8
            } else {
                0.0
            };
        }
        // A name ends in what it names: "tent-price" is not the tent.
        let is_known = |word: &u32| {
            self.parts.has(*word) || is_on(element, naming, *word) || is_on(element, &[Icon], *word)
        };
        if self.sort.is_none() && !self.subject.hashes.last().is_some_and(is_known) {
            credit *= 0.7;
        }
        // "Save" is not named by "save-draft", nor "Save draft" by "save".
        let said = |property: &Property| {
            let words = &element.get(*property).words().hashes;
            words.iter().filter(|&&word| self.whole.has(word) || self.subject.has(word)).count() as f32
                / words.len().max(1) as f32
        };
        let precision = naming.iter().chain([&Icon]).map(said).fold(0.0, f32::max);
        // "add-user" is an Add beside "Users", sooner than a "Users" beside Add.
        let actions = self.subject.concepts.actions().0;
        let acts = actions == 0
            || matches!(element.kind(), Kind::Field | Kind::Toggle)
            || naming
                .iter()
                .chain([&Icon])
                .any(|&property| element.get(property).words().concepts.0 & actions != 0);
        0.97 * credit / total * (1.0 - 0.6 * (1.0 - precision)) * if acts { 1.0 } else { 0.75 }
    }
}

fn is_on(element: Element, properties: &[Property], word: u32) -> bool {
    properties.iter().any(|&property| element.get(property).words().has(word))
}
