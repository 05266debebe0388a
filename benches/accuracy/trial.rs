//! One case under one model: capture, the snapshot written and read back, and the verdict on each variant.

use similo_runtime::fingerprint::{Element, Fingerprint, describe};
use similo_runtime::matching::NameSearch;
use similo_runtime::report::objection_in_words;
use similo_runtime::store::{read_fingerprints, write_fingerprints};
use similo_runtime::verdict::{
    Assessment, Change, Evidence, Matcher, Model, Question, Verdict, capture, judge,
};

use crate::pages::{ReadCase, Survey, Variant};

#[derive(Clone, Copy, Default, PartialEq, Debug)]
pub enum Answer {
    Right,
    Wrong,
    #[default]
    Refused,
}

impl Answer {
    pub fn of(is_right: Option<bool>) -> Self {
        is_right.map_or(Self::Refused, |is_right| if is_right { Self::Right } else { Self::Wrong })
    }
}

#[derive(Default)]
pub struct Trial {
    pub is_clean: bool,
    pub by_name: Answer,
    pub name_evidence: String,
    pub variants: Vec<Judged>,
    /// On the old page with only the control removed.
    pub removed: Option<Judged>,
}

#[derive(Default)]
pub struct Judged {
    pub answer: Answer,
    /// The answer at a threshold of zero, and how sure the model was of it.
    pub best_guess: Answer,
    pub confidence: f32,
    /// Whether `.gone()` would pass.
    pub is_absent: bool,
    /// Absent where no threshold would change the answer.
    pub evidence: Option<Evidence>,
    /// Which of a refusal's offers is right, from 0.
    pub right_offer: Option<usize>,
    pub explanation: String,
}

pub fn matcher<'a>(survey: &'a Survey, model: &'a Model) -> Matcher<'a> {
    Matcher { page: &survey.page, rarity: &survey.rarity, model, wants: None }
}

pub fn captured(case: &ReadCase, model: &Model) -> Option<Fingerprint> {
    let fingerprint =
        capture(&matcher(&case.old, model), case.old.page.element(*case.target.first()?), false);
    read_fingerprints(&write_fingerprints(&[fingerprint])).expect("a snapshot reads back").pop()
}

fn verdict<'a>(stored: &Fingerprint, survey: &'a Survey, model: &'a Model) -> Verdict<'a> {
    let question = Question { fingerprints: std::slice::from_ref(stored), ..Question::default() };
    judge(&question, &survey.page, model, || &survey.rarity)
}

pub fn run(case: &ReadCase, model: &Model) -> Trial {
    let Some(stored) = captured(case, model) else {
        let unseen = |_| Judged { explanation: "the target is not visible\n".into(), ..Judged::default() };
        return Trial { variants: case.variants.iter().map(unseen).collect(), ..Trial::default() };
    };
    let (by_name, named) = match model.naming.find(&case.case.name, &case.old.page, None) {
        NameSearch::Found(element) => (Answer::of(Some(case.target.contains(&element.index))), vec![element]),
        NameSearch::Unclear(nearest) => (Answer::Refused, nearest),
    };
    Trial {
        is_clean: matches!(verdict(&stored, &case.old, model), Verdict::Unchanged { elements, .. } if elements[0].index == case.target[0]),
        by_name,
        name_evidence: format!(
            "{} <> {}",
            describe(&stored.hints),
            named.iter().take(2).map(|it| said(*it)).collect::<Vec<_>>().join("; ")
        ),
        variants: case.variants.iter().map(|variant| judge_variant(&stored, variant, model)).collect(),
        removed: case.removed.as_ref().map(|variant| judge_variant(&stored, variant, model)),
    }
}

pub fn answer(stored: &Fingerprint, variant: &Variant, model: &Model) -> Answer {
    match verdict(stored, &variant.survey, model) {
        Verdict::Unchanged { elements, .. } | Verdict::Changed { elements, .. } => {
            Answer::of(Some(variant.accepted.contains(&elements[0].index)))
        }
        _ => Answer::Refused,
    }
}

