//! Makes the fingerprint of an element, and remembers the elements that could be taken for it.

use super::contest::{LEAST_SCORE, Matcher};
use super::landmarks::landmark_name;
use super::question::Witness;
use super::unchanged::{is_as_accepted, twins};
use crate::fingerprint::Property::*;
use crate::fingerprint::{Element, Extent, Fingerprint, LookAlike, Redacted, first_cells};
use crate::matching::Scorer;

/// How many are remembered for their likeness, for their caption, and for standing near.
const LIKEST: usize = 6;
const NAMESAKES: usize = 3;
const LANDMARKS: usize = 4;
/// The share of their words that two captions need to be namesakes.
const LEAST_OVERLAP: f32 = 0.4;
/// Of rows that differ only in their data, a few stand for all.
const OF_ONE_IDENTITY: usize = 3;
/// In a long table, the rest are more of the same.
const MOST_RANKED: usize = 300;

pub fn capture<'a>(matcher: &Matcher<'a>, element: Element<'a>, any_text: bool) -> Fingerprint {
    let mut stored = Fingerprint::of_element(element, any_text);
    stored.look_alikes =
        look_alikes(matcher, &stored, |other| other.is_one_with(element) || other.contains(element));
    stored
}

/// There must be an item.
pub fn capture_list<'a>(matcher: &Matcher<'a>, items: &[Element<'a>]) -> Fingerprint {
    let mut stored = Fingerprint::of_list(items);
    let is_part = |other: Element| {
        let before = items.partition_point(|item| item.index <= other.index);
        (before > 0 && items[before - 1].contains(other))
            || items.get(before).is_some_and(|item| other.contains(*item))
    };
    stored.look_alikes = look_alikes(matcher, &stored, is_part);
    // The records of any list are the caller's to choose, and are not stored.
    for other in &mut stored.look_alikes {
        [Row, Lead, Text]
            .into_iter()
            .filter(|&property| stored.hints[property].is_empty())
            .for_each(|property| other.values[property].clear());
    }
    stored.look_alikes.dedup_by(|a, b| a.values == b.values);
    stored
}

/// One fingerprint for the old sighting and the new, unless what it would free tells the element from another.
pub fn learnt(old: &Fingerprint, new: &Fingerprint, element: Element) -> Option<Fingerprint> {
    let learnt = old.learn(new)?;
    (1..=at_home_count(new, element)).contains(&at_home_count(&learnt, element)).then_some(learnt)
}

fn at_home_count(stored: &Fingerprint, element: Element) -> usize {
    twins(stored, element.page)
        .into_iter()
        .filter(|&twin| is_as_accepted(stored, twin, Witness::None))
        .count()
}

fn look_alikes<'a>(
    matcher: &Matcher<'a>,
    stored: &Fingerprint,
    is_own: impl Fn(Element) -> bool,
) -> Vec<LookAlike> {
    let mut memory = Memory { stored, is_own: &is_own, kept: Vec::new(), twins: 0 };
    let remembered = LookAlike::of(|property| stored.hints[property].clone(), stored.rect);
    let mut scorer = Scorer::new(
        matcher.target(stored, if stored.extent == Extent::One { &remembered.values } else { &stored.hints }),
        matcher.page,
        matcher.rarity,
        &matcher.model.checking,
    );
    let mut ranking = scorer.rank(matcher.page.candidates());
    let alike = std::iter::from_fn(|| ranking.next_above(LEAST_SCORE, &scorer));
    memory.add(LIKEST, alike.take(MOST_RANKED).map(|next| next.element));
    if stored.extent == Extent::One {
        let named = matcher.page.candidates().filter(|&element| !is_own(element));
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
            unique.map(|same| (same[0].1.node.rect.distance(stored.rect), same[0].1)).collect();
        near.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        memory.add(LANDMARKS, near.into_iter().take(LANDMARKS).map(|(_, element)| element));
    }
    memory.kept.into_iter().map(|(_, look_alike)| look_alike).collect()
}

struct Memory<'a, 'f, F> {
    stored: &'f Fingerprint,
    is_own: F,
    kept: Vec<(Element<'a>, LookAlike)>,
    twins: usize,
}

impl<'a, F: Fn(Element) -> bool> Memory<'a, '_, F> {
    /// Keeps the first few that are new to it.
    fn add(&mut self, most: usize, mut elements: impl Iterator<Item = Element<'a>>) {
        let (stored, before) = (self.stored, self.kept.len());
        while self.kept.len() - before < most
            && let Some(other) = elements.next()
        {
            let is_twin = stored.identity.fits(other);
            if (is_twin && self.twins == OF_ONE_IDENTITY)
                || (self.is_own)(other)
                || self.kept.iter().any(|(element, _)| element.is_one_with(other))
            {
                continue;
            }
            self.twins += usize::from(is_twin);
            let value = |property| match property {
                // What the fingerprint leaves out says nothing for or against a candidate.
                Row | Lead if stored.hints[property].is_empty() && !stored.identity.is_distinctive() => {
                    Redacted::default()
                }
                Row => first_cells(&other.redacted(Row)),
                _ => other.redacted(property),
            };
            self.kept.push((other, LookAlike::of(value, other.node.rect)));
        }
    }
}
