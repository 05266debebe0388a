//! Why an action could not be done or a check did not hold, and the message that says so.

use std::time::Duration;

use serde_json::json;

use super::super::builder::Query;
use super::super::search::Search;
use super::super::watch::{Answer, Clock};
use crate::context::TestContext;
use crate::fingerprint::{Secrets, quoted};
use crate::page::jobs::Reply;
use crate::site::Place;
use crate::{Error, ErrorKind};

/// The page may be what went wrong.
const DETAILS_TIMEOUT: Duration = Duration::from_secs(2);
const SHOWN_CHARACTERS: usize = 300;

/// Texts in it are the page's own, and are redacted when they are shown.
#[derive(Clone, PartialEq, Debug)]
pub enum Obstacle {
    Disabled,
    ReadOnly,
    Moving,
    Redrawn,
    Covered {
        tag: String,
        text: String,
    },
    Unreachable,
    CoveredOutsideFrame,
    Unfocused,
    /// The input was kept from the page, as it would have missed the control.
    Slipped,
    Interrupted,
    /// It is not the sort of control that the action is for.
    WrongSort,
    /// The type of an input that cannot hold the value.
    BadValue(String),
    Radio,
    /// The click arrived, and the control stayed as it was.
    Unmoved,
    NoList,
    /// With the labels of those that there are, one to a line.
    NoOption(String),
    ManyOptions,
    DisabledOption,
    NoChooser,
    NoDownload,
    UnfinishedDownload,
    /// Why the session cannot hand a download over.
    NoDownloads(&'static str),
    /// What a check saw, in our own words.
    State(String),
    Text(String),
}

impl Obstacle {
    pub fn of(reply: &Reply) -> Option<Self> {
        let text = |name| reply.get(name).unwrap_or_default().to_owned();
        Some(match reply.get("obstacle")? {
            "disabled" => Obstacle::Disabled,
            "read-only" => Obstacle::ReadOnly,
            "moving" => Obstacle::Moving,
            "covered" => Obstacle::Covered { tag: text("cover"), text: text("coverText") },
            "unreachable" => Obstacle::Unreachable,
            "unfocused" => Obstacle::Unfocused,
            "wrong-sort" => Obstacle::WrongSort,
            "bad-value" => Obstacle::BadValue(text("detail")),
            "radio" => Obstacle::Radio,
            "no-list" => Obstacle::NoList,
            "no-option" => Obstacle::NoOption(text("detail")),
            "many-options" => Obstacle::ManyOptions,
            "disabled-option" => Obstacle::DisabledOption,
            "no-chooser" => Obstacle::NoChooser,
            _ => Obstacle::Redrawn,
        })
    }

    /// Whether waiting cannot help, or trying again could do the action twice.
    pub fn is_lasting(&self) -> bool {
        use Obstacle::*;
        matches!(
            self,
            Interrupted
                | WrongSort
                | BadValue(_)
                | Radio
                | NoChooser
                | NoDownload
                | UnfinishedDownload
                | NoDownloads(_)
        )
    }

    /// What is wrong, and what to do about it.
    fn words(&self, method: &str, shown: impl Fn(&str) -> String) -> (String, &'static str) {
        const SLOW: &str = "if the page is right but slow, raise `.timeout(..)`";
        let (problem, help) = match self {
            Self::Disabled => (
                "it is disabled",
                "do what enables it first; if the page is right but slow, raise `.timeout(..)`",
            ),
            Self::ReadOnly => ("it is read-only", "if it opens a list or a picker, use `select` or `click`"),
            Self::Moving => ("it does not stop moving", "turn the animation off in tests"),
            Self::Redrawn | Self::Slipped => {
                ("the page redraws or moves it each time that it is about to be used", SLOW)
            }
            Self::Covered { tag, text } => {
                let saying =
                    if text.is_empty() { String::new() } else { format!(" saying {}", quoted(&shown(text))) };
                return (
                    format!("it is covered by {}{saying}", shown(tag)),
                    "close what covers it first, or wait for that with `.gone()`",
                );
            }
            Self::Unreachable => (
                "the pointer cannot reach it",
                "it may be inert, clipped, off the screen or have `pointer-events: none`",
            ),
            Self::CoveredOutsideFrame => (
                "something in the page around its frame covers it",
                "leave the frame, and close what covers it first",
            ),
            Self::Unfocused => {
                ("it does not take the focus", "locate the field itself, or close what holds the focus")
            }
            Self::Interrupted => (
                "the page took it away after the press and before the release, and a second try could do it twice",
                "wait for what moves it first, with a check or `.gone()`",
            ),
            Self::WrongSort => match method {
                "fill" => (
                    "it is not a field that takes text",
                    "use `select`, `set_checked` or `upload` for other fields",
                ),
                "expect_value" | "value" => ("it has no value", "for its text, use `expect_text` or `text`"),
                _ => (
                    "it is not a checkbox, a radio button or a switch",
                    "locate the input itself, or use `click`",
                ),
            },
            Self::BadValue(kind) => {
                let help = "write the value as scripts see it, such as 12.5, 2031-02-28, 13:45, 2031-02-28T13:45 or #ff8800";
                return (format!("an input of type {} cannot hold that value", quoted(kind)), help);
            }
            Self::Radio => ("a radio button cannot be unchecked", "check another of its group"),
            Self::Unmoved => {
                ("it was clicked, and its state did not change", "the page may have undone the change")
            }
            Self::NoList => (
                "no list of options opened",
                "if it is not a `<select>` or an ARIA combobox, `click` it and then the option",
            ),
            Self::NoOption(labels) => {
                let labels: Vec<String> = labels.lines().map(|label| quoted(&shown(label))).collect();
                let others = if labels.is_empty() {
                    "it shows none".into()
                } else {
                    format!("it shows {}", labels.join(", "))
                };
                return (format!("it has no such option; {others}"), "give the option's whole label");
            }
            Self::ManyOptions => {
                ("several of its options have that label", "`click` it, and then the option that you locate")
            }
            Self::DisabledOption => ("that option is disabled", SLOW),
            Self::NoChooser => (
                "it is not a file input, and a click on it opened no file chooser",
                "locate the `<input type=file>`",
            ),
            Self::NoDownload => ("it was clicked, and no download began", SLOW),
            Self::UnfinishedDownload => ("the download did not finish", SLOW),
            Self::NoDownloads(help) => ("this session cannot hand over a download", *help),
            Self::State(_) | Self::Text(_) => ("the check does not hold", SLOW),
        };
        (problem.into(), help)
    }
}

/// What every failure of one call says.
pub struct Failure<'a> {
    pub method: &'static str,
    pub caller: &'a Place,
    pub wanted: Option<String>,
    pub context: &'a TestContext,
}

