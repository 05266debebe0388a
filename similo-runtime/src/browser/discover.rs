//! Finds a browser and its driver on this machine.

use std::path::{Path, PathBuf};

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
    pub fn named(browser: &str) -> Self {
        let name = Path::new(browser).file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        [("firefox", Self::Firefox), ("edge", Self::Edge)]
            .into_iter()
            .find(|(part, _)| name.contains(part))
            .map_or(Self::Chrome, |(_, family)| family)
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
                "install Chrome or Chromium and its driver\n      Debian: sudo apt-get install chromium chromium-driver chromium-headless-shell\n      \
                 macOS: brew install --cask google-chrome chromedriver\n      Windows: winget install Google.Chrome"
            }
            Self::Edge => {
                "install Microsoft Edge, and msedgedriver from https://developer.microsoft.com/microsoft-edge/tools/webdriver"
            }
            Self::Firefox => "install Firefox, and its driver with `cargo install geckodriver`",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Installed {
    pub family: Family,
    pub program: PathBuf,
}

impl Installed {
    pub fn find(settings: &Settings, environment: &Environment) -> Result<Self> {
        let named = Family::named(&settings.browser);
        let shells = if settings.headed { &[][..] } else { &HEADLESS_SHELLS };
        let programs: Vec<&str> = match &*settings.browser {
            "" => [shells, named.programs(), Family::Edge.programs()].concat(),
            "chrome" | "chromium" => [shells, named.programs()].concat(),
            "edge" | "firefox" => named.programs().into(),
            other => vec![other],
        };
        let program = programs.iter().find_map(|name| find_program(name, environment)).ok_or_else(|| {
            let problem = match &*settings.browser {
                "" => "found no Chrome, Chromium or Edge".into(),
                other => format!("found no browser {other:?}; the `browser` setting is chrome, chromium, edge, firefox or a program's path"),
            };
            Error::setup(format!("{problem}\nhelp: {}\n      or set SIMILO_BROWSER to the program's path", named.how_to_install()))
        })?;
        Ok(Self { family: Family::named(&program.to_string_lossy()), program })
    }

    pub fn is_headless_shell(&self) -> bool {
        self.program
            .file_name()
            .is_some_and(|name| name.to_string_lossy().replace('_', "-").contains("headless-shell"))
    }

    pub async fn driver(&self, settings: &Settings, environment: &Environment) -> Result<PathBuf> {
        if let Some(driver) = &settings.driver {
            let missing = || {
                Error::setup(format!(
                    "the `driver` setting names {}, which is not a file\nhelp: {}",
                    driver.display(),
                    self.family.how_to_install()
                ))
            };
            return driver.is_file().then(|| driver.clone()).ok_or_else(missing);
        }
        let name = self.family.driver();
        if let Some(driver) = find_program(name, environment) {
            return Ok(driver);
        }
        #[cfg(feature = "manager")]
        let downloaded = super::download::driver_for(self, settings).await;
        #[cfg(not(feature = "manager"))]
        let downloaded = Err("the `manager` feature is off");
        downloaded.map_err(|cause| {
            let help = self.family.how_to_install();
            Error::setup(format!("found no {name} on PATH, and cannot download it: {cause}\nhelp: {help}\n      or set SIMILO_DRIVER to its path"))
        })
    }
}

fn find_program(name: &str, environment: &Environment) -> Option<PathBuf> {
    let folders = if name.contains('/') { &environment.application_dirs } else { &environment.search_path };
    let given = name.contains(['/', '\\']).then(|| std::path::absolute(name).ok()).flatten();
    let mut places = given
        .into_iter()
        .chain(folders.iter().map(|folder| folder.join(format!("{name}{}", std::env::consts::EXE_SUFFIX))));
    places.find(|path| path.is_file())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(files: &[&str], settings: &Settings) -> Result<(Family, String)> {
        let root = tempfile::tempdir().unwrap();
        for file in files {
            let path = root.path().join(format!("{file}{}", std::env::consts::EXE_SUFFIX));
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, "").unwrap();
        }
        let environment = Environment {
            search_path: vec![root.path().join("bin")],
            application_dirs: vec![root.path().join("apps")],
            ..Default::default()
        };
        let installed = Installed::find(settings, &environment)?;
        Ok((installed.family, installed.program.file_stem().unwrap().to_string_lossy().into()))
    }

    #[test]
    fn the_headless_shell_is_preferred_unless_headed() {
        let files = ["bin/chromium", "bin/chromium-headless-shell"];
        assert_eq!(found(&files, &Settings::default()).unwrap().1, "chromium-headless-shell");
        assert_eq!(found(&files, &Settings { headed: true, ..Settings::default() }).unwrap().1, "chromium");
    }

    #[test]
    fn applications_are_found_where_macos_and_windows_keep_them() {
        let settings = Settings::default();
        assert_eq!(
            found(&["apps/Google Chrome.app/Contents/MacOS/Google Chrome"], &settings).unwrap().0,
            Family::Chrome
        );
        assert_eq!(found(&["apps/Microsoft/Edge/Application/msedge"], &settings).unwrap().0, Family::Edge);
        assert!(
            found(&["bin/firefox"], &settings).unwrap_err().to_string().contains("apt-get install chromium")
        );
    }
}
