//! The nodes and, for each leg, the edges out of them. A node's row of edges is made when it is first needed.

use std::ops::Range;

use super::budget::{Budget, Halt};
use super::forget::Forget;
use super::nodes::{Id, Node, Nodes, Track};
use super::schedule::{self, Beat};
use super::vitality::Vitality;
use super::walk::{Grades, Walk};
use crate::odds::Situation;
use crate::rules::{Action, Harm, Rounds};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landing {
    /// On a hale node, with its vector.
    Vector,
    /// On a node that holds one number.
    Single,
    /// It has woken, and its turn goes on from that node within the same beat.
    Woken,
}

/// What an edge from a hale node does to the hit points, in this order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Toll {
    pub cut: bool,
    /// A place in [`Vitality::blows`]. The edge is taken only by the totals that come to this harm.
    pub blow: Option<(u8, Harm)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub chance: f64,
    pub to: Id,
    pub toll: Toll,
    pub landing: Landing,
}

/// The edges out of one node in one leg: those of its plan, then those of doffing where `best` may choose it.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub start: u32,
    pub planned: u16,
    pub doffing: u16,
    /// What was forgotten in making it holds only from this round on.
    pub from: Rounds,
}

impl Row {
    const UNMADE: Self = Self { start: 0, planned: 0, doffing: 0, from: Rounds::MAX };

    pub fn edges(self, doffs: bool) -> Range<usize> {
        let (start, middle) = (self.start as usize, self.start as usize + usize::from(self.planned));
        if doffs { middle..middle + usize::from(self.doffing) } else { start..middle }
    }
}

pub struct Graph<'a> {
    pub situation: &'a Situation,
    pub budget: &'a Budget<'a>,
    /// The actions that a node may owe.
    pub firsts: &'a [Action],
    pub forget: Forget,
    pub beats: Vec<Beat>,
    pub vitality: Vitality,
    pub nodes: Nodes,
    pub edges: Vec<Edge>,
    pub grades: Grades,
    /// By leg, then by node.
    pub rows: Vec<Vec<Row>>,
}

impl<'a> Graph<'a> {
    pub fn new(situation: &'a Situation, firsts: &'a [Action], budget: &'a Budget<'a>) -> Result<Self, Halt> {
        let forget = Forget::new(situation);
        let beats = schedule::beats(situation, &forget, budget)?;
        let legs = beats.iter().map(|beat| beat.leg as usize + 1).max().unwrap_or(0);
        let (vitality, nodes) = (Vitality::new(situation), Nodes::new(situation.state, budget)?);
        let (edges, grades, rows) = (Vec::new(), Grades::default(), vec![Vec::new(); legs]);
        Ok(Self { situation, budget, firsts, forget, beats, vitality, nodes, edges, grades, rows })
    }

    /// The node that the opening beat leaves from.
    pub fn start(&mut self, owes: Option<u8>) -> Result<Id, Halt> {
        let state = self.situation.state;
        let track = if state.conscious() { Track::Hale } else { Track::Dropped };
        self.nodes.add_apart(Node { state, track, owes }, self.budget)
    }

    pub fn node(&self, id: Id) -> &Node {
        &self.nodes.all[id as usize]
    }

    /// Rounds to play after this beat's.
    pub fn left(&self, beat: Beat) -> Rounds {
        self.situation.last_round() - beat.round
    }

    /// `choosing` asks for the edges of doffing too, where `best` has that choice.
    #[inline]
    pub fn row(&mut self, id: Id, beat: Beat, choosing: bool) -> Result<Row, Halt> {
        match self.rows[beat.leg as usize].get(id as usize) {
            Some(&row) if row.from <= beat.round => Ok(row),
            _ => self.make_row(id, beat, choosing),
        }
    }

    fn make_row(&mut self, id: Id, beat: Beat, choosing: bool) -> Result<Row, Halt> {
        let row = Walk::row(self, id, beat, choosing)?;
        let rows = &mut self.rows[beat.leg as usize];
        self.budget.pad(rows, id as usize + 1, Row::UNMADE)?;
        rows[id as usize] = row;
        self.budget.spend(1)?;
        Ok(row)
    }
}
