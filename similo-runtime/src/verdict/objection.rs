//! Evidence that an element is another control, which no amount of likeness outweighs.

use super::{home, records, unchanged, wording};
use crate::fingerprint::Property::*;
use crate::fingerprint::words::Words;
use crate::fingerprint::{
    Anchor, Element, Extent, Fingerprint, Flags, Identity, Kind, Redacted, Title, Values, is_in_dialog,
};
use crate::matching::Target;

#[derive(Clone, PartialEq, Debug)]
pub enum Objection {
    OtherFrame,
    OtherKind,
    /// It is what was around the control, and the control is no longer in it.
    Wrapper,
    OutsideDialog,
    /// The control itself is in the page, hidden.
    Displaces,
    /// It is inert or behind a dialog, and has a twin that is not.
    Blocked,
    /// It lacks what told the control from its twins.
    Lacks(Anchor),
    OtherRecord,
    /// The control belonged to this, and the element plainly does not.
    OtherHome(Title),
    OtherForm,
    OtherPosition,
    /// Only their order told the twins apart, and their number has changed.
    TwinsChanged {
        stored: usize,
        found: usize,
    },
    /// It has no words, and shows another picture of the same set.
    OtherPicture,
    OtherOutcome,
    OtherAction {
        stored: &'static str,
        found: &'static str,
    },
    /// It deletes, pays or takes back, and the control did not.
    GraveAction(&'static str),
    OtherObject,
    /// A word that narrows what it means is swapped, added or gone.
    OtherWord,
    Negated,
    /// Only its place and its looks are the control's.
    Unrelated,
    /// It is more like this remembered look-alike.
    LookAlike(Box<Values>),
}

impl Objection {
    /// How many points of likeness it costs an offer.
    pub fn weight(&self) -> f32 {
        match self {
            Self::LookAlike(_) | Self::Lacks(_) | Self::OtherRecord | Self::OtherKind | Self::Wrapper => 4.0,
            _ => 1.0,
        }
    }
}

/// A stored control, and an element that may be it.
#[derive(Clone, Copy)]
pub struct Pair<'p> {
    pub stored: &'p Fingerprint,
    pub target: &'p Target,
    pub element: Element<'p>,
}

pub struct Rule {
    pub name: &'static str,
    /// It goes by what captions mean, so it says nothing of a toggle or of other data in the same words.
    pub is_about_words: bool,
    pub test: fn(Pair) -> Option<Objection>,
}

const fn always(name: &'static str, test: fn(Pair) -> Option<Objection>) -> Rule {
    Rule { name, is_about_words: false, test }
}

const fn by_words(name: &'static str, test: fn(Pair) -> Option<Objection>) -> Rule {
    Rule { name, is_about_words: true, test }
}

/// `cargo bench --bench accuracy -- --ablate` says what each is worth.
pub static RULES: &[Rule] = &[
    always("frame", |it| (it.stored.in_frame != it.element.page.in_frame).then_some(Objection::OtherFrame)),
    always("kind", |it| {
        (is_other_kind(&it.stored.hints, it.element) && !it.is_named_by(&[TestId]))
            .then_some(Objection::OtherKind)
    }),
    always("wrapper", |it| is_what_was_around(it.stored, it.element).then_some(Objection::Wrapper)),
    always("dialog", |it| {
        (it.stored.in_dialog && !is_in_dialog(it.element) && !it.is_named_by(&[TestId, Id]))
            .then_some(Objection::OutsideDialog)
    }),
    always("anchor", records::lacks_an_anchor),
    always("record-key", records::other_key),
    always("record", home::other_record),
    always("purpose", home::other_purpose),
    always("left-home", home::left_its_home),
    always("left-column", home::left_its_column),
    always("hidden", |it| unchanged::is_displaced(it.stored, it.element).then_some(Objection::Displaces)),
    always("blocked", |it| {
        (!it.stored.was_blocked && has_a_usable_twin(it.element)).then_some(Objection::Blocked)
    }),
    always("position", records::out_of_position),
    always("picture", |it| {
        shows_another_picture(it.stored, it.target, it.element).then_some(Objection::OtherPicture)
    }),
    always("outcome", |it| {
        (wording::outcome_changed(it.stored, it.element) || wording::has_other_severity(it))
            .then_some(Objection::OtherOutcome)
    }),
    always("numbered-field", wording::other_numbered_field),
    by_words("message", wording::other_message),
    by_words("negation", wording::negation),
    by_words("object", wording::other_object),
    by_words("qualifier", wording::other_word),
    by_words("verb", wording::other_verb),
    by_words("action", wording::swapped_action),
    by_words("grave-action", wording::grave_action),
    by_words("unknown-words", wording::unknown_words),
];

impl Pair<'_> {
    /// Whether the element has the name that somebody chose for the control in one of these attributes.
    pub fn is_named_by(&self, properties: &[crate::fingerprint::Property]) -> bool {
        properties.iter().any(|&property| self.stored.identity.is_named_alike(self.element, property))
    }
}

