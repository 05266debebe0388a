//! Tells when other words mean another control.

use super::objection::{Objection, Pair};
use super::opposites::{is_negation, objects, other_action, unshared};
use crate::fingerprint::Property::{self, *};
use crate::fingerprint::lexicon::{self, Concepts};
use crate::fingerprint::words::Words;
use crate::fingerprint::{Element, Extent, Fingerprint, Flags, Kind, Reading};
use crate::matching::Target;

/// Where an element may say what it does.
const NAMING: [Property; 10] = [Label, Text, Title, Alt, Placeholder, Id, Name, TestId, Icon, Action];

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
    names(pair).filter(|(ours, theirs)| is_negation(ours, theirs)).map(|_| Objection::Negated)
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
        || has_other_provider(ours.words(), theirs.words()))
    .then_some(Objection::OtherWord)
}

pub fn other_verb(pair: Pair) -> Option<Objection> {
    unexplained_names(pair)
        .filter(|_| has_other_verb(pair.target, pair.element))
        .map(|_| Objection::OtherWord)
}

/// An id outlives its button: `id=primary` is Opslaan on one page and Verwijderen on the next. So where the
/// lexicon cannot show that other words mean the same, something besides the id must.
pub fn unknown_words(pair: Pair) -> Option<Objection> {
    let Pair { stored, target, element } = pair;
    let (ours, theirs) = names(pair).map(|(ours, theirs)| (ours.words(), theirs.words()))?;
    let (lost, gained) = (unshared(ours, theirs), unshared(theirs, ours));
    let is_changed = ours.gist != theirs.gist && ours.gist != 0 && theirs.gist != 0 && lost != gained;
    if !is_changed || target.is_translated || !stored.kind().is_control() {
        return None;
    }
    // In a language that the lexicon lacks, one word more may be "not" or "all".
    let is_foreign = !ours.is_known && !theirs.is_known;
    let is_requalified = ours.concepts.qualifiers() != theirs.concepts.qualifiers();
    let is_swapped = !lost.is_empty() && !gained.is_empty() && !do_the_same(ours, theirs);
    let is_grave = ours.concepts.among("grave") != theirs.concepts.among("grave");
    let is_doubtful = match stored.kind() {
        // The other rules about words take an id's word for it.
        Kind::Action if pair.is_named_by(&[TestId, Id, Name]) => is_foreign || is_requalified || is_swapped,
        Kind::Action => (is_foreign || (is_swapped && is_grave)) && element.raw(Role) != "link",
        // A field's id or name says what it holds, if it says anything.
        kind => {
            let is_described = |it| pair.is_named_by(&[it]) && element.get(it).words().hashes.len() > 1;
            let keeps_a_word = kind == Kind::Field && ours.hashes.iter().any(|&word| theirs.has(word));
            is_foreign
                && !keeps_a_word
                && !pair.is_named_by(&[Name])
                && ![TestId, Id].into_iter().any(is_described)
        }
    };
    let has_same =
        |property| element.has(property) && element.get(property).masked() == stored.hints[property];
    // A slot that is used again keeps its tag. A test id on another kind of element was put there on purpose.
    let is_carried_over = pair.is_named_by(&[TestId]) && !has_same(Tag) && !is_grave;
    let is_vouched_for = pair.is_named_by(&[Link])
        || is_carried_over
        || [Title, Placeholder, Text].into_iter().any(has_same)
        || (!is_requalified && (has_same(Icon) || has_same(Drawing) || is_explained(pair, &lost, &gained)));
    (is_doubtful && !is_vouched_for).then_some(Objection::Unrelated)
}

fn do_the_same(ours: &Words, theirs: &Words) -> bool {
    let (did, does) = (ours.concepts.actions(), theirs.concepts.actions());
    let has_own_verb = |a: &Words, b: &Words| unshared(a, b).into_iter().any(lexicon::is_verb);
    did.is_alike(does)
        || (did == does && !did.is_empty() && !has_own_verb(ours, theirs) && !has_own_verb(theirs, ours))
}

