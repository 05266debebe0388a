//! Settings, and machines that lack a browser or a driver.

use std::io::Write;

use serde_json::json;

use crate::project::*;
use crate::server::Server;

#[test]
fn the_environment_outranks_the_manifest_and_mistakes_are_named() {
    let project = Project::new();
    let manifest = project.read("Cargo.toml");
    let with = |setting: &str| project.write("Cargo.toml", manifest.replace("heal-delay = 0", setting));
    with("locators = \"tests/found\"").run("cargo test").passes();
    project.run("SIMILO_LOCATORS=other cargo test").passes();
    assert!(project.has("tests/found/nav/login-button.snap") && project.has("other/nav/login-button.snap"));
    project.run("SIMILO_TIMOUT=1 cargo test").fails().says("SIMILO_TIMOUT").says("did you mean `timeout`?");
    project.run("SIMILO_HEADED=maybe cargo test").fails().says("SIMILO_HEADED: expected true or false");
    with("view-port = 1").run("cargo test").fails().says("`view-port` under [package.metadata.similo]");
}

#[test]
fn a_missing_browser_says_how_to_install_one() {
    let project = Project::new();
    let output = project
        .run(&format!("PATH=/nowhere {} --include-ignored --exact first expects_a_panic", project.program()));
    output.fails().says("0 passed; 2 failed").says("found no Chrome").says("apt-get install chromium");
}

#[test]
fn a_missing_driver_is_fetched_to_match_the_browser() {
    let project = Project::new();
    let ask = |line: &str| project.run(line).passes().text.lines().last().unwrap().to_owned();
    let version = ask("chromedriver --version | cut -d' ' -f2");
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    archive
        .start_file("chromedriver-linux64/chromedriver", zip::write::SimpleFileOptions::default())
        .unwrap();
    writeln!(archive, "#!/bin/sh\nexec {} \"$@\"", ask("command -v chromedriver")).unwrap();
    let mirror = Server::start();
    let browser =
        ask("command -v chromium-headless-shell || command -v chromium || command -v google-chrome");
    let variables = format!(
        "PATH=$PWD/bin XDG_CACHE_HOME=$PWD/cache SIMILO_BROWSER={browser} SIMILO_DRIVER_MIRROR={}",
        mirror.address
    );
    let test = format!("{variables} {} --exact first", project.program());
    project.run(&test).fails().says("found no chromedriver on PATH, and cannot download it");

    let url = mirror.put("/driver.zip", archive.finish().unwrap().into_inner());
    let downloads = ["linux64", "linux-arm64", "mac-x64", "mac-arm64"]
        .map(|platform| json!({ "platform": platform, "url": url }));
    let versions =
        json!({ "versions": [{ "version": version, "downloads": { "chromedriver": downloads } }] });
    mirror.put("/chrome-for-testing/known-good-versions-with-downloads.json", versions.to_string());
    project.run(&test).passes();
    assert!(project.has(SNAP) && project.has("cache"));
}

#[test]
fn credentials_never_reach_a_message_or_a_file() {
    let project = Project::new();
    let refusing = Server::start().address.replace("://", "://someone:hunter2pass@");
    let output = project
        .command("cargo test; grep -r . target/similo")
        .env("SIMILO_WEBDRIVER_URL", refusing)
        .output()
        .unwrap();
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(
        text.contains("cannot start a session at http://127.0.0.1") && !text.contains("hunter2pass"),
        "{text}"
    );
}
