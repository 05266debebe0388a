//! Gives each test a browser that nothing else has touched.

mod capabilities;
mod contexts;
mod direct;
mod discover;
#[cfg(feature = "manager")]
mod download;
mod launch;
mod local;
mod observer;
mod process;
mod remote;
mod slots;
mod transport;
mod typing;

use std::sync::Arc;
use std::time::Duration;

pub use direct::Direct;
use local::Browser;
use slots::Slot;
use thirtyfour::WebDriver;
use transport::Transport;
pub use typing::Typing;

use crate::Result;
use crate::settings::Settings;

/// One test's use of a browser.
pub struct Lease {
    pub driver: WebDriver,
    /// Whether a look should expect the page script to be in the document. Firefox is so slow to take it that
    /// asking first pays, even where it cannot be preloaded.
    pub is_preloaded: bool,
    pub direct: Option<Arc<Direct>>,
    transport: Arc<Transport>,
    local: Option<Browser>,
    _slot: Option<Slot>,
}

impl Lease {
    pub async fn open(settings: &Settings, output: &std::path::Path, preload: &str) -> Result<Self> {
        let machine = std::thread::available_parallelism().map_or(2, |cores| cores.get().max(2));
        let limit = settings.max_browsers.or(settings.webdriver_url.is_none().then_some(machine));
        let slot = limit.and_then(|limit| Slot::wait(output, limit));
        let Some(url) = &settings.webdriver_url else {
            let (browser, transport, driver) = local::open(settings, preload).await?;
            let direct = transport.observer.open_direct(&driver, preload).await;
            return Ok(Self {
                is_preloaded: direct.is_some() || is_named(&driver, "firefox"),
                driver,
                direct,
                transport,
                local: Some(browser),
                _slot: slot,
            });
        };
        let (transport, driver) = remote::start(url, settings).await?;
        // A phone in a cloud has the size that it has.
        fit_viewport(&driver, settings.viewport).await.ok();
        let script = serde_json::json!({ "source": preload });
        let preload =
            async || driver.cdp().send_raw("Page.addScriptToEvaluateOnNewDocument", script).await.is_ok();
        let is_preloaded = is_named(&driver, "firefox") || (is_named(&driver, "chrom") && preload().await);
        Ok(Self { driver, is_preloaded, direct: None, transport, local: None, _slot: slot })
    }

    pub fn typing(&self) -> Arc<Typing> {
        self.transport.observer.typing.clone()
    }

    pub async fn close(self) {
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
