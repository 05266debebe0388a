//! How one element fits a name: where it has each of the name's terms, and what else it says.

use super::mentions::{Mention, Mentions};
use super::name::{Name, Terms};
use super::vocabulary::{Suits, is_listed};
use crate::fingerprint::Property::{self, *};
use crate::fingerprint::words::Words;
use crate::fingerprint::{Element, Flags, Kind};

const CODE: [Property; 3] = [TestId, Id, Name];
const LOOKS: [Property; 4] = [Class, Action, Link, Type];
const NEAR: [Property; 3] = [Row, Column, Lead];
const AROUND: [Property; 3] = [Section, Region, Container];
/// What an ancestor says about where the element is, as `<ol class="breadcrumb">` does, and how many may.
const ABOVE: [Property; 5] = [Class, Id, Label, Role, TestId];
const ANCESTORS: usize = 6;
/// The most elements in one control or text.
const MOST_PARTS: usize = 30;
/// The most words before a value that are its label.
const LABEL_WORDS: u32 = 4;
/// A date has many.
const VALUE_WORDS: usize = 14;

/// The terms that an element has, each in the first of these places that has it.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Places {
    pub caption: Terms,
    pub code: Terms,
    pub icon: Terms,
    pub related: Terms,
    pub looks: Terms,
    pub near: Terms,
    pub around: Terms,
}

impl Places {
    pub fn own(&self) -> Terms {
        self.caption | self.code | self.icon
    }

    pub fn all(&self) -> Terms {
        self.own() | self.related | self.looks | self.near | self.around
    }
}

#[derive(Clone, Copy)]
pub struct Fit<'a> {
    pub element: Element<'a>,
    pub suits: Suits,
    /// The terms to account for. The sort's is one where the element is of another sort.
    pub wanted: Terms,
    pub places: Places,
    /// The caption that is most like the name.
    pub caption: Mention,
    /// A caption or a name in code is the name, with or without its sort.
    pub is_spelt: bool,
    pub is_id: bool,
    pub is_test_id: bool,
    /// It shows a value, and the name has the value's label or column.
    pub is_labelled_value: bool,
    /// Where the sort has marks: whether the markup has one.
    pub is_marked: Option<bool>,
    /// Text that says "Total" labels the total. It is not the total.
    pub is_bare_text: bool,
    pub has_sort_word: bool,
    pub is_in_folder: bool,
}

impl<'a> Fit<'a> {
    /// `None` where the name cannot mean the element.
    pub fn of(mentions: &Mentions, element: Element<'a>) -> Option<Self> {
        let (name, kind) = (mentions.name, element.kind());
        let suits = name.suits(element);
        let wanted = name.subject_terms() | if suits == Suits::No { name.sort_term() } else { 0 };
        let is_labelled_value = name.sort.is_none_or(|sort| sort.means("text"))
            && suits != Suits::No
            && is_labelled_value(mentions, element);
        let captions = captions_of(element, name, is_labelled_value);
        let mut left = wanted;
        let mut take = |terms: Terms| {
            let taken = terms & left;
            left &= !taken;
            taken
        };
        let mut places = Places {
            caption: take(mentions.terms(element, &captions)),
            code: take(mentions.terms(element, &CODE)),
            icon: take(mentions.terms(element, &[Icon])),
            // The "3" of `col-3` or of a query is no name.
            looks: take(mentions.terms(element, &LOOKS) & !name.numbers),
            related: take(related_terms(mentions, element, &captions)),
            ..Places::default()
        };
        let is_named = |property: &Property| spells(element, *property, name, suits);
        let is_spelt =
            captions.iter().chain(&CODE).any(is_named) || (places.looks != 0 && has_class(element, name));
        let has_own = places.all() != 0 || is_spelt;
        if !has_own && (suits == Suits::No || (kind == Kind::Content && !is_announcement(element))) {
            return None;
        }
        let above = || element.ancestors().take(ANCESTORS);
        places.near = take(mentions.terms(element, &NEAR));
        places.around = take(above().fold(mentions.terms(element, &AROUND) | mentions.of_page, |all, it| {
            all | mentions.terms(it, &ABOVE)
        }));
        if is_spelt {
            places = Places { caption: wanted, ..Places::default() };
        }
        let is_anywhere = |words: &Words, properties: &[Property]| {
            words
                .hashes
                .iter()
                .any(|&word| has(element, properties, word) || above().any(|above| has(above, &ABOVE, word)))
        };
        let marks = name.sort.filter(|sort| suits != Suits::No && !sort.marks.is_empty());
        let mentioned = captions.iter().map(|&property| mentions.of(element, property));
        let mut fit = Self {
            element,
            suits,
            wanted,
            places,
            caption: mentioned
                .min_by_key(|it| (it.said == 0, it.unsaid, u32::MAX - it.said))
                .unwrap_or_default(),
            is_spelt,
            is_id: [TestId, Id].iter().any(is_named),
            is_test_id: spells(element, TestId, name, Suits::No),
            is_labelled_value,
            is_bare_text: false,
            is_marked: marks
                .map(|sort| is_anywhere(&sort.marks, &[Class, Role, Tag, Region, Action, Id, TestId])),
            has_sort_word: mentions.terms(element, &[Class, Id, TestId, Label, Text]) & name.sort_term() != 0,
            is_in_folder: is_anywhere(
                &name.folders,
                &[&captions[..], &CODE, &LOOKS, &NEAR, &AROUND].concat(),
            ),
        };
        fit.is_bare_text = fit.shows_only_words(name);
        fit.is_possible(name).then_some(fit)
    }

