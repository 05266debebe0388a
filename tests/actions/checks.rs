//! Checks, reads, and what a failed test reports.

use similo::prelude::*;

use crate::stage::{Stage, assert_says};
use crate::{assert_unmet, briefly, id, once, twice};

const BRIDGE: &str = "<p id=state role=status>Loading  <b>cargo</b><i hidden>!</i></p><input id=depth value=4 aria-label=Depth><button id=sail disabled>Sail</button>
    <input id=lamp type=checkbox aria-label=Lamp><ul id=crew><li>Ada<li>Bo</ul>";

#[test]
fn each_check_waits_until_it_holds() {
    twice(BRIDGE, async |tab| {
        let later = async |change: &str| tab.run(&format!("setTimeout(() => {{ {change} }}, 300)")).await;
        let crew = || locate!("crew", By::Css("#crew li")).all();
        assert_eq!(id("state").text().await?, "Loading cargo");
        later("state.textContent = 'Cleared to leave'").await?;
        id("state").expect_text(" Cleared  to leave").await?;
        later("state.textContent = 'Left at noon'").await?;
        id("state").expect_contains("at noon").await?;
        later("depth.value = 9").await?;
        id("depth").expect_value("9").await?;
        later("sail.disabled = false").await?;
        id("sail").expect_enabled(true).await?;
        later("lamp.checked = true").await?;
        id("lamp").expect_checked(true).await?;
        crew().expect_count(2).await?;
        later("crew.innerHTML += '<li>Cy'").await?;
        crew().expect_count(3).await?;
        later("crew.innerHTML = ''").await?;
        crew().expect_count(0).await
    });
}

#[test]
fn a_failed_check_says_what_was_wanted_and_what_was_seen() {
    once(BRIDGE, async |_| {
        assert_unmet(
            briefly("state").await?.expect_text("Loading").await,
            &["wanted: the text \"Loading\"", "last seen: \"Loading cargo\""],
        );
        assert_unmet(
            briefly("depth").await?.expect_value("5").await,
            &["wanted: the value \"5\"", "last seen: \"4\""],
        );
        assert_unmet(
            briefly("sail").await?.expect_enabled(true).await,
            &["wanted: enabled", "last seen: disabled"],
        );
        assert_unmet(briefly("lamp").await?.expect_checked(true).await, &["last seen: not checked"]);
        assert_unmet(id("sail").expect_checked(false).await, &["it is not a checkbox"]);
        let crew = || locate!("crew", By::Css("#crew li")).all();
        crew().await?;
        assert_unmet(
            crew().timeout(crate::stage::SHORT).expect_count(1).await,
            &["wanted: 1 item", "last seen: 2 items"],
        );
        Ok(())
    });
}

#[test]
fn a_failed_check_leaves_out_what_the_settings_ignore() {
    Stage::new().with("ignore", "[\".key\"]").on(
        "<p id=note>Your key is <code class=key>marlinspike</code></p>",
        async |_| {
            let error = briefly("note").await?.expect_text("No key").await.unwrap_err().to_string();
            assert!(error.contains("Your key is") && !error.contains("marlinspike"), "{error}");
            Ok(())
        },
    );
}

#[test]
fn a_control_that_may_be_unseen_is_absent_without_a_snapshot() {
    once("<button>Sail</button>", async |tab| {
        let banner = || locate!("cookie-banner", By::Id("cookies")).may_be_unseen();
        banner().gone().await?;
        tab.run("setTimeout(() => document.body.insertAdjacentHTML('beforeend', '<p id=cookies>We use cookies'), 600)").await?;
        assert!(banner().exists().await?);
        Ok(())
    });
}

#[test]
fn the_report_lists_a_failed_tests_steps() {
    Stage::new().failure_on(BRIDGE, async |_| {
        locate!("steps-depth", By::Id("depth")).fill("fathoms").await?;
        locate!("steps-state", By::Id("state")).expect_checked(true).await
    });
    let report =
        std::fs::read_to_string(concat!(env!("CARGO_TARGET_TMPDIR"), "/similo/report.html")).unwrap();
    assert_says(
        &report,
        &[
            "<h3>Steps</h3>",
            " ms</td><td>fill <bdi>steps-depth</bdi><small>tests/actions/checks.rs",
            "expect_checked <bdi>steps-state</bdi> failed",
        ],
    );
    assert!(!report.contains("fathoms"));
}
