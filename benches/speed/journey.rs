//! A suite of whole journeys through a single-page app, as users run it.

use std::path::Path;
use std::time::Duration;

use tiny_http::{Header, Response, Server};

use crate::Result;
use crate::measure::{Pair, timed_now};
use crate::suite::{CHECKOUT, ours, shell, write_project};

const TESTS: usize = 12;
const WORKERS: usize = 2;
const ROUNDS: usize = 7;
const FETCH: Duration = Duration::from_millis(15);

fn serve() -> Result<String> {
    let server = Server::http("127.0.0.1:0").map_err(|cause| cause.to_string())?;
    let address = format!("http://{}/", server.server_addr());
    std::thread::spawn(move || {
        for request in server.incoming_requests() {
            std::thread::spawn(move || {
                let (body, kind) = if request.url().starts_with("/api/") {
                    std::thread::sleep(FETCH);
                    ("{}", "application/json")
                } else {
                    (include_str!("fixture/journey.html"), "text/html; charset=utf-8")
                };
                let kind = Header::from_bytes("Content-Type", kind).expect("a valid header");
                request.respond(Response::from_string(body).with_header(kind)).ok();
            });
        }
    });
    Ok(address)
}

/// `elsewhere` runs it under nextest and in Firefox. For a Grid, run the benchmark inside `scripts/with-grid`.
pub fn run(folder: &Path, elsewhere: bool) -> Result<()> {
    write_project(folder, "journey", &ours(), include_str!("fixture/journey.rs"), TESTS)?;
    let tools = if elsewhere { "cargo-nextest firefox geckodriver" } else { "" };
    shell(Path::new(CHECKOUT), &format!("scripts/install chromium node-tools {tools}"))?;
    let marina = serve()?;
    let variables = format!(
        "export MARINA={marina} TESTS={TESTS} WORKERS={WORKERS} RUST_TEST_THREADS={WORKERS} NEXTEST_TEST_THREADS={WORKERS} \
         BROWSER=$(command -v chromium-headless-shell) CARGO_BUILD_BUILD_DIR={}/speed PATH=$PATH:{CHECKOUT}/target/tools/bin; test -n \"$SIMILO_WEBDRIVER_URL\" || export SIMILO_BROWSER=$BROWSER",
        env!("CARGO_TARGET_TMPDIR")
    );
    let project = folder.join("journey");
    let run = |command: &str| shell(&project, &format!("{variables}; {command}"));
    let profile = if cfg!(debug_assertions) { "" } else { "--release" };
    let (test, playwright) =
        (format!("cargo test {profile}"), format!("node {CHECKOUT}/benches/speed/fixture/journey.mjs"));
    run(&test)?;
    let healing = format!(
        "MARINA={marina}?design=2 {test} && test $(ls locators/*.new | wc -l) = 9 && rm locators/*.new"
    );
    let comparisons = match elsewhere {
        false => vec![
            ("against Playwright", test.clone(), &playwright),
            ("nine heals pending, against none", healing, &test),
        ],
        true => vec![
            ("under nextest, against Playwright", format!("cargo nextest run {profile}"), &playwright),
            (
                "in Firefox, against Playwright's Chromium",
                format!("SIMILO_BROWSER=firefox {test}"),
                &playwright,
            ),
        ],
    };
    for (name, ours, baseline) in comparisons {
        let mut pair = Pair::default();
        for _ in 0..ROUNDS {
            timed_now(&mut pair.ours, || run(&ours))?;
            timed_now(&mut pair.baseline, || run(baseline))?;
        }
        pair.print(&format!("{TESTS} journeys, {name}"));
    }
    Ok(())
}
