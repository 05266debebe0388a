//! Decides which element is the stored control, or that none is. It knows no browser, file or clock.

mod absence;
mod capture;
mod changed;
mod confidence;
mod containing;
mod contest;
mod evidence;
mod home;
mod judge;
mod landmarks;
mod list;
mod look_alikes;
mod objection;
mod opposites;
mod own_words;
mod question;
mod records;
mod stability;
mod unchanged;
mod wording;

pub use absence::doubt_about_the_page;
pub use capture::{capture, capture_list, learnt};
pub use confidence::{Calibration, FACTORS};
pub use containing::{NoItem, items_containing};
pub use contest::{Assessment, Contender, Matcher};
pub use evidence::Evidence;
pub use judge::judge;
pub use list::list_around;
pub use objection::{Objection, RULES};
pub use question::{Change, Question, Standing, Verdict, Why, Witness};
pub use unchanged::{is_on, selected};

use crate::matching::{Naming, Profile, Weights};

const DEFAULT_THRESHOLD: f32 = 0.8;

/// Everything that settings can change about a verdict.
#[derive(Clone, PartialEq, Debug)]
pub struct Model {
    /// Chooses the best candidate.
    pub ranking: Weights,
    /// Judges that candidate, whichever profile chose it.
    pub checking: Weights,
    pub calibration: Calibration,
    /// Chooses the element that a name describes.
    pub naming: Naming,
    /// The confidence that a heal needs.
    pub threshold: f32,
    /// One of the `RULES` to do without, so that the benchmark can tell what it is worth.
    pub without: Option<&'static str>,
}

impl Default for Model {
    fn default() -> Self {
        let weights = Profile::Default.weights();
        Self {
            ranking: weights.clone(),
            checking: weights,
            calibration: Calibration::default(),
            naming: Naming::default(),
            threshold: DEFAULT_THRESHOLD,
            without: None,
        }
    }
}
