use crate::project::*;

#[test]
fn the_readme_test_is_reviewed() {
    let project = Project::empty();
    project.add_readme_test(".", &format!("similo-test = {{ path = {CHECKOUT:?} }}"));
    project.assert_captures_heals_and_is_reviewed(".", "cargo nextest run");
}

#[test]
fn sixteen_processes_agree_and_share_one_report() {
    let project = Project::new();
    let results = [0, 1].map(|_| {
        std::fs::remove_dir_all(project.root.join("locators")).ok();
        for page in [OLD, NEW] {
            project.page("first", page).run("SIMILO_MAX_BROWSERS=16 SIMILO_TIMEOUT=60 cargo nextest run --run-ignored only -j16 crowd").passes();
        }
        assert_eq!(project.read("target/similo/report.json").matches("\"healed\"").count(), 1);
        assert_eq!(project.read("target/similo/report.json").matches("crowd::").count(), 1 + 16);
        (project.read(SNAP), project.read(PENDING))
    });
    assert_eq!(results[0], results[1]);
}

#[test]
fn a_form_that_another_process_matched_stays() {
    let project = Project::captured();
    project
        .page("first", NEW)
        .run("SIMILO_WHOLE_RUN=1 cargo nextest run --run-ignored all -j1 first second")
        .passes();
    assert_eq!(project.read(PENDING).matches("- identity:").count(), 2);
    project.run("cargo insta test --test-runner nextest").says("similo: healed `nav/login-button`");
}

#[test]
fn a_shard_keeps_the_old_fingerprint_and_a_whole_run_drops_it() {
    let project = Project::captured();
    project.page("first", NEW).run("cargo nextest run --partition count:1/2").passes();
    assert!(project.read(PENDING).contains("text: Log in"));
    project.run("cargo nextest run").passes();
    assert!(!project.read(PENDING).contains("text: Log in"));
}

#[test]
fn a_retry_that_passes_leaves_no_error() {
    let project = Project::captured();
    let flaky = r#"#[similo_test] async fn flaky(driver: WebDriver) -> similo::Result<()> {
        log_in(&driver, if std::fs::create_dir("tried").is_ok() { "second" } else { "first" }).await
    }"#;
    project.write("tests/suite.rs", project.read("tests/suite.rs") + flaky).page("second", GONE);
    project.run("CI=true GITHUB_ACTIONS=true cargo nextest run --retries 1 flaky").passes().says("1 flaky");
    assert!(
        project.read("target/similo/annotations.txt").is_empty() && !project.has("target/similo/report.html")
    );
}
