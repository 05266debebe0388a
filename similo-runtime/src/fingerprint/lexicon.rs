//! The vocabulary of user interfaces, read from `lexicon.txt`.

use std::sync::LazyLock;

use super::words::{SEED, mix};

/// A set of the lexicon's lines.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub struct Concepts(pub u128);

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Entry {
    Concept(u8),
    /// Says nothing about which control it is.
    Filler,
    /// Part of a date when a number stands near it.
    Calendar,
    /// Part of a date only before "ago".
    Unit,
    State,
    Vague,
    Thing,
    Verb,
    Joint,
}

const SLOTS: usize = 2048;

struct Lexicon {
    /// An open hash table, as `HashMap` is slow without optimisation.
    slots: Vec<Option<(u32, Entry)>>,
    names: Vec<&'static str>,
    unspaced: Vec<(u8, &'static str)>,
    symbols: Vec<(u8, &'static str)>,
    actions: Concepts,
    scopes: Concepts,
}

static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| {
    let (names, unspaced, symbols) = Default::default();
    let mut lexicon = Lexicon {
        slots: vec![None; SLOTS],
        names,
        unspaced,
        symbols,
        actions: Concepts(0),
        scopes: Concepts(0),
    };
    for line in include_str!("lexicon.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
    {
        lexicon.add_line(line).expect("each line of lexicon.txt has a kind, a name and words");
    }
    // "非表示" must be found before the "表示" in it.
    lexicon.unspaced.sort_by_key(|(_, word)| std::cmp::Reverse(word.len()));
    lexicon
});

impl Lexicon {
    fn add_line(&mut self, line: &'static str) -> Option<()> {
        let (kind, rest) = line.split_once(' ')?;
        let (name, words) = rest.trim_start().split_once(' ')?;
        let concept = self.names.len() as u8;
        self.names.push(name);
        self.actions.0 |= u128::from(kind == "action") << concept;
        self.scopes.0 |= u128::from(kind == "scope") << concept;
        let entry = match kind {
            "filler" => Entry::Filler,
            "unit" => Entry::Unit,
            "state" => Entry::State,
            "thing" => Entry::Thing,
            "verb" => Entry::Verb,
            "joint" => Entry::Joint,
            "vague" => Entry::Vague,
            "calendar" => Entry::Calendar,
            _ => Entry::Concept(concept),
        };
        for word in words.trim().split(", ") {
            match word.chars().next()? {
                'a'..='z' => self.insert(word.split(' ').map(stem_hash).reduce(mix)?, entry),
                first if first.is_alphabetic() => self.unspaced.push((concept, word)),
                _ => self.symbols.push((concept, word)),
            }
        }
        Some(())
    }

    fn insert(&mut self, hash: u32, entry: Entry) {
        let mut slot = hash as usize % SLOTS;
        while self.slots[slot].is_some() {
            slot = (slot + 1) % SLOTS;
        }
        self.slots[slot] = Some((hash, entry));
    }
}

fn stem_hash(word: &str) -> u32 {
    let stem = word.strip_suffix('s').filter(|stem| stem.len() > 2 && !stem.ends_with('s'));
    stem.unwrap_or(word).bytes().fold(SEED, |hash, letter| mix(hash, letter.into()))
}

pub fn find(hash: u32) -> Option<Entry> {
    let slots: &[_] = &LEXICON.slots;
    let mut slot = hash as usize % SLOTS;
    while let Some((other, entry)) = slots[slot] {
        if other == hash {
            return Some(entry);
        }
        slot = (slot + 1) % SLOTS;
    }
    None
}

/// The hash that all the words of a concept share.
pub fn hash_of(concept: u8) -> u32 {
    mix(mix(SEED, u32::MAX), concept.into()).wrapping_mul(0x9E37_79B1)
}

pub fn is_action(hash: u32) -> bool {
    (0..u128::BITS as u8).any(|concept| LEXICON.actions.0 >> concept & 1 == 1 && hash_of(concept) == hash)
}

pub fn is_thing(hash: u32) -> bool {
    let is_concept = |name: &str| {
        LEXICON.names.iter().position(|other| *other == name).is_some_and(|at| hash_of(at as u8) == hash)
    };
    find(hash) == Some(Entry::Thing)
        || ["user", "file", "message", "company", "contact", "repository", "database"]
            .into_iter()
            .any(is_concept)
}

pub fn is_verb(hash: u32) -> bool {
    find(hash) == Some(Entry::Verb)
}

pub fn is_vague(hash: u32) -> bool {
    matches!(find(hash), Some(Entry::Vague | Entry::Joint))
}

pub fn vague_words() -> impl Iterator<Item = u32> {
    LEXICON
        .slots
        .iter()
        .flatten()
        .filter(|(_, entry)| matches!(entry, Entry::Vague | Entry::Joint))
        .map(|(hash, _)| *hash)
}

pub fn unspaced_words() -> &'static [(u8, &'static str)] {
    &LEXICON.unspaced
}

pub fn symbol(text: &str) -> Option<u8> {
    LEXICON.symbols.iter().find(|(_, symbol)| *symbol == text).map(|(concept, _)| *concept)
}

impl Concepts {
    pub fn actions(self) -> Self {
        Self(self.0 & LEXICON.actions.0)
    }

    pub fn scopes(self) -> Self {
        Self(self.0 & LEXICON.scopes.0)
    }

    pub fn has(self, name: &str) -> bool {
        self.names().any(|other| other == name)
    }

    pub fn names(self) -> impl Iterator<Item = &'static str> {
        LEXICON
            .names
            .iter()
            .enumerate()
            .filter(move |(concept, _)| self.0 >> concept & 1 == 1)
            .map(|(_, name)| *name)
    }
}
