//! Finds every node that some way of choosing can reach and that may yet end safe, and the beat that it first can.

use std::ops::Range;

use super::budget::{Budget, Halt};
use super::forget::BEYOND;
use super::graph::Graph;
use super::nodes::{Id, Kind};
use super::shapes::{Landing, Shape};
use crate::rules::Rounds;

const UNMET: u32 = u32::MAX;
const HOPELESS: u32 = u32::MAX - 1;

/// The rows of one shape in one leg, in the order that their nodes were met. Each is a node and then its targets.
#[derive(Clone, Default)]
struct Batch(Vec<Id>);

#[derive(Default)]
pub struct Survey {
    /// By node: the first beat that it can begin.
    since: Vec<u32>,
    /// By leg, then by shape.
    batches: Vec<Vec<Batch>>,
}

/// The nodes met so far but for the starts: the unconscious, who go first since they may wake, and the conscious.
type Members = [Vec<Id>; 2];

impl Survey {
    pub fn take(graph: &mut Graph, progress: Range<f64>) -> Result<Self, Halt> {
        let (budget, beats) = (graph.budget, graph.beats.len());
        let mut survey = Self { since: vec![0; graph.starts.end as usize], batches: vec![Vec::new(); graph.legs()] };
        budget.charge(size_of_val(&survey.since[..]))?;
        let (mut members, mut arrivals) = (Members::default(), Vec::new());
        // By leg: how many members have their rows.
        let mut done = vec![[0; 2]; graph.legs()];
        for beat in 0..beats {
            budget.reach(&progress, beat, beats)?;
            for start in graph.starts.clone().filter(|_| beat == 0) {
                survey.look_from(graph, start, beat, &mut members, &mut arrivals)?;
            }
            for (conscious, done) in done[graph.beats[beat].leg as usize].iter_mut().enumerate() {
                for member in *done..members[conscious].len() {
                    survey.look_from(graph, members[conscious][member], beat, &mut members, &mut arrivals)?;
                }
                *done = members[conscious].len();
            }
            for id in arrivals.drain(..) {
                survey.meet(graph, id, beat + 1, graph.left(graph.beats[beat]), &mut members)?;
            }
            // Each of them will need a bit for its choice in every beat to come, so there is no use in going on.
            budget.would_fit((members[1].len() / 8).saturating_mul(beats - beat))?;
        }
        members.into_iter().chain([arrivals]).for_each(|ids| budget.free(ids));
        Ok(survey)
    }

    pub fn hopes_for(&self, id: Id) -> bool {
        self.reaches(id, HOPELESS as usize - 1)
    }

    /// Whether a node can begin this beat, with hope.
    pub fn reaches(&self, id: Id, beat: usize) -> bool {
        self.since.get(id as usize).is_some_and(|&since| since as usize <= beat)
    }

    /// For each shape of a beat's leg, the rows of the nodes that can begin it.
    pub fn rows<'s>(&'s self, graph: &'s Graph, beat: usize) -> impl Iterator<Item = (&'s Shape, &'s [Id])> + Clone {
        let batches = graph.shapes.all.iter().zip(&self.batches[graph.beats[beat].leg as usize]);
        batches.filter(|(_, batch)| !batch.0.is_empty()).map(move |(shape, Batch(rows))| {
            let stride = 1 + shape.edges.len();
            let (mut low, mut high) = (0, rows.len() / stride);
            while low < high {
                let middle = low.midpoint(high);
                if self.reaches(rows[middle * stride], beat) { low = middle + 1 } else { high = middle }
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
        let (beat, budget) = (graph.beats[place], graph.budget);
        let row = graph.row(id, beat, true)?;
        let ((shape, targets), batches) = (graph.edges(row), &mut self.batches[beat.leg as usize]);
        budget.pad(batches, row.shape as usize + 1, Batch::default())?;
        let Batch(rows) = &mut batches[row.shape as usize];
        budget.reserve(rows, rows.len() + 1 + targets.len())?;
        rows.push(id);
        rows.extend(targets);
        budget.pad(&mut self.since, graph.nodes.len().next_multiple_of(128), UNMET)?;
        for (edge, &to) in shape.edges.iter().zip(targets) {
            match edge.landing {
                _ if self.since[to as usize] != UNMET => {}
                Landing::Woken => self.meet(graph, to, place, graph.left(beat) + 1, members)?,
                _ => budget.push(arrivals, to)?,
            }
        }
        Ok(())
    }

    fn meet(&mut self, graph: &Graph, id: Id, beat: usize, left: Rounds, members: &mut Members) -> Result<(), Halt> {
        if self.since[id as usize] != UNMET {
            return Ok(());
        }
        let node = graph.node(id);
        if node.owes.is_none() && graph.forget.rounds_to_surface(&node.state, left) == BEYOND {
            self.since[id as usize] = HOPELESS;
            return Ok(());
        }
        self.since[id as usize] = beat as u32;
        graph.budget.push(&mut members[usize::from(node.kind != Kind::Limp)], id)
    }
}