    pub fn missing(&self) -> Terms {
        self.wanted & !self.places.all()
    }

    pub fn is_complete(&self, name: &Name) -> bool {
        self.missing() & !name.minor == 0
    }

    pub fn says_caption(&self) -> bool {
        self.is_spelt || (self.caption.said > 0 && self.caption.unsaid == 0)
    }

    /// How well it answers to the name's sort, from zero.
    pub fn aptness(&self) -> u8 {
        let role = match self.suits {
            Suits::No => 0,
            Suits::Passes => 1,
            Suits::Unsaid | Suits::Meant => 2,
        };
        role + 2 * u8::from(self.is_marked == Some(true))
    }

    /// Whether it is the kind of thing that a name means, and so may show up another as less so.
    pub fn is_apt(&self) -> bool {
        let is_unasked_heading = self.suits == Suits::Unsaid && self.element.kind() == Kind::Heading;
        !is_unasked_heading && !self.is_bare_text && !self.is_container()
    }

    /// Its text is that of the things in it.
    pub fn is_container(&self) -> bool {
        let element = self.element;
        let is_other_control =
            |part: Element| part.kind().is_control() && part.raw(Text) != element.raw(Text);
        let is_asked = self.is_id
            || (self.suits == Suits::Meant && element.kind() == Kind::Content && !self.is_labelled_value);
        let has_own_words = element.is(Flags::OWN_TEXT) && !element.kind().is_control();
        !is_asked
            && !has_own_words
            && element.kind() != Kind::Field
            && (element.subtree().len() > MOST_PARTS || element.subtree().skip(1).any(is_other_control))
    }

    fn shows_only_words(&self, name: &Name) -> bool {
        let wants_value = name.sort.is_some_and(|sort| sort.means("text"));
        let is_asked = match self.suits {
            Suits::Meant => !wants_value || self.element.get(Text).words().numbers != 0,
            _ => self.is_marked == Some(true) || (self.suits == Suits::Passes && name.wants_message()),
        };
        self.element.kind() == Kind::Content
            && !(is_asked || self.is_id || self.is_labelled_value)
            && self.places.code | self.places.looks == 0
    }

    fn is_possible(&self, name: &Name) -> bool {
        let (element, places) = (self.element, self.places);
        // "Don't save" is not named by "save", nor "Saving failed" by "saved".
        let (unasked, asked) =
            (element.caption().words().concepts.without(name.whole.concepts), name.whole.concepts);
        let is_negated = match element.kind() {
            Kind::Action => unasked.has("not"),
            _ => {
                name.wants_message() && asked.has("success") && (unasked.has("not") || unasked.has("failure"))
            }
        };
        // Nor is "Move to trash" by "move".
        let gained = element.get(Text).words().concepts.among("grave").without(asked);
        // The tab Users is not the one that adds a user.
        let wants_place =
            name.sort.is_some_and(|sort| sort.words.iter().any(|word| is_listed("place", word)));
        let does_more = wants_place
            && asked.actions().is_empty()
            && !unasked.actions().is_empty()
            && !self.says_caption()
            && places.caption != 0;
        let is_graver = element.kind() == Kind::Action
            && !gained.is_empty()
            && places.caption != 0
            && places.related == 0;
        // The "dialog" of "close-dialog" is where the button is.
        let acts_on_sort = name.terms.first().is_some_and(|term| term.is_action)
            && element.kind() == Kind::Action
            && places.own() & 1 != 0;
        match self.suits {
            _ if self.is_marked == Some(false) && name.sort.is_some_and(|sort| sort.needs_mark) => self.is_id,
            _ if self.is_spelt => true,
            _ if is_negated || is_graver || does_more => false,
            Suits::No => acts_on_sort || (places.own() | places.looks) == self.wanted,
            // What a heading stands under is another heading's business.
            Suits::Meant if element.kind() == Kind::Heading => {
                places.all() & !places.around != 0 || self.wanted & !name.minor == 0
            }
            Suits::Meant if element.kind() != Kind::Action => true,
            // One that says something else is not named by its neighbours.
            _ if element.caption().words().gist != 0 => places.all() & !(places.near | places.around) != 0,
            _ => places.all() & !places.around != 0,
        }
    }
}

