//! What a test has found so far. Nothing is stored until it is known to have passed.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::report::{self, Entry, Outcome, say};
use crate::settings::{Destination, OnHeal, Project, Settings};
use crate::site::Place;
use crate::store::{Cause, Proposal, Run, Snapshot, Usage};
use crate::{Error, ErrorKind, Result};

pub struct Ledger {
    pub test: String,
    pub project: Arc<Project>,
    /// Looks share it. A search of other frames moves the session, so it holds it alone.
    pub frame_turns: tokio::sync::RwLock<()>,
    on_heal: OnHeal,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    usages: BTreeMap<PathBuf, Tracked>,
    entries: Vec<Entry>,
    /// Errors that fail the test even if its body ignored them.
    fatal: Vec<String>,
}

struct Tracked {
    snapshot: Snapshot,
    usage: Usage,
    /// How many matches and proposals have been stored, once any call to `store` has seen it.
    stored: Option<(usize, usize)>,
}

impl Tracked {
    /// What has been found since the last time, if anything.
    fn take_news(&mut self) -> Option<(Snapshot, Usage)> {
        let counts = Some((self.usage.matched.len(), self.usage.proposals.len()));
        let before = std::mem::replace(&mut self.stored, counts);
        let proposals = || self.usage.proposals[before.map_or(0, |(_, proposals)| proposals)..].to_vec();
        (before != counts)
            .then(|| (self.snapshot.clone(), Usage { proposals: proposals(), ..self.usage.clone() }))
    }
}

