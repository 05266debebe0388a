//! The one error type.

use std::fmt;
use std::path::Path;

use thirtyfour::error::{WebDriverError, WebDriverErrorInfo, WebDriverErrorInner};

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
    /// A snapshot is damaged, cannot be written, or in CI is missing or unreviewed. It fails the test even if ignored.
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
    cause: Cause,
}

enum Cause {
    None,
    WebDriver(WebDriverError),
    Io(std::io::Error),
    Refusal { locator: String, is_absent: bool },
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
        if let Cause::WebDriver(cause) = &self.cause { Some(cause) } else { None }
    }

    /// The name of the locator that was refused.
    pub fn locator(&self) -> Option<&str> {
        if let Cause::Refusal { locator, .. } = &self.cause { Some(locator) } else { None }
    }

    /// Whether the control was refused because it is known not to be there, and not out of doubt.
    pub fn is_absence(&self) -> bool {
        matches!(self.cause, Cause::Refusal { is_absent: true, .. })
    }

    pub(crate) fn refusal(locator: &str, is_absent: bool, message: String) -> Self {
        Self {
            kind: ErrorKind::Refused,
            message,
            cause: Cause::Refusal { locator: locator.into(), is_absent },
        }
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), cause: Cause::None }
    }

    /// The same error, with one more line.
    pub(crate) fn and(self, line: &str) -> Self {
        Self { message: format!("{}\n{line}", self.message), ..self }
    }

    pub(crate) fn setup(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Setup, format!("error: {message}"))
    }

    pub(crate) fn file(action: &str, path: &Path, cause: std::io::Error) -> Self {
        let message = format!("error: cannot {action} {}: {cause}", path.display());
        Self { kind: ErrorKind::Snapshot, message, cause: Cause::Io(cause) }
    }

    pub(crate) fn explained(source: WebDriverError, message: String) -> Self {
        Self { kind: ErrorKind::WebDriver, message, cause: Cause::WebDriver(source) }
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

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match &self.cause {
            Cause::WebDriver(cause) => Some(cause),
            Cause::Io(cause) => Some(cause),
            Cause::None | Cause::Refusal { .. } => None,
        }
    }
}

impl From<WebDriverError> for Error {
    fn from(source: WebDriverError) -> Self {
        let mut message = without_stack(&source);
        if let WebDriverErrorInner::InvalidUrl(_) = &*source {
            message += "\nhelp: for a path under `base-url`, write `driver.goto(similo::url(\"/\")?)`";
        }
        Self::explained(source, message)
    }
}

/// The driver's own stack is a page of bare addresses.
pub(crate) fn without_stack(error: &WebDriverError) -> String {
    error.to_string().split("Stacktrace:").next().unwrap_or_default().trim_end().into()
}

impl From<std::io::Error> for Error {
    fn from(source: std::io::Error) -> Self {
        Self { kind: ErrorKind::Io, message: source.to_string(), cause: Cause::Io(source) }
    }
}

/// Lets `locate!(..).await?` stand in a function that returns `WebDriverResult`.
impl From<Error> for WebDriverError {
    fn from(error: Error) -> Self {
        let info =
            || WebDriverErrorInfo { error: String::new(), ..WebDriverErrorInfo::new(error.message.clone()) };
        match (error.kind, error.cause) {
            (_, Cause::WebDriver(cause)) => cause,
            (ErrorKind::Refused, _) => WebDriverError::NoSuchElement(info()),
            _ => WebDriverError::InvalidArgument(info()),
        }
    }
}
