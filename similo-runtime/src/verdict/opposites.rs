//! Whether two texts say opposite things, in any language of the lexicon.

use crate::fingerprint::Reading;
use crate::fingerprint::lexicon::{self, Affix};
use crate::fingerprint::spelling::plain_spelling;
use crate::fingerprint::words::Words;

/// The fewest bytes of a word that a prefix can reverse, or that an ending can turn into a state.
const STEM: usize = 3;

/// Whether the two say opposite things about the same thing: Show and Hide details, Follow and Unfollow.
pub fn are_two_faces(ours: &Reading, theirs: &Reading) -> bool {
    let (our_objects, their_objects) = (objects(ours.words()), objects(theirs.words()));
    let lacked = |a: &[u32], b: &[u32]| a.iter().filter(|word| !b.contains(word)).count();
    let (lost, gained) = (lacked(&our_objects, &their_objects), lacked(&their_objects, &our_objects));
    let toggles = ours.words().concepts.actions().toggles_with(theirs.words().concepts.actions());
    (toggles && lost.min(gained) == 0)
        || (is_negation(ours, theirs) && lost.max(gained) <= 1)
        || is_state_of(&ours.raw, &theirs.raw)
        || is_state_of(&theirs.raw, &ours.raw)
}

/// "Following" is what "Follow" leads to, and "Guardado" what "Guardar" does.
fn is_state_of(state: &str, action: &str) -> bool {
    let state = state.trim_end_matches(['.', '…']);
    lexicon::affixes(Affix::Done).filter_map(|endings| endings.split_once('>')).any(|(before, after)| {
        action.len() > STEM
            && action.strip_suffix(before).is_some_and(|stem| state.strip_prefix(stem) == Some(after))
    })
}

/// "Subscribe" and "Unsubscribe", "Save" and "Don't save", "Share" and "Stop sharing".
pub fn is_negation(ours: &Reading, theirs: &Reading) -> bool {
    let negates = |a: &Reading, b: &Reading| {
        adds_a_reversing_word(a.words(), b.words()) || adds_a_reversing_prefix(&a.raw, &b.raw)
    };
    negates(ours, theirs) || negates(theirs, ours)
}

fn adds_a_reversing_word(longer: &Words, other: &Words) -> bool {
    let added = longer.concepts.among("reversing").without(other.concepts);
    let (ours, theirs) = (longer.concepts.actions().without(added), other.concepts.actions());
    let has_its_action = ours.without(theirs) != ours || ours.is_alike(theirs);
    let has_its_words = !other.is_empty() && unshared(other, longer).is_empty();
    // "Cancel" and "No, cancel" both decline.
    let declines = !other.concepts.among("reversing").is_empty()
        && ours.without(other.concepts.among("reversing")).is_empty();
    !added.is_empty() && !declines && (has_its_words || (has_its_action && added.has("not")))
}

fn adds_a_reversing_prefix(longer: &str, other: &str) -> bool {
    let [longer, other] = [longer, other].map(plain_spelling);
    let [longer, other] =
        [&longer, &other].map(|text| text.split(|c: char| !c.is_alphabetic()).collect::<Vec<_>>());
    let mut stems = longer
        .iter()
        .filter(|word| !other.contains(word))
        .flat_map(|word| lexicon::affixes(Affix::Reversing).filter_map(|prefix| word.strip_prefix(prefix)));
    stems.any(|stem| stem.len() >= STEM && other.contains(&stem))
}

/// The actions that each names and the other does not, if both name one and designs do not swap them.
pub fn other_action(ours: &Words, theirs: &Words) -> Option<(&'static str, &'static str)> {
    let (ours, theirs) = (ours.concepts.actions(), theirs.concepts.actions());
    let pair = ours.without(theirs).names().next().zip(theirs.without(ours).names().next());
    pair.filter(|_| ours.opposes(theirs) || !ours.is_alike(theirs))
}

/// "Delete project?" and "Discard changes?", or "Delete account?". All but the start of a title may be data.
pub fn asks_something_else(ours: &str, theirs: &str) -> bool {
    let [ours, theirs] = [ours, theirs]
        .map(|title| Words::of(title.split(['"', '“', '„', '«', '「']).next().unwrap_or_default()));
    let deed = |title: &Words| {
        title.hashes.iter().copied().find(|&word| lexicon::is_action(word) || lexicon::is_verb(word))
    };
    let thing = |title: &Words| {
        // It follows the verb in English, and comes before it in German or Korean.
        let at = title.hashes.iter().position(|&word| Some(word) == deed(title))?;
        let object = title.hashes.get(at + 1).or(title.hashes.get(at.wrapping_sub(1)));
        object.copied().filter(|&object| lexicon::is_thing(object))
    };
    let differ = |part: &dyn Fn(&Words) -> Option<u32>| {
        part(&ours).zip(part(&theirs)).is_some_and(|(a, b)| !theirs.has(a) && !ours.has(b))
    };
    let are_alike = !ours.concepts.actions().is_empty()
        && !theirs.concepts.actions().is_empty()
        && other_action(&ours, &theirs).is_none();
    (differ(&deed) && !are_alike) || differ(&thing) || ours.concepts.has("all") != theirs.concepts.has("all")
}

/// The words that are not about what is done.
pub fn objects(words: &Words) -> Vec<u32> {
    words
        .hashes
        .iter()
        .copied()
        .filter(|&word| !lexicon::is_action(word) && !lexicon::is_vague(word))
        .collect()
}

/// The words that count, of those that the other lacks.
pub fn unshared(words: &Words, other: &Words) -> Vec<u32> {
    words.hashes.iter().copied().filter(|&word| !other.has(word) && !lexicon::is_vague(word)).collect()
}
