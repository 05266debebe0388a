//! How fast each feature is, as a ratio to a baseline measured beside it. `docs/speed.md` has the figures.

mod actions;
#[path = "../accuracy/corpus.rs"]
#[allow(dead_code)]
mod corpus;
mod journey;
mod locating;
mod measure;
mod scoring;
#[path = "../accuracy/sites.rs"]
#[allow(dead_code)]
mod sites;
mod suite;

use std::path::PathBuf;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "\
cargo bench --bench speed [--profile dev] -- [--pages DIR] [--sites DIR] [PART...]

  PART          journey, elsewhere, actions, locate, scale, heal, scoring, suite or build; all if none is named
  --pages DIR   the page corpus, for heal; ../shared/corpus/pages if that is there
  --sites DIR   the Similo benchmark, for scoring; ../shared/corpus/sites if that is there";
const PARTS: [&str; 9] =
    ["journey", "elsewhere", "actions", "locate", "scale", "heal", "scoring", "suite", "build"];

fn main() {
    if let Err(error) = run() {
        eprintln!("error: {error}");
        std::process::exit(2);
    }
}

fn run() -> Result<()> {
    use lexopt::Arg::{Long, Value};
    let beside =
        |folder: &str| Some(PathBuf::from("../shared/corpus").join(folder)).filter(|path| path.is_dir());
    let (mut pages, mut sites, mut parts) = (beside("pages"), beside("sites"), Vec::new());
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        match argument {
            Long("pages") => pages = Some(parser.value()?.into()),
            Long("sites") => sites = Some(parser.value()?.into()),
            Long("bench") => {}
            Value(part) if PARTS.iter().any(|known| part == *known) => parts.push(part),
            other => return Err(format!("{}\n\n{USAGE}", other.unexpected()).into()),
        }
    }
    let scratch = tempfile::tempdir()?;
    // SAFETY: no other thread has started. The variables keep captures quiet and out of the checkout.
    unsafe {
        std::env::set_var("INSTA_WARNINGS_FILE", scratch.path().join("said.txt"));
        std::env::set_var("INSTA_UPDATE", "unseen");
        std::env::set_var("CARGO_TARGET_DIR", scratch.path());
        std::env::set_var("SIMILO_LOCATORS", scratch.path().join("locators"));
    }
    println!("{} profile, medians in ms", if cfg!(debug_assertions) { "dev" } else { "release" });
    println!("{:<58}{:>10}{:>10}{:>9}", "", "ours", "baseline", "ratio");
    for part in PARTS.into_iter().filter(|part| parts.is_empty() || parts.iter().any(|named| named == part)) {
        match (part, &pages, &sites) {
            ("journey" | "elsewhere", ..) => journey::run(&scratch.path().join(part), part == "elsewhere")?,
            ("actions", ..) => actions::run(scratch.path())?,
            ("locate", ..) => {
                locating::features(scratch.path());
                locating::pictures(scratch.path());
            }
            ("scale", ..) => locating::scale(scratch.path()),
            ("heal", Some(pages), _) => locating::corpus(&corpus::read(pages)?),
            ("scoring", _, Some(sites)) => scoring::run(&sites::read(sites)?),
            ("suite", ..) => suite::run(&scratch.path().join("suite"))?,
            ("build", ..) => suite::cold_build(&scratch.path().join("build"))?,
            _ => println!("{part} needs its corpus; see --help"),
        }
    }
    Ok(())
}
