//! Joins the page script's modules into function bodies for WebDriver.

use std::sync::{Arc, LazyLock};

use serde_json::Value;

const TREE: &str = include_str!("script/tree.js");
const OWN: &str = include_str!("script/own.js");
const QUERY: &str = include_str!("script/query.js");
const VISIBILITY: &str = include_str!("script/visibility.js");
const BOXLESS: &str = include_str!("script/boxless.js");
const ROLE: &str = include_str!("script/role.js");
const COVERING: &[&str] = &[TREE, VISIBILITY, BOXLESS, OWN, ROLE, QUERY, include_str!("script/cover.js")];
const READER: &[&str] = &[
    TREE,
    VISIBILITY,
    BOXLESS,
    OWN,
    ROLE,
    QUERY,
    include_str!("script/label.js"),
    include_str!("script/loading.js"),
    include_str!("script/home.js"),
    include_str!("script/context.js"),
    include_str!("script/containing.js"),
    include_str!("script/table.js"),
    include_str!("script/flags.js"),
    include_str!("script/probe.js"),
    include_str!("script/survey.js"),
    include_str!("script/resolve.js"),
    include_str!("script/look.js"),
    include_str!("script/reader.js"),
];
const KEY: &str = "Symbol.for('similo.reader')";
const ARGUMENTS: &str = "arguments[0], arguments[1], arguments[2], arguments[3]";

pub type Script = LazyLock<Arc<str>>;

/// Leaves the reader in a document. It is set up on its first call.
pub static PRELOAD: Script = LazyLock::new(|| {
    let reader = format!("(reader ??= (() => {{\n{}\nreturn read; }})())({ARGUMENTS})", joined(READER));
    format!("if (!window[{KEY}]) {{ let reader; Object.defineProperty(window, {KEY}, {{ value() {{ return {reader}; }} }}); }}").into()
});
/// Calls the reader for the price of a few bytes, or returns null if the document has none.
pub static READ_AGAIN: Script = LazyLock::new(|| format!("return window[{KEY}]?.({ARGUMENTS})").into());
pub static READ: Script = LazyLock::new(|| format!("{}\n{}", *PRELOAD, *READ_AGAIN).into());
pub static COVER: Script = LazyLock::new(|| bundle("cover", COVERING));
pub static COVER_TEXTS: Script = LazyLock::new(|| bundle("coverTexts", COVERING));
pub static UNCOVER: Script = LazyLock::new(|| bundle("uncover", COVERING));
pub static FRAME_PATH: Script = LazyLock::new(|| bundle("framePath", &[include_str!("script/frames.js")]));
pub static PICK: Script = LazyLock::new(|| bundle("pick", &[include_str!("script/pick.js")]));

/// An expression. JSON is JavaScript, so the page's own `JSON` plays no part.
pub fn call_to_reader(job: &Value, request: &Value) -> String {
    format!("window[{KEY}]?.({job}, {request}, null, null)")
}

fn bundle(entry: &str, modules: &[&str]) -> Arc<str> {
    format!("{}\nreturn {entry}({ARGUMENTS});", joined(modules)).into()
}

/// A script may be sent with every command, so comments and indentation are left out.
fn joined(modules: &[&str]) -> String {
    let is_code = |line: &&str| {
        let is_comment = line.starts_with("//")
            || line.starts_with('*')
            || (line.starts_with("/**") && !line.contains("*/ "));
        !line.is_empty() && !is_comment && !line.starts_with("import ")
    };
    let lines = modules.iter().flat_map(|module| module.lines()).map(str::trim).filter(is_code);
    let body: Vec<&str> = lines.map(|line| line.strip_prefix("export ").unwrap_or(line)).collect();
    body.join("\n")
}
