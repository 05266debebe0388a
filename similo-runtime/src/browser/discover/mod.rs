//! Finds a browser and its driver on this machine.

mod snap;

use std::path::{Path, PathBuf};

pub use snap::Snap;

use crate::settings::{Environment, Settings};
use crate::{Error, Result};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Family {
    Chrome,
    Edge,
    Firefox,
}

const HEADLESS_SHELLS: [&str; 2] = ["chromium-headless-shell", "chrome-headless-shell"];

impl Family {
    /// From a browser's name or the path of its program.
    pub fn of(browser: &str) -> Option<Self> {
        let name = Path::new(browser).file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        [("firefox", Self::Firefox), ("edge", Self::Edge), ("chrom", Self::Chrome)]
            .into_iter()
            .find_map(|(part, family)| name.contains(part).then_some(family))
    }

    pub fn driver(self) -> &'static str {
        match self {
            Self::Chrome => "chromedriver",
            Self::Edge => "msedgedriver",
            Self::Firefox => "geckodriver",
        }
    }

    /// Names on `PATH`, then places under the folders where macOS and Windows keep applications.
    fn programs(self) -> &'static [&'static str] {
        match self {
            Self::Chrome => &[
                "chromium",
                "chromium-browser",
                "google-chrome",
                "google-chrome-stable",
                "chrome",
                "Google Chrome.app/Contents/MacOS/Google Chrome",
                "Chromium.app/Contents/MacOS/Chromium",
                "Google/Chrome/Application/chrome",
                "Chromium/Application/chrome",
            ],
            Self::Edge => &[
                "microsoft-edge",
                "microsoft-edge-stable",
                "msedge",
                "Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
                "Microsoft/Edge/Application/msedge",
            ],
            Self::Firefox => {
                &["firefox", "firefox-esr", "Firefox.app/Contents/MacOS/firefox", "Mozilla Firefox/firefox"]
            }
        }
    }

    pub fn how_to_install(self) -> &'static str {
        match self {
            Self::Chrome => {
                "install Chrome or Chromium\n      Debian: sudo apt-get install chromium chromium-driver chromium-headless-shell\n      \
                 Ubuntu: Google Chrome's .deb, or sudo snap install chromium\n      \
                 macOS: brew install --cask google-chrome\n      Windows: winget install Google.Chrome"
            }
            Self::Edge => {
                "install Microsoft Edge, and msedgedriver from https://developer.microsoft.com/microsoft-edge/tools/webdriver"
            }
            Self::Firefox => "install Firefox, and its driver with `cargo install geckodriver`",
        }
    }
}

#[derive(Clone, PartialEq, Debug)]
pub struct Installed {
    pub family: Family,
    pub program: PathBuf,
    pub snap: Option<Snap>,
}

impl Installed {
    /// The browsers that the settings allow, in the order to try them. There is at least one.
    pub fn all(settings: &Settings, environment: &Environment) -> Result<Vec<Self>> {
        let named = Family::of(&settings.browser).unwrap_or(Family::Chrome);
        let shells = if settings.headed { &[][..] } else { &HEADLESS_SHELLS };
        let mut names: Vec<&str> = match &*settings.browser {
            "" => [shells, named.programs(), Family::Edge.programs()].concat(),
            "chrome" | "chromium" => [shells, named.programs()].concat(),
            "edge" | "firefox" => named.programs().into(),
            other => vec![other],
        };
        if settings.browser == "chrome" {
            names.sort_by_key(|name| !shells.contains(name) && name.to_lowercase().contains("chromium"));
        }
        let mut all: Vec<Self> = Vec::new();
        for program in names.iter().filter_map(|name| find_program(name, environment)) {
            if !all.iter().any(|known| is_same_file(&known.program, &program)) {
                let family = Family::of(&program.to_string_lossy()).unwrap_or(Family::Chrome);
                all.push(Self { family, snap: Snap::behind(&program, environment), program });
            }
        }
        if all.is_empty() {
            let problem = match &*settings.browser {
                "" => "found no Chrome, Chromium or Edge".into(),
                other => format!(
                    "found no browser {other:?}; on this machine the `browser` setting is chrome, chromium, edge, firefox or a program's path, and others need `webdriver-url`"
                ),
            };
            let help = named.how_to_install();
            return Err(Error::setup(format!(
                "{problem}\nhelp: {help}\n      or set SIMILO_BROWSER to the program's path"
            )));
        }
        Ok(all)
    }

