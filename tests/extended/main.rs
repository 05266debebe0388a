//! Tests that need more than Chromium: Xvfb, nextest, Firefox and git. `scripts/test-all` runs them.

mod browsers;
mod nextest;
mod packaging;
mod pick;
#[path = "../support/project.rs"]
#[allow(dead_code)]
mod project;
