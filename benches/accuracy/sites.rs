//! The Similo benchmark: elements that others extracted, with no page to read.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use serde::Deserialize;
use similo_runtime::fingerprint::Property::*;
use similo_runtime::fingerprint::describe;
use similo_runtime::fingerprint::{Flags, Page, Rect, Secrets, Values, link_marks};
use similo_runtime::matching::{Profile, Rarity, Scorer, Target, Weights};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

#[derive(Deserialize)]
struct File {
    site: String,
    cases: Vec<Case>,
    candidates: Vec<Recorded>,
}

#[derive(Deserialize)]
pub struct Case {
    pub target: Recorded,
    pub answer: usize,
    pub accept: Vec<usize>,
}

#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase", default)]
pub struct Recorded {
    tag: String,
    id: Option<String>,
    name: Option<String>,
    alt: Option<String>,
    href: Option<String>,
    class_list: Vec<String>,
    visible_text: Vec<String>,
    neighbor_text: Vec<String>,
    xpath: String,
    idxpath: Option<String>,
    is_button: bool,
    location: HashMap<String, f32>,
}

pub struct Site {
    pub name: String,
    pub cases: Vec<Case>,
    #[allow(dead_code, reason = "the speed benchmark shares this file")]
    pub candidates: Vec<Recorded>,
    pub page: Page,
    pub rarity: Rarity,
}

#[derive(Clone, Copy, Default)]
pub struct Guesses {
    pub exact: usize,
    pub accepted: usize,
}

pub fn read(folder: &Path) -> Result<Vec<Site>> {
    let entries =
        fs::read_dir(folder).map_err(|cause| format!("cannot read {}: {cause}", folder.display()))?;
    let mut paths: Vec<_> = entries
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| path.extension().is_some_and(|end| end == "json"))
        .collect();
    paths.sort();
    let site = |path: &std::path::PathBuf| -> Result<Site> {
        let file: File = serde_json::from_str(fs::read_to_string(path)?.trim_start_matches('\u{feff}'))
            .map_err(|cause| format!("{}: {cause}", path.display()))?;
        let page = page_of(&file.candidates);
        Ok(Site {
            name: file.site,
            cases: file.cases,
            candidates: file.candidates,
            rarity: Rarity::of(&page),
            page,
        })
    };
    if paths.is_empty() {
        Err(format!("{} has no JSON files", folder.display()).into())
    } else {
        paths.iter().map(site).collect()
    }
}

pub fn page_of(candidates: &[Recorded]) -> Page {
    let mut page =
        Page::from_values(candidates.iter().map(|element| (element.values(), element.rect(), None)));
    // A wrapper's text is also its child's, which comes next.
    for (at, node) in page.nodes.iter_mut().enumerate() {
        if candidates
            .get(at + 1)
            .is_none_or(|next| !next.xpath.starts_with(&candidates[at].xpath) || next.visible_text.is_empty())
        {
            node.flags.0 |= Flags::OWN_TEXT;
        }
    }
    page
}

impl Recorded {
    pub fn rect(&self) -> Rect {
        let side = |name: &str| self.location.get(name).copied().unwrap_or_default();
        Rect { x: side("x"), y: side("y"), width: side("width"), height: side("height") }
    }

    /// As near as the record allows to what the page script would have read.
    pub fn values(&self) -> Values<String> {
        let tag = self.tag.to_lowercase();
        let steps: Vec<String> = self
            .xpath
            .split('/')
            .filter(|step| !step.is_empty())
            .map(|step| step.split('[').next().unwrap_or_default().to_lowercase())
            .collect();
        let given = |value: &Option<String>| value.clone().unwrap_or_default();
        Values::from_fn(|property| match property {
            Tag => tag.clone(),
            Role => match &*tag {
                "input" if !self.is_button => "textbox",
                "input" | "button" => "button",
                "a" => "link",
                "textarea" => "textbox",
                "select" => "combobox",
                "img" => "img",
                "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => "heading",
                _ => "",
            }
            .into(),
            Type if tag == "input" && self.is_button => "submit".into(),
            Id => given(&self.id),
            Name => given(&self.name),
            Alt => given(&self.alt),
            Link => given(&self.href).replacen("https:", "", 1).replacen("http:", "", 1),
            LinkMarks => link_marks(
                given(&self.href).trim_start_matches("https:").trim_start_matches("http:"),
                &Secrets::default(),
            ),
            Text => self.visible_text.join(" "),
            Class => self.class_list.join(" "),
            Region => steps
                .iter()
                .rev()
                .filter(|step| ["header", "footer", "nav", "aside", "main"].contains(&&***step))
                .cloned()
                .collect::<Vec<_>>()
                .join(" | "),
            Container => given(&self.idxpath)
                .split(['\'', '"'])
                .nth(1)
                .filter(|id| Some(*id) != self.id.as_deref())
                .unwrap_or_default()
                .into(),
            Lineage => steps.iter().map(|step| format!("/{step}")).collect(),
            Path => self.xpath.clone(),
            IdPath => given(&self.idxpath),
            Neighbours => self.neighbor_text.join(" "),
            _ => String::new(),
        })
    }

    /// As a snapshot would hold it.
    pub fn masked(&self) -> Values {
        let values = self.values();
        Values::from_fn(|property| Secrets::default().redact(&values[property], property.syntax()))
    }

    /// The published profiles see it as it was published.
    pub fn target(&self, profile: Profile) -> Target {
        if profile == Profile::Default {
            Target::new(&self.masked(), self.rect())
        } else {
            Target::new(&self.values(), self.rect())
        }
    }
}

impl Site {
    pub fn guess(&self, weights: &Weights, lists_misses: bool) -> Guesses {
        let guess = |case: &Case| {
            let mut scorer =
                Scorer::new(case.target.target(weights.profile), &self.page, &self.rarity, weights);
            let best = scorer.rank(self.page.candidates()).next(&scorer);
            let guesses = Guesses {
                exact: usize::from(best.is_some_and(|best| best.element.index == case.answer)),
                accepted: usize::from(best.is_some_and(|best| case.accept.contains(&best.element.index))),
            };
            if let Some(best) = best.filter(|_| lists_misses && guesses.accepted == 0) {
                let answer = self.page.element(case.answer);
                let (ours, theirs) = (describe(&best.element.values()), describe(&answer.values()));
                println!(
                    "  wrong: {} {}\n    best {:.1} {ours}\n    right {:.1} {theirs}",
                    self.name,
                    describe(&case.target.masked()),
                    best.score,
                    scorer.score(answer)
                );
            }
            guesses
        };
        self.cases.iter().map(guess).sum()
    }
}

impl std::iter::Sum for Guesses {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |sum, one| Self {
            exact: sum.exact + one.exact,
            accepted: sum.accepted + one.accepted,
        })
    }
}
