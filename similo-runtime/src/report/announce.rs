//! What the terminal is told when a test ends.

use super::Entry;
use super::log::key;
use super::say;
use crate::settings::{Destination, Project};
use crate::store::{Cause, Proposal, Run, Snapshot};

pub struct Announcer<'a> {
    pub project: &'a Project,
    /// Where the report is, or why there is none. `None` if the test added nothing to it.
    pub report: Option<&'a str>,
}

impl Announcer<'_> {
    pub fn proposal(&self, snapshot: &Snapshot, proposal: &Proposal, is_stored: bool) {
        if matches!(proposal.cause, Cause::Refreshed | Cause::Picked) {
            return;
        }
        let (verb, summary) = (verb(proposal), &proposal.summary);
        let line = format!("{verb} `{}` at {}: {summary}", snapshot.name, proposal.place);
        if !is_stored {
            return eprintln!("similo: {line}; not stored, as the test failed");
        }
        let next = match proposal.destination {
            Destination::InPlace => format!("wrote {}", self.project.relative(&snapshot.path)),
            Destination::Pending => how_to_review(snapshot),
            Destination::Withheld => "not stored".into(),
        };
        let report = self.report.filter(|_| proposal.cause != Cause::Captured);
        let topic = format!("{verb} {} {summary}", snapshot.path.display());
        self.say_once(&topic, &format!("{line}; {next}"), report);
    }

    pub fn handled_refusal(&self, entry: &Entry) {
        let line = format!("refused `{}` at {}, and the test went on", entry.locator, entry.place);
        self.say_once(&format!("handled {}", key(entry)), &line, self.report);
    }

    /// libtest shows this with the rest of a failed test's output.
    pub fn failure(&self) {
        if let Some(report) = self.report {
            eprintln!("similo: {report}");
        }
    }

    /// Many tests may share a control.
    fn say_once(&self, topic: &str, line: &str, report: Option<&str>) {
        if Run::join(&self.project.output).ok().is_none_or(|run| run.is_first_with(topic)) {
            say(&report.map_or(line.into(), |report| format!("{line}; {report}")));
        }
    }
}

/// The error for a proposal that may not be stored, as in CI.
pub fn unreviewed(snapshot: &Snapshot, proposal: &Proposal) -> String {
    let (name, project) = (&snapshot.name, &snapshot.project);
    let (place, path) = (&proposal.place, project.relative(&snapshot.path));
    let test = project.command("cargo test");
    let (problem, help) = if proposal.cause == Cause::Captured {
        (
            format!("`{name}` has no snapshot"),
            format!("run `{test}` on your machine, and commit the snapshot {path}"),
        )
    } else {
        let review = if project.is_searched_by_insta(&snapshot.path) {
            project.command("cargo insta test --review")
        } else {
            test
        };
        (
            format!("`{name}` was {} and has not been reviewed", verb(proposal)),
            format!("run `{review}` on your machine and commit {path}, or set SIMILO_ON_HEAL=warn"),
        )
    };
    format!("error: {problem}\n  --> {place}\n   | {}\n   = help: {help}", proposal.summary)
}

fn how_to_review(snapshot: &Snapshot) -> String {
    let project = &snapshot.project;
    if project.is_searched_by_insta(&snapshot.path) {
        return format!("run `{}`", project.command("cargo insta review"));
    }
    let path = project.relative(&snapshot.path);
    format!("cargo-insta looks only inside packages, so accept it by renaming {path}.new to {path}")
}

fn verb(proposal: &Proposal) -> &'static str {
    match proposal.cause {
        Cause::Captured => "captured",
        Cause::Healed => "healed",
        Cause::Changed => "changed",
        Cause::Picked => "picked",
        Cause::Refreshed => "refreshed",
    }
}
