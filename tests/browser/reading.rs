//! What the reader takes for visible, usable and named.

use similo::prelude::*;
use similo_runtime::fingerprint::{Kind, Property};
use similo_runtime::page::{Request, look};
use similo_runtime::settings::Settings;

use crate::computed::disagreement;
use crate::stage::*;

#[test]
fn a_blocked_control_loses_to_a_usable_twin_and_is_still_there_without_one() {
    let stage = Stage::having("<button data-it>Dig</button>");
    let behind = "<button>Dig</button><dialog id=d><button data-it>Dig</button></dialog><script>d.showModal()</script>";
    stage.fate("<div inert><button>Dig</button></div><button data-it>Dig</button>").is_silent();
    assert_ne!(stage.fate(behind), Fate::Silent);
    stage.fate("<div inert><button data-it>Dig</button></div>").is_silent();
}

#[test]
fn what_no_scrolling_shows_is_not_visible() {
    let stage = Stage::having("<button data-it>Dig</button>");
    let within = |outer: &str, inner: &str| {
        format!("<div style='{outer}'><div style='{inner}'><button data-it>Dig</button></div></div>")
    };
    for (outer, inner) in [
        ("width:90px;overflow:hidden", "margin-left:200px"),
        ("height:20px;overflow:hidden", "padding-top:60px"),
        ("position:fixed;right:0", "transform:translateX(200%)"),
    ] {
        stage.fate(&within(outer, inner)).is_refused("");
    }
    for (outer, inner) in [
        ("height:50px;overflow:auto", "padding-top:900px"),
        ("height:200px;overflow:hidden", "padding-top:900px"),
        ("height:9px;overflow:hidden", "position:absolute;top:90px"),
    ] {
        stage.fate(&within(outer, inner)).is_silent();
    }
}

#[test]
fn what_shows_through_another_element_can_be_located() {
    for page in [
        "<p style=display:contents data-it>Gate is shut</p>",
        "<select><optgroup label=Roots><option>Beet<option data-it>Swede</optgroup></select>",
        "<div style='position:relative;width:90px;border:1px solid'>Pick<input aria-label=Crop data-it style='position:absolute;inset:0;opacity:0'></div>",
    ] {
        Stage::having(page).fate(page).is_silent();
    }
    Stage::new().on(
        "<form><p>Join</p><p>Now</p><p>Free</p><input id=trap style=opacity:0></form>",
        async |_| {
            assert!(locate!("trap", By::Id("trap")).timeout(ONE_LOOK).await.is_err());
            Ok(())
        },
    );
}

#[test]
fn a_name_that_only_a_person_would_read_is_read() {
    for (page, name) in [
        ("<div><label>Row length</label><input data-it></div>", "label: Row length"),
        ("<span aria-label=Undo><button data-it><svg width=9 height=9></svg></button></span>", "label: Undo"),
        ("<style>button::before { content: 'Close' }</style><button data-it></button>", "label: Close"),
        ("<li role=menuitem data-it><span>W</span>eed</li>", "text: Weed"),
    ] {
        assert_says(&Stage::having(page).snapshot("control"), &[name]);
    }
}

#[test]
fn roles_and_names_are_the_browsers_own() {
    let page = "<h2>Beds</h2><a href=/a>Plan <img alt=map src=data:, width=9 height=9></a><button title=Up></button><input type=submit value=Sow>
        <label>Find <input type=search></label><label for=n>Rows</label><input id=n type=number><input placeholder=Crop list=l><datalist id=l></datalist>
        <select aria-label=One><option>A</select><select aria-label=Many multiple><option>A</select><textarea aria-labelledby=t></textarea><i id=t hidden>Notes</i>
        <label><input type=checkbox> Dug</label><label><input type=radio> Sown</label><input type=range aria-label=Shade><div role=switch aria-checked=false>Lights</div>";
    Stage::new().on(page, async |tab| {
        let page = look(tab.handle(), Request::default(), &Settings::default()).await?.page;
        let named: Vec<_> = page
            .candidates()
            .filter(|element| element.kind() != Kind::Content && element.raw(Property::Tag) != "option")
            .collect();
        assert_eq!(named.len(), 14);
        for element in named {
            let script = format!("return window[Symbol.for('similo')].elements[{}]", element.index);
            assert_eq!(disagreement(element, &tab.execute(script, []).await?.element()?).await?, None);
        }
        Ok(())
    });
}
