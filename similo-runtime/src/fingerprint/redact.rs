//! The one way for text to leave the page: what the test typed is taken out, and then what looks secret is masked.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt;
use std::ops::{Deref, Range};

use serde::{Deserialize, Serialize};

use super::mask::{TYPED, is_email, mask, mask_address};
use super::property::Syntax;
use super::spelling::slugs;
use super::unspaced::is_unspaced;
use super::words::Words;
use super::{SEPARATOR, lexicon, short_hash};

/// A shorter text is too common to be told from the page's own.
const SHORTEST: usize = 3;
/// A word this long is recognised inside another, and when it is cut short.
const LONG: usize = 5;
/// How many bits of a code its hash leaves open, so that thousands of codes share each hash.
const BITS_KEPT_BACK: usize = 12;

/// Text that may be stored and shown. Snapshots, messages and reports take no other.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Serialize, Deserialize)]
pub struct Redacted(String);

impl Redacted {
    /// For text that came from no page: a snapshot's, or our own.
    pub fn vouched(text: impl Into<String>) -> Self {
        Self(text.into())
    }

    /// `edit` may drop and rearrange parts, and add nothing from a page.
    pub fn edit<'a, T: Into<String>>(&'a self, edit: impl FnOnce(&'a str) -> T) -> Self {
        Self(edit(&self.0).into())
    }

    pub fn join(parts: &[Self], separator: &'static str) -> Self {
        Self(parts.iter().map(|part| &*part.0).collect::<Vec<_>>().join(separator))
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

/// What `redacted!` takes.
pub trait Harmless: fmt::Display {}
impl Harmless for Redacted {}
impl Harmless for &'static str {}
impl Harmless for usize {}
impl Harmless for u16 {}
impl Harmless for f32 {}
impl<T: Harmless> Harmless for &T {}

/// `format!` that takes no raw text. `concat!` keeps the format from naming variables.
macro_rules! redacted {
    ($format:literal $(, $argument:expr)* $(,)?) => {
        $crate::fingerprint::Redacted::vouched(format!(concat!($format) $(, &$argument as &dyn $crate::fingerprint::Harmless)*))
    };
}
pub(crate) use redacted;

/// What a test has typed, or given to `containing`.
#[derive(Default, Debug)]
pub struct Secrets {
    /// In lower case, longest first.
    texts: Vec<String>,
    words: BTreeSet<String>,
    /// The words that give a text away by themselves.
    rare: BTreeSet<String>,
    /// The digits of each number, which a page may group as it likes.
    numbers: Vec<String>,
}

impl Secrets {
    /// A text of nothing but the words of interfaces, such as "Delete", is no secret and must stay readable.
    pub fn new(typed: &[String]) -> Self {
        let mut secrets = Self::default();
        for text in typed.iter().map(|text| text.trim()).filter(|text| text.chars().count() >= SHORTEST) {
            // Masking hides an address whole, but a page may greet its owner.
            let chunks = text.split_whitespace().filter(|chunk| !chunk.contains("://"));
            let hosts =
                chunks.clone().filter(|chunk| is_address(chunk)).filter_map(|it| it.rsplit('@').next());
            secrets.texts.extend(hosts.map(str::to_lowercase));
            let chunks =
                chunks.map(|chunk| chunk.split('@').next().filter(|_| is_address(chunk)).unwrap_or(chunk));
            let mut words: Vec<String> =
                chunks.flat_map(|chunk| words_of(chunk).map(|span| chunk[span].to_lowercase())).collect();
            words.extend(
                words.iter().filter(|word| !word.is_ascii()).flat_map(|word| slugs(word)).collect::<Vec<_>>(),
            );
            let digits: String = text.chars().filter(char::is_ascii_digit).collect();
            if digits.len() > SHORTEST && !text.contains(char::is_alphabetic) {
                secrets.numbers.push(digits);
            }
            if words.is_empty() || !words.iter().all(|word| is_common(word)) {
                secrets.texts.push(text.to_lowercase());
                let is_rare = |word: &&String| word.chars().count() >= SHORTEST && !is_common(word);
                secrets.rare.extend(words.iter().filter(is_rare).cloned());
                secrets.words.extend(words);
            }
        }
        secrets.texts.sort_by_key(|text| std::cmp::Reverse(text.len()));
        secrets
    }

    pub fn is_empty(&self) -> bool {
        self.texts.is_empty()
    }

    pub fn redact(&self, raw: &str, syntax: Syntax) -> Redacted {
        Redacted(mask(&self.without_typed(raw, syntax), syntax).into())
    }

    /// A page's address.
    pub fn redact_address(&self, address: &str) -> Redacted {
        let path = address.find("//").and_then(|at| address[at + 2..].find('/').map(|slash| at + 2 + slash));
        let (origin, path) = address.split_at(path.unwrap_or(0));
        Redacted(mask_address(&format!("{origin}{}", self.without_typed(path, Syntax::Link))))
    }

    /// Lines that a page or a test wrote freely, such as a console's, without what a terminal would obey.
    pub fn redact_lines(&self, text: &str) -> Redacted {
        let is_text =
            |c: &char| !c.is_control() && !matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
        let line = |line: &str| {
            let redacted =
                self.redact(&line.chars().filter(is_text).take(20_000).collect::<String>(), Syntax::Prose);
            redacted.edit(|line| line.chars().take(2000).collect::<String>())
        };
        Redacted::join(&text.lines().take(40).map(line).collect::<Vec<_>>(), "\n")
    }

    pub fn are_in(&self, raw: &str, syntax: Syntax) -> bool {
        matches!(self.without_typed(raw, syntax), Cow::Owned(_))
    }

    /// Whether all of a typed text is in this one, or as much as it has room for.
    pub fn has_a_whole_one(&self, raw: &str) -> bool {
        let raw = raw.to_lowercase();
        let start = raw.strip_suffix('…').or(raw.strip_suffix("..."));
        self.texts.iter().any(|text| raw.contains(text) || start.is_some_and(|start| text.starts_with(start)))
    }

    /// Whether a selector has a typed text between quotes.
    pub fn are_quoted_in(&self, selector: &str) -> bool {
        let selector = selector.to_lowercase();
        let mut quoted = selector.split(['\'', '"']).skip(1).step_by(2);
        quoted.any(|part| self.texts.iter().any(|text| part == text))
    }

    /// A hash that tells a text from others, and is too short to give away a code that redaction hides in it.
    /// Typed text has none, since it may be as easy to guess as a word.
    pub fn hash(&self, raw: &str, syntax: Syntax) -> Option<String> {
        let digits = shortest_code(raw, &mask(raw, syntax))
            .map_or(6, |bits| (bits.saturating_sub(BITS_KEPT_BACK) / 4).clamp(1, 6));
        (!self.are_in(raw, syntax)).then(|| short_hash(raw)[..digits].into())
    }

    /// Goes by words, so that an echo is found when it is cut, split, in another case or made into a slug.
    fn without_typed<'t>(&self, raw: &'t str, syntax: Syntax) -> Cow<'t, str> {
        if self.is_empty() || raw.is_empty() || syntax == Syntax::Keyword {
            return raw.into();
        }
        let text = percent_encoding::percent_decode_str(raw).decode_utf8_lossy();
        let mut spans = self.echoes(&text);
        spans.retain(|span| !is_address(&text[chunk_around(&text, span.clone())]));
        if spans.is_empty() {
            return raw.into();
        }
        spans.sort_by_key(|span| span.start);
        let (mut kept, mut done) = (String::new(), 0);
        for span in spans {
            let gap = text.get(done..span.start).unwrap_or_default();
            let goes_on =
                done > 0 && gap.len() <= 3 && !gap.contains(char::is_alphanumeric) && gap != SEPARATOR;
            if !goes_on {
                kept.extend([gap, TYPED]);
            }
            done = done.max(span.end);
        }
        (kept + &text[done..]).into()
    }