fn has(element: Element, properties: &[Property], word: u32) -> bool {
    properties.iter().any(|&property| element.has(property) && element.get(property).words().has(word))
}

/// Whether a value is the name, letter for letter.
fn spells(element: Element, property: Property, name: &Name, suits: Suits) -> bool {
    let words = element.get(property).words();
    let is = |wanted: &Words| {
        let is_counter = property == Text && wanted.numbers == 0;
        // "News" is spelt like the plural of "new".
        let is_other_word = matches!((&words.hashes[..], &wanted.hashes[..]), ([a], [b]) if a != b);
        wanted.gist != 0
            && words.gist == wanted.gist
            && (words.numbers == wanted.numbers || is_counter)
            && !is_other_word
    };
    element.has(property) && (is(&name.whole) || (suits != Suits::No && is(&name.subject)))
}

/// One word is the class of too many things.
fn has_class(element: Element, name: &Name) -> bool {
    name.terms.len() > 1
        && element.raw(Class).split(' ').any(|class| Words::of(class).gist == name.whole.gist)
}

/// Where a person reads what the element is called.
fn captions_of(element: Element, name: &Name, is_labelled_value: bool) -> Vec<Property> {
    let is_field = matches!(element.kind(), Kind::Field | Kind::Toggle);
    // A dropdown that is made of a button shows its value, and is called by the words before it.
    let is_dropdown = name.sort.is_some_and(|sort| sort.means("combobox"));
    let is_called_by_lead = is_labelled_value || ((is_field || is_dropdown) && !element.has(Label));
    let others = [is_called_by_lead.then_some(Lead), (is_labelled_value || is_field).then_some(Column)];
    let all = Property::CAPTIONS.into_iter().chain(others.into_iter().flatten());
    all.filter(|&property| element.has(property)).collect()
}

fn related_terms(mentions: &Mentions, element: Element, captions: &[Property]) -> Terms {
    // The "right" of an icon or a class is no arrow, where the control has words to say what it is.
    let text = element.get(Text).words();
    let in_icon = if text.gist == 0 { mentions.related(element, &[Icon]) } else { 0 };
    let in_class =
        if captions.is_empty() || text.numbers != 0 { mentions.related(element, &[Class]) } else { 0 };
    let elsewhere = mentions.related(element, &[Type, Role, Region, Id, Name, TestId]);
    in_icon | in_class | elsewhere | mentions.related(element, captions)
}

pub fn is_announcement(element: Element) -> bool {
    matches!(element.raw(Role), "alert" | "status" | "dialog" | "alertdialog")
}

/// The "12" after "Open tasks", or a cell of the column that the name has.
fn is_labelled_value(mentions: &Mentions, element: Element) -> bool {
    let subject = mentions.name.subject_terms();
    let is_label = |property| {
        let label = mentions.of(element, property);
        let is_repeated = mentions.of(element, Text).terms & subject != 0
            && (property == Lead || mentions.of(element, Text).terms & label.terms != 0);
        label.terms & subject != 0 && label.unsaid == 0 && label.said <= LABEL_WORDS && !is_repeated
    };
    element.kind() == Kind::Content
        && element.is(Flags::OWN_TEXT)
        && element.get(Text).words().hashes.len() <= VALUE_WORDS
        && element.raw(Tag) != "label"
        && !element.ancestors().take(ANCESTORS).any(|above| above.kind().is_control())
        && (is_label(Column)
            || (is_label(Lead) && (!element.has(Column) || element.get(Row).parts().count() == 2)))
        && element.raw(Text).contains(char::is_alphanumeric)
}
