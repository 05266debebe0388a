//! Whether a run has every test of a package. Only such a run can tell that a fingerprint is no longer used.

use std::path::Path;
use std::sync::LazyLock;

use super::{Run, append_line, runner};
use crate::settings::ENVIRONMENT;

/// The options of cargo, libtest and nextest that leave out no test of a package. Any other may.
const SWITCHES: &str = "--all --all-features --all-targets --cargo-quiet --cargo-verbose --fail-fast --frozen \
    --hide-progress-bar --ignore-rust-version --include-ignored --locked --no-capture --no-default-features \
    --no-fail-fast --nocapture --offline --quiet --release --show-output --tests --timings --verbose --workspace \
    -- -q -r -v -vv";
const WITH_A_VALUE: &str = "--build-jobs --cargo-profile --color --config --config-file --exclude --failure-output \
    --features --final-status-level --format --jobs --manifest-path --message-format --no-tests --package \
    --profile --retries --run-ignored --status-level --success-output --target --target-dir --test-threads \
    -F -P -j -p";

pub fn is_whole_run() -> bool {
    static IS_WHOLE: LazyLock<bool> = LazyLock::new(|| match runner::command_line() {
        Some(words) => starts_every_test(&words),
        // Windows does not show it. libtest's arguments are ours, but nextest's filters and shards are not.
        None => cfg!(windows) && ENVIRONMENT.run_id.is_none() && selects_nothing(&own_arguments()),
    });
    *IS_WHOLE
}

/// `cargo insta test --unreferenced` would take the snapshots of the tests that were left out for unused.
pub fn keep_every_snapshot(run: &Run, folder: &Path) {
    fn list(folder: &Path, references: &Path) {
        for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                list(&entry.path(), references);
            } else {
                append_line(references, &entry.path().to_string_lossy()).ok();
            }
        }
    }
    if let Some(references) = &ENVIRONMENT.insta_references
        && run.is_first_with(&folder.to_string_lossy())
    {
        list(folder, references);
    }
}

fn own_arguments() -> Vec<String> {
    std::env::args_os().skip(1).map(|word| word.to_string_lossy().into()).collect()
}

fn starts_every_test(command: &[String]) -> bool {
    let subcommand = command.iter().position(|word| matches!(&**word, "test" | "t" | "run" | "r"));
    subcommand.is_some_and(|at| selects_nothing(&command[at + 1..]))
}

fn selects_nothing(arguments: &[String]) -> bool {
    let has = |options: &str, name: &str| options.split(' ').any(|option| option == name);
    let mut words = arguments.iter().map(String::as_str);
    while let Some(word) = words.next() {
        let (name, attached) = match word.split_once('=') {
            Some((name, value)) => (name, Some(value)),
            None if word.starts_with("--") || word.len() <= 2 => (word, None),
            None => word.split_at_checked(2).map_or((word, None), |(name, value)| (name, Some(value))),
        };
        if has(WITH_A_VALUE, name) {
            if (name, attached.or_else(|| words.next())) == ("--run-ignored", Some("only")) {
                return false;
            }
        } else if !has(SWITCHES, word) {
            return false;
        }
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_whole(line: &str) -> bool {
        starts_every_test(&line.split(' ').map(String::from).collect::<Vec<_>>())
    }

    #[test]
    fn options_about_how_to_run_leave_a_run_whole() {
        for line in [
            "cargo test",
            "/bin/cargo t --workspace --no-fail-fast -j4 -- --test-threads=1 --include-ignored",
            "cargo test --package web --color auto -- -q --color=auto",
            "cargo-nextest nextest run -P ci --retries 2 --run-ignored all",
        ] {
            assert!(is_whole(line), "{line}");
        }
    }

    #[test]
    fn a_filter_a_shard_a_target_or_an_unknown_option_makes_it_partial() {
        for line in [
            "cargo test login",
            "cargo test -- --skip slow",
            "cargo test -- --ignored",
            "cargo test --test shop",
            "cargo test --lib",
            "cargo test --something-new",
            "cargo test é",
            "cargo-nextest nextest run --partition count:1/2",
            "cargo-nextest nextest run -E test(login)",
            "cargo-nextest nextest run --run-ignored=only",
            "cargo bench",
        ] {
            assert!(!is_whole(line), "{line}");
        }
    }
}
