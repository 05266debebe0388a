//! What the tests of one run found out about a snapshot. Its files follow from this, in any order of tests.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Attempt, Run, append_line, read_fingerprints, write_fingerprints};
use crate::Result;
use crate::fingerprint::{Fingerprint, Redacted, long_hash};
use crate::settings::Destination;
use crate::site::Place;

#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
pub enum Cause {
    Captured,
    Healed,
    /// A `By` other than the stored one chose another element.
    Changed,
    Picked,
    /// Only its hints are new.
    Refreshed,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Proposal {
    pub cause: Cause,
    pub destination: Destination,
    pub place: Place,
    /// What changed, in words.
    pub summary: Redacted,
    #[serde(with = "as_text")]
    pub fingerprint: Vec<Fingerprint>,
    /// The fingerprint that it takes over from, if any.
    #[serde(with = "as_text")]
    pub replaces: Vec<Fingerprint>,
}

/// One test's use of one snapshot.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Usage {
    pub test: String,
    pub attempt: Attempt,
    /// The digests of the fingerprints that it found unchanged.
    pub matched: BTreeSet<String>,
    pub proposals: Vec<Proposal>,
    /// For the hash of each `By`, the address at which it was last found. This never leaves the process.
    #[serde(skip)]
    pub seen_at: BTreeMap<Option<String>, String>,
}

pub struct Journal {
    path: PathBuf,
    /// By test name.
    pub usages: Vec<Usage>,
}

impl Journal {
    pub fn read(run: &Run, snapshot: &Path) -> Self {
        let path = run.folder.join(format!("{}.jsonl", long_hash(&snapshot.to_string_lossy())));
        // A line that a killed test left unfinished is as if that test had not run.
        let lines = std::fs::read_to_string(&path).unwrap_or_default();
        let mut journal = Self { path, usages: Vec::new() };
        lines
            .lines()
            .filter_map(|line| serde_json::from_str(line).ok())
            .for_each(|usage| journal.insert(usage));
        journal
    }

    pub fn add(&mut self, usage: Usage) -> Result<()> {
        // A match is noted once, so that a thousand tests that share a control have one line to read.
        if usage.proposals.is_empty()
            && !self.usages.iter().any(|known| usage.attempt.repeats(&known.attempt))
            && usage
                .matched
                .iter()
                .all(|digest| self.usages.iter().any(|known| known.matched.contains(digest)))
        {
            return Ok(());
        }
        append_line(&self.path, &format!("\n{}", serde_json::json!(usage)))?;
        self.insert(usage);
        Ok(())
    }

    /// A retry takes back what the test's earlier attempts proposed.
    fn insert(&mut self, usage: Usage) {
        let earlier = self.usages.iter_mut().filter(|known| usage.attempt.repeats(&known.attempt));
        earlier.for_each(|known| known.proposals.clear());
        self.usages.insert(self.usages.partition_point(|known| known.test <= usage.test), usage);
    }

    pub fn proposals(&self, destination: Destination) -> impl Iterator<Item = (&str, &Proposal)> {
        let all = self
            .usages
            .iter()
            .flat_map(|usage| usage.proposals.iter().map(|proposal| (&*usage.test, proposal)));
        all.filter(move |(_, proposal)| proposal.destination == destination)
    }

    /// A proposal replaces its fingerprint, unless the run also found that fingerprint. Then both stay.
    pub fn apply(&self, destination: Destination, mut fingerprints: Vec<Fingerprint>) -> Vec<Fingerprint> {
        let proposed = self
            .usages
            .iter()
            .flat_map(|usage| &usage.proposals)
            .flat_map(|proposal| &proposal.fingerprint)
            .map(Fingerprint::digest);
        let found: BTreeSet<String> =
            self.usages.iter().flat_map(|usage| usage.matched.iter().cloned()).chain(proposed).collect();
        // Of the proposals for one fingerprint, the first test's by name stands for all.
        let mut seen = BTreeSet::new();
        let digests = |proposal: &Proposal| match &proposal.fingerprint[..] {
            // A `By` vouches for its element in any home, so tests that capture it at once need one fingerprint.
            [new] if proposal.cause == Cause::Captured && new.by.is_some() => vec![new.digest_of_identity()],
            _ => proposal.fingerprint.iter().chain(&proposal.replaces).map(Fingerprint::digest).collect(),
        };
        let distinct: Vec<_> =
            self.proposals(destination).filter(|(_, proposal)| seen.insert(digests(proposal))).collect();
        for (_, proposal) in distinct.into_iter().rev() {
            for old in &proposal.replaces {
                let is_stored = fingerprints.iter().any(|fingerprint| fingerprint.digest() == old.digest());
                if !found.contains(&old.digest())
                    || matches!(proposal.cause, Cause::Picked | Cause::Refreshed)
                {
                    fingerprints.retain(|fingerprint| fingerprint.digest() != old.digest());
                } else if !is_stored {
                    fingerprints.push(old.clone());
                }
            }
            for new in &proposal.fingerprint {
                fingerprints.retain(|fingerprint| fingerprint.digest() != new.digest());
                fingerprints.push(new.clone());
            }
        }
        fingerprints.sort_by_cached_key(Fingerprint::digest);
        fingerprints
    }
}

mod as_text {
    use std::sync::{Mutex, PoisonError};

    use serde::{Deserializer, Serializer, de};

    use super::*;

    pub fn serialize<S: Serializer>(fingerprints: &[Fingerprint], serializer: S) -> Result<S::Ok, S::Error> {
        (!fingerprints.is_empty()).then(|| write_fingerprints(fingerprints)).serialize(serializer)
    }

    /// A thousand tests may heal one shared control in the same way, so each text is parsed once.
    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Fingerprint>, D::Error> {
        static PARSED: Mutex<BTreeMap<String, Vec<Fingerprint>>> = Mutex::new(BTreeMap::new());
        let Some(text) = Option::<String>::deserialize(deserializer)? else { return Ok(Vec::new()) };
        let mut parsed = PARSED.lock().unwrap_or_else(PoisonError::into_inner);
        if !parsed.contains_key(&text) {
            parsed.insert(text.clone(), read_fingerprints(&text).map_err(de::Error::custom)?);
        }
        Ok(parsed[&text].clone())
    }
}
