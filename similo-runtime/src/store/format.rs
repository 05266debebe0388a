//! The text of a snapshot: insta's header, then the forms as YAML.

use serde::{Deserialize, Serialize};
use yaml_serde::{Mapping, Value};

use crate::fingerprint::{
    Anchor, Extent, Fingerprint, Identity, LookAlike, Position, Property, RecordKey, Rect, Values,
};

const FORMAT: u64 = 1;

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
    #[serde(rename = "format")]
    _format: u64,
    forms: Vec<StoredForm>,
    #[serde(rename = "end")]
    _end: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct StoredForm {
    identity: StoredIdentity,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    by: Option<String>,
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
    extent: Extent,
    #[serde(default, skip_serializing_if = "is_default")]
    in_dialog: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    in_frame: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    told_apart_by: Vec<Mapping>,
    #[serde(default, skip_serializing_if = "is_default")]
    place: Option<Position>,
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
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub fn write_file(header: &Header, forms: &[Fingerprint]) -> String {
    format!("---\n{}---\n{}", yaml(header), write_forms(forms))
}

pub fn write_forms(forms: &[Fingerprint]) -> String {
    let mut text = format!("format: {FORMAT}\nforms:\n");
    for form in forms {
        text += &yaml(&[store(form)]);
        if !form.look_alikes.is_empty() {
            text += "  look-alikes:\n";
        }
        // The library cannot put a mapping on one line, but JSON is YAML.
        for other in &form.look_alikes {
            let differing = LookAlike::PROPERTIES
                .into_iter()
                .filter(|&property| other.values[property] != form.hints[property]);
            let pairs = differing.map(|property| {
                format!("{}: {}", property.key(), serde_json::Value::from(&*other.values[property]))
            });
            let pairs: Vec<String> = pairs
                .chain((other.rect != form.rect).then(|| format!("box: \"{}\"", write_box(other.rect))))
                .collect();
            text += &format!("  - {{{}}}\n", pairs.join(", "));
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

pub fn read_forms(text: &str) -> Result<Vec<Fingerprint>, String> {
    read_body(yaml_serde::from_str(text).map_err(not_yaml)?)
}

fn not_yaml(cause: yaml_serde::Error) -> String {
    format!("it is cut short or is not valid YAML: {cause}")
}

fn read_body(body: Value) -> Result<Vec<Fingerprint>, String> {
    match body["format"].as_u64() {
        Some(FORMAT) if body["end"] == true => {}
        Some(newer) if newer > FORMAT => {
            return Err(format!(
                "its format version {newer} is newer than {FORMAT}, which this similo-test reads; upgrade similo-test"
            ));
        }
        Some(FORMAT) => return Err("it is cut short: its last line should be `end: true`".into()),
        _ => return Err("it is cut short or is no locator snapshot: it has no `format` version".into()),
    }
    let body: Body = yaml_serde::from_value(body).map_err(|cause| cause.to_string())?;
    if body.forms.is_empty() {
        return Err("it has no forms".into());
    }
    body.forms.into_iter().map(restore).collect()
}

/// A hint is left out where the identity already says it.
fn implied_hints(identity: &Identity) -> Values {
    Values::from_fn(|property| {
        Some(identity.0[property].clone()).filter(|value| !value.contains('{')).unwrap_or_default()
    })
}

fn store(form: &Fingerprint) -> StoredForm {
    let differences = |values: &Values, base: &Values| -> Mapping {
        let differing = Property::ALL.into_iter().filter(|&property| values[property] != base[property]);
        differing.map(|property| (property.key().into(), values[property].as_str().into())).collect()
    };
    let anchor = |anchor: &Anchor| {
        let hash = anchor.hash.as_deref().map(|hash| ("hash".into(), hash.into()));
        [(anchor.source.key().into(), anchor.text.as_str().into())].into_iter().chain(hash).collect()
    };
    StoredForm {
        identity: StoredIdentity {
            values: differences(&form.identity.0, &Values::default()),
            extent: form.extent,
            in_dialog: form.in_dialog,
            in_frame: form.in_frame,
            told_apart_by: form.anchors.iter().map(anchor).collect(),
            place: form.place,
        },
        by: form.by.clone(),
        hints: StoredHints {
            values: differences(&form.hints, &implied_hints(&form.identity)),
            rect: write_box(form.rect),
            language: form.language.clone(),
            records: form.is_record,
            row_keys: form
                .key
                .as_ref()
                .map(|key| format!("{} {}", key.own, key.others.join(" ")))
                .unwrap_or_default(),
        },
        look_alikes: Vec::new(),
    }
}

fn restore(stored: StoredForm) -> Result<Fingerprint, String> {
    let identity = Identity(overlay(Values::default(), &stored.identity.values)?);
    if identity.0[Property::Tag].is_empty() {
        return Err("an identity has no `tag`".into());
    }
    let hints = overlay(implied_hints(&identity), &stored.hints.values)?;
    let rect = read_box(&stored.hints.rect)?;
    let look_alike = |mut differences: Mapping| -> Result<LookAlike, String> {
        let rect = differences.remove("box").map_or(Ok(rect), |text| read_box(&text_of(&text)?))?;
        let shared = LookAlike::of(|property| hints[property].clone(), rect).values;
        Ok(LookAlike { values: overlay(shared, &differences)?, rect })
    };
    let mut keys = stored.hints.row_keys.split_whitespace().map(String::from);
    Ok(Fingerprint {
        extent: stored.identity.extent,
        anchors: stored.identity.told_apart_by.into_iter().map(restore_anchor).collect::<Result<_, _>>()?,
        place: stored.identity.place,
        in_dialog: stored.identity.in_dialog,
        in_frame: stored.identity.in_frame,
        rect,
        language: stored.hints.language,
        is_record: stored.hints.records,
        key: keys.next().map(|own| RecordKey { own, others: keys.collect() }),
        look_alikes: stored.look_alikes.into_iter().map(look_alike).collect::<Result<_, _>>()?,
        by: stored.by,
        identity,
        hints,
    })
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

fn restore_anchor(mut stored: Mapping) -> Result<Anchor, String> {
    let hash = stored.remove("hash").map(|hash| text_of(&hash)).transpose()?;
    let values = overlay(Values::default(), &stored)?;
    let (source, text) = values
        .iter()
        .next()
        .filter(|_| stored.len() == 1)
        .ok_or("each entry of `told-apart-by` needs one property")?;
    Ok(Anchor::new(source, text.into(), hash))
}

fn overlay(mut values: Values, mapping: &Mapping) -> Result<Values, String> {
    for (key, value) in mapping {
        let key = text_of(key)?;
        values[Property::from_key(&key).ok_or_else(|| format!("it has an unknown property {key:?}"))?] =
            text_of(value)?;
    }
    Ok(values)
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
