//! The snapshots in `format_1` were written by release 0.1.0, from the page beside them.

use similo::prelude::*;

use crate::stage::*;

const PAGE: &str = include_str!("format_1/page.html");

fn upgraded() -> Stage {
    let stage = Stage::new();
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/browser/format_1")).unwrap() {
        let path = file.unwrap().path();
        // They are kept under another ending, so that cargo-insta leaves them alone.
        let name = path.with_extension("snap");
        std::fs::copy(&path, stage.path(name.file_name().unwrap().to_str().unwrap())).unwrap();
    }
    stage
}

#[test]
fn an_unchanged_page_gives_the_same_elements_and_asks_for_no_review() {
    let stage = upgraded();
    stage.on(PAGE, async |tab| {
        for (name, css) in
            include_str!("format_1/locators.txt").lines().filter_map(|line| line.split_once(' '))
        {
            let wanted = tab.find(By::Css(css)).await?;
            assert_eq!(locate!(name).timeout(ONE_LOOK).await?, wanted, "{name}");
            assert_eq!(locate!(name, By::Css(css)).timeout(ONE_LOOK).await?, wanted, "{name}");
        }
        let rows = locate!("rows", By::Css("tbody tr")).all().timeout(ONE_LOOK).await?;
        assert_eq!(rows, locate!("rows").all().timeout(ONE_LOOK).await?);
        for row in rows {
            locate!("tree-link").within(&row).timeout(ONE_LOOK).await?;
        }
        Ok(())
    });
    let files = std::fs::read_dir(stage.path(""))
        .unwrap()
        .map(|file| file.unwrap().file_name().into_string().unwrap());
    assert_eq!(files.filter(|name| name.ends_with(".new")).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn what_format_1_let_pass_wrongly_no_longer_does() {
    let stage = upgraded();
    let changed = PAGE.replace("Buy 10 kg", "Buy 100 kg").replace("Fell the tree?", "Really?");
    stage.on(&changed.replace("class=confirm", ""), async |_| {
        assert!(locate!("buy").exact().timeout(ONE_LOOK).await.is_err());
        locate!("confirm", By::Css(".confirm")).timeout(ONE_LOOK).await.map(drop)
    });
    assert_says(&stage.pending("confirm").unwrap(), &["format: 2", "Really?"]);
}
