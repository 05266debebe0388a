//! `.gone()` and `.exists()`.

use similo::prelude::*;

use crate::stage::*;

fn captured() -> Stage {
    let stage = Stage::new();
    stage.on("<h1>Draft</h1><button id=send>Send draft</button><button>Delete draft</button>", async |_| {
        locate!("send-button").timeout(ONE_LOOK).await.map(drop)
    });
    stage
}

#[test]
fn gone_waits_for_the_control_and_not_for_its_look_alike() {
    for going in ["send.remove()", "send.hidden = true", "send.style.opacity = 0"] {
        let page = format!(
            "<h1>Draft</h1><button id=send>Send draft</button><button>Delete draft</button><script>setTimeout(() => {{ {going}; window.went = true }}, 600)</script>"
        );
        captured().on(&page, async |tab| {
            locate!("send-button").gone().await?;
            assert_eq!(tab.run("return window.went").await?, true);
            assert!(!locate!("send-button").exists().await?);
            Ok(())
        });
    }
}

#[test]
fn a_reworded_control_is_not_gone() {
    captured().on("<h1>Draft</h1><a href=/send id=send>Submit the draft</a>", async |_| {
        assert_says(
            &locate!("send-button").gone().timeout(SHORT).await.unwrap_err().to_string(),
            &["it is still there"],
        );
        assert!(locate!("send-button").exact().gone().timeout(ONE_LOOK).await.is_err());
        assert!(locate!("send-button").exists().await?);
        Ok(())
    });
}

#[test]
fn a_doubtful_case_fails() {
    captured().on("<h1>Draft</h1><button>Send draft</button><button>Send draft</button>", async |_| {
        assert!(locate!("send-button").gone().timeout(SHORT).await.unwrap_err().is_refusal());
        assert!(locate!("send-button").exists().timeout(SHORT).await.unwrap_err().is_refusal());
        Ok(())
    });
}

#[test]
fn other_words_in_the_same_place_are_doubtful() {
    let banner = |text: &str| format!("<p>We use cookies <button class=main>{text}</button>");
    Stage::new().on(&banner("Accept"), async |_| locate!("accept-button").await.map(drop)).on(
        &banner("Got it"),
        async |_| {
            assert!(locate!("accept-button").gone().timeout(ONE_LOOK).await.is_err());
            Ok(())
        },
    );
}

#[test]
fn absence_is_not_concluded_while_the_page_loads() {
    let arrives = "<script>setTimeout(() => document.body.innerHTML = '<button id=send>Send draft</button>', 1000)</script>";
    for waiting in ["<h1>Draft</h1><p class=spinner>…</p>", "<div id=app></div>"] {
        captured().on(&format!("{waiting}{arrives}"), async |_| {
            assert!(locate!("send-button").exists().await?);
            Ok(())
        });
    }
}

#[test]
fn a_typing_error_cannot_pass() {
    Stage::new().on("<button>Send</button>", async |_| {
        assert_says(
            &locate!("snackbar").gone().timeout(SHORT).await.unwrap_err().to_string(),
            &["no snapshot", "typing error"],
        );
        assert!(locate!("snackbar", By::Css(".snak")).exists().timeout(ONE_LOOK).await.is_err());
        Ok(())
    });
}

#[test]
fn what_is_about_to_go_is_captured_first() {
    let stage = Stage::new();
    stage.on("<h1>Inbox</h1><div class=spinner id=wait>Loading…</div><script>setTimeout(() => wait.remove(), 1500)</script>", async |_| locate!("spinner", By::Id("wait")).gone().await);
    assert_says(&stage.snapshot("spinner"), &["id: wait"]);
}

const SHED: &str = "<h1>Shed</h1><a href=/tools>Tools</a> <a href=/keys>Keys</a>";

#[test]
fn only_its_own_page_shows_that_a_control_is_absent() {
    let stage = Stage::having(&format!("{SHED}<p><button data-it>Lock up</button>"));
    assert_eq!(stage.gone(SHED, locate!("control")), Ok(()));
    for (page, reason) in [
        ("<h1>502 Bad Gateway</h1>", "shows an error"),
        (&format!("{SHED}<p role=alert>Could not load the locks."), "shows an error"),
        ("<h1>Shed</h1><p>Something went wrong", "shows an error"),
        ("<h1>Welcome</h1><input aria-label=Name><input type=password>", "asks to log in"),
        ("<h1>Greenhouse</h1><a href=/vents>Vents</a>", "does not look like the page"),
    ] {
        assert_says(&stage.gone(page, locate!("control")).unwrap_err(), &[reason]);
    }
}

#[test]
fn a_control_that_left_during_the_test_is_gone_unless_the_page_broke() {
    let page = format!("{SHED}<p><button data-it>Lock up</button>");
    Stage::having(&page).on(&page, async |tab| {
        locate!("control").await?;
        tab.show("<h1>Greenhouse</h1>").await?;
        locate!("control").timeout(ONE_LOOK).gone().await?;
        tab.show("<h1>Internal error</h1>").await?;
        assert!(locate!("control").timeout(ONE_LOOK).gone().await.is_err());
        Ok(())
    });
}

#[test]
fn a_new_control_on_a_redesigned_page_may_be_a_rewording() {
    let stage = Stage::having(&format!("{SHED}<p><button data-it>Lock up</button>"));
    let redesigned =
        format!("{SHED}<div class=bar><span><button class=pill>Secure the door</button></span></div>");
    assert_says(&stage.gone(&redesigned, locate!("control")).unwrap_err(), &["no element is clearly"]);
}

