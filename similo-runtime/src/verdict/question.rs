//! What the judge is asked, and what it answers.

use super::contest::Assessment;
use crate::fingerprint::{Element, Fingerprint, Kind};

/// What the caller's `By` counts for.
#[derive(Clone, Copy, Default, PartialEq, Debug)]
pub enum Witness {
    #[default]
    None,
    /// The fingerprints were captured with it.
    Captured,
    /// It asks for a state, such as `:checked`, so it always decides.
    State,
    /// No fingerprint was captured with it, so it is never overruled.
    Edited,
}

/// How far a fingerprint is trusted.
#[derive(Clone, PartialEq, Debug)]
pub enum Standing {
    Accepted,
    /// This test has healed to it.
    Proposed,
    /// Another test has healed to it, at this address.
    Borrowed(String),
}

#[derive(Clone, Copy, Default)]
pub struct Question<'q> {
    /// There must be one. Borrowed ones come last.
    pub fingerprints: &'q [Fingerprint],
    /// One for each fingerprint. Those that have none are accepted.
    pub standings: &'q [Standing],
    pub by: Witness,
    /// Its `By`, if it has one, must select the element.
    pub is_exact: bool,
    /// The kind of element that the caller's action needs.
    pub wants: Option<Kind>,
    /// The address at which this test last found the control.
    pub seen_at: Option<&'q str>,
    /// This run captured the name, so it accepts each home that it sees.
    pub is_capturing: bool,
}

pub enum Verdict<'a> {
    /// The element, or the items of the list. Only this passes without a review.
    Unchanged {
        elements: Vec<Element<'a>>,
        fingerprint: usize,
    },
    Changed {
        elements: Vec<Element<'a>>,
        fingerprint: usize,
        change: Change,
        assessment: Assessment<'a>,
    },
    Missing {
        why: Why,
        fingerprint: usize,
        assessment: Assessment<'a>,
    },
    /// Only the whole page can tell.
    NeedsSurvey,
}

/// Why an element that has changed is taken for the control.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Change {
    /// It is by far the most like it.
    Healed,
    /// It has its identity, in another home or with other data.
    Moved,
    /// The same, in the run that captures the name.
    Sighted,
    /// The test has just used it, and it says the opposite.
    Toggled,
    /// The captured `By` selects it, and it could be the control.
    Selected,
    /// It is unchanged, but the captured `By` selects something else.
    Overruled,
    /// A `By` that always decides selects it.
    Chosen,
}

/// Why no element is returned.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Why {
    /// It would be seen if it were there.
    Absent,
    /// It is in the page, and does not show.
    Hidden,
    /// Something may be the control.
    Unclear,
    /// The `By` selects something that is not the control.
    BySelectsAnother,
    /// A `By` that decides selects this many.
    ByIsAmbiguous(usize),
    /// The control is there, but a `By` that must select it does not.
    ByMissesIt,
    ErrorPage,
    LoginPage,
    /// Nothing shows that this is the page that it was on.
    OtherPage,
    /// It may be in the part of a virtual list that is not drawn.
    PartlyDrawn,
    ListIsMissing,
}

impl Why {
    pub fn is_absent(self) -> bool {
        matches!(self, Self::Absent | Self::Hidden)
    }
}

impl Question<'_> {
    pub(super) fn standing(&self, fingerprint: usize) -> &Standing {
        self.standings.get(fingerprint).unwrap_or(&Standing::Accepted)
    }

    /// The fingerprints that a heal may start from.
    pub(super) fn own(&self) -> impl Iterator<Item = (usize, &Fingerprint)> + Clone {
        self.fingerprints
            .iter()
            .enumerate()
            .filter(|(at, _)| !matches!(self.standing(*at), Standing::Borrowed(_)))
    }

    pub(super) fn by_must_select(&self) -> bool {
        self.by != Witness::None && (self.is_exact || self.by != Witness::Captured)
    }
}
