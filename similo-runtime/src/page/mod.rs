//! Reads the page in the browser, and sends it input.

pub(crate) mod files;
pub(crate) mod frames;
pub(crate) mod input;
pub(crate) mod jobs;
pub(crate) mod keys;
mod link;
pub(crate) mod pick;
pub(crate) mod picture;
mod probe;
mod pulse;
mod request;
mod script;
mod wire;

use std::sync::{Arc, OnceLock};
use std::time::Duration;

pub use link::Link;
pub use pulse::Watching;
use serde_json::{Value, json};
use thirtyfour::error::WebDriverErrorInfo;
use thirtyfour::prelude::*;
use thirtyfour::session::handle::SessionHandle;

use crate::browser::Direct;
use crate::fingerprint::{Fingerprint, Flags, Page};
use crate::matching::Rarity;
use crate::selector::Suggestion;
use crate::settings::Settings;
use crate::wait::{Pulse, Stage};

pub type Session = Arc<SessionHandle>;

/// The most elements that a page may have where a capture or a heal needs all of it.
pub const ELEMENT_LIMIT: usize = 250_000;

/// Long enough to read the largest page allowed.
const HUNG_AFTER: Duration = Duration::from_secs(25);

/// When to describe the whole page.
#[derive(Clone, Copy, Default, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Survey {
    Never,
    /// If the probes find nothing that looks unchanged.
    Fallback,
    #[default]
    Always,
}

#[derive(Clone, Copy, Default)]
pub struct Request<'a> {
    /// The fingerprints to probe for.
    pub fingerprints: &'a [Fingerprint],
    pub survey: Survey,
    pub by: Option<&'a By>,
    pub picked: Option<&'a WebElement>,
    pub within: Option<&'a WebElement>,
    pub containing: Option<&'a str>,
    pub is_list: bool,
    /// The caller takes the lack of an item for an answer.
    pub may_lack: bool,
    /// Whether the caller will want every element that the probes find.
    pub wants_all: bool,
    /// The caller needs only indexes, so no element is sent back.
    pub wants_none: bool,
    /// How long the survey of a large page may take.
    pub budget: Option<Duration>,
    pub watching: Watching,
    pub direct: Option<&'a Direct>,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Coverage {
    /// Only what the probes and the `By` found.
    Probe,
    Survey,
    Oversized,
    /// The survey was given up, as it would have outlasted its budget.
    Overdue,
}

impl Coverage {
    pub fn is_given_up(self) -> bool {
        matches!(self, Self::Oversized | Self::Overdue)
    }
}

/// One reading of the page.
pub struct Look {
    pub page: Page,
    pub coverage: Coverage,
    /// Not masked.
    pub address: String,
    /// Changes with each navigation.
    pub document: String,
    pub is_loaded: bool,
    pub has_frames: bool,
    /// Every one of its elements has appeared since the last action.
    pub is_all_new: bool,
    /// How many items of a list a probe left out, as they plainly lack the text given to `containing`.
    pub spared: usize,
    /// A probe has made sure that nothing is loading, and that its list draws all its items.
    pub is_all_drawn: bool,
    rarity: OnceLock<Rarity>,
    ticket: String,
    /// The elements that came with it, by index.
    handles: Vec<(usize, WebElement)>,
}

/// For a browser that can run it in every new document.
pub fn preload_script() -> &'static str {
    &script::PRELOAD
}

pub async fn look(session: &Session, request: Request<'_>, settings: &Settings) -> WebDriverResult<Look> {
    Ok(look_with_pulse(session, request, settings).await?.0)
}

