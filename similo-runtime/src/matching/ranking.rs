//! Hands out elements in the order of their full scores, scoring no more of each than it must.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::rank::{Scored, Scorer};

/// Covers the rounding of a sum.
const SLACK: f32 = 1e-3;
/// Most elements are never reached, so they are sorted one band of scores at a time.
const BAND: f32 = 3.0;

pub struct Ranking<'a> {
    /// With their quick scores.
    waiting: Vec<Scored<'a>>,
    /// The same, best last.
    sorted: Vec<Scored<'a>>,
    started: BinaryHeap<Started<'a>>,
}

struct Started<'a> {
    so_far: Scored<'a>,
    stages_done: usize,
    /// The most that it can still score.
    most: f32,
}

impl Ord for Started<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.most.total_cmp(&other.most).then(other.so_far.element.index.cmp(&self.so_far.element.index))
    }
}

impl PartialOrd for Started<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Started<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Started<'_> {}

impl<'a> Ranking<'a> {
    pub(super) fn new(waiting: Vec<Scored<'a>>) -> Self {
        Self { waiting, sorted: Vec::new(), started: BinaryHeap::new() }
    }

    pub fn next(&mut self, scorer: &Scorer) -> Option<Scored<'a>> {
        self.next_above(f32::MIN, scorer)
    }

    /// `None` if the next one scores less than `least`.
    pub fn next_above(&mut self, least: f32, scorer: &Scorer) -> Option<Scored<'a>> {
        let stages = scorer.reach.len() - 1;
        loop {
            let unstarted =
                self.best_waiting().map_or(f32::NEG_INFINITY, |next| next.score + scorer.reach[0] + SLACK);
            let started = self.started.peek().map_or(f32::NEG_INFINITY, |best| best.most);
            if unstarted < least && started < least {
                return None;
            }
            let (mut so_far, stage) = if unstarted >= started {
                (self.sorted.pop()?, 0)
            } else {
                self.started.pop().map(|best| (best.so_far, best.stages_done))?
            };
            if stage == stages {
                return Some(so_far);
            }
            so_far.score += scorer.stage_score(stage, so_far.element);
            let most = if stage + 1 == stages {
                so_far.score
            } else {
                so_far.score + scorer.reach[stage + 1] + SLACK
            };
            self.started.push(Started { so_far, stages_done: stage + 1, most });
        }
    }

    /// The rest by the signals worked out so far, best first.
    pub fn roughly(self) -> impl Iterator<Item = Scored<'a>> {
        let mut started: Vec<Scored> = self.started.into_iter().map(|started| started.so_far).collect();
        started.sort_unstable_by(order);
        started.into_iter().rev().chain(self.sorted.into_iter().rev())
    }

    /// Before any element is handed out.
    pub fn best_quick_score(&self) -> f32 {
        self.waiting.iter().map(|scored| scored.score).fold(f32::MIN, f32::max)
    }

    fn best_waiting(&mut self) -> Option<Scored<'a>> {
        if self.sorted.is_empty() && !self.waiting.is_empty() {
            let least = self.best_quick_score() - BAND;
            self.sorted.extend(self.waiting.extract_if(.., |scored| scored.score >= least));
            self.sorted.sort_unstable_by(order);
        }
        self.sorted.last().copied()
    }
}

fn order(a: &Scored, b: &Scored) -> Ordering {
    a.score.total_cmp(&b.score).then(b.element.index.cmp(&a.element.index))
}
