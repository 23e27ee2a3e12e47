//! The masses of those who have never dropped and have hit points of their own: a vector for each row of a node.

use std::ops::Range;

use super::blocks::{self, Block, EMPTY, LANES};
use super::budget::{Budget, Halt};
use super::choices::Choice;
use super::common::Common;
use super::hp_axis::{Hit, HpAxis};
use super::masses::Moving;
use super::nodes::{Id, Nodes};

/// The rows and the blocks of totals in which a node has any mass.
#[derive(Clone, Copy)]
pub struct Run {
    pub node: Id,
    first_row: u32,
    end_row: u32,
    low: u32,
    high: u32,
    /// The place in `Runs::cells` of its first block, and how far it is from one row to the next.
    start: u32,
    stride: u32,
    pub mass: f64,
}

impl Run {
    #[inline]
    pub fn rows(&self) -> Range<usize> {
        self.first_row as usize..self.end_row as usize
    }

    #[inline]
    pub fn blocks(&self) -> Range<usize> {
        self.low as usize..self.high as usize
    }

    #[inline]
    fn cells(&self, row: usize) -> Range<usize> {
        let start = self.start as usize + (row - self.first_row as usize) * self.stride as usize;
        start..start + self.blocks().len()
    }

    /// Only some of it, though with the same `mass`.
    #[inline]
    pub fn within(self, rows: Range<usize>, blocks: Range<usize>) -> Self {
        let start = (self.cells(rows.start).start + blocks.start - self.low as usize) as u32;
        let (low, high) = (blocks.start as u32, blocks.end as u32);
        Self { first_row: rows.start as u32, end_row: rows.end as u32, low, high, start, ..self }
    }
}

#[derive(Default)]
pub struct Runs {
    pub all: Vec<Run>,
    cells: Vec<Block>,
    scratch: Vec<f64>,
}

impl Runs {
    #[inline]
    pub fn row(&self, run: Run, row: usize) -> &[Block] {
        &self.cells[run.cells(row)]
    }

    #[inline]
    pub fn sum(&self, run: Run) -> f64 {
        run.rows().fold(0.0, |sum, row| sum + blocks::sum_all(self.row(run, row)))
    }

    /// A run with no mass yet, after all the others.
    #[inline]
    fn lay(&mut self, node: Id, rows: Range<usize>, blocks: Range<usize>, budget: &Budget) -> Result<Run, Halt> {
        let (start, cells) = (self.cells.len(), rows.len() * blocks.len());
        budget.spend(cells / 32)?;
        budget.pad(&mut self.cells, start + cells, EMPTY)?;
        let (first_row, end_row, low, high) =
            (rows.start as u32, rows.end as u32, blocks.start as u32, blocks.end as u32);
        Ok(Run { node, first_row, end_row, low, high, start: start as u32, stride: high - low, mass: 0.0 })
    }

    /// A new run with the rows of an old one. `fill` is given each row's number, old cells and new cells.
    #[inline]
    fn derive(
        &mut self,
        run: Run,
        blocks: Range<usize>,
        budget: &Budget,
        mut fill: impl FnMut(usize, &mut [Block], &mut [Block], &mut Vec<f64>),
    ) -> Result<Run, Halt> {
        let made = self.lay(run.node, run.rows(), blocks, budget)?;
        let (old, new) = self.cells.split_at_mut(made.start as usize);
        for (row, new) in run.rows().zip(new.chunks_exact_mut(made.blocks().len().max(1))) {
            fill(row, &mut old[run.cells(row)], new, &mut self.scratch);
        }
        Ok(Run { mass: blocks::sum_all(new), ..made })
    }

    /// Writes out the common hit points for those of a node who have never dropped.
    pub fn spell_out(&mut self, node: Id, from: Moving, common: &Common, budget: &Budget) -> Result<Run, Halt> {
        let (rows, blocks) = (from.first_row..from.first_row + from.cells.len(), common.cells.len());
        let run = self.lay(node, rows, common.low..common.low + blocks, budget)?;
        for (into, mass) in self.cells[run.start as usize..].chunks_exact_mut(blocks).zip(from.cells) {
            blocks::add_scaled(into, mass[0], &common.cells);
        }
        Ok(Run { mass: from.total[0], ..run })
    }