#[test]
fn a_list_that_is_partly_drawn_or_failed_to_load_proves_nothing() {
    let list = |spacer: u32, names: &[&str]| {
        let rows: String = names
            .iter()
            .map(|name| format!("<div class=row><b>{name}</b> <button>Lend</button></div>"))
            .collect();
        format!(
            "{SHED}<div style='height:90px;overflow:auto'><div style='height:{spacer}px'>{rows}</div></div>"
        )
    };
    let rake = || locate!("control", By::Css(".row")).containing("Rake");
    let stage = Stage::new();
    stage.on(&list(60, &["Rake", "Hoe"]), async |_| rake().timeout(ONE_LOOK).await.map(drop));
    assert_eq!(stage.gone(&list(60, &["Fork", "Hoe"]), rake()), Ok(()));
    assert_eq!(stage.gone(&list(60, &[]), rake()), Ok(()));
    assert_says(&stage.gone(&list(3000, &["Fork", "Hoe"]), rake()).unwrap_err(), &["draws only"]);
    assert_says(
        &stage.gone(&format!("{SHED}<p role=alert>Loading failed"), rake()).unwrap_err(),
        &["shows an error"],
    );
}

#[test]
fn a_page_that_has_lost_nothing_else_shows_which_twin_has_gone() {
    let bar = "<button data-it>Sweep</button>";
    let page = |top: &str, bottom: &str| format!("{SHED}<p>{top}<p>Rake<p>Hoe<p>{bottom}");
    let stage = Stage::having(&page(bar, "<button>Sweep</button>"));
    assert_eq!(stage.gone(&page("", "<button>Sweep</button>"), locate!("control")), Ok(()));
    assert!(stage.gone(&page(bar, ""), locate!("control")).is_err());
}

#[test]
fn a_value_that_has_gone_does_not_heal_to_its_cell() {
    let page = |value: &str, note: &str| {
        format!("{SHED}<p>{note}<table><tr><th>Weight<td>{value}<tr><th>Length<td><span>1.40</span></table>")
    };
    let stage = Stage::having(&page("<span data-it>0.92</span>", "Measured"));
    assert_eq!(stage.gone(&page("", "Not measured yet"), locate!("control")), Ok(()));
}

#[test]
fn a_header_link_is_not_absent_from_a_page_that_only_keeps_the_header() {
    let page = |link: &str, main: &str| {
        format!("<nav><a href=/>Home</a> <a href=/beds>Beds</a> {link}</nav><main>{main}</main>")
    };
    let stage = Stage::having(&page("<a href=/admin data-it>Admin</a>", SHED));
    assert_eq!(
        stage.gone(&page("", "<h1>Greenhouse</h1><a href=/vents>Vents</a>"), locate!("control")),
        Ok(())
    );
    for main in ["<h1>Sign in</h1><button>Send a link</button>", "<h1>Back soon</h1>"] {
        assert!(stage.gone(&page("", main), locate!("control")).is_err(), "{main}");
    }
}

#[test]
fn a_field_that_became_another_sort_of_control_is_not_gone() {
    let stage = Stage::having(&format!("{SHED}<label>Soil <select data-it><option>Clay</select></label>"));
    let radios = "<fieldset><legend>Soil</legend><label><input type=radio>Clay</label><label><input type=radio>Sand</label></fieldset>";
    assert!(stage.gone(&format!("{SHED}{radios}"), locate!("control")).is_err());
}

#[test]
fn a_row_whose_name_was_marked_or_cut_is_not_gone() {
    let stage = Stage::having_by(&table(&["Ilse Maas", "Joris"]), By::Css("[data-for='Ilse Maas']"));
    assert_eq!(stage.gone(&table(&["Joris", "Kaat"]), locate!("control")), Ok(()));
    for name in ["Ilse Maas (you)", "Ilse M…"] {
        let page = table(&[name, "Joris"]);
        assert!(stage.gone(&page, locate!("control")).is_err(), "{name}");
    }
}

#[test]
fn a_gate_or_a_wait_under_the_sites_header_proves_nothing() {
    let header = "<header><nav><a href=/beds>Beds</a> <a href=/shed>Shed</a></nav></header>";
    let stage = Stage::having(&format!("{header}<button data-it>Water all</button>"));
    assert_eq!(stage.gone(header, locate!("control")), Ok(()));
    for content in [
        "<h1>One more step</h1><label>Verification code <input></label><button>Verify</button>",
        "<h1>Which garden is yours?</h1><input aria-label=Garden><button>Go</button>",
        "<p>Fetching your beds…</p>",
    ] {
        assert!(stage.gone(&format!("{header}{content}"), locate!("control")).is_err(), "{content}");
    }
}

#[test]
fn a_row_is_not_gone_because_its_whole_list_is_missing() {
    let stage = Stage::having(
        &table(&["Ann", "Bob"])
            .replace("data-for='Bob'", "data-it")
            .replace("</h1>", "</h1><button>Invite</button>"),
    );
    let page = |content: &str| format!("<h1>People</h1><button>Invite</button>{content}");
    for content in
        ["<div id=root></div>", "<p>Back in a jiffy</p>", "<p>You don’t have permission to see this.</p>"]
    {
        assert!(stage.gone(&page(content), locate!("control")).is_err(), "{content}");
    }
    assert_eq!(stage.gone(&page("<p>No people yet</p>"), locate!("control")), Ok(()));
}
