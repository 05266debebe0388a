//! Finds all the items of a stored list, or none.

use std::collections::BTreeMap;

use super::contest::{Assessment, Contender, Matcher};
use super::judge::Outcome;
use super::question::{Change, Question, Why};
use super::unchanged::{has_its_classes, is_in_its_container};
use crate::fingerprint::Property::{self, *};
use crate::fingerprint::marks::is_shared;
use crate::fingerprint::mask::ANY;
use crate::fingerprint::words::Words;
use crate::fingerprint::{Element, Extent, Fingerprint, Flags, Kind, Page, Reading, item_mark};

/// How many signs a list needs to be healed to.
const LEAST_SIGNS: usize = 2;

/// The items that show, with those that a carousel has moved out of view.
pub fn in_view<'a>(items: impl Iterator<Item = Element<'a>>) -> Vec<Element<'a>> {
    let items: Vec<_> = items.filter(|item| item.is(Flags::SHOWN) || item.is(Flags::CLIPPED)).collect();
    if items.iter().any(|item| item.is(Flags::SHOWN)) { items } else { Vec::new() }
}

/// Whether the items are some of what a list's `By` selects.
pub fn is_part_of(items: &[Element], selected: &[Element]) -> bool {
    items.iter().all(|item| selected.binary_search_by_key(&item.index, |other| other.index).is_ok())
}

/// Whether what the `By` selects is this list, and all of it. Items may have come that share less than the first did.
pub fn is_witnessed(stored: &Fingerprint, selected: &[Element]) -> bool {
    let Some(&first) = selected.first() else { return false };
    let has = |item: &Element, properties: &[Property]| {
        properties.iter().all(|&property| stored.identity.fits_in(*item, property))
    };
    if stored.extent == Extent::Selection {
        return selected.iter().all(|item| has(item, &[Tag]));
    }
    let is_item = |item: &Element| {
        has(item, &[Tag, Role])
            && stored.anchors.iter().all(|anchor| anchor.holds(*item))
            && shares_columns(stored, *item) != Some(false)
    };
    // Such as a total.
    let is_a_closing_row = |other: Element| {
        other.index > selected[selected.len() - 1].index && has_a_stranger(stored, &[first, other])
    };
    let is_left_out = |other: Element| {
        !other.is(Flags::SELECTED)
            && [Lineage, Container, Section].into_iter().all(|it| other.raw(it) == first.raw(it))
            && stored.fits(other)
            && !is_a_closing_row(other)
    };
    let under = selected.iter().filter(|item| is_under_its_title(stored, **item)).count();
    // One name may serve the lists of several pages, but not a second list beside its own heading.
    let may_be_elsewhere =
        has_own_title(stored) && (!first.page.is_survey || shows_its_title(stored, first.page));
    selected.iter().any(|&item| stored.fits(item))
        && selected.iter().all(is_item)
        && (under == selected.len() || (under == 0 && !may_be_elsewhere))
        && !first.page.candidates().any(is_left_out)
}

/// The items, where a person would see the list as it was accepted.
pub fn at_home<'a>(stored: &Fingerprint, page: &'a Page) -> Option<Vec<Element<'a>>> {
    let is_kept = |item: Element, property| {
        stored.hints[property].is_empty() || item.raw(property) == stored.hints[property]
    };
    let is_kin =
        |&item: &Element| stored.fits(item) && (stored.identity.is_distinctive() || is_kept(item, Lineage));
    let items = in_view(page.flagged(Flags::IN_SCOPE).filter(is_kin));
    let is_whole = || {
        page.candidates()
            .filter(|&other| is_its_like(other, items[0]))
            .all(|other| is_part_of(&[other], &items))
    };
    let is_restyled = page.is_survey
        && has_its_items(stored, &items)
        && !has_a_stranger(stored, &items)
        && !has_lost_a_state(stored, items[0])
        && is_whole();
    let is_as_accepted = |&item: &Element| {
        (has_its_classes(stored, item) || is_restyled)
            && shares_columns(stored, item) != Some(false)
            && (title(stored).is_none() || is_under_its_title(stored, item))
            && (stored.hints[Container].is_empty() || is_in_its_container(stored, item))
    };
    (stored.extent == Extent::List && !items.is_empty() && items.iter().all(is_as_accepted)).then_some(items)
}

