//! How much a change says. A lost id means little on a page that lost all its ids, and much on one that kept the rest.

use crate::fingerprint::Property::{self, *};
use crate::fingerprint::{Element, Page};

/// For each sort of property, from 0 to 1: the candidate differs from the control in it, while the look-alikes'
/// values are still on the page.
#[derive(Clone, Copy, Default, Debug)]
pub struct Surprise {
    pub name: f32,
    pub caption: f32,
    pub section: f32,
}

/// `past` has the control, then its look-alikes.
pub fn surprise(past: &Page, candidate: Element, says_the_same: bool) -> Surprise {
    let control = past.element(0);
    let of = |properties: &[Property]| {
        let is_changed = |property: &&Property| {
            let stored = control.get(**property);
            !stored.is_empty()
                && !stored.raw.contains('{')
                && stored.raw != candidate.get(**property).masked()
        };
        properties
            .iter()
            .filter(is_changed)
            .map(|&property| survival(past, candidate.page, property))
            .fold(0.0, f32::max)
    };
    Surprise {
        name: of(&[Id, Name, TestId]),
        caption: if says_the_same { 0.0 } else { of(&Property::CAPTIONS) },
        section: of(&[Section]),
    }
}

/// The share of the look-alikes' own values that the page has kept. A few count for less than many.
fn survival(past: &Page, page: &Page, property: Property) -> f32 {
    let own = past.element(0).raw(property);
    let values = past.candidates().map(|other| other.raw(property));
    let mut wanted: Vec<&str> =
        values.filter(|value| !value.is_empty() && *value != own && !value.contains('{')).collect();
    wanted.sort_unstable();
    wanted.dedup();
    let total = wanted.len();
    let mut is_seen = vec![false; page.texts.len()];
    for node in &page.nodes {
        let number = node.texts[property as usize] as usize;
        if number != 0 && !std::mem::replace(&mut is_seen[number], true) {
            wanted.retain(|value| *value != page.texts[number].raw);
        }
    }
    (total - wanted.len()) as f32 / (total as f32 + 0.5)
}
