//! How `locate!` finds its test. A task-local would not reach spawned tasks, so each of the test's threads knows it.

mod ledger;

use std::cell::RefCell;
use std::sync::{Arc, OnceLock};

use tokio::runtime::Runtime;

use crate::Result;
use crate::browser::{Direct, Events, Lease, Typing};
use crate::page::Session;
use crate::settings::{Project, Settings};
use crate::site::Site;
use crate::steps::Steps;
pub use ledger::Ledger;

thread_local! {
    static CURRENT: RefCell<Option<Arc<TestContext>>> = const { RefCell::new(None) };
    static STANDALONE: RefCell<Option<Arc<TestContext>>> = const { RefCell::new(None) };
}

pub struct TestContext {
    pub ledger: Ledger,
    pub settings: Arc<Settings>,
    pub session: OnceLock<Session>,
    /// What its browser says that its pages are doing.
    pub events: OnceLock<Arc<Events>>,
    /// A quicker way to that session's page.
    pub direct: OnceLock<Arc<Direct>>,
    pub steps: OnceLock<Arc<Steps>>,
    /// There is one pointer and one keyboard, so actions take turns.
    pub input_turn: tokio::sync::Mutex<()>,
    /// What the test has typed or given to `containing`.
    typing: OnceLock<Arc<Typing>>,
}

impl TestContext {
    pub fn new(ledger: Ledger, settings: Arc<Settings>) -> Arc<Self> {
        Arc::new(Self {
            ledger,
            settings,
            session: OnceLock::new(),
            events: OnceLock::new(),
            steps: OnceLock::new(),
            input_turn: Default::default(),
            direct: OnceLock::new(),
            typing: OnceLock::new(),
        })
    }

    pub fn current() -> Option<Arc<Self>> {
        CURRENT.with_borrow(Clone::clone)
    }

    /// For a test that is not a `#[similo_test]`. libtest gives each test a thread, named after it.
    pub fn standalone(site: &Site) -> Result<Arc<Self>> {
        if let Some(context) = STANDALONE.with_borrow(Clone::clone) {
            return Ok(context);
        }
        let project = Project::of(site)?;
        let settings = Settings::resolve(&project, &[])?;
        let test = format!("{}::{}", site.file, std::thread::current().name().unwrap_or_default());
        let context = Self::new(Ledger::new(&test, project, &settings), settings.into());
        STANDALONE.set(Some(context.clone()));
        Ok(context)
    }

    pub fn typing(&self) -> &Typing {
        self.typing.get_or_init(Arc::default)
    }

    /// Like the runtime of `#[tokio::test]`.
    pub fn runtime(self: &Arc<Self>) -> std::io::Result<Runtime> {
        let context = self.clone();
        self.settings
            .runtime()
            .enable_all()
            .on_thread_start(move || CURRENT.set(Some(context.clone())))
            .build()
    }

    /// `work` must not unwind.
    pub fn enter<T>(self: &Arc<Self>, lease: &Lease, work: impl FnOnce() -> T) -> T {
        self.session.get_or_init(|| lease.driver.handle().clone());
        self.steps.get_or_init(|| lease.steps.clone());
        self.typing.get_or_init(|| lease.typing());
        if let Some(events) = lease.events() {
            self.events.get_or_init(|| events);
        }
        if let Some(direct) = lease.direct() {
            self.direct.get_or_init(|| direct);
        }
        CURRENT.set(Some(self.clone()));
        let result = work();
        CURRENT.set(None);
        result
    }
}
