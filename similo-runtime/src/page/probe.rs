//! Tells the page script which few elements could be an unchanged control.
//!
//! A probe only saves time. What it returns is still judged in Rust, and what it misses a survey finds.

use serde_json::{Value, json};

use crate::fingerprint::Property::{self, *};
use crate::fingerprint::mask::ANY;
use crate::fingerprint::{Extent, Fingerprint, Identity, literal_runs};
use crate::selector::css_string;
use crate::verdict::home_of;

const RECORDS: &str = "tr,li,article,[role=row],[role=listitem],[role=article]";
const HEADINGS: &str = "h1,h2,h3,h4,h5,h6,legend,caption,[role=heading]";

pub fn of(form: &Fingerprint) -> Value {
    let identity = &form.identity.0;
    let is_simple = identity[Tag].bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    let mut css = if is_simple { identity[Tag].clone() } else { "*".into() };
    for property in [Id, Name] {
        let start = identity[property].split('{').next().unwrap_or_default();
        // The piece before a number may be part of a random suffix.
        let start = if start.len() < identity[property].len() {
            start.trim_end_matches(char::is_alphanumeric)
        } else {
            start
        };
        if !start.is_empty() {
            css += &format!("[{}^={}]", property.key(), css_string(start));
        }
    }
    let is_counted = form.place.is_some() || form.extent != Extent::One;
    if let Some(class) = form.hints[Class].split(' ').find(|class| !class.is_empty() && !class.contains('{'))
        && !form.identity.is_distinctive()
        && !is_counted
    {
        css += &format!("[class~={}]", css_string(class));
    }
    let needle = |places: &[Property], pattern: &str| {
        let word = literal_runs(pattern)
            .into_iter()
            .flat_map(|run| run.split(|c: char| !c.is_alphabetic()))
            .max_by_key(|word| word.len())?;
        // "1 item" may have been stored as "{n} items".
        let word = word.strip_suffix('s').unwrap_or(word).to_lowercase();
        (!word.is_empty() && pattern != ANY).then(|| json!({ "readings": keys(places), "text": word }))
    };
    let own = [TestId, Placeholder, Text, Label]
        .into_iter()
        .filter_map(|property| needle(&[property], &identity[property]));
    let anchors = form.anchors.iter().filter_map(|anchor| match &anchor.hash {
        Some(hash) => Some(json!({ "readings": keys(anchor.places()), "hash": hash })),
        None => needle(anchor.places(), &anchor.text),
    });
    let needles: Vec<Value> = anchors.chain(own).collect();
    let is_page_text =
        |needle: &&Value| [Row, Lead, Text].iter().any(|property| needle["readings"][0] == property.key());
    let near = needles.iter().find(is_page_text).filter(|_| !is_counted);
    let home = |(property, css, own): (Property, &str, Property)| {
        let needle = needle(&[own], home_of(form, property)?)?;
        let holder = json!({ "css": css, "near": needle, "needles": [needle] });
        Some(json!({ "reading": property.key(), "word": needle["text"], "holder": holder }))
    };
    let homes: Vec<Value> =
        [(Row, RECORDS, Row), (Section, HEADINGS, Text)].into_iter().filter_map(home).collect();
    // The words above may be those of a changed control, which only a survey can judge.
    let is_plain = |property: &Property| {
        !identity[*property].contains('{')
            && (!identity[*property].is_empty() || [Id, Name, TestId, Link, Label, Type].contains(property))
    };
    let exact: Vec<_> = Identity::PROPERTIES
        .into_iter()
        .filter(|property| form.extent == Extent::One && is_plain(property))
        .map(|property| [property.key(), &identity[property]])
        .collect();
    json!({ "css": css, "near": near, "homes": homes, "exact": exact, "needles": needles.iter().rev().collect::<Vec<_>>() })
}

/// The readings that none of these lists needs in order to be recognised.
pub fn unneeded<'a>(forms: impl Iterator<Item = &'a Fingerprint> + Clone) -> Vec<&'static str> {
    let is_needed = |property: Property| {
        forms.clone().any(|form| {
            form.extent == Extent::One
                || (form.identity.0[property] != ANY
                    && Identity::PROPERTIES.contains(&property)
                    && property != Text)
                || (property == Text && !form.identity.0[Text].is_empty())
                || matches!(property, Class | Column | Section | Region | Lineage)
                || form.anchors.iter().any(|anchor| anchor.source == property)
        })
    };
    Property::ALL
        .into_iter()
        .filter(|&property| forms.clone().next().is_some() && !is_needed(property))
        .map(Property::key)
        .collect()
}

fn keys(properties: &[Property]) -> Vec<&'static str> {
    properties.iter().map(|property| property.key()).collect()
}