    pub fn is_headless_shell(&self) -> bool {
        self.program
            .file_name()
            .is_some_and(|name| name.to_string_lossy().replace('_', "-").contains("headless-shell"))
    }

    /// Its driver, if this machine has one.
    pub fn driver(&self, environment: &Environment) -> Option<PathBuf> {
        match &self.snap {
            Some(snap) => Some(snap.command(self.family.driver())),
            None => on_path(self.family.driver(), &environment.search_path)
                .find(|driver| Snap::behind(driver, environment).is_none()),
        }
    }
}

fn find_program(name: &str, environment: &Environment) -> Option<PathBuf> {
    if !name.contains(['/', '\\']) {
        return on_path(name, &environment.search_path).next();
    }
    let folders = std::env::current_dir().into_iter().chain(environment.application_dirs.iter().cloned());
    folders.into_iter().find_map(|folder| which::which(folder.join(name)).ok())
}

/// Files that can be run, with or without the `.exe` that Windows adds.
fn on_path(name: &str, folders: &[PathBuf]) -> impl Iterator<Item = PathBuf> {
    which::which_in_global(name, std::env::join_paths(folders).ok()).into_iter().flatten()
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    /// The paths found, among these programs. One named `*.txt` is made without that ending, and cannot be run.
    fn found(files: &[&str], settings: &Settings) -> Result<Vec<String>> {
        let root = tempfile::tempdir().unwrap();
        for file in files {
            let path = root.path().join(file.trim_end_matches(".txt"));
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(&path, "").unwrap();
            let mode = if file.ends_with(".txt") { 0o644 } else { 0o755 };
            std::fs::set_permissions(path, PermissionsExt::from_mode(mode)).unwrap();
        }
        let environment = Environment {
            search_path: vec![root.path().join("bin")],
            application_dirs: vec![root.path().join("apps")],
            ..Default::default()
        };
        let path = |found: Installed| found.program.strip_prefix(root.path()).unwrap().display().to_string();
        Ok(Installed::all(settings, &environment)?.into_iter().map(path).collect())
    }

    #[test]
    fn the_headless_shell_is_preferred_unless_headed() {
        let files = ["bin/chromium-headless-shell", "bin/chromium"];
        assert_eq!(found(&files, &Settings::default()).unwrap(), files);
        assert_eq!(found(&files, &Settings { headed: true, ..Settings::default() }).unwrap(), files[1..]);
    }

    #[test]
    fn chrome_comes_before_chromium_when_it_is_named() {
        let settings = Settings { browser: "chrome".into(), ..Settings::default() };
        let files = ["bin/google-chrome", "bin/chromium"];
        assert_eq!(found(&files, &settings).unwrap(), files);
    }

    #[test]
    fn applications_are_found_where_macos_and_windows_keep_them() {
        let files =
            ["apps/Google Chrome.app/Contents/MacOS/Google Chrome", "apps/Microsoft/Edge/Application/msedge"];
        assert_eq!(found(&files, &Settings::default()).unwrap(), files);
    }

    #[test]
    fn firefox_and_a_file_that_cannot_be_run_are_passed_over() {
        let error = found(&["bin/firefox", "bin/chromium.txt"], &Settings::default()).unwrap_err();
        assert!(error.to_string().contains("apt-get install chromium"));
    }
}
