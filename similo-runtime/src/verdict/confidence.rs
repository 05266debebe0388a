//! Turns the evidence for the best candidate into the chance that it is the control.

/// What is known about the best candidate that nothing contradicts.
#[derive(Clone, Copy, Default, Debug)]
pub struct Evidence {
    pub score: f32,
    /// What the control would score if nothing had changed.
    pub full_score: f32,
    /// Its lead over the next candidate.
    pub margin: f32,
    /// How much more it is like the control than like any remembered look-alike.
    pub look_alike_margin: f32,
    /// Whether a contradicted element scored higher.
    pub is_second_choice: bool,
    pub caption_equal: f32,
    /// Both have a caption, and these share nothing.
    pub caption_conflict: f32,
    /// Whether its test id, id, name or link is the stored one.
    pub attribute_equal: bool,
    /// Whether its test id or id is, so that the control itself cannot be still to come.
    pub is_named_alike: bool,
    pub is_other_kind: bool,
    /// The share of the anchors that it lacks.
    pub anchors_lost: f32,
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

/// A logistic model. `cargo bench --bench accuracy -- --fit` rewrites the first number of each line.
#[rustfmt::skip]
pub static FACTORS: &[Factor] = &[
    //     name                 weight  prior
    fitted("base",               -7.00, -7.0, |_| 1.0),
    fitted("score",               4.00,  4.0, |it| (it.score / 10.0).min(2.0)),
    fitted("share-of-full",       2.00,  2.0, |it| (it.score / it.full_score.max(1.0)).clamp(0.0, 1.0)),
    fitted("margin",              2.00,  2.0, |it| (it.margin / 6.0).clamp(-1.0, 1.0)),
    fitted("near-tie",           -3.00, -3.0, |it| (1.0 - it.margin / 1.5).clamp(0.0, 1.0)),
    fitted("look-alike-margin",   2.00,  2.0, |it| (it.look_alike_margin / 6.0).clamp(-1.0, 1.0)),
    fitted("second-choice",      -1.00, -1.0, |it| f32::from(it.is_second_choice)),
    fitted("caption-equal",       0.50,  0.5, |it| it.caption_equal),
    fitted("caption-conflict",   -1.00, -1.0, |it| it.caption_conflict),
    fitted("attribute-equal",     0.50,  0.5, |it| f32::from(it.attribute_equal)),
    fitted("other-kind",         -1.00, -1.0, |it| f32::from(it.is_other_kind)),
    fitted("anchors-lost",       -1.00, -1.0, |it| it.anchors_lost),
];

/// One weight for each of the `FACTORS`.
#[derive(Clone, PartialEq, Debug)]
pub struct Calibration(pub Vec<f32>);

impl Default for Calibration {
    fn default() -> Self {
        Self(FACTORS.iter().map(|factor| factor.weight).collect())
    }
}

impl Calibration {
    pub fn confidence(&self, evidence: &Evidence) -> f32 {
        let odds: f32 =
            FACTORS.iter().zip(&self.0).map(|(factor, weight)| weight * (factor.value)(evidence)).sum();
        1.0 / (1.0 + (-odds).exp())
    }
}
