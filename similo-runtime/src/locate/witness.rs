//! What a caller's `By` counts for.

use thirtyfour::By;
use thirtyfour::common::command::Selector;

use crate::fingerprint::words::Words;
use crate::fingerprint::{Secrets, has_short_code, lexicon, long_hash};

/// Stands in a snapshot for a `By` whose hash would give a secret away. Such a `By` always decides.
const WITHHELD: &str = "withheld";

fn text_of(by: &By) -> String {
    let Selector { name, query } = by.clone().into();
    format!("{name} {query}")
}

pub fn hash(by: &By) -> String {
    long_hash(&text_of(by))
}

pub fn stored_hash(by: &By, secrets: &Secrets) -> String {
    let text = text_of(by);
    if has_short_code(&text) || secrets.are_quoted_in(&text) { WITHHELD.into() } else { long_hash(&text) }
}

/// Such a `By` selects one element today and another tomorrow, so no snapshot can stand in for it.
pub fn asks_for_a_state(by: &By) -> bool {
    has_mark(by, "state") || ends_a_name_with_a_state(by)
}

/// `.Mui-selected`, `.tab--current` and `[data-checked]`, but not `.current-user` or `[data-testid=active]`.
fn ends_a_name_with_a_state(by: &By) -> bool {
    let selector = Selector::from(by.clone());
    let is_in_a_name = |c: char| c.is_alphanumeric() || "-_".contains(c);
    let outside_quotes =
        selector.query.split(['"', '\'']).step_by(2).filter(|_| selector.name.starts_with("css"));
    let names = outside_quotes.flat_map(|part| part.split(['.', '[']).skip(1));
    let mut names = names.filter_map(|rest| rest.split(|c| !is_in_a_name(c)).next());
    !selector.query.starts_with("by::")
        && names.any(|name| listed("ending").any(|state| name.rsplit(['-', '_']).next() == Some(state)))
}

/// What a text says is its state.
pub fn asks_for_a_text(by: &By) -> bool {
    Selector::from(by.clone()).query.starts_with("by::text(")
}

/// The same for the items of a list, which a text or a negation may filter too.
pub fn filters_items(by: &By) -> bool {
    asks_for_a_state(by) || has_mark(by, "filter") || asks_for_a_text(by) || names_a_state(by)
}

/// `li.overdue` and `li[data-done=false]`.
fn names_a_state(by: &By) -> bool {
    let query = Selector::from(by.clone()).query;
    let item = query.rsplit([' ', '>', '/']).next().unwrap_or_default();
    let mut words =
        item.split(['.', '=']).skip(1).map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()));
    let is_state = |word: &str| matches!(Words::of(word).hashes[..], [hash] if lexicon::find(hash) == Some(lexicon::Entry::State));
    let has_a_data_value = item.split('[').skip(1).any(|test| {
        let name = test.trim_start_matches('@').split('=').next().unwrap_or_default();
        test.contains('=')
            && name.starts_with("data-")
            && !["test", "qa", "cy", "role", "slot"].iter().any(|it| name.contains(it))
    });
    has_a_data_value
        || words
            .any(|word| is_state(word.trim_start_matches("is-")) && !listed("noun").any(|noun| noun == word))
}

fn has_mark(by: &By, sort: &str) -> bool {
    // The words in `by::text` and its kin are no CSS.
    let text = Some(text_of(by)).filter(|text| !text.contains(" by::")).unwrap_or_default();
    let ends_there = |rest: &str| !rest.starts_with(|c: char| c.is_alphanumeric() || c == '-' || c == '_');
    let is_in = |mark: &str| {
        text.match_indices(mark)
            .any(|(at, _)| ends_there(&text[at + mark.len()..]) || !mark.ends_with(char::is_alphabetic))
    };
    listed(sort).any(is_in)
}

fn listed(sort: &str) -> impl Iterator<Item = &'static str> {
    let lines = include_str!("witness.txt").lines().filter_map(move |line| line.strip_prefix(sort));
    lines.flat_map(|line| line.split(',')).map(str::trim)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_state_is_told_from_a_name_that_starts_alike() {
        for css in
            ["input:checked", "#a:not(:disabled)", "[aria-selected=true]", "nav a.active", "li.is-open > a"]
        {
            assert!(asks_for_a_state(&By::Css(css)), "{css}");
        }
        for css in [".active-users a", "#selected", "[aria-label=Open]", ".opener", "a:not(.x)"] {
            assert!(!asks_for_a_state(&By::Css(css)), "{css}");
        }
    }

    #[test]
    fn a_by_with_a_short_code_or_typed_text_has_no_hash() {
        let secrets = Secrets::new(&["quillon".into()]);
        let stored = |xpath: &str| stored_hash(&By::XPath(xpath), &secrets);
        assert_eq!([stored("//td[.='482913']"), stored("//td[.='Quillon']")], [WITHHELD; 2]);
        assert_eq!(stored("//td[.='Row 48']"), hash(&By::XPath("//td[.='Row 48']")));
    }
}
