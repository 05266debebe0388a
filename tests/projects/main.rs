//! Throwaway projects, run by the real cargo and cargo-insta against a real browser.
#![cfg(unix)]

mod cleanup;
mod damage;
mod example_suite;
mod insta_settings;
mod offers;
mod packaging;
#[path = "../support/project.rs"]
mod project;
mod report;
mod review;
mod scale;
mod setup;
