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
