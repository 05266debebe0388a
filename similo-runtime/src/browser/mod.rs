//! Gives each test a browser that nothing else has touched.

mod capabilities;
mod contexts;
mod direct;
mod discover;
#[cfg(feature = "manager")]
mod download;
mod endpoint;
mod events;
mod launch;
mod local;
mod observer;
mod process;
mod remote;
mod slots;
mod socket;
mod transport;
mod typing;

use std::sync::Arc;
use std::time::Duration;

pub use direct::Direct;
pub use events::{Action, Download, Events};
use local::Browser;
use serde_json::{Value, json};
use slots::Slot;
use thirtyfour::WebDriver;
use transport::Transport;
pub use typing::Typing;

use crate::Result;
use crate::settings::Settings;
use crate::steps::Steps;

/// One test's use of a browser.
pub struct Lease {
    pub driver: WebDriver,
    pub steps: Arc<Steps>,
    transport: Arc<Transport>,
    local: Option<Browser>,
    _slot: Option<Slot>,
}

impl Lease {
    pub async fn open(settings: &Settings, output: &std::path::Path, preload: &str) -> Result<Self> {
        let machine = std::thread::available_parallelism().map_or(2, |cores| cores.get().max(2));
        let limit = settings.max_browsers.or(settings.webdriver_url.is_none().then_some(machine));
        let slot = limit.and_then(|limit| Slot::wait(output, limit));
        let (local, transport, driver) = match &settings.webdriver_url {
            None => {
                let (browser, transport, driver) = local::open(settings, preload).await?;
                (Some(browser), transport, driver)
            }
            Some(url) => {
                let (transport, driver) = remote::start(url, settings).await?;
                // A phone in a cloud has the size that it has.
                fit_viewport(&driver, settings.viewport).await.ok();
                if let Some(socket) = endpoint::remote(&driver, &transport, url).await
                    && let Ok(window) = driver.window().await
                    && let Ok(events) = Events::start(socket, Value::Null, &window.to_string(), preload).await
                {
                    transport.observer.events.get_or_init(|| events);
                }
                (None, transport, driver)
            }
        };
        if transport.observer.events.get().is_none() && is_named(&driver, "chrom") {
            let script = json!({ "source": preload });
            driver.cdp().send_raw("Page.addScriptToEvaluateOnNewDocument", script).await.ok();
        }
        Ok(Self { driver, steps: Arc::default(), transport, local, _slot: slot })
    }

    pub fn events(&self) -> Option<Arc<Events>> {
        self.transport.observer.events.get().cloned()
    }

    pub fn direct(&self) -> Option<Arc<Direct>> {
        self.transport.observer.direct.get().cloned()
    }

    pub fn typing(&self) -> Arc<Typing> {
        self.transport.observer.typing.clone()
    }

    pub async fn close(self) {
        if let Some(events) = self.events() {
            events.stop();
        }
        match self.local {
            Some(browser) => local::close(browser, &self.transport, &self.driver).await,
            None => drop(tokio::time::timeout(Duration::from_secs(30), self.driver.clone().quit()).await),
        }
        self.transport.end();
        // Otherwise thirtyfour would block to quit it.
        self.driver.leak().ok();
    }
}

fn is_named(driver: &WebDriver, browser: &str) -> bool {
    driver
        .capabilities()
        .get("browserName")
        .and_then(|name| name.as_str())
        .is_some_and(|name| name.contains(browser))
}

/// Sizes the window so that the page, without the browser's own bars, has the viewport's size.
async fn fit_viewport(driver: &WebDriver, (width, height): (u32, u32)) -> Result<()> {
    let inner: [i64; 2] = driver.execute("return [innerWidth, innerHeight]", []).await?.convert()?;
    if inner != [width, height].map(i64::from) {
        let outer = driver.get_window_rect().await?;
        let side = |wanted: u32, outer: i64, inner: i64| (i64::from(wanted) + outer - inner).max(1) as u32;
        driver
            .set_window_rect(
                outer.x,
                outer.y,
                side(width, outer.width, inner[0]),
                side(height, outer.height, inner[1]),
            )
            .await?;
    }
    Ok(())
}