fn has_a_usable_twin(element: Element) -> bool {
    let identity = (!element.is_usable()).then(|| Identity::of(element)).filter(Identity::is_distinctive);
    identity.is_some_and(|identity| {
        element
            .page
            .candidates()
            .any(|other| other.is_usable() && other.raw(Row) == element.raw(Row) && identity.fits(other))
    })
}

/// A cell whose value has gone stands where the value stood, in the same row and column.
fn is_what_was_around(stored: &Fingerprint, element: Element) -> bool {
    let below = stored.hints[Path].strip_prefix(element.raw(Path));
    let says_something_of_its_own = if stored.kind().is_control() {
        element.kind().is_control()
            && element.caption().words().gist == Words::of(stored.identity.caption()).gist
    } else {
        element.is(Flags::OWN_TEXT) && element.raw(Text) != stored.hints[Lead]
    };
    below.is_some_and(|below| below.starts_with('/'))
        && stored.extent == Extent::One
        && (element.raw(Role) != stored.hints[Role] || !element.has(Text))
        && !says_something_of_its_own
        && (!element.has(Text) || element.get(Text).masked() != stored.hints[Text])
}

fn is_other_kind(stored: &Values, element: Element) -> bool {
    let is_text_box = |role: &str| matches!(role, "textbox" | "searchbox" | "spinbutton");
    let (role, found_role) = (&*stored[Role], element.raw(Role));
    match (Kind::of(role), element.kind()) {
        _ if element.raw(Tag) == "option" => role != "option",
        (Kind::Field, Kind::Field) => {
            let shows_password = [Name, Label]
                .into_iter()
                .any(|property| element.has(property) && stored[property] == element.raw(property));
            ((stored[Type] == "password") != (element.raw(Type) == "password") && !shows_password)
                || (role == "file") != (found_role == "file")
        }
        // A menu can be a select or a button, and a switch a checkbox or a button.
        (Kind::Field, Kind::Action) => is_text_box(role) || found_role == "link",
        (Kind::Heading, Kind::Action) => {
            role == "heading"
                && element.raw(Tag) != "summary"
                && !element.ancestors().take(2).any(|above| above.kind() == Kind::Heading)
        }
        (Kind::Action, Kind::Field) => is_text_box(found_role),
        (Kind::Toggle, Kind::Action) => element.has(Link),
        (Kind::Action, Kind::Toggle) => !stored[Link].is_empty(),
        (Kind::Action, Kind::Heading) if stored[Tag] == "summary" => false,
        (kind @ (Kind::Field | Kind::Toggle), found) => found != kind,
        (_, Kind::Field | Kind::Toggle) => true,
        (Kind::Content, Kind::Content) => {
            let family = |role: &str| match role {
                "cell" | "gridcell" | "rowheader" => Some("cell"),
                "row" | "listitem" | "article" => Some("record"),
                "table" | "grid" | "list" | "header-row" | "spanning-row" | "rowgroup" => Some("records"),
                "status" | "alert" | "log" => Some("message"),
                _ => None,
            };
            family(role).zip(family(found_role)).is_some_and(|(stored, found)| stored != found)
        }
        // What is left of a button may be its label or its icon, which nobody can press.
        (Kind::Action, Kind::Heading | Kind::Content) if role != "clickable" => {
            let is_caption = matches!(found_role, "heading" | "img") || element.raw(Tag) == "label";
            let is_in_action = element.ancestors().take(3).any(|above| above.kind() == Kind::Action);
            (is_caption && !is_in_action)
                || element
                    .subtree()
                    .take(40)
                    .any(|part| part.kind().is_control() && !part.is_one_with(element))
        }
        _ => false,
    }
}

/// For a control that has nothing but its icon.
fn shows_another_picture(stored: &Fingerprint, target: &Target, element: Element) -> bool {
    let has_same = |property| {
        stored.identity.is_named_alike(element, property)
            && target.get(property).words().hashes.len() > usize::from(property == Link)
    };
    if stored.kind() != Kind::Action
        || !target.caption().is_empty()
        || !element.caption().is_empty()
        || [TestId, Id, Name, Link].into_iter().any(has_same)
    {
        return false;
    }
    let (ours, theirs) = (target.get(Icon).words(), element.get(Icon).words());
    if ours.gist != 0 && theirs.gist != 0 {
        return !ours.hashes.iter().any(|&word| theirs.has(word));
    }
    // A new set of icons redraws the look-alikes too.
    let outline = &stored.hints[Drawing];
    let is_left = |drawing: &Redacted| {
        !drawing.is_empty()
            && drawing != outline
            && element.page.candidates().any(|other| other.raw(Drawing) == *drawing)
    };
    !outline.is_empty()
        && element.has(Drawing)
        && element.raw(Drawing) != *outline
        && stored.look_alikes.iter().any(|other| is_left(&other.values[Drawing]))
}
