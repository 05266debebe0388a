//! Settings, from `Cargo.toml`, the test's attribute and the environment, in rising order of rank.

mod environment;
mod policy;
mod project;
mod value;

use std::path::PathBuf;
use std::time::Duration;

pub(crate) use environment::{ENVIRONMENT, Environment};
pub(crate) use policy::{Destination, OnHeal, Policy};
pub(crate) use project::Project;
use serde_json::{Map, Value};
use url::Url;
use value::Given;

use crate::matching::Profile;
use crate::verdict::Model;
use crate::{Error, Result};

pub const KEYS: [&str; 22] = [
    "base_url",
    "browser",
    "browser_args",
    "capabilities",
    "driver",
    "driver_mirror",
    "headed",
    "heal_delay",
    "ignore",
    "locators",
    "max_browsers",
    "on_heal",
    "pick",
    "pictures",
    "profile",
    "run_id",
    "test_id_attributes",
    "threshold",
    "timeout",
    "viewport",
    "webdriver_url",
    "weights",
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
    pub(crate) base_url: Option<Url>,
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
            base_url: None,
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
        let manifest = project.settings.iter().map(|(key, value)| {
            (
                key.replace('-', "_"),
                value.clone(),
                format!("`{key}` under [package.metadata.similo] in {}", project.manifest().display()),
            )
        });
        let attribute = arguments.iter().map(|(key, value)| {
            (
                key.to_string(),
                serde_json::from_str(value).unwrap_or_default(),
                format!("`{key}` in #[similo_test]"),
            )
        });
        let environment = ENVIRONMENT
            .settings
            .iter()
            .map(|(key, value)| (key.to_lowercase(), Value::from(&**value), format!("SIMILO_{key}")));
        let mut given: Vec<_> = manifest.chain(attribute).chain(environment).collect();
        // Weights belong to a profile, so they wait for it.
        given.sort_by_key(|(key, ..)| key == "weights");
        let mut settings = Self::default();
        for (key, value, origin) in given {
            settings
                .set(&key, Given(value), project)
                .map_err(|problem| Error::setup(format!("{origin}: {problem}")))?;
        }
        settings.locators = project.package.join(&settings.locators);
        if ENVIRONMENT.ci {
            settings.pick = Pick::Never;
        }
        settings.headed |= settings.pick != Pick::Never;
        Ok(settings)
    }

    fn set(&mut self, key: &str, value: Given, project: &Project) -> Result<(), String> {
        match key {
            "base_url" => self.base_url = Some(value.url()?),
            "browser" => self.browser = value.text()?,
            "browser_args" => self.browser_args = value.list(' ')?,
            "capabilities" => self.capabilities = value.table()?,
            "driver" => self.driver = Some(project.package.join(value.text()?)),
            "driver_mirror" => self.driver_mirror = Some(value.url()?),
            "headed" => self.headed = value.switch()?,
            "heal_delay" => self.heal_delay = value.duration()?,
            "ignore" => self.ignore = value.list('\n')?,
            "locators" => self.locators = value.text()?.into(),
            "max_browsers" => self.max_browsers = Some(value.count()?),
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
