//! insta's own variables, config file and flags.

use crate::project::*;

#[test]
fn an_explicit_update_outranks_ci() {
    let project = Project::captured();
    project.page("first", NEW).run("CI=true INSTA_UPDATE=new cargo test").passes();
    assert!(project.has(PENDING));
    project.run("INSTA_UPDATE=no cargo test").fails();
    project.run("INSTA_UPDATE=no INSTA_FORCE_PASS=1 cargo test").passes();
    project.run("INSTA_UPDATE=sometimes cargo test").fails().says("INSTA_UPDATE");
    project.run("CI=true INSTA_UPDATE=always cargo test").passes();
    assert!(project.read(SNAP).contains("text: Sign in") && !project.has(PENDING));
}

#[test]
fn the_config_file_is_read() {
    let project = Project::captured();
    project
        .page("first", NEW)
        .write(".config/insta.yaml", "behavior:\n  update: \"no\"\n")
        .run("cargo test")
        .fails();
    project
        .write(".config/insta.yaml", "behavior:\n  update: \"no\"\n  force_update: true\n")
        .run("cargo test")
        .fails();
    project.write(".config/insta.yaml", "behavior:\n  update: always\n").run("cargo test").passes();
    assert!(project.read(SNAP).contains("text: Sign in"));
}

#[test]
fn pending_files_can_go_to_another_folder() {
    let project = Project::captured();
    project.page("first", NEW).run("INSTA_PENDING_DIR=$PWD/elsewhere cargo test").passes();
    assert!(project.has(&format!("elsewhere/{PENDING}")) && !project.has(PENDING));
    project.run("INSTA_PENDING_DIR=$PWD/elsewhere cargo insta accept").passes();
    assert!(project.read(SNAP).contains("text: Sign in"));
}

#[test]
fn forcing_refreshes_the_hints() {
    let project = Project::captured();
    project
        .page("first", &format!("<h1>Members</h1>{OLD}"))
        .run("cargo insta test --force-update-snapshots")
        .passes();
    assert!(project.read(SNAP).contains("\"section\":\"Members"));
}

#[test]
fn unused_locators_are_named_and_used_ones_kept() {
    let project = Project::captured();
    project.write("locators/unused.snap", project.read(SNAP));
    project
        .run("cargo insta test --unreferenced=reject")
        .fails()
        .says("unused.snap")
        .never_says("login-button.snap");
    project.run("cargo insta test --unreferenced=delete -- first").passes();
    assert!(project.has("locators/unused.snap"), "a test that was filtered out may use it");
    project.run("cargo insta test --unreferenced=delete").passes();
    assert!(project.has(SNAP) && !project.has("locators/unused.snap"));
}
