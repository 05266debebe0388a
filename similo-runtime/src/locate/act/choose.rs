//! Checks boxes and chooses options.

use std::time::{Duration, Instant};

use serde_json::json;

use super::{Deed, Intent, Obstacle, Query, Setback, Target, TestContext, is_passing};
use crate::page::input::Gesture;

/// How long a list has to show its options before it is filtered.
const OPENING: Duration = Duration::from_millis(300);
/// How long a list may stay closed before its combobox is clicked again.
const CLOSED: Duration = Duration::from_millis(1500);

pub struct SetChecked {
    wanted: bool,
    has_clicked: bool,
}

impl SetChecked {
    pub fn new(wanted: bool) -> Self {
        Self { wanted, has_clicked: false }
    }
}

impl Deed for SetChecked {
    type Output = ();

    fn prepare(&self, _: &mut Query, _: &TestContext) -> Intent {
        Intent::POINT
    }

    async fn attempt(&mut self, target: &Target<'_>) -> Result<(), Setback> {
        let state = if self.has_clicked {
            target.job(json!({ "job": "inspect", "what": "checked" })).await?
        } else {
            let spot = target.job(json!({ "job": "toggle", "wanted": self.wanted })).await?;
            if spot.get("next") == Some("done") {
                return Ok(());
            }
            target.click(&spot, Gesture::Click).await?;
            // A box that was partly checked may need a second click.
            self.has_clicked = !spot.is("wasMixed");
            if target.link.has_alert().await {
                return Ok(());
            }
            target.link.job_once(json!({ "job": "toggled" })).await?
        };
        // The click may have led to another page.
        match state.get("seen").is_none_or(|seen| seen == self.wanted.to_string()) {
            true => Ok(()),
            false => Err(Obstacle::Unmoved.into()),
        }
    }
}

/// The option's label.
pub struct Select(pub String);

impl Deed for Select {
    type Output = ();

    fn prepare(&self, _: &mut Query, _: &TestContext) -> Intent {
        Intent::POINT
    }

    fn wanted(&self) -> Option<String> {
        Some(format!("the option \"{}\"", self.0))
    }

    async fn attempt(&mut self, target: &Target<'_>) -> Result<(), Setback> {
        let ready = target.job(json!({ "job": "select", "label": self.0 })).await?;
        match ready.get("next") {
            Some("done") => Ok(()),
            Some("change") => target.change().await,
            Some("option") => self.choose(target, false).await,
            _ => {
                target.click(&ready, Gesture::Click).await?;
                self.choose(target, true).await
            }
        }
    }
}

impl Select {
    /// The combobox is not located again meanwhile, as an open list often hides or covers it.
    async fn choose(&self, target: &Target<'_>, was_opened: bool) -> Result<(), Setback> {
        let (began, mut has_filtered) = (Instant::now(), false);
        loop {
            let may_filter = !has_filtered && began.elapsed() > OPENING;
            let request = json!({ "job": "option", "label": self.0, "wasOpened": was_opened, "mayFilter": may_filter, "canInsert": target.link.can_insert() });
            let reply = target.link.job(request, None).await?;
            let tried = match (Obstacle::of(&reply), reply.get("next")) {
                (Some(obstacle), _) if reply.is("isClosed") && began.elapsed() > CLOSED => {
                    return Err(obstacle.into());
                }
                (Some(obstacle), _) => Err(obstacle.into()),
                (None, Some("done")) => Ok(()),
                (None, Some("click")) => target.click(&reply, Gesture::Click).await,
                (None, _) => {
                    target.context.typing().note(&self.0);
                    let filtered = target.fill(&reply, &self.0).await;
                    has_filtered = filtered.is_ok();
                    filtered.and(Err(Obstacle::NoOption(String::new()).into()))
                }
            };
            match tried {
                Err(Setback::NotYet(_)) if target.waits_on().await => {}
                Err(Setback::Unasked(cause)) if is_passing(&cause) && target.waits_on().await => {}
                done => return done,
            }
        }
    }
}
