//! A folder of locators and a server, on which one test can run several similo tests in turn.

use std::ops::Deref;
use std::path::PathBuf;
use std::sync::Once;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use similo::__private::{Test, run};
use similo::prelude::*;

use crate::server::Server;

pub const ONE_LOOK: Duration = Duration::ZERO;
pub const SHORT: Duration = Duration::from_millis(1200);

pub struct Stage {
    folder: tempfile::TempDir,
    runs: AtomicUsize,
    pub server: Server,
    settings: Vec<(&'static str, &'static str)>,
}

/// The browser, with the stage's server.
pub struct Tab {
    pub driver: WebDriver,
    pub server: Server,
}

/// These tests capture into temporary folders, so they behave as on a developer's machine wherever they run.
pub fn as_on_a_developers_machine() {
    static SET: Once = Once::new();
    // SAFETY: only Rust code reads the environment in this program, and it does so under a lock.
    SET.call_once(|| unsafe {
        std::env::set_var("INSTA_UPDATE", "unseen");
        std::env::set_var("INSTA_WARNINGS_FILE", concat!(env!("CARGO_TARGET_TMPDIR"), "/said.txt"));
        std::env::set_var("CARGO_TARGET_DIR", env!("CARGO_TARGET_TMPDIR"));
        ["INSTA_FORCE_PASS", "INSTA_PENDING_DIR", "GITHUB_ACTIONS"]
            .iter()
            .for_each(|name| std::env::remove_var(name));
    });
}

impl Stage {
    pub fn new() -> Self {
        as_on_a_developers_machine();
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("0")).unwrap();
        Self {
            folder,
            runs: AtomicUsize::new(0),
            server: Server::start(),
            settings: vec![("heal_delay", "0"), ("pictures", "false"), ("whole_run", "true")],
        }
    }

    /// The value is JSON.
    pub fn with(mut self, key: &'static str, value: &'static str) -> Self {
        self.settings.push((key, value));
        self
    }

    /// Runs one similo test on a page with this body.
    #[track_caller]
    pub fn on(&self, body: &str, test: impl AsyncFnOnce(Tab) -> similo::Result<()>) -> &Self {
        // A run knows what it has captured by the snapshot's path, so under another path this is a later run.
        let (before, now) =
            (self.path(""), self.folder.path().join((self.runs.fetch_add(1, SeqCst) + 1).to_string()));
        std::fs::rename(before, &now).unwrap();
        self.in_the_same_run(body, test)
    }

    /// The same, as another test of the last run.
    #[track_caller]
    pub fn in_the_same_run(&self, body: &str, test: impl AsyncFnOnce(Tab) -> similo::Result<()>) -> &Self {
        let locators = ("locators", &*serde_json::to_string(&self.path("")).unwrap().leak());
        let about = Test {
            name: "stage",
            site: similo::__site!(),
            settings: [&[locators], &self.settings[..]].concat().leak(),
            expected_panic: None,
        };
        run(about, async |driver| {
            let tab = Tab { driver, server: self.server.clone() };
            tab.show(body).await?;
            test(tab).await
        });
        self
    }

    /// The message that the test fails with.
    #[track_caller]
    pub fn failure_on(&self, body: &str, test: impl AsyncFnOnce(Tab) -> similo::Result<()>) -> String {
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| _ = self.on(body, test)));
        *outcome.expect_err("the test should fail").downcast::<String>().unwrap()
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(self.runs.load(SeqCst).to_string()).join(file)
    }

    pub fn snapshot(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(&format!("{name}.snap"))).unwrap()
    }

    pub fn pending(&self, name: &str) -> Option<String> {
        std::fs::read_to_string(self.path(&format!("{name}.snap.new"))).ok()
    }

    pub fn accept(&self, name: &str) {
        std::fs::rename(self.path(&format!("{name}.snap.new")), self.path(&format!("{name}.snap"))).unwrap();
    }

    /// Captures the element marked `data-old` on one page, and returns what is found on the other:
    /// whether it is the element marked `data-new`, or else the refusal.
    #[track_caller]
    pub fn carry(&self, old: &str, new: &str) -> Result<bool, String> {
        let mut found = Err(String::new());
        self.on(old, async |_| locate!("control", By::Css("[data-old]")).timeout(ONE_LOOK).await.map(drop));
        self.on(new, async |_| {
            found = match locate!("control").timeout(ONE_LOOK).await {
                Ok(element) => Ok(element.attr("data-new").await?.is_some()),
                Err(error) if error.is_refusal() => Err(error.to_string()),
                Err(error) => return Err(error),
            };
            Ok(())
        });
        found
    }
}

