//! The snapshots that a refusal offers. They are kept under `target/`, where cargo-insta does not look.

use std::path::Path;

use super::format::{Header, write_file};
use super::{Run, Snapshot, write_atomically};
use crate::Result;
use crate::fingerprint::{Fingerprint, Redacted, long_hash, quoted};
use crate::site::Place;

pub struct Offer {
    pub summary: Redacted,
    /// The whole snapshot, as it would be once accepted.
    pub fingerprints: Vec<Fingerprint>,
}

impl Snapshot {
    /// Writes the offers, and returns the command that takes the first into a review.
    pub fn offer(&self, output: &Path, place: &Place, offers: &[Offer]) -> Result<Option<String>> {
        let text = |offer: &Offer| {
            let header = Header {
                source: place.file.clone(),
                assertion_line: Some(place.line),
                description: Some(offer.summary.to_string()),
                expression: format!("locate!({})", quoted(&self.name)),
                similo_tests: Vec::new(),
            };
            write_file(&header, &offer.fingerprints)
        };
        if offers.is_empty() {
            return Ok(None);
        }
        let run = Run::join(output)?;
        let _lock = run.lock()?;
        let file = |folder: &Path, number: usize| folder.join(format!("{}.{number}.snap", self.name));
        let mut folder = output.join("offers");
        // Another refusal of this name has told its reader what these files hold.
        let all: Vec<String> =
            offers.iter().flat_map(|offer| &offer.fingerprints).map(Fingerprint::digest).collect();
        let key = long_hash(&format!("{} {all:?}", self.path.display()));
        let claim = run.folder.join(format!("offer-{}", long_hash(&self.name)));
        match std::fs::read_to_string(&claim) {
            Ok(owner) if owner != key => folder.push(format!("other-{}", &key[..6])),
            Ok(_) => {}
            Err(_) => write_atomically(&claim, &key)?,
        }
        for (offer, number) in offers.iter().zip(1..) {
            write_atomically(&file(&folder, number), &text(offer))?;
        }
        let shown = |path: &Path| for_a_shell(&self.project.relative(path));
        let pending = self.pending_path()?;
        // A first capture has no folder yet, and git keeps no empty one.
        let folder_first = pending
            .parent()
            .filter(|_| !self.path.exists())
            .map(|parent| format!("mkdir -p {} && ", shown(parent)));
        let review = self.project.command("cargo insta review");
        Ok(Some(format!(
            "{}cp {} {} && {review}",
            folder_first.unwrap_or_default(),
            shown(&file(&folder, 1)),
            shown(&pending)
        )))
    }
}

fn for_a_shell(path: &str) -> String {
    let is_plain = path.chars().all(|c| c.is_alphanumeric() || "/.-_:".contains(c));
    if is_plain { path.into() } else { format!("'{}'", path.replace('\'', "'\\''")) }
}
