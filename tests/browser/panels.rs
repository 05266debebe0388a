//! Homes that have no heading and no row element: cards, grids, accordions, steps and questions.

use similo::prelude::*;

use crate::stage::*;

#[test]
fn a_panel_without_a_heading_is_known_by_what_it_opens_with() {
    let panels: [fn(&str) -> String; 7] = [
        |name| {
            format!(
                "<div class=card><div><b>{name}</b></div><div><label>Depth <input data-it></label></div></div>"
            )
        },
        |name| {
            format!("<div class=chip><button aria-label=Remove data-it>x</button><span>{name}</span></div>")
        },
        |name| {
            format!(
                "<div role=status><div><p>{name}</p></div><div><p><button data-it>Undo</button></div></div>"
            )
        },
        |name| {
            format!(
                "<button aria-expanded=true>{name}</button><div><label>Depth <input data-it></label></div>"
            )
        },
        |name| {
            format!("<ol><li aria-current=step>{name}</ol><form><label>Depth <input data-it></label></form>")
        },
        |name| {
            format!(
                "<div><button role=tab aria-selected=true>{name}</button></div><div><input aria-label=Depth data-it></div>"
            )
        },
        |name| format!("<div><p>{name}</p><button role=switch aria-label=Enable data-it>o</button></div>"),
    ];
    for panel in panels {
        let stage = Stage::having(&panel("Leeks"));
        stage.fate(&panel("Leeks")).is_silent();
        assert_ne!(stage.fate(&panel("Onions")), Fate::Silent, "{}", panel("Onions"));
    }
}

#[test]
fn a_row_is_followed_through_a_sort_however_it_is_named() {
    type Row = fn(&str, &str) -> String;
    let layouts: [(&str, Row); 3] = [
        ("<table>", |name, button| format!("<tr><td><button>{name}</button><td>Member<td>{button}")),
        ("<div style='display:grid;grid-template-columns:1fr 1fr 1fr'>", |name, button| {
            format!("<div>{name}</div><div>Member</div><div>{button}</div>")
        }),
        ("<nav><ul>", |name, button| format!("<li><a href=#>{name}</a>{button}")),
    ];
    for (opening, row) in layouts {
        let page = |names: [&str; 3]| {
            let button =
                |name| format!("<button {}>Evict</button>", if name == "Ilse" { "data-it" } else { "" });
            format!("{opening}{}", names.map(|name| row(name, &button(name))).concat())
        };
        Stage::having(&page(["Ilse", "Joris", "Kaat"])).fate(&page(["Kaat", "Joris", "Ilse"])).is_silent();
    }
}

#[test]
fn a_button_in_another_row_of_the_same_name_or_in_another_column_is_refused() {
    let (button, head) =
        ("<button data-it>Approve</button>", "<table><tr><th>Sort<th>From<th>Morning<th>Evening");
    let page = |first, beside, second| {
        format!(
            "{head}<tr><td>Invoice<td>Marram<td>{first}<td>{beside}<tr><td>Invoice<td>Tansy<td>{second}<td></table>"
        )
    };
    let stage = Stage::having(&page(button, "", ""));
    stage.fate(&page("", "", button)).is_refused("Marram");
    stage.fate(&page("", button, "")).is_refused("Morning");
}

#[test]
fn a_dialog_keeps_its_question_beside_a_field_or_a_list() {
    for more in ["<label>Type its name <input></label>", "<ul><li>beds.csv</ul>"] {
        let dialog = |question| {
            format!(
                "<dialog open><h2>Are you sure?</h2><p>{question}</p>{more}<button data-it>Continue</button></dialog>"
            )
        };
        Stage::having(&dialog("Archive this plot?")).fate(&dialog("Delete this plot?")).is_refused("Archive");
    }
}

#[test]
fn a_passing_message_or_a_page_number_is_no_new_home() {
    let page = |summary, beside| {
        format!(
            "<form>{summary}<label>Plot <input></label><label>Bed <input></label><div>{beside}<button data-it>Next</button></div></form>"
        )
    };
    let stage = Stage::having(&page("", ""));
    stage
        .fate(&page(
            "<div role=alert><h2>There is a problem</h2></div>",
            "<span class=error>Fix the plot</span>",
        ))
        .is_silent();
    stage.fate(&page("", "<span>Page 2 of 5</span>")).is_silent();
}

#[test]
fn a_control_that_was_captured_behind_a_dialog_stays_clean_there() {
    let page = "<h2>Beds</h2><button data-it>Save</button><dialog id=d><button>Save</button></dialog><script>d.showModal()</script>";
    Stage::having(page).fate_of(page, locate!("control")).is_silent();
}

#[test]
fn a_page_that_only_asks_is_the_home_of_its_answer() {
    let page = |question| format!("<h1>{question}</h1><p><button data-it>Confirm</button>");
    let stage = Stage::having(&page("Archive this plot?"));
    stage.fate(&page("Archive this plot?")).is_silent();
    stage.fate(&page("Delete this plot?")).is_refused("Archive");
}