    /// All the rows of a run, as the one row of another node.
    pub fn gathered(&mut self, run: Run, node: Id, budget: &Budget) -> Result<Run, Halt> {
        let made = self.lay(node, 0..1, run.blocks(), budget)?;
        let (old, new) = self.cells.split_at_mut(made.start as usize);
        run.rows().for_each(|row| blocks::add_scaled(new, 1.0, &old[run.cells(row)]));
        Ok(Run { mass: blocks::sum_all(new), ..made })
    }

    /// Parts a run into those who swim, who stay in its cells, and those who doff.
    pub fn part(&mut self, run: Run, choice: Choice, budget: &Budget) -> Result<[Run; 2], Halt> {
        let doffing = self.derive(run, run.blocks(), budget, |row, swim, doff, _| {
            for ((swim, doff), block) in swim.iter_mut().zip(doff).zip(run.blocks()) {
                match choice.block(row, block) {
                    0 => {}
                    u8::MAX => std::mem::swap(swim, doff),
                    bits => {
                        *doff = std::array::from_fn(|lane| swim[lane] * f64::from(bits >> lane & 1));
                        *swim = std::array::from_fn(|lane| swim[lane] - doff[lane]);
                    }
                }
            }
        })?;
        Ok([Run { mass: self.sum(run), ..run }, doffing].map(|run| self.trimmed(run, |mass| mass == 0.0)))
    }

    /// A run without those rows and blocks at its edges whose mass `goes`.
    #[inline]
    pub fn trimmed(&self, run: Run, mut goes: impl FnMut(f64) -> bool) -> Run {
        let (mut rows, mut blocks, mut lost) = (run.rows(), run.blocks(), 0.0);
        let mut goes = |mass| goes(mass).then(|| lost += mass).is_some();
        while rows.len() > 1 && goes(blocks::sum_all(self.row(run, rows.start))) {
            rows.start += 1;
        }
        while rows.len() > 1 && goes(blocks::sum_all(self.row(run, rows.end - 1))) {
            rows.end -= 1;
        }
        let first = run.cells(rows.start).start;
        let cell = |row: usize, block: usize| {
            blocks::sum(&self.cells[first + row * run.stride as usize + (block - run.low as usize)])
        };
        let column = |block| (0..rows.len()).fold(0.0, |sum, row| sum + cell(row, block));
        while blocks.len() > 1 && goes(column(blocks.start)) {
            blocks.start += 1;
        }
        while blocks.len() > 1 && goes(column(blocks.end - 1)) {
            blocks.end -= 1;
        }
        Run { mass: (run.mass - lost).max(0.0), ..run.within(rows, blocks) }
    }

    /// Moves the mass of every block above `last` to the highest total of that one.
    pub fn capped(&mut self, run: Run, last: usize) -> Run {
        for row in run.rows() {
            let (kept, above) = self.cells[run.cells(row)].split_at_mut(last + 1 - run.low as usize);
            kept[kept.len() - 1][LANES - 1] += blocks::sum_all(above);
        }
        run.within(run.rows(), run.low as usize..last + 1)
    }

    /// A copy of a run, after exhaustion has cut the maximum.
    pub fn cut(&mut self, run: Run, hp_axis: &HpAxis, budget: &Budget) -> Result<Run, Halt> {
        let totals = &hp_axis.cut[run.blocks().start * LANES..run.blocks().end * LANES];
        let low = totals[0] / LANES;
        self.derive(run, low..totals[totals.len() - 1] / LANES + 1, budget, |_, old, new, _| {
            for (total, mass) in totals.iter().zip(old.as_flattened()) {
                new.as_flattened_mut()[total - low * LANES] += mass;
            }
        })
    }

