//! Remembers what a test has typed, so that the page's echo of it can be left out of snapshots and messages.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde_json::Value;

use crate::fingerprint::Secrets;

const BACKSPACE: char = '\u{E003}';
const SHIFT: char = '\u{E008}';
const SPACE: char = '\u{E00D}';

#[derive(Default)]
pub struct Typing(Mutex<State>);

#[derive(Default)]
struct State {
    texts: Vec<String>,
    /// Worked out from the texts when it is first asked for.
    secrets: Option<Arc<Secrets>>,
    /// For each command that sends keys, the text that its next keys would add to.
    open: BTreeMap<String, usize>,
}

impl Typing {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn texts(&self) -> Vec<String> {
        self.state().texts.clone()
    }

    pub fn secrets(&self) -> Arc<Secrets> {
        let state = &mut *self.state();
        state.secrets.get_or_insert_with(|| Secrets::new(&state.texts).into()).clone()
    }

    /// Notes a whole text.
    pub fn note(&self, text: &str) {
        let state = &mut *self.state();
        if !state.texts.iter().any(|known| known == text) {
            state.texts.push(text.into());
            state.secrets = None;
        }
    }

    /// Notes keys that may go on from the last ones sent to the same `target`. Keys such as Enter are WebDriver's
    /// private-use characters.
    pub fn note_keys(&self, target: &str, keys: &str) {
        let state = &mut *self.state();
        state.secrets = None;
        for key in keys.chars().filter(|&key| key != SHIFT) {
            let at = *state.open.entry(target.into()).or_insert_with(|| {
                state.texts.push(String::new());
                state.texts.len() - 1
            });
            match key {
                BACKSPACE => {
                    // The page may have shown the longer text already.
                    let longer = state.texts[at].clone();
                    state.texts[at].pop();
                    state.texts.push(longer);
                }
                SPACE => state.texts[at].push(' '),
                '\n' | '\t' | '\u{E000}'..='\u{F8FF}' => _ = state.open.remove(target),
                key => state.texts[at].push(key),
            }
        }
    }

    /// Follows a WebDriver command.
    pub fn follow(&self, command: &str, body: &Value) {
        if let Some(keys) = body["text"].as_str().or(body["params"]["text"].as_str()) {
            self.note_keys(command, keys);
            // The field may have been emptied since the keys before these.
            keys.split(|key| matches!(key, '\n' | '\t' | '\u{E000}'..='\u{F8FF}'))
                .for_each(|text| self.note(text));
        } else if command == "actions" {
            let sources = body["actions"].as_array().into_iter().flatten();
            let mut ticks: Vec<(usize, &Value)> = sources
                .flat_map(|source| source["actions"].as_array().into_iter().flatten().enumerate())
                .collect();
            ticks.sort_by_key(|(tick, _)| *tick);
            for (_, action) in ticks {
                match (action["type"].as_str(), action["value"].as_str()) {
                    (Some("keyDown"), Some(key)) => self.note_keys(command, key),
                    (Some("pointerDown"), _) => self.note_keys(command, "\t"),
                    _ => {}
                }
            }
        }
    }
}
