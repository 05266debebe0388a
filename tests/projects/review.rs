//! Every cell of the table in `docs/review.md`.

use crate::project::*;

const CHECKS: [&str; 3] = ["CI=true cargo test", "cargo insta test --check", "CI=true cargo insta test"];

#[test]
fn no_snapshot() {
    let project = Project::new();
    for check in CHECKS {
        project.run(check).fails().says("`nav/login-button` has no snapshot").says("commit the snapshot");
        assert!(!project.has("locators"));
    }
    project.run("CI=true SIMILO_ON_HEAL=warn cargo test").fails();

    project.run("cargo insta test").says("1 passed").says("captured `nav/login-button`");
    assert!(project.has(PENDING) && !project.has(SNAP));
    project.run("cargo insta reject").passes();

    project
        .run("cargo test")
        .passes()
        .says("captured `nav/login-button` at tests/suite.rs:11:5: button \"Log in\"");
    assert!(project.has(SNAP) && !project.has(PENDING));
}

#[test]
fn the_same_control() {
    let project = Project::captured();
    let modified = || project.root.join(SNAP).metadata().unwrap().modified().unwrap();
    let before = modified();
    project.page("first", &format!("<h1>Restyled</h1><div class=card>{OLD}</div>"));
    for command in
        CHECKS.into_iter().chain(["cargo test", "cargo insta test", "INSTA_UPDATE=always cargo test"])
    {
        project.run(command).passes().never_says("similo:");
        assert!(modified() == before && !project.has(PENDING) && !project.has("target/similo/report.html"));
    }
}

#[test]
fn healed() {
    let project = Project::captured();
    let accepted = project.read(SNAP);
    project.page("first", NEW);
    for check in CHECKS {
        project
            .run(check)
            .fails()
            .says("was healed and has not been reviewed")
            .says("text \"Log in\" is now \"Sign in\"");
    }
    project.run("CI=true SIMILO_ON_HEAL=warn cargo test").passes().says("healed `nav/login-button`");
    project.run("SIMILO_ON_HEAL=off cargo test").fails().says("healing is off");
    assert!(!project.has(PENDING));

    for command in ["cargo insta test", "cargo test"] {
        let output = project
            .run(command)
            .says("1 passed")
            .says("run `cargo insta review`; report: target/similo/report.html");
        assert_eq!(output.text.matches("similo:").count(), 1, "{}", output.text);
        assert_eq!(output.success, command == "cargo test");
        assert!(project.has(PENDING) && project.read(SNAP) == accepted);
        project.run("cargo insta pending-snapshots").passes().says("login-button.snap");
        project.run("cargo insta pending-snapshots --as-json").passes();
        project.run("cargo insta reject").passes();
        assert!(!project.has(PENDING));
    }

    project.run("cargo test").passes();
    let review = project.run(&accepting("cargo insta review")).passes();
    review.says("tests/suite.rs").says("text \"Log in\" is now \"Sign in\"").says("accepted");
    assert!(!project.read(SNAP).contains("text: Log in") && !project.read(SNAP).contains("similo_tests"));
    project.run("CI=true cargo test").passes().never_says("similo:");
}

#[test]
fn no_confident_match() {
    let project = Project::captured();
    project.page("first", GONE);
    for command in [
        "cargo test",
        "cargo insta test",
        "CI=true SIMILO_ON_HEAL=warn cargo test",
        "INSTA_FORCE_PASS=1 INSTA_UPDATE=always cargo test",
    ] {
        let output = project
            .run(command)
            .fails()
            .says("cannot locate `nav/login-button`")
            .says("--> tests/suite.rs:11:5");
        output
            .says("stored: button \"Log in\"")
            .says("it does something else: delete, not log-in")
            .says("by::role(\"button\", \"Delete\")");
        assert!(!project.has(PENDING));
    }
    project.run("cargo test -- --ignored ignores_the_error").passes();
}

#[test]
fn failures_in_ci_cannot_be_ignored_or_expected() {
    let project = Project::new();
    let both = "CI=true cargo test -- --ignored ignores_the_error expects_a_panic";
    project.run(both).fails().says("0 passed; 2 failed").says("has no snapshot");
    project.page("first", GONE).run(both).fails().says("0 passed; 2 failed");
    project.page("first", OLD).run("cargo test -- --ignored expects_a_panic").passes();
    project.run(both).passes();
    project.page("first", NEW).run(both).fails().says("0 passed; 2 failed").says("has not been reviewed");
}

#[test]
fn a_failing_test_lists_its_heals_and_stores_none() {
    let project = Project::captured();
    project.page("first", &format!("<title>fail</title>{NEW}"));
    project
        .run("cargo test")
        .fails()
        .says("healed `nav/login-button`")
        .says("not stored, as the test failed");
    assert!(!project.has(PENDING));
}

#[test]
fn a_form_that_the_run_also_matched_stays() {
    let project = Project::captured();
    let both = "SIMILO_WHOLE_RUN=1 cargo test -- --include-ignored --exact first second --test-threads=1";
    for [redesigned, other] in [["first", "second"], ["second", "first"]] {
        project.page(redesigned, NEW).page(other, OLD).run(both).passes();
        assert_eq!(project.read(PENDING).matches("- identity:").count(), 2);
    }
    project.run("cargo insta accept").passes();
    project.run(&format!("CI=true {both}")).passes();
}

#[test]
fn a_pending_file_is_removed_by_the_test_that_wrote_it() {
    let project = Project::captured();
    project.page("first", NEW).run("cargo test").passes();
    project.page("first", OLD).run("cargo test -- --ignored second").passes();
    assert!(project.has(PENDING));
    project.run("cargo test").passes();
    assert!(!project.has(PENDING));
}

#[test]
fn sixteen_threads_agree() {
    let project = Project::new();
    let results = [0, 1].map(|_| {
        std::fs::remove_dir_all(project.root.join("locators")).ok();
        for page in [OLD, NEW] {
            project
                .page("first", page)
                .run(
                    "SIMILO_WHOLE_RUN=1 SIMILO_MAX_BROWSERS=4 SIMILO_TIMEOUT=30 cargo test -- --ignored crowd --test-threads=16",
                )
                .passes();
        }
        assert_eq!(std::fs::read_dir(project.root.join("locators/nav")).unwrap().count(), 2);
        (project.read(SNAP), project.read(PENDING))
    });
    assert_eq!(results[0], results[1]);
    assert_eq!(results[0].1.matches("- identity:").count(), 1);
}

#[test]
fn a_session_of_the_callers_own() {
    let project = Project::new();
    let with_driver = |variables: &str| {
        let test = format!(
            "{variables} OWN_DRIVER=http://127.0.0.1:$port {} --ignored with_its_own_driver",
            project.program()
        );
        let start = ": >driver.log; chromedriver --port=0 >driver.log &
            until port=$(sed -n 's/.*successfully on port \\([0-9]*\\)\\./\\1/p' driver.log | grep .); do kill -0 $! || exit; sleep 0.05; done";
        project.run(&format!("{start}; {test}; status=$?; kill $!; exit $status"))
    };
    with_driver("").passes();
    project.page("first", NEW);
    with_driver("CI=true").fails().says("panicked").says("has not been reviewed");
    with_driver("").passes().says("healed");
    assert!(project.has(PENDING));
}
