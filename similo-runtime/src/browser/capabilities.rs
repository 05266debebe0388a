//! What a new session asks for.

use serde_json::{Map, Value, json};

use super::discover::{Family, Installed};
use crate::settings::Settings;

/// Keeps a test's browser off the network and out of dialogs of its own.
const QUIET_CHROMIUM: [&str; 8] = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-crash-reporter",
    "--disable-dev-shm-usage",
    "--disable-quic",
    "--disable-search-engine-choice-screen",
    "--disable-sync",
    "--no-first-run",
];

pub fn local(installed: &Installed, settings: &Settings) -> Map<String, Value> {
    let mut capabilities = base(installed.family, settings, is_root());
    capabilities[options_key(installed.family)]["binary"] = json!(installed.program);
    if installed.family == Family::Firefox {
        capabilities["webSocketUrl"] = true.into();
    }
    with_extras(capabilities, settings)
}

/// A Grid on this machine runs as we do. Elsewhere its own setup decides about the sandbox.
pub fn remote(family: Family, settings: &Settings) -> Map<String, Value> {
    let host = settings.webdriver_url.as_ref().and_then(|url| url.host_str());
    with_extras(
        base(family, settings, is_root() && matches!(host, Some("localhost" | "127.0.0.1" | "[::1]"))),
        settings,
    )
}

pub fn options_key(family: Family) -> &'static str {
    match family {
        Family::Chrome => "goog:chromeOptions",
        Family::Edge => "ms:edgeOptions",
        Family::Firefox => "moz:firefoxOptions",
    }
}

fn base(family: Family, settings: &Settings, as_root: bool) -> Value {
    let (width, height) = settings.viewport;
    let mut args: Vec<String> = if settings.headed { Vec::new() } else { vec!["--headless".into()] };
    if family != Family::Firefox {
        args.extend(QUIET_CHROMIUM.map(String::from));
        args.push(format!("--window-size={width},{height}"));
        args.extend((!settings.headed).then(|| "--disable-gpu".into()));
        // Chromium will not start as root with its sandbox on.
        args.extend(as_root.then(|| "--no-sandbox".into()));
    }
    args.extend(settings.browser_args.iter().cloned());
    let (name, logs) = match family {
        Family::Chrome => ("chrome", Some("goog:loggingPrefs")),
        Family::Edge => ("MicrosoftEdge", Some("ms:loggingPrefs")),
        Family::Firefox => ("firefox", None),
    };
    // An alert stays open for the test to answer, whatever `locate!` does meanwhile.
    let mut capabilities = json!({ "browserName": name, "unhandledPromptBehavior": "ignore", options_key(family): { "args": args } });
    if let Some(key) = logs {
        capabilities[key] = json!({ "browser": "ALL" });
    }
    capabilities
}

fn with_extras(mut capabilities: Value, settings: &Settings) -> Map<String, Value> {
    merge(&mut capabilities, &Value::Object(settings.capabilities.clone()));
    capabilities.as_object().cloned().unwrap_or_default()
}

fn merge(ours: &mut Value, theirs: &Value) {
    match (ours, theirs) {
        (Value::Object(ours), Value::Object(theirs)) => {
            theirs.iter().for_each(|(key, value)| merge(ours.entry(key).or_insert(Value::Null), value))
        }
        (Value::Array(ours), Value::Array(theirs)) => ours.extend(theirs.iter().cloned()),
        (ours, theirs) => *ours = theirs.clone(),
    }
}

fn is_root() -> bool {
    // SAFETY: `geteuid` takes nothing and cannot fail.
    #[cfg(unix)]
    return unsafe { libc::geteuid() } == 0;
    #[cfg(not(unix))]
    false
}
