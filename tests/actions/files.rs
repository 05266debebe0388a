//! `upload` and `download`.

use similo::ErrorKind;

use crate::{assert_unmet, briefly, id, once};

#[test]
fn upload_serves_an_input_its_label_and_a_button_that_opens_the_chooser() {
    let page = "<input id=plain type=file aria-label=Manifest onchange=show(this)>
        <label id=label>Attach <input type=file hidden onchange=show(this)></label>
        <button id=button onclick='Object.assign(document.createElement(`input`), { type: `file`, onchange() { show(this) } }).click()'>Import</button>
        <p id=got role=status>Files:</p><script>const show = async ({ files: [file] }) => got.append(` ${file.name}=${await file.text()}`)</script>";
    let folder = tempfile::tempdir().unwrap();
    once(page, async |_| {
        for name in ["plain", "label", "button"] {
            let path = folder.path().join(format!("{name}.txt"));
            std::fs::write(&path, "salt")?;
            id(name).upload(path).await?;
            id("got").expect_contains(format!("{name}.txt=salt")).await?;
        }
        assert_eq!(id("plain").upload(folder.path().join("none")).await.unwrap_err().kind(), ErrorKind::Io);
        Ok(())
    });
}

#[test]
fn download_gives_each_file_whole() {
    let page = "<a id=tides download=tides.csv href=/slow-tides>Tides</a><button id=idle>Wait</button>
        <button id=made onclick='setTimeout(() => Object.assign(document.createElement(`a`), { download: `tides.csv`, href: window.URL.createObjectURL(new Blob([`low`])) }).click(), 300)'>Export</button>";
    once(page, async |tab| {
        tab.server.put("/slow-tides", "high".repeat(500_000));
        let (first, second) = (id("tides").download().await?, id("made").download().await?);
        assert_eq!(std::fs::read(&first)?.len(), 2_000_000);
        assert_eq!(
            (std::fs::read_to_string(&second)?, second.file_name()),
            ("low".into(), Some("tides.csv".as_ref()))
        );
        assert_unmet(briefly("idle").await?.download().await, &["`download` failed on `idle`"]);
        Ok(())
    });
}
