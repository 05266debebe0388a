//! Waits for a person to click an element.

use std::time::Duration;

use thirtyfour::prelude::*;

use super::{Session, run, script};

/// `None` if they press Escape.
pub async fn by_click(session: &Session) -> WebDriverResult<Option<WebElement>> {
    loop {
        let mut picking = run(session, &script::PICK, []).await?;
        match picking["state"].as_str() {
            Some("picked") => {
                return WebElement::from_json(picking["element"].take(), session.clone()).map(Some);
            }
            Some("cancelled") => return Ok(None),
            _ => tokio::time::sleep(Duration::from_millis(50)).await,
        }
    }
}
