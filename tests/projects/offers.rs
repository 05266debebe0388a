//! A refusal is one command from fixed.

use crate::project::*;

const OFFER: &str = "target/similo/offers/nav/login-button";

/// Runs the command that the message gives, with `accept` for the interactive `review`.
fn take(project: &Project, message: &str, number: usize) {
    let command =
        message.lines().map(str::trim).find(|line| line.contains(&format!("cp {OFFER}.1.snap"))).unwrap();
    project
        .run(&command.replace(".1.snap", &format!(".{number}.snap")).replace("insta review", "insta accept"))
        .passes();
}

#[test]
fn an_offer_is_never_swept_in_and_leaves_the_next_run_clean() {
    let project = Project::new();
    project.page("first", "<button id=a>Log in</button>").run("cargo test").passes();
    let accepted = project.read("locators/nav/login-button.snap");
    project.page(
        "first",
        "<button onclick=\"document.title = 'fail'\">Log out</button><button>Step inside</button>",
    );
    project.run("cargo test ignores_the_error -- --ignored").passes();
    assert!(project.has(&format!("{OFFER}.2.snap")));
    let refused = project.run("CI=true cargo test").fails().says("is it the first of these?");
    project.run("cargo insta accept").passes();
    assert_eq!(project.read("locators/nav/login-button.snap"), accepted);

    let number = if project.read(&format!("{OFFER}.1.snap")).contains("text: Step inside") { 1 } else { 2 };
    assert!(refused.text.contains(&format!("{number}. button \"Step inside\"")), "{}", refused.text);
    take(&project, &refused.text, number);
    project.run("CI=true cargo test").passes().never_says("similo:");
    assert!(!project.has("target/similo/offers"));
}

#[test]
fn a_first_capture_has_offers_too() {
    let project = Project::new();
    project.page("first", "<section><h2>Staff</h2><button>Log in</button></section><section><h2>Guests</h2><button>Log in</button></section>");
    let refused = project.run("cargo test").fails();
    take(&project, &refused.text, 2);
    project.run("CI=true cargo test").passes().never_says("similo:");
}