    fn echoes(&self, text: &str) -> Vec<Range<usize>> {
        let words: Vec<(Range<usize>, String)> =
            words_of(text).map(|span| (span.clone(), text[span].to_lowercase())).collect();
        let mut is_echo: Vec<bool> = words
            .iter()
            .map(|(span, word)| {
                self.gives_away(
                    word,
                    text[span.end..].starts_with('…') || text[span.end..].starts_with("..."),
                )
            })
            .collect();
        // Common and short words are part of an echo where they stand beside the rest of it.
        for at in (1..words.len()).chain((0..words.len().saturating_sub(1)).rev()) {
            let is_beside = (at > 0 && is_echo[at - 1]) || is_echo.get(at + 1) == Some(&true);
            is_echo[at] |= is_beside && self.words.contains(&words[at].1);
        }
        let by_words = words
            .iter()
            .zip(is_echo)
            .filter(|(_, is_echo)| *is_echo)
            .map(|((span, _), _)| run_around(text, span.clone()));
        let lower: String = text.chars().map(lower_of_same_length).collect();
        let whole = self
            .texts
            .iter()
            .flat_map(|typed| lower.match_indices(typed).map(|(at, typed)| at..at + typed.len()));
        let whole = whole.filter(|span| span.len() >= LONG || run_around(text, span.clone()) == *span);
        by_words.chain(whole.chain(self.regrouped(text)).map(|span| run_around(text, span))).collect()
    }

