//! The first run, and what a `By` means after it.

use similo::prelude::*;

use crate::stage::*;

const LOGIN: &str =
    "<h1>Account</h1><form><label>Email <input id=a></label><input id=b type=password placeholder=Password>
    <button id=c>Log in</button><button id=d>Sign up</button><a id=e href=/reset>Forgot password?</a></form>
    <p data-testid=status-line id=f>Ready</p><button id=g>提交订单</button>";

#[test]
fn a_name_finds_the_control_that_it_describes() {
    Stage::new().on(LOGIN, async |_| {
        let names = [
            "email-field",
            "password-input",
            "login-button",
            "account/register",
            "forgot-password-link",
            "status-line",
            "提交订单",
        ];
        for (name, id) in names.into_iter().zip(["a", "b", "c", "d", "e", "f", "g"]) {
            assert_eq!(id_of(locate!(name).timeout(ONE_LOOK).await?).await, id, "{name}");
        }
        Ok(())
    });
}

#[test]
fn an_unclear_name_lists_selectors_that_work_and_stores_nothing() {
    let stage = Stage::new();
    stage.on(&table(&["Ann", "Bob"]), async |tab| {
        let message = locate!("delete-button").timeout(ONE_LOOK).await.unwrap_err().to_string();
        assert_says(
            &message,
            &[
                "cannot locate `delete-button`",
                "tests/browser/capture.rs:",
                "page: http://127.0.0.1",
                "in row \"Ann\"",
                "in row \"Bob\"",
                "help:",
            ],
        );
        let selectors: Vec<_> = message
            .lines()
            .filter_map(|line| line.split_once("By::XPath(\"")?.1.strip_suffix("\")"))
            .collect();
        assert_eq!(selectors.len(), 2, "{message}");
        for selector in selectors {
            assert_eq!(texts(tab.find_all(By::XPath(selector)).await?).await, ["Delete"]);
        }
        assert!(locate!("logout-button").timeout(ONE_LOOK).await.unwrap_err().is_refusal());
        Ok(())
    });
    assert!(!stage.path("delete-button.snap").exists());
}

#[test]
fn the_sort_and_the_whole_caption_decide_among_namesakes() {
    let page = "<header><a href=/login>Log in</a> <a id=a href=/cart>Cart (2)</a></header><button>Add to cart</button>
        <form><input type=password><button id=b>Log in</button><button>Log in with Alder</button></form>";
    Stage::new().on(page, async |_| {
        for (name, id) in [("cart-link", "a"), ("login-button", "b")] {
            assert_eq!(id_of(locate!(name).timeout(ONE_LOOK).await?).await, id, "{name}");
        }
        Ok(())
    });
}

#[test]
fn a_name_may_say_where_the_control_is() {
    let page = "<aside class=sidebar><a id=a href=/trees>Trees</a></aside><ol class=breadcrumb><li><a id=b href=/trees>Trees</a></ol>
        <table><tr><td><input id=c type=checkbox><td>Oak<td><button id=d>Remove</button>
        <tr><td><input id=e type=checkbox><td>Ash<td><button id=f>Remove</button></table>";
    Stage::new().on(page, async |_| {
        for (name, id) in [("trees-breadcrumb", "b"), ("ash-checkbox", "e"), ("remove-oak-button", "d")] {
            assert_eq!(id_of(locate!(name).timeout(ONE_LOOK).await?).await, id, "{name}");
        }
        for name in ["trees-link", "remove-elm-button", "second-checkbox", "oak-price"] {
            assert!(locate!(name).timeout(ONE_LOOK).await.is_err(), "{name}");
        }
        Ok(())
    });
}

#[test]
fn a_name_does_not_find_its_opposite() {
    Stage::new().on("<button>Don't save</button><button>Unsubscribe</button>", async |_| {
        for name in ["save-button", "subscribe-button"] {
            assert!(locate!(name).timeout(ONE_LOOK).await.is_err(), "{name}");
        }
        Ok(())
    });
}

#[test]
fn a_by_must_have_exactly_one_visible_match() {
    Stage::new().on(
        "<button hidden>A</button><button id=b>B</button><a href=/1>One</a><a href=/2>Two</a>",
        async |_| {
            assert_eq!(id_of(locate!("first", By::Tag("button")).await?).await, "b");
            assert_says(
                &locate!("second", By::Tag("a")).timeout(ONE_LOOK).await.unwrap_err().to_string(),
                &["matches 2 visible elements", "by::role(\"link\", \"Two\")"],
            );
            assert_eq!(locate!("third", By::LinkText("Two")).timeout(ONE_LOOK).await?.text().await?, "Two");
            Ok(())
        },
    );
}

