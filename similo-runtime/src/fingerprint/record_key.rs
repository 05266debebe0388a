//! Tells rows of one name apart by a cell that would otherwise be free, such as an invoice's number or date.

use std::collections::HashSet;

use super::page::{Element, Page};
use super::property::Property::Row;
use super::property::Syntax;
use super::record::{is_key, key_of};
use super::{short_hash, written};

/// Hashes of that cell, in a row that words identify and in a few rows beside it.
///
/// A new number alone is fresh test data. A new number among the old ones is another record.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct RecordKey {
    pub own: String,
    pub others: Vec<String>,
}

impl RecordKey {
    pub fn of(element: Element, others: &[Element]) -> Option<Self> {
        let hash = |cell: &str| element.page.secrets.hash(cell, Syntax::Prose);
        let Some(own) = key_of(element).and_then(hash) else {
            // An edit changes a row's date, so only its own date in another row tells against it.
            let own = element.get(Row).parts().next().filter(|cell| is_a_day(cell))?;
            let is_shared = others
                .iter()
                .any(|other| !other.contains(element) && other.get(Row).parts().any(|it| it == own));
            return hash(own).filter(|_| !is_shared).map(|own| Self { others: vec![own.clone()], own });
        };
        let others = others.iter().filter_map(|&other| key_of(other).and_then(hash));
        let mut others: Vec<String> = others.filter(|other| *other != own).take(12).collect();
        others.dedup();
        others.truncate(3);
        (!others.is_empty()).then_some(Self { own, others })
    }

    /// Unlike a date, or a hash that is cut short to hide a code.
    pub fn is_unique(&self) -> bool {
        self.own.len() >= 4 && !self.others.contains(&self.own)
    }

    pub fn is_held_by(&self, element: Element) -> bool {
        element.get(Row).parts().any(|cell| short_hash(cell).starts_with(&self.own))
    }

    pub fn others_remain(&self, page: &Page) -> bool {
        let rows: HashSet<u32> = page.nodes.iter().map(|node| node.texts[Row as usize]).collect();
        let is_remembered = |cell: &&str| self.others.iter().any(|other| short_hash(cell).starts_with(other));
        let cells = rows.iter().flat_map(|&row| page.texts[row as usize].parts());
        cells.filter(is_remembered).any(|cell| is_key(cell) || is_a_day(cell))
    }
}

fn is_a_day(cell: &str) -> bool {
    written::is_a_date(cell) && !cell.ends_with(" ago") && cell.contains(char::is_numeric)
}
