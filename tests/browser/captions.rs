//! Captions are compared as written, and data is learnt.

use similo::prelude::*;

use crate::stage::*;

fn button(caption: &str) -> String {
    format!("<button data-it>{caption}</button>")
}

#[test]
fn another_caption_is_never_silent() {
    for (old, new) in [
        ("Seed", "Seeds"),
        ("Pot (S)", "Pot (L)"),
        ("Add 5 kg", "Add 50 kg"),
        ("Height ↑", "Height ↓"),
        ("Step 1", "Step 2"),
    ] {
        assert_ne!(Stage::having(&button(old)).fate(&button(new)), Fate::Silent, "{new}");
    }
}

#[test]
fn the_amount_that_a_radio_button_chooses_is_no_count() {
    let radio = |caption| format!("<label><input type=radio name=plan data-it> {caption}</label>");
    let stage = Stage::having(&radio("5 beds (2)"));
    stage.fate(&radio("5 beds (7)")).is_silent();
    assert_ne!(stage.fate(&radio("50 beds (2)")), Fate::Silent);
}

#[test]
fn a_badge_and_a_fields_own_value_are_free() {
    let stage = Stage::having(&button("Jobs <span class=badge>4</span>"));
    stage.fate(&button("Jobs <span class=badge>12</span>")).is_silent();
    stage.fate(&button("Jobs")).is_silent();
    let select = |value: &str| {
        format!("<div role=combobox tabindex=0 data-it aria-label='Soil: {value}'>{value}</div>")
    };
    let stage = Stage::having(&select("Clay"));
    stage.fate(&select("Chalk")).is_silent();
    assert!(!stage.snapshot("control").contains("Soil: Clay"));
}

#[test]
fn a_number_is_learnt_from_two_sightings_unless_it_tells_neighbours_apart() {
    let stage = Stage::having(&button("Pay £4.20"));
    stage.fate(&button("Pay £19.00")).is_reviewed(r#"any number in "Pay £{n}""#);
    stage.accept("control");
    stage.fate(&button("Pay £7.35")).is_silent();
    stage.fate("<button>Pay £1</button><button>Pay £2</button>").is_refused("no element is clearly");
}

#[test]
fn what_the_test_typed_is_free_and_nothing_else_is() {
    let page = "<input oninput='who.textContent = value'><button>Thank <span id=who>Nobody</span></button>";
    let stage = Stage::new();
    for name in ["Quillon", "Varga Obi"] {
        stage.on(page, async |tab| {
            tab.find(By::Tag("input")).await?.send_keys(name).await?;
            locate!("thank-button").timeout(ONE_LOOK).await.map(drop)
        });
        assert_eq!(stage.pending("thank-button"), None);
    }
    stage.on(page, async |_| {
        assert!(locate!("thank-button").exact().timeout(ONE_LOOK).await.is_err());
        Ok(())
    });
}

#[test]
fn marks_rounded_counts_and_greetings_come_and_go() {
    let page = |caption: &str| format!("<button data-it>{caption}</button>");
    for (old, new) in [
        ("Depth", "Depth *"),
        ("Name ▲", "Name"),
        ("987 followers", "1.2k followers"),
        ("Good morning, Ida", "Good evening, Ida"),
    ] {
        Stage::having(&page(old)).fate(&page(new)).is_silent();
    }
    assert_ne!(Stage::having(&page("Move ▲")).fate(&page("Move ▼")), Fate::Silent);
}