#[test]
fn a_captured_by_that_selects_another_control_is_overruled_after_one_review() {
    let stage = Stage::new();
    let save = || locate!("save", By::Css(".primary")).timeout(ONE_LOOK);
    let swapped = "<button>Save</button><button class=primary>Delete</button>";
    let finds_save = async |_| {
        assert!(save().exact().await.unwrap_err().is_refusal());
        assert_eq!(save().await?.text().await?, "Save");
        Ok(())
    };
    stage.on("<button class=primary>Save</button><button>Delete</button>", async |_| save().await.map(drop));
    assert!(!stage.snapshot("save").contains(".primary"));
    stage.on(swapped, finds_save);
    assert_says(&stage.pending("save").unwrap(), &[r#"its `By` now matches the button "Delete""#]);
    stage.accept("save");
    assert_eq!(stage.on(swapped, finds_save).pending("save"), None);
}

#[test]
fn another_by_is_never_overruled_or_healed() {
    let stage = Stage::new();
    let delete = |name: &str| locate!("delete", By::Css(format!("[data-for={name}]"))).timeout(ONE_LOOK);
    stage.on(&table(&["Ann", "Bob"]), async |_| delete("Ann").await.map(drop));
    stage.on(&table(&["Ann", "Bob"]), async |_| {
        assert_says(&delete("Cy").await.unwrap_err().to_string(), &["matches no visible element"]);
        locate!("delete", By::XPath("//tr[td='Ann']//button[2]")).timeout(ONE_LOOK).await.map(drop)
    });
    assert_eq!(stage.pending("delete"), None);
    stage.on(&table(&["Ann", "Bob"]), async |tab| {
        assert_eq!(delete("Bob").await?.attr("data-for").await?.unwrap(), "Bob");
        tab.run("document.querySelector('[data-for=Bob]').dataset.for = 'x'").await?;
        assert!(delete("Bob").await.is_err());
        Ok(())
    });
    assert_says(&stage.pending("delete").unwrap(), &["a new `By` chose another element", "row: Bob"]);
}

#[test]
fn a_capture_is_the_baseline_for_the_rest_of_its_test() {
    let stage = Stage::new();
    stage.on(LOGIN, async |tab| {
        locate!("go", By::Id("c")).await?;
        tab.show(&LOGIN.replace("id=c>Log in", "id=z>Sign in")).await?;
        assert_eq!(id_of(locate!("go", By::Id("c")).await?).await, "z");
        Ok(())
    });
    assert_says(&stage.snapshot("go"), &["text: Log in"]);
    assert_says(&stage.pending("go").unwrap(), &["text: Log in", "text: Sign in"]);
}

#[test]
fn a_failing_test_stores_nothing() {
    let stage = Stage::new();
    stage.failure_on(LOGIN, async |tab| {
        locate!("login-button").await?;
        Ok(tab.find(By::Id("none")).await.map(drop)?)
    });
    assert!(!stage.path("login-button.snap").exists());
}

#[test]
fn one_name_for_two_unlike_controls_names_both_call_sites() {
    let message = Stage::new().failure_on(LOGIN, async |_| {
        locate!("thing", By::Id("a")).timeout(ONE_LOOK).await?;
        locate!("thing", By::Id("c")).timeout(ONE_LOOK).await.map(drop)
    });
    assert_says(
        &message,
        &["`thing` names two different controls", "textbox \"Email\"", "button \"Log in\""],
    );
    assert_eq!(message.matches("--> tests/browser/capture.rs:").count(), 2);
    Stage::new().on(LOGIN, async |_| {
        assert_eq!(
            locate!("one", By::Id("c")).timeout(ONE_LOOK).await?,
            locate!("two", By::Id("c")).timeout(ONE_LOOK).await?
        );
        Ok(())
    });
}

#[test]
fn bad_names_selectors_and_snapshots_fail_the_test_even_when_ignored() {
    let ignoring = |stage: &Stage, name: &str, by: &str| {
        stage.failure_on(LOGIN, async |_| {
            locate!(name, By::Css(by)).timeout(ONE_LOOK).await.ok();
            Ok(())
        })
    };
    let stage = Stage::new();
    assert_says(&ignoring(&stage, "../outside", "#c"), &["cannot name a locator"]);
    assert_says(&ignoring(&stage, "fine", "#c["), &["not a valid selector"]);
    std::fs::write(stage.path("Login.snap"), "").unwrap();
    assert_says(&ignoring(&stage, "login", "#c"), &["differs only in case", "Login.snap"]);
    assert_says(&ignoring(&stage, "Login", "#c"), &["Login.snap: it is empty"]);
    assert_eq!(stage.snapshot("Login"), "");
}

#[test]
fn inputs_that_are_hidden_by_design_can_be_located() {
    let page = "<label for=up>Attach a file</label><input id=up type=file style=display:none>
        <label><input id=terms type=checkbox style='position:absolute;opacity:0'> Accept the terms</label>
        <div hidden><label>Newsletter <input type=checkbox></label></div>";
    Stage::new().on(page, async |_| {
        assert_eq!(id_of(locate!("attach-file-input").await?).await, "up");
        assert_eq!(id_of(locate!("terms-checkbox").await?).await, "terms");
        assert!(locate!("newsletter-checkbox").timeout(ONE_LOOK).await.is_err());
        Ok(())
    });
}

#[test]
fn settings_choose_test_ids_and_what_to_ignore() {
    let stage =
        Stage::new().with("test_id_attributes", r#"["data-hook"]"#).with("ignore", r##"["#cookies"]"##);
    stage.on(
        "<div id=cookies><button>Accept</button></div><button id=own data-hook=yes>Accept</button>",
        async |_| {
            assert_eq!(id_of(locate!("accept-button").await?).await, "own");
            Ok(())
        },
    );
    assert_says(&stage.snapshot("accept-button"), &["test-id: yes"]);
}

#[test]
fn a_refusal_fits_a_screen_and_says_what_a_person_would_notice() {
    let stage = Stage::having_by("<button class=go>Send parcel</button>", By::Css(".go"));
    let page = format!(
        "{}<p class=go hidden></p><dialog open><h2>Session ended</h2></dialog>",
        "<button>Send letter</button>".repeat(40)
    );
    stage.on(&page, async |_| {
        let error = locate!("control", By::Css(".go")).timeout(ONE_LOOK).await.unwrap_err();
        let message = error.to_string();
        assert_says(
            &message,
            &[
                "its `By` matches nothing visible, and 1 hidden",
                r#"the dialog "Session ended" is open"#,
                "offers/",
            ],
        );
        assert!(
            message.lines().count() <= 30 && error.locator() == Some("control") && !error.is_absence(),
            "{message}"
        );
        Ok(())
    });
}
