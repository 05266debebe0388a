//! The scorer: a weighted sum of signals, worked out in full only for elements that can still win.

use super::names::{Agreement, Names, OwnNames, POOLED, Use, use_of};
use super::profile::{Profile, Weights};
use super::ranking::Ranking;
use super::rarity::Rarity;
use super::signals::{CompareNames, Comparison, Signal};
use crate::fingerprint::{Element, Kind, Node, Page, Property, Reading, Rect, Values};

/// A stored element, ready to be compared.
#[derive(Clone)]
pub struct Target {
    pub(crate) texts: [Reading; Property::COUNT],
    pub rect: Rect,
    pub kind: Kind,
    /// The page is in another language than it was.
    pub is_translated: bool,
}

impl Target {
    pub fn new<T: std::ops::Deref<Target = str>>(values: &Values<T>, rect: Rect) -> Self {
        let texts = Property::ALL.map(|property| Reading::new(&*values[property], property));
        Self { texts, rect, kind: Kind::of(&values[Property::Role]), is_translated: false }
    }

    /// An element of some page, by only these of its properties.
    pub fn of(element: Element, properties: &[Property]) -> Self {
        let mut texts = Property::ALL.map(|property| Reading::new("", property));
        properties.iter().for_each(|&property| texts[property as usize] = element.get(property).clone());
        Self { texts, rect: element.node.rect, kind: element.kind(), is_translated: false }
    }

    /// A page that holds nothing else.
    pub fn alone(&self) -> Page {
        let mut node = Node { rect: self.rect, ..Node::default() };
        let mut texts = vec![Reading::new("", Property::Tag)];
        for (number, text) in node.texts.iter_mut().zip(&self.texts).filter(|(_, text)| !text.is_empty()) {
            *number = texts.len() as u32;
            texts.push(text.clone());
        }
        Page::new(vec![node], texts)
    }

    pub fn get(&self, property: Property) -> &Reading {
        &self.texts[property as usize]
    }

    /// Its caption, or for a field without one the words before it.
    pub fn name(&self) -> &Reading {
        let caption = self.caption();
        if caption.is_empty()
            && matches!(self.kind, Kind::Field | Kind::Toggle)
            && self.get(Property::Column).is_empty()
        {
            self.get(Property::Lead)
        } else {
            caption
        }
    }

    pub fn caption(&self) -> &Reading {
        let mut captions = Property::CAPTIONS.into_iter().map(|property| self.get(property));
        captions.find(|text| !text.is_empty()).unwrap_or(self.get(Property::Text))
    }
}

#[derive(Clone, Copy)]
pub struct Scored<'a> {
    pub element: Element<'a>,
    pub score: f32,
}

/// Scores elements of one page against one target.
pub struct Scorer<'a> {
    pub target: Target,
    page: &'a Page,
    rarity: &'a Rarity,
    signals: &'static [Signal],
    weights: &'a [f32],
    names: OwnNames,
    /// The signals that depend on one stored value of the page, by property.
    quick: Vec<(usize, Vec<usize>)>,
    of_names: Vec<(CompareNames, f32)>,
    /// The rest, which are only worked out for the leaders: the cheap ones together, then each of the others.
    stages: Vec<Vec<usize>>,
    /// The most that the stages from each on can add.
    pub(super) reach: Vec<f32>,
    /// Elements share most of their values, so each value is compared once.
    value_scores: Vec<f32>,
    /// Two for each value, as mere words and as a caption: its place in `agreements`, from 1.
    agreement_places: Vec<u32>,
    agreements: Vec<Agreement>,
    /// What the name signals give each sort of element that shares no word with the target, as most do not.
    strangers_scores: [Option<f32>; 2],
}

impl<'a> Scorer<'a> {
    pub fn new(target: Target, page: &'a Page, rarity: &'a Rarity, weights: &'a Weights) -> Self {
        let is_unnamed_field =
            matches!(target.kind, Kind::Field | Kind::Toggle) && target.get(Property::Label).is_empty();
        let mut scorer = Self {
            names: OwnNames::new(|property| target.get(property), is_unnamed_field, rarity),
            target,
            page,
            rarity,
            signals: weights.profile.signals(),
            weights: &weights.values,
            quick: Vec::new(),
            of_names: Vec::new(),
            stages: vec![Vec::new()],
            reach: Vec::new(),
            value_scores: vec![f32::NAN; page.texts.len()],
            agreement_places: vec![0; 2 * page.texts.len()],
            agreements: Vec::new(),
            strangers_scores: [None; 2],
        };
        for (at, signal) in scorer.signals.iter().enumerate() {
            match signal.comparison {
                Comparison::Of(property, _) if scorer.target.get(property).is_empty() => {}
                Comparison::Of(property, _) if is_quick(property, weights.profile) => {
                    match scorer.quick.iter_mut().find(|(other, _)| *other == property as usize) {
                        Some((_, signals)) => signals.push(at),
                        None => scorer.quick.push((property as usize, vec![at])),
                    }
                }
                Comparison::OfNames(compare) => scorer.of_names.push((compare, weights.values[at])),
                _ if signal.name == "translated" && !scorer.target.is_translated => {}
                _ if weights.values[at] == 0.0 => {}
                Comparison::OfElements(_)
                    if weights.profile == Profile::Default && signal.name != "caption-spelling" =>
                {
                    scorer.stages[0].push(at)
                }
                _ => scorer.stages.push(vec![at]),
            }
        }
        scorer.stages[1..].sort_by_key(|stage| cost(&scorer.signals[stage[0]]));
        let reach_from = |stage: usize| {
            scorer.stages[stage..].iter().flatten().map(|&at| weights.values[at].max(0.0)).sum()
        };
        scorer.reach = (0..=scorer.stages.len()).map(reach_from).collect();
        scorer
    }

