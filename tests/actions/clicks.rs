//! A click happens once, on its control, or fails.

use similo::prelude::*;

use crate::server::{Server, document};
use crate::{assert_unmet, briefly, id, once, twice};

#[test]
fn each_gesture_is_real_and_happens_once() {
    let page = "<button id=bell>Ring bell</button><script>
        for (const type of ['mouseenter', 'click', 'dblclick', 'contextmenu']) bell.addEventListener(type, (event) => { event.preventDefault(); log.push(type + ':' + event.isTrusted) })</script>";
    twice(page, async |tab| {
        id("bell").hover().await?;
        assert_eq!(tab.log().await?, "mouseenter:true");
        id("bell").click().await?;
        id("bell").right_click().await?;
        id("bell").double_click().await?;
        let log = tab.log().await?.replace(":true", "");
        assert_eq!(log, "mouseenter click contextmenu click click dblclick");
        Ok(())
    });
}

#[test]
fn a_control_that_is_redrawn_gets_every_click() {
    let page = "<p id=quay></p><script>var clicks = 0; const paint = () => quay.innerHTML = '<button onclick=clicks++>Weigh anchor</button>'; paint(); setInterval(paint, 400)</script>";
    twice(page, async |tab| {
        for _ in 0..15 {
            locate!("weigh-anchor-button").click().await?;
        }
        assert_eq!(tab.run("return clicks").await?, 15);
        Ok(())
    });
}

#[test]
fn a_click_waits_for_a_control_that_is_disabled_moving_or_covered() {
    for (start, end) in [
        ("moor.disabled = true", "moor.disabled = false"),
        ("berth.setAttribute('aria-disabled', true)", "berth.removeAttribute('aria-disabled')"),
        ("berth.disabled = true", "berth.disabled = false"),
        ("berth.animate({ translate: ['0', '600px'] }, 900)", "berth.getAnimations()[0]?.finish()"),
        (
            "let x = 0; (function step() { if (!window.isReady) { berth.style.marginLeft = `${x += 3}px`; requestAnimationFrame(step) } })()",
            "",
        ),
        ("fog.hidden = false", "fog.hidden = true"),
    ] {
        let page = "<fieldset id=berth><button id=moor onclick=log.push(window.isReady)>Moor</button></fieldset><div id=fog hidden onclick=log.push('fog') style='position:fixed;inset:0'></div>";
        once(page, async |tab| {
            id("moor").await?;
            tab.run(&format!(
                "window.isReady = false; {start}; setTimeout(() => {{ window.isReady = true; {end} }}, 700)"
            ))
            .await?;
            id("moor").click().await?;
            assert_eq!(tab.log().await?, "true", "{start}");
            Ok(())
        });
    }
}

#[test]
fn a_click_never_lands_on_what_slid_into_the_place() {
    let page = "<div id=deck><button id=keep onclick=log.push('keep')>Keep cargo</button></div><script>
        keep.addEventListener('pointerover', () => deck.insertAdjacentHTML('afterbegin', `<p style='margin:0'><button onmousedown=log.push('dump') onclick=log.push('dump') style='width:300px;height:60px'>Dump cargo</button></p>`), { once: true })</script>";
    once(page, async |tab| {
        id("keep").click().await?;
        assert_eq!(tab.log().await?, "keep");
        Ok(())
    });
}

#[test]
fn a_press_that_opens_something_is_not_repeated_and_a_click_lost_to_a_blur_is() {
    let page = "<input id=tons onblur='hint.hidden = false'><p id=hint hidden style=height:80px>Too few</p><p><button id=load onclick=log.push('load')>Load</button>
        <button id=menu onmousedown='log.push(`menu`); veil.hidden = false'>Cranes</button><div id=veil hidden style='position:fixed;inset:0'></div>";
    once(page, async |tab| {
        id("tons").fill("4").await?;
        id("load").click().await?;
        id("menu").click().await?;
        assert_eq!(tab.log().await?, "load menu");
        Ok(())
    });
}

#[test]
fn a_control_is_scrolled_clear_of_bars_and_clicked_beside_its_own_buttons() {
    let page = "<header style='position:fixed;inset:0 0 35%;background:#ddd'>Bar</header><div style=height:3000px></div>
        <div id=card onclick=log.push('card') style='width:300px;padding:20px;text-align:center'><button onclick=log.push('inner')>Sell</button></div><div style=height:3000px></div>";
    once(page, async |tab| {
        id("card").click().await?;
        assert_eq!(tab.log().await?, "card");
        Ok(())
    });
}

#[test]
fn a_control_that_shows_on_hover_is_clicked() {
    let row = |name| {
        format!(
            "<tr><td>{name}<td><button>Edit</button><td><button class=drop onclick=log.push('{name}')>Delete</button>"
        )
    };
    let page = format!(
        "<style>.drop {{ visibility: hidden }} tr:hover .drop {{ visibility: visible }} .card a {{ display: none }} .card:hover a {{ display: inline }}</style>
         <table>{}</table><p class=card>Chart <a href=# onclick=log.push('print')>Print</a>",
        ["Heron", "Curlew", "Dunlin"].map(row).concat()
    );
    twice(&page, async |tab| {
        for name in ["Curlew", "Heron"] {
            locate!("delete-button").within(locate!("row", By::Tag("tr")).containing(name)).click().await?;
        }
        locate!("print-link").click().await?;
        assert_eq!(tab.log().await?, "Curlew Heron print");
        Ok(())
    });
}

