//! Fills fields and presses keys.

use serde_json::json;

use super::{Deed, Intent, Query, Reply, Setback, Target, TestContext};
use crate::fingerprint::Kind;

pub struct Fill(pub String);

impl Deed for Fill {
    type Output = ();

    fn prepare(&self, query: &mut Query, context: &TestContext) -> Intent {
        context.typing().note(&self.0);
        query.wants = Some(Kind::Field);
        Intent::POINT
    }

    async fn attempt(&mut self, target: &Target<'_>) -> Result<(), Setback> {
        let ready = target
            .job(json!({ "job": "fill", "text": self.0, "canInsert": target.link.can_insert() }))
            .await?;
        target.fill(&ready, &self.0).await
    }
}

/// WebDriver's characters for the keys.
pub struct Press(pub String);

impl Deed for Press {
    type Output = ();

    fn prepare(&self, query: &mut Query, context: &TestContext) -> Intent {
        context.typing().note_keys(&query.name, &self.0);
        Intent::POINT
    }

    async fn attempt(&mut self, target: &Target<'_>) -> Result<(), Setback> {
        if self.0.is_empty() {
            return Ok(());
        }
        target.job(json!({ "job": "press" })).await?;
        target.send(target.link.press(&self.0)).await
    }
}

impl Target<'_> {
    /// `ready` is the reply of a job that has readied a field for the text.
    pub(super) async fn fill(&self, ready: &Reply, text: &str) -> Result<(), Setback> {
        match ready.get("next") {
            Some("keys") => self.send(self.link.insert(text)).await,
            _ => self.change().await,
        }
    }
}
