//! Compares captions as they are written. Only case, spacing, counts, dates and placeholders are free.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use super::lexicon;
use super::mask::{ANY, NAME, NUMBER, TYPED};
use super::redact::Redacted;
use super::unspaced::is_unspaced;
use super::words::{Words, placeholder_length};

#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) enum Sort {
    Word,
    Number,
    Symbol,
    /// `{n}`: a count or a date, which may also be missing.
    Free,
    /// What masking hides.
    Hidden,
    Typed,
    Name,
    Any,
}

#[derive(Clone, Debug)]
pub(super) struct Piece<'t> {
    pub sort: Sort,
    pub text: &'t str,
    pub span: Range<usize>,
}

/// Which numbers in a text are counts.
#[derive(Clone, Copy, PartialEq)]
pub enum Counts {
    /// Those that its words show to be.
    Worded,
    /// Also one at its edge, which is drawn as a counter.
    Badge,
    /// Only those in brackets: "5 seats" is what a radio button chooses.
    Bracketed,
}

/// The text with `{n}` for each count, date and time.
pub fn pattern(text: &Redacted, counts: Counts) -> Redacted {
    text.edit(|text| pattern_of(text, counts))
}

pub(super) fn pattern_of(text: &str, counts: Counts) -> String {
    if !text.bytes().any(|byte| byte.is_ascii_digit())
        && !text.ends_with(" ago")
        && !text.starts_with("Good ")
    {
        return text.into();
    }
    let pieces = pieces(text);
    let (mut pattern, mut done, mut at) = (String::new(), 0, 0);
    while at < pieces.len() {
        let is_badge = counts == Counts::Badge
            && pieces[at].sort == Sort::Number
            && (at == 0 || pieces[at + 1..].iter().all(|rest| rest.text == "+"));
        let counted =
            (is_badge || is_count(&pieces, at, counts)).then(|| 1 + usize::from(is_rounded(&pieces, at)));
        let greeted = (at == 1 && pieces[0].text == "Good" && is_a("daytime", pieces.get(1))).then_some(1);
        if let Some(length) =
            date_length(&pieces[at..]).or_else(|| elapsed_length(&pieces, at)).or(counted).or(greeted)
        {
            pattern.extend([&text[done..pieces[at].span.start], NUMBER]);
            at += length - 1;
            done = pieces[at].span.end;
        }
        at += 1;
    }
    pattern + &text[done..]
}

/// Whether the pattern of a text on the page reads as a stored one.
pub fn fits(stored: &str, found: &str) -> bool {
    let squashed = |text| str::chars(text).filter(|c| !c.is_whitespace()).flat_map(char::to_lowercase);
    if stored == found || squashed(stored).eq(squashed(found)) {
        return true;
    }
    // The mark of a required field or a sorted column comes and goes, but ▲ is not ▼.
    let is_marked = |marked: &str, bare: &str| {
        let rest = marked.strip_suffix(['*', '▲', '▼', '↑', '↓']);
        rest.is_some_and(|rest| {
            rest.trim_end() == bare && bare.ends_with(char::is_alphabetic) && bare.len() > 1
        })
    };
    if is_marked(stored, found) || is_marked(found, stored) {
        return true;
    }
    if !stored.contains('{') && !found.contains('{') {
        return false;
    }
    let (stored, found) = (without_brackets(pieces(stored)), without_brackets(pieces(found)));
    // A text of which all is left out says nothing.
    let is_all_left_out =
        |pieces: &[Piece]| !pieces.is_empty() && pieces.iter().all(|piece| piece.sort == Sort::Any);
    (is_all_left_out(&stored) || !is_all_left_out(&found))
        && Alignment { stored: &stored, found: &found }.holds()
}

struct Alignment<'p> {
    stored: &'p [Piece<'p>],
    found: &'p [Piece<'p>],
}

