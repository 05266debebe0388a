//! Annotations and a job summary for GitHub Actions.

use std::fs;
use std::io::Write;
use std::path::Path;

use super::html::escape;
use super::log::Event;
use super::{Entry, Outcome, refusal};
use crate::settings::ENVIRONMENT;
use crate::store::Run;
use crate::{Error, Result};

/// GitHub drops a step's whole summary if it is over 1 MiB.
const SUMMARY_BYTES: usize = 256 * 1024;

/// Brings them up to date with all that the run has to report. Its lock must be held.
pub fn annotate(run: &Run, workspace: &Path, events: &[Event]) -> Result<()> {
    if !ENVIRONMENT.github_actions {
        return Ok(());
    }
    let events: Vec<&Event> = events.iter().filter(|event| event.entry.outcome != Outcome::Failed).collect();
    let mut annotations = String::new();
    for event in &events {
        let annotation = annotation(&event.entry, workspace) + "\n";
        if !ENVIRONMENT.process_per_test && run.is_first_with(&event.key) {
            std::io::stdout().write_all(format!("\n{annotation}").as_bytes()).ok();
        }
        annotations += &annotation;
    }
    // nextest hides a passing test's output and may retry a failing one, so a later step prints the file.
    let write =
        |path: &Path, text: &str| fs::write(path, text).map_err(|cause| Error::file("write", path, cause));
    write(&run.output.join("annotations.txt"), &annotations)?;
    let Some(summary) = &ENVIRONMENT.github_summary else { return Ok(()) };
    // Other commands of the step write there too, so this run's part lies between two marks.
    let mark = format!("\n<!-- similo {} -->\n", run.folder.file_name().unwrap_or_default().display());
    let written = fs::read_to_string(summary).unwrap_or_default();
    let mut parts = written.splitn(3, &mark);
    let (before, after) = (parts.next().unwrap_or_default(), parts.nth(1).unwrap_or_default());
    write(summary, &format!("{before}{mark}{}{mark}{after}", table(&events)))
}

fn table(events: &[&Event]) -> String {
    if events.is_empty() {
        return String::new();
    }
    let mut table =
        String::from("\n### Locators\n\n| | Locator | Where | What | Tests |\n|---|---|---|---|---|\n");
    for (shown, Event { entry, tests, .. }) in events.iter().enumerate() {
        if table.len() > SUMMARY_BYTES {
            return format!("{table}\nThe report has {} more.\n", events.len() - shown);
        }
        let place = format!("{}:{}", entry.place.file, entry.place.line);
        let cells = [&*entry.locator, &place, &entry.summary].map(markdown).join(" | ");
        table += &format!("| {} | {cells} | {} |\n", entry.outcome.word(), tests.len());
    }
    table
}

fn annotation(entry: &Entry, workspace: &Path) -> String {
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let level = match entry.outcome {
        Outcome::Refused if entry.test_passed => "notice",
        Outcome::Refused => "error",
        _ => "warning",
    };
    // GitHub wants the path from the root of the repository.
    let inside = ENVIRONMENT
        .github_workspace
        .as_ref()
        .and_then(|root| workspace.strip_prefix(root).ok())
        .unwrap_or(Path::new(""));
    let file = inside.join(&entry.place.file).to_string_lossy().replace('\\', "/");
    let title = format!("similo {} {}", entry.outcome.word(), entry.locator);
    let message = if entry.outcome == Outcome::Refused {
        refusal(entry)
    } else {
        format!("`{}`: {}", entry.locator, entry.summary)
    };
    format!(
        "::{level} file={},line={},col={},title={}::{}",
        property(&file),
        entry.place.line,
        entry.place.column,
        property(&title),
        data(&message)
    )
}

/// Character references stay text in Markdown.
fn markdown(text: &str) -> String {
    let reference =
        |c: char| if "\\`*_[]|~!$@\n".contains(c) { format!("&#{};", c as u32) } else { c.into() };
    format!("<code>{}</code>", escape(text).chars().map(reference).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_summary_stays_within_githubs_limit() {
        let entry = Entry { locator: "x".repeat(160), ..Entry::default() };
        let event = Event { key: String::new(), entry, tests: Vec::new() };
        let table = table(&vec![&event; 10_000]);
        assert!(table.len() < 1024 * 1024 && table.ends_with(" more.\n"));
    }
}
