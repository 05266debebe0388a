//! Snapshot files: their names, their format, and how the tests of a run change them together.

mod disk;
mod extent;
mod format;
mod journal;
mod name;
mod offers;
mod run;
mod runner;
mod snapshot;

pub(crate) use disk::{append_line, replace, write_atomically};
pub(crate) use extent::{is_whole_run, keep_every_snapshot};
pub use format::{read_file, read_fingerprints, write_fingerprints};
pub(crate) use journal::{Cause, Proposal, Usage};
pub use name::name_problem;
pub(crate) use offers::Offer;
pub(crate) use run::{Attempt, Run};
pub(crate) use snapshot::Snapshot;
