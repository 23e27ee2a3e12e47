//! Hears the choices that `best` makes, and keeps a small sample with the same weight.

use super::fit;
use super::seen::Seen;
use super::words::Words;
use crate::odds::Situation;
use crate::odds::solver::Forget;
use crate::rules::{Rounds, State};

/// A long solve is mostly choices less likely than this, whose states are slow to fetch and move no word.
const UNHEARD: f64 = 1e-10;

/// One choice, and the chance that it stands for.
#[derive(Clone, Copy)]
pub struct Turn {
    pub seen: Seen,
    pub doffs: bool,
    pub chance: f64,
}

/// Turns, of which a run of unlikely ones is carried by the last.
#[derive(Default)]
struct Sample {
    turns: Vec<Turn>,
    least: f64,
    carried: f64,
}

impl Sample {
    const MOST: usize = 256;

    /// The chance that a turn stands for, if it is to be kept.
    fn weigh(&mut self, chance: f64) -> Option<f64> {
        self.carried += chance;
        (self.carried >= self.least).then(|| std::mem::take(&mut self.carried))
    }

    fn keep(&mut self, turn: Turn) {
        self.turns.push(turn);
        if self.turns.len() == Self::MOST {
            let turns = std::mem::take(&mut self.turns);
            self.least = turns.iter().map(|turn| turn.chance).sum::<f64>() / (Self::MOST / 2) as f64;
            self.turns =
                turns.into_iter().filter_map(|turn| Some(Turn { chance: self.weigh(turn.chance)?, ..turn })).collect();
        }
    }
}

pub struct Witness<'a> {
    situation: &'a Situation,
    forget: &'a Forget,
    /// By whether it has begun to doff, and then by whether it doffs.
    samples: [[Sample; 2]; 2],
    doffing: f64,
}

impl<'a> Witness<'a> {
    pub fn new(situation: &'a Situation, forget: &'a Forget) -> Self {
        Self { situation, forget, samples: Default::default(), doffing: 0.0 }
    }

    #[inline]
    pub fn hear(&mut self, round: Rounds, state: impl FnOnce() -> State, doffs: bool, chance: f64) {
        self.doffing += if doffs { chance } else { 0.0 };
        if chance < UNHEARD {
            return;
        }
        let state = &state();
        let sample = &mut self.samples[usize::from(state.doff_left > 0)][usize::from(doffs)];
        if let Some(chance) = sample.weigh(chance)
            && let Some(seen) = Seen::of(self.situation, self.forget, round, state)
        {
            sample.keep(Turn { seen, doffs, chance });
        }
    }

    /// How many turns the plan expects to doff.
    pub fn doffing(&self) -> f64 {
        self.doffing
    }

    /// Beginning is one turn and going on is many, so each is fitted by itself.
    pub fn words(self) -> Words {
        let [begin, go_on] = self.samples.map(|[swims, doffs]| fit::reasons([swims.turns, doffs.turns].concat()));
        // One who never begins has nothing to go on with.
        if begin.is_empty() && self.situation.state.doff_left == 0 { Words::default() } else { Words { begin, go_on } }
    }
}
