//! Splits text into hashed words.
//!
//! This runs on every text of a page in the dev profile, so the hot loop is written over bytes.

use super::lexicon::Concepts;
use super::meaning::Collector;
use super::spelling::{is_irregular, plain_letters, plain_spelling, regular};
use super::unspaced::{arabic_stem, is_arabic, is_hangul, is_unspaced, korean_words, unspaced_words};

pub const SEED: u32 = 0x811c_9dc5;
/// FNV-1a's. The hot loop multiplies by it in place, as a call costs more than the work.
pub(super) const PRIME: u32 = 0x0100_0193;

pub const fn mix(hash: u32, unit: u32) -> u32 {
    (hash ^ unit).wrapping_mul(PRIME)
}

/// The hash of one word that is in its plain spelling.
pub(super) fn key_of(word: &str) -> u32 {
    mix_text(SEED, word)
}

fn mix_text(mut hash: u32, text: &str) -> u32 {
    let (bytes, mut at) = (text.as_bytes(), 0);
    while at < bytes.len() {
        hash = (hash ^ bytes[at] as u32).wrapping_mul(PRIME);
        at += 1;
    }
    hash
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
    /// Whether the lexicon has one of the words, other than those that join the rest.
    pub is_known: bool,
}

/// Hashes the letters as the text goes by, and hands each word to the collector.
struct Splitter {
    collector: Collector,
    /// The word so far and the gist with it, then both without the last letter, and before the last "i".
    word: u32,
    gist: u32,
    stem: (u32, u32),
    before_i: (u32, u32),
    length: u32,
    /// The last four bytes of the word, the last one lowest.
    ending: u32,
    symbols: u32,
}

impl Splitter {
    fn letter(&mut self, byte: u8) {
        if self.length == 0 {
            (self.word, self.gist) = (SEED, self.collector.words.gist);
        }
        self.stem = (self.word, self.gist);
        if byte == b'i' {
            self.before_i = self.stem;
        }
        self.word = (self.word ^ byte as u32).wrapping_mul(PRIME);
        self.gist = (self.gist ^ byte as u32).wrapping_mul(PRIME);
        self.ending = self.ending << 8 | byte as u32;
        self.length += 1;
    }

    fn end_word(&mut self) {
        if self.length == 0 {
            return;
        }
        let (stem, gist) = self.singular();
        self.collector.word(self.word, stem, gist);
        self.length = 0;
    }

    /// The "n" of "n'enregistrer" and the "don" of "don't" are words only with their apostrophe.
    fn end_word_at_apostrophe(&mut self) {
        if self.length > 0 {
            let elided = mix(self.word, b'\'' as u32);
            if self.collector.knows(elided) {
                self.collector.word(elided, elided, self.singular().1);
                self.length = 0;
            }
        }
        self.symbol(b'\'' as u32);
    }

    /// The word and the gist without a plural's -s or -ies.
    fn singular(&self) -> (u32, u32) {
        const SS: u32 = u32::from_be_bytes(*b"\0\0ss");
        const IES: u32 = u32::from_be_bytes(*b"\0ies");
        if self.length <= 3 || self.ending as u8 != b's' || self.ending & 0xFFFF == SS {
            (self.word, self.gist)
        } else if self.length > 4 && self.ending & 0xFF_FFFF == IES {
            (mix(self.before_i.0, b'y' as u32), mix(self.before_i.1, b'y' as u32))
        } else {
            self.stem
        }
    }

    fn symbol(&mut self, symbol: u32) {
        self.end_word();
        self.symbols = mix(self.symbols, symbol);
    }

    /// Reads from a character outside ASCII, and returns how many bytes it took.
    fn beyond_ascii(&mut self, character: char, text: &str) -> usize {
        let run = |is_in_it: fn(char) -> bool| &text[..text.find(|it| !is_in_it(it)).unwrap_or(text.len())];
        self.collector.is_foreign |= character.is_alphabetic();
        if character == '’' {
            self.end_word_at_apostrophe();
        } else if is_arabic(character) {
            let run = run(is_arabic);
            let word = plain_spelling(run);
            self.end_word();
            let gist = mix_text(self.collector.words.gist, &word);
            self.collector.word(key_of(&word), key_of(arabic_stem(&word)), gist);
            return run.len();
        } else if is_hangul(character) {
            let run = run(is_hangul);
            self.joined_words(run, korean_words);
            return run.len();
        } else if is_unspaced(character) {
            // Some libraries space out the characters of a short caption.
            let run = run(|it| is_unspaced(it) || it == ' ');
            self.joined_words(&run.replace(' ', ""), unspaced_words);
            return run.len();
        } else if character.is_alphanumeric() {
            plain_letters(character, |letter| {
                for &byte in letter.encode_utf8(&mut [0; 4]).as_bytes() {
                    self.letter(byte);
                }
            });
        } else {
            self.symbol(character.into());
        }
        character.len_utf8()
    }

    fn joined_words(&mut self, run: &str, cut: fn(&str) -> Vec<&str>) {
        self.end_word();
        let gist = mix_text(self.collector.words.gist, run);
        for word in cut(run) {
            self.collector.word(key_of(word), key_of(word), gist);
        }
        self.collector.words.gist = gist;
    }
}

impl Words {
    /// Splits masked text. Placeholders such as `{token}` count as numbers.
    pub fn of(text: &str) -> Self {
        Self::split(without_shortcut(text), false)
    }

    fn split(text: &str, is_regular: bool) -> Self {
        let collector = Collector::new();
        let (stem, before_i) = ((0, 0), (0, 0));
        let mut splitter =
            Splitter { collector, word: 0, gist: 0, stem, before_i, length: 0, ending: 0, symbols: 0 };
        let bytes = text.as_bytes();
        let mut at = 0;
        while at < bytes.len() {
            let byte = bytes[at];
            at += 1;
            match byte {
                b'a'..=b'z' => splitter.letter(byte),
                b'A'..=b'Z' => {
                    if at > 1 && bytes[at - 2].is_ascii_lowercase() {
                        splitter.end_word();
                    }
                    splitter.letter(byte + 32);
                }
                b' ' => splitter.end_word(),
                b'0'..=b'9' => {
                    splitter.end_word();
                    let mut number = mix(SEED, byte as u32);
                    while at < bytes.len() && bytes[at].is_ascii_digit() {
                        number = mix(number, bytes[at] as u32);
                        at += 1;
                    }
                    splitter.collector.number(Some(number));
                }
                b'{' if placeholder_length(&text[at - 1..]) > 0 => {
                    splitter.end_word();
                    splitter.collector.number(None);
                    at += placeholder_length(&text[at - 1..]) - 1;
                }
                b'\'' => splitter.end_word_at_apostrophe(),
                0x80.. => {
                    let rest = &text[at - 1..];
                    let character = rest.chars().next().unwrap_or_default();
                    if !is_regular && is_irregular(character) {
                        return Self::split(&regular(text), true);
                    }
                    at += splitter.beyond_ascii(character, rest) - 1;
                }
                _ => splitter.symbol(byte as u32),
            }
        }
        splitter.end_word();
        splitter.collector.finish(text, splitter.symbols)
    }

    pub fn is_empty(&self) -> bool {
        self.bloom == 0
    }

    pub fn has(&self, hash: u32) -> bool {
        self.bloom & (1 << (hash >> 26)) != 0 && self.hashes.contains(&hash)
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
    let placeholders = ["{n}", "{token}", "{email}", "{url}", "{host}", "{any}", "{typed}", "{name}"];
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
