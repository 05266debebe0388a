//! Turns the evidence for the best candidate into the chance that it is the control.

use super::evidence::Evidence;
use crate::matching::factor::{Factor, fitted};

/// A logistic model. `cargo bench --bench accuracy -- --fit` rewrites the first number of each line.
#[rustfmt::skip]
pub static FACTORS: &[Factor<Evidence>] = &[
    //     name                 weight   prior
    fitted("base",              -10.50, -12.0, |_| 1.0),
    // How like the control it is.
    fitted("score",               4.41,   4.5, |it| (it.score / 10.0).min(2.0)),
    fitted("share-of-full",       1.97,   1.0, |it| (it.score / it.full_score.max(1.0)).clamp(0.0, 1.0)),
    fitted("shared-words",        1.71,   1.5, |it| (it.shared_words / 3.0).min(1.0)),
    fitted("own-words",           0.29,   1.0, |it| it.own_words),
    fitted("test-id",             3.03,   4.0, |it| f32::from(it.has_same_test_id)),
    fitted("sole-namesake",       0.87,   2.0, |it| f32::from(it.is_sole_namesake)),
    fitted("records-field",       1.47,   1.5, |it| f32::from(it.is_records_field)),
    fitted("same-kind",           1.24,   1.0, |it| f32::from(it.is_same_kind)),
    fitted("anchors",             0.25,   1.0, |it| it.anchors_held.map_or(0.0, |share| 2.0 * share - 1.0)),
    fitted("shared-classes",      0.25,   1.0, |it| it.shared_classes),
    // The score counts a caption several times over, and namesakes are common.
    fitted("has-caption",        -0.65,  -1.0, |it| f32::from(it.has_caption)),
    fitted("equal-caption",      -2.51,  -1.0, |it| f32::from(it.is_caption_equal)),
    // How far it is ahead of the other elements, and the control ahead of its look-alikes.
    fitted("margin",              1.68,   2.0, |it| (it.margin / 6.0).clamp(-1.0, 1.0)),
    fitted("near-tie",           -1.04,  -2.0, |it| (1.0 - it.margin / 1.5).clamp(0.0, 1.0)),
    fitted("content-lead",        0.64,   1.5, |it| (it.content_lead / 6.0).clamp(-0.3, 1.0)),
    fitted("second-choice",      -1.98,  -2.0, |it| f32::from(it.is_second_choice)),
    fitted("lead-over-all",       1.83,   2.0, |it| (it.lead.over_all / 6.0).clamp(-1.0, 1.0)),
    fitted("lead-over-missing",   1.59,   1.5, |it| (it.lead.over_missing / 6.0).clamp(-1.0, 1.0)),
    fitted("lead-in-words",       0.44,   1.0, |it| (it.lead.in_words / 0.4).clamp(-0.5, 1.0)),
    // Where it stands.
    fitted("in-place",            2.62,   2.0, |it| it.bearings.in_place),
    fitted("strayed",            -0.25,  -1.0, |it| it.bearings.strayed),
    fitted("nearness",            1.09,   1.0, |it| it.nearness),
    fitted("company",             0.56,   1.0, |it| it.company),
    // A redesign explains a change. Where little else has changed, it more likely means another control.
    fitted("redesigned",          0.71,   1.0, |it| f32::from(it.markup_kept == 0)),
    fitted("only-its-name",      -2.54,  -1.5, |it| it.surprise.name),
    fitted("only-its-caption",   -1.70,  -1.5, |it| it.surprise.caption),
    fitted("only-its-section",   -1.88,  -1.0, |it| it.surprise.section),
    fitted("reworded-alone",     -1.92,  -2.0, |it| f32::from(it.markup_kept == 2) * it.rewording),
    fitted("reworded-in-place",  -0.25,  -1.0, |it| it.bearings.in_place * it.rewording),
    fitted("extended",           -0.50,  -2.0, |it| it.extension),
    fitted("modified",           -1.26,  -2.0, |it| f32::from(it.has_modifier)),
    fitted("extended-alone",     -1.40,  -2.0, |it| it.surprise.caption * it.extension),
];

/// One weight for each of the `FACTORS`.
#[derive(Clone, PartialEq, Debug)]
pub struct Calibration(pub Vec<f32>);

impl Default for Calibration {
    fn default() -> Self {
        Self(FACTORS.iter().map(|factor| factor.weight).collect())
    }
}

impl Evidence {
    pub fn values(&self) -> impl Iterator<Item = f32> {
        FACTORS.iter().map(|factor| (factor.value)(self))
    }
}

impl Calibration {
    pub fn confidence(&self, evidence: &Evidence) -> f32 {
        let odds: f32 = evidence.values().zip(&self.0).map(|(value, weight)| weight * value).sum();
        1.0 / (1.0 + (-odds).exp())
    }
}
