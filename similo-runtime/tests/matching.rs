//! Seeded properties of the verdict, on pages made of plain values.

use fastrand::Rng;
use similo_runtime::fingerprint::Property::*;
use similo_runtime::fingerprint::{Fingerprint, Flags, Page, Rect, Values};
use similo_runtime::matching::{Profile, Rarity, Scorer, Target};
use similo_runtime::verdict::{Matcher, Model, Question, Verdict, capture, judge};

const VERBS: [&str; 8] = ["Save", "Delete", "Edit", "Export", "Approve", "Water", "Prune", "Harvest"];
const NAMES: [&str; 6] = ["Ann Lee", "Ann", "Bob", "Order 17", "Order 18", "cy@example.com"];
const SEEDS: std::ops::Range<u64> = 0..150;

/// With a number, to know it again after a shuffle.
type Control = (usize, Values<String>, Rect);

fn control(number: usize, text: &str, row: &str) -> Control {
    let values = Values::from_fn(|property| {
        match property {
            Tag | Role => "button",
            Text => text,
            Row => row,
            Class => "btn",
            Lineage => "/html/body/button",
            _ => "",
        }
        .into()
    });
    (
        number,
        values,
        Rect { x: 90.0 * (number % 3) as f32, y: 30.0 * (number / 3) as f32, width: 80.0, height: 24.0 },
    )
}

/// Rows of the same three buttons.
fn controls(random: &mut Rng) -> Vec<Control> {
    let (verbs, rows) = (random.choose_multiple(VERBS, 3), random.usize(2..=NAMES.len()));
    let cells = random
        .choose_multiple(NAMES, rows)
        .into_iter()
        .flat_map(|row| verbs.iter().map(move |verb| (*verb, row)));
    cells.enumerate().map(|(number, (verb, row))| control(number, verb, row)).collect()
}

fn page(controls: &[Control]) -> Page {
    let mut page = Page::from_values(controls.iter().map(|(_, values, rect)| (values.clone(), *rect, None)));
    page.nodes.iter_mut().for_each(|node| node.flags.0 |= Flags::OWN_TEXT);
    page
}

fn judged<T>(controls: &[Control], work: impl FnOnce(&Matcher) -> T) -> T {
    let page = page(controls);
    work(&Matcher { page: &page, model: &Model::default(), rarity: &Rarity::of(&page), wants: None })
}

fn form_of(controls: &[Control], target: usize) -> Fingerprint {
    judged(controls, |matcher| capture(matcher, matcher.page.element(target), false))
}

fn found(form: &Fingerprint, controls: &[Control]) -> Option<usize> {
    let question = Question { fingerprints: std::slice::from_ref(form), ..Question::default() };
    judged(controls, |matcher| match judge(&question, matcher.page, matcher.model, || matcher.rarity) {
        Verdict::Unchanged { elements, .. } | Verdict::Changed { elements, .. } => {
            Some(controls[elements[0].index].0)
        }
        _ => None,
    })
}

fn redesign(controls: &mut [Control], random: &mut Rng) {
    let (tag, ending) =
        (random.choice(["a", "button"]).unwrap(), random.choice(["", " now", " item"]).unwrap());
    for (_, values, rect) in controls {
        (values[Tag], values[Class]) = (tag.into(), "pill".into());
        values[Text].push_str(ending);
        rect.y += 40.0;
    }
}

#[test]
fn order_and_unrelated_additions_change_no_verdict() {
    let mut heals = 0;
    for seed in SEEDS {
        let mut random = Rng::with_seed(seed);
        let mut controls = controls(&mut random);
        let target = random.usize(..controls.len());
        let form = form_of(&controls, target);
        redesign(&mut controls, &mut random);
        if random.u8(..4) == 0 {
            controls.remove(target);
        }
        let verdict = found(&form, &controls);
        assert!(verdict.is_none_or(|number| number == target), "seed {seed}");
        heals += usize::from(verdict.is_some());
        random.shuffle(&mut controls);
        assert_eq!(found(&form, &controls), verdict, "seed {seed}, shuffled");
        for (at, text) in ["Imprint", "Careers", "Weather", "Recipes"].into_iter().enumerate() {
            let mut unrelated = control(90 + at, text, "");
            unrelated.1[Class] = "footnote".into();
            controls.insert(random.usize(..controls.len()), unrelated);
        }
        assert_eq!(found(&form, &controls), verdict, "seed {seed}, with additions");
    }
    assert!(heals > 80, "{heals}");
}

#[test]
fn deleting_one_of_several_look_alikes_never_heals_to_another() {
    for seed in SEEDS {
        let mut random = Rng::with_seed(seed);
        let mut controls = controls(&mut random);
        if random.u8(..4) == 0 {
            controls.iter_mut().for_each(|(_, values, _)| values[Row].clear());
        }
        let target = random.usize(..controls.len());
        let form = form_of(&controls, target);
        // The control goes, alone or with its row, and the rest slide into the gap.
        let places: Vec<Rect> = controls.iter().map(|(.., rect)| *rect).collect();
        let whole_row = random.bool();
        controls.retain(|(number, ..)| if whole_row { number / 3 != target / 3 } else { *number != target });
        controls.iter_mut().zip(places).for_each(|(control, place)| control.2 = place);
        if random.bool() {
            redesign(&mut controls, &mut random);
        }
        assert_eq!(found(&form, &controls), None, "seed {seed}");
    }
}

#[test]
fn pruning_gives_the_order_of_scoring_everything() {
    for (seed, profile) in
        SEEDS.zip([Profile::Default, Profile::Paper, Profile::Similo2Js].into_iter().cycle())
    {
        let mut random = Rng::with_seed(seed);
        let mut controls = controls(&mut random);
        let (_, values, rect) = random.choice(&controls).unwrap().clone();
        redesign(&mut controls, &mut random);
        let (page, weights) = (page(&controls), profile.weights());
        let rarity = Rarity::of(&page);
        let mut scorer = Scorer::new(Target::new(&values, rect), &page, &rarity, &weights);
        let mut expected: Vec<_> =
            page.candidates().map(|element| (scorer.score(element), element.index)).collect();
        expected.sort_by(|(a, _), (b, _)| b.total_cmp(a));
        let mut ranking = scorer.rank(page.candidates());
        let ranked: Vec<_> = std::iter::from_fn(|| ranking.next(&scorer))
            .map(|next| (next.score, next.element.index))
            .collect();
        assert_eq!(ranked, expected, "seed {seed}");
    }
}
