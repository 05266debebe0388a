//! Splits text into hashed words.
//!
//! This runs on every text of a page in the dev profile, so the hot loop is written over bytes.

use super::lexicon::{self, Concepts};
use super::unspaced::{Piece, is_unspaced, pieces};

pub const SEED: u32 = 0x811c_9dc5;

pub const fn mix(hash: u32, unit: u32) -> u32 {
    (hash ^ unit).wrapping_mul(0x0100_0193)
}

/// The words of one text.
#[derive(Default, Debug, Clone)]
pub struct Words {
    /// Each distinct word. Synonyms share a hash.
    pub hashes: Vec<u32>,
    /// One bit per word, so that most comparisons end at once.
    pub bloom: u64,
    /// A hash of the letters, whatever the case, spacing, numbers and dates. Zero without any.
    pub gist: u32,
    /// A hash of the numbers. Zero without any.
    pub numbers: u32,
    pub concepts: Concepts,
}

/// Collects words as the text goes by.
#[derive(Default)]
struct Splitter {
    words: Words,
    /// The word so far, and the same without its last letter.
    word: u32,
    stem: u32,
    length: u32,
    last: u32,
    before_last: u32,
    third_last: u32,
    /// The word and the gist before the last "i", for "replies".
    before_i: (u32, u32),
    /// The gist with the word so far, and the same without its last letter.
    gist: u32,
    gist_stem: u32,
    gist_with_dates: u32,
    previous_word: u32,
    filler: u32,
    has_number: bool,
    symbols: u32,
}

impl Splitter {
    fn letter(&mut self, letter: u32) {
        if self.length == 0 {
            (self.word, self.gist) = (SEED, self.words.gist);
        }
        (self.stem, self.gist_stem) = (self.word, self.gist);
        self.word = (self.word ^ letter).wrapping_mul(0x0100_0193);
        self.gist = (self.gist ^ letter).wrapping_mul(0x0100_0193);
        (self.third_last, self.before_last, self.last) = (self.before_last, self.last, letter);
        if letter == 'i' as u32 {
            self.before_i = (self.stem, self.gist_stem);
        }
        self.length += 1;
    }

    fn end_word(&mut self) {
        if self.length == 0 {
            return;
        }
        let is_plural = self.length > 3 && self.last == 's' as u32 && self.before_last != 's' as u32;
        let (word, gist) = if is_plural { (self.stem, self.gist_stem) } else { (self.word, self.gist) };
        let is_ies =
            is_plural && self.length > 4 && (self.before_last, self.third_last) == ('e' as u32, 'i' as u32);
        let (word, gist) = if is_ies {
            (mix(self.before_i.0, 'y' as u32), mix(self.before_i.1, 'y' as u32))
        } else {
            (word, gist)
        };
        let length = std::mem::take(&mut self.length);
        self.gist_with_dates = mix(self.gist_with_dates, word);
        let pair = if self.previous_word == 0 { None } else { lexicon::find(mix(self.previous_word, word)) };
        let entry = if pair.is_some() { pair } else { lexicon::find(word) };
        // "Create account" is one word that still has two, unlike "log in".
        let is_action =
            matches!(pair, Some(lexicon::Entry::Concept(concept)) if Concepts(1 << concept).actions().0 != 0);
        if is_action && length > 3 {
            self.add(word);
        } else if pair.is_some() {
            self.retract(self.previous_word);
        }
        self.previous_word = if pair.is_some() { 0 } else { word };
        match entry {
            Some(lexicon::Entry::Concept(concept)) => {
                self.words.concepts.0 |= 1 << concept;
                self.add(lexicon::hash_of(concept));
            }
            Some(lexicon::Entry::Filler) => self.filler = word,
            Some(lexicon::Entry::Calendar | lexicon::Entry::Unit) => return self.add(word),
            _ => self.add(word),
        }
        self.words.gist = gist;
    }

