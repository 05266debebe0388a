//! Screenshots, with fields, ignored containers and whatever would be redacted as text painted over.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use thirtyfour::prelude::*;

use super::{Link, reference, run, script};
use crate::fingerprint::{Secrets, Syntax};

#[derive(Clone, Serialize, Deserialize)]
pub struct Picture {
    /// In base 64.
    pub png: String,
    /// In CSS pixels, as are the outlines.
    pub size: [f32; 2],
    /// The left, top, width and height of each element.
    pub outlines: Vec<[f32; 4]>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Covered {
    typed: Vec<String>,
    texts: Vec<String>,
    in_frame: bool,
    size: [f32; 2],
    outlines: Vec<[f32; 4]>,
}

/// Also returns what is in the page's fields, so that text about the page can leave it out.
pub async fn take(
    link: Link<'_>,
    elements: &[WebElement],
    ignore: &[String],
    typed: &[String],
) -> WebDriverResult<(Picture, Vec<String>)> {
    let ignore = Value::from(ignore.join(","));
    let covered: Covered = serde_json::from_value(match elements {
        [] | [_] => link.run(&script::COVER, Some(elements.first()), ignore).await?,
        // The direct way takes one element at most.
        [first, others @ ..] => {
            let others = others.iter().map(|other| reference(Some(other))).collect();
            run(link.session, &script::COVER, [reference(Some(first)), ignore, others]).await?
        }
    })?;
    let secrets = Secrets::new(typed);
    let is_secret = |&at: &usize| secrets.redact(&covered.texts[at], Syntax::Prose) != &*covered.texts[at];
    let secret: Vec<usize> = (0..covered.texts.len()).filter(is_secret).collect();
    if !secret.is_empty() {
        link.run(&script::COVER_TEXTS, None, secret.into()).await?;
    }
    // From a frame, the fields of the page around it cannot be covered.
    let png = match elements.first() {
        _ if !covered.in_frame => link.screenshot().await,
        Some(element) => element.screenshot_as_png_base64().await,
        None => Err(WebDriverError::ParseError("there is no element to picture".into())),
    };
    link.run(&script::UNCOVER, None, Value::Null).await?;
    let (size, outlines) = match covered.outlines.first() {
        Some(&[.., width, height]) if covered.in_frame => ([width, height], Vec::new()),
        _ => (covered.size, covered.outlines),
    };
    Ok((Picture { png: png?, size, outlines }, covered.typed))
}
