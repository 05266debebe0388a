//! The runtime of `similo-test`. Depend on that crate instead: nothing here is a stable interface.

mod browser;
mod context;
mod error;
pub mod fingerprint;
pub mod harness;
pub mod locate;
pub mod matching;
pub mod page;
pub mod report;
pub mod selector;
pub mod settings;
pub mod site;
mod steps;
pub mod store;
pub mod verdict;
mod wait;

pub use error::{Error, ErrorKind, Result};
pub use thirtyfour;

// `cargo insta` warns unless insta is in the dependency graph.
use insta as _;
