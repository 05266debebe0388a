//! `locate!`: the builder, and the search behind it.

mod baseline;
mod builder;
mod decide;
mod explain;
mod record;
mod search;
mod settle;
mod step;

pub use builder::{All, Exists, Gone, Locator, One};

use crate::report::Place;

/// Where a macro was called.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    pub manifest_dir: &'static str,
    pub package: &'static str,
    pub file: &'static str,
    pub line: u32,
    pub column: u32,
}

impl Site {
    pub(crate) fn place(&self) -> Place {
        Place { file: self.file.replace('\\', "/"), line: self.line, column: self.column }
    }
}
