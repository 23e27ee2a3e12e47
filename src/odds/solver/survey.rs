//! Finds every node that some way of choosing can reach and that may yet end safe, and the tick that it first can.

use std::ops::Range;

use super::budget::{Budget, Halt};
use super::forget::BEYOND;
use super::graph::Graph;
use super::nodes::{DEAD, Id, Kind};
use super::shapes::{Edge, Landing, Shape};
use crate::rules::Rounds;

const UNMET: u32 = u32::MAX;
const HOPELESS: u32 = u32::MAX - 1;

/// The rows of one shape in one phase, in the order that their nodes were met. Each is a node and then its targets.
#[derive(Clone, Default)]
struct Batch(Vec<Id>);

/// How far any node with hope can have come by the start of a tick.
#[derive(Clone, Copy)]
pub struct Bounds {
    /// Into open water.
    pub strides: usize,
    /// The fewest hit points of one who has never dropped, or 0 if damage may have brought it down.
    pub least_total: usize,
}

#[derive(Default)]
pub struct Survey {
    /// By tick, and then at the end.
    pub bounds: Vec<Bounds>,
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
        let mut survey = Self {
            since: vec![0; graph.starts.end as usize],
            batches: vec![Vec::new(); graph.phases()],
            bounds: Vec::new(),
        };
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
        survey.bounds = survey.find_bounds(graph)?;
        Ok(survey)
    }

    fn find_bounds(&self, graph: &Graph) -> Result<Vec<Bounds>, Halt> {
        // Damage that leads only to the hopeless does not count.
        let harms = |shape: &Shape, targets: &[Id]| {
            let mut edges = shape.edges.iter().zip(targets);
            edges.any(|(edge, &to)| edge.hp_change.hit.is_some() && to != DEAD && self.hopes_for(to))
        };
        // By phase: the tick from which each shape does harm, and the most.
        let damage = self.batches.iter().map(|batches| {
            let first = |(shape, Batch(rows)): (&Shape, &Batch)| {
                let most = Some(shape.most_damage(&graph.hp_axis)).filter(|&most| most > 0)?;
                let row = rows.chunks_exact(1 + shape.edges.len()).find(|row| harms(shape, &row[1..]))?;
                Some((self.since[row[0] as usize] as usize, most))
            };
            graph.shapes.all.iter().zip(batches).filter_map(first).collect::<Vec<_>>()
        });
        let (damage, mut all): (Vec<_>, _) = (damage.collect(), Vec::new());
        let mut bounds =
            Bounds { strides: 1, least_total: if graph.hp_axis.cut.is_empty() { graph.hp_axis.top } else { 0 } };
        for tick in 0..graph.ticks.len() {
            let reach = |strides: usize, woken: bool| {
                let ends = self.batches(graph, tick).flat_map(|(shape, _)| {
                    let edges = shape.edges.iter().filter(move |edge| (edge.landing == Landing::Woken) == woken);
                    edges.filter_map(move |Edge { passage, .. }| {
                        Some(
                            passage.base as usize
                                + passage.lands(passage.taken_by(0..shape.rows(strides)).next_back()?)?,
                        )
                    })
                });
                ends.fold(strides, |strides, last| strides.max(last + 1))
            };
            bounds.strides = reach(bounds.strides, true);
            graph.budget.push(&mut all, bounds)?;
            let harmful = damage[graph.ticks[tick].phase as usize].iter().filter(|&&(from, _)| from <= tick);
            let most = harmful.map(|&(_, most)| most).max().unwrap_or(0);
            bounds =
                Bounds { strides: reach(bounds.strides, false), least_total: bounds.least_total.saturating_sub(most) };
        }
        graph.budget.push(&mut all, bounds)?;
        Ok(all)
    }

    /// Whether damage may bring it down while it has hope.
    pub fn hit_points_matter(&self) -> bool {
        self.bounds.last().is_some_and(|end| end.least_total == 0)
    }

    pub fn hopes_for(&self, id: Id) -> bool {
        self.reaches(id, HOPELESS as usize - 1)
    }

    /// Whether a node can begin this tick, with hope.
    pub fn reaches(&self, id: Id, tick: usize) -> bool {
        self.since.get(id as usize).is_some_and(|&since| since as usize <= tick)
    }

    /// For each shape of a tick's phase, the rows of the nodes that can begin it.
    pub fn batches<'s>(&'s self, graph: &'s Graph, tick: usize) -> impl Iterator<Item = (&'s Shape, &'s [Id])> + Clone {
        let batches = graph.shapes.all.iter().zip(&self.batches[graph.ticks[tick].phase as usize]);
        batches.filter(move |(_, batch)| batch.0.first().is_some_and(|&id| self.reaches(id, tick))).map(
            move |(shape, Batch(rows))| {
                let stride = 1 + shape.edges.len();
                let (mut low, mut high) = (0, rows.len() / stride);
                while low < high {
                    let middle = low.midpoint(high);
                    if self.reaches(rows[middle * stride], tick) { low = middle + 1 } else { high = middle }
                }
                (shape, &rows[..low * stride])
            },
        )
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
