//! What a look asks the page script to read.

use serde_json::{Value, json};
use thirtyfour::common::command::Selector;

use super::{ELEMENT_LIMIT, Request, probe};
use crate::settings::Settings;

pub fn details(request: &Request, settings: &Settings) -> Value {
    let by = request
        .by
        .map(|by| Selector::from(by.clone()))
        .map(|by| json!({ "using": *by.name, "value": *by.query }));
    json!({
        "probes": probe::all(request.fingerprints),
        "isList": request.is_list,
        "mayLack": request.may_lack,
        "skip": probe::unneeded(request.fingerprints.iter()),
        "survey": request.survey,
        "by": by,
        "containing": request.containing,
        "testIds": settings.test_id_attributes,
        "ignore": settings.ignore.join(","),
        "budget": request.budget.map(|budget| budget.as_millis() as u64),
        "limit": ELEMENT_LIMIT,
        "handles": if request.wants_all { usize::from(u16::MAX) } else { 12 },
    })
}
