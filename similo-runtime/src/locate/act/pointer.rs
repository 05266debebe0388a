//! Clicks and hovers.

use serde_json::json;
use thirtyfour::common::command::Selector;
use thirtyfour::prelude::*;

use super::{Deed, Intent, Obstacle, Query, Reply, Search, Setback, Target, TestContext};
use crate::fingerprint::Property;
use crate::page::input::Gesture;

pub struct Click(pub Gesture);

impl Deed for Click {
    type Output = ();

    fn prepare(&self, _: &mut Query, _: &TestContext) -> Intent {
        Intent::POINT
    }

    async fn attempt(&mut self, target: &Target<'_>) -> Result<(), Setback> {
        let spot = target.job(json!({ "job": "click", "last": self.0.last_event() })).await?;
        match spot.get("next") {
            Some("done") => Ok(()),
            Some("change") => target.change().await,
            _ => target.click(&spot, self.0).await,
        }
    }
}

pub struct Hover;

impl Deed for Hover {
    type Output = ();

    fn prepare(&self, _: &mut Query, _: &TestContext) -> Intent {
        Intent::POINT
    }

    async fn attempt(&mut self, target: &Target<'_>) -> Result<(), Setback> {
        let spot = target.job(json!({ "job": "hover" })).await?;
        target.link.begin_action();
        target.hover(&spot).await
    }
}

impl Target<'_> {
    /// `spot` is the reply of a job that has aimed, and has put up a guard.
    pub(super) async fn click(&self, spot: &Reply, gesture: Gesture) -> Result<(), Setback> {
        // The guard cannot hear a click that lands in the page around its frame.
        if spot.is("inFrame")
            && let Err(setback) = self.hover(spot).await
        {
            self.link.call_off().await?;
            return Err(setback);
        }
        self.send(self.link.click(spot, gesture)).await
    }

    async fn hover(&self, spot: &Reply) -> Result<(), Setback> {
        self.link.point(spot).await?;
        match self.job(json!({ "job": "hovered" })).await?.is("isHovered") {
            true => Ok(()),
            false if spot.is("inFrame") => Err(Obstacle::CoveredOutsideFrame.into()),
            false => Err(Obstacle::Slipped.into()),
        }
    }
}

/// Hovers where that may make the control show, and says whether the pointer has moved.
pub async fn reveal(search: &Search<'_>) -> WebDriverResult<bool> {
    let (link, query) = (search.link(), search.query);
    let words: Vec<&str> = query.name.rsplit('/').next().unwrap_or_default().split(['-', '_', ' ']).collect();
    // The last word of a name may be the sort of the control.
    let named = words[..words.len().saturating_sub(1).max(1)].join(" ");
    let stored = search
        .baseline
        .fingerprints
        .iter()
        .flat_map(|fingerprint| Property::CAPTIONS.map(|caption| fingerprint.hints[caption].to_string()));
    let by = query.by.clone().map(Selector::from).map(|by| json!({ "using": *by.name, "value": *by.query }));
    let sought = json!({ "job": "reveal", "by": by, "captions": stored.chain([named]).collect::<Vec<_>>() });
    let _turn = search.context.input_turn.lock().await;
    let spot = link.job(sought, query.within.as_ref()).await?;
    if spot.get("next").is_some() {
        link.point(&spot).await?;
    }
    Ok(spot.get("next").is_some())
}
