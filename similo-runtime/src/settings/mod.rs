//! Settings, from `Cargo.toml`, the test's attribute and the environment, in rising order of rank.

mod base_url;
mod environment;
mod policy;
mod project;
mod target_dir;
mod value;

use std::path::{Path, PathBuf};
use std::time::Duration;

pub(crate) use base_url::BaseUrl;
pub(crate) use environment::{ENVIRONMENT, Environment};
pub(crate) use policy::{Destination, OnHeal, Policy};
use project::ManifestSettings;
pub(crate) use project::Project;
use serde::Deserialize;
use serde_json::{Map, Value};
use tokio::runtime::Builder;
use url::Url;
use value::Given;

use crate::matching::Profile;
use crate::verdict::Model;
use crate::{Error, Result};

pub const KEYS: &[&str] = &[
    "base_url",
    "browser",
    "browser_args",
    "capabilities",
    "driver",
    "driver_mirror",
    "flavor",
    "headed",
    "heal_delay",
    "ignore",
    "locators",
    "max_browsers",
    "new_browser",
    "on_heal",
    "pick",
    "pictures",
    "profile",
    "queue_timeout",
    "run_id",
    "test_id_attributes",
    "threshold",
    "timeout",
    "viewport",
    "webdriver_url",
    "weights",
    "whole_run",
    "words",
    "worker_threads",
];

/// For the attribute, which checks its arguments at compile time.
pub const fn is_key(key: &str) -> bool {
    let mut at = 0;
    while at < KEYS.len() {
        if KEYS[at].as_bytes().eq_ignore_ascii_case(key.as_bytes()) {
            return true;
        }
        at += 1;
    }
    false
}

#[derive(Clone, PartialEq, Debug)]
pub(crate) enum Pick {
    Never,
    WhenRefused,
    Named(String),
}

/// Which of tokio's runtimes a test gets.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Flavor {
    CurrentThread,
    MultiThread,
}

/// Where a setting was written.
#[derive(Clone, Copy)]
enum Origin<'a> {
    Manifest(&'a ManifestSettings),
    Attribute,
    Variable,
}

impl Origin<'_> {
    fn describe(self, key: &str) -> String {
        match self {
            Self::Manifest(ManifestSettings { folder, table, .. }) => {
                format!("`{key}` under [{table}.metadata.similo] in {}", folder.join("Cargo.toml").display())
            }
            Self::Attribute => format!("`{key}` in #[similo_test]"),
            Self::Variable => format!("SIMILO_{key}"),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Settings {
    /// A browser's name or the path of its program. Empty for the first Chromium to be found.
    pub(crate) browser: String,
    pub(crate) driver: Option<PathBuf>,
    pub(crate) driver_mirror: Option<Url>,
    pub(crate) webdriver_url: Option<Url>,
    pub(crate) headed: bool,
    pub(crate) viewport: (u32, u32),
    pub(crate) browser_args: Vec<String>,
    pub(crate) capabilities: Map<String, Value>,
    pub(crate) max_browsers: Option<usize>,
    pub(crate) new_browser: bool,
    pub(crate) queue_timeout: Duration,
    pub(crate) flavor: Flavor,
    pub(crate) worker_threads: Option<usize>,
    /// Whether the run has every test of the package. `None` leaves it to the command line.
    pub(crate) whole_run: Option<bool>,
    pub(crate) base_url: BaseUrl,
    pub(crate) timeout: Duration,
    pub(crate) heal_delay: Duration,
    pub(crate) locators: PathBuf,
    pub(crate) test_id_attributes: Vec<String>,
    pub(crate) ignore: Vec<String>,
    pub(crate) on_heal: OnHeal,
    pub(crate) pick: Pick,
    pub(crate) pictures: bool,
    pub(crate) model: Model,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            browser: String::new(),
            driver: None,
            driver_mirror: None,
            webdriver_url: None,
            headed: false,
            viewport: (1280, 800),
            browser_args: Vec::new(),
            capabilities: Map::new(),
            max_browsers: None,
            new_browser: false,
            // Selenium gives up after five minutes, and its own error says more.
            queue_timeout: Duration::from_secs(6 * 60),
            flavor: Flavor::CurrentThread,
            worker_threads: None,
            whole_run: None,
            base_url: BaseUrl::default(),
            timeout: Duration::from_secs(10),
            heal_delay: Duration::from_secs(2),
            locators: "locators".into(),
            test_id_attributes: ["data-testid", "data-test-id", "data-test", "data-cy", "data-qa"]
                .map(String::from)
                .into(),
            ignore: Vec::new(),
            on_heal: OnHeal::Review,
            pick: Pick::Never,
            pictures: true,
            model: Model::default(),
        }
    }
}

