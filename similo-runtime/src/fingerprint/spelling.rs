//! Makes one spelling of the ways in which the same word can be written.

use std::borrow::Cow;

use icu_normalizer::{ComposingNormalizerBorrowed, DecomposingNormalizerBorrowed};

/// An accent apart from its letter, a syllable in pieces, a ligature, or a letter of another width.
pub fn is_irregular(character: char) -> bool {
    matches!(character, '\u{0300}'..='\u{036F}' | '\u{1100}'..='\u{11FF}' | '\u{3099}' | '\u{309A}')
        || matches!(character, '\u{FB00}'..='\u{FDFB}' | '\u{FE70}'..='\u{FEFC}')
        || matches!(character, '０'..='９' | 'Ａ'..='Ｚ' | 'ａ'..='ｚ' | '\u{FF66}'..='\u{FF9F}')
}

pub fn regular(text: &str) -> Cow<'_, str> {
    ComposingNormalizerBorrowed::new_nfkc().normalize(text)
}

/// Gives the letter in lower case, without the marks that writers of its language may leave out.
pub fn plain_letters(character: char, mut give: impl FnMut(char)) {
    match character {
        'а'..='я' | 'à'..='ÿ' | 'ا'..='غ' | 'ف'..='و' => give(character),
        'ß' | 'ẞ' => "ss".chars().for_each(give),
        'ё' | 'Ё' => give('е'),
        'İ' => give('i'),
        'آ' | 'أ' | 'إ' | 'ٱ' => give('ا'),
        'ى' => give('ي'),
        // Arabic's vowel marks, and the stroke that stretches a word.
        '\u{0640}' | '\u{064B}'..='\u{065F}' | '\u{0670}' => {}
        '’' => give('\''),
        _ => character.to_lowercase().for_each(give),
    }
}

pub fn plain_spelling(text: &str) -> String {
    let mut plain = String::new();
    let text = if text.contains(is_irregular) { regular(text) } else { text.into() };
    text.chars().for_each(|character| plain_letters(character, |letter| plain.push(letter)));
    plain
}

pub fn unaccented(text: &str) -> String {
    let apart = DecomposingNormalizerBorrowed::new_nfd().normalize(text);
    apart.chars().filter(|character| !matches!(character, '\u{0300}'..='\u{036F}')).collect()
}

/// The ways in which an address may spell a word in lower case.
pub fn slugs(word: &str) -> [String; 4] {
    let plain = unaccented(word);
    let german = word.replace('ä', "ae").replace('ö', "oe").replace('ü', "ue").replace('ß', "ss");
    [plain.chars().filter(char::is_ascii).collect(), plain.replace('ß', "ss"), unaccented(&german), plain]
}
