//! Time, cut into ticks. Ticks that behave alike share a phase, and so share their transitions.

use super::budget::{Budget, Halt};
use super::forget::Forget;
use crate::odds::Situation;
use crate::rules::{Rounds, Setting, Step};

/// A part of a round. Each deals damage at most once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The entry, or what is left of a turn under way.
    Opening,
    /// The line thrown to those who are awake, so that they choose their action knowing how it fell.
    Line,
    /// A turn up to its cold step.
    Turn,
    /// The cold step, in the rounds that have one.
    Cold,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tick {
    pub round: Rounds,
    pub part: Part,
    /// The ship and the water move after it.
    pub drifts: bool,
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
    let mut latest: [[Option<Tick>; 2]; 4] = [[None; 2]; 4];
    let mut phases = 0;
    let mut add = |round, part, drifts| {
        let mut tick = Tick { round, part, drifts, phase: phases };
        let at = tick.setting(situation);
        let alike = |earlier: &Tick| {
            let then = earlier.setting(situation);
            std::ptr::eq(then.sheet, at.sheet) && then.moment == at.moment
        };
        let latest = &mut latest[part as usize][usize::from(drifts)];
        match latest.filter(alike) {
            Some(earlier) => tick.phase = earlier.phase,
            None => phases += 1,
        }
        *latest = Some(tick);
        budget.push(&mut ticks, tick)
    };
    for round in situation.round..=situation.last_round() {
        let (opening, at) = (round == situation.round, situation.setting(round));
        let throws = if opening { opens_with_a_throw(situation) } else { at.moment.line };
        if throws {
            add(round, Part::Line, false)?;
        }
        let whole_turn = !opening || situation.entry.is_none() && situation.state.step.before_cold();
        let chills = whole_turn && forget.cold_matters() && at.moment.cold_bands > 0;
        // Where the order makes no difference the drift goes before the cold, so that every turn has the same rows.
        let (drifts, late) = (situation.drifts_in(round), chills && forget.cold_alters_drift(&at));
        add(round, if opening && !throws { Part::Opening } else { Part::Turn }, drifts && !late)?;
        if chills {
            add(round, Part::Cold, drifts && late)?;
        }
    }
    Ok(ticks)
}

fn opens_with_a_throw(situation: &Situation) -> bool {
    let mut state = situation.state;
    state.resume(&situation.setting(situation.round), &mut ());
    state.step == Step::LineThrow
}
