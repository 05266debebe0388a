//! `examples/suite`, from its first run to its planted bugs.

use crate::project::*;

#[test]
fn is_clean_on_random_data_green_after_a_redesign_and_red_on_bugs() {
    let project = Project::new();
    project.remove("tests");
    project.run(&format!("mkdir tests && cp -r {CHECKOUT}/examples/suite tests/suite")).passes();
    let test = |variables: &str, filter: &str| {
        project.run(&format!("SIMILO_TIMEOUT=6 {variables} cargo test -- {filter}"))
    };
    test("", "").passes().says("5 passed");
    for _ in 0..10 {
        test("CI=true", "").passes().never_says("similo:");
    }
    test("APP_DESIGN=2", "").passes().says("healed");
    for design in ["APP_DESIGN=1", "APP_DESIGN=2"] {
        test(&format!("{design} APP_BUG=no-delete"), "deletes")
            .fails()
            .says("cannot locate `suite/team/delete-button`");
        test(&format!("{design} APP_BUG=stuck-row"), "deletes").fails().says("it is still there");
        test(&format!("{design} APP_BUG=lost-row"), "adds").fails().says("none of its 3 items has the text");
    }
    test("APP_DESIGN=2", "").passes();
    project.run("cargo insta accept").passes();
    test("CI=true APP_DESIGN=2", "").passes().never_says("similo:");
}