    /// Takes back "log" once it turns out to begin "log in".
    fn retract(&mut self, word: u32) {
        let hash = match lexicon::find(word) {
            Some(lexicon::Entry::Concept(concept)) => {
                self.words.concepts.0 &= !(1 << concept);
                lexicon::hash_of(concept)
            }
            _ => word,
        };
        self.words.hashes.retain(|&other| other != hash);
    }

    fn add(&mut self, hash: u32) {
        let bit = 1 << (hash >> 26);
        if self.words.bloom & bit == 0 || !self.words.hashes.contains(&hash) {
            self.words.bloom |= bit;
            self.words.hashes.push(hash);
        }
    }

    fn unspaced(&mut self, run: &str) {
        let hash =
            |start: u32, text: &str| text.chars().fold(start, |hash, character| mix(hash, character.into()));
        self.words.gist = hash(self.words.gist, run);
        for piece in pieces(run) {
            match piece {
                Piece::Concept(concept) => {
                    self.words.concepts.0 |= 1 << concept;
                    self.add(lexicon::hash_of(concept));
                }
                Piece::Word(word) => self.add(hash(SEED, word)),
            }
        }
    }

    /// Reads from a character outside ASCII, and returns how many bytes it took.
    fn beyond_ascii(&mut self, text: &str) -> usize {
        let Some(character) = text.chars().next() else { return 1 };
        if is_unspaced(character) {
            self.end_word();
            let length = text.find(|other| !is_unspaced(other) && other != ' ').unwrap_or(text.len());
            // Some libraries space out the characters of a short caption.
            self.unspaced(&text[..length].replace(' ', ""));
            return length;
        }
        if character.is_alphanumeric() {
            character.to_lowercase().for_each(|letter| self.letter(letter.into()));
        } else {
            self.end_word();
            self.symbols = mix(self.symbols, character.into());
        }
        character.len_utf8()
    }
}

impl Words {
    /// Splits masked text. Placeholders such as `{token}` count as numbers.
    pub fn of(text: &str) -> Self {
        let mut splitter = Splitter::default();
        let text = without_shortcut(text);
        let bytes = text.as_bytes();
        let mut at = 0;
        while at < bytes.len() {
            let byte = bytes[at];
            at += 1;
            match byte {
                b'a'..=b'z' => splitter.letter(byte as u32),
                b'A'..=b'Z' => {
                    if at > 1 && bytes[at - 2].is_ascii_lowercase() {
                        splitter.end_word();
                    }
                    splitter.letter(byte as u32 + 32);
                }
                b'0'..=b'9' => {
                    splitter.end_word();
                    let mut number = mix(SEED, byte as u32);
                    while at < bytes.len() && bytes[at].is_ascii_digit() {
                        number = mix(number, bytes[at] as u32);
                        at += 1;
                    }
                    splitter.words.numbers = mix(splitter.words.numbers, number);
                    (splitter.has_number, splitter.previous_word) = (true, 0);
                    splitter.add(number);
                }
                b'{' if placeholder_length(&text[at - 1..]) > 0 => {
                    splitter.end_word();
                    (splitter.has_number, splitter.previous_word) = (true, 0);
                    at += placeholder_length(&text[at - 1..]) - 1;
                }
                0x80.. => at += splitter.beyond_ascii(&text[at - 1..]) - 1,
                b' ' => splitter.end_word(),
                _ => {
                    splitter.end_word();
                    splitter.symbols = mix(splitter.symbols, byte as u32);
                }
            }
        }
        splitter.end_word();
        splitter.finish(text)
    }

    pub fn is_empty(&self) -> bool {
        self.bloom == 0
    }

    pub fn has(&self, hash: u32) -> bool {
        self.bloom & (1 << (hash >> 26)) != 0 && self.hashes.contains(&hash)
    }
}

