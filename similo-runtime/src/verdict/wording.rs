//! Tells when other words mean another control.

use super::objection::{Objection, Pair};
use crate::fingerprint::Property::{self, *};
use crate::fingerprint::lexicon::{self, Concepts};
use crate::fingerprint::words::Words;
use crate::fingerprint::{Element, Fingerprint, Kind, Reading};
use crate::matching::Target;

/// Where an element may say what it does.
const NAMING: [Property; 10] = [Label, Text, Title, Alt, Placeholder, Id, Name, TestId, Icon, Action];

/// Pairs of actions that one control switches between.
const TOGGLES: [[&str; 2]; 4] =
    [["show", "hide"], ["start", "stop"], ["enable", "disable"], ["add", "delete"]];

/// Whether the two say opposite things about the same thing: Show and Hide details, Follow and Unfollow.
pub fn are_two_faces(ours: &Reading, theirs: &Reading) -> bool {
    let toggles = other_action(ours.words(), theirs.words())
        .is_some_and(|(a, b)| TOGGLES.iter().any(|pair| pair.contains(&a) && pair.contains(&b)));
    let is_inflected = |a: &str, b: &str| {
        a.len() > 3
            && b.strip_prefix(a.trim_end_matches('e'))
                .is_some_and(|end| matches!(end.trim_end_matches(['.', '…']), "ed" | "ing"))
    };
    let (our_objects, their_objects) = (objects(ours.words()), objects(theirs.words()));
    let keeps_its_other_words = our_objects.iter().all(|word| their_objects.contains(word))
        || their_objects.iter().all(|word| our_objects.contains(word));
    let differs_in_one = |a: &[u32], b: &[u32]| a.iter().filter(|word| !b.contains(word)).count() <= 1;
    (toggles && keeps_its_other_words)
        || (is_negation(&ours.raw, &theirs.raw)
            && differs_in_one(&our_objects, &their_objects)
            && differs_in_one(&their_objects, &our_objects))
        || is_inflected(&ours.raw, &theirs.raw)
        || is_inflected(&theirs.raw, &ours.raw)
}

/// The names of two controls, where their words say what they do.
fn names(pair: Pair<'_>) -> Option<(&Reading, &Reading)> {
    (pair.stored.kind() != Kind::Content && !pair.stored.has_any_text())
        .then(|| (pair.target.name(), pair.element.name()))
}

/// The same, unless a name in the markup or another language explains other words.
fn unexplained_names(pair: Pair<'_>) -> Option<(&Reading, &Reading)> {
    names(pair).filter(|_| !pair.is_named_by(&[TestId, Id, Name, Link]) && !pair.target.is_translated)
}

pub fn negation(pair: Pair) -> Option<Objection> {
    names(pair).filter(|(ours, theirs)| is_negation(&ours.raw, &theirs.raw)).map(|_| Objection::Negated)
}

pub fn swapped_action(pair: Pair) -> Option<Objection> {
    let (ours, theirs) = names(pair)?;
    other_action(ours.words(), theirs.words()).map(|(stored, found)| Objection::OtherAction { stored, found })
}

pub fn grave_action(pair: Pair) -> Option<Objection> {
    grave_action_gained(pair.target, names(pair)?.1.words()).map(Objection::GraveAction)
}

pub fn other_object(pair: Pair) -> Option<Objection> {
    let (ours, theirs) = unexplained_names(pair)?;
    has_other_object(ours.words(), theirs.words()).then_some(Objection::OtherObject)
}

pub fn other_word(pair: Pair) -> Option<Objection> {
    let (ours, theirs) = unexplained_names(pair)?;
    let is_redesigned =
        [Lineage, Class].into_iter().any(|it| pair.element.get(it).masked() != pair.stored.hints[it]);
    (has_other_word(pair.stored.kind(), ours.words(), theirs.words(), is_redesigned)
        || has_other_provider(ours, theirs))
    .then_some(Objection::OtherWord)
}

pub fn other_verb(pair: Pair) -> Option<Objection> {
    unexplained_names(pair)
        .filter(|_| has_other_verb(pair.target, pair.element))
        .map(|_| Objection::OtherWord)
}

/// A message that keeps none of its words reports something else.
pub fn other_message(Pair { stored, target, element }: Pair) -> Option<Objection> {
    let (ours, theirs) = (target.get(Text).words(), element.get(Text).words());
    let is_reworded = ours.gist != 0 && theirs.gist != 0 && !ours.hashes.iter().any(|&word| theirs.has(word));
    (stored.is_fleeting() && !stored.has_any_text() && !target.is_translated && is_reworded)
        .then_some(Objection::OtherOutcome)
}

