//! Each action and check against the same in Playwright's library, on a small page and a large one.

use std::collections::BTreeMap;
use std::path::Path;

use similo::prelude::*;

use crate::Result;
use crate::locating::{in_a_test, show, table, word};
use crate::measure::{Pair, timed};
use crate::suite::{CHECKOUT, shell};

const ROUNDS: usize = 15;
const FORM: &str = "<label>Name <input id=name></label> <label>Kind <select id=kind><option>Yacht<option>Tug</select></label>
    <label><input id=insured type=checkbox> Insured</label> <label>Photo <input id=photo type=file></label>
    <p id=state role=status>Ready</p>";

pub fn run(folder: &Path) -> Result<()> {
    shell(Path::new(CHECKOUT), "scripts/install chromium node-tools")?;
    for rows in [20, 2000] {
        let (page, middle) = (folder.join("page.html"), word(rows / 2));
        let mut ours: Vec<(&str, Vec<f64>)> = Vec::new();
        // The first test captures.
        for rounds in [1, ROUNDS] {
            ours.clear();
            in_a_test(async |driver| {
                show(&driver, folder, &[FORM, &table(rows, "Delete")].concat()).await?;
                let id = |id: &str| locate!(format!("acted-{id}-{rows}"), By::Id(id));
                let list = || locate!(format!("acted-row-{rows}"), By::Css("tbody tr"));
                let inner = || locate!(format!("acted-drop-{rows}"), By::Css(".drop"));
                macro_rules! time {
                    ($name:literal, |$odd:pat_param| $work:expr) => {
                        let mut samples = Vec::new();
                        for round in 0..rounds {
                            let $odd = round % 2 == 1;
                            timed(&mut samples, $work).await?;
                        }
                        ours.push(($name, samples));
                    };
                }
                time!("click", |_| id("add").click());
                time!("double_click", |_| id("add").double_click());
                time!("hover", |odd| id(if odd { "add" } else { "name" }).hover());
                time!("fill", |odd| id("name").fill(if odd { "Petrel" } else { "Skua" }));
                time!("press", |_| id("name").press("Home"));
                time!("set_checked", |odd| id("insured").set_checked(!odd));
                time!("select", |odd| id("kind").select(if odd { "Yacht" } else { "Tug" }));
                time!("upload", |_| id("photo").upload(&page));
                time!("expect_text", |_| id("state").expect_text("Ready"));
                time!("expect_enabled", |_| id("add").expect_enabled(true));
                time!("expect_count", |_| list().all().expect_count(rows));
                time!("click in a row", |_| inner().within(list().containing(&middle)).click());
                time!("gone", |_| list().containing("nobody").gone());
                Ok(())
            });
        }
        let script = format!(
            "BROWSER=$(command -v chromium-headless-shell) node benches/speed/fixture/actions.mjs {} {middle} {ROUNDS}",
            page.display()
        );
        let mut theirs: BTreeMap<String, Vec<f64>> =
            serde_json::from_str(&shell(Path::new(CHECKOUT), &script)?)?;
        for (name, ours) in ours {
            Pair { ours, baseline: theirs.remove(name).unwrap_or_default() }
                .print(&format!("{name}, beside {rows} rows, against Playwright"));
        }
    }
    Ok(())
}
