//! A local Chromium is read without its driver. The answers must be those that WebDriver would give.

use similo::prelude::*;

use crate::server::document;
use crate::stage::*;

fn save() -> similo::Locator {
    locate!("save", By::Id("save"))
}

fn captured() -> Stage {
    let stage = Stage::new();
    stage.on("<button id=save>Save</button>", async |_| save().timeout(ONE_LOOK).await.map(drop));
    stage
}

#[test]
fn the_element_is_the_drivers_own_and_only_a_local_chromium_is_read_directly() {
    // The driver wraps a script in functions of its own, which a direct call lacks.
    let page = "<button id=save>Save</button><script>
        const check = Element.prototype.checkVisibility; Error.stackTraceLimit = 99;
        Element.prototype.checkVisibility = function (options) { window.stack = new Error().stack; return check.call(this, options) }
        </script>";
    captured().on(page, async |tab| {
        let found = save().await?;
        let is_firefox = tab.capabilities().get("browserName").is_some_and(|name| name == "firefox");
        if !is_firefox {
            let stack = tab.run("return window.stack").await?.to_string();
            let is_remote = std::env::var_os("SIMILO_WEBDRIVER_URL").is_some();
            assert_eq!(stack.contains("executeScript"), is_remote, "{stack}");
        }
        assert_eq!(found, tab.find(By::Id("save")).await?);
        Ok(())
    });
}

#[test]
fn a_navigation_under_way_is_waited_for() {
    captured().on("<button id=save data-page=old>Save</button>", async |tab| {
        tab.server.put("/slow-next", document("<button id=save data-page=new>Save</button>"));
        tab.run("document.body.onclick = () => { location = '/slow-next' }").await?;
        save().await?.click().await?;
        assert_eq!(save().await?.attr("data-page").await?.as_deref(), Some("new"));
        Ok(())
    });
}

#[test]
fn the_look_follows_the_driver_through_frames_windows_and_alerts() {
    captured().on(
        "<button id=save data-page=top>Save</button><iframe srcdoc='<p>Empty'></iframe>",
        async |tab| {
            let page =
                async || similo::Result::<_>::Ok(save().await?.attr("data-page").await?.unwrap_or_default());
            tab.enter_frame(0).await?;
            assert!(save().timeout(ONE_LOOK).await.unwrap_err().is_refusal());
            tab.enter_parent_frame().await?;
            assert_eq!(page().await?, "top");

            let first = tab.window().await?;
            tab.switch_to_window(tab.new_tab().await?).await?;
            tab.goto(tab.server.put("/other", document("<button id=save data-page=other>Save</button>")))
                .await?;
            assert_eq!(page().await?, "other");
            tab.close_window().await?;
            assert!(save().timeout(ONE_LOOK).await.is_err());
            tab.switch_to_window(first).await?;
            assert_eq!(page().await?, "top");

            tab.run("setTimeout(() => alert('Sure?'))").await?;
            while tab.get_alert_text().await.is_err() {}
            assert_says(&save().await.unwrap_err().to_string(), &["an alert is open"]);
            tab.accept_alert().await?;
            assert_eq!(page().await?, "top");
            Ok(())
        },
    );
}