/// What is known about the best candidate, and whether it is right. `None` where no threshold matters.
pub fn evidence(stored: &Fingerprint, variant: &Variant, model: &Model) -> Option<(Evidence, bool)> {
    let (Verdict::Changed { change: Change::Healed, assessment, .. } | Verdict::Missing { assessment, .. }) =
        verdict(stored, &variant.survey, model)
    else {
        return None;
    };
    Some((assessment.evidence, variant.accepted.contains(&assessment.best?.element.index)))
}

fn judge_variant(stored: &Fingerprint, variant: &Variant, model: &Model) -> Judged {
    let matcher = matcher(&variant.survey, model);
    let answer_of = |element: Element| Answer::of(Some(variant.accepted.contains(&element.index)));
    let anchors: Vec<_> = stored.anchors.iter().map(|it| (it.source, &*it.text)).collect();
    let home: Vec<_> = stored.home.0.iter().map(|title| title.describe().to_string()).collect();
    let mut explanation = format!("    stored {} {anchors:?} {}\n", describe(&stored.hints), home.join(" "));
    let (why, assessment) = match verdict(stored, &variant.survey, model) {
        Verdict::Changed { change: Change::Healed, assessment, .. } => (None, assessment),
        Verdict::Missing { why, assessment, .. } => (Some(why), assessment),
        Verdict::Unchanged { elements, .. } | Verdict::Changed { elements, .. } => {
            let answer = answer_of(elements[0]);
            explanation += &format!("    has its identity: {}\n", said(elements[0]));
            return Judged { answer, best_guess: answer, confidence: 1.0, explanation, ..Judged::default() };
        }
        Verdict::NeedsSurvey => unreachable!("the page is a survey"),
    };
    let best_guess = assessment.best.as_ref().map_or(Answer::Refused, |best| answer_of(best.element));
    if let Some(right) = variant.accepted.first().map(|&index| matcher.page.element(index)) {
        explanation += &format!("    right {:.1} {}\n", matcher.scorer(stored).score(right), said(right));
    }
    explanation += &format!("{}    {why:?}\n", explain(&assessment));
    Judged {
        answer: if why.is_none() { best_guess } else { Answer::Refused },
        best_guess,
        confidence: assessment.confidence,
        is_absent: why.is_some_and(|why| why.is_absent()),
        evidence: assessment.best.is_some().then_some(assessment.evidence),
        right_offer: assessment.offers().iter().position(|&offer| answer_of(offer) == Answer::Right),
        explanation,
    }
}

fn explain(assessment: &Assessment) -> String {
    let best = assessment.best.iter().map(|it| {
        format!("    best {:.1} {}: {:.2} sure\n", it.score, said(it.element), assessment.confidence)
    });
    let others = assessment.others.iter().take(2).map(|it| {
        format!(
            "    other {:.1} {} {}\n",
            it.score,
            said(it.element),
            it.objection.as_ref().map(objection_in_words).unwrap_or_default()
        )
    });
    best.chain(others).collect()
}

fn said(element: Element) -> String {
    describe(&element.read_values()).to_string()
}

impl Judged {
    pub fn answer_at(&self, threshold: f32) -> Answer {
        let is_clear = self.evidence.is_none_or(|evidence| evidence.is_clear());
        if is_clear && self.confidence >= threshold { self.best_guess } else { Answer::Refused }
    }
}

impl Trial {
    /// Takes the answers that `locate!` itself gave, unless it ran with other weights.
    pub fn with_located_answers(mut self, case: &ReadCase, is_refitted: bool) -> Self {
        if !is_refitted {
            self.is_clean = case.is_clean.unwrap_or(self.is_clean);
            self.variants
                .iter_mut()
                .zip(&case.variants)
                .for_each(|(judged, variant)| judged.answer = variant.located.unwrap_or(judged.answer));
        }
        self
    }
}
