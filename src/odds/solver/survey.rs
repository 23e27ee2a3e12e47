//! Finds every node that some way of choosing can reach and that may yet end safe, and the tick that it first can.

use std::ops::Range;

use super::budget::{Budget, Halt};
use super::forget::BEYOND;
use super::graph::Graph;
use super::nodes::{Id, Kind};
use super::shapes::{Landing, Shape};
use crate::rules::Rounds;

const UNMET: u32 = u32::MAX;
const HOPELESS: u32 = u32::MAX - 1;

/// The rows of one shape in one phase, in the order that their nodes were met. Each is a node and then its targets.
#[derive(Clone, Default)]
struct Batch(Vec<Id>);

#[derive(Default)]
pub struct Survey {
    /// By node: the first tick that it can begin.
    since: Vec<u32>,
    /// By phase, then by shape.
    batches: Vec<Vec<Batch>>,
}

/// The nodes found so far, except the starts: the unconscious, who go first since they may wake, and the conscious.
type Members = [Vec<Id>; 2];

impl Survey {
    pub fn take(graph: &mut Graph, progress: Range<f64>) -> Result<Self, Halt> {
        let (budget, ticks) = (graph.budget, graph.ticks.len());
        let mut survey = Self { since: vec![0; graph.starts.end as usize], batches: vec![Vec::new(); graph.phases()] };
        budget.charge(size_of_val(&survey.since[..]))?;
        let (mut members, mut arrivals) = (Members::default(), Vec::new());
        // By phase: how many members have their rows.
        let mut done = vec![[0; 2]; graph.phases()];
        for tick in 0..ticks {
            budget.reach(&progress, tick, ticks)?;
            for start in graph.starts.clone().filter(|_| tick == 0) {
                survey.look_from(graph, start, tick, &mut members, &mut arrivals)?;
            }
            for (conscious, done) in done[graph.ticks[tick].phase as usize].iter_mut().enumerate() {
                for member in *done..members[conscious].len() {
                    survey.look_from(graph, members[conscious][member], tick, &mut members, &mut arrivals)?;
                }
                *done = members[conscious].len();
            }
            for id in arrivals.drain(..) {
                survey.meet(graph, id, tick + 1, graph.left(graph.ticks[tick]), &mut members)?;
            }
            // Each of them will need a bit for its choice in every tick to come, so there is no use in going on.
            budget.would_fit((members[1].len() / 8).saturating_mul(ticks - tick))?;
        }
        members.into_iter().chain([arrivals]).for_each(|ids| budget.free(ids));
        Ok(survey)
    }

    pub fn hopes_for(&self, id: Id) -> bool {
        self.reaches(id, HOPELESS as usize - 1)
    }

    /// Whether a node can begin this tick, with hope.
    pub fn reaches(&self, id: Id, tick: usize) -> bool {
        self.since.get(id as usize).is_some_and(|&since| since as usize <= tick)
    }

    /// For each shape of a tick's phase, the rows of the nodes that can begin it.
    pub fn rows<'s>(&'s self, graph: &'s Graph, tick: usize) -> impl Iterator<Item = (&'s Shape, &'s [Id])> + Clone {
        let batches = graph.shapes.all.iter().zip(&self.batches[graph.ticks[tick].phase as usize]);
        batches.filter(|(_, batch)| !batch.0.is_empty()).map(move |(shape, Batch(rows))| {
            let stride = 1 + shape.edges.len();
            let (mut low, mut high) = (0, rows.len() / stride);
            while low < high {
                let middle = low.midpoint(high);
                if self.reaches(rows[middle * stride], tick) { low = middle + 1 } else { high = middle }
            }
            (shape, &rows[..low * stride])
        })
    }

    pub fn free_rows(&mut self, budget: &Budget) {
        self.batches.drain(..).flatten().for_each(|batch| budget.free(batch.0));
    }

    fn look_from(
        &mut self,
        graph: &mut Graph,
        id: Id,
        place: usize,
        members: &mut Members,
        arrivals: &mut Vec<Id>,
    ) -> Result<(), Halt> {
        let (tick, budget) = (graph.ticks[place], graph.budget);
        let row = graph.row(id, tick, true)?;
        let ((shape, targets), batches) = (graph.edges(row), &mut self.batches[tick.phase as usize]);
        budget.pad(batches, row.shape as usize + 1, Batch::default())?;
        let Batch(rows) = &mut batches[row.shape as usize];
        budget.reserve(rows, rows.len() + 1 + targets.len())?;
        rows.push(id);
        rows.extend(targets);
        budget.pad(&mut self.since, graph.nodes.len().next_multiple_of(128), UNMET)?;
        for (edge, &to) in shape.edges.iter().zip(targets) {
            match edge.landing {
                _ if self.since[to as usize] != UNMET => {}
                Landing::Woken => self.meet(graph, to, place, graph.left(tick) + 1, members)?,
                _ => budget.push(arrivals, to)?,
            }
        }
        Ok(())
    }

    fn meet(&mut self, graph: &Graph, id: Id, tick: usize, left: Rounds, members: &mut Members) -> Result<(), Halt> {
        if self.since[id as usize] != UNMET {
            return Ok(());
        }
        let node = graph.node(id);
        if node.pending.is_none() && graph.forget.rounds_to_surface(&node.state, left) == BEYOND {
            self.since[id as usize] = HOPELESS;
            return Ok(());
        }
        self.since[id as usize] = tick as u32;
        graph.budget.push(&mut members[usize::from(node.kind != Kind::Unconscious)], id)
    }
}
