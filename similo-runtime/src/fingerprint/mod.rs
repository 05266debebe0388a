//! What is known about elements, as plain data: a page as it was read, and a control as it is stored.

mod anchor;
mod capture;
mod form;
mod identity;
mod layout;
pub mod lexicon;
pub mod mask;
mod page;
mod property;
mod unspaced;
pub mod words;

pub use anchor::{Anchor, RecordKey, is_name};
pub use form::{Extent, Form, LookAlike, Place, is_in_dialog};
pub use identity::{Identity, Kind, literal_runs, pattern_fits};
pub use layout::link_marks;
pub use page::{Element, Flags, Node, Page, Rect, Text};
pub use property::{Property, Syntax, Values};

/// Stands between the parts of a property that has several, such as the cells of a row.
pub const SEPARATOR: &str = " | ";

/// Six hex digits of FNV-1a over UTF-16, so that the page script can search for the same text.
pub fn short_hash(text: &str) -> String {
    let hash = text.encode_utf16().fold(words::SEED, |hash, unit| words::mix(hash, unit.into()));
    format!("{:06x}", hash >> 8)
}

/// Twelve hex digits.
pub fn long_hash(text: &str) -> String {
    [short_hash(text), short_hash(&text.chars().rev().collect::<String>())].concat()
}
