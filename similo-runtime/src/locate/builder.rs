//! What `locate!` returns.

use std::marker::PhantomData;
use std::pin::Pin;
use std::time::Duration;

use thirtyfour::ElementQueryFn;
use thirtyfour::prelude::*;

use super::act::{self, Fetch};
use crate::Result;
use crate::fingerprint::Kind;
use crate::page::Session;
use crate::site::Site;

/// Awaiting the [`Locator`] gives one `WebElement`.
#[derive(Clone, Debug)]
pub enum One {}
/// Awaiting the [`Locator`] gives every item of a list. See [`Locator::all`].
#[derive(Clone, Debug)]
pub enum All {}
/// Awaiting the [`Locator`] waits for the control to go. See [`Locator::gone`].
#[derive(Clone, Debug)]
pub enum Gone {}
/// Awaiting the [`Locator`] says whether the control is there. See [`Locator::exists`].
#[derive(Clone, Debug)]
pub enum Exists {}

/// A search for a control, made by `locate!`. Call an action or a check on it, or await it for the `WebElement`.
///
/// It is also a resolver for a field of a thirtyfour `Component`, and then searches within the
/// component's base element: `#[by(custom = locate!("save-button"))]`.
#[derive(Clone, Debug)]
#[must_use = "a locator does nothing until it is awaited"]
pub struct Locator<Wanted = One> {
    pub(super) query: Query,
    wanted: PhantomData<Wanted>,
}

