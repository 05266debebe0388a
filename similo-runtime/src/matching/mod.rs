//! Ranks a page's elements by how like a stored one they are. It knows no browser, file or clock.

mod by_name;
mod compare;
pub mod factor;
mod names;
mod profile;
mod rank;
mod ranking;
mod rarity;
mod signals;
mod similo;

pub use by_name::{CLUES, NO_ELEMENT, NameSearch, Naming, find_list_by_name, is_unmentioned};
pub use compare::nearness;
pub use names::Names;
pub use profile::{Profile, Weights};
pub use rank::{Scored, Scorer, Target};
pub use ranking::Ranking;
pub use rarity::Rarity;
pub use signals::{SIGNALS, Signal};
