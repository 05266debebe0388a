//! `.within()`, `.all()` and `.containing()`.

use similo::Locator;
use similo::prelude::*;

use crate::stage::*;

fn rows() -> Locator {
    locate!("row", By::Css("tbody tr")).timeout(ONE_LOOK)
}

fn captured() -> Stage {
    let stage = Stage::new();
    stage.on(&table(&["Ann", "Anna", "Bob"]), async |_| rows().containing("Ann").await.map(drop));
    stage
}

fn grid(names: &[&str]) -> String {
    let row = |name: &&str| {
        format!(
            "<div role=row><span role=gridcell>{name}</span> <span role=gridcell>Member</span> <span role=gridcell><button>Edit</button> <button>Delete</button></span></div>"
        )
    };
    let headers = "<div role=row><b role=columnheader>Name</b> <b role=columnheader>Role</b> <b role=columnheader>Actions</b></div>";
    format!("<h1>People</h1><div role=grid>{headers}{}</div>", names.iter().map(row).collect::<String>())
}

#[test]
fn containing_takes_the_one_item_with_the_whole_text_and_never_stores_it() {
    let stage = captured();
    assert!(
        !stage.snapshot("row").contains("Ann") && !stage.snapshot("row").contains("Bob"),
        "{}",
        stage.snapshot("row")
    );
    stage.on(&table(&["Zoe", "Joanna", "Joan", "Li", "Li"]), async |_| {
        assert!(rows().containing("Joan").await?.text().await?.starts_with("Joan "));
        assert_says(
            &rows().containing("Jo").await.unwrap_err().to_string(),
            &["none of its 5 items has the text \"Jo\""],
        );
        assert_says(&rows().containing("Li").await.unwrap_err().to_string(), &["2 of its items"]);
        rows().containing("Ann").gone().await?;
        assert!(rows().containing("Zoe").gone().await.is_err());
        Ok(())
    });
    assert_eq!(stage.pending("row"), None);
}

#[test]
fn containing_sees_past_a_badge_but_not_a_surname() {
    captured().on(&table(&["Zoe <span class=badge>Owner</span>", "Li <span>Wei</span>"]), async |_| {
        assert!(rows().containing("Zoe").await?.text().await?.starts_with("Zoe "));
        assert!(rows().containing("Zoe").gone().await.is_err());
        assert_says(&rows().containing("Li").await.unwrap_err().to_string(), &["may be another name"]);
        assert!(rows().containing("Li").gone().await.is_err());
        Ok(())
    });
}

#[test]
fn all_gives_every_item_in_order_however_many() {
    let stage = captured();
    for names in [&["Zoe"][..], &["E", "D", "C", "B", "A"]] {
        stage.on(&table(names), async |_| {
            let expected: Vec<_> = names.iter().map(|name| format!("{name} Member Edit Delete")).collect();
            assert_eq!(texts(rows().all().await?).await, expected);
            Ok(())
        });
    }
    stage.on(&table(&[]), async |_| {
        assert!(rows().all().await.unwrap_err().is_refusal());
        assert_eq!(rows().all().allow_empty().await?.len(), 0);
        Ok(())
    });
    assert_eq!(stage.pending("row"), None);
}

#[test]
fn a_list_heals_as_a_whole_and_is_clean_after_one_accept() {
    let stage = captured();
    let counts = async |_| {
        assert_eq!(texts(rows().all().await?).await, ["Zoe Member Edit Delete", "Yan Member Edit Delete"]);
        Ok(())
    };
    stage.on(&grid(&["Zoe", "Yan"]), async |_| {
        assert_says(
            &rows().exact().containing("Ann").gone().await.unwrap_err().to_string(),
            &["healing is off"],
        );
        Ok(())
    });
    stage.on(&grid(&["Zoe", "Yan"]), counts);
    assert!(!stage.pending("row").unwrap().contains("Zoe"));
    stage.accept("row");
    stage.on(&grid(&["Wu"]), async |_| {
        assert_eq!(rows().all().await?.len(), 1);
        assert!(rows().all().exact().await.is_err());
        Ok(())
    });
}

