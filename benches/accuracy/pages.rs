//! Takes the cases through a real browser.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use similo::prelude::*;
use similo_runtime::fingerprint::{Element, Page, Property};
use similo_runtime::harness::{Test, run};
use similo_runtime::matching::Rarity;
use similo_runtime::page::{Request, look};
use similo_runtime::settings::Settings;

use crate::Options;
use crate::baselines::{Baselines, Tried};
use crate::corpus::Case;
use crate::trial::Answer;

pub struct Survey {
    pub page: Page,
    pub rarity: Rarity,
}

/// The new page, as it is or with the control removed.
pub struct Variant {
    pub survey: Arc<Survey>,
    /// The rows that are right. With none, only a refusal is.
    pub accepted: Vec<usize>,
    pub is_present: bool,
    /// What `locate!` answered.
    pub located: Option<Answer>,
    pub baselines: Tried,
}

pub struct ReadCase {
    pub case: Case,
    pub old: Arc<Survey>,
    /// The target's row, then the rows inside it. Empty if it is not visible.
    pub target: Vec<usize>,
    /// Whether `locate!` found the same element on the old page, and asked for no review.
    pub is_clean: Option<bool>,
    pub variants: Vec<Variant>,
    /// The old page with only the control removed.
    pub removed: Option<Variant>,
}

pub fn read(cases: &[Case], options: &Options, locators: &Path) -> Vec<ReadCase> {
    let mut read = Vec::new();
    for group in cases.chunk_by(|a, b| (&a.old, &a.new, a.is_reversed) == (&b.old, &b.new, b.is_reversed)) {
        eprint!("\rreading pages: case {} of {}", read.len() + group.len(), cases.len());
        std::io::stderr().flush().ok();
        let mut visit = Visit {
            cases: group,
            first: read.len(),
            locates: !options.quick && !group[0].is_reversed,
            baselines: (options.baselines && !group[0].is_reversed).then(Baselines::default),
            read: Vec::new(),
        };
        // Each is a test of its own, so that the later ones read the snapshots back from disk.
        in_a_test(async |driver| visit.capture(&driver).await);
        in_a_test(async |driver| visit.revisit(&driver, locators).await);
        visit.read.iter_mut().zip(visit.first..).for_each(|(case, number)| {
            case.is_clean = case
                .is_clean
                .map(|is_same| is_same && !locators.join(format!("old-{number}.snap.new")).exists());
        });
        read.append(&mut visit.read);
    }
    if !cases.is_empty() {
        eprintln!();
    }
    read
}

pub fn in_a_test(body: impl AsyncFnOnce(WebDriver) -> similo::Result<()>) {
    let test = Test {
        name: "accuracy",
        site: similo::__site!(),
        settings: &[("pictures", "false")],
        expected_panic: None,
    };
    run(test, async |driver| body(driver).await);
}

/// The cases that share their two pages.
struct Visit<'a> {
    cases: &'a [Case],
    /// Locators are numbered, as a case's name describes its target.
    first: usize,
    locates: bool,
    baselines: Option<Baselines>,
    read: Vec<ReadCase>,
}

