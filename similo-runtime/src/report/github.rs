//! Annotations and a job summary for GitHub Actions.

use std::io::Write;
use std::path::Path;

use super::html::escape;
use super::{Entry, Outcome, refusal};
use crate::Result;
use crate::settings::ENVIRONMENT;
use crate::store::{Run, append_line};

/// The run's lock must be held.
pub fn annotate(run: &Run, workspace: &Path, entries: &[Entry]) -> Result<()> {
    for entry in entries.iter().filter(|entry| ENVIRONMENT.github_actions && entry.outcome != Outcome::Failed)
    {
        let annotation = annotation(entry, workspace);
        // nextest hides a passing test's output, so a later step can print the file.
        let file = run.output.join("annotations.txt");
        let is_first = !file.exists();
        append_line(&file, &annotation)?;
        if !ENVIRONMENT.process_per_test {
            std::io::stdout().write_all(format!("\n{annotation}\n").as_bytes()).ok();
        }
        if let Some(summary) = &ENVIRONMENT.github_summary {
            let heading = if is_first {
                "\n### Locators\n\n| | Locator | Where | What |\n|---|---|---|---|\n"
            } else {
                ""
            };
            let cells =
                [&entry.locator, &format!("{}:{}", entry.place.file, entry.place.line), &entry.summary]
                    .map(|text| markdown(text));
            append_line(summary, &format!("{heading}| {} | {} |", entry.outcome.word(), cells.join(" | ")))?;
        }
    }
    Ok(())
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
