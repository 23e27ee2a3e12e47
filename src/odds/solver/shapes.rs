//! A row of edges, apart from the nodes that they lead to. A great many rows have the same shape.

use std::ops::Range;

use super::budget::{Budget, Halt};
use super::distance_axis::Passage;
use super::hp_axis::HpAxis;
use super::index::{Index, mix};
use super::masses::Pair;
use super::nodes::Kind;
use crate::rules::Harm;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landing {
    /// At 0 hit points, or dead.
    Down,
    /// Up, and with no more need of its hit points.
    Single,
    /// On a hurtable node, with its vector.
    Vector,
    /// It has woken, and its turn goes on from that node within the same tick.
    Woken,
}

/// What an edge from a hurtable node does to the hit points, in this order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HpChange {
    pub cut: bool,
    /// A place in `HpAxis::hits`. The edge is taken only by the totals that come to this harm.
    pub hit: Option<(u8, Harm)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    /// Before `hp_change` has picked the totals that take it.
    pub chance: f64,
    /// Beside `chance`: that of coming to the same vector without the hit.
    pub spared: f64,
    /// At 1 hit point, where whoever has woken stays.
    pub chance_at_1: f64,
    pub hp_change: HpChange,
    pub landing: Landing,
    pub passage: Passage,
}

impl Edge {
    /// With more hit points than any damage takes, and with 1.
    #[inline]
    pub fn chances(&self) -> Pair {
        let borne = self.hp_change.hit.is_none_or(|(_, harm)| harm == Harm::Borne);
        [if borne { self.chance + self.spared } else { 0.0 }, self.chance_at_1]
    }

    /// Takes in another edge to the same node, if one edge can stand for both.
    #[inline]
    pub fn join(&mut self, other: &Self) -> bool {
        if (self.landing, self.passage, self.hp_change.cut) != (other.landing, other.passage, other.hp_change.cut) {
            return false;
        }
        match (self.hp_change.hit, other.hp_change.hit) {
            (own, its) if own == its => self.chance += other.chance,
            (Some(_), None) if self.landing == Landing::Vector => self.spared += other.chance,
            (None, Some(_)) if self.landing == Landing::Vector => {
                (self.spared, self.chance, self.hp_change) = (self.chance, other.chance, other.hp_change)
            }
            _ => return false,
        }
        self.chance_at_1 += other.chance_at_1;
        true
    }
}

#[derive(PartialEq)]
pub struct Shape {
    /// Of the node that it leaves.
    pub kind: Kind,
    /// The base of that node, if it is in open water.
    pub base: Option<u32>,
    /// Those of its plan, then those of doffing where `best` may choose it.
    pub edges: Vec<Edge>,
    pub planned: usize,
}

impl Shape {
    #[inline]
    pub fn chooses(&self) -> bool {
        self.planned < self.edges.len()
    }

    /// How many rows its node has within this many strides of open water.
    #[inline]
    pub fn rows(&self, strides: usize) -> usize {
        self.base.map_or(1, |base| strides.saturating_sub(base as usize).max(1))
    }

    pub fn most_damage(&self, hp_axis: &HpAxis) -> usize {
        let hits = self.edges.iter().filter_map(|edge| edge.hp_change.hit);
        hits.map(|(hit, _)| hp_axis.hits[usize::from(hit)].most()).max().unwrap_or(0)
    }

    /// The places in `edges` of one action's.
    #[inline]
    pub fn action(&self, doffs: bool) -> Range<usize> {
        if doffs { self.planned..self.edges.len() } else { 0..self.planned }
    }
}

#[derive(Default)]
pub struct Shapes {
    pub all: Vec<Shape>,
    index: Index,
}

impl Shapes {
    #[inline]
    pub fn number(&mut self, shape: &Shape, budget: &Budget) -> Result<u32, Halt> {
        let word = |edge: &Edge| {
            edge.chance.to_bits()
                ^ edge.chance_at_1.to_bits() >> 1
                ^ edge.landing as u64
                ^ u64::from(edge.passage.to.unwrap_or(0)) << 2
        };
        let hash = shape.edges.iter().map(word).fold(mix(shape.kind as u64, shape.base.map_or(0, u64::from)), mix);
        if let Some(known) = self.index.find(hash, |number| self.all[number] == *shape) {
            return Ok(known);
        }
        budget.charge(size_of_val(&shape.edges[..]))?;
        budget.push(&mut self.all, Shape { edges: shape.edges.clone(), ..*shape })?;
        self.index.add(hash, self.all.len() - 1, budget)
    }
}
