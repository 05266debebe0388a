//! The public macros against a real browser. `SIMILO_BROWSER` and `SIMILO_WEBDRIVER_URL` choose which.

mod absence;
mod agreement;
mod captions;
mod capture;
#[path = "../support/computed.rs"]
mod computed;
mod direct;
mod frames;
mod homes;
mod hostile;
mod identity;
mod isolation;
mod lists;
mod panels;
mod reading;
mod records;
mod secrets;
#[path = "../support/server.rs"]
mod server;
mod setup;
mod stage;
mod timing;
mod traps;
mod upgrade;
mod witness;
