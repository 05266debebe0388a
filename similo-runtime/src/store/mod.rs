//! Snapshot files: their names, their format, and how the tests of a run change them together.

mod disk;
mod format;
mod journal;
mod name;
mod run;
mod snapshot;

pub(crate) use disk::{append_line, write_atomically};
pub use format::{read_file, read_forms, write_forms};
pub(crate) use journal::{Cause, Proposal, Usage};
pub use name::name_problem;
pub(crate) use run::Run;
pub(crate) use snapshot::Snapshot;
