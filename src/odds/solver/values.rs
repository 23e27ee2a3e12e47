//! What each node is worth at one tick: its chance to end safe. Equal vectors are kept once.

use super::blocks::{self, Block, EMPTY, LANES};
use super::budget::{Budget, Halt};
use super::hp_axis::HpAxis;
use super::index::{Index, mix};
use super::nodes::{ABOARD, Id};
use super::shapes::{Edge, Landing};

/// The place of the vector that is 0 at every total.
pub const WORTHLESS: u32 = 0;

#[derive(Default)]
pub struct Values {
    /// By node: its worth at 1 hit point, or at any if it is not hurtable.
    pub singles: Vec<f64>,
    /// By node: the place of a hurtable one's vector.
    pub places: Vec<u32>,
    /// Vectors end to end, each `width` blocks long. A higher total is worth what the last is.
    cells: Vec<Block>,
    pub width: usize,
    /// No vector changes past this total.
    pub varies_to: usize,
    index: Index,
}

#[derive(Default)]
pub struct Scratch {
    padded: Vec<f64>,
    uncut: Vec<Block>,
}

impl Values {
    pub fn new(nodes: usize, budget: &Budget) -> Result<Self, Halt> {
        let mut values = Self::default();
        budget.pad(&mut values.singles, nodes, 0.0)?;
        budget.pad(&mut values.places, nodes, WORTHLESS)?;
        values.singles[ABOARD as usize] = 1.0;
        values.renew(1, budget)?;
        Ok(values)
    }

    pub fn free(self, budget: &Budget) {
        budget.free(self.singles);
        budget.free(self.places);
        budget.free(self.cells);
        self.index.free(budget);
    }

    /// Throws the vectors away.
    pub fn renew(&mut self, width: usize, budget: &Budget) -> Result<(), Halt> {
        (self.width, self.varies_to) = (width, 1);
        self.cells.clear();
        self.index.clear();
        budget.pad(&mut self.cells, width, EMPTY)
    }

    /// Lengthens every vector by repeating its last total.
    pub fn widen(&mut self, width: usize, budget: &Budget) -> Result<(), Halt> {
        let (old, vectors) = (std::mem::replace(&mut self.width, width), self.cells.len());
        budget.pad(&mut self.cells, vectors / old * width, EMPTY)?;
        for place in (0..vectors / old).rev().filter(|_| width > old) {
            budget.spend(1)?;
            self.cells.copy_within(place * old..(place + 1) * old, place * width);
            let (held, new) = self.cells[place * width..][..width].split_at_mut(old);
            new.fill([held[old - 1][LANES - 1]; LANES]);
        }
        Ok(())
    }

    #[inline]
    pub fn vector(&self, place: u32) -> &[Block] {
        &self.cells[place as usize * self.width..][..self.width]
    }

    pub fn keep(&mut self, vector: &[Block], budget: &Budget) -> Result<u32, Halt> {
        let hash = vector.iter().fold(0, |hash, block| mix(hash, blocks::sum(block).to_bits()));
        let totals = vector.as_flattened();
        if hash == 0 && totals.iter().all(|&worth| worth == 0.0) {
            return Ok(WORTHLESS);
        }
        if let Some(known) = self.index.find(hash, |place| self.vector(place as u32) == vector) {
            return Ok(known);
        }
        let cells = self.cells.len();
        budget.reserve(&mut self.cells, cells + self.width)?;
        self.cells.extend_from_slice(vector);
        let varies = totals[self.varies_to..].iter().rposition(|&worth| worth != totals[totals.len() - 1]);
        self.varies_to += varies.map_or(0, |place| place + 1);
        self.index.add(hash, cells / self.width, budget)
    }

    /// Stands for the value of an edge's target: a vector's place, or a number's bits. 0 if the target is worthless.
    #[inline]
    pub fn key(&self, edge: &Edge, to: Id) -> u64 {
        match edge.landing {
            Landing::Vector => self.places[to as usize].into(),
            _ => self.singles[to as usize].to_bits(),
        }
    }

    /// Sets `into` to the worth at each total of taking these edges to nodes with these keys.
    pub fn gather(&self, edges: &[Edge], keys: &[u64], hp_axis: &HpAxis, into: &mut [Block], scratch: &mut Scratch) {
        into.fill(EMPTY);
        for (edge, &key) in edges.iter().zip(keys).filter(|&(_, &key)| key != 0) {
            if edge.hp_change.cut {
                scratch.uncut.clear();
                scratch.uncut.resize(into.len(), EMPTY);
                self.add(edge, key, hp_axis, &mut scratch.uncut, &mut scratch.padded);
                for (worth, &total) in into.as_flattened_mut().iter_mut().zip(&hp_axis.cut) {
                    *worth += scratch.uncut.as_flattened()[total];
                }
            } else {
                self.add(edge, key, hp_axis, into, &mut scratch.padded);
            }
        }
        into[0][0] = 0.0;
    }

    #[inline]
    fn add(&self, edge: &Edge, key: u64, hp_axis: &HpAxis, into: &mut [Block], padded: &mut Vec<f64>) {
        let hit = edge.hp_change.hit.map(|(place, harm)| (&hp_axis.hits[usize::from(place)], harm));
        match (edge.landing, hit) {
            (Landing::Vector, None) => blocks::add_scaled(into, edge.chance, self.vector(key as u32)),
            (Landing::Vector, Some((hit, _))) => hit.weigh(self.vector(key as u32), edge.chance, into, padded),
            _ => {
                let (near, beyond) = hit.map_or((&[][..], 1.0), |(hit, harm)| hit.chances(harm));
                let (worth, (low, high)) =
                    (edge.chance * f64::from_bits(key), into.split_at_mut(near.len().min(into.len())));
                blocks::add_scaled(low, worth, near);
                blocks::add_flat(high, worth * beyond);
            }
        }
    }
}
