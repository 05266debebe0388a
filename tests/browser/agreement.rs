//! A probe gives the survey's answer, or leaves the answer to it.

use fastrand::Rng;
use similo::prelude::*;
use similo_runtime::fingerprint::{Fingerprint, Kind, Property};
use similo_runtime::page::{Look, Request, Survey, look};
use similo_runtime::settings::Settings;
use similo_runtime::verdict::{Matcher, Model, Question, Verdict, Witness, capture, judge};

use crate::stage::*;

const NAMES: [&str; 5] = ["Kale", "Leek", "Chard", "Bed 7", "Bed 8"];

fn part(random: &mut Rng) -> String {
    let (name, verb) =
        (random.choice(NAMES).unwrap(), random.choice(["Sow", "Sow", "Pull", "Sow all"]).unwrap());
    let state = random.choice(["", "", "", "", "hidden", "inert"]).unwrap();
    let control = match random.u8(..4) {
        0 => format!("<a href=#{verb}>{verb}</a>"),
        1 => format!("<label>{verb} <input></label>"),
        _ => format!("<button>{verb}</button>"),
    };
    match random.u8(..6) {
        0 => format!("<section {state}><h2>{name}</h2>{control}</section>"),
        1 => format!("<table {state}><tr><td>{name}<td>{control}<tr><td>Pea<td>{control}</table>"),
        2 => format!("<div role=dialog {state}><h2>{name}</h2>{control}</div>"),
        3 => format!("<div {state}><template shadowrootmode=open>{control}</template></div>"),
        4 => format!("<div id='{name}' {state}>{control}</div>"),
        _ => format!("<p {state}>{name} <b class=price>{}</b>", random.u8(..3)),
    }
}

/// Where the element is that passes without a review, or `None` if only a survey can tell.
fn answer(stored: &Fingerprint, by: Witness, look: &Look) -> Option<Option<String>> {
    let question = Question { fingerprints: std::slice::from_ref(stored), by, ..Question::default() };
    match judge(&question, &look.page, &Model::default(), || look.rarity()) {
        Verdict::Unchanged { elements, .. } => Some(Some(format!("{:?}", elements[0].node.rect))),
        Verdict::NeedsSurvey => None,
        _ => Some(None),
    }
}

#[test]
fn a_probe_and_a_survey_agree() {
    Stage::new().on("", async |tab| {
        let (settings, model, mut by_probe) = (Settings::default(), Model::default(), 0);
        for seed in 0..12 {
            let mut random = Rng::with_seed(seed);
            let mut parts: Vec<String> = (0..6).map(|_| part(&mut random)).collect();
            tab.show(&parts.concat()).await?;
            let old = look(tab.handle(), Request::default(), &settings).await?;
            let matcher = Matcher { page: &old.page, model: &model, rarity: old.rarity(), wants: None };
            let targets = old
                .page
                .candidates()
                .filter(|element| element.kind() != Kind::Content || element.raw(Property::Tag) == "b");
            let fingerprints: Vec<_> = targets.map(|element| capture(&matcher, element, false)).collect();
            parts[0] = part(&mut random);
            parts.push(part(&mut random));
            random.shuffle(&mut parts);
            tab.show(&parts.concat()).await?;
            for stored in &fingerprints {
                let by = By::Css(format!("section {}", stored.identity[Property::Tag]));
                let (by, witness) =
                    if random.bool() { (Some(&by), Witness::Captured) } else { (None, Witness::None) };
                let request = |survey| Request {
                    fingerprints: std::slice::from_ref(stored),
                    survey,
                    by,
                    ..Request::default()
                };
                let probed =
                    answer(stored, witness, &look(tab.handle(), request(Survey::Never), &settings).await?);
                let surveyed =
                    answer(stored, witness, &look(tab.handle(), request(Survey::Always), &settings).await?);
                assert!(
                    probed.is_none() || probed == surveyed,
                    "seed {seed}: {probed:?} and {surveyed:?} for {}",
                    stored.digest()
                );
                by_probe += usize::from(probed.is_some());
            }
        }
        assert!(by_probe > 25, "{by_probe}");
        Ok(())
    });
}