impl Ledger {
    pub fn new(test: &str, project: Arc<Project>, settings: &Settings) -> Self {
        // A clean run needs nothing from `target/`, so an error here waits until there is something to write.
        Run::join(&project.output).ok();
        Self {
            test: test.into(),
            project,
            on_heal: settings.on_heal,
            frame_turns: Default::default(),
            state: Mutex::default(),
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn with_usage<T>(&self, snapshot: &Snapshot, work: impl FnOnce(&mut Usage) -> T) -> T {
        let new = || Tracked {
            snapshot: snapshot.clone(),
            usage: Usage { test: self.test.clone(), ..Usage::default() },
            stored: None,
        };
        work(&mut self.state().usages.entry(snapshot.path.clone()).or_insert_with(new).usage)
    }

    pub fn note(&self, entry: Entry) {
        self.state().entries.push(Entry { test: self.test.clone(), ..entry });
    }

    pub fn note_fatal(&self, message: String) {
        let fatal = &mut self.state().fatal;
        if !fatal.contains(&message) {
            fatal.push(message);
        }
    }

    pub fn note_failure(&self, mut entry: Entry, place: Place, message: &str) {
        let is_cause = |known: &&Entry| known.outcome == Outcome::Refused && message.contains(&known.summary);
        if let Some(refusal) = self.state().entries.iter().rfind(is_cause) {
            entry.summary = format!("`{}` was refused", refusal.locator);
        }
        self.note(Entry { place, ..entry });
    }

    /// Stores a pick at once, so that it is kept whatever becomes of the test.
    pub fn store_pick(&self, snapshot: &Snapshot, proposal: Proposal) -> Result<()> {
        let run = Run::join(&self.project.output)?;
        let _lock = run.lock()?;
        snapshot.commit(
            &run,
            Usage { test: self.test.clone(), proposals: vec![proposal], ..Usage::default() },
            true,
        )
    }

    /// Stores what the test has found since the last call, and says so. An error fails the test.
    pub fn store(&self, passed: bool) -> Result<()> {
        let usages: Vec<_> = self.state().usages.values_mut().filter_map(Tracked::take_news).collect();
        let mut entries = std::mem::take(&mut self.state().entries);
        let mut fatal = std::mem::take(&mut self.state().fatal);
        let proposals = || {
            usages.iter().flat_map(|(snapshot, usage)| {
                usage.proposals.iter().map(move |proposal| (snapshot, proposal))
            })
        };
        let mut stored = passed && fatal.is_empty();
        if let Err(error) = self
            .commit(&usages, stored)
            .or_else(|error| if proposals().next().is_some() { Err(error) } else { Ok(()) })
        {
            fatal.push(error.to_string());
            stored = false;
        }
        let unreviewed: Vec<String> = proposals()
            .filter(|(_, proposal)| self.fails_test(proposal))
            .map(|(snapshot, proposal)| unreviewed(snapshot, proposal))
            .collect();
        entries.iter_mut().for_each(|entry| entry.test_passed = stored && unreviewed.is_empty());
        let report = self.publish(&entries).map_or_else(
            |error| format!("; no report: {error}"),
            |path| path.map(|path| format!("; report: {path}")).unwrap_or_default(),
        );
        for (snapshot, proposal) in proposals()
            .filter(|(_, proposal)| proposal.cause != Cause::Refreshed && !self.fails_test(proposal))
        {
            let line =
                format!("{} `{}` at {}: {}", verb(proposal), snapshot.name, proposal.place, proposal.summary);
            let report = if proposal.cause == Cause::Captured { "" } else { &report };
            match proposal.destination {
                _ if proposal.cause == Cause::Picked => {}
                _ if !stored => eprintln!("similo: {line}; not stored, as the test failed"),
                Destination::InPlace => {
                    say(&format!("{line}; wrote {}{report}", snapshot.project.relative(&snapshot.path)))
                }
                Destination::Pending => say(&format!("{line}; run `cargo insta review`{report}")),
                Destination::Withheld => say(&format!("{line}; not stored{report}")),
            }
        }
        if !report.is_empty() && (!stored || !unreviewed.is_empty()) {
            eprintln!("similo: {}", &report[2..]);
        } else if let Some(entry) = entries.first().filter(|entry| {
            entries.iter().all(|other| other.outcome == entry.outcome) && entry.outcome == Outcome::Refused
        }) {
            say(&format!("refused `{}` at {}, and the test went on{report}", entry.locator, entry.place));
        }
        fatal.extend(unreviewed);
        if fatal.is_empty() { Ok(()) } else { Err(Error::new(ErrorKind::Snapshot, fatal.join("\n\n"))) }
    }

    fn fails_test(&self, proposal: &Proposal) -> bool {
        let is_waived = self.project.policy.force_pass
            || (self.on_heal == OnHeal::Warn && proposal.cause != Cause::Captured);
        proposal.destination == Destination::Withheld && !is_waived
    }

    fn commit(&self, usages: &[(Snapshot, Usage)], passed: bool) -> Result<()> {
        if usages.is_empty() {
            return Ok(());
        }
        let run = Run::join(&self.project.output)?;
        let _lock = run.lock()?;
        if passed {
            usages.iter().try_for_each(|(snapshot, usage)| snapshot.check(&run, usage))?;
        }
        for (snapshot, usage) in usages {
            let mut usage = usage.clone();
            usage.proposals.retain(|proposal| passed && proposal.cause != Cause::Picked);
            snapshot.commit(&run, usage, passed)?;
        }
        Ok(())
    }

    fn publish(&self, entries: &[Entry]) -> Result<Option<String>> {
        if entries.is_empty() {
            return Ok(None);
        }
        let run = Run::join(&self.project.output)?;
        let _lock = run.lock()?;
        Ok(Some(self.project.relative(&report::publish(&run, &self.project, entries)?)))
    }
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

fn unreviewed(snapshot: &Snapshot, proposal: &Proposal) -> String {
    let (name, place, path) = (&snapshot.name, &proposal.place, snapshot.project.relative(&snapshot.path));
    let (problem, help) = match proposal.cause {
        Cause::Captured => (
            format!("`{name}` has no snapshot"),
            format!("run `cargo test` on your machine, and commit the snapshot {path}"),
        ),
        _ => (
            format!("`{name}` was {} and has not been reviewed", verb(proposal)),
            format!(
                "run `cargo insta test --review` on your machine and commit {path}, or set SIMILO_ON_HEAL=warn"
            ),
        ),
    };
    format!("error: {problem}\n  --> {place}\n   | {}\n   = help: {help}", proposal.summary)
}