pub fn search<'a>(matcher: &Matcher<'a>, question: &Question, selected: &[Element<'a>]) -> Outcome<'a> {
    let outcomes = question.own().map(|(at, stored)| search_for(matcher, question, at, stored, selected));
    let mut outcomes: Vec<_> = outcomes.collect();
    outcomes.sort_by_key(|outcome| {
        outcome.found.as_ref().map_or_else(|why| 1 + u8::from(why.is_absent()), |_| 0)
    });
    let first_item = |outcome: &Outcome| outcome.found.as_ref().ok().map(|(items, _)| items[0].index);
    if outcomes.iter().filter_map(first_item).any(|other| Some(other) != first_item(&outcomes[0])) {
        outcomes[0].found = Err(Why::Unclear);
    }
    outcomes.swap_remove(0)
}

fn search_for<'a>(
    matcher: &Matcher<'a>,
    question: &Question,
    fingerprint: usize,
    stored: &Fingerprint,
    selected: &[Element<'a>],
) -> Outcome<'a> {
    let target = matcher.target(stored, &stored.hints);
    let has_its_title = shows_its_title(stored, matcher.page);
    // While its heading or its container is on the page, a list outside it is another list.
    let container = &stored.hints[Container];
    let is_container = |other: &Element| [Id, TestId].into_iter().any(|it| other.raw(it) == *container);
    let containers: Vec<_> = matcher
        .page
        .flagged(Flags::IN_SCOPE)
        .filter(|it| !container.is_empty() && is_container(it))
        .collect();
    let is_elsewhere = |item: Element| {
        (has_its_title && !is_under_its_title(stored, item))
            || (!containers.is_empty()
                && !containers.iter().any(|it| it.index != item.index && it.contains(item)))
            || is_shared(item.raw(Region)) != is_shared(&stored.hints[Region])
            || item.raw(Region).contains("aside") != stored.hints[Region].contains("aside")
    };
    let may_be_it = |items: &Vec<Element>| {
        shares_columns(stored, items[0]) != Some(false)
            && !is_elsewhere(items[0])
            && !was_there_too(stored, items)
            && matcher.objection(stored, &target, items[0], true).is_none()
    };
    // With one sign, only what is plainly a list raises a doubt.
    let was_there_too =
        |item: Element| item_mark(item).is_some_and(|mark| stored.other_lists.contains(&mark));
    let is_a_list = |items: &[Element]| {
        items[0].has(Text) && (items[0].is(Flags::RECORD) || items.len() > 1) && !was_there_too(items[0])
    };
    // A last item, in a new design, is no longer plainly one of a list.
    let shared_words = Words::of(&stored.hints[Text]).gist;
    let may_be_an_item = |part: Element| {
        let has_its_words = || {
            (shared_words != 0 && part.get(Text).words().gist == shared_words && part.kind().is_control())
                || item_mark(part).is_some_and(|mark| stored.items.contains(&mark))
        };
        let is_news = question.seen_at.is_none() && stored.extent == Extent::List && !part.has(Row);
        part.is(Flags::RECORD | Flags::CONTAINING) || (is_news && part.is(Flags::OWN_TEXT) && has_its_words())
    };
    let mut lists: Vec<_> = lists_like(stored, matcher.page)
        .into_iter()
        .map(|items| (signs(stored, &items), items))
        .filter(|(signs, items)| *signs + usize::from(is_a_list(items)) >= LEAST_SIGNS && may_be_it(items))
        .collect();
    // Of a list and the list of its wrappers, the one of the stored sort.
    lists.sort_by_key(|(signs, items)| {
        (
            std::cmp::Reverse(*signs),
            !items[0].is(Flags::SELECTED),
            items[0].raw(Role) != stored.hints[Role],
            items[0].raw(Tag) != stored.hints[Tag],
        )
    });
    let contender = |(signs, items): &(usize, Vec<Element<'a>>)| Contender {
        element: items[0],
        score: *signs as f32,
        objection: None,
    };
    let assessment =
        Assessment { others: lists.iter().take(3).map(contender).collect(), ..Assessment::default() };
    let found = match lists.split_first() {
        None if matcher.page.candidates().any(|part| may_be_an_item(part) && !is_elsewhere(part)) => {
            Err(Why::Unclear)
        }
        None => Err(Why::Absent),
        Some(((_, items), _)) if stored.extent == Extent::Selection => {
            Err(if items.iter().all(|&item| stored.fits(item)) { Why::Absent } else { Why::Unclear })
        }
        Some(((signs, items), others)) => {
            let is_apart = |other: &[Element]| {
                !items.iter().any(|item| item.contains(other[0]))
                    && !other.iter().any(|outer| outer.contains(items[0]))
            };
            let is_rivalled = others.iter().any(|(other_signs, other)| {
                (other_signs >= signs || is_its_like(other[0], items[0])) && is_apart(other)
            });
            let is_partly_selected =
                items.iter().any(|item| item.is(Flags::SELECTED)) && !is_part_of(items, selected);
            let is_clear = *signs >= LEAST_SIGNS
                && !is_rivalled
                && !is_partly_selected
                && (is_part_of(items, selected) || !has_a_stranger(stored, items))
                && (!selected.is_empty() || !has_lost_a_state(stored, items[0]));
            is_clear.then(|| (items.clone(), Change::Healed)).ok_or(Why::Unclear)
        }
    };
    Outcome { found, fingerprint, assessment }
}

