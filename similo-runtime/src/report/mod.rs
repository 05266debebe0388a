//! Tells people what happened: in the terminal, on one page, and in CI.

mod announce;
mod entry;
mod github;
mod html;
mod log;
mod message;
mod publish;
mod words;

pub(crate) use announce::{Announcer, unreviewed};
pub use entry::{Candidate, Comparison, Entry, Outcome};
pub use message::{refusal, say, say_now};
pub(crate) use publish::publish;
pub use publish::{recall_picture, remember_picture};
pub use words::objection_in_words;
