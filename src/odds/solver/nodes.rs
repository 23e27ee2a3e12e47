//! The states that the solver has met, each numbered once.

use super::budget::{Budget, Halt};
use crate::rules::{Life, State};

pub type Id = u32;

/// What is known of a node's hit points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Track {
    /// It has never dropped, and has a vector with a place for each total.
    Hale,
    /// It has never dropped and nothing can damage it, so one number will do.
    Unharmed,
    /// It has been at 0, and so is at 0 or 1 for good.
    Dropped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    pub state: State,
    pub track: Track,
    /// The place in the list of first actions of the one that it has yet to take.
    pub owes: Option<u8>,
}

impl Node {
    fn hash(&self) -> u64 {
        let state = &self.state;
        let pair = |low: u32, high: u32| u64::from(low) | u64::from(high) << 32;
        let small = [
            state.life as u8 | (self.track as u8) << 2 | (state.armor as u8) << 4,
            state.doff_failures,
            state.exhaustion,
            state.successes,
            state.failures,
            state.acclimated,
            state.deepest_band,
            self.owes.unwrap_or(u8::MAX),
        ];
        let words =
            [pair(state.depth, state.distance), pair(state.breath_used, state.doff_left), u64::from_le_bytes(small)];
        words.into_iter().fold(state.pressure_clock.into(), mix)
    }
}

/// One step of a hash whose high bits are its best.
#[inline]
pub fn mix(hash: u64, word: u64) -> u64 {
    (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// Whoever dies or gets aboard ends in one of the first nodes.
pub const DEAD: Id = 0;
pub const ABOARD: Id = 1;
pub const ABOARD_DROPPED: Id = 2;
pub const ENDS: usize = 3;

pub struct Nodes {
    pub all: Vec<Node>,
    /// Open addressing, at most half full. No end is in it, so 0 marks an empty slot.
    slots: Vec<Id>,
}

impl Nodes {
    pub fn new(any: State, budget: &Budget) -> Result<Self, Halt> {
        let mut nodes = Self { all: Vec::new(), slots: Vec::new() };
        let (dead, aboard) = (State { life: Life::Dead, ..any }, State { life: Life::Conscious, aboard: true, ..any });
        for (state, track) in [(dead, Track::Dropped), (aboard, Track::Unharmed), (aboard, Track::Dropped)] {
            nodes.add_apart(Node { state, track, owes: None }, budget)?;
        }
        budget.pad(&mut nodes.slots, 256, 0)?;
        Ok(nodes)
    }

    /// Numbers a node that no look-up will find.
    pub fn add_apart(&mut self, node: Node, budget: &Budget) -> Result<Id, Halt> {
        budget.push(&mut self.all, node)?;
        Ok(self.all.len() as Id - 1)
    }

    /// The slot that holds this node, or else the one where it belongs.
    #[inline]
    fn slot(&self, node: &Node) -> usize {
        let mut slot = (node.hash() >> (64 - self.slots.len().trailing_zeros())) as usize;
        while self.slots[slot] != 0 && self.all[self.slots[slot] as usize] != *node {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    pub fn find(&self, node: &Node) -> Option<Id> {
        Some(self.slots[self.slot(node)]).filter(|&id| id != 0)
    }

    pub fn number(&mut self, node: Node, budget: &Budget) -> Result<Id, Halt> {
        let slot = self.slot(&node);
        if self.slots[slot] != 0 {
            return Ok(self.slots[slot]);
        }
        let id = self.add_apart(node, budget)?;
        self.slots[slot] = id;
        if self.all.len() * 2 > self.slots.len() {
            self.spread_out(budget)?;
        }
        Ok(id)
    }

    #[cold]
    fn spread_out(&mut self, budget: &Budget) -> Result<(), Halt> {
        let old = std::mem::take(&mut self.slots);
        budget.pad(&mut self.slots, (self.all.len() * 4).next_power_of_two(), 0)?;
        for &id in old.iter().filter(|&&id| id != 0) {
            let slot = self.slot(&self.all[id as usize]);
            self.slots[slot] = id;
        }
        budget.free(old);
        Ok(())
    }
}
