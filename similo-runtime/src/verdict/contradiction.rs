//! Evidence that an element is another control, which no amount of likeness outweighs.

use super::home::other_home;
use super::records::*;
use super::wording::*;
use crate::fingerprint::Property::*;
use crate::fingerprint::words::Words;
use crate::fingerprint::{Anchor, Element, Fingerprint, Kind, Reading, Values, is_in_dialog};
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
pub fn objection(
    form: &Fingerprint,
    target: &Target,
    element: Element,
    may_toggle: bool,
) -> Option<Objection> {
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
    let swapped = other_action(ours.words(), theirs.words());
    swapped
        .map(|(stored, found)| Objection::OtherAction { stored, found })
        .or_else(|| grave_action_gained(target, theirs.words()).map(Objection::GraveAction))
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
fn shows_another_picture(form: &Fingerprint, target: &Target, element: Element) -> bool {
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
pub fn is_in_other_form(form: &Fingerprint, element: Element) -> bool {
    if form.hints[Submit].is_empty() || !element.has(Submit) || form.hints[Submit] == element.raw(Submit) {
        return false;
    }
    // A field in a group of its own stands under its label first.
    let title = |section: &Reading| {
        section.gists().iter().copied().find(|&gist| gist != element.caption().words().gist)
    };
    let logs_in = |submit: &Words, section: &Reading| {
        submit.concepts.has("log-in") || section.words().concepts.has("log-in")
    };
    let section = Reading::new(&*form.hints[Section], Section);
    title(&section) != title(element.get(Section))
        && logs_in(&Words::of(&form.hints[Submit]), &section)
            != logs_in(element.get(Submit).words(), element.get(Section))
}