#[derive(Clone, Debug)]
pub(crate) struct Query {
    pub name: String,
    pub by: Option<By>,
    pub site: Site,
    pub goal: Goal,
    pub all: bool,
    pub containing: Option<String>,
    pub within: Option<WebElement>,
    /// A locator given to `within`. It is resolved into the field above before each look.
    pub container: Option<Box<Query>>,
    /// The one item that is wanted of a list.
    pub position: Option<Position>,
    pub session: Option<Session>,
    pub timeout: Option<Duration>,
    pub exact: bool,
    pub any_text: bool,
    /// The kind of element that the caller's action needs.
    pub wants: Option<Kind>,
    /// With no snapshot and nothing to capture, the control counts as absent.
    pub may_be_unseen: bool,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum Goal {
    Present,
    Absent,
    /// Whichever holds once the page has settled.
    Either,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum Position {
    Nth(usize),
    Last,
}

/// What [`Locator::within`] searches in: a `&WebElement`, a `&Locator` or a `Locator`.
#[derive(Clone, Debug)]
pub struct Container(Option<WebElement>, Option<Box<Query>>);

impl From<&WebElement> for Container {
    fn from(element: &WebElement) -> Self {
        Self(Some(element.clone()), None)
    }
}

impl From<Locator> for Container {
    fn from(locator: Locator) -> Self {
        Self(None, Some(locator.query.into()))
    }
}

impl From<&Locator> for Container {
    fn from(locator: &Locator) -> Self {
        locator.clone().into()
    }
}

impl Query {
    pub fn is_list(&self) -> bool {
        self.all || self.containing.is_some()
    }
}

impl<Wanted> Locator<Wanted> {
    /// Waits this long, and not the 10 s of the `timeout` setting. It covers the containers and the action too.
    ///
    /// `Duration::ZERO` means one look, with the page taken as settled.
    ///
    /// ```no_run
    /// # use similo::prelude::*;
    /// # async fn example() -> similo::Result<()> {
    /// locate!("report-link").timeout(std::time::Duration::from_secs(60)).click().await?;
    /// # Ok(()) }
    /// ```
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.query.timeout = Some(timeout);
        self
    }

    /// Searches inside a container, and never leaves it. One snapshot serves every row.
    ///
    /// A container that is a locator is found again before each look, so it may be redrawn meanwhile.
    ///
    /// ```no_run
    /// # use similo::prelude::*;
    /// # async fn example() -> similo::Result<()> {
    /// let row = locate!("user-row", By::Css("tbody tr")).containing("Ann");
    /// locate!("delete-button").within(&row).click().await?;
    /// # Ok(()) }
    /// ```
    pub fn within(mut self, container: impl Into<Container>) -> Self {
        Container(self.query.within, self.query.container) = container.into();
        self
    }

    /// Takes the item of a list that has an element whose whole text is this: "Ann" is not "Anna".
    ///
    /// The text is never stored or healed, so one snapshot serves any text.
    ///
    /// ```no_run
    /// # use similo::prelude::*;
    /// # async fn example() -> similo::Result<()> {
    /// locate!("user-row", By::Css("tbody tr")).containing("Ann").expect_contains("Admin").await?;
    /// # Ok(()) }
    /// ```
    pub fn containing(mut self, text: impl AsRef<str>) -> Self {
        self.query.containing = Some(text.as_ref().split_whitespace().collect::<Vec<_>>().join(" "));
        self
    }

    /// Never heals. For controls such as Pay and Delete.
    ///
    /// ```no_run
    /// # use similo::prelude::*;
    /// # async fn example() -> similo::Result<()> {
    /// locate!("pay-button").exact().click().await?;
    /// # Ok(()) }
    /// ```
    pub fn exact(mut self) -> Self {
        self.query.exact = true;
        self
    }

    /// Ignores the element's text, because the test asserts it. For a status line or a toast.
    ///
    /// ```no_run
    /// # use similo::prelude::*;
    /// # async fn example() -> similo::Result<()> {
    /// let status = locate!("status-line", By::Id("status")).any_text().await?;
    /// # Ok(()) }
    /// ```
    pub fn any_text(mut self) -> Self {
        self.query.any_text = true;
        self
    }

    /// Uses this session: for a second browser, or in a test that is not a `#[similo_test]`.
    ///
    /// Outside `#[similo_test]`, snapshots are written at once, and in CI an unreviewed heal panics.
    ///
    /// ```no_run
    /// # use similo::prelude::*;
    /// # async fn example(second: WebDriver) -> similo::Result<()> {
    /// locate!("join-button").on(&second).click().await?;
    /// # Ok(()) }
    /// ```
    pub fn on(mut self, driver: &WebDriver) -> Self {
        self.query.session = Some(driver.handle().clone());
        self
    }

    /// Waits until the control is absent or hidden.
    ///
    /// A look-alike does not keep it waiting, and a control that was only restyled or reworded is not
    /// gone. It fails when in doubt, and when there is no snapshot and nothing to capture.
    ///
    /// ```no_run
    /// # use similo::prelude::*;
    /// # async fn example() -> similo::Result<()> {
    /// locate!("spinner", By::Css(".spinner")).gone().await?;
    /// # Ok(()) }
    /// ```
    pub fn gone(self) -> Locator<Gone> {
        self.wanting(Goal::Absent)
    }

    /// Says whether the control is there once the page has settled, by the rules of [`gone`](Self::gone).
    ///
    /// ```no_run
    /// # use similo::prelude::*;
    /// # async fn example() -> similo::Result<()> {
    /// assert!(locate!("admin-link").exists().await?);
    /// # Ok(()) }
    /// ```
    pub fn exists(self) -> Locator<Exists> {
        self.wanting(Goal::Either)
    }

    /// Lets a control that has never been seen count as absent, such as a cookie banner or an error that should not show.
    ///
    /// Without this, absence needs a snapshot, so that a mistyped name or `By` cannot pass.
    ///
    /// ```no_run
    /// # use similo::prelude::*;
    /// # async fn example() -> similo::Result<()> {
    /// locate!("error-toast", By::Css(".toast.error")).may_be_unseen().gone().await?;
    /// # Ok(()) }
    /// ```
    pub fn may_be_unseen(mut self) -> Self {
        self.query.may_be_unseen = true;
        self
    }

    /// Takes the first item of a list.
    ///
    /// ```no_run
    /// # use similo::prelude::*;
    /// # async fn example() -> similo::Result<()> {
    /// locate!("result-link", By::Css(".results a")).first().click().await?;
    /// # Ok(()) }
    /// ```
    pub fn first(self) -> Locator<One> {
        self.nth(0)
    }

    /// Takes the last item of a list.
    ///
    /// ```no_run
    /// # use similo::prelude::*;
    /// # async fn example() -> similo::Result<()> {
    /// locate!("message", By::Css(".chat li")).last().expect_text("Goodbye").await?;
    /// # Ok(()) }
    /// ```
    pub fn last(self) -> Locator<One> {
        self.at(Position::Last)
    }

    /// Takes one item of a list, counting from 0 in page order. It waits until the list is that long.
    ///
    /// ```no_run
    /// # use similo::prelude::*;
    /// # async fn example() -> similo::Result<()> {
    /// locate!("result-link", By::Css(".results a")).nth(2).click().await?;
    /// # Ok(()) }
    /// ```
    pub fn nth(self, index: usize) -> Locator<One> {
        self.at(Position::Nth(index))
    }

    fn at(mut self, position: Position) -> Locator<One> {
        (self.query.all, self.query.position) = (true, Some(position));
        self.wanting(Goal::Present)
    }

    fn wanting<Other>(self, goal: Goal) -> Locator<Other> {
        Locator { query: Query { goal, ..self.query }, wanted: PhantomData }
    }
}

impl Locator<One> {
    #[doc(hidden)]
    pub fn __new(name: &str, by: Option<By>, site: Site) -> Self {
        let (containing, within, session, timeout, all, exact, any_text) = Default::default();
        let query = Query {
            name: name.into(),
            by,
            site,
            goal: Goal::Present,
            all,
            containing,
            within,
            container: None,
            position: None,
            session,
            timeout,
            exact,
            any_text,
            wants: None,
            may_be_unseen: false,
        };
        Self { query, wanted: PhantomData }
    }

