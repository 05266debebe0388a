//! What a test has found so far. Nothing is stored until it is known to have passed.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::fingerprint::Redacted;
use crate::report::{self, Announcer, Entry, Outcome, unreviewed};
use crate::settings::{Destination, ENVIRONMENT, OnHeal, Project, Settings};
use crate::site::Place;
use crate::store::{Attempt, Cause, Proposal, Run, Snapshot, Usage, is_whole_run, keep_every_snapshot};
use crate::{Error, ErrorKind, Result};

pub struct Ledger {
    pub test: String,
    pub project: Arc<Project>,
    /// Looks share it. A search of other frames moves the session, so it holds it alone.
    pub frame_turns: tokio::sync::RwLock<()>,
    attempt: Attempt,
    on_heal: OnHeal,
    whole_run: Option<bool>,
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
        if let Ok(run) = Run::join(&project.output)
            && ENVIRONMENT.insta_references.is_some()
            && !settings.whole_run.unwrap_or_else(is_whole_run)
        {
            keep_every_snapshot(&run, &settings.locators);
        }
        Self {
            test: test.into(),
            attempt: Attempt::at(format!("{} {test}", project.package.display())),
            project,
            on_heal: settings.on_heal,
            whole_run: settings.whole_run,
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
            usage: Usage { test: self.test.clone(), attempt: self.attempt.clone(), ..Usage::default() },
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

    /// A refusal that ended the test has an entry already, so its message is not repeated.
    pub fn note_failure(&self, mut entry: Entry, place: Place, was_refused: bool) {
        let is_cause = |known: &&Entry| was_refused && known.outcome == Outcome::Refused;
        if let Some(refusal) = self.state().entries.iter().rfind(is_cause) {
            entry.summary = Redacted::vouched(format!("`{}` was refused", refusal.locator));
        }
        self.note(Entry { place, ..entry });
    }

    /// Stores a pick at once, so that it is kept whatever becomes of the test.
    pub fn store_pick(&self, snapshot: &Snapshot, proposal: Proposal) -> Result<()> {
        let run = Run::join(&self.project.output)?;
        let _lock = run.lock()?;
        snapshot.commit(
            &run,
            Usage {
                test: self.test.clone(),
                attempt: self.attempt.clone(),
                proposals: vec![proposal],
                ..Usage::default()
            },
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
        let report = match self.publish(&entries) {
            Ok(path) => path.map(|path| format!("report: {path}")),
            Err(error) => Some(format!("no report: {error}")),
        };
        let announcer = Announcer { project: &self.project, report: report.as_deref() };
        for (snapshot, proposal) in proposals().filter(|(_, proposal)| !self.fails_test(proposal)) {
            announcer.proposal(snapshot, proposal, stored);
        }
        if !stored || !unreviewed.is_empty() {
            announcer.failure();
        } else if let Some(entry) = entries.first()
            && entries.iter().all(|entry| entry.outcome == Outcome::Refused)
        {
            announcer.handled_refusal(entry);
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
            for proposal in usage.proposals.iter_mut().filter(|proposal| !self.may_replace(proposal)) {
                proposal.replaces.clear();
            }
            snapshot.commit(&run, usage, passed)?;
        }
        Ok(())
    }

    /// A run that leaves tests out cannot know that none of them needs the old fingerprint.
    fn may_replace(&self, proposal: &Proposal) -> bool {
        !matches!(proposal.cause, Cause::Healed | Cause::Changed)
            || self.whole_run.unwrap_or_else(is_whole_run)
    }

    fn publish(&self, entries: &[Entry]) -> Result<Option<String>> {
        let run = match Run::join(&self.project.output) {
            Err(_) if entries.is_empty() => return Ok(None),
            joined => joined?,
        };
        let page = report::publish(&run, &self.project, &self.attempt, entries)?;
        Ok(page.map(|path| self.project.relative(&path)))
    }
}
