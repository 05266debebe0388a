//! Finds the element that a locator's name describes, for a first capture without a `By`.

use super::clues::{CLUES, Clues};
use super::locator_name::LocatorName;
use crate::fingerprint::Property::*;
use crate::fingerprint::words::Words;
use crate::fingerprint::{Element, Page};

/// The score of "the name describes none of these".
pub const NO_ELEMENT: f32 = 7.0;
/// The chance that an element must have of being the one that is meant.
const CLEAR: f32 = 0.75;
const LISTED: usize = 5;
const CONSIDERED: usize = 20;

pub enum NameSearch<'a> {
    Found(Element<'a>),
    /// The nearest elements, best first.
    Unclear(Vec<Element<'a>>),
}

/// One weight for each of the `CLUES`.
#[derive(Clone, PartialEq, Debug)]
pub struct Naming(pub Vec<f32>);

impl Default for Naming {
    fn default() -> Self {
        Self(CLUES.iter().map(|clue| clue.weight).collect())
    }
}

impl Naming {
    pub fn find<'a>(&self, name: &str, page: &'a Page) -> NameSearch<'a> {
        let name = LocatorName::from(name);
        let options = self.ranked(&name, page);
        let Some(&(best, element, ref clues)) = options.first() else {
            let of_the_sort = page.candidates().filter(|element| name.suggests(*element));
            return NameSearch::Unclear(of_the_sort.take(LISTED).collect());
        };
        let odds =
            options.iter().map(|(score, ..)| *score).chain([NO_ELEMENT]).map(|score| (score - best).exp());
        // "second-row" says that there are several, and the page does not say which is meant.
        if 1.0 / odds.sum::<f32>() >= CLEAR && (clues.is_spelt || !name.is_ordinal) {
            return NameSearch::Found(element);
        }
        NameSearch::Unclear(options.into_iter().take(LISTED).map(|(_, element, _)| element).collect())
    }

    /// The elements that the name may describe, with the value of each clue.
    pub fn options<'a>(&self, name: &str, page: &'a Page) -> Vec<(Element<'a>, Vec<f32>)> {
        let ranked = self.ranked(&LocatorName::from(name), page).into_iter();
        ranked
            .map(|(_, element, clues)| (element, CLUES.iter().map(|clue| (clue.value)(&clues)).collect()))
            .collect()
    }

    fn ranked<'a>(&self, name: &LocatorName, page: &'a Page) -> Vec<(f32, Element<'a>, Clues)> {
        let scored = page.candidates().filter_map(|element| {
            let clues = Clues::of(name, element)?;
            let score = CLUES.iter().zip(&self.0).map(|(clue, weight)| weight * (clue.value)(&clues)).sum();
            Some((score, element, clues))
        });
        let mut scored: Vec<(f32, Element, Clues)> = scored.collect();
        // A button that says just that outweighs a link that does, and any button that says more.
        if scored.iter().any(|(.., clues)| clues.is_plainly_meant()) {
            scored.retain(|(.., clues)| clues.is_plainly_meant() || clues.is_named_in_code());
        }
        // Of plain wrappers, the innermost.
        scored.sort_by(|(a, first, _), (b, second, _)| b.total_cmp(a).then(second.index.cmp(&first.index)));
        let mut distinct: Vec<(f32, Element, Clues)> = Vec::new();
        for option in scored {
            if distinct.len() < CONSIDERED
                && distinct.iter().all(|(_, other, _)| !other.is_one_with(option.1))
            {
                distinct.push(option);
            }
        }
        distinct
    }
}

/// The elements whose test id, or else class, is the name, in the singular or the plural.
pub fn find_list_by_name<'a>(name: &str, page: &'a Page) -> Option<Vec<Element<'a>>> {
    let wanted = LocatorName::from(name).whole.gist;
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
