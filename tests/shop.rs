//! The README's test, with its snapshots committed in `locators/`. The demo runs it on two designs.

#[path = "../examples/shop/mod.rs"]
mod shop;

use similo::prelude::*;

#[similo_test]
async fn logs_in(driver: WebDriver) -> similo::Result<()> {
    driver.goto(shop::start()).await?;
    locate!("email-field").fill("ada@example.com").await?;
    locate!("login-button").click().await?;
    locate!("cart/total", By::Css("#cart .total")).expect_text("$42.00").await
}

#[similo_test]
async fn plain_selectors_log_in(driver: WebDriver) -> similo::Result<()> {
    driver.goto(shop::start()).await?;
    driver.find(By::Css("#email")).await?.send_keys("ada@example.com").await?;
    driver.find(By::Css("#login-btn")).await?.click().await?;
    assert_eq!(driver.find(By::Css("#cart .total")).await?.text().await?, "$42.00");
    Ok(())
}