    /// What is left standing of a run after a hit.
    pub fn struck(&mut self, run: Run, hit: &Hit, budget: &Budget) -> Result<Run, Halt> {
        budget.spend(run.rows().len() * run.blocks().len() * hit.most() / 256)?;
        let strike = |_, old: &mut [Block], new: &mut [Block], scratch: &mut Vec<f64>| {
            hit.strike(run.blocks().start, old, new, scratch)
        };
        self.derive(run, hit.lowers(run.blocks()), budget, strike)
    }

    pub fn clear(&mut self) {
        self.all.clear();
        self.cells.clear();
    }

    pub fn free(self, budget: &Budget) {
        budget.free(self.all);
        budget.free(self.cells);
    }
}

/// A run of this tick, to be added to one of the next.
struct Transfer {
    run: Run,
    /// The row that its first comes to. `None` puts them all in row 0.
    to_row: Option<u32>,
    /// The place of the one before it that goes to the same node.
    earlier: Option<u32>,
    chance: f64,
}

/// The runs of the next tick. First it finds how large each must be, so that all fit end to end, and then fills them.
#[derive(Default)]
pub struct Arrivals {
    runs: Vec<(Run, Option<u32>)>,
    /// By node: its place in `runs`, if the run there is its own.
    pub places: Vec<u32>,
    transfers: Vec<Transfer>,
}

impl Arrivals {
    #[inline]
    pub fn send(&mut self, run: Run, to: Id, to_row: Option<usize>, chance: f64, budget: &Budget) -> Result<(), Halt> {
        let (mass, to_row) = (run.mass * chance, to_row.map(|row| row as u32));
        if mass == 0.0 {
            return Ok(());
        }
        let (first_row, end_row) = to_row.map_or((0, 1), |row| (row, row + run.end_row - run.first_row));
        let (place, this) = (&mut self.places[to as usize], Some(self.transfers.len() as u32));
        let earlier = match self.runs.get_mut(*place as usize).filter(|(next, _)| next.node == to) {
            Some((next, latest)) => {
                (next.first_row, next.end_row) = (next.first_row.min(first_row), next.end_row.max(end_row));
                (next.low, next.high, next.mass) = (next.low.min(run.low), next.high.max(run.high), next.mass + mass);
                std::mem::replace(latest, this)
            }
            None => {
                *place = self.runs.len() as u32;
                budget.push(&mut self.runs, (Run { node: to, first_row, end_row, mass, ..run }, this))?;
                None
            }
        };
        budget.push(&mut self.transfers, Transfer { run, to_row, earlier, chance })
    }

    /// Puts large runs that draw on the same ones next to each other, so that those are fetched from memory once.
    pub fn sort(&mut self, nodes: &Nodes) {
        if self.runs.iter().map(|(run, _)| run.rows().len()).sum::<usize>() > 4 * self.runs.len() {
            self.runs.sort_by_cached_key(|(run, _)| {
                let state = nodes.get(run.node).state;
                (state.exhaustion, state.breath_used, state.doff_left, state.depth)
            });
        }
    }

    /// Each is filled as soon as it is laid, while it is in the nearest cache.
    #[inline(always)]
    pub fn land(&mut self, from: &Runs, into: &mut Runs, budget: &Budget) -> Result<(), Halt> {
        into.clear();
        for (size, mut latest) in self.runs.drain(..) {
            let next = into.lay(size.node, size.rows(), size.blocks(), budget)?;
            while let Some(&Transfer { run, to_row, earlier, chance }) = latest.map(|at| &self.transfers[at as usize]) {
                let first = next.cells(to_row.unwrap_or(0) as usize).start + (run.low - next.low) as usize;
                let stride = to_row.map_or(0, |_| next.stride as usize);
                for (place, row) in run.rows().enumerate() {
                    blocks::add_scaled(&mut into.cells[first + place * stride..], chance, from.row(run, row));
                }
                latest = earlier;
            }
            budget.push(&mut into.all, Run { mass: size.mass, ..next })?;
        }
        self.transfers.clear();
        Ok(())
    }

    pub fn free(self, budget: &Budget) {
        budget.free(self.runs);
        budget.free(self.places);
        budget.free(self.transfers);
    }
}
