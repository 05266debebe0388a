//! Whether an element belongs where the control did, and where it plainly belongs to something else.

use super::objection::{Objection, Pair};
use super::opposites::{asks_something_else, other_action};
use super::question::Witness;
use crate::fingerprint::Property::*;
use crate::fingerprint::marks::is_shared;
use crate::fingerprint::mask::NAME;
use crate::fingerprint::words::Words;
use crate::fingerprint::{
    Anchor, Element, Fingerprint, Flags, Holder, Kind, Title, is_message, next_cell, record_name, titles_of,
};

pub fn is_at_home(stored: &Fingerprint, element: Element, by: Witness) -> bool {
    let has_its_key = stored.key.as_ref().is_none_or(|key| {
        key.is_held_by(element) || (element.page.is_survey && !key.others_remain(element.page))
    });
    let is_same = if stored.identity.is_format_1 {
        was_at_home_in_format_1(stored, element, by)
    } else {
        stored.home.is_of(element)
    };
    is_same && has_its_key && !is_in_another_column(stored, element) && !is_sent_elsewhere(stored, element)
}

/// "Deploy" under Staging is not "Deploy" under Production.
fn is_in_another_column(stored: &Fingerprint, element: Element) -> bool {
    let (ours, theirs) = (Words::of(&stored.hints[Column]), element.get(Column).words());
    stored.kind().is_control()
        && ours.gist != 0
        && theirs.gist != 0
        && !stored.hints[Column].contains('{')
        && !ours.hashes.iter().any(|&word| theirs.has(word))
}

/// Its column is still in the table, and the element is in another.
pub fn left_its_column(Pair { stored, element, .. }: Pair) -> Option<Objection> {
    let column = Anchor::new(Column, stored.hints[Column].clone(), None);
    let row = element.ancestors().take(6).find(|above| above.raw(Role) == "row")?;
    (is_in_another_column(stored, element) && column.holds(row)).then_some(Objection::Lacks(column))
}

/// Format 1 let one fingerprint serve many homes, so another is a change only where the page shows that it is.
fn was_at_home_in_format_1(stored: &Fingerprint, element: Element, by: Witness) -> bool {
    let is_shared_widely = [TestId, Id, Link]
        .into_iter()
        .any(|property| stored.identity.is_named_by(property) && !stored.identity[property].contains('{'))
        || !Words::of(stored.identity.caption()).concepts.among("stepping").is_empty();
    let is_as_then = |title: &Title| element.page.is_scoped || is_under(title, element);
    let may_be_shared = |title: &Title| {
        let is_disputed =
            || !element.page.is_survey || has_left(title, element) || asks_another_thing(title, element);
        by == Witness::None
            && title.holder != Holder::Record
            && (is_shared_widely || !stored.kind().is_control() || !is_disputed())
    };
    stored.home.0.iter().all(|title| is_as_then(title) || may_be_shared(title))
}

pub fn other_record(Pair { stored, element, .. }: Pair) -> Option<Objection> {
    if element.page.is_scoped {
        return is_in_a_nested_record(stored, element).then_some(Objection::OtherRecord);
    }
    let title = stored.home.title(Holder::is_record).filter(|_| !stored.has_its_key(element))?;
    if let Some(cell) = stored.home.title(|holder| holder == Holder::NextCell)
        && cell.text != NAME
        && !is_under(cell, element)
        && goes_on_with_its_name(element)
    {
        return Some(Objection::OtherHome(cell.clone()));
    }
    let (holder, name) = titles_of(element).find(|(holder, _)| holder.is_record())?;
    // A redesign may split a cell, or join two.
    let (words, row) = (Words::of(&title.text), element.get(Row).words());
    let has_its_words =
        title.hash.is_none() && !words.is_empty() && words.hashes.iter().all(|&word| row.has(word));
    let is_longer = name.contains(&*title.text)
        && Words::of(name).hashes.iter().any(|&word| !Words::of(&stored.hints[Row]).has(word));
    let has_neighbours = title.holder == Holder::Record || holder == Holder::Record;
    // Wrappers repeat for the sake of layout too, and a redesign gives those other words.
    let is_record = |above: Element| matches!(above.raw(Role), "row" | "listitem" | "article" | "treeitem");
    let is_plain = element.raw(Lineage) == stored.hints[Lineage]
        || is_record(element)
        || element.ancestors().take(8).any(is_record);
    (has_neighbours && is_plain && !is_under(title, element) && (!has_its_words || is_longer))
        .then(|| Objection::OtherHome(title.clone()))
}

/// Whether the cell after its row's name is a message or more of the name, and no detail that an edit may change.
fn goes_on_with_its_name(element: Element) -> bool {
    let Some(next) = next_cell(element) else { return false };
    let Some(row) = element.ancestors().take(6).find(|above| above.raw(Role) == "row") else {
        return is_message(element);
    };
    let is_a_name = |header: &Words| {
        header.concepts.has("surname")
            || header.gist == Words::of("last").gist
            || header.gist == Words::of("name").gist
    };
    row.subtree().any(|cell| cell.raw(Text) == next && is_a_name(cell.get(Column).words()))
}

/// A reply is inside the comment that the caller chose, and has buttons of its own.
fn is_in_a_nested_record(stored: &Fingerprint, element: Element) -> bool {
    let scope = element.ancestors().find(|above| above.is(Flags::SCOPE));
    let mut inside = element.ancestors().take_while(|above| !above.is(Flags::SCOPE));
    let is_like_it =
        |scope: Element, inner: Element| [Tag, Class].into_iter().all(|it| inner.raw(it) == scope.raw(it));
    element.raw(Lineage) != stored.hints[Lineage]
        && scope.is_some_and(|scope| {
            scope.is(Flags::RECORD)
                && (scope.has(Class) || scope.has(Role))
                && inside.any(|inner| is_like_it(scope, inner))
        })
}

