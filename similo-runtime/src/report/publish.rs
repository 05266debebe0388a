//! Gathers the entries of a whole run into `report.html` and `report.json`.

use std::fs;
use std::path::PathBuf;

use super::{Entry, github, html};
use crate::fingerprint::long_hash;
use crate::page::picture::Picture;
use crate::settings::Project;
use crate::store::{Run, Snapshot, append_line};
use crate::{Error, Result};

const PICTURED: usize = 3;

/// Adds a test's entries, and returns the page's path. The run's lock must be held.
pub fn publish(run: &Run, project: &Project, entries: &[Entry]) -> Result<PathBuf> {
    // Someone may be reading the report while the run goes on.
    let write = |path: &PathBuf, text: &str| {
        let draft = run.folder.join("draft");
        fs::write(&draft, text)
            .and_then(|()| fs::rename(&draft, path))
            .map_err(|cause| Error::file("write", path, cause))
    };
    let index = run.folder.join("entries");
    // Each entry is rendered once, as its pictures are too large to parse again for every later one.
    let section = |key: &str| run.folder.join(format!("{key}.html"));
    for entry in entries {
        let line = serde_json::to_string(entry).unwrap_or_default();
        // Of the many tests that heal one shared control in the same way, the first few show pictures.
        let same = format!(
            "\"outcome\":\"{}\",\"locator\":{}",
            entry.outcome.word(),
            serde_json::Value::from(&*entry.locator)
        );
        let is_repeat = !entry.locator.is_empty()
            && fs::read_to_string(&index).unwrap_or_default().matches(&same).count() >= PICTURED;
        let plain = is_repeat.then(|| Entry { picture: None, picture_at_capture: None, ..entry.clone() });
        let key = long_hash(&line);
        write(&section(&key), &html::section(plain.as_ref().unwrap_or(entry), &key))?;
        append_line(&index, &format!("{key} {line}"))?;
    }
    let lines = fs::read_to_string(&index).map_err(|cause| Error::file("read", &index, cause))?;
    let mut all: Vec<(Entry, &str)> = lines
        .lines()
        .filter_map(|line| line.split_once(' '))
        .filter_map(|(key, line)| Some((serde_json::from_str(line).ok()?, key)))
        .collect();
    all.sort_by(|(a, first), (b, second)| {
        (a.outcome, &a.locator, &a.test, first).cmp(&(b.outcome, &b.locator, &b.test, second))
    });
    all.dedup_by_key(|(_, key)| *key);
    let sections: String = all.iter().filter_map(|(_, key)| fs::read_to_string(section(key)).ok()).collect();
    let contents: Vec<_> = all.iter().map(|(entry, key)| (entry, key.to_string())).collect();
    let page = run.output.join("report.html");
    write(&page, &html::page(&contents, &sections))?;
    let json =
        serde_json::json!({ "format": 1, "entries": all.iter().map(|(entry, _)| entry).collect::<Vec<_>>() });
    write(&run.output.join("report.json"), &format!("{json:#}\n"))?;
    github::annotate(run, &project.workspace, entries)?;
    Ok(page)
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
