//! Which signals rank the candidates, and how much each counts.

use super::signals::{PAPER, SIGNALS, SIMILO2_JS, Signal};

#[derive(Clone, Copy, Default, PartialEq, Eq, Debug, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Profile {
    #[default]
    Default,
    Paper,
    Similo2Js,
}

#[derive(Clone, PartialEq, Debug)]
pub struct Weights {
    pub profile: Profile,
    /// One for each of the profile's signals.
    pub values: Vec<f32>,
}

impl Profile {
    pub fn signals(self) -> &'static [Signal] {
        match self {
            Self::Default => SIGNALS,
            Self::Paper => PAPER,
            Self::Similo2Js => SIMILO2_JS,
        }
    }

    pub fn weights(self) -> Weights {
        Weights { profile: self, values: self.signals().iter().map(|signal| signal.weight).collect() }
    }
}

impl Weights {
    pub fn set(&mut self, name: &str, weight: f32) -> Result<(), String> {
        let signals = self.profile.signals();
        let Some(at) = signals.iter().position(|signal| signal.name == name) else {
            let names: Vec<_> = signals.iter().map(|signal| signal.name).collect();
            return Err(format!("the profile has no signal `{name}`; it has {}", names.join(", ")));
        };
        if !weight.is_finite() {
            return Err(format!("the weight of `{name}` must be a number"));
        }
        self.values[at] = weight;
        Ok(())
    }
}
