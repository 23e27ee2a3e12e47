//! The nodes and, for each leg, the edges out of them. A node's row of edges is made when it is first needed.

use std::ops::Range;

use super::budget::{Budget, Halt};
use super::forget::Forget;
use super::nodes::{ENDS, Id, Kind, Node, Nodes};
use super::schedule::{self, Beat};
use super::shapes::{Shape, Shapes};
use super::vitality::Vitality;
use super::walk::{Grades, Walk};
use crate::odds::Situation;
use crate::rules::{Action, Life, Rounds, State};

/// The edges out of one node in one leg.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub shape: u32,
    /// Its place in `Graph::targets`.
    start: u32,
    /// What was forgotten in making it holds only from this round on.
    from: Rounds,
}

impl Row {
    const UNMADE: Self = Self { shape: 0, start: 0, from: Rounds::MAX };
}

pub struct Graph<'a> {
    pub situation: &'a Situation,
    pub budget: &'a Budget<'a>,
    /// The actions that a node may owe.
    pub firsts: &'a [Action],
    pub forget: &'a Forget,
    pub beats: Vec<Beat>,
    pub vitality: Vitality,
    pub nodes: Nodes,
    /// The nodes that the opening beat leaves from: one for the plan, and one for each first action.
    pub starts: Range<Id>,
    pub shapes: Shapes,
    /// Where each edge leads, row after row.
    pub targets: Vec<Id>,
    /// The shape of the row being made.
    pub draft: Shape,
    pub grades: Grades,
    /// By leg, then by node.
    rows: Vec<Vec<Row>>,
}

impl<'a> Graph<'a> {
    pub fn new(
        situation: &'a Situation,
        firsts: &'a [Action],
        forget: &'a Forget,
        budget: &'a Budget<'a>,
    ) -> Result<Self, Halt> {
        let beats = schedule::beats(situation, forget, budget)?;
        let legs = beats.iter().map(|beat| beat.leg as usize + 1).max().unwrap_or(0);
        let (state, mut nodes) = (situation.state, Nodes::default());
        let kind = if state.conscious() { Kind::Frail } else { Kind::Limp };
        let ends = [State { life: Life::Dead, ..state }, State { life: Life::Conscious, aboard: true, ..state }];
        let owed = [None].into_iter().chain((0..=u8::MAX).map(Some).take(firsts.len()));
        for (state, owes) in ends.map(|end| (end, None)).into_iter().chain(owed.map(|owes| (state, owes))) {
            nodes.add_apart(&Node { state, kind, owes }, budget)?;
        }
        Ok(Self {
            situation,
            budget,
            firsts,
            forget,
            beats,
            vitality: Vitality::new(situation),
            starts: ENDS..nodes.len() as Id,
            nodes,
            shapes: Shapes::default(),
            targets: Vec::new(),
            draft: Shape { kind, edges: Vec::new(), planned: 0 },
            grades: Grades::default(),
            rows: vec![Vec::new(); legs],
        })
    }

    pub fn legs(&self) -> usize {
        self.rows.len()
    }

    /// A start is the only node that may be in the middle of a turn.
    #[inline]
    pub fn node(&self, id: Id) -> Node {
        let node = self.nodes.get(id);
        if self.starts.contains(&id) { Node { state: self.situation.state, ..node } } else { node }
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

    /// A row's shape, and where each of its edges leads.
    #[inline]
    pub fn edges(&self, row: Row) -> (&Shape, &[Id]) {
        let shape = &self.shapes.all[row.shape as usize];
        (shape, &self.targets[row.start as usize..][..shape.edges.len()])
    }

    #[inline(never)]
    fn make_row(&mut self, id: Id, beat: Beat, choosing: bool) -> Result<Row, Halt> {
        let start = self.targets.len() as u32;
        Walk::draft_row(self, id, beat, choosing)?;
        let row = Row { shape: self.shapes.number(&self.draft, self.budget)?, start, from: beat.round };
        let rows = &mut self.rows[beat.leg as usize];
        self.budget.pad(rows, (id as usize + 1).next_multiple_of(64), Row::UNMADE)?;
        rows[id as usize] = row;
        self.budget.spend(1)?;
        Ok(row)
    }
}
