//! Chooses the items of a list that have the text given to `containing`.

use crate::fingerprint::{Element, Flags};

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum NoItem {
    Absent,
    /// An item has the text beside words that may be a badge, or the rest of a name.
    Unclear,
    /// No item that is drawn has it.
    PartlyDrawn,
    /// This many have it, where one is wanted.
    Several(usize),
}

/// The item that is named by the text wins over one that only mentions it.
pub fn items_containing<'a>(items: &[Element<'a>], wants_one: bool) -> Result<Vec<Element<'a>>, NoItem> {
    let having = |flags: u32| items.iter().copied().filter(|item| item.is(flags)).collect::<Vec<_>>();
    let (all, named) = (having(Flags::CONTAINING), having(Flags::CONTAINING | Flags::NAMED));
    let may_be_named =
        items.iter().any(|item| item.is(Flags::MAY_CONTAIN) || (item.is(Flags::NAMED) && !all.is_empty()));
    let is_in_a_virtual_list =
        |item: &Element| std::iter::once(*item).chain(item.ancestors()).any(|at| at.is(Flags::PARTLY_DRAWN));
    match (all.len(), named.len()) {
        (0, _) if may_be_named => Err(NoItem::Unclear),
        (0, _) if items.first().is_some_and(is_in_a_virtual_list) => Err(NoItem::PartlyDrawn),
        (0, _) => Err(NoItem::Absent),
        _ if !wants_one => Ok(all),
        (_, 1) => Ok(named),
        (_, 0) if may_be_named => Err(NoItem::Unclear),
        (1, _) => Ok(all),
        (several, _) => Err(NoItem::Several(several)),
    }
}
