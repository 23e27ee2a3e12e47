//! Time, cut into beats. Beats that behave alike share a leg, and so share their transitions.

use super::budget::{Budget, Halt};
use super::forget::Forget;
use crate::odds::Situation;
use crate::rules::{Rounds, Setting};

/// A part of a round. Each deals damage at most once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The entry, or what is left of a turn under way.
    Opening,
    /// A turn up to its cold step.
    Turn,
    /// The cold step, in the rounds that have one.
    Cold,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Beat {
    pub round: Rounds,
    pub part: Part,
    /// Counts from 0, in order of first use.
    pub leg: u32,
}

impl Beat {
    pub fn setting(self, situation: &Situation) -> Setting<'_> {
        let mut at = situation.setting(self.round);
        if self.part != Part::Cold {
            at.moment.cold_bands = 0;
        }
        at
    }
}

pub fn beats(situation: &Situation, forget: &Forget, budget: &Budget) -> Result<Vec<Beat>, Halt> {
    let mut beats = Vec::new();
    let mut latest: [Option<Beat>; 3] = [None; 3];
    let mut legs = 0;
    let mut add = |round, part| {
        let mut beat = Beat { round, part, leg: legs };
        let at = beat.setting(situation);
        let alike = |earlier: &Beat| {
            let then = earlier.setting(situation);
            std::ptr::eq(then.sheet, at.sheet) && then.moment == at.moment
        };
        match latest[part as usize].filter(alike) {
            Some(earlier) => beat.leg = earlier.leg,
            None => legs += 1,
        }
        latest[part as usize] = Some(beat);
        budget.push(&mut beats, beat)
    };
    for round in situation.round..=situation.last_round() {
        let opening = round == situation.round;
        add(round, if opening { Part::Opening } else { Part::Turn })?;
        let whole_turn = !opening || situation.entry.is_none() && situation.state.step.before_cold();
        if whole_turn && forget.cold_matters() && situation.setting(round).moment.cold_bands > 0 {
            add(round, Part::Cold)?;
        }
    }
    Ok(beats)
}
