//! What each hurtable node is worth at one tick, in each row and at each total. Equal grids are kept once.

use std::ops::Range;

use super::blocks::{self, Block, EMPTY, LANES};
use super::budget::{Budget, Halt};
use super::distance_axis::Passage;
use super::hp_axis::HpAxis;
use super::index::{Index, mix};
use super::nodes::Id;
use super::shapes::{Edge, HpChange, Landing, Shape};
use super::tolerance::Tolerance;
use super::worths::Worths;

/// The place of the grid that is 0 throughout.
pub const WORTHLESS: u32 = 0;
/// Marks a key that is a node, whose rows are in the worths.
const BY_NODE: u64 = 1 << 63;

#[derive(Default)]
pub struct Values {
    /// By node: the place of a hurtable one's grid.
    pub places: Vec<u32>,
    /// Where each grid starts in `cells`, and then where the last one ends. A later row is worth what the last is.
    starts: Vec<u32>,
    cells: Vec<Block>,
    /// The totals that a row has. No lower one comes up, and a higher one is worth what the last is.
    pub blocks: Range<usize>,
    /// No row changes past this total.
    pub varies_to: usize,
    index: Index,
}

#[derive(Default)]
pub struct Scratch {
    padded: Vec<f64>,
    uncut: Vec<Block>,
}

impl Values {
    pub fn new(nodes: usize, blocks: Range<usize>, budget: &Budget) -> Result<Self, Halt> {
        let mut values = Self::default();
        budget.pad(&mut values.places, nodes, WORTHLESS)?;
        values.renew(blocks, budget)?;
        Ok(values)
    }

    pub fn free(self, budget: &Budget) {
        budget.free(self.places);
        budget.free(self.starts);
        budget.free(self.cells);
        self.index.free(budget);
    }

    /// Throws the grids away.
    pub fn renew(&mut self, blocks: Range<usize>, budget: &Budget) -> Result<(), Halt> {
        self.cells.clear();
        self.starts.clear();
        self.index.clear();
        budget.pad(&mut self.cells, blocks.len(), EMPTY)?;
        [0, blocks.len() as u32].into_iter().try_for_each(|start| budget.push(&mut self.starts, start))?;
        (self.varies_to, self.blocks) = ((blocks.start * LANES).max(1), blocks);
        Ok(())
    }

    #[inline]
    fn grid(&self, place: u32) -> &[Block] {
        &self.cells[self.starts[place as usize] as usize..self.starts[place as usize + 1] as usize]
    }

    #[inline(always)]
    pub fn keep(&mut self, mut grid: &[Block], tolerance: Tolerance, budget: &Budget) -> Result<u32, Halt> {
        let width = self.blocks.len();
        let last = &grid[grid.len() - width..];
        while grid.len() > width && tolerance.all_same(&grid[grid.len() - 2 * width..][..width], last) {
            grid = &grid[..grid.len() - width];
        }
        let sum = blocks::sum_all(grid);
        if sum == 0.0 {
            return Ok(WORTHLESS);
        }
        // Only one grid is kept under each hash. If that of its grade is another, it may still have an exact twin.
        let zeros = last.as_flattened().iter().take_while(|&&worth| worth == 0.0).count();
        let mut free = None;
        for word in [tolerance.grade(sum, grid.len() * LANES), sum.to_bits()] {
            let hash = mix(mix(0, (grid.len() << 12 | zeros) as u64), word);
            match self.index.find(hash, |_| true) {
                Some(known) if tolerance.all_same(self.grid(known), grid) => return Ok(known),
                Some(_) => {}
                None => {
                    free = Some(hash);
                    break;
                }
            }
        }
        let (place, end) = (self.starts.len() - 1, self.cells.len() + grid.len());
        budget.reserve(&mut self.cells, end)?;
        self.cells.extend_from_slice(grid);
        budget.push(&mut self.starts, end as u32)?;
        for row in grid.chunks_exact(width).map(<[Block]>::as_flattened) {
            let higher = &row[self.varies_to - self.blocks.start * LANES..];
            let varies = higher.iter().rposition(|&worth| !tolerance.same(worth, row[row.len() - 1]));
            self.varies_to += varies.map_or(0, |place| place + 1);
        }
        free.map_or(Ok(place as u32), |hash| self.index.add(hash, place, budget))
    }
}

/// The tick after the one being worked out, whose rows have the totals of `blocks`.
pub struct Later<'l> {
    pub values: &'l Values,
    pub worths: &'l Worths,
    pub hp_axis: &'l HpAxis,
    pub blocks: Range<usize>,
}

