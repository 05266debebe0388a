//! What a run leaves in `target/similo/`, and what GitHub Actions is told.

use serde_json::{Value, json};
use similo::prelude::*;

use crate::project::*;

const FIELD: &str = "<label>Other <input id=other style='width:300px;color:red;font-size:40px'></label>";
const MARKUP: &str = "<button id=login title='<img src=x onerror=alert(1)> 100%'>Sign in &lt;b&gt;</button>";

fn entries(project: &Project) -> Vec<(String, String)> {
    let report: Value = serde_json::from_str(&project.read("target/similo/report.json")).unwrap();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    report["entries"]
        .as_array()
        .unwrap()
        .iter()
        .map(|entry| (text(&entry["outcome"]), text(&entry["test"])))
        .collect()
}

#[similo_test]
async fn one_page_shows_the_whole_run(driver: WebDriver) -> similo::Result<()> {
    let project = Project::new();
    project.page("first", &format!("{OLD}{FIELD}")).run("cargo test").passes();
    project.write("tests/again.rs", project.read("tests/suite.rs"));
    let noisy = "<script>console.error('broken for ada@example.com')</script>";
    project
        .page("first", &format!("{MARKUP}{}", FIELD.replace("Other", "Other notes")))
        .page("second", &format!("{GONE}{noisy}"));
    project.run("cargo test --no-fail-fast -- --include-ignored --exact first second").fails();
    let outcomes: Vec<_> = entries(&project).into_iter().map(|(outcome, _)| outcome).collect();
    assert_eq!(outcomes, ["refused", "refused", "failed", "failed", "healed", "healed"]);

    driver.goto(format!("file://{}/target/similo/report.html", project.root.display())).await?;
    let text = driver.find(By::Tag("body")).await?.text().await?;
    for part in [
        "suite::first",
        "again::first",
        "tests/suite.rs:11",
        "Sign in <b>",
        "<img src=x onerror=alert(1)>",
        "confidence",
        "broken for {email}",
        "by::role(\"button\", \"Delete\")",
    ] {
        assert!(text.contains(part), "{part} is not in:\n{text}");
    }
    let facts = "return [document.scripts.length, performance.getEntriesByType('resource').length, [...document.images].every((image) => image.naturalWidth == 1280)]";
    assert_eq!(*driver.execute(facts, []).await?.json(), json!([0, 0, true]));
    assert_eq!(
        driver.find(By::Css("article.healed")).await?.find_all(By::Css("figure .outline")).await?.len(),
        2
    );

    // The typed word was red, and nothing else on those pages is.
    let has_red = "return [...document.images].some((image) => {
        const paint = new OffscreenCanvas(1280, 200).getContext('2d');
        paint.drawImage(image, 0, 0);
        return paint.getImageData(0, 0, 1280, 200).data.some((red, at, all) => at % 4 == 0 && red > 240 && all[at + 1] < 20);
    })";
    assert_eq!(*driver.execute(has_red, []).await?.json(), false);
    assert!(!project.read("target/similo/report.html").contains("swordfish"));

    driver.action_chain().send_keys(Key::Tab + Key::Enter).perform().await?;
    assert_eq!(driver.active_element().await?.class_name().await?.as_deref(), Some("refused"));

    project.run("cargo test --test suite").passes();
    assert_eq!(entries(&project).len(), 2);
    project.run("cargo insta accept && cargo test --test suite").passes();
    assert!(!project.has("target/similo/report.html"));
    Ok(())
}

#[test]
fn github_gets_annotations_a_summary_and_snapshots_to_review() {
    let project = Project::captured();
    project.page("first", &MARKUP.replace("&lt;b&gt;", "100% &lt;b&gt;|")).page("second", GONE);
    let github =
        "CI=true GITHUB_ACTIONS=true GITHUB_WORKSPACE=$(dirname $PWD) GITHUB_STEP_SUMMARY=$PWD/summary.md";
    let output =
        project.run(&format!("{github} cargo test -- --include-ignored --exact first second")).fails();
    let folder = project.root.file_name().unwrap().display();
    let output = output.says(&format!(
        "\n::warning file={folder}/tests/suite.rs,line=11,col=5,title=similo healed nav/login-button::"
    ));
    output.says("\n::error file=").says("%25").says("%0A");
    let summary = project.read("summary.md");
    assert!(summary.matches("\n| ").count() == 3 && summary.contains("&lt;b&gt;&#124;"), "{summary}");

    assert!(!project.has(PENDING));
    let manual = include_str!("../../docs/review.md");
    let copy = manual.lines().find(|line| line.starts_with("cp -r")).unwrap();
    project
        .run(&format!("mkdir -p ../Downloads && cp -r target/similo ../Downloads && HOME=.. && {copy}"))
        .passes();
    assert_eq!(
        project.run("cargo insta pending-snapshots --as-json").passes().text.matches("\"path\"").count(),
        1
    );
    project.run("cargo insta accept && CI=true cargo test").passes();
}
