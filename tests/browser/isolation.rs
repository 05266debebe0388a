//! A test sees nothing of the one before it, though the browser may be the same.

use std::time::Duration;

use serde_json::json;
use similo::prelude::*;

use crate::stage::*;

const STATE: &str = "const done = arguments[0];
    Promise.all([indexedDB.databases(), navigator.serviceWorker.getRegistrations(), caches.keys()]).then((lists) =>
        done([document.cookie, localStorage.length, sessionStorage.length, ...lists.map((list) => list.length), innerWidth, innerHeight]))";

#[test]
fn nothing_carries_over() {
    let stage = Stage::new();
    stage.server.put("/worker.js", "");
    for _ in 0..3 {
        stage.on("<input>", async |tab| {
            assert_eq!(*tab.execute_async(STATE, []).await?.json(), json!(["", 0, 0, 0, 0, 0, 1280, 800]));
            assert_eq!(tab.windows().await?.len(), 1);
            assert_eq!(tab.get_timeouts().await?.implicit(), Some(Duration::ZERO));
            let input = tab.find(By::Tag("input")).await?;
            input.click().await?;
            tab.action_chain().send_keys("a").key_down(Key::Shift).perform().await?;
            assert_eq!(input.value().await?.unwrap(), "a");

            let litter = "document.cookie = 'a=1'; localStorage.a = sessionStorage.a = 1; indexedDB.open('a');
                Promise.all([navigator.serviceWorker.register('/worker.js'), caches.open('a')]).then(() => arguments[0]())";
            tab.execute_async(litter, []).await?;
            tab.set_implicit_wait_timeout(Duration::from_secs(3)).await?;
            tab.switch_to_window(tab.new_tab().await?).await?;
            tab.show("").await?;
            assert_eq!(tab.run("return document.cookie").await?, "a=1");
            tab.run("setTimeout(() => alert('left open'))").await.ok();
            Ok(())
        });
    }
}

#[test]
fn a_test_may_size_its_window_or_quit() {
    let stage = Stage::new();
    stage.on("", async |tab| {
        tab.set_window_rect(0, 0, 700, 600).await?;
        tab.show("").await?;
        assert!(tab.run("return innerWidth").await?.as_u64().unwrap() <= 700);
        Ok(tab.driver.quit().await?)
    });
    stage.on("", async |tab| {
        assert_eq!(tab.run("return innerWidth").await?, 1280);
        Ok(())
    });
}

#[test]
fn a_driver_that_outlives_its_test_is_dead() {
    let mut kept = None;
    let stage = Stage::new();
    stage.on("", async |tab| {
        kept = Some(tab.driver);
        Ok(())
    });
    stage.on("", async |_| {
        assert!(kept.unwrap().title().await.is_err());
        Ok(())
    });
}

#[test]
fn a_test_sees_the_bidi_socket_only_if_it_asks() {
    for (capabilities, sees_it) in [("{}", false), (r#"{"webSocketUrl": true}"#, true)] {
        Stage::new().with("capabilities", capabilities).on("", async |tab| {
            assert_eq!(tab.capabilities().get("webSocketUrl").is_some_and(|url| url.is_string()), sees_it);
            Ok(())
        });
    }
}