/// Each run of elements that are to their records what the stored items were to theirs.
fn lists_like<'a>(stored: &Fingerprint, page: &'a Page) -> Vec<Vec<Element<'a>>> {
    let caption = Words::of(&stored.identity.caption().replace(ANY, ""));
    let has_its_words = |item: Element| caption.hashes.iter().all(|&word| item.caption().words().has(word));
    let is_of_its_sort = |item: &Element| {
        let is_whole = item.is(Flags::RECORD)
            || item.raw(Role) == stored.hints[Role]
            || !stored.is_record
            || item.is(Flags::SELECTED)
            || has_its_classes(stored, *item) && !stored.hints[Class].is_empty();
        is_whole && item.kind() == stored.kind() && !item.raw(Role).ends_with("-row") && has_its_words(*item)
    };
    let mut lists = BTreeMap::<_, Vec<Element>>::new();
    for item in page.candidates().filter(is_of_its_sort) {
        let record = std::iter::once(item).chain(item.ancestors()).find(|at| at.is(Flags::RECORD));
        let owner = record.unwrap_or(item).node.parent;
        // Two parts of one card are not two items, unless they look the same.
        let is_part = record.is_some_and(|record| record.index != item.index);
        let class = item.raw(Class).split(' ').next().filter(|_| is_part || record.is_none());
        let column = (!stored.hints[Column].is_empty()).then(|| item.raw(Column));
        lists.entry((owner, item.raw(Lineage), item.raw(Role), class, column)).or_default().push(item);
    }
    // The columns of a board hold its cards, though one may be empty.
    let holds_items = |item: &Element| {
        let is_item = |part: &Element| part.raw(Tag) == stored.hints[Tag] && has_its_classes(stored, *part);
        !stored.hints[Class].is_empty()
            && !is_item(item)
            && item.subtree().take(200).skip(1).filter(is_item).nth(1).is_some()
    };
    lists.into_values().filter(|items| !items.iter().any(holds_items)).collect()
}

/// How much says that the items are the stored list's. What alone tells a list from any other counts twice.
fn signs(stored: &Fingerprint, items: &[Element]) -> usize {
    let first = items[0];
    let shares_words = |property: Property| {
        let ours = Words::of(&stored.hints[property]);
        first.get(property).words().hashes.iter().any(|&word| ours.has(word))
    };
    let is_generated = |class: &str| !class.is_empty() && class.split(' ').all(|class| class.contains('{'));
    let has_no_other_style = first.raw(Lineage) == stored.hints[Lineage]
        && (is_generated(first.get(Class).masked()) || is_generated(&stored.hints[Class]));
    let strong = [
        has_its_items(stored, items),
        stored.identity.is_named_alike(first, TestId),
        shares_columns(stored, first) == Some(true),
        !Words::of(&stored.identity.caption().replace(ANY, "")).is_empty(),
        has_own_title(stored) && is_under_its_title(stored, first),
    ];
    let weak = [
        is_under_its_title(stored, first),
        !stored.hints[Container].is_empty() && is_in_its_container(stored, first),
        [Class, TestId, Link, Name].into_iter().any(shares_words) || has_no_other_style,
        first.is(Flags::SELECTED),
    ];
    let count = |signs: &[bool]| signs.iter().filter(|&&sign| sign).count();
    2 * count(&strong) + count(&weak)
}

