//! One locator's files: its snapshot, and the pending one beside it.

use std::collections::BTreeMap;
use std::io::ErrorKind::NotFound;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::{fs, io};

use super::format::{Header, read_file, write_file};
use super::journal::{Cause, Journal, Proposal, Usage};
use super::{Run, append_line, name_problem, write_atomically};
use crate::fingerprint::words::Words;
use crate::fingerprint::{Fingerprint, Identity, Syntax};
use crate::fingerprint::{describe, quoted};
use crate::settings::{Destination, ENVIRONMENT, Project};
use crate::site::Place;
use crate::{Error, ErrorKind, Result};

#[derive(Clone)]
pub struct Snapshot {
    pub name: String,
    pub path: PathBuf,
    pub project: Arc<Project>,
}

impl Snapshot {
    pub fn named(name: &str, folder: &Path, project: Arc<Project>) -> Result<Self> {
        static SPELLINGS: Mutex<BTreeMap<String, PathBuf>> = Mutex::new(BTreeMap::new());
        if let Some(problem) = name_problem(name) {
            return Err(Error::setup(format!("{} cannot name a locator: {problem}", quoted(name))));
        }
        let snapshot = Self { name: name.into(), path: folder.join(format!("{name}.snap")), project };
        let mut spellings = SPELLINGS.lock().unwrap_or_else(PoisonError::into_inner);
        let folded = |path: &Path| path.to_string_lossy().to_lowercase();
        let is_new = !spellings.contains_key(&folded(&snapshot.path));
        if is_new {
            snapshot.check_spelling()?;
        }
        for path in
            snapshot.path.ancestors().take(name.split('/').count()).collect::<Vec<_>>().into_iter().rev()
        {
            let known = spellings.entry(folded(path)).or_insert_with(|| path.into());
            if known != path {
                return Err(snapshot.collision(known));
            }
        }
        // `cargo insta test --unreferenced` takes any snapshot that is not listed for unused.
        if let Some(list) = ENVIRONMENT.insta_references.as_ref().filter(|_| is_new) {
            append_line(list, &snapshot.path.to_string_lossy())?;
        }
        Ok(snapshot)
    }

