//! Heals against false heals on the releases, as the threshold moves.

use crate::pages::ReadCase;
use crate::table::Tally;
use crate::trial::Trial;

/// Right of 479 present and false heals of 549 gone, measured on the same corpus at each tool's defaults.
const PEERS: [(&str, f32, f32); 4] = [
    ("Similo2-JS 1.1.0", 378.0, 549.0),
    ("Relocator, no LLM", 227.0, 114.0),
    ("Scrapling 0.5", 274.0, 490.0),
    ("the old XPath", 21.0, 12.0),
];

/// The peers were not run on these, so the curve leaves them out too.
const WITHOUT_PEERS: [&str; 6] =
    ["gentelella", "graphiql", "mlflow", "node-red-de", "optuna-dashboard", "tinymce"];

pub fn draw(cases: &[ReadCase], trials: &[Trial], threshold: f32) -> String {
    let point = |healed: f32, false_heals: f32| (60.0 + 560.0 * false_heals, 340.0 - 320.0 * healed);
    let at_threshold = |threshold: f32| {
        let mut tally = Tally::default();
        let releases = cases
            .iter()
            .zip(trials)
            .filter(|(read, _)| !read.case.is_trap() && !WITHOUT_PEERS.contains(&&*read.case.application));
        for (variant, judged) in releases.flat_map(|(read, trial)| read.variants.iter().zip(&trial.variants))
        {
            tally.count(variant.is_present, judged.answer_at(threshold));
        }
        point(
            tally.right as f32 / tally.present.max(1) as f32,
            tally.false_heals as f32 / tally.gone.max(1) as f32,
        )
    };
    let mut svg = vec![
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 390" font-family="sans-serif" font-size="13">"#.to_owned(),
        r#"<rect width="640" height="390" fill="white"/>"#.into(),
        r#"<text x="340" y="380" text-anchor="middle">false heals, of controls that are gone</text>"#.into(),
        r#"<text transform="translate(16 180) rotate(-90)" text-anchor="middle">right, of controls that are there</text>"#.into(),
    ];
    for percent in (0..=100).step_by(20) {
        let (x, y) = point(percent as f32 / 100.0, percent as f32 / 100.0);
        svg.push(format!(r##"<path d="M{x:.0} 20V340M60 {y:.0}H620" stroke="#ddd"/>"##));
        svg.push(format!(r#"<text x="{x:.0}" y="358" text-anchor="middle">{percent}%</text><text x="55" y="{y:.0}" dy="4" text-anchor="end">{percent}%</text>"#));
    }
    let curve: Vec<_> = (0..100)
        .map(|step| at_threshold(step as f32 / 100.0))
        .map(|(x, y)| format!("{x:.1},{y:.1}"))
        .collect();
    svg.push(format!(
        r##"<polyline points="{}" fill="none" stroke="#c2185b" stroke-width="2"/>"##,
        curve.join(" ")
    ));
    let peers =
        PEERS.map(|(name, right, false_heals)| (name, point(right / 479.0, false_heals / 549.0), "#555"));
    for (name, (x, y), colour) in peers.into_iter().chain([(
        "similo-test, at the default threshold",
        at_threshold(threshold),
        "#c2185b",
    )]) {
        let (dx, anchor) = if x > 400.0 { (-9, "end") } else { (9, "start") };
        svg.push(format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="5" fill="{colour}"/><text x="{x:.0}" y="{y:.0}" dx="{dx}" dy="14" text-anchor="{anchor}">{name}</text>"#));
    }
    svg.join("\n") + "\n</svg>\n"
}
