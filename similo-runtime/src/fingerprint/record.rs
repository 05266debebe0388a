//! Which cells of a row, a card or a list item say which record it is.

use super::identity::Kind;
use super::lexicon::{self, Entry};
use super::mask::mask;
use super::page::{Element, Flags};
use super::property::Property::*;
use super::property::Syntax;
use super::words::Words;
use super::written;

/// The cell that a person would name the element's row by, unless the element says it itself.
pub fn record_name(element: Element<'_>) -> Option<&str> {
    let cells = || element.get(Row).parts();
    // "Email" and "Phone" name the rows of a profile.
    let is_noun = |cell: &&str| {
        let words = Words::of(cell);
        words.concepts == words.concepts.among("word") && !words.concepts.is_empty()
    };
    let is_wordy = |cell: &&str| cell.contains('@') || is_name(&mask(cell, Syntax::Prose));
    let is_anything = |cell: &&str| element.kind() == Kind::Action && cell.contains(char::is_alphanumeric);
    let name = (cells().next().filter(is_noun))
        .or_else(|| cells().find(|cell| is_wordy(cell) && !is_minor(cell, element)))
        .or_else(|| key_of(element))
        .or_else(|| cells().find(is_wordy))
        .or_else(|| cells().find(|cell| is_key(cell)))
        .or_else(|| {
            cells().next().filter(|cell| is_anything(cell) && element.has(Column) | (cells().count() == 1))
        })?;
    (element.is(Flags::RECORD) || !own_words(element).contains(name)).then_some(name)
}

/// The words before a checkbox are its label, except in a table, where they are its row's.
pub fn own_words(element: Element<'_>) -> &str {
    if element.raw(Lineage).contains("/tr/") { &element.caption().raw } else { &element.name().raw }
}

/// A badge, a brand above a title, or a cell under a header such as "Status".
pub fn is_minor(cell: &str, element: Element) -> bool {
    element.get(Home).parts().any(|entry| entry.strip_prefix("minor: ") == Some(cell))
}

/// The cell after the name, where others may have that name too: "Ann | Lee", or an author and a message.
pub fn next_cell(element: Element<'_>) -> Option<&str> {
    let name = record_name(element).filter(|name| !element.page.secrets.are_in(name, Syntax::Prose))?;
    let after = element.get(Row).parts().skip_while(|cell| *cell != name).skip(1);
    let is_message = is_message(element);
    let mut after = after
        .filter(|cell| !is_minor(cell, element) && cell.contains(char::is_alphanumeric))
        .skip(usize::from(is_message));
    let next = after.next()?;
    // "Ann Lee | asked to join | Payroll" is one sentence.
    let object = after
        .next()
        .filter(|_| next.starts_with(char::is_lowercase) && next.contains(' ') && !element.has(Column));
    let (next, is_message) = object.map_or((next, is_message), |object| (object, true));
    let (words, count) = (Words::of(next), next.split(' ').count());
    let is_a_state = |word: &str| {
        let is_listed = Words::of(word).hashes.iter().any(|&word| lexicon::find(word) == Some(Entry::State));
        is_listed || (word.len() > 4 && word.ends_with("ed"))
    };
    // "Out of stock" does, and "Invoice overdue" may be a subject.
    let says_how_it_stands =
        next.split(' ').find(|word| word.len() > 3 || count == 1).is_some_and(is_a_state)
            || next.contains(|c: char| c.is_numeric() || c == '@')
            || !words.concepts.actions().is_empty();
    let is_weak = if name.trim_end_matches([' ', '/', ':']).contains(' ') {
        !element.has(Column) && count > 1
    } else {
        is_name(name) && !is_key(name) && count <= 2
    };
    let is_more_of_it = is_message || (is_weak && !says_how_it_stands && !name.contains(char::is_numeric));
    (is_more_of_it && is_name(next) && element.kind().is_control() && !own_words(element).contains(next))
        .then_some(next)
}

/// Whether the element's record is no table row, and has a time after its name.
pub fn is_message(element: Element) -> bool {
    let name = record_name(element);
    let next = element.get(Row).parts().skip_while(|cell| Some(*cell) != name).nth(1);
    !element.has(Column) && next.is_some_and(written::is_a_date)
}

/// Whether a cell may name its row, unlike a status or the initials in an avatar.
pub fn is_name(cell: &str) -> bool {
    let words = Words::of(cell);
    let is_state = words.hashes.iter().all(|&word| lexicon::find(word) == Some(Entry::State))
        || words.concepts.0 != 0 && words.hashes.len() == 1;
    let is_initials = cell.len() <= 2 && cell.bytes().all(|byte| byte.is_ascii_uppercase());
    words.gist != 0 && !is_state && !is_initials
}

/// Whether a row's first cell reads like an invoice number or an email, and not a date, an amount or a place.
pub fn is_key(cell: &str) -> bool {
    let digits = cell.bytes().filter(u8::is_ascii_digit).count();
    let is_date = cell.contains([':', '/'])
        || (digits >= 6 && cell.starts_with(|c: char| c.is_ascii_digit()) && cell.contains(['-', '.']));
    let last = cell.rsplit(' ').next().unwrap_or_default();
    let is_numbered = digits >= 3
        && last.bytes().filter(u8::is_ascii_digit).count() == digits
        && !last.contains(['.', ',', '(', '$', '€', '£']);
    let is_host = cell.split('/').next().is_some_and(|host| host.parse::<std::net::IpAddr>().is_ok());
    cell.contains('@') || is_host || (is_numbered && !is_date && cell.split(' ').count() <= 2)
}

/// Past the first cell, a bare number is more likely an amount, and an address can be edited.
pub fn key_of(element: Element<'_>) -> Option<&str> {
    let is_prefixed = |cell: &str| {
        cell.starts_with(|c: char| c == '#' || c.is_ascii_uppercase()) && !cell.contains([' ', '@'])
    };
    let mut cells = element.get(Row).parts().enumerate();
    cells.find(|(at, cell)| is_key(cell) && (*at == 0 || is_prefixed(cell))).map(|(_, cell)| cell)
}
