//! Other machines than this one, made of stand-in programs and mock hubs. This program runs `subject` on each.
#![cfg(target_os = "linux")]

mod grid;
mod launch;
mod machine;
#[path = "../support/output.rs"]
mod output;
#[path = "../support/server.rs"]
#[allow(dead_code)]
mod server;

use similo::prelude::*;

#[similo_test]
#[ignore = "the other tests run it"]
async fn subject(driver: WebDriver) -> similo::Result<()> {
    driver.goto("data:text/html,<title>Started</title>").await?;
    assert_eq!(driver.title().await?, "Started");
    Ok(())
}
