//! The text of a snapshot: insta's header, then the fingerprints as YAML. Format 1 reads into the same structs.

use serde::{Deserialize, Serialize};
use yaml_serde::{Mapping, Value};

use crate::fingerprint::marks::PageMarks;
use crate::fingerprint::{
    Anchor, Extent, Fingerprint, Holder, Home, Identity, LookAlike, Position, Property, RecordKey, Rect,
    Redacted, Title, Values,
};

const FORMAT: u64 = 2;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Header {
    pub source: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub assertion_line: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    pub expression: String,
    /// The tests that wrote a pending snapshot. insta drops this on accepting it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub similo_tests: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Body {
    format: u64,
    #[serde(alias = "forms")]
    fingerprints: Vec<Stored>,
    #[serde(rename = "end")]
    _end: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Stored {
    identity: StoredIdentity,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    by: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    overrules_by: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    from_format_1: bool,
    #[serde(skip_serializing)]
    hints: StoredHints,
    /// Each has only what differs from the hints.
    #[serde(default, skip_serializing)]
    look_alikes: Vec<Mapping>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
struct StoredIdentity {
    #[serde(flatten)]
    values: Mapping,
    #[serde(default, skip_serializing_if = "is_default")]
    says: Redacted,
    #[serde(default, skip_serializing_if = "is_default")]
    home: Vec<Mapping>,
    #[serde(default, skip_serializing_if = "is_default")]
    extent: Extent,
    #[serde(default, skip_serializing_if = "is_default")]
    in_dialog: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    in_frame: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    told_apart_by: Vec<Mapping>,
    #[serde(default, skip_serializing_if = "is_default", alias = "place")]
    position: Option<Position>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
struct StoredHints {
    #[serde(flatten)]
    values: Mapping,
    #[serde(rename = "box")]
    rect: String,
    #[serde(default, skip_serializing_if = "is_default")]
    language: String,
    #[serde(default, skip_serializing_if = "is_default")]
    records: bool,
    /// The row's own first, then those of other rows.
    #[serde(default, skip_serializing_if = "is_default")]
    row_keys: String,
    #[serde(default, skip_serializing_if = "is_default")]
    item_marks: String,
    #[serde(default, skip_serializing_if = "is_default")]
    other_lists: String,
    #[serde(default, skip_serializing_if = "is_default")]
    page_marks: String,
    #[serde(default, skip_serializing_if = "is_default")]
    site_marks: String,
    #[serde(default, skip_serializing_if = "is_default")]
    page_has_password: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    rest_of_page: String,
    #[serde(default, skip_serializing_if = "is_default")]
    blocked: bool,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub fn write_file(header: &Header, fingerprints: &[Fingerprint]) -> String {
    format!("---\n{}---\n{}", yaml(header), write_fingerprints(fingerprints))
}

pub fn write_fingerprints(fingerprints: &[Fingerprint]) -> String {
    let mut text = format!("format: {FORMAT}\nfingerprints:\n");
    for stored in fingerprints.iter().map(store) {
        // What no reviewer reads takes a line each. The library cannot put a mapping on one line, but JSON is YAML.
        text += &format!("{}  hints: {}\n", yaml(&[&stored]), json(&stored.hints));
        if !stored.look_alikes.is_empty() {
            text += &format!("  look-alikes: {}\n", json(&stored.look_alikes));
        }
    }
    // A file cut at the end of a line would still be valid YAML.
    text + "end: true\n"
}

/// The error says what is wrong with the file.
pub fn read_file(text: &str) -> Result<(Header, Vec<Fingerprint>), String> {
    let text = text.trim_start_matches('\u{feff}');
    if text.trim().is_empty() {
        return Err("it is empty".into());
    }
    if let Some(at) = text.lines().position(|line| {
        ["<<<<<<<", "=======", ">>>>>>>", "|||||||"].iter().any(|marker| line.starts_with(marker))
    }) {
        return Err(format!("it has a merge conflict marker on line {}", at + 1));
    }
    let mut documents = yaml_serde::Deserializer::from_str(text)
        .map(|document| Value::deserialize(document).map_err(not_yaml));
    let header = documents.next().transpose()?.unwrap_or_default();
    let body = documents.next().ok_or("it is cut short, or has lost the header between `---` lines")??;
    if documents.next().is_some() {
        return Err("it has a third `---` line".into());
    }
    Ok((yaml_serde::from_value(header).unwrap_or_default(), read_body(body)?))
}

pub fn read_fingerprints(text: &str) -> Result<Vec<Fingerprint>, String> {
    read_body(yaml_serde::from_str(text).map_err(not_yaml)?)
}

fn not_yaml(cause: yaml_serde::Error) -> String {
    format!("it is cut short or is not valid YAML: {cause}")
}

fn read_body(body: Value) -> Result<Vec<Fingerprint>, String> {
    match body["format"].as_u64() {
        Some(1..=FORMAT) if body["end"] == true => {}
        Some(newer) if newer > FORMAT => {
            return Err(format!(
                "its format version {newer} is newer than {FORMAT}, which this similo-test reads; upgrade similo-test"
            ));
        }
        Some(1..=FORMAT) => return Err("it is cut short: its last line should be `end: true`".into()),
        _ => return Err("it is cut short or is no locator snapshot: it has no `format` version".into()),
    }
    let body: Body = yaml_serde::from_value(body).map_err(|cause| cause.to_string())?;
    if body.fingerprints.is_empty() {
        return Err("it has no fingerprints".into());
    }
    let restore = |stored: Stored| {
        restore(Stored { from_format_1: stored.from_format_1 || body.format == 1, ..stored })
    };
    body.fingerprints.into_iter().map(restore).collect()
}

/// A hint is left out where the identity already says it.
fn implied_hints(identity: &Identity) -> Values {
    Values::from_fn(|property| {
        Some(identity[property].clone()).filter(|value| !value.contains('{')).unwrap_or_default()
    })
}

fn differences(values: &Values, base: &Values, properties: &[Property]) -> Mapping {
    let differing = properties.iter().filter(|&&property| values[property] != base[property]);
    differing.map(|&property| (property.key().into(), (*values[property]).into())).collect()
}

fn store(fingerprint: &Fingerprint) -> Stored {
    let entry = |key: &str, text: &str, hash: &Option<String>| {
        let hash = hash.as_deref().map(|hash| ("hash".into(), hash.into()));
        [(key.into(), text.into())].into_iter().chain(hash).collect()
    };
    let look_alike = |other: &LookAlike| {
        let mut stored = differences(&other.values, &fingerprint.hints, &LookAlike::PROPERTIES);
        stored.extend((other.rect != fingerprint.rect).then(|| ("box".into(), write_box(other.rect).into())));
        stored
    };
    // What format 1 lacks is worked out afresh each time that it is read.
    let (home, page) = if fingerprint.identity.is_format_1 {
        Default::default()
    } else {
        (fingerprint.home.clone(), fingerprint.page.clone())
    };
    Stored {
        identity: StoredIdentity {
            values: differences(&fingerprint.identity.patterns, &Values::default(), &Property::ALL),
            says: fingerprint.says.clone(),
            home: home.0.iter().map(|title| entry(title.holder.key(), &title.text, &title.hash)).collect(),
            extent: fingerprint.extent,
            in_dialog: fingerprint.in_dialog,
            in_frame: fingerprint.in_frame,
            told_apart_by: fingerprint
                .anchors
                .iter()
                .map(|anchor| entry(anchor.source.key(), &anchor.text, &anchor.hash))
                .collect(),
            position: fingerprint.position,
        },
        by: fingerprint.by.clone(),
        overrules_by: fingerprint.overrules_by,
        from_format_1: fingerprint.identity.is_format_1,
        hints: StoredHints {
            values: differences(&fingerprint.hints, &implied_hints(&fingerprint.identity), &Property::ALL),
            rect: write_box(fingerprint.rect),
            language: fingerprint.language.clone(),
            records: fingerprint.is_record,
            row_keys: fingerprint
                .key
                .as_ref()
                .map(|key| format!("{} {}", key.own, key.others.join(" ")))
                .unwrap_or_default(),
            item_marks: fingerprint.items.join(" "),
            other_lists: fingerprint.other_lists.join(" "),
            page_marks: page.own.join(" "),
            site_marks: page.shared.join(" "),
            page_has_password: page.has_password,
            rest_of_page: page.rest.clone(),
            blocked: fingerprint.was_blocked,
        },
        look_alikes: fingerprint.look_alikes.iter().map(look_alike).collect(),
    }
}

fn restore(stored: Stored) -> Result<Fingerprint, String> {
    let identity = Identity {
        patterns: overlay(Values::default(), &stored.identity.values)?,
        is_format_1: stored.from_format_1,
    };
    if identity[Property::Tag].is_empty() {
        return Err("an identity has no `tag`".into());
    }
    let hints = overlay(implied_hints(&identity), &stored.hints.values)?;
    let rect = read_box(&stored.hints.rect)?;
    let look_alike = |mut differences: Mapping| -> Result<LookAlike, String> {
        let rect = differences.remove("box").map_or(Ok(rect), |text| read_box(&text_of(&text)?))?;
        let shared = LookAlike::of(|property| hints[property].clone(), rect).values;
        Ok(LookAlike { values: overlay(shared, &differences)?, rect })
    };
    let anchor = |entry| {
        let (key, text, hash) = read_entry(entry, "told-apart-by")?;
        Ok(Anchor::new(property_named(&key)?, text, hash))
    };
    let title = |entry| {
        let (key, text, hash) = read_entry(entry, "home")?;
        Ok(Title {
            holder: Holder::from_key(&key)
                .ok_or_else(|| format!("it has an unknown sort of home {key:?}"))?,
            text,
            hash,
        })
    };
    let words = |text: &str| text.split_whitespace().map(String::from).collect::<Vec<_>>();
    let keys = words(&stored.hints.row_keys);
    let mut fingerprint = Fingerprint {
        extent: stored.identity.extent,
        anchors: stored.identity.told_apart_by.into_iter().map(anchor).collect::<Result<_, String>>()?,
        position: stored.identity.position,
        says: stored.identity.says,
        home: Home(stored.identity.home.into_iter().map(title).collect::<Result<_, String>>()?),
        in_dialog: stored.identity.in_dialog,
        in_frame: stored.identity.in_frame,
        rect,
        language: stored.hints.language,
        is_record: stored.hints.records,
        key: keys.split_first().map(|(own, others)| RecordKey { own: own.clone(), others: others.into() }),
        items: words(&stored.hints.item_marks),
        other_lists: words(&stored.hints.other_lists),
        was_blocked: stored.hints.blocked,
        page: PageMarks {
            own: words(&stored.hints.page_marks),
            shared: words(&stored.hints.site_marks),
            has_password: stored.hints.page_has_password,
            rest: stored.hints.rest_of_page,
        },
        look_alikes: stored.look_alikes.into_iter().map(look_alike).collect::<Result<_, _>>()?,
        by: stored.by,
        overrules_by: stored.overrules_by,
        identity,
        hints,
    };
    if stored.from_format_1 {
        fingerprint.complete_format_1();
    }
    Ok(fingerprint)
}

fn write_box(Rect { x, y, width, height }: Rect) -> String {
    format!("{width}x{height} at {x},{y}")
}

fn read_box(text: &str) -> Result<Rect, String> {
    let numbers = text.split([' ', 'x', ',']).filter_map(|number| number.parse().ok());
    let [width, height, x, y] =
        numbers.collect::<Vec<f32>>().try_into().map_err(|_| "a `box` should read like `80x30 at 10,200`")?;
    Ok(Rect { x, y, width, height })
}

/// Such as `row: Pears`, with or without a `hash`.
fn read_entry(mut entry: Mapping, list: &str) -> Result<(String, Redacted, Option<String>), String> {
    let hash = entry.remove("hash").map(|hash| text_of(&hash)).transpose()?;
    let (key, text) = entry
        .iter()
        .next()
        .filter(|_| entry.len() == 1)
        .ok_or_else(|| format!("each entry of `{list}` needs one property"))?;
    Ok((text_of(key)?, Redacted::vouched(text_of(text)?), hash))
}

fn overlay(mut values: Values, mapping: &Mapping) -> Result<Values, String> {
    for (key, value) in mapping {
        values[property_named(&text_of(key)?)?] = Redacted::vouched(text_of(value)?);
    }
    Ok(values)
}

fn property_named(key: &str) -> Result<Property, String> {
    Property::from_key(key).ok_or_else(|| format!("it has an unknown property {key:?}"))
}

/// Another YAML writer may leave the quotes off `"2"`.
fn text_of(value: &Value) -> Result<String, String> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Number(number) => Ok(number.to_string()),
        _ => Err(format!("expected text, not `{}`", yaml(value).trim())),
    }
}

fn yaml(value: &impl Serialize) -> String {
    yaml_serde::to_string(value).expect("texts, numbers and lists of them can be written as YAML")
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("mappings with texts for keys can be written as JSON")
}
