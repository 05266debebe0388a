//! Tells when other words mean another control.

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

/// Whether the element is the control with its other face: Show and Hide, Follow and Unfollow.
pub fn has_toggled(form: &Fingerprint, target: &Target, element: Element, may_toggle: bool) -> bool {
    let (ours, theirs) = (target.caption(), element.caption());
    let toggles = other_action(ours.words(), theirs.words())
        .and_then(|(a, b)| TOGGLES.iter().position(|pair| pair.contains(&a) && pair.contains(&b)));
    let has_same = |property| form.identity.is_named_by(property) && form.identity.fits_in(element, property);
    let is_named_alike = has_same(TestId) || has_same(Id);
    if !may_toggle || form.kind() != element.kind() {
        // Showing or hiding harms nothing, so a name is proof enough.
        return toggles == Some(0) && is_named_alike;
    }
    let is_inflected = |a: &str, b: &str| {
        a.len() > 3 && b.strip_prefix(a.trim_end_matches('e')).is_some_and(|end| matches!(end, "ed" | "ing"))
    };
    let is_other_face = toggles.is_some()
        || is_negation(&ours.raw, &theirs.raw)
        || is_inflected(&ours.raw, &theirs.raw)
        || is_inflected(&theirs.raw, &ours.raw);
    is_other_face && (is_named_alike || element.raw(Path) == form.hints[Path])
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
pub fn has_other_verb(target: &Target, element: Element) -> bool {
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
pub fn has_other_provider(ours: &Reading, theirs: &Reading) -> bool {
    let names_one = |caption: &Reading| {
        caption.raw.split(' ').any(|word| ["with", "via"].iter().any(|it| word.eq_ignore_ascii_case(it)))
    };
    names_one(ours) != names_one(theirs)
        && ["log-in", "register", "pay", "next"].iter().any(|action| ours.words().concepts.has(action))
}

/// "Move" and "Move to trash", "Delete" and "Undo delete".
pub fn grave_action_gained(target: &Target, theirs: &Words) -> Option<&'static str> {
    let is_stored = |action| NAMING.into_iter().any(|it| target.get(it).words().concepts.has(action));
    let gained = ["delete", "undo", "refund"]
        .into_iter()
        .find(|action| theirs.concepts.has(action) && !is_stored(action));
    gained.filter(|_| {
        target.kind == Kind::Action && !target.is_translated && target.caption().words().gist != 0
    })
}

/// "Start date" and "End date", "Delete" and "Delete all", "Cancel" and "Cancel subscription".
pub fn has_other_word(kind: Kind, ours: &Words, theirs: &Words, is_redesigned: bool) -> bool {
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
pub fn has_other_object(ours: &Words, theirs: &Words) -> bool {
    let objects = |words: &Words| {
        words
            .hashes
            .iter()
            .copied()
            .filter(|&word| !lexicon::is_action(word) && !lexicon::is_vague(word))
            .collect::<Vec<_>>()
    };
    let (our_objects, their_objects) = (objects(ours), objects(theirs));
    ours.concepts.actions().0 & theirs.concepts.actions().0 != 0
        && ours.gist != theirs.gist
        && !our_objects.is_empty()
        && !their_objects.is_empty()
        && our_objects.iter().all(|word| !their_objects.contains(word))
}

/// "Subscribe" and "Unsubscribe", "Save" and "Don't save".
pub fn is_negation(ours: &str, theirs: &str) -> bool {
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
pub fn is_another_numbered_field(form: &Fingerprint, element: Element) -> bool {
    let split = |label: &str| {
        label
            .trim_end_matches([':', '*', ' '])
            .rsplit_once(' ')
            .filter(|(_, number)| number.len() == 1 && number.parse::<u8>().is_ok())
            .map(|(words, number)| (words.to_owned(), number.to_owned()))
    };
    let is_field = matches!(form.kind(), Kind::Field | Kind::Toggle);
    is_field
        && split(&form.hints[Label])
            .zip(split(element.raw(Label)))
            .is_some_and(|(ours, theirs)| ours.0 == theirs.0 && ours.1 != theirs.1)
}

/// An error where a success was, or the reverse.
pub fn outcome_changed(form: &Fingerprint, element: Element) -> bool {
    if form.kind().is_control() || form.has_any_text() {
        return false;
    }
    let stored = [Text, Class, Id].map(|property| Reading::new(&*form.hints[property], property));
    let found = [Text, Class, Id].map(|property| element.get(property));
    let says =
        |values: &[&Reading], outcome: &str| values.iter().any(|value| value.words().concepts.has(outcome));
    let stored = stored.each_ref();
    let (failed, fails) = (says(&stored, "failure"), says(&found, "failure"));
    let (ours, theirs) = (stored[0].words(), found[0].words());
    let kept = ours.hashes.iter().filter(|&&word| theirs.has(word)).count();
    let is_message = matches!(&*form.hints[Role], "alert" | "status")
        || form.hints[Region].contains("alert")
        || form.kind() == Kind::Heading;
    let is_flipped = if fails { says(&stored, "success") } else { says(&found, "success") };
    let is_denied = ours.concepts.has("not") != theirs.concepts.has("not")
        && kept > 0
        && 3 * kept >= 2 * ours.hashes.len().min(theirs.hashes.len());
    (failed != fails
        && (is_flipped || (!stored[0].is_empty() && (is_message || kept > 0 || ours.hashes.len() <= 3))))
        || is_denied
}