#[test]
fn restyled_items_ask_for_no_review() {
    let list = |class: &str, count| {
        format!(
            "<nav><ul><li>Home<li>Help</ul></nav><h1>Tasks</h1><ul>{}</ul>",
            format!("<li class={class}>Water the plants").repeat(count)
        )
    };
    let stage = Stage::new();
    let tasks = || locate!("task", By::Css(".task")).all().timeout(ONE_LOOK);
    stage.on(&list("task", 2), async |_| tasks().await.map(drop));
    stage.on(&list("css-1x9k2", 4), async |_| {
        assert_eq!(tasks().await?.len(), 4);
        Ok(())
    });
    assert_eq!(stage.pending("task"), None);
    stage.on(&list("task", 0), async |_| {
        assert_eq!(tasks().allow_empty().await?.len(), 0);
        Ok(())
    });
}

#[test]
fn a_plausible_subset_is_never_returned() {
    let list = |classes: &[&str]| {
        format!(
            "<h1>Tasks</h1><ul>{}</ul>",
            classes.iter().map(|class| format!("<li class={class}>Water")).collect::<String>()
        )
    };
    let tasks = || locate!("task", By::Css(".task")).all().timeout(ONE_LOOK);
    let split =
        "<h1>Tasks</h1><ul><li class=a>Water<li class=a>Prune</ul><div><ul><li class=a>Feed</ul></div>";
    for changed in [&list(&["task", "odd", "task"]), split] {
        Stage::new().on(&list(&["task"; 3]), async |_| tasks().await.map(drop)).on(changed, async |_| {
            let found = tasks().await.map(|items| items.len());
            assert!(matches!(found, Ok(3) | Err(_)), "{found:?} on {changed}");
            Ok(())
        });
    }
}

#[test]
fn one_table_does_not_stand_in_for_another() {
    let other =
        "<h2>Invoices</h2><table><thead><tr><th>Number<th>Sum<tbody><tr><td>A-1<td>5<tr><td>A-2<td>7</table>";
    captured().on(other, async |_| {
        assert!(locate!("row").all().timeout(ONE_LOOK).await.is_err());
        assert!(rows().all().await.is_err());
        Ok(())
    });
}

#[test]
fn a_twin_table_under_another_heading_is_another_list() {
    let part =
        |id: &str, names: &[&str]| format!("<div id={id}>{}</div>", table(names).replace("People", id));
    let active = || locate!("active", By::Css("#active tbody tr")).all().allow_empty().timeout(ONE_LOOK);
    let stage = Stage::new();
    stage.on(&part("active", &["Ann", "Bob"]), async |_| active().await.map(drop));
    for names in [&["Cy"][..], &[]] {
        stage.on(&[part("active", names), part("deleted", &["Di", "Ed"])].concat(), async |_| {
            assert_eq!(active().await?.len(), names.len());
            Ok(())
        });
    }
}

#[test]
fn placeholder_rows_are_no_items() {
    let with_row = |row: &str| table(&[]).replace("<tbody>", &format!("<tbody>{row}"));
    let fills = "<script>setTimeout(() => document.querySelector('tbody').innerHTML = '<tr><td>Zoe<td>Member<td>', 600)</script>";
    let stage = captured();
    stage.on(&with_row("<tr><td colspan=3>Nobody found"), async |_| {
        assert_eq!(rows().all().allow_empty().await?.len(), 0);
        Ok(())
    });
    stage.on(
        &[&with_row(&"<tr class=animate-pulse><td>&nbsp;<td><td>".repeat(3)), fills].concat(),
        async |_| {
            assert_eq!(texts(rows().all().timeout(SHORT * 8).await?).await, ["Zoe Member"]);
            Ok(())
        },
    );
}

