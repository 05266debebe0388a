//! Robula+ (Leotta, Stocco, Ricca and Tonella 2016): refines `//*` one step at a time, breadth first,
//! until only the element matches. Steps that rule nothing out are skipped.

use std::collections::{HashSet, VecDeque};

use super::stable;
use crate::fingerprint::Property::{self, *};
use crate::fingerprint::{Element, Flags};

/// In the order that the algorithm tries them. Link targets and styles are too fragile.
const PREDICATES: [(Property, &str); 7] = [
    (Id, "@id"),
    (Text, "normalize-space()"),
    (Name, "@name"),
    (Class, "@class"),
    (Title, "@title"),
    (Alt, "@alt"),
    (Type, "@type"),
];
const WANTED: usize = 8;
const BUDGET: usize = 1000;

/// An XPath, as its first step and the rest.
#[derive(Clone)]
struct Draft<'a> {
    /// The element's ancestor that the first step describes.
    head: Element<'a>,
    has_tag: bool,
    has_position: bool,
    predicates: Vec<usize>,
    rest: String,
    /// For each element that the XPath matches, its ancestor at the first step.
    matches: Vec<Element<'a>>,
}

/// XPaths that match no other visible element, most robust first.
pub fn robula(element: Element) -> Vec<String> {
    let matches = element.page.flagged(Flags::CANDIDATE).collect();
    let first = Draft {
        head: element,
        has_tag: false,
        has_position: false,
        predicates: Vec::new(),
        rest: String::new(),
        matches,
    };
    let (mut queue, mut seen, mut found) = (VecDeque::from([first]), HashSet::new(), Vec::new());
    let mut work = 0;
    while let Some(draft) =
        queue.pop_front().filter(|_| found.len() < WANTED && seen.len() < BUDGET && work < 100 * BUDGET)
    {
        work += draft.matches.len();
        for next in draft.refinements().filter(|next| seen.insert(next.xpath())) {
            if next.matches.len() == 1 {
                found.push(next.xpath());
            }
            queue.push_back(next);
        }
    }
    found
}

impl<'a> Draft<'a> {
    fn xpath(&self) -> String {
        format!("//{}{}", self.step(), self.rest)
    }

    fn step(&self) -> String {
        let tag = if self.has_tag { self.head.raw(Tag) } else { "*" };
        let position = if self.has_position { format!("[{}]", self.head.node.nth) } else { String::new() };
        let test =
            |&at: &usize| format!("{}={}", PREDICATES[at].1, xpath_string(self.head.raw(PREDICATES[at].0)));
        let tests: Vec<String> = self.predicates.iter().map(test).collect();
        if tests.is_empty() {
            format!("{tag}{position}")
        } else {
            format!("{tag}{position}[{}]", tests.join(" and "))
        }
    }

    fn refinements(&self) -> impl Iterator<Item = Self> {
        let head = self.head;
        let same = move |property: Property| {
            move |other: &Element| other.node.texts[property as usize] == head.node.texts[property as usize]
        };
        let is_plain = head.raw(Tag).bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        let tag = (!self.has_tag && is_plain).then(|| Self { has_tag: true, ..self.keeping(same(Tag)) });
        let is_usable = move |at: &usize| {
            let property = PREDICATES[*at].0;
            // A wrapper has its child's text, and a row is best known by a cell.
            stable(head, property).is_some()
                && (property != Text || (head.is(Flags::OWN_TEXT) && self.has_tag))
        };
        let unused = self.predicates.last().map_or(0, |last| last + 1)..if self.predicates.len() < 2 {
            PREDICATES.len()
        } else {
            0
        };
        let predicates = unused.filter(is_usable).map(move |at| Self {
            predicates: [&self.predicates[..], &[at]].concat(),
            ..self.keeping(same(PREDICATES[at].0))
        });
        let position = (self.has_tag && !self.has_position)
            .then(|| Self { has_position: true, ..self.keeping(|other| other.node.nth == head.node.nth) });
        // A hidden element may still match, so a unique XPath is refined further.
        let narrower = predicates
            .chain(position)
            .filter(|next| next.matches.len() < self.matches.len() || self.matches.len() == 1);
        let level = head.parent().map(|head| Self {
            head,
            has_tag: false,
            has_position: false,
            predicates: Vec::new(),
            rest: format!("/{}{}", self.step(), self.rest),
            matches: self.matches.iter().filter_map(|other| other.parent()).collect(),
        });
        tag.into_iter()
            .chain(narrower)
            .chain(level.filter(|_| self.has_tag || !self.predicates.is_empty() || !self.rest.is_empty()))
    }

    fn keeping(&self, keeps: impl Fn(&Element) -> bool) -> Self {
        let matches = self.matches.iter().filter(|other| keeps(other)).copied().collect();
        Self { matches, predicates: self.predicates.clone(), rest: self.rest.clone(), ..*self }
    }
}

/// XPath has no escapes, so text with both kinds of quote is joined from parts.
fn xpath_string(text: &str) -> String {
    match (text.contains('\''), text.contains('"')) {
        (false, _) => format!("'{text}'"),
        (true, false) => format!("\"{text}\""),
        (true, true) => format!("concat('{}')", text.replace('\'', "', \"'\", '")),
    }
}
