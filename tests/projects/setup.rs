//! Settings, and the layouts of projects.

use crate::project::*;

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
fn a_test_that_expects_a_panic_fails_without_a_browser() {
    let project = Project::new();
    let output = project.run(&format!("PATH=/nowhere {} --ignored expects_a_panic", project.program()));
    output.fails().says("found no Chrome");
}

#[test]
fn a_workspaces_settings_and_the_commands_in_messages_reach_its_member() {
    let project = Project::new();
    let member = project.read("Cargo.toml").replace("[workspace]\n", "").replace("heal-delay = 0\n", "");
    project.run("mkdir e2e && cp -r src first.html e2e && mv tests e2e").passes();
    project.write("e2e/Cargo.toml", &member);
    let with = |settings: &str| {
        let root = "[package]\nname = \"root\"\nedition = \"2024\"\n[workspace]\nmembers = [\"e2e\"]";
        project
            .write("Cargo.toml", format!("{root}\n[workspace.metadata.similo]\nheal-delay = 0\n{settings}"))
    };
    let told_to =
        |output: Output| output.text.split("run `").nth(1).unwrap().split('`').next().unwrap().to_owned();
    let test = told_to(with("").run("CI=true cargo test --workspace").fails());
    project.run(&test).passes();
    assert!(project.has(&format!("e2e/{SNAP}")));

    project.page("e2e/first", NEW);
    with("on-heal = \"off\"").run(&test).fails().says("healing is off");
    with("on-hael = 1").run(&test).fails().says("`on-hael` under [workspace.metadata.similo]");
    project.write("e2e/Cargo.toml", member.replace("timeout =", "on-heal = \"review\"\ntimeout ="));
    let review = told_to(with("on-heal = \"off\"").run(&test).passes());
    assert!(project.has("target/similo/report.html"));
    project.run(&review.replace("review", "reject")).passes().says("login-button.snap");
    let test_and_review = told_to(project.run(&format!("CI=true {test}")).fails());
    project.run(&test_and_review.replace("--review", "--accept")).passes();
    project.run(&format!("CI=true {test}")).passes();
}

#[test]
fn a_folder_that_cargo_insta_does_not_search_is_reviewed_by_renaming() {
    let project = Project::new();
    project.run("mkdir app && mv Cargo.* src tests first.html app").passes();
    let test = "cd app && SIMILO_LOCATORS=../locators cargo test";
    project.run(test).passes();
    let output = project.page("app/first", NEW).run(test).passes().never_says("cargo insta review");
    output.says(&format!("renaming {}", project.root.join(PENDING).display()));
    assert!(project.has(PENDING));
}
