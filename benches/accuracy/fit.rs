//! Fits the signals' weights, then the confidence, and checks both on applications left out.

use std::collections::BTreeSet;

use similo_runtime::fingerprint::Element;
use similo_runtime::matching::{Profile, SIGNALS, Scorer, Weights};
use similo_runtime::verdict::{Calibration, FACTORS, Model, objection};

use crate::Result;
use crate::pages::ReadCase;
use crate::sites::{Guesses, Site};
use crate::trial::{self, Answer, Trial};

/// The candidates of a case that the fit sees, beside the right ones.
const SHORTLIST: usize = 25;
/// How hard each fit is pulled towards its priors.
const SIGNAL_PULL: f32 = 10.0;
const FACTOR_PULL: f32 = 0.3;
/// No weight falls below this share of its prior: the pages may just lack the case that it guards against.
const LEAST_SHARE: f32 = 0.25;
/// The score of "none of these", which fixes the scale that the verdict's limits are written in.
const NONE_SCORE: f32 = 9.0;

/// A choice among options, of which some or none are right.
struct Choice {
    options: Vec<(Vec<f32>, bool)>,
    /// The score of choosing none, if that is allowed.
    none: Option<f32>,
}

pub struct HeldOut {
    pub trials: Vec<Trial>,
    pub guesses: Guesses,
}

/// Each fold leaves out one application and a share of the sites.
#[derive(Clone, Copy)]
pub struct Fold<'a> {
    application: Option<&'a str>,
    number: usize,
    of: usize,
}

pub fn cross_validate(cases: &[ReadCase], sites: &[Site]) -> Option<HeldOut> {
    let applications: Vec<&str> =
        cases.iter().map(|read| &*read.case.application).collect::<BTreeSet<_>>().into_iter().collect();
    let folds = if cases.is_empty() { sites.len().min(10) } else { applications.len() };
    let mut held_out =
        HeldOut { trials: cases.iter().map(|_| Trial::default()).collect(), guesses: Guesses::default() };
    for number in (0..folds).filter(|_| folds > 1) {
        eprint!(
            "\rcross-validating: fold {} of {folds}{}",
            number + 1,
            if number + 1 == folds { "\n" } else { "" }
        );
        let fold = Fold { application: applications.get(number).copied(), number, of: folds };
        let model = fit(cases, sites, Some(fold));
        for (at, read) in
            cases.iter().enumerate().filter(|(_, read)| fold.application == Some(&read.case.application))
        {
            held_out.trials[at] = trial::run(read, &model);
        }
        let left_out = sites.iter().skip(number).step_by(folds).map(|site| site.guess(&model.ranking, false));
        held_out.guesses = left_out.chain([held_out.guesses]).sum();
    }
    (folds > 1).then_some(held_out)
}

pub fn fit(cases: &[ReadCase], sites: &[Site], fold: Option<Fold>) -> Model {
    let cases: Vec<_> = cases
        .iter()
        .filter(|read| fold.is_none_or(|fold| fold.application != Some(&read.case.application)))
        .collect();
    let sites =
        sites.iter().enumerate().filter(|(at, _)| fold.is_none_or(|fold| at % fold.of != fold.number));
    // The shipped weights have seen every application, so nothing here may start from them.
    let priors =
        Weights { profile: Profile::Default, values: SIGNALS.iter().map(|signal| signal.prior).collect() };
    let factor_priors: Vec<f32> = FACTORS.iter().map(|factor| factor.prior).collect();
    let model_of = |weights: Weights| Model {
        ranking: weights.clone(),
        checking: weights,
        calibration: Calibration(factor_priors.clone()),
        ..Model::default()
    };

    let start = model_of(priors.clone());
    let mut choices: Vec<Choice> = cases.iter().flat_map(|read| rankings(read, &start)).collect();
    for (site, case) in sites.flat_map(|(_, site)| site.cases.iter().map(move |case| (site, case))) {
        let scorer = Scorer::new(case.target.target(Profile::Default), &site.page, &site.rarity, &priors);
        choices.push(Choice { options: shortlist(scorer, site.page.candidates(), &case.accept), none: None });
    }
    let model = model_of(Weights { values: likeliest(&choices, &priors.values, SIGNAL_PULL), ..priors });

    let mut choices = Vec::new();
    for (read, form) in cases.iter().filter_map(|read| Some((read, [trial::captured(read, &model)?]))) {
        for judged in read.variants.iter().map(|variant| trial::judge_variant(&form, variant, &model)) {
            let factors = judged.evidence.map(|evidence| evidence.values().collect());
            choices.extend(factors.map(|factors| Choice {
                options: vec![(factors, judged.best_guess == Answer::Right)],
                none: Some(0.0),
            }));
        }
    }
    Model { calibration: Calibration(likeliest(&choices, &factor_priors, FACTOR_PULL)), ..model }
}

