//! Narrows the elements that fit a name to those that could be meant, each beside the others.

use super::fit::Fit;
use super::name::{Name, Terms};
use super::search::Search;
use super::vocabulary::Suits;
use crate::fingerprint::Kind;
use crate::fingerprint::Property::Role;

/// The fits that account for the whole name, less those that another plainly outdoes.
pub fn contenders<'a>(search: &Search<'a>) -> Vec<Fit<'a>> {
    let Search { name, fits, heading, .. } = search;
    let those =
        |test: &dyn Fn(&Fit) -> bool| fits.iter().filter(|fit| test(fit)).copied().collect::<Vec<_>>();
    if name.wants_page_heading() {
        return those(&|fit| fit.is_id || heading.is_some_and(|it| it.index == fit.element.index));
    }
    let mut complete = those(&|fit| fit.is_complete(name));
    if !complete.iter().any(Fit::is_apt) {
        complete.extend(those(&|fit| lacks_only_a_gloss(search, fit)));
    }
    // Rows repeat one fit many times over, and one of them can speak for all.
    let mut distinct: Vec<&Fit> = Vec::new();
    for fit in complete.iter().filter(|fit| fit.is_apt()) {
        if distinct.iter().all(|other| standing(other) != standing(fit)) {
            distinct.push(fit);
        }
    }
    let is_outdone = |fit: &Fit| distinct.iter().any(|other| outdoes(name, other, fit));
    complete
        .iter()
        .filter(|fit| (fit.is_id && fit.element.is_usable()) || !is_outdone(fit))
        .copied()
        .collect()
}

/// "rename-run-menu-item" is Rename, if nothing on the page says "run". Fields and a record's controls are
/// told apart by just such a word, and a grave action is no place for a guess.
fn lacks_only_a_gloss(search: &Search, fit: &Fit) -> bool {
    let (name, element) = (&search.name, fit.element);
    let lacking = fit.missing() & !name.minor;
    let choosing = name.terms_that(|term| term.chooses);
    lacking.count_ones() == 1
        && lacking & (search.on_page | choosing) == 0
        && fit.says_caption()
        && fit.places.caption & !name.minor != 0
        && matches!(fit.suits, Suits::Meant | Suits::Passes)
        && matches!(element.kind(), Kind::Action | Kind::Heading)
        && element.caption().words().concepts.among("grave").is_empty()
        && !element.ancestors().any(|above| above.raw(Role) == "row")
}

/// All that `outdoes` reads of the better fit.
fn standing(fit: &Fit) -> impl PartialEq {
    (
        fit.places,
        fit.suits,
        fit.is_marked,
        fit.is_in_folder,
        fit.says_caption(),
        fit.caption.literal,
        fit.element.kind(),
        fit.element.is_usable(),
    )
}

fn outdoes(name: &Name, better: &Fit, fit: &Fit) -> bool {
    let (theirs, ours) = (better.places, fit.places);
    let covers = |a: Terms, b: Terms| a & b == b;
    let exceeds = |a: Terms, b: Terms| covers(a, b) && a != b;
    if better.element.is_one_with(fit.element) || (fit.element.is_usable() && !better.element.is_usable()) {
        return false;
    }
    let is_as_apt = better.aptness() >= fit.aptness() && better.is_in_folder >= fit.is_in_folder;
    let is_no_worse =
        is_as_apt && covers(theirs.all(), ours.all()) && better.says_caption() >= fit.says_caption();
    // "Remove all" says more of "remove-all" than Remove does, whatever stands near that.
    let says_more = exceeds(theirs.caption, ours.caption) && (better.says_caption() || ours.code == 0)
        || exceeds(theirs.own(), ours.own()) && covers(theirs.caption, ours.caption);
    // "Log in" says "login-button" and no more, unlike "Log in with Alder".
    let says_just_that =
        better.says_caption() && !fit.says_caption() && covers(theirs.caption, ours.own() | ours.looks);
    // "delete-link" is Delete before it is Remove.
    let says_it_plainer = better.says_caption()
        && exceeds(better.caption.literal, fit.caption.literal)
        && covers(theirs.caption, ours.own());
    let says_where = exceeds(theirs.all(), ours.all()) && covers(theirs.caption, ours.caption);
    // "log-in-email" ends with what a field is called, so it is not the button near that field.
    let is_the_field = fit.suits == Suits::Unsaid
        && better.element.kind() == Kind::Field
        && theirs.caption & !ours.own() & name.head() != 0;
    let is_in_front =
        better.element.is_usable() && !fit.element.is_usable() && covers(theirs.own(), ours.own());
    is_the_field
        || (is_no_worse && (says_more || says_just_that || says_it_plainer || says_where || is_in_front))
}
