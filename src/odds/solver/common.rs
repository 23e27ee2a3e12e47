//! The hit points that most of the mass has in common.
//!
//! The fall and the cold strike everyone alike, wherever they are and whatever they have rolled. So until something
//! else strikes, one spread of totals serves for every node, and a node needs only a number to scale it by.

use super::blocks::{self, Block, EMPTY, LANES};
use super::hp_axis::HpAxis;
use super::shapes::{Edge, Landing};
use crate::rules::Harm;

/// A place in `HpAxis::hits`, and the share of the mass that it misses.
#[derive(Clone, Copy)]
struct Blow {
    hit: u8,
    spared: f64,
}

impl Blow {
    fn of(edge: &Edge) -> Option<Self> {
        edge.hp_change.hit.map(|(hit, _)| Self { hit, spared: edge.spared / (edge.spared + edge.chance) })
    }

    /// But for rounding.
    fn is(self, other: Self) -> bool {
        self.hit == other.hit && (self.spared - other.spared).abs() <= self.spared * 4.0 * f64::EPSILON
    }
}

pub struct Common {
    /// The chance of each total from block `low` on. They sum to 1.
    pub low: usize,
    pub cells: Vec<Block>,
    /// What strikes them in this tick.
    blow: Option<Blow>,
    /// By hit: the share of them that comes to each harm, once it has been asked for.
    shares: Vec<Option<[f64; 3]>>,
}

impl Common {
    pub fn at(total: usize) -> Self {
        let block = std::array::from_fn(|lane| f64::from(lane == total % LANES));
        Self { low: total / LANES, cells: vec![block], blow: None, shares: Vec::new() }
    }

    /// Has them change in this tick as they do along the likeliest of these edges.
    pub fn follow(&mut self, edges: &[Edge]) {
        let kept = edges.iter().filter(|edge| edge.landing == Landing::Vector && !edge.hp_change.cut);
        let likeliest = kept.max_by(|one, other| (one.chance + one.spared).total_cmp(&(other.chance + other.spared)));
        self.blow = likeliest.and_then(Blow::of);
    }

    /// The share of a mass that takes this edge. `None` if it arrives with other hit points than the common ones.
    #[inline]
    pub fn chance(&mut self, edge: &Edge, hp_axis: &HpAxis) -> Option<f64> {
        match edge.hp_change.hit {
            _ if edge.hp_change.cut => None,
            None => (self.blow.is_none() || edge.landing != Landing::Vector).then_some(edge.chance),
            Some((hit, harm)) => (edge.landing != Landing::Vector || self.blow?.is(Blow::of(edge)?))
                .then(|| edge.spared + edge.chance * self.share(hit, harm, hp_axis)),
        }
    }

    fn share(&mut self, hit: u8, harm: Harm, hp_axis: &HpAxis) -> f64 {
        self.shares.resize(hp_axis.hits.len(), None);
        let (known, hit) = (&mut self.shares[usize::from(hit)], &hp_axis.hits[usize::from(hit)]);
        let share = |harm| hit.share(harm, self.low, &self.cells);
        known.get_or_insert_with(|| [Harm::Borne, Harm::Down, Harm::Killed].map(share))[harm as usize]
    }

    pub fn end_tick(&mut self, hp_axis: &HpAxis) {
        let Some(Blow { hit, spared }) = self.blow.take() else { return };
        let (hit, high) = (&hp_axis.hits[usize::from(hit)], self.low + self.cells.len());
        let lowered = hit.lowers(self.low..high);
        let (mut struck, mut cells) = (vec![EMPTY; lowered.len()], vec![EMPTY; high - lowered.start]);
        if !struck.is_empty() {
            hit.strike(self.low, &self.cells, &mut struck, &mut Vec::new());
        }
        blocks::add_scaled(&mut cells, 1.0 - spared, &struck);
        blocks::add_scaled(&mut cells[self.low - lowered.start..], spared, &self.cells);
        // If nobody is left standing, no mass has them any more.
        let standing = blocks::sum_all(&cells);
        if standing > 0.0 {
            cells.as_flattened_mut().iter_mut().for_each(|chance| *chance /= standing);
            (self.low, self.cells) = (lowered.start, cells);
            self.shares.clear();
        }
    }
}
