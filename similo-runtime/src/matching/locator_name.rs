//! What a locator's name says: "billing/email-field" is a field, about email, near "billing".

use std::sync::LazyLock;

use crate::fingerprint::Element;
use crate::fingerprint::Property::Role;
use crate::fingerprint::words::Words;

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
static PARTS: LazyLock<Words> = LazyLock::new(|| {
    Words::of(
        "page site main top bottom sidebar side navbar nav menu toolbar panel section table list row column \
                     form view folder label sort by go open action filter tab link",
    )
});
const ORDINALS: [&str; 7] = ["first", "second", "third", "fourth", "fifth", "top", "bottom"];

pub struct LocatorName {
    /// The name with and without its last word, where that says the sort.
    pub whole: Words,
    pub subject: Words,
    /// The subject's words as they are spelt.
    pub spelling: Vec<String>,
    pub folders: Words,
    /// What the markup of its sort of element usually says, where a role does not.
    pub marks: Words,
    pub is_ordinal: bool,
    sort: Option<&'static Sort>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Suits {
    /// The name does not say what sort of element it means.
    Unsaid,
    Meant,
    Passes,
    No,
}

impl LocatorName {
    pub fn from(name: &str) -> Self {
        let (folders, file) = name.rsplit_once('/').unwrap_or(("", name));
        let mut parts: Vec<&str> = file.split(['-', '_', '.', ' ']).collect();
        let last = parts.last().map(|part| part.to_lowercase()).unwrap_or_default();
        let sort = SORTS.iter().find(|sort| sort.0.contains(&&*last));
        if parts.len() > 1 && sort.is_some() {
            parts.pop();
        }
        let mut subject = Words::of(&parts.join(" "));
        // "date-to" is the end of a range, though "to" alone says nothing.
        if parts.len() > 1 && parts.last() == Some(&"to") {
            subject = Words { gist: subject.gist, ..Words::of(&format!("{} end", parts.join(" "))) };
        }
        Self {
            whole: Words::of(file),
            subject,
            spelling: parts.iter().map(|part| part.to_lowercase()).collect(),
            folders: Words::of(folders),
            marks: Words::of(match &*last {
                "menu" => "menu menuitem menubar dropdown nav",
                "tab" => "tab tablist pills",
                "nav" => "nav navbar navigation menu sidebar",
                "breadcrumb" => "breadcrumb crumb",
                _ => "",
            }),
            is_ordinal: parts.iter().any(|part| ORDINALS.contains(part)),
            sort,
        }
    }

    pub fn suits(&self, element: Element) -> Suits {
        match self.sort {
            None => Suits::Unsaid,
            Some(sort) if sort.1.contains(&element.raw(Role)) => Suits::Meant,
            Some(sort) if sort.2.contains(&element.raw(Role)) => Suits::Passes,
            Some(_) => Suits::No,
        }
    }

    /// Whether the element is worth listing when no word matches.
    pub fn suggests(&self, element: Element) -> bool {
        self.suits(element) != Suits::No && (self.sort.is_some() || element.kind().is_control())
    }
}

pub fn is_part_of_a_page(word: u32) -> bool {
    PARTS.has(word)
}
