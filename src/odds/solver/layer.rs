//! Where the mass is between two ticks.

use std::ops::Range;

use super::blocks::{self, Block, EMPTY, LANES};
use super::budget::{Budget, Halt};
use super::choices::Choice;
use super::hp_axis::{Hit, HpAxis};
use super::nodes::{ENDS, Id};
use super::shapes::Landing;

/// A node's mass of those who have never dropped, or of those who have, where one number will do.
#[derive(Clone, Copy)]
pub struct Single(u32);

impl Single {
    #[inline]
    pub fn new(node: Id, dropped: bool) -> Self {
        Self(node * 2 + u32::from(dropped))
    }

    pub fn node(self) -> Id {
        self.0 / 2
    }

    pub fn dropped(self) -> bool {
        self.0 % 2 == 1
    }

    pub fn place(self) -> usize {
        self.0 as usize
    }
}

/// A hurtable node's masses of those who have never dropped: `cells[start..]` holds the blocks `low..high`.
#[derive(Clone, Copy)]
pub struct Run {
    pub node: Id,
    pub low: usize,
    pub high: usize,
    pub start: usize,
    pub mass: f64,
}

impl Run {
    #[inline]
    pub fn cells(&self) -> Range<usize> {
        self.start..self.start + (self.high - self.low)
    }
}

#[derive(Default)]
pub struct Layer {
    /// By the place of each [`Single`].
    pub masses: Vec<f64>,
    /// The singles in the water that have any: the unconscious, and the conscious.
    pub singles: [Vec<Single>; 2],
    pub runs: Vec<Run>,
    pub cells: Vec<Block>,
    scratch: Vec<f64>,
}

impl Layer {
    /// The places in `masses` of those who are dead or aboard.
    pub const ENDED: Range<usize> = 0..ENDS as usize * 2;

    pub fn is_over(&self) -> bool {
        self.runs.is_empty() && self.singles.iter().all(Vec::is_empty)
    }

    #[inline]
    pub fn add(&mut self, to: Id, dropped: bool, landing: Landing, mass: f64, budget: &Budget) -> Result<(), Halt> {
        let single = Single::new(to, dropped || landing == Landing::Down);
        let held = &mut self.masses[single.place()];
        if *held == 0.0 && mass > 0.0 && to >= ENDS {
            budget.push(&mut self.singles[usize::from(landing != Landing::Down)], single)?;
        }
        *held += mass;
        Ok(())
    }

    /// A run with no mass yet, after all the others.
    #[inline]
    pub fn lay(&mut self, node: Id, blocks: Range<usize>, budget: &Budget) -> Result<Run, Halt> {
        let run = Run { node, low: blocks.start, high: blocks.end, start: self.cells.len(), mass: 0.0 };
        budget.pad(&mut self.cells, run.cells().end, EMPTY)?;
        Ok(run)
    }

    /// A copy of a run, without the totals that do not choose so.
    pub fn chosen(&mut self, run: Run, choice: Choice, doffs: bool, budget: &Budget) -> Result<Run, Halt> {
        let part = self.lay(run.node, run.low..run.high, budget)?;
        let (old, new) = self.cells.split_at_mut(part.start);
        for ((into, from), total) in
            new.as_flattened_mut().iter_mut().zip(old[run.cells()].as_flattened()).zip(run.low * LANES..)
        {
            *into = if choice.doffs(total) == doffs { *from } else { 0.0 };
        }
        Ok(Run { mass: blocks::sum_all(new), ..part })
    }

    /// A copy of a run, after exhaustion has cut the maximum.
    pub fn cut(&mut self, run: Run, hp_axis: &HpAxis, budget: &Budget) -> Result<Run, Halt> {
        let totals = &hp_axis.cut[run.low * LANES..run.high * LANES];
        let cut = self.lay(run.node, totals[0] / LANES..totals[totals.len() - 1] / LANES + 1, budget)?;
        let (old, new) = self.cells.split_at_mut(cut.start);
        for (total, mass) in totals.iter().zip(old[run.cells()].as_flattened()) {
            new.as_flattened_mut()[total - cut.low * LANES] += mass;
        }
        Ok(Run { mass: run.mass, ..cut })
    }

    /// What is left standing of a run after a hit.
    pub fn struck(&mut self, run: Run, hit: &Hit, budget: &Budget) -> Result<Run, Halt> {
        let struck = self.lay(run.node, hit.lowers(run.low..run.high), budget)?;
        let (old, new) = self.cells.split_at_mut(struck.start);
        if !new.is_empty() {
            budget.spend(new.len() * hit.most() / 256)?;
            hit.strike(run.low, &old[run.cells()], new, &mut self.scratch);
        }
        Ok(Run { mass: blocks::sum_all(new), ..struck })
    }

    pub fn free(self, budget: &Budget) {
        budget.free(self.masses);
        self.singles.into_iter().for_each(|singles| budget.free(singles));
        budget.free(self.runs);
        budget.free(self.cells);
    }
}
