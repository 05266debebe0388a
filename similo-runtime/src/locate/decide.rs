//! What one look at the page says about a query.

use super::baseline::{Authority, Origin};
use super::builder::Goal;
use super::search::Search;
use crate::fingerprint::quoted;
use crate::fingerprint::{Element, Extent, Fingerprint, Flags, Page};
use crate::matching::{NameSearch, find_list_by_name};
use crate::page::{Coverage, ELEMENT_LIMIT, Look};
use crate::verdict::{Assessment, Judge, ListVerdict, Verdict, recognise, recognise_list, selected_items};

pub enum Finding {
    Found(Found),
    Missing(Missing),
    /// Only the whole page can tell.
    NeedsSurvey,
}

pub struct Found {
    /// The element, or all the items of the list, as rows of the page.
    pub rows: Vec<usize>,
    pub how: How,
}

pub enum How {
    /// `plainly` says that it took no scoring, so there is nothing to wait for.
    Unchanged {
        form: usize,
        plainly: bool,
    },
    Captured,
    Healed {
        form: usize,
        confidence: f32,
        is_certain: bool,
        reasons: Vec<String>,
        others: Vec<Loser>,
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
    pub summary: String,
    pub form: Option<usize>,
    pub confidence: Option<f32>,
    pub nearest: Vec<Loser>,
}

/// A row of the page, and why it was not chosen.
pub type Loser = (usize, String);

impl Search<'_> {
    pub fn decide(&self, look: &Look) -> Finding {
        let page = &look.page;
        match (look.coverage, self.baseline.authority) {
            (Coverage::Oversized, _) => missing(
                false,
                format!("the page has more than {ELEMENT_LIMIT} elements, too many to search"),
                [],
            ),
            (coverage, Authority::Snapshot) => match self.recognise(look) {
                Ok(_) if self.refreshes() && coverage == Coverage::Probe => Finding::NeedsSurvey,
                Ok(found) => Finding::Found(found),
                Err(()) if coverage == Coverage::Probe => Finding::NeedsSurvey,
                Err(()) => self.heal(look),
            },
            (coverage, authority) if self.query.by.is_some() => self.follow_by(page, coverage, authority),
            (Coverage::Probe, _) => Finding::NeedsSurvey,
            (Coverage::Survey, _) => self.follow_name(page),
        }
    }

    pub fn refreshes(&self) -> bool {
        self.snapshot.project.policy.refresh && !self.baseline.is_repeat
    }

    pub fn judge<'a>(&'a self, look: &'a Look) -> Judge<'a> {
        Judge {
            page: &look.page,
            rarity: look.rarity(),
            model: &self.settings.model,
            may_toggle: self.baseline.is_repeat,
        }
    }

    fn recognise(&self, look: &Look) -> Result<Found, ()> {
        let rows_of = |form: &Fingerprint| match form.extent {
            Extent::One => recognise(form, &look.page).map(|element| vec![element.index]),
            _ => recognise_list(form, &look.page).map(|items| rows(&items)),
        };
        let (settled, forms) = (self.baseline.settled_forms(), &self.baseline.forms);
        for group in [0..settled, settled..forms.len()] {
            let mut known = group
                .filter(|&form| self.baseline.holds_on(form, &look.address))
                .filter_map(|form| Some((form, rows_of(&forms[form])?)));
            if let Some((form, rows)) = known.next() {
                return if known.all(|(_, other)| other == rows) {
                    Ok(Found { rows, how: How::Unchanged { form, plainly: true } })
                } else {
                    Err(())
                };
            }
        }
        Err(())
    }