/// A list may have been split in two.
fn is_its_like(other: Element, item: Element) -> bool {
    [Tag, Class, Section, Column].into_iter().all(|property| other.raw(property) == item.raw(property))
}

/// Whether one of them is styled as no item was, and no other is: a total, "Load more" or "Nothing to do".
fn has_a_stranger(stored: &Fingerprint, items: &[Element]) -> bool {
    let is_a_stranger = |last: &Element| {
        let shares_a_class = |other: &Element| {
            other.get(Class).words().hashes.iter().any(|&word| last.get(Class).words().has(word))
        };
        !has_its_classes(stored, *last)
            && !Words::of(&stored.hints[Class]).hashes.iter().any(|&word| last.get(Class).words().has(word))
            && match items.len() {
                1 => {
                    last.raw(Lineage) == stored.hints[Lineage]
                        && !last.has(Row)
                        && !has_its_items(stored, items)
                }
                _ => {
                    last.raw(Class) != items[0].raw(Class)
                        && items[0].has(Class)
                        && !items[..items.len() - 1].iter().any(shares_a_class)
                }
            }
    };
    Words::of(&stored.hints[Class]).gist != 0 && items.last().is_some_and(is_a_stranger)
}

/// Whether these were another list of the page at capture.
fn was_there_too(stored: &Fingerprint, items: &[Element]) -> bool {
    item_mark(items[0]).is_some_and(|mark| stored.other_lists.contains(&mark))
        && !has_its_items(stored, items)
}

fn has_its_items(stored: &Fingerprint, items: &[Element]) -> bool {
    items.iter().take(200).filter_map(|&item| item_mark(item)).any(|mark| stored.items.contains(&mark))
}

/// `li.task.done` selects nothing once no task is done.
fn has_lost_a_state(stored: &Fingerprint, item: Element) -> bool {
    let were: Vec<&str> = stored.hints[Class].split_whitespace().collect();
    let are: Vec<&str> = item.get(Class).masked().split_whitespace().collect();
    stored.by.is_some()
        && are.len() < were.len()
        && are.iter().all(|class| were.contains(class))
        && item.raw(Lineage) == stored.hints[Lineage]
}

/// Whether most of the column headers are the same, where both have any.
fn shares_columns(stored: &Fingerprint, item: Element) -> Option<bool> {
    let ours = Reading::new(&*stored.hints[Column], Column);
    let shared = ours.gists().iter().filter(|gist| item.get(Column).gists().contains(gist)).count();
    (!ours.is_empty() && item.has(Column))
        .then(|| 2 * shared > ours.gists().len().min(item.get(Column).gists().len()))
}

fn title(stored: &Fingerprint) -> Option<u32> {
    Reading::new(&*stored.hints[Section], Section).gists().first().copied().filter(|&gist| gist != 0)
}

/// One below the page's own.
fn has_own_title(stored: &Fingerprint) -> bool {
    !stored.home.0.is_empty() || Reading::new(&*stored.hints[Section], Section).gists().len() > 1
}

fn shows_its_title(stored: &Fingerprint, page: &Page) -> bool {
    title(stored).is_some_and(|title| {
        page.candidates().any(|other| other.kind() == Kind::Heading && other.get(Text).words().gist == title)
    })
}

fn is_under_its_title(stored: &Fingerprint, element: Element) -> bool {
    title(stored).is_some_and(|title| element.get(Section).gists().contains(&title))
}

/// The list that a clicked element is in: its row or card, and those beside it.
pub fn list_around(element: Element) -> Vec<Element> {
    let item = std::iter::once(element)
        .chain(element.ancestors())
        .find(|at| at.is(Flags::RECORD | Flags::CANDIDATE))
        .unwrap_or(element);
    let is_beside = |other: &Element| {
        other.node.parent == item.node.parent
            && [Tag, Role].into_iter().all(|it| other.raw(it) == item.raw(it))
    };
    item.page.candidates().filter(is_beside).collect()
}