impl Settings {
    /// `arguments` are the attribute's, each value as JSON.
    pub(crate) fn resolve(project: &Project, arguments: &[(&str, &str)]) -> Result<Self> {
        let manifests = project.settings.iter().flat_map(|manifest| {
            manifest
                .values
                .iter()
                .map(move |(key, value)| (&**key, value.clone(), Origin::Manifest(manifest)))
        });
        let attribute = arguments
            .iter()
            .map(|(key, value)| (*key, serde_json::from_str(value).unwrap_or_default(), Origin::Attribute));
        let environment =
            ENVIRONMENT.settings.iter().map(|(key, value)| (&**key, Value::from(&**value), Origin::Variable));
        let mut given: Vec<_> = manifests.chain(attribute).chain(environment).collect();
        // Weights belong to a profile, so they wait for it.
        given.sort_by_key(|(key, ..)| key.eq_ignore_ascii_case("weights"));
        let mut settings = Self::default();
        for (key, value, origin) in given {
            let folder =
                if let Origin::Manifest(manifest) = origin { &manifest.folder } else { &project.package };
            if key == "words" && matches!(origin, Origin::Attribute) {
                return Err(Error::setup(
                    "`words` holds for every test, so it goes in Cargo.toml and not in #[similo_test]",
                ));
            }
            settings
                .set(&key.replace('-', "_").to_lowercase(), Given(value), folder)
                .map_err(|problem| Error::setup(format!("{}: {problem}", origin.describe(key))))?;
        }
        settings.locators = project.package.join(&settings.locators);
        if ENVIRONMENT.ci {
            settings.pick = Pick::Never;
        }
        settings.headed |= settings.pick != Pick::Never;
        Ok(settings)
    }

    pub(crate) fn is_browser_on_this_machine(&self) -> bool {
        let is_loopback = |url: &Url| matches!(url.host_str(), Some("localhost" | "127.0.0.1" | "[::1]"));
        self.webdriver_url.as_ref().is_none_or(is_loopback)
    }

    /// The start of a test's runtime.
    pub(crate) fn runtime(&self) -> Builder {
        let mut builder = match self.flavor {
            Flavor::CurrentThread => Builder::new_current_thread(),
            Flavor::MultiThread => Builder::new_multi_thread(),
        };
        if let Some(count) = self.worker_threads {
            builder.worker_threads(count);
        }
        builder
    }

    /// A program's path starts from `folder`.
    fn set(&mut self, key: &str, value: Given, folder: &Path) -> Result<(), String> {
        match key {
            "base_url" => self.base_url = BaseUrl(Some(value.url()?)),
            "browser" => {
                self.browser = value.text()?;
                // It outranks a name among the capabilities that were given before it.
                self.capabilities.remove("browserName");
            }
            "browser_args" => self.browser_args = value.list(' ')?,
            "capabilities" => self.capabilities = value.table()?,
            "driver" => self.driver = Some(folder.join(value.text()?)),
            "driver_mirror" => self.driver_mirror = Some(value.url()?),
            "flavor" => self.flavor = value.choice()?,
            "headed" => self.headed = value.switch()?,
            "heal_delay" => self.heal_delay = value.duration()?,
            "ignore" => self.ignore = value.list('\n')?,
            "locators" => self.locators = value.text()?.into(),
            "max_browsers" => self.max_browsers = Some(value.count()?),
            "new_browser" => self.new_browser = value.switch()?,
            "on_heal" => self.on_heal = value.choice()?,
            "pick" => {
                self.pick = match value.switch() {
                    Ok(true) => Pick::WhenRefused,
                    Ok(false) => Pick::Never,
                    Err(_) => Pick::Named(value.text()?),
                }
            }
            "pictures" => self.pictures = value.switch()?,
            "profile" => self.model.ranking = value.choice::<Profile>()?.weights(),
            "queue_timeout" => self.queue_timeout = value.duration()?,
            // Only the environment can name a run, and `Environment` has read it.
            "run_id" => {}
            "test_id_attributes" => self.test_id_attributes = value.attribute_names()?,
            "threshold" => self.model.threshold = value.share()?,
            "timeout" => self.timeout = value.duration()?,
            "viewport" => self.viewport = value.size()?,
            "webdriver_url" => self.webdriver_url = Some(value.url()?),
            "weights" => {
                for (name, weight) in value.table()? {
                    self.model.ranking.set(&name, weight.as_f64().unwrap_or(f64::NAN) as f32)?;
                }
                if self.model.ranking.profile == Profile::Default {
                    self.model.checking = self.model.ranking.clone();
                }
            }
            "whole_run" => self.whole_run = Some(value.switch()?),
            "words" => crate::fingerprint::lexicon::teach(&value.table()?)?,
            "worker_threads" => self.worker_threads = Some(value.count()?),
            _ => {
                let nearest = KEYS
                    .iter()
                    .min_by_key(|known| strsim::levenshtein(known, key))
                    .filter(|known| strsim::levenshtein(known, key) <= 3);
                let help = nearest.map_or_else(
                    || format!("the settings are {}", KEYS.join(", ")),
                    |known| format!("did you mean `{known}`?"),
                );
                return Err(format!("there is no such setting; {help}"));
            }
        }
        Ok(())
    }
}
