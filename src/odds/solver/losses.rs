//! The mass that is let go as too small to matter. No tick makes mass, so no chance is off by more than its sum.

use super::graph::Graph;
use super::nodes::Id;
use super::schedule::Tick;

pub struct Losses {
    most: f64,
    pub sum: f64,
    /// What `sum` may come to by the end of this tick.
    allowed: f64,
    /// The mass under which something is let go in this tick.
    slight: f64,
    /// All that was under `slight` in this tick, whether or not the allowance covered it.
    offered: f64,
    /// How many times `slight` has lately been offered in a tick.
    load: f64,
    /// The outcomes that lost mass might have come to, which are not to be called impossible.
    pub unseen: [bool; 5],
    /// By node: `unseen` has its prospects.
    pub noted: Vec<bool>,
}

impl Losses {
    pub fn up_to(most: f64) -> Self {
        let (unseen, noted) = Default::default();
        Self { most, sum: 0.0, allowed: 0.0, slight: 0.0, offered: 0.0, load: 0.0, unseen, noted }
    }

    /// Sets the bar so that the allowance covers all that is under it. A higher one would spend it on a few large
    /// masses, and keep a great many tiny ones.
    pub fn allow_for(&mut self, tick: usize, ticks: usize) {
        // Half of the allowance is spent early, when a long scene has most of its nodes.
        let gone = (tick + 1) as f64;
        self.allowed = self.most / 2.0 * (gone / ticks as f64 + gone / (gone + 100.0));
        let load = if self.offered > 0.0 { std::mem::take(&mut self.offered) / self.slight } else { 0.0 };
        self.load = load.max(self.load * 0.8).max(1.0);
        self.slight = (self.allowed - self.sum) / (3.0 * self.load);
    }

    /// Lets some of a node's mass go, if it is slight and the allowance covers it.
    #[inline]
    pub fn take(&mut self, mass: f64, id: Id, tick: Tick, graph: &Graph) -> bool {
        if mass >= self.slight {
            return false;
        }
        self.offered += mass;
        let goes = self.sum + mass <= self.allowed;
        if goes && mass > 0.0 {
            self.sum += mass;
            if !self.noted[id as usize] {
                self.note(id, tick, graph);
            }
        }
        goes
    }

    #[inline(never)]
    fn note(&mut self, id: Id, tick: Tick, graph: &Graph) {
        self.noted[id as usize] = true;
        if self.unseen != [true; 5] {
            let (node, left) = (graph.node(id), graph.left(tick) + 1);
            let prospects = if node.pending.is_some() { [true; 5] } else { graph.forget.prospects(&node.state, left) };
            self.unseen.iter_mut().zip(prospects).for_each(|(unseen, may)| *unseen |= may);
        }
    }
}
