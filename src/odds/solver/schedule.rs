//! Time, cut into ticks. Ticks that behave alike share a phase, and so share their transitions.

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
pub struct Tick {
    pub round: Rounds,
    pub part: Part,
    /// Counts from 0, in order of first use.
    pub phase: u32,
}

impl Tick {
    pub fn setting(self, situation: &Situation) -> Setting<'_> {
        let mut at = situation.setting(self.round);
        if self.part != Part::Cold {
            at.moment.cold_bands = 0;
        }
        at
    }
}

pub fn ticks(situation: &Situation, forget: &Forget, budget: &Budget) -> Result<Vec<Tick>, Halt> {
    let mut ticks = Vec::new();
    let mut latest: [Option<Tick>; 3] = [None; 3];
    let mut phases = 0;
    let mut add = |round, part| {
        let mut tick = Tick { round, part, phase: phases };
        let at = tick.setting(situation);
        let alike = |earlier: &Tick| {
            let then = earlier.setting(situation);
            std::ptr::eq(then.sheet, at.sheet) && then.moment == at.moment
        };
        match latest[part as usize].filter(alike) {
            Some(earlier) => tick.phase = earlier.phase,
            None => phases += 1,
        }
        latest[part as usize] = Some(tick);
        budget.push(&mut ticks, tick)
    };
    for round in situation.round..=situation.last_round() {
        let opening = round == situation.round;
        add(round, if opening { Part::Opening } else { Part::Turn })?;
        let whole_turn = !opening || situation.entry.is_none() && situation.state.step.before_cold();
        if whole_turn && forget.cold_matters() && situation.setting(round).moment.cold_bands > 0 {
            add(round, Part::Cold)?;
        }
    }
    Ok(ticks)
}
