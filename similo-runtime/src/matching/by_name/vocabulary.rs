//! Reads `sorts.txt` and `vocabulary.txt`.

use std::sync::LazyLock;

use crate::fingerprint::Property::{Role, Text};
use crate::fingerprint::words::Words;
use crate::fingerprint::{Element, Flags, Kind};

pub struct Sort {
    pub words: Vec<&'static str>,
    means: Vec<&'static str>,
    passes: Vec<&'static str>,
    /// What the markup usually says, where a role does not.
    pub marks: Words,
    pub needs_mark: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Suits {
    /// The name does not say what sort of element it means.
    Unsaid,
    Meant,
    Passes,
    No,
}

pub static SORTS: LazyLock<Vec<Sort>> = LazyLock::new(|| {
    let sort = |line: &'static str| {
        let [words, means, passes, marks] = line.split('|').collect::<Vec<_>>().try_into().ok()?;
        let [words, means, passes] = [words, means, passes].map(|list| list.split_whitespace().collect());
        Some(Sort { words, means, passes, marks: Words::of(marks), needs_mark: marks.contains('!') })
    };
    lines(include_str!("sorts.txt")).map(|line| sort(line).expect("a sort has four columns")).collect()
});

impl Sort {
    pub fn suits(&self, element: Element) -> Suits {
        let is_among = |roles: &[&str]| {
            roles.contains(&element.raw(Role))
                || (roles.contains(&"text") && is_text(element))
                || (roles.contains(&"box") && element.kind() == Kind::Content && element.has(Text))
        };
        match () {
            _ if is_among(&self.means) => Suits::Meant,
            _ if is_among(&self.passes) => Suits::Passes,
            _ => Suits::No,
        }
    }

    pub fn means(&self, role: &str) -> bool {
        self.means.contains(&role)
    }
}

/// Words to read, alone or in wrappers that hold nothing else.
fn is_text(element: Element) -> bool {
    let holds_one_text = || {
        element.subtree().len() <= 4 && element.subtree().filter(|part| part.is(Flags::OWN_TEXT)).count() == 1
    };
    element.kind() == Kind::Content && (element.is(Flags::OWN_TEXT) || holds_one_text())
}

/// The words of each line that starts with this one.
pub fn lists(name: &str) -> impl Iterator<Item = Vec<&'static str>> {
    let lines = lines(include_str!("vocabulary.txt")).map(str::split_whitespace);
    lines.filter_map(move |mut words| (words.next()? == name).then(|| words.collect()))
}

pub fn is_listed(name: &str, word: &str) -> bool {
    lists(name).any(|list| list.contains(&word))
}

fn lines(file: &'static str) -> impl Iterator<Item = &'static str> {
    file.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}
