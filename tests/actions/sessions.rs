//! Sessions that give no events, or that do not wait for a page to load.

use similo::prelude::*;

use crate::stage::{Stage, texts};
use crate::{id, slow};

#[test]
fn a_browser_without_a_socket_is_slower_and_not_wrong() {
    let slow = slow::start();
    let page = format!(
        "<h1>Harbour</h1><input id=find aria-label=Find><button id=save onclick='fetch(`{slow}/2600`).then(() => {{ error.hidden = false; ships.innerHTML = `<li>${{document.all.find.value}}<li>Tern` }})'>Save</button>
         <p id=error role=alert>Could not save</p><ul id=ships><li>Heron<li>Curlew</ul>"
    );
    // Firefox ignores the argument, and keeps its socket.
    let stage = Stage::new().with("timeout", "\"30s\"").with("browser_args", "[\"--remote-debugging-pipe\"]");
    for ship in ["Gull", "Skua"] {
        stage.on(&page, async |tab| {
            assert_eq!(
                tab.run("const { left } = localStorage; localStorage.left = 1; return left ?? 'nothing'")
                    .await?,
                "nothing"
            );
            let ships = || locate!("ship", By::Css("#ships li")).all();
            ships().await?;
            id("error").await?;
            tab.run("error.hidden = true").await?;
            id("find").fill(ship).await?;
            id("save").click().await?;
            if ship == "Gull" {
                assert!(id("error").exists().await?);
            }
            assert_eq!(texts(ships().await?).await, [ship, "Tern"]);
            Ok(())
        });
    }
}

#[test]
fn an_eager_session_does_not_wait_for_a_picture() {
    let picture = format!("<h1>Harbour</h1><img src={}/never alt=Chart>", slow::start());
    let stage = Stage::new().with("capabilities", r#"{ "pageLoadStrategy": "eager" }"#);
    stage.on(&format!("{picture}<button onclick=this.remove()>Sail</button>"), async |tab| {
        // Less than a page's pictures are otherwise given.
        let sail = || locate!("sail-button").timeout(std::time::Duration::from_secs(4));
        sail().click().await?;
        sail().gone().await?;
        assert_eq!(tab.run("return document.readyState").await?, "interactive");
        Ok(())
    });
}

#[test]
fn a_window_that_the_page_opened_is_served_without_the_preloaded_script() {
    let page = "<a id=open href=/popup target=_blank>Chart</a>";
    crate::once(page, async |tab| {
        let popup = format!(
            "<input id=find aria-label=Find><button id=save onclick='fetch(`{}/1500`).then(() => state.textContent = document.all.find.value)'>Save</button><p id=state>Unsaved</p>",
            slow::start()
        );
        tab.server.put("/popup", crate::server::document(&popup));
        id("open").click().await?;
        while tab.windows().await?.len() < 2 {}
        let own = tab.window().await?;
        let other = tab.windows().await?.into_iter().find(|window| *window != own).unwrap();
        tab.switch_to_window(other).await?;
        id("find").fill("Skua").await?;
        id("save").click().await?;
        assert_eq!(id("state").text().await?, "Skua");
        Ok(())
    });
}

#[test]
fn a_page_that_does_not_answer_ends_the_search_at_its_timeout() {
    crate::once("<button id=sail>Sail</button>", async |tab| {
        id("sail").await?;
        // It blocks the page until the server answers, which is long after the timeout.
        let block =
            format!("const x = new XMLHttpRequest; x.open('GET', '{}/9000', false); x.send()", slow::start());
        tab.run(&format!("const proto = Element.prototype, check = proto.checkVisibility; proto.checkVisibility = () => {{ proto.checkVisibility = check; {block} }}")).await?;
        let error = id("sail").timeout(crate::stage::SHORT).click().await.unwrap_err();
        crate::stage::assert_says(&error.to_string(), &["has not answered within the timeout"]);
        Ok(())
    });
}
