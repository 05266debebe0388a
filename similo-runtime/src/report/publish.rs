//! Gathers the entries of a whole run into `report.html` and `report.json`.

use std::fs;
use std::path::{Path, PathBuf};

use super::html::escape;
use super::log::{Event, Log, key};
use super::{Entry, github, html};
use crate::fingerprint::long_hash;
use crate::page::picture::Picture;
use crate::settings::Project;
use crate::store::{Attempt, Run, Snapshot, replace};
use crate::{Error, Result};

const TESTS_NAMED: usize = 5;

/// Adds a test's entries in place of those of its earlier attempts. Returns the page's path if there are any.
pub fn publish(
    run: &Run,
    project: &Project,
    attempt: &Attempt,
    entries: &[Entry],
) -> Result<Option<PathBuf>> {
    if entries.is_empty() && !(attempt.may_repeat() && Log::exists(run)) {
        return Ok(None);
    }
    let _lock = run.lock()?;
    let mut log = Log::read(run);
    if entries.is_empty() && !log.has_earlier(attempt) {
        return Ok(None);
    }
    log.add(attempt, entries)?;
    entries.iter().try_for_each(|entry| render(run, entry))?;
    let events = log.events();
    let [page, json] = ["report.html", "report.json"].map(|name| run.output.join(name));
    if events.is_empty() {
        [&page, &json].iter().for_each(|path| drop(fs::remove_file(path)));
    } else {
        let sections: String = events.iter().map(|event| section(run, event)).collect();
        let contents: Vec<_> = events.iter().map(|event| (&event.entry, event.key.clone())).collect();
        write(run, &page, &html::page(&contents, &sections))?;
        let listed: Vec<_> = events.iter().map(as_json).collect();
        write(run, &json, &format!("{:#}\n", serde_json::json!({ "format": 1, "entries": listed })))?;
    }
    github::annotate(run, &project.workspace, &events)?;
    Ok((!entries.is_empty()).then_some(page))
}

/// A section is rendered once, as its pictures are too large to parse again for every later entry.
/// Its tests are not all known yet, so a mark stands for them.
fn render(run: &Run, entry: &Entry) -> Result<()> {
    let key = key(entry);
    let path = section_path(run, &key);
    if path.exists() && entry.picture.is_none() {
        return Ok(());
    }
    write(run, &path, &html::section(&Entry { test: tests_mark(&key), ..entry.clone() }, &key))
}

fn section(run: &Run, event: &Event) -> String {
    let (named, others) = event.tests.split_at(event.tests.len().min(TESTS_NAMED));
    let more = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
    let rendered = fs::read_to_string(section_path(run, &event.key)).unwrap_or_default();
    rendered.replace(&tests_mark(&event.key), &escape(&format!("{}{more}", named.join(", "))))
}

fn section_path(run: &Run, key: &str) -> PathBuf {
    run.folder.join(format!("{key}.html"))
}

fn tests_mark(key: &str) -> String {
    format!("tests-of-{key}")
}

fn as_json(event: &Event) -> serde_json::Value {
    let mut entry = serde_json::json!(event.entry);
    entry["tests"] = event.tests.clone().into();
    entry
}

/// Someone may be reading the report while the run goes on.
fn write(run: &Run, path: &Path, text: &str) -> Result<()> {
    let draft = run.folder.join("draft");
    fs::write(&draft, text)
        .and_then(|()| replace(&draft, path))
        .map_err(|cause| Error::file("write", path, cause))
}

/// Keeps a control's picture for the day that it heals. Losing it loses nothing else.
pub fn remember_picture(snapshot: &Snapshot, digest: &str, picture: &Picture) {
    let path = picture_path(snapshot, digest);
    path.parent().map(fs::create_dir_all);
    fs::write(path, serde_json::to_string(picture).unwrap_or_default()).ok();
}

pub fn recall_picture(snapshot: &Snapshot, digest: &str) -> Option<Picture> {
    serde_json::from_slice(&fs::read(picture_path(snapshot, digest)).ok()?).ok()
}

fn picture_path(snapshot: &Snapshot, digest: &str) -> PathBuf {
    let key = long_hash(&format!("{} {digest}", snapshot.project.relative(&snapshot.path)));
    snapshot.project.output.join(".pictures").join(format!("{key}.json"))
}
