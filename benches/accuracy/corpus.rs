//! The cases of the page corpus.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::Result;

#[derive(Clone, Deserialize)]
pub struct Case {
    #[serde(skip)]
    pub application: String,
    pub old: PathBuf,
    pub new: PathBuf,
    pub target: String,
    /// Empty where the control is gone.
    pub accept: Vec<String>,
    #[serde(default)]
    pub remove: Vec<String>,
    pub name: String,
    pub kind: Option<String>,
    #[serde(skip)]
    pub is_reversed: bool,
}

impl Case {
    pub fn is_trap(&self) -> bool {
        self.application == "traps"
    }

    /// Undoing a redesign is a redesign too, with other look-alikes and other elements left in the gap.
    fn reversed(&self) -> Option<Self> {
        let target = vec![self.target.clone()];
        Some(Self {
            old: self.new.clone(),
            new: self.old.clone(),
            target: self.accept.first()?.clone(),
            accept: target.clone(),
            remove: target,
            is_reversed: true,
            ..self.clone()
        })
    }
}

/// The cases, then each present one from its new page to its old.
pub fn in_both_directions(cases: Vec<Case>) -> Vec<Case> {
    let mut reversed: Vec<Case> = cases.iter().filter_map(Case::reversed).collect();
    reversed.sort_by(|a, b| (&a.old, &a.new).cmp(&(&b.old, &b.new)));
    [cases, reversed].concat()
}

/// In the order of their pages, so that each is loaded once.
pub fn read(folder: &Path) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for entry in fs::read_dir(folder).map_err(|cause| format!("cannot read {}: {cause}", folder.display()))? {
        let application = std::path::absolute(entry?.path())?;
        let path = application.join("cases.jsonl");
        if !path.is_file() {
            continue;
        }
        for (at, line) in fs::read_to_string(&path)?
            .trim_start_matches('\u{feff}')
            .lines()
            .enumerate()
            .filter(|(_, line)| !line.trim().is_empty())
        {
            let case: Case = serde_json::from_str(line)
                .map_err(|cause| format!("{}:{}: {cause}", path.display(), at + 1))?;
            let name = application.file_name().unwrap_or_default().to_string_lossy().into();
            let case = Case {
                old: application.join(&case.old),
                new: application.join(&case.new),
                application: name,
                ..case
            };
            if let Some(missing) = [&case.old, &case.new].into_iter().find(|page| !page.is_file()) {
                return Err(
                    format!("{}:{}: there is no page {}", path.display(), at + 1, missing.display()).into()
                );
            }
            cases.push(case);
        }
    }
    cases.sort_by(|a, b| (&a.old, &a.new).cmp(&(&b.old, &b.new)));
    if cases.is_empty() {
        Err(format!("no folder in {} has a cases.jsonl with cases", folder.display()).into())
    } else {
        Ok(cases)
    }
}
