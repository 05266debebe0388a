//! The actions of a locator.

use std::path::{Path, PathBuf};

use thirtyfour::TypingData;

use super::act::{Click, Download, Fill, Hover, Press, Select, SetChecked, Upload, one_line};
use super::builder::{Awaited, Locator, One};
use crate::Result;
use crate::page::input::Gesture;
use crate::page::keys;

impl Locator<One> {
    /// Clicks the control.
    ///
    /// Like every action, it waits until the control is visible, still, enabled and under the pointer, and finds it
    /// again if it is redrawn. The click then happens once, on that control, or the action fails with
    /// [`ErrorKind::Unmet`](crate::ErrorKind::Unmet). If it opens another page, that is waited for.
    ///
    /// ```no_run
    /// # use similo::prelude::*;
    /// # async fn example() -> similo::Result<()> {
    /// locate!("save-button").click().await?;
    /// # Ok(()) }
    /// ```
    #[track_caller]
    pub fn click(&self) -> Awaited<Result<()>> {
        self.start("click", Click(Gesture::Click))
    }

    /// Double-clicks the control.
    ///
    /// ```no_run
    /// # use similo::prelude::*;
    /// # async fn example() -> similo::Result<()> {
    /// locate!("file", By::Css(".files li")).containing("notes.txt").double_click().await?;
    /// # Ok(()) }
    /// ```
    #[track_caller]
    pub fn double_click(&self) -> Awaited<Result<()>> {
        self.start("double_click", Click(Gesture::DoubleClick))
    }

    /// Clicks the control with the right button.
    ///
    /// ```no_run
    /// # use similo::prelude::*;
    /// # async fn example() -> similo::Result<()> {
    /// locate!("file", By::Css(".files li")).containing("notes.txt").right_click().await?;
    /// # Ok(()) }
    /// ```
    #[track_caller]
    pub fn right_click(&self) -> Awaited<Result<()>> {
        self.start("right_click", Click(Gesture::RightClick))
    }

    /// Moves the pointer onto the control, which may be disabled.
    ///
    /// ```no_run
    /// # use similo::prelude::*;
    /// # async fn example() -> similo::Result<()> {
    /// locate!("products-link").hover().await?;
    /// # Ok(()) }
    /// ```
    #[track_caller]
    pub fn hover(&self) -> Awaited<Result<()>> {
        self.start("hover", Hover)
    }

    /// Replaces the text of a field or an editable region. An empty text clears it.
    ///
    /// A date, time, colour or range input takes its value as the page's scripts see it, such as `2031-02-28`.
    /// The text is kept out of snapshots, messages and reports.
    ///
    /// ```no_run
    /// # use similo::prelude::*;
    /// # async fn example() -> similo::Result<()> {
    /// locate!("email-field").fill("ada@example.com").await?;
    /// # Ok(()) }
    /// ```
    #[track_caller]
    pub fn fill(&self, text: impl AsRef<str>) -> Awaited<Result<()>> {
        self.start("fill", Fill(text.as_ref().into()))
    }

    /// Gives the control the focus, and presses keys.
    ///
    /// It takes thirtyfour's keys, a name such as `"Enter"` or `"Control+a"`, or text to type key by key.
    ///
    /// ```no_run
    /// # use similo::prelude::*;
    /// # async fn example() -> similo::Result<()> {
    /// locate!("search-field").press(Key::Enter).await?;
    /// locate!("editor-field").press("Control+a").await?;
    /// # Ok(()) }
    /// ```
    #[track_caller]
    pub fn press(&self, keys: impl Into<TypingData>) -> Awaited<Result<()>> {
        self.start("press", Press(keys::spelled(&keys.into().to_string())))
    }

    /// Clicks a checkbox, a radio button or a switch unless it is in this state already, and waits until it is.
    ///
    /// ```no_run
    /// # use similo::prelude::*;
    /// # async fn example() -> similo::Result<()> {
    /// locate!("terms-checkbox").set_checked(true).await?;
    /// # Ok(()) }
    /// ```
    #[track_caller]
    pub fn set_checked(&self, checked: bool) -> Awaited<Result<()>> {
        self.start("set_checked", SetChecked::new(checked))
    }

    /// Chooses the option with this label, in a `<select>` or an ARIA combobox.
    ///
    /// A combobox is opened first. If the option does not show, the label is typed to filter the list, or the list is
    /// scrolled. Where several options can be chosen, it adds to the choice.
    ///
    /// ```no_run
    /// # use similo::prelude::*;
    /// # async fn example() -> similo::Result<()> {
    /// locate!("country-select").select("Norway").await?;
    /// # Ok(()) }
    /// ```
    #[track_caller]
    pub fn select(&self, label: impl AsRef<str>) -> Awaited<Result<()>> {
        self.start("select", Select(one_line(label.as_ref())))
    }

    /// Gives a file to a file input, or to the button that opens the file chooser. On a Grid the file is sent there first.
    ///
    /// ```no_run
    /// # use similo::prelude::*;
    /// # async fn example() -> similo::Result<()> {
    /// locate!("photo-field").upload("tests/ada.png").await?;
    /// # Ok(()) }
    /// ```
    #[track_caller]
    pub fn upload(&self, path: impl AsRef<Path>) -> Awaited<Result<()>> {
        self.start("upload", Upload(path.as_ref().into()))
    }

    /// Clicks the control, waits for the download that this starts, and gives the path of the file.
    ///
    /// The file has the name that the page suggests, in a new folder under `target/similo/downloads`.
    ///
    /// ```no_run
    /// # use similo::prelude::*;
    /// # async fn example() -> similo::Result<()> {
    /// let file = locate!("export-button").download().await?;
    /// assert!(std::fs::read_to_string(file)?.starts_with("name,"));
    /// # Ok(()) }
    /// ```
    #[track_caller]
    pub fn download(&self) -> Awaited<Result<PathBuf>> {
        self.start("download", Download::default())
    }
}