/// Whether the markup already had a word that the caption has gained, or still has one that it has lost.
fn is_explained(Pair { target, element, .. }: Pair, lost: &[u32], gained: &[u32]) -> bool {
    let was_there = |&word: &u32| NAMING.into_iter().any(|property| target.get(property).words().has(word));
    let is_shown = |&word: &u32| {
        Property::CAPTIONS.into_iter().chain([Icon]).any(|property| element.get(property).words().has(word))
    };
    gained.iter().any(was_there) || lost.iter().any(is_shown)
}

/// A message that keeps none of its words reports something else.
pub fn other_message(Pair { stored, target, element }: Pair) -> Option<Objection> {
    let (ours, theirs) = (target.get(Text).words(), element.get(Text).words());
    let is_reworded = ours.gist != 0 && theirs.gist != 0 && !ours.hashes.iter().any(|&word| theirs.has(word));
    (stored.is_fleeting() && !stored.has_any_text() && !target.is_translated && is_reworded)
        .then_some(Objection::OtherOutcome)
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
fn has_other_provider(ours: &Words, theirs: &Words) -> bool {
    ours.concepts.has("with") != theirs.concepts.has("with") && !ours.concepts.among("provided").is_empty()
}

/// "Move" and "Move to trash", "Delete" and "Undo delete".
fn grave_action_gained(target: &Target, theirs: &Words) -> Option<&'static str> {
    let stored = NAMING.into_iter().map(|it| target.get(it).words().concepts);
    let gained = stored.fold(theirs.concepts.among("destructive"), Concepts::without).names().next();
    gained.filter(|_| {
        target.kind == Kind::Action && !target.is_translated && target.caption().words().gist != 0
    })
}

/// "Start date" and "End date", "Delete" and "Delete all", "Cancel" and "Cancel subscription".
fn has_other_word(kind: Kind, ours: &Words, theirs: &Words, is_redesigned: bool) -> bool {
    let (lost, gained) = (unshared(ours, theirs), unshared(theirs, ours));
    // "Shared with me" and "Shared by me".
    let has_own_joint =
        |a: &Words, b: &Words| a.hashes.iter().any(|&word| !b.has(word) && lexicon::is_joint(word));
    if lost.is_empty() && gained.is_empty() && has_own_joint(ours, theirs) && has_own_joint(theirs, ours) {
        return true;
    }
    if ours.gist == theirs.gist || ours.gist == 0 || theirs.gist == 0 || lost.len() == ours.hashes.len() {
        return false;
    }
    let is_field = matches!(kind, Kind::Field | Kind::Toggle);
    // "Repeat password" is "Confirm password".
    let asks_twice = |words: &Words| !words.concepts.among("repeating").is_empty();
    if is_field && asks_twice(ours) && asks_twice(theirs) && lost.len().max(gained.len()) == 1 {
        return ours.concepts.among("repeating") == theirs.concepts.among("repeating");
    }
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

/// "Address line 1" and "Address line 2" are two fields, not one with a counter.
pub fn other_numbered_field(pair: Pair) -> Option<Objection> {
    let (ours, theirs) = (pair.target.get(Label), pair.element.get(Label));
    let is_renumbered = ours.words().gist == theirs.words().gist
        && ours.words().numbers != 0
        && !pair.stored.identity.fits_in(pair.element, Label);
    (pair.stored.kind() == Kind::Field && is_renumbered && !pair.is_named_by(&[TestId, Id, Name]))
        .then_some(Objection::OtherWord)
}

/// A message that has no name is known by its style, whatever the test asserts of its text.
pub fn has_other_severity(Pair { stored, target, element }: Pair) -> bool {
    let severity = |class: &Reading| class.words().concepts.among("severity");
    let (ours, theirs) = (severity(target.get(Class)), severity(element.get(Class)));
    let is_nameless =
        stored.kind() == Kind::Content && !stored.identity.is_distinctive() && !element.is(Flags::SELECTED);
    is_nameless && stored.extent == Extent::One && !ours.is_empty() && !theirs.is_empty() && ours != theirs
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