fn rankings(read: &ReadCase, model: &Model) -> Vec<Choice> {
    let Some(form) = trial::captured(read, model) else { return Vec::new() };
    let choice = |variant: &crate::pages::Variant| {
        let judge = trial::judge(&variant.survey, model);
        let target = judge.target(&form, &form.hints);
        let mut scorer = judge.scorer(&form);
        let mut ranking = scorer.rank(judge.page.candidates());
        let ranked =
            std::iter::from_fn(|| ranking.next(&scorer)).map(|scored| scored.element).take(2 * SHORTLIST);
        let allowed: Vec<_> =
            ranked.filter(|&element| objection(&form, &target, element, false).is_none()).collect();
        Choice { options: shortlist(scorer, allowed.into_iter(), &variant.accepted), none: Some(NONE_SCORE) }
    };
    // Where the control is out of reach, "none" would be the wrong lesson.
    let is_teachable = |(variant, choice): &(&crate::pages::Variant, Choice)| {
        !variant.is_present || choice.options.iter().any(|(_, is_right)| *is_right)
    };
    read.variants
        .iter()
        .map(|variant| (variant, choice(variant)))
        .filter(is_teachable)
        .map(|(_, choice)| choice)
        .collect()
}

fn shortlist<'a>(
    mut scorer: Scorer<'a>,
    elements: impl Iterator<Item = Element<'a>>,
    right: &[usize],
) -> Vec<(Vec<f32>, bool)> {
    let mut ranking = scorer.rank(elements);
    let best: Vec<_> = std::iter::from_fn(|| ranking.next(&scorer)).take(SHORTLIST).collect();
    best.iter()
        .map(|scored| (scorer.similarities(scored.element), right.contains(&scored.element.index)))
        .collect()
}

/// The weights under which a softmax most likely makes the right choices, by gradient descent with Adam.
fn likeliest(choices: &[Choice], priors: &[f32], pull: f32) -> Vec<f32> {
    const STEPS: usize = 300;
    let mut weights = priors.to_vec();
    let (mut drift, mut spread) = (vec![0.0; weights.len()], vec![0.0; weights.len()]);
    for step in 0..STEPS {
        let mut gradient: Vec<f32> =
            weights.iter().zip(priors).map(|(weight, prior)| pull * (weight - prior)).collect();
        choices.iter().for_each(|choice| choice.add_gradient(&weights, &mut gradient));
        for at in 0..weights.len() {
            drift[at] = 0.8 * drift[at] + 0.2 * gradient[at];
            spread[at] = 0.95 * spread[at] + 0.05 * gradient[at] * gradient[at];
            weights[at] -= 0.06 * (1.0 - step as f32 / STEPS as f32) * drift[at] / (spread[at].sqrt() + 1e-6);
            weights[at] = priors[at] * (weights[at] / priors[at]).max(LEAST_SHARE);
        }
    }
    weights.iter().map(|weight| (weight * 100.0).round() / 100.0).collect()
}

impl Choice {
    fn add_gradient(&self, weights: &[f32], gradient: &mut [f32]) {
        let has_right = self.options.iter().any(|(_, is_right)| *is_right);
        if !has_right && self.none.is_none() {
            return;
        }
        let odds = |values: &[f32]| {
            f64::from(values.iter().zip(weights).map(|(value, weight)| value * weight).sum::<f32>()).exp()
        };
        let odds: Vec<f64> = self.options.iter().map(|(values, _)| odds(values)).collect();
        let all = odds.iter().sum::<f64>() + self.none.map_or(0.0, |score| f64::from(score).exp());
        let right: f64 =
            odds.iter().zip(&self.options).filter(|(_, (_, is_right))| *is_right).map(|(odds, _)| odds).sum();
        for ((values, is_right), odds) in self.options.iter().zip(odds) {
            let excess = (odds / all - if *is_right { odds / right } else { 0.0 }) as f32;
            if excess.abs() > 1e-5 {
                gradient.iter_mut().zip(values).for_each(|(slope, value)| *slope += excess * value);
            }
        }
    }
}

pub fn write_into_source(model: &Model) -> Result<()> {
    let signals: Vec<_> = SIGNALS.iter().map(|signal| signal.name).zip(&model.ranking.values).collect();
    let factors: Vec<_> = FACTORS.iter().map(|factor| factor.name).zip(&model.calibration.0).collect();
    for (file, weights) in [("matching/signals.rs", signals), ("verdict/confidence.rs", factors)] {
        let path = format!("{}/similo-runtime/src/{file}", env!("CARGO_MANIFEST_DIR"));
        let mut source = std::fs::read_to_string(&path)?;
        for (name, weight) in weights {
            let opening = format!("fitted(\"{name}\",");
            let start = source.find(&opening).ok_or_else(|| format!("{file} has no line for `{name}`"))?
                + opening.len();
            let width = source[start..].find(',').unwrap_or_default();
            source.replace_range(start..start + width, &format!("{weight:>width$.2}"));
        }
        std::fs::write(path, source)?;
    }
    Ok(())
}
