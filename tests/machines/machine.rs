//! A folder with a `PATH`, a home and a package of its own.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::Command;

use crate::output::Output;
use crate::server::Server;

pub struct Machine {
    root: tempfile::TempDir,
    /// Where drivers are downloaded from. It starts with none.
    pub mirror: Server,
}

/// The first of these programs on the real machine.
pub fn real(names: &str) -> String {
    let search = format!("for name in {names}; do command -v $name && break; done");
    let found = Command::new("sh").args(["-c", &search]).output().unwrap().stdout;
    assert!(!found.is_empty(), "none of {names} is installed");
    String::from_utf8(found).unwrap().trim().into()
}

pub fn real_browser() -> String {
    real("chromium-headless-shell chromium google-chrome")
}

/// A line of shell that becomes a program of the real machine.
pub fn runs(program: &str) -> String {
    format!("PATH={:?} exec {program} \"$@\"", std::env::var("PATH").unwrap())
}

impl Machine {
    pub fn new() -> Self {
        let machine = Self { root: tempfile::tempdir_in("/tmp").unwrap(), mirror: Server::start() };
        fs::set_permissions(machine.path(""), PermissionsExt::from_mode(0o755)).unwrap();
        fs::write(machine.path("Cargo.toml"), "[package]\nname = \"app\"\n[workspace]\n").unwrap();
        fs::create_dir(machine.path("home")).unwrap();
        machine
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.root.path().join(file)
    }

    /// Another process writes it: while this one has a file open for writing, no fork of it can run that file.
    pub fn install(&self, file: &str, script: &str) -> &Self {
        let write = r#"mkdir -p "${1%/*}" && printf '#!/bin/sh\n%s\n' "$2" >"$1" && chmod 755 "$1""#;
        assert!(
            Command::new("sh")
                .args(["-c", write, "sh"])
                .arg(self.path(file))
                .arg(script)
                .status()
                .unwrap()
                .success()
        );
        self
    }

    pub fn command(&self) -> Command {
        self.command_of(std::env::current_exe().unwrap())
    }

    pub fn command_of(&self, program: PathBuf) -> Command {
        let mut command = Command::new(program);
        command.args(["--ignored", "--exact", "subject"]).current_dir(self.path("")).env_clear();
        command.env("PATH", std::env::join_paths(["bin", "snap/bin"].map(|name| self.path(name))).unwrap());
        command.env("CARGO_PKG_NAME", env!("CARGO_PKG_NAME")).env("CARGO_MANIFEST_DIR", self.path(""));
        command.env("CARGO_TARGET_DIR", self.path("target")).env("HOME", self.path("home"));
        command.env("SIMILO_DRIVER_MIRROR", &self.mirror.address);
        command
    }

    pub fn run(&self, variables: &[(&str, &str)]) -> Output {
        Output::of(self.command().envs(variables.iter().copied()))
    }
}
