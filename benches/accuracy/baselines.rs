//! The experiment of Similo2-JS on the page corpus: selectors, image matching, Similo, and Similo with images.

use serde_json::{Value, json};
use similo::prelude::*;
use similo_runtime::fingerprint::{Element, Property};
use similo_runtime::matching::{Profile, Scorer, Target};
use similo_runtime::page::{Request, look};
use similo_runtime::selector::{Suggestion, css_path, robula, short_css};
use similo_runtime::settings::Settings;

use crate::image::{Shot, Thumbnail};
use crate::pages::{ReadCase, Variant, ask};
use crate::table::{HEALS, Tally};
use crate::trial::{Answer, Trial};

const NAMES: [&str; 6] =
    ["CSS generator", "Robula+", "image matching", "Similo (paper)", "Similo2-JS", "Similo2-JS and image"];
/// As much as one of Similo's strong properties.
const IMAGE_WEIGHT: f32 = 1.5;

/// What each baseline took from the old page, by case.
#[derive(Default)]
pub struct Baselines {
    selectors: Vec<[Option<Suggestion>; 2]>,
    pictures: Vec<Option<Thumbnail>>,
    /// The picture of the last page that was tried, with that page's address in memory.
    shot: Option<(usize, Shot)>,
}

#[derive(Default)]
pub struct Tried {
    answers: [Answer; NAMES.len()],
    /// How alike the two pictures were that image matching paired.
    image_similarity: f32,
}

impl Baselines {
    pub async fn record(&mut self, driver: &WebDriver, cases: &[ReadCase]) -> similo::Result<()> {
        let shot = Shot::take(driver).await?;
        let look = look(driver.handle(), Request::default(), &Settings::default()).await?;
        for read in cases {
            let target = read.target.first().map(|&row| read.old.page.element(row));
            let row = read.target.first().copied().unwrap_or_default();
            let css = target
                .iter()
                .flat_map(|&target| [short_css(target, &["data-testid".into()]), css_path(target)].concat())
                .map(Suggestion::Css);
            let xpaths = target
                .iter()
                .flat_map(|&target| robula(target))
                .chain([read.case.target.clone()])
                .map(Suggestion::XPath);
            let mut unique = look
                .resolve(
                    driver.handle(),
                    None,
                    None,
                    &[],
                    vec![(row, css.collect()), (row, xpaths.collect())],
                )
                .await?
                .selectors;
            self.selectors.push([unique[0].take(), unique[1].take()]);
            self.pictures.push(target.and_then(|target| shot.thumbnail(target.node.rect)));
        }
        Ok(())
    }

    pub async fn try_on(
        &mut self,
        driver: &WebDriver,
        at: usize,
        read: &ReadCase,
        variant: &Variant,
        accept: &[String],
    ) -> similo::Result<Tried> {
        let mut tried = Tried::default();
        for (answer, selector) in tried.answers.iter_mut().zip(&self.selectors[at]) {
            if let Some(selector) = selector {
                *answer = Answer::of(ask(driver, "selects", accept, selector.text().into()).await?);
            }
        }
        let (page, address) = (&variant.survey.page, std::sync::Arc::as_ptr(&variant.survey) as usize);
        let shot = match self.shot.take() {
            Some((known, shot)) if known == address => shot,
            _ => Shot::take(driver).await?,
        };
        let picture = |element: Element| {
            Some(self.pictures[at].as_ref()?.similarity(&shot.thumbnail(element.node.rect)?))
        };
        let pictures: Vec<f32> =
            page.candidates().map(|element| picture(element).unwrap_or_default()).collect();
        self.shot = Some((address, shot));
        let Some(target) = read.target.first().map(|&row| read.old.page.element(row)) else {
            return Ok(tried);
        };
        let [paper, port] = [Profile::Paper, Profile::Similo2Js].map(|profile| {
            let weights = profile.weights();
            let mut scorer = Scorer::new(
                Target::new(&target.values(), target.node.rect),
                page,
                &variant.survey.rarity,
                &weights,
            );
            page.candidates().map(|element| scorer.score(element)).collect::<Vec<_>>()
        });
        let both =
            port.iter().zip(&pictures).map(|(score, picture)| score + IMAGE_WEIGHT * picture).collect();
        tried.image_similarity = pictures.iter().copied().fold(0.0, f32::max);
        for (answer, scores) in tried.answers[2..].iter_mut().zip([pictures, paper, port, both]) {
            let best = page
                .candidates()
                .zip(scores)
                .filter(|(_, score)| *score > 0.0)
                .reduce(|best, next| if next.1 > best.1 { next } else { best });
            // As for the published peers, the direct parent counts.
            let is_right = |row: usize| {
                variant.accepted.iter().any(|&right| right == row || page.nodes[right].parent == Some(row))
            };
            *answer = Answer::of(best.map(|(element, _)| is_right(element.index)));
        }
        Ok(tried)
    }
}

pub fn print(cases: &[ReadCase], trials: &[Trial]) -> Value {
    let mut summary = json!({});
    for (part, is_trap) in [("releases", false), ("traps", true)] {
        println!("\n{:<36}{HEALS}", format!("Baselines on the {part}"));
        for (at, name) in NAMES.iter().enumerate() {
            let mut tally = Tally::default();
            let variants =
                cases.iter().filter(|read| read.case.is_trap() == is_trap).flat_map(|read| &read.variants);
            variants.for_each(|variant| tally.count(variant.is_present, variant.baselines.answers[at]));
            println!("  {name:<34}{}", tally.heals());
            summary[part][name] =
                json!({ "right": tally.right, "wrong": tally.wrong, "false_heals": tally.false_heals });
        }
    }
    println!("\n{:<36}{HEALS}", "Refused controls without text, by image");
    for least in [0.0, 0.6, 0.8, 0.9, 0.97] {
        let mut tally = Tally::default();
        let has_no_text = |read: &ReadCase| {
            read.target.first().map(|&row| read.old.page.element(row)).is_some_and(|it| {
                it.raw(Property::Role) != "textbox" && it.kind().is_control() && !it.has(Property::Text)
            })
        };
        let variants = cases
            .iter()
            .zip(trials)
            .filter(|(read, _)| has_no_text(read))
            .flat_map(|(read, trial)| read.variants.iter().zip(&trial.variants));
        for (variant, _) in variants.filter(|(_, judged)| judged.answer == Answer::Refused) {
            tally.count(
                variant.is_present,
                if variant.baselines.image_similarity >= least {
                    variant.baselines.answers[2]
                } else {
                    Answer::Refused
                },
            );
        }
        println!("  {:<34}{}", format!("similarity from {least:.2}"), tally.heals());
    }
    summary
}
