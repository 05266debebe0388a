//! Holds the reader's roles and names against those that the browser computes.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;
use similo::prelude::*;
use similo_runtime::fingerprint::{Element, Flags, Kind};

use crate::computed::disagreement;
use crate::corpus::Case;
use crate::pages::{ask, in_a_test, survey};

/// Of each page's controls and headings.
const SAMPLE: usize = 40;

pub fn print(cases: &[Case]) {
    let pages: BTreeSet<_> = cases.iter().map(|case| &case.old).collect();
    let (mut total, mut disagreements) = (0, BTreeMap::<String, usize>::new());
    in_a_test(async |driver| {
        for page in pages {
            driver.goto(format!("file://{}", page.display())).await?;
            let survey = survey(&driver).await?;
            let is_sampled = |element: &Element| {
                element.kind() != Kind::Content && !element.is(Flags::BLOCKED) && !element.is(Flags::PROXIED)
            };
            let elements: Vec<_> = survey.page.candidates().filter(is_sampled).collect();
            for &element in elements.iter().step_by(elements.len().div_ceil(SAMPLE).max(1)) {
                let reference: Value = ask(&driver, "element", &[], element.index.into()).await?;
                let handle = WebElement::from_json(reference, driver.handle().clone())?;
                total += 1;
                if let Some(disagreement) = disagreement(element, &handle).await? {
                    *disagreements.entry(disagreement).or_default() += 1;
                }
            }
        }
        Ok(())
    });
    println!(
        "\nRole and name as the browser computes them: {} of {total}",
        total - disagreements.values().sum::<usize>()
    );
    disagreements.iter().for_each(|(disagreement, count)| println!("  {count:>4} {disagreement}"));
}