#[test]
fn an_item_is_not_gone_because_its_list_was_redesigned() {
    captured().on(
        "<h1>People</h1><ul><li><b>Ann</b> <i>Editor</i><li><b>Bob</b> <i>Editor</i></ul>",
        async |_| {
            assert!(rows().containing("Ann").gone().await.is_err());
            Ok(())
        },
    );
}

#[test]
fn a_by_that_filters_by_state_decides() {
    let boxes = |ticked: usize| {
        (0..3)
            .map(|at| format!("<p><input type=checkbox {}>", if at < ticked { "checked" } else { "" }))
            .collect::<String>()
    };
    let stage = Stage::new();
    for count in [3, 1, 0] {
        stage.on(&boxes(count), async |_| {
            assert_eq!(
                locate!("ticked", By::Css("input:checked"))
                    .all()
                    .allow_empty()
                    .timeout(ONE_LOOK)
                    .await?
                    .len(),
                count
            );
            Ok(())
        });
    }
}

#[test]
fn within_serves_every_row_from_one_snapshot_and_never_leaves_it() {
    let page = |names: &[&str]| {
        let row = |name: &&str| {
            format!(
                "<tr><td><a href=/people/{name}>{name}</a><td><button aria-label='Edit {name}'>✎</button><button aria-label='Delete {name}'>✕</button>"
            )
        };
        format!("<table><tbody>{}</table>", names.iter().map(row).collect::<String>())
    };
    for first in [&["Ann", "Bob"][..], &["Ann"]] {
        let stage = Stage::new();
        let visit = async |tab: Tab| {
            for row in tab.find_all(By::Tag("tr")).await? {
                let name = locate!("name", By::Tag("a")).within(&row).timeout(ONE_LOOK).await?.text().await?;
                let delete = locate!("delete-button").within(&row).timeout(ONE_LOOK).await?;
                assert_eq!(delete.attr("aria-label").await?.unwrap(), format!("Delete {name}"));
            }
            Ok(())
        };
        stage.on(&page(first), visit).on(&page(&["Zoe", "Yan Li", "Xu"]), visit);
        assert_eq!((stage.pending("name"), stage.pending("delete-button")), (None, None));
        stage.on(&page(&["Ann", "Bob"]), async |tab| {
            tab.run("document.querySelector('[aria-label=\"Delete Ann\"]').remove()").await?;
            let row = tab.find(By::Tag("tr")).await?;
            assert!(locate!("delete-button").within(&row).timeout(ONE_LOOK).await.is_err());
            locate!("delete-button").within(&row).gone().await
        });
    }
}

#[derive(Clone, Component)]
struct Row {
    base: WebElement,
    #[by(custom = locate!("delete-button"))]
    delete: ElementResolver<WebElement>,
}

#[test]
fn a_locator_is_a_field_of_a_component_and_resolves_again_when_stale() {
    Stage::new().on(&table(&["Ann", "Bob"]), async |tab| {
        let row = Row::from(rows().containing("Bob").await?);
        let first = row.delete.resolve().await?;
        tab.run("const cell = document.querySelector('[data-for=Bob]').parentNode; cell.innerHTML = cell.innerHTML").await?;
        let second = row.delete.resolve_present().await?;
        assert_ne!(first, second);
        assert_eq!(second.attr("data-for").await?.unwrap(), "Bob");
        Ok(())
    });
}

#[test]
fn items_are_in_page_order_through_shadow_roots() {
    let page = "<p class=job>Dig</p><div><template shadowrootmode=open><p class=job>Sow</p><slot></slot></template><p class=job>Hoe</p></div><p class=job>Reap</p>";
    let stage = Stage::new();
    for _ in 0..2 {
        stage.on(page, async |_| {
            assert_eq!(
                texts(locate!("jobs", By::Css(".job")).all().timeout(ONE_LOOK).await?).await,
                ["Dig", "Sow", "Hoe", "Reap"]
            );
            Ok(())
        });
    }
}

