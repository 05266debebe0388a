//! Ranking one target's candidates, against the paper's formula for every pair.

use similo_runtime::fingerprint::Property::*;
use similo_runtime::fingerprint::{Rect, Values};
use similo_runtime::matching::{Profile, Rarity, Scorer, Target};

use crate::measure::{Pair, timed_now};
use crate::sites::{Site, page_of};

pub fn run(sites: &[Site]) {
    let weights = Profile::Default.weights();
    let (mut warm, mut cold) = (Pair::default(), Pair::default());
    for site in sites {
        let candidates: Vec<_> =
            site.candidates.iter().map(|candidate| (candidate.values(), candidate.rect())).collect();
        for case in &site.cases {
            let target = (case.target.masked(), case.target.rect());
            let best = |page, rarity| {
                let mut scorer = Scorer::new(Target::new(&target.0, target.1), page, rarity, &weights);
                scorer.rank(page.candidates()).next(&scorer).map(|best| best.element.index)
            };
            let pruned = timed_now(&mut warm.ours, || best(&site.page, &site.rarity));
            let unread = page_of(&site.candidates);
            timed_now(&mut cold.ours, || {
                let rarity = Rarity::of(&unread);
                let mut scorer = Scorer::new(Target::new(&target.0, target.1), &unread, &rarity, &weights);
                scorer.rank(unread.candidates()).next(&scorer).is_some()
            });
            timed_now(&mut warm.baseline, || {
                candidates.iter().map(|candidate| paper(&target, candidate)).fold(0.0, f64::max)
            });

            let mut scorer =
                Scorer::new(Target::new(&target.0, target.1), &site.page, &site.rarity, &weights);
            let scored = site.page.candidates().map(|element| (scorer.score(element), element.index));
            assert_eq!(
                pruned,
                scored.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, index)| index),
                "pruning changed the best"
            );
        }
    }
    cold.baseline.clone_from(&warm.baseline);
    warm.print("scoring one target");
    cold.print("scoring one target, and splitting the page's words first");
}

fn paper((a, here): &(Values, Rect), (b, there): &(Values<String>, Rect)) -> f64 {
    let both = |property, compare: fn(&str, &str) -> f64| {
        if a[property].is_empty() || b[property].is_empty() {
            0.0
        } else {
            compare(&a[property], &b[property])
        }
    };
    let equal = |a: &str, b: &str| f64::from(a.eq_ignore_ascii_case(b));
    let edit = |a: &str, b: &str| {
        let letters = |text: &str| text.chars().filter(|c| c.is_alphanumeric()).collect::<String>();
        strsim::normalized_levenshtein(&letters(a), &letters(b))
    };
    let words = |a: &str, b: &str| {
        a.split(' ').filter(|word| b.split(' ').any(|other| other == *word)).count() as f64
            / a.split(' ').count() as f64
    };
    let ratio = |a: f32, b: f32| f64::from(a.min(b) / a.max(b).max(1e-6));
    let strong =
        both(Tag, equal) + both(Id, equal) + both(Name, equal) + both(Text, edit) + both(Neighbours, words);
    let weak: f64 = [Class, Link, Alt, Path, IdPath].into_iter().map(|property| both(property, edit)).sum();
    let place = f64::from((100.0 - (here.x - there.x).hypot(here.y - there.y)).max(0.0) / 100.0);
    let sizes = ratio(here.width * here.height, there.width * there.height)
        + ratio(here.width * there.height, there.width * here.height);
    1.5 * strong + 0.5 * (weak + both(Role, equal) + place + sizes)
}
