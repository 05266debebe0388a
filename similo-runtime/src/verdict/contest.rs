//! Weighs the best candidates for a control that has changed.

use super::Model;
use super::evidence::Evidence;
use super::look_alikes::{LookAlikes, past_page};
use super::objection::{Objection, Pair, RULES};
use super::own_words::OwnWords;
use crate::fingerprint::Property::*;
use crate::fingerprint::{Element, Fingerprint, Flags, Identity, Kind, Page, Values};
use crate::matching::{Rarity, Scored, Scorer, Target};

/// A lead beyond this adds no confidence, so the search ends there.
pub const FULL_MARGIN: f32 = 6.0;
/// An element that scores less is not a candidate.
pub const LEAST_SCORE: f32 = 2.0;
/// How many contenders an explanation lists.
const LISTED: usize = 6;
const OFFERS: usize = 3;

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

impl<'a> Assessment<'a> {
    /// The elements that a refusal offers, likeliest first. What speaks against one counts, but does not rule it out.
    pub fn offers(&self) -> Vec<Element<'a>> {
        let likelihood = |it: &Contender| it.score - it.objection.as_ref().map_or(0.0, Objection::weight);
        let mut all: Vec<&Contender> = self.best.iter().chain(&self.others).collect();
        all.sort_by(|a, b| likelihood(b).total_cmp(&likelihood(a)));
        all.into_iter().take(OFFERS).map(|it| it.element).collect()
    }
}

/// Compares the elements of one surveyed page with fingerprints.
pub struct Matcher<'a> {
    pub page: &'a Page,
    pub model: &'a Model,
    pub rarity: &'a Rarity,
    /// The kind of element that the caller's action needs.
    pub wants: Option<Kind>,
}

impl<'a> Matcher<'a> {
    /// `by_words` says whether the rules about the meaning of captions count.
    pub fn objection(
        &self,
        stored: &Fingerprint,
        target: &Target,
        element: Element,
        by_words: bool,
    ) -> Option<Objection> {
        if self.wants.is_some_and(|kind| kind != element.kind() && kind == stored.kind()) {
            return Some(Objection::OtherKind);
        }
        let rules = RULES
            .iter()
            .filter(|rule| (by_words || !rule.is_about_words) && self.model.without != Some(rule.name));
        rules.into_iter().find_map(|rule| (rule.test)(Pair { stored, target, element }))
    }

    /// Why an element that has the control's words is still not the control, if it is not.
    pub fn objection_to_a_twin(&self, stored: &Fingerprint, element: Element<'a>) -> Option<Objection> {
        let objection = self.objection(stored, &self.target(stored, &stored.hints), element, false);
        objection.or_else(|| LookAlikes::new(self, stored, &past_page(stored)).claim(element).err())
    }

    pub fn is_sure(&self, assessment: &Assessment) -> bool {
        assessment.confidence >= self.model.threshold && assessment.evidence.is_clear()
    }

    pub fn target(&self, stored: &Fingerprint, values: &Values) -> Target {
        let language = |tag: &str| tag.split('-').next().unwrap_or_default().to_lowercase();
        let is_declared = !stored.language.is_empty() && !self.page.language.is_empty();
        let mut target = Target::new(values, stored.rect);
        target.is_translated = is_declared && language(&stored.language) != language(&self.page.language);
        target
    }

