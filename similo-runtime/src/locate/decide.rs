//! What one look at the page says about a query. The judge decides, and this puts it into words.

use super::baseline::Authority;
use super::builder::Goal;
use super::search::Search;
use super::witness;
use crate::fingerprint::{Element, Fingerprint, Flags, Redacted, Syntax, redacted};
use crate::matching::{NameSearch, find_list_by_name, is_unmentioned};
use crate::page::{Coverage, ELEMENT_LIMIT, Look};
use crate::report::objection_in_words;
use crate::store::Run;
use crate::verdict::{
    self, Assessment, Change, Matcher, NoItem, Question, Verdict, Why, Witness, items_containing, judge,
};

pub enum Finding {
    Found(Found),
    Missing(Missing),
    /// Only the whole page can tell.
    NeedsSurvey,
}

pub struct Found {
    /// The element, or all the items of the list, as indexes of the page.
    pub indexes: Vec<usize>,
    pub how: How,
}

pub enum How {
    /// `plainly` says that it took no scoring, so there is nothing to wait for.
    Unchanged {
        fingerprint: usize,
        plainly: bool,
    },
    Captured,
    /// `is_certain` says that the control itself cannot be still to come.
    Healed {
        fingerprint: usize,
        confidence: Option<f32>,
        is_certain: bool,
        reasons: Vec<String>,
        others: Vec<Listed>,
    },
    /// The caller's `By` or a click chose an element that is not the stored one.
    Chosen,
}

#[derive(Default)]
pub struct Missing {
    /// Nothing is the control, as opposed to something that may be.
    pub is_absent: bool,
    /// The list is there, but not the one item with the text.
    pub has_list: bool,
    /// The page was still loading when the time ran out.
    pub is_loading: bool,
    pub summary: Redacted,
    pub fingerprint: Option<usize>,
    pub confidence: Option<f32>,
    pub nearest: Vec<Listed>,
}

/// An element's index, and why it was not chosen.
pub type Listed = (usize, Redacted);

