//! The forward pass: carries the chance of every node from each tick to the next.
//!
//! ```text
//! mass[t + 1](n', h') = Σ over n, h and edges n → n' of  mass[t](n, h) · chance(edge) · hp_change(h → h')
//! ```
//!
//! A hurtable node keeps only the run of totals `h` that has any mass. Whoever has dropped is at 0 or 1 hit points for
//! good, and so is one number beside that run.

use std::mem::{swap, take};
use std::ops::Range;

use super::blocks::{self, EMPTY, LANES};
use super::budget::{Budget, Halt};
use super::choices::Choice;
use super::chooser::Chooser;
use super::graph::{Graph, Row};
use super::layer::{Layer, Run, Single};
use super::losses::Losses;
use super::nodes::{DEAD, ENDS, Id, Kind};
use super::schedule::Tick;
use super::shapes::Landing;
use crate::odds::chances::{TRACE, share};
use crate::odds::{Chances, Odds};
use crate::rules::{Named, Outcome};

/// A run of this tick, to be added to one of the next.
struct Transfer {
    cells: Range<usize>,
    low: usize,
    into: usize,
    chance: f64,
}

pub struct Forward<'g, 'a> {
    graph: &'g mut Graph<'a>,
    budget: &'a Budget<'a>,
    chooser: Chooser<'g>,
    losses: Losses,
    now: Layer,
    next: Layer,
    /// By node: its place in `next.runs`, if the run there is its own.
    places: Vec<u32>,
    transfers: Vec<Transfer>,
}

impl<'g, 'a> Forward<'g, 'a> {
    pub fn run(
        graph: &'g mut Graph<'a>,
        start: Id,
        chooser: Chooser<'g>,
        most_error: f64,
        progress: Range<f64>,
    ) -> Result<Odds, Halt> {
        let (budget, losses, [now, next]) = (graph.budget, Losses::up_to(most_error), Default::default());
        let mut pass = Self { graph, budget, chooser, losses, now, next, places: Vec::new(), transfers: Vec::new() };
        pass.begin(start)?;
        let odds = pass.play(progress)?;
        pass.now.free(budget);
        pass.next.free(budget);
        budget.free(pass.places);
        budget.free(pass.transfers);
        budget.free(pass.losses.noted);
        Ok(odds)
    }

    fn begin(&mut self, start: Id) -> Result<(), Halt> {
        self.make_room()?;
        if self.graph.node(start).kind == Kind::Unconscious {
            return self.now.add(start, true, Landing::Down, 1.0, self.budget);
        }
        let top = self.graph.hp_axis.top;
        let run = self.now.lay(start, top / LANES..top / LANES + 1, self.budget)?;
        self.now.cells[run.start][top % LANES] = 1.0;
        self.budget.push(&mut self.now.runs, Run { mass: 1.0, ..run })
    }

    fn play(&mut self, progress: Range<f64>) -> Result<Odds, Halt> {
        let (situation, ticks) = (self.graph.situation, self.graph.ticks.len());
        let rounds = (situation.last_round() - situation.round) as usize + 1;
        let (mut by_round, mut dropped_by_round) = (Vec::new(), Vec::new());
        self.budget.reserve(&mut by_round, rounds)?;
        self.budget.reserve(&mut dropped_by_round, rounds)?;
        for place in 0..ticks {
            self.budget.reach(&progress, place, ticks)?;
            self.losses.allow_for(place, ticks);
            let tick = self.graph.ticks[place];
            self.next.masses[Layer::ENDED].copy_from_slice(&self.now.masses[Layer::ENDED]);
            self.move_singles(place, tick)?;
            self.move_runs(place, tick)?;
            swap(&mut self.now, &mut self.next);
            if self.graph.ticks.get(place + 1).is_none_or(|next| next.round > tick.round) {
                let (chances, dropped) = self.tally();
                let known = if self.now.is_over() { rounds } else { by_round.len() + 1 };
                by_round.resize(known, chances);
                dropped_by_round.resize(known, dropped);
                if known == rounds {
                    break;
                }
            }
        }
        Ok(Odds { first_round: situation.round, by_round, dropped_by_round, error: self.losses.sum, best: None })
    }

