//! CSS selectors from test ids, ids and attributes.

use super::stable;
use crate::fingerprint::Property::*;
use crate::fingerprint::{Element, Syntax};

/// Best first.
pub fn short_css(element: Element, test_id_attributes: &[String]) -> Vec<String> {
    let tag = tag_of(element);
    let mut own = named(element, test_id_attributes);
    let attributes = [
        (Name, "name"),
        (Label, "aria-label"),
        (Placeholder, "placeholder"),
        (Link, "href"),
        (Title, "title"),
        (Alt, "alt"),
        (Type, "type"),
    ];
    for (property, attribute) in attributes {
        own.extend(
            stable(element, property).map(|value| format!("{tag}[{attribute}={}]", css_string(value))),
        );
    }
    let is_chosen = |class: &&str| {
        is_identifier(class)
            && !class.contains(|c: char| c.is_ascii_digit())
            && element.page.secrets.redact(class, Syntax::Code) == *class
    };
    own.extend(element.raw(Class).split(' ').filter(is_chosen).take(4).map(|class| format!("{tag}.{class}")));
    let containers = element
        .ancestors()
        .flat_map(|above| named(above, test_id_attributes))
        .take(test_id_attributes.len() + 1);
    let inside: Vec<String> = containers
        .flat_map(|above| {
            own.iter().map(String::as_str).chain([tag]).map(move |own| format!("{above} {own}"))
        })
        .collect();
    [own, inside].concat()
}

/// Ever longer chains of positions, for an element that nothing else names.
pub fn css_path(element: Element) -> Vec<String> {
    let steps = std::iter::once(element).chain(element.ancestors()).take(30);
    let chains = steps.scan(String::new(), |chain, step| {
        let below = if chain.is_empty() { String::new() } else { format!(" > {chain}") };
        *chain = format!("{}:nth-of-type({}){below}", tag_of(step), step.node.nth);
        Some(chain.clone())
    });
    chains.collect()
}

fn named(element: Element, test_id_attributes: &[String]) -> Vec<String> {
    let test_ids = stable(element, TestId).into_iter().flat_map(|value| {
        test_id_attributes.iter().map(move |name| format!("[{name}={}]", css_string(value)))
    });
    let id = stable(element, Id)
        .map(|id| if is_identifier(id) { format!("#{id}") } else { format!("[id={}]", css_string(id)) });
    test_ids.chain(id).collect()
}

fn tag_of(element: Element<'_>) -> &str {
    Some(element.raw(Tag)).filter(|tag| is_identifier(tag)).unwrap_or("*")
}

fn is_identifier(name: &str) -> bool {
    name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_')
}

pub fn css_string(value: &str) -> String {
    format!("'{}'", value.replace('\\', "\\\\").replace('\'', "\\'"))
}