    /// Takes every item of a repeated structure, in page order, however many there are now.
    ///
    /// The list heals as a whole: all of its items or an error. No items is an error too, unless
    /// [`allow_empty`](Locator::allow_empty) follows.
    ///
    /// ```no_run
    /// # use similo::prelude::*;
    /// # async fn example() -> similo::Result<()> {
    /// let rows = locate!("user-row", By::Css("tbody tr")).all().await?;
    /// # Ok(()) }
    /// ```
    pub fn all(mut self) -> Locator<All> {
        (self.query.all, self.query.position) = (true, None);
        self.wanting(Goal::Present)
    }
}

impl Locator<All> {
    /// Gives an empty list when the page has settled without any item.
    ///
    /// ```no_run
    /// # use similo::prelude::*;
    /// # async fn example() -> similo::Result<()> {
    /// let rows = locate!("user-row", By::Css("tbody tr")).all().allow_empty().await?;
    /// # Ok(()) }
    /// ```
    pub fn allow_empty(self) -> Self {
        self.wanting(Goal::Either)
    }
}

pub(super) type Awaited<T> = Pin<Box<dyn Future<Output = T> + Send>>;

macro_rules! awaits_to {
    ($wanted:ty, $method:literal, $output:ty, $from_elements:expr) => {
        impl IntoFuture for Locator<$wanted> {
            type Output = Result<$output>;
            type IntoFuture = Awaited<Self::Output>;

            fn into_future(self) -> Self::IntoFuture {
                let fetched = act::run(self.query, $method, None, Fetch);
                Box::pin(async move { fetched.await.map($from_elements) })
            }
        }
    };
}

awaits_to!(One, "locate", WebElement, |mut elements| elements.swap_remove(0));
awaits_to!(All, "all", Vec<WebElement>, |elements| elements);
awaits_to!(Gone, "gone", (), drop);
awaits_to!(Exists, "exists", bool, |elements| !elements.is_empty());

impl<Wanted: Clone + Send + Sync + 'static, T: 'static> ElementQueryFn<T> for Locator<Wanted>
where
    Self: IntoFuture<Output = Result<T>, IntoFuture = Awaited<Result<T>>>,
{
    type Fut = Awaited<WebDriverResult<T>>;

    fn call(&self, base: WebElement) -> Self::Fut {
        let found = self.clone().within(&base).into_future();
        Box::pin(async move { Ok(found.await?) })
    }
}
