//! Turns the pages under `docs/` into modules, so that rustdoc shows them and tests their examples.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

pub fn expand(folder: &Path) -> io::Result<TokenStream> {
    let mut pages = BTreeMap::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if let Some(name) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".md")) {
            pages.insert(name.to_owned(), fs::read_to_string(&path)?);
        }
    }
    let modules = pages.iter().map(|(name, text)| {
        let (module, text) =
            (format_ident!("{}", name.replace('-', "_")), relink(text, |name| pages.contains_key(name)));
        quote!(#[doc = #text] pub mod #module {})
    });
    Ok(modules.collect())
}

/// A link to a page leads to its module. One to another file of the repository becomes plain text.
fn relink(text: &str, is_page: impl Fn(&str) -> bool) -> String {
    let mut parts = text.split("](");
    let mut done = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let is_in_code = done.matches('`').count() % 2 == 1;
        let link = part
            .split_once(')')
            .filter(|(target, _)| !is_in_code && !target.starts_with('#') && !target.contains("://"));
        let Some((target, rest)) = link else {
            done += &format!("]({part}");
            continue;
        };
        match target.split_once(".md").filter(|(name, _)| is_page(name)) {
            Some((name, heading)) => {
                done += &format!("](crate::manual::{}{heading})", name.replace('-', "_"))
            }
            None => {
                let start = done.rfind('[').unwrap_or_default();
                done.replace_range(start - usize::from(done[..start].ends_with('!'))..=start, "");
            }
        }
        done += rest;
    }
    done
}

#[cfg(test)]
mod tests {
    #[test]
    fn links_lead_to_modules_or_become_text() {
        let text = "[a](guide.md#rows), ![b](plot.svg), [c](https://docs.rs), [d](#top), `e[0](f)`";
        assert_eq!(
            super::relink(text, |name| name == "guide"),
            "[a](crate::manual::guide#rows), b, [c](https://docs.rs), [d](#top), `e[0](f)`"
        );
    }
}
