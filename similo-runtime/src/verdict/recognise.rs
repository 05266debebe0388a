//! Tells an unchanged control from its identity alone, without scoring.

use super::contradiction::is_in_other_form;
use super::home::other_home;
use super::records::{has_another_model_number, is_named_elsewhere_in_row};
use super::wording::{is_another_numbered_field, outcome_changed};
use crate::fingerprint::Property::{self, *};
use crate::fingerprint::mask::TOKEN;
use crate::fingerprint::{Element, Fingerprint, Page, Reading};

/// The one element that is plainly this form. The page need only hold the elements that fit it.
pub fn recognise<'a>(form: &Fingerprint, page: &'a Page) -> Option<Element<'a>> {
    if form.in_frame != page.in_frame {
        return None;
    }
    let fitting: Vec<_> = twins(form, page).collect();
    let element = match (&fitting[..], form.place) {
        (_, Some(place)) => *fitting.get(place.nth.checked_sub(1)?).filter(|_| fitting.len() == place.of)?,
        ([only], None) => *only,
        // Twins that came after the capture are told apart by the hints.
        (_, None) => {
            let mut at_home = fitting
                .iter()
                .filter(|&&element| same_gist(form, element, &[Section, Row, Region, Column, Container]));
            at_home.next().copied().filter(|_| at_home.next().is_none())?
        }
    };
    let is_same_record = form.key.as_ref().is_none_or(|key| key.is_held_by(element))
        && is_named_elsewhere_in_row(form, element).is_none()
        && !is_another_numbered_field(form, element)
        && other_home(form, element).is_none();
    let is_sure = form.identity.is_distinctive() || is_as_it_was(form, element);
    (is_same_record && is_sure && !outcome_changed(form, element) && !is_in_other_form(form, element))
        .then_some(element)
}

/// Whether a control known only by its caption stands in another section than it did. It may be shared by
/// many sections, or its own may be still to render.
pub fn has_strayed(form: &Fingerprint, element: Element) -> bool {
    let is_named = [TestId, Id, Name, Link].into_iter().any(|property| form.identity.is_named_by(property));
    let is_in_section = ["/section/", "/fieldset/"].iter().any(|tag| form.hints[Lineage].contains(tag));
    let stored = Reading::new(&*form.hints[Section], Section);
    let is_under_another = stored
        .gists()
        .first()
        .is_some_and(|title| element.has(Section) && !element.get(Section).gists().contains(title));
    let holds_data = stored.parts().next().is_some_and(|title| title.contains(TOKEN));
    form.kind().is_control()
        && !holds_data
        && is_in_section
        && !is_named
        && form.anchors.is_empty()
        && is_under_another
}

/// The elements that the form's anchors and place were chosen to tell apart.
fn twins<'a>(form: &Fingerprint, page: &'a Page) -> impl Iterator<Item = Element<'a>> {
    let is_distinctive = form.identity.is_distinctive();
    let is_alike = move |element: Element| {
        is_distinctive
            || element.raw(Lineage) == form.hints[Lineage]
            || element.get(Class).masked() == form.hints[Class]
    };
    page.candidates().filter(move |&element| {
        element.raw(Tag) == form.identity.0[Tag]
            && is_alike(element)
            && form.fits(element)
            && !has_another_model_number(form, element)
    })
}

/// An element with no name of its own is only known by where it stands and what it looks like.
fn is_as_it_was(form: &Fingerprint, element: Element) -> bool {
    let is_kept = |property| form.hints[property].is_empty() || same_gist(form, element, &[property]);
    let has_classes = form.hints[Class]
        .split(' ')
        .all(|class| class.is_empty() || element.get(Class).masked().split(' ').any(|other| other == class));
    let says_the_same =
        Reading::new(&*form.hints[Text], Text).words().gist != 0 && same_gist(form, element, &[Text]);
    let is_in_place = element.raw(Lineage) == form.hints[Lineage];
    let is_marked = !form.anchors.is_empty() || !form.hints[Class].is_empty() || is_kept(Section);
    let is_pictured_alike =
        is_kept(Icon) && (form.hints[Drawing].is_empty() || form.hints[Drawing] == element.raw(Drawing));
    // A labelled number is the same one in any style.
    let is_labelled = [Lead, Column].into_iter().any(|property| !form.hints[property].is_empty());
    let is_same_value = is_labelled && (same_gist(form, element, &[Text]) || !form.hints[Column].is_empty());
    let stands_as_before = is_in_place && is_marked && is_kept(Lead) && is_kept(Column);
    is_pictured_alike
        && if has_classes { says_the_same || stands_as_before } else { stands_as_before && is_same_value }
}

fn same_gist(form: &Fingerprint, element: Element, properties: &[Property]) -> bool {
    properties.iter().all(|&property| {
        let stored = Reading::new(&*form.hints[property], property);
        let found = element.get(property);
        stored.is_empty() == found.is_empty() && found.gists().starts_with(stored.gists())
    })
}
