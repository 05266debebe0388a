//! `locate!` against thirtyfour's own `find`, in one browser.

use std::path::Path;
use std::time::Duration;

use similo::Locator;
use similo::prelude::*;
use similo_runtime::harness::{Test, run};

use crate::corpus::Case;
use crate::measure::{Pair, peak_memory, timed};

const ROUNDS: usize = 41;

pub fn in_a_test(body: impl AsyncFnOnce(WebDriver) -> similo::Result<()>) {
    in_a_test_with(&[("pictures", "false")], body);
}

fn in_a_test_with(
    settings: &'static [(&'static str, &'static str)],
    body: impl AsyncFnOnce(WebDriver) -> similo::Result<()>,
) {
    let test = Test { name: "speed", site: similo::__site!(), settings, expected_panic: None };
    run(test, async |driver| body(driver).await);
}

/// One look, so that settling is left out.
fn once(locator: Locator) -> Locator {
    locator.timeout(Duration::ZERO)
}

pub async fn show(driver: &WebDriver, folder: &Path, body: &str) -> similo::Result<()> {
    let path = folder.join("page.html");
    std::fs::write(&path, format!("<!doctype html><meta charset=utf-8><body>{body}"))?;
    Ok(driver.goto(format!("file://{}", path.display())).await?)
}

pub fn word(number: usize) -> String {
    let syllables = ["ba", "ko", "mi", "ru", "te", "lo", "ni", "sa", "du", "ve"];
    format!("{number:04}").bytes().map(|digit| syllables[usize::from(digit - b'0')]).collect()
}

pub fn table(rows: usize, verb: &str) -> String {
    let row = |at| {
        format!(
            "<tr id=r{at}><td>{}<td>m{at}@example.com<td>{}<td><button>Edit</button> <button class=drop>{verb}</button>",
            word(at),
            at * 7 % 90
        )
    };
    let rows: String = (0..rows).map(row).collect();
    format!(
        "<h1>People</h1><button id=add>Add person</button><table><thead><tr><th>Name<th>Email<th>Age<th>Actions<tbody>{rows}</table>"
    )
}

/// About ten elements a card.
fn cards(elements: usize, verb: &str) -> String {
    let card = |at| {
        let name = word(at);
        format!(
            "<div class=card><div><h3><a href=/p/{name}>{name}</a></h3><p>All about <b>{name}</b></p></div><ul><li>{at}<li>new</ul><button>Buy</button></div>"
        )
    };
    format!(
        "<header><button id=go>{verb}</button></header><main>{}</main>",
        (0..elements / 10).map(card).collect::<String>()
    )
}

pub fn features(folder: &Path) {
    for (rows, rounds) in [(20, ROUNDS), (500, 15)] {
        let middle = rows / 2;
        let cell = format!("#r{middle} .drop");
        let named = |name: &str| format!("{name}-{rows}");
        let add = || locate!(named("add"), By::Id("add"));
        let delete = || locate!(named("delete"), By::Css(&*cell));
        let list = || locate!(named("row"), By::Css("tbody tr"));
        let inner = || locate!(named("inner"), By::Css(".drop"));
        in_a_test(async |driver| {
            show(&driver, folder, &table(rows, "Delete")).await?;
            let row = driver.find(By::Id(format!("r{middle}"))).await?;
            for locator in [add(), delete(), list().containing(word(middle)), inner().within(&row)] {
                once(locator).await?;
            }
            Ok(())
        });
        in_a_test(async |driver| {
            show(&driver, folder, &table(rows, "Delete")).await?;
            let row = driver.find(By::Id(format!("r{middle}"))).await?;
            macro_rules! compare {
                ($name:literal, $ours:expr, $baseline:expr) => {
                    let mut pair = Pair::default();
                    for _ in 0..rounds {
                        timed(&mut pair.ours, $ours).await?;
                        timed(&mut pair.baseline, $baseline).await?;
                    }
                    pair.print(&format!("{}, beside {rows} rows", $name));
                };
            }
            compare!("unchanged", add(), driver.find(By::Css("#add")));
            compare!("unchanged, among look-alikes", delete(), driver.find(By::Css(&*cell)));
            compare!("within a row", inner().within(&row), row.find(By::Css(".drop")));
            compare!("exists", add().exists(), driver.find(By::Css("#add")));
            compare!("all", list().all(), driver.find_all(By::Css("tbody tr")));
            compare!(
                "containing",
                list().containing(word(middle)),
                driver.find(By::XPath(format!("//tr[td='{}']", word(middle))))
            );
            compare!(
                "gone",
                once(list().containing("nobody")).gone(),
                driver.find_all(By::XPath("//tr[td='nobody']"))
            );
            compare!(
                "a refusal",
                async { similo::Result::<_>::Ok(once(locate!("nothing")).await.is_err()) },
                driver.find_all(By::Css("#none"))
            );
            Ok(())
        });
    }
}

