//! However a test ends, nothing that it started is left.
#![cfg(target_os = "linux")]

use std::fs;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::project::*;

/// A temporary folder of the project's own marks its processes, which inherit it.
struct Watched {
    project: Project,
    temporary: tempfile::TempDir,
    program: String,
}

impl Watched {
    fn new() -> Self {
        let project = Project::captured();
        Self { program: project.program(), project, temporary: tempfile::tempdir().unwrap() }
    }

    fn start(&self, arguments: &str) -> Child {
        let line = format!("exec setsid {} {arguments}", self.program);
        self.project
            .command(&line)
            .env("TMPDIR", self.temporary.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap()
    }

    fn start_waiting(&self, others: &str) -> Child {
        fs::remove_file(self.project.root.join("started")).ok();
        let child = self.start(&format!("--ignored --test-threads=1 waits_to_be_killed {others}"));
        assert!(soon(|| self.project.has("started")));
        child
    }

    /// The id and command line of each.
    fn processes(&self) -> Vec<(String, String)> {
        let mark = self.temporary.path().to_str().unwrap();
        let read = |id: &str, file: &str| {
            String::from_utf8_lossy(&fs::read(format!("/proc/{id}/{file}")).unwrap_or_default()).into_owned()
        };
        let ids =
            fs::read_dir("/proc").unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
        ids.filter(|id| read(id, "environ").contains(mark) || read(id, "cmdline").contains(mark))
            .map(|id| (id.clone(), read(&id, "cmdline")))
            .collect()
    }

    #[track_caller]
    fn assert_nothing_is_left(&self) {
        assert!(soon(|| self.processes().is_empty()), "{:?}", self.processes());
        assert_eq!(fs::read_dir(self.temporary.path()).unwrap().count(), 0);
    }
}

fn soon(is_done: impl Fn() -> bool) -> bool {
    (0..600).any(|_| is_done() || (std::thread::sleep(Duration::from_millis(50)), false).1)
}

fn signal(name: &str, target: &str) {
    Command::new("sh").args(["-c", &format!("kill -s {name} -- {target}")]).status().unwrap();
}

fn printed(child: Child) -> String {
    String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap()
}

#[test]
fn after_a_pass_a_panic_ctrl_c_and_sigkill() {
    let watched = Watched::new();
    for (page, result) in [(OLD.to_owned(), "1 passed"), (format!("<title>fail</title>{OLD}"), "1 failed")] {
        watched.project.page("first", &page);
        assert!(printed(watched.start("--exact first")).contains(result));
        watched.assert_nothing_is_left();
    }
    for (name, whole_group) in [("INT", "-"), ("KILL", ""), ("KILL", "-")] {
        let mut child = watched.start_waiting("");
        assert!(watched.processes().len() > 3);
        signal(name, &format!("{whole_group}{}", child.id()));
        child.wait().unwrap();
        watched.assert_nothing_is_left();
    }
}

#[test]
fn a_crash_fails_one_test() {
    let watched = Watched::new();
    watched.project.write(
        "tests/suite.rs",
        watched.project.read("tests/suite.rs").replace("fn second", "fn works_afterwards"),
    );
    watched.project.program();
    for victim in ["chromedriver", "--remote-debugging-port"] {
        let child = watched.start_waiting("works_afterwards");
        watched
            .processes()
            .iter()
            .filter(|(_, line)| line.contains(victim))
            .for_each(|(id, _)| signal("KILL", id));
        let printed = printed(child);
        assert!(
            printed.contains("1 passed; 1 failed") && printed.contains("crashed or been closed"),
            "{printed}"
        );
        watched.assert_nothing_is_left();
    }
}

#[test]
fn a_hung_page_is_a_clear_error() {
    let watched = Watched::new();
    let printed = printed(watched.start("--ignored hangs"));
    assert!(printed.contains("a script on it may be stuck"), "{printed}");
    watched.assert_nothing_is_left();
}
