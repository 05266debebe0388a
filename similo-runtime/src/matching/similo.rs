//! The comparisons of Similo (Nass et al. 2023) and of its port Similo2-JS.

use std::collections::BTreeSet;

use super::compare::ratio;
use super::rank::Target;
use crate::fingerprint::Element;
use crate::fingerprint::Property::{self, *};

/// Reads one of Similo's properties from either side.
pub type Getter = for<'a> fn(&dyn Fn(Property) -> &'a str) -> &'a str;

pub fn visible_text<'a>(get: &dyn Fn(Property) -> &'a str) -> &'a str {
    if get(Text).is_empty() { get(Placeholder) } else { get(Text) }
}

pub fn is_button<'a>(get: &dyn Fn(Property) -> &'a str) -> &'a str {
    let is_button = match get(Tag) {
        "input" => matches!(get(Type), "button" | "submit" | "reset"),
        "a" => get(Class).contains("btn"),
        tag => tag == "button",
    };
    if is_button { "yes" } else { "no" }
}

pub fn read(target: &Target, element: Element, reading: Getter, compare: fn(&str, &str) -> f32) -> f32 {
    let (stored, found) =
        (reading(&|property| &target.get(property).raw), reading(&|property| element.raw(property)));
    if stored.is_empty() || found.is_empty() { 0.0 } else { compare(stored, found) }
}

pub fn equal(a: &str, b: &str) -> f32 {
    f32::from(a.to_lowercase() == b.to_lowercase())
}

fn edit_similarity(a: &str, b: &str, longer: usize) -> f32 {
    if longer == 0 { 0.0 } else { longer.saturating_sub(strsim::levenshtein(a, b)) as f32 / longer as f32 }
}

/// The paper's code takes the lengths before it strips all but letters and digits.
pub fn paper_edit(a: &str, b: &str) -> f32 {
    let strip = |text: &str| {
        text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect::<String>()
    };
    edit_similarity(&strip(a), &strip(b), a.chars().count().max(b.chars().count()))
}

pub fn ascii_edit(a: &str, b: &str) -> f32 {
    let strip = |text: &str| {
        text.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_ascii_lowercase()
    };
    let (a, b) = (strip(a), strip(b));
    edit_similarity(&a, &b, a.len().max(b.len()))
}

pub fn path_edit(a: &str, b: &str) -> f32 {
    let is_parent =
        |parent: &str, child: &str| child.rsplit_once('/').is_some_and(|(start, _)| start == parent);
    if is_parent(a, b) || is_parent(b, a) { 1.0 } else { ascii_edit(a, b) }
}

fn words(text: &str) -> BTreeSet<String> {
    text.split_whitespace().map(str::to_lowercase).collect()
}

fn jaccard(a: &BTreeSet<String>, b: &BTreeSet<String>) -> f32 {
    let shared = a.intersection(b).count();
    shared as f32 / (a.len() + b.len() - shared).max(1) as f32
}

pub fn shared_words(a: &str, b: &str) -> f32 {
    let (a, b) = (words(a), words(b));
    a.intersection(&b).count() as f32 / a.len().max(b.len()).max(1) as f32
}

pub fn word_jaccard(a: &str, b: &str) -> f32 {
    jaccard(&words(a), &words(b))
}

pub fn class_jaccard(a: &str, b: &str) -> f32 {
    let pieces = |classes: &str| {
        let spaced = classes.replace("--", " \u{1} ").replace("__", " \u{2} ");
        words(
            &['-', '_', '[', '('].iter().fold(spaced, |text, mark| text.replace(*mark, &format!(" {mark} "))),
        )
    };
    jaccard(&pieces(a), &pieces(b))
}

pub fn location(target: &Target, element: Element) -> f32 {
    let distance = (target.rect.x - element.node.rect.x).hypot(target.rect.y - element.node.rect.y);
    (100.0 - distance).max(0.0) / 100.0
}

pub fn area(target: &Target, element: Element) -> f32 {
    ratio(target.rect.width * target.rect.height, element.node.rect.width * element.node.rect.height)
}

pub fn shape(target: &Target, element: Element) -> f32 {
    let shape =
        |rect: crate::fingerprint::Rect| if rect.height > 0.0 { rect.width / rect.height } else { 0.0 };
    ratio(shape(target.rect), shape(element.node.rect))
}
