//! What says that a locator's name describes an element, and how much each clue counts.

use super::factor::{Factor, fitted};
use super::locator_name::{LocatorName, Suits, is_part_of_a_page};
use crate::fingerprint::Property::{self, *};
use crate::fingerprint::words::Words;
use crate::fingerprint::{Element, Kind, lexicon};

const CODE: [Property; 3] = [TestId, Id, Name];
const LOOKS: [Property; 4] = [Icon, Class, Action, Link];
const NEAR: [Property; 3] = [Row, Column, Lead];
const AROUND: [Property; 3] = [Section, Region, Container];
/// How many ancestors may say where the element is, as `<ol class="breadcrumb">` does.
const ANCESTORS: usize = 6;

#[derive(Default)]
pub struct Clues {
    /// A caption or a name in code is the name, with or without its sort.
    pub is_spelt: bool,
    is_test_id: bool,
    is_id: bool,
    /// The shares of the name's words, by the first place that has each.
    own: f32,
    in_looks: f32,
    near: f32,
    around: f32,
    /// How many are nowhere.
    unexplained: f32,
    /// The share that the caption spells alike, with no synonym and no plural.
    literal: f32,
    has_first_word: bool,
    has_last_word: bool,
    /// The share of a caption, a name in code or an icon that is in the name, whichever is most.
    precision: f32,
    /// How many words of the caption are not in the name.
    unsaid: f32,
    /// The name starts with an action, and the element does it.
    leads_with_action: bool,
    /// The name says sort, and the element is in a table's header.
    sorts: bool,
    lacks_action: bool,
    has_other_action: bool,
    passes_for_sort: bool,
    /// Where the name says menu, tab or breadcrumb: whether the markup says so too.
    is_marked: Option<bool>,
    is_in_folder: bool,
    /// Where the name says no sort.
    kind: Option<Kind>,
    /// Its caption names its row, as the link to a record does.
    titles_its_row: bool,
    is_page_heading: bool,
}

/// A softmax model. `cargo bench --bench accuracy -- --fit` rewrites the first number of each line.
#[rustfmt::skip]
pub static CLUES: &[Factor<Clues>] = &[
    //     name                 weight  prior
    fitted("spelt",               0.50,  2.0, |it| f32::from(it.is_spelt)),
    fitted("test-id",             8.00,  8.0, |it| f32::from(it.is_test_id)),
    fitted("id",                  3.00,  3.0, |it| f32::from(it.is_id)),
    fitted("own-words",           7.50,  6.0, |it| it.own),
    fitted("words-in-looks",      7.55,  5.0, |it| it.in_looks),
    fitted("words-near",          7.14,  6.0, |it| it.near),
    fitted("words-around",        7.48,  5.0, |it| it.around),
    fitted("unexplained-words",  -0.38, -1.5, |it| it.unexplained.min(2.0)),
    fitted("literal",             0.25,  1.0, |it| it.literal),
    fitted("first-word",          0.92,  1.0, |it| f32::from(it.has_first_word)),
    fitted("last-word",           1.23,  1.0, |it| f32::from(it.has_last_word)),
    fitted("precision",           2.39,  3.0, |it| it.precision),
    fitted("unsaid-words",       -0.50, -2.0, |it| it.unsaid.min(3.0).sqrt()),
    fitted("leading-action",      0.26,  1.0, |it| f32::from(it.leads_with_action)),
    fitted("sorts",               3.66,  3.0, |it| f32::from(it.sorts)),
    fitted("lacks-action",       -0.75, -3.0, |it| f32::from(it.lacks_action)),
    fitted("other-action",       -0.50, -2.0, |it| f32::from(it.has_other_action)),
    fitted("passes-for-sort",    -0.96, -1.5, |it| f32::from(it.passes_for_sort)),
    fitted("marked-as-sort",      1.00,  2.0, |it| f32::from(it.is_marked == Some(true))),
    fitted("not-marked",         -3.29, -3.0, |it| f32::from(it.is_marked == Some(false) && !it.is_id)),
    fitted("in-folder",           2.50,  2.5, |it| f32::from(it.is_in_folder)),
    // Text that says "Total" labels the total. It is not the total.
    fitted("plain-text",         -4.97, -6.0, |it| f32::from(it.kind == Some(Kind::Content) && !it.is_id)),
    fitted("heading",            -3.11, -3.0, |it| f32::from(it.kind == Some(Kind::Heading))),
    fitted("unasked-field",      -0.25, -1.0, |it| f32::from(matches!(it.kind, Some(Kind::Field | Kind::Toggle)))),
    fitted("only-its-row",       -1.30, -2.0, |it| f32::from(it.titles_its_row) * it.unexplained.min(1.0)),
    fitted("page-heading",       11.14, 11.0, |it| f32::from(it.is_page_heading)),
];

impl Clues {
    pub fn is_plainly_meant(&self) -> bool {
        self.is_spelt && self.kind.is_none() && !self.passes_for_sort && self.is_marked != Some(false)
    }

    pub fn is_named_in_code(&self) -> bool {
        self.is_id
    }

