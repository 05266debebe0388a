//! Compares what two elements are called, wherever each keeps its name: text may become a tooltip.

use super::rarity::Rarity;
use crate::fingerprint::Property::{self, *};
use crate::fingerprint::Reading;
use crate::fingerprint::words::Words;

/// The properties that an element's words are pooled from. Captions come first.
pub const POOLED: [Property; 12] =
    [Label, Text, Alt, Placeholder, Title, Lead, Id, Name, TestId, Link, Icon, Action];
const CAPTIONS: usize = Property::CAPTIONS.len();

/// The target's side of the comparison.
pub struct OwnNames {
    /// With the weight of each.
    captions: Vec<(Words, f32)>,
    /// Up to 64 words from all the pooled properties, with the weight of each.
    pool: Vec<(u32, f32)>,
    pool_bloom: u64,
    pool_weight: f32,
    /// The bits of `pool` that belong to the first caption.
    caption_bits: u64,
}

/// How one value, or all the values of an element, compare with the target's names.
#[derive(Clone, Copy, Default, Debug)]
pub struct Agreement {
    pub equal: f32,
    pub overlap: f32,
    /// The share of the target's caption that is in the candidate's, and the reverse.
    pub kept: f32,
    pub explained: f32,
    /// One caption has all the words of the other: words were added or dropped, but none swapped.
    pub nested: f32,
    pub has_caption: bool,
    pub has_words: bool,
    found: u64,
    /// The weight of the words that the target has nowhere.
    foreign: f32,
}

/// What the name signals read.
#[derive(Clone, Copy, Debug)]
pub struct Names {
    pub best: Agreement,
    pub target_has_caption: bool,
    pub pool_overlap: f32,
    pub pool_kept: f32,
    /// The weight of the words that both have: about one for each rare word.
    pub shared_weight: f32,
    /// The share of the target's caption that is anywhere on the candidate, an id or an icon included.
    pub caption_found: f32,
}

/// What a pooled property is to an element.
#[derive(Clone, Copy, PartialEq)]
pub enum Use {
    Caption,
    Words,
    Nothing,
}

/// A field without a label goes by the words before it, and a control without words by its icon.
pub fn use_of(at: usize, is_unnamed_field: bool, has_caption: bool) -> Use {
    match POOLED[at] {
        Lead if is_unnamed_field && !has_caption => Use::Caption,
        Lead if is_unnamed_field => Use::Words,
        Lead => Use::Nothing,
        Icon if !has_caption => Use::Caption,
        _ if at < CAPTIONS => Use::Caption,
        _ => Use::Words,
    }
}