    /// The accepted fingerprints, which are none before the first capture.
    pub fn fingerprints(&self) -> Result<Arc<[Fingerprint]>> {
        type Parsed = (String, Arc<[Fingerprint]>);
        static PARSED: Mutex<BTreeMap<PathBuf, Parsed>> = Mutex::new(BTreeMap::new());
        let text = match fs::read_to_string(&self.path) {
            Err(cause) if cause.kind() == NotFound => return Ok([].into()),
            read => read.map_err(|cause| self.damaged(cause))?,
        };
        let mut parsed = PARSED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, fingerprints)) = parsed.get(&self.path).filter(|(known, _)| *known == text) {
            return Ok(fingerprints.clone());
        }
        let fingerprints: Arc<[Fingerprint]> =
            read_file(&text).map_err(|cause| self.damaged(cause))?.1.into();
        parsed.insert(self.path.clone(), (text, fingerprints.clone()));
        Ok(fingerprints)
    }

    /// Where this run captured it, if it did.
    pub fn captured_at(&self, run: &Run) -> Option<Place> {
        let proposals = Journal::read(run, &self.path).usages.into_iter().flat_map(|usage| usage.proposals);
        proposals.filter(|proposal| proposal.cause == Cause::Captured).map(|proposal| proposal.place).next()
    }

    /// Fails if the usage cannot be stored. The run's lock must be held.
    pub fn check(&self, run: &Run, usage: &Usage) -> Result<()> {
        if usage.proposals.is_empty() {
            return Ok(());
        }
        self.check_spelling()?;
        let journal = Journal::read(run, &self.path);
        let captures = journal
            .usages
            .iter()
            .chain([usage])
            .flat_map(|usage| &usage.proposals)
            .filter(|it| it.cause == Cause::Captured);
        let ours =
            || usage.proposals.iter().filter(|it| matches!(it.cause, Cause::Captured | Cause::Changed));
        let mut pairs = captures.flat_map(|first| ours().map(move |second| (first, second)));
        let Some((first, second)) =
            pairs.find(|(a, b)| a.place != b.place && !are_alike(&a.fingerprint[0], &b.fingerprint[0]))
        else {
            return Ok(());
        };
        let at = |proposal: &Proposal| {
            format!("  --> {}: {}", proposal.place, describe(&proposal.fingerprint[0].hints))
        };
        Err(Error::setup(format!(
            "`{}` names two different controls\n{}\n{}\nhelp: give each a name of its own",
            self.name,
            at(first),
            at(second)
        )))
    }

    /// Notes the usage and brings the files up to date with the whole run. The run's lock must be held.
    pub fn commit(&self, run: &Run, usage: Usage, passed: bool) -> Result<()> {
        let test = usage.test.clone();
        let mut journal = Journal::read(run, &self.path);
        journal.add(usage)?;
        let mut fingerprints = self.fingerprints()?.to_vec();
        let copy = self.in_workspace().unwrap_or_else(|_| format!("{}.snap.new", self.name).into());
        let copy = run.output.join("proposed").join(copy);
        if journal.usages.iter().all(|usage| usage.proposals.is_empty()) {
            fs::remove_file(&copy).ok();
        }
        for destination in [Destination::InPlace, Destination::Pending, Destination::Withheld] {
            let Some(header) = self.header(&journal, destination) else { continue };
            let before = std::mem::take(&mut fingerprints);
            fingerprints = journal.apply(destination, before.clone());
            let text = write_file(&header, &fingerprints);
            match destination {
                Destination::InPlace if fingerprints == before => {}
                Destination::InPlace => write_atomically(&self.path, &text)?,
                Destination::Pending => write_if_changed(&self.pending_path()?, &text)?,
                Destination::Withheld => {}
            }
            if destination != Destination::InPlace {
                write_if_changed(&copy, &text)?;
            }
        }
        let writes_files = self.project.policy.change != Destination::Withheld;
        if passed && writes_files && journal.proposals(Destination::Pending).next().is_none() {
            self.withdraw(&test)?;
        }
        Ok(())
    }

    pub fn pending_path(&self) -> Result<PathBuf> {
        match &ENVIRONMENT.insta_pending_dir {
            Some(folder) => Ok(folder.join(self.in_workspace()?)),
            None => Ok(self.path.with_extension("snap.new")),
        }
    }

    /// The pending snapshot's path from the root of the workspace.
    fn in_workspace(&self) -> Result<PathBuf> {
        let outside = |_| {
            Error::setup(format!(
                "{} is outside the workspace, so INSTA_PENDING_DIR has no place for it",
                self.path.display()
            ))
        };
        let mut path = PathBuf::new();
        self.path
            .components()
            .for_each(|part| if part.as_os_str() == ".." { _ = path.pop() } else { path.push(part) });
        Ok(path.strip_prefix(&self.project.workspace).map_err(outside)?.with_extension("snap.new"))
    }

    fn header(&self, journal: &Journal, destination: Destination) -> Option<Header> {
        let (_, first) = journal.proposals(destination).next()?;
        let mut header = Header {
            source: first.place.file.clone(),
            expression: format!("locate!({})", quoted(&self.name)),
            ..Header::default()
        };
        if destination != Destination::InPlace {
            let mut summaries: Vec<&str> =
                journal.proposals(destination).map(|(_, proposal)| &*proposal.summary).collect();
            summaries.sort_unstable();
            summaries.dedup();
            (header.description, header.assertion_line) =
                (Some(summaries.join("; ")), Some(first.place.line));
            header.similo_tests = journal.proposals(destination).map(|(test, _)| test.into()).collect();
            header.similo_tests.dedup();
        }
        Some(header)
    }

    /// Takes a test off an earlier run's pending snapshot, which goes when no test is left on it.
    fn withdraw(&self, test: &str) -> Result<()> {
        let path = self.pending_path()?;
        let Some((mut header, fingerprints)) =
            fs::read_to_string(&path).ok().and_then(|text| read_file(&text).ok())
        else {
            return Ok(());
        };
        let writers = header.similo_tests.len();
        header.similo_tests.retain(|writer| writer != test);
        match header.similo_tests.len() {
            left if left == writers => Ok(()),
            0 => fs::remove_file(&path).map_err(|cause| Error::file("remove", &path, cause)),
            _ => write_atomically(&path, &write_file(&header, &fingerprints)),
        }
    }

    /// Fails if a file or folder on the way differs from the name only in case.
    fn check_spelling(&self) -> Result<()> {
        for path in self.path.ancestors().take(self.name.split('/').count()) {
            let (Some(folder), Some(name)) = (path.parent(), path.file_name().and_then(|name| name.to_str()))
            else {
                break;
            };
            let folded = name.to_lowercase();
            for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
                let other = entry.file_name().to_string_lossy().replace(".snap.new", ".snap");
                if other != name && other.len() == name.len() && other.to_lowercase() == folded {
                    return Err(self.collision(&entry.path()));
                }
            }
        }
        Ok(())
    }

    fn collision(&self, other: &Path) -> Error {
        let other = self.project.relative(other);
        Error::setup(format!(
            "`{}` differs only in case from {other}, and they would collide on macOS and Windows\nhelp: spell both the same way",
            self.name
        ))
    }

    fn damaged(&self, cause: impl std::fmt::Display) -> Error {
        let path = self.project.relative(&self.path);
        Error::new(
            ErrorKind::Snapshot,
            format!(
                "error: cannot read {path}: {cause}\nhelp: restore it from git, or delete it to capture the control again"
            ),
        )
    }
}

fn write_if_changed(path: &Path, text: &str) -> Result<()> {
    let is_written: io::Result<bool> = fs::read_to_string(path).map(|known| known == text);
    if is_written.unwrap_or(false) { Ok(()) } else { write_atomically(path, text) }
}

fn are_alike(a: &Fingerprint, b: &Fingerprint) -> bool {
    let names = |fingerprint: &Fingerprint| {
        let naming = Identity::PROPERTIES.into_iter().filter(|property| property.syntax() != Syntax::Keyword);
        Words::of(&naming.map(|property| &*fingerprint.identity[property]).collect::<Vec<_>>().join(" "))
    };
    let (ours, theirs) = (names(a), names(b));
    a.kind() == b.kind() && (ours.hashes.iter().any(|&word| theirs.has(word)) || a.identity == b.identity)
}
