//! Names, the selectors of `by`, and captions in many languages, against a real browser.

mod captions;
mod names;
mod selectors;
#[path = "../support/server.rs"]
mod server;
#[allow(dead_code, reason = "these tests use only a part of it")]
#[path = "../browser/stage.rs"]
mod stage;
