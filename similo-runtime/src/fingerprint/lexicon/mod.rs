//! The vocabulary of user interfaces, read from `meanings.txt` and a file for each language.
//!
//! Pages declare the wrong language or none, so all the languages are in one table.

mod table;
mod taught;

use std::sync::{LazyLock, OnceLock};

pub use table::Affix;
pub(super) use table::{Slot, Table, extend, other_sense};
use table::{Source, lines};
pub use taught::teach;

use super::words::{SEED, key_of, mix};

const ENGLISH: &str = include_str!("languages/en.txt");
const OTHER_LANGUAGES: [&str; 10] = [
    include_str!("languages/ar.txt"),
    include_str!("languages/de.txt"),
    include_str!("languages/es.txt"),
    include_str!("languages/fr.txt"),
    include_str!("languages/it.txt"),
    include_str!("languages/ja.txt"),
    include_str!("languages/ko.txt"),
    include_str!("languages/pt.txt"),
    include_str!("languages/ru.txt"),
    include_str!("languages/zh.txt"),
];

/// A set of the meanings that have synonyms.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub struct Concepts(pub u128);

/// What a word is. `meanings.txt` explains each.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Entry {
    Concept(u8),
    Verb,
    Thing,
    State,
    Vague,
    Joint,
    Filler,
    Calendar,
    Unit,
    Ago,
    Plain,
    Affix(Affix),
}

/// The built-in words with the user's own.
static TAUGHT: OnceLock<Table> = OnceLock::new();

pub(super) fn table() -> &'static Table {
    static BUILT_IN: LazyLock<Table> = LazyLock::new(built_in);
    TAUGHT.get().unwrap_or_else(|| &BUILT_IN)
}

fn built_in() -> Table {
    let mut table = Table::new(include_str!("meanings.txt"));
    let named = |table: &Table, name| table.entry_named(name).expect("meanings.txt has every meaning");
    let others = OTHER_LANGUAGES.map(|file| (file, Source::OtherLanguage));
    for (file, source) in [(ENGLISH, Source::English)].into_iter().chain(others) {
        for (name, words) in lines(file) {
            table.add_words(named(&table, name), words, source);
        }
    }
    for (name, symbols) in lines(include_str!("symbols.txt")) {
        for symbol in symbols.split(' ') {
            table.define(key_of(symbol), named(&table, name), Source::English);
        }
    }
    table
}

/// The class of a word that has no synonyms, by its hash in `Words`.
pub fn find(hash: u32) -> Option<Entry> {
    table().get(hash)?.entry
}

/// The hash that all the words of a concept share.
pub const fn hash_of(concept: u8) -> u32 {
    mix(mix(SEED, u32::MAX), concept as u32).wrapping_mul(0x9E37_79B1)
}

pub fn is_action(hash: u32) -> bool {
    table().actions.has_word(hash)
}

pub fn is_thing(hash: u32) -> bool {
    find(hash) == Some(Entry::Thing) || table().group("object").has_word(hash)
}

pub fn is_verb(hash: u32) -> bool {
    find(hash) == Some(Entry::Verb)
}

pub fn is_joint(hash: u32) -> bool {
    find(hash) == Some(Entry::Joint) || hash == table().with
}

pub fn is_vague(hash: u32) -> bool {
    find(hash) == Some(Entry::Vague) || is_joint(hash)
}

pub fn vague_words() -> impl Iterator<Item = u32> {
    table().vague.iter().copied().filter(|&word| is_vague(word)).chain([table().with])
}

pub fn affixes(wanted: Affix) -> impl Iterator<Item = &'static str> + Clone {
    table().affixes.iter().filter(move |(affix, _)| *affix == wanted).map(|(_, text)| &**text)
}

impl Concepts {
    /// The last bit stands for all the synonyms that come after it, which no rule asks for by name.
    pub const fn of(concept: u8) -> Self {
        Self(1 << if concept < 127 { concept } else { 127 })
    }

    pub fn actions(self) -> Self {
        Self(self.0 & table().actions.0)
    }

    pub fn qualifiers(self) -> Self {
        Self(self.0 & table().qualifiers.0)
    }

    /// Those that a line of `meanings.txt` lists, such as "grave".
    pub fn among(self, group: &str) -> Self {
        if self.0 == 0 { self } else { Self(self.0 & table().group(group).0) }
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether designs swap one of these for one of the others, as Save for Submit.
    pub fn is_alike(self, other: Self) -> bool {
        self.is_related("alike", other)
    }

    /// Whether one control may switch from one of these to one of the others, as from Show to Hide.
    pub fn toggles_with(self, other: Self) -> bool {
        self.is_related("toggle", other)
    }

    pub fn opposes(self, other: Self) -> bool {
        self.is_related("opposite", other) || self.toggles_with(other)
    }

    fn is_related(self, relation: &str, other: Self) -> bool {
        let (ours, theirs) = (self.without(other).0, other.without(self).0);
        table().groups.iter().any(|(name, it)| it.0 & ours != 0 && it.0 & theirs != 0 && *name == relation)
    }

    pub fn has(self, name: &str) -> bool {
        self.names().any(|other| other == name)
    }

    pub fn names(self) -> impl Iterator<Item = &'static str> {
        self.members().filter_map(|concept| table().names.get(concept as usize).copied())
    }

    fn has_word(self, hash: u32) -> bool {
        self.members().any(|concept| hash_of(concept) == hash)
    }

    fn members(self) -> impl Iterator<Item = u8> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let lowest = (rest != 0).then(|| rest.trailing_zeros() as u8)?;
            rest &= rest - 1;
            Some(lowest)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fingerprint::spelling::plain_spelling;

    fn files() -> impl Iterator<Item = &'static str> {
        [ENGLISH].into_iter().chain(OTHER_LANGUAGES)
    }

    #[test]
    fn every_built_in_concept_has_a_bit() {
        assert!(built_in().names.len() <= 127);
    }

    #[test]
    fn the_files_are_spelt_as_the_splitter_spells() {
        for (_, words) in files().flat_map(lines) {
            assert_eq!(plain_spelling(words), words);
            assert!(words.chars().all(|c| c.is_alphabetic() || " ,'+(|)>".contains(c)), "{words}");
        }
    }

    #[test]
    fn every_language_can_say_the_grave_actions_and_their_outcomes() {
        let needed = table().group("grave").names().chain(table().group("outcome").names());
        // Italian has one word for cancel and undo.
        for name in needed.filter(|name| *name != "undo") {
            for file in files() {
                let title = file.lines().next().unwrap();
                assert!(lines(file).any(|(meaning, _)| meaning == name), "no `{name}` in {title}");
            }
        }
    }
}
