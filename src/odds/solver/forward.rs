//! The forward pass: carries the chance of every node from each beat to the next.
//!
//! ```text
//! mass[t + 1](n', h') = Σ over n, h and edges n → n' of  mass[t](n, h) · chance(edge) · toll(h → h')
//! ```
//!
//! A hale node keeps only the run of totals `h` that has any mass. Mass too small to matter is let go, and since no
//! beat makes mass, no chance is then off by more than the sum of what was let go.

use std::mem::{swap, take};
use std::ops::Range;

use super::budget::{Budget, Halt};
use super::choices::{Choice, Choices};
use super::graph::{Edge, Graph, Landing};
use super::nodes::{ENDS, Id, Node, Track};
use super::schedule::Beat;
use super::vitality::{Vitality, add_scaled};
use crate::odds::chances::{TRACE, share};
use crate::odds::{Chances, Odds};
use crate::rules::{Harm, Named, Outcome, Rounds};

/// The most mass that one solve lets go.
pub const MOST_ERROR: f64 = 1e-10;

/// Hears each choice that `best` makes: the round, the node, its total if it is hale, the mass, and whether it doffs.
pub type Witness<'w> = &'w mut dyn FnMut(Rounds, &Node, Option<usize>, f64, bool);

/// A hale node's masses: `cells[start..]` holds those of the totals `low..high`.
#[derive(Clone, Copy)]
struct Run {
    node: Id,
    low: usize,
    high: usize,
    start: usize,
    mass: f64,
}

impl Run {
    fn cells(&self) -> Range<usize> {
        self.start..self.start + self.high - self.low
    }
}

/// Where the mass is between two beats.
#[derive(Default)]
struct Layer {
    /// By node, for those that hold one number.
    singles: Vec<f64>,
    /// Those of them that have any: the unconscious, and the conscious.
    lists: [Vec<Id>; 2],
    runs: Vec<Run>,
    cells: Vec<f64>,
}

pub struct Forward<'g, 'a, 'w> {
    graph: &'g mut Graph<'a>,
    budget: &'a Budget<'a>,
    choices: Option<&'g Choices>,
    witness: Option<Witness<'w>>,
    now: Layer,
    next: Layer,
    ended: [f64; ENDS],
    /// By node: its place in `next.runs`, if the run there is its own.
    places: Vec<u32>,
    /// This beat's runs, each with the edges that it takes.
    moves: Vec<(Run, Range<usize>)>,
    scratch: Vec<f64>,
    lost: f64,
    /// What `lost` may come to by the end of this beat, and the mass under which a node is let go.
    allowed: f64,
    slight: f64,
    /// The outcomes that lost mass might have come to.
    unseen: [bool; 5],
}

impl<'g, 'a, 'w> Forward<'g, 'a, 'w> {
    pub fn new(graph: &'g mut Graph<'a>, choices: Option<&'g Choices>, witness: Option<Witness<'w>>) -> Self {
        Self {
            budget: graph.budget,
            graph,
            choices,
            witness,
            now: Layer::default(),
            next: Layer::default(),
            ended: [0.0; ENDS],
            places: Vec::new(),
            moves: Vec::new(),
            scratch: Vec::new(),
            lost: 0.0,
            allowed: 0.0,
            slight: 0.0,
            unseen: [false; 5],
        }
    }

    pub fn run(&mut self, start: Id, progress: Range<f64>) -> Result<Odds, Halt> {
        let (situation, beats) = (self.graph.situation, self.graph.beats.len());
        let rounds = (situation.last_round() - situation.round) as usize + 1;
        let mut odds =
            Odds { first_round: situation.round, by_round: Vec::new(), dropped_by_round: Vec::new(), error: 0.0 };
        self.budget.reserve(&mut odds.by_round, rounds)?;
        self.budget.reserve(&mut odds.dropped_by_round, rounds)?;
        self.begin(start)?;
        for place in 0..beats {
            self.budget.reach(&progress, place, beats)?;
            // Half of the allowance is spent early, when a long scene has most of its nodes.
            let gone = (place + 1) as f64;
            self.allowed = MOST_ERROR / 2.0 * (gone / beats as f64 + gone / (gone + 100.0));
            self.slight = (self.allowed - self.lost) / 64.0;
            let beat = self.graph.beats[place];
            self.move_singles(place, beat)?;
            self.move_runs(place, beat)?;
            swap(&mut self.now, &mut self.next);
            if self.graph.beats.get(place + 1).is_none_or(|next| next.round > beat.round) {
                let (chances, dropped) = self.tally();
                let over = self.now.runs.is_empty() && self.now.lists.iter().all(Vec::is_empty);
                let known = if over { rounds } else { odds.by_round.len() + 1 };
                odds.by_round.resize(known, chances);
                odds.dropped_by_round.resize(known, dropped);
                if over {
                    break;
                }
            }
        }
        Ok(Odds { error: self.lost, ..odds })
    }

