use crate::project::*;

#[test]
fn from_a_git_url() {
    let project = Project::empty();
    project.add_readme_test(".", &format!("similo-test = {{ git = \"file://{CHECKOUT}\" }}"));
    project.assert_captures_heals_and_is_reviewed(".", "cargo test");
}

#[test]
fn from_the_packaged_crates() {
    let project = Project::empty();
    project
        .run(&format!(
            "cargo package --workspace --no-verify --allow-dirty --manifest-path {CHECKOUT}/Cargo.toml"
        ))
        .passes();
    project
        .run("mkdir crates && for file in target/package/*.crate; do tar -xmzf $file -C crates; done")
        .passes();
    let version = env!("CARGO_PKG_VERSION");
    project.add_readme_test(".", &format!("similo-test = \"{version}\""));
    let patches = ["test", "macros", "runtime"]
        .map(|name| format!("similo-{name} = {{ path = \"crates/similo-{name}-{version}\" }}\n"));
    project.write(
        "Cargo.toml",
        format!("{}\n[patch.crates-io]\n{}", project.read("Cargo.toml"), patches.concat()),
    );
    project.assert_captures_heals_and_is_reviewed(".", "cargo test");
}