    pub fn scorer(&self, stored: &Fingerprint) -> Scorer<'a> {
        Scorer::new(self.target(stored, &stored.hints), self.page, self.rarity, &self.model.checking)
    }

    pub fn assess(&self, stored: &Fingerprint) -> Assessment<'a> {
        self.assess_among(stored, self.page.candidates())
    }

    pub fn assess_among(
        &self,
        stored: &Fingerprint,
        elements: impl Iterator<Item = Element<'a>>,
    ) -> Assessment<'a> {
        let past = past_page(stored);
        let mut scorer = self.scorer(stored);
        let own_words = OwnWords::of(stored);
        let mut assessment = self.contest(stored, &past, &mut scorer, &own_words, elements);
        let Some(Contender { element, score, .. }) = assessment.best else { return assessment };
        assessment.evidence = self.evidence(stored, &past, &mut scorer, &own_words, &assessment);
        if !element.is_one_with(self.choice_of_profile(stored, element, &assessment.others)) {
            assessment.evidence.margin *= -1.0;
        }
        assessment.confidence = self.model.calibration.confidence(&assessment.evidence);
        assessment.best =
            Some(Contender { element: the_control_in(stored, element), score, objection: None });
        assessment
    }

    /// Goes down the ranking to the best element that nothing contradicts, and on to its nearest rival.
    fn contest(
        &self,
        stored: &Fingerprint,
        past: &Page,
        scorer: &mut Scorer<'a>,
        own_words: &OwnWords,
        elements: impl Iterator<Item = Element<'a>>,
    ) -> Assessment<'a> {
        let mut look_alikes = LookAlikes::new(self, stored, past);
        let mut ranking = scorer.rank(elements);
        let mut evidence =
            Evidence { margin: FULL_MARGIN, content_margin: FULL_MARGIN, ..Evidence::default() };
        let (mut best, mut others) = (None::<Contender>, Vec::<Contender>::new());
        let is_no_rival = |element: Element<'a>, best: &Option<Contender<'a>>| {
            (stored.kind() != Kind::Content && the_control_in(stored, element).index != element.index)
                || best.as_ref().is_some_and(|best| best.element.is_one_with(element))
        };
        let contradiction = |target: &Target, element| self.objection(stored, target, element, true);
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
                        own_words.is_unrelated(stored, &scorer.target, element, &names, lead.in_words)
                            && self.model.without != Some("unrelated");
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
                        if are_twins(stored, best.element, element) { 0.0 } else { content_margin };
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

    /// What counted most for the best candidate and against it, in a tester's words.
    pub fn reasons(&self, stored: &Fingerprint, assessment: &Assessment) -> Vec<String> {
        let Some(best) = &assessment.best else { return Vec::new() };
        let weights = &self.model.checking;
        let mut topics = std::collections::BTreeMap::<&str, f32>::new();
        for ((similarity, weight), signal) in self
            .scorer(stored)
            .similarities(best.element)
            .into_iter()
            .zip(&weights.values)
            .zip(weights.profile.signals())
        {
            *topics.entry(signal.topic()).or_default() += similarity * weight;
        }
        let mut topics: Vec<_> = topics.into_iter().collect();
        topics.sort_by(|(_, a), (_, b)| b.abs().total_cmp(&a.abs()));
        let side = |(opening, sign): (&str, f32)| {
            let named: Vec<&str> = topics
                .iter()
                .filter(|(_, points)| points * sign >= 0.5)
                .take(4)
                .map(|(topic, _)| *topic)
                .collect();
            (!named.is_empty()).then(|| format!("{opening}: {}", named.join(", ")))
        };
        [("Alike", 1.0), ("Unlike", -1.0)].into_iter().filter_map(side).collect()
    }

    /// A profile other than the default must agree with it: its own favourite would fail the checks.
    fn choice_of_profile(
        &self,
        stored: &Fingerprint,
        best: Element<'a>,
        others: &[Contender<'a>],
    ) -> Element<'a> {
        if self.model.ranking == self.model.checking {
            return best;
        }
        let mut scorer =
            Scorer::new(self.target(stored, &stored.hints), self.page, self.rarity, &self.model.ranking);
        let is_out = |element: &Element| {
            others.iter().any(|other| other.objection.is_some() && other.element.is_one_with(*element))
        };
        let mut ranking = scorer.rank(self.page.candidates());
        let mut choices = std::iter::from_fn(|| ranking.next(&scorer)).map(|scored| scored.element);
        choices
            .find(|element| {
                !is_out(element) && self.objection(stored, &scorer.target, *element, true).is_none()
            })
            .unwrap_or(best)
    }
}

/// Two buttons of one name in one section differ only by chance in what stands before them.
fn are_twins(stored: &Fingerprint, a: Element, b: Element) -> bool {
    let is_same = |property| a.raw(property) == b.raw(property);
    let is_same_identity =
        Identity::PROPERTIES.into_iter().chain([Icon, Drawing, Section, Row, Column, Region]).all(is_same);
    is_same_identity
        && a.kind() == Kind::Action
        && stored.anchors.iter().all(|anchor| anchor.holds(a) == anchor.holds(b))
}

/// A control is what the test will click or type into, so it stands for its wrappers and its parts.
fn the_control_in<'a>(stored: &Fingerprint, element: Element<'a>) -> Element<'a> {
    let is_one = |other: &Element| other.is(Flags::CANDIDATE) && other.is_one_with(element);
    let has_same = |property| element.get(property).masked() == stored.hints[property];
    if stored.kind() != Kind::Content {
        let mut relatives = element.subtree().take(40).chain(element.ancestors().take(3));
        if let Some(control) = relatives.find(|other| other.kind() == stored.kind() && is_one(other)) {
            return control;
        }
    } else if has_same(Tag) && has_same(Role) {
        return element;
    }
    // Of wrappers that show the same, a click on the innermost reaches them all.
    let inner = element
        .subtree()
        .take(40)
        .filter(|other| is_one(other) && other.has(Text) && other.raw(Text) == element.raw(Text));
    inner.last().filter(|_| !element.kind().is_control()).unwrap_or(element)
}
