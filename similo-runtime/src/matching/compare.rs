//! The comparisons of the default profile. Each gives 0 to 1.

use super::rank::Target;
use super::rarity::Rarity;
use crate::fingerprint::Property::*;
use crate::fingerprint::{Element, Kind, Reading};

pub fn equal(stored: &Reading, found: &Reading, _: &Rarity) -> f32 {
    f32::from(stored.raw == found.raw)
}

pub fn differs(stored: &Reading, found: &Reading, _: &Rarity) -> f32 {
    f32::from(stored.raw != found.raw)
}

/// The same name, however it is spelt. One with a number or a hash in it may have passed to a neighbour.
pub fn same_name(stored: &Reading, found: &Reading, _: &Rarity) -> f32 {
    let (a, b) = (stored.words(), found.words());
    f32::from(
        a.gist != 0 && a.gist == b.gist && a.numbers == 0 && b.numbers == 0 && !stored.raw.contains('{'),
    )
}

pub fn same_numbered_name(stored: &Reading, found: &Reading, _: &Rarity) -> f32 {
    f32::from(stored.words().gist != 0 && stored.words().numbers != 0 && stored.raw == found.raw)
}

/// The same words and the same numbers.
pub fn same_words(stored: &Reading, found: &Reading, _: &Rarity) -> f32 {
    let (a, b) = (stored.words(), found.words());
    f32::from(!a.is_empty() && a.gist == b.gist && a.numbers == b.numbers)
}

pub fn overlap(stored: &Reading, found: &Reading, rarity: &Rarity) -> f32 {
    rarity.overlap(stored.words(), found.words())
}

/// How far two values that both have words are from each other.
pub fn conflict(stored: &Reading, found: &Reading, rarity: &Rarity) -> f32 {
    let (a, b) = (stored.words(), found.words());
    if a.gist == 0 || b.gist == 0 || a.gist == b.gist { 0.0 } else { 1.0 - rarity.overlap(a, b) }
}

/// Whether the nearest part, such as the nearest heading, is among the other's parts.
pub fn same_first_part(stored: &Reading, found: &Reading, _: &Rarity) -> f32 {
    let (a, b) = (stored.gists(), found.gists());
    let is_in = |first: Option<&u32>, all: &[u32]| first.is_some_and(|gist| *gist != 0 && all.contains(gist));
    (f32::from(is_in(a.first(), b)) + f32::from(is_in(b.first(), a))) / 2.0
}

/// The share of their marks that two lists have in common.
pub fn shared_marks(stored: &Reading, found: &Reading, _: &Rarity) -> f32 {
    let (ours, theirs) = (stored.raw.split(' '), found.raw.split(' '));
    let shared = ours.clone().filter(|mark| theirs.clone().any(|other| other == *mark)).count();
    2.0 * shared as f32 / (ours.count() + theirs.count()) as f32
}

/// The share of steps that two paths have in common at their two ends.
pub fn shared_steps(stored: &Reading, found: &Reading, _: &Rarity) -> f32 {
    let (a, b) = (stored.raw.as_bytes(), found.raw.as_bytes());
    let shorter = a.len().min(b.len());
    let (mut start, mut end) = (0, 0);
    while start < shorter && a[start] == b[start] {
        start += 1;
    }
    while start + end < shorter && a[a.len() - 1 - end] == b[b.len() - 1 - end] {
        end += 1;
    }
    (start + end) as f32 / a.len().max(b.len()) as f32
}

/// How many of the last four steps are the same.
pub fn same_ending(stored: &Reading, found: &Reading, _: &Rarity) -> f32 {
    stored.raw.rsplit('/').zip(found.raw.rsplit('/')).take(4).take_while(|(a, b)| a == b).count() as f32 / 4.0
}

/// Letter for letter, so that "Files" is nearer to itself than to "File".
pub fn same_caption(target: &Target, element: Element) -> f32 {
    f32::from(
        !target.caption().is_empty() && target.caption().raw.eq_ignore_ascii_case(&element.caption().raw),
    )
}

/// Catches what words miss: "Signup" and "Sign-ups", "colour" and "color".
pub fn spelling(target: &Target, element: Element) -> f32 {
    let pairs = |text: &str| -> Vec<[u8; 2]> {
        let letters: Vec<u8> = text
            .bytes()
            .filter(|byte| byte.is_ascii_alphabetic() || *byte >= 0x80)
            .take(40)
            .map(|byte| byte.to_ascii_lowercase())
            .collect();
        letters.windows(2).map(|pair| [pair[0], pair[1]]).collect()
    };
    let (ours, mut theirs) = (pairs(&target.caption().raw), pairs(&element.caption().raw));
    let total = ours.len() + theirs.len();
    let shared = ours
        .iter()
        .filter(|pair| {
            theirs.iter().position(|other| other == *pair).map(|at| theirs.swap_remove(at)).is_some()
        })
        .count();
    if shared == 0 { 0.0 } else { (2.0 * shared as f32 / total as f32).powi(2) }
}

pub fn nearness(target: &Target, element: Element, reach: f32) -> f32 {
    reach / (reach + target.rect.distance(element.node.rect))
}

pub fn ratio(a: f32, b: f32) -> f32 {
    if a <= 0.0 || b <= 0.0 {
        0.0
    } else if a < b {
        a / b
    } else {
        b / a
    }
}

pub fn size(target: &Target, element: Element) -> f32 {
    ratio(target.rect.width, element.node.rect.width) * ratio(target.rect.height, element.node.rect.height)
}

pub fn other_kind(target: &Target, element: Element) -> f32 {
    let is_pressable = || {
        element.raw(Role) == "columnheader"
            || element.ancestors().take(4).any(|above| above.kind() == Kind::Action)
    };
    match (target.kind, element.kind()) {
        (stored, found) if stored == found => 0.0,
        // A link in a header becomes a header that sorts, and a row of links one button.
        (Kind::Action, Kind::Heading | Kind::Content) if is_pressable() => 0.5,
        _ if element.raw(Tag) == "summary" || target.get(Tag).raw == "summary" => 0.5,
        _ => 1.0,
    }
}

/// In another language every word differs, and only the place in the same markup is left to go by.
pub fn translated(target: &Target, element: Element) -> f32 {
    f32::from(
        target.is_translated && !target.get(Slot).is_empty() && target.get(Slot).raw == element.raw(Slot),
    )
}
