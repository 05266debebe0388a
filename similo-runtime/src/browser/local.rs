//! Browsers on this machine. Starting one is most of a small test's time, so each serves many tests.

use std::sync::{Arc, Mutex, MutexGuard, Once, OnceLock, PoisonError};
use std::time::Duration;

use serde_json::{Map, Value, json};
use thirtyfour::WebDriver;
use thirtyfour::common::command::Command;

use super::contexts::Contexts;
use super::direct::Direct;
use super::discover::{Family, Installed};
use super::events::Events;
use super::launch::{self, Launched};
use super::process::DriverProcess;
use super::transport::{Hosting, SharedSession, Transport};
use super::{capabilities, endpoint, fit_viewport};
use crate::settings::Settings;
use crate::{Error, Result};

pub struct Browser {
    process: DriverProcess,
    capabilities: Map<String, Value>,
    /// `None` for a browser that serves one test.
    shared: Option<Arc<SharedSession>>,
    /// Set once its driver is known to name elements as `Direct` does.
    names_as_known: OnceLock<()>,
}

type Opened = (Browser, Arc<Transport>, WebDriver);

fn idle() -> MutexGuard<'static, Vec<Browser>> {
    static IDLE: Mutex<Vec<Browser>> = Mutex::new(Vec::new());
    IDLE.lock().unwrap_or_else(PoisonError::into_inner)
}

pub async fn open(settings: &Settings, preload: &str) -> Result<Opened> {
    let installed = launch::choose(settings)?;
    let capabilities = capabilities::local(&installed, settings);
    // Taking one that does not suit, only to end it, keeps the number of browsers within the limit.
    let taken = {
        let mut idle = idle();
        let at = idle
            .iter()
            .position(|browser| browser.capabilities == capabilities)
            .or(idle.len().checked_sub(1));
        at.map(|at| idle.swap_remove(at))
    };
    let is_reusable = launch::may_share(settings);
    if let Some(browser) = taken.filter(|browser| is_reusable && browser.capabilities == capabilities)
        && let Ok(opened) = enter_context(browser, &installed, settings, preload).await
    {
        return Ok(opened);
    }
    let Launched { installed, process, transport, driver } = launch::start(installed, settings).await?;
    let (installed, capabilities) = (&installed, capabilities::local(&installed, settings));
    let mut browser = Browser { process, capabilities, shared: None, names_as_known: OnceLock::new() };
    let socket = endpoint::local(&driver, &transport).await;
    let first_window = driver.window().await?.to_string();
    // Without a socket there are no private contexts.
    let Some(socket) = socket.clone().filter(|_| is_reusable) else {
        if !installed.is_headless_shell() {
            fit_viewport(&driver, settings.viewport).await?;
        }
        if let Some(socket) = socket {
            let events = Events::start(socket, Value::Null, &first_window, preload).await;
            browser.follow(events.ok(), &first_window, &transport, &driver).await;
        }
        return Ok((browser, transport, driver));
    };
    let mut granted = json!(driver.capabilities());
    granted["webSocketUrl"] = transport.bidi_url().into();
    browser.shared = Some(Arc::new(SharedSession {
        contexts: Mutex::new(Contexts::new(socket, preload)?),
        started: json!({ "sessionId": driver.session_id().to_string(), "capabilities": granted }),
        first_window,
    }));
    enter_context(browser, installed, settings, preload).await
}

async fn enter_context(
    browser: Browser,
    installed: &Installed,
    settings: &Settings,
    preload: &str,
) -> Result<Opened> {
    let shared = browser.shared.clone().ok_or_else(|| Error::setup("the browser serves one test"))?;
    shared.contexts().begin()?;
    let window = shared.contexts().open_window(settings.viewport)?;
    let transport = Transport::new(Hosting::Shared(shared.clone()), settings)?;
    // Connecting also sets the session's timeouts back.
    let driver = transport.connect(&browser.process.url(), Map::new()).await?;
    driver.clone().leak().ok();
    let (socket, context) = {
        let contexts = shared.contexts();
        (contexts.socket.clone(), contexts.current().clone())
    };
    // Both wait for the window's process to start.
    let (switched, events) = tokio::join!(
        driver.switch_to_window(window.clone().into()),
        Events::start(socket, context, &window, preload)
    );
    switched?;
    browser.follow(events.ok(), &window, &transport, &driver).await;
    if installed.family != Family::Firefox && !installed.is_headless_shell() {
        fit_viewport(&driver, settings.viewport).await?;
    }
    Ok((browser, transport, driver))
}

impl Browser {
    /// Listens to the test's window, and opens the direct way to it where there is one. A test runs without either.
    async fn follow(
        &self,
        events: Option<Arc<Events>>,
        window: &str,
        transport: &Transport,
        driver: &WebDriver,
    ) {
        let Some(events) = events else { return };
        transport.observer.events.get_or_init(|| events.clone());
        if let Some(direct) = Direct::open(driver, events, window, &self.names_as_known).await {
            transport.observer.direct.get_or_init(|| direct.into());
        }
    }
}

pub async fn close(browser: Browser, transport: &Transport, driver: &WebDriver) {
    let Some(shared) = browser.shared.as_ref().filter(|_| transport.is_reusable()) else { return };
    let release = tokio::time::timeout(Duration::from_secs(2), driver.cmd(Command::ReleaseActions));
    if (transport.holds_input() && !matches!(release.await, Ok(Ok(_)))) || shared.contexts().end().is_err() {
        return;
    }
    static AT_EXIT: Once = Once::new();
    extern "C" fn end_idle_browsers() {
        // Each takes a moment to end, which they can share.
        let mut browsers = std::mem::take(&mut *idle());
        browsers.iter_mut().for_each(|browser| browser.process.begin_to_end());
    }
    // SAFETY: the callback is a plain function that does not unwind. libtest has no hook after its last test.
    AT_EXIT.call_once(|| _ = unsafe { libc::atexit(end_idle_browsers) });
    idle().push(browser);
}
