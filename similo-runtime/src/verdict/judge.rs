//! Weighs the best candidates for a control that has changed.

use super::contradiction::{Objection, objection};
use super::evidence::Evidence;
use super::look_alikes::{LookAlikes, past_page};
use super::own_words::OwnWords;
use super::recognise::recognise;
use super::wording::has_toggled;
use super::{Model, Verdict};
use crate::fingerprint::Property::*;
use crate::fingerprint::{Element, Extent, Fingerprint, Flags, Identity, Kind, Page, Values, is_in_dialog};
use crate::matching::{Rarity, Scored, Scorer, Target};

/// Below this, even the best candidate is plainly not the control.
const ABSENT_BELOW: f32 = 0.25;
/// A lead beyond this adds no confidence, so the search ends there.
const FULL_MARGIN: f32 = 6.0;
/// An element that scores less is not a candidate.
pub const LEAST_SCORE: f32 = 2.0;
/// The confidence in a control that the test has just used, and that now says the opposite in the same place.
const TOGGLED: f32 = 0.95;
/// How many contenders an explanation lists.
const LISTED: usize = 4;

#[derive(Clone)]
pub struct Contender<'a> {
    pub element: Element<'a>,
    pub score: f32,
    pub objection: Option<Objection>,
}

#[derive(Clone, Default)]
pub struct Assessment<'a> {
    /// The best candidate that nothing contradicts.
    pub best: Option<Contender<'a>>,
    /// The others, best first.
    pub others: Vec<Contender<'a>>,
    pub evidence: Evidence,
    pub confidence: f32,
}

/// Judges the elements of one surveyed page.
pub struct Judge<'a> {
    pub page: &'a Page,
    pub model: &'a Model,
    pub rarity: &'a Rarity,
    /// The test has used this locator before, so the control may have switched to its other face.
    pub may_toggle: bool,
}

