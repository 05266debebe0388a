//! One term of a fitted linear model.

pub struct Factor<Facts> {
    pub name: &'static str,
    pub weight: f32,
    /// What the fit starts from and leans towards. It keeps its sign.
    pub prior: f32,
    pub value: fn(&Facts) -> f32,
}

pub const fn fitted<Facts>(
    name: &'static str,
    weight: f32,
    prior: f32,
    value: fn(&Facts) -> f32,
) -> Factor<Facts> {
    Factor { name, weight, prior, value }
}
