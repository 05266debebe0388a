//! How much a word says about an element: the fewer elements on the page have it, the more.

use crate::fingerprint::Property::*;
use crate::fingerprint::lexicon;
use crate::fingerprint::words::Words;
use crate::fingerprint::{Flags, Page};

const SLOTS: usize = 1 << 16;

pub struct Rarity {
    /// By the low bits of a word's hash. The odd collision only makes a word seem commoner.
    counts: Vec<u8>,
    weights: [f32; 256],
}

impl Rarity {
    pub fn of(page: &Page) -> Self {
        let mut uses = vec![0u8; page.texts.len()];
        let counted = [Id, Name, TestId, Link, Label, Alt, Placeholder, Title, Icon, Action, Class, Text];
        for node in &page.nodes {
            // A wrapper repeats the text of what is in it.
            let count = counted.len() - usize::from(node.flags.0 & Flags::OWN_TEXT == 0);
            let mut at = 0;
            while at < count {
                let text = node.texts[counted[at] as usize] as usize;
                if text != 0 && uses[text] < u8::MAX {
                    uses[text] += 1;
                }
                at += 1;
            }
        }
        let mut counts = vec![0u8; SLOTS];
        for (text, &uses) in page.texts.iter().zip(&uses).filter(|(_, uses)| **uses > 0) {
            for &word in &text.words().hashes {
                let count = &mut counts[word as usize % SLOTS];
                *count = count.saturating_add(uses);
            }
        }
        for word in lexicon::vague_words() {
            counts[word as usize % SLOTS] = u8::MAX;
        }
        Self {
            counts,
            weights: std::array::from_fn(|count| 1.0 / (1.0 + 0.6 * (count as f32 / 2.0).max(1.0).ln())),
        }
    }

    pub fn of_word(&self, word: u32) -> f32 {
        self.weights[self.counts[word as usize % SLOTS] as usize]
    }

    pub fn total(&self, words: &Words) -> f32 {
        words.hashes.iter().map(|&word| self.of_word(word)).sum()
    }

    /// The weight of the words that both have.
    pub fn shared(&self, a: &Words, b: &Words) -> f32 {
        if a.bloom & b.bloom == 0 {
            return 0.0;
        }
        a.hashes.iter().filter(|&&word| b.has(word)).map(|&word| self.of_word(word)).sum()
    }

    /// The share of all their words that both have, from 0 to 1.
    pub fn overlap(&self, a: &Words, b: &Words) -> f32 {
        let shared = self.shared(a, b);
        if shared == 0.0 { 0.0 } else { 2.0 * shared / (self.total(a) + self.total(b)) }
    }
}
