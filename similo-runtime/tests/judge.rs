//! The judge's reasons, on pages made of plain values.

use similo_runtime::fingerprint::Property::{self, *};
use similo_runtime::fingerprint::{Flags, Page, Rect, Values};
use similo_runtime::matching::Rarity;
use similo_runtime::verdict::{Matcher, Model, Question, Verdict, Witness, capture, judge};

/// Its properties, and its flags beside being a candidate.
type Element = (Vec<(Property, &'static str)>, u32);

fn button(text: &'static str, more: &[(Property, &'static str)], flags: u32) -> Element {
    (
        [&[(Tag, "button"), (Role, "button"), (Text, text), (Lineage, "/html/body/button")], more].concat(),
        flags,
    )
}

fn heading(text: &'static str) -> Element {
    (vec![(Tag, "h1"), (Role, "heading"), (Text, text)], 0)
}

fn page(elements: &[Element]) -> Page {
    let described = elements.iter().enumerate().map(|(at, (values, _))| {
        let value =
            |property| values.iter().rfind(|(other, _)| *other == property).map_or("", |(_, value)| *value);
        (Values::from_fn(value), Rect { x: 0.0, y: 40.0 * at as f32, width: 80.0, height: 24.0 }, None)
    });
    let mut page = Page::from_values(described);
    for (node, (_, flags)) in page.nodes.iter_mut().zip(elements) {
        node.flags.0 = if flags & Flags::HIDDEN == 0 { Flags::CANDIDATE } else { Flags::IN_SCOPE }
            | Flags::OWN_TEXT
            | flags;
    }
    page
}

/// Captures the first element of the old page, and says what the judge makes of the new one, and why.
fn reason(old: &[Element], new: &Page, question: Question) -> String {
    let (old, model) = (page(old), Model::default());
    let stored = [capture(
        &Matcher { page: &old, model: &model, rarity: &Rarity::of(&old), wants: None },
        old.element(0),
        false,
    )];
    let rarity = Rarity::of(new);
    match judge(&Question { fingerprints: &stored, ..question }, new, &model, || &rarity) {
        Verdict::Unchanged { elements, .. } => format!("Unchanged {}", elements[0].index),
        Verdict::Changed { elements, change, .. } => format!("{change:?} {}", elements[0].index),
        Verdict::NeedsSurvey => "NeedsSurvey".into(),
        Verdict::Missing { why, assessment, .. } => {
            let objection = assessment
                .others
                .first()
                .and_then(|other| other.objection.as_ref())
                .map(|it| format!("{it:?}"));
            format!("{why:?} {}", objection.unwrap_or_default().split(['(', ' ']).next().unwrap())
                .trim()
                .into()
        }
    }
}

fn by(by: Witness) -> Question<'static> {
    Question { by, ..Question::default() }
}

const SELECTED: u32 = Flags::SELECTED;
const IN_BEDS: (Property, &str) = (Home, "group: Beds");
const IN_POTS: (Property, &str) = (Home, "group: Pots");

#[test]
fn each_way_of_being_the_control_has_its_reason() {
    let old = [button("Save", &[IN_BEDS], 0), button("Print", &[], 0)];
    let capturing = Question { is_capturing: true, ..Question::default() };
    for (new, question, expected) in [
        (vec![button("Save", &[IN_BEDS], 0)], by(Witness::None), "Unchanged 0"),
        (vec![button("Save", &[IN_POTS], SELECTED)], by(Witness::Captured), "Unchanged 0"),
        (vec![button("Save", &[IN_POTS], 0)], by(Witness::Captured), "Moved 0"),
        (vec![button("Save", &[IN_POTS], 0)], capturing, "Sighted 0"),
        (vec![button("Save changes", &[IN_BEDS], 0), button("Print", &[], 0)], by(Witness::None), "Healed 0"),
        (
            vec![button("Save", &[IN_BEDS], 0), button("Print", &[], SELECTED)],
            by(Witness::Captured),
            "Overruled 0",
        ),
        (vec![button("Save", &[IN_BEDS], 0), button("Print", &[], SELECTED)], by(Witness::State), "Chosen 1"),
        (
            vec![button("Save", &[IN_BEDS], Flags::BLOCKED), button("Save", &[IN_BEDS], 0)],
            by(Witness::None),
            "Unchanged 1",
        ),
    ] {
        assert_eq!(reason(&old, &page(&new), question), expected);
    }
}

#[test]
fn each_refusal_has_its_reason() {
    let row = |name| [(Row, name), (Home, "record: ")];
    let dialog = |home| [(Home, home), (Region, "dialog")];
    for (old, new, expected) in [
        (button("Save", &[], 0), button("Delete", &[], 0), "OtherAction"),
        (button("Subscribe", &[], 0), button("Unsubscribe", &[], 0), "Negated"),
        (button("Export bed", &[], 0), button("Export invoice", &[], 0), "OtherObject"),
        (button("Delete", &[], 0), button("Delete all", &[], 0), "OtherWord"),
        (button("Name", &[], 0), button("", &[(Role, "textbox"), (Label, "Name")], 0), "OtherKind"),
        (button("Delete", &row("Kale"), 0), button("Delete", &row("Leek"), 0), "OtherHome"),
        (
            button("OK", &dialog("dialog: Save bed?"), 0),
            button("OK", &dialog("dialog: Delete bed?"), 0),
            "OtherHome",
        ),
        (button("OK", &dialog("dialog: Save bed?"), 0), button("OK", &[], 0), "OutsideDialog"),
    ] {
        let reason = reason(&[old], &page(&[new]), by(Witness::None));
        assert!(reason.ends_with(expected), "{reason}, not {expected}");
    }
}

#[test]
fn absence_has_its_evidence() {
    let old = [button("Save", &[], 0), heading("Garden")];
    let seen = Question { seen_at: Some("/"), ..Question::default() };
    for (new, question, expected) in [
        (vec![heading("Garden")], by(Witness::None), "Absent"),
        (vec![heading("Garden"), button("Save", &[], Flags::HIDDEN)], by(Witness::None), "Hidden"),
        (vec![heading("Kitchen")], by(Witness::None), "OtherPage"),
        (vec![heading("Kitchen")], seen, "Absent"),
        (vec![heading("503 Service Unavailable")], seen, "ErrorPage"),
        (vec![(vec![(Tag, "input"), (Role, "textbox"), (Type, "password")], 0)], seen, "LoginPage"),
        (vec![heading("Garden"), button("Save", &[], 0)], by(Witness::Edited), "ByMissesIt"),
        (vec![(heading("Garden").0, SELECTED)], by(Witness::Captured), "BySelectsAnother"),
    ] {
        assert_eq!(reason(&old, &page(&new), question).split(' ').next(), Some(expected));
    }
}

#[test]
fn a_probe_never_says_more_than_that_nothing_has_changed() {
    let mut probe = page(&[button("Save changes", &[], 0)]);
    probe.is_survey = false;
    assert_eq!(reason(&[button("Save", &[], 0)], &probe, by(Witness::None)), "NeedsSurvey");
}
