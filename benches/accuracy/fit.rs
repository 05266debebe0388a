//! Fits the signals' weights, then the confidence, and checks both on applications left out.

use std::collections::BTreeSet;

use rayon::prelude::*;
use similo_runtime::fingerprint::Element;
use similo_runtime::matching::{CLUES, NO_ELEMENT, Naming, Profile, SIGNALS, Scorer, Weights};
use similo_runtime::verdict::{Calibration, FACTORS, Model};

use crate::Result;
use crate::pages::ReadCase;
use crate::sites::{Guesses, Site};
use crate::trial::{self, Trial};

/// The candidates of a case that the fit sees, beside the right ones.
const SHORTLIST: usize = 25;
/// How hard each fit is pulled towards its priors.
const SIGNAL_PULL: f32 = 10.0;
const FACTOR_PULL: f32 = 1.0;
const CLUE_PULL: f32 = 2.0;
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
struct Fold<'a> {
    application: Option<&'a str>,
    number: usize,
    of: usize,
}

pub fn cross_validate(cases: &[ReadCase], sites: &[Site]) -> Option<HeldOut> {
    let applications: Vec<&str> =
        cases.iter().map(|read| &*read.case.application).collect::<BTreeSet<_>>().into_iter().collect();
    let folds = if cases.is_empty() { sites.len().min(10) } else { applications.len() };
    if folds < 2 {
        return None;
    }
    let folds: Vec<Fold> = (0..folds)
        .map(|number| Fold { application: applications.get(number).copied(), number, of: folds })
        .collect();
    let lessons = Lessons::of(cases, sites);
    let models: Vec<Model> = folds
        .par_iter()
        .map(|fold| {
            eprint!("\rcross-validating: fold {} of {} ", fold.number + 1, fold.of);
            lessons.fit(Some(*fold))
        })
        .collect();
    eprintln!();
    let model_without =
        |read: &ReadCase| &models[applications.partition_point(|it| **it < *read.case.application)];
    Some(HeldOut {
        trials: cases.par_iter().map(|read| trial::run(read, model_without(read))).collect(),
        guesses: sites
            .iter()
            .zip(models.iter().cycle())
            .map(|(site, model)| site.guess(&model.ranking, false))
            .sum(),
    })
}

pub fn fit(cases: &[ReadCase], sites: &[Site]) -> Model {
    Lessons::of(cases, sites).fit(None)
}

/// What each case and each site teaches about the signals, which is the same in every fold.
struct Lessons<'a> {
    start: Model,
    cases: Vec<(&'a ReadCase, Vec<Choice>)>,
    sites: Vec<Vec<Choice>>,
}

impl<'a> Lessons<'a> {
    fn of(cases: &'a [ReadCase], sites: &[Site]) -> Self {
        // The shipped weights have seen every application, so nothing here may start from them.
        let priors = Weights {
            profile: Profile::Default,
            values: SIGNALS.iter().map(|signal| signal.prior).collect(),
        };
        let calibration = Calibration(FACTORS.iter().map(|factor| factor.prior).collect());
        let naming = Naming(CLUES.iter().map(|clue| clue.prior).collect());
        let start =
            Model { ranking: priors.clone(), checking: priors, calibration, naming, ..Model::default() };
        let of_site = |site: &Site| {
            let choices = site.cases.iter().map(|case| {
                let scorer = Scorer::new(
                    case.target.target(Profile::Default),
                    &site.page,
                    &site.rarity,
                    &start.checking,
                );
                Choice { options: shortlist(scorer, site.page.candidates(), &case.accept), none: None }
            });
            choices.collect()
        };
        Self {
            cases: cases.par_iter().map(|read| (read, rankings(read, &start))).collect(),
            sites: sites.par_iter().map(of_site).collect(),
            start,
        }
    }

    fn fit(&self, fold: Option<Fold>) -> Model {
        let cases = self
            .cases
            .iter()
            .filter(|(read, _)| fold.is_none_or(|fold| fold.application != Some(&read.case.application)));
        let sites = self
            .sites
            .iter()
            .enumerate()
            .filter(|(at, _)| fold.is_none_or(|fold| at % fold.of != fold.number));
        let choices: Vec<&Choice> = cases
            .clone()
            .flat_map(|(_, choices)| choices)
            .chain(sites.flat_map(|(_, choices)| choices))
            .collect();
        let weights = Weights {
            values: likeliest(&choices, &self.start.checking.values, SIGNAL_PULL),
            profile: Profile::Default,
        };
        let names: Vec<Choice> = cases.clone().flat_map(|(read, _)| namings(read, &self.start)).collect();
        let naming = Naming(likeliest(&names.iter().collect::<Vec<_>>(), &self.start.naming.0, CLUE_PULL));
        let model = Model { ranking: weights.clone(), checking: weights, naming, ..self.start.clone() };

        let mut choices = Vec::new();
        for (read, stored) in cases.filter_map(|(read, _)| Some((read, trial::captured(read, &model)?))) {
            for variant in &read.variants {
                choices.extend(trial::evidence(&stored, variant, &model).map(|(evidence, is_right)| {
                    Choice { options: vec![(evidence.values().collect(), is_right)], none: Some(0.0) }
                }));
            }
        }
        let factors = likeliest(&choices.iter().collect::<Vec<_>>(), &model.calibration.0, FACTOR_PULL);
        Model { calibration: Calibration(factors), ..model }
    }
}

fn rankings(read: &ReadCase, model: &Model) -> Vec<Choice> {
    let Some(stored) = trial::captured(read, model) else { return Vec::new() };
    let choice = |variant: &crate::pages::Variant| {
        let matcher = trial::matcher(&variant.survey, model);
        let target = matcher.target(&stored, &stored.hints);
        let mut scorer = matcher.scorer(&stored);
        let mut ranking = scorer.rank(matcher.page.candidates());
        let ranked =
            std::iter::from_fn(|| ranking.next(&scorer)).map(|scored| scored.element).take(2 * SHORTLIST);
        let allowed: Vec<_> =
            ranked.filter(|&element| matcher.objection(&stored, &target, element, true).is_none()).collect();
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

/// The name on the page that it was written for, and on the new page if the control is gone from that.
fn namings(read: &ReadCase, model: &Model) -> Vec<Choice> {
    let choice = |page, right: &[usize]| {
        let options = model.naming.options(&read.case.name, page).into_iter();
        Choice {
            options: options.map(|(element, clues)| (clues, right.contains(&element.index))).collect(),
            none: Some(NO_ELEMENT),
        }
    };
    let gone = read
        .variants
        .first()
        .filter(|variant| !variant.is_present)
        .map(|variant| choice(&variant.survey.page, &[]));
    std::iter::once(choice(&read.old.page, &read.target)).chain(gone).collect()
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
fn likeliest(choices: &[&Choice], priors: &[f32], pull: f32) -> Vec<f32> {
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
    let clues: Vec<_> = CLUES.iter().map(|clue| clue.name).zip(&model.naming.0).collect();
    for (file, weights) in [
        ("matching/signals.rs", signals),
        ("verdict/confidence.rs", factors),
        ("matching/by_name/clues.rs", clues),
    ] {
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
