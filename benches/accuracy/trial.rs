//! One case under one model: capture, the snapshot written and read back, and the verdict on each variant.

use similo_runtime::fingerprint::describe;
use similo_runtime::fingerprint::{Element, Fingerprint};
use similo_runtime::matching::NameSearch;
use similo_runtime::store::{read_forms, write_forms};
use similo_runtime::verdict::{Assessment, Evidence, Judge, Model, Verdict, capture, recognise};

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
    pub explanation: String,
}

pub fn judge<'a>(survey: &'a Survey, model: &'a Model) -> Judge<'a> {
    Judge { page: &survey.page, rarity: &survey.rarity, model, may_toggle: false }
}

pub fn captured(case: &ReadCase, model: &Model) -> Option<Fingerprint> {
    Some(capture(&judge(&case.old, model), case.old.page.element(*case.target.first()?), false))
}

pub fn run(case: &ReadCase, model: &Model) -> Trial {
    let Some(form) = captured(case, model) else {
        let unseen = |_| Judged { explanation: "the target is not visible".into(), ..Judged::default() };
        return Trial { variants: case.variants.iter().map(unseen).collect(), ..Trial::default() };
    };
    let forms = read_forms(&write_forms(&[form])).expect("a snapshot reads back");
    let (by_name, named) = match model.naming.find(&case.case.name, &case.old.page) {
        NameSearch::Found(element) => (Answer::of(Some(case.target.contains(&element.index))), vec![element]),
        NameSearch::Unclear(nearest) => (Answer::Refused, nearest),
    };
    let is_clean = matches!(judge(&case.old, model).verdict(&forms), Verdict::Unchanged { element, .. } if element.index == case.target[0]);
    Trial {
        is_clean,
        by_name,
        name_evidence: format!(
            "{} <> {}",
            describe(&forms[0].hints),
            named.iter().take(2).map(|it| said(*it)).collect::<Vec<_>>().join("; ")
        ),
        variants: case.variants.iter().map(|variant| judge_variant(&forms, variant, model)).collect(),
    }
}

/// What is known about the best candidate, and whether it is right. `None` where no threshold matters.
pub fn evidence(form: &Fingerprint, variant: &Variant, model: &Model) -> Option<(Evidence, bool)> {
    let judge = judge(&variant.survey, model);
    let assessment =
        recognise(form, judge.page).is_none().then(|| judge.assess(form, |a, b| a.is_one_with(b)))?;
    Some((assessment.evidence, variant.accepted.contains(&assessment.best?.element.index)))
}

fn judge_variant(forms: &[Fingerprint], variant: &Variant, model: &Model) -> Judged {
    let judge = judge(&variant.survey, model);
    let answer_of = |element: Element| Answer::of(Some(variant.accepted.contains(&element.index)));
    let stored = format!(
        "    stored {} {:?}\n",
        describe(&forms[0].hints),
        forms[0].anchors.iter().map(|it| (it.source, &it.text)).collect::<Vec<_>>()
    );
    if let Some(element) = recognise(&forms[0], judge.page) {
        let answer = answer_of(element);
        return Judged {
            answer,
            best_guess: answer,
            confidence: 1.0,
            is_absent: false,
            evidence: None,
            explanation: format!("{stored}    unchanged {}\n", said(element)),
        };
    }
    let assessment = judge.assess(&forms[0], |a, b| a.is_one_with(b));
    let best_guess = assessment.best.as_ref().map_or(Answer::Refused, |best| answer_of(best.element));
    let right = variant.accepted.first().map(|&row| judge.page.element(row));
    let right = right
        .map(|element| format!("    right {:.1} {}\n", judge.scorer(&forms[0]).score(element), said(element)))
        .unwrap_or_default();
    Judged {
        answer: if judge.is_sure(&assessment) { best_guess } else { Answer::Refused },
        best_guess,
        confidence: assessment.confidence,
        is_absent: judge.is_clearly_absent(&forms[0], &assessment),
        evidence: assessment.best.is_some().then_some(assessment.evidence),
        explanation: [stored, right, explain(&judge, &forms[0], &assessment)].concat(),
    }
}

fn explain(judge: &Judge, form: &Fingerprint, assessment: &Assessment) -> String {
    let (confidence, margin) = (assessment.confidence, assessment.evidence.lead.over_missing);
    let reasons = || judge.reasons(form, assessment).join(", ");
    let best = assessment.best.iter().map(|it| {
        format!(
            "    best {:.1} {}: {confidence:.2} sure, {margin:.1} over look-alikes, {}\n",
            it.score,
            said(it.element),
            reasons()
        )
    });
    let others = assessment.others.iter().take(2).map(|it| {
        format!(
            "    other {:.1} {} {}\n",
            it.score,
            said(it.element),
            it.objection.as_ref().map(ToString::to_string).unwrap_or_default()
        )
    });
    best.chain(others).collect()
}

fn said(element: Element) -> String {
    describe(&element.values())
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
