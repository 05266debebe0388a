//! Asks whether a candidate is one of the other elements that were there at capture.

use std::cmp::Ordering;

use super::contradiction::Objection;
use super::judge::Judge;
use crate::fingerprint::Property::*;
use crate::fingerprint::{Element, Form, Kind, Page, Property, Text as Value, Values};
use crate::matching::{Names, Scorer};

/// A look-alike that is this much more like the candidate than the control is, is the candidate.
const CLAIMS_FROM: f32 = 0.5;
/// One that is this much less like it does not matter.
const HARMLESS_FROM: f32 = 4.0;

pub struct LookAlikes<'a, 'f> {
    page: &'a Page,
    form: &'f Form,
    rivals: Vec<Rival<'a, 'f>>,
}

struct Rival<'a, 'f> {
    values: &'f Values,
    scorer: Scorer<'a>,
    /// The best that any element of the page scores as this look-alike.
    best: Option<f32>,
}

impl<'a, 'f> LookAlikes<'a, 'f> {
    pub fn new(judge: &Judge<'a>, form: &'f Form) -> Self {
        let rival = |values: &'f Values| {
            // What is not remembered is the control's own, so that it counts the same for both.
            let mut whole = form.hints.clone();
            Form::LOOK_ALIKE_PROPERTIES
                .into_iter()
                .for_each(|property| whole[property].clone_from(&values[property]));
            Rival {
                values,
                scorer: Scorer::new(
                    judge.target(form, &whole),
                    judge.page,
                    judge.rarity,
                    &judge.model.checking,
                ),
                best: None,
            }
        };
        Self { page: judge.page, form, rivals: form.look_alikes.iter().map(rival).collect() }
    }

    /// By how much the element is more like the control than like any look-alike that has no better match.
    pub fn claim(
        &mut self,
        element: Element<'a>,
        as_control: f32,
        names: &Names,
    ) -> (f32, Option<Objection>) {
        let mut nearest = (HARMLESS_FROM, None);
        for rival in self.rivals.iter_mut().filter(|rival| Kind::of(&rival.values[Role]) == element.kind()) {
            if is_unchanged(rival.values, element)
                && !is_unchanged(&self.form.hints, element)
                && !self.form.identity.fits(element)
            {
                return (-HARMLESS_FROM, Some(Objection::LookAlike(rival.values.clone().into())));
            }
            match surroundings(&self.form.hints, rival.values, element) {
                Ordering::Less => {
                    return (-HARMLESS_FROM, Some(Objection::LookAlike(rival.values.clone().into())));
                }
                Ordering::Greater => continue,
                Ordering::Equal => {}
            }
            let as_rival = rival.scorer.quick_score(element);
            if as_control - as_rival >= nearest.0 || !rival.may_be(element, names) {
                continue;
            }
            let possible = self.page.candidates().filter(|other| other.kind() == element.kind());
            let best = *rival.best.get_or_insert_with(|| {
                possible.map(|other| rival.scorer.quick_score(other)).fold(f32::MIN, f32::max)
            });
            if as_rival > best - CLAIMS_FROM {
                nearest = (as_control - as_rival, Some(rival.values));
            }
        }
        (
            nearest.0,
            nearest
                .1
                .filter(|_| nearest.0 < -CLAIMS_FROM)
                .map(|values| Objection::LookAlike(values.clone().into())),
        )
    }
}

impl Rival<'_, '_> {
    /// Its words must be at least as near as the control's are. Plain text changes freely.
    fn may_be(&mut self, element: Element, as_control: &Names) -> bool {
        let names = self.scorer.names(element);
        let has_no_words = !names.best.has_caption && !names.target_has_caption;
        element.kind() == Kind::Content
            || has_no_words
            || (names.pool_overlap > 0.0 && names.best.overlap >= as_control.best.overlap - 0.05)
    }
}

/// Of two that were called the same, whether the element stands where the control stood, or where the other did.
fn surroundings(control: &Values, other: &Values, element: Element) -> Ordering {
    let caption = |values: &Values| {
        Property::CAPTIONS
            .into_iter()
            .map(|property| Value::new(&*values[property], property).words().gist)
            .find(|&gist| gist != 0)
    };
    if caption(control).is_none() || caption(control) != caption(other) {
        return Ordering::Equal;
    }
    let is_around = |gist: &&u32| {
        [Section, Row, Column, Region]
            .into_iter()
            .any(|property| element.get(property).gists().contains(gist))
    };
    let held = |ours: &Values, theirs: &Values| -> usize {
        let held_in = |property: Property| {
            let (ours, theirs) =
                (Value::new(&*ours[property], property), Value::new(&*theirs[property], property));
            ours.gists()
                .iter()
                .filter(|gist| **gist != 0 && !theirs.gists().contains(gist))
                .filter(is_around)
                .count()
        };
        [Section, Row, Column, Region].into_iter().map(held_in).sum()
    };
    held(control, other).cmp(&held(other, control))
}

/// Whether the element has exactly the names of a remembered one, which had some.
fn is_unchanged(values: &Values, element: Element) -> bool {
    let naming = [Id, Name, TestId, Link, Label, Text, Placeholder, Title];
    let is_named = naming
        .into_iter()
        .any(|property| values[property].contains(char::is_alphabetic) && !values[property].contains('{'));
    is_named
        && element.kind() != Kind::Content
        && naming.into_iter().all(|property| element.get(property).masked() == values[property])
}
