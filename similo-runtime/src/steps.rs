//! What a test has done, for the report of its failure.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use serde::{Deserialize, Serialize};

use crate::site::Place;

/// A test that loops keeps only its last steps.
const KEPT: usize = 200;

/// One use of a locator. It holds no text of the test's or the page's.
#[derive(Clone, Serialize, Deserialize)]
pub struct Step {
    /// The method, such as `click`.
    pub method: String,
    pub locator: String,
    pub place: Place,
    /// Since the test began.
    pub began_ms: u64,
    pub took_ms: u64,
    pub has_failed: bool,
}

pub struct Steps {
    began: Instant,
    steps: Mutex<VecDeque<Step>>,
}

impl Default for Steps {
    fn default() -> Self {
        Self { began: Instant::now(), steps: Mutex::default() }
    }
}

impl Steps {
    /// Notes a step that has just ended.
    pub fn note(&self, method: &str, locator: &str, place: Place, began: Instant, has_failed: bool) {
        let mut steps = self.steps.lock().unwrap_or_else(PoisonError::into_inner);
        if steps.len() == KEPT {
            steps.pop_front();
        }
        steps.push_back(Step {
            method: method.into(),
            locator: locator.into(),
            place,
            began_ms: began.saturating_duration_since(self.began).as_millis() as u64,
            took_ms: began.elapsed().as_millis() as u64,
            has_failed,
        });
    }

    pub fn list(&self) -> Vec<Step> {
        self.steps.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
    }
}
