//! The lexicon as a table from a word's hash to its meaning, and the reading of its files.
//!
//! Every test process reads the files, in the dev profile, so the loop over them is written over bytes,
//! and the table is a plain open one: `HashMap` is slow without optimisation.

use super::{Concepts, Entry, hash_of};
use crate::fingerprint::words::{PRIME, SEED, key_of, mix};

const SLOTS: usize = 1 << 14;
/// A lookup ends at an empty slot, so many must stay empty.
const MOST_WORDS: usize = SLOTS * 3 / 4;

/// The classes of words that are no synonyms, by their names in the files.
const CLASSES: [(&str, Entry); 14] = [
    ("verb", Entry::Verb),
    ("thing", Entry::Thing),
    ("state", Entry::State),
    ("joint", Entry::Joint),
    ("vague", Entry::Vague),
    ("filler", Entry::Filler),
    ("ago", Entry::Ago),
    ("unit", Entry::Unit),
    ("calendar", Entry::Calendar),
    ("plain", Entry::Plain),
    ("prefix", Entry::Affix(Affix::Prefix)),
    ("suffix", Entry::Affix(Affix::Suffix)),
    ("un", Entry::Affix(Affix::Reversing)),
    ("done", Entry::Affix(Affix::Done)),
];

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Affix {
    Prefix,
    Suffix,
    Reversing,
    Done,
}

/// Where words come from, which settles what a word means that has been given two meanings.
#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    /// Code is in English on every page, so its meaning holds until a text shows another language.
    English,
    OtherLanguage,
    /// Always right.
    User,
}

/// What is known of one spelling, or of the start of a phrase.
#[derive(Clone, Copy, Default)]
pub struct Slot {
    pub key: u32,
    pub entry: Option<Entry>,
    /// A phrase goes on from here.
    pub continues: bool,
    /// The words of this phrase keep their own meanings too.
    pub keeps_words: bool,
    pub is_english: bool,
    /// Another language's meaning is under `other_sense(key)`.
    pub has_other_sense: bool,
}

pub const fn other_sense(key: u32) -> u32 {
    mix(key, u32::MAX)
}

/// The table holds the names of the meanings too.
fn name_key(name: &str) -> u32 {
    mix(key_of(name), u32::MAX - 1)
}

#[derive(Default)]
pub struct Table {
    /// For each slot, one more than its place in `words`.
    places: Box<[u16]>,
    words: Vec<Slot>,
    /// The names of the concepts. Those that have a bit in `Concepts` come first.
    pub names: Vec<&'static str>,
    /// Each line of `meanings.txt`: its first word, and the concepts that it lists.
    pub groups: Vec<(&'static str, Concepts)>,
    pub actions: Concepts,
    pub qualifiers: Concepts,
    pub affixes: Vec<(Affix, String)>,
    pub vague: Vec<u32>,
    /// The hash of "with", which counts as little as other joints but has synonyms.
    pub with: u32,
}

/// The first word of each line that is no comment, and the rest of the line.
pub fn lines(file: &str) -> impl Iterator<Item = (&str, &str)> {
    let lines = file.lines().filter(|line| !line.starts_with('#'));
    lines.filter_map(|line| line.split_once(' ')).map(|(name, rest)| (name, rest.trim_ascii()))
}

impl Table {
    pub fn new(meanings: &'static str) -> Self {
        let mut table = Self { places: vec![0; SLOTS].into(), ..Self::default() };
        for (name, entry) in CLASSES {
            table.get_or_add(name_key(name)).entry = Some(entry);
        }
        for (group, names) in lines(meanings) {
            let mut concepts = Concepts(0);
            for name in names.split(' ') {
                if table.entry_named(name).is_none() {
                    table.get_or_add(name_key(name)).entry = Some(Entry::Concept(table.names.len() as u8));
                    table.names.push(name);
                }
                if let Some(Entry::Concept(concept)) = table.entry_named(name) {
                    concepts.0 |= Concepts::of(concept).0;
                }
            }
            table.groups.push((group, concepts));
        }
        (table.actions, table.qualifiers) = (table.group("action"), table.group("qualifier"));
        if let Some(Entry::Concept(with)) = table.entry_named("with") {
            table.with = hash_of(with);
        }
        table
    }

    pub fn group(&self, name: &str) -> Concepts {
        Concepts(self.groups.iter().filter(|(group, _)| *group == name).fold(0, |all, (_, it)| all | it.0))
    }

    /// The names that a language's file may use.
    pub fn meanings(&self) -> impl Iterator<Item = &'static str> {
        self.names.iter().copied().chain(CLASSES.map(|(name, _)| name)).filter(|name| !name.is_empty())
    }

