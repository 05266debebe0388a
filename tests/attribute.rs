//! The shapes of test that `#[similo_test]` takes.

use similo::prelude::*;

#[similo_test]
async fn takes_no_driver_and_returns_nothing() {
    assert!(tokio::runtime::Handle::try_current().is_ok());
}

#[similo_test(viewport = "900x700", timeout = 5, headed = false)]
async fn takes_settings_and_returns_any_result(browser: WebDriver) -> Result<(), Box<dyn std::error::Error>> {
    let size: [u32; 2] = browser.execute("return [innerWidth, innerHeight]", []).await?.convert()?;
    assert_eq!(size, [900, 700]);
    Ok(())
}

#[similo_test]
#[should_panic(expected = "on purpose")]
async fn may_expect_a_panic() {
    panic!("on purpose");
}

#[should_panic]
#[similo::similo_test(crate = similo)]
async fn may_expect_an_error(driver: WebDriver) -> WebDriverResult<()> {
    driver.find(By::Id("missing")).await.map(drop)
}
