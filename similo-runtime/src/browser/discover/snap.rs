//! Ubuntu's browsers are snaps. A snap has a `/tmp` of its own, and only the driver inside it can start it.

use std::path::{Path, PathBuf};

use crate::settings::Environment;

const COMMANDS: &str = "snap/bin";
const LONGEST_SCRIPT: u64 = 16 * 1024;

#[derive(Clone, PartialEq, Debug)]
pub struct Snap {
    /// Such as `/snap/bin/chromium`.
    launcher: PathBuf,
    /// A folder that is the same inside the snap and outside.
    pub common: Option<PathBuf>,
}

impl Snap {
    /// The snap that a program starts, be it the snap's own command or one of Ubuntu's scripts in `/usr/bin`.
    pub fn behind(program: &Path, environment: &Environment) -> Option<Self> {
        let is_command = |path: &Path| path.parent().is_some_and(|folder| folder.ends_with(COMMANDS));
        let launcher = match [Some(program.to_owned()), program.read_link().ok()] {
            [Some(path), _] | [_, Some(path)] if is_command(&path) => path,
            _ => script(program)?
                .split([' ', '\t', '\n', '"', '\''])
                .map(Path::new)
                .find(|path| is_command(path) && path.exists())?
                .to_owned(),
        };
        let name = launcher.file_stem()?;
        let common = environment.home.as_ref().map(|home| home.join("snap").join(name).join("common"));
        Some(Self { launcher, common })
    }

    /// Another program of the snap.
    pub fn command(&self, name: &str) -> PathBuf {
        self.launcher.with_extension(name)
    }
}

fn script(program: &Path) -> Option<String> {
    let is_short = program.metadata().ok()?.len() <= LONGEST_SCRIPT;
    is_short.then(|| std::fs::read_to_string(program).ok())?.filter(|text| text.contains(COMMANDS))
}
