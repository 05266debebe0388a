//! Joins the page script's modules into function bodies for WebDriver.

use std::sync::{Arc, LazyLock};

const TREE: &str = include_str!("script/tree.js");
const OWN: &str = include_str!("script/own.js");
const QUERY: &str = include_str!("script/query.js");
const FETCHING: &str = include_str!("script/fetch.js");
const COVERING: &[&str] = &[TREE, OWN, QUERY, include_str!("script/cover.js")];

pub type Script = LazyLock<Arc<str>>;

pub static LOOK: Script = LazyLock::new(|| {
    bundle(
        "look",
        &[
            TREE,
            OWN,
            QUERY,
            include_str!("script/context.js"),
            include_str!("script/containing.js"),
            include_str!("script/look.js"),
        ],
    )
});
pub static FETCH: Script = LazyLock::new(|| bundle("fetchElements", &[FETCHING]));
pub static UNIQUE: Script =
    LazyLock::new(|| bundle("firstUnique", &[TREE, QUERY, FETCHING, include_str!("script/unique.js")]));
pub static COVER: Script = LazyLock::new(|| bundle("cover", COVERING));
pub static UNCOVER: Script = LazyLock::new(|| bundle("uncover", COVERING));
pub static FRAME_PATH: Script = LazyLock::new(|| bundle("framePath", &[include_str!("script/frames.js")]));
pub static PICK: Script = LazyLock::new(|| bundle("pick", &[include_str!("script/pick.js")]));

/// Leaves `LOOK` in a document, where `LOOK_AGAIN` calls it for the price of a few bytes.
pub static PRELOAD: Script = LazyLock::new(|| {
    format!("Object.defineProperty(window, Symbol.for('similo.look'), {{ value() {{ {} }} }})", *LOOK).into()
});
pub static LOOK_AGAIN: Script = LazyLock::new(|| {
    "return window[Symbol.for('similo.look')]?.(arguments[0], arguments[1], arguments[2])".into()
});

/// A script is sent with every command, so comments and indentation are left out.
fn bundle(entry: &str, modules: &[&str]) -> Arc<str> {
    let is_code = |line: &&str| {
        let is_comment = line.starts_with("//")
            || line.starts_with('*')
            || (line.starts_with("/**") && !line.contains("*/ "));
        !line.is_empty() && !is_comment && !line.starts_with("import ")
    };
    let lines = modules.iter().flat_map(|module| module.lines()).map(str::trim).filter(is_code);
    let body: Vec<&str> = lines.map(|line| line.strip_prefix("export ").unwrap_or(line)).collect();
    format!("{}\nreturn {entry}(arguments[0], arguments[1], arguments[2]);", body.join("\n")).into()
}
