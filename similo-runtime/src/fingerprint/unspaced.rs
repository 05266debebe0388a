//! Finds the words of scripts that do not put a space around each.
//!
//! Chinese, Japanese and Thai have no spaces, and are cut with ICU's dictionaries. Korean joins words and
//! endings, and Arabic articles and pronouns, so those are cut where the lexicon knows a part.

use icu_segmenter::WordSegmenter;

use super::lexicon::{self, Affix};
use super::words::key_of;

/// No word of the lexicon has more characters in these scripts.
const LONGEST: usize = 12;

pub fn is_unspaced(character: char) -> bool {
    is_hiragana(character)
        || matches!(character, '\u{30A1}'..='\u{30FA}' | '\u{30FC}'..='\u{30FF}' | '\u{0E01}'..='\u{0E4E}')
        || matches!(character, '\u{3005}' | '\u{3400}'..='\u{9FFF}' | '\u{20000}'..='\u{323AF}')
}

pub fn is_hangul(character: char) -> bool {
    matches!(character, '\u{AC00}'..='\u{D7A3}')
}

pub fn is_arabic(character: char) -> bool {
    matches!(character, '\u{0621}'..='\u{065F}' | '\u{066E}'..='\u{06D3}')
}

fn is_hiragana(character: char) -> bool {
    matches!(character, '\u{3041}'..='\u{309F}')
}

fn is_known(word: &str) -> bool {
    lexicon::table().get(key_of(word)).is_some()
}

/// The longest word of the lexicon that the text starts with: "非表示" is not "表示".
fn known_start(text: &str) -> Option<&str> {
    let ends = text.char_indices().take(LONGEST).map(|(at, character)| at + character.len_utf8());
    ends.map(|end| &text[..end]).filter(|start| is_known(start)).last()
}

/// The words of a run of Chinese, Japanese or Thai, without particles and endings.
pub fn unspaced_words(run: &str) -> Vec<&str> {
    let cuts: Vec<usize> = WordSegmenter::new_dictionary(Default::default()).segment_str(run).collect();
    let (mut words, mut taken) = (Vec::new(), 0);
    for pair in cuts.windows(2) {
        let (start, end) = (pair[0], pair[1]);
        if start < taken {
            continue;
        }
        // One character is a word of the lexicon before an ending, as in "閉じる", but not in a compound such as "次数".
        let is_in_compound = |known: &&str| {
            known.chars().count() == 1 && !run[start + known.len()..end].chars().all(is_hiragana)
        };
        let word = &run[start..end];
        let is_particle = word.chars().all(is_hiragana) && word.chars().count() <= 2;
        match known_start(&run[start..]).filter(|known| !is_in_compound(known)) {
            Some(known) => {
                words.push(known);
                taken = start + known.len();
            }
            None if is_particle && word != run => {}
            None => words.push(word),
        }
    }
    words
}

/// The words in what Korean writes between two spaces, without particles and endings.
pub fn korean_words<'a>(run: &'a str) -> Vec<&'a str> {
    const SYLLABLE: usize = '가'.len_utf8();
    let (mut words, mut unknown, mut at) = (Vec::new(), 0, 0);
    // What follows a known word may be all endings. Elsewhere, two syllables must be left.
    let bare = |start: usize, end: usize| {
        let shorter = |word: &&'a str| {
            let stems = lexicon::affixes(Affix::Suffix).filter_map(|suffix| word.strip_suffix(suffix));
            stems.filter(|stem| start > 0 || stem.len() > SYLLABLE).min_by_key(|stem| stem.len())
        };
        std::iter::successors(Some(&run[start..end]), shorter).last().filter(|stem| !stem.is_empty())
    };
    while at < run.len() {
        // One syllable is part of too many other words.
        match known_start(&run[at..]).filter(|known| known.len() > SYLLABLE) {
            Some(known) => {
                words.extend(bare(unknown, at).into_iter().chain([known]));
                at += known.len();
                unknown = at;
            }
            None => at += SYLLABLE,
        }
    }
    words.extend(bare(unknown, at));
    words
}

/// An Arabic word without its article, conjunction or pronoun: a known word, or else what the article leaves.
pub fn arabic_stem(word: &str) -> &str {
    let is_long = |stem: &&str| stem.chars().count() >= 3;
    let prefixes = lexicon::affixes(Affix::Prefix);
    let starts = prefixes.clone().chain([""]).filter_map(|prefix| word.strip_prefix(prefix));
    let mut stems = starts.flat_map(|start| {
        [""].into_iter()
            .chain(lexicon::affixes(Affix::Suffix))
            .filter_map(|suffix| start.strip_suffix(suffix))
    });
    let after_article = || {
        let articles = prefixes.filter(|prefix| prefix.chars().count() > 1);
        articles.filter_map(|article| word.strip_prefix(article)).find(is_long)
    };
    stems.find(|stem| is_long(stem) && is_known(stem)).or_else(after_article).unwrap_or(word)
}
