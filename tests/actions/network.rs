//! Pages that are waiting for a request, a timer or an animation.

use std::time::Duration;

use similo::prelude::*;

use crate::server::{Server, document};
use crate::stage::{SHORT, Stage, assert_says, texts};
use crate::{id, once, slow, twice};

/// So long that a test which waited for it would time out.
const FOR_EVER: &str = "\"3600s\"";

fn saving(start: &str) -> String {
    format!(
        "<button id=save onclick='{start}'>Save</button><p id=error role=alert>Could not save</p>
         <script>const fail = () => error.hidden = false</script>"
    )
}

async fn error_shows_after_saving(tab: &crate::Tab) -> similo::Result<bool> {
    id("error").await?;
    tab.run("error.hidden = true").await?;
    id("save").click().await?;
    id("error").exists().await
}

#[test]
fn nothing_is_absent_while_the_last_action_is_pending() {
    let slow = slow::start();
    for start in [
        format!("fetch(`{slow}/2600`).then(fail)"),
        format!("fetch(`{slow}/5600`, {{ method: `POST` }}).then(fail)"),
        format!("fetch(`{slow}/300`).then(() => fetch(`{slow}/2200`)).then(fail)"),
        format!("const x = new XMLHttpRequest; x.open(`GET`, `{slow}/2200`); x.onload = fail; x.send()"),
        "setTimeout(fail, 900)".into(),
        "save.animate({ opacity: [1, 0.5] }, 900).onfinish = fail".into(),
    ] {
        once(&saving(&start), async |tab| {
            assert!(error_shows_after_saving(&tab).await?, "{start}");
            Ok(())
        });
    }
}

#[test]
fn a_request_is_seen_in_another_sites_frame_and_in_another_window() {
    let page = Server::start().page(&saving(&format!("fetch(`{}/2600`).then(fail)", slow::start())));
    let page = page.replace("127.0.0.1", "localhost");
    once(&format!("<iframe src={page}></iframe>"), async |tab| {
        tab.enter_frame(0).await?;
        assert!(error_shows_after_saving(&tab).await?);
        Ok(())
    });
    once("", async |tab| {
        tab.switch_to_window(tab.new_tab().await?).await?;
        tab.goto(page).await?;
        assert!(error_shows_after_saving(&tab).await?);
        Ok(())
    });
}

#[test]
fn a_list_from_before_a_search_is_not_its_result() {
    let slow = slow::start();
    let page = format!(
        "<input id=find aria-label=Find oninput='clearTimeout(window.wait); wait = setTimeout(search, 400)'><button id=more onclick=search()>More</button>
         <ul id=ships><li>Heron<li>Curlew<li>Dunlin</ul><script>let round = 0;
         const search = () => {{ ships.className = 'stale'; fetch('{slow}/500').then(() => ships.innerHTML = `<li>Gull ${{++round}}<li>Tern`) }}</script>"
    );
    twice(&page, async |_| {
        let ships = || locate!("ship", By::Css("#ships li")).all();
        ships().await?;
        id("find").fill("g").await?;
        assert_eq!(texts(ships().await?).await, ["Gull 1", "Tern"]);
        id("more").await?.click().await?;
        assert_eq!(texts(ships().await?).await, ["Gull 2", "Tern"]);
        Ok(())
    });
}

#[test]
fn the_page_that_a_request_leads_away_from_is_not_read() {
    let page = format!(
        "<p id=state>Draft</p><button id=send onclick='fetch(`{}/150`).then(() => location = `/sent`)'>Send</button>",
        slow::start()
    );
    once(&page, async |tab| {
        tab.server.put("/sent", document("<h1>Harbour</h1><p id=state>Sent</p>"));
        let start = tab.current_url().await?;
        for _ in 0..5 {
            tab.goto(start.as_str()).await?;
            id("send").click().await?;
            assert_eq!(id("state").text().await?, "Sent");
        }
        Ok(())
    });
}

