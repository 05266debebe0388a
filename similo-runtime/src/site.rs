//! Where in a user's source a macro was called.

use std::fmt;

use serde::{Deserialize, Serialize};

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

/// The part of a site that messages show.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Debug, Serialize, Deserialize)]
pub struct Place {
    /// From the root of the workspace.
    pub file: String,
    pub line: u32,
    pub column: u32,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}
