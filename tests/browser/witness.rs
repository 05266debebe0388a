//! Never worse than the plain selector: what a captured `By` says about the page.

use similo::prelude::*;

use crate::stage::*;

fn by(css: &str) -> similo::Locator {
    locate!("control", By::Css(css))
}

#[test]
fn its_element_is_taken_as_a_change_before_a_namesake_elsewhere() {
    let stage =
        Stage::having_by("<div id=pump><button data-it>Start</button></div>", By::Css("#pump button"));
    let changed =
        "<div id=fan><button>Start</button></div><div id=pump><button data-it>Start pump</button></div>";
    stage.fate_of(changed, by("#pump button")).is_reviewed(r#""Start" is now "Start pump""#);
    stage.accept("control");
    stage.fate_of(changed, by("#pump button")).is_silent();
}

#[test]
fn it_vouches_for_a_new_home_unless_the_control_is_at_home_elsewhere() {
    let part =
        |title: &str, mark: &str| format!("<section><h2>{title}</h2><button {mark}>Empty</button></section>");
    let first = "section:first-child button";
    let stage = Stage::having_by(&part("Compost", "data-it"), By::Css(first));
    stage.fate_of(&part("Water butt", "data-it"), by(first)).is_silent();
    stage
        .fate_of(&(part("Water butt", "") + &*part("Compost", "data-it")), by(first))
        .is_reviewed("its `By` now matches");
}

#[test]
fn exact_needs_it_to_select_the_element() {
    let stage = Stage::having_by("<button class=old data-it>Sell</button>", By::Css(".old"));
    let restyled = "<button class=new data-it>Sell</button>";
    stage.fate_of(restyled, by(".old")).is_silent();
    stage.fate_of(restyled, by(".old").exact()).is_refused("its `By` does not match it");
    assert!(stage.gone(restyled, by(".old").exact()).is_err());
}

#[test]
fn one_that_asks_for_a_state_always_decides() {
    let tabs = |chosen: &str| {
        let tab = |name| {
            format!(
                "<button role=tab {}>{name}</button>",
                if name == chosen { "aria-selected=true data-it" } else { "" }
            )
        };
        format!("<h1>Seasons</h1>{}", ["Sow", "Reap"].map(tab).concat())
    };
    let chosen = "[aria-selected=true]";
    let stage = Stage::having_by(&tabs("Sow"), By::Css(chosen));
    stage.fate_of(&tabs("Reap"), by(chosen)).is_reviewed(r#""Sow" is now "Reap""#);
    stage.fate_of(&tabs(""), by(chosen)).is_refused("nothing is in the state");
    assert_eq!(stage.gone(&tabs(""), by(chosen)), Ok(()));
}

#[test]
fn nothing_is_gone_while_it_selects_something() {
    let stage = Stage::having_by("<h1>Shed</h1><button class=main>Lend mower</button>", By::Css(".main"));
    assert!(stage.gone("<h1>Shed</h1><p><a href=/x class=main>Book a slot</a>", by(".main")).is_err());
    assert_eq!(stage.gone("<h1>Shed</h1>", by(".main")), Ok(()));
}

#[test]
fn an_edited_one_proves_absence_only_after_it_has_found_something() {
    let page = "<h1>Beds</h1><p id=bed-1>Leeks</p><p id=bed-2>Leeks</p>";
    let stage = Stage::having_by(page, By::Css("#bed-1"));
    assert!(stage.gone(page, by("#bad-1")).is_err());
    stage.on(page, async |tab| {
        by("#bed-2").timeout(ONE_LOOK).await?;
        tab.run("document.getElementById('bed-2').remove()").await?;
        by("#bed-2").timeout(ONE_LOOK).gone().await
    });
}

#[test]
fn a_message_that_it_no_longer_selects_needs_its_words() {
    let saying = |text: &str| format!("<p role=status data-it>{text}</p>");
    let by_text = || By::XPath("//p[.='Seeds ordered']");
    let stage = Stage::having_by(&saying("Seeds ordered"), by_text());
    stage.fate_of(&saying("Out of stock"), locate!("control", by_text())).is_refused("another outcome");
}

#[test]
fn a_success_message_does_not_heal_to_a_warning_though_its_text_is_asserted() {
    let page =
        |class: &str, text: &str| format!("<h1>Beds</h1><ul class=notes><li class={class}>{text}</ul>");
    let message = || locate!("control", By::Css(".notes .success")).any_text();
    let stage = Stage::new();
    stage.on(&page("success", "The bed was watered"), async |_| message().await.map(drop));
    stage.fate_of(&page("warning", "Choose a bed first"), message()).is_refused("another outcome");
}

#[test]
fn a_state_in_the_name_of_a_class_or_an_attribute_decides() {
    for (css, state) in [
        (".tab--current", "class='tab tab--current'"),
        (".Mui-selected", "class=Mui-selected"),
        ("[data-checked]", "data-checked"),
    ] {
        let page = |state: &str| format!("<h1>Beds</h1><button data-it {state}>Herbs</button>");
        let stage = Stage::having_by(&page(state), By::Css(css));
        stage.fate_of(&page("class=tab"), locate!("control", By::Css(css))).is_refused("in the state");
    }
    let page = |class: &str| format!("<button data-it class={class}>Herbs</button>");
    let stage = Stage::having_by(&page("current-user"), By::Css(".current-user"));
    stage.fate_of(&page("me"), locate!("control", By::Css(".current-user"))).is_silent();
}
