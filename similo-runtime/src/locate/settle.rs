//! Knows when the page has stopped changing its answer.

use std::time::{Duration, Instant};

use crate::fingerprint::Property::{Path, Region};
use crate::fingerprint::{Element, Fingerprint, Flags, Identity};
use crate::page::Look;

/// How long an answer must hold.
const PAUSE: Duration = Duration::from_millis(250);
/// How long a page that keeps growing, or is blank, may still be on its way to showing a control.
const RESTLESS: Duration = Duration::from_secs(2);

pub struct Settling {
    started: Instant,
    answer: String,
    since: Instant,
    looks: usize,
    size: usize,
    size_since: Instant,
}

impl Settling {
    pub fn new() -> Self {
        let now = Instant::now();
        Self { started: now, answer: String::new(), since: now, looks: 0, size: 0, size_since: now }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Notes a look's answer: the rows that it found, which are none for absence.
    pub fn observe(&mut self, look: &Look, rows: &[usize]) {
        let first = rows.first().map(|&row| look.page.element(row));
        // A list that keeps growing is still the same list.
        let element = first.map(|first| {
            if rows.len() == 1 {
                format!("{} {:?}", first.raw(Path), Identity::of(first))
            } else {
                first.raw(Path).into()
            }
        });
        let answer = format!("{} {} {element:?}", look.document, look.address);
        if answer != self.answer || !look.is_loaded {
            (self.answer, self.since, self.looks) = (answer, Instant::now(), 0);
        }
        self.looks += 1;
        if look.page.nodes.len() != self.size {
            (self.size, self.size_since) = (look.page.nodes.len(), Instant::now());
        }
    }

    pub fn forget(&mut self) {
        self.answer.clear();
    }

    /// Whether two looks agree. When time is up, they need not be far apart.
    pub fn is_steady(&self, is_overdue: bool) -> bool {
        self.looks >= 2 && (is_overdue || self.since.elapsed() >= PAUSE)
    }

    /// Whether the page seems to have shown all that it will.
    pub fn is_complete(&self, look: &Look) -> bool {
        let is_blank = !look
            .page
            .flagged(Flags::SHOWN)
            .any(|element| element.is(Flags::OWN_TEXT) || element.kind().is_control());
        self.elapsed() >= RESTLESS || (!is_blank && self.size_since.elapsed() >= PAUSE)
    }
}

/// Whether the element is in a busy marker, or right beside one. A spinner that is itself located is not busy.
pub fn is_busy_around(element: Element) -> bool {
    let is_near = |part: Element| part.is(Flags::BUSY) && !element.contains(part);
    let is_placeholder = element.is(Flags::BUSY) && element.kind().is_control();
    let beside = element.parent().filter(|parent| parent.subtree().len() <= 12 && !element.is(Flags::BUSY));
    is_placeholder
        || element.ancestors().any(is_near)
        || beside.is_some_and(|parent| parent.subtree().any(is_near))
}

/// Whether something is still loading where one of the forms could appear.
pub fn is_busy_for(look: &Look, forms: &[Fingerprint]) -> bool {
    let is_aside = |marker: Element| {
        let regions = marker
            .get(Region)
            .parts()
            .filter(|region| matches!(*region, "header" | "footer" | "aside" | "nav"));
        regions.into_iter().any(|region| forms.iter().all(|form| !form.hints[Region].contains(region)))
    };
    let holds_scope = |marker: Element| marker.subtree().any(|part| part.is(Flags::SCOPE));
    look.page
        .flagged(Flags::BUSY)
        .any(|marker| (marker.is(Flags::IN_SCOPE) || holds_scope(marker)) && !is_aside(marker))
}
