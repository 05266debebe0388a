use crate::project::*;

#[test]
fn snapshots_from_one_browser_are_clean_in_the_other() {
    let project = Project::new();
    project.remove("tests");
    project.run(&format!("mkdir tests && cp -r {CHECKOUT}/examples/suite tests/suite")).passes();
    for (first, second) in [("firefox", "chromium"), ("chromium", "firefox")] {
        project
            .run(&format!("rm -rf locators; SIMILO_TIMEOUT=20 SIMILO_BROWSER={first} cargo test"))
            .passes();
        project
            .run(&format!("CI=true SIMILO_TIMEOUT=20 SIMILO_BROWSER={second} cargo test"))
            .passes()
            .never_says("similo:");
    }
}
