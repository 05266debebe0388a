//! Finding a browser that starts.

use std::io::Write;
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::process::Command;

use serde_json::json;

use crate::machine::*;
use crate::output::Output;

const NO_SANDBOX: &str = "echo '[1:1:FATAL:zygote_host_impl_linux.cc] No usable sandbox!' >&2; exit 1";

fn with_a_driver() -> Machine {
    let machine = Machine::new();
    machine.install("bin/chromedriver", &runs(&real("chromedriver")));
    machine
}

fn offer_the_real_driver(machine: &Machine) {
    let driver = real("chromedriver");
    let about = Output::of(Command::new(&driver).arg("--version")).passes().text;
    let version = about.lines().last().unwrap().split(' ').nth(1).unwrap();
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    archive
        .start_file("chromedriver-linux64/chromedriver", zip::write::SimpleFileOptions::default())
        .unwrap();
    writeln!(archive, "#!/bin/sh\n{}", runs(&driver)).unwrap();
    let url = machine.mirror.put("/driver.zip", archive.finish().unwrap().into_inner());
    let downloads = ["linux64", "linux-arm64"].map(|platform| json!({ "platform": platform, "url": url }));
    let versions =
        json!({ "versions": [{ "version": version, "downloads": { "chromedriver": downloads } }] });
    machine.mirror.put("/chrome-for-testing/known-good-versions-with-downloads.json", versions.to_string());
}

#[test]
fn a_missing_browser_says_how_to_install_one() {
    Machine::new().run(&[]).fails().says("found no Chrome").says("apt-get install chromium");
    Machine::new().run(&[("SIMILO_BROWSER", "safari")]).fails().says("others need `webdriver-url`");
}

#[test]
fn a_browser_that_will_not_start_gives_way_to_the_next() {
    let machine = with_a_driver();
    machine.install("bin/chromium", &format!(": >{}; {NO_SANDBOX}", machine.path("tried").display()));
    machine.install("bin/google-chrome", &runs(&real("chromium google-chrome")));
    machine.run(&[("SIMILO_BROWSER", "chrome")]).passes();
    assert!(!machine.path("tried").exists());
    machine.run(&[]).passes();
    assert!(machine.path("tried").exists());
}

#[test]
fn when_none_starts_the_error_has_the_words_of_each() {
    let machine = with_a_driver();
    machine.install("bin/chromium", NO_SANDBOX);
    machine.install("bin/google-chrome", "echo 'libnss3.so: cannot open shared object file' >&2; exit 127");
    machine.run(&[]).fails().says("bin/chromium with").says("No usable sandbox!").says("libnss3.so");
}

#[test]
fn a_missing_driver_is_fetched_to_match_the_browser() {
    let machine = Machine::new();
    machine.install("bin/chromium-headless-shell", &runs(&real_browser()));
    machine.run(&[]).fails().says("found no chromedriver on PATH, and cannot download it");
    offer_the_real_driver(&machine);
    machine.run(&[]).passes();
}

#[test]
fn a_stale_driver_gives_way_to_a_download_unless_it_was_named() {
    let machine = Machine::new();
    let stale =
        crate::grid::Hub::refusing(|_| "This version of ChromeDriver only supports Chrome version 99".into());
    let greeting = format!("echo 'ChromeDriver was started successfully on port {}.'", stale.port);
    machine.install("bin/chromedriver", &format!("{greeting}; exec /bin/sleep 600"));
    machine.install("bin/chromium-headless-shell", &runs(&real_browser()));
    machine
        .run(&[])
        .fails()
        .says("only supports Chrome version 99")
        .says("cannot download another chromedriver");
    offer_the_real_driver(&machine);
    machine.run(&[]).passes();
    machine.run(&[("SIMILO_DRIVER", "bin/chromedriver")]).fails().says("only supports Chrome version 99");
}

/// The stand-in keeps a snap's rules: no driver outside it can start it, and it has a `/tmp` of its own.
#[test]
fn a_snap_is_started_by_its_own_driver_and_leaves_no_profile() {
    let machine = with_a_driver();
    let (launcher, private) = (machine.path("snap/bin/chromium"), machine.path("private"));
    std::fs::create_dir(&private).unwrap();
    machine.install("snap/bin/chromium", "exit 1");
    machine.install("bin/chromium-browser", &format!("exec {} \"$@\"", launcher.display()));
    let driver = format!("export TMPDIR={}; {}", private.display(), runs(&real("chromedriver")));
    machine.install("snap/bin/chromium.chromedriver", &driver);
    for name in ["chromium", "chromium-browser"] {
        machine.run(&[("SIMILO_BROWSER", name)]).passes();
    }
    assert_eq!(machine.path("home/snap/chromium/common").read_dir().unwrap().count(), 0);
    assert!(private.read_dir().unwrap().all(|left| !left.unwrap().path().join("Default").exists()));

    machine
        .install("snap/bin/firefox", "exit 1")
        .install("snap/bin/firefox.geckodriver", "echo \"$@\"; exit 1");
    let root = format!("--profile-root {}", machine.path("home/snap/firefox/common/similo-").display());
    machine.run(&[("SIMILO_BROWSER", "firefox")]).fails().says(&root);
}

#[test]
fn a_long_temporary_path_leaves_room_for_chromiums_socket() {
    let machine = with_a_driver();
    machine.install("bin/chromium", &runs(&real("chromium google-chrome")));
    let long = machine.path(&"x".repeat(40));
    std::fs::create_dir(&long).unwrap();
    machine.run(&[("TMPDIR", long.to_str().unwrap())]).passes();
}

#[test]
fn a_containers_user_needs_no_root_and_no_home() {
    const NOBODY: u32 = 65534;
    let machine = with_a_driver();
    let sandboxed = format!("case \"$*\" in *--no-sandbox*) ;; *) {NO_SANDBOX} ;; esac");
    machine.install("bin/chromium", &format!("{sandboxed}; {}", runs(&real("chromium google-chrome"))));
    let copy = machine.path("tests");
    Output::of(Command::new("cp").arg(std::env::current_exe().unwrap()).arg(&copy)).passes();
    let mut command = machine.command_of(copy);
    if machine.path("").metadata().unwrap().uid() == 0 {
        command.uid(NOBODY).gid(NOBODY);
    }
    command.env("HOME", "/nonexistent");
    Output::of(&mut command).fails().says("No usable sandbox!").says("SIMILO_BROWSER_ARGS=--no-sandbox");
    Output::of(command.env("SIMILO_BROWSER_ARGS", "--no-sandbox")).passes();
}
