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

#[similo_test(flavor = "multi_thread", worker_threads = 3)]
async fn may_use_the_multi_thread_runtime() {
    assert_eq!(tokio::runtime::Handle::current().metrics().num_workers(), 3);
    tokio::task::block_in_place(|| ());
    // Only a thread that knows its test gets as far as the missing setting.
    let on_a_worker = tokio::spawn(async { similo::url("/") }).await.unwrap();
    assert!(on_a_worker.unwrap_err().to_string().contains("base-url"));
}

#[rstest::fixture]
fn sum() -> String {
    "return arguments[0] + arguments[0]".into()
}

#[similo_test]
#[rstest::rstest]
#[case(1, 2)]
#[should_panic(expected = "doubled")]
#[case::wrong(2, 5)]
async fn may_have_rstest_cases(
    #[case] given: u8,
    driver: WebDriver,
    sum: String,
    #[case] doubled: u8,
) -> similo::Result<()> {
    assert_eq!(*driver.execute(sum, [given.into()]).await?.json(), doubled, "doubled");
    Ok(())
}

#[similo_test(viewport = "900x700")]
#[test_case::test_case("innerWidth", 900)]
#[test_case::test_case("innerHeight", 700)]
async fn may_have_test_cases(driver: WebDriver, side: &str, pixels: u32) {
    assert_eq!(*driver.execute(format!("return {side}"), []).await.unwrap().json(), pixels);
}

#[similo_test]
#[rstest::rstest]
async fn cases_need_no_driver(#[values("/a", "/b")] path: &str) {
    assert!(similo::url(path).unwrap_err().to_string().contains(path));
}