    fn heal(&self, look: &Look) -> Finding {
        let judge = self.judge(look);
        let own = self
            .baseline
            .sources
            .iter()
            .take_while(|(origin, _)| !matches!(origin, Origin::Shared(_)))
            .count();
        let forms = &self.baseline.forms[..own];
        let found = |rows, how| Finding::Found(Found { rows, how });
        let healed = |rows, assessment: Assessment, form: usize| {
            // A toast would be gone before a heal had waited for anything better.
            let is_fleeting = forms[form].is_fleeting();
            // `.exact().gone()` must still see that a reworded control has not gone.
            if !self.may_heal() && self.query.goal != Goal::Absent {
                return self.not_found(false, "it has changed, and healing is off", &assessment, form);
            }
            let (confidence, is_certain) =
                (assessment.confidence, assessment.evidence.is_named_alike || is_fleeting);
            found(
                rows,
                How::Healed {
                    form,
                    confidence,
                    is_certain,
                    reasons: judge.reasons(&forms[form], &assessment),
                    others: self.losers(&assessment).split_off(1),
                },
            )
        };
        if self.query.is_list() {
            return match judge.list_verdict(forms) {
                ListVerdict::Unchanged { items, form } => {
                    found(rows(&items), How::Unchanged { form, plainly: false })
                }
                ListVerdict::Healed { items, assessment, form } => healed(rows(&items), assessment, form),
                ListVerdict::Doubtful { reason, assessment, form } => {
                    self.not_found(false, reason, &assessment, form)
                }
                ListVerdict::Absent { assessment, form } => {
                    self.not_found(true, "the page has no item of this list", &assessment, form)
                }
            };
        }
        match judge.verdict(forms) {
            Verdict::Unchanged { element, form } => {
                found(vec![element.index], How::Unchanged { form, plainly: false })
            }
            Verdict::Healed { assessment, form } => {
                healed(assessment.best.iter().map(|best| best.element.index).collect(), assessment, form)
            }
            Verdict::Doubtful { assessment, form } => {
                self.not_found(false, "no element is clearly the stored control", &assessment, form)
            }
            Verdict::Absent { assessment, form } => {
                self.not_found(true, "the stored control is not on the page", &assessment, form)
            }
        }
    }

    fn not_found(&self, is_absent: bool, summary: &str, assessment: &Assessment, form: usize) -> Finding {
        let mut nearest = self.losers(assessment);
        let score = |row: usize| {
            assessment
                .best
                .iter()
                .chain(&assessment.others)
                .find(|it| it.element.index == row)
                .map_or(0.0, |it| it.score)
        };
        nearest.sort_by(|(a, _), (b, _)| score(*b).total_cmp(&score(*a)));
        let confidence =
            assessment.best.as_ref().filter(|_| !self.query.is_list()).map(|_| assessment.confidence);
        Finding::Missing(Missing {
            is_absent,
            has_list: false,
            summary: summary.into(),
            form: Some(form),
            confidence,
            nearest,
        })
    }

    /// The best candidate first.
    fn losers(&self, assessment: &Assessment) -> Vec<Loser> {
        let (confidence, threshold) = (100.0 * assessment.confidence, 100.0 * self.settings.model.threshold);
        let best = assessment.best.iter().map(|best| match assessment.evidence.margin {
            _ if self.query.is_list() => (best.element.index, "it is most like an item of the list".into()),
            margin if margin < 1.0 && confidence < threshold + 1.0 => {
                (best.element.index, "another element is about as like the control".into())
            }
            _ => (
                best.element.index,
                format!("{confidence:.0}% sure that it is the control; a heal needs {threshold:.0}%"),
            ),
        });
        let others = assessment.others.iter().map(|other| match (&other.objection, &assessment.best) {
            (Some(objection), _) => (other.element.index, objection.to_string()),
            (None, Some(best)) => (
                other.element.index,
                format!(
                    "it is less like the control: it scores {:.1} against {:.1}",
                    other.score, best.score
                ),
            ),
            (None, None) if other.score == 0.0 => {
                (other.element.index, "it is another of the stored forms".into())
            }
            (None, None) => (other.element.index, "it has little in common with the control".into()),
        });
        best.chain(others).collect()
    }

