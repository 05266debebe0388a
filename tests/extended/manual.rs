//! Follows the tutorial and the recipes as they are written.

use crate::project::*;

const TUTORIAL: &str = include_str!("../../docs/tutorial.md");
const FROM_GIT: &str = "--git <the URL of this repository>";

/// The language and the text of each block of code.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

struct Reader {
    project: Project,
    /// What stands for `FROM_GIT`.
    source: String,
    printed: String,
}

impl Reader {
    fn from_git() -> Self {
        Self { project: Project::empty(), source: format!("--git file://{CHECKOUT}"), printed: String::new() }
    }

    /// Two packages of one name would share their build.
    fn renamed(&self, text: &str) -> String {
        text.replace("harbour", &self.project.name())
    }

    fn follow(&mut self, page: &str) {
        for (language, block) in blocks(&self.renamed(page)) {
            match language {
                "sh" => block.lines().for_each(|line| self.enter(line)),
                "text" => block.lines().for_each(|line| self.expect(line)),
                _ => _ = self.project.write(block.split_whitespace().nth(1).unwrap(), block),
            }
        }
    }

    fn enter(&mut self, line: &str) {
        if let Some(folder) = line.strip_prefix("cd ") {
            // With this repository's versions, the projects share what cargo builds.
            self.project.run(&format!("mv {folder}/* . && cp {CHECKOUT}/Cargo.lock .")).passes();
            return;
        }
        let line = line.replace(FROM_GIT, &self.source);
        let output =
            self.project.run(&if line == "cargo insta review" { accepting(&line) } else { line.clone() });
        let output = if line.ends_with("# fails") { output.fails() } else { output.passes() };
        // Until the library is added, cargo warns that the patches for it are unused.
        self.printed =
            if line.starts_with("cargo add") { output } else { output.never_says("warning:") }.text;
    }

    /// `…` stands for any text.
    fn expect(&self, line: &str) {
        let shows = |printed: &str| {
            line.split('…').try_fold(printed, |rest, part| Some(rest.split_once(part)?.1)).is_some()
        };
        assert!(self.printed.lines().any(shows), "expected {line:?} in:\n{}", self.printed);
    }
}

#[test]
fn the_tutorial_from_a_git_url() {
    let mut reader = Reader::from_git();
    reader.follow(TUTORIAL);
    let workflow = reader.project.read(".github/workflows/browser.yml");
    assert_eq!(workflow.split_once('\n').unwrap().1, include_str!("../../docs/workflow.yml"));

    let page = reader.project.read("src/booking.html").replace("Delete booking", "Save booking");
    let value = |key: &str| workflow.lines().find_map(|line| line.trim().strip_prefix(key)).unwrap();
    let job = format!(
        "CI=true GITHUB_ACTIONS=true SIMILO_BROWSER={} {}",
        value("SIMILO_BROWSER: "),
        value("- run: ")
    );
    reader.project.write("src/booking.html", page).run(&job).passes().never_says("similo:");
    reader.project.run("grep -r -e ada@ -e Petrel locators").fails();
}

#[test]
fn the_tutorial_from_the_packaged_crates() {
    let (project, version) = (Project::empty(), env!("CARGO_PKG_VERSION"));
    let package = format!(
        "cargo package --workspace --no-verify --allow-dirty --target-dir target --manifest-path {CHECKOUT}/Cargo.toml"
    );
    project.run(&package).passes();
    // Beside the project, or cargo would take them for members of its workspace.
    let crates = project.root.with_extension("crates").display().to_string();
    let unpack = format!("for file in target/package/*.crate; do tar -xmzf $file -C {crates}; done");
    project.run(&format!("rm -rf {crates} && mkdir {crates} && {unpack}")).passes();
    let patches = ["macros", "runtime"]
        .map(|name| format!("similo-{name}.path = \"{crates}/similo-{name}-{version}\"\n"));
    project.write(".cargo/config.toml", format!("[patch.crates-io]\n{}", patches.concat()));
    let source = format!("--path {crates}/similo-test-{version}");
    Reader { project, source, printed: String::new() }.follow(TUTORIAL);
}

#[test]
fn the_recipes() {
    let mut reader = Reader::from_git();
    reader.follow(TUTORIAL.split("\n## 2.").next().unwrap());
    let recipes: String = blocks(include_str!("../../docs/recipes.md")).map(|(_, block)| block).collect();
    let project = &reader.project;
    project.write("tests/recipes.rs", reader.renamed(&recipes));
    project.run(&format!("cp {CHECKOUT}/tests/support/fixture/harbour/* src")).passes();
    let all = format!("{} passed", recipes.matches("#[similo_test]").count());
    project.run("cargo test").passes().says(&all).never_says("warning:");
    for browser in ["chromium", "firefox"] {
        project
            .run(&format!("CI=true SIMILO_BROWSER={browser} cargo test"))
            .passes()
            .says(&all)
            .never_says("similo:");
    }
}