#[test]
fn what_has_appeared_is_returned_while_what_was_there_is_refused() {
    let page = format!(
        "<p id=title>Manifest</p><p id=state role=status>Ready</p><p id=wheel class=spinner hidden>Working</p>
         <button id=save onclick='fetch(`{}/never`, {{ method: `POST` }}); save.disabled = true; wheel.hidden = false; state.textContent = `Saving`; save.after(note)'>Save</button>
         <script>const note = Object.assign(document.createElement('p'), {{ id: 'patience', textContent: 'One moment' }})</script>",
        slow::start()
    );
    twice(&page, async |_| {
        id("title").await?;
        id("save").click().await?;
        id("wheel").await?;
        id("patience").await?;
        id("state").expect_text("Saving").await?;
        id("save").expect_enabled(false).await?;
        let error = id("title").timeout(SHORT).await.unwrap_err();
        assert_says(&error.to_string(), &["waits for the answer to POST /never"]);
        Ok(())
    });
}

#[test]
fn long_polls_streams_beacons_and_polls_do_not_hold_a_test() {
    let slow = slow::start();
    let noise = format!(
        "fetch(`{slow}/never`); new EventSource(`{slow}/stream`); navigator.sendBeacon(`{slow}/never?beacon`); setInterval(() => fetch(`{slow}/60?${{Date.now()}}`), 150)"
    );
    once(
        &format!("<p id=note>Gale due</p><button id=shut onclick='note.remove(); {noise}'>Dismiss</button>"),
        async |_| {
            id("note").await?;
            id("shut").click().await?;
            id("note").gone().await?;
            id("shut").await.map(drop)
        },
    );
}

#[test]
fn a_heal_is_immediate_on_an_idle_page_and_waits_for_a_request_or_a_timer() {
    let (old, new) = ("<h1>Log</h1><button>Save</button>", "<h1>Log</h1><button>Save changes</button>");
    let add = "() => document.body.insertAdjacentHTML('beforeend', '<button data-real>Save</button>')";
    let slow = slow::start();
    for (script, delay, is_real) in [
        (String::new(), FOR_EVER, false),
        (format!("setTimeout({add}, 2500)"), FOR_EVER, true),
        (format!("fetch('{slow}/2500').then({add})"), "0", true),
    ] {
        let stage = Stage::new().with("heal_delay", delay);
        stage.on(old, async |_| locate!("save-button").await.map(drop));
        stage.on(&format!("{new}<script>{script}</script>"), async |_| {
            let found = locate!("save-button").timeout(Duration::MAX).await?;
            assert_eq!(found.attr("data-real").await?.is_some(), is_real, "{script}");
            Ok(())
        });
    }
}

#[test]
fn a_first_capture_gives_up_on_an_idle_page_and_not_on_one_with_a_timer() {
    let stage = Stage::new().with("timeout", FOR_EVER);
    stage.on("<button>Sail</button>", async |tab| {
        assert!(locate!("moor-button").await.unwrap_err().is_refusal());
        tab.run("setTimeout(() => document.body.innerHTML += '<button>Moor</button>', 2500)").await?;
        locate!("moor-button").await.map(drop)
    });
}

#[test]
fn the_page_behaves_as_it_does_unwatched() {
    once("", async |tab| {
        let script = "const done = arguments[0], seen = [];
            const first = setTimeout(() => seen.push('cancelled')), second = setTimeout(function (a, b) { seen.push(a + b, this === window) }, '1', 'x', 'y');
            clearInterval(first); setTimeout('window.fromText = true'); const beat = setInterval(() => { seen.push('beat'); clearTimeout(beat) }, 20);
            requestAnimationFrame((time) => setTimeout(() => done([...seen, typeof time, second - first, fromText, setTimeout.name, setTimeout.length,
                /native code/.test(setTimeout), /fetch.*\\s*.native code/.test(fetch)]), 200))";
        let seen = tab.execute_async(script, []).await?;
        assert_eq!(
            *seen.json(),
            serde_json::json!(["xy", true, "beat", "number", 1, true, "setTimeout", 1, true, true])
        );
        Ok(())
    });
}
