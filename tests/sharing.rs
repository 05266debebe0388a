//! A browser that other tests have used answers thirtyfour as a new one does.
//!
//! It is a program of its own, so that no other test takes the browser between two turns.

#[path = "support/server.rs"]
#[allow(dead_code)]
mod server;
#[path = "browser/stage.rs"]
#[allow(dead_code)]
mod stage;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};
use similo::prelude::*;
use similo::thirtyfour::common::command::{Command, ExtensionCommand};
use stage::{Stage, Tab};

const PAGE: &str =
    "<input id=field><input id=file type=file><a id=export href=/report.csv download>Export</a>
    <a id=popup href=/other target=_blank>Other</a><iframe srcdoc='<p>Inside'></iframe>";

#[derive(Default)]
struct Answers(BTreeMap<&'static str, Value>);

impl Answers {
    /// Not every browser has every command, but then neither session has it.
    fn note<T: serde::Serialize, E>(&mut self, name: &'static str, answer: Result<T, E>) {
        self.0.insert(name, answer.map_or(json!("an error"), |answer| json!(answer)));
    }
}

#[derive(Debug)]
struct Deny(&'static str);

impl ExtensionCommand for Deny {
    fn parameters_json(&self) -> Option<Value> {
        Some(json!({ "descriptor": { "name": self.0 }, "state": "denied" }))
    }

    fn method(&self) -> http::Method {
        http::Method::POST
    }

    fn endpoint(&self) -> Arc<str> {
        "/permissions".into()
    }
}

async fn permission(tab: &Tab, name: &str) -> similo::Result<Value> {
    tab.run(&format!("return navigator.permissions.query({{ name: '{name}' }}).then((it) => it.state)")).await
}

/// What the test before may have left.
async fn look(tab: &Tab, answers: &mut Answers) -> similo::Result<()> {
    answers.note("console at first", tab.browser_log().await.map(|lines| lines.len()));
    answers.note("cookies at first", tab.get_all_cookies().await);
    answers.note("timeouts", tab.get_timeouts().await);
    answers.note("has BiDi", similo::Result::<_>::Ok(tab.capabilities().get("webSocketUrl").is_some()));
    let page =
        "return [innerWidth, innerHeight, localStorage.length, document.visibilityState, navigator.language]";
    answers.note("page", tab.run(page).await);
    for name in ["geolocation", "notifications", "camera"] {
        answers.note(name, permission(tab, name).await);
    }
    let field = tab.find(By::Id("field")).await?;
    field.send_keys(shortcut("v")).await?;
    answers.note("pasted at first", field.value().await);
    Ok(())
}

fn shortcut(letter: &str) -> TypingData {
    (if cfg!(target_os = "macos") { Key::Command } else { Key::Control }) + letter
}

async fn use_the_page(tab: &Tab, answers: &mut Answers) -> similo::Result<()> {
    let field = tab.find(By::Id("field")).await?;
    field.clear().await?;
    field.send_keys("copied").await?;
    for letter in ["a", "c", "v", "v"] {
        field.send_keys(shortcut(letter)).await?;
    }
    answers.note("pasted", field.value().await);
    answers.note("focus", tab.active_element().await?.id().await);
    answers.note("screenshot", tab.screenshot_as_png().await.map(|png| png[16..24].to_vec()));
    tab.run("localStorage.a = 1; console.error('first')").await?;
    answers.note(
        "console",
        tab.browser_log()
            .await
            .map(|lines| lines.iter().filter(|line| line.message.contains("first")).count()),
    );
    tab.enter_frame(0).await?;
    answers.note("frame", tab.find(By::Tag("p")).await?.text().await);
    tab.enter_default_frame().await?;
    tab.goto(tab.server.put("/other", "<title>Other</title>")).await?;
    tab.back().await?;
    answers.note("back", tab.title().await);
    Ok(())
}

async fn use_cookies_and_permissions(tab: &Tab, answers: &mut Answers) -> similo::Result<()> {
    let (devtools, cookies) = (tab.cdp(), async || tab.run("return document.cookie").await);
    tab.run("document.cookie = 'own=1; SameSite=Strict'; document.cookie = 'far=1; path=/far'").await?;
    answers.note("the page's cookies", tab.get_all_cookies().await);
    answers.note("a named cookie", tab.get_named_cookie("own").await);
    answers.note("a missing cookie", tab.get_named_cookie("far").await);
    tab.delete_cookie("own").await?;
    tab.add_cookie(Cookie::new("b", "1")).await?;
    answers.note("cookies after a deletion", cookies().await);
    let read_back = tab.get_named_cookie("b").await?;
    answers.note("a cookie added again", tab.add_cookie(read_back).await);
    tab.delete_all_cookies().await?;
    let mut foreign = Cookie::new("a", "1");
    foreign.set_domain("other.test");
    answers.note("a foreign cookie", tab.add_cookie(foreign).await);
    tab.add_cookie(Cookie::new("a", "1")).await?;
    let listed = devtools.send_raw("Storage.getCookies", json!({})).await;
    answers.note("cookies listed", listed.map(|listed| listed["cookies"][0]["name"].clone()));
    answers.note("clearing cookies", devtools.storage().clear_cookies().await);
    answers.note("cookies cleared", cookies().await);
    let cookie = json!({ "cookies": [{ "name": "b", "value": "2", "url": tab.server.address }] });
    answers.note("setting cookies", devtools.send_raw("Storage.setCookies", cookie).await);
    answers.note("cookies set", cookies().await);

    answers
        .note("denying", tab.cmd(Command::ExtensionCommand(Box::new(Deny("geolocation")))).await.map(drop));
    answers.note("denied", permission(tab, "geolocation").await);
    let microphone = json!({ "permissions": ["audioCapture"] });
    answers.note("granting by DevTools", devtools.send_raw("Browser.grantPermissions", microphone).await);
    answers.note("granted by DevTools", permission(tab, "microphone").await);
    Ok(())
}

async fn download(tab: &Tab, answers: &mut Answers) -> similo::Result<()> {
    let folder = tempfile::tempdir()?;
    let behaviour = json!({ "behavior": "allow", "downloadPath": folder.path() });
    let allowed = tab.cdp().send_raw("Browser.setDownloadBehavior", behaviour).await;
    if allowed.is_ok() {
        tab.server.put("/report.csv", "a,b");
        tab.find(By::Id("export")).await?.click().await?;
        let file = folder.path().join("report.csv");
        until(async || Ok(std::fs::read(&file).is_ok_and(|content| content == b"a,b"))).await?;
    }
    answers.note("downloading", allowed);
    Ok(())
}

async fn use_windows(tab: &Tab, answers: &mut Answers) -> similo::Result<()> {
    let (own, new) = (tab.window().await?, tab.new_tab().await?);
    answers.note("behind a new tab", tab.run("return document.visibilityState").await);
    tab.find(By::Id("popup")).await?.click().await?;
    until(async || Ok(tab.windows().await?.len() == 3)).await?;
    let places = |all: Vec<WindowHandle>| [&own, &new].map(|one| all.iter().position(|other| other == one));
    answers.note("windows", tab.windows().await.map(places));
    tab.switch_to_window(new).await?;
    tab.show("").await?;
    answers.note("storage in a new tab", tab.run("return localStorage.a").await);
    tab.close_window().await?;
    tab.switch_to_window(own).await?;
    tab.run("console.error('never read'); setTimeout(() => prompt('Name?'))").await.ok();
    until(async || Ok(tab.get_alert_text().await.is_ok())).await?;
    answers.note("prompt", tab.get_alert_text().await);
    Ok(())
}

async fn until(holds: impl AsyncFn() -> similo::Result<bool>) -> similo::Result<()> {
    for _ in 0..1000 {
        if holds().await? {
            return Ok(());
        }
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
    panic!("it never happened");
}

/// With the id of the session that gave them.
fn answers_on(stage: &Stage) -> (String, Answers) {
    let (mut session, mut answers) = (String::new(), Answers::default());
    stage.on(PAGE, async |tab| {
        session = tab.session_id().to_string();
        look(&tab, &mut answers).await?;
        use_the_page(&tab, &mut answers).await?;
        use_cookies_and_permissions(&tab, &mut answers).await?;
        download(&tab, &mut answers).await?;
        use_windows(&tab, &mut answers).await
    });
    (session, answers)
}

#[test]
fn a_shared_browser_answers_as_a_new_one() {
    let stage = Stage::new();
    let [(first, _), (second, shared)] = [0, 1].map(|_| answers_on(&stage));
    let (third, new) = answers_on(&stage.with("new_browser", "true"));
    assert_eq!(first == second, std::env::var_os("NEXTEST").is_none(), "only nextest gives each a browser");
    assert_ne!(second, third);
    let differing = new.0.iter().filter(|(name, answer)| shared.0[*name] != **answer);
    let differences: Vec<_> =
        differing.map(|(name, new)| format!("{name}: {} in place of {new}", shared.0[name])).collect();
    assert!(differences.is_empty(), "{differences:#?}");
    assert_eq!((&new.0["pasted"], &new.0["denied"]), (&json!("copiedcopied"), &json!("denied")));
}
