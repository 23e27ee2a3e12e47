//! A row of edges, apart from the nodes that they lead to. A great many rows have the same shape.

use std::ops::Range;

use super::budget::{Budget, Halt};
use super::index::{Index, mix};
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
    /// At 1 hit point, where whoever has woken stays.
    pub chance_at_1: f64,
    pub hp_change: HpChange,
    pub landing: Landing,
}

#[derive(PartialEq)]
pub struct Shape {
    /// Of the node that it leaves.
    pub kind: Kind,
    /// Those of its plan, then those of doffing where `best` may choose it.
    pub edges: Vec<Edge>,
    pub planned: usize,
}

impl Shape {
    #[inline]
    pub fn chooses(&self) -> bool {
        self.planned < self.edges.len()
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
        let word = |edge: &Edge| edge.chance.to_bits() ^ edge.chance_at_1.to_bits() >> 1 ^ edge.landing as u64;
        let hash = shape.edges.iter().map(word).fold(shape.kind as u64, mix);
        if let Some(known) = self.index.find(hash, |number| self.all[number] == *shape) {
            return Ok(known);
        }
        budget.charge(size_of_val(&shape.edges[..]))?;
        budget.push(&mut self.all, Shape { edges: shape.edges.clone(), ..*shape })?;
        self.index.add(hash, self.all.len() - 1, budget)
    }
}
