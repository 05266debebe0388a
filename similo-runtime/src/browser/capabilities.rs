//! What a new session asks for.

use std::path::Path;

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

/// Spare the headless shell four processes, and a new frame for each page. No page can tell.
const LEAN_SHELL: [&str; 4] = [
    "--in-process-gpu",
    "--no-unsandboxed-zygote",
    "--enable-features=NetworkServiceInProcess2",
    "--disable-features=RenderDocument,SpareRendererForSitePerProcess",
];

pub fn local(installed: &Installed, settings: &Settings) -> Map<String, Value> {
    let mut capabilities = base(installed.family, settings);
    if installed.is_headless_shell() {
        merge(&mut capabilities[options_key(installed.family)], &json!({ "args": LEAN_SHELL }));
    }
    // A snap's driver runs inside the snap, where it finds the browser and could not run its launcher.
    if installed.snap.is_none() {
        capabilities[options_key(installed.family)]["binary"] = json!(installed.program);
    }
    with_extras(capabilities, settings)
}

/// A snap resets `TMPDIR`, so its Chromium must be told to keep its profile in the folder that is cleaned up.
pub fn local_in(folder: &Path, installed: &Installed, settings: &Settings) -> Map<String, Value> {
    let mut capabilities = local(installed, settings);
    if installed.snap.is_some()
        && installed.family != Family::Firefox
        && let Some(Value::Array(args)) = capabilities[options_key(installed.family)].get_mut("args")
    {
        // First, so that a profile of the user's outranks it.
        args.insert(0, format!("--user-data-dir={}", folder.join("profile").display()).into());
    }
    capabilities
}

pub fn remote(settings: &Settings) -> Map<String, Value> {
    let name = settings.capabilities.get("browserName").and_then(Value::as_str).unwrap_or(&settings.browser);
    let capabilities = match Family::of(if name.is_empty() { "chrome" } else { name }) {
        Some(family) => base(family, settings),
        None => any_browser(name),
    };
    with_extras(capabilities, settings)
}

pub fn options_key(family: Family) -> &'static str {
    match family {
        Family::Chrome => "goog:chromeOptions",
        Family::Edge => "ms:edgeOptions",
        Family::Firefox => "moz:firefoxOptions",
    }
}

/// An alert stays open for the test to answer, whatever `locate!` does meanwhile.
fn any_browser(name: &str) -> Value {
    json!({ "browserName": name, "unhandledPromptBehavior": "ignore" })
}

fn base(family: Family, settings: &Settings) -> Value {
    let (width, height) = settings.viewport;
    let mut args: Vec<String> = if settings.headed { Vec::new() } else { vec!["--headless".into()] };
    if family != Family::Firefox {
        args.extend(QUIET_CHROMIUM.map(String::from));
        args.push(format!("--window-size={width},{height}"));
        args.extend((!settings.headed).then(|| "--disable-gpu".into()));
        // A Grid on this machine runs as we do. Elsewhere its own setup decides.
        if settings.is_browser_on_this_machine() {
            // Chromium will not start as root with its sandbox on.
            args.extend(is_root().then(|| "--no-sandbox".into()));
            // It would copy itself at each start, and leave the copy when it is killed.
            args.extend(cfg!(target_os = "macos").then(|| "--disable-features=MacAppCodeSignClone".into()));
        }
    }
    args.extend(settings.browser_args.iter().cloned());
    let (name, logs) = match family {
        Family::Chrome => ("chrome", Some("goog:loggingPrefs")),
        Family::Edge => ("MicrosoftEdge", Some("ms:loggingPrefs")),
        Family::Firefox => ("firefox", None),
    };
    let mut capabilities = any_browser(name);
    capabilities[options_key(family)] = json!({ "args": args });
    if let Some(key) = logs {
        capabilities[key] = json!({ "browser": "ALL" });
    }
    if family == Family::Firefox {
        capabilities["webSocketUrl"] = true.into();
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

pub fn is_root() -> bool {
    #[cfg(unix)]
    return rustix::process::geteuid().is_root();
    #[cfg(not(unix))]
    false
}
