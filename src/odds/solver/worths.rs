//! What each node is worth at one beat: its chance to end safe. Equal vectors are kept once.

use super::budget::{Budget, Halt};
use super::graph::{Edge, Landing};
use super::nodes::{ABOARD, ABOARD_DROPPED, mix};
use super::vitality::{Vitality, add_scaled};

/// The place of the vector that is 0 at every total.
pub const WORTHLESS: u32 = 0;

#[derive(Default)]
pub struct Worths {
    /// By node: the worth of a single, and the place of a hale node's vector.
    pub singles: Vec<f64>,
    pub places: Vec<u32>,
    /// Vectors end to end, each for the totals `1..=width`. A higher total is worth what the last is.
    cells: Vec<f64>,
    pub width: usize,
    /// No vector changes past this total.
    pub varies_to: usize,
    /// Open addressing over the places, at most half full.
    slots: Vec<u32>,
}

impl Worths {
    pub fn new(nodes: usize, budget: &Budget) -> Result<Self, Halt> {
        let mut worths = Self::default();
        budget.pad(&mut worths.singles, nodes, 0.0)?;
        budget.pad(&mut worths.places, nodes, WORTHLESS)?;
        worths.singles[ABOARD as usize] = 1.0;
        worths.singles[ABOARD_DROPPED as usize] = 1.0;
        Ok(worths)
    }

    pub fn free(self, budget: &Budget) {
        budget.free(self.singles);
        budget.free(self.places);
        budget.free(self.cells);
        budget.free(self.slots);
    }

    /// Throws the vectors away, and makes ready for `most` new ones.
    pub fn renew(&mut self, width: usize, most: usize, budget: &Budget) -> Result<(), Halt> {
        (self.width, self.varies_to) = (width, 1);
        self.cells.clear();
        self.slots.clear();
        budget.pad(&mut self.cells, width, 0.0)?;
        budget.pad(&mut self.slots, (most * 2 + 2).next_power_of_two(), WORTHLESS)
    }

    pub fn vector(&self, place: u32) -> &[f64] {
        &self.cells[place as usize * self.width..][..self.width]
    }

    pub fn keep(&mut self, vector: &[f64], budget: &Budget) -> Result<u32, Halt> {
        let last = vector[self.width - 1];
        if last == 0.0 && vector.iter().all(|&worth| worth == 0.0) {
            return Ok(WORTHLESS);
        }
        let hash = vector
            .iter()
            .step_by(self.width / 6 + 1)
            .fold(mix(0, last.to_bits()), |hash, worth| mix(hash, worth.to_bits()));
        let mut slot = (hash >> (64 - self.slots.len().trailing_zeros())) as usize;
        while self.slots[slot] != WORTHLESS {
            if self.vector(self.slots[slot]) == vector {
                return Ok(self.slots[slot]);
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        let cells = self.cells.len();
        budget.reserve(&mut self.cells, cells + self.width)?;
        self.cells.extend_from_slice(vector);
        self.varies_to +=
            vector[self.varies_to - 1..].iter().rposition(|&worth| worth != last).map_or(0, |place| place + 1);
        self.slots[slot] = (cells / self.width) as u32;
        Ok(self.slots[slot])
    }

    /// All that an edge's worth takes from the node that it lands on. It is 0 if that node is worthless.
    #[inline]
    pub fn sign(&self, edge: &Edge) -> u64 {
        match edge.landing {
            Landing::Vector => self.places[edge.to as usize].into(),
            _ => self.singles[edge.to as usize].to_bits(),
        }
    }

    /// Sets `into` to the worth at each total of taking these edges to here.
    pub fn gather(&self, edges: &[Edge], vitality: &Vitality, into: &mut [f64], scratch: &mut Vec<f64>) {
        into.fill(0.0);
        for edge in edges.iter().filter(|edge| self.sign(edge) != 0) {
            if edge.toll.cut {
                scratch.clear();
                scratch.resize(into.len(), 0.0);
                self.add(edge, vitality, scratch);
                into.iter_mut().zip(&vitality.cut[1..]).for_each(|(worth, total)| *worth += scratch[total - 1]);
            } else {
                self.add(edge, vitality, into);
            }
        }
    }

    #[inline]
    fn add(&self, edge: &Edge, vitality: &Vitality, into: &mut [f64]) {
        let blow = edge.toll.blow.map(|(place, harm)| (&vitality.blows[usize::from(place)], harm));
        if edge.landing == Landing::Vector {
            let vector = self.vector(self.places[edge.to as usize]);
            for &(amount, chance) in blow.map_or(&[(0, 1.0)][..], |(blow, _)| &blow.amounts) {
                let Some(standing) = into.get_mut(amount..) else { break };
                add_with_tail(standing, chance * edge.chance, vector, vector[self.width - 1]);
            }
        } else {
            let (near, beyond) = blow.map_or((&[][..], 1.0), |(blow, harm)| blow.chances(harm, 1));
            add_with_tail(into, edge.chance * self.singles[edge.to as usize], near, beyond);
        }
    }
}

/// `into += scale * from`, where `from` goes on as `tail`.
#[inline]
fn add_with_tail(into: &mut [f64], scale: f64, from: &[f64], tail: f64) {
    add_scaled(into, scale, from);
    into.iter_mut().skip(from.len()).for_each(|worth| *worth += scale * tail);
}
