//! Pages that change while `locate!` looks.

use similo::prelude::*;

use crate::server::document;
use crate::stage::*;

fn after(milliseconds: u32, script: &str) -> String {
    format!("<script>setTimeout(() => {{ {script} }}, {milliseconds})</script>")
}

fn captured(page: &str) -> Stage {
    let stage = Stage::new().with("heal_delay", "\"2s\"");
    stage.on(page, async |_| locate!("save-button").timeout(ONE_LOOK).await.map(drop));
    stage
}

#[test]
fn a_late_control_wins_over_a_look_alike_that_was_there_first() {
    let add = "document.body.insertAdjacentHTML('beforeend', '<button data-real>Save</button>')";
    let by_request = format!("<script>fetch('/slow').then(() => {{ {add} }})</script>");
    for late in [after(900, add), by_request] {
        let stage = captured("<button>Save</button>");
        stage.on(&format!("<button>Save changes</button>{late}"), async |_| {
            assert!(locate!("save-button").await?.attr("data-real").await?.is_some());
            Ok(())
        });
        assert_eq!(stage.pending("save-button"), None);
    }
}

#[test]
fn a_late_control_wins_over_its_namesake_in_another_section() {
    let section =
        |title: &str, mark: &str| format!("<section><h2>{title}</h2><button {mark}>Save</button></section>");
    let late = after(
        800,
        &format!("document.body.insertAdjacentHTML('beforeend', '{}')", section("Profile", "data-real")),
    );
    captured(&section("Profile", "")).on(&[section("Newsletter", ""), late].concat(), async |_| {
        assert!(locate!("save-button").await?.attr("data-real").await?.is_some());
        Ok(())
    });
}

#[test]
fn a_page_that_never_goes_quiet_still_heals() {
    let restless = "<p id=clock></p><ul id=log></ul><script>setInterval(() => { clock.textContent = Date.now(); log.innerHTML += '<li>tick'; fetch('/poll') }, 40)</script>";
    captured("<button>Save</button>").on(
        &format!("<button id=new>Save changes</button>{restless}"),
        async |_| {
            // A heal that waited for quiet would outlast the driver's patience.
            assert_eq!(id_of(locate!("save-button").timeout(std::time::Duration::MAX).await?).await, "new");
            Ok(())
        },
    );
}

#[test]
fn nothing_is_captured_from_a_skeleton() {
    let page = format!(
        "<div aria-busy=true><button id=shell>Save</button></div>{}",
        after(900, "document.body.innerHTML = '<button id=real>Save</button>'")
    );
    Stage::new().on(&page, async |_| {
        assert_eq!(id_of(locate!("save-button").await?).await, "real");
        Ok(())
    });
}

#[test]
fn nothing_is_healed_on_the_page_being_left() {
    let stage = captured("<button>Save</button>");
    stage.server.put("/next", document("<button data-real>Save</button>"));
    stage.on(&format!("<button>Save changes</button>{}", after(500, "location = '/next'")), async |_| {
        assert!(locate!("save-button").await?.attr("data-real").await?.is_some());
        Ok(())
    });
    assert_eq!(stage.pending("save-button"), None);
}

#[test]
fn navigation_in_mid_look_is_retried() {
    let stage = captured("<button>Save</button>");
    let hop = "const left = Number(location.search.slice(1) || 15); if (left > 1) location = '/?' + (left - 1); else document.body.innerHTML = '<button>Save</button>'";
    stage.on(&format!("<p>Wait</p>{}", after(25, hop)), async |_| {
        locate!("save-button").timeout(SHORT * 20).await.map(drop)
    });
}

#[test]
fn an_unchanged_control_is_returned_on_a_busy_page() {
    captured("<button>Save</button>").on("<div aria-busy=true><button>Save</button></div>", async |_| {
        locate!("save-button").await.map(drop)
    });
}

#[test]
fn a_number_field_with_arrows_is_not_busy() {
    let page = "<label for=n>Quantity</label><span class=ui-spinner><input id=n class=ui-spinner-input><a class=ui-spinner-button>▲</a></span>";
    Stage::new().on(page, async |_| locate!("quantity-field").await.map(drop));
}

#[test]
fn a_page_that_stays_busy_is_refused() {
    captured("<button>Save</button>").on(
        "<div aria-busy=true><button>Save changes</button></div>",
        async |_| {
            assert_says(
                &locate!("save-button").timeout(SHORT).await.unwrap_err().to_string(),
                &["the page is still loading"],
            );
            Ok(())
        },
    );
}

#[test]
fn a_document_without_a_root_is_waited_for() {
    captured("<button>Save</button>").on("<button>Save</button>", async |tab| {
        tab.run("const root = document.documentElement; root.remove(); setTimeout(() => document.append(root), 400)").await?;
        locate!("save-button").await.map(drop)
    });
}