impl Visit<'_> {
    async fn capture(&mut self, driver: &WebDriver) -> similo::Result<()> {
        driver.goto(format!("file://{}", self.cases[0].old.display())).await?;
        let old = survey(driver).await?;
        for case in self.cases {
            let mut target: Vec<usize> =
                ask(driver, "rows", std::slice::from_ref(&case.target), Value::Null).await?;
            if target.first().is_some_and(|&row| old.page.candidates().all(|element| element.index != row)) {
                target.clear();
            }
            self.read.push(ReadCase {
                case: case.clone(),
                old: old.clone(),
                target,
                is_clean: None,
                variants: Vec::new(),
                removed: None,
            });
        }
        if let Some(baselines) = &mut self.baselines {
            baselines.record(driver, &self.read).await?;
        }
        for (case, number) in self.cases.iter().zip(self.first..).filter(|_| self.locates) {
            locate!(format!("old-{number}"), By::XPath(&*case.target)).timeout(Duration::ZERO).await.ok();
        }
        for read in self.read.iter_mut().filter(|read| !read.case.is_reversed) {
            ask::<Value>(driver, "remove", std::slice::from_ref(&read.case.target), Value::Null).await?;
            let survey = survey(driver).await?;
            read.removed = Some(Variant {
                survey,
                accepted: Vec::new(),
                is_present: false,
                located: None,
                baselines: Tried::default(),
            });
            ask::<Value>(driver, "restore", &[], Value::Null).await?;
        }
        Ok(())
    }

    async fn revisit(&mut self, driver: &WebDriver, locators: &Path) -> similo::Result<()> {
        if self.locates {
            driver.goto(format!("file://{}", self.cases[0].old.display())).await?;
            for (read, number) in self.read.iter_mut().zip(self.first..) {
                let found = locate!(format!("old-{number}")).timeout(Duration::ZERO).await.ok();
                read.is_clean = Some(found == Some(driver.find(By::XPath(&*read.case.target)).await?));
            }
        }
        driver.goto(format!("file://{}", self.cases[0].new.display())).await?;
        let new = survey(driver).await?;
        let mut accepted = Vec::new();
        for case in self.cases {
            let mut rows: Vec<usize> = ask(driver, "rows", &case.accept, Value::Null).await?;
            // A target is one element, where `accept` may list its wrapper too.
            if let Some(target) = rows.first().map(|&row| new.page.element(row)).filter(|_| case.is_reversed)
            {
                rows.extend(
                    target.parent().filter(|parent| parent.is_one_with(target)).map(|parent| parent.index),
                );
            }
            accepted.push(rows);
        }
        for (at, (case, accepted)) in self.cases.iter().zip(accepted).enumerate() {
            let variant = self.variant(driver, at, new.clone(), accepted, &case.accept, locators).await?;
            self.read[at].variants.push(variant);
        }
        for (at, case) in self.cases.iter().enumerate().filter(|(_, case)| !case.remove.is_empty()) {
            if case.is_reversed && has_a_duplicate(&self.read[at].variants[0]) {
                continue;
            }
            ask::<Value>(driver, "remove", &case.remove, Value::Null).await?;
            let variant = self.variant(driver, at, survey(driver).await?, Vec::new(), &[], locators).await?;
            self.read[at].variants.push(variant);
            ask::<Value>(driver, "restore", &[], Value::Null).await?;
        }
        Ok(())
    }

    async fn variant(
        &mut self,
        driver: &WebDriver,
        at: usize,
        survey: Arc<Survey>,
        accepted: Vec<usize>,
        accept: &[String],
        locators: &Path,
    ) -> similo::Result<Variant> {
        let mut variant = Variant {
            survey,
            accepted,
            is_present: !accept.is_empty(),
            located: None,
            baselines: Tried::default(),
        };
        if self.locates {
            // A copy, so that one variant's heal is not the next one's baseline.
            let name = format!("new-{}-{}", self.first + at, self.read[at].variants.len());
            let copied = std::fs::copy(
                locators.join(format!("old-{}.snap", self.first + at)),
                locators.join(format!("{name}.snap")),
            );
            let found = if copied.is_ok() { locate!(name).timeout(Duration::ZERO).await.ok() } else { None };
            variant.located = Some(match found {
                Some(element) => Answer::of(Some(ask(driver, "holds", accept, element.to_json()?).await?)),
                None => Answer::Refused,
            });
        }
        if let Some(baselines) = &mut self.baselines {
            variant.baselines = baselines.try_on(driver, at, &self.read[at], &variant, accept).await?;
        }
        Ok(variant)
    }
}

/// The labels list a control's duplicates on the new page only, so on the old one it cannot be removed for sure.
fn has_a_duplicate(variant: &Variant) -> bool {
    let page = &variant.survey.page;
    let Some(target) = variant.accepted.first().map(|&row| page.element(row)) else { return false };
    let name = |element: Element| {
        [element.caption(), element.get(Property::Icon)]
            .map(|it| it.words().gist)
            .into_iter()
            .find(|&gist| gist != 0)
    };
    let is_duplicate = |other: Element| {
        name(other) == name(target)
            && other.kind() == target.kind()
            && other.raw(Property::Row) == target.raw(Property::Row)
            && !other.is_one_with(target)
    };
    name(target).is_some() && page.candidates().any(is_duplicate)
}

pub async fn survey(driver: &WebDriver) -> similo::Result<Arc<Survey>> {
    let page = look(driver.handle(), Request::default(), &Settings::default()).await?.page;
    Ok(Arc::new(Survey { rarity: Rarity::of(&page), page }))
}

pub async fn ask<T: DeserializeOwned>(
    driver: &WebDriver,
    job: &str,
    xpaths: &[String],
    more: Value,
) -> similo::Result<T> {
    Ok(driver.execute(include_str!("pages.js"), [json!(job), json!(xpaths), more]).await?.convert()?)
}
