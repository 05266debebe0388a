//! Tells the page script which few elements could be an unchanged control.
//!
//! A probe only saves time. What it returns is still judged in Rust, and what it misses a survey finds.

use serde_json::{Value, json};

use crate::fingerprint::Property::{self, *};
use crate::fingerprint::mask::ANY;
use crate::fingerprint::{Extent, Fingerprint, Identity, literal_runs};
use crate::selector::css_string;

/// The fingerprints of one control in several homes mostly share their probe.
pub fn all(fingerprints: &[Fingerprint]) -> Vec<Value> {
    let mut probes: Vec<Value> = fingerprints.iter().map(of).collect();
    probes.dedup();
    probes
}

fn of(stored: &Fingerprint) -> Value {
    let identity = &stored.identity;
    let is_simple = identity[Tag].bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    let mut css = if is_simple { identity[Tag].to_string() } else { "*".into() };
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
    let is_counted = stored.position.is_some() || stored.extent != Extent::One;
    if let Some(class) =
        stored.hints[Class].split(' ').find(|class| !class.is_empty() && !class.contains('{'))
        && !stored.identity.is_distinctive()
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
        let word = word.trim_end_matches("ies").trim_end_matches(['s', 'y']).to_lowercase();
        // The words of a date change with it, and a label that is left out cannot be searched for.
        (!word.is_empty()
            && pattern != ANY
            && !(stored.identity.is_format_1 && (pattern.contains('{') || places == [Label])))
        .then(|| json!({ "readings": keys(places), "text": word }))
    };
    let own = [TestId, Placeholder, Text, Label]
        .into_iter()
        .filter_map(|property| needle(&[property], &identity[property]));
    let anchors = stored.anchors.iter().filter_map(|anchor| match &anchor.hash {
        Some(hash) => Some(json!({ "readings": keys(anchor.places()), "hash": hash })),
        None => needle(anchor.places(), &anchor.text),
    });
    let needles: Vec<Value> = anchors.chain(own).collect();
    let is_page_text =
        |needle: &&Value| [Row, Lead, Text].iter().any(|property| needle["readings"][0] == property.key());
    let near = needles.iter().find(is_page_text).filter(|_| !is_counted);
    // The words above may be those of a changed control, which only a survey can judge.
    let is_plain = |property: &Property| {
        let is_loose = identity[*property].contains('{')
            || (stored.identity.is_format_1 && matches!(property, Role | Label));
        let is_telling =
            !identity[*property].is_empty() || [Id, Name, TestId, Link, Label, Type].contains(property);
        is_telling && !is_loose
    };
    let exact: Vec<_> = Identity::PROPERTIES
        .into_iter()
        .filter(|property| stored.extent == Extent::One && is_plain(property))
        .map(|property| [property.key(), &*identity[property]])
        .collect();
    json!({ "css": css, "near": near, "container": stored.hints[Container], "exact": exact, "needles": needles.iter().rev().collect::<Vec<_>>() })
}

/// The readings that none of these lists needs in order to be recognised.
pub fn unneeded<'a>(fingerprints: impl Iterator<Item = &'a Fingerprint> + Clone) -> Vec<&'static str> {
    let is_needed = |property: Property| {
        fingerprints.clone().any(|stored| {
            stored.extent == Extent::One
                || (stored.identity[property] != ANY
                    && Identity::PROPERTIES.contains(&property)
                    && property != Text)
                || (property == Text && !stored.identity[Text].is_empty())
                || matches!(property, Class | Column | Section | Region | Lineage | Container)
                || stored.anchors.iter().any(|anchor| anchor.source == property)
        })
    };
    Property::ALL
        .into_iter()
        .filter(|&property| fingerprints.clone().next().is_some() && !is_needed(property))
        .map(Property::key)
        .collect()
}

fn keys(properties: &[Property]) -> Vec<&'static str> {
    properties.iter().map(|property| property.key()).collect()
}