impl Alignment<'_> {
    fn holds(&self) -> bool {
        let width = self.found.len() + 1;
        let mut is_reached = vec![false; (self.stored.len() + 1) * width];
        is_reached[0] = true;
        for at in 0..is_reached.len() {
            if is_reached[at] {
                self.steps(at / width, at % width, |ours, theirs| is_reached[ours * width + theirs] = true);
            }
        }
        is_reached[is_reached.len() - 1]
    }

    fn steps(&self, ours: usize, theirs: usize, mut reach: impl FnMut(usize, usize)) {
        use Sort::*;
        let (stored, found) = (self.stored.get(ours), self.found.get(theirs));
        let (stored_sort, found_sort) = (stored.map(|piece| piece.sort), found.map(|piece| piece.sort));
        let (our_ends, their_ends) = (ours..=self.stored.len(), theirs..=self.found.len());
        match stored_sort {
            Some(Any) => their_ends.for_each(|end| reach(ours + 1, end)),
            Some(Name) => their_ends
                .filter(|&end| is_name(self.found, theirs..end))
                .for_each(|end| reach(ours + 1, end)),
            Some(Hidden) => their_ends
                .filter(|&end| is_code(&self.found[theirs..end]))
                .for_each(|end| reach(ours + 1, end)),
            Some(Free) => reach(ours + 1, theirs),
            _ => {}
        }
        match found_sort {
            Some(Any) => our_ends.for_each(|end| reach(end, theirs + 1)),
            Some(Hidden) => our_ends
                .filter(|&end| is_code(&self.stored[ours..end]))
                .for_each(|end| reach(end, theirs + 1)),
            Some(Free) => reach(ours, theirs + 1),
            _ => {}
        }
        let Some((stored, found)) = stored.zip(found) else { return };
        let follows_a_count =
            || self.stored[ours.saturating_sub(2)..ours].iter().any(|piece| piece.sort == Free);
        let is_same = match (stored.sort, found.sort) {
            (Free, Number | Free | Hidden | Typed) | (Number | Typed, Free) => true,
            (Hidden | Typed, Hidden) | (Hidden | Typed, Typed) | (Name, Name) => true,
            (Word, Word) => {
                let (a, b) = (stored.text.to_lowercase(), found.text.to_lowercase());
                a == b || (follows_a_count() && (is_plural_of(&a, &b) || is_plural_of(&b, &a)))
            }
            _ => stored.text == found.text,
        };
        if is_same {
            reach(ours + 1, theirs + 1);
        }
    }
}

/// Whether these pieces may be the name of a person or a record, and are not what the control does or does it to.
pub(super) fn is_name(all: &[Piece], run: Range<usize>) -> bool {
    let (before, after, pieces) = (run.start.checked_sub(1).map(|at| &all[at]), all.get(run.end), &all[run]);
    let is_quote = |piece: Option<&Piece>| {
        piece.is_some_and(|piece| {
            piece.text.starts_with(['"', '“', '”', '„', '«', '»', '「', '」', '‘', '’', '\''])
        })
    };
    if pieces.is_empty() || (is_quote(before) && is_quote(after)) {
        return !pieces.is_empty();
    }
    let words: Vec<&Piece> = pieces.iter().filter(|piece| piece.sort == Sort::Word).collect();
    let meanings: Vec<Words> = words.iter().map(|word| Words::of(word.text)).collect();
    let decides = |word: &Words| {
        word.concepts.actions().0 != 0
            || word.concepts.qualifiers().0 != 0
            || word.hashes.iter().any(|&hash| lexicon::is_verb(hash))
    };
    let is_marked = pieces.iter().any(|piece| !matches!(piece.sort, Sort::Word | Sort::Symbol));
    // Any word has a capital at the start of a sentence.
    let are_capitals = words.iter().all(|word| word.text.starts_with(char::is_uppercase))
        && (before.is_some() || words.len() > 1 || is_quote(after));
    let is_introduced =
        words.len() == 1 && before.is_some_and(|before| matches!(before.text, "," | ":" | "@" | "as" | "by"));
    let is_one_chunk = pieces.windows(2).all(|pair| pair[0].span.end == pair[1].span.start);
    // "CSV" and "PDF" say what is exported.
    let is_abbreviation =
        |word: &Piece| word.text.len() <= 4 && word.text.bytes().all(|it| it.is_ascii_uppercase());
    let is_wordy =
        words.iter().any(|word| word.text.chars().count() > 1 && (is_marked || !is_abbreviation(word)))
            && !meanings.iter().all(|word| word.is_known);
    !meanings.iter().any(decides)
        && if words.is_empty() {
            is_marked
        } else {
            is_wordy && (are_capitals || is_introduced || (is_marked && is_one_chunk))
        }
}

