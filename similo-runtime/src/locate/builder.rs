//! What `locate!` returns.

use std::marker::PhantomData;
use std::pin::Pin;
use std::time::Duration;

use thirtyfour::ElementQueryFn;
use thirtyfour::prelude::*;

use super::watch::search;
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

/// A search for a control, made by `locate!`. Await it to run it.
///
/// It is also a resolver for a field of a thirtyfour `Component`, and then searches within the
/// component's base element: `#[by(custom = locate!("save-button"))]`.
#[derive(Clone, Debug)]
#[must_use = "a locator does nothing until it is awaited"]
pub struct Locator<Wanted = One> {
    query: Query,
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

impl Query {
    pub fn is_list(&self) -> bool {
        self.all || self.containing.is_some()
    }
}

impl<Wanted> Locator<Wanted> {
    /// Waits this long, and not the 10 s of the `timeout` setting.
    ///
    /// `Duration::ZERO` means one look, with the page taken as settled.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.query.timeout = Some(timeout);
        self
    }

    /// Searches inside this element, and never leaves it. One snapshot serves every row.
    pub fn within(mut self, container: &WebElement) -> Self {
        self.query.within = Some(container.clone());
        self
    }

    /// Takes the item of a list that has an element whose whole text is this: "Ann" is not "Anna".
    ///
    /// The text is never stored or healed, so one snapshot serves any text.
    pub fn containing(mut self, text: impl AsRef<str>) -> Self {
        self.query.containing = Some(text.as_ref().split_whitespace().collect::<Vec<_>>().join(" "));
        self
    }

    /// Never heals. For controls such as Pay and Delete.
    pub fn exact(mut self) -> Self {
        self.query.exact = true;
        self
    }

    /// Ignores the element's text, because the test asserts it. For a status line or a toast.
    pub fn any_text(mut self) -> Self {
        self.query.any_text = true;
        self
    }

    /// Uses this session: for a second browser, or in a test that is not a `#[similo_test]`.
    ///
    /// Outside `#[similo_test]`, snapshots are written at once, and in CI an unreviewed heal panics.
    pub fn on(mut self, driver: &WebDriver) -> Self {
        self.query.session = Some(driver.handle().clone());
        self
    }

    /// Waits until the control is absent or hidden.
    ///
    /// A look-alike does not keep it waiting, and a control that was only restyled or reworded is not
    /// gone. It fails when in doubt, and when there is no snapshot and nothing to capture.
    pub fn gone(self) -> Locator<Gone> {
        self.wanting(Goal::Absent)
    }

    /// Says whether the control is there once the page has settled, by the rules of [`gone`](Self::gone).
    pub fn exists(self) -> Locator<Exists> {
        self.wanting(Goal::Either)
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
    pub fn all(mut self) -> Locator<All> {
        self.query.all = true;
        self.wanting(Goal::Present)
    }
}

impl Locator<All> {
    /// Gives an empty list when the page has settled without any item.
    pub fn allow_empty(self) -> Self {
        self.wanting(Goal::Either)
    }
}

type Awaited<T> = Pin<Box<dyn Future<Output = T> + Send>>;

macro_rules! awaits_to {
    ($wanted:ty, $output:ty, $from_elements:expr) => {
        impl IntoFuture for Locator<$wanted> {
            type Output = Result<$output>;
            type IntoFuture = Awaited<Self::Output>;

            fn into_future(self) -> Self::IntoFuture {
                Box::pin(async move { search(self.query).await.map($from_elements) })
            }
        }
    };
}

awaits_to!(One, WebElement, |mut elements| elements.swap_remove(0));
awaits_to!(All, Vec<WebElement>, |elements| elements);
awaits_to!(Gone, (), drop);
awaits_to!(Exists, bool, |elements| !elements.is_empty());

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
