//! Tests that need more than Chromium: Xvfb, nextest, Firefox and git. `scripts/test-all` runs them.

mod browsers;
mod manual;
mod nextest;

mod pick;
#[path = "../support/project.rs"]
#[allow(dead_code)]
mod project;
