//! Which of a name's terms each text of a page has.

use std::cell::OnceCell;

use super::name::{Name, Term, Terms};
use super::vocabulary::is_listed;
use crate::fingerprint::spelling::{plain_spelling, unaccented};
use crate::fingerprint::words::Words;
use crate::fingerprint::{Element, Flags, Page, Property, Reading, lexicon};

/// The fewest letters of a term that may be the start of a longer word, or lie anywhere inside one.
const STEM: usize = 4;
const INSIDE: usize = 6;

#[derive(Clone, Copy, Default)]
pub struct Mention {
    /// By a word, a synonym, or a part of a compound.
    pub terms: Terms,
    /// Letter for letter.
    pub literal: Terms,
    /// By a word that may stand for it.
    pub related: Terms,
    /// How many of the text's words the name has, and how many it lacks.
    pub said: u32,
    pub unsaid: u32,
}

/// Works out each text once, as many elements share one.
pub struct Mentions<'a> {
    pub name: &'a Name,
    /// The terms that say what the whole page is about.
    pub of_page: Terms,
    texts: Vec<OnceCell<Mention>>,
}

impl<'a> Mentions<'a> {
    pub fn new(name: &'a Name, page: &Page, heading: Option<Element>) -> Self {
        let of_page = heading.map_or(0, |heading| Mention::of(name, heading.get(Property::Text)).terms);
        Self { name, of_page, texts: vec![OnceCell::new(); page.texts.len()] }
    }

    pub fn of(&self, element: Element, property: Property) -> Mention {
        let text = element.node.texts[property as usize] as usize;
        if text == 0 {
            return Mention::default();
        }
        *self.texts[text].get_or_init(|| Mention::of(self.name, &element.page.texts[text]))
    }

    pub fn terms(&self, element: Element, properties: &[Property]) -> Terms {
        properties.iter().fold(0, |terms, &property| terms | self.of(element, property).terms)
    }

    /// The terms that some text on the page has.
    pub fn anywhere(&self, elements: &[Element]) -> Terms {
        let showing =
            elements.iter().filter(|element| element.is(Flags::OWN_TEXT) || element.kind().is_control());
        showing.fold(0, |terms, &element| terms | self.terms(element, &Property::CAPTIONS))
    }

    pub fn related(&self, element: Element, properties: &[Property]) -> Terms {
        properties.iter().fold(0, |terms, &property| terms | self.of(element, property).related)
    }
}

impl Mention {
    fn of(name: &Name, text: &Reading) -> Self {
        // Masking would hide the "ann" of an email address, and nothing here is shown or stored.
        let unmasked = (text.masked() != text.raw).then(|| Words::of(&text.raw));
        let words = unmasked.as_ref().unwrap_or_else(|| text.words());
        let spellings = spellings_of(&text.raw);
        let mut mention = Self::default();
        for (term, at) in name.terms.iter().zip(0..) {
            let has_word = term.hash.is_some_and(|hash| words.has(hash));
            let likeness =
                spellings.iter().map(|spelling| likeness(term, spelling)).max().unwrap_or_default();
            // "Unsubscribe" holds "subscribe", and "log" is no part of "log out".
            let is_spelt = likeness > Likeness::None && !(term.is_action && likeness == Likeness::Inside);
            mention.terms |= Terms::from(has_word || is_spelt) << at;
            mention.literal |= Terms::from(likeness == Likeness::Same) << at;
            mention.related |= Terms::from(term.related.hashes.iter().any(|&hash| words.has(hash))) << at;
            mention.said += u32::from(term.hash.is_some() && (has_word || is_spelt));
        }
        let is_counter = |hash: &u32| words.gist != 0 && words.numbers != 0 && is_number(*hash, &text.raw);
        let own = words
            .hashes
            .iter()
            .filter(|hash| !lexicon::is_vague(**hash) && !name.idle.has(**hash) && !is_counter(hash));
        let lacked =
            own.filter(|&&hash| name.terms.iter().all(|term| term.hash != Some(hash))).count() as u32;
        let only_spelt =
            mention.terms & name.terms_that(|term| term.hash.is_some_and(|hash| !words.has(hash)));
        mention.unsaid = lacked.saturating_sub(only_spelt.count_ones());
        mention
    }
}

fn is_number(hash: u32, text: &str) -> bool {
    text.split(|c: char| !c.is_ascii_digit()).any(|digits| !digits.is_empty() && Words::of(digits).has(hash))
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    #[default]
    None,
    Inside,
    Stem,
    Same,
}

/// The text in lower case. Names are often written without accents, in one way or the other.
fn spellings_of(text: &str) -> Vec<String> {
    if text.is_ascii() {
        return vec![text.to_ascii_lowercase().replace('\'', "")];
    }
    let plain = plain_spelling(text).replace('\'', "");
    let spelt_out = plain.replace('ä', "ae").replace('ö', "oe").replace('ü', "ue");
    vec![unaccented(&plain), spelt_out, plain]
}

/// "tidelab" is the same as "Tide-Lab", "trust" a stem of "Trusted", and "search" inside "quicksearch".
fn likeness(term: &Term, text: &str) -> Likeness {
    let wanted = &*term.spelling;
    let head = &wanted[..wanted.chars().next().map_or(0, char::len_utf8)];
    let is_number = head.starts_with(|c: char| c.is_ascii_digit());
    let is_alike = |c: char| if is_number { c.is_ascii_digit() } else { c.is_alphabetic() };
    let at_word = |(start, _): (usize, &str)| {
        let rest = &text[start..];
        if text[..start].ends_with(is_alike) {
            let is_inside = !is_number && wanted.len() >= INSIDE && rest.starts_with(wanted);
            return if is_inside { Likeness::Inside } else { Likeness::None };
        }
        let mut words = rest.split(|c| !is_alike(c));
        let first = words.next().unwrap_or_default();
        let mut joins = || wanted.strip_prefix(first).is_some_and(|end| words.next() == Some(end));
        match () {
            _ if first == wanted || (!is_number && joins()) => Likeness::Same,
            _ if is_number || wanted.len().min(first.len()) < STEM => Likeness::None,
            _ if first.strip_prefix(wanted).or(wanted.strip_prefix(first)).is_some_and(may_follow) => {
                Likeness::Stem
            }
            _ => Likeness::None,
        }
    };
    text.match_indices(head).map(at_word).max().unwrap_or_default()
}

/// The "ed" of "trusted" or the "link" of "changelink", but not the "ut" that "logout" has after "logo".
fn may_follow(rest: &str) -> bool {
    is_listed("ending", rest)
        || is_listed("general", rest)
        || (rest.len() >= STEM && Words::of(rest).is_known)
}