    fn follow_by(&self, page: &Page, coverage: Coverage, authority: Authority) -> Finding {
        let selected = if self.query.is_list() {
            selected_items(page)
        } else {
            page.flagged(Flags::CANDIDATE | Flags::SELECTED).collect()
        };
        let is_it = |form: &Fingerprint| match form.extent {
            Extent::One if form.place.is_some() => {
                recognise(form, page).is_some_and(|element| element.index == selected[0].index)
            }
            _ => selected.iter().all(|&element| form.fits(element)) && form.in_frame == page.in_frame,
        };
        let is_clear = selected.len() == 1 || (self.query.is_list() && !selected.is_empty());
        let how = match self.baseline.forms.iter().position(|form| is_clear && is_it(form)) {
            Some(form) if !self.refreshes() || coverage == Coverage::Survey => {
                How::Unchanged { form, plainly: true }
            }
            _ if coverage == Coverage::Probe => return Finding::NeedsSurvey,
            _ if selected.is_empty() => return self.by_matches_nothing(page, authority),
            _ if !is_clear => {
                let nearest =
                    selected.iter().take(5).map(|element| (element.index, "the `By` matches it".into()));
                return missing(
                    false,
                    format!("its `By` matches {} visible elements, not one", selected.len()),
                    nearest,
                );
            }
            _ if authority == Authority::Nobody => How::Captured,
            _ => How::Chosen,
        };
        Finding::Found(Found { rows: rows(&selected), how })
    }

    fn by_matches_nothing(&self, page: &Page, authority: Authority) -> Finding {
        let nearest = match self.settings.model.naming.find(&self.query.name, page) {
            NameSearch::Found(element) => vec![element],
            NameSearch::Unclear(nearest) => nearest,
        };
        let summary = match authority {
            Authority::By => {
                "its `By` matches no visible element, and is not healed because the snapshot was not captured with it"
            }
            _ => "it has no snapshot yet, and its `By` matches no visible element",
        };
        missing(
            authority == Authority::By,
            summary.into(),
            nearest.iter().map(|element| (element.index, "the `By` does not match it".into())),
        )
    }

    fn follow_name(&self, page: &Page) -> Finding {
        let search = if self.query.is_list() {
            find_list_by_name(&self.query.name, page).ok_or_else(Vec::new)
        } else {
            match self.settings.model.naming.find(&self.query.name, page) {
                NameSearch::Found(element) => Ok(vec![element]),
                NameSearch::Unclear(nearest) => Err(nearest),
            }
        };
        match search {
            Ok(elements) => Finding::Found(Found { rows: rows(&elements), how: How::Captured }),
            Err(nearest) => {
                let nearest =
                    nearest.iter().map(|element| (element.index, "the name does not single it out".into()));
                missing(
                    false,
                    "it has no snapshot yet, and its name does not clearly describe one element".into(),
                    nearest,
                )
            }
        }
    }

    /// The rows that the caller gets: those with the text given to `containing`.
    pub fn narrow(&self, page: &Page, found: &Found) -> Result<Vec<usize>, Missing> {
        let Some(text) = &self.query.containing else { return Ok(found.rows.clone()) };
        let having: Vec<usize> =
            found.rows.iter().copied().filter(|&row| page.element(row).is(Flags::CONTAINING)).collect();
        if having.len() == 1 || (!having.is_empty() && (self.query.all || self.query.goal != Goal::Present)) {
            return Ok(having);
        }
        let text = quoted(&crate::report::without_secrets(text, &[]));
        let (shown, summary, reason) = match having.len() {
            0 => (
                &found.rows,
                format!("none of its {} items has the text {text}", found.rows.len()),
                "it lacks the text",
            ),
            count => {
                (&having, format!("{count} of its items have the text {text}, not one"), "it has the text")
            }
        };
        let nearest = shown.iter().take(4).map(|&row| (row, reason.into())).collect();
        Err(Missing { is_absent: having.is_empty(), has_list: true, summary, nearest, ..Missing::default() })
    }
}

fn rows(elements: &[Element]) -> Vec<usize> {
    elements.iter().map(|element| element.index).collect()
}

fn missing(is_absent: bool, summary: String, nearest: impl IntoIterator<Item = Loser>) -> Finding {
    Finding::Missing(Missing {
        is_absent,
        summary,
        nearest: nearest.into_iter().collect(),
        ..Missing::default()
    })
}
