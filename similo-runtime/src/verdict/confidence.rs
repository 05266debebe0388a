//! Turns the evidence for the best candidate into the chance that it is the control.

use crate::matching::SIGNALS;

/// What is known about the best candidate that nothing contradicts.
#[derive(Clone, Default, Debug)]
pub struct Evidence {
    /// Of each of the default profile's signals.
    pub similarities: Vec<f32>,
    pub score: f32,
    /// What the control would score if nothing had changed.
    pub full_score: f32,
    /// Its lead over the next candidate.
    pub margin: f32,
    /// The same, leaving out where they stand.
    pub content_margin: f32,
    /// How much more it is like the control than like a remembered look-alike that is nowhere else.
    pub look_alike_margin: f32,
    /// Whether a contradicted element scored higher.
    pub is_second_choice: bool,
    /// Whether its test id or id is the stored one, so that the control itself cannot be still to come.
    pub is_named_alike: bool,
    /// The share of the anchors that it lacks, and whether it holds them all.
    pub anchors_lost: f32,
    pub is_anchored: bool,
    /// How far its markup is as it was. Where nothing was redesigned, other words more likely mean another control.
    pub sameness: f32,
    /// How much of its caption is new, where nothing but the caption names it.
    pub rewording: f32,
}

pub struct Factor {
    pub name: &'static str,
    pub weight: f32,
    /// What the fit starts from and leans towards. It keeps its sign.
    pub prior: f32,
    pub value: fn(&Evidence) -> f32,
}

const fn fitted(name: &'static str, weight: f32, prior: f32, value: fn(&Evidence) -> f32) -> Factor {
    Factor { name, weight, prior, value }
}

/// A logistic model of these and the signals. `cargo bench --bench accuracy -- --fit` rewrites the first number of each line.
#[rustfmt::skip]
pub static FACTORS: &[Factor] = &[
    //     name                 weight  prior
    fitted("base",               -6.61, -7.0, |_| 1.0),
    fitted("share-of-full",       3.39,  2.0, |it| (it.score / it.full_score.max(1.0)).clamp(0.0, 1.0)),
    fitted("margin",              0.92,  2.0, |it| (it.margin / 6.0).clamp(-1.0, 1.0)),
    fitted("content-margin",      0.94,  1.0, |it| (it.content_margin / 6.0).clamp(-1.0, 1.0)),
    fitted("near-tie",           -0.18, -2.0, |it| (1.0 - it.margin / 1.5).clamp(0.0, 1.0)),
    fitted("look-alike-margin",   1.35,  2.0, |it| (it.look_alike_margin / 4.0).clamp(-1.0, 1.0)),
    fitted("second-choice",      -2.17, -1.0, |it| f32::from(it.is_second_choice)),
    fitted("anchors-lost",       -0.24, -1.0, |it| it.anchors_lost),
    fitted("anchored",            1.04,  1.0, |it| f32::from(it.is_anchored)),
    fitted("changed-alone",      -1.39, -2.0, |it| it.sameness * it.rewording),
];

/// One weight for each of the `FACTORS`, then one for each signal.
#[derive(Clone, PartialEq, Debug)]
pub struct Calibration(pub Vec<f32>);

impl Default for Calibration {
    fn default() -> Self {
        Self(
            FACTORS
                .iter()
                .map(|factor| factor.weight)
                .chain(SIGNALS.iter().map(|signal| signal.trust))
                .collect(),
        )
    }
}

impl Evidence {
    /// In the order of a `Calibration`.
    pub fn values(&self) -> impl Iterator<Item = f32> {
        FACTORS.iter().map(|factor| (factor.value)(self)).chain(self.similarities.iter().copied())
    }
}

impl Calibration {
    pub fn confidence(&self, evidence: &Evidence) -> f32 {
        let odds: f32 = evidence.values().zip(&self.0).map(|(value, weight)| weight * value).sum();
        1.0 / (1.0 + (-odds).exp())
    }
}
