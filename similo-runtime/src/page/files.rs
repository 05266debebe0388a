//! Moves files between this machine and the browser's. Selenium carries each as a zip, in base 64.

use std::io::{self, Cursor, Error, Write};
use std::path::Path;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use http::Method;
use serde_json::{Value, json};
use thirtyfour::common::command::{Command, ExtensionCommand};
use thirtyfour::prelude::*;
use zip::write::SimpleFileOptions;

use super::{Link, Session, unless_hung};

#[derive(Debug)]
struct Extension(Method, &'static str, Option<Value>);

impl ExtensionCommand for Extension {
    fn parameters_json(&self) -> Option<Value> {
        self.2.clone()
    }

    fn method(&self) -> Method {
        self.0.clone()
    }

    fn endpoint(&self) -> Arc<str> {
        self.1.into()
    }
}

async fn ask(
    session: &Session,
    method: Method,
    path: &'static str,
    body: Option<Value>,
) -> WebDriverResult<Value> {
    session.cmd(Command::ExtensionCommand(Box::new(Extension(method, path, body)))).await?.value_json()
}

impl Link<'_> {
    /// An input that `takes_many` keeps the files that it has, which only WebDriver sees to.
    pub async fn give_file(&self, input: &WebElement, path: &str, takes_many: bool) -> WebDriverResult<()> {
        if let Some(direct) = self.usable_direct().filter(|_| !takes_many) {
            self.begin_action();
            if unless_hung(direct.give_file(input, path)).await? {
                return Ok(());
            }
        }
        unless_hung(input.send_keys(path)).await?
    }

    /// Says whether the browser could be told.
    pub async fn download_to(&self, folder: &Path) -> bool {
        if let Some(events) = self.events {
            return events.download_to(folder).await.is_ok();
        }
        let command = json!({ "cmd": "Page.setDownloadBehavior", "params": { "behavior": "allow", "downloadPath": folder } });
        ask(self.session, Method::POST, "/goog/cdp/execute", Some(command)).await.is_ok()
    }
}

pub fn is_on_loopback(session: &Session) -> bool {
    matches!(session.server_url().host_str(), Some("localhost" | "127.0.0.1" | "[::1]"))
}

/// Whether the browser may have another disk than ours, as a Grid in a container has.
pub fn may_be_elsewhere(session: &Session) -> bool {
    !is_on_loopback(session) || session.capabilities().iter().any(|(name, _)| name.starts_with("se:"))
}

/// Gives the path that the browser knows the file by. A server that takes no files may share our disk.
pub async fn send_to_grid(session: &Session, path: &Path) -> io::Result<String> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive
        .start_file(path.file_name().unwrap_or_default().to_string_lossy(), SimpleFileOptions::default())?;
    archive.write_all(&std::fs::read(path)?)?;
    let body = json!({ "file": STANDARD.encode(archive.finish()?.into_inner()) });
    let sent = ask(session, Method::POST, "/se/file", Some(body)).await.unwrap_or_default();
    Ok(sent.as_str().map_or_else(|| path.display().to_string(), String::from))
}

pub async fn clear_grid_downloads(session: &Session) -> WebDriverResult<()> {
    ask(session, Method::DELETE, "/se/files", None).await.map(drop)
}

pub async fn grid_downloads(session: &Session) -> WebDriverResult<Vec<String>> {
    Ok(serde_json::from_value(ask(session, Method::GET, "/se/files", None).await?["names"].take())?)
}

pub async fn fetch_from_grid(session: &Session, name: &str, folder: &Path) -> io::Result<()> {
    let reply =
        ask(session, Method::POST, "/se/files", Some(json!({ "name": name }))).await.map_err(Error::other)?;
    let archive = STANDARD.decode(reply["contents"].as_str().unwrap_or_default()).map_err(Error::other)?;
    Ok(zip::ZipArchive::new(Cursor::new(archive))?.extract(folder)?)
}
