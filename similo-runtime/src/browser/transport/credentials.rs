//! Keeps what a user gave a Grid or a cloud out of its errors, which repeat the request.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

use crate::settings::Settings;

/// Any other capability may be a key: each cloud has its own names for them.
const PUBLIC: [&str; 3] = ["browserName", "browserVersion", "platformName"];
/// Hiding a shorter value, such as a system's version, would only garble the message.
const SHORTEST: usize = 4;
/// Selenium shows this many characters of a long value.
const ABBREVIATED: usize = 27;

/// Longest first, as one may hold another.
pub struct Credentials(Vec<String>);

impl Credentials {
    pub fn in_settings(settings: &Settings) -> Self {
        let mut texts = Vec::new();
        let private = settings.capabilities.iter().filter(|(key, _)| !PUBLIC.contains(&key.as_str()));
        private.for_each(|(_, value)| gather(value, &mut texts));
        if let Some(url) = &settings.webdriver_url {
            let login = [url.username(), url.password().unwrap_or_default()];
            let decoded =
                login.map(|part| percent_encoding::percent_decode_str(part).decode_utf8_lossy().into_owned());
            texts.push(BASE64_STANDARD.encode(decoded.join(":")));
            texts.extend(login.map(String::from).into_iter().chain(decoded));
        }
        let spellings = |text: &String| {
            let quoted = Value::from(&**text).to_string();
            [text.clone(), quoted[1..quoted.len() - 1].into(), text.chars().take(ABBREVIATED).collect()]
        };
        let mut texts: Vec<_> =
            texts.iter().filter(|text| text.len() >= SHORTEST).flat_map(spellings).collect();
        texts.sort_by_key(|text| std::cmp::Reverse(text.len()));
        Self(texts)
    }

    /// The error's code is left as it is, for thirtyfour to read.
    pub fn hide_in_error(&self, body: &[u8]) -> String {
        let Ok(mut error) = serde_json::from_slice::<Value>(body) else {
            return self.hide(&String::from_utf8_lossy(body));
        };
        let code = error.pointer("/value/error").cloned();
        self.hide_within(&mut error);
        if let Some(code) = code {
            error["value"]["error"] = code;
        }
        error.to_string()
    }

    fn hide_within(&self, value: &mut Value) {
        match value {
            Value::String(text) => *text = self.hide(text),
            Value::Array(items) => items.iter_mut().for_each(|item| self.hide_within(item)),
            Value::Object(fields) => fields.values_mut().for_each(|field| self.hide_within(field)),
            _ => {}
        }
    }

    fn hide(&self, text: &str) -> String {
        self.0.iter().fold(text.into(), |text, secret| text.replace(secret, "***"))
    }
}

fn gather(value: &Value, texts: &mut Vec<String>) {
    match value {
        Value::String(text) => texts.push(text.clone()),
        Value::Array(items) => items.iter().for_each(|item| gather(item, texts)),
        Value::Object(fields) => fields.values().for_each(|field| gather(field, texts)),
        _ => {}
    }
}
