//! The checks of a locator, and what it can read.

use super::act::{Count, Expect, Read, one_line};
use super::builder::{All, Awaited, Locator, One};
use crate::Result;

impl Locator<One> {
    /// Waits until the control's text is this. Runs of white space count as one space.
    ///
    /// Like every check, it looks again until it holds, and at the timeout fails with
    /// [`ErrorKind::Unmet`](crate::ErrorKind::Unmet) and what it last saw. The text is no part of the control's identity.
    ///
    /// ```no_run
    /// # use similo::prelude::*;
    /// # async fn example() -> similo::Result<()> {
    /// locate!("toast", By::Id("toast")).expect_text("Saved").await?;
    /// # Ok(()) }
    /// ```
    #[track_caller]
    pub fn expect_text(&self, text: impl AsRef<str>) -> Awaited<Result<()>> {
        self.start("expect_text", Expect::Text(one_line(text.as_ref())))
    }

    /// Waits until the control's text has this in it.
    ///
    /// ```no_run
    /// # use similo::prelude::*;
    /// # async fn example() -> similo::Result<()> {
    /// locate!("cart/total", By::Css(".total")).expect_contains("42.00").await?;
    /// # Ok(()) }
    /// ```
    #[track_caller]
    pub fn expect_contains(&self, text: impl AsRef<str>) -> Awaited<Result<()>> {
        self.start("expect_contains", Expect::Part(one_line(text.as_ref())))
    }

    /// Waits until the value of a field, a select or an editable region is exactly this.
    ///
    /// ```no_run
    /// # use similo::prelude::*;
    /// # async fn example() -> similo::Result<()> {
    /// locate!("email-field").expect_value("ada@example.com").await?;
    /// # Ok(()) }
    /// ```
    #[track_caller]
    pub fn expect_value(&self, value: impl AsRef<str>) -> Awaited<Result<()>> {
        self.start("expect_value", Expect::Value(value.as_ref().into()))
    }

    /// Waits until the control is enabled, or disabled. `aria-disabled` counts, and so does a disabled `<fieldset>`.
    ///
    /// ```no_run
    /// # use similo::prelude::*;
    /// # async fn example() -> similo::Result<()> {
    /// locate!("save-button").expect_enabled(false).await?;
    /// # Ok(()) }
    /// ```
    #[track_caller]
    pub fn expect_enabled(&self, enabled: bool) -> Awaited<Result<()>> {
        self.start("expect_enabled", Expect::Enabled(enabled))
    }

    /// Waits until a checkbox, a radio button or a switch is checked, or not. One that is partly checked is neither.
    ///
    /// ```no_run
    /// # use similo::prelude::*;
    /// # async fn example() -> similo::Result<()> {
    /// locate!("terms-checkbox").expect_checked(true).await?;
    /// # Ok(()) }
    /// ```
    #[track_caller]
    pub fn expect_checked(&self, checked: bool) -> Awaited<Result<()>> {
        self.start("expect_checked", Expect::Checked(checked))
    }

    /// Reads the control's text as it is displayed. The text is no part of the control's identity.
    ///
    /// It reads once, so to assert a text use [`expect_text`](Self::expect_text).
    ///
    /// ```no_run
    /// # use similo::prelude::*;
    /// # async fn example() -> similo::Result<()> {
    /// let number = locate!("order-number", By::Id("order")).text().await?;
    /// # Ok(()) }
    /// ```
    #[track_caller]
    pub fn text(&self) -> Awaited<Result<String>> {
        self.start("text", Read::Text)
    }

    /// Reads the value of a field, a select or an editable region.
    ///
    /// ```no_run
    /// # use similo::prelude::*;
    /// # async fn example() -> similo::Result<()> {
    /// let link = locate!("share-link-field").value().await?;
    /// # Ok(()) }
    /// ```
    #[track_caller]
    pub fn value(&self) -> Awaited<Result<String>> {
        self.start("value", Read::Value)
    }
}

impl Locator<All> {
    /// Waits until the list has this many items, which may be none.
    ///
    /// ```no_run
    /// # use similo::prelude::*;
    /// # async fn example() -> similo::Result<()> {
    /// locate!("user-row", By::Css("tbody tr")).all().expect_count(3).await?;
    /// # Ok(()) }
    /// ```
    #[track_caller]
    pub fn expect_count(&self, count: usize) -> Awaited<Result<()>> {
        self.start("expect_count", Count(count))
    }
}
