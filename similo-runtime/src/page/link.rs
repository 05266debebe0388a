//! The ways to a session's page, and the quickest of them for each call to the page script.

use serde_json::Value;
use thirtyfour::error::WebDriverErrorInfo;
use thirtyfour::prelude::*;

use super::{Session, reference, run, script, unless_hung};
use crate::browser::{Direct, Events};

#[derive(Clone, Copy)]
pub struct Link<'a> {
    pub session: &'a Session,
    pub direct: Option<&'a Direct>,
    pub events: Option<&'a Events>,
}

pub(super) struct Call<'a> {
    pub job: &'static str,
    pub request: Value,
    pub scope: Option<&'a WebElement>,
    pub picked: Option<&'a WebElement>,
    /// Whether the reply may hold elements, which cost more to return.
    pub has_elements: bool,
}

impl<'a> Link<'a> {
    pub(super) fn usable_direct(&self) -> Option<&'a Direct> {
        self.direct.filter(|direct| direct.is_usable())
    }

    /// For a job that may run twice, as one that is cut short on the direct way is given to WebDriver.
    pub(super) async fn call(&self, call: Call<'_>) -> WebDriverResult<Value> {
        if let Some(direct) = self.usable_direct()
            && let Some(reply) = unless_hung(call.directly(direct)).await?
        {
            return Ok(reply);
        }
        let arguments = [call.job.into(), call.request, reference(call.scope), reference(call.picked)];
        let mut reply = run(self.session, &script::READ_AGAIN, arguments.clone()).await?;
        // The document has no copy of the script yet.
        if reply.is_null() {
            reply = run(self.session, &script::READ, arguments).await?;
        }
        // Firefox's answer when the page is left in mid-call.
        if reply.is_null() {
            return Err(WebDriverError::JavascriptError(WebDriverErrorInfo::new(
                "the document was unloaded".into(),
            )));
        }
        Ok(reply)
    }
}

impl Link<'_> {
    /// Runs a script other than the reader, which returns no element. If it takes one, that is its first argument.
    pub(super) async fn run(
        &self,
        script: &script::Script,
        element: Option<Option<&WebElement>>,
        argument: Value,
    ) -> WebDriverResult<Value> {
        if let Some(direct) = self.usable_direct() {
            let call = |first| format!("[(function () {{ {} }})({first}{argument})]", **script);
            let reply = match element {
                Some(Some(element)) => {
                    unless_hung(direct.call_on(
                        element,
                        &format!("function () {{ return {}; }}", call("this, ")),
                        false,
                    ))
                    .await?
                }
                _ => unless_hung(direct.evaluate(&call(element.map_or("", |_| "null, ")), false)).await?,
            };
            if let Some(mut reply) = reply {
                return Ok(reply[0].take());
            }
        }
        match element {
            Some(element) => run(self.session, script, [reference(element), argument]).await,
            None => run(self.session, script, [argument]).await,
        }
    }

    /// A PNG of the viewport, in base 64.
    pub(super) async fn screenshot(&self) -> WebDriverResult<String> {
        if let Some(direct) = self.usable_direct()
            && let Some(png) = direct.screenshot().await
        {
            return Ok(png);
        }
        self.session.screenshot_as_png_base64().await
    }
}

impl Call<'_> {
    async fn directly(&self, direct: &Direct) -> Option<Value> {
        let guarded = |scope| {
            format!(
                "document.readyState === 'complete' ? {} : null",
                script::call_to_reader(self.job, &self.request, scope)
            )
        };
        match self.scope {
            None => direct.evaluate(&guarded("null"), self.has_elements).await,
            Some(scope) => {
                let function = format!("function () {{ return this.isConnected && {}; }}", guarded("this"));
                direct.call_on(scope, &function, self.has_elements).await
            }
        }
    }
}
