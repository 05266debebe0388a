//! Whether what one look found is the answer yet.

use std::time::Duration;

use thirtyfour::prelude::*;

use super::builder::Goal;
use super::decide::{Found, How, Missing};
use super::search::Search;
use super::settle::{Settling, is_busy_around, is_busy_for};
use crate::fingerprint::{Flags, Redacted};
use crate::page::Look;

pub enum Ending {
    Done(Vec<WebElement>),
    /// There is a baseline now, and the search goes on from it.
    Captured,
    Refused(Box<Look>, Missing),
}

/// What to do after one look.
pub enum Step {
    End(Ending),
    /// Not yet the answer. It says why, in case the time is up.
    Wait(Missing),
    /// An answer that one more look could confirm.
    Confirm(Missing),
}

impl Search<'_> {
    /// `list` is the list that lacks the item wanted, if it was found.
    pub async fn step_without_match(
        &self,
        look: &Look,
        list: Option<Found>,
        missing: Missing,
        settling: &mut Settling,
        is_overdue: bool,
    ) -> WebDriverResult<Step> {
        if !missing.is_absent || self.query.goal == Goal::Present {
            return Ok(Step::Wait(missing));
        }
        if list.as_ref().is_some_and(|list| matches!(list.how, How::Healed { .. })) && !self.may_heal() {
            return Ok(Step::Wait(Missing {
                summary: "its list has changed, and healing is off".into(),
                is_absent: false,
                ..missing
            }));
        }
        settling.observe(look, &[]);
        if !self.timeout.is_zero() {
            if !look.is_loaded || is_busy_for(look, &self.baseline.forms) {
                return Ok(Step::Wait(Missing {
                    summary: "the page is still loading, so its absence proves nothing".into(),
                    is_absent: false,
                    ..missing
                }));
            }
            let waits_for_heal =
                list.as_ref().is_some_and(|found| settling.elapsed() < self.delay(&found.how));
            if !settling.is_steady(is_overdue)
                || (!is_overdue && (waits_for_heal || !settling.is_complete(look)))
            {
                return Ok(Step::Confirm(Missing {
                    summary: "the page did not settle".into(),
                    is_absent: false,
                    ..missing
                }));
            }
        }
        if list.is_none()
            && let Some(directions) = self.directions_to_a_frame(look).await
        {
            return Ok(Step::Wait(Missing {
                summary: Redacted::vouched(directions),
                is_absent: false,
                ..missing
            }));
        }
        if let Some(found) = list {
            self.conclude(look, &found, &[]).await?;
        }
        Ok(Step::End(Ending::Done(Vec::new())))
    }

    pub async fn step_with_match(
        &self,
        look: &Look,
        found: Found,
        rows: Vec<usize>,
        settling: &mut Settling,
        is_overdue: bool,
    ) -> WebDriverResult<Step> {
        let about = |summary: &str, reason: &'static str| Missing {
            summary: Redacted::vouched(summary),
            nearest: vec![(rows[0], reason.into())],
            has_list: true,
            ..Missing::default()
        };
        if self.query.goal == Goal::Absent {
            // What is about to go is captured at once.
            if matches!(found.how, How::Captured) {
                self.conclude(look, &found, &[]).await?;
                return Ok(Step::End(Ending::Captured));
            }
            self.note_sighting(look);
            if let How::Unchanged { form, .. } = found.how {
                self.note_match(form);
            }
            return Ok(Step::Wait(about("it is still there", "it is the control")));
        }
        let first = look.page.element(rows[0]);
        if self.query.is_list() && first.is(Flags::BUSY) && !self.timeout.is_zero() {
            return Ok(Step::Wait(about("the page is still loading", "it is a placeholder")));
        }
        if !matches!(found.how, How::Unchanged { plainly: true, .. }) && !self.timeout.is_zero() {
            settling.observe(look, &found.rows);
            if !look.is_loaded || is_busy_around(first) {
                return Ok(Step::Wait(about(
                    "the page is still loading",
                    "it is in or beside a busy marker, or the page has not loaded",
                )));
            }
            if !settling.is_steady(is_overdue) || (!is_overdue && settling.elapsed() < self.delay(&found.how))
            {
                return Ok(Step::Confirm(about(
                    "the page did not settle",
                    "it was the best match on the last look only",
                )));
            }
        }
        if matches!(found.how, How::Healed { .. })
            && let Some(directions) = self.directions_to_a_frame(look).await
        {
            return Ok(Step::Wait(about(&directions, "the control itself is in a frame")));
        }
        let Some(elements) = self.conclude(look, &found, &rows).await? else {
            return Ok(Step::Confirm(about(
                "the page keeps replacing it",
                "it was replaced before it could be returned",
            )));
        };
        Ok(Step::End(Ending::Done(elements)))
    }

    async fn directions_to_a_frame(&self, look: &Look) -> Option<String> {
        if look.has_frames && self.query.within.is_none() {
            self.elsewhere().await.in_a_child_frame().await.ok()?
        } else {
            None
        }
    }

    /// The control itself may be about to render, and must win over what is there first.
    fn delay(&self, how: &How) -> Duration {
        match how {
            How::Healed { is_certain: false, .. } => self.settings.heal_delay,
            _ => Duration::ZERO,
        }
    }
}
