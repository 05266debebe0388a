//! What a locator's name says: "billing/email-field" is a field, about email, near "billing".

use std::ops::Range;

use super::vocabulary::{SORTS, Sort, Suits, is_listed, lists};
use crate::fingerprint::lexicon::{self, Entry};
use crate::fingerprint::words::Words;
use crate::fingerprint::{Element, Kind};

/// A set of a name's terms.
pub type Terms = u32;

/// The share of a whole term that one counts for which the page need not have.
const MINOR: f32 = 0.3;
const MOST_TERMS: usize = 30;

/// A word of the name, or a phrase such as "log in".
pub struct Term {
    /// Its letters, in lower case.
    pub spelling: String,
    /// It has none if it is a word such as "to".
    pub hash: Option<u32>,
    /// What a page may have in its place.
    pub related: Words,
    pub is_action: bool,
    /// It tells like controls apart, so that one without it is never meant.
    pub chooses: bool,
    is_minor: bool,
}

pub struct Name {
    /// The name with and without the words that say its sort.
    pub whole: Words,
    pub subject: Words,
    /// The subject's, and then one for the sort.
    pub terms: Vec<Term>,
    pub sort: Option<&'static Sort>,
    pub folders: Words,
    /// Words that a caption may have though the name does not.
    pub idle: Words,
    /// The terms that the page need not have.
    pub minor: Terms,
    pub numbers: Terms,
}

impl Name {
    pub fn from(name: &str) -> Self {
        let (folders, file) = name.rsplit_once('/').unwrap_or(("", name));
        let mut parts = parts_of(file);
        let (sort, span) = sort_of(&parts).unzip();
        let mut sort_words: Vec<_> = parts.drain(span.unwrap_or_default()).collect();
        // The "header" of "sort-by-name-header" says the same again.
        if sort.is_some_and(|sort| sort.words[0].starts_with('*')) {
            sort_words.truncate(1);
            parts.truncate(sort_of(&parts).map_or(parts.len(), |(_, span)| span.start.max(1)));
        }
        let subject = Words::of(&parts.join(" "));
        let mut terms = terms_of(&parts);
        terms.truncate(MOST_TERMS);
        let minor = those_of(&terms, |term| term.is_minor);
        let numbers = those_of(&terms, |term| term.spelling.starts_with(char::is_numeric));
        terms.extend(sort_words.last().map(|word| Term::of(word)));
        Self {
            whole: Words::of(file),
            subject,
            terms,
            sort,
            folders: Words::of(folders),
            idle: Words::of(&lists("idle").flatten().collect::<Vec<_>>().join(" ")),
            minor,
            numbers,
        }
    }

    pub fn subject_terms(&self) -> Terms {
        (1 << (self.terms.len() - usize::from(self.sort.is_some()))) - 1
    }

    pub fn sort_term(&self) -> Terms {
        if self.sort.is_some() { self.subject_terms() + 1 } else { 0 }
    }

    pub fn terms_that(&self, test: impl Fn(&Term) -> bool) -> Terms {
        those_of(&self.terms, test)
    }

    /// The subject's last term that counts, which in English is the thing itself.
    pub fn head(&self) -> Terms {
        let major = self.subject_terms() & !self.minor;
        let last = if major == 0 { self.subject_terms() } else { major }.checked_ilog2();
        last.map_or(0, |at| 1 << at)
    }

    pub fn weight(&self, terms: Terms) -> f32 {
        (terms & !self.minor).count_ones() as f32 + MINOR * (terms & self.minor).count_ones() as f32
    }

    pub fn wants_page_heading(&self) -> bool {
        let of_page = self.terms_that(|term| is_listed("page", &term.spelling));
        self.sort.is_some_and(|sort| sort.means("heading")) && self.subject_terms() & !of_page == 0
    }

    pub fn wants_message(&self) -> bool {
        self.sort.is_some_and(|sort| sort.means("alert"))
    }

    pub fn suits(&self, element: Element) -> Suits {
        self.sort.map_or(Suits::Unsaid, |sort| sort.suits(element))
    }

    /// Whether the element is worth listing when no word matches.
    pub fn suggests(&self, element: Element) -> bool {
        match self.suits(element) {
            Suits::Meant => element.kind() != Kind::Content || self.sort.is_some_and(|it| !it.means("text")),
            Suits::Unsaid | Suits::Passes => element.kind().is_control(),
            Suits::No => false,
        }
    }
}

impl Term {
    fn of(text: &str) -> Self {
        let words = Words::of(text);
        let hash = words.hashes.last().copied().filter(|&hash| lexicon::find(hash) != Some(Entry::Filler));
        let means_it =
            |word: &str| word == text || (hash.is_some() && Words::of(word).hashes.last() == hash.as_ref());
        let related = lists("related").filter(|list| means_it(list[0])).flat_map(|list| list[1..].to_vec());
        let is_action = hash.is_some_and(|hash| lexicon::is_action(hash) || lexicon::is_verb(hash))
            && !is_listed("general", text);
        Self {
            spelling: text.replace(' ', ""),
            hash,
            related: Words::of(&related.collect::<Vec<_>>().join(" ")),
            is_action,
            chooses: is_action
                || words.numbers != 0
                || words.concepts.has("not")
                || !words.concepts.qualifiers().is_empty()
                || is_listed("choosing", text),
            is_minor: hash.is_some_and(lexicon::is_vague) || is_listed("general", text),
        }
    }
}

fn those_of(terms: &[Term], test: impl Fn(&Term) -> bool) -> Terms {
    terms.iter().zip(0..).filter(|(term, _)| test(term)).map(|(_, at)| 1 << at).sum()
}

/// In lower case, cut at punctuation, at capitals and around numbers.
fn parts_of(file: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut previous = ' ';
    for character in file.chars() {
        let starts_word = (character.is_uppercase() && previous.is_lowercase())
            || character.is_ascii_digit() != previous.is_ascii_digit();
        spaced.extend(starts_word.then_some(' '));
        spaced.push(if character.is_alphanumeric() { character } else { ' ' });
        previous = character;
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

/// The sort that a name asks for, and which of its parts say so.
fn sort_of(parts: &[String]) -> Option<(&'static Sort, Range<usize>)> {
    let named = |mark: &str, span: Range<usize>| {
        let words = format!("{mark}{}", parts.get(span.clone())?.join("-"));
        Some((SORTS.iter().find(|sort| sort.words.contains(&&*words))?, span))
    };
    let anywhere = (0..parts.len()).find_map(|at| named("*", at..at + 2));
    anywhere.or_else(|| {
        [2, 1].into_iter().find_map(|length| named("", parts.len().checked_sub(length)?..parts.len()))
    })
}

fn terms_of(parts: &[String]) -> Vec<Term> {
    let (mut terms, mut rest) = (Vec::new(), parts);
    while !rest.is_empty() {
        // A phrase is one word that none of its parts is.
        let is_phrase = |length: &usize| {
            let Some(words) = rest.get(..*length) else { return false };
            matches!(Words::of(&words.join(" ")).hashes[..], [hash] if !words.iter().any(|word| Words::of(word).has(hash)))
        };
        let length = [2, 3].into_iter().find(is_phrase).unwrap_or(1);
        let mut term = Term::of(&rest[..length].join(" "));
        rest = &rest[length..];
        // The "to" of "add-to-cart" says nothing, and that of "date-to" everything.
        let joins = term.hash.is_none_or(lexicon::is_joint);
        if rest.is_empty() && !is_listed("general", &term.spelling) {
            term.is_minor = false;
        }
        terms.extend((!joins || rest.is_empty()).then_some(term));
    }
    terms
}
