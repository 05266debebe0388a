//! Asks whether a candidate is one of the other elements that were there at capture.

use super::contradiction::{Objection, is_other_kind};
use super::judge::Judge;
use crate::fingerprint::{Element, Form, Page, Property, Values};
use crate::matching::Scorer;

/// A look-alike that is this much more like the candidate than the control is, is the candidate.
const CLAIMS_FROM: f32 = 0.5;
/// One that is this much less like it does not matter.
const HARMLESS_FROM: f32 = 4.0;

pub struct LookAlikes<'a, 'f> {
    page: &'a Page,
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
        Self { page: judge.page, rivals: form.look_alikes.iter().map(rival).collect() }
    }

    /// By how much the element is more like the control than like any look-alike that has no better match.
    pub fn claim(&mut self, element: Element<'a>, as_control: f32) -> (f32, Option<Objection>) {
        let mut nearest = (HARMLESS_FROM, None);
        for rival in self.rivals.iter_mut().filter(|rival| !is_other_kind(rival.values, element)) {
            let as_rival = rival.scorer.quick_score(element);
            if as_control - as_rival >= nearest.0 || !rival.shares_a_name_with(element) {
                continue;
            }
            let possible = self.page.candidates().filter(|other| !is_other_kind(rival.values, *other));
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
    /// A look-alike with no words is only known where it has no words now either. Plain text changes freely.
    fn shares_a_name_with(&mut self, element: Element) -> bool {
        let names = self.scorer.names(element);
        let is_plain_text = self.values[Property::Role].is_empty() && !element.has(Property::Role);
        names.pool_overlap > 0.0 || (!names.best.has_caption && !names.target_has_caption) || is_plain_text
    }
}