impl Later<'_> {
    /// Stands for the value of an edge's target: a grid's place, a number's bits or a node. 0 if it is worthless.
    #[inline]
    pub fn key(&self, edge: &Edge, to: Id) -> u64 {
        match edge.landing {
            Landing::Vector => self.values.places[to as usize].into(),
            _ if edge.passage.to.is_some() && self.worths.rows(to) > 1 => BY_NODE | u64::from(to),
            _ => self.worths.last[to as usize][1].to_bits(),
        }
    }

    /// How many rows the target with this key tells apart.
    pub fn rows(&self, edge: &Edge, key: u64) -> usize {
        match edge.landing {
            Landing::Vector => self.values.grid(key as u32).len() / self.values.blocks.len(),
            _ if key & BY_NODE != 0 => self.worths.rows(key as Id),
            _ => 1,
        }
    }

    /// The rows that take only plain edges, if each action has at most two of those.
    #[inline]
    pub fn plain_rows(&self, shape: &Shape, keys: &[u64]) -> Option<PlainRows<'_>> {
        let none = Source { chance: 0.0, grid: self.values.grid(WORTHLESS), passage: Passage::default() };
        let (mut plain, mut counts) = (PlainRows { first: 0, sources: [[none; 2]; 2] }, [0; 2]);
        for (place, (edge, &key)) in shape.edges.iter().zip(keys).enumerate().filter(|&(_, (_, &key))| key != 0) {
            let (Edge { chance, passage, .. }, action) = (*edge, usize::from(place >= shape.planned));
            plain.first = plain.first.max(passage.from as usize + usize::from(passage.alone));
            if passage.alone {
                continue;
            } else if edge.landing != Landing::Vector || edge.hp_change != HpChange::default() {
                return None;
            }
            *plain.sources[action].get_mut(counts[action])? =
                Source { chance, grid: self.values.grid(key as u32), passage };
            counts[action] += 1;
        }
        (self.values.blocks == self.blocks).then_some(plain)
    }

    /// Sets `into` to the worth of taking these edges to nodes with these keys, in this many rows.
    #[inline(always)]
    pub fn gather(&self, edges: &[Edge], keys: &[u64], rows: usize, into: &mut [Block], scratch: &mut Scratch) {
        let width = self.blocks.len();
        into.fill(EMPTY);
        for (edge, &key) in edges.iter().zip(keys).filter(|&(_, &key)| key != 0) {
            let rows = edge.passage.taken_by(0..rows);
            let Some(into) = into.get_mut(rows.start * width..rows.end * width) else { continue };
            if edge.hp_change.cut {
                scratch.uncut.clear();
                scratch.uncut.resize(into.len(), EMPTY);
                self.add(edge, key, &mut scratch.uncut, &mut scratch.padded);
                for (into, uncut) in into.chunks_exact_mut(width).zip(scratch.uncut.chunks_exact(width)) {
                    for (worth, &total) in into.as_flattened_mut().iter_mut().zip(&self.hp_axis.cut) {
                        *worth += uncut.as_flattened()[total];
                    }
                }
            } else {
                self.add(edge, key, into, &mut scratch.padded);
            }
        }
        if self.blocks.start == 0 {
            into.iter_mut().step_by(width).for_each(|block| block[0] = 0.0);
        }
    }

    /// `into` is the rows that take the edge.
    #[inline(always)]
    fn add(&self, edge: &Edge, key: u64, mut into: &mut [Block], padded: &mut Vec<f64>) {
        let hit = edge.hp_change.hit.map(|(place, harm)| (&self.hp_axis.hits[usize::from(place)], harm));
        let (first, width) = (edge.passage.to.unwrap_or(0) as usize, self.blocks.len());
        if edge.landing != Landing::Vector {
            let (near, beyond) = hit.map_or((&[][..], 1.0), |(hit, harm)| hit.chances(harm));
            let near = near.get(self.blocks.start..).unwrap_or(&[]);
            for (into, row) in into.chunks_exact_mut(width).zip(first..) {
                let worth = if key & BY_NODE == 0 { f64::from_bits(key) } else { self.worths.at(key as Id, row)[1] };
                let (low, high) = into.split_at_mut(near.len().min(width));
                blocks::add_scaled(low, edge.chance * worth, near);
                blocks::add_flat(high, edge.chance * worth * beyond);
            }
            return;
        }
        let (grid, held) = (self.values.grid(key as u32), &self.values.blocks);
        let (mut rows, last) = (grid.get(first * held.len()..).unwrap_or(&[]), &grid[grid.len() - held.len()..]);
        if hit.is_none() && *held == self.blocks {
            blocks::add_scaled(into, edge.chance, rows);
            let done = rows.len().min(into.len());
            (into, rows) = (&mut into[done..], &[]);
        }
        while let Some(into) = into.split_off_mut(..width) {
            let (row, skipped) = (rows.split_off(..held.len()).unwrap_or(last), self.blocks.start - held.start);
            let (unhit, top) = (hit.map_or(edge.chance, |_| edge.spared), row[row.len() - 1][LANES - 1]);
            if unhit > 0.0 {
                let shared = row.get(skipped..).unwrap_or(&[]);
                blocks::add_scaled(into, unhit, shared);
                blocks::add_flat(&mut into[shared.len()..], unhit * top);
            }
            if let Some((hit, _)) = hit {
                hit.weigh(row, skipped, edge.chance, into, padded);
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Source<'s> {
    chance: f64,
    grid: &'s [Block],
    passage: Passage,
}

/// Rows whose edges leave the hit points as they are. Nearly all rows are such, so they are weighed in one sweep.
pub struct PlainRows<'s> {
    pub first: usize,
    /// For swimming, and for doffing.
    sources: [[Source<'s>; 2]; 2],
}

impl PlainRows<'_> {
    /// Fills in the worths, and the bits of the totals that doff, from row `first` on.
    #[inline(always)]
    pub fn weigh(&self, width: usize, tolerance: Tolerance, into: &mut [Block], bits: &mut [u8]) {
        let [[a, b], [c, d]] = &self.sources;
        let rows = into.chunks_exact_mut(width).zip(bits.chunks_exact_mut(width));
        for ((into, bits), row) in rows.zip(self.first..) {
            let (from_a, from_b, from_c, from_d) =
                (a.row(row, width), b.row(row, width), c.row(row, width), d.row(row, width));
            for block in 0..width {
                let mut swim = blocks::blend(a.chance, &from_a[block], b.chance, &from_b[block]);
                let doff = blocks::blend(c.chance, &from_c[block], d.chance, &from_d[block]);
                bits[block] = tolerance.choose(&mut swim, &doff);
                into[block] = swim;
            }
        }
    }
}

impl Source<'_> {
    #[inline(always)]
    fn row(&self, row: usize, width: usize) -> &[Block] {
        &self.grid[(self.passage.lands(row).unwrap_or(0) * width).min(self.grid.len() - width)..][..width]
    }
}
