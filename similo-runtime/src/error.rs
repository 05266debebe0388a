//! The one error type.

use std::fmt;
use std::path::Path;

use thirtyfour::error::{WebDriverError, WebDriverErrorInfo};

/// What a `#[similo_test]` usually returns.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// What went wrong.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum ErrorKind {
    /// No element is clearly the control. A test may handle this.
    Refused,
    /// The control was found, but an action could not be done on it or a check did not hold.
    Unmet,
    /// A setting, a name or the browser is wrong or missing. It fails the test even if ignored.
    Setup,
    /// A snapshot is damaged or cannot be written. It fails the test even if ignored.
    Snapshot,
    /// A WebDriver command failed.
    WebDriver,
    /// An I/O error of the test's own, passed on with `?`.
    Io,
}

/// An error from `locate!` or from thirtyfour. `Debug` prints the same message as `Display`.
pub struct Error {
    kind: ErrorKind,
    message: String,
    source: Option<WebDriverError>,
}

impl Error {
    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Whether no element was clearly the control.
    pub fn is_refusal(&self) -> bool {
        self.kind == ErrorKind::Refused
    }

    /// thirtyfour's own error, where a WebDriver command failed.
    pub fn webdriver(&self) -> Option<&WebDriverError> {
        self.source.as_ref()
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), source: None }
    }

    pub(crate) fn setup(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Setup, format!("error: {message}"))
    }

    pub(crate) fn file(action: &str, path: &Path, cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Snapshot, format!("error: cannot {action} {}: {cause}", path.display()))
    }

    pub(crate) fn explained(source: WebDriverError, message: String) -> Self {
        Self { kind: ErrorKind::WebDriver, message, source: Some(source) }
    }

    pub(crate) fn is_fatal(&self) -> bool {
        matches!(self.kind, ErrorKind::Setup | ErrorKind::Snapshot)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

impl From<WebDriverError> for Error {
    fn from(source: WebDriverError) -> Self {
        let message = without_stack(&source);
        Self::explained(source, message)
    }
}

/// The driver's own stack is a page of bare addresses.
pub(crate) fn without_stack(error: &WebDriverError) -> String {
    error.to_string().split("Stacktrace:").next().unwrap_or_default().trim_end().into()
}

impl From<std::io::Error> for Error {
    fn from(source: std::io::Error) -> Self {
        Self::new(ErrorKind::Io, source.to_string())
    }
}

/// Lets `locate!(..).await?` stand in a function that returns `WebDriverResult`.
impl From<Error> for WebDriverError {
    fn from(error: Error) -> Self {
        let info =
            || WebDriverErrorInfo { error: String::new(), ..WebDriverErrorInfo::new(error.message.clone()) };
        match (error.kind, error.source) {
            (_, Some(source)) => source,
            (ErrorKind::Refused, None) => WebDriverError::NoSuchElement(info()),
            (_, None) => WebDriverError::InvalidArgument(info()),
        }
    }
}
