//! The README's test, with its snapshots committed in `locators/`. The demo runs it on two designs.

#[path = "../examples/shop/mod.rs"]
mod shop;

use similo::prelude::*;

#[similo_test]
async fn logs_in(driver: WebDriver) -> similo::Result<()> {
    driver.goto(shop::start()).await?;
    locate!("email-field").await?.send_keys("ada@example.com").await?;
    locate!("login-button").await?.click().await?;
    let total = locate!("cart/total", By::Css("#cart .total")).await?;
    assert_eq!(total.text().await?, "$42.00");
    Ok(())
}

#[similo_test]
async fn plain_selectors_log_in(driver: WebDriver) -> similo::Result<()> {
    driver.goto(shop::start()).await?;
    driver.find(By::Css("#email")).await?.send_keys("ada@example.com").await?;
    driver.find(By::Css("#login-btn")).await?.click().await?;
    assert_eq!(driver.find(By::Css("#cart .total")).await?.text().await?, "$42.00");
    Ok(())
}
