//! Gives a file to a page.

use std::path::PathBuf;

use serde_json::json;

use super::{Deed, Intent, Obstacle, Query, Reply, Setback, Target, TestContext};
use crate::page::files;
use crate::page::input::{Arrival, Gesture};
use crate::{Error, ErrorKind};

pub struct Upload(pub PathBuf);

impl Deed for Upload {
    type Output = ();

    fn prepare(&self, _: &mut Query, _: &TestContext) -> Intent {
        Intent::POINT
    }

    async fn attempt(&mut self, target: &Target<'_>) -> Result<(), Setback> {
        let unreadable = |cause| {
            Setback::Failed(Error::new(
                ErrorKind::Io,
                format!("error: cannot upload {}: {cause}", self.0.display()),
            ))
        };
        let path = std::path::absolute(&self.0)
            .and_then(|path| path.metadata().map(|_| path))
            .map_err(unreadable)?;
        let path = match files::may_be_elsewhere(target.link.session) {
            true => files::send_to_grid(target.link.session, &path).await.map_err(unreadable)?,
            false => path.display().to_string(),
        };
        let mut ready = target.job(json!({ "job": "upload" })).await?;
        if ready.get("next") == Some("open") {
            ready = open_chooser(target, &ready).await?;
        }
        let input = ready.element.as_ref().ok_or(Obstacle::Redrawn)?;
        // A stale input has been given nothing.
        target.link.give_file(input, &path, ready.is("takesMany")).await?;
        target.send(async { Ok(Arrival::Arrived) }).await
    }
}

/// Gives the reply that has the input which asked for the chooser.
async fn open_chooser(target: &Target<'_>, spot: &Reply) -> Result<Reply, Setback> {
    let clicked = target.click(spot, Gesture::Click).await;
    loop {
        let reply = target.link.job(json!({ "job": "chooser" }), None).await?;
        match Obstacle::of(&reply) {
            None => return Ok(reply),
            Some(_) if clicked.is_ok() && target.waits_on().await => {}
            Some(obstacle) => {
                target.link.job(json!({ "job": "chooser", "givesUp": true }), None).await?;
                return clicked.and(Err(obstacle.into()));
            }
        }
    }
}