    fn begin(&mut self, start: Id) -> Result<(), Halt> {
        (self.ended, self.lost, self.unseen) = ([0.0; ENDS], 0.0, [false; 5]);
        self.now.singles.fill(0.0);
        self.now.lists.iter_mut().for_each(Vec::clear);
        self.now.runs.clear();
        self.now.cells.clear();
        if self.graph.node(start).track != Track::Hale {
            return self.add_single(start, 1.0, Landing::Woken);
        }
        let top = self.graph.vitality.top;
        self.budget.push(&mut self.now.cells, 1.0)?;
        self.budget.push(&mut self.now.runs, Run { node: start, low: top, high: top + 1, start: 0, mass: 1.0 })
    }

    /// The chance of each outcome, and of having dropped.
    fn tally(&self) -> (Chances, f64) {
        let (mut chances, mut dropped) = (Chances::default(), [0.0; 2]);
        let singles = self.now.lists.iter().flatten().map(|&id| (id, self.now.singles[id as usize]));
        let runs = self.now.runs.iter().map(|run| (run.node, run.mass));
        (0..).zip(self.ended).chain(singles).chain(runs).for_each(|(id, mass)| {
            let node = self.graph.node(id);
            chances[node.state.outcome()] += mass;
            dropped[usize::from(node.track == Track::Dropped)] += mass;
        });
        for (&outcome, _) in Outcome::ALL.iter().zip(self.unseen).filter(|&(_, unseen)| unseen) {
            chances[outcome] += TRACE;
            dropped[usize::from(outcome >= Outcome::Unconscious)] += TRACE;
        }
        (chances.settled(), share(dropped[1], dropped[0]))
    }

    /// Lets this mass go, if it is under `slight` and the allowance covers it.
    #[inline]
    fn let_go(&mut self, id: Id, beat: Beat, mass: f64, slight: f64) -> bool {
        let goes = mass < slight && self.lost + mass <= self.allowed;
        if goes && mass > 0.0 {
            self.lost += mass;
            if self.unseen != [true; 5] {
                let (node, left) = (self.graph.node(id), self.graph.left(beat) + 1);
                let prospects =
                    if node.owes.is_some() { [true; 5] } else { self.graph.forget.prospects(&node.state, left) };
                self.unseen.iter_mut().zip(prospects).for_each(|(unseen, may)| *unseen |= may);
            }
        }
        goes
    }

    #[inline]
    fn add_single(&mut self, id: Id, mass: f64, landing: Landing) -> Result<(), Halt> {
        if let Some(ended) = self.ended.get_mut(id as usize) {
            *ended += mass;
        } else if mass > 0.0 {
            let layer = if landing == Landing::Woken { &mut self.now } else { &mut self.next };
            self.budget.pad(&mut layer.singles, self.graph.nodes.all.len(), 0.0)?;
            if layer.singles[id as usize] == 0.0 {
                self.budget.push(&mut layer.lists[usize::from(self.graph.node(id).state.conscious())], id)?;
            }
            layer.singles[id as usize] += mass;
        }
        Ok(())
    }

    /// The unconscious go first, because those of them who wake act in the same beat.
    fn move_singles(&mut self, place: usize, beat: Beat) -> Result<(), Halt> {
        for conscious in 0..2 {
            let mut list = take(&mut self.now.lists[conscious]);
            self.budget.spend(list.len() / 8)?;
            for id in list.drain(..) {
                let mass = take(&mut self.now.singles[id as usize]);
                if self.let_go(id, beat, mass, self.slight) {
                    continue;
                }
                let row = self.graph.row(id, beat, false)?;
                let choice = self.choices.filter(|_| row.doffing > 0).map(|choices| choices.at(place, id));
                let doffs = choice.is_some_and(|choice| choice.doffs(1));
                if let (Some(witness), Some(_)) = (&mut self.witness, choice) {
                    witness(beat.round, self.graph.node(id), None, mass, doffs);
                }
                for edge in row.edges(doffs) {
                    let Edge { chance, to, landing, .. } = self.graph.edges[edge];
                    self.add_single(to, mass * chance, landing)?;
                }
            }
            self.now.lists[conscious] = list;
        }
        Ok(())
    }

    /// First finds how wide each new run must be, so that all of them fit end to end, and then fills them.
    fn move_runs(&mut self, place: usize, beat: Beat) -> Result<(), Halt> {
        self.next.runs.clear();
        self.next.cells.clear();
        for run in 0..self.now.runs.len() {
            if let Some(run) = self.trimmed(self.now.runs[run], beat) {
                self.choose(run, place, beat)?;
            }
        }
        let mut cells = 0;
        for run in &mut self.next.runs {
            run.start = cells;
            cells = run.cells().end;
        }
        self.budget.pad(&mut self.next.cells, cells, 0.0)?;
        let mut moves = take(&mut self.moves);
        for (run, edges) in moves.drain(..) {
            self.budget.spend(1 + run.cells().len() / 64)?;
            edges.into_iter().try_for_each(|edge| self.pour(run, self.graph.edges[edge]))?;
        }
        self.moves = moves;
        Ok(())
    }

