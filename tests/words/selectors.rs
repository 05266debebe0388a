//! `by::text`, `by::label` and `by::role`.

use similo::prelude::*;

use crate::stage::*;

/// Each selector must select the elements of these ids, and no others.
#[track_caller]
fn check(page: &str, table: &[(By, &str)]) {
    Stage::new().on(page, async |_| {
        for (number, (by, expected)) in table.iter().enumerate() {
            let found = match locate!(format!("list-{number}"), by.clone()).all().timeout(ONE_LOOK).await {
                Err(error) if error.is_refusal() => Vec::new(),
                found => found?,
            };
            let mut ids = Vec::new();
            for element in found {
                ids.push(id_of(element).await);
            }
            assert_eq!(ids.join(" "), *expected, "{by}");
        }
        Ok(())
    });
}

#[test]
fn a_text_is_whole_and_belongs_to_the_innermost_element() {
    let long = "One word after another, ".repeat(8) + "and the end";
    let page = format!(
        r#"<div><p id=a>  Stock
            saved </p></div><p>Stock saved twice</p><p hidden>Stock saved</p><script>"Stock saved"</script>
        <p id=b>Total: <b>5</b></p><table><tr><td>1<td>2</table><p id=c>Say "a\b"</p><p id=d>{long}</p><p>{long}, or not</p>
        <button id=e><i></i><span>Send</span></button><input id=f type=submit value=Order><input value=Order>
        <h2 id=g style='text-transform:uppercase'>Latest</h2><textarea>Draft</textarea>"#
    );
    check(
        &page,
        &[
            (by::text("Stock  saved"), "a"),
            (by::text("stock saved"), ""),
            (by::text("Stock"), ""),
            (by::text("Total: 5"), "b"),
            (by::text("12"), ""),
            (by::text(r#"Say "a\b""#), "c"),
            (by::text(&long), "d"),
            (by::text("Send"), "e"),
            (by::text("Order"), "f"),
            (by::text("Latest"), "g"),
            (by::text("LATEST"), "g"),
            (by::text("Draft"), ""),
        ],
    );
}

#[test]
fn a_label_is_found_wherever_the_markup_keeps_it() {
    check(
        "<label for=a>Email *</label><input id=a><label>Email address <input></label><label>Town: <input id=b></label>
        <div><label>Berth</label><input id=c></div><button id=d aria-label=Close>×</button>
        <section aria-labelledby=t><h2 id=t>Notes</h2><textarea id=e aria-labelledby=t></textarea></section>
        <label>Size <select id=f><option>Small</select></label>",
        &[
            (by::label("Email"), "a"),
            (by::label("Town"), "b"),
            (by::label("Town:"), "b"),
            (by::label("Berth"), "c"),
            (by::label("Close"), "d"),
            (by::label("Notes"), "e"),
            (by::label("Size"), "f"),
            (by::label("address"), ""),
        ],
    );
}

#[test]
fn a_role_and_a_name_select_together() {
    check(
        "<button id=a>Save</button><a id=b href=/s>Save</a><div id=c role=button>Save</div><button>Save all</button>
        <button id=d aria-label=Undo>Save</button><input id=e type=search placeholder=Find><div id=f role=alert>Oh</div>",
        &[
            (by::role("button", "Save"), "a c"),
            (by::role("link", "Save"), "b"),
            (by::role("button", "Undo"), "d"),
            (by::role("searchbox", "Find"), "e"),
            (by::role("alert", ""), "f"),
            (by::role("tab", "Save"), ""),
        ],
    );
}

#[test]
fn they_see_into_shadow_roots() {
    check(
        "<div><template shadowrootmode=open><label>Code <input id=a></label><button id=b><slot></slot></button>
        <p id=c>Inside</p></template>Check</div>",
        &[
            (by::label("Code"), "a"),
            (by::role("button", "Check"), "b"),
            (by::text("Check"), "b"),
            (by::text("Inside"), "c"),
        ],
    );
}

#[test]
fn they_keep_to_a_container_and_serve_actions() {
    Stage::new().on(&table(&["Ann", "Bob"]), async |tab| {
        tab.run("onclick = event => document.title = event.target.dataset.for").await?;
        let row = locate!("row", By::Css("tbody tr")).containing("Bob").await?;
        locate!("delete", by::role("button", "Delete")).within(&row).click().await?;
        assert_eq!(tab.title().await?, "Bob");
        let delete = locate!("delete-by-text", by::text("Delete")).within(&row).await?;
        assert_eq!(delete.attr("data-for").await?.as_deref(), Some("Bob"));
        Ok(())
    });
}

#[test]
fn a_control_heals_when_its_words_change_and_a_text_does_not_pass_for_another() {
    let stage = Stage::new();
    let button = || locate!("button", by::role("button", "Sign in")).timeout(ONE_LOOK);
    let note = || locate!("note", by::text("Shipped")).timeout(ONE_LOOK);
    stage.on("<h1>Quay</h1><button>Sign in</button><p id=state>Shipped</p>", async |_| {
        button().await?;
        note().await.map(drop)
    });
    stage.on("<h1>Quay</h1><button>Log in</button><p id=state>Returned</p>", async |_| {
        assert_eq!(button().await?.text().await?, "Log in");
        assert!(note().await.unwrap_err().is_refusal());
        Ok(())
    });
    assert!(stage.pending("button").is_some());
}

#[test]
fn a_refusal_suggests_them_first_and_never_with_a_secret() {
    let page = "<button id=one>Launch</button><label>Pier <input id=pier></label><button id=echo></button>
        <button id=mail>Write to ada@example.com</button>";
    Stage::new().on(page, async |tab| {
        tab.find(By::Id("pier")).await?.send_keys("marmalade").await?;
        tab.run("echo.textContent = 'Keep ' + pier.value").await?;
        let message =
            locate!("any", By::Css("button, input")).timeout(ONE_LOOK).await.unwrap_err().to_string();
        assert_says(&message, &[r#"by::role("button", "Launch")"#, r#"by::label("Pier")"#, "#echo"]);
        assert!(!message.contains("marmalade") && !message.contains("ada@"), "{message}");
        Ok(())
    });
}

#[test]
#[should_panic(expected = r#"`by::role` was given "buton", which is no ARIA role; did you mean "button"?"#)]
fn a_mistyped_role_is_named() {
    by::role("buton", "Save");
}

#[test]
#[should_panic(expected = "`by::text` was given no text")]
fn an_empty_text_is_refused() {
    by::text(" ");
}
