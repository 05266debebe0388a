//! Makes the form of an element, and remembers the elements that could be taken for it.

use super::judge::{Judge, LEAST_SCORE};
use super::landmarks::landmark_name;
use crate::fingerprint::Property::*;
use crate::fingerprint::{Element, Extent, Fingerprint, LookAlike, SEPARATOR};
use crate::matching::Scorer;

/// How many are remembered for their likeness, for their caption, and for standing near.
const LIKEST: usize = 6;
const NAMESAKES: usize = 3;
const LANDMARKS: usize = 4;
/// The share of their words that two captions need to be namesakes.
const LEAST_OVERLAP: f32 = 0.4;
/// Of rows that differ only in their data, a few stand for all.
const OF_ONE_IDENTITY: usize = 3;

pub fn capture<'a>(judge: &Judge<'a>, element: Element<'a>, any_text: bool) -> Fingerprint {
    let mut form = Fingerprint::of_element(element, any_text);
    form.look_alikes =
        look_alikes(judge, &form, |other| other.is_one_with(element) || other.contains(element));
    form
}

/// There must be an item.
pub fn capture_list<'a>(judge: &Judge<'a>, items: &[Element<'a>]) -> Fingerprint {
    let mut form = Fingerprint::of_list(items);
    let is_part = |other: Element| {
        let before = items.partition_point(|item| item.index <= other.index);
        (before > 0 && items[before - 1].contains(other))
            || items.get(before).is_some_and(|item| other.contains(*item))
    };
    form.look_alikes = look_alikes(judge, &form, is_part);
    // The records of any list are the caller's to choose, and are not stored.
    for other in &mut form.look_alikes {
        [Row, Lead, Text]
            .into_iter()
            .filter(|&property| form.hints[property].is_empty())
            .for_each(|property| other.values[property].clear());
    }
    form.look_alikes.dedup_by(|a, b| a.values == b.values);
    form
}

fn look_alikes<'a>(
    judge: &Judge<'a>,
    form: &Fingerprint,
    is_own: impl Fn(Element) -> bool,
) -> Vec<LookAlike> {
    let mut memory = Memory { form, is_own: &is_own, kept: Vec::new(), twins: 0 };
    let remembered = LookAlike::of(|property| form.hints[property].clone(), form.rect);
    let mut scorer = Scorer::new(
        judge.target(form, if form.extent == Extent::One { &remembered.values } else { &form.hints }),
        judge.page,
        judge.rarity,
        &judge.model.checking,
    );
    let mut ranking = scorer.rank(judge.page.candidates());
    let alike = std::iter::from_fn(|| ranking.next_above(LEAST_SCORE, &scorer));
    memory.add(LIKEST, alike.map(|next| next.element));
    if form.extent == Extent::One {
        let named = judge.page.candidates().filter(|&element| !is_own(element));
        let mut named: Vec<_> =
            named.filter_map(|element| Some((landmark_name(element)?, element))).collect();
        let overlaps = named.iter().map(|&(_, element)| (scorer.caption_overlap(element), element));
        let mut namesakes: Vec<_> = overlaps.filter(|(overlap, _)| *overlap >= LEAST_OVERLAP).collect();
        namesakes.sort_by(|(a, _), (b, _)| b.total_cmp(a));
        memory.add(NAMESAKES, namesakes.into_iter().map(|(_, element)| element));

        named.sort_by_key(|(name, _)| *name);
        let unique = named
            .chunk_by(|(a, _), (b, _)| a == b)
            .filter(|same| same.iter().all(|(_, other)| other.is_one_with(same[0].1)));
        let mut near: Vec<_> =
            unique.map(|same| (same[0].1.node.rect.distance(form.rect), same[0].1)).collect();
        near.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        memory.add(LANDMARKS, near.into_iter().take(LANDMARKS).map(|(_, element)| element));
    }
    memory.kept.into_iter().map(|(_, look_alike)| look_alike).collect()
}

struct Memory<'a, 'f, F> {
    form: &'f Fingerprint,
    is_own: F,
    kept: Vec<(Element<'a>, LookAlike)>,
    twins: usize,
}

impl<'a, F: Fn(Element) -> bool> Memory<'a, '_, F> {
    /// Keeps the first few that are new to it.
    fn add(&mut self, most: usize, mut elements: impl Iterator<Item = Element<'a>>) {
        let (form, before) = (self.form, self.kept.len());
        while self.kept.len() - before < most
            && let Some(other) = elements.next()
        {
            let is_twin = form.identity.fits(other);
            if (is_twin && self.twins == OF_ONE_IDENTITY)
                || (self.is_own)(other)
                || self.kept.iter().any(|(element, _)| element.is_one_with(other))
            {
                continue;
            }
            self.twins += usize::from(is_twin);
            let value = |property| match property {
                // What the form leaves out says nothing for or against a candidate.
                Row | Lead if form.hints[property].is_empty() && !form.identity.is_distinctive() => {
                    String::new()
                }
                Row => other.get(Row).masked().split(SEPARATOR).take(5).collect::<Vec<_>>().join(SEPARATOR),
                _ => other.get(property).masked().into(),
            };
            self.kept.push((other, LookAlike::of(value, other.node.rect)));
        }
    }
}
