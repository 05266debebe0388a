//! What says that a locator's name describes an element, and how much each clue counts.

use super::fit::Fit;
use super::name::Terms;
use super::search::Search;
use super::vocabulary::Suits;
use crate::fingerprint::Property::*;
use crate::fingerprint::{Kind, is_in_dialog};
use crate::matching::factor::{Factor, fitted};

pub struct Clues {
    is_spelt: bool,
    is_test_id: bool,
    is_id: bool,
    /// The shares of the name, by the first place that has each of its terms.
    in_caption: f32,
    in_code: f32,
    in_icon: f32,
    in_looks: f32,
    in_related: f32,
    near: f32,
    around: f32,
    /// The weight of the terms that it lacks.
    lacking: f32,
    has_nothing_own: bool,
    /// The share that the caption spells alike, with no synonym.
    literal: f32,
    has_head: bool,
    /// The name starts with an action, and whether it does that.
    does_action: Option<bool>,
    says_caption: bool,
    /// How many words of the caption are not in the name.
    unsaid: f32,
    /// It has other words where the name has some that are only near it: "Send reminder" for "send-invoice".
    is_swapped: bool,
    has_other_action: bool,
    has_other_qualifier: bool,
    /// The name is in its text, where another may have it only as a tooltip.
    shows_words: bool,
    suits: Suits,
    is_marked: Option<bool>,
    has_sort_word: bool,
    /// The name is no more than a sort, as "toast" is, and the element is plainly of it.
    is_all_that_is_asked: bool,
    is_only_of_sort: bool,
    is_in_folder: bool,
    /// Where the name says no sort.
    kind: Option<Kind>,
    /// "run-title" is the name of the run, not "About this run".
    is_longer_heading: bool,
    is_labelled_value: bool,
    is_bare_text: bool,
    is_container: bool,
    is_page_heading: bool,
    is_behind_dialog: bool,
}

/// A softmax model. `cargo bench --bench accuracy -- --fit` rewrites the first number of each line.
#[rustfmt::skip]
pub static CLUES: &[Factor<Clues>] = &[
    //     name                 weight  prior
    fitted("spelt",               0.25,  1.0, |it| f32::from(it.is_spelt)),
    fitted("test-id",             8.00,  8.0, |it| f32::from(it.is_test_id)),
    fitted("id",                  2.20,  2.0, |it| f32::from(it.is_id)),
    fitted("words-in-caption",    5.16,  6.0, |it| it.in_caption),
    fitted("words-in-code",       6.96,  6.0, |it| it.in_code),
    fitted("words-in-icon",       5.99,  6.0, |it| it.in_icon),
    fitted("words-in-looks",      5.70,  5.0, |it| it.in_looks),
    fitted("related-words",       4.87,  5.0, |it| it.in_related),
    fitted("words-near",          6.50,  6.0, |it| it.near),
    fitted("words-around",        5.65,  5.0, |it| it.around),
    fitted("lacking-words",      -2.57, -2.0, |it| it.lacking),
    fitted("nothing-own",        -1.57, -2.0, |it| f32::from(it.has_nothing_own)),
    fitted("literal",             1.10,  2.0, |it| it.literal),
    fitted("head-word",           1.46,  2.0, |it| f32::from(it.has_head)),
    fitted("does-action",         1.49,  1.0, |it| f32::from(it.does_action == Some(true))),
    fitted("lacks-action",       -1.30, -2.0, |it| f32::from(it.does_action == Some(false))),
    fitted("whole-caption",       0.63,  2.0, |it| f32::from(it.says_caption)),
    fitted("unsaid-words",       -0.25, -1.0, |it| it.unsaid.min(4.0).sqrt()),
    fitted("swapped-words",      -0.50, -2.0, |it| f32::from(it.is_swapped)),
    fitted("other-action",       -1.51, -2.0, |it| f32::from(it.has_other_action)),
    fitted("other-qualifier",    -1.44, -2.0, |it| f32::from(it.has_other_qualifier)),
    fitted("shown-words",         0.54,  1.0, |it| f32::from(it.shows_words)),
    fitted("of-the-sort",         2.50,  2.0, |it| f32::from(it.suits == Suits::Meant)),
    fitted("other-sort",         -1.21, -1.0, |it| f32::from(it.suits == Suits::No)),
    fitted("marked-as-sort",      1.42,  2.0, |it| f32::from(it.is_marked == Some(true))),
    fitted("sort-word",           0.48,  1.0, |it| f32::from(it.has_sort_word)),
    fitted("only-a-sort",         6.00,  6.0, |it| f32::from(it.is_all_that_is_asked)),
    fitted("only-of-sort",        2.65,  2.0, |it| f32::from(it.is_only_of_sort)),
    fitted("in-folder",           2.50,  2.5, |it| f32::from(it.is_in_folder)),
    fitted("control",             2.81,  2.0, |it| f32::from(it.kind.is_some_and(Kind::is_control))),
    fitted("unasked-heading",    -3.01, -3.0, |it| f32::from(it.kind == Some(Kind::Heading))),
    fitted("longer-heading",     -2.96, -3.0, |it| f32::from(it.is_longer_heading)),
    fitted("labelled-value",      1.78,  1.0, |it| f32::from(it.is_labelled_value)),
    fitted("bare-text",          -5.17, -5.0, |it| f32::from(it.is_bare_text)),
    fitted("container",          -4.36, -4.0, |it| f32::from(it.is_container)),
    fitted("page-heading",        8.38,  8.0, |it| f32::from(it.is_page_heading)),
    fitted("behind-dialog",      -2.15, -2.0, |it| f32::from(it.is_behind_dialog)),
];