/// Its home is on the page, and the element is in another.
pub fn left_its_home(Pair { stored, element, .. }: Pair) -> Option<Objection> {
    let mut titles = stored
        .home
        .around()
        .filter(|title| !matches!(title.holder, Holder::Beside | Holder::Question | Holder::Page));
    let is_in_it = |title: &Title| {
        let is_loose = stored.identity.is_format_1 || title.holder.is_record();
        if is_loose {
            is_under(title, element)
        } else {
            titles_of(element).any(|(_, found)| title.is(found, element))
        }
    };
    let is_new = |(holder, found): (Holder, &str)| {
        holder != Holder::Beside && !stored.home.0.iter().any(|title| title.is(found, element))
    };
    let is_elsewhere = !element.page.is_scoped && titles_of(element).any(is_new);
    let title = titles.find(|title| is_elsewhere && !is_in_it(title) && has_left(title, element))?;
    Some(Objection::OtherHome(title.clone()))
}

/// A dialog that asks something else, a tab of another name, or the button of another field.
pub fn other_purpose(Pair { stored, element, .. }: Pair) -> Option<Objection> {
    let is_unrelated = |title: &Title| {
        let ours = Words::of(&title.text);
        titles_of(element).any(|(holder, found)| {
            holder == title.holder
                && ours.gist != 0
                && !Words::of(found).hashes.iter().any(|&word| ours.has(word))
        })
    };
    let is_another = |title: &&Title| match title.holder {
        _ if is_under(title, element) => false,
        Holder::Field | Holder::Tab => is_unrelated(title),
        _ => asks_another_thing(title, element),
    };
    let title = stored.home.0.iter().find(is_another).map(|title| Objection::OtherHome(title.clone()));
    let sends = element.get(Submit).words().concepts;
    let is_plain = || sends.has("log-in") || !sends.among("grave").is_empty();
    title.or_else(|| (is_sent_elsewhere(stored, element) && is_plain()).then_some(Objection::OtherForm))
}

fn asks_another_thing(title: &Title, element: Element) -> bool {
    let is_harmless = !element.caption().words().concepts.among("harmless").is_empty();
    let mut found = titles_of(element).filter(|(holder, _)| *holder == title.holder);
    (matches!(title.holder, Holder::Dialog | Holder::Question) || title.text.ends_with('?'))
        && element.kind() == Kind::Action
        && !is_harmless
        && found.any(|(_, found)| asks_something_else(&title.text, found))
}

/// A page that asks to log in has an email field too.
fn is_sent_elsewhere(stored: &Fingerprint, element: Element) -> bool {
    let (ours, theirs) = (Words::of(&stored.hints[Submit]), element.get(Submit).words());
    let is_under_its_title =
        stored.home.0.iter().all(|title| is_under(title, element)) && !stored.home.0.is_empty();
    let has_one_log_in = ours.concepts.has("log-in") != theirs.concepts.has("log-in");
    !ours.is_empty()
        && !theirs.is_empty()
        && has_one_log_in
        && (!is_under_its_title || (other_action(&ours, theirs).is_some() && !ours.concepts.has("cancel")))
}

/// Whether the title is anywhere around the element, as whatever sort of holder.
fn is_under(title: &Title, element: Element) -> bool {
    let around = [Row, Section].into_iter().flat_map(|property| element.get(property).parts());
    titles_of(element)
        .map(|(_, found)| found)
        .chain(around)
        .chain([&*element.name().raw])
        .any(|found| title.is(found, element))
}

fn has_left(title: &Title, element: Element) -> bool {
    let is_it = |other: Element| match title.holder {
        _ if other.raw(Tag) == "summary" || other.raw(Role) == "spanning-row" => {
            title.is(other.raw(Text), other)
        }
        holder if holder.is_record() => {
            other.is(Flags::RECORD)
                && element.raw(Lineage).starts_with(other.raw(Lineage))
                && record_name(other).is_some_and(|name| title.is(name, other))
        }
        Holder::Field => other.kind() == Kind::Field && title.is(&other.name().raw, other),
        _ => {
            (other.kind() == Kind::Heading && other.raw(Tag) != "h1" && title.is(other.raw(Text), other))
                || (other.is(Flags::COMPOSITE) && title.is(other.raw(Label), other))
        }
    };
    let has_another = titles_of(element)
        .any(|(holder, _)| holder.is_record() == title.holder.is_record() && holder != Holder::Beside);
    has_another
        && element.page.candidates().any(|other| {
            is_it(other)
                && !other.contains(element)
                && !heads(other, element)
                && !is_shared(other.raw(Region))
                && !other.raw(Region).contains("aside")
        })
}

/// Whether a heading is the last one before the element, in a panel that has them both.
fn heads(heading: Element, element: Element) -> bool {
    let mut between =
        (heading.index + heading.subtree().len()..element.index).map(|at| element.page.element(at));
    if heading.raw(Tag) == "summary" {
        return heading.parent().is_some_and(|details| details.contains(element));
    }
    heading.kind() == Kind::Heading
        && heading.index < element.index
        && heading.raw(Region) == element.raw(Region)
        && heading
            .ancestors()
            .take(3)
            .any(|above| above.raw(Tag) != "body" && above.parent().is_some() && above.contains(element))
        && !between.any(|other| other.kind() == Kind::Heading)
}
