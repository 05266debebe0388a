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

/// The ways in which a page may echo a text.
fn echo(random: &mut fastrand::Rng, secret: &str) -> String {
    let slug = secret.replace(' ', "-");
    match random.u8(..11) {
        0 => format!("<p>{}</p>", secret.to_uppercase()),
        1 => format!("<h2>Hello, {secret}</h2>"),
        2 => format!("<a href='/u/{slug}?q={slug}#{}'>Profile</a>", secret.replace(' ', "%20")),
        3 => format!(
            "<button id=row-{slug} class='is-{}' name=f_{slug}>Edit</button>",
            secret.replace(' ', "")
        ),
        4 => format!(
            "<button data-testid={slug} title='Copy {secret}' data-action={slug}><i class=icon-{slug}>&nbsp;</i></button>"
        ),
        5 => format!("<label>{secret} <input placeholder='{secret}'></label>"),
        6 => secret.split(' ').map(|word| format!("<button>{word}</button>")).collect(),
        7 => format!("<p>{} {secret}</p>", "long ".repeat(random.usize(8..20))),
        8 => format!(
            "<table><tr><th>{secret}<th>B<tr><td>{secret}<td><button>Drop</button><tr><td>Other<td><button>Drop</button></table>"
        ),
        9 => format!(
            "<div role=dialog id={slug}><img alt='{secret}' width=9 height=9><p>{secret} 123456</p><button>OK</button></div>"
        ),
        _ => format!("<form><input aria-label=Code><input type=submit value='Use {secret}'></form>"),
    }
}

/// The ways in which an ignored container may be reached.
fn reach(random: &mut fastrand::Rng, secret: &str) -> String {
    match random.u8(..5) {
        0 => format!("<b class=private id=k>{secret}</b><button aria-labelledby=k>Copy</button>"),
        1 => format!("<label class=private for=f>{secret}</label><input id=f>"),
        2 => format!("<p id=l hidden>Key <b class=private>{secret}</b></p><input aria-labelledby=l>"),
        3 => format!("<button>Show <img class=private alt='{secret}' title='{secret}'></button>"),
        _ => format!(
            "<form><h2 class=private>{secret}</h2><input><button class=private>{secret}</button></form>"
        ),
    }
}

#[test]
fn secrets_planted_anywhere_stay_in_the_page() {
    for seed in 0..6 {
        let mut random = fastrand::Rng::with_seed(seed);
        let words: Vec<String> = (0..5)
            .map(|_| {
                (0..3)
                    .flat_map(|_| {
                        [random.choice(['k', 'v', 'z', 'q', 'x']), random.choice(['a', 'i', 'o', 'u'])]
                    })
                    .flatten()
                    .collect()
            })
            .collect();
        let (typed, ignored) = (words[..random.usize(1..5)].join(" "), &words[4]);
        let page: String = (0..8)
            .map(|at| if at % 4 == 0 { reach(&mut random, ignored) } else { echo(&mut random, &typed) })
            .collect();
        let (stage, mut said) = (Stage::new().with("ignore", r#"[".private"]"#), String::new());
        stage.on(&format!("<input id=typed>{page}"), async |tab| {
            let field = tab.find(By::Id("typed")).await?;
            match seed % 3 {
                0 => field.send_keys(&typed).await?,
                1 => tab.action_chain().send_keys_to_element(&field, &*typed).perform().await?,
                _ => {
                    for key in typed.chars() {
                        field.send_keys(key.to_string()).await?;
                    }
                }
            }
            for at in 1..=tab.find_all(By::XPath("//a|//button|//input|//p|//h2")).await?.len() {
                let by = By::XPath(format!("(//a|//button|//input|//p|//h2)[{at}]"));
                said.extend(
                    locate!(format!("part-{at}"), by)
                        .timeout(ONE_LOOK)
                        .await
                        .err()
                        .map(|error| error.to_string()),
                );
            }
            for css in ["a, button", "input", "p, h2, td"] {
                said.extend(
                    locate!("several", By::Css(css))
                        .timeout(ONE_LOOK)
                        .await
                        .err()
                        .map(|error| error.to_string()),
                );
            }
            Ok(())
        });
        said.extend(
            std::fs::read_dir(stage.path(""))
                .unwrap()
                .map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()),
        );
        said +=
            &std::fs::read_to_string(format!("{}/similo/report.json", env!("CARGO_TARGET_TMPDIR"))).unwrap();
        assert!(said.contains("{typed}"));
        for secret in typed.split(' ').chain([&**ignored]) {
            let leak = said.lines().find(|line| line.to_lowercase().contains(secret));
            assert_eq!(leak, None, "seed {seed}, {secret}");
        }
    }
}

#[test]
fn a_hash_does_not_give_away_the_code_that_tells_rows_apart() {
    let page = |codes: [&str; 2]| {
        codes
            .map(|code| {
                format!(
                    "<li>{code} <button {}>Revoke</button>",
                    if code == "640218" { "data-it" } else { "" }
                )
            })
            .concat()
    };
    let stage = Stage::having(&page(["915733", "640218"]));
    let snapshot = stage.snapshot("control");
    let hashes: Vec<_> = snapshot.lines().filter_map(|line| line.trim().strip_prefix("hash: ")).collect();
    assert!(!hashes.is_empty() && hashes.iter().all(|hash| hash.trim_matches('\'').len() <= 2), "{snapshot}");
    stage.fate(&page(["640218", "915733"])).is_silent();
    stage.fate(&page(["377051", "915733"])).is_refused("");
}

#[test]
fn an_echo_is_left_out_however_the_page_formats_it() {
    for (typed, echo, sign) in [
        ("Renée Böckler", "renee-bockler", "bockler"),
        ("Zoë Müllerstraße", "zoe-mullerstrae", "mullerstrae"),
        ("quillonberg", "<b>qui</b>llonberg", "llonberg"),
        ("73519", "73,519", "519"),
        ("5558675309", "(555) 867-5309", "867"),
        ("Quixotebramble", "Quixoteb", "uixote"),
    ] {
        let stage = Stage::new();
        stage.on(
            &format!("<input id=in aria-label=Entry><div>Noted: {echo} <button id=go>Keep</button></div>"),
            async |tab| {
                tab.find(By::Id("in")).await?.send_keys(typed).await?;
                locate!("keep", By::Id("go")).await.map(drop)
            },
        );
        let snapshot = stage.snapshot("keep");
        assert!(
            snapshot.contains("{typed}")
                && !snapshot.contains(&format!("{sign}\""))
                && !snapshot.contains(echo),
            "{snapshot}"
        );
    }
}

#[test]
fn the_host_of_a_typed_address_is_an_echo_too() {
    let stage = Stage::new();
    stage.on("<input><button>Join quokkaworks.example</button>", async |tab| {
        tab.find(By::Tag("input")).await?.send_keys("ida@quokkaworks.example").await?;
        locate!("control", By::Tag("button")).await.map(drop)
    });
    assert!(!stage.snapshot("control").contains("quokkaworks"));
}

#[test]
fn an_ignored_cell_stays_out_of_its_rows_buttons() {
    let page = |name: &str| {
        format!(
            "<table><tr><td>Plot nine<td class=private>{name}<td><button data-it aria-label='Edit {name}' title='Change {name}'>✎</button></table>"
        )
    };
    let stage = Stage::new().with("ignore", r#"[".private"]"#);
    stage.on(&page("Ottoline Yew"), async |_| locate!("control", By::Css("[data-it]")).await.map(drop));
    assert!(!stage.snapshot("control").contains("Ottoline"));
    stage.fate(&page("Quenby Larch")).is_silent();
}