impl Clues {
    pub fn of(search: &Search, fit: &Fit) -> Self {
        let name = &search.name;
        let (element, places, kind) = (fit.element, fit.places, fit.element.kind());
        let share =
            |terms: Terms| if terms == 0 { 0.0 } else { name.weight(terms) / name.weight(places.all()) };
        let done = places.own() | places.looks | places.related;
        let last = fit.wanted.checked_ilog2().map_or(0, |at| 1 << at);
        let actions = name.terms_that(|term| term.is_action) & fit.wanted;
        let caption = element.name().words();
        let unasked = caption.concepts.without(name.whole.concepts);
        let is_message = name.wants_message() && fit.suits != Suits::No && !kind.is_control();
        Self {
            is_spelt: fit.is_spelt,
            is_test_id: fit.is_test_id,
            is_id: fit.is_id,
            in_caption: share(places.caption),
            in_code: share(places.code),
            in_icon: share(places.icon),
            in_looks: share(places.looks),
            in_related: share(places.related),
            near: share(places.near),
            around: share(places.around),
            lacking: name.weight(fit.missing()),
            has_nothing_own: done & !name.minor == 0
                && places.caption == 0
                && !(kind == Kind::Toggle && places.near != 0),
            literal: if fit.is_spelt { 1.0 } else { share(fit.caption.literal & places.caption) },
            has_head: done & name.head() != 0 || places.caption & last != 0,
            does_action: (kind == Kind::Action && actions & 1 != 0).then_some(done & actions != 0),
            says_caption: fit.says_caption(),
            unsaid: if fit.is_spelt || is_message { 0.0 } else { fit.caption.unsaid as f32 },
            is_swapped: places.caption != 0
                && !fit.says_caption()
                && !is_message
                && (places.near | places.around) & !name.minor != 0,
            has_other_action: kind == Kind::Action
                && !fit.says_caption()
                && places.caption != 0
                && !unasked.actions().is_empty(),
            has_other_qualifier: kind.is_control()
                && !fit.says_caption()
                && caption.hashes.len() <= 4
                && !unasked.qualifiers().is_empty(),
            shows_words: kind == Kind::Action && places.caption != 0 && element.get(Text).words().gist != 0,
            suits: fit.suits,
            is_marked: fit.is_marked,
            has_sort_word: fit.has_sort_word && fit.suits != Suits::No,
            is_all_that_is_asked: fit.wanted == 0 && fit.is_marked.unwrap_or(fit.suits == Suits::Meant),
            is_only_of_sort: search.only_of_sort.is_some_and(|only| only.is_one_with(element)),
            is_in_folder: fit.is_in_folder,
            kind: (fit.suits == Suits::Unsaid).then_some(kind),
            is_longer_heading: kind == Kind::Heading
                && places.caption != 0
                && fit.caption.unsaid > fit.caption.said.saturating_sub(1),
            is_labelled_value: fit.is_labelled_value,
            is_bare_text: fit.is_bare_text,
            is_container: fit.is_container(),
            is_page_heading: name.wants_page_heading()
                && search.heading.is_some_and(|it| it.index == element.index),
            is_behind_dialog: !element.is_usable()
                || (search.has_dialog && !is_in_dialog(element) && !element.raw(Role).ends_with("dialog")),
        }
    }
}
