//! Joins the page script's modules into function bodies for WebDriver.

use std::sync::{Arc, LazyLock};

use serde_json::Value;

const TREE: &str = include_str!("script/tree.js");
const OWN: &str = include_str!("script/own.js");
const QUERY: &str = concat!(include_str!("script/query.js"), include_str!("script/by.js"));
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
    include_str!("script/record.js"),
    include_str!("script/titles.js"),
    include_str!("script/companion.js"),
    include_str!("script/home.js"),
    include_str!("script/context.js"),
    include_str!("script/containing.js"),
    include_str!("script/table.js"),
    include_str!("script/flags.js"),
    include_str!("script/probe.js"),
    include_str!("script/survey.js"),
    include_str!("script/resolve.js"),
    include_str!("script/look.js"),
];
/// It runs at once, where the rest waits for its first use.
const LIVE: &[&str] = &[
    include_str!("script/live/clock.js"),
    include_str!("script/live/changes.js"),
    include_str!("script/live/novelty.js"),
    include_str!("script/live/timers.js"),
    include_str!("script/live/requests.js"),
    include_str!("script/live/listen.js"),
    include_str!("script/live/pulse.js"),
];
const ACT: &[&str] = &[
    include_str!("script/act/reply.js"),
    include_str!("script/act/state.js"),
    include_str!("script/act/obstacle.js"),
    include_str!("script/act/aim.js"),
    include_str!("script/act/guard.js"),
    include_str!("script/act/fill.js"),
    include_str!("script/act/select.js"),
    include_str!("script/act/upload.js"),
    include_str!("script/act/reveal.js"),
    include_str!("script/act/jobs.js"),
];
const KEY: &str = "Symbol.for('similo.reader')";
const ARGUMENTS: &str = "arguments[0], arguments[1], arguments[2], arguments[3]";

pub type Script = LazyLock<Arc<str>>;

/// For a document whose own scripts have yet to run.
pub static PRELOAD: Script = LazyLock::new(|| installer(true).into());
/// Calls the reader for the price of a few bytes, or returns null if the document has none.
pub static READ_AGAIN: Script = LazyLock::new(|| format!("return window[{KEY}]?.({ARGUMENTS})").into());
pub static READ: Script = LazyLock::new(|| format!("{}\n{}", installer(false), *READ_AGAIN).into());
pub static COVER: Script = LazyLock::new(|| bundle("cover", COVERING));
pub static COVER_TEXTS: Script = LazyLock::new(|| bundle("coverTexts", COVERING));
pub static UNCOVER: Script = LazyLock::new(|| bundle("uncover", COVERING));
pub static FRAME_PATH: Script = LazyLock::new(|| bundle("framePath", &[include_str!("script/frames.js")]));
pub static PICK: Script = LazyLock::new(|| bundle("pick", &[include_str!("script/pick.js")]));

/// Leaves the reader in a document. It is set up on its first call.
fn installer(is_first: bool) -> String {
    let (live, act, entry) = (joined(LIVE), joined(ACT), joined(&[include_str!("script/reader.js")]));
    let act = format!("const act = (() => {{\n{act}\nreturn act; }})();");
    let reader = format!(
        "(reader ??= (() => {{\n{}\n{act}\n{entry}\nreturn read; }})())({ARGUMENTS})",
        joined(READER)
    );
    let value = format!("Object.assign(function () {{ return {reader}; }}, {{ timers: ownTimers }})");
    let install = format!("let reader; Object.defineProperty(window, {KEY}, {{ value: {value} }});");
    format!("if (!window[{KEY}]) (() => {{\n{live}\nstartWatching({is_first});\n{install} }})();")
}

/// An expression. JSON is JavaScript, so the page's own `JSON` plays no part.
pub fn call_to_reader(job: &str, request: &Value, scope: &str) -> String {
    format!("window[{KEY}]?.('{job}', {request}, {scope}, null)")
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
    let body = body.join("\n");
    let mut pieces = body.split("/** @");
    pieces
        .next()
        .into_iter()
        .chain(pieces.map(|piece| piece.split_once("*/").map_or(piece, |(_, code)| code)))
        .collect()
}