    fn trimmed(&mut self, mut run: Run, beat: Beat) -> Option<Run> {
        if self.let_go(run.node, beat, run.mass, self.slight) {
            return None;
        }
        let (slight, lost) = (self.slight / 16.0, self.lost);
        while run.low < run.high && self.let_go(run.node, beat, self.now.cells[run.start], slight) {
            (run.low, run.start) = (run.low + 1, run.start + 1);
        }
        while run.low < run.high && self.let_go(run.node, beat, self.now.cells[run.cells().end - 1], slight) {
            run.high -= 1;
        }
        run.mass = (run.mass - (self.lost - lost)).max(TRACE);
        (run.low < run.high).then_some(run)
    }

    fn choose(&mut self, run: Run, place: usize, beat: Beat) -> Result<(), Halt> {
        let row = self.graph.row(run.node, beat, false)?;
        let Some(choice) = self.choices.filter(|_| row.doffing > 0).map(|choices| choices.at(place, run.node)) else {
            return self.plan_move(run, row.edges(false));
        };
        if let Some(witness) = &mut self.witness {
            for (total, &mass) in (run.low..).zip(&self.now.cells[run.cells()]) {
                witness(beat.round, self.graph.node(run.node), Some(total), mass, choice.doffs(total));
            }
        }
        if let Choice::Always(doffs) = choice {
            return self.plan_move(run, row.edges(doffs));
        }
        // Each stretch of totals that choose alike moves as a run of its own.
        let mut part = Run { high: run.low, ..run };
        while part.high < run.high {
            let (low, doffs) = (part.high, choice.doffs(part.high));
            let high = (low..run.high).find(|&total| choice.doffs(total) != doffs).unwrap_or(run.high);
            part = Run { low, high, start: part.cells().end, ..run };
            part.mass = self.now.cells[part.cells()].iter().sum();
            self.plan_move(part, row.edges(doffs))?;
        }
        Ok(())
    }

    fn plan_move(&mut self, run: Run, edges: Range<usize>) -> Result<(), Halt> {
        self.budget.pad(&mut self.places, self.graph.nodes.all.len(), 0)?;
        for edge in self.graph.edges[edges.clone()].iter().filter(|edge| edge.landing == Landing::Vector) {
            let Range { start: low, end: high } = totals_after(&run, edge, &self.graph.vitality);
            let place = &mut self.places[edge.to as usize];
            match self.next.runs.get_mut(*place as usize).filter(|next| next.node == edge.to) {
                _ if low >= high => {}
                Some(next) => (next.low, next.high) = (next.low.min(low), next.high.max(high)),
                None => {
                    *place = self.next.runs.len() as u32;
                    self.budget.push(&mut self.next.runs, Run { node: edge.to, low, high, start: 0, mass: 0.0 })?;
                }
            }
        }
        self.budget.push(&mut self.moves, (run, edges))
    }

    #[inline]
    fn pour(&mut self, run: Run, edge: Edge) -> Result<(), Halt> {
        let vitality = &self.graph.vitality;
        let (mut low, mut cells) = (run.low, &self.now.cells[run.cells()]);
        if edge.toll.cut {
            low = vitality.cut[run.low];
            self.scratch.clear();
            self.scratch.resize(vitality.cut[run.high - 1] + 1 - low, 0.0);
            vitality.cut[run.low..].iter().zip(cells).for_each(|(total, mass)| self.scratch[total - low] += mass);
            cells = &self.scratch;
        }
        let blow = edge.toll.blow.map(|(place, harm)| (&vitality.blows[usize::from(place)], harm));
        let mass = blow.map_or(run.mass, |(blow, harm)| {
            let (near, _) = blow.chances(harm, low);
            let spared = cells.get(near.len()..).filter(|_| harm == Harm::Borne).map_or(0.0, |far| far.iter().sum());
            cells.iter().zip(near).fold(spared, |sum, (mass, chance)| sum + mass * chance)
        });
        if edge.landing != Landing::Vector || mass == 0.0 {
            return self.add_single(edge.to, mass * edge.chance, edge.landing);
        }
        let next = &mut self.next.runs[self.places[edge.to as usize] as usize];
        next.mass += mass * edge.chance;
        let into = &mut self.next.cells[next.cells()];
        for &(amount, chance) in blow.map_or(&[(0, 1.0)][..], |(blow, _)| &blow.amounts) {
            let felled = (amount + 1).saturating_sub(low);
            if felled < cells.len() {
                add_scaled(&mut into[low + felled - amount - next.low..], chance * edge.chance, &cells[felled..]);
            }
        }
        Ok(())
    }
}

/// The totals at which a run comes through an edge still standing.
#[inline]
fn totals_after(run: &Run, edge: &Edge, vitality: &Vitality) -> Range<usize> {
    let totals = if edge.toll.cut { vitality.cut[run.low]..vitality.cut[run.high - 1] + 1 } else { run.low..run.high };
    match edge.toll.blow.map(|(place, _)| &vitality.blows[usize::from(place)]) {
        None => totals,
        Some(blow) => totals.start.saturating_sub(blow.most()).max(1)..totals.end.saturating_sub(blow.least()),
    }
}
