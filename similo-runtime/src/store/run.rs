//! One `cargo test` or nextest run, across its threads, test binaries and processes.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::{append_line, runner};
use crate::fingerprint::long_hash;
use crate::settings::ENVIRONMENT;
use crate::{Error, Result};

/// What a run leaves in `target/similo/` for people.
const RESULTS: [&str; 5] = ["report.html", "report.json", "annotations.txt", "proposed", "offers"];
const FORGOTTEN_AFTER: Duration = Duration::from_secs(6 * 60 * 60);

#[derive(Clone)]
pub struct Run {
    /// `target/similo`.
    pub output: PathBuf,
    /// The run's own notes.
    pub folder: PathBuf,
}

/// One try at one test. A runner that retries a test starts a new process for it, in the same run.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Attempt {
    pub test: String,
    /// `None` under `cargo test`, which retries nothing.
    process: Option<u32>,
}

impl Attempt {
    pub fn at(test: String) -> Self {
        Self { test, process: ENVIRONMENT.run_id.as_ref().map(|_| std::process::id()) }
    }

    pub fn may_repeat(&self) -> bool {
        self.process.is_some()
    }

    pub fn repeats(&self, earlier: &Self) -> bool {
        self.test == earlier.test && self.process != earlier.process
    }
}

impl Run {
    /// The first test of a run to ask clears the results of the one before.
    pub fn join(output: &Path) -> Result<Self> {
        static JOINED: Mutex<BTreeMap<PathBuf, Run>> = Mutex::new(BTreeMap::new());
        let mut joined = JOINED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(run) = joined.get(output) {
            return Ok(run.clone());
        }
        let runs = output.join(".runs");
        let mut run = Self { output: output.into(), folder: runs.clone() };
        let _lock = run.lock()?;
        let id = ENVIRONMENT.run_id.clone().map_or_else(|| id_by_parent(&runs), Ok)?;
        run.folder = runs.join(long_hash(&id));
        if !run.folder.exists() {
            let stale = fs::read_dir(&runs)
                .into_iter()
                .flatten()
                .flatten()
                .map(|entry| entry.path())
                .filter(|path| is_old(path));
            for path in stale.chain(RESULTS.map(|name| output.join(name))) {
                fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path)).ok();
            }
            fs::create_dir_all(&run.folder).map_err(|cause| Error::file("create", &run.folder, cause))?;
        }
        joined.insert(output.into(), run.clone());
        Ok(run)
    }

    /// True for the first of the run's tests to ask about a topic, and whenever that cannot be told.
    pub fn is_first_with(&self, topic: &str) -> bool {
        let marked = File::create_new(self.folder.join(format!("{}.said", long_hash(topic))));
        !marked.is_err_and(|cause| cause.kind() == std::io::ErrorKind::AlreadyExists)
    }

    /// Held while snapshots or the report are read and written back.
    pub fn lock(&self) -> Result<File> {
        let path = self.output.join(".runs.lock");
        let file = fs::create_dir_all(self.output.join(".runs")).and_then(|()| File::create(&path));
        file.and_then(|file| file.lock().map(|()| file)).map_err(|cause| Error::file("lock", &path, cause))
    }
}

/// Cargo starts each test binary once, so under one parent a binary that comes again begins a new run.
fn id_by_parent(runs: &Path) -> Result<String> {
    let parent = runner::name();
    let path = runs.join(format!("parent-{parent}"));
    let program = std::env::current_exe().unwrap_or_default().display().to_string();
    let known = fs::read_to_string(&path)
        .ok()
        .filter(|known| !is_old(&path) && known.lines().all(|line| line != program));
    if let Some(id) = known.as_ref().and_then(|known| known.lines().next()) {
        return append_line(&path, &program).map(|()| id.into());
    }
    let id = format!("{parent} {:?}", SystemTime::now());
    fs::write(&path, format!("{id}\n{program}\n")).map_err(|cause| Error::file("write", &path, cause))?;
    Ok(id)
}

fn is_old(path: &Path) -> bool {
    path.metadata()
        .and_then(|file| file.modified())
        .is_ok_and(|time| time.elapsed().is_ok_and(|age| age > FORGOTTEN_AFTER))
}
