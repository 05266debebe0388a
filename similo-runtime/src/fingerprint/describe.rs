//! Puts elements and their changes into words.

use super::Property::*;
use super::home::{Holder, Home, Title};
use super::mask::{NAME, NUMBER};
use super::{Fingerprint, Identity, Property, Redacted, SEPARATOR, Values, pattern_fits, redacted};

/// A Rust string literal that no terminal or CI runner takes for a command.
pub fn quoted(text: &str) -> String {
    let escape =
        |c: char| if c == '\'' || c.is_alphanumeric() { c.to_string() } else { c.escape_debug().to_string() };
    format!("\"{}\"", text.chars().map(escape).collect::<String>().replace("##[", "##\\u{5b}"))
}

impl Redacted {
    pub fn quoted(&self) -> Self {
        self.edit(quoted)
    }

    fn quoted_briefly(&self) -> Self {
        self.edit(|text| {
            text.char_indices().nth(48).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
        })
        .quoted()
    }
}

/// Such as `button "Delete" in row "Ada"`.
pub fn describe(values: &Values) -> Redacted {
    let is_spoken = !matches!(&*values[Role], "" | "clickable");
    let sort = values[if is_spoken { Role } else { Tag }]
        .edit(|sort| sort.replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', ""));
    let mut words = vec![sort];
    let caption =
        Property::CAPTIONS.into_iter().map(|property| &values[property]).find(|text| !text.is_empty());
    words.extend(caption.map(Redacted::quoted_briefly));
    let mut attributes =
        [TestId, Id, Name].into_iter().chain([Link, Icon, Class].into_iter().filter(|_| caption.is_none()));
    let attribute = attributes.find(|&property| !values[property].is_empty());
    words.extend(
        attribute.map(|property| redacted!("with {} {}", property.key(), values[property].quoted_briefly())),
    );
    let title = |property: Property| {
        let first = values[property].edit(|parts| parts.split(SEPARATOR).next().unwrap_or_default());
        (!first.is_empty() && !caption.is_some_and(|caption| caption.starts_with(&*first)))
            .then(|| first.quoted())
    };
    words.extend(
        title(Row)
            .map(|row| redacted!("in row {}", row))
            .or_else(|| title(Section).map(|section| redacted!("under {}", section))),
    );
    Redacted::join(&words, " ")
}

impl Title {
    /// Such as `in the dialog "Rename"`.
    pub fn describe(&self) -> Redacted {
        let relation = match self.holder {
            Holder::Record | Holder::OnlyRecord => "in the row",
            Holder::NextCell => "in a row with",
            Holder::Field => "beside the field",
            Holder::Beside => "beside",
            Holder::Group => "under",
            Holder::Form => "in the form",
            Holder::Tab => "in the tab",
            Holder::Question => "under the question",
            Holder::Dialog => "in the dialog",
            Holder::Page => "on the page",
        };
        redacted!("{} {}", relation, self.text.quoted_briefly())
    }
}

/// What a reviewer should look at, such as `text "Log in" is now "Sign in"`.
pub fn changes(old: &Fingerprint, new: &Fingerprint) -> Redacted {
    let change =
        |what: &'static str, before: &Redacted, after: &Redacted| match (before.is_empty(), after.is_empty())
        {
            (true, _) => redacted!("{} {} is new", what, after.quoted()),
            (_, true) => redacted!("{} {} is gone", what, before.quoted()),
            _ => redacted!("{} {} is now {}", what, before.quoted(), after.quoted()),
        };
    let is_reread = |property| {
        old.identity.is_format_1
            && property == Role
            && old.kind() == new.kind()
            && old.identity[Tag] == new.identity[Tag]
    };
    let stored = |property| {
        if old.identity.is_format_1
            && old.identity[property].contains(NUMBER)
            && Property::CAPTIONS.contains(&property)
        {
            &old.hints[property]
        } else {
            &old.identity[property]
        }
    };
    let differs = |&property: &Property| {
        !is_reread(property) && !pattern_fits(stored(property), &new.identity[property], property)
    };
    let mut changes: Vec<_> = Identity::PROPERTIES
        .into_iter()
        .filter(differs)
        .map(|it| change(it.key(), stored(it), &new.identity[it]))
        .collect();
    if !old.says.is_empty() && !new.says.is_empty() && !pattern_fits(&old.says, &new.says, Text) {
        changes.push(change("text", &old.says, &new.says));
    }
    changes.extend(
        change_of_home(&old.home, &new.home).filter(|_| !old.identity.is_format_1 || changes.is_empty()),
    );
    let marks = |of: &Fingerprint| {
        let anchors =
            of.anchors.iter().map(|anchor| redacted!("its {} {}", anchor.source.key(), anchor.text.quoted()));
        let position =
            of.position.map(|position| redacted!("being number {} of {}", position.nth, position.of));
        Redacted::join(&anchors.chain(position).collect::<Vec<_>>(), " and ")
    };
    match (marks(old), marks(new)) {
        (before, after) if before == after || (after.is_empty() && !changes.is_empty()) => {}
        (_, after) if after.is_empty() => changes.push("the others like it are gone".into()),
        (_, after) => changes.push(redacted!("it is now told from others like it by {}", after)),
    }
    if old.in_dialog != new.in_dialog && old.home == new.home {
        changes
            .push(if new.in_dialog { "it is now in a dialog" } else { "it is no longer in a dialog" }.into());
    }
    if new.is_known_by_its_picture() && old.hints[Drawing] != new.hints[Drawing] {
        changes.push("it shows another icon".into());
    }
    if changes.is_empty() {
        changes.extend(
            [Icon, Class, Container]
                .into_iter()
                .filter(|&it| old.hints[it] != new.hints[it])
                .map(|it| change(it.key(), &old.hints[it], &new.hints[it])),
        );
    }
    if changes.is_empty() {
        redacted!("it is now the {}", describe(&new.hints))
    } else {
        Redacted::join(&changes, ", ")
    }
}

fn change_of_home(old: &Home, new: &Home) -> Option<Redacted> {
    let only_in = |ours: &Home, theirs: &Home| {
        let is_own = |title: &&Title| {
            theirs.0.iter().all(|other| (&other.text, &other.hash) != (&title.text, &title.hash))
        };
        let title = ours.0.iter().find(is_own)?;
        // Two long titles may differ only past the part that is shown.
        let is_cut_alike =
            theirs.0.iter().any(|other| other.describe() == title.describe() && other.text != title.text);
        Some(if is_cut_alike { redacted!("under {}", title.text.quoted()) } else { title.describe() })
    };
    match (only_in(old, new), only_in(new, old)) {
        (None, None) => None,
        (Some(before), None) => Some(redacted!("it is no longer {}", before)),
        (None, Some(after)) => Some(redacted!("it is now {}", after)),
        (Some(before), Some(after)) => Some(redacted!("it is now {}, not {}", after, before)),
    }
}

/// What accepting a learnt fingerprint lets pass from then on.
pub fn freed(sighted: &Fingerprint, learnt: &Fingerprint) -> Redacted {
    fn texts(of: &Fingerprint) -> impl Iterator<Item = &Redacted> {
        let captions = Property::CAPTIONS.into_iter().map(|property| &of.identity[property]);
        captions.chain([&of.says]).chain(of.home.0.iter().map(|title| &title.text))
    }
    let patterns = texts(sighted)
        .zip(texts(learnt))
        .filter(|(sighted, learnt)| sighted != learnt)
        .map(|(_, learnt)| learnt);
    let free = |pattern: &Redacted| match &**pattern {
        NAME => "any name".into(),
        NUMBER => "any number".into(),
        text => {
            redacted!("any {} in {}", if text.contains(NAME) { "name" } else { "number" }, pattern.quoted())
        }
    };
    redacted!(
        "from now on {} passes without a review",
        Redacted::join(&patterns.map(free).collect::<Vec<_>>(), " and ")
    )
}
