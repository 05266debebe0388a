//! The `base-url` setting.

use url::Url;

#[derive(Clone, Default, Debug)]
pub struct BaseUrl(pub Option<Url>);

impl BaseUrl {
    /// Appends, so that `/users` under `http://host/app` stays in the application.
    pub fn join(&self, path: &str) -> Result<String, String> {
        let path = path.strip_prefix('/').unwrap_or(path);
        match &self.0 {
            Some(base) => Ok(format!("{}/{path}", base.as_str().trim_end_matches('/'))),
            None => Err(format!("the path \"/{path}\" needs the `base-url` setting, or SIMILO_BASE_URL")),
        }
    }
}