impl Search<'_> {
    pub fn decide(&self, look: &Look) -> Finding {
        match (look.coverage, self.baseline.authority) {
            (Coverage::Oversized, _) => missing(
                redacted!("the page has more than {} elements, too many to search", ELEMENT_LIMIT),
                [],
            ),
            (Coverage::Overdue, _) => {
                missing("the page is too large to search within the timeout".into(), [])
            }
            (Coverage::Probe, Authority::Nobody) => Finding::NeedsSurvey,
            (Coverage::Probe, _) if self.refreshes() => Finding::NeedsSurvey,
            (_, Authority::Nobody) => self.capture(look),
            _ => self.ask_the_judge(look),
        }
    }

    pub fn refreshes(&self) -> bool {
        self.snapshot.project.policy.refresh && !self.baseline.is_repeat
    }

    pub fn matcher<'a>(&'a self, look: &'a Look) -> Matcher<'a> {
        Matcher {
            page: &look.page,
            rarity: look.rarity(),
            model: &self.settings.model,
            wants: self.query.wants,
        }
    }

    pub fn question(&self) -> Question<'_> {
        let is_control = |stored: &Fingerprint| stored.kind().is_control();
        let by = match &self.query.by {
            None => Witness::None,
            Some(_) if self.baseline.authority == Authority::By => Witness::Edited,
            Some(by) if witness::asks_for_a_state(by) => Witness::State,
            Some(by)
                if witness::asks_for_a_text(by) && !self.baseline.fingerprints.iter().any(is_control) =>
            {
                Witness::State
            }
            Some(_) => Witness::Captured,
        };
        Question {
            fingerprints: &self.baseline.fingerprints,
            standings: &self.baseline.standings,
            by,
            is_exact: self.query.exact,
            wants: self.query.wants,
            seen_at: self.baseline.seen_at.as_deref(),
            is_capturing: false,
        }
    }

    fn is_capturing(&self) -> bool {
        let by_another_test = || {
            Run::join(&self.ledger.project.output).is_ok_and(|run| self.snapshot.captured_at(&run).is_some())
        };
        self.query.goal == Goal::Present
            && (self.baseline.has_captured || self.snapshot.project.policy.refresh || by_another_test())
    }

    fn ask_the_judge(&self, look: &Look) -> Finding {
        let question =
            Question { is_capturing: look.page.is_survey && self.is_capturing(), ..self.question() };
        let found = |elements: &[Element], how| Finding::Found(Found { indexes: indexes(elements), how });
        match judge(&question, &look.page, &self.settings.model, || look.rarity()) {
            Verdict::NeedsSurvey => Finding::NeedsSurvey,
            Verdict::Unchanged { elements, fingerprint } => {
                found(&elements, How::Unchanged { fingerprint, plainly: true })
            }
            Verdict::Changed { elements, change: Change::Sighted, .. } => found(&elements, How::Captured),
            Verdict::Changed { elements, change: Change::Chosen, .. }
                if question.is_capturing && question.by == Witness::State =>
            {
                found(&elements, How::Captured)
            }
            Verdict::Changed { elements, change: Change::Chosen, .. } => found(&elements, How::Chosen),
            // `.exact().gone()` must still see that a reworded control has not gone.
            Verdict::Changed { fingerprint, assessment, .. }
                if !self.may_heal() && self.query.goal != Goal::Absent =>
            {
                Finding::Missing(self.not_found(
                    "it has changed, and healing is off".into(),
                    &assessment,
                    fingerprint,
                ))
            }
            Verdict::Changed { elements, fingerprint, change, assessment } => {
                let stored = &self.baseline.fingerprints[fingerprint];
                let is_scored = change == Change::Healed && !self.query.is_list();
                let how = How::Healed {
                    fingerprint,
                    confidence: is_scored.then_some(assessment.confidence),
                    // A toast would be gone before a heal had waited for anything better.
                    is_certain: change == Change::Toggled
                        || stored.is_fleeting()
                        || (is_scored && assessment.evidence.is_named_alike),
                    reasons: if is_scored {
                        self.matcher(look).reasons(stored, &assessment)
                    } else {
                        Vec::new()
                    },
                    others: self
                        .listed(&assessment)
                        .into_iter()
                        .filter(|(index, _)| *index != elements[0].index)
                        .collect(),
                };
                found(&elements, how)
            }
            Verdict::Missing { why, fingerprint, assessment } => {
                let is_absent = why.is_absent() || (why == Why::OtherPage && self.query.may_be_unseen);
                let mut missing = self.not_found(self.in_words(why), &assessment, fingerprint);
                if let Why::ByIsAmbiguous(_) = why {
                    missing.nearest = matches_of(&verdict::selected(&look.page, false));
                }
                Finding::Missing(Missing { is_absent, ..missing })
            }
        }
    }

    fn in_words(&self, why: Why) -> Redacted {
        let is_list = self.query.is_list();
        match why {
            Why::ByIsAmbiguous(count) => return redacted!("its `By` matches {} visible elements, not one", count),
            _ if self.baseline.authority == Authority::By => "its `By` matches no visible element, and is not healed because the snapshot was not captured with it",
            Why::Absent if self.question().by == Witness::State => "nothing is in the state that its `By` asks for",
            Why::Absent if is_list => "the page has no item of this list",
            Why::Absent => "it is not on the page",
            Why::Hidden => "it is in the page, but hidden",
            Why::Unclear if is_list => "no list is clearly the stored one",
            Why::Unclear => "no element is clearly the stored control",
            Why::BySelectsAnother => "its `By` matches something else now",
            Why::ByMissesIt => "it seems to be there, but its `By` does not match it, and healing is off",
            Why::ErrorPage => "the page shows an error",
            Why::LoginPage => "the page asks to log in",
            Why::OtherPage => "this does not look like the page that it was on",
            Why::ListIsMissing => "the whole list that it was in is missing, and nothing says that it is empty",
            Why::PartlyDrawn => "its list draws only the items in view, and it is not among them",
        }
        .into()
    }

    fn not_found(&self, summary: Redacted, assessment: &Assessment, fingerprint: usize) -> Missing {
        let listed = self.listed(assessment);
        let nearby = |offer: &Element| listed.iter().find(|(index, _)| *index == offer.index).cloned();
        let nearest = assessment.offers().iter().filter_map(nearby).collect();
        let confidence = assessment.best.as_ref().map(|_| assessment.confidence);
        Missing { summary, fingerprint: Some(fingerprint), confidence, nearest, ..Missing::default() }
    }

    /// The best candidate first.
    fn listed(&self, assessment: &Assessment) -> Vec<Listed> {
        let (confidence, threshold) = (100.0 * assessment.confidence, 100.0 * self.settings.model.threshold);
        let best = assessment.best.iter().map(|best| {
            let reason = match assessment.evidence.margin {
                margin
                    if (margin < 1.0 && confidence < threshold + 1.0) || !assessment.evidence.is_clear() =>
                {
                    "another element is about as like the control".into()
                }
                _ => redacted!(
                    "{:.0}% sure that it is the control; a heal needs {:.0}%",
                    confidence,
                    threshold
                ),
            };
            (best.element.index, reason)
        });
        let others = assessment.others.iter().map(|other| {
            let reason = match (&other.objection, &assessment.best) {
                (Some(objection), _) => objection_in_words(objection),
                _ if self.query.is_list() => "it starts a list that is somewhat like the stored one".into(),
                (None, Some(_)) => "it is less like the control".into(),
                (None, None) => "it has little in common with the control".into(),
            };
            (other.element.index, reason)
        });
        best.chain(others).collect()
    }

    /// With no snapshot, the `By` or the name says which element it is.
    fn capture(&self, look: &Look) -> Finding {
        let (page, name, is_list) = (&look.page, &self.query.name, self.query.is_list());
        let by_name = || match self.settings.model.naming.find(name, page, self.query.wants) {
            NameSearch::Found(element) => Ok(vec![element]),
            NameSearch::Unclear(nearest) => Err(nearest),
        };
        let listed = |nearest: Vec<Element>, reason: &'static str| {
            nearest.iter().map(|element| (element.index, reason.into())).collect::<Vec<_>>()
        };
        let selected = verdict::selected(page, is_list);
        let (summary, nearest, is_absent) = match (&self.query.by, selected.len()) {
            (Some(_), 0) => {
                let nearest =
                    listed(by_name().unwrap_or_else(|nearest| nearest), "the `By` does not match it");
                ("it has no snapshot yet, and its `By` matches no visible element", nearest, true)
            }
            (Some(_), count) if count > 1 && !is_list => {
                return missing(self.in_words(Why::ByIsAmbiguous(count)), matches_of(&selected));
            }
            (Some(_), _) => return Finding::Found(Found { indexes: indexes(&selected), how: How::Captured }),
            (None, _) => {
                match if is_list { find_list_by_name(name, page).ok_or_else(Vec::new) } else { by_name() } {
                    Ok(elements) => {
                        return Finding::Found(Found { indexes: indexes(&elements), how: How::Captured });
                    }
                    Err(nearest) => (
                        match nearest.len() {
                            0 => "it has no snapshot yet, and nothing on the page is called that",
                            1 => {
                                "it has no snapshot yet, and its name only partly describes the nearest element"
                            }
                            _ => "it has no snapshot yet, and its name does not clearly describe one element",
                        },
                        listed(nearest, "the name is not clearly its name"),
                        is_unmentioned(name, page),
                    ),
                }
            }
        };
        let unknown = [Fingerprint::default()];
        let doubt = || {
            verdict::doubt_about_the_page(&Question { fingerprints: &unknown, ..Question::default() }, page)
        };
        let is_absent = is_absent && self.query.may_be_unseen && doubt() != Some(Why::ErrorPage);
        Finding::Missing(Missing { is_absent, summary: summary.into(), nearest, ..Missing::default() })
    }

    /// The indexes that the caller gets: those with the text given to `containing`.
    pub fn narrow(&self, look: &Look, found: &Found) -> Result<Vec<usize>, Missing> {
        let page = &look.page;
        let Some(text) = &self.query.containing else { return Ok(found.indexes.clone()) };
        let items: Vec<Element> = found.indexes.iter().map(|&index| page.element(index)).collect();
        let problem = match items_containing(&items, !self.query.all && self.query.goal == Goal::Present) {
            Ok(having) => return Ok(indexes(&having)),
            Err(problem) => problem,
        };
        let text = page.secrets.redact(text, Syntax::Prose).quoted();
        let (summary, flags, reason) = match problem {
            NoItem::Absent => (
                redacted!("none of its {} items has the text {}", items.len() + look.spared, text),
                0,
                "it lacks the text",
            ),
            NoItem::PartlyDrawn => (
                redacted!(
                    "its list draws only {} items at a time, and none of those has the text {}; scroll or filter it first",
                    items.len(),
                    text
                ),
                0,
                "it lacks the text",
            ),
            NoItem::Unclear => (
                redacted!("an item has the text {} beside other words, so it may be another name", text),
                Flags::MAY_CONTAIN | Flags::NAMED,
                "give `containing` its whole text",
            ),
            NoItem::Several(count) => (
                redacted!("{} of its items have the text {}, not one", count, text),
                Flags::CONTAINING,
                "it has the text",
            ),
        };
        let shown = items.iter().filter(|item| flags == 0 || item.node.flags.0 & flags != 0);
        let nearest = shown.take(3).map(|item| (item.index, reason.into())).collect();
        Err(Missing {
            is_absent: problem == NoItem::Absent,
            has_list: true,
            summary,
            nearest,
            ..Missing::default()
        })
    }
}

fn indexes(elements: &[Element]) -> Vec<usize> {
    elements.iter().map(|element| element.index).collect()
}

fn matches_of(selected: &[Element]) -> Vec<Listed> {
    selected.iter().take(3).map(|element| (element.index, "the `By` matches it".into())).collect()
}

fn missing(summary: Redacted, nearest: impl IntoIterator<Item = Listed>) -> Finding {
    Finding::Missing(Missing { summary, nearest: nearest.into_iter().collect(), ..Missing::default() })
}
