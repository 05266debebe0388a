//! The properties that follow from where an element stands among the others.

use std::sync::OnceLock;

use super::SEPARATOR;
use super::identity::Kind;
use super::page::{Element, Flags, Page, Reading};
use super::property::{Property, Syntax};
use super::redact::{Redacted, Secrets};
use super::words::{SEED, mix};

/// The reach of Similo's neighbour text, in pixels.
const NEAR: f32 = 50.0;
const NEIGHBOUR_WORDS: usize = 24;
const COMPANY_REACH: usize = 40;
const PATH_STEPS: usize = 48;
/// How much markup makes a slot recognisable.
const SLOT_ELEMENTS: usize = 10;

/// Takes the secrets out of one text. They are only recognisable among the words that they were written with.
type Hide<'a> = &'a dyn Fn(&Reading) -> String;

/// Worked out only for the elements that matching asks about.
#[derive(Debug)]
pub struct Layout {
    derived: Vec<OnceLock<Box<[OnceLock<Reading>; Property::COUNT - Property::FIRST_DERIVED]>>>,
    ends: OnceLock<Vec<usize>>,
    texts_by_top: OnceLock<Vec<(f32, usize)>>,
}

impl Layout {
    pub fn new(elements: usize) -> Self {
        let derived = std::iter::repeat_with(OnceLock::new).take(elements).collect();
        Self { derived, ends: OnceLock::new(), texts_by_top: OnceLock::new() }
    }

    pub fn derive<'a>(&'a self, element: Element, property: Property) -> &'a Reading {
        let derived = self.derived[element.index].get_or_init(Box::default);
        derived[property as usize - Property::FIRST_DERIVED].get_or_init(|| {
            Reading::new(self.work_out(element, property, &|text| text.masked().into()), property)
        })
    }

    /// The texts that it is made of are redacted before they are cut and joined.
    pub fn redacted(&self, element: Element, property: Property) -> Redacted {
        let secrets = &element.page.secrets;
        let text = self.work_out(element, property, &|text| text.redacted(secrets).to_string());
        secrets.redact(&text, property.syntax())
    }

    fn work_out(&self, element: Element, property: Property, hide: Hide) -> String {
        match property {
            Property::LinkMarks => link_marks(element.raw(Property::Link), &element.page.secrets),
            _ if element.node.parent.is_none() => String::new(),
            Property::Path => path(element, false),
            Property::IdPath => path(element, true),
            Property::Neighbours => self.neighbours(element, hide),
            Property::Before => controls_beside(element, (0..element.index).rev(), hide),
            Property::After => controls_beside(element, self.end_of(element)..element.page.nodes.len(), hide),
            Property::Slot => slot(element),
            _ => String::new(),
        }
    }

    /// The index after the element's last descendant.
    pub fn end_of(&self, element: Element) -> usize {
        let ends = self.ends.get_or_init(|| {
            let nodes = &element.page.nodes;
            let mut ends: Vec<usize> = (1..=nodes.len()).collect();
            for index in (0..nodes.len()).rev() {
                if let Some(parent) = nodes[index].parent {
                    ends[parent] = ends[parent].max(ends[index]);
                }
            }
            ends
        });
        ends[element.index]
    }

    fn neighbours(&self, element: Element, hide: Hide) -> String {
        let (page, rect) = (element.page, element.node.rect);
        let texts = self.texts_by_top.get_or_init(|| texts_by_top(page));
        let first = texts.partition_point(|(top, _)| *top < rect.y - 3.0 * NEAR);
        let mut near = Vec::new();
        for &(top, index) in &texts[first..] {
            if top > rect.y + rect.height.min(6.0 * NEAR) + NEAR {
                break;
            }
            let other = page.nodes[index].rect;
            let beside = other.x <= rect.x + rect.width + NEAR && other.x + other.width >= rect.x - NEAR;
            if beside && other.y + other.height >= rect.y - NEAR && !page.element(index).contains(element) {
                near.push(index);
            }
        }
        near.retain(|&index| !element.contains(page.element(index)));
        near.sort_unstable();
        let texts: Vec<String> = near
            .iter()
            .take(NEIGHBOUR_WORDS)
            .map(|&index| hide(page.element(index).get(Property::Text)))
            .collect();
        texts.iter().flat_map(|text| text.split(' ')).take(NEIGHBOUR_WORDS).collect::<Vec<_>>().join(" ")
    }
}

fn texts_by_top(page: &Page) -> Vec<(f32, usize)> {
    let texts =
        page.flagged(Flags::SHOWN | Flags::OWN_TEXT).filter(|element| element.node.rect.height <= 2.0 * NEAR);
    let mut texts: Vec<_> = texts.map(|element| (element.node.rect.y, element.index)).collect();
    texts.sort_by(|a, b| a.0.total_cmp(&b.0));
    texts
}

/// An XPath from the root, or from the nearest id.
fn path(element: Element, from_id: bool) -> String {
    let mut steps = Vec::new();
    for step in std::iter::once(element).chain(element.ancestors()).take(PATH_STEPS) {
        if from_id && step.has(Property::Id) {
            steps.push(format!("//*[@id='{}']", step.raw(Property::Id)));
            break;
        }
        steps.push(format!("/{}[{}]", step.raw(Property::Tag), step.node.nth));
    }
    steps.into_iter().rev().collect()
}

/// A redesign moves a toolbar or a menu as a whole, so a control keeps its company.
fn controls_beside(element: Element, indexes: impl Iterator<Item = usize>, hide: Hide) -> String {
    let others = indexes
        .map(|index| element.page.element(index))
        .filter(|other| !other.is(Flags::PROXIED))
        .take(COMPANY_REACH);
    let controls = others.filter(|other| {
        other.has(Property::Role)
            && other.is(Flags::SHOWN)
            && other.kind() != Kind::Content
            && !other.contains(element)
    });
    let name = |other: Element| {
        let caption = other.caption();
        let name = hide(if caption.words().gist != 0 { caption } else { other.get(Property::Icon) });
        name.split(' ').take(4).collect::<Vec<_>>().join(" ")
    };
    controls.map(name).filter(|name| !name.is_empty()).take(2).collect::<Vec<_>>().join(SEPARATOR)
}

fn slot(element: Element) -> String {
    let Some(around) = element
        .ancestors()
        .find(|above| above.subtree().len() >= SLOT_ELEMENTS)
        .or(element.ancestors().last())
    else {
        return String::new();
    };
    let tags = around.subtree().take(20 * SLOT_ELEMENTS).flat_map(|part| part.raw(Property::Tag).bytes());
    let markup = tags.fold(mix(SEED, around.subtree().len() as u32), |hash, byte| mix(hash, byte.into()));
    format!("{:06x}+{}", markup >> 8, element.index - around.index)
}

/// At most three hex digits each: enough to tell links apart, and too few to give a value away.
pub fn link_marks(link: &str, secrets: &Secrets) -> String {
    let address = link.split('#').next().unwrap_or_default();
    let host = address.strip_prefix("//").and_then(|rest| rest.split(['/', '?']).next());
    let query = address.split_once('?').into_iter().flat_map(|(_, query)| query.split('&'));
    let parts = host
        .map(|host| host.trim_start_matches("www."))
        .into_iter()
        .chain(query)
        .filter(|part| !part.is_empty());
    let marks = parts.take(6).filter_map(|part| secrets.hash(part, Syntax::Code));
    marks.map(|mark| mark.chars().take(3).collect::<String>()).collect::<Vec<_>>().join(" ")
}