impl<'a> Judge<'a> {
    /// There must be a form.
    pub fn verdict(&self, forms: &[Fingerprint]) -> Verdict<'a> {
        let known: Vec<_> = forms
            .iter()
            .enumerate()
            .filter_map(|(at, form)| Some((at, recognise(form, self.page)?)))
            .collect();
        if let Some(&(form, element)) = known.first() {
            let others: Vec<_> = known
                .iter()
                .map(|&(_, element)| Contender { element, score: 0.0, objection: None })
                .collect();
            if others.iter().all(|other| other.element.index == element.index) {
                return Verdict::Unchanged { element, form };
            }
            return Verdict::Doubtful { assessment: Assessment { others, ..Assessment::default() }, form };
        }
        let mut assessed: Vec<_> =
            forms.iter().map(|form| self.assess(form, |a, b| a.is_one_with(b))).enumerate().collect();
        assessed.sort_by(|(_, a), (_, b)| a.confidence.total_cmp(&b.confidence));
        let (form, assessment) = assessed.pop().expect("a snapshot has a form");
        let chosen = assessment.best.as_ref().map(|best| best.element);
        let disagrees = |other: &Assessment| {
            self.is_sure(other)
                && other.best.as_ref().zip(chosen).is_some_and(|(a, b)| !a.element.is_one_with(b))
        };
        match chosen {
            Some(element)
                if self.is_sure(&assessment) && !assessed.iter().any(|(_, other)| disagrees(other)) =>
            {
                match forms.iter().position(|form| is_same_control(form, element)) {
                    Some(form) => Verdict::Unchanged { element, form },
                    None => Verdict::Healed { assessment, form },
                }
            }
            _ if self.is_clearly_absent(&forms[form], &assessment)
                && assessed.iter().all(|(at, other)| self.is_clearly_absent(&forms[*at], other)) =>
            {
                Verdict::Absent { assessment, form }
            }
            _ => Verdict::Doubtful { assessment, form },
        }
    }

    pub fn is_sure(&self, assessment: &Assessment) -> bool {
        assessment.confidence >= self.model.threshold && assessment.evidence.is_clear()
    }

    /// Two good candidates make each other unlikely, but not the control absent.
    pub fn is_clearly_absent(&self, form: &Fingerprint, assessment: &Assessment) -> bool {
        let unrivalled =
            Evidence { margin: assessment.evidence.margin.max(FULL_MARGIN / 2.0), ..assessment.evidence };
        // Where nothing has left the markup, other words may be a rewording.
        let is_in_its_place = |other: &Contender| {
            form.kind().is_control()
                && [Slot, Path]
                    .into_iter()
                    .all(|property| other.element.raw(property) == form.hints[property])
        };
        let is_unknowable = |other: &Contender| match other.objection {
            Some(Objection::TwinsChanged { .. } | Objection::OtherFrame) => true,
            None | Some(Objection::Unrelated | Objection::OtherObject | Objection::OtherWord) => {
                is_in_its_place(other)
            }
            _ => false,
        };
        !assessment.others.iter().chain(&assessment.best).any(is_unknowable)
            && (assessment.best.is_none()
                || (unrivalled.score < ABSENT_BELOW * unrivalled.full_score && !self.is_sure(assessment))
                || self.model.calibration.confidence(&unrivalled) < ABSENT_BELOW.min(self.model.threshold))
    }

    pub fn target(&self, form: &Fingerprint, values: &Values) -> Target {
        let language = |tag: &str| tag.split('-').next().unwrap_or_default().to_lowercase();
        let is_declared = !form.language.is_empty() && !self.page.language.is_empty();
        let mut target = Target::new(values, form.rect);
        target.is_translated = is_declared && language(&form.language) != language(&self.page.language);
        target
    }

    pub fn scorer(&self, form: &Fingerprint) -> Scorer<'a> {
        Scorer::new(self.target(form, &form.hints), self.page, self.rarity, &self.model.checking)
    }

    /// `go_together` says which elements do not compete with the best one.
    pub fn assess(
        &self,
        form: &Fingerprint,
        go_together: impl Fn(Element<'a>, Element<'a>) -> bool,
    ) -> Assessment<'a> {
        let past = past_page(form);
        let mut scorer = self.scorer(form);
        let own_words = OwnWords::of(form);
        let mut assessment = self.contest(form, &past, &mut scorer, &own_words, &go_together);
        let Some(Contender { element, score, .. }) = assessment.best else { return assessment };
        assessment.evidence = self.evidence(form, &past, &mut scorer, &own_words, &assessment);
        if !go_together(element, self.choice_of_profile(form, element, &assessment.others)) {
            assessment.evidence.margin *= -1.0;
        }
        let is_toggled = has_toggled(form, &scorer.target, element, self.may_toggle);
        assessment.evidence.is_named_alike |= is_toggled;
        assessment.confidence = self.model.calibration.confidence(&assessment.evidence).max(if is_toggled {
            TOGGLED
        } else {
            0.0
        });
        assessment.best = Some(Contender { element: the_control_in(form, element), score, objection: None });
        assessment.others.truncate(LISTED);
        assessment
    }

    /// Goes down the ranking to the best element that nothing contradicts, and on to its nearest rival.
    fn contest(
        &self,
        form: &Fingerprint,
        past: &Page,
        scorer: &mut Scorer<'a>,
        own_words: &OwnWords,
        go_together: impl Fn(Element<'a>, Element<'a>) -> bool,
    ) -> Assessment<'a> {
        let mut look_alikes = LookAlikes::new(self, form, past);
        let mut ranking = scorer.rank(self.page.candidates());
        let mut evidence =
            Evidence { margin: FULL_MARGIN, content_margin: FULL_MARGIN, ..Evidence::default() };
        let (mut best, mut others) = (None::<Contender>, Vec::<Contender>::new());
        let is_no_rival = |element: Element<'a>, best: &Option<Contender<'a>>| {
            (form.kind() != Kind::Content && the_control_in(form, element).index != element.index)
                || best.as_ref().is_some_and(|best| go_together(best.element, element))
                || (form.is_record && !element.is(Flags::RECORD) && element.raw(Tag) != form.hints[Tag])
        };
        let contradiction = |target: &Target, element| {
            objection(form, target, element, self.may_toggle).or_else(|| misplaced(form, element))
        };
        let is_listed = |others: &[Contender], element| {
            others.iter().take(LISTED).any(|other| other.element.is_one_with(element))
        };
        let mut least = LEAST_SCORE;
        while let Some(Scored { element, score }) = ranking.next_above(least, scorer) {
            if is_no_rival(element, &best) {
                continue;
            }
            let lead = contradiction(&scorer.target, element)
                .map_or_else(|| look_alikes.claim(element), Err)
                .and_then(|lead| {
                    let names = scorer.names(element);
                    let is_unrelated =
                        own_words.is_unrelated(form, &scorer.target, element, &names, lead.in_words)
                            && !has_toggled(form, &scorer.target, element, self.may_toggle);
                    if is_unrelated { Err(Objection::Unrelated) } else { Ok(lead) }
                });
            match (&best, &lead) {
                (None, Ok(lead)) => {
                    (evidence.lead, least) = (*lead, score - FULL_MARGIN);
                    best = Some(Contender { element, score, objection: None });
                    continue;
                }
                (Some(best), Ok(_)) => {
                    let content_margin = scorer.quick_score(best.element) - scorer.quick_score(element);
                    evidence.content_margin =
                        if are_twins(form, best.element, element) { 0.0 } else { content_margin };
                    (evidence.margin, least) = (best.score - score, f32::MAX);
                }
                (_, Err(_)) => {}
            }
            if !is_listed(&others, element) {
                others.push(Contender { element, score, objection: lead.err() });
            }
        }
        // The rest only fill the explanation.
        let mut rest = ranking.roughly();
        while others.len() + usize::from(best.is_some()) < LISTED
            && let Some(Scored { element, .. }) = rest.next()
        {
            if !is_no_rival(element, &best) && !is_listed(&others, element) {
                others.push(Contender {
                    element,
                    score: scorer.score(element),
                    objection: contradiction(&scorer.target, element),
                });
            }
        }
        others.sort_by(|a, b| b.score.total_cmp(&a.score));
        Assessment { best, others, evidence, confidence: 0.0 }
    }

    /// The signals that counted most for the best candidate.
    pub fn reasons(&self, form: &Fingerprint, assessment: &Assessment) -> Vec<String> {
        let Some(best) = &assessment.best else { return Vec::new() };
        let weights = &self.model.checking;
        let points = self
            .scorer(form)
            .similarities(best.element)
            .into_iter()
            .zip(&weights.values)
            .map(|(similarity, weight)| similarity * weight);
        let mut points: Vec<_> =
            points.zip(weights.profile.signals()).filter(|(points, _)| points.abs() >= 0.5).collect();
        points.sort_by(|(a, _), (b, _)| b.abs().total_cmp(&a.abs()));
        points.iter().take(6).map(|(points, signal)| format!("{} {points:+.1}", signal.name)).collect()
    }

    /// A profile other than the default must agree with it: its own favourite would fail the checks.
    fn choice_of_profile(
        &self,
        form: &Fingerprint,
        best: Element<'a>,
        others: &[Contender<'a>],
    ) -> Element<'a> {
        if self.model.ranking == self.model.checking {
            return best;
        }
        let mut scorer =
            Scorer::new(self.target(form, &form.hints), self.page, self.rarity, &self.model.ranking);
        let is_out = |element: &Element| {
            others.iter().any(|other| other.objection.is_some() && other.element.is_one_with(*element))
        };
        let mut ranking = scorer.rank(self.page.candidates());
        let mut choices = std::iter::from_fn(|| ranking.next(&scorer)).map(|scored| scored.element);
        choices
            .find(|element| {
                !is_out(element) && objection(form, &scorer.target, *element, self.may_toggle).is_none()
            })
            .unwrap_or(best)
    }
}

