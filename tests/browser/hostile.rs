//! Pages that fight back.

use similo::prelude::*;

use crate::stage::*;

#[track_caller]
fn heals_beside(hostility: &str) {
    let page = |button: &str| format!("<button>Back</button>{button}{hostility}");
    assert_eq!(
        Stage::new()
            .carry(&page("<button data-old>Log in</button>"), &page("<button data-new>Sign in</button>")),
        Ok(true)
    );
}

#[test]
fn replaced_built_ins() {
    heals_beside(
        "<script>Array.prototype.toJSON = () => 'x'; Object.prototype.extra = 1; for (const name of ['map', 'filter', 'forEach', 'reduce', 'find', 'some']) Array.prototype[name] = () => { throw 1 }</script>",
    );
    heals_beside("<script>JSON = { stringify: () => 'broken', parse: () => null }</script>");
}

#[test]
fn fields_that_shadow_their_forms_properties() {
    // Shadowing `parentNode` or `documentElement` breaks chromedriver itself, in a plain `find` too.
    let names = [
        "id",
        "children",
        "parentElement",
        "nodeType",
        "firstChild",
        "localName",
        "getAttribute",
        "shadowRoot",
        "textContent",
        "matches",
        "querySelector",
        "scrollLeft",
        "isContentEditable",
    ];
    let fields: String = names.map(|name| format!("<input name={name}>")).concat();
    let form = |button: &str| {
        format!(
            "<form id=f>{fields}{button}</form><img name=body><img name=querySelectorAll><img name=createTreeWalker>"
        )
    };
    assert_eq!(
        Stage::new()
            .carry(&form("<button data-old>Log in</button>"), &form("<button data-new>Sign in</button>")),
        Ok(true)
    );
}

#[test]
fn duplicate_ids_in_quirks_mode() {
    Stage::new().on("", async |tab| {
        tab.goto(tab.server.put("/quirks", "<button id=x>Keep</button><button id=x>Drop</button>")).await?;
        assert_eq!(tab.run("return document.compatMode").await?, "BackCompat");
        for _ in 0..2 {
            assert_eq!(locate!("drop-button").await?.text().await?, "Drop");
        }
        Ok(())
    });
}

#[test]
fn deep_nesting_and_megabytes_of_text() {
    let page = |button: &str| {
        format!(
            "<p>{}</p><p style='word-break:break-all'>{}</p>{}{button}",
            "word ".repeat(400_000),
            "x".repeat(300_000),
            "<div>".repeat(500)
        )
    };
    let stage = Stage::new();
    assert_eq!(
        stage.carry(&page("<button data-old>Log in</button>"), &page("<button data-new>Sign in</button>")),
        Ok(true)
    );
    assert!(stage.snapshot("control").len() < 4000, "{}", stage.snapshot("control"));
}

#[test]
fn too_many_elements_are_refused() {
    Stage::new().on("<button>Log in</button><div hidden id=heap></div><script>heap.innerHTML = '<i></i>'.repeat(250001)</script>", async |_| {
        assert_says(&locate!("login-button").await.unwrap_err().to_string(), &["more than 250000 elements"]);
        Ok(())
    });
}

#[test]
fn the_timeout_ends_the_reading_of_a_large_page() {
    Stage::new().on("<button>Log in</button><div id=heap></div><script>heap.innerHTML = `<p>${'<i>o</i> '.repeat(99)}`.repeat(2400)</script>", async |tab| {
        tab.run("return heap.offsetHeight").await?;
        let error = locate!("login-button").timeout(std::time::Duration::from_millis(1)).await.unwrap_err();
        assert_says(&error.to_string(), &["within the timeout"]);
        Ok(())
    });
}

#[test]
fn an_open_alert_is_a_clear_error_and_stays_open() {
    Stage::new().on("<button onclick=\"alert('Sure?')\">Log in</button>", async |tab| {
        locate!("login-button").await?.click().await?;
        assert_says(
            &locate!("login-button").await.unwrap_err().to_string(),
            &["an alert is open, saying \"Sure?\"", "accept_alert"],
        );
        tab.accept_alert().await?;
        locate!("login-button").await.map(drop)
    });
}

#[test]
fn awkward_text_stays_text() {
    let texts = [
        r#"'it\'s "so": [a, {b}] # c \\'"#,
        r"'\n---\nformat: 9'",
        "'<b>&amp;</b> | ##[error]x'",
        r"'\x1b[31mred\x07\x7f\x85'",
        r"'\u202eevil\u200f שלום'",
        r"'👩‍👧 \ud800 x \udc00'",
        "'null'",
        "'- ? *a &b !c %d @e `f'",
        "'{n} {any} {'",
    ];
    for text in texts {
        let page = format!(
            "<button id=a></button><button id=b></button><script>a.textContent = a.title = {text}; b.textContent = 'other ' + {text}</script>"
        );
        let stage = Stage::new();
        stage.on(&page, async |_| locate!("odd", By::Id("a")).timeout(ONE_LOOK).await.map(drop));
        stage.on(&page, async |tab| {
            assert_eq!(id_of(locate!("odd").timeout(ONE_LOOK).await?).await, "a");
            tab.run("document.getElementById('a').remove()").await?;
            let message = locate!("odd").exact().timeout(ONE_LOOK).await.unwrap_err().to_string();
            assert!(
                !message.contains(|c: char| (c.is_control() && c != '\n') || c == '\u{202e}')
                    && !message.contains("##["),
                "{message:?}"
            );
            Ok(())
        });
        assert_eq!(stage.pending("odd"), None, "{text}");
    }
}
