//! What each rule and signal is worth: where the answers get worse, and better, without it.

use std::collections::BTreeSet;

use rayon::prelude::*;
use similo_runtime::matching::SIGNALS;
use similo_runtime::verdict::{FACTORS, Model, RULES};

use crate::pages::ReadCase;
use crate::trial::{self, Answer};

pub fn print(cases: &[ReadCase], model: &Model) {
    let captured: Vec<_> =
        cases.par_iter().filter_map(|case| Some((case, trial::captured(case, model)?))).collect();
    let variants: Vec<_> = captured
        .iter()
        .flat_map(|(case, stored)| case.variants.iter().map(move |variant| (&case.case, stored, variant)))
        .collect();
    let worth = |model: &Model| -> Vec<i8> {
        let worth = |answer| match answer {
            Answer::Right => 1,
            Answer::Refused => 0,
            Answer::Wrong => -1,
        };
        variants.par_iter().map(|(_, stored, variant)| worth(trial::answer(stored, variant, model))).collect()
    };
    let whole = worth(model);
    println!(
        "\nWithout each, in both directions{:<10}{:>7}{:>8}{:>14}{:>15}",
        "", "worse", "better", "applications", "kinds of trap"
    );
    for (name, without) in models_without(model) {
        let worth = worth(&without);
        let worse = || (0..whole.len()).filter(|&at| worth[at] < whole[at]).map(|at| variants[at].0);
        let applications: BTreeSet<_> =
            worse().filter(|case| !case.is_trap()).map(|case| &case.application).collect();
        let traps: BTreeSet<_> = worse().filter(|case| case.is_trap()).map(|case| &case.kind).collect();
        let better = worth.iter().zip(&whole).filter(|(without, with)| without > with).count();
        let verdict = if applications.len() < 2 && traps.is_empty() { "  not needed here" } else { "" };
        println!(
            "  {name:<40}{:>7}{better:>8}{:>14}{:>15}{verdict}",
            worse().count(),
            applications.len(),
            traps.len()
        );
    }
}

fn models_without(model: &Model) -> Vec<(String, Model)> {
    let rules = RULES
        .iter()
        .map(|rule| rule.name)
        .chain(["unrelated"])
        .map(|name| (format!("rule {name}"), Model { without: Some(name), ..model.clone() }));
    let signals = SIGNALS.iter().enumerate().map(|(at, signal)| {
        let mut model = model.clone();
        (model.ranking.values[at], model.checking.values[at]) = (0.0, 0.0);
        (format!("signal {}", signal.name), model)
    });
    let factors = FACTORS.iter().enumerate().skip(1).map(|(at, factor)| {
        let mut model = model.clone();
        model.calibration.0[at] = 0.0;
        (format!("factor {}", factor.name), model)
    });
    rules.chain(signals).chain(factors).collect()
}