/// A random string does not always look random enough to be masked.
fn is_code(pieces: &[Piece]) -> bool {
    let letters = || pieces.iter().flat_map(|piece| piece.text.chars());
    pieces.windows(2).all(|pair| pair[0].span.end == pair[1].span.start)
        && letters().count() >= 6
        && (letters().any(|c| c.is_ascii_digit())
            || letters().skip(1).any(char::is_uppercase) && letters().any(char::is_lowercase))
}

fn is_plural_of(plural: &str, singular: &str) -> bool {
    plural.strip_prefix(singular).is_some_and(|end| matches!(end, "s" | "es" | "e" | "n" | "en"))
        || plural.strip_suffix("ies").is_some_and(|stem| singular.strip_suffix('y') == Some(stem))
}

/// A count may go with its brackets.
fn without_brackets(mut pieces: Vec<Piece>) -> Vec<Piece> {
    while let Some(at) = pieces.windows(3).position(|three| {
        matches!(
            (three[0].text, three[1].sort, three[2].text),
            ("(", Sort::Free, ")") | ("[", Sort::Free, "]")
        )
    }) {
        pieces.remove(at + 2);
        pieces.remove(at);
    }
    pieces
}

pub(super) fn pieces(text: &str) -> Vec<Piece<'_>> {
    let (mut pieces, mut at) = (Vec::new(), 0);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let until = |belongs: fn(char) -> bool| rest.find(|c| !belongs(c)).unwrap_or(rest.len());
        let (sort, length) = match placeholder_length(rest) {
            0 if first.is_ascii_digit() => {
                let figure = &rest[..until(|c| c.is_ascii_digit() || ".,:/-".contains(c))];
                (Sort::Number, figure.trim_end_matches(|c: char| !c.is_ascii_digit()).len())
            }
            0 if is_unspaced(first) => (Sort::Word, first.len_utf8()),
            0 if first.is_alphabetic() => (Sort::Word, until(|c| c.is_alphabetic() && !is_unspaced(c))),
            0 => (Sort::Symbol, first.len_utf8()),
            length => match &rest[..length] {
                NUMBER => (Sort::Free, length),
                TYPED => (Sort::Typed, length),
                NAME => (Sort::Name, length),
                ANY => (Sort::Any, length),
                _ => (Sort::Hidden, length),
            },
        };
        if !first.is_whitespace() {
            pieces.push(Piece { sort, text: &rest[..length], span: at..at + length });
        }
        at += length;
    }
    pieces
}

/// Whether `figures.txt` has the word, or its singular, under this sort.
fn is_a(sort: &str, piece: Option<&Piece>) -> bool {
    static FIGURES: LazyLock<BTreeMap<&str, Vec<&str>>> = LazyLock::new(|| {
        let mut figures = BTreeMap::<_, Vec<_>>::new();
        for (sort, words) in include_str!("figures.txt").lines().filter_map(|line| line.split_once(' ')) {
            figures.entry(sort).or_default().extend(words.split(' '));
        }
        figures
    });
    piece.filter(|piece| piece.sort == Sort::Word).map(|piece| piece.text.to_lowercase()).is_some_and(
        |word| {
            FIGURES[sort].contains(&&*word)
                || word.strip_suffix('s').is_some_and(|word| word.len() > 2 && FIGURES[sort].contains(&word))
        },
    )
}

