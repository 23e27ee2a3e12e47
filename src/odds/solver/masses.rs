//! The masses that need no vector of hit points: two numbers for each row of a node.

use std::ops::Range;

use super::budget::{Budget, Halt};
use super::nodes::{ENDS, Id};
use super::shapes::{Edge, Landing};

/// Of those who have never dropped, whose hit points are the common ones or do not matter; and of those who have,
/// who are at 0 or 1 hit points for good.
pub type Pair = [f64; 2];

pub const NOTHING: Pair = [0.0; 2];

#[inline]
pub fn plus(one: Pair, other: Pair) -> Pair {
    [one[0] + other[0], one[1] + other[1]]
}

#[inline]
pub fn times(one: Pair, other: Pair) -> Pair {
    [one[0] * other[0], one[1] * other[1]]
}

#[inline]
pub fn sum(pairs: &[Pair]) -> Pair {
    let (fours, rest) = pairs.as_chunks::<4>();
    let fours = fours.iter().map(|&[a, b, c, d]| plus(plus(a, b), plus(c, d)));
    fours.chain(rest.iter().copied()).fold(NOTHING, plus)
}

/// The rows of a node in open water. Those outside `rows` hold nothing.
#[derive(Clone, Default)]
pub struct Strip {
    pub rows: Range<usize>,
    pub cells: Vec<Pair>,
}

/// Some rows of a node, on their way along its edges.
#[derive(Clone, Copy)]
pub struct Moving<'m> {
    pub first_row: usize,
    pub cells: &'m [Pair],
    pub total: Pair,
}

#[derive(Default)]
pub struct Masses {
    /// By node: the sum of its rows.
    pub totals: Vec<Pair>,
    /// By node, as far as the last in open water.
    pub strips: Vec<Strip>,
    /// The nodes in the water that have any, by whether they are conscious: those in open water, and the others.
    pub live: [[Vec<Id>; 2]; 2],
}

impl Masses {
    pub fn is_over(&self) -> bool {
        self.live.as_flattened().iter().all(Vec::is_empty)
    }

    /// To a node that is not in open water.
    #[inline]
    pub fn add(&mut self, to: Id, conscious: bool, mass: Pair, budget: &Budget) -> Result<(), Halt> {
        let held = &mut self.totals[to as usize];
        if held[0] + held[1] == 0.0 && mass[0] + mass[1] > 0.0 && to >= ENDS {
            budget.push(&mut self.live[usize::from(conscious)][1], to)?;
        }
        *held = plus(*held, mass);
        Ok(())
    }

    /// Adds the rows that take an edge to its target, each times `chances`.
    #[inline(always)]
    pub fn receive(&mut self, from: Moving, edge: &Edge, to: Id, chances: Pair, budget: &Budget) -> Result<(), Halt> {
        let rows = edge.passage.taken_by(from.first_row..from.first_row + from.cells.len());
        if rows.is_empty() {
            return Ok(());
        }
        let cells = &from.cells[rows.start - from.first_row..][..rows.len()];
        let down = edge.landing == Landing::Down;
        let mass = times(if cells.len() == from.cells.len() { from.total } else { sum(cells) }, chances);
        let mass = if down { [0.0, mass[0] + mass[1]] } else { mass };
        match edge.passage.lands(rows.start) {
            None => self.add(to, !down, mass, budget),
            Some(_) if mass == NOTHING => Ok(()),
            Some(row) => {
                let into = self.open(to, !down, row..row + cells.len(), mass, budget)?.iter_mut().zip(cells);
                if down {
                    into.for_each(|(into, from)| into[1] += from[0] * chances[0] + from[1] * chances[1]);
                } else {
                    into.for_each(|(into, &from)| *into = plus(*into, times(from, chances)));
                }
                Ok(())
            }
        }
    }

    /// These rows of a node in open water, to which `mass` is about to be added.
    fn open(
        &mut self,
        to: Id,
        conscious: bool,
        rows: Range<usize>,
        mass: Pair,
        budget: &Budget,
    ) -> Result<&mut [Pair], Halt> {
        budget.pad(&mut self.strips, to as usize + 1, Strip::default())?;
        let (strip, total) = (&mut self.strips[to as usize], &mut self.totals[to as usize]);
        if strip.rows.is_empty() {
            budget.push(&mut self.live[usize::from(conscious)][0], to)?;
            strip.rows = rows.clone();
        }
        strip.rows = strip.rows.start.min(rows.start)..strip.rows.end.max(rows.end);
        *total = plus(*total, mass);
        budget.pad(&mut strip.cells, rows.end, NOTHING)?;
        Ok(&mut strip.cells[rows])
    }

    pub fn free(mut self, budget: &Budget) {
        self.strips.drain(..).for_each(|strip| budget.free(strip.cells));
        self.live.into_iter().flatten().for_each(|live| budget.free(live));
        budget.free(self.strips);
        budget.free(self.totals);
    }
}