impl Failure<'_> {
    fn shown(&self, text: &str) -> String {
        let text = Secrets::new(&self.context.typing().texts()).redact_lines(text).replace('\n', "⏎");
        text.char_indices()
            .nth(SHOWN_CHARACTERS)
            .map_or(text.clone(), |(end, _)| format!("{}…", &text[..end]))
    }

    /// Adds what a refusal does not know: what the control was needed for.
    pub fn not_located(&self, error: Error, query: &Query) -> Error {
        if !error.is_refusal() || *self.caller == query.site.place() {
            return error;
        }
        let wanted = self
            .wanted
            .as_ref()
            .map(|wanted| format!(", which wants {}", self.shown(wanted)))
            .unwrap_or_default();
        error.and(&format!("   = note: this was for `{}` at {}{wanted}", self.method, self.caller))
    }

    /// `refusal` is why the control could not be found again after `answer`.
    pub async fn unmet(
        &self,
        answer: &Answer,
        obstacle: &Obstacle,
        clock: Clock,
        refusal: Option<Error>,
    ) -> Error {
        let (query, (problem, help)) = (&answer.query, obstacle.words(self.method, |text| self.shown(text)));
        let (control, dialog) = tokio::time::timeout(DETAILS_TIMEOUT, self.details(answer))
            .await
            .ok()
            .flatten()
            .unwrap_or_default();
        let seen = match obstacle {
            Obstacle::State(state) => Some(state.clone()),
            Obstacle::Text(text) => Some(quoted(&self.shown(text))),
            _ => None,
        };
        let site = Some(query.site.place())
            .filter(|site| (&site.file, site.line) != (&self.caller.file, self.caller.line));
        let facts = [
            ("wanted", self.wanted.as_ref().map(|wanted| self.shown(wanted))),
            ("last seen", seen),
            ("control", control),
            ("located at", site.map(|site| site.to_string())),
            ("open dialog", dialog.map(|title| quoted(&self.shown(&title)))),
            (
                "after that",
                refusal.map(|refusal| {
                    refusal
                        .to_string()
                        .lines()
                        .next()
                        .unwrap_or_default()
                        .trim_start_matches("error: ")
                        .into()
                }),
            ),
            ("waited", Some(format!("{:.1} s", clock.elapsed().as_secs_f32()))),
        ];
        let facts: String = facts
            .iter()
            .filter_map(|(name, fact)| Some(format!("   | {name}: {}\n", fact.as_ref()?)))
            .collect();
        let (method, name, place) = (self.method, &query.name, self.caller);
        Error::new(
            ErrorKind::Unmet,
            format!(
                "error: `{method}` failed on `{name}`: {problem}\n  --> {place}\n   |\n{facts}   |\n   = help: {help}"
            ),
        )
    }

    /// The control in words, and the title of a dialog that it is not in.
    async fn details(&self, answer: &Answer) -> Option<(Option<String>, Option<String>)> {
        let (search, index) = (Search::open(&answer.query, self.context).ok()?, *answer.indexes.first()?);
        let (_, mut described) =
            search.resolve(&answer.look, &[], vec![(index, Default::default())]).await.ok()?;
        let mut request = json!({ "job": "dialog" });
        answer.look.refer(&[index], &mut request);
        let dialog = search.link().job(request, None).await.ok()?.get("dialog").map(String::from);
        Some((described.pop().map(|control| control.element.to_string()), dialog))
    }
}
