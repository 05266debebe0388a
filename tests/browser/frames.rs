//! Shadow roots, frames, windows, and the other places where a control can be.

use similo::prelude::*;

use crate::server::{Server, document};
use crate::stage::*;

#[test]
fn nested_and_slotted_shadow_roots_are_searched() {
    let page = |inner: &str, mark: &str| {
        format!(
            "<div><template shadowrootmode=open><h2>Plan</h2><div><template shadowrootmode=open>
             <button>Back</button><button {mark}><slot></slot></button></template><slot></slot></div></template>{inner}</div>"
        )
    };
    assert_eq!(
        Stage::new().carry(&page("Log in", "data-old"), &page("<b>Sign in</b>", "data-new")),
        Ok(true)
    );
}

#[test]
fn svg_dialogs_popovers_and_elements_out_of_view_are_found() {
    let page = "<svg width=200 height=80><circle data-testid=point cx=20 cy=20 r=9 id=a /><a id=b href=/more><text x=50 y=30>More charts</text></a></svg>
        <div popover id=tip><button id=c>Got it</button></div><dialog id=ask><button id=d>Confirm</button></dialog><dialog><button>Confirm</button></dialog>
        <div style='height:50px;width:200px;overflow:auto'><p style='height:3000px;width:3000px'></p><button id=e>Load older</button></div>
        <script>tip.showPopover(); ask.show(); tip.showPopover(); document.getElementById('e').parentNode.scrollLeft = 2000</script>";
    let stage = Stage::new();
    for _ in 0..2 {
        stage.on(page, async |_| {
            for (name, id) in [
                ("point", "a"),
                ("more-charts-link", "b"),
                ("got-it-button", "c"),
                ("confirm-button", "d"),
                ("load-older-button", "e"),
            ] {
                assert_eq!(id_of(locate!(name).timeout(ONE_LOOK).await?).await, id);
            }
            Ok(())
        });
    }
}

#[test]
fn a_strict_policy_works_and_the_dom_is_not_changed() {
    Stage::new().with("pictures", "true").on("", async |tab| {
        tab.goto(tab.server.put("/strict", document("<input value=x><p style='height:2000px'></p><button>Log in</button>"))).await?;
        tab.run("window.changes = 0; new MutationObserver(() => window.changes++).observe(document, { subtree: true, childList: true, attributes: true })").await?;
        locate!("login-button").await?;
        assert!(locate!("logout-button").timeout(ONE_LOOK).await.is_err());
        assert_eq!(tab.run("return [window.changes, scrollY, document.getAnimations().length]").await?, serde_json::json!([0, 0, 0]));
        Ok(())
    });
}

#[test]
fn a_control_in_another_frame_is_refused_with_directions() {
    let other_origin =
        Server::start().page("<button id=inner>Pay</button>").replace("127.0.0.1", "localhost");
    let page =
        format!("<button id=outer>Pay</button><button>Help</button><iframe src={other_origin}></iframe>");
    Stage::new().on(&page, async |tab| {
        locate!("help-button").await?;
        tab.enter_frame(0).await?;
        assert_eq!(id_of(locate!("pay-button").await?).await, "inner");
        assert_says(
            &locate!("help-button").timeout(ONE_LOOK).await.unwrap_err().to_string(),
            &["outside this frame", "enter_default_frame"],
        );
        assert_eq!(id_of(locate!("pay-button").await?).await, "inner");
        tab.enter_default_frame().await?;
        assert_says(
            &locate!("pay-button").timeout(ONE_LOOK).await.unwrap_err().to_string(),
            &["in a frame", "enter_frame(0)"],
        );
        assert!(locate!("pay-button").gone().timeout(ONE_LOOK).await.is_err());
        Ok(())
    });
}

#[test]
fn a_control_in_another_window_is_refused_with_directions() {
    Stage::new().on("<button>Help</button>", async |tab| {
        locate!("help-button").await?;
        let second = tab.new_tab().await?;
        tab.switch_to_window(second.clone()).await?;
        assert_says(
            &locate!("help-button").timeout(ONE_LOOK).await.unwrap_err().to_string(),
            &["in another window"],
        );
        assert_eq!(tab.window().await?, second);
        Ok(())
    });
}
