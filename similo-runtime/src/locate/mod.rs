//! `locate!`: the builder, its actions and checks, and the search behind them.

mod act;
mod actions;
mod baseline;
mod builder;
mod checks;
mod decide;
mod explain;
mod offer;
mod pause;
mod record;
mod refusal;
mod scene;
mod search;
mod turn;
mod watch;
mod witness;

pub use builder::{All, Container, Exists, Gone, Locator, One};
