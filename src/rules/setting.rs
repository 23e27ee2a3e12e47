//! All that a turn needs to know beyond the creature's own state.

use super::{Plan, Rounds, RuleSet, Sea, Sheet, Support};

#[derive(Clone, Copy, Debug)]
pub struct Setting<'a> {
    pub rules: &'a RuleSet,
    pub sea: &'a Sea,
    pub sheet: &'a Sheet,
    pub support: Support,
    pub moment: Moment,
}

/// The little that a turn needs to know of the time. Turns with equal moments behave alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Moment {
    /// One bit for each cold band that calls for a save in this turn.
    pub cold_bands: u16,
    /// The plan's dive is not over yet.
    pub diving: bool,
}

impl Moment {
    /// `wet` counts the creature's rounds in the water, this one included.
    pub fn of(rules: &RuleSet, plan: Plan, round: Rounds, wet: Rounds) -> Self {
        Self { cold_bands: rules.cold_bands_due(wet), diving: matches!(plan, Plan::Dive(dive) if round <= dive.until) }
    }
}
