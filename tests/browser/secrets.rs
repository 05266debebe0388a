//! No secret reaches a snapshot, a message or the report.

use similo::prelude::*;

use crate::stage::*;

const SECRETS: [&str; 14] = [
    "plainword",
    "hiddenword",
    "passphrase",
    "areaword",
    "editword",
    "4eC39HqLyjWDarjt",
    "9f8e7d6c5b4a",
    "queryword",
    "fragmentword",
    "ada.k@example.com",
    "vault.example",
    "AKIAIOSFODNN7",
    "4111 1111",
    "dataword",
];

fn page(verb: &str) -> String {
    let link = |text: &str| {
        format!(
            "<a href='https://vault.example:8443/reset/9f8e7d6c5b4a?q=queryword#key=fragmentword'>{text}</a>"
        )
    };
    format!(
        "<h1>Keys of ada.k@example.com</h1><ul><li><label>Note <input id=typed></label><input type=hidden value=hiddenword>
         <input id=pass type=password value=passphrase><label>Story <textarea id=area>areaword</textarea></label>
         <div id=edit contenteditable><p id=line>editword</p><p>editword <b>editword</b></p></div><code id=key data-value=dataword>sk_live_4eC39HqLyjWDarjtT1zdp7dc</code>
         <span>4111 1111 1111 1111</span> {} <button title='{verb} AKIAIOSFODNN7EXAMPLE'>{verb} AKIAIOSFODNN7EXAMPLE</button><li>{}</ul>",
        link(verb), link("Other")
    )
}

#[track_caller]
fn assert_no_secret(text: &str) {
    SECRETS.iter().for_each(|secret| assert!(!text.contains(secret), "{secret} is in:\n{text}"));
}

#[test]
fn what_was_typed_stays_out_of_a_failures_report() {
    let page = "<form onsubmit=\"console.error('refused ' + this[0].value); this.reset(); return false\"><input></form>";
    Stage::new().failure_on(page, async |tab| {
        tab.find(By::Tag("input")).await?.send_keys("plainword" + Key::Enter).await?;
        panic!("{} was not accepted", SECRETS[0]);
    });
    let report =
        std::fs::read_to_string(format!("{}/similo/report.html", env!("CARGO_TARGET_TMPDIR"))).unwrap();
    assert_no_secret(&report);
    assert_says(&report, &["{typed} was not accepted"]);
}

#[test]
fn planted_secrets_go_nowhere() {
    let stage = Stage::new();
    let targets = [
        "#typed",
        "#pass",
        "#area",
        "#edit",
        "#line",
        "#key",
        "li:first-child a",
        "button",
        "li:first-child",
        "h1",
        "ul",
    ];
    for verb in ["Copy", "Duplicate"] {
        stage.on("", async |tab| {
            let url = tab.server.put("/t/9f8e7d6c5b4a", crate::server::document(&page(verb)));
            tab.goto(format!("{url}?q=queryword#key=fragmentword")).await?;
            tab.find(By::Id("typed")).await?.send_keys("plainword").await?;
            for (at, target) in targets.into_iter().enumerate() {
                locate!(format!("secret-{at}"), By::Css(target)).timeout(ONE_LOOK).await?;
            }
            assert_no_secret(
                &locate!("secret-any", By::Css("li *")).timeout(ONE_LOOK).await.unwrap_err().to_string(),
            );
            assert_no_secret(
                &locate!("secret-link", By::Css("a, code, button"))
                    .timeout(ONE_LOOK)
                    .await
                    .unwrap_err()
                    .to_string(),
            );
            Ok(())
        });
    }
    assert!(stage.pending("secret-6").is_some());
    for file in std::fs::read_dir(stage.path("")).unwrap() {
        let text = std::fs::read_to_string(file.unwrap().path()).unwrap();
        assert_no_secret(&text);
        assert!(!text.contains("127.0.0.1") && !text.contains("8443"));
    }
    for report in ["report.html", "report.json"] {
        let text =
            std::fs::read_to_string(format!("{}/similo/{report}", env!("CARGO_TARGET_TMPDIR"))).unwrap();
        assert_no_secret(&text);
    }
}

#[test]
fn what_the_page_echoes_of_a_tests_own_texts_is_not_remembered() {
    let stage = Stage::new();
    let echo =
        "<input id=q oninput='shown.value = value'> <output id=shown></output> <button id=save>Save</button>";
    stage.on(&format!("{echo}{}", table(&["Zebulon Quark", "Bob"])), async |tab| {
        tab.find(By::Id("q")).await?.send_keys("correct horse").await?;
        locate!("save-button").timeout(ONE_LOOK).await?;
        let row = locate!("row", By::Css("tbody tr")).containing("Zebulon Quark").timeout(ONE_LOOK).await?;
        locate!("delete-button").within(&row).timeout(ONE_LOOK).await.map(drop)
    });
    let stored = ["save-button", "row", "delete-button"].map(|name| stage.snapshot(name));
    assert!(!stored[0].contains("horse") && !stored[1..].concat().contains("Zebulon"), "{stored:#?}");
}
