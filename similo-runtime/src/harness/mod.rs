//! Runs a `#[similo_test]`: a browser before the body, and the snapshots and the report after it.

mod failure;

use std::any::Any;
use std::fmt::Debug;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use thirtyfour::WebDriver;

use crate::browser::Lease;
use crate::context::{Ledger, TestContext};
use crate::settings::{Project, Settings};
use crate::site::Site;
use crate::{Error, Result};

pub struct Test {
    pub name: &'static str,
    pub site: Site,
    /// The attribute's arguments, each value as JSON.
    pub settings: &'static [(&'static str, &'static str)],
    /// What `#[should_panic]` expects in the message.
    pub expected_panic: Option<&'static str>,
}

#[diagnostic::on_unimplemented(message = "a #[similo_test] returns `()` or a `Result`, not `{Self}`")]
pub trait Returned {
    fn error(self) -> Option<String>;
}

impl Returned for () {
    fn error(self) -> Option<String> {
        None
    }
}

impl<T, E: Debug> Returned for Result<T, E> {
    fn error(self) -> Option<String> {
        self.err().map(|error| format!("{error:?}"))
    }
}

/// How the body ended.
enum Ending {
    Returned,
    Error(String),
    Panic(Box<dyn Any + Send>),
}

impl Ending {
    fn message(&self) -> Option<&str> {
        match self {
            Self::Returned => None,
            Self::Error(message) => Some(message),
            Self::Panic(payload) => Some(
                payload
                    .downcast_ref::<String>()
                    .map(|text| &**text)
                    .or(payload.downcast_ref::<&str>().copied())
                    .unwrap_or_default(),
            ),
        }
    }
}

#[track_caller]
pub fn run<F: Future<Output: Returned>>(test: Test, body: impl FnOnce(WebDriver) -> F) {
    match execute(&test, body) {
        Ok(Ending::Returned) => {}
        Ok(Ending::Error(message)) => panic!("{message}"),
        Ok(Ending::Panic(payload)) => panic::resume_unwind(payload),
        // Such a test fails by not panicking.
        Err(error) if test.expected_panic.is_some() => eprintln!("{error}"),
        Err(error) => panic!("{error}"),
    }
}

/// Documented where `similo-test` exports it.
pub fn url(path: &str) -> Result<String> {
    let context =
        TestContext::current().ok_or_else(|| Error::setup("`url` works inside a #[similo_test]"))?;
    context.settings.base_url.join(path).map_err(Error::setup)
}

/// An error fails the test, whatever the body did.
fn execute<F: Future<Output: Returned>>(test: &Test, body: impl FnOnce(WebDriver) -> F) -> Result<Ending> {
    let project = Project::of(&test.site)?;
    let settings = Arc::new(Settings::resolve(&project, test.settings)?);
    let context = TestContext::new(Ledger::new(test.name, project.clone(), &settings), settings.clone());
    let runtime =
        context.runtime().map_err(|cause| Error::setup(format!("cannot start a tokio runtime: {cause}")))?;
    let lease = runtime.block_on(Lease::open(&settings, &project.output, crate::page::preload_script()))?;
    let started = std::time::SystemTime::now();
    let ending = context.enter(&lease, || {
        match panic::catch_unwind(AssertUnwindSafe(|| runtime.block_on(body(lease.driver.clone())).error())) {
            Ok(error) => error.map_or(Ending::Returned, Ending::Error),
            Err(payload) => Ending::Panic(payload),
        }
    });
    let passed = match test.expected_panic {
        Some(expected) => ending.message().is_some_and(|message| message.contains(expected)),
        None => ending.message().is_none(),
    };
    if !passed {
        let message = ending.message().unwrap_or("the test did not panic");
        let entry = runtime.block_on(failure::collect(&lease, message, started, &settings));
        context.ledger.note_failure(entry, test.site.place(), message);
    }
    runtime.block_on(lease.close());
    runtime.shutdown_background();
    match (context.ledger.store(passed), &ending) {
        (Ok(()), _) => Ok(ending),
        (Err(error), Ending::Error(own)) if !error.to_string().contains(own) => {
            Err(Error::new(error.kind(), format!("{error}\n\n{own}")))
        }
        (Err(error), _) => Err(error),
    }
}
