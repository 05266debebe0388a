//! A throwaway package outside the checkout, run by the real cargo and cargo-insta.

#[path = "output.rs"]
mod output;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub use output::Output;

pub const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");
pub const OLD: &str = "<button id=login>Log in</button><button>Help</button>";
pub const NEW: &str = "<button id=enter>Sign in</button><button>Help</button>";
pub const GONE: &str = "<button id=login>Delete</button><button>Help</button>";
pub const SNAP: &str = "locators/nav/login-button.snap";
pub const PENDING: &str = "locators/nav/login-button.snap.new";

/// `script` gives the review a terminal, and each `a` accepts.
pub fn accepting(review: &str) -> String {
    format!("while printf a; do sleep 0.2; done | script -qec 'stty cols 200; {review}' /dev/null")
}

pub struct Project {
    pub root: PathBuf,
}

pub fn manifest(name: &str, dependency: &str) -> String {
    format!(
        "[package]\nname = \"{name}\"\nversion = \"0.0.0\"\nedition = \"2024\"\n\n[lib]\ntest = false\ndoctest = false\n\n\
         [package.metadata.similo]\nheal-delay = 0\ntimeout = \"3s\"\n\n[dev-dependencies]\n{dependency}\n\
         fastrand = \"2\"\nrstest = {{ version = \"*\", default-features = false }}\n\
         tiny_http = \"0.12\"\ntokio = {{ version = \"1\", features = [\"macros\"] }}\n"
    )
}

impl Project {
    /// At the same path on every run, so that cargo's build folder does not grow.
    pub fn empty() -> Self {
        let test = std::thread::current().name().unwrap().replace("::", "-");
        let root = std::env::temp_dir()
            .join(format!("similo_projects_{}", similo_runtime::fingerprint::short_hash(CHECKOUT)))
            .join(test);
        fs::remove_dir_all(&root).ok();
        let project = Self { root };
        project.write("Cargo.lock", fs::read(Path::new(CHECKOUT).join("Cargo.lock")).unwrap());
        project
    }

    pub fn new() -> Self {
        let project = Self::empty();
        project.write(
            "Cargo.toml",
            manifest(&project.name(), &format!("similo-test = {{ path = {CHECKOUT:?} }}"))
                + "\n[workspace]\n",
        );
        project
            .write("src/lib.rs", "")
            .write("tests/suite.rs", include_str!("fixture/suite.rs"))
            .page("first", OLD)
            .page("second", OLD);
        project
    }

    /// Two packages of one name would share their build.
    pub fn name(&self) -> String {
        format!("app_{}", similo_runtime::fingerprint::short_hash(&self.root.to_string_lossy()))
    }

    /// With the snapshot of the old page accepted.
    pub fn captured() -> Self {
        let project = Self::new();
        project.run("cargo test").passes();
        project
    }

    pub fn write(&self, file: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.root.join(file).parent().unwrap()).unwrap();
        fs::write(self.root.join(file), content).unwrap();
        self
    }

    pub fn page(&self, name: &str, body: &str) -> &Self {
        self.write(&format!("{name}.html"), format!("<!doctype html><meta charset=utf-8>{body}"))
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.root.join(file)).unwrap_or_else(|cause| panic!("{file}: {cause}"))
    }

    pub fn has(&self, file: &str) -> bool {
        self.root.join(file).exists()
    }

    pub fn remove(&self, file: &str) {
        fs::remove_file(self.root.join(file)).or_else(|_| fs::remove_dir_all(self.root.join(file))).unwrap();
    }

    /// A shell command, with nothing of the outer test run in its environment.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new("/bin/sh");
        command.args(["-c", line]).current_dir(&self.root);
        let is_outer = |name: &str| {
            name == "CI"
                || ["INSTA_", "SIMILO_", "NEXTEST", "GITHUB_", "CARGO_PKG", "CARGO_MANIFEST"]
                    .iter()
                    .any(|start| name.starts_with(start))
        };
        std::env::vars()
            .filter(|(name, _)| is_outer(name))
            .for_each(|(name, _)| _ = command.env_remove(name));
        // Every project has its own `target/`, and they share what cargo builds.
        command
            .env_remove("CARGO_TARGET_DIR")
            .env("CARGO_BUILD_BUILD_DIR", concat!(env!("CARGO_TARGET_TMPDIR"), "/build"));
        command
            .env("CARGO_PROFILE_DEV_DEBUG", "0")
            .env("CARGO_INCREMENTAL", "0")
            .env("CARGO_TERM_COLOR", "never")
            .env("RUST_BACKTRACE", "0");
        command
    }

    pub fn run(&self, line: &str) -> Output {
        Output::of(&mut self.command(line))
    }

    /// The path of the built tests.
    pub fn program(&self) -> String {
        let built = self.run("cargo test --no-run --message-format=json").passes().text;
        let messages = built.lines().filter_map(|line| serde_json::from_str::<serde_json::Value>(line).ok());
        messages.filter_map(|message| message["executable"].as_str().map(String::from)).next_back().unwrap()
    }
}

/// The README's test, in a package that has one dependency beside its web server.
impl Project {
    pub fn add_readme_test(&self, package: &str, dependency: &str) {
        let readme = include_str!("../../README.md");
        let test =
            readme.split("```rust").nth(1).unwrap().split_once('\n').unwrap().1.split("```").next().unwrap();
        let test = test.replace("\"http://localhost:3000\"", "app::start()");
        let manifest = manifest(&self.name(), dependency)
            .lines()
            .filter(|line| !line.starts_with("tokio"))
            .collect::<Vec<_>>()
            .join("\n");
        self.write(&format!("{package}/Cargo.toml"), manifest).write(&format!("{package}/src/lib.rs"), "");
        self.write(
            &format!("{package}/tests/shop.rs"),
            format!("#[path = \"{CHECKOUT}/examples/shop/mod.rs\"]\nmod app;\n{test}"),
        );
    }

    pub fn assert_captures_heals_and_is_reviewed(&self, package: &str, test: &str) {
        self.run(test).passes().never_says("warning");
        assert!(self.has(&format!("{package}/locators/cart/total.snap")));
        self.run(&format!("SHOP_DESIGN=new {test}")).passes();
        self.run(&format!("SHOP_DESIGN=new CI=true {test}")).fails().says("has not been reviewed");
        self.run("cargo insta accept --workspace").passes().says("login-button.snap").never_says("warning");
        self.run(&format!("SHOP_DESIGN=new CI=true {test}")).passes();
    }
}
