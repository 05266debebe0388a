//! Runs the tests of `tests/shop.rs` on a shop and on its redesign, with snapshots in a temporary folder.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::Command;

fn main() -> Result<(), Box<dyn Error>> {
    let locators = tempfile::tempdir()?;
    let passes = |design: &str, test: &str| -> Result<bool, Box<dyn Error>> {
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .args(["test", "--quiet", "--test", "shop", "--", "--exact", test])
            .current_dir(env!("CARGO_MANIFEST_DIR"));
        cargo.env("SHOP_DESIGN", design).env("SIMILO_LOCATORS", locators.path()).env("RUST_BACKTRACE", "0");
        // The demo shows what a developer's machine does, wherever it runs.
        let output =
            cargo.env_remove("CI").env_remove("INSTA_UPDATE").env_remove("GITHUB_ACTIONS").output()?;
        let printed =
            [output.stderr, output.stdout].map(|bytes| String::from_utf8_lossy(&bytes).into_owned()).concat();
        let is_telling = |line: &&str| {
            ["similo:", "error:", "help:", "no such element", "test result"]
                .iter()
                .any(|mark| line.contains(mark))
        };
        let folder = format!("{}", locators.path().display());
        printed
            .lines()
            .filter(is_telling)
            .for_each(|line| println!("   {}", line.trim().replace(&folder, "locators")));
        Ok(output.status.success())
    };

    println!("1. The first run captures each control.");
    let captured = passes("old", "logs_in")?;
    println!("\n2. The shop is redesigned, and plain selectors fail.");
    let broke = !passes("new", "plain_selectors_log_in")?;
    println!("\n3. The locators heal.");
    if !(captured && broke && passes("new", "logs_in")?) {
        return Err("the demo did not go as it should; see the lines above".into());
    }
    println!("\n4. `cargo insta review` would now show these changes of identity, among others.");
    for name in ["email-field", "login-button", "cart/total"] {
        let path = locators.path().join(format!("{name}.snap"));
        println!("\n   locators/{name}.snap");
        let (old, new) = (identity(&path)?, identity(&path.with_extension("snap.new"))?);
        similar::TextDiff::from_lines(&old, &new)
            .iter_all_changes()
            .for_each(|line| print!("   {}{line}", line.tag()));
    }
    println!("\nOpen target/similo/report.html to see them in pictures.");
    Ok(())
}

fn identity(snapshot: &Path) -> Result<String, Box<dyn Error>> {
    let text = fs::read_to_string(snapshot)?;
    let lines = text.lines().skip_while(|line| !line.ends_with("identity:")).skip(1);
    Ok(lines.take_while(|line| line.starts_with("    ")).map(|line| format!("{}\n", &line[3..])).collect())
}
