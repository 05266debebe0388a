//! The entries of a whole run, kept in a file that its processes share.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Entry, Outcome};
use crate::Result;
use crate::fingerprint::long_hash;
use crate::store::{Attempt, Run, append_line};

#[derive(Serialize, Deserialize)]
struct Line {
    attempt: Attempt,
    /// `None` only says that the attempt took place.
    entry: Option<Entry>,
}

/// One thing that happened, however many tests it happened to.
pub struct Event {
    pub key: String,
    /// That of the first test by name.
    pub entry: Entry,
    pub tests: Vec<String>,
}

/// The run's lock must be held while it is used.
pub struct Log {
    path: PathBuf,
    lines: Vec<Line>,
}

impl Log {
    pub fn read(run: &Run) -> Self {
        let path = run.folder.join("entries");
        let text = fs::read_to_string(&path).unwrap_or_default();
        Self { path, lines: text.lines().filter_map(|line| serde_json::from_str(line).ok()).collect() }
    }

    pub fn exists(run: &Run) -> bool {
        run.folder.join("entries").exists()
    }

    pub fn has_earlier(&self, attempt: &Attempt) -> bool {
        self.lines.iter().any(|line| attempt.repeats(&line.attempt))
    }

    pub fn add(&mut self, attempt: &Attempt, entries: &[Entry]) -> Result<()> {
        for entry in std::iter::once(None).chain(entries.iter().cloned().map(Some)) {
            let line = Line { attempt: attempt.clone(), entry };
            append_line(&self.path, &serde_json::json!(line).to_string())?;
            self.lines.push(line);
        }
        Ok(())
    }

    /// In the order of the report. Only the last attempt at a test counts.
    pub fn events(self) -> Vec<Event> {
        let last: BTreeMap<String, Attempt> =
            self.lines.iter().map(|line| (line.attempt.test.clone(), line.attempt.clone())).collect();
        let current = self.lines.into_iter().filter(|line| !last[&line.attempt.test].repeats(&line.attempt));
        let mut entries: Vec<Entry> = current.filter_map(|line| line.entry).collect();
        entries.sort_by(|a, b| (a.outcome, &a.locator, &a.test).cmp(&(b.outcome, &b.locator, &b.test)));
        let mut events: Vec<Event> = Vec::new();
        for entry in entries {
            let key = key(&entry);
            match events.iter_mut().find(|event| event.key == key) {
                Some(event) => event.tests.push(entry.test),
                None => events.push(Event { key, tests: vec![entry.test.clone()], entry }),
            }
        }
        events.iter_mut().for_each(|event| event.tests.dedup());
        events
    }
}

/// The same for the entries of one event. A heal is one wherever it is met, but each refusal has its own line to fix.
pub fn key(entry: &Entry) -> String {
    let particulars = match entry.outcome {
        Outcome::Refused => format!("{} {}", entry.place, entry.test_passed),
        Outcome::Failed => entry.test.clone(),
        _ => String::new(),
    };
    long_hash(&format!("{} {} {} {particulars}", entry.outcome.word(), entry.locator, entry.summary))
}
