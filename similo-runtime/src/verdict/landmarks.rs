//! The named elements that stood near a control. Where they are now says where it should be.

use crate::fingerprint::{Element, Flags, Kind, Page, Rect};

/// The distance at which a candidate counts as half in its place, in pixels.
const REACH: f32 = 150.0;
/// Distances below this are all alike.
const BESIDE: f32 = 50.0;
const NEAREST: usize = 6;

#[derive(Clone, Copy, Debug)]
pub struct Bearings {
    /// How near the candidate is to where a landmark's move would have taken the control, from 0 to 1.
    pub in_place: f32,
    /// The logarithm of how much further it is from its landmarks than the control was.
    pub strayed: f32,
}

/// Where no landmark is left.
impl Default for Bearings {
    fn default() -> Self {
        Self { in_place: 0.4, strayed: 0.3 }
    }
}

/// What finds an element again without scoring: the gist of its own caption.
pub fn landmark_name(element: Element) -> Option<u32> {
    let has_own_caption = element.is(Flags::OWN_TEXT) || element.kind() != Kind::Content;
    has_own_caption.then(|| element.caption().words().gist).filter(|&gist| gist != 0)
}

/// `past` has the control, then what was remembered with it.
pub fn bearings(past: &Page, candidate: Element) -> Bearings {
    let (was, is) = (past.element(0).node.rect, candidate.node.rect);
    let moves = moves(past, candidate);
    let in_place = |(then, now): &(Rect, Rect)| {
        let ((x, y), (to_x, to_y)) = (then.centre(), now.centre());
        REACH / (REACH + Rect { x: was.x + to_x - x, y: was.y + to_y - y, ..was }.distance(is))
    };
    let strayed = |(then, now): &(Rect, Rect)| {
        ((now.distance(is) + BESIDE) / (then.distance(was) + BESIDE)).ln().max(0.0)
    };
    let best = moves.iter().map(in_place).reduce(f32::max).zip(moves.iter().map(strayed).reduce(f32::min));
    best.map_or_else(Bearings::default, |(in_place, strayed)| Bearings { in_place, strayed })
}

/// Where each of the nearest landmarks was and is, of those whose name nothing else has on either page.
fn moves(past: &Page, candidate: Element) -> Vec<(Rect, Rect)> {
    let was = past.element(0).node.rect;
    let names: Vec<u32> = past.candidates().map(|element| element.caption().words().gist).collect();
    let is_unique = |name: u32| name != 0 && names.iter().filter(|&&other| other == name).count() == 1;
    let mut marks: Vec<Element> = past
        .candidates()
        .skip(1)
        .filter(|mark| is_unique(names[mark.index]) && mark.node.rect != was)
        .collect();
    marks.sort_by(|a, b| a.node.rect.distance(was).total_cmp(&b.node.rect.distance(was)));
    marks.truncate(NEAREST);
    let mut namesakes: Vec<Vec<Element>> = vec![Vec::new(); marks.len()];
    for element in candidate.page.candidates() {
        if let Some(name) = landmark_name(element)
            && let Some(at) = marks.iter().position(|mark| names[mark.index] == name)
            && namesakes[at].last().is_none_or(|last| !last.is_one_with(element))
        {
            namesakes[at].push(element);
        }
    }
    let moved = |(mark, mut namesakes): (Element, Vec<Element>)| {
        if namesakes.len() > 1 {
            namesakes.retain(|namesake| namesake.kind() == mark.kind());
        }
        let [now] = namesakes[..] else { return None };
        (!now.is_one_with(candidate)).then_some((mark.node.rect, now.node.rect))
    };
    marks.into_iter().zip(namesakes).filter_map(moved).collect()
}
