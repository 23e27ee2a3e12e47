//! Keeps a small sample of the choices that `best` makes, weighted by their chances.

use super::fit;
use super::observation::Observation;
use super::words::Words;

/// A long solve is mostly choices less likely than this, which never change the words.
const TOO_RARE: f64 = 1e-10;

/// One choice, and the chance that it stands for.
#[derive(Clone, Copy)]
pub struct Turn {
    pub seen: Observation,
    pub doffs: bool,
    pub chance: f64,
}

/// Several unlikely turns in a row are kept as the last of them, with the chance of them all.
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

#[derive(Default)]
pub struct Sampler {
    /// By whether it has begun to doff, and then by whether it doffs.
    samples: [[Sample; 2]; 2],
    doffing: f64,
}

impl Sampler {
    /// `observe` gives `None` for a turn in which the words have no say.
    #[inline]
    pub fn record(&mut self, begun: bool, observe: impl FnOnce() -> Option<Observation>, doffs: bool, chance: f64) {
        self.doffing += if doffs { chance } else { 0.0 };
        let sample = &mut self.samples[usize::from(begun)][usize::from(doffs)];
        if chance >= TOO_RARE
            && let Some(chance) = sample.weigh(chance)
            && let Some(seen) = observe()
        {
            sample.keep(Turn { seen, doffs, chance });
        }
    }

    /// How many turns the plan expects to doff.
    pub fn doffing(&self) -> f64 {
        self.doffing
    }

    /// Beginning is one turn and going on is many, so each is fitted by itself.
    pub fn words(self, begun: bool) -> Words {
        let [begin, go_on] = self.samples.map(|[swims, doffs]| fit::reasons([swims.turns, doffs.turns].concat()));
        // One who never begins has nothing to go on with.
        if begin.is_empty() && !begun { Words::default() } else { Words { begin, go_on } }
    }
}
