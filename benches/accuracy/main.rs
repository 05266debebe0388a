//! How often the matcher is right. `docs/accuracy.md` has the method and the figures.

mod ablate;
mod baselines;
#[path = "../../tests/support/computed.rs"]
mod computed;
mod corpus;
mod fit;
mod image;
mod pages;
mod plot;
mod roles;
mod sites;
mod table;
mod trial;

use std::error::Error;
use std::path::PathBuf;

use rayon::prelude::*;
use serde_json::json;
use similo_runtime::matching::Profile;
use similo_runtime::verdict::Model;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const USAGE: &str = "\
cargo bench --bench accuracy -- [--pages DIR] [--sites DIR] [options]

  --pages DIR   a folder for each application, with its cases.jsonl and its pages
  --sites DIR   the Similo benchmark, one JSON file for each site
  --json        end with one line of JSON
  --misses      list each miss with its evidence
  --baselines   also try selectors, Similo and image matching on the pages
  --quick       judge the pages as read, without running `locate!` on each case too
  --shipped     use only the shipped weights, and leave no application out
  --ablate      say what each rule and signal is worth
  --roles       only compare roles and names with the browser's own
  --fit         fit the weights to all the cases, and write them into the source
  --plot FILE   draw heals against false heals as SVG";

#[derive(Default)]
struct Options {
    pages: Option<PathBuf>,
    sites: Option<PathBuf>,
    plot: Option<PathBuf>,
    json: bool,
    misses: bool,
    baselines: bool,
    quick: bool,
    shipped: bool,
    ablate: bool,
    roles: bool,
    fit: bool,
}

fn main() {
    if let Err(error) = options().and_then(|options| run(&options)) {
        eprintln!("error: {error}");
        std::process::exit(2);
    }
}

fn options() -> Result<Options> {
    use lexopt::Arg::Long;
    let (mut options, mut parser) = (Options::default(), lexopt::Parser::from_env());
    while let Some(argument) = parser.next()? {
        match argument {
            Long("pages") => options.pages = Some(parser.value()?.into()),
            Long("sites") => options.sites = Some(parser.value()?.into()),
            Long("plot") => options.plot = Some(parser.value()?.into()),
            Long("json") => options.json = true,
            Long("misses") => options.misses = true,
            Long("baselines") => options.baselines = true,
            Long("quick") => options.quick = true,
            Long("shipped") => options.shipped = true,
            Long("ablate") => options.ablate = true,
            Long("roles") => options.roles = true,
            Long("fit") => options.fit = true,
            Long("bench") => {}
            other => return Err(format!("{}\n\n{USAGE}", other.unexpected()).into()),
        }
    }
    Ok(options)
}

fn run(options: &Options) -> Result<()> {
    if options.pages.is_none() && options.sites.is_none() {
        println!("{USAGE}");
        return Ok(());
    }
    let sites = options.sites.as_deref().map(sites::read).transpose()?.unwrap_or_default();
    let cases = options.pages.as_deref().map(corpus::read).transpose()?.unwrap_or_default();
    let is_learning = !options.shipped || options.fit || options.ablate;
    let cases = if is_learning { corpus::in_both_directions(cases) } else { cases };
    let scratch = tempfile::tempdir()?;
    // SAFETY: no other thread has started. The variables keep a thousand heals quiet, and CI out of the way.
    unsafe {
        std::env::set_var("INSTA_WARNINGS_FILE", scratch.path().join("said.txt"));
        std::env::set_var("INSTA_UPDATE", "unseen");
        std::env::set_var("CARGO_TARGET_DIR", scratch.path());
        std::env::set_var("INSTA_WORKSPACE_ROOT", scratch.path());
        std::env::set_var("SIMILO_LOCATORS", scratch.path().join("locators"));
        std::env::remove_var("GITHUB_ACTIONS");
    }
    if options.roles {
        roles::print(&cases);
        return Ok(());
    }
    let read = pages::read(&cases, options, &scratch.path().join("locators"));
    let model = if options.fit { fit::fit(&read, &sites) } else { Model::default() };
    if options.fit {
        fit::write_into_source(&model)?;
    }
    if options.ablate {
        ablate::print(&read, &model);
    }
    let held_out = if options.shipped { None } else { fit::cross_validate(&read, &sites) };
    let mut summary = json!({});
    let (read, reversed) = read.split_at(read.partition_point(|read| !read.case.is_reversed));
    if !read.is_empty() {
        let shipped: Vec<_> = read
            .par_iter()
            .map(|case| trial::run(case, &model).with_located_answers(case, options.fit))
            .collect();
        summary["pages"] = json!({ "default": table::print("With the shipped weights", read, &shipped) });
        let left_out = held_out.as_ref().map(|held_out| held_out.trials.split_at(read.len()));
        if let Some((trials, backwards)) = left_out {
            summary["pages"]["held_out"] =
                table::print("With each application left out of the fit", read, trials);
            table::print_calibration(trials);
            table::print_thresholds(read, trials);
            summary["pages"]["reversed"] = table::print_reversed(reversed, backwards);
        }
        let trials = left_out.map_or(&shipped[..], |(trials, _)| trials);
        if options.misses {
            table::print_misses(read, trials);
        }
        if options.baselines {
            summary["pages"]["baselines"] = baselines::print(read, trials);
        }
        if let Some(path) = &options.plot {
            std::fs::write(path, plot::draw(read, trials, model.threshold))?;
        }
    }
    if !sites.is_empty() {
        let total: usize = sites.iter().map(|site| site.cases.len()).sum();
        summary["sites"] = json!({ "total": total });
        println!("\nSites: the best guess, of {total}\n{:<28}{:>16}{:>12}", "", "equals answer", "accepted");
        let mut rows: Vec<_> = [
            ("default", model.ranking.clone()),
            ("paper", Profile::Paper.weights()),
            ("similo2-js", Profile::Similo2Js.weights()),
        ]
        .map(|(name, weights)| {
            (
                name,
                sites
                    .iter()
                    .map(|site| site.guess(&weights, options.misses && name == "default"))
                    .sum::<sites::Guesses>(),
            )
        })
        .into();
        rows.extend(held_out.as_ref().map(|held_out| ("default_held_out", held_out.guesses)));
        for (name, guesses) in rows {
            println!("{name:<28}{:>16}{:>12}", guesses.exact, guesses.accepted);
            summary["sites"][name] = json!({ "exact": guesses.exact, "accepted": guesses.accepted });
        }
    }
    if options.json {
        println!("{summary}");
    }
    Ok(())
}