#[test]
fn a_list_heals_through_new_markup_but_not_to_another_list() {
    let list = |class: &str, items: [&str; 2]| {
        format!(
            "<h1>Shed</h1><ul>{}</ul>",
            items.map(|item| format!("<li class={class} data-testid={class}>{item}")).concat()
        )
    };
    let tools = || locate!("tools", By::Css(".tool")).all().allow_empty().timeout(ONE_LOOK);
    let stage = Stage::new();
    stage.on(&list("tool", ["Rake", "Hoe"]), async |_| tools().await.map(drop));
    stage.on(&list("rule", ["Shut the gate", "No dogs"]), async |_| {
        assert!(tools().await.unwrap_err().is_refusal());
        Ok(())
    });
    stage.on(&format!("<main>{}</main>", list("kit", ["Hoe", "Fork"])), async |_| {
        assert_eq!(texts(tools().await?).await, ["Hoe", "Fork"]);
        Ok(())
    });
    assert!(stage.pending("tools").is_some());
}

#[test]
fn containing_reads_a_name_as_a_person_does() {
    let cells = [
        "Zoe<br>Night shift",
        "<span class=avatar>YL</span> Yan Li",
        "<span style=text-transform:uppercase>Wu</span>",
        "Xu <i>(away)</i>",
        "Vi <span style=background:red>New</span>",
    ];
    captured().on(&table(&cells), async |tab| {
        let all = tab.find_all(By::Css("tbody tr")).await?;
        for (name, row) in ["Zoe", "Yan Li", "WU", "Xu", "Vi"].into_iter().zip(all) {
            assert_eq!(rows().containing(name).await?, row, "{name}");
        }
        Ok(())
    });
}

#[test]
fn containing_takes_the_named_row_and_never_one_that_mentions_it() {
    let page = |first: &str| table(&[first, "Bob"]).replace("Bob</td><td>Member", "Bob</td><td>Zoe");
    captured()
        .on(&page("Zoe"), async |_| {
            assert!(rows().containing("Zoe").await?.text().await?.starts_with("Zoe"));
            Ok(())
        })
        .on(&page("Zoe (away)"), async |_| {
            assert!(rows().containing("Zoe").await.unwrap_err().is_refusal());
            Ok(())
        });
}

#[test]
fn a_list_that_its_by_has_emptied_is_empty() {
    let items = |marks: &str| format!("<ul><li {marks}>Rake<li {marks}>Hoe</ul>");
    let board = |first: &str, second: &str| {
        format!("<section id=due><b>Due</b>{first}</section><section id=lent><b>Lent</b>{second}</section>")
    };
    for (css, old, new) in [
        ("li.overdue", items("class=overdue"), items("class=back")),
        ("li[data-lent=true]", items("data-lent=true"), items("data-lent=false")),
        ("#due .tool", board(&items("class=tool"), ""), board("", &items("class=tool"))),
    ] {
        let (stage, tools) = (Stage::new(), || locate!("tools", By::Css(css)).timeout(ONE_LOOK).all());
        stage.on(&format!("<h1>Shed</h1>{old}"), async |_| tools().await.map(drop));
        stage.on(&format!("<h1>Shed</h1>{new}"), async |_| {
            assert_eq!(tools().allow_empty().await?.len(), 0, "{css}");
            Ok(())
        });
    }
}

#[test]
fn containing_doubts_a_name_that_is_marked_or_being_edited_and_takes_no_part_of_a_word() {
    for (cell, is_absent) in [
        ("Ann (you)", false),
        ("<input value=Ann>", false),
        ("<b>Ann</b> Leeson", false),
        ("<b>Ann</b>abel", true),
    ] {
        captured().on(&table(&["Bob"]).replace("<td>Bob", &format!("<td>{cell}")), async |_| {
            let error = rows().containing("Ann").timeout(ONE_LOOK).await.unwrap_err();
            assert_eq!(error.is_absence(), is_absent, "{cell}: {error}");
            Ok(())
        });
    }
}

