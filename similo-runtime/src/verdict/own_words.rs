//! The words that a control had and its look-alikes did not: "Average" in "Average (ms)".

use crate::fingerprint::Property::{self, *};
use crate::fingerprint::mask::generalize;
use crate::fingerprint::words::Words;
use crate::fingerprint::{Element, Fingerprint, Kind, Values};
use crate::matching::{Names, Target};

const NAMING: [Property; 11] = [Label, Text, Alt, Placeholder, Title, Id, Name, TestId, Link, Icon, Action];

pub struct OwnWords(Vec<u32>);

impl OwnWords {
    pub fn of(stored: &Fingerprint) -> Self {
        let words = |values: &Values, properties: &[Property]| {
            let texts: Vec<_> =
                properties.iter().map(|&property| generalize(&values[property], property.syntax())).collect();
            Words::of(&texts.join(" "))
        };
        // Twins share every word, and are told apart by anchors.
        let is_twin = |other: &Values| {
            Property::CAPTIONS.into_iter().all(|property| other[property] == stored.hints[property])
                && other[Icon] == stored.hints[Icon]
        };
        let rivals = stored
            .look_alikes
            .iter()
            .map(|other| &other.values)
            .filter(|other| Kind::of(&other[Role]) == stored.kind() && !is_twin(other));
        let rivals: Vec<Words> = rivals.map(|other| words(other, &NAMING)).collect();
        let mut own = words(&stored.hints, &NAMING).hashes;
        // Every radio button of a group has its name.
        let group = words(&stored.hints, if stored.hints[Role] == "radio" { &[Name] } else { &[] });
        own.retain(|&word| !group.has(word) && rivals.iter().all(|rival| !rival.has(word)));
        Self(own)
    }

    /// The share of them that the element has, if there are any.
    pub fn share_on(&self, element: Element) -> Option<f32> {
        let is_on = |word: &&u32| {
            NAMING.into_iter().chain([Lead]).any(|property| element.get(property).words().has(**word))
        };
        (!self.0.is_empty()).then(|| self.0.iter().filter(is_on).count() as f32 / self.0.len() as f32)
    }

    /// Whatever slides into a control's place is as near and as well styled as the control was.
    pub fn is_unrelated(
        &self,
        stored: &Fingerprint,
        target: &Target,
        element: Element,
        names: &Names,
        lead_in_words: f32,
    ) -> bool {
        let is_named = |property| stored.identity.is_named_alike(element, property);
        let is_same =
            |property| element.has(property) && element.get(property).masked() == stored.hints[property];
        let is_field_of_row = stored.kind() != Kind::Action
            && !stored.anchors.is_empty()
            && stored.anchors.iter().all(|anchor| anchor.holds(element));
        if stored.kind() == Kind::Content || stored.has_any_text() {
            return false;
        }
        if target.name().words().gist == 0 {
            return !is_field_of_row && has_another_field_name(target, element) && names.pool_kept == 0.0;
        }
        if [TestId, Id, Name].into_iter().any(is_named)
            || is_same(Drawing)
            // A numbered id may have passed to a neighbour, which would have a label of its own.
            || (element.caption().is_empty() && element.has(Id) && element.raw(Id) == stored.hints[Id])
            || names.best.equal > 0.0
            || names.best.nested > 0.0
            || (is_field_of_row && stored.kind().is_control())
        {
            return false;
        }
        if target.is_translated && element.raw(Slot) == stored.hints[Slot] {
            return false;
        }
        let (ours, theirs) = (target.name().raw.to_lowercase(), element.name().raw.to_lowercase());
        !is_respelt(&ours, &theirs)
            && (self.share_on(element) == Some(0.0) || names.pool_kept == 0.0 || lead_in_words <= 0.02)
    }
}

fn is_respelt(ours: &str, theirs: &str) -> bool {
    let is_short_for = |short: &str, long: &str| short.len() >= 3 && long.starts_with(short);
    !ours.contains(' ')
        && (strsim::sorensen_dice(ours, theirs) >= 0.8
            || (!theirs.contains(' ') && (is_short_for(ours, theirs) || is_short_for(theirs, ours))))
}

/// Fields that say nothing are known by what they send.
fn has_another_field_name(target: &Target, element: Element) -> bool {
    let (ours, theirs) = (target.get(Name), element.get(Name));
    ours.words().gist != 0 && theirs.words().gist != 0 && !is_respelt(&ours.raw, &theirs.raw)
}