/// "Delete project?" and "Discard changes?", or "Delete account?". All but the start of a title may be data.
pub fn asks_something_else(ours: &str, theirs: &str) -> bool {
    let [ours, theirs] = [ours, theirs]
        .map(|title| Words::of(title.split(['"', '“', '„', '«', '「']).next().unwrap_or_default()));
    let deed = |title: &Words| {
        title.hashes.iter().copied().find(|&word| lexicon::is_action(word) || lexicon::is_verb(word))
    };
    let thing = |title: &Words| {
        let object = title.hashes.iter().copied().skip_while(|&word| Some(word) != deed(title)).nth(1);
        object.filter(|&object| lexicon::is_thing(object))
    };
    let differ = |part: &dyn Fn(&Words) -> Option<u32>| {
        part(&ours).zip(part(&theirs)).is_some_and(|(a, b)| !theirs.has(a) && !ours.has(b))
    };
    let are_alike = ours.concepts.actions().0 != 0
        && theirs.concepts.actions().0 != 0
        && other_action(&ours, &theirs).is_none();
    (differ(&deed) && !are_alike) || differ(&thing) || ours.concepts.has("all") != theirs.concepts.has("all")
}

fn objects(words: &Words) -> Vec<u32> {
    words
        .hashes
        .iter()
        .copied()
        .filter(|&word| !lexicon::is_action(word) && !lexicon::is_vague(word))
        .collect()
}

/// The actions that each names and the other does not, if both name one.
pub fn other_action(ours: &Words, theirs: &Words) -> Option<(&'static str, &'static str)> {
    let (ours, theirs) = (ours.concepts.actions().0, theirs.concepts.actions().0);
    let (stored, found) = (Concepts(ours & !theirs), Concepts(theirs & !ours));
    // These all mean "go ahead", and designs swap one for another.
    let goes_ahead = |name: &str| ["save", "submit", "confirm", "next", "start"].contains(&name);
    let are_alike = |a: &str, b: &str| {
        let is_any = |names: &[&str]| names.contains(&a) && names.contains(&b);
        (goes_ahead(a) && goes_ahead(b))
            || is_any(&["cancel", "close"])
            || is_any(&["register", "add"])
            || is_any(&["export", "download"])
            || is_any(&["import", "upload"])
    };
    let mut pairs = stored.names().flat_map(|a| found.names().map(move |b| (a, b)));
    let first = pairs.next()?;
    (!are_alike(first.0, first.1) && !pairs.any(|(a, b)| are_alike(a, b))).then_some(first)
}

/// "Run query" and "Format query": each has a verb that is nowhere on the other.
fn has_other_verb(target: &Target, element: Element) -> bool {
    let (ours, theirs) = (target.caption().words(), element.caption().words());
    let verbs = |words: &Words| -> Vec<u32> {
        words
            .hashes
            .iter()
            .copied()
            .filter(|&word| lexicon::is_verb(word) || lexicon::is_action(word))
            .collect()
    };
    let is_stored = |word: &u32| NAMING.into_iter().any(|property| target.get(property).words().has(*word));
    let is_found = |word: &u32| NAMING.into_iter().any(|property| element.get(property).words().has(*word));
    let (ours, theirs) = (verbs(ours), verbs(theirs));
    // Two actions may be alike, which `other_action` knows.
    matches!(target.kind, Kind::Action | Kind::Field)
        && ours.first().zip(theirs.first()).is_some_and(|(a, b)| {
            !is_found(a) && !is_stored(b) && (lexicon::is_verb(*a) || lexicon::is_verb(*b))
        })
}

/// "Log in" and "Log in with Alder" are two ways in.
fn has_other_provider(ours: &Reading, theirs: &Reading) -> bool {
    let names_one = |caption: &Reading| {
        caption.raw.split(' ').any(|word| ["with", "via"].iter().any(|it| word.eq_ignore_ascii_case(it)))
    };
    names_one(ours) != names_one(theirs)
        && ["log-in", "register", "pay", "next"].iter().any(|action| ours.words().concepts.has(action))
}

/// "Move" and "Move to trash", "Delete" and "Undo delete".
fn grave_action_gained(target: &Target, theirs: &Words) -> Option<&'static str> {
    let is_stored = |action| NAMING.into_iter().any(|it| target.get(it).words().concepts.has(action));
    let gained = ["delete", "undo", "refund"]
        .into_iter()
        .find(|action| theirs.concepts.has(action) && !is_stored(action));
    gained.filter(|_| {
        target.kind == Kind::Action && !target.is_translated && target.caption().words().gist != 0
    })
}