/// "99+" and "1.2k".
fn is_rounded(pieces: &[Piece], at: usize) -> bool {
    pieces.get(at + 1).is_some_and(|next| {
        next.text == "+" || (matches!(next.text, "k" | "K") && next.span.start == pieces[at].span.end)
    })
}

fn is_count(pieces: &[Piece], at: usize, counts: Counts) -> bool {
    let (before, next) =
        (at.checked_sub(1).map(|at| &pieces[at]), pieces.get(at + 1 + usize::from(is_rounded(pieces, at))));
    if pieces[at].sort != Sort::Number || is_a("unit", next) || is_a("period", next) {
        return false;
    }
    let opens =
        before.is_none_or(|before| matches!(before.text, "(" | "[" | "," | ":" | "·" | "•" | "-" | "–"));
    let is_bracketed = before.is_some_and(|before| matches!(before.text, "(" | "["))
        && next.is_some_and(|next| matches!(next.text, ")" | "]"));
    let is_plural = next.is_some_and(|next| {
        next.sort == Sort::Word
            && next.text.starts_with(char::is_lowercase)
            && (next.text.ends_with('s') || pieces[at].text == "1")
    });
    let is_worded = (opens && is_plural)
        || (is_a("counted", next) && before.is_none_or(|before| opens || before.sort == Sort::Word));
    is_bracketed
        || (is_worded && (counts != Counts::Bracketed || before.is_some_and(|before| before.text == "(")))
}

/// Whether the text opens with a date or a time.
pub(super) fn is_a_date(text: &str) -> bool {
    let pieces = pieces(text);
    let is_in_words = pieces.len() <= 4 && (is_a("moment", pieces.last()) || is_a("ago", pieces.last()));
    is_in_words
        || (!pieces.is_empty() && date_length(&pieces).or_else(|| elapsed_length(&pieces, 0)).is_some())
}

/// How many of the first pieces are a date or a time.
fn date_length(pieces: &[Piece]) -> Option<usize> {
    let is_dated = |piece: &Piece| {
        let groups: Vec<&str> = piece.text.split(['/', '-', '.']).collect();
        let is_day = groups.len() == 3
            && (groups.iter().any(|group| group.len() == 4)
                || piece.text.contains('/')
                || groups.iter().all(|group| group.len() == 2));
        piece.sort == Sort::Number
            && (piece.text.split(':').nth(1).is_some_and(|minutes| minutes.len() == 2) || is_day)
    };
    let is_part = |piece: &Piece| {
        is_a("date", Some(piece))
            || (piece.sort == Sort::Number && (is_dated(piece) || piece.text.len() <= 4))
    };
    let run = pieces
        .iter()
        .take_while(|piece| is_part(piece) || matches!(piece.text, "," | ".") || is_a("filler", Some(piece)))
        .count();
    // "10:30 a.m." ends in fillers.
    let last = pieces[..run].iter().rposition(|piece| is_part(piece) || piece.text == "m")?;
    let parts = &pieces[..=last];
    let has_number = parts.iter().any(|piece| piece.sort == Sort::Number);
    (is_part(&parts[0])
        && has_number
        && parts.iter().any(|piece| is_dated(piece) || is_a("date", Some(piece))))
    .then_some(last + 1)
}

/// The same for "3 days" in "3 days ago".
fn elapsed_length(pieces: &[Piece], at: usize) -> Option<usize> {
    let is_amount = pieces[at].sort == Sort::Number || matches!(pieces[at].text, "a" | "an");
    (is_amount && is_a("period", pieces.get(at + 1)) && pieces.iter().any(|piece| is_a("ago", Some(piece))))
        .then_some(2)
}