    pub fn entry_named(&self, name: &str) -> Option<Entry> {
        self.get(name_key(name))?.entry
    }

    pub fn get(&self, key: u32) -> Option<&Slot> {
        let place = self.places[self.slot_of(key)] as usize;
        if place == 0 { None } else { Some(&self.words[place - 1]) }
    }

    pub fn is_full(&self) -> bool {
        self.words.len() >= MOST_WORDS
    }

    fn slot_of(&self, key: u32) -> usize {
        let mut slot = key as usize % SLOTS;
        while self.places[slot] != 0 && self.words[self.places[slot] as usize - 1].key != key {
            slot = (slot + 1) % SLOTS;
        }
        slot
    }

    fn get_or_add(&mut self, key: u32) -> &mut Slot {
        let slot = self.slot_of(key);
        if self.places[slot] == 0 {
            self.words.push(Slot { key, ..Slot::default() });
            self.places[slot] = self.words.len() as u16;
        }
        &mut self.words[self.places[slot] as usize - 1]
    }

    /// Adds a list of words, written as in the languages' files.
    pub fn add_words(&mut self, entry: Entry, list: &str, source: Source) {
        if let Entry::Affix(affix) = entry {
            return self.affixes.extend(list.split(", ").map(|text| (affix, text.into())));
        }
        let bytes = list.as_bytes();
        let (mut phrase, mut word, mut stem, mut keeps_words) = (0, SEED, SEED, false);
        let mut at = 0;
        while at <= bytes.len() {
            let byte = if at < bytes.len() { bytes[at] } else { b',' };
            match byte {
                b'(' => stem = word,
                b')' => {}
                b'|' | b',' => {
                    self.define(extend(phrase, word), entry, source).keeps_words |= keeps_words;
                    word = stem;
                    if byte == b',' {
                        (phrase, word, keeps_words) = (0, SEED, false);
                    }
                }
                b' ' | b'+' if word == SEED => {}
                b' ' | b'+' => {
                    (phrase, word) = (self.go_on(extend(phrase, word)), SEED);
                    keeps_words |= byte == b'+';
                }
                b'\'' if at + 1 < bytes.len() && bytes[at + 1] != b',' => {
                    (phrase, word) = (self.go_on(extend(phrase, mix(word, byte as u32))), SEED);
                }
                _ => word = (word ^ byte as u32).wrapping_mul(PRIME),
            }
            at += 1;
        }
    }

    fn go_on(&mut self, phrase: u32) -> u32 {
        self.get_or_add(phrase).continues = true;
        phrase
    }

    pub fn define(&mut self, key: u32, entry: Entry, source: Source) -> &mut Slot {
        let is_with = matches!(entry, Entry::Concept(concept) if hash_of(concept) == self.with);
        let slot = self.get_or_add(key);
        // "Del", "MIT" and "Mia" are more than small words on an English page.
        let is_small = matches!(entry, Entry::Filler | Entry::Joint) || is_with;
        if matches!(source, Source::OtherLanguage)
            && (slot.is_english || is_small)
            && slot.entry != Some(entry)
        {
            slot.has_other_sense = true;
            return self.set(other_sense(key), entry, source);
        }
        self.set(key, entry, source)
    }

    fn set(&mut self, key: u32, entry: Entry, source: Source) -> &mut Slot {
        if matches!(entry, Entry::Vague | Entry::Joint) {
            self.vague.push(key);
        }
        let actions = self.actions;
        let slot = self.get_or_add(key);
        match (slot.entry, source) {
            (Some(known), Source::OtherLanguage) if known == entry => {}
            (Some(known), Source::OtherLanguage) => slot.entry = Some(safer(known, entry, actions)),
            (None, Source::OtherLanguage) => slot.entry = Some(entry),
            (_, Source::English) => (slot.entry, slot.is_english) = (Some(entry), true),
            (_, Source::User) => (slot.entry, slot.has_other_sense) = (Some(entry), false),
        }
        slot
    }
}

/// The key of a phrase with one more word. A phrase of no words is zero.
pub const fn extend(phrase: u32, word: u32) -> u32 {
    if phrase == 0 { word } else { mix(phrase, word) }
}

/// "Apagar" deletes in Portuguese and turns off in Spanish, so it is an action that is the synonym of neither.
fn safer(first: Entry, second: Entry, actions: Concepts) -> Entry {
    let acts = |entry| match entry {
        Entry::Concept(concept) => Concepts::of(concept).0 & actions.0 != 0,
        other => other == Entry::Verb,
    };
    match (first, second) {
        _ if acts(first) || acts(second) => Entry::Verb,
        (Entry::Concept(_), _) => first,
        (_, Entry::Concept(_)) => second,
        _ => first,
    }
}
