//! What a failed test leaves in the report.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use thirtyfour::testing::{Artifact, FailureArtifactCollector, FailureArtifactConfig};

use crate::browser::Lease;
use crate::fingerprint::Secrets;
use crate::page::{Link, picture};
use crate::report::{Entry, Outcome};
use crate::settings::Settings;

/// The page may be what hung.
const PATIENCE: Duration = Duration::from_secs(5);

pub async fn collect(lease: &Lease, message: &str, started: SystemTime, settings: &Settings) -> Entry {
    let mut entry = Entry { outcome: Outcome::Failed, steps: lease.steps.list(), ..Entry::default() };
    let (driver, mut typed) = (&lease.driver, lease.typing().texts());
    let collect = async {
        // The collector's own screenshot would show what was typed.
        let mut config = FailureArtifactConfig::default();
        (
            config.capture_screenshot,
            config.capture_title,
            config.source_max_bytes,
            config.driver_process_logs,
        ) = (false, false, None, None);
        let artifacts = FailureArtifactCollector::with_config(driver, config).capture().await;
        driver.enter_default_frame().await.ok();
        let link = Link { session: driver.handle(), direct: None, events: None };
        if let Ok((picture, values)) = picture::take(link, &[], &settings.ignore, &typed).await {
            entry.picture = settings.pictures.then_some(picture);
            typed.extend(values);
        }
        if let Artifact::Captured(url) = artifacts.url {
            entry.url = Secrets::new(&typed).redact_address(&url);
        }
        if let Artifact::Captured(lines) = artifacts.browser_logs {
            // A reused browser still has the lines of the tests before.
            let since = started.duration_since(UNIX_EPOCH).map_or(0, |time| time.as_millis() as i64);
            let own = lines.iter().filter(|line| settings.webdriver_url.is_some() || line.timestamp >= since);
            let secrets = Secrets::new(&typed);
            entry.console =
                own.map(|line| secrets.redact_lines(&format!("{} {}", line.level, line.message))).collect();
        }
    };
    tokio::time::timeout(PATIENCE, collect).await.ok();
    Entry { summary: Secrets::new(&typed).redact_lines(message), ..entry }
}
