//! Says why a search found nothing, and what to do.

use super::baseline::Authority;
use super::builder::Goal;
use super::decide::Missing;
use super::search::Search;
use crate::fingerprint::{Flags, Holder, Page, Redacted, Syntax, describe, quoted, redacted, titles_of};
use crate::page::{Coverage, Look};
use crate::report::{self, Comparison, Entry, Outcome};
use crate::settings::{Destination, ENVIRONMENT};
use crate::store::Run;
use crate::verdict::{Why, doubt_about_the_page};
use crate::{Error, ErrorKind};

/// With its heading and help, a refusal fits one screen.
const LISTED: usize = 3;

impl Search<'_> {
    pub async fn refuse(&self, look: &Look, mut missing: Missing) -> Error {
        missing.nearest.truncate(LISTED);
        let mut entry = Entry {
            outcome: Outcome::Refused,
            confidence: missing.confidence,
            wanted_gone: self.query.goal == Goal::Absent,
            facts: self.facts(&look.page),
            ..self.entry(look, missing.fingerprint)
        };
        let may_be_elsewhere =
            missing.fingerprint.is_some() && self.query.within.is_none() && look.coverage == Coverage::Survey;
        let directions =
            if may_be_elsewhere { self.elsewhere().await.anywhere().await.ok().flatten() } else { None };
        if directions.is_none() {
            let offer = self.offer(look, &mut missing);
            entry.help = self.help(look, &missing, offer);
        }
        if let Some((fingerprint, (index, _))) = missing.fingerprint.zip(missing.nearest.first()) {
            entry.properties = Comparison::of(
                &self.baseline.fingerprints[fingerprint].hints,
                &look.page.element(*index).values(),
            );
        }
        entry.summary = directions.map_or(missing.summary, Redacted::vouched);
        let pictured: Vec<usize> =
            missing.nearest.iter().filter(|_| self.settings.pictures).map(|(index, _)| *index).collect();
        let nearest;
        (nearest, entry.candidates) =
            self.resolve(look, &pictured, missing.nearest).await.unwrap_or_default();
        entry.picture = self.picture(&nearest.unwrap_or_default()).await;
        let message = report::refusal(&entry);
        self.ledger.note(entry);
        let project = &self.snapshot.project;
        if self.baseline.authority == Authority::Nobody
            && project.policy.capture == Destination::Withheld
            && !project.policy.force_pass
        {
            let (test, path) = (project.command("cargo test"), project.relative(&self.snapshot.path));
            return Error::new(
                ErrorKind::Snapshot,
                format!("{message}\n   = help: run `{test}` on your machine, and commit the snapshot {path}"),
            );
        }
        Error::refusal(&self.query.name, missing.is_absent, message)
    }

    /// What a person would notice first: what the `By` matches, an open dialog, an error.
    fn facts(&self, page: &Page) -> Vec<Redacted> {
        let mut facts = Vec::new();
        if self.query.by.is_some() {
            let shown: Vec<_> = page.flagged(Flags::CANDIDATE | Flags::SELECTED).collect();
            let hidden = page.selected_count.saturating_sub(shown.len());
            let visible = match shown[..] {
                [] if hidden == 0 => "nothing".into(),
                [] => "nothing visible".into(),
                [only] => redacted!("the {}", describe(&only.read_values())),
                _ => redacted!("{} visible elements", shown.len()),
            };
            facts.push(if hidden == 0 {
                redacted!("its `By` matches {}", visible)
            } else {
                redacted!("its `By` matches {}, and {} hidden", visible, hidden)
            });
        }
        let mut titles = page.flagged(Flags::SHOWN).filter(|element| element.is_usable()).flat_map(titles_of);
        if let Some((_, title)) = titles.find(|(holder, _)| *holder == Holder::Dialog) {
            facts
                .push(redacted!("the dialog {} is open", page.secrets.redact(title, Syntax::Prose).quoted()));
        }
        if page.status >= 400 {
            facts.push(redacted!("the server answered with status {}", page.status));
        } else if page.is_survey
            && !self.baseline.fingerprints.is_empty()
            && doubt_about_the_page(&self.question(), page) == Some(Why::ErrorPage)
        {
            facts.push("this looks like an error page".into());
        }
        facts
    }

    /// `offer` is the help that says how to take one.
    fn help(&self, look: &Look, missing: &Missing, offer: Option<String>) -> Vec<String> {
        let (name, is_wanted) = (&self.query.name, self.query.goal == Goal::Present);
        let first = match self.baseline.authority {
            _ if look.coverage == Coverage::Oversized => "test with less data on the page".into(),
            _ if look.coverage == Coverage::Overdue => "raise `.timeout(..)`, or test with less data on the page".into(),
            _ if missing.is_loading => "raise `.timeout(..)`, or list a busy marker that never ends in the `ignore` setting".into(),
            _ if missing.has_list => "if the page is right but slow, raise `.timeout(..)`".into(),
            Authority::Nobody if !is_wanted => {
                "absence cannot be told from a typing error until the control has been seen: locate it once while it is there, or add `.may_be_unseen()`".into()
            }
            Authority::Nobody if self.query.by.is_some() => "make the `By` match the control alone, or check that this is the right page".into(),
            Authority::Nobody if self.query.is_list() => format!("name its items with a `By`: locate!({}, By::Css(\"tbody tr\"))", quoted(name)),
            Authority::Nobody => format!("say which element it is with a selector, as in locate!({}, by::text(\"Save\"))", quoted(name)),
            Authority::By => "fix the `By`, or go back to the one that the snapshot was captured with".into(),
            Authority::Snapshot if is_wanted => "if the control should be on this page, the test has found a bug".into(),
            Authority::Snapshot => "absence needs the control's own page, or a test that has located it before it went".into(),
        };
        let mut help: Vec<String> = [first].into_iter().chain(offer).collect();
        if is_wanted && !missing.has_list && !ENVIRONMENT.ci && self.baseline.authority != Authority::By {
            help.push("to choose it with a click, run the test with SIMILO_PICK=1".into());
        }
        if self.baseline.authority == Authority::Nobody && look.has_frames {
            help.push("the page has frames; to locate in one, call `driver.enter_frame(..)` first".into());
        }
        let captured =
            Run::join(&self.ledger.project.output).ok().and_then(|run| self.snapshot.captured_at(&run));
        let own = self.ledger.with_usage(&self.snapshot, |usage| {
            usage.proposals.first().filter(|it| it.replaces.is_empty()).map(|it| it.place.clone())
        });
        if let Some(place) = own.or(captured).filter(|place| *place != self.query.site.place()) {
            help.push(format!("this run captured `{name}` at {place}; if that is another control, give each a name of its own"));
        }
        help
    }
}
