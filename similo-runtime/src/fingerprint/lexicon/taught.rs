//! The user's own words, from the `words` setting.

use std::sync::{Mutex, PoisonError};

use serde_json::{Map, Value};

use super::table::{Source, Table};
use super::{Entry, TAUGHT, built_in};
use crate::fingerprint::spelling::plain_spelling;
use crate::fingerprint::words::key_of;

/// The key whose value is a list of lists: words that mean the same, and nothing that has a name.
const SYNONYMS: &str = "synonyms";
const MOST_PHRASE_BYTES: usize = 200;

/// Adds words for the rest of the process. Each key is a meaning, and its value lists words for it.
pub fn teach(words: &Map<String, Value>) -> Result<(), String> {
    static GIVEN: Mutex<Option<Map<String, Value>>> = Mutex::new(None);
    let mut given = GIVEN.lock().unwrap_or_else(PoisonError::into_inner);
    match &*given {
        Some(earlier) if earlier == words => Ok(()),
        Some(_) => Err("all the tests of a program share one list of words, and it has been given another; \
                        set it in one place only"
            .into()),
        None => {
            let table = with_words(words)?;
            TAUGHT.get_or_init(|| table);
            *given = Some(words.clone());
            Ok(())
        }
    }
}

fn with_words(words: &Map<String, Value>) -> Result<Table, String> {
    let mut table = built_in();
    let mut meanings: Vec<(String, Entry, &str)> = Vec::new();
    for (name, value) in words {
        for (entry, list) in lists_under(name, value, &mut table)? {
            for given in list {
                let word = spelt(given).map_err(|problem| format!("{given:?} under `{name}` {problem}"))?;
                if let Some((.., other)) = meanings.iter().find(|it| it.0 == word && it.1 != entry) {
                    return Err(format!("{given:?} is under `{other}` and again under `{name}`; keep one"));
                }
                if table.is_full() {
                    return Err(format!("there is no room for more than {} words", meanings.len()));
                }
                if word.contains(char::is_alphabetic) {
                    table.add_words(entry, &word, Source::User);
                } else {
                    table.define(key_of(&word), entry, Source::User);
                }
                meanings.push((word, entry, name));
            }
        }
    }
    Ok(table)
}

fn lists_under<'a>(
    name: &str,
    value: &'a Value,
    table: &mut Table,
) -> Result<Vec<(Entry, Vec<&'a str>)>, String> {
    let texts = |value: &'a Value| value.as_array()?.iter().map(Value::as_str).collect::<Option<Vec<_>>>();
    if name != SYNONYMS {
        let entry = table.entry_named(name).ok_or_else(|| no_such_meaning(name, table))?;
        let list = texts(value).ok_or(format!("`{name}` must be a list of words, such as [\"opslaan\"]"))?;
        return Ok(vec![(entry, list)]);
    }
    let lists = value.as_array().and_then(|lists| lists.iter().map(texts).collect::<Option<Vec<_>>>());
    let lists = lists.filter(|lists| lists.iter().all(|list| list.len() > 1)).ok_or(
        "`synonyms` must be a list of lists of two words or more, such as [[\"tenant\", \"workspace\"]]",
    )?;
    let entries = lists.into_iter().map(|list| {
        // A list with a word that has synonyms already joins them, so that none is lost.
        let mut known = list.iter().filter_map(|word| table.get(key_of(&spelt(word).ok()?))?.entry);
        let entry = known.find(|entry| matches!(entry, Entry::Concept(_)));
        Ok((entry.map_or_else(|| new_concept(table), Ok)?, list))
    });
    entries.collect()
}

fn new_concept(table: &mut Table) -> Result<Entry, String> {
    let concept = u8::try_from(table.names.len()).map_err(|_| {
        format!("there is no room for more than {} lists of synonyms", 256 - built_in().names.len())
    })?;
    table.names.push("");
    Ok(Entry::Concept(concept))
}

/// As the languages' files would have it.
fn spelt(given: &str) -> Result<String, &'static str> {
    let text = plain_spelling(given.trim());
    match () {
        _ if text.is_empty() => Err("is empty"),
        _ if text.len() > MOST_PHRASE_BYTES => Err("is too long for a word or a phrase"),
        _ if text.contains(char::is_numeric) => Err("has a digit, and a number is never part of a word"),
        _ if text.contains([',', '|']) => Err("is several words; give each a string of its own"),
        _ if !text.contains(char::is_alphabetic) => Ok(given.trim().into()),
        _ => {
            let words = text.split(|c: char| !c.is_alphabetic() && c != '\'').filter(|word| !word.is_empty());
            Ok(words.collect::<Vec<_>>().join(" "))
        }
    }
}

fn no_such_meaning(name: &str, table: &Table) -> String {
    let meanings = || table.meanings().chain([SYNONYMS]);
    let nearest = meanings().min_by_key(|known| strsim::levenshtein(known, name));
    match nearest.filter(|known| strsim::levenshtein(known, name) <= 2) {
        Some(known) => format!("`{name}` is not a meaning; did you mean `{known}`?"),
        None => format!("`{name}` is not a meaning; they are {}", meanings().collect::<Vec<_>>().join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn problem(words: Value) -> String {
        with_words(words.as_object().unwrap()).err().expect("the words are refused")
    }

    #[test]
    fn bad_words_are_refused_with_their_cause() {
        for (words, cause) in [
            (json!({ "delet": ["verwijderen"] }), "did you mean `delete`?"),
            (json!({ "frobnicate": ["x"] }), "they are log-in, log-out"),
            (json!({ "save": "opslaan" }), "`save` must be a list of words"),
            (json!({ "save": [" "] }), "\" \" under `save` is empty"),
            (json!({ "save": ["save2"] }), "has a digit"),
            (json!({ "save": ["opslaan, bewaren"] }), "give each a string of its own"),
            (json!({ "save": ["Weg"], "delete": ["weg"] }), "keep one"),
            (json!({ "synonyms": ["tenant", "workspace"] }), "a list of lists"),
        ] {
            assert!(problem(words.clone()).contains(cause), "{}", problem(words));
        }
    }

    #[test]
    fn too_many_words_are_refused() {
        let word = |n: u32| n.to_string().bytes().map(|digit| (digit + 49) as char).collect::<String>() + "q";
        let lists: Vec<_> = (0..200).map(|n| [word(2 * n), word(2 * n + 1)]).collect();
        assert!(problem(json!({ "synonyms": lists })).contains("lists of synonyms"));
        let phrases: Vec<_> = (0..1500).map(|n| format!("{} a b c d e f g h", word(n))).collect();
        assert!(problem(json!({ "verb": phrases })).contains("no room"));
    }
}
