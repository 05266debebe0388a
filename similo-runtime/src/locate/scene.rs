//! Puts what one look found into the terms that waiting is decided in.

use std::time::{Duration, Instant};

use super::baseline::Authority;
use super::builder::{Goal, Position};
use super::decide::{Finding, Found, How, Missing};
use super::search::Search;
use crate::fingerprint::Property::{Path, Region};
use crate::fingerprint::{Element, Fingerprint, Flags, Identity, Redacted, Secrets, redacted};
use crate::page::Look;
use crate::wait::{Reason, Sight};

/// A page whose size changed this recently is still growing.
const GROWTH: Duration = Duration::from_millis(250);

/// What a look has for the caller.
pub enum Yield {
    /// `indexes` are those that the caller wants of what was found.
    Match { found: Found, indexes: Vec<usize> },
    /// `list` is the list that lacks the item, if it was found.
    Lack { list: Option<Found>, missing: Missing },
}

impl Search<'_> {
    /// `None` where only a survey can tell.
    pub fn yield_of(&self, look: &Look) -> Option<Yield> {
        Some(match self.decide(look) {
            Finding::NeedsSurvey => return None,
            Finding::Missing(missing) => Yield::Lack { list: None, missing },
            Finding::Found(found) => {
                match self.narrow(look, &found).and_then(|indexes| self.item_of(indexes)) {
                    Ok(indexes) => Yield::Match { found, indexes },
                    Err(missing)
                        if missing.is_absent
                            && matches!(found.how, How::Healed { .. })
                            && !self.may_heal() =>
                    {
                        let summary = "its list has changed, and healing is off".into();
                        Yield::Lack { list: None, missing: Missing { summary, is_absent: false, ..missing } }
                    }
                    Err(missing) => Yield::Lack { list: Some(found), missing },
                }
            }
        })
    }

    fn item_of(&self, indexes: Vec<usize>) -> Result<Vec<usize>, Missing> {
        let index = match self.query.position {
            None => return Ok(indexes),
            Some(Position::Nth(index)) => index,
            Some(Position::Last) => indexes.len().saturating_sub(1),
        };
        indexes.get(index).map(|&index| vec![index]).ok_or_else(|| Missing {
            is_absent: true,
            has_list: true,
            summary: redacted!("its list has {} items, and `.nth({})` counts from 0", indexes.len(), index),
            ..Missing::default()
        })
    }

    /// Also says whether a busy marker stands where it matters.
    pub fn sight_of(&self, look: &Look, yielded: &Yield, agreement: &Agreement) -> (Sight, bool) {
        let is_heal = |found: &Found| matches!(found.how, How::Healed { is_certain: false, .. });
        let nothing = Sight::Nothing { has_snapshot: self.baseline.authority != Authority::Nobody };
        match yielded {
            Yield::Match { .. } if self.query.goal == Goal::Absent => {
                (Sight::Nothing { has_snapshot: true }, false)
            }
            Yield::Match { found, indexes } => {
                let first = look.page.element(indexes[0]);
                let is_placeholder = self.query.is_list() && first.is(Flags::BUSY);
                match found.how {
                    How::Unchanged { plainly: true, .. } => (Sight::Unchanged, is_placeholder),
                    _ => (
                        if is_heal(found) { Sight::Heal } else { Sight::Likely },
                        is_placeholder || is_busy_around(first, self.query.by.is_none() || is_heal(found)),
                    ),
                }
            }
            Yield::Lack { list, missing } if missing.is_absent && self.query.goal != Goal::Present => {
                let shows_something =
                    |element: Element| element.is(Flags::OWN_TEXT) || element.kind().is_control();
                let sight = Sight::Absent {
                    has_left: self.query.goal == Goal::Absent && self.baseline.is_repeat,
                    is_unfinished: agreement.is_growing()
                        || (look.page.is_survey && !look.page.flagged(Flags::SHOWN).any(shows_something)),
                    is_in_heal: list.as_ref().is_some_and(is_heal),
                };
                (sight, is_busy_for(look, &self.baseline.fingerprints))
            }
            Yield::Lack { .. } => (nothing, is_busy_for(look, &[])),
        }
    }
}

