//! Rules out a scene that misses the target, for much less than its odds would cost.

use rustc_hash::FxHashMap;

use crate::odds::{Effort, Situation, Unsolved, solve};
use crate::rules::{Outcome, Scene};

pub struct Screen {
    target: f64,
    dies: FxHashMap<Situation, f64>,
    /// The creatures' places, with the one that last spoiled a scene first.
    order: Vec<usize>,
}

impl Screen {
    pub fn new(target: f64) -> Self {
        Self { target, dies: FxHashMap::default(), order: Vec::new() }
    }

    pub fn passes(&mut self, scene: &Scene, effort: Effort) -> Result<bool, Unsolved> {
        self.order.extend(self.order.len()..scene.creatures.len());
        let mut all_live = 1.0;
        for (rank, &place) in self.order.iter().enumerate() {
            let situation = Situation::at_start(scene, &scene.creatures[place]);
            if !self.dies.contains_key(&situation) {
                let dies = match solve(&situation, &[], effort) {
                    Ok(odds) => odds[0].outcomes()[Outcome::Dead],
                    Err(Unsolved::TooBig(_)) => 1.0,
                    Err(why) => return Err(why),
                };
                self.dies.insert(situation.clone(), dies);
            }
            all_live *= 1.0 - self.dies[&situation];
            if 1.0 - all_live > self.target {
                self.order[..=rank].rotate_right(1);
                return Ok(false);
            }
        }
        Ok(true)
    }
}
