//! What is known about elements, as plain data: a page as it was read, and a control as it is stored.

mod anchor;
mod capture;
mod describe;
mod format_1;
mod home;
mod identity;
mod layout;
mod learn;
pub mod lexicon;
pub mod marks;
pub mod mask;
mod meaning;
mod page;
mod property;
mod record;
mod record_key;
mod redact;
pub mod spelling;
mod stored;
mod unspaced;
pub mod words;
pub mod written;

pub use anchor::Anchor;
pub use capture::{first_cells, item_mark, words_of};
pub use describe::{changes, describe, freed, quoted};
pub use home::{Holder, Home, Title, titles_of};
pub use identity::{Identity, Kind, literal_runs, pattern_fits, pattern_of};
pub use layout::link_marks;
pub use learn::{Data, learn};
pub use page::{Element, Flags, Node, Page, Reading, Rect};
pub use property::{Property, Syntax, Values};
pub use record::{is_message, is_name, next_cell, record_name};
pub use record_key::RecordKey;
pub(crate) use redact::redacted;
pub use redact::{Harmless, Redacted, Secrets, has_short_code};
pub use stored::{Extent, Fingerprint, LookAlike, Position, is_in_dialog};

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
