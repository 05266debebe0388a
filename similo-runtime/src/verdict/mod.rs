//! Decides which element is the stored control, or that none is. It knows no browser, file or clock.

mod capture;
mod confidence;
mod contradiction;
mod evidence;
mod home;
mod judge;
mod landmarks;
mod list;
mod look_alikes;
mod own_words;
mod recognise;
mod records;
mod stability;
mod wording;

pub use capture::{capture, capture_list};
pub use confidence::{Calibration, FACTORS};
pub use contradiction::{Objection, objection};
pub use evidence::Evidence;
pub use home::home_of;
pub use judge::{Assessment, Contender, Judge};
pub use list::{ListVerdict, list_around, recognise_list, selected_items};
pub use recognise::{has_strayed, recognise};

use crate::fingerprint::Element;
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
        }
    }
}

pub enum Verdict<'a> {
    /// The control is there, with the identity of this form.
    Unchanged { element: Element<'a>, form: usize },
    /// The first contender is the control, and was this form.
    Healed { assessment: Assessment<'a>, form: usize },
    /// Something may be the control.
    Doubtful { assessment: Assessment<'a>, form: usize },
    /// Nothing is.
    Absent { assessment: Assessment<'a>, form: usize },
}
