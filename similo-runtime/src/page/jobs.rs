//! Asks the page script for one step of an action, and reads its reply.

use serde_json::{Value, json};
use thirtyfour::prelude::*;

use super::link::{Call, Link};
use super::{Look, run, script, unless_hung};

/// Named values, each followed by a delete character.
#[derive(Default)]
pub struct Reply {
    text: String,
    /// What WebDriver is to point at or give a file, where it needs an element for that.
    pub element: Option<WebElement>,
}

impl Reply {
    pub fn get(&self, name: &str) -> Option<&str> {
        let mut fields = self.text.split('\x7f');
        std::iter::from_fn(|| fields.next().zip(fields.next()))
            .find(|(key, _)| *key == name)
            .map(|(_, value)| value)
    }

    pub fn is(&self, name: &str) -> bool {
        self.get(name) == Some("true")
    }

    pub fn number(&self, name: &str) -> i64 {
        self.get(name).and_then(|value| value.parse().ok()).unwrap_or_default()
    }

    pub(super) fn of(reply: &Value, link: &Link) -> Self {
        let element = Some(&reply[1]).filter(|element| !element.is_null());
        Self {
            text: reply[0].as_str().unwrap_or_default().into(),
            element: element
                .and_then(|element| WebElement::from_json(element.clone(), link.session.clone()).ok()),
        }
    }
}

impl Look {
    /// Tells a job which of this look's elements it is for.
    pub fn refer(&self, indexes: &[usize], request: &mut Value) {
        (request["ticket"], request["indexes"]) = (json!(self.ticket), json!(indexes));
    }
}

impl Link<'_> {
    /// Runs a job that may be repeated. `request` names it, and holds its arguments.
    pub async fn job(&self, mut request: Value, scope: Option<&WebElement>) -> WebDriverResult<Reply> {
        request["isDirect"] = self.usable_direct().is_some().into();
        let has_elements = request["job"] == "upload" || request["job"] == "chooser";
        let reply = self.call(Call { job: "act", request, scope, picked: None, has_elements }).await?;
        Ok(Reply::of(&reply, self))
    }

    /// Runs a job no more than once. The reply is empty if the page left, closed or opened an alert in place of one.
    pub async fn job_once(&self, request: Value) -> WebDriverResult<Reply> {
        let reply = match self.usable_direct() {
            Some(direct) => {
                Ok(unless_hung(direct.evaluate(&script::call_to_reader("act", &request, "null"), false))
                    .await?
                    .unwrap_or_default())
            }
            None => {
                run(self.session, &script::READ_AGAIN, ["act".into(), request, Value::Null, Value::Null])
                    .await
            }
        };
        match reply {
            Ok(reply) => Ok(Reply::of(&reply, self)),
            Err(error) if is_fatal(&error) => Err(error),
            Err(_) => Ok(Reply::default()),
        }
    }
}

/// Whether the browser is gone or stuck, as opposed to the page having moved on.
fn is_fatal(error: &WebDriverError) -> bool {
    use thirtyfour::error::WebDriverErrorInner::{HttpError, InvalidSessionId, Timeout};
    matches!(&**error, HttpError(_) | InvalidSessionId(_) | Timeout(_))
}