    /// `None` where the name cannot mean the element.
    pub fn of(name: &LocatorName, element: Element) -> Option<Self> {
        let (suits, kind, subject) = (name.suits(element), element.kind(), &name.subject);
        let is_on = |properties: &[Property], word: u32| {
            properties.iter().any(|&it| element.has(it) && element.get(it).words().has(word))
        };
        let spells = |property: &Property, wanted: &Words| {
            let words = element.get(*property).words();
            let is_counter = *property == Text && wanted.numbers == 0;
            wanted.gist != 0 && words.gist == wanted.gist && (words.numbers == wanted.numbers || is_counter)
        };
        let is_named = |property: &Property| spells(property, &name.whole) || spells(property, subject);
        if suits == Suits::No && ![TestId, Id, Label].iter().any(|it| spells(it, &name.whole)) {
            return None;
        }
        let is_field = matches!(kind, Kind::Field | Kind::Toggle);
        let is_asked_field = is_field && suits == Suits::Meant;
        let mut captions = Property::CAPTIONS.to_vec();
        captions.extend((is_field && !element.has(Label)).then_some(Lead));
        let is_own = |word: u32| is_on(&captions, word) || is_on(&CODE, word);
        let is_spelt = captions.iter().chain(&CODE).any(is_named);
        let is_page_heading = element.raw(Tag) == "h1"
            && suits == Suits::Meant
            && !element.raw(Region).contains("header")
            && subject.hashes.iter().all(|&word| is_part_of_a_page(word));
        // A field may have no name but its row's.
        let is_meant_by = |&word: &u32| {
            is_own(word)
                || is_on(&[Icon], word)
                || (is_asked_field && (is_on(&NEAR, word) || is_on(&[Class], word)))
        };
        // "Don't save" is not named by "save".
        let caption = element.name().words();
        let is_negated =
            kind == Kind::Action && caption.concepts.has("not") && !name.whole.concepts.has("not");
        let is_unasked_toggle =
            kind == Kind::Toggle && suits == Suits::Unsaid && element.caption().is_empty();
        if !is_spelt
            && (is_negated
                || is_unasked_toggle
                || !(is_page_heading || subject.hashes.iter().any(is_meant_by)))
        {
            return None;
        }

        let is_above = |word: u32| {
            element
                .ancestors()
                .take(ANCESTORS)
                .any(|above| [Class, Id, Label, Role].into_iter().any(|it| above.get(it).words().has(word)))
        };
        let mut shares = [0.0; 5];
        for &word in &subject.hashes {
            let place = match () {
                _ if is_spelt || is_own(word) => 0,
                _ if is_on(&LOOKS, word) => 1,
                _ if is_on(&NEAR, word) => 2,
                _ if is_on(&AROUND, word) || is_above(word) => 3,
                _ => 4,
            };
            shares[place] += if place == 4 && is_part_of_a_page(word) { 0.3 } else { 1.0 };
        }
        let total = shares.iter().sum::<f32>().max(0.3);
        let is_said = |word: &&u32| name.whole.has(**word) || subject.has(**word);
        let precision = |property: &Property| {
            let words = &element.get(*property).words().hashes;
            words.iter().filter(is_said).count() as f32 / words.len().max(1) as f32
        };
        let text = element.name().raw.to_lowercase();
        let is_literal =
            |part: &&String| text.split(|c: char| !c.is_alphanumeric()).any(|word| word == **part);
        let is_shown =
            |word: Option<&u32>| is_spelt || word.is_some_and(|&word| is_own(word) || is_on(&[Icon], word));
        let (wanted, done) = (subject.concepts.actions().0, caption.concepts.actions().0);
        let does = |property: &Property| element.get(*property).words().concepts.0 & wanted != 0;
        Some(Self {
            is_spelt,
            is_test_id: spells(&TestId, &name.whole),
            is_id: [TestId, Id].iter().any(is_named),
            own: shares[0] / total,
            in_looks: shares[1] / total,
            near: shares[2] / total,
            around: shares[3] / total,
            unexplained: shares[4],
            literal: name.spelling.iter().filter(is_literal).count() as f32 / name.spelling.len() as f32,
            has_first_word: is_shown(subject.hashes.first()),
            has_last_word: is_shown(subject.hashes.last()),
            precision: if is_spelt {
                1.0
            } else {
                captions.iter().chain(&CODE).chain([&Icon]).map(precision).fold(0.0, f32::max)
            },
            unsaid: if is_spelt || caption.gist == 0 {
                0.0
            } else {
                (caption.hashes.len() - caption.hashes.iter().filter(is_said).count()) as f32
            },
            leads_with_action: kind == Kind::Action
                && subject.hashes.first().is_some_and(|&word| lexicon::is_action(word) && caption.has(word)),
            sorts: name.spelling.iter().any(|word| word == "sort")
                && kind != Kind::Content
                && (element.raw(Role) == "columnheader"
                    || element.parent().is_some_and(|cell| cell.raw(Role) == "columnheader")),
            lacks_action: wanted != 0
                && !is_spelt
                && !is_asked_field
                && !captions.iter().chain(&CODE).chain(&LOOKS).any(does),
            has_other_action: !is_spelt && kind == Kind::Action && done & !wanted != 0,
            passes_for_sort: suits == Suits::Passes,
            is_marked: (!name.marks.is_empty()).then(|| {
                name.marks
                    .hashes
                    .iter()
                    .any(|&word| is_on(&[Class, Role, Region, Action, Id], word) || is_above(word))
            }),
            is_in_folder: name.folders.hashes.iter().any(|&word| {
                is_own(word) || [&LOOKS[..], &NEAR, &AROUND].iter().any(|places| is_on(places, word))
            }),
            kind: (suits == Suits::Unsaid).then_some(kind),
            titles_its_row: caption.gist != 0
                && element.get(Row).gists().len() > 1
                && element.get(Row).gists().contains(&caption.gist)
                && done == 0,
            is_page_heading,
        })
    }
}
