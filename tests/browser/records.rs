//! The row, card or list item that a control belongs to.

use similo::prelude::*;

use crate::stage::*;

fn rows(names: [&str; 2], with_button: &str) -> String {
    let row = |name| {
        format!(
            "<tr><td>{name}<td>{}",
            if name == with_button { "<button data-testid=evict data-it>Evict</button>" } else { "" }
        )
    };
    format!("<table>{}</table>", names.map(row).concat())
}

#[test]
fn another_record_is_refused_whatever_the_test_id_and_language() {
    let stage = Stage::having(&format!("<html lang=en>{}", rows(["Mole", "Vole"], "Mole")));
    stage.fate(&rows(["Vole", "Mole"], "Mole")).is_silent();
    for page in
        [rows(["Mole", "Vole"], "Vole"), format!("<html lang=fr>{}", rows(["Shrew", "Vole"], "Shrew"))]
    {
        stage.fate(&page).is_refused(r#"the control was in the row "Mole""#);
    }
    Stage::having(&rows(["a@x.org", "b@x.org"], "a@x.org"))
        .fate(&rows(["c@x.org", "b@x.org"], "c@x.org"))
        .is_refused("another row");
}

#[test]
fn the_name_of_a_lone_record_is_learnt_only_while_it_is_alone() {
    let alone = |name: &str| {
        format!("<table><tr><td>{name}<td><button data-testid=evict data-it>Evict</button></table>")
    };
    let stage = Stage::having(&alone("Mole"));
    stage.fate(&alone("Vole")).is_reviewed("any name");
    stage.accept("control");
    stage.fate(&alone("Shrew")).is_silent();
    assert_ne!(stage.fate(&rows(["Stoat", "Shrew"], "Shrew")), Fate::Silent);
}

#[test]
fn a_name_of_one_word_goes_on_in_the_next_cell() {
    let page = |first: &str, second: &str| {
        format!(
            "<table><tr><td>{first}<td>{second}<td><button data-it>Evict</button><tr><td>Vole<td>Bank<td><button>Evict</button></table>"
        )
    };
    let stage = Stage::having(&page("Mole", "Meadow"));
    stage
        .fate(&page("Mole", "Orchard"))
        .is_reviewed(r#"in a row with "Orchard", not in a row with "Meadow""#);
    stage.accept("control");
    stage.fate(&page("Mole", "Hedge")).is_silent();
    Stage::having(&page("Mole", "Active")).fate(&page("Mole", "Suspended")).is_silent();
    Stage::having(&page("Old Mole", "Meadow")).fate(&page("Old Mole", "Orchard")).is_silent();
}

#[test]
fn a_row_is_known_by_a_name_that_is_never_stored() {
    let rows: [fn(&str) -> String; 3] = [
        |name| format!("<tr><td><input value={name}><td><button>Evict</button></tr>"),
        |name| format!("<div class=guest><input value={name}><button>Evict</button></div>"),
        |name| {
            format!(
                "<li>Somebody has dug a very long tunnel under the lawn again, and it was the {name} <button>Evict</button></li>"
            )
        },
    ];
    for row in rows {
        let page = |names: [&str; 2]| {
            let rows = names.map(|name| {
                row(name).replace("<button", if name == "Stoat" { "<button data-it" } else { "<button" })
            });
            format!("{}{}", if rows[0].starts_with("<tr") { "<table>" } else { "" }, rows.concat())
        };
        let stage = Stage::having(&page(["Stoat", "Shrew"]));
        assert!(!stage.snapshot("control").contains("Stoat"));
        stage.fate(&page(["Shrew", "Stoat"])).is_silent();
        stage.fate(&page(["Weasel", "Shrew"])).is_refused("only in a value");
    }
}

#[test]
fn a_part_of_a_typed_name_is_another_record() {
    let stage = Stage::new();
    let found = async |tab: Tab| {
        tab.find(By::Tag("input")).await?.send_keys("Quokka 2").await?;
        locate!("control", By::Css("[data-it]")).timeout(ONE_LOOK).await.map(drop)
    };
    stage.on(&format!("<input>{}", rows(["Quokka 2", "Vole"], "Quokka 2")), found);
    stage.on(&format!("<input>{}", rows(["Quokka", "Vole"], "Quokka")), async |tab| {
        tab.find(By::Tag("input")).await?.send_keys("Quokka 2").await?;
        assert!(locate!("control").timeout(ONE_LOOK).await.is_err_and(|error| error.is_refusal()));
        Ok(())
    });
}

#[test]
fn a_menu_in_a_portal_is_at_home_in_the_row_of_its_button() {
    let page = |open: &str| {
        let row = |name| {
            format!(
                "<tr><td>{name}<td><button id={name} aria-haspopup=menu aria-expanded={}>More</button>",
                name == open
            )
        };
        format!(
            "<table>{}{}</table><div role=menu aria-labelledby={open}><button role=menuitem data-it>Evict</button></div>",
            row("Mole"),
            row("Vole")
        )
    };
    let stage = Stage::having(&page("Mole"));
    stage.fate(&page("Mole")).is_silent();
    assert_ne!(stage.fate(&page("Vole")), Fate::Silent);
}

/// A table whose row `it` has the control.
fn table_of(headers: &str, rows: &[&str], it: usize) -> String {
    let row = |(at, cells): (usize, &&str)| match cells.strip_prefix('#') {
        Some(title) => format!("<tr><td colspan=3>{title}"),
        None => format!(
            "<tr><td>{}<td><button {}>Evict</button>",
            cells.replace('|', "<td>"),
            if at == it { "data-it" } else { "" }
        ),
    };
    let rows: String = rows.iter().enumerate().map(row).collect();
    format!("<table><thead><tr><th>{}<th></thead><tbody>{rows}</table>", headers.replace('|', "<th>"))
}

#[test]
fn a_row_that_shares_a_cell_with_the_controls_is_another_row() {
    for (headers, old, new) in [
        ("First name|Last name", ["Ida|Moss", "Tom|Reed"], ["Ida|Fern", "Tom|Reed"]),
        ("Grower|Order", ["Ida Moss|BX-2041", "Tom Reed|BX-2042"], ["Ida Moss|BX-2077", "Tom Reed|BX-2042"]),
        ("Address|Client", ["192.0.2.7|Safari", "192.0.2.9|Opera"], ["192.0.2.8|Safari", "192.0.2.9|Opera"]),
    ] {
        Stage::having(&table_of(headers, &old, 0)).fate(&table_of(headers, &new, 0)).is_refused("row");
    }
    let stage = Stage::having(&table_of("Day|Stage", &["3 May 2026|Sowing", "3 April 2026|Grown"], 0));
    stage.fate(&table_of("Day|Stage", &["9 May 2026|Sowing", "9 April 2026|Grown"], 0)).is_silent();
    assert_ne!(
        stage.fate(&table_of("Day|Stage", &["3 June 2026|Sowing", "3 May 2026|Grown"], 1)),
        Fate::Silent
    );
    let note = |text: &str| {
        format!(
            "<ul><li><b>Ida Moss</b> <time>2 hours ago</time><p>{text}</p><button data-it>Evict</button></ul>"
        )
    };
    Stage::having(&note("The beans are up")).fate(&note("Who took my spade?")).is_refused("The beans are up");
}

#[test]
fn a_row_that_spans_its_table_is_the_title_of_those_below() {
    let stage =
        Stage::having(&table_of("Crop|Beds", &["#Spring", "Peas|2", "Leeks|1", "#Autumn", "Kale|3"], 1));
    stage.fate(&table_of("Crop|Beds", &["#Autumn", "Peas|1", "#Spring", "Leeks|1", "Peas|2"], 4)).is_silent();
    stage
        .fate(&table_of("Crop|Beds", &["#Spring", "Leeks|1", "#Autumn", "Peas|2"], 3))
        .is_refused(r#"under "Spring""#);
}

#[test]
fn a_lone_card_is_at_home_among_new_ones() {
    let card = |name: &str| {
        format!(
            "<div class=plot><h3>{name}</h3><button {}>Evict</button></div>",
            if name == "Mole" { "data-it" } else { "" }
        )
    };
    Stage::having(&card("Mole")).fate(&["Vole", "Mole", "Shrew"].map(card).concat()).is_silent();
}

#[test]
fn within_a_record_is_not_within_a_reply_to_it() {
    let evict = async |_| {
        let note = locate!("note", By::Css("#top")).any_text().timeout(ONE_LOOK);
        locate!("evict-button").within(&note).timeout(ONE_LOOK).await.map(drop)
    };
    let stage = Stage::new();
    stage.on("<ul><li id=top class=note><b>Mole</b><p>Digs</p><button>Evict</button></ul>", evict);
    let nested = "<ul><li id=top class=note><b>Mole</b><p>Digs</p><ul><li class=note><b>Vole</b><p>Nibbles</p><button>Evict</button></ul></ul>";
    assert_says(&stage.failure_on(nested, evict), &["another row"]);
}

#[test]
fn the_name_of_a_row_taken_by_its_place_is_the_tests_own() {
    let stage = Stage::new();
    for name in ["Quenby Larch", "Ottoline Yew"] {
        let ask = format!(
            "<dialog id=ask><h2>Evict {name}?</h2><button>Go ahead</button></dialog><script>onclick = () => ask.show()</script>"
        );
        stage.on(&(table(&[name, "Bob"]) + &*ask), async |_| {
            locate!("delete-button").within(locate!("row", By::Css("tbody tr")).first()).click().await?;
            locate!("go-ahead-button").await.map(drop)
        });
        assert_eq!(stage.pending("go-ahead-button"), None);
    }
}

#[test]
fn a_record_is_not_named_by_what_only_sorts_it() {
    let card = |sort: &str, name: &str| {
        format!(
            "<li><span class=badge>{sort}</span><div>{name}</div><button {}>Evict</button>",
            if name == "Mole" { "data-it" } else { "" }
        )
    };
    let stage = Stage::having(&format!("<ul>{}{}", card("Digger", "Mole"), card("Nibbler", "Vole")));
    stage.fate(&format!("<ul>{}{}", card("Digger", "Vole"), card("Sleeper", "Mole"))).is_silent();
    stage.fate(&format!("<ul>{}{}", card("Digger", "Shrew"), card("Nibbler", "Vole"))).is_refused("Mole");
    let alone = |name: &str| {
        format!(
            "<div class=card><span class=badge>Digger</span><div>{name}</div><button data-it>Evict</button></div>"
        )
    };
    Stage::having(&alone("Mole")).fate(&alone("Vole")).is_reviewed("Vole");
    let counted = |count: &str| table_of("Category|Count", &[&format!("Diggers|{count}"), "Nibblers|310"], 0);
    Stage::having(&counted("120")).fate(&counted("125")).is_silent();
    let priced = |extra: &str| {
        format!(
            "<ul><li><b>Allotment</b><h2>$15 a month</h2><p>Up to 3 {extra}</p><button data-it>Rent</button></ul>"
        )
    };
    Stage::having(&priced("beds")).fate(&priced("sheds")).is_silent();
    let stage = Stage::having(&table_of("Category|Guest", &["Digger|Mole", "Nibbler|Vole"], 0));
    stage.fate(&table_of("Category|Guest", &["Digger|Vole", "Sleeper|Mole"], 1)).is_silent();
}

#[test]
fn a_rows_checkbox_is_known_by_the_whole_name() {
    let page = |rows: &[&str], it| {
        table_of("|First name|Last name", rows, it)
            .replace("<td><button data-it>Evict</button>", "")
            .replace("<td>*", "<td><input type=checkbox data-it>")
            .replace("<td>-", "<td><input type=checkbox>")
    };
    let stage = Stage::having(&page(&["*|Ida|Moss", "-|Tom|Reed"], 0));
    stage.fate(&page(&["-|Ida|Fern", "*|Ida|Moss"], 1)).is_silent();
    assert_ne!(stage.fate(&page(&["*|Ida|Fern", "-|Tom|Reed"], 0)), Fate::Silent);
}

#[test]
fn a_record_may_be_a_sentence_or_be_drawn_in_parts() {
    let sentence = |bed: &str| {
        format!(
            "<ul><li><p><b>Ida Moss</b> asks to dig up <b>{bed}</b></p><button data-it>Evict</button></ul>"
        )
    };
    let details = |name: &str| {
        format!(
            "<table><tr><td>Wren<td>2<tr><td><button aria-expanded=true>+</button> {name}<td>3<tr><td colspan=2>More <button data-it>Evict</button></table>"
        )
    };
    let pinned = |name: &str| {
        let rows = |first: &str, second: &str| {
            format!(
                "<div><div role=row aria-rowindex=2>{first}</div><div role=row aria-rowindex=3>{second}</div></div>"
            )
        };
        format!(
            "<div role=grid>{}{}</div>",
            rows(name, "Wren"),
            rows("<button data-it>Evict</button>", "<button>Evict</button>")
        )
    };
    let pages: [&dyn Fn(&str) -> String; 3] = [&sentence, &details, &pinned];
    for page in pages {
        let stage = Stage::having(&page("Mole"));
        stage.fate(&page("Mole")).is_silent();
        assert_ne!(stage.fate(&page("Vole")), Fate::Silent, "{}", page(""));
    }
}

#[test]
fn a_numbered_row_is_not_gone_because_its_status_has_changed() {
    for header in ["Status", "Progress"] {
        let page = |rows: &[&str]| table_of(&format!("Order|{header}"), rows, 0);
        let stage = Stage::having(&page(&["4711|Sowing", "4712|Grown"]));
        assert!(stage.gone(&page(&["4711|Grown", "4712|Sowing"]), locate!("control")).is_err(), "{header}");
    }
}