    /// The chance of each outcome, and of having dropped.
    fn tally(&self) -> (Chances, f64) {
        let (now, outcomes) = (&self.now, &self.graph.nodes.outcomes);
        // By outcome, and by whether it has dropped.
        let mut sums = [[0.0; 2]; 5];
        for end in 0..ENDS {
            sums[outcomes[end as usize] as usize] =
                [false, true].map(|dropped| now.masses[Single::new(end, dropped).place()]);
        }
        sums[Outcome::Unconscious as usize][1] =
            now.singles[0].iter().fold(0.0, |sum, unconscious| sum + now.masses[unconscious.place()]);
        for single in &now.singles[1] {
            sums[outcomes[single.node() as usize] as usize][usize::from(single.dropped())] +=
                now.masses[single.place()];
        }
        for run in &now.runs {
            sums[outcomes[run.node as usize] as usize][0] += run.mass;
        }
        let (mut chances, mut never, mut dropped) = (Chances::default(), 0.0, 0.0);
        for ((&outcome, mut sums), unseen) in Outcome::ALL.iter().zip(sums).zip(self.losses.unseen) {
            if unseen {
                sums[usize::from(outcome >= Outcome::Unconscious)] += TRACE;
            }
            chances[outcome] = sums[0] + sums[1];
            (never, dropped) = (never + sums[0], dropped + sums[1]);
        }
        (chances.settled(), share(dropped, never))
    }

    /// Grows every vector that is indexed by node.
    #[inline(never)]
    fn make_room(&mut self) -> Result<(), Halt> {
        let nodes = self.graph.nodes.len().next_multiple_of(128);
        self.budget.pad(&mut self.now.masses, nodes * 2, 0.0)?;
        self.budget.pad(&mut self.next.masses, nodes * 2, 0.0)?;
        self.budget.pad(&mut self.losses.noted, nodes, false)?;
        self.budget.pad(&mut self.places, nodes, 0)
    }

    #[inline]
    fn row(&mut self, id: Id, tick: Tick) -> Result<Row, Halt> {
        let row = self.graph.row(id, tick, false)?;
        if self.places.len() < self.graph.nodes.len() {
            self.make_room()?;
        }
        Ok(row)
    }

    /// Drops a node's mass if it cannot matter, and says whether it did.
    #[inline]
    fn discards(&mut self, id: Id, tick: Tick, mass: f64) -> bool {
        if self.chooser.counts_as_dead(id) {
            self.next.masses[Single::new(DEAD, true).place()] += mass;
            return true;
        }
        self.losses.take(mass, self.losses.slight, id, tick, self.graph)
    }

    /// The unconscious go first, because those of them who wake act in the same tick.
    fn move_singles(&mut self, place: usize, tick: Tick) -> Result<(), Halt> {
        for conscious in 0..2 {
            let mut singles = take(&mut self.now.singles[conscious]);
            for some in singles.chunks(1 << 10) {
                self.budget.spend(some.len() / 8)?;
                some.iter().try_for_each(|&single| self.move_single(single, place, tick))?;
            }
            singles.clear();
            self.now.singles[conscious] = singles;
        }
        Ok(())
    }

    #[inline]
    fn move_single(&mut self, single: Single, place: usize, tick: Tick) -> Result<(), Halt> {
        let (id, mass) = (single.node(), take(&mut self.now.masses[single.place()]));
        if self.discards(id, tick, mass) {
            return Ok(());
        }
        let row = self.row(id, tick)?;
        let (shape, targets) = self.graph.edges(row);
        let doffs = shape.chooses() && self.chooser.choice(self.graph, place, id).doffs(1);
        if shape.chooses() {
            self.chooser.record(self.graph, place, id, doffs, mass);
        }
        for (edge, &to) in shape.edges[shape.action(doffs)].iter().zip(&targets[shape.action(doffs)]) {
            let layer = if edge.landing == Landing::Woken { &mut self.now } else { &mut self.next };
            layer.add(to, single.dropped(), edge.landing, mass * edge.chance_at_1, self.budget)?;
        }
        Ok(())
    }

