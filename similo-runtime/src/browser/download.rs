//! Has thirtyfour's manager fetch the driver that matches a browser.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use thirtyfour::manager::{BrowserKind, Status, StdioMode, WebDriverManager};

use super::capabilities;
use super::discover::{Family, Installed};
use crate::settings::Settings;

/// The manager can only fetch a driver on its way to running it, and a driver that it runs outlives a
/// killed test. So it is told to run `--version`, and we run the file that it reports.
pub async fn driver_for(installed: &Installed, settings: &Settings) -> Result<PathBuf, String> {
    let kind = match installed.family {
        Family::Chrome => BrowserKind::Chrome,
        Family::Edge => BrowserKind::Edge,
        Family::Firefox => BrowserKind::Firefox,
    };
    let fetched = Arc::new(OnceLock::new());
    let seen = fetched.clone();
    let mut manager = WebDriverManager::builder()
        .match_local()
        .driver_arg(kind, "--version")
        .ready_timeout(Duration::ZERO)
        .stdio(StdioMode::Null)
        .on_status(move |status| {
            if let Status::DriverCacheHit { path, .. } | Status::DriverArchiveExtracted { path, .. } = status
            {
                seen.get_or_init(|| path.clone());
            }
        });
    if let Some(mirror) = &settings.driver_mirror {
        manager = manager
            .chrome_metadata_mirror(mirror.clone())
            .edge_downloads_mirror(mirror.clone())
            .geckodriver_metadata_mirror(mirror.clone())
            .geckodriver_downloads_mirror(mirror.clone());
    }
    let launched = manager.build().launch(capabilities::local(installed, settings)).await;
    fetched
        .get()
        .cloned()
        .ok_or_else(|| launched.err().map_or_else(String::new, |cause| crate::Error::from(cause).to_string()))
}
