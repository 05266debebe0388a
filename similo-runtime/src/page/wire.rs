//! Reads what the page script returns.
//!
//! It is one string, as drivers are slow to return objects and pages may replace `JSON`. Its fields are
//! the facts, the address, the language, the property keys, the rows, and then every distinct text.
//! A row is a run of numbers, each after a letter: `f` flags, `p` parent, `n` place among siblings,
//! `x` `y` `w` `h` its box, and a capital for each property's text.

use super::{Coverage, Look};
use crate::fingerprint::{Flags, Node, Page, Property, Reading};

pub fn read(wire: &str) -> Option<Look> {
    let mut fields = wire.split('\x7f');
    let (facts, address, language, keys, rows) =
        (fields.next()?, fields.next()?, fields.next()?, fields.next()?, fields.next()?);
    let [coverage, ticket, document, state, in_frame, frames, status, selected, spared, all_drawn] =
        facts.split_whitespace().collect::<Vec<_>>().try_into().ok()?;
    let properties: Vec<Property> = keys.split_whitespace().map(Property::from_key).collect::<Option<_>>()?;
    let mut texts = vec![Reading::new("", Property::Tag)];
    let nodes = read_rows(rows.as_bytes(), &properties, &mut texts, fields)?;
    let mut page = Page::new(nodes, texts);
    (page.language, page.in_frame) = (
        language.chars().filter(|c| c.is_ascii_alphabetic() || *c == '-').take(12).collect(),
        in_frame == "true",
    );
    (page.is_survey, page.status, page.address) =
        (coverage == "survey", status.parse().unwrap_or(0), address.into());
    page.selected_count = selected.parse().ok()?;
    Some(Look {
        page,
        coverage: match coverage {
            "probe" => Coverage::Probe,
            "survey" => Coverage::Survey,
            "overdue" => Coverage::Overdue,
            _ => Coverage::Oversized,
        },
        address: address.into(),
        document: document.into(),
        is_loaded: state == "complete",
        has_frames: frames != "0",
        is_all_new: false,
        spared: spared.parse().ok()?,
        is_all_drawn: all_drawn == "true",
        rarity: Default::default(),
        ticket: ticket.into(),
        handles: Vec::new(),
    })
}

fn read_rows<'a>(
    rows: &[u8],
    properties: &[Property],
    texts: &mut Vec<Reading>,
    mut raw: impl Iterator<Item = &'a str>,
) -> Option<Vec<Node>> {
    let mut nodes: Vec<Node> = Vec::new();
    let mut node = Node::default();
    let mut at = 0;
    while at < rows.len() {
        let letter = rows[at];
        let mut number = 0u32;
        at += 1;
        while at < rows.len() && rows[at] <= b'9' {
            number = number.wrapping_mul(10).wrapping_add(rows[at] as u32 & 15);
            at += 1;
        }
        match letter {
            b'f' => (node.flags, node.nth) = (Flags(number), 1),
            b'p' => {
                node.parent = Some((number as usize).checked_sub(1).filter(|&parent| parent < nodes.len())?)
            }
            b'n' => node.nth = number,
            b'x' => node.rect.x = number as f32,
            b'y' => node.rect.y = number as f32,
            b'w' => node.rect.width = number as f32,
            b'h' => node.rect.height = number as f32,
            _ => {
                let property = *properties.get(letter.wrapping_sub(b'A') as usize)?;
                // Texts are numbered in the order of their first use.
                if number as usize >= texts.len() {
                    (number as usize == texts.len()).then_some(())?;
                    texts.push(Reading::new(raw.next()?, property));
                }
                node.texts[property as usize] = number;
            }
        }
        if at == rows.len() || rows[at] == b'f' {
            nodes.push(std::mem::take(&mut node));
        }
    }
    Some(nodes)
}
