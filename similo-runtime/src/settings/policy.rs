//! Where a new or changed snapshot goes, by insta's own settings.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Environment;
use crate::{Error, Result};

#[derive(Clone, Copy, PartialEq, Eq, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OnHeal {
    Review,
    /// A heal does not fail the test in CI.
    Warn,
    Off,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Serialize, Deserialize)]
pub enum Destination {
    InPlace,
    /// A `.snap.new` for `cargo insta review`.
    Pending,
    /// Only a copy under `target/`. The test fails.
    Withheld,
}

#[derive(Clone, Copy, Debug)]
pub struct Policy {
    pub capture: Destination,
    pub change: Destination,
    /// Unchanged controls are captured afresh.
    pub refresh: bool,
    pub force_pass: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Config {
    behavior: Behavior,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Behavior {
    update: Option<String>,
    force_update: bool,
    force_pass: bool,
}

impl Policy {
    pub fn read(workspace: &Path, environment: &Environment) -> Result<Self> {
        use Destination::*;
        let config = read_config(workspace)?.behavior;
        let configured = config.update.as_deref().or(config.force_update.then_some("force"));
        let update = if environment.insta_force_update {
            Some("force")
        } else {
            environment.insta_update.as_deref().or(configured)
        };
        let (capture, change) = match update.unwrap_or("auto") {
            "auto" if environment.ci => (Withheld, Withheld),
            "auto" | "unseen" => (InPlace, Pending),
            "always" | "1" | "force" => (InPlace, InPlace),
            "new" => (Pending, Pending),
            "no" => (Withheld, Withheld),
            other => {
                let values = "auto, always, new, unseen, no or force";
                return Err(Error::setup(format!(
                    "INSTA_UPDATE, or `behavior.update` in insta.yaml: expected {values}, not {other:?}"
                )));
            }
        };
        let force_pass = match environment.insta_force_pass.as_deref() {
            None => config.force_pass,
            Some("1") => true,
            Some("0") => false,
            Some(other) => {
                return Err(Error::setup(format!("INSTA_FORCE_PASS: expected 0 or 1, not {other:?}")));
            }
        };
        Ok(Self { capture, change, refresh: update == Some("force"), force_pass })
    }
}

fn read_config(workspace: &Path) -> Result<Config> {
    let Some(path) = [".config/insta.yaml", "insta.yaml", ".insta.yaml"]
        .map(|name| workspace.join(name))
        .into_iter()
        .find(|path| path.is_file())
    else {
        return Ok(Config::default());
    };
    let problem =
        |cause: &dyn std::fmt::Display| Error::setup(format!("cannot read {}: {cause}", path.display()));
    let text = std::fs::read_to_string(&path).map_err(|cause| problem(&cause))?;
    let config: Option<Config> =
        yaml_serde::from_str(text.trim_start_matches('\u{feff}')).map_err(|cause| problem(&cause))?;
    Ok(config.unwrap_or_default())
}
