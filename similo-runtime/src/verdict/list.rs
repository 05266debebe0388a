//! Finds all the items of a stored list, or none.

use std::sync::LazyLock;

use super::Model;
use super::contradiction::objection;
use super::judge::{Assessment, Judge};
use crate::fingerprint::Property::*;
use crate::fingerprint::mask::ANY;
use crate::fingerprint::words::Words;
use crate::fingerprint::{Element, Extent, Fingerprint, Flags, Identity, Kind, Page, Reading};
use crate::matching::Profile;

/// A list's items share little, so they are judged by how much of that is left.
const LEAST_SHARE: f32 = 0.45;
const ABSENT_SHARE: f32 = 0.3;
const LEAST_MARGIN: f32 = 1.0;

/// What items can share. Where the first of them stands says little about the rest.
#[rustfmt::skip]
const WEIGHTS: [(&str, f32); 19] = [
    ("test-id", 5.0), ("test-id-conflict", -3.0), ("name", 2.0), ("id-words", 1.0), ("link-words", 1.0), ("icon", 1.5),
    ("caption-kept", 1.5), ("class", 1.5), ("column", 3.0), ("column-conflict", -4.0), ("section-title", 2.0),
    ("section-conflict", -2.0), ("container", 1.0), ("region", 0.5), ("region-conflict", -2.0), ("role", 1.0),
    ("tag", 0.5), ("lineage", 0.5), ("other-kind", -2.0),
];

/// For items without a shared caption, and with one. A row's text is only the words that every row had.
static MODELS: LazyLock<[Model; 2]> = LazyLock::new(|| {
    [&[][..], &[("caption-words", 2.0), ("caption-conflict", -1.5)]].map(|captions| {
        let mut weights = Profile::Default.weights();
        weights.values.fill(0.0);
        for (name, weight) in WEIGHTS.iter().chain(captions) {
            weights.set(name, *weight).expect("a signal of the default profile");
        }
        Model { ranking: weights.clone(), checking: weights, ..Model::default() }
    })
});

pub enum ListVerdict<'a> {
    Unchanged { items: Vec<Element<'a>>, form: usize },
    Healed { items: Vec<Element<'a>>, assessment: Assessment<'a>, form: usize },
    Doubtful { reason: &'static str, assessment: Assessment<'a>, form: usize },
    Absent { assessment: Assessment<'a>, form: usize },
}

/// What the caller's `By` matches, but for a row such as "No results" that spans its table.
pub fn selected_items(page: &Page) -> Vec<Element<'_>> {
    page.flagged(Flags::CANDIDATE | Flags::SELECTED).filter(|item| item.raw(Role) != "spanning-row").collect()
}

/// The items, where the list is plainly unchanged. The page need only hold the elements with its tag.
pub fn recognise_list<'a>(form: &Fingerprint, page: &'a Page) -> Option<Vec<Element<'a>>> {
    let selected = selected_items(page);
    if form.in_frame != page.in_frame {
        return None;
    }
    if form.extent == Extent::Selection {
        return (!selected.is_empty() && selected.iter().all(|&item| form.identity.fits_in(item, Tag)))
            .then_some(selected);
    }
    // The `By` and the snapshot agree, though items may have come that share less than the first ones did.
    if selected.iter().any(|&item| form.fits(item) && is_in_place(form, item)) {
        let is_item = |item: Element| {
            [Tag, Role].into_iter().all(|property| form.identity.fits_in(item, property))
                && form.anchors.iter().all(|anchor| anchor.holds(item))
        };
        let is_left_out = |other: Element| {
            !other.is(Flags::SELECTED)
                && form.fits(other)
                && is_kin(form, other, selected[0])
                && other.raw(Container) == selected[0].raw(Container)
                && other.raw(Section) == selected[0].raw(Section)
        };
        return (selected.iter().all(|&item| is_item(item)) && !page.candidates().any(is_left_out))
            .then_some(selected);
    }
    let fitting: Vec<_> = page.candidates().filter(|&item| form.fits(item)).collect();
    let has_classes = |item: &Element| {
        form.hints[Class]
            .split(' ')
            .all(|class| class.is_empty() || item.get(Class).masked().split(' ').any(|other| other == class))
    };
    let is_under_title = |item: &Element| section_title(form).is_none() || is_at_home(form, *item);
    let is_whole =
        fitting.iter().all(|item| has_classes(item) && is_in_place(form, *item) && is_under_title(item));
    (is_whole && !fitting.is_empty()).then_some(fitting)
}

