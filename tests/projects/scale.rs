//! Large suites: filters, shards, retries, and controls that many tests share.

use crate::project::*;

const GITHUB: &str = "CI=true GITHUB_ACTIONS=true GITHUB_STEP_SUMMARY=$PWD/summary.md";

#[test]
fn only_a_run_of_every_test_proposes_to_drop_a_fingerprint() {
    let project = Project::captured();
    project.page("first", NEW);
    let shard = format!("NEXTEST_RUN_ID=shard {}", project.program());
    for (command, keeps_the_old) in [
        ("cargo test first", true),
        ("cargo test --test suite", true),
        (&*shard, true),
        ("SIMILO_WHOLE_RUN=1 cargo test --test suite", false),
        ("cargo test --no-fail-fast -- --test-threads 1", false),
        ("cargo insta test || true", false),
    ] {
        project.run(&format!("rm -f {PENDING}; {command}")).passes();
        let pending = project.read(PENDING);
        assert!(pending.contains("text: Sign in"), "{command}");
        assert_eq!(pending.contains("text: Log in"), keeps_the_old, "{command}");
    }
}

#[test]
fn a_heal_that_many_tests_share_is_one_line_one_entry_and_one_annotation() {
    let project = Project::captured();
    let cases = "#[similo_test] #[rstest::rstest] #[case::a(\"first\")] #[case::b(\"first\")]
        async fn each(driver: WebDriver, #[case] page: &str) -> similo::Result<()> { log_in(&driver, page).await }";
    project.write("tests/again.rs", project.read("tests/suite.rs") + cases);
    project.write("summary.md", "Written earlier\n").page("first", NEW);
    let output = project.run(&format!("{GITHUB} SIMILO_ON_HEAL=warn cargo test")).passes();
    for once in ["similo: healed", "::warning"] {
        assert_eq!(output.text.matches(once).count(), 1, "{}", output.text);
    }
    assert_eq!(project.read("target/similo/annotations.txt").lines().count(), 1);
    let summary = project.read("summary.md");
    assert!(
        summary.starts_with("Written earlier") && summary.matches("| healed |").count() == 1,
        "{summary}"
    );
    let page = project.read("target/similo/report.html");
    assert_eq!(page.matches("<article").count(), 1);
    assert!(page.contains("again::each::case_1_a, again::each::case_2_b, again::first, suite::first"));
}

#[test]
fn a_retry_that_passes_leaves_nothing_of_the_attempts_before() {
    let project = Project::captured();
    let run = |test: &str| {
        let nextest = "NEXTEST_RUN_ID=one NEXTEST_EXECUTION_MODE=process-per-test";
        project.run(&format!("{GITHUB} {nextest} {} --include-ignored --exact {test}", project.program()))
    };
    let reported = || project.read("target/similo/annotations.txt") + &*project.read("summary.md");
    project.page("second", GONE);
    run("second").fails();
    for page in [NEW, GONE] {
        project.page("first", page);
        run("first").fails();
    }
    assert!(!reported().contains("healed"), "{}", reported());
    project.page("first", OLD);
    run("first").passes();
    let report = project.read("target/similo/report.json");
    assert!(report.contains("suite::second") && !report.contains("suite::first"), "{report}");
    assert_eq!(reported().matches("::error file").count(), 1);
    assert!(!project.has(&format!("target/similo/proposed/{PENDING}")));

    project.page("second", OLD);
    run("second").passes();
    assert!(!reported().contains("refused") && !project.has("target/similo/report.html"), "{}", reported());
}
