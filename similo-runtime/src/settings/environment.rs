//! The only place that reads environment variables.

use std::collections::BTreeMap;
use std::env;
use std::path::PathBuf;
use std::sync::LazyLock;

pub static ENVIRONMENT: LazyLock<Environment> = LazyLock::new(Environment::read);

#[derive(Default)]
pub struct Environment {
    /// Each `SIMILO_*` variable, without the prefix.
    pub settings: BTreeMap<String, String>,
    pub ci: bool,
    pub insta_update: Option<String>,
    pub insta_force_update: bool,
    pub insta_force_pass: Option<String>,
    pub insta_workspace: Option<PathBuf>,
    pub insta_pending_dir: Option<PathBuf>,
    pub insta_references: Option<PathBuf>,
    pub insta_warnings: Option<PathBuf>,
    pub run_id: Option<String>,
    /// Under nextest a process runs one test, so a browser is never reused.
    pub process_per_test: bool,
    /// The package whose test is running, and where it is now. A nextest archive may have moved it.
    pub package: Option<(String, PathBuf)>,
    pub target_dir: Option<PathBuf>,
    pub has_build_dir: bool,
    pub cargo_home: Option<PathBuf>,
    pub home: Option<PathBuf>,
    pub github_actions: bool,
    pub github_workspace: Option<PathBuf>,
    pub github_summary: Option<PathBuf>,
    pub search_path: Vec<PathBuf>,
    /// Where Windows and macOS keep applications.
    pub application_dirs: Vec<PathBuf>,
    pub has_display: bool,
}

impl Environment {
    fn read() -> Self {
        let text = |name: &str| env::var(name).ok().filter(|value| !value.is_empty());
        let path = |name: &str| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let is_set = |name: &str| text(name).is_some();
        let settings = env::vars_os().filter(|(_, value)| !value.is_empty()).filter_map(|(name, value)| {
            Some((name.to_str()?.strip_prefix("SIMILO_")?.to_owned(), value.to_string_lossy().into_owned()))
        });
        let mac_applications =
            ["/Applications".into()].into_iter().chain(path("HOME").map(|home| home.join("Applications")));
        Self {
            settings: settings.collect(),
            // As insta decides it.
            ci: env::var("CI").map_or(is_set("TF_BUILD"), |ci| !matches!(&*ci, "" | "0" | "false")),
            insta_update: text("INSTA_UPDATE"),
            insta_force_update: ["INSTA_FORCE_UPDATE", "INSTA_FORCE_UPDATE_SNAPSHOTS"]
                .iter()
                .any(|name| text(name).as_deref() == Some("1")),
            insta_force_pass: text("INSTA_FORCE_PASS"),
            insta_workspace: path("INSTA_WORKSPACE_ROOT"),
            insta_pending_dir: path("INSTA_PENDING_DIR"),
            insta_references: path("INSTA_SNAPSHOT_REFERENCES_FILE"),
            insta_warnings: path("INSTA_WARNINGS_FILE"),
            run_id: text("SIMILO_RUN_ID").or_else(|| text("NEXTEST_RUN_ID")),
            process_per_test: text("NEXTEST_EXECUTION_MODE").as_deref() == Some("process-per-test"),
            package: text("CARGO_PKG_NAME").zip(path("CARGO_MANIFEST_DIR")),
            target_dir: path("CARGO_TARGET_DIR").or_else(|| path("CARGO_BUILD_TARGET_DIR")),
            has_build_dir: is_set("CARGO_BUILD_BUILD_DIR"),
            cargo_home: path("CARGO_HOME").or_else(|| Some(env::home_dir()?.join(".cargo"))),
            home: path("HOME"),
            github_actions: text("GITHUB_ACTIONS").as_deref() == Some("true"),
            github_workspace: path("GITHUB_WORKSPACE"),
            github_summary: path("GITHUB_STEP_SUMMARY"),
            search_path: env::var_os("PATH")
                .map(|list| env::split_paths(&list).collect())
                .unwrap_or_default(),
            application_dirs: ["ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA"]
                .into_iter()
                .filter_map(path)
                .chain(mac_applications)
                .collect(),
            has_display: !cfg!(target_os = "linux") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY"),
        }
    }
}