/// What the screenshot for the report adds.
pub fn pictures(folder: &Path) {
    let mut pair = Pair::default();
    in_a_test_with(&[], async |driver| {
        for round in 0..11 {
            let locator = || once(locate!(format!("pictured-{round}"), By::Css("#r10 .drop")));
            show(&driver, folder, &table(20, "Delete")).await?;
            locator().await?;
            show(&driver, folder, &table(20, "Remove")).await?;
            driver.find(By::Css("#add")).await?;
            timed(&mut pair.ours, locator()).await?;
            timed(&mut pair.baseline, driver.find(By::Css("#add"))).await?;
        }
        Ok(())
    });
    pair.print("a page's first look, a heal with its picture");
}

pub fn scale(folder: &Path) {
    type Build = fn(usize, &str) -> String;
    let shapes: [(&str, Build, usize, [&str; 2], &str); 2] = [
        ("elements", cards, 20_000, ["Log in", "Sign in"], "#go"),
        ("rows", table, 5_000, ["Delete", "Remove"], "#r250 .drop"),
    ];
    for (unit, page, size, [old, new], target) in shapes {
        let [mut captures, mut unchanged, mut heals, mut memory] = [(); 4].map(|()| Pair::default());
        for (round, is_large) in (0..10).map(|round| (round, round % 2 == 1)) {
            let size = if is_large { size } else { size / 10 };
            let locator = |copy: &str| once(locate!(format!("{unit}-{round}-{copy}"), By::Css(target)));
            in_a_test(async |driver| {
                show(&driver, folder, &page(size, old)).await?;
                driver.find(By::Css(target)).await?;
                timed(captures.side(is_large), locator("a")).await?;
                locator("b").await?;
                timed(unchanged.side(is_large), locator("a")).await?;
                show(&driver, folder, &page(size, new)).await?;
                driver.find(By::Css(target)).await?;
                timed(heals.side(is_large), locator("a")).await?;
                peak_memory(memory.side(is_large), locator("b")).await.map(drop)
            });
        }
        for (name, pair) in [
            ("capture", &mut captures),
            ("unchanged", &mut unchanged),
            ("heal", &mut heals),
            ("heal's memory in MB", &mut memory),
        ] {
            pair.print(&format!("{name}, {size} {unit} against a tenth"));
        }
    }
}

pub fn corpus(cases: &[Case]) {
    let [mut captures, mut unchanged, mut heals, mut repeats] = [(); 4].map(|()| Pair::default());
    let present: Vec<_> = cases.iter().enumerate().filter(|(_, case)| !case.accept.is_empty()).collect();
    let locator =
        |number: usize, case: &Case| once(locate!(format!("corpus-{number}"), By::XPath(&*case.target)));
    for group in present.chunk_by(|(_, a), (_, b)| (&a.old, &a.new) == (&b.old, &b.new)) {
        let (old, new) = (&group[0].1.old, &group[0].1.new);
        let find = async |driver: &WebDriver, pair: &mut Pair| {
            timed(&mut pair.baseline, driver.find(By::Css("body *"))).await
        };
        in_a_test(async |driver| {
            driver.goto(format!("file://{}", old.display())).await?;
            driver.find(By::Css("body")).await?;
            for (number, case) in group {
                timed(&mut captures.ours, locator(*number, case)).await.ok();
                find(&driver, &mut captures).await?;
            }
            Ok(())
        });
        in_a_test(async |driver| {
            driver.goto(format!("file://{}", old.display())).await?;
            driver.find(By::Css("body")).await?;
            for (number, case) in group {
                timed(&mut unchanged.ours, locator(*number, case)).await.ok();
                find(&driver, &mut unchanged).await?;
            }
            driver.goto(format!("file://{}", new.display())).await?;
            driver.find(By::Css("body")).await?;
            for (number, case) in group {
                let (mut first, mut again) = (Vec::new(), Vec::new());
                let is_found = timed(&mut first, locator(*number, case)).await.is_ok();
                // A control that is unchanged is no heal, and only a heal is refused when it must be exact.
                if is_found
                    && timed(&mut again, locator(*number, case)).await.is_ok()
                    && locator(*number, case).exact().await.is_err()
                {
                    heals.ours.append(&mut first);
                    repeats.ours.append(&mut again);
                    find(&driver, &mut heals).await?;
                    find(&driver, &mut repeats).await?;
                }
            }
            Ok(())
        });
    }
    for (name, pair) in [
        ("capture", &mut captures),
        ("unchanged", &mut unchanged),
        ("heal", &mut heals),
        ("the same heal again", &mut repeats),
    ] {
        pair.print(&format!("{name}, on the corpus pages"));
    }
}