impl OwnNames {
    pub fn new<'a>(value: impl Fn(Property) -> &'a Reading, is_unnamed_field: bool, rarity: &Rarity) -> Self {
        let mut own =
            Self { captions: Vec::new(), pool: Vec::new(), pool_bloom: 0, pool_weight: 0.0, caption_bits: 0 };
        let has_caption = Property::CAPTIONS.into_iter().any(|property| value(property).words().gist != 0);
        let uses = POOLED
            .into_iter()
            .enumerate()
            .map(|(at, property)| (value(property).words(), use_of(at, is_unnamed_field, has_caption)));
        // A badge's number is no name for a control that has an icon.
        let is_badge = |words: &Words| words.gist == 0 && !value(Icon).is_empty();
        for (words, used) in
            uses.filter(|(words, used)| *used != Use::Nothing && !words.is_empty() && !is_badge(words))
        {
            for &word in &words.hashes {
                if own.pool.len() < 64 && own.pool.iter().all(|(other, _)| *other != word) {
                    own.caption_bits |=
                        u64::from(used == Use::Caption && own.captions.is_empty()) << own.pool.len();
                    own.pool.push((word, rarity.of_word(word)));
                }
            }
            own.pool_bloom |= words.bloom;
            if used == Use::Caption {
                own.captions.push((words.clone(), rarity.total(words)));
            }
        }
        own.pool_weight = own.pool.iter().map(|(_, weight)| weight).sum();
        own
    }

    pub fn compare(&self, words: &Words, is_caption: bool, rarity: &Rarity) -> Agreement {
        let total = rarity.total(words);
        let mut agreement = Agreement {
            foreign: total,
            has_caption: is_caption && !words.is_empty(),
            ..Agreement::default()
        };
        if words.bloom & self.pool_bloom != 0 {
            for (bit, &(_, weight)) in self.pool.iter().enumerate().filter(|(_, (word, _))| words.has(*word))
            {
                agreement.found |= 1 << bit;
                agreement.foreign -= weight;
            }
        }
        if !agreement.has_caption {
            return agreement;
        }
        agreement.has_words = words.gist != 0;
        for (caption, weight) in &self.captions {
            let shared = rarity.shared(caption, words);
            let same_words =
                caption.gist == words.gist && (caption.gist != 0 || caption.numbers == words.numbers);
            if same_words || shared > 0.0 {
                let overlap = if same_words { 1.0 } else { 2.0 * shared / (weight + total) };
                agreement.equal = agreement.equal.max(f32::from(overlap > 0.999));
                agreement.overlap = agreement.overlap.max(overlap);
                let (kept, explained) =
                    if same_words { (1.0, 1.0) } else { (shared / weight, shared / total) };

                agreement.kept = agreement.kept.max(kept);
                agreement.explained = agreement.explained.max(explained);
                agreement.nested = agreement.nested.max(f32::from(kept.max(explained) > 0.999));
            }
        }
        agreement
    }

    /// With nothing in common, only whether it has a caption still matters.
    pub fn sort_of_stranger(&self, best: &Agreement) -> Option<usize> {
        let is_stranger = best.found == 0 && best.overlap == 0.0;
        is_stranger.then_some(best.has_caption as usize)
    }

    pub fn conclude(&self, best: Agreement) -> Names {
        let weight_of = |bits: u64| -> f32 {
            if bits == 0 {
                0.0
            } else {
                self.pool
                    .iter()
                    .enumerate()
                    .filter(|(bit, _)| bits >> bit & 1 == 1)
                    .map(|(_, (_, weight))| weight)
                    .sum()
            }
        };
        let found = weight_of(best.found);
        let share = |part: f32, whole: f32| if part > 0.0 { (part / whole).min(1.0) } else { 0.0 };
        let found_of_caption = weight_of(best.found & self.caption_bits);
        Names {
            best,
            target_has_caption: !self.captions.is_empty(),
            pool_overlap: share(2.0 * found, self.pool_weight + found + best.foreign.max(0.0)),
            shared_weight: found,
            pool_kept: share(found, self.pool_weight),
            caption_found: if found_of_caption > 0.0 {
                share(found_of_caption, weight_of(self.caption_bits))
            } else {
                0.0
            },
        }
    }
}

impl Names {
    /// How far two captions are from each other, where both sides have one.
    pub fn conflict(&self) -> f32 {
        f32::from(self.target_has_caption && self.best.has_caption) * (1.0 - self.best.overlap)
    }

    /// "New project" and "New label" share a word, and each has one that the other lacks.
    pub fn swapped(&self) -> f32 {
        f32::from(self.best.overlap > 0.0) * (1.0 - self.best.nested)
    }
}

impl Agreement {
    pub fn merge(&mut self, other: &Self) {
        self.foreign += other.foreign;
        self.has_caption |= other.has_caption;
        self.has_words |= other.has_words;
        self.found |= other.found;
        if other.overlap > 0.0 {
            self.equal = self.equal.max(other.equal);
            self.overlap = self.overlap.max(other.overlap);
            self.nested = self.nested.max(other.nested);

            self.kept = self.kept.max(other.kept);
            self.explained = self.explained.max(other.explained);
        }
    }
}
