//! Tells people what happened: in the terminal, on one page, and in CI.

mod entry;
mod github;
mod html;
mod message;
mod publish;
mod words;

pub use entry::{Candidate, Comparison, Entry, Outcome};
pub use message::{refusal, say, say_now};
pub use publish::{publish, recall_picture, remember_picture};
pub use words::without_secrets;