/// Whether nothing that asks for a review has changed.
fn is_same_control(form: &Fingerprint, element: Element) -> bool {
    form.fits(element) && form.place.is_none()
}

/// Two buttons of one name in one section differ only by chance in what stands before them.
fn are_twins(form: &Fingerprint, a: Element, b: Element) -> bool {
    let is_same = |property| a.raw(property) == b.raw(property);
    let is_same_identity =
        Identity::PROPERTIES.into_iter().chain([Icon, Drawing, Section, Row, Column, Region]).all(is_same);
    is_same_identity
        && a.kind() == Kind::Action
        && form.anchors.iter().all(|anchor| anchor.holds(a) == anchor.holds(b))
}

/// Twins that only their order tells apart must all still be there, and the element in its place among them.
fn misplaced(form: &Fingerprint, element: Element) -> Option<Objection> {
    let place = form.place?;
    let now = Fingerprint {
        identity: Identity::of(element),
        in_dialog: is_in_dialog(element),
        ..Fingerprint::default()
    };
    let is_twin = |other: &Element| {
        now.is_twin(element, *other)
            && other.raw(Icon) == element.raw(Icon)
            && form.anchors.iter().all(|anchor| anchor.holds(*other) == anchor.holds(element))
    };
    let twins: Vec<_> = element.page.candidates().filter(is_twin).collect();
    match twins.len() {
        found if found != place.of => Some(Objection::TwinsChanged { stored: place.of, found }),
        _ => (twins.get(place.nth.wrapping_sub(1)).is_none_or(|nth| nth.index != element.index))
            .then_some(Objection::OtherPlace),
    }
}

/// A control is what the test will click or type into, so it stands for its wrappers and its parts.
fn the_control_in<'a>(form: &Fingerprint, element: Element<'a>) -> Element<'a> {
    let is_one = |other: &Element| other.is(Flags::CANDIDATE) && other.is_one_with(element);
    let has_same = |property| element.get(property).masked() == form.hints[property];
    if form.kind() != Kind::Content {
        let mut relatives = element.subtree().take(40).chain(element.ancestors().take(3));
        if let Some(control) = relatives.find(|other| other.kind() == form.kind() && is_one(other)) {
            return control;
        }
    } else if has_same(Tag) || form.extent != Extent::One {
        return element;
    }
    // Of wrappers that show the same, a click on the innermost reaches them all.
    let inner = element
        .subtree()
        .take(40)
        .filter(|other| is_one(other) && other.has(Text) && other.raw(Text) == element.raw(Text));
    inner.last().filter(|_| !element.kind().is_control()).unwrap_or(element)
}
