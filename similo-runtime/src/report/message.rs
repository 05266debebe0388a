//! What the terminal shows.

use std::io::Write;

use super::Entry;
use crate::settings::ENVIRONMENT;
use crate::store::append_line;

const STORED_SHOWN: usize = 2;

/// Reads like a rustc error.
pub fn refusal(entry: &Entry) -> String {
    let problem = if entry.wanted_gone {
        format!("`{}` is not gone", entry.locator)
    } else {
        format!("cannot locate `{}`", entry.locator)
    };
    let mut lines =
        vec![format!("error: {problem}: {}", entry.summary), format!("  --> {}", entry.place), "   |".into()];
    lines.push(format!("   | page: {}", entry.url));
    lines.extend(entry.facts.iter().map(|fact| format!("   | {fact}")));
    lines.extend(entry.stored.iter().take(STORED_SHOWN).map(|stored| format!("   | stored: {stored}")));
    if !entry.candidates.is_empty() {
        lines.push("   | nearest:".into());
    }
    for (at, candidate) in entry.candidates.iter().enumerate() {
        lines.push(format!("   |   {}. {}", at + 1, candidate.element));
        let details = Some(&candidate.lost_because)
            .filter(|reason| !reason.is_empty())
            .into_iter()
            .chain(&candidate.selector);
        lines.extend(details.map(|detail| format!("   |      {detail}")));
    }
    lines.push("   |".into());
    lines.extend(entry.help.iter().map(|help| format!("   = help: {help}")));
    lines.join("\n")
}

/// Prints a line that shows even for a passing test.
pub fn say(line: &str) {
    // cargo-insta prints these at the end, under nextest too.
    let is_passed_on = ENVIRONMENT
        .insta_warnings
        .as_ref()
        .is_some_and(|file| append_line(file, &format!("similo: {line}")).is_ok());
    if !is_passed_on {
        say_now(line);
    }
}

/// libtest captures `eprintln!`, but not the stream itself.
pub fn say_now(line: &str) {
    std::io::stderr().write_all(format!("similo: {line}\n").as_bytes()).ok();
}