    pub fn score(&mut self, element: Element) -> f32 {
        let quick = self.quick_score(element);
        (0..self.stages.len()).fold(quick, |score, stage| score + self.stage_score(stage, element))
    }

    /// Each signal's similarity, in the profile's order.
    pub fn similarities(&mut self, element: Element) -> Vec<f32> {
        let names = self.names(element);
        let similarity = |at: usize| match self.signals[at].comparison {
            Comparison::OfNames(compare) => compare(&names),
            _ => self.similarity(at, element),
        };
        (0..self.signals.len()).map(similarity).collect()
    }

    /// The elements, best first. Of equal scores, the first on the page comes first.
    pub fn rank(&mut self, elements: impl Iterator<Item = Element<'a>>) -> Ranking<'a> {
        let bounded = elements.map(|element| Scored { element, score: self.quick_score(element) });
        Ranking::new(bounded.collect())
    }

    pub fn names(&mut self, element: Element) -> Names {
        let agreement = self.agreement(element);
        self.names.conclude(agreement)
    }

    pub fn caption_overlap(&mut self, element: Element) -> f32 {
        self.agreement(element).overlap
    }

    fn agreement(&mut self, element: Element) -> Agreement {
        let texts = &element.node.texts;
        let is_unnamed_field = texts[Property::Lead as usize] != 0
            && texts[Property::Label as usize] == 0
            && matches!(element.kind(), Kind::Field | Kind::Toggle);
        let mut best = Agreement::default();
        let mut at = 0;
        while at < POOLED.len() {
            let number = texts[POOLED[at] as usize] as usize;
            if number != 0 {
                let used = use_of(at, is_unnamed_field, best.has_words);
                let place = &mut self.agreement_places[2 * number + usize::from(used == Use::Caption)];
                if used != Use::Nothing {
                    if *place == 0 {
                        self.agreements.push(self.names.compare(
                            self.page.texts[number].words(),
                            used == Use::Caption,
                            self.rarity,
                        ));
                        *place = self.agreements.len() as u32;
                    }
                    best.merge(&self.agreements[*place as usize - 1]);
                }
            }
            at += 1;
        }
        best
    }

    /// The part of the score that says what the element is and belongs to, without where it stands.
    pub fn quick_score(&mut self, element: Element) -> f32 {
        let mut score = 0.0;
        for (property, signals) in &self.quick {
            let number = element.node.texts[*property] as usize;
            if number != 0 {
                if self.value_scores[number].is_nan() {
                    self.value_scores[number] =
                        signals.iter().map(|&at| self.weights[at] * self.similarity(at, element)).sum();
                }
                score += self.value_scores[number];
            }
        }
        if self.of_names.is_empty() {
            return score;
        }
        let agreement = self.agreement(element);
        let of_names = || {
            let names = self.names.conclude(agreement);
            self.of_names.iter().map(|(compare, weight)| weight * compare(&names)).sum()
        };
        score
            + match self.names.sort_of_stranger(&agreement) {
                Some(sort) => *self.strangers_scores[sort].get_or_insert_with(of_names),
                None => of_names(),
            }
    }

    pub(super) fn stage_score(&self, stage: usize, element: Element) -> f32 {
        self.stages[stage].iter().map(|&at| self.weights[at] * self.similarity(at, element)).sum()
    }

    fn similarity(&self, at: usize, element: Element) -> f32 {
        match self.signals[at].comparison {
            Comparison::Of(property, _)
                if self.target.get(property).is_empty() || element.get(property).is_empty() =>
            {
                0.0
            }
            Comparison::Of(property, compare) => {
                compare(self.target.get(property), element.get(property), self.rarity)
            }
            Comparison::OfElements(compare) => compare(&self.target, element),
            Comparison::OfNames(_) => 0.0,
        }
    }
}

/// Derived properties cost something to read, and Similo's edit distances to compare.
fn is_quick(property: Property, profile: Profile) -> bool {
    match profile {
        Profile::Default => !property.is_derived(),
        _ => matches!(property, Property::Tag | Property::Id | Property::Name),
    }
}

/// The order in which the slow signals are worked out.
fn cost(signal: &Signal) -> usize {
    use Property::*;
    match signal.comparison {
        Comparison::Of(property, _) => [LinkMarks, Path, Before, After, Neighbours, Slot]
            .iter()
            .position(|it| *it == property)
            .map_or(0, |at| at + 1),
        _ => 0,
    }
}
