//! WebDriver's computed role and label, as an oracle for the reader's.

use similo::prelude::*;
use similo::thirtyfour::common::command::{Command, ExtensionCommand};
use similo_runtime::fingerprint::Property::*;
use similo_runtime::fingerprint::{Element, Flags, Property};

#[derive(Debug)]
struct Computed(String);

impl ExtensionCommand for Computed {
    fn parameters_json(&self) -> Option<serde_json::Value> {
        None
    }

    fn method(&self) -> http::Method {
        http::Method::GET
    }

    fn endpoint(&self) -> std::sync::Arc<str> {
        self.0.as_str().into()
    }
}

async fn computed(handle: &WebElement, what: &str) -> similo::Result<String> {
    let command = Computed(format!("/element/{}/computed{what}", handle.element_id()));
    Ok(handle.handle().cmd(Command::ExtensionCommand(Box::new(command))).await?.value()?)
}

/// How the reader differs from the browser about an element, if it does.
pub async fn disagreement(element: Element<'_>, handle: &WebElement) -> similo::Result<Option<String>> {
    let (tag, ours) = (element.raw(Tag), element.raw(Role));
    let (role, name) = (computed(handle, "role").await?, computed(handle, "label").await?);
    // ARIA has no role for these, so each browser makes one up.
    let is_finer = matches!(ours, "clickable" | "file")
        || matches!(tag, "summary" | "legend" | "caption")
        || matches!(element.raw(Type), "date" | "time" | "color" | "datetime-local" | "month" | "week");
    if is_finer {
        return Ok(None);
    }
    if ours != role && (ours, &*role) != ("img", "image") {
        return Ok(Some(format!("<{tag}> has the role {role:?}, not {ours:?}")));
    }
    // The reader keeps the parts of a name apart, leaves a value out, and adds a label that only a person can see.
    let letters = |text: &str| {
        text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect::<String>()
    };
    let parts = Property::CAPTIONS.map(|property| letters(&element.raw(property).replace("{any}", "")));
    let (name, first) = (letters(&name), parts.iter().find(|part| !part.is_empty()));
    let is_cut = element.caption().raw.len() > 80 || element.raw(Label).contains("{any}");
    let is_same = first
        .map_or(name.is_empty(), |first| *first == name || (is_cut && name.contains(&first[..])))
        || [Alt, Title, Icon]
            .into_iter()
            .any(|picture| name.replacen(&letters(element.raw(picture)), "", 1) == parts[1])
        || (element.is(Flags::IMPLIED_LABEL) && (name.is_empty() || parts.contains(&name)));
    Ok((!is_same).then(|| format!("<{tag}> is named {name:?}, not {:?}", element.caption().raw)))
}
