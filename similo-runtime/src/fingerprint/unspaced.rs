//! Cuts Chinese, Japanese and Thai, which have no spaces, into words with ICU's dictionaries.

use icu_segmenter::WordSegmenter;

use super::lexicon;

pub enum Piece<'a> {
    /// A line of the lexicon.
    Concept(u8),
    Word(&'a str),
}

pub fn is_unspaced(character: char) -> bool {
    is_hiragana(character)
        || matches!(character, '\u{30A1}'..='\u{30FA}' | '\u{30FC}'..='\u{30FF}' | '\u{0E01}'..='\u{0E4E}')
        || matches!(character, '\u{3005}' | '\u{3400}'..='\u{9FFF}' | '\u{20000}'..='\u{323AF}')
}

fn is_hiragana(character: char) -> bool {
    matches!(character, '\u{3041}'..='\u{309F}')
}

/// The words of a run, without particles and endings.
pub fn pieces(run: &str) -> Vec<Piece<'_>> {
    let cuts: Vec<usize> = WordSegmenter::new_dictionary(Default::default()).segment_str(run).collect();
    let (mut pieces, mut taken) = (Vec::new(), 0);
    for pair in cuts.windows(2) {
        let (start, end) = (pair[0], pair[1]);
        if start < taken {
            continue;
        }
        // One character is a word of the lexicon before an ending, as in "閉じる", but not in a compound such as "次数".
        let is_here = |known: &str| {
            let is_compound =
                || known.chars().count() == 1 && !run[start + known.len()..end].chars().all(is_hiragana);
            run[start..].starts_with(known) && !is_compound()
        };
        let word = &run[start..end];
        let is_particle =
            matches!(word, "的" | "了") || (word.chars().all(is_hiragana) && word.chars().count() <= 2);
        match lexicon::unspaced_words().iter().find(|(_, known)| is_here(known)) {
            Some((concept, known)) => {
                pieces.push(Piece::Concept(*concept));
                taken = start + known.len();
            }
            None if is_particle && word != run => {}
            None => pieces.push(Piece::Word(word)),
        }
    }
    pieces
}
