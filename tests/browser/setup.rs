//! Where `locate!` finds its browser, and what settings do.

use similo::prelude::*;

use crate::stage::*;

#[test]
fn locate_finds_its_browser_in_helpers_and_spawned_tasks() {
    async fn helper(name: String) -> WebDriverResult<String> {
        locate!(name).await?.text().await
    }
    Stage::new().on("<button>Log in</button>", async |_| {
        assert_eq!(tokio::spawn(helper("login-button".into())).await.unwrap()?, "Log in");
        let blocking = tokio::task::spawn_blocking(|| {
            tokio::runtime::Handle::current().block_on(helper("login-button".into()))
        });
        assert_eq!(blocking.await.unwrap()?, "Log in");
        Ok(())
    });
}

#[test]
fn a_base_url_completes_a_path() {
    let stage = Stage::new();
    let base = format!("\"{}/app\"", stage.server.address).leak();
    stage.server.put("/app/settings", "<title>Settings</title>");
    stage.with("base_url", base).on("", async |tab| {
        tab.goto("/settings").await?;
        assert_eq!(tab.title().await?, "Settings");
        for path in ["/", "/?q=1", "/#/login", "/v1.2/users", "/99999999999", "/wiki:Main", "/a%20b"] {
            tab.goto(similo::url(path)?).await?;
            assert_eq!(tab.current_url().await?.as_str(), format!("{}/app{path}", tab.server.address));
        }
        Ok(())
    });
    Stage::new().on("", async |tab| {
        assert_says(&tab.goto("/settings").await.unwrap_err().to_string(), &["base-url"]);
        assert_says(&similo::url("/").unwrap_err().to_string(), &["base-url"]);
        Ok(())
    });
}

#[test]
fn a_bad_setting_is_named() {
    for (key, value, says) in [
        ("timeout", "\"soon\"", "`timeout` in #[similo_test]: expected a time"),
        ("viewport", "\"wide\"", "1280x800"),
        ("threshold", "7", "from 0 to 1"),
        ("profile", "\"best\"", "similo2-js"),
        ("weights", r#"{"colour": 1}"#, "no signal `colour`"),
        ("words", "\"{}\"", "goes in Cargo.toml"),
        ("flavor", "\"fast\"", "multi_thread"),
        ("treshold", "1", "did you mean `threshold`?"),
    ] {
        assert_says(&Stage::new().with(key, value).failure_on("", async |_| Ok(())), &[says]);
    }
}
