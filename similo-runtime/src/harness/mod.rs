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
use crate::{Error, ErrorKind, Result};

pub struct Test {
    pub name: &'static str,
    pub site: Site,
    /// The attribute's arguments, each value as JSON.
    pub settings: &'static [(&'static str, &'static str)],
    /// What `#[should_panic]` expects in the message.
    pub expected_panic: Option<&'static str>,
}

impl Test {
    /// With the name of its case, if it is parameterised. libtest names a test's thread after it.
    fn full_name(&self) -> String {
        let thread = std::thread::current();
        let (program, _) = self.name.split_once("::").unwrap_or_default();
        let running = format!("{program}::{}", thread.name().unwrap_or_default());
        if running.starts_with(self.name) { running } else { self.name.into() }
    }
}

#[diagnostic::on_unimplemented(message = "a #[similo_test] returns `()` or a `Result`, not `{Self}`")]
pub trait Returned {
    fn error(self) -> Option<ReturnedError>;
}

pub struct ReturnedError {
    message: String,
    /// `None` for an error that is not this library's.
    kind: Option<ErrorKind>,
}

impl Returned for () {
    fn error(self) -> Option<ReturnedError> {
        None
    }
}

impl<T, E: Debug + 'static> Returned for Result<T, E> {
    fn error(self) -> Option<ReturnedError> {
        let error = self.err()?;
        let any: &dyn Any = &error;
        let boxed = || any.downcast_ref::<Box<dyn std::error::Error>>()?.downcast_ref::<Error>();
        let kind = any.downcast_ref::<Error>().or_else(boxed).map(Error::kind);
        Some(ReturnedError { message: format!("{error:?}"), kind })
    }
}

/// How the body ended.
enum Ending {
    Returned,
    Error(ReturnedError),
    Panic(Box<dyn Any + Send>),
}

impl Ending {
    fn message(&self) -> Option<&str> {
        match self {
            Self::Returned => None,
            Self::Error(error) => Some(&error.message),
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
        Ok(Ending::Error(error)) => panic!("{}", error.message),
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
    let context =
        TestContext::new(Ledger::new(&test.full_name(), project.clone(), &settings), settings.clone());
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
        let was_refused = matches!(&ending, Ending::Error(error) if error.kind == Some(ErrorKind::Refused));
        context.ledger.note_failure(entry, test.site.place(), was_refused);
    }
    runtime.block_on(lease.close());
    runtime.shutdown_background();
    match (context.ledger.store(passed), &ending) {
        (Ok(()), _) => Ok(ending),
        // The ledger has heard of errors of those kinds already.
        (Err(error), Ending::Error(own))
            if !matches!(own.kind, Some(ErrorKind::Setup | ErrorKind::Snapshot)) =>
        {
            Err(Error::new(error.kind(), format!("{error}\n\n{}", own.message)))
        }
        (Err(error), _) => Err(error),
    }
}