/// Items with no name of their own are known by where they stand.
fn is_in_place(form: &Fingerprint, item: Element) -> bool {
    let is_kept =
        |property| form.hints[property].is_empty() || item.get(property).masked() == form.hints[property];
    form.identity.is_distinctive()
        || (is_kept(Lineage) && (form.hints[Column].is_empty() || shares_columns(form, item)))
}

fn shares_columns(form: &Fingerprint, item: Element) -> bool {
    let stored = Reading::new(&*form.hints[Column], Column);
    2 * stored.gists().iter().filter(|gist| item.get(Column).gists().contains(gist)).count()
        > stored.gists().len()
}

fn is_kin(form: &Fingerprint, other: Element, item: Element) -> bool {
    form.identity.is_distinctive() || other.raw(Lineage) == item.raw(Lineage)
}

/// Whether the element stands under the list's heading, and not in an aside below it.
fn is_at_home(form: &Fingerprint, element: Element) -> bool {
    let is_aside = |region: &str| region.contains("aside");
    section_title(form).is_some_and(|title| element.get(Section).gists().contains(&title))
        && is_aside(element.raw(Region)) == is_aside(&form.hints[Region])
}

fn section_title(form: &Fingerprint) -> Option<u32> {
    Reading::new(&*form.hints[Section], Section).gists().first().copied()
}

/// Items under the stored heading beside items under another may be one list or two.
fn share_a_section(form: &Fingerprint, items: &[Element]) -> bool {
    let under = section_title(form)
        .map_or(0, |title| items.iter().filter(|item| item.get(Section).gists().contains(&title)).count());
    under == 0 || under == items.len()
}

impl<'a> Judge<'a> {
    /// There must be a form.
    pub fn list_verdict(&self, forms: &[Fingerprint]) -> ListVerdict<'a> {
        if let Some((form, items)) =
            forms.iter().enumerate().find_map(|(at, form)| Some((at, recognise_list(form, self.page)?)))
        {
            return ListVerdict::Unchanged { items, form };
        }
        let verdicts = forms.iter().enumerate().map(|(at, form)| self.judge_list(form, at));
        let rank = |verdict: &ListVerdict| match verdict {
            ListVerdict::Unchanged { .. } => 0,
            ListVerdict::Healed { .. } => 1,
            ListVerdict::Doubtful { .. } => 2,
            ListVerdict::Absent { .. } => 3,
        };
        verdicts.min_by_key(rank).expect("a snapshot has a form")
    }

    fn judge_list(&self, stored: &Fingerprint, form: usize) -> ListVerdict<'a> {
        let in_one_list = |best: Element<'a>, other: Element<'a>| {
            let is_or_is_in_item =
                std::iter::once(other).chain(other.ancestors()).any(|at| is_member(stored, best, at));
            is_or_is_in_item
                || other.contains(best)
                || other.subtree().take(8).any(|part| is_member(stored, best, part))
        };
        let model = &MODELS[usize::from(Words::of(stored.identity.caption()).gist != 0)];
        let judge = Judge { model, ..*self };
        let mut assessment = judge.assess(stored, in_one_list);
        let share = assessment.evidence.score / assessment.evidence.full_score.max(1.0);
        let is_at_home = |element: Element| is_at_home(stored, element);
        let has_home = self.page.candidates().any(|element| {
            is_at_home(element)
                || (element.kind() == Kind::Heading
                    && Some(element.get(Text).words().gist) == section_title(stored))
        });
        // While its heading is on the page, a list under another heading is another list.
        let may_be_it = |best: &Element| {
            if has_home {
                is_at_home(*best) && (stored.is_record || share >= ABSENT_SHARE)
            } else {
                share >= ABSENT_SHARE
            }
        };
        let Some(best) = assessment.best.as_ref().map(|best| best.element).filter(may_be_it) else {
            if self
                .page
                .flagged(Flags::CANDIDATE | Flags::CONTAINING)
                .any(|element| element.is(Flags::RECORD) && (!has_home || is_at_home(element)))
            {
                return ListVerdict::Doubtful {
                    reason: "no list is clearly the stored one, but an item of another has the text",
                    assessment,
                    form,
                };
            }
            return ListVerdict::Absent { assessment, form };
        };
        let target = self.target(stored, &stored.hints);
        let is_apart = |other: Element| other.raw(Container) != best.raw(Container);
        let is_item = |&other: &Element| {
            is_member(stored, best, other)
                && (!has_home || is_at_home(other) || !is_apart(other))
                && objection(stored, &target, other, false).is_none()
        };
        let items: Vec<_> = self.page.candidates().filter(is_item).collect();
        // An outsider must be less like an item than the least of the items is.
        let mut scorer = judge.scorer(stored);
        let least = items.iter().map(|&item| scorer.score(item)).fold(assessment.evidence.score, f32::min);
        let margin = assessment.evidence.margin - (assessment.evidence.score - least);
        let selected = selected_items(self.page).len();
        let is_partly_selected =
            selected > 0 && items.iter().any(|item| item.is(Flags::SELECTED)) && selected != items.len();
        let classes = |class: &str| {
            class.split(' ').filter(|class| !class.is_empty()).map(str::to_owned).collect::<Vec<_>>()
        };
        let (were, are) = (classes(&stored.hints[Class]), classes(best.get(Class).masked()));
        let lost_a_state = stored.by.is_some()
            && selected == 0
            && !are.is_empty()
            && are.len() < were.len()
            && are.iter().all(|class| were.contains(class));
        let reason = if stored.extent == Extent::Selection {
            if selected == 0 && items.iter().all(|&item| stored.fits(item)) {
                return ListVerdict::Absent { assessment, form };
            }
            "only its `By` tells its items from the rest of their list, so it is not healed"
        } else if share < LEAST_SHARE + (self.model.threshold - super::DEFAULT_THRESHOLD) / 2.0
            || items.is_empty()
        {
            "no list is clearly the stored one"
        } else if margin < LEAST_MARGIN || !share_a_section(stored, &items) {
            "other elements may be items of it too"
        } else if is_partly_selected || lost_a_state {
            "its `By` and the page disagree about which elements are its items"
        } else if items.iter().all(|&item| stored.fits(item)) {
            return ListVerdict::Unchanged { items, form };
        } else {
            assessment.confidence = assessment.confidence.max(self.model.threshold);
            return ListVerdict::Healed { items, assessment, form };
        };
        ListVerdict::Doubtful { reason, assessment, form }
    }
}

