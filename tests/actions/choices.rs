//! `set_checked` and `select`.

use similo::prelude::*;

use crate::{assert_unmet, briefly, id, once, twice};

#[test]
fn set_checked_clicks_only_when_it_must() {
    let page = "<label><input id=pilot type=checkbox onclick=log.push('pilot')> Pilot</label>
        <input id=tug type=checkbox hidden onclick=log.push('tug')><label for=tug>Tug</label>
        <button id=lamp role=switch aria-checked=false onclick='log.push(`lamp`); setTimeout(() => lamp.ariaChecked = true, 400)'>Lamp</button>
        <label><input id=crew type=checkbox> Crew</label><script>crew.indeterminate = true</script>";
    twice(page, async |tab| {
        for name in ["pilot", "pilot", "tug", "lamp"] {
            id(name).set_checked(true).await?;
        }
        assert_eq!(tab.run("return lamp.ariaChecked").await?, "true");
        id("pilot").set_checked(false).await?;
        id("crew").set_checked(false).await?;
        id("crew").expect_checked(false).await?;
        assert_eq!(tab.log().await?, "pilot tug lamp pilot");
        Ok(())
    });
}

#[test]
fn a_box_that_will_not_change_is_clicked_once() {
    let page = "<label><input id=hold type=checkbox onclick='log.push(`hold`); return false'> Hold</label><label><input id=east type=radio checked> East</label>";
    once(page, async |tab| {
        assert_unmet(
            briefly("hold").await?.timeout(crate::stage::SHORT * 2).set_checked(true).await,
            &["its state did not change"],
        );
        assert_eq!(tab.log().await?, "hold");
        assert_unmet(id("east").set_checked(false).await, &["a radio button cannot be unchecked"]);
        Ok(())
    });
}

#[test]
fn select_waits_for_an_option_of_a_native_select() {
    let page = "<label>Rig <select id=rig onchange=log.push(this.value)><option value=s>Sloop<option value=y disabled>Yawl</select></label>";
    once(page, async |tab| {
        let rig = briefly("rig").await?;
        assert_unmet(rig.select("Brig").await, &["the option \"Brig\"", "it shows \"Sloop\", \"Yawl\""]);
        assert_unmet(rig.select("Yawl").await, &["that option is disabled"]);
        tab.run("setTimeout(() => rig.add(new Option('Gaff  ketch', 'k')), 500)").await?;
        id("rig").select("Gaff ketch").await?;
        id("rig").expect_value("k").await?;
        assert_eq!(tab.log().await?, "k");
        Ok(())
    });
}

#[test]
fn a_select_that_leaves_the_page_is_changed_once() {
    once(
        "<label>Rig <select id=rig onchange='location = `/next?${++sessionStorage.changes}`'><option>Sloop<option>Yawl</select></label>",
        async |tab| {
            tab.server.put("/next", tab.source().await?);
            tab.run("sessionStorage.changes = 0").await?;
            id("rig").select("Yawl").await?;
            id("rig").expect_text("Sloop").await?;
            assert_eq!(tab.current_url().await?.query(), Some("1"));
            Ok(())
        },
    );
}

const PORTAL: &str = "<ul role=listbox aria-label=Decoy><li role=option onclick=log.push('decoy')>Port 40</ul><script>
    function openList(box, draw) {
        document.body.insertAdjacentHTML('beforeend', `<div id=veil style='position:fixed;inset:0'><div id=list role=listbox style='margin:99px;height:120px;overflow:auto;position:relative;background:#eee'></div></div>`);
        box.ariaExpanded = true;
        list.onclick = ({ target }) => { log.push(target.textContent); veil.remove(); box.ariaExpanded = false };
        (list.onscroll = box.oninput = draw)();
    }
    const option = (at, top) => `<div role=option style='position:absolute;height:30px;top:${30 * top}px'>Port ${at}</div>`;
    const all = [...Array(50).keys()];</script>";

#[test]
fn select_opens_a_combobox_and_scrolls_a_list_that_is_drawn_in_part() {
    let page = "<div id=port role=combobox aria-label=Port tabindex=0 aria-expanded=false onmousedown='openList(this, draw)'>Choose</div><script>
        function draw() { const from = Math.floor(list.scrollTop / 30); list.innerHTML = '<div style=height:1500px></div>' + all.slice(from, from + 5).map((at) => option(at, at)).join('') }</script>";
    twice(&[page, PORTAL].concat(), async |tab| {
        id("port").select("Port 1").await?;
        id("port").select("Port 40").await?;
        assert_eq!(tab.log().await?, "Port 1 Port 40");
        Ok(())
    });
}

#[test]
fn select_types_the_label_into_a_combobox_that_filters() {
    let page = "<input id=port role=combobox aria-label=Port aria-controls=list aria-expanded=false onclick='openList(this, draw)'><script>
        function draw() { list.innerHTML = port.value ? all.filter((at) => `Port ${at}`.includes(port.value)).map(option).join('') : '' }</script>";
    once(&[page, PORTAL].concat(), async |tab| {
        locate!("port-select", By::Id("port")).select("Port 4").await?;
        assert_eq!(tab.log().await?, "Port 4");
        Ok(())
    });
}

#[test]
fn select_uses_the_widget_that_stands_for_a_native_select() {
    let page = "<label for=port>Port</label><select id=port aria-hidden=true style='position:absolute;width:1px;height:1px;clip:rect(0,0,0,0)'></select>
        <span><span role=combobox tabindex=0 aria-expanded=false onmousedown='openList(this, draw)'>Choose</span></span><script>
        function draw() { list.innerHTML = all.slice(0, 3).map(option).join('') }</script>";
    once(&[page, PORTAL].concat(), async |tab| {
        id("port").select("Port 2").await?;
        assert_eq!(tab.log().await?, "Port 2");
        Ok(())
    });
}

#[test]
fn the_value_of_a_combobox_may_show_beside_its_input() {
    let frame = |id: &str, shown: &str| {
        format!("<div class=select>{shown}<input id={id} role=combobox aria-label={id}></div>")
    };
    once(
        &(frame("rig", "<span>Yawl</span>") + &*frame("port", "<span class=placeholder>Choose</span>")),
        async |_| {
            id("rig").expect_value("Yawl").await?;
            id("port").expect_value("").await
        },
    );
}
