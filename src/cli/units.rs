//! `--metric`, which holds for all that the program prints.

use std::borrow::Cow;
use std::sync::OnceLock;

use crate::files::metric::{self, Units};
use crate::rules::Scene;

static UNITS: OnceLock<Units> = OnceLock::new();
/// The scene's names that have a measure in them.
static OWN_WORDS: OnceLock<Vec<String>> = OnceLock::new();

pub fn choose(units: Units) {
    UNITS.get_or_init(|| units);
}

pub fn chosen() -> Units {
    UNITS.get().copied().unwrap_or(Units::Feet)
}

/// Keeps what the user wrote from being put into metric.
pub fn note_own(scene: &Scene) {
    let words = metric::own_words(scene).filter(|words| metric::has_a_measure(words));
    OWN_WORDS.get_or_init(|| words.map(str::to_owned).collect());
}

pub fn shown(text: &str) -> Cow<'_, str> {
    match chosen() {
        Units::Feet => text.into(),
        Units::Metric => metric::in_metric(text, OWN_WORDS.get().map_or(&[], Vec::as_slice)).into(),
    }
}
