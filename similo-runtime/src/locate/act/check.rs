//! Checks and reads, which send no input.

use serde_json::json;
use thirtyfour::WebElement;

use super::super::builder::Goal;
use super::{Deed, Intent, Obstacle, Query, Reply, Setback, Target, TestContext, one_line};
use crate::wait::Purpose;

/// Awaiting a locator. There are no elements for absence.
pub struct Fetch;

impl Deed for Fetch {
    type Output = Vec<WebElement>;

    fn prepare(&self, query: &mut Query, _: &TestContext) -> Intent {
        let purpose = if query.is_list() { Purpose::Read } else { Purpose::Keep };
        Intent { purpose, keeps_elements: query.goal != Goal::Absent, ..Intent::USE }
    }

    async fn attempt(&mut self, target: &Target<'_>) -> Result<Self::Output, Setback> {
        Ok(target.answer.elements.clone())
    }
}

pub enum Expect {
    Text(String),
    Part(String),
    Value(String),
    Enabled(bool),
    Checked(bool),
}

impl Deed for Expect {
    type Output = ();

    fn prepare(&self, query: &mut Query, _: &TestContext) -> Intent {
        query.any_text |= matches!(self, Self::Text(_) | Self::Part(_));
        Intent { checks_enabled: matches!(self, Self::Enabled(_)), ..Intent::USE }
    }

    fn wanted(&self) -> Option<String> {
        Some(match self {
            Self::Text(text) => format!("the text \"{text}\""),
            Self::Part(text) => format!("a text with \"{text}\" in it"),
            Self::Value(value) => format!("the value \"{value}\""),
            Self::Enabled(enabled) => enabled_word(*enabled).into(),
            Self::Checked(checked) => checked_word(&checked.to_string()).into(),
        })
    }

    async fn attempt(&mut self, target: &Target<'_>) -> Result<(), Setback> {
        let what = match self {
            Self::Text(_) | Self::Part(_) => "text",
            Self::Value(_) => "value",
            Self::Enabled(_) => "enabled",
            Self::Checked(_) => "checked",
        };
        let (seen, reply) = inspect(target, what).await?;
        let shown = reply.get("shown").unwrap_or(&seen);
        let (holds, otherwise) = match self {
            Self::Text(text) => (one_line(&seen) == *text, Obstacle::Text(one_line(shown))),
            Self::Part(text) => (one_line(&seen).contains(&**text), Obstacle::Text(one_line(shown))),
            Self::Value(value) => (seen == *value, Obstacle::Text(shown.into())),
            Self::Enabled(enabled) => {
                (seen == enabled.to_string(), Obstacle::State(enabled_word(!*enabled).into()))
            }
            Self::Checked(checked) => {
                (seen == checked.to_string(), Obstacle::State(checked_word(&seen).into()))
            }
        };
        if holds { Ok(()) } else { Err(otherwise.into()) }
    }
}

pub struct Count(pub usize);

impl Deed for Count {
    type Output = ();

    fn prepare(&self, query: &mut Query, _: &TestContext) -> Intent {
        query.goal = Goal::Either;
        Intent { purpose: Purpose::Read, ..Intent::USE }
    }

    fn wanted(&self) -> Option<String> {
        Some(items(self.0))
    }

    async fn attempt(&mut self, target: &Target<'_>) -> Result<(), Setback> {
        let count = target.answer.indexes.len();
        if count == self.0 { Ok(()) } else { Err(Obstacle::State(items(count)).into()) }
    }
}

#[derive(PartialEq)]
pub enum Read {
    Text,
    Value,
}

impl Deed for Read {
    type Output = String;

    fn prepare(&self, query: &mut Query, _: &TestContext) -> Intent {
        query.any_text |= *self == Self::Text;
        Intent { purpose: Purpose::Read, ..Intent::USE }
    }

    async fn attempt(&mut self, target: &Target<'_>) -> Result<String, Setback> {
        Ok(match self {
            Self::Text => inspect(target, "text").await?.0.trim().replace('\u{A0}', " "),
            Self::Value => inspect(target, "value").await?.0,
        })
    }
}

async fn inspect(target: &Target<'_>, what: &str) -> Result<(String, Reply), Setback> {
    let reply = target.job(json!({ "job": "inspect", "what": what })).await?;
    Ok((reply.get("seen").ok_or(Obstacle::WrongSort)?.into(), reply))
}

fn items(count: usize) -> String {
    format!("{count} item{}", if count == 1 { "" } else { "s" })
}

fn enabled_word(enabled: bool) -> &'static str {
    if enabled { "enabled" } else { "disabled" }
}

fn checked_word(state: &str) -> &'static str {
    match state {
        "true" => "checked",
        "mixed" => "partly checked",
        _ => "not checked",
    }
}