    /// Where a typed number stands with other marks among its digits, or a long one's last four do.
    fn regrouped(&self, text: &str) -> Vec<Range<usize>> {
        let digits: Vec<(usize, u8)> = text
            .bytes()
            .enumerate()
            .filter(|(_, byte)| !self.numbers.is_empty() && byte.is_ascii_digit())
            .collect();
        let is_one_number = |run: &[(usize, u8)]| {
            run.windows(2).all(|pair| {
                pair[1].0 - pair[0].0 <= 4 && !text[pair[0].0..pair[1].0].contains(char::is_alphabetic)
            })
        };
        let endings =
            self.numbers.iter().filter(|number| number.len() >= 10).map(|number| &number[number.len() - 4..]);
        let places = |number: &str| {
            let runs = digits.windows(number.len());
            let runs = runs
                .filter(|run| run.iter().map(|(_, digit)| *digit).eq(number.bytes()) && is_one_number(run));
            runs.map(|run| run[0].0..run[run.len() - 1].0 + 1)
                .filter(|span| run_around(text, span.clone()) == *span)
                .collect::<Vec<_>>()
        };
        self.numbers.iter().map(|number| &**number).chain(endings).flat_map(places).collect()
    }

    fn gives_away(&self, word: &str, is_cut: bool) -> bool {
        let shares_a_part = |rare: &String| {
            if rare.starts_with(is_unspaced) {
                let ends: Vec<usize> = rare.char_indices().map(|(at, _)| at).chain([rare.len()]).collect();
                return ends.windows(SHORTEST + 1).any(|ends| word.contains(&rare[ends[0]..ends[SHORTEST]]));
            }
            // With no ellipsis, only a long start that lacks more than an ending is a cut.
            let is_cut =
                (is_cut && word.len() >= SHORTEST) || (word.len() > LONG + 1 && word.len() + 3 < rare.len());
            rare.len() >= LONG
                && (word.contains(rare)
                    || (word.len() > LONG && rare.ends_with(word))
                    || (is_cut && rare.starts_with(word)))
        };
        self.rare.contains(word) || (self.rare.iter().any(shares_a_part) && !is_common(word))
    }
}

/// Whether a hash of the text would give away a code in it.
pub fn has_short_code(raw: &str) -> bool {
    shortest_code(raw, &mask(raw, Syntax::Code)).is_some_and(|bits| bits < 48 + BITS_KEPT_BACK)
}

/// The bits in the shortest run of letters and digits that masking has hidden as a code.
fn shortest_code(raw: &str, masked: &str) -> Option<usize> {
    let runs = raw.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
    let codes = runs
        .filter(|run| run.len() >= 6 && run.contains(|c: char| c.is_ascii_digit()) && !masked.contains(run));
    let bits = |run: &str| {
        let hidden = run.split('-').filter(|piece| !masked.contains(piece));
        hidden
            .map(|piece| {
                piece.len() * if piece.bytes().all(|byte| byte.is_ascii_digit()) { 10 } else { 15 } / 3
            })
            .sum()
    };
    codes.map(bits).min()
}

fn is_common(word: &str) -> bool {
    let words = Words::of(word);
    matches!(words.hashes[..], [hash] if words.is_known || lexicon::find(hash).is_some())
}

fn is_address(chunk: &str) -> bool {
    is_email(chunk) && chunk.rsplit('@').next().is_some_and(|host| host.contains('.')) && !chunk.contains('/')
}

fn lower_of_same_length(c: char) -> char {
    c.to_lowercase().next().filter(|lower| lower.len_utf8() == c.len_utf8()).unwrap_or(c)
}

/// Runs of letters and of digits, cut also where a capital or another script starts.
fn words_of(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut chars = text.char_indices().peekable();
    std::iter::from_fn(move || {
        let (start, mut last) = chars.find(|(_, c)| c.is_alphanumeric())?;
        let mut end = start + last.len_utf8();
        let goes_on = |last: char, next: char| {
            next.is_alphanumeric()
                && next.is_numeric() == last.is_numeric()
                && is_unspaced(next) == is_unspaced(last)
                && !(last.is_lowercase() && next.is_uppercase())
        };
        while let Some((at, next)) = chars.next_if(|&(_, next)| goes_on(last, next)) {
            (end, last) = (at + next.len_utf8(), next);
        }
        Some(start..end)
    })
}

/// Half a token would no longer be masked as one.
fn run_around(text: &str, span: Range<usize>) -> Range<usize> {
    widened(text, span, |c| c.is_alphanumeric() && !is_unspaced(c))
}

fn chunk_around(text: &str, span: Range<usize>) -> Range<usize> {
    widened(text, span, |c| c.is_ascii_alphanumeric() || "@._+-".contains(c))
}

fn widened(text: &str, span: Range<usize>, belongs: fn(char) -> bool) -> Range<usize> {
    text[..span.start].trim_end_matches(belongs).len()
        ..text.len() - text[span.end..].trim_start_matches(belongs).len()
}

impl Deref for Redacted {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl From<&'static str> for Redacted {
    fn from(text: &'static str) -> Self {
        Self(text.into())
    }
}

impl fmt::Display for Redacted {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl PartialEq<&str> for Redacted {
    fn eq(&self, other: &&str) -> bool {
        self.0 == *other
    }
}

impl PartialEq<Redacted> for &str {
    fn eq(&self, other: &Redacted) -> bool {
        *self == other.0
    }
}
