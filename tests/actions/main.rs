//! Actions, checks and waiting against a real browser. `SIMILO_BROWSER` and `SIMILO_WEBDRIVER_URL` choose which.

mod checks;
mod choices;
mod clicks;
mod files;
mod network;
#[path = "../support/server.rs"]
#[allow(dead_code)]
mod server;
mod sessions;
mod slow;
#[path = "../browser/stage.rs"]
#[allow(dead_code)]
mod stage;
mod typing;

use similo::prelude::*;
use similo::{ErrorKind, Locator};
use stage::{Stage, Tab};

/// Gives each page a `log` to write to.
const LOG: &str = "<script>const log = []; window.logged = () => log.join(' ')</script><h1>Harbour</h1>";

/// Runs the test on a first run, which captures, and on a second, which must have nothing to review.
#[track_caller]
fn twice(body: &str, test: impl AsyncFn(Tab) -> similo::Result<()>) {
    let stage = Stage::new().with("timeout", "\"30s\"");
    for _ in 0..2 {
        stage.on(&format!("{LOG}{body}"), &test);
    }
    let files = std::fs::read_dir(stage.path("")).unwrap().map(|file| file.unwrap().path());
    assert_eq!(
        files.filter(|path| path.extension().is_some_and(|it| it == "new")).collect::<Vec<_>>(),
        [""; 0].map(std::path::PathBuf::from)
    );
}

#[track_caller]
fn once(body: &str, test: impl AsyncFnOnce(Tab) -> similo::Result<()>) {
    Stage::new().with("timeout", "\"30s\"").on(&format!("{LOG}{body}"), test);
}

/// The element with this id, under the same name.
fn id(id: &str) -> Locator {
    locate!(id, By::Id(id))
}

/// The same for one that is expected to fail, after it has been captured with time to spare.
async fn briefly(name: &str) -> similo::Result<Locator> {
    id(name).any_text().await?;
    Ok(id(name).timeout(stage::SHORT))
}

impl Tab {
    async fn log(&self) -> similo::Result<String> {
        Ok(self.run("return logged()").await?.as_str().unwrap_or_default().into())
    }
}

#[track_caller]
fn assert_unmet<T: std::fmt::Debug>(result: similo::Result<T>, parts: &[&str]) {
    let error = result.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unmet, "{error}");
    stage::assert_says(&error.to_string(), parts);
}
