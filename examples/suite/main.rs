//! A suite in page-object style, on a single-page app with fresh data in every test.
//!
//! `cargo test --example suite` runs it. `APP_DESIGN=2` and `APP_BUG` in `app.rs` show it heal and fail.
#![cfg_attr(not(test), allow(dead_code, unused_imports))]

mod app;
mod pages;

use pages::{LoginPage, TeamPage};
use similo::Result;
use similo::prelude::*;

fn main() {
    println!("Run `cargo test --example suite`.");
}

async fn open_team(driver: &WebDriver, members: &[String]) -> Result<TeamPage> {
    driver.goto(app::start(members)).await?;
    LoginPage.log_in("ada@example.com", "correct horse").await
}

#[similo_test]
async fn lists_every_member(driver: WebDriver) -> Result<()> {
    let members = app::random_names(fastrand::usize(2..9));
    let team = open_team(&driver, &members).await?;
    team.rows().all().expect_count(members.len()).await?;
    for (index, name) in members.iter().enumerate() {
        team.rows().nth(index).expect_contains(name).await?;
    }
    Ok(())
}

#[similo_test]
async fn adds_a_member(driver: WebDriver) -> Result<()> {
    let names = app::random_names(4);
    let team = open_team(&driver, &names[1..]).await?;
    team.add(&names[0]).await?;
    team.toast().expect_text(format!("Added {}", names[0])).await?;
    team.rows().containing(&names[0]).await?;
    team.toast().gone().await
}

#[similo_test]
async fn deletes_a_member(driver: WebDriver) -> Result<()> {
    let members = app::random_names(5);
    let team = open_team(&driver, &members).await?;
    let leaver = &members[fastrand::usize(..5)];
    team.delete(leaver).await?;
    team.rows().containing(leaver).gone().await?;
    team.rows().all().expect_count(4).await
}

#[similo_test]
async fn switches_the_theme_in_a_web_component(driver: WebDriver) -> Result<()> {
    open_team(&driver, &[]).await?;
    locate!("suite/dark-theme-button").click().await?;
    assert_eq!(driver.find(By::Tag("html")).await?.attr("data-theme").await?.as_deref(), Some("dark"));
    Ok(())
}

#[similo_test]
async fn asks_a_question_in_a_frame(driver: WebDriver) -> Result<()> {
    open_team(&driver, &app::random_names(3)).await?;
    locate!("suite/help/frame", By::Tag("iframe")).await?.enter_frame().await?;
    let question = locate!("suite/help/question-field");
    question.fill("Who is on call?").await?;
    question.expect_value("Who is on call?").await
}
