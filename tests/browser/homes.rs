//! The dialog, tab, form or group that a control belongs to.

use similo::prelude::*;

use crate::stage::*;

fn dialog(title: &str, text: &str) -> String {
    format!(
        "<dialog open><h2>{title}</h2><p>{text}</p><button>Cancel</button><button id=ok data-testid=ok data-it>OK</button></dialog>"
    )
}

#[test]
fn a_new_home_is_reviewed_once_whatever_the_id() {
    let homes: [fn(&str) -> String; 5] = [
        |title| format!("<section><h2>{title}</h2><button id=go data-it>Water</button></section>"),
        |title| {
            format!(
                "<fieldset><legend>{title}</legend><label>Depth <input id=depth data-it></label></fieldset>"
            )
        },
        |title| format!("<h1>{title}</h1><form><input aria-label=Depth data-it><button>Save</button></form>"),
        |title| {
            format!(
                "<div role=toolbar aria-label='{title}'><button data-testid=go data-it>Water</button></div>"
            )
        },
        |title| format!("<h1>Beds</h1><p>{title} <button data-it>Water</button></p>"),
    ];
    for home in homes {
        let stage = Stage::having(&home("Herb bed"));
        stage.fate(&home("Rose bed")).is_reviewed(r#""Rose bed", not"#);
        stage.accept("control");
        stage.fate(&home("Rose bed")).is_silent();
        stage.fate(&home("Nettle bed")).is_reviewed("Nettle bed");
    }
}

#[test]
fn another_purpose_is_refused() {
    let stage = Stage::having(&dialog("Publish the rota?", ""));
    stage.fate(&dialog("Archive the rota?", "")).is_refused(r#"in the dialog "Publish the rota?""#);
    let stage = Stage::having(&dialog("Are you sure?", "This deletes the bed."));
    stage.fate(&dialog("Are you sure?", "This transfers the bed.")).is_refused("This deletes the bed.");
    let beside =
        |label: &str| format!("<div><input aria-label='{label}'><button data-it>Check</button></div>");
    Stage::having(&beside("Postcode")).fate(&beside("Voucher")).is_refused(r#"beside the field "Postcode""#);
    let tab = |name: &str| {
        format!(
            "<button role=tab aria-selected=true>{name}</button><div role=tabpanel><input name=qty data-it></div>"
        )
    };
    Stage::having(&tab("Bulbs")).fate(&tab("Seeds")).is_refused(r#"in the tab "Bulbs""#);
}

#[test]
fn a_headers_link_is_at_home_on_every_page() {
    let page = |title: &str| {
        format!("<h2>{title}</h2><header><h3>{title}</h3><nav><a href=/shed data-it>Shed</a></nav></header>")
    };
    Stage::having(&page("Beds")).fate(&page("Tools")).is_silent();
}

#[test]
fn the_homes_seen_in_the_capturing_run_are_all_accepted() {
    let step = |title: &str| format!("<section><h2>{title}</h2><button data-it>Next</button></section>");
    let next = async || locate!("control").timeout(ONE_LOOK).await.map(drop);
    let stage = Stage::having(&step("Soil"));
    stage.in_the_same_run(&step("Seed"), async |tab| {
        next().await?;
        tab.show(&step("Water")).await?;
        next().await
    });
    assert_eq!(stage.pending("control"), None);
    ["Soil", "Seed", "Water"].into_iter().for_each(|title| stage.fate(&step(title)).is_silent());
    stage.fate(&step("Harvest")).is_reviewed("Harvest");
}

#[test]
fn a_name_in_a_title_is_learnt_but_no_action_or_thing() {
    let stage = Stage::having(&dialog("Remove Ann Lee?", ""));
    stage
        .fate(&dialog("Remove Bob?", ""))
        .is_reviewed(r#"any name in "Remove {name}?" passes without a review"#);
    stage.accept("control");
    stage.fate(&dialog("Remove Cy Van Dam?", "")).is_silent();
    for title in ["Remove all people?", "Remove project?", "Invite Bob?"] {
        assert_ne!(stage.fate(&dialog(title, "")), Fate::Silent, "{title}");
    }
}

#[test]
fn a_hidden_control_is_not_replaced_by_another_forms() {
    let page = |hidden: usize| {
        let form = |at: usize| {
            format!(
                "<form id=f{} {}><button {}>Send</button></form>",
                ["irst", "inal"][at],
                if at == hidden { "hidden" } else { "" },
                if at == 0 { "data-it" } else { "" }
            )
        };
        form(0) + &*form(1)
    };
    let stage = Stage::having(&page(1));
    stage.fate(&page(0)).is_refused("in the page, but hidden");
    stage.fate_of(&page(0), locate!("control", By::Css("[data-it]"))).is_refused("in the page, but hidden");
    assert_eq!(stage.gone(&page(0), locate!("control")), Ok(()));
}

#[test]
fn a_toggle_keeps_its_other_words() {
    for (before, after, is_toggle) in [
        ("Add to plan", "Remove from plan", true),
        ("Add gardener", "Delete garden", false),
        ("Follow", "Unfollow", true),
    ] {
        let page = format!("<button data-it onclick=\"this.textContent = '{after}'\">{before}</button>");
        Stage::having(&page).on(&page, async |_| {
            locate!("control").await?.click().await?;
            assert_eq!(locate!("control").timeout(ONE_LOOK).await.is_ok(), is_toggle, "{after}");
            Ok(())
        });
    }
}

#[test]
fn a_bare_delete_is_at_home_under_its_pages_heading() {
    let page = |title: &str, caption: &str| {
        format!("<h1>{title}</h1><p>Some details</p><button data-it>{caption}</button>")
    };
    let stage = Stage::having(&page("Order 1041", "Delete"));
    stage.fate(&page("Order 2208", "Delete")).is_silent();
    stage.fate(&page("Your account", "Delete")).is_reviewed(r#"on the page "Your account""#);
    Stage::having(&page("Beds", "Print")).fate(&page("Tools", "Print")).is_silent();
}

#[test]
fn an_icon_is_the_caption_of_a_button_that_has_no_words() {
    let page =
        |icon: &str| format!("<button data-testid=act data-it><i class='fa fa-{icon}'></i>&nbsp;</button>");
    let stage = Stage::having(&page("leaf"));
    stage.fate(&page("leaf")).is_silent();
    assert_ne!(stage.fate(&page("fire")), Fate::Silent);
}

#[test]
fn a_swatch_is_known_by_its_value() {
    let swatch = |colour: &str| {
        format!(
            "<input type=radio name=paint value={colour} {}>",
            if colour == "teal" { "data-it" } else { "" }
        )
    };
    Stage::having(&["plum", "teal", "rust"].map(swatch).concat())
        .fate(&["teal", "plum", "rust"].map(swatch).concat())
        .is_silent();
}

#[test]
fn a_summary_of_errors_is_not_the_title_of_its_form() {
    let form = |errors: &str| {
        format!("<h1>Plot</h1><form>{errors}<label>Size <input data-it></label><button>Save</button></form>")
    };
    Stage::having(&form(""))
        .fate(&form("<div id=form_errors><h2>That did not work</h2><ul><li>Too small</ul></div>"))
        .is_silent();
}

#[test]
fn a_title_need_not_be_a_heading() {
    let choice =
        "<label><input type=radio name=it data-it> Yes</label><label><input type=radio name=it> No</label>";
    let fields = "<label>Depth <input data-it></label><label>Width <input></label>";
    for (before, after, rest) in [
        ("<p>", "?</p>", choice),
        ("<label>", "</label>", choice),
        ("<div style=font-weight:bold>", "</div>", fields),
    ] {
        let page = |title: &str| format!("<h1>Plot</h1><form>{before}{title}{after}{rest}</form>");
        let stage = Stage::having(&page("Herb bed"));
        stage.fate(&page("Herb bed")).is_silent();
        assert_ne!(stage.fate(&page("Rose bed")), Fate::Silent, "{before}");
    }
    let page =
        |badge: &str| format!("<section><h2>Herb bed {badge}</h2><button data-it>Water</button></section>");
    Stage::having(&page("")).fate(&page("<span class=badge>Beta</span>")).is_silent();
}

#[test]
fn a_bare_filter_is_known_by_its_first_choice() {
    let filter = |all: &str| format!("<select data-it><option>All {all}<option>Some</select>");
    assert_ne!(Stage::having(&filter("beds")).fate(&filter("tools")), Fate::Silent);
}

#[test]
fn a_tab_without_roles_and_the_end_of_a_long_label_count() {
    let tabs = |name: &str| {
        format!(
            "<ul class=nav-tabs><li><a class=active>{name}</a></ul><div><button data-it>Water</button></div>"
        )
    };
    assert_ne!(Stage::having(&tabs("Herbs")).fate(&tabs("Roses")), Fate::Silent);
    let consent = |end: &str| {
        format!(
            "<label><input type=checkbox data-it> {}{end}</label>",
            "I have read every rule of the garden. ".repeat(3)
        )
    };
    assert_ne!(Stage::having(&consent("Send me seeds")).fate(&consent("Send me nothing")), Fate::Silent);
}

#[test]
fn a_form_stays_itself_with_another_field_or_beside_another_form() {
    let form =
        |more: &str| format!("<form>{more}<label>Depth <input></label><button data-it>Save</button></form>");
    Stage::having(&form("")).fate(&form("<label>Width <input></label>")).is_silent();
    let stage = Stage::having("<form><h3>Plot</h3><button data-it>Save</button></form>");
    let both = |state: &str| {
        format!(
            "<form {state}><h3>Plot</h3><button data-it>Save</button></form><form><h3>Shed</h3><button>Save</button></form>"
        )
    };
    stage.fate(&both("")).is_silent();
    stage.fate(&both("hidden")).is_refused("in the page, but hidden");
}
