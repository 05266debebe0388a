//! Whole projects as users run them: a suite of small tests, and its first build.

#[path = "../../examples/shop/mod.rs"]
mod shop;

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::Result;
use crate::measure::{Pair, timed_now};

pub const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");
const TESTS: usize = 40;
const ROUNDS: usize = 3;

pub fn ours() -> String {
    format!("similo-test = {{ path = {CHECKOUT:?} }}")
}

/// `source` has a macro `test!` that makes one test.
pub fn write_project(
    folder: &Path,
    name: &str,
    dependencies: &str,
    source: &str,
    tests: usize,
) -> Result<()> {
    let project = folder.join(name);
    fs::create_dir_all(project.join("tests"))?;
    let manifest = format!(
        "[package]\nname = \"{name}\"\nedition = \"2024\"\n[workspace]\n[dev-dependencies]\n{dependencies}\n"
    );
    fs::write(project.join("Cargo.toml"), manifest)?;
    fs::copy(Path::new(CHECKOUT).join("Cargo.lock"), project.join("Cargo.lock"))?;
    let tests: String = (0..tests).map(|number| format!("test!(test_{number});\n")).collect();
    Ok(fs::write(project.join("tests/suite.rs"), [source, &tests].concat())?)
}

/// Writes a project that uses similo-test, and one that uses thirtyfour and tokio alone.
fn write_projects(folder: &Path, tests: usize) -> Result<()> {
    let plain = "thirtyfour = \"0.38\"\ntokio = { version = \"1\", features = [\"macros\", \"rt\"] }";
    write_project(folder, "ours", &ours(), include_str!("fixture/ours.rs"), tests)?;
    write_project(folder, "plain", plain, include_str!("fixture/plain.rs"), tests)
}

pub fn shell(folder: &Path, line: &str) -> Result<String> {
    let mut command = Command::new("sh");
    command
        .args(["-c", line])
        .current_dir(folder)
        .env_remove("SIMILO_LOCATORS")
        .env_remove("CARGO_TARGET_DIR");
    let output = command.output()?;
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    if output.status.success() {
        Ok(printed.trim().into())
    } else {
        Err(format!("`{line}` failed:\n{printed}").into())
    }
}

pub fn run(folder: &Path) -> Result<()> {
    write_projects(folder, TESTS)?;
    shell(Path::new(CHECKOUT), "scripts/install chromium cargo-nextest")?;
    let port = std::net::TcpListener::bind("127.0.0.1:0")?.local_addr()?.port();
    let profile = if cfg!(debug_assertions) { "" } else { "--release" };
    let variables = format!(
        "export SHOP={} DRIVER=http://127.0.0.1:{port} CARGO_BUILD_BUILD_DIR={}/speed",
        shop::start(),
        env!("CARGO_TARGET_TMPDIR")
    );
    let run = |project: &str, browser: &str, command: &str| {
        let browser = format!("export BROWSER=$(command -v {browser}); export SIMILO_BROWSER=$BROWSER");
        // The driver has a process group of its own, as Debian's headless shell outlives its session.
        let (start, end) = match project {
            "plain" => (
                format!("TMPDIR=$PWD setsid chromedriver --port={port} >/dev/null 2>&1 & driver=$!"),
                "kill -s KILL -- -$driver;",
            ),
            _ => (":".into(), ""),
        };
        shell(
            &folder.join(project),
            &format!("{variables}; {browser}; {start}; {command}; status=$?; {end} exit $status"),
        )
    };
    let (shell, full) = ("chromium-headless-shell", "chromium");
    let (test, nextest) = (format!("cargo test {profile}"), format!("cargo nextest run {profile}"));
    run("ours", shell, &test)?;
    run("plain", shell, &test)?;
    for (name, ours, baseline) in [
        ("cargo test, against a new Chromium each", (shell, &test), ("plain", full, &test)),
        ("cargo test, both on the headless shell", (shell, &test), ("plain", shell, &test)),
        ("cargo test, both on Chromium", (full, &test), ("plain", full, &test)),
        ("nextest, against a new Chromium each", (shell, &nextest), ("plain", full, &nextest)),
        ("nextest, both on the headless shell", (shell, &nextest), ("plain", shell, &nextest)),
    ] {
        let mut pair = Pair::default();
        for _ in 0..ROUNDS {
            timed_now(&mut pair.ours, || run("ours", ours.0, ours.1))?;
            timed_now(&mut pair.baseline, || run(baseline.0, baseline.1, baseline.2))?;
        }
        pair.print(&format!("{TESTS} tests, {name}"));
    }
    Ok(())
}

pub fn cold_build(folder: &Path) -> Result<()> {
    write_projects(folder, 1)?;
    let mut pair = Pair::default();
    for (project, is_ours) in [("ours", true), ("plain", false)] {
        shell(&folder.join(project), "cargo fetch")?;
        timed_now(pair.side(is_ours), || shell(&folder.join(project), "cargo test --no-run"))?;
    }
    pair.print("cold build of a first test, once each");
    Ok(())
}
