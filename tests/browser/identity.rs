//! What asks for a review, and what does not.

use similo::prelude::*;

use crate::stage::*;

#[track_caller]
fn assert_clean(old: &str, new: &str) {
    let stage = Stage::new();
    assert_eq!(stage.carry(old, new), Ok(true));
    assert_eq!(stage.pending("control"), None);
}

#[test]
fn position_size_path_and_classes_ask_for_no_review() {
    assert_clean(
        "<button data-old class=a>Save</button>",
        "<h1>Other page</h1><div style='margin:200px;font:30px serif'><p><button data-new class='b c'>Save</button></div>",
    );
}

#[test]
fn generated_parts_ask_for_no_review() {
    assert_clean(
        "<a data-old id=cart-8f3a9c2e href='/orders/17?s=1'>Cart (1 item)</a>",
        "<a data-new id=cart-qwxzvbnm href='/orders/9041?s=2'>Cart (12 items)</a>",
    );
    assert_clean(
        "<label>Name <input data-old id=:r1:></label>",
        "<label>Name <input data-new id=:rb:></label>",
    );
    assert_clean("<h2 data-old>Report for 3 May 2026</h2>", "<h2 data-new>Report for 14 June 2027</h2>");
    assert_clean("<a data-old href=/me>ada@example.com</a>", "<a data-new href=/me>bob.k@example.org</a>");
}

#[test]
fn the_text_of_plain_content_asks_for_no_review_while_its_by_matches() {
    let stage = Stage::new();
    for name in ["Ada Lovelace", "Grace Hopper"] {
        stage.on(&format!("<h1>Profile</h1><p class=owner>{name}</p>"), async |_| {
            locate!("owner", By::Css(".owner")).timeout(ONE_LOOK).await.map(drop)
        });
    }
    assert_eq!(stage.pending("owner"), None);
}

#[test]
fn a_labelled_value_is_known_by_its_label() {
    let old = "<p>Total: <span class=a data-old>$4.00</span><p>Tax: <span class=a>$1.00</span>";
    assert_eq!(
        Stage::new()
            .carry(old, "<p>Tax: <span class=b>$4.00</span><p>Total: <span class=b data-new>$9.50</span>"),
        Ok(true)
    );
}

#[test]
fn a_row_is_known_by_its_words_when_all_ids_are_fresh() {
    let rows = |ids: [u32; 2], mark: &str| {
        format!(
            "<table><tr><td>#{}<td>Ann<td><button>Open</button><tr><td>#{}<td>Bob<td><button {mark}>Open</button></table>",
            ids[0], ids[1]
        )
    };
    assert_clean(&rows([4711, 4712], "data-old"), &rows([9023, 8150], "data-new"));
}

#[test]
fn a_changed_identity_is_described_and_clean_after_one_accept() {
    let stage = Stage::new();
    let new = "<button data-new id=enter>Sign in</button>";
    assert_eq!(stage.carry("<button data-old id=login>Log in</button>", new), Ok(true));
    assert_says(
        &stage.pending("control").unwrap(),
        &[r#"id "login" is now "enter", text "Log in" is now "Sign in""#],
    );
    stage.accept("control");
    let accepted = stage.snapshot("control");
    stage.on(new, async |_| locate!("control").await.map(drop));
    assert_eq!(stage.snapshot("control"), accepted);
}

#[test]
fn a_toggle_has_one_name_and_two_forms() {
    let page = "<button onclick=\"this.textContent = this.textContent == 'Show details' ? 'Hide details' : 'Show details'\">Show details</button><button>Print</button>";
    let stage = Stage::new();
    let press_thrice = async |_| {
        for _ in 0..3 {
            locate!("details-button").await?.click().await?;
        }
        assert_eq!(locate!("details-button").await?.text().await?, "Hide details");
        Ok(())
    };
    stage.on(page, press_thrice);
    assert_says(&stage.pending("details-button").unwrap(), &["text: Show details", "text: Hide details"]);
    stage.accept("details-button");
    stage.on(page, async |_| {
        locate!("details-button").exact().await?.click().await?;
        locate!("details-button").exact().await.map(drop)
    });
}

#[test]
fn exact_and_the_off_setting_never_heal() {
    for stage in [Stage::new(), Stage::new().with("on_heal", "\"off\"")].iter().enumerate() {
        let pay = || {
            if stage.0 == 0 { locate!("pay-button").exact() } else { locate!("pay-button") }.timeout(ONE_LOOK)
        };
        stage.1.on("<button id=pay>Pay</button>", async |_| pay().await.map(drop));
        stage.1.on("<p><button id=pay class=big>Pay</button>", async |_| pay().await.map(drop));
        stage.1.on("<button id=pay>Pay now</button>", async |_| {
            assert_says(&pay().await.unwrap_err().to_string(), &["it has changed, and healing is off"]);
            Ok(())
        });
    }
}

#[test]
fn any_text_leaves_the_text_to_the_test() {
    let stage = Stage::new();
    stage.on("<h2 id=state class=success>Saved successfully</h2>", async |_| {
        locate!("state", By::Id("state")).any_text().await.map(drop)
    });
    stage.on("<h2 id=state class=error>Could not save: error 500</h2>", async |_| {
        locate!("state").any_text().await.map(drop)
    });
    assert_eq!(stage.pending("state"), None);
    assert!(!stage.snapshot("state").contains("Saved"));
}

#[test]
fn every_profile_heals_and_refuses() {
    for profile in ["\"default\"", "\"paper\"", "\"similo2-js\""] {
        let old = "<button data-old id=save>Save</button><button>Cancel</button>";
        assert_eq!(
            Stage::new()
                .with("profile", profile)
                .carry(old, "<button data-new id=save>Save changes</button><button>Cancel</button>"),
            Ok(true)
        );
        assert!(
            Stage::new()
                .with("profile", profile)
                .carry(old, "<button id=save>Delete</button><button>Cancel</button>")
                .is_err()
        );
    }
}

#[test]
fn the_threshold_moves_the_verdict() {
    let (old, new) = ("<button data-old>Log in</button>", "<a data-new href=/in>Sign in</a>");
    assert_eq!(Stage::new().carry(old, new), Ok(true));
    assert_says(&Stage::new().with("threshold", "1").carry(old, new).unwrap_err(), &["a heal needs 100%"]);
}