pub async fn look_with_pulse(
    session: &Session,
    request: Request<'_>,
    settings: &Settings,
) -> WebDriverResult<(Look, Pulse)> {
    let mut details = request::details(&request, settings);
    if request.wants_none {
        details["handles"] = 0.into();
    }
    let direct = request.direct.filter(|direct| request.picked.is_none() && !direct.is_driver_check_due());
    let mut asked = json!({ "watching": request.watching });
    asked["look"] = details;
    let call = link::Call {
        job: "look",
        request: asked,
        scope: request.within,
        picked: request.picked,
        has_elements: !request.wants_none,
    };
    let reply = Link { session, direct, events: None }.call(call).await?;
    let problem =
        |text: &Value| WebDriverErrorInfo::new(text.as_str().unwrap_or("the document is still empty").into());
    match reply[1].as_str() {
        Some("selector") => return Err(WebDriverError::InvalidSelector(problem(&reply[2]))),
        Some(_) => return Err(WebDriverError::NoSuchElement(problem(&Value::Null))),
        None => {}
    }
    let pulse = pulse::read(&reply[2], session)?;
    let mut look = reply[0]
        .as_str()
        .and_then(wire::read)
        .ok_or_else(|| WebDriverError::Json("the page script's reply is unreadable".into()))?;
    look.page.is_scoped = request.within.is_some();
    let is_returned =
        |index: &usize| look.coverage == Coverage::Probe || look.page.element(*index).is(Flags::SELECTED);
    look.handles =
        (0..look.page.nodes.len()).filter(is_returned).zip(elements_in(&reply[1], session)?).collect();
    (look.is_loaded, look.is_all_new) = (pulse.stage == Stage::Loaded, reply[3] == 1);
    Ok((look, pulse))
}

pub struct Resolved {
    /// `None` if the page has changed since the look.
    pub elements: Option<Vec<WebElement>>,
    /// For each trial, the first of its suggestions that matches its index and nothing else.
    pub selectors: Vec<Option<Suggestion>>,
}

impl Look {
    pub fn rarity(&self) -> &Rarity {
        self.rarity.get_or_init(|| Rarity::of(&self.page))
    }

    /// The elements at these indexes, and selectors for those of the trials, in one command at most.
    pub async fn resolve(
        &self,
        session: &Session,
        direct: Option<&Direct>,
        within: Option<&WebElement>,
        indexes: &[usize],
        trials: Vec<(usize, Vec<Suggestion>)>,
    ) -> WebDriverResult<Resolved> {
        let handle = |index: &usize| {
            Some(self.handles[self.handles.binary_search_by_key(index, |(index, _)| *index).ok()?].1.clone())
        };
        let at_hand: Option<Vec<WebElement>> = indexes.iter().map(handle).collect();
        if at_hand.is_some() && trials.is_empty() {
            return Ok(Resolved { elements: at_hand, selectors: Vec::new() });
        }
        let trial = |(index, suggestions): &(usize, Vec<Suggestion>)| json!({ "index": index, "selectors": suggestions.iter().map(Suggestion::text).collect::<Vec<_>>().join("\n") });
        let request = json!({ "ticket": self.ticket, "indexes": indexes, "trials": trials.iter().map(trial).collect::<Vec<_>>() });
        let call = link::Call { job: "resolve", request, scope: within, picked: None, has_elements: true };
        let reply = Link { session, direct, events: None }.call(call).await?;
        let chosen = |(at, (_, suggestions)): (usize, (usize, Vec<Suggestion>))| {
            suggestions.into_iter().nth(reply[1][at].as_u64()? as usize)
        };
        Ok(Resolved {
            elements: Some(elements_in(&reply[0], session)?)
                .filter(|elements| elements.len() == indexes.len()),
            selectors: trials.into_iter().enumerate().map(chosen).collect(),
        })
    }
}

async fn run<const N: usize>(
    session: &Session,
    script: &script::Script,
    arguments: [Value; N],
) -> WebDriverResult<Value> {
    let command = thirtyfour::common::command::Command::ExecuteScript(Arc::clone(script), arguments.into());
    unless_hung(session.cmd(command)).await??.value_json()
}

async fn unless_hung<T>(work: impl Future<Output = T>) -> WebDriverResult<T> {
    let hung = |_| {
        WebDriverError::Timeout(format!(
            "the page has not answered for {} s; a script on it may be stuck",
            HUNG_AFTER.as_secs()
        ))
    };
    tokio::time::timeout(HUNG_AFTER, work).await.map_err(hung)
}

/// An element's own `Serialize` gives only its id.
fn reference(element: Option<&WebElement>) -> Value {
    element.and_then(|element| element.to_json().ok()).unwrap_or_default()
}

fn elements_in(references: &Value, session: &Session) -> WebDriverResult<Vec<WebElement>> {
    references
        .as_array()
        .into_iter()
        .flatten()
        .map(|reference| WebElement::from_json(reference.clone(), session.clone()))
        .collect()
}
