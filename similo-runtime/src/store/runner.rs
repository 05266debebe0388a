//! The cargo or nextest process that started this test program.

/// How far above a test program its runner may be, past wrappers such as `xvfb-run`.
const DEPTH: usize = 3;

struct Process {
    parent: u32,
    /// Its id with its start time, which tells a reused id.
    name: String,
    command: Vec<String>,
}

impl Process {
    fn program(&self) -> &std::path::Path {
        self.command.first().map_or("", String::as_str).as_ref()
    }

    fn is_runner(&self) -> bool {
        self.program().file_name().is_some_and(|name| name == "cargo" || name == "cargo-nextest")
    }

    fn is_test_program(&self) -> bool {
        self.program().parent().is_some_and(|folder| folder.ends_with("deps"))
    }

    #[cfg(target_os = "linux")]
    fn read(id: u32) -> Option<Self> {
        let read = |file: &str| std::fs::read(format!("/proc/{id}/{file}")).ok();
        let [stat, command] =
            [read("stat")?, read("cmdline")?].map(|text| String::from_utf8_lossy(&text).into_owned());
        let fields: Vec<&str> = stat.rsplit_once(") ")?.1.split(' ').collect();
        Some(Self {
            parent: fields.get(1)?.parse().ok()?,
            name: format!("{id}-{}", fields.get(19)?),
            command: command.split_terminator('\0').map(String::from).collect(),
        })
    }

    #[cfg(not(target_os = "linux"))]
    fn read(id: u32) -> Option<Self> {
        Self::read_with_ps(id)
    }

    /// `ps` joins the arguments with spaces, so one that holds a space reads as two.
    #[cfg(any(test, not(target_os = "linux")))]
    fn read_with_ps(id: u32) -> Option<Self> {
        let mut ps = std::process::Command::new("/bin/ps");
        ps.args(["-ww", "-o", "ppid=", "-o", "lstart=", "-o", "args=", "-p", &id.to_string()])
            .env("LC_ALL", "C");
        let line = String::from_utf8(ps.output().ok()?.stdout).ok()?;
        let words: Vec<String> = line.split_whitespace().map(String::from).collect();
        let (parent, rest) = words.split_first()?;
        let (started, command) = rest.split_at_checked(5)?;
        let name = format!("{id}-{}", started.concat().replace(':', ""));
        Some(Self { parent: parent.parse().ok()?, name, command: command.into() })
    }
}

fn parent() -> Option<Process> {
    #[cfg(unix)]
    let id = Some(std::os::unix::process::parent_id());
    #[cfg(not(unix))]
    let id = None;
    id.and_then(Process::read)
}

/// A test that starts test programs itself starts a run with each.
fn runner() -> Option<Process> {
    let mut process = parent()?;
    for _ in 1..DEPTH {
        if process.is_runner() || process.is_test_program() {
            break;
        }
        process = Process::read(process.parent)?;
    }
    process.is_runner().then_some(process)
}

/// The same for every test program that one command starts. Empty on Windows.
pub fn name() -> String {
    runner().or_else(parent).map(|process| process.name).unwrap_or_default()
}

pub fn command_line() -> Option<Vec<String>> {
    runner().map(|process| process.command)
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn ps_agrees_with_proc() {
        let id = std::process::id();
        let [ours, theirs] = [Process::read(id), Process::read_with_ps(id)].map(Option::unwrap);
        assert_eq!((ours.parent, ours.command.join(" ")), (theirs.parent, theirs.command.join(" ")));
        assert!(theirs.is_test_program());
    }
}