/// What became of a locator on a changed page.
#[derive(PartialEq, Debug)]
pub enum Fate {
    Silent,
    /// With the description that the review shows.
    Reviewed(String),
    Refused(String),
}

impl Fate {
    #[track_caller]
    pub fn is_silent(&self) {
        assert_eq!(*self, Self::Silent);
    }

    #[track_caller]
    pub fn is_reviewed(&self, words: &str) {
        assert!(matches!(self, Self::Reviewed(description) if description.contains(words)), "{self:#?}");
    }

    #[track_caller]
    pub fn is_refused(&self, words: &str) {
        assert!(matches!(self, Self::Refused(message) if message.contains(words)), "{self:#?}");
    }
}

impl Stage {
    /// Captures the element marked `data-it` as `control`.
    pub fn having(page: &str) -> Self {
        Self::having_by(page, By::Css("[data-it]"))
    }

    pub fn having_by(page: &str, by: By) -> Self {
        let stage = Self::new();
        stage.on(page, async |_| locate!("control", by).timeout(ONE_LOOK).await.map(drop));
        stage
    }

    /// Looks for `control` without a `By`.
    #[track_caller]
    pub fn fate(&self, page: &str) -> Fate {
        self.fate_of(page, locate!("control"))
    }

    /// An element that is found must be the one marked `data-it`.
    #[track_caller]
    pub fn fate_of(&self, page: &str, locator: similo::Locator) -> Fate {
        std::fs::remove_file(self.path("control.snap.new")).ok();
        let mut refusal = None;
        self.on(page, async |_| {
            match locator.timeout(ONE_LOOK).await {
                Ok(found) => assert!(
                    found.attr("data-it").await?.is_some(),
                    "the wrong element: {}",
                    found.outer_html().await?
                ),
                Err(error) if error.is_refusal() => refusal = Some(error.to_string()),
                Err(error) => return Err(error),
            }
            Ok(())
        });
        let description = |pending: String| {
            pending.lines().find_map(|line| line.strip_prefix("description: ")).unwrap().to_owned()
        };
        refusal
            .map(Fate::Refused)
            .or(self.pending("control").map(description).map(Fate::Reviewed))
            .unwrap_or(Fate::Silent)
    }

    /// Whether `control` is called gone, or why not.
    #[track_caller]
    pub fn gone(&self, page: &str, locator: similo::Locator) -> Result<(), String> {
        let mut answer = Ok(());
        self.on(page, async |_| {
            answer = locator.timeout(ONE_LOOK).gone().await.map_err(|error| error.to_string());
            Ok(())
        });
        answer
    }
}

impl Tab {
    pub async fn show(&self, body: &str) -> similo::Result<()> {
        Ok(self.driver.goto(self.server.page(body)).await?)
    }

    pub async fn run(&self, script: &str) -> similo::Result<serde_json::Value> {
        Ok(self.driver.execute(script, []).await?.json().clone())
    }
}

impl Deref for Tab {
    type Target = WebDriver;

    fn deref(&self) -> &WebDriver {
        &self.driver
    }
}

pub async fn id_of(element: WebElement) -> String {
    element.id().await.unwrap().unwrap_or_default()
}

pub async fn texts(elements: Vec<WebElement>) -> Vec<String> {
    let mut texts = Vec::new();
    for element in elements {
        texts.push(element.text().await.unwrap().split_whitespace().collect::<Vec<_>>().join(" "));
    }
    texts
}

/// A table with a name, a role and two buttons in each row.
pub fn table(names: &[&str]) -> String {
    let row = |name: &&str| {
        format!(
            "<tr><td>{name}</td><td>Member</td><td><button>Edit</button> <button data-for='{name}'>Delete</button></td></tr>"
        )
    };
    format!(
        "<h1>People</h1><table><thead><tr><th>Name</th><th>Role</th><th>Actions</th></tr></thead><tbody>{}</tbody></table>",
        names.iter().map(row).collect::<String>()
    )
}

#[track_caller]
pub fn assert_says(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "expected {part:?} in:\n{text}");
    }
}
