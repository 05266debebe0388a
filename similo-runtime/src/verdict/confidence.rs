//! Turns the evidence for the best candidate into the chance that it is the control.

/// What is known about the best candidate that nothing contradicts.
#[derive(Clone, Copy, Default, Debug)]
pub struct Evidence {
    pub score: f32,
    /// What the control would score if nothing had changed.
    pub full_score: f32,
    /// Its lead over the next candidate.
    pub margin: f32,
    /// The same, leaving out where they stand.
    pub content_margin: f32,
    /// How much more it is like the control than like a remembered look-alike that is nowhere else.
    pub look_alike_margin: f32,
    /// Whether an element that turned out to be another control scored higher.
    pub is_second_choice: bool,
    /// Whether its test id or id is the stored one, so that the control itself cannot be still to come.
    pub is_named_alike: bool,
    /// A control with a caption can score more, so more is asked of it.
    pub has_caption: bool,
    /// The share of the anchors that it lacks.
    pub anchors_lost: f32,
    /// The share that it has of the words that set the control apart.
    pub own_words: f32,
    pub has_same_test_id: bool,
    /// One caption has all the words of the other, and whether it has no more.
    pub is_nested: bool,
    pub is_equal: bool,
    pub nearness: f32,
    /// How far the controls before and after it are the same.
    pub company: f32,
    pub shared_classes: f32,
    /// How many of its classes and its path are as they were: 0, 1 or 2.
    pub markup_kept: u8,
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

/// A logistic model. `cargo bench --bench accuracy -- --fit` rewrites the first number of each line.
#[rustfmt::skip]
pub static FACTORS: &[Factor] = &[
    //     name                 weight  prior
    fitted("base",               -5.89, -7.0, |_| 1.0),
    fitted("score",               3.87,  4.0, |it| (it.score / 10.0).min(2.0)),
    fitted("share-of-full",       0.93,  1.0, |it| (it.score / it.full_score.max(1.0)).clamp(0.0, 1.0)),
    fitted("has-caption",        -2.46, -1.0, |it| f32::from(it.has_caption)),
    fitted("margin",              2.06,  2.0, |it| (it.margin / 6.0).clamp(-1.0, 1.0)),
    fitted("near-tie",           -0.50, -2.0, |it| (1.0 - it.margin / 1.5).clamp(0.0, 1.0)),
    fitted("look-alike-margin",   0.25,  1.0, |it| (it.look_alike_margin / 4.0).clamp(-1.0, 1.0)),
    fitted("second-choice",      -3.03, -2.0, |it| f32::from(it.is_second_choice)),
    fitted("anchors-lost",       -1.34, -1.0, |it| it.anchors_lost),
    fitted("own-words",           0.25,  1.0, |it| it.own_words),
    fitted("company",             0.64,  2.0, |it| it.company),
    fitted("test-id",             4.06,  4.0, |it| f32::from(it.has_same_test_id)),
    fitted("nested-caption",      0.25,  1.0, |it| f32::from(it.is_nested)),
    fitted("equal-caption",       0.13,  0.5, |it| f32::from(it.is_equal)),
    fitted("nearness",            3.28,  1.0, |it| it.nearness),
    fitted("shared-classes",      1.48,  1.0, |it| it.shared_classes),
    // A redesign explains a low score. Without one, other words more likely mean another control.
    fitted("redesigned",          1.13,  1.0, |it| f32::from(it.markup_kept == 0)),
    fitted("reworded",           -0.25, -1.0, |it| it.rewording),
    fitted("reworded-alone",     -1.35, -2.0, |it| f32::from(it.markup_kept == 2) * it.rewording),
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
