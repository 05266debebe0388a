//! Finds the element that a locator's name describes, for a first capture without a `By`.
//!
//! The name is cut into terms (`name`), each element is asked where it has them (`fit`), those that lack one or
//! that another outdoes drop out (`rivals`), and the rest are weighed against each other and against none (`clues`).

mod clues;
mod fit;
mod mentions;
mod name;
mod rivals;
mod search;
mod vocabulary;

pub use clues::CLUES;
use clues::Clues;
use fit::{Fit, is_announcement};
use name::Name;
use rivals::contenders;
use search::Search;

use crate::fingerprint::Property::*;
use crate::fingerprint::words::Words;
use crate::fingerprint::{Element, Flags, Kind, Page};

/// The score of "the name describes none of these".
pub const NO_ELEMENT: f32 = 7.0;
/// The chance that an element must have of being the one that is meant.
const CLEAR: f32 = 0.7;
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

struct Candidate<'a> {
    element: Element<'a>,
    clues: Vec<f32>,
    score: f32,
}

impl Naming {
    /// `wants` is the kind of element that the caller's action needs.
    pub fn find<'a>(&self, name: &str, page: &'a Page, wants: Option<Kind>) -> NameSearch<'a> {
        let search = Search::new(name, page, wants);
        let contenders = self.ranked(&search, &contenders(&search));
        if let Some(best) = contenders.first() {
            let odds =
                contenders.iter().map(|it| it.score).chain([NO_ELEMENT]).map(|it| (it - best.score).exp());
            if 1.0 / odds.sum::<f32>() >= CLEAR {
                return NameSearch::Found(best.element);
            }
        }
        if let Some(only) = search.only_in_container() {
            return NameSearch::Found(only);
        }
        let fitting = contenders.into_iter().chain(self.ranked(&search, &search.fits)).map(|it| it.element);
        let of_the_sort =
            search.elements.iter().filter(|it| search.fits.is_empty() && search.name.suggests(**it));
        let mut nearest: Vec<Element> = Vec::new();
        for element in fitting.chain(of_the_sort.copied()) {
            if nearest.len() < LISTED && nearest.iter().all(|other| !is_same(*other, element)) {
                nearest.push(element);
            }
        }
        NameSearch::Unclear(nearest)
    }

    /// The elements that the name may describe, with the value of each clue.
    pub fn options<'a>(&self, name: &str, page: &'a Page) -> Vec<(Element<'a>, Vec<f32>)> {
        let search = Search::new(name, page, None);
        let ranked = self.ranked(&search, &contenders(&search));
        ranked.into_iter().map(|candidate| (candidate.element, candidate.clues)).collect()
    }

    fn ranked<'a>(&self, search: &Search, fits: &[Fit<'a>]) -> Vec<Candidate<'a>> {
        let candidate = |fit: &Fit<'a>| {
            let clues = Clues::of(search, fit);
            let clues: Vec<f32> = CLUES.iter().map(|clue| (clue.value)(&clues)).collect();
            let score = clues.iter().zip(&self.0).map(|(value, weight)| value * weight).sum();
            Candidate { element: fit.element, clues, score }
        };
        let mut all: Vec<_> = fits.iter().map(candidate).collect();
        // Of plain wrappers, the innermost.
        all.sort_by(|a, b| b.score.total_cmp(&a.score).then(b.element.index.cmp(&a.element.index)));
        let mut distinct: Vec<Candidate> = Vec::new();
        for mut candidate in all {
            let element = candidate.element;
            if distinct.len() < CONSIDERED && distinct.iter().all(|other| !is_same(other.element, element)) {
                candidate.element = operable_part(element);
                distinct.push(candidate);
            }
        }
        distinct.sort_by(|a, b| b.score.total_cmp(&a.score).then(a.element.index.cmp(&b.element.index)));
        distinct
    }
}

/// Text is one thing with what holds it. Controls in one another may be two.
fn is_same(a: Element, b: Element) -> bool {
    let are_nested = a.contains(b) || b.contains(a);
    are_nested && (!a.kind().is_control() && !b.kind().is_control() || a.is_one_with(b))
}

/// The control that a wrapper or a column's header holds, if it holds nothing else.
fn operable_part(element: Element) -> Element {
    let is_whole = matches!(element.raw(Role), "heading" | "row" | "listitem") || is_announcement(element);
    let is_wrapper = element.kind().is_control() || (element.has(Text) && !is_whole);
    let is_it = |part: &Element| {
        part.is(Flags::CANDIDATE)
            && part.kind().is_control()
            && part.raw(Role) != "clickable"
            && element.is_one_with(*part)
    };
    if is_wrapper { element.subtree().filter(is_it).last().unwrap_or(element) } else { element }
}

/// Whether nothing on the page has a word of the name, or is a message where the name asks for one.
pub fn is_unmentioned(name: &str, page: &Page) -> bool {
    let search = Search::new(name, page, None);
    let name = &search.name;
    let has_a_word = |fit: &Fit| fit.places.all() & !fit.places.around != 0 || fit.is_complete(name);
    !search.fits.iter().any(|fit| has_a_word(fit) || (name.wants_message() && is_announcement(fit.element)))
        && search.only_in_container().is_none()
}

/// The elements whose test id, or else class, is the name, in the singular or the plural.
pub fn find_list_by_name<'a>(name: &str, page: &'a Page) -> Option<Vec<Element<'a>>> {
    let wanted = Name::from(name).whole.gist;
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