#[test]
fn a_row_whose_nodes_go_to_another_record_is_found_again() {
    let row = |name| {
        format!(
            "<tr><td>{name}<td><button onclick=log.push(this.closest('tr').cells[0].textContent)>Delete</button>"
        )
    };
    let page = format!(
        "<table id=fleet>{}</table><script>fleet.rows[1].querySelector('button').addEventListener('pointerover', () => {{
            fleet.rows[1].cells[0].textContent = 'Dunlin'; fleet.rows[2].cells[0].textContent = 'Curlew' }}, {{ once: true }})</script>",
        ["Heron", "Curlew", "Dunlin"].map(row).concat()
    );
    once(&page, async |tab| {
        locate!("delete-button").within(locate!("row", By::Tag("tr")).containing("Curlew")).click().await?;
        assert_eq!(tab.log().await?, "Curlew");
        Ok(())
    });
}

#[test]
fn first_last_and_nth_choose_from_a_list() {
    let item = |name| format!("<li><a href=# onclick=log.push('{name}')>{name}</a>");
    twice(&format!("<ul>{}</ul>", ["Oslo", "Riga", "Cork"].map(item).concat()), async |tab| {
        let ports = || locate!("port-link", By::Css("li a"));
        ports().last().click().await?;
        ports().first().click().await?;
        ports().all().nth(1).click().await?;
        assert_eq!(tab.log().await?, "Cork Oslo Riga");
        ports().nth(3).gone().await
    });
}

#[test]
fn a_click_returns_with_its_alert_open_or_its_page_loaded() {
    once(
        "<button id=sink onclick='log.push(confirm(`Sure?`))'>Scuttle</button><a id=next href=/slow-page>Onward</a>",
        async |tab| {
            tab.server.put("/slow-page", "<title>Arrived</title>");
            id("sink").click().await?;
            tab.accept_alert().await?;
            assert_eq!(tab.log().await?, "true");
            id("next").click().await?;
            assert_eq!(tab.title().await?, "Arrived");
            Ok(())
        },
    );
}

#[test]
fn a_failure_names_what_is_in_the_way() {
    let page = "<button id=sail onclick=log.push('sail')>Sail</button><button id=tow disabled>Tow</button><dialog id=tide style='inset:0;margin:0;width:90%'><h2>Tide warning</h2></dialog>";
    once(page, async |tab| {
        let (sail, tow) = (briefly("sail").await?, briefly("tow").await?);
        let (result, line) = (tow.click().await, format!("tests/actions/clicks.rs:{}", line!()));
        assert_unmet(
            result,
            &["`click` failed on `tow`: it is disabled", &line, "located at: tests/actions/main.rs"],
        );
        tab.run("tide.style.position = 'fixed'; tide.show()").await?;
        assert_unmet(
            sail.click().await,
            &["covered by <dialog id=\"tide\">", "open dialog: \"Tide warning\""],
        );
        assert_eq!(tab.log().await?, "");
        Ok(())
    });
}

#[test]
fn a_click_in_a_frame_does_not_land_on_the_page_around_it() {
    let frame = Server::start().put("/", document("<p style=height:400px></p><input id=card><button id=pay onclick='this.title += card.value'>Pay</button>"));
    let page = format!(
        "<div style=height:1500px></div><iframe src={}></iframe><div id=veil hidden onclick=log.push('veil') style='position:fixed;inset:0'></div>",
        frame.replace("127.0.0.1", "localhost")
    );
    once(&page, async |tab| {
        tab.enter_frame(0).await?;
        id("card").fill("41").await?;
        id("pay").click().await?;
        assert_eq!(tab.run("const { title } = pay; pay.removeAttribute('title'); return title").await?, "41");
        tab.enter_default_frame().await?;
        tab.run("veil.hidden = false").await?;
        tab.enter_frame(0).await?;
        let covered = id("pay").timeout(crate::stage::SHORT * 2).click().await;
        // Firefox's driver hands input straight to the frame, so the click arrives.
        if tab.capabilities().get("browserName").is_some_and(|name| name == "firefox") {
            covered?;
        } else {
            assert_unmet(covered, &["the page around its frame"]);
        }
        tab.enter_default_frame().await?;
        assert_eq!(tab.log().await?, "");
        Ok(())
    });
}

#[test]
fn a_cover_around_a_frame_of_the_same_origin_is_named() {
    let page = "<iframe srcdoc='<button id=pay>Pay</button>'></iframe><div id=veil style='position:fixed;inset:0'></div>";
    once(page, async |tab| {
        tab.enter_frame(0).await?;
        assert_unmet(briefly("pay").await?.click().await, &["covered by <div id=\"veil\">"]);
        Ok(())
    });
}

#[test]
fn controls_in_shadow_roots_and_without_a_box_are_clicked() {
    let page = "<x-key><template shadowrootmode=open><button id=key onclick=log.push('key')><slot></slot></button></template>Unlock</x-key>
        <a id=chart href=# style=display:contents onclick=log.push('chart')>Chart</a><select onchange=log.push(this.value)><option>Ebb<option id=flood>Flood</select>";
    once(page, async |tab| {
        id("key").expect_text("Unlock").await?;
        for name in ["key", "chart", "flood"] {
            id(name).click().await?;
        }
        assert_eq!(tab.log().await?, "key chart Flood");
        Ok(())
    });
}
