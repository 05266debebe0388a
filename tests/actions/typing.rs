//! `fill` and `press`.

use similo::prelude::*;

use crate::{assert_unmet, briefly, id, once, twice};

#[test]
fn fill_replaces_the_value_of_every_type_so_that_react_hears_it() {
    let values = [
        ("text", "Grebe ⚓ 🚢"),
        ("email", "mate@example.com"),
        ("password", "open sesame"),
        ("number", "12.5"),
        ("tel", "+47 555"),
        ("date", "2031-02-28"),
        ("time", "13:45"),
        ("datetime-local", "2031-02-28T13:45"),
        ("color", "#ff8800"),
        ("range", "70"),
    ];
    let fields = values
        .map(|(kind, _)| format!("<p><label>{kind} <input id={kind} type={kind} value=1></label>"))
        .concat();
    // React ignores an input event if the value was set through the element's own property.
    let tracker = "<script>window.heard = {}; for (const field of document.querySelectorAll('input')) {
        const native = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value'); let known = field.value;
        Object.defineProperty(field, 'value', { get: native.get, set(value) { known = value; native.set.call(this, value) } });
        field.oninput = () => { if (field.value !== known) heard[field.id] = known = field.value } }</script>";
    once(&[&fields, tracker].concat(), async |tab| {
        for (kind, value) in values {
            id(kind).fill(value).await?;
            assert_eq!(tab.run("return heard").await?[kind], value);
        }
        id("text").fill("").await?;
        assert_eq!(tab.run("return heard.text").await?, "");
        id("text").fill("").await
    });
}

#[test]
fn fill_serves_text_areas_and_editable_regions() {
    let page = "<label>Notes <textarea>Calm</textarea></label><div id=diary contenteditable role=textbox aria-label=Diary oninput=log.push(event.isTrusted)><p>Day <b>one</b></p><p>Rain</p></div>";
    twice(page, async |tab| {
        locate!("notes-field").fill("Gale\nthen fog").await?;
        assert_eq!(locate!("notes-field").value().await?, "Gale\nthen fog");
        id("diary").fill("Landfall").await?;
        id("diary").expect_value("Landfall").await?;
        assert!(tab.log().await?.starts_with("true"));
        id("diary").fill("").await?;
        id("diary").expect_text("").await
    });
}

#[test]
fn text_never_goes_to_the_field_that_took_the_focus() {
    let page = "<input id=port aria-label=Port><input id=thief aria-label=Other><script>
        port.addEventListener('focus', () => queueMicrotask(() => thief.focus()), { once: true })</script>";
    once(page, async |tab| {
        id("port").fill("Bergen").await?;
        assert_eq!(tab.run("return [port.value, thief.value]").await?, serde_json::json!(["Bergen", ""]));
        Ok(())
    });
}

#[test]
fn fill_says_why_it_cannot_and_never_shows_the_text() {
    let page = "<input id=day type=date aria-label=Day><input id=code readonly aria-label=Code><select id=flag aria-label=Flag><option>Red</select><input id=pin type=password value=hunter aria-label=Pin>";
    once(page, async |_| {
        assert_unmet(
            id("day").fill("28.2.2031").await,
            &["type \"date\" cannot hold that value", "2031-02-28"],
        );
        assert_unmet(id("flag").fill("Red").await, &["not a field that takes text", "`select`"]);
        let error = briefly("code").await?.fill("barnacle").await.unwrap_err().to_string();
        assert!(error.contains("read-only") && !error.contains("barnacle"), "{error}");
        let error = briefly("pin").await?.expect_value("barnacle").await.unwrap_err().to_string();
        assert!(!error.contains("hunter") && !error.contains("barnacle"), "{error}");
        Ok(())
    });
}

#[test]
fn fill_is_evidence_that_the_control_is_a_field() {
    twice("<button>Search</button><input aria-label=Search>", async |tab| {
        locate!("search").fill("tugs").await?;
        assert_eq!(tab.run("return document.querySelector('input').value").await?, "tugs");
        Ok(())
    });
}

#[test]
fn press_takes_keys_names_chords_and_text() {
    let page = "<form onsubmit='log.push(`sent:${port.value}`); return false'><input id=port value=Ber aria-label=Port onkeydown='if (event.altKey) log.push(event.key)'></form>";
    once(page, async |tab| {
        id("port").press("gen!").await?;
        id("port").press("Backspace").await?;
        id("port").press(Key::Enter).await?;
        id("port").press("Alt+F2").await?;
        id("port").press(Key::Backspace + "" + Key::Enter).await?;
        assert_eq!(tab.log().await?, "sent:Bergen Alt F2 sent:Berge");
        Ok(())
    });
}