    /// First finds how wide each new run must be, so that all of them fit end to end, and then fills them.
    fn move_runs(&mut self, place: usize, tick: Tick) -> Result<(), Halt> {
        self.next.runs.clear();
        self.next.cells.clear();
        for run in 0..self.now.runs.len() {
            self.budget.spend(1)?;
            if let Some(run) = self.trimmed(self.now.runs[run], tick) {
                self.move_run(run, place, tick)?;
            }
        }
        let mut cells = 0;
        for run in &mut self.next.runs {
            run.start = cells;
            cells = run.cells().end;
        }
        self.budget.pad(&mut self.next.cells, cells, EMPTY)?;
        for transfers in self.transfers.chunks(1 << 8) {
            self.budget.spend(transfers.len() / 4)?;
            for transfer in transfers {
                let into = &self.next.runs[transfer.into];
                let cells = &mut self.next.cells[into.start + (transfer.low - into.low)..];
                blocks::add_scaled(cells, transfer.chance, &self.now.cells[transfer.cells.clone()]);
            }
        }
        self.transfers.clear();
        Ok(())
    }

    #[inline]
    fn trimmed(&mut self, mut run: Run, tick: Tick) -> Option<Run> {
        if self.discards(run.node, tick, run.mass) {
            return None;
        }
        let (id, slight, lost) = (run.node, self.losses.slight / 4.0, self.losses.sum);
        let mut goes = |cell: usize| self.losses.take(blocks::sum(&self.now.cells[cell]), slight, id, tick, self.graph);
        while run.high - run.low > 1 && goes(run.start) {
            (run.low, run.start) = (run.low + 1, run.start + 1);
        }
        while run.high - run.low > 1 && goes(run.cells().end - 1) {
            run.high -= 1;
        }
        if self.losses.sum > lost {
            run.mass = blocks::sum_all(&self.now.cells[run.cells()]);
        }
        Some(run)
    }

    #[inline]
    fn move_run(&mut self, run: Run, place: usize, tick: Tick) -> Result<(), Halt> {
        let row = self.row(run.node, tick)?;
        if !self.graph.edges(row).0.chooses() {
            return self.follow(run, row, false);
        }
        let choice = self.chooser.choice(self.graph, place, run.node);
        for doffs in [false, true] {
            let part = match choice {
                Choice::Always(always) if always == doffs => run,
                Choice::Always(_) => continue,
                Choice::ByTotal(_) => self.now.chosen(run, choice, doffs, self.budget)?,
            };
            if part.mass > 0.0 {
                self.chooser.record(self.graph, place, run.node, doffs, part.mass);
                self.follow(part, row, doffs)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn follow(&mut self, run: Run, row: Row, doffs: bool) -> Result<(), Halt> {
        let ((shape, targets), hp_axis, budget) = (self.graph.edges(row), &self.graph.hp_axis, self.budget);
        for (edge, &to) in shape.edges[shape.action(doffs)].iter().zip(&targets[shape.action(doffs)]) {
            let mut run = if edge.hp_change.cut { self.now.cut(run, hp_axis, budget)? } else { run };
            if let Some((hit, harm)) = edge.hp_change.hit {
                let hit = &hp_axis.hits[usize::from(hit)];
                match edge.landing {
                    Landing::Vector => run = self.now.struck(run, hit, budget)?,
                    _ => run.mass = hit.share(harm, run.low, &self.now.cells[run.cells()]),
                }
            }
            let mass = run.mass * edge.chance;
            if edge.landing != Landing::Vector {
                self.next.add(to, false, edge.landing, mass, budget)?;
            } else if mass > 0.0 {
                let (runs, place) = (&mut self.next.runs, &mut self.places[to as usize]);
                match runs.get_mut(*place as usize).filter(|next| next.node == to) {
                    Some(next) => {
                        (next.low, next.high, next.mass) =
                            (next.low.min(run.low), next.high.max(run.high), next.mass + mass)
                    }
                    None => {
                        *place = runs.len() as u32;
                        budget.push(runs, Run { node: to, mass, ..run })?;
                    }
                }
                budget.push(
                    &mut self.transfers,
                    Transfer { cells: run.cells(), low: run.low, into: *place as usize, chance: edge.chance },
                )?;
            }
        }
        Ok(())
    }
}
