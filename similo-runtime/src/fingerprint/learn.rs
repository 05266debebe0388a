//! Learns which part of a text is data, from two sightings of it.

use super::mask::{NAME, NUMBER};
use super::redact::Redacted;
use super::written::{Piece, Sort, fits, is_name, pieces};

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Data {
    Numbers,
    NumbersAndNames,
}

/// The pattern that both fit, if they differ only in data.
pub fn learn(old: &Redacted, new: &Redacted, data: Data) -> Option<Redacted> {
    if fits(old, new) {
        return Some(old.clone());
    }
    let (ours, theirs) = (pieces(old), pieces(new));
    let kept = kept_pairs(&ours, &theirs);
    let (mut pattern, mut done, mut from) = (String::new(), 0, (0, 0));
    for (our_end, their_end) in kept.iter().copied().chain([(ours.len(), theirs.len())]) {
        let (lost, gained) = (from.0..our_end, from.1..their_end);
        from = (our_end + 1, their_end + 1);
        let is_number = |run: &[Piece]| matches!(run, [] | [Piece { sort: Sort::Number | Sort::Free, .. }]);
        let placeholder = if lost.is_empty() && gained.is_empty() {
            continue;
        } else if is_number(&ours[lost.clone()]) && is_number(&theirs[gained.clone()]) {
            NUMBER
        } else if data == Data::NumbersAndNames && is_name(&ours, lost) && is_name(&theirs, gained.clone()) {
            NAME
        } else {
            return None;
        };
        let end = their_end.checked_sub(1).map_or(0, |last| theirs[last].span.end);
        let start = theirs[gained].first().map_or(end, |first| first.span.start);
        pattern.extend([&new[done..start], if start == end && start > 0 { " " } else { "" }, placeholder]);
        done = end;
    }
    let pattern = new.edit(|new| pattern + &new[done..]);
    (fits(&pattern, old) && fits(&pattern, new)).then_some(pattern)
}

/// The longest run of pieces that both have in the same order.
fn kept_pairs(ours: &[Piece], theirs: &[Piece]) -> Vec<(usize, usize)> {
    fn texts<'t>(pieces: &[Piece<'t>]) -> Vec<&'t str> {
        pieces.iter().map(|piece| piece.text).collect()
    }
    let changes = similar::capture_diff_slices(similar::Algorithm::Myers, &texts(ours), &texts(theirs));
    let equal = changes.iter().filter(|change| change.tag() == similar::DiffTag::Equal);
    equal.flat_map(|change| change.old_range().zip(change.new_range())).collect()
}
