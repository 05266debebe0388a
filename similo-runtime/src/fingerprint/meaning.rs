//! Looks up the words of a text as they come, and finds the phrases among them.

use super::lexicon::{self, Concepts, Entry, Slot, Table, extend, other_sense};
use super::words::{Words, key_of, mix};

pub struct Collector {
    pub words: Words,
    /// The text has shown that it is not English, so "Eliminar todo" has no to-do.
    pub is_foreign: bool,
    table: &'static Table,
    phrase: Phrase,
    gist_with_dates: u32,
    filler: u32,
    has_number: bool,
    has_calendar: bool,
    has_unit: bool,
    has_ago: bool,
}

/// Words that may turn out to be one, and what had been collected before them.
#[derive(Clone, Copy)]
struct Phrase {
    key: u32,
    count: usize,
    bloom: u64,
    concepts: Concepts,
}

impl Collector {
    pub fn new() -> Self {
        Self {
            words: Words::default(),
            is_foreign: false,
            table: lexicon::table(),
            phrase: Phrase { key: 0, count: 0, bloom: 0, concepts: Concepts(0) },
            gist_with_dates: 0,
            filler: 0,
            has_number: false,
            has_calendar: false,
            has_unit: false,
            has_ago: false,
        }
    }

    pub fn knows(&self, key: u32) -> bool {
        self.table.get(key).is_some()
    }

    /// Takes the hashes of a word as it is spelt and without its ending, and the gist with it.
    pub fn word(&mut self, spelt: u32, stem: u32, gist: u32) {
        self.gist_with_dates = mix(self.gist_with_dates, stem);
        let slot = self.find(0, spelt, stem);
        let longer = if self.phrase.key == 0 { None } else { self.find(self.phrase.key, spelt, stem) };
        let (entry, hash) = match slot {
            Some(slot) => self.sense_of(slot, stem),
            None => (None, stem),
        };
        match (longer, slot) {
            (Some(longer), _) => self.phrase.key = if longer.continues { longer.key } else { 0 },
            // "Cerrar la sesión" is "cerrar sesión".
            _ if self.phrase.key != 0 && matches!(entry, Some(Entry::Filler)) && self.is_foreign => {}
            (None, Some(Slot { key, continues: true, .. })) => {
                let Words { bloom, concepts, .. } = self.words;
                self.phrase = Phrase { key: *key, count: self.words.hashes.len(), bloom, concepts };
            }
            _ => self.phrase.key = 0,
        }
        self.collect(entry, hash);
        if let Some(longer @ Slot { entry: Some(_), .. }) = longer {
            if !longer.keeps_words {
                self.words.hashes.truncate(self.phrase.count);
                (self.words.bloom, self.words.concepts) = (self.phrase.bloom, self.phrase.concepts);
            }
            let (entry, hash) = self.sense_of(longer, longer.key);
            self.collect(entry, hash);
        }
        if !matches!(entry, Some(Entry::Calendar | Entry::Unit | Entry::Ago)) {
            self.words.gist = gist;
        }
    }

    /// Takes the hash of a number, or `None` for one that is masked.
    pub fn number(&mut self, hash: Option<u32>) {
        (self.has_number, self.phrase.key) = (true, 0);
        if let Some(hash) = hash {
            self.words.numbers = mix(self.words.numbers, hash);
            self.add(hash);
        }
    }

    /// Takes the whole text, and a hash of the symbols in it.
    pub fn finish(mut self, text: &str, symbols: u32) -> Words {
        // "May" and "Monday" are words of their own until a number makes them a date.
        let keeps_dates = if self.has_number {
            self.has_unit && !self.has_ago
        } else {
            self.has_calendar || self.has_unit || self.has_ago
        };
        if keeps_dates {
            self.words.gist = self.gist_with_dates;
        }
        // A field may be called just "To".
        if self.words.bloom == 0 && self.filler != 0 {
            self.add(self.filler);
        }
        // A control that shows only "×" or "»" is known by that.
        if self.words.gist == 0 && !self.has_number && symbols != 0 {
            self.words.gist = symbols;
            self.collect(self.table.get(key_of(text)).and_then(|slot| slot.entry), symbols);
        }
        self.words
    }

    fn find(&self, phrase: u32, spelt: u32, stem: u32) -> Option<&'static Slot> {
        match self.table.get(extend(phrase, spelt)) {
            None if stem != spelt => self.table.get(extend(phrase, stem)),
            found => found,
        }
    }

    /// What the word means in this text, and the hash under which `lexicon::find` gives that.
    fn sense_of(&mut self, slot: &Slot, stem: u32) -> (Option<Entry>, u32) {
        if slot.has_other_sense && self.is_foreign {
            return (lexicon::find(other_sense(slot.key)), other_sense(slot.key));
        }
        let Some(entry) = slot.entry else { return (None, stem) };
        self.is_foreign |= !slot.is_english;
        (Some(entry), slot.key)
    }

    fn collect(&mut self, entry: Option<Entry>, hash: u32) {
        match entry {
            Some(Entry::Concept(concept)) => {
                self.words.concepts.0 |= Concepts::of(concept).0;
                self.words.is_known |= lexicon::hash_of(concept) != self.table.with;
                return self.add(lexicon::hash_of(concept));
            }
            Some(Entry::Filler) => return self.filler = hash,
            Some(Entry::Verb | Entry::Thing | Entry::State) => self.words.is_known = true,
            Some(Entry::Calendar) => self.has_calendar = true,
            Some(Entry::Unit) => self.has_unit = true,
            Some(Entry::Ago) => self.has_ago = true,
            _ => {}
        }
        self.add(hash);
    }

    fn add(&mut self, hash: u32) {
        let bit = 1 << (hash >> 26);
        if self.words.bloom & bit == 0 || !self.words.hashes.contains(&hash) {
            self.words.bloom |= bit;
            self.words.hashes.push(hash);
        }
    }
}
