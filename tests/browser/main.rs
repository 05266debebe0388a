//! The public macros against a real browser. `SIMILO_BROWSER` and `SIMILO_WEBDRIVER_URL` choose which.

mod absence;
mod capture;
mod direct;
mod frames;
mod hostile;
mod identity;
mod isolation;
mod lists;
mod secrets;
#[path = "../support/server.rs"]
mod server;
mod setup;
mod stage;
mod timing;
mod traps;
