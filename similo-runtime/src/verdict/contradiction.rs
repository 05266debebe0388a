//! Evidence that an element is another control, which no amount of likeness outweighs.

use super::home::other_home;
use super::wording::*;
use crate::fingerprint::Property::*;
use crate::fingerprint::mask::NUMBER;
use crate::fingerprint::words::Words;
use crate::fingerprint::{
    Anchor, Element, Flags, Form, Kind, SEPARATOR, Text as Value, Values, is_in_dialog, is_name,
};
use crate::matching::Target;

#[derive(Clone, PartialEq, Debug)]
pub enum Objection {
    OtherKind,
    OtherAction {
        stored: &'static str,
        found: &'static str,
    },
    /// It deletes, pays or takes back, and the control did not.
    GraveAction(&'static str),
    OtherObject,
    /// A word that narrows what it means is swapped, added or gone.
    OtherWord,
    Negated,
    /// Only its place and its looks are the control's.
    Unrelated,
    OtherOutcome,
    /// It lacks what told the control from its twins.
    Lacks(Anchor),
    OtherRecord,
    /// It is more like this remembered look-alike.
    LookAlike(Box<Values>),
    OtherForm,
    /// The heading that the control stood under is on the page, and this stands elsewhere.
    OtherSection(String),
    OtherDialog(String),
    /// It has no words, and shows another picture of the same set.
    OtherPicture,
    OtherPlace,
    OutsideDialog,
    OtherFrame,
    /// Only their order told the twins apart, and their number has changed.
    TwinsChanged {
        stored: usize,
        found: usize,
    },
}

/// `may_toggle` says that the test has just used this control, so it may be showing its other face.
pub fn objection(form: &Form, target: &Target, element: Element, may_toggle: bool) -> Option<Objection> {
    let has_same = |property| form.identity.is_named_by(property) && form.identity.fits_in(element, property);
    if form.in_frame != element.page.in_frame {
        return Some(Objection::OtherFrame);
    }
    if is_other_kind(&form.hints, element) && !has_same(TestId) {
        return Some(Objection::OtherKind);
    }
    if let Some(anchor) = form.anchors.iter().find(|anchor| is_contradicted(anchor, form, target, element)) {
        return Some(Objection::Lacks(anchor.clone()));
    }
    if form.key.as_ref().is_some_and(|key| !key.is_held_by(element) && key.others_remain(element.page)) {
        return Some(Objection::OtherRecord);
    }
    if is_named_elsewhere_in_row(form, element)
        .is_some_and(|column| columns_are_as_before(form, element, column))
    {
        return Some(Objection::OtherRecord);
    }
    if has_another_model_number(form, element) {
        return Some(Objection::OtherRecord);
    }
    if is_another_numbered_field(form, element) {
        return Some(Objection::OtherWord);
    }
    if form.in_dialog && !is_in_dialog(element) && !has_same(TestId) && !has_same(Id) {
        return Some(Objection::OutsideDialog);
    }
    if !target.is_translated && is_in_other_form(form, element) {
        return Some(Objection::OtherForm);
    }
    if let Some(objection) = other_home(form, element).filter(|_| !target.is_translated) {
        return Some(objection);
    }
    if shows_another_picture(form, target, element) {
        return Some(Objection::OtherPicture);
    }
    if outcome_changed(form, element) {
        return Some(Objection::OtherOutcome);
    }
    if form.kind() == Kind::Content || form.has_any_text() {
        return None;
    }
    let (ours, theirs) = (target.name(), element.name());
    if has_toggled(form, target, element, may_toggle) {
        return None;
    }
    if is_negation(&ours.raw, &theirs.raw) {
        return Some(Objection::Negated);
    }
    let is_named_alike = [TestId, Id, Name, Link].into_iter().any(has_same);
    if !is_named_alike && !target.is_translated && has_other_object(ours.words(), theirs.words()) {
        return Some(Objection::OtherObject);
    }
    let is_redesigned =
        [Lineage, Class].into_iter().any(|property| element.get(property).masked() != form.hints[property]);
    if !is_named_alike
        && !target.is_translated
        && has_other_word(form.kind(), ours.words(), theirs.words(), is_redesigned)
    {
        return Some(Objection::OtherWord);
    }
    if !is_named_alike
        && !target.is_translated
        && (has_other_verb(target, element) || has_other_provider(ours, theirs))
    {
        return Some(Objection::OtherWord);
    }
    if let Some(found) = grave_action_gained(target, theirs.words()) {
        return Some(Objection::GraveAction(found));
    }
    other_action(ours.words(), theirs.words()).map(|(stored, found)| Objection::OtherAction { stored, found })
}

pub fn is_other_kind(stored: &Values, element: Element) -> bool {
    let is_text_box = |role: &str| matches!(role, "textbox" | "searchbox" | "spinbutton");
    let (role, found_role) = (&*stored[Role], element.raw(Role));
    match (Kind::of(role), element.kind()) {
        (Kind::Field, Kind::Field) => {
            let shows_password = [Name, Label]
                .into_iter()
                .any(|property| element.has(property) && stored[property] == element.raw(property));
            ((stored[Type] == "password") != (element.raw(Type) == "password") && !shows_password)
                || (role == "file") != (found_role == "file")
        }
        // A menu can be a select or a button, and a switch a checkbox or a button.
        (Kind::Field, Kind::Action) => is_text_box(role) || found_role == "link",
        (Kind::Heading, Kind::Action) => {
            role == "heading"
                && element.raw(Tag) != "summary"
                && !element.ancestors().take(2).any(|above| above.kind() == Kind::Heading)
        }
        (Kind::Action, Kind::Field) => is_text_box(found_role),
        (Kind::Toggle, Kind::Action) => element.has(Link),
        (Kind::Action, Kind::Toggle) => !stored[Link].is_empty(),
        (Kind::Action, Kind::Heading) if stored[Tag] == "summary" => false,
        (kind @ (Kind::Field | Kind::Toggle), found) => found != kind,
        (_, Kind::Field | Kind::Toggle) => true,
        (Kind::Content, Kind::Content) => {
            let family = |role: &str| match role {
                "cell" | "gridcell" | "rowheader" => Some("cell"),
                "row" | "listitem" | "article" => Some("record"),
                "table" | "grid" | "list" | "header-row" | "spanning-row" | "rowgroup" => Some("records"),
                "status" | "alert" | "log" => Some("message"),
                _ => None,
            };
            family(role).zip(family(found_role)).is_some_and(|(stored, found)| stored != found)
        }
        // What is left of a button may be its label or its icon, which nobody can press.
        (Kind::Action, Kind::Heading | Kind::Content) if role != "clickable" => {
            let is_caption = matches!(found_role, "heading" | "img") || element.raw(Tag) == "label";
            let is_in_action = element.ancestors().take(3).any(|above| above.kind() == Kind::Action);
            (is_caption && !is_in_action)
                || element
                    .subtree()
                    .take(40)
                    .any(|part| part.kind().is_control() && !part.is_one_with(element))
        }
        _ => false,
    }
}

/// For a control that has nothing but its icon.
fn shows_another_picture(form: &Form, target: &Target, element: Element) -> bool {
    let has_same = |property| {
        form.identity.is_named_by(property)
            && form.identity.fits_in(element, property)
            && target.get(property).words().hashes.len() > usize::from(property == Link)
    };
    if form.kind() != Kind::Action
        || !target.caption().is_empty()
        || !element.caption().is_empty()
        || [TestId, Id, Name, Link].into_iter().any(has_same)
    {
        return false;
    }
    let (ours, theirs) = (target.get(Icon).words(), element.get(Icon).words());
    if ours.gist != 0 && theirs.gist != 0 {
        return !ours.hashes.iter().any(|&word| theirs.has(word));
    }
    // A new set of icons redraws the look-alikes too.
    let stored = &form.hints[Drawing];
    let is_left = |drawing: &String| {
        !drawing.is_empty()
            && drawing != stored
            && element.page.candidates().any(|other| other.raw(Drawing) == drawing)
    };
    !stored.is_empty()
        && element.has(Drawing)
        && element.raw(Drawing) != stored
        && form.look_alikes.iter().any(|other| is_left(&other.values[Drawing]))
}

/// A page that asks to log in has an email field too.
pub fn is_in_other_form(form: &Form, element: Element) -> bool {
    if form.hints[Submit].is_empty() || !element.has(Submit) || form.hints[Submit] == element.raw(Submit) {
        return false;
    }
    // A field in a group of its own stands under its label first.
    let title = |section: &Value| {
        section.gists().iter().copied().find(|&gist| gist != element.caption().words().gist)
    };
    let logs_in = |submit: &Words, section: &Value| {
        submit.concepts.has("log-in") || section.words().concepts.has("log-in")
    };
    let section = Value::new(&*form.hints[Section], Section);
    title(&section) != title(element.get(Section))
        && logs_in(&Words::of(&form.hints[Submit]), &section)
            != logs_in(element.get(Submit).words(), element.get(Section))
}

/// A heading may be reworded, but a row with another name is another row.
fn is_contradicted(anchor: &Anchor, form: &Form, target: &Target, element: Element) -> bool {
    if anchor.holds(element) {
        return false;
    }
    if anchor.hash.is_some() {
        // What an attribute told apart, a redesign may have taken away. Then the look-alikes decide.
        let is_attribute = matches!(anchor.source, Id | Name | TestId | Container | Link | Title);
        let has_same_pattern = element.get(anchor.source).general() == anchor.text;
        let is_in_caption = matches!(anchor.source, Text | Label) && {
            let numbers = target.get(anchor.source).words().numbers;
            numbers != 0 && numbers == element.caption().words().numbers
        };
        return if is_attribute { has_same_pattern } else { !is_in_caption };
    }
    let is_same_record = form.key.as_ref().is_some_and(|key| key.is_held_by(element));
    let wanted = Words::of(&anchor.text).hashes;
    let is_around = |word: &u32| {
        [Row, Section, Lead, Column, Label, Text, Container, Id, Name]
            .iter()
            .any(|&property| element.get(property).words().has(*word))
    };
    let is_own = |word: &&u32| {
        let mut others = form
            .look_alikes
            .iter()
            .map(|other| &other.values)
            .filter(|other| other[anchor.source] != form.hints[anchor.source]);
        !others.any(|other| Words::of(&other[anchor.source]).has(**word))
    };
    match anchor.source {
        _ if is_same_record || target.is_translated => false,
        Row if element.has(Column) => {
            !wanted.iter().all(|&word| element.get(Row).words().has(word))
                || is_longer_name(anchor, target, element)
        }
        Column if element.has(Column) => {
            let found = element.get(Column).words();
            !wanted.iter().all(|&word| found.has(word))
                && !found.hashes.iter().all(|word| wanted.contains(word))
        }
        Column if form.hints[Role].ends_with("cell") && element.raw(Role).ends_with("cell") => true,
        Row => !wanted.iter().all(is_around) || is_longer_name(anchor, target, element),
        Lead if matches!(form.kind(), Kind::Field | Kind::Toggle) => {
            element.has(Lead) && !element.has(Label) && !wanted.iter().all(is_around)
        }
        Section | Lead | Column => {
            element.has(anchor.source)
                && !wanted.iter().filter(is_own).any(is_around)
                && !wanted.iter().all(is_around)
        }
        _ => false,
    }
}

/// "Ann Lee" is not "Ann", nor "Plan (copy)" "Plan", unless two cells have only been joined.
fn is_longer_name(anchor: &Anchor, target: &Target, element: Element) -> bool {
    let (cells, stored) = (element.get(Row).general(), target.get(Row).words());
    let extends = |cell: &str| {
        cell.contains(&anchor.text) && Words::of(cell).hashes.iter().any(|&word| !stored.has(word))
    };
    cells.split(SEPARATOR).any(extends)
}

/// "Ridge 2 tent" is not "Ridge 3 tent". A number at the end of a name may be fresh test data, until two rows differ in it.
pub fn has_another_model_number(form: &Form, element: Element) -> bool {
    form.anchors
        .iter()
        .filter(|anchor| anchor.source == Row && anchor.hash.is_none() && anchor.text.contains(NUMBER))
        .any(|anchor| {
            let name_in = |row: &Value| Some(row.parts().nth(anchor.position_in(row)?)?.to_owned());
            let Some(stored) = name_in(&Value::new(&*form.hints[Row], Row)) else { return false };
            let is_the_same = |other: Element| {
                name_in(other.get(Row)).map(|name| Words::of(&name).numbers == Words::of(&stored).numbers)
            };
            let words: Vec<&str> = stored.split(' ').collect();
            let is_word = |word: &str| word.chars().all(char::is_alphabetic);
            let is_model = words.windows(3).any(|three| {
                is_word(three[0])
                    && three[1].len() <= 2
                    && three[1].parse::<u8>().is_ok()
                    && is_word(three[2])
            });
            is_the_same(element) == Some(false)
                && (is_model || element.page.candidates().any(|other| is_the_same(other) == Some(true)))
        })
}

/// Whether the row's name now stands in another column, with another name where it stood.
pub fn is_named_elsewhere_in_row(form: &Form, element: Element) -> Option<usize> {
    let (stored, found) = (Value::new(&*form.hints[Row], Row), element.get(Row));
    let anchor = form.anchors.iter().find(|anchor| anchor.source == Row)?;
    let (was, is) = (anchor.position_in(&stored)?, anchor.position_in(found)?);
    let is_new_name = |cell: &str| is_name(cell) && !stored.gists().contains(&Words::of(cell).gist);
    (was != is && found.parts().nth(was).is_some_and(is_new_name)).then_some(was)
}

/// Whether a remembered row still has its name in that column, so that the columns have not just moved.
fn columns_are_as_before(form: &Form, element: Element, column: usize) -> bool {
    let name_of = |row: &Value| row.gists().get(column).copied();
    let names: Vec<_> = form
        .look_alikes
        .iter()
        .map(|other| &other.values)
        .filter(|other| other[Row] != form.hints[Row])
        .filter_map(|other| name_of(&Value::new(&*other[Row], Row)))
        .collect();
    element
        .page
        .flagged(Flags::RECORD)
        .any(|row| name_of(row.get(Row)).is_some_and(|name| names.contains(&name)))
}
