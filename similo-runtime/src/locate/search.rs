//! One search for a control: its query, its snapshot, and what to ask the page.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use thirtyfour::prelude::*;

use super::baseline::Baseline;
use super::builder::{Goal, Query};
use crate::browser::Direct;
use crate::context::{Ledger, TestContext};
use crate::fingerprint::Secrets;
use crate::page::{self, Look, Request, Session, Survey};
use crate::settings::{OnHeal, Pick, Project, Settings};
use crate::store::Snapshot;
use crate::{Error, Result};

pub struct Search<'a> {
    pub query: &'a Query,
    pub session: &'a Session,
    pub settings: &'a Settings,
    pub context: &'a TestContext,
    pub ledger: &'a Ledger,
    pub snapshot: Snapshot,
    pub baseline: Baseline,
    direct: Option<&'a Direct>,
}

impl<'a> Search<'a> {
    pub fn open(query: &'a Query, context: &'a TestContext) -> Result<Self> {
        let session = query.within.as_ref().map(WebElement::handle).or(query.session.as_ref()).or(context.session.get()).ok_or_else(|| {
        let help = "mark the test #[similo_test], or add `.on(&driver)`, which a thread of the test's own also needs";
        Error::setup(format!("`{}` has no browser to look in\n  --> {}\nhelp: {help}", query.name, query.site.place()))
    })?;
        let (settings, ledger) = (&*context.settings, &context.ledger);
        let project = Project::of(&query.site)?;
        // A helper crate keeps its locators in its own folder.
        let folder = if project.package == ledger.project.package {
            settings.locators.clone()
        } else {
            Settings::resolve(&project, &[])?.locators
        };
        let snapshot = Snapshot::named(&query.name, &folder, project)
            .map_err(|error| error.and(&format!("  --> {}", query.site.place())))?;
        let may_heal = !query.exact && settings.on_heal != OnHeal::Off;
        let baseline = Baseline::load(query, &snapshot, ledger, may_heal, settings.model.threshold)?;
        if let Some(text) = &query.containing {
            context.typing().note(text);
        }
        let is_own = context.session.get().is_some_and(|own| Arc::ptr_eq(own, session));
        let direct = context.direct.get().filter(|_| is_own).map(|direct| &**direct);
        Ok(Self { query, session, settings, context, ledger, snapshot, baseline, direct })
    }

    pub fn direct(&self) -> Option<&Direct> {
        self.direct
    }

    pub fn may_heal(&self) -> bool {
        !self.query.exact && self.settings.on_heal != OnHeal::Off
    }

    pub fn request(&self, survey: Survey) -> Request<'_> {
        Request {
            fingerprints: &self.baseline.fingerprints,
            survey,
            by: self.query.by.as_ref(),
            picked: None,
            direct: self.direct(),
            within: self.query.within.as_ref(),
            containing: self.query.containing.as_deref(),
            is_list: self.query.is_list(),
            may_lack: self.query.goal != Goal::Present
                && (self.query.containing.is_some() || self.query.position.is_some()),
            wants_all: self.query.all && self.query.containing.is_none(),
            ..Request::default()
        }
    }

    pub fn is_to_be_repicked(&self) -> bool {
        static REPICKED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
        matches!(&self.settings.pick, Pick::Named(name) if *name == self.query.name)
            && self.query.goal == Goal::Present
            && REPICKED.lock().unwrap_or_else(PoisonError::into_inner).insert(self.snapshot.path.clone())
    }

    pub async fn look(&self, request: Request<'_>) -> WebDriverResult<Look> {
        let _turn = self.ledger.frame_turns.read().await;
        let mut look = page::look(self.session, request, self.settings).await?;
        look.page.secrets = self.secrets();
        Ok(look)
    }

    pub fn secrets(&self) -> Arc<Secrets> {
        self.context.typing().secrets()
    }
}