impl Splitter {
    fn finish(mut self, text: &str) -> Words {
        // "May" and "Monday" are words of their own until a number makes them a date.
        let has = |entry| self.words.hashes.iter().any(|&hash| lexicon::find(hash) == Some(entry));
        let keeps_dates = if self.has_number {
            has(lexicon::Entry::Unit) && !text.contains(" ago")
        } else {
            has(lexicon::Entry::Calendar) || has(lexicon::Entry::Unit)
        };
        if keeps_dates {
            self.words.gist = self.gist_with_dates;
        }
        // A field may be called just "To".
        if self.words.is_empty() && self.filler != 0 {
            self.add(self.filler);
        }
        // A control that shows only "×" or "»" is known by that.
        if self.words.gist == 0 && !self.has_number && self.symbols != 0 {
            self.words.gist = self.symbols;
            match lexicon::symbol(text) {
                Some(concept) => {
                    self.words.concepts.0 |= 1 << concept;
                    self.add(lexicon::hash_of(concept));
                }
                None => self.add(self.symbols),
            }
        }
        self.words
    }
}

/// "Save (Ctrl+S)" and "Cut (X)" name their keys after their words.
fn without_shortcut(text: &str) -> &str {
    let Some((words, last)) = text.rsplit_once(' ') else { return text };
    let is_one_key = matches!(last.as_bytes(), [b'(', b'A'..=b'Z', b')']);
    let has_modifier = || {
        let first = last.trim_start_matches('(').split(['+', '-']).next().unwrap_or_default();
        first.len() < last.len() - 1
            && (first.starts_with('⌘')
                || ["ctrl", "cmd", "shift", "alt"].iter().any(|key| first.eq_ignore_ascii_case(key)))
    };
    if is_one_key
        || (last.len() >= 5 && matches!(last.as_bytes()[0], b'(' | b'C' | b'S' | b'A') && has_modifier())
    {
        words
    } else {
        text
    }
}

/// The length of the placeholder that the text starts with, or zero.
pub fn placeholder_length(text: &str) -> usize {
    let placeholders = ["{n}", "{token}", "{email}", "{url}", "{host}", "{any}"];
    placeholders
        .iter()
        .find(|placeholder| text.starts_with(**placeholder))
        .map_or(0, |placeholder| placeholder.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shared(a: &str, b: &str) -> usize {
        Words::of(a).hashes.iter().filter(|&&hash| Words::of(b).has(hash)).count()
    }

    #[test]
    fn gist_ignores_case_spacing_counters_and_dates() {
        for (a, b) in [
            ("Log in", "LOGIN"),
            ("Cart (1 item)", "Cart (12 items)"),
            ("Due 3 May", "Due {n} June"),
            ("Inbox", "Inbox 3"),
            ("1 reply", "2 replies"),
            ("Get (900 KB)", "Get (1.2 MB)"),
            ("Seen 1 hour ago", "Seen 3 days ago"),
        ] {
            assert_eq!(Words::of(a).gist, Words::of(b).gist, "{a} / {b}");
        }
        for (a, b) in [("Log in", "Sign in"), ("May", "June"), ("Last 7 days", "Last 7 weeks"), ("+", "-")] {
            assert_ne!(Words::of(a).gist, Words::of(b).gist, "{a} / {b}");
        }
    }

    #[test]
    fn synonyms_and_code_share_words() {
        assert_eq!(Words::of("Sign in").hashes, Words::of("login").hashes);
        assert_eq!(shared("submitOrder", "order-submit"), 2);
        assert_eq!(shared("Sign in", "Sign out"), 0);
    }

    #[test]
    fn chinese_and_japanese_are_segmented() {
        assert_eq!(shared("验证码", "短信验证码"), 2);
        assert_eq!(shared("立即登录", "登录"), 1);
        assert_eq!(shared("注文を確定する", "注文の履歴"), 1);
        assert_eq!(shared("查 询", "搜索"), 1);
        assert_eq!(shared("閉じる", "Close"), 1);
        // They share a character, and no word.
        for (a, b) in [("上海", "海报"), ("会社", "社会"), ("次数", "下一页"), ("カート", "カード")]
        {
            assert_eq!(shared(a, b), 0, "{a} / {b}");
        }
    }
}
