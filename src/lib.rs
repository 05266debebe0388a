//! Self-healing locators for [thirtyfour] browser tests, reviewed with `cargo insta`.
//!
//! ```no_run
//! use similo::prelude::*;
//!
//! #[similo_test]
//! async fn logs_in(driver: WebDriver) -> similo::Result<()> {
//!     driver.goto("http://localhost:3000").await?;
//!     locate!("email-field").await?.send_keys("ada@example.com").await?;
//!     locate!("login-button").await?.click().await?;
//!     Ok(())
//! }
//! ```
//!
//! The first run captures each element into `locators/<name>.snap`. When the page changes, later runs
//! find it again by similarity and leave a pending snapshot for `cargo insta review`, or refuse and
//! say why.
//!
//! Start with the [tutorial](manual::tutorial). The [manual] has the rest, and [`similo_test`], [`locate!`]
//! and [`Locator`] are the reference.
#![warn(missing_docs)]
#![allow(clippy::test_attr_in_doctest)]

pub use similo_runtime::locate::{All, Container, Exists, Gone, Locator, One};
pub use similo_runtime::selector::by;
pub use similo_runtime::{Error, ErrorKind, Result, thirtyfour};

/// Runs an async test with a headless browser of its own, and always cleans up.
///
/// The `driver` parameter is optional. The body returns `()` or any `Result`. `#[ignore]` and
/// `#[should_panic]` work as usual.
///
/// ```no_run
/// use similo::prelude::*;
///
/// #[similo_test(viewport = "390x844", timeout = "5s", ignore = ["#cookie-banner"])]
/// async fn opens_the_menu_on_a_phone(driver: WebDriver) -> similo::Result<()> {
///     driver.goto("http://localhost:3000").await?;
///     locate!("menu-button").await?.click().await?;
///     Ok(())
/// }
/// ```
///
/// Its arguments are [settings](manual::settings), with `_` for `-`. `flavor = "multi_thread"` and
/// `worker_threads` choose tokio's runtime, as they do for `#[tokio::test]`.
///
/// To run it for several inputs, put `#[rstest]`, `#[test_case(..)]` or `#[test_matrix(..)]` **below** it.
/// The parameter of type `WebDriver` is the browser, and the others come from that macro.
///
/// ```no_run
/// use similo::prelude::*;
///
/// #[similo_test]
/// #[rstest::rstest]
/// #[case("/", "Home")]
/// #[case("/help", "Help")]
/// async fn has_a_title(driver: WebDriver, #[case] path: &str, #[case] title: &str) -> similo::Result<()> {
///     driver.goto(similo::url(path)?).await?;
///     assert_eq!(driver.title().await?, title);
///     Ok(())
/// }
/// ```
///
/// If the dependency is renamed and its prelude is not imported, add `crate = the_new_name`.
pub use similo_macros::similo_test;

/// Finds the control of this name, and gives a [`Locator`] to await.
///
/// `a/b` is stored as `locators/a/b.snap` in the calling package. With no snapshot yet, the element is
/// the one visible match of the `By`, or without a `By` the one that the name clearly describes. After
/// that the snapshot decides. A `By` other than the one it was captured with is never healed.
///
/// ```no_run
/// # use similo::prelude::*;
/// # async fn example() -> similo::Result<()> {
/// locate!("login-button").await?.click().await?;
/// let total = locate!("cart/total", By::Css("#cart .total")).await?;
/// # Ok(()) }
/// ```
#[macro_export]
macro_rules! locate {
    ($($arguments:tt)*) => {
        $crate::__private::locate_in!($crate $($arguments)*)
    };
}

/// The address of a path under the `base-url` setting.
///
/// `driver.goto("/settings")` works too, but thirtyfour rejects some paths before this library sees them,
/// `/` and `/#/login` among them. This serves every path.
///
/// ```no_run
/// use similo::prelude::*;
///
/// #[similo_test(base_url = "http://localhost:3000")]
/// async fn opens_the_login_page(driver: WebDriver) -> similo::Result<()> {
///     driver.goto(similo::url("/#/login")?).await?;
///     Ok(())
/// }
/// ```
///
/// # Errors
///
/// If `base-url` is not set, or the caller is not part of a [`#[similo_test]`](similo_test).
pub fn url(path: &str) -> Result<String> {
    similo_runtime::harness::url(path)
}

/// Everything a test needs: `use similo::prelude::*;`
pub mod prelude {
    pub use similo_runtime::thirtyfour::prelude::*;

    #[doc(hidden)]
    pub use crate as similo;
    #[doc(no_inline)]
    pub use crate::{by, locate, similo_test};
}

#[doc(hidden)]
#[macro_export]
macro_rules! __site {
    () => {
        $crate::__private::Site {
            manifest_dir: ::core::env!("CARGO_MANIFEST_DIR"),
            package: ::core::env!("CARGO_PKG_NAME"),
            file: ::core::file!(),
            line: ::core::line!(),
            column: ::core::column!(),
        }
    };
}

#[doc(hidden)]
pub mod __private {
    pub use similo_macros::locate_in;
    pub use similo_runtime::harness::{Test, run};
    pub use similo_runtime::settings::is_key as is_setting;
    pub use similo_runtime::site::Site;
    pub use similo_runtime::store::name_problem;
}

/// The manual. Start with the [tutorial](manual::tutorial), then read the [guide](manual::guide).
#[cfg(any(doc, doctest))]
pub mod manual {
    similo_macros::manual_pages!();
}

/// Compiles the README's examples.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
