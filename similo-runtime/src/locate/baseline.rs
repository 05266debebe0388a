//! What a search compares the page with: the snapshot, and what this test and this process have found since.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::builder::Query;
use super::witness;
use crate::context::Ledger;
use crate::fingerprint::{Extent, Fingerprint};
use crate::report::Entry;
use crate::store::{Cause, Proposal, Snapshot};
use crate::verdict::Standing;
use crate::{Error, Result};

#[derive(Clone, Copy, PartialEq)]
pub enum Authority {
    /// There is no snapshot yet.
    Nobody,
    Snapshot,
    /// A `By` that no fingerprint was captured with. It is never overruled.
    By,
}

/// Where a fingerprint comes from.
#[derive(Clone)]
pub enum Origin {
    Accepted,
    /// This test captured it, or healed to it.
    Proposed(Cause),
    /// Another test of this process healed to it.
    Shared(Box<SharedHeal>),
}

#[derive(Clone)]
pub struct SharedHeal {
    /// It only holds on the page where it was found, by the same rules.
    pub address: String,
    pub threshold: f32,
    pub proposal: Proposal,
    pub entry: Entry,
}

pub struct Baseline {
    pub authority: Authority,
    /// As the query sees them. Accepted fingerprints come first.
    pub fingerprints: Vec<Fingerprint>,
    pub standings: Vec<Standing>,
    /// For each fingerprint, its origin and how it is stored.
    pub sources: Vec<(Origin, Fingerprint)>,
    pub by: Option<String>,
    /// The test has located this name before.
    pub is_repeat: bool,
    pub has_captured: bool,
    /// The address at which the test last found it with this `By`.
    pub seen_at: Option<String>,
}

pub fn shared_heals() -> MutexGuard<'static, BTreeMap<PathBuf, Vec<SharedHeal>>> {
    static HEALS: Mutex<BTreeMap<PathBuf, Vec<SharedHeal>>> = Mutex::new(BTreeMap::new());
    HEALS.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Baseline {
    pub fn load(
        query: &Query,
        snapshot: &Snapshot,
        ledger: &Ledger,
        may_heal: bool,
        threshold: f32,
    ) -> Result<Self> {
        let by = query.by.as_ref().map(witness::hash);
        let accepted = snapshot.fingerprints()?;
        let (proposals, has_matched, seen_at) = ledger.with_usage(snapshot, |usage| {
            (usage.proposals.clone(), !usage.matched.is_empty(), usage.seen_at.get(&by).cloned())
        });
        // A capture is the baseline for the rest of its test, whatever other tests write meanwhile.
        let has_captured = proposals.iter().any(|proposal| proposal.cause == Cause::Captured);
        let is_repeat = has_matched || !proposals.is_empty();
        let is_repicked = |fingerprint: &Fingerprint| {
            proposals.iter().any(|it| it.cause == Cause::Picked && it.replaces.contains(fingerprint))
        };
        let accepted = accepted.iter().filter(|fingerprint| !has_captured && !is_repicked(fingerprint));
        let mut sources: Vec<_> =
            accepted.map(|fingerprint| (Origin::Accepted, fingerprint.clone())).collect();
        let shared = shared_heals().get(&snapshot.path).filter(|_| may_heal).cloned().unwrap_or_default();
        let applies = |heal: &SharedHeal| {
            heal.threshold == threshold
                && sources.iter().any(|(_, fingerprint)| heal.proposal.replaces.contains(fingerprint))
        };
        let is_own =
            |heal: &SharedHeal| proposals.iter().any(|own| own.fingerprint == heal.proposal.fingerprint);
        let shared: Vec<_> = shared.into_iter().filter(|heal| applies(heal) && !is_own(heal)).collect();
        for proposal in proposals
            .into_iter()
            .filter(|it| it.cause != Cause::Refreshed && (may_heal || it.cause != Cause::Healed))
        {
            sources.extend(
                proposal
                    .fingerprint
                    .into_iter()
                    .map(|fingerprint| (Origin::Proposed(proposal.cause), fingerprint)),
            );
        }
        sources.extend(
            shared
                .into_iter()
                .map(|heal| (heal.proposal.fingerprint[0].clone(), heal))
                .map(|(fingerprint, heal)| (Origin::Shared(heal.into()), fingerprint)),
        );

        if let Some((_, fingerprint)) =
            sources.first().filter(|(_, fingerprint)| (fingerprint.extent != Extent::One) != query.is_list())
        {
            let (stored, asked) = if fingerprint.extent == Extent::One {
                ("one element", "a list")
            } else {
                ("a list", "one element")
            };
            let help = format!(
                "use two names, or delete {} to capture it again",
                snapshot.project.relative(&snapshot.path)
            );
            return Err(Error::setup(format!(
                "`{}` is stored as {stored}, but asked for as {asked}\n  --> {}\nhelp: {help}",
                query.name,
                query.site.place()
            )));
        }
        let has_its_by = |fingerprint: &Fingerprint| by.is_some() && fingerprint.by == by;
        // What a new `By` chose is not yet something that it may be healed from.
        let is_active = |(origin, fingerprint): &(Origin, Fingerprint)| {
            !matches!(origin, Origin::Proposed(Cause::Changed)) && (by.is_none() || has_its_by(fingerprint))
        };
        let authority = match sources.iter().any(is_active) {
            true => Authority::Snapshot,
            false if sources.is_empty() => Authority::Nobody,
            false => Authority::By,
        };
        sources.retain(|source| {
            if authority == Authority::By {
                !matches!(source.0, Origin::Shared(_))
            } else {
                is_active(source) || has_its_by(&source.1)
            }
        });
        let fingerprints = sources
            .iter()
            .map(
                |(_, fingerprint)| {
                    if query.any_text { fingerprint.clone().with_any_text() } else { fingerprint.clone() }
                },
            )
            .collect();
        let standing = |(origin, _): &(Origin, Fingerprint)| match origin {
            Origin::Shared(heal) => Standing::Borrowed(heal.address.clone()),
            Origin::Proposed(Cause::Healed) => Standing::Proposed,
            _ => Standing::Accepted,
        };
        let standings = sources.iter().map(standing).collect();
        Ok(Self { authority, fingerprints, standings, sources, by, is_repeat, has_captured, seen_at })
    }
}
