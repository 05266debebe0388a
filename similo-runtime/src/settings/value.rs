//! Reads one setting's value. The environment gives every value as text.

use std::time::Duration;

use serde_json::{Map, Value};
use url::Url;

pub struct Given(pub Value);

impl Given {
    fn expected(&self, what: &str) -> String {
        format!("expected {what}, not {}", self.0)
    }

    fn number(&self) -> Option<f64> {
        self.0.as_f64().or_else(|| self.0.as_str()?.trim().parse().ok())
    }

    pub fn text(&self) -> Result<String, String> {
        self.0.as_str().filter(|text| !text.is_empty()).map(String::from).ok_or_else(|| self.expected("text"))
    }

    pub fn switch(&self) -> Result<bool, String> {
        match (self.0.as_bool(), self.0.as_str()) {
            (Some(on), _) => Ok(on),
            (_, Some("1" | "true")) => Ok(true),
            (_, Some("0" | "false")) => Ok(false),
            _ => Err(self.expected("true or false")),
        }
    }

    pub fn count(&self) -> Result<usize, String> {
        let count = self.number().filter(|count| *count >= 1.0 && count.fract() == 0.0);
        count.map(|count| count as usize).ok_or_else(|| self.expected("a whole number from 1"))
    }

    pub fn share(&self) -> Result<f32, String> {
        let share = self.number().filter(|share| (0.0..=1.0).contains(share));
        share.map(|share| share as f32).ok_or_else(|| self.expected("a number from 0 to 1"))
    }

    pub fn duration(&self) -> Result<Duration, String> {
        let in_unit = |unit: &str, seconds: f64| {
            Some(self.0.as_str()?.strip_suffix(unit)?.trim().parse::<f64>().ok()? * seconds)
        };
        let seconds = self
            .number()
            .or_else(|| in_unit("ms", 0.001))
            .or_else(|| in_unit("s", 1.0))
            .or_else(|| in_unit("m", 60.0));
        seconds
            .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
            .ok_or_else(|| self.expected("a time such as \"10s\" or \"500ms\""))
    }

    pub fn size(&self) -> Result<(u32, u32), String> {
        let side = |side: &str| side.trim().parse().ok().filter(|side| (1..=16384).contains(side));
        let size = self
            .0
            .as_str()
            .and_then(|size| size.split_once('x'))
            .and_then(|(width, height)| side(width).zip(side(height)));
        size.ok_or_else(|| self.expected("a size such as \"1280x800\""))
    }

    /// The message leaves the value out, since a URL may hold a password.
    pub fn url(&self) -> Result<Url, String> {
        let url = self.0.as_str().and_then(|url| Url::parse(url).ok());
        url.filter(|url| matches!(url.scheme(), "http" | "https"))
            .ok_or_else(|| "expected a URL that starts with http:// or https://".into())
    }

    pub fn choice<T: serde::de::DeserializeOwned>(&self) -> Result<T, String> {
        serde_json::from_value(self.text()?.into()).map_err(|problem| problem.to_string())
    }

    /// An array, the same as JSON text, or text to split.
    pub fn list(&self, separator: char) -> Result<Vec<String>, String> {
        match self.0.as_str() {
            Some(text) => Ok(serde_json::from_str(text).unwrap_or_else(|_| {
                text.split(separator)
                    .map(str::trim)
                    .filter(|item| !item.is_empty())
                    .map(String::from)
                    .collect()
            })),
            None => serde_json::from_value(self.0.clone()).map_err(|_| self.expected("a list of texts")),
        }
    }

    /// Attributes that hold typed values are not test ids.
    pub fn attribute_names(&self) -> Result<Vec<String>, String> {
        let names = self.list(',')?;
        let is_name = |name: &String| {
            name != "value"
                && !name.is_empty()
                && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
        };
        if names.iter().all(is_name) {
            Ok(names.iter().map(|name| name.to_lowercase()).collect())
        } else {
            Err(self.expected("attribute names such as \"data-testid\""))
        }
    }

    /// The message leaves the value out, since capabilities may hold an access key.
    pub fn table(&self) -> Result<Map<String, Value>, String> {
        let table = self.0.as_object().cloned().or_else(|| serde_json::from_str(self.0.as_str()?).ok());
        table.ok_or_else(|| "expected a table, or a JSON object".into())
    }
}
