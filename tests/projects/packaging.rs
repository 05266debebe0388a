//! The ways to depend on the crate.

use crate::project::*;

#[test]
fn renamed_in_a_member_of_a_virtual_workspace() {
    let project = Project::empty();
    project.write("Cargo.toml", "[workspace]\nmembers = [\"crates/web\"]\nresolver = \"3\"\n");
    project.add_readme_test(
        "crates/web",
        &format!("healer = {{ package = \"similo-test\", path = {CHECKOUT:?} }}"),
    );
    project.write(
        "crates/web/tests/shop.rs",
        project.read("crates/web/tests/shop.rs").replace("use similo::", "use healer::"),
    );
    project.assert_captures_heals_and_is_reviewed("crates/web", "cargo test");
}
