//! Looks for a control in the frames and windows that the test is not in, and goes back.

use thirtyfour::prelude::*;

use super::{Request, Session, Survey, look, run, script};
use crate::fingerprint::Fingerprint;
use crate::settings::Settings;
use crate::verdict::is_on;

const DEPTH: usize = 3;
const FRAMES_EACH: u16 = 8;

pub struct Elsewhere<'a> {
    pub session: &'a Session,
    pub fingerprints: &'a [Fingerprint],
    pub settings: &'a Settings,
    /// Keeps the test's other searches waiting meanwhile.
    pub _turn: tokio::sync::RwLockWriteGuard<'a, ()>,
}

impl Elsewhere<'_> {
    /// Where the control is and how to get there, if it is in a frame of the current document.
    pub async fn in_a_child_frame(&self) -> WebDriverResult<Option<String>> {
        Ok(self
            .search_below(Vec::new())
            .await?
            .map(|path| format!("the control is in a frame: call {} first", calls(&path))))
    }

    /// The same for any frame of any window.
    pub async fn anywhere(&self) -> WebDriverResult<Option<String>> {
        let session = self.session;
        let here: Option<Vec<u16>> = serde_json::from_value(run(session, &script::FRAME_PATH, []).await?)?;
        let below = self.in_a_child_frame().await?;
        let (Some(here), None) = (here, &below) else { return Ok(below) };
        let (window, windows) = (session.window().await?, session.windows().await?);
        if here.is_empty() && windows.len() == 1 {
            return Ok(None);
        }
        let found = self.search_windows(&window, windows, &here).await;
        session.switch_to_window(window).await?;
        for frame in here {
            session.enter_frame(frame).await?;
        }
        found
    }

    async fn search_windows(
        &self,
        own: &WindowHandle,
        windows: Vec<WindowHandle>,
        here: &[u16],
    ) -> WebDriverResult<Option<String>> {
        for window in windows {
            let is_own = window == *own;
            self.session.switch_to_window(window).await?;
            let path =
                if self.is_here().await { Some(Vec::new()) } else { self.search_below(Vec::new()).await? };
            match path {
                Some(path) if is_own && path == here => {}
                Some(path) if is_own => {
                    let then =
                        if path.is_empty() { String::new() } else { format!(", then {}", calls(&path)) };
                    return Ok(Some(format!(
                        "the control is outside this frame: call `driver.enter_default_frame()`{then}"
                    )));
                }
                Some(_) => {
                    return Ok(Some(
                        "the control is in another window: call `driver.switch_to_window(..)` first".into(),
                    ));
                }
                None => {}
            }
        }
        Ok(None)
    }

    async fn search_below(&self, path: Vec<u16>) -> WebDriverResult<Option<Vec<u16>>> {
        for frame in (0..FRAMES_EACH).take_while(|_| path.len() < DEPTH) {
            if self.session.enter_frame(frame).await.is_err() {
                break;
            }
            let inner = [&path[..], &[frame]].concat();
            let found =
                if self.is_here().await { Ok(Some(inner)) } else { Box::pin(self.search_below(inner)).await };
            self.session.enter_parent_frame().await?;
            if !matches!(found, Ok(None)) {
                return found;
            }
        }
        Ok(None)
    }

    async fn is_here(&self) -> bool {
        let request =
            Request { fingerprints: self.fingerprints, survey: Survey::Never, ..Request::default() };
        let Ok(mut look) = look(self.session, request, self.settings).await else { return false };
        self.fingerprints.iter().any(|stored| {
            look.page.in_frame = stored.in_frame;
            is_on(stored, &look.page)
        })
    }
}

fn calls(path: &[u16]) -> String {
    path.iter().map(|frame| format!("`driver.enter_frame({frame})`")).collect::<Vec<_>>().join(" and ")
}
