//! Clicks, and waits for the file that the browser saves.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::{Deed, Intent, Obstacle, Query, Setback, Target, TestContext};
use crate::browser;
use crate::page::files;
use crate::page::input::Gesture;

const ON_A_GRID: &str = "start the Grid with `--enable-managed-downloads true`, and add `\"se:downloadsEnabled\" = true` to the `capabilities` setting";
const NO_SOCKET: &str = "downloads need Chromium, or a Firefox that `#[similo_test]` has started";

#[derive(Default)]
pub struct Download {
    /// Made at the first try.
    folder: Option<PathBuf>,
}

impl Deed for Download {
    type Output = PathBuf;

    fn prepare(&self, _: &mut Query, _: &TestContext) -> Intent {
        Intent::POINT
    }

    async fn attempt(&mut self, target: &Target<'_>) -> Result<PathBuf, Setback> {
        let failed = |cause: std::io::Error| Setback::Failed(cause.into());
        let session = target.link.session;
        // A Grid that offers downloads says so even to a session that did not ask for them.
        let is_offered = session.capabilities().get("se:downloadsEnabled").is_some_and(|it| it == true);
        let is_managed = is_offered && files::clear_grid_downloads(session).await.is_ok();
        if !is_managed && !files::is_on_loopback(session) {
            return Err(Obstacle::NoDownloads(ON_A_GRID).into());
        }
        let folder = match &self.folder {
            Some(folder) => folder,
            None => self.folder.insert(new_folder(&target.context.ledger.project.output).map_err(failed)?),
        };
        if !is_managed && !target.link.download_to(folder).await {
            return Err(Obstacle::NoDownloads(NO_SOCKET).into());
        }
        let spot = target.job(json!({ "job": "click", "last": "click" })).await?;
        target.click(&spot, Gesture::Click).await?;
        loop {
            let progress = target.link.events.filter(|_| !is_managed).and_then(|events| events.download());
            let names = match is_managed {
                true => {
                    files::grid_downloads(session).await.map_err(|cause| Setback::Failed(cause.into()))?
                }
                false => names_in(folder).map_err(failed)?,
            };
            let is_running =
                progress == Some(browser::Download::Running) || names.iter().any(|name| is_partial(name));
            let is_announced =
                progress == Some(browser::Download::Saved) || is_managed || target.link.events.is_none();
            match names.first() {
                Some(name) if is_announced && !is_running => {
                    if is_managed {
                        files::fetch_from_grid(session, name, folder).await.map_err(failed)?;
                    }
                    return Ok(folder.join(name));
                }
                _ if progress == Some(browser::Download::Cancelled) => {
                    return Err(Obstacle::UnfinishedDownload.into());
                }
                _ if target.waits_on().await => {}
                _ if is_running => return Err(Obstacle::UnfinishedDownload.into()),
                _ if files::may_be_elsewhere(session) && !is_managed => {
                    return Err(Obstacle::NoDownloads(ON_A_GRID).into());
                }
                _ => return Err(Obstacle::NoDownload.into()),
            }
        }
    }
}

fn new_folder(output: &Path) -> std::io::Result<PathBuf> {
    let downloads = output.join("downloads");
    fs::create_dir_all(&downloads)?;
    std::path::absolute(tempfile::Builder::new().prefix("").tempdir_in(downloads)?.keep())
}

fn names_in(folder: &Path) -> std::io::Result<Vec<String>> {
    fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name().to_string_lossy().into())).collect()
}

/// The names under which browsers write a file until it is whole.
fn is_partial(name: &str) -> bool {
    name.ends_with(".crdownload")
        || name.ends_with(".part")
        || name.starts_with(".org.chromium.")
        || name.starts_with(".com.google.")
}