/// The list that a clicked element is in: its row or card, and those beside it.
pub fn list_around(element: Element) -> Vec<Element> {
    let item = std::iter::once(element)
        .chain(element.ancestors())
        .find(|at| at.is(Flags::RECORD | Flags::CANDIDATE))
        .unwrap_or(element);
    let is_beside = |other: &Element| {
        other.node.parent == item.node.parent && is_member(&Fingerprint::default(), item, *other)
    };
    item.page.candidates().filter(is_beside).collect()
}

/// Whether `other` is to its record what `best` is to its own.
fn is_member(form: &Fingerprint, best: Element, other: Element) -> bool {
    let is_shared =
        |property| !form.identity.0[property].is_empty() && !form.identity.0[property].contains(ANY);
    let is_same = |property| other.node.texts[property as usize] == best.node.texts[property as usize];
    let is_alike =
        |property| is_same(property) || other.get(property).words().gist == best.get(property).words().gist;
    let are_peers = |a: Element, b: Element| {
        let record = |element: Element| {
            std::iter::once(element)
                .chain(element.ancestors())
                .find(|at| at.is(Flags::RECORD))
                .map(|at| at.index)
        };
        // Two parts of one card are not two items, unless they look the same.
        is_same(Class) || a.index == b.index || record(a) != record(b)
    };
    is_same(Lineage)
        && is_same(Role)
        && is_same(Column)
        && other.is(Flags::CANDIDATE)
        && Identity::PROPERTIES.into_iter().all(|property| !is_shared(property) || is_alike(property))
        && form.anchors.iter().all(|anchor| anchor.holds(other) == anchor.holds(best))
        && is_kin(form, other, best)
        && are_peers(best, other)
        && (is_same(Class)
            || other.is(Flags::RECORD) == best.is(Flags::RECORD) && first_class(other) == first_class(best))
}

fn first_class(element: Element<'_>) -> Option<&str> {
    element.raw(Class).split(' ').next().filter(|_| !element.is(Flags::RECORD))
}
