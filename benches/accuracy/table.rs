//! Counts the answers and prints them.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json};

use crate::pages::ReadCase;
use crate::trial::{Answer, Trial};

#[derive(Clone, Copy, Default, Serialize)]
pub struct Tally {
    pub present: usize,
    pub right: usize,
    pub wrong: usize,
    pub gone: usize,
    pub false_heals: usize,
    /// How often `.gone()` would pass, of those that are present and of those that are gone.
    pub present_but_absent: usize,
    pub gone_and_absent: usize,
    /// The same on the old page with only the control removed.
    pub removed_and_absent: usize,
    /// Of those that are present and refused, how often the first offer is right, and any.
    pub first_offer: usize,
    pub any_offer: usize,
    pub cases: usize,
    pub clean: usize,
    pub named_right: usize,
    pub named_wrong: usize,
}

impl Tally {
    pub fn count(&mut self, is_present: bool, answer: Answer) {
        self.present += usize::from(is_present);
        self.gone += usize::from(!is_present);
        self.right += usize::from(answer == Answer::Right);
        self.wrong += usize::from(is_present && answer == Answer::Wrong);
        self.false_heals += usize::from(!is_present && answer == Answer::Wrong);
    }

    fn add(&mut self, case: &ReadCase, trial: &Trial) {
        case.variants
            .iter()
            .zip(&trial.variants)
            .for_each(|(variant, judged)| self.count(variant.is_present, judged.answer));
        for (variant, _) in case.variants.iter().zip(&trial.variants).filter(|(_, judged)| judged.is_absent) {
            *(if variant.is_present { &mut self.present_but_absent } else { &mut self.gone_and_absent }) += 1;
        }
        for judged in trial.variants.iter().filter(|judged| judged.answer == Answer::Refused) {
            self.first_offer += usize::from(judged.right_offer == Some(0));
            self.any_offer += usize::from(judged.right_offer.is_some());
        }
        self.removed_and_absent += usize::from(trial.removed.as_ref().is_some_and(|judged| judged.is_absent));
        self.cases += 1;
        self.clean += usize::from(trial.is_clean);
        self.named_right += usize::from(trial.by_name == Answer::Right);
        self.named_wrong += usize::from(trial.by_name == Answer::Wrong);
    }

    pub fn heals(&self) -> String {
        format!(
            "{:>8}{:>7}{:>7}{:>7}{:>13}",
            self.present, self.right, self.wrong, self.gone, self.false_heals
        )
    }
}

pub const HEALS: &str = " present  right  wrong   gone  false heals";

pub fn print(title: &str, cases: &[ReadCase], trials: &[Trial]) -> Value {
    println!("\n{title}\n{:<36}{HEALS}   unchanged  by name: right  wrong", "");
    let mut summary = json!({});
    for (part, is_trap) in [("releases", false), ("traps", true)] {
        let (mut rows, mut total) = (BTreeMap::<&str, Tally>::new(), Tally::default());
        for (case, trial) in cases.iter().zip(trials).filter(|(case, _)| case.case.is_trap() == is_trap) {
            let row = case.case.kind.as_ref().filter(|_| is_trap).unwrap_or(&case.case.application);
            rows.entry(row).or_default().add(case, trial);
            total.add(case, trial);
        }
        for (name, tally) in rows
            .iter()
            .map(|(name, tally)| (format!("  {name}"), tally))
            .chain([(part.to_uppercase(), &total)])
        {
            let clean = format!("{}/{}", tally.clean, tally.cases);
            println!(
                "{name:<36}{}{clean:>12}{:>16}{:>7}",
                tally.heals(),
                tally.named_right,
                tally.named_wrong
            );
        }
        println!(
            "  judged absent: {} of the gone, {} of the present, {} of {} removed from the old page",
            total.gone_and_absent, total.present_but_absent, total.removed_and_absent, total.cases
        );
        println!(
            "  refused, with the right offer: {} first, {} within three",
            total.first_offer, total.any_offer
        );
        summary[part] = json!(total);
    }
    summary
}

/// Names and the unchanged page belong to the way forward.
pub fn print_reversed(cases: &[ReadCase], trials: &[Trial]) -> Value {
    println!("\nFrom the new pages to the old, left out of the fit\n{:<36}{HEALS}", "");
    let mut summary = json!({});
    for (part, is_trap) in [("releases", false), ("traps", true)] {
        let mut total = Tally::default();
        cases
            .iter()
            .zip(trials)
            .filter(|(case, _)| case.case.is_trap() == is_trap)
            .for_each(|(case, trial)| total.add(case, trial));
        println!("{:<36}{}", part.to_uppercase(), total.heals());
        summary[part] = json!(total);
    }
    summary
}

pub fn print_thresholds(cases: &[ReadCase], trials: &[Trial]) {
    println!("\nReleases at other thresholds\n{:<36}{HEALS}", "");
    for threshold in [0.6, 0.7, 0.8, 0.9] {
        let mut tally = Tally::default();
        for (case, trial) in cases.iter().zip(trials).filter(|(case, _)| !case.case.is_trap()) {
            for (variant, judged) in case.variants.iter().zip(&trial.variants) {
                tally.count(variant.is_present, judged.answer_at(threshold));
            }
        }
        println!("  {threshold:<34}{}", tally.heals());
    }
}

pub fn print_calibration(trials: &[Trial]) {
    println!("\nConfidence in the best candidate, and how often it was right");
    let judged =
        || trials.iter().flat_map(|trial| &trial.variants).filter(|judged| judged.evidence.is_some());
    for band in [0.0, 0.25, 0.5, 0.8, 0.95, 1.01].windows(2) {
        let inside: Vec<_> =
            judged().filter(|judged| (band[0]..band[1]).contains(&judged.confidence)).collect();
        let right = inside.iter().filter(|judged| judged.best_guess == Answer::Right).count();
        println!("  {:.2} to {:.2}: {right} of {}", band[0], band[1].min(1.0), inside.len());
    }
}

pub fn print_misses(cases: &[ReadCase], trials: &[Trial]) {
    println!("\nMisses");
    for (read, trial) in cases.iter().zip(trials) {
        let case = format!(
            "{} {} ({})",
            read.case.application,
            read.case.name,
            read.case.new.file_name().unwrap_or_default().display()
        );
        for (variant, judged) in read.variants.iter().zip(&trial.variants) {
            match (variant.is_present, judged.answer) {
                (true, Answer::Refused) if judged.is_absent => {
                    print!("  called absent: {case}\n{}", judged.explanation)
                }
                (true, Answer::Refused) => print!("  refused: {case}\n{}", judged.explanation),
                (true, Answer::Wrong) => print!("  wrong: {case}\n{}", judged.explanation),
                (false, Answer::Wrong) => print!("  false heal: {case}\n{}", judged.explanation),
                _ => {}
            }
        }
        if let Some(judged) = trial.removed.as_ref().filter(|judged| !judged.is_absent) {
            print!("  not absent from the old page: {case}\n{}", judged.explanation);
        }
        if !trial.is_clean {
            println!("  not clean on the old page: {case}");
        }
        if trial.by_name != Answer::Right {
            println!("  by name, {:?}: {case}: {}", trial.by_name, trial.name_evidence);
        }
    }
}