impl Yield {
    /// Why it is refused.
    pub fn into_missing(self, reason: &Reason, secrets: &Secrets) -> Missing {
        let waiting = match reason {
            Reason::NoMatch | Reason::Idle => None,
            Reason::Loading | Reason::BusyMarker => Some("the page is still loading".into()),
            Reason::Navigation => Some("another page is still loading".into()),
            Reason::Request(Some((method, url))) => {
                let path =
                    url::Url::parse(url).map(|url| secrets.redact_address(url.path())).unwrap_or_default();
                Some(redacted!(
                    "the page is still loading, as it waits for the answer to {} {}",
                    secrets.redact_lines(method),
                    path
                ))
            }
            Reason::Request(None) | Reason::Answer => {
                Some("the page is still loading, as it waits for the answer to a request".into())
            }
            _ => Some(Redacted::from("the page did not settle")),
        };
        match (self, waiting) {
            (Self::Lack { missing, .. }, None) => missing,
            (Self::Lack { missing, .. }, Some(waiting)) => Missing {
                summary: redacted!("{}, so its absence proves nothing", waiting),
                is_absent: false,
                is_loading: true,
                ..missing
            },
            (Self::Match { indexes, .. }, waiting) => {
                let about = match reason {
                    Reason::NoMatch => "it is the control",
                    Reason::BusyMarker => "it is a placeholder, or is in or beside a busy marker",
                    _ => "it may be about to be replaced",
                };
                Missing {
                    is_loading: waiting.is_some(),
                    summary: waiting.unwrap_or_else(|| "it is still there".into()),
                    nearest: vec![(indexes[0], about.into())],
                    has_list: true,
                    ..Missing::default()
                }
            }
        }
    }
}

/// For how long the looks of one search have given the same answer.
#[derive(Default)]
pub struct Agreement {
    answer: String,
    since: Option<Instant>,
    is_confirmed: bool,
    size: usize,
    grew: Option<Instant>,
}

impl Agreement {
    pub fn observe(&mut self, look: &Look, yielded: &Yield) {
        let answer = match yielded {
            // A list that keeps growing is still the same list.
            Yield::Match { found, .. } => {
                let first = look.page.element(found.indexes[0]);
                format!("{} {:?}", first.raw(Path), (found.indexes.len() == 1).then(|| Identity::of(first)))
            }
            Yield::Lack { missing, .. } => missing.is_absent.to_string(),
        };
        let (answer, size) =
            (format!("{} {} {answer}", look.document, look.address), look.page.nodes.len() + look.spared);
        if answer == self.answer && look.is_loaded {
            self.is_confirmed = true;
            self.grew = if size == self.size { self.grew } else { Some(Instant::now()) };
            self.size = size;
        } else {
            *self = Self { answer, since: Some(Instant::now()), size, ..Self::default() };
        }
    }

    /// The page has not changed since the last look, which is as good as another.
    pub fn confirm(&mut self) {
        self.is_confirmed = true;
    }

    pub fn agreed_for(&self) -> Option<Duration> {
        self.since.filter(|_| self.is_confirmed).map(|since| since.elapsed())
    }

    fn is_growing(&self) -> bool {
        self.grew.is_some_and(|grew| grew.elapsed() < GROWTH)
    }
}

/// Whether the element is in a busy marker, or right beside one. A spinner that is itself located is not busy.
///
/// Nor is the message beside one, unless it is only guessed to be the control.
fn is_busy_around(element: Element, is_guessed: bool) -> bool {
    let is_near = |part: Element| part.is(Flags::BUSY) && !element.contains(part);
    let is_placeholder = element.is(Flags::BUSY) && element.kind().is_control();
    let beside = element.parent().filter(|parent| parent.subtree().len() <= 12 && !element.is(Flags::BUSY));
    is_placeholder
        || element.ancestors().any(is_near)
        || beside
            .filter(|_| is_guessed || element.kind().is_control())
            .is_some_and(|parent| parent.subtree().any(is_near))
}

/// Whether something is still loading where one of the fingerprints could appear.
fn is_busy_for(look: &Look, fingerprints: &[Fingerprint]) -> bool {
    let is_aside = |marker: Element| {
        let regions = marker
            .get(Region)
            .parts()
            .filter(|region| matches!(*region, "header" | "footer" | "aside" | "nav"));
        regions
            .into_iter()
            .any(|region| fingerprints.iter().all(|fingerprint| !fingerprint.hints[Region].contains(region)))
    };
    let holds_scope = |marker: Element| marker.subtree().any(|part| part.is(Flags::SCOPE));
    look.page
        .flagged(Flags::BUSY)
        .any(|marker| (marker.is(Flags::IN_SCOPE) || holds_scope(marker)) && !is_aside(marker))
}
