//! One thing to report. Its text is redacted, and `report.json` holds it as it is.

use serde::{Deserialize, Serialize};

use crate::fingerprint::{Identity, Property, Redacted, Values};
use crate::page::picture::Picture;
use crate::site::Place;
use crate::steps::Step;

/// In the order of the report.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    #[default]
    Refused,
    Failed,
    Healed,
    /// A `By` or a click chose another element than the stored one.
    Changed,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Entry {
    pub outcome: Outcome,
    /// Empty for a failed test.
    pub locator: String,
    pub test: String,
    pub test_passed: bool,
    pub place: Place,
    pub url: Redacted,
    pub summary: Redacted,
    /// The test waited for the control to go.
    #[serde(default)]
    pub wanted_gone: bool,
    /// What else a person would notice on the page.
    #[serde(default)]
    pub facts: Vec<Redacted>,
    pub stored: Vec<Redacted>,
    pub confidence: Option<f32>,
    /// What counted most for the heal, and against it.
    pub reasons: Vec<String>,
    pub properties: Vec<Comparison>,
    /// The chosen or nearest element first.
    pub candidates: Vec<Candidate>,
    pub help: Vec<String>,
    pub console: Vec<Redacted>,
    /// What a failed test did.
    #[serde(default)]
    pub steps: Vec<Step>,
    #[serde(skip)]
    pub picture: Option<Picture>,
    #[serde(skip)]
    pub picture_at_capture: Option<Picture>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Candidate {
    pub element: Redacted,
    /// Rust source for a `By` that matches it alone.
    pub selector: Option<Redacted>,
    /// Why it lost. Empty for the chosen one.
    pub lost_because: Redacted,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Comparison {
    pub property: String,
    pub is_identity: bool,
    pub stored: Redacted,
    pub found: Redacted,
}

impl Comparison {
    pub fn of(stored: &Values, found: &Values) -> Vec<Self> {
        use Property::*;
        let is_readable = |property: &Property| {
            !matches!(property, Drawing | Lineage | IdPath | Neighbours | Before | After | Slot | LinkMarks)
        };
        let properties = Property::ALL
            .into_iter()
            .filter(is_readable)
            .filter(|&property| !stored[property].is_empty() || !found[property].is_empty());
        let compare = |property: Property| Self {
            property: property.key().into(),
            is_identity: Identity::PROPERTIES.contains(&property),
            stored: stored[property].clone(),
            found: found[property].clone(),
        };
        properties.map(compare).collect()
    }
}

impl Outcome {
    pub fn word(self) -> &'static str {
        match self {
            Self::Refused => "refused",
            Self::Failed => "failed",
            Self::Healed => "healed",
            Self::Changed => "changed",
        }
    }
}
