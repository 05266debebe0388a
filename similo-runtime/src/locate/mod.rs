//! `locate!`: the builder, and the search behind it.

mod baseline;
mod builder;
mod decide;
mod explain;
mod record;
mod search;
mod settle;
mod step;
mod watch;
mod witness;

pub use builder::{All, Exists, Gone, Locator, One};
