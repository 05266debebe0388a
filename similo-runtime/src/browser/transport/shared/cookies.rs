//! WebDriver's cookie commands in terms of BiDi's. Firefox runs the former in its default context, whatever the page's.

use serde_json::{Value, json};
use url::Url;

/// WebDriver's form of those of BiDi's cookies that belong to the page.
pub fn of_page(listed: &Value, page: &Url) -> Vec<Value> {
    let belongs = |cookie: &&Value| {
        let [domain, path] = ["domain", "path"].map(|key| cookie[key].as_str().unwrap_or_default());
        let rest = page.path().strip_prefix(path);
        is_in_domain(page, domain)
            && rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/') || path.ends_with('/'))
    };
    let convert = |cookie: &Value| {
        let mut cookie = cookie.clone();
        cookie["value"] = cookie["value"]["value"].take();
        cookie["sameSite"] = match cookie["sameSite"].as_str() {
            Some("lax") => "Lax",
            Some("strict") => "Strict",
            _ => "None",
        }
        .into();
        cookie
    };
    listed["cookies"].as_array().into_iter().flatten().filter(belongs).map(convert).collect()
}

/// BiDi's form of a cookie to add. `None` if the page may not set it.
pub fn for_page(given: &Value, page: &Url) -> Option<Value> {
    let host = page.host_str().filter(|_| matches!(page.scheme(), "http" | "https"))?;
    let domain = match given["domain"].as_str().map(|domain| domain.trim_start_matches('.')) {
        // A leading dot takes in the subdomains.
        Some(domain) if page.domain().is_some() => format!(".{domain}"),
        domain => domain.unwrap_or(host).into(),
    };
    let value = json!({ "type": "string", "value": given["value"] });
    let mut cookie = json!({ "name": given["name"], "value": value, "domain": domain });
    for key in ["path", "secure", "httpOnly", "expiry"].into_iter().filter(|key| !given[key].is_null()) {
        cookie[key] = given[key].clone();
    }
    if let Some(same_site) = given["sameSite"].as_str() {
        cookie["sameSite"] = same_site.to_lowercase().into();
    }
    is_in_domain(page, &domain).then_some(cookie)
}

fn is_in_domain(page: &Url, domain: &str) -> bool {
    let host = page.host_str().unwrap_or_default();
    domain.strip_prefix('.').map_or(host == domain, |bare| host == bare || host.ends_with(domain))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_has_the_cookies_of_its_host_its_domains_and_its_path() {
        let page = Url::parse("https://app.shop.test/cart/items").unwrap();
        for (domain, path, belongs) in [
            ("app.shop.test", "/", true),
            (".shop.test", "/cart", true),
            ("shop.test", "/", false),
            (".hop.test", "/", false),
            ("app.shop.test", "/car", false),
        ] {
            let listed = json!({ "cookies": [{ "domain": domain, "path": path }] });
            assert_eq!(of_page(&listed, &page).len(), usize::from(belongs), "{domain}{path}");
        }
        assert_eq!(for_page(&json!({ "domain": "shop.test" }), &page).unwrap()["domain"], ".shop.test");
        assert_eq!(for_page(&json!({ "domain": "other.test" }), &page), None);
    }
}
