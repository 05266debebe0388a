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