#[test]
fn a_list_is_empty_only_if_nothing_new_may_be_its_item() {
    let page = |content: &str| {
        format!(
            "<h1>Jobs</h1><ul class=tools><li><a href=/new>Add job</a><li><a href=/all>Show all</a></ul>{content}"
        )
    };
    let jobs = || locate!("jobs", By::Css("li.todo")).timeout(ONE_LOOK).all();
    let stage = Stage::new();
    stage.on(
        &page("<ol><li class=todo>Rake <button>Tick</button><li class=todo>Hoe <button>Tick</button></ol>"),
        async |_| jobs().await.map(drop),
    );
    for (content, is_empty) in [
        ("<p>0 jobs</p>", true),
        ("<div class=job>Mow <button>Tick</button></div>", false),
        ("<ol aria-busy=true></ol>", false),
    ] {
        stage.on(&page(content), async |_| {
            assert_eq!(jobs().allow_empty().await.is_ok_and(|items| items.is_empty()), is_empty, "{content}");
            Ok(())
        });
    }
}

#[test]
fn a_by_does_not_vouch_for_a_second_list_beside_the_heading_of_the_first() {
    let list = table(&["Ann", "Bob"]).replace("<h1>People</h1>", "");
    let all = async |_| rows().timeout(ONE_LOOK).all().await.map(drop);
    let stage = Stage::new();
    stage.on(&format!("<h1>Club</h1><h2>Members</h2>{list}"), all);
    stage.on(&format!("<h1>Club</h1><h2>Guests</h2>{list}"), all);
    stage.failure_on(&format!("<h1>Club</h1><h2>Members</h2><p>None</p><h2>Guests</h2>{list}"), all);
}

#[test]
fn a_long_list_lacks_an_item_only_while_nothing_is_loading() {
    let names: Vec<String> = (0..40).map(|at| format!("Grower {at}")).collect();
    let page = table(&names.iter().map(|name| &**name).collect::<Vec<_>>());
    let stage = captured();
    for (extra, is_gone) in [
        ("", true),
        ("<p>Loading <b>more…</b></p>", false),
        ("<i class=spinner>o</i>", false),
        ("<i class='fa fa-spin'>o</i>", false),
        ("<p>And so on…</p>", true),
    ] {
        assert_eq!(
            stage.gone(&format!("{page}{extra}"), rows().containing("Ann")).is_ok(),
            is_gone,
            "{extra}"
        );
    }
    assert!(stage.gone(&page, rows().containing("Grower 31")).is_err());
}

#[test]
fn a_label_above_a_title_only_mentions_a_name() {
    let card = |label: &str, title: &str| format!("<li id={title}><small>{label}</small><h3>{title}</h3>");
    Stage::new().on(&format!("<ul>{}{}", card("Rose", "Thorn"), card("Beds", "Rose")), async |_| {
        assert_eq!(id_of(locate!("card", By::Css("li")).containing("Rose").await?).await, "Rose");
        Ok(())
    });
}

#[test]
fn a_row_that_only_stands_with_a_list_is_no_item() {
    let page = |items: &str| format!("<h2>Jobs</h2><ul>{items}</ul>");
    let jobs = "<li class=job>Rake<li class=job>Hoe";
    let stage = Stage::new();
    stage.on(&page(jobs), async |_| locate!("jobs", By::Css(".job")).all().await.map(drop));
    stage.on(&page(&format!("{jobs}<li class=more>Load more")), async |_| {
        assert!(locate!("jobs").timeout(ONE_LOOK).all().await.is_err());
        locate!("jobs", By::Css(".job")).all().expect_count(2).await
    });
    stage.on(&page("<li class=quiet>Nothing to do"), async |_| {
        assert!(locate!("jobs").timeout(ONE_LOOK).all().await.is_err());
        Ok(())
    });
}