/// "Start date" and "End date", "Delete" and "Delete all", "Cancel" and "Cancel subscription".
fn has_other_word(kind: Kind, ours: &Words, theirs: &Words, is_redesigned: bool) -> bool {
    let unshared = |a: &Words, b: &Words| {
        a.hashes.iter().copied().filter(|&word| !b.has(word) && !lexicon::is_vague(word)).collect::<Vec<_>>()
    };
    let (lost, gained) = (unshared(ours, theirs), unshared(theirs, ours));
    // "Shared with me" and "Shared by me".
    let has_own_joint = |a: &Words, b: &Words| {
        a.hashes.iter().any(|&word| !b.has(word) && lexicon::find(word) == Some(lexicon::Entry::Joint))
    };
    if lost.is_empty() && gained.is_empty() && has_own_joint(ours, theirs) && has_own_joint(theirs, ours) {
        return true;
    }
    if ours.gist == theirs.gist || ours.gist == 0 || theirs.gist == 0 || lost.len() == ours.hashes.len() {
        return false;
    }
    let is_field = matches!(kind, Kind::Field | Kind::Toggle);
    let names_an_action = lost.iter().chain(&gained).any(|&word| lexicon::is_action(word));
    let is_swapped = !lost.is_empty() && !gained.is_empty();
    let is_bare_cancel = |words: &Words| words.hashes.len() == 1 && words.concepts.has("cancel");
    let is_short = ours.hashes.len().max(theirs.hashes.len()) <= 4;
    (is_short && ours.concepts.qualifiers() != theirs.concepts.qualifiers())
        || (is_field
            && (ours.concepts.has("confirm") != theirs.concepts.has("confirm")
                || (lost.len() == 1 && gained.len() == 1 && ours.hashes.len() == theirs.hashes.len())))
        || (kind == Kind::Action && is_swapped && !names_an_action && !is_redesigned)
        || (!is_redesigned && is_bare_cancel(ours) != is_bare_cancel(theirs))
}

/// "New project" and "New label" do the same to different things.
fn has_other_object(ours: &Words, theirs: &Words) -> bool {
    let (our_objects, their_objects) = (objects(ours), objects(theirs));
    ours.concepts.actions().0 & theirs.concepts.actions().0 != 0
        && ours.gist != theirs.gist
        && !our_objects.is_empty()
        && !their_objects.is_empty()
        && our_objects.iter().all(|word| !their_objects.contains(word))
}

/// "Subscribe" and "Unsubscribe", "Save" and "Don't save".
fn is_negation(ours: &str, theirs: &str) -> bool {
    let words = |text: &str| -> Vec<String> {
        text.split(|c: char| !c.is_alphabetic()).map(str::to_lowercase).collect()
    };
    let (ours, theirs) = (words(ours), words(theirs));
    let negates = |a: &[String], b: &[String]| {
        let has_prefix = |word: &String| {
            let mut stems = ["un", "dis", "de", "in", "non", "取消", "不"]
                .into_iter()
                .filter_map(|prefix| word.strip_prefix(prefix));
            !b.contains(word) && stems.any(|stem| stem.len() > 2 && b.iter().any(|other| other == stem))
        };
        let says_not = |words: &[String]| {
            words.iter().any(|word| matches!(&**word, "not" | "don" | "never" | "without"))
        };
        a.iter().any(has_prefix) || (says_not(a) && !says_not(b) && b.iter().all(|word| a.contains(word)))
    };
    negates(&ours, &theirs) || negates(&theirs, &ours)
}

/// "Address line 1" and "Address line 2" are two fields, not one with a counter.
pub fn other_numbered_field(pair: Pair) -> Option<Objection> {
    let (ours, theirs) = (pair.target.get(Label), pair.element.get(Label));
    let is_renumbered = ours.words().gist == theirs.words().gist
        && ours.words().numbers != 0
        && !pair.stored.identity.fits_in(pair.element, Label);
    (pair.stored.kind() == Kind::Field && is_renumbered && !pair.is_named_by(&[TestId, Id, Name]))
        .then_some(Objection::OtherWord)
}

/// An error where a success was, or the reverse.
pub fn outcome_changed(fingerprint: &Fingerprint, element: Element) -> bool {
    if fingerprint.kind().is_control() || fingerprint.has_any_text() {
        return false;
    }
    let stored = [Text, Class, Id].map(|property| Reading::new(&*fingerprint.hints[property], property));
    let found = [Text, Class, Id].map(|property| element.get(property));
    let says =
        |values: &[&Reading], outcome: &str| values.iter().any(|value| value.words().concepts.has(outcome));
    let stored = stored.each_ref();
    let (failed, fails) = (says(&stored, "failure"), says(&found, "failure"));
    let (ours, theirs) = (stored[0].words(), found[0].words());
    let kept = ours.hashes.iter().filter(|&&word| theirs.has(word)).count();
    let is_message = matches!(&*fingerprint.hints[Role], "alert" | "status")
        || fingerprint.hints[Region].contains("alert")
        || fingerprint.kind() == Kind::Heading;
    let is_flipped = if fails { says(&stored, "success") } else { says(&found, "success") };
    let is_denied = ours.concepts.has("not") != theirs.concepts.has("not")
        && kept > 0
        && 3 * kept >= 2 * ours.hashes.len().min(theirs.hashes.len());
    (failed != fails
        && (is_flipped || (!stored[0].is_empty() && (is_message || kept > 0 || ours.hashes.len() <= 3))))
        || is_denied
}
