//! Screenshots, with fields, ignored containers and whatever would be redacted as text painted over.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use thirtyfour::prelude::*;

use super::{Link, script};
use crate::fingerprint::{Secrets, Syntax};

#[derive(Clone, Serialize, Deserialize)]
pub struct Picture {
    /// In base 64.
    pub png: String,
    /// The element's left, top, width and height, as shares of the picture.
    pub outline: Option<[f32; 4]>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Covered {
    typed: Vec<String>,
    texts: Vec<String>,
    in_frame: bool,
    outline: Option<[f32; 4]>,
}

/// Also returns what is in the page's fields, so that text about the page can leave it out.
pub async fn take(
    link: Link<'_>,
    element: Option<&WebElement>,
    ignore: &[String],
    typed: &[String],
) -> WebDriverResult<(Picture, Vec<String>)> {
    let covered: Covered =
        serde_json::from_value(link.run(&script::COVER, Some(element), ignore.join(",").into()).await?)?;
    let secrets = Secrets::new(typed);
    let is_secret = |&at: &usize| secrets.redact(&covered.texts[at], Syntax::Prose) != &*covered.texts[at];
    let secret: Vec<usize> = (0..covered.texts.len()).filter(is_secret).collect();
    if !secret.is_empty() {
        link.run(&script::COVER_TEXTS, None, secret.into()).await?;
    }
    // From a frame, the fields of the page around it cannot be covered.
    let png = match element {
        _ if !covered.in_frame => link.screenshot().await,
        Some(element) => element.screenshot_as_png_base64().await,
        None => Err(WebDriverError::ParseError("there is no element to picture".into())),
    };
    link.run(&script::UNCOVER, None, Value::Null).await?;
    Ok((Picture { png: png?, outline: covered.outline.filter(|_| !covered.in_frame) }, covered.typed))
}
