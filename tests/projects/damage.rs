//! Snapshots that something else has touched, and disks that fail.

use crate::project::*;

#[test]
fn a_snapshot_as_windows_leaves_it_asks_for_no_review() {
    let project = Project::captured();
    let saved = format!("\u{feff}{}", project.read(SNAP).trim_end().replace('\n', "  \r\n"));
    project.write(SNAP, &saved).run("CI=true cargo test").passes();
    assert_eq!(project.read(SNAP), saved);
}

#[test]
fn a_damaged_snapshot_is_never_taken_for_a_first_run() {
    let project = Project::captured();
    let whole = project.read(SNAP);
    for (damaged, cause) in [
        (String::new(), "empty"),
        (whole.replace("end: true\n", ""), "cut short"),
        (whole.replace("format: ", "format: 9"), "newer"),
    ] {
        let output = project
            .write(SNAP, &damaged)
            .run("INSTA_UPDATE=always cargo test -- --ignored ignores_the_error expects_a_panic");
        output.fails().says("0 passed; 2 failed").says(&format!("cannot read {SNAP}")).says(cause);
        assert_eq!(project.read(SNAP), damaged);
    }
}

#[test]
fn a_full_disk_or_a_kill_in_mid_write_leaves_the_snapshot_whole() {
    let project = Project::captured();
    // With many forms the snapshot is the largest file that the run writes, so the limit falls in it.
    let one = project.read(SNAP);
    let form = &one[one.find("- identity:").unwrap()..one.find("end: true").unwrap()];
    let others: String = (b'a'..=b'z')
        .map(|letter| {
            form.replace("button", "img").replace("id: login", &format!("id: other-{}", letter as char))
        })
        .collect();
    let whole = one.replace("end: true", &format!("{others}end: true"));
    project.write(SNAP, &whole).page("first", NEW);
    let test =
        format!("FILE_LIMIT=6000 INSTA_UPDATE=always {} --ignored runs_out_of_disk", project.program());
    project.run(&format!("trap '' XFSZ; {test}")).fails().says("cannot write").says("login-button.snap");
    assert_eq!(project.read(SNAP), whole);
    project.run(&test).fails().never_says("test result");
    assert_eq!(project.read(SNAP), whole);
}

#[test]
fn a_folder_that_cannot_be_written_is_named() {
    Project::new()
        .run("SIMILO_LOCATORS=/proc/locators cargo test")
        .fails()
        .says("cannot write /proc/locators/nav/login-button.snap");
}
