//! The backward pass, which finds the `best` plan.
//!
//! ```text
//! value[end](n, h) = 1 if n is aboard or afloat, else 0
//! value[t](n, h)   = max over swim and doff of
//!                    Σ over edges n → n' of  chance(edge) · hp_change(h → h') · value[t + 1](n', h')
//! ```
//!
//! Only two ticks of values are held at a time. What is kept of the others is the choice.

use std::mem::swap;
use std::ops::Range;

use super::blocks::{Block, EMPTY, LANES};
use super::budget::{Budget, Halt};
use super::choices::{Choices, Mark, TickChoices};
use super::graph::Graph;
use super::index::{Index, mix};
use super::nodes::{Id, Kind};
use super::shapes::{Landing, Shape};
use super::survey::Survey;
use super::values::{Scratch, Values, WORTHLESS};
use crate::rules::Outcome;

/// It swims unless doffing is better by more than one part in 10¹².
#[inline]
fn prefers_doffing(swim: f64, doff: f64) -> bool {
    doff > swim * (1.0 + 1e-12)
}

/// Rows that are taken together: few enough for their sums to stay in the nearest cache.
const AT_ONCE: usize = 256;

#[derive(Clone, Copy)]
struct Evaluation {
    place: u32,
    at_1: f64,
    mark: Mark,
}

/// The evaluations of the rows of one shape. Rows whose targets are worth the same are weighed once.
#[derive(Default)]
struct Memo {
    evaluations: Vec<Evaluation>,
    /// For each evaluation, the keys of its targets.
    keys: Vec<u64>,
    index: Index,
}

pub struct Backward<'g, 'a> {
    graph: &'g Graph<'a>,
    budget: &'a Budget<'a>,
    /// The tick being worked out, and the one after it.
    now: Values,
    next: Values,
    page: TickChoices,
    memo: Memo,
    /// The worth at each total of swimming, and of doffing.
    actions: [Vec<Block>; 2],
    scratch: Scratch,
}

impl<'g, 'a> Backward<'g, 'a> {
    pub fn run(graph: &'g Graph<'a>, survey: &Survey, progress: Range<f64>) -> Result<Choices, Halt> {
        let (budget, nodes, ticks) = (graph.budget, graph.nodes.len(), graph.ticks.len());
        let (now, next) = (Values::new(nodes, budget)?, Values::new(nodes, budget)?);
        let (page, memo, actions, scratch) = Default::default();
        let mut pass = Self { graph, budget, now, next, page, memo, actions, scratch };
        let mut choices = Choices::default();
        pass.score_the_end()?;
        for tick in (0..ticks).rev() {
            budget.reach(&progress, ticks - 1 - tick, ticks)?;
            pass.weigh(survey.rows(graph, tick))?;
            choices.write(tick, &mut pass.page, budget)?;
            swap(&mut pass.now, &mut pass.next);
        }
        pass.now.free(budget);
        pass.next.free(budget);
        budget.free(pass.memo.evaluations);
        budget.free(pass.memo.keys);
        pass.memo.index.free(budget);
        Ok(choices)
    }

    fn score_the_end(&mut self) -> Result<(), Halt> {
        let sure = self.next.keep(&[std::array::from_fn(|total| f64::from(total > 0))], self.budget)?;
        for (id, _) in self.graph.nodes.outcomes.iter().enumerate().filter(|&(_, &outcome)| outcome == Outcome::Afloat)
        {
            (self.next.singles[id], self.next.places[id]) = (1.0, sure);
        }
        Ok(())
    }

    /// The unconscious go last, because those of them who wake act in the same tick.
    fn weigh<'s>(&mut self, batches: impl Iterator<Item = (&'s Shape, &'s [Id])> + Clone) -> Result<(), Halt> {
        let hp_axis = &self.graph.hp_axis;
        let hits = batches.clone().flat_map(|(shape, _)| &shape.edges).filter_map(|edge| edge.hp_change.hit);
        let reach = hits.map(|(hit, _)| hp_axis.hits[usize::from(hit)].most()).max().unwrap_or(0);
        let needed = if hp_axis.cut_spares_some() { hp_axis.top } else { self.next.varies_to + reach };
        let width = (needed / LANES + 1).clamp(self.next.width, hp_axis.width());
        self.next.widen(width, self.budget)?;
        self.now.renew(width, self.budget)?;
        self.actions.iter_mut().for_each(|values| values.resize(width, EMPTY));
        self.page.begin(self.graph.nodes.len(), width, self.budget)?;
        for kind in [Kind::Hurtable, Kind::Unhurtable, Kind::Unconscious] {
            for (shape, rows) in batches.clone().filter(|(shape, _)| shape.kind == kind) {
                if kind == Kind::Hurtable {
                    self.evaluate_vectors(shape, rows)?
                } else {
                    self.evaluate_singles(shape, rows)?
                }
            }
        }
        Ok(())
    }

    /// Edge by edge and not row by row, so that the inner loop is long and has no branch.
    fn evaluate_singles(&mut self, shape: &Shape, rows: &[Id]) -> Result<(), Halt> {
        let stride = 1 + shape.edges.len();
        for rows in rows.chunks(stride * AT_ONCE) {
            self.budget.spend(1 + rows.len() / 64)?;
            let mut sums = [[0.0; AT_ONCE]; 2];
            for (place, edge) in shape.edges.iter().enumerate() {
                let values = if edge.landing == Landing::Woken { &self.now.singles } else { &self.next.singles };
                for (sum, row) in sums[usize::from(place >= shape.planned)].iter_mut().zip(rows.chunks_exact(stride)) {
                    *sum += edge.chance * values[row[1 + place] as usize];
                }
            }
            for ((row, &swim), &doff) in rows.chunks_exact(stride).zip(&sums[0]).zip(&sums[1]) {
                let doffs = prefers_doffing(swim, doff);
                self.now.singles[row[0] as usize] = if doffs { doff } else { swim };
                self.page.doff_if(doffs, row[0]);
            }
        }
        Ok(())
    }

    fn evaluate_vectors(&mut self, shape: &Shape, rows: &[Id]) -> Result<(), Halt> {
        let (edges, mut keys) = (shape.edges.len(), Vec::new());
        // Only this shape's are looked for, so a large index of another's would just be slow to clear.
        std::mem::take(&mut self.memo.index).free(self.budget);
        self.memo.evaluations.clear();
        self.memo.keys.clear();
        for rows in rows.chunks((1 + edges) * AT_ONCE) {
            self.budget.spend(1 + rows.len() / 16)?;
            // Fetched together, the keys' misses in the cache overlap.
            keys.clear();
            for row in rows.chunks_exact(1 + edges) {
                keys.extend(shape.edges.iter().zip(&row[1..]).map(|(edge, &to)| self.next.key(edge, to)));
            }
            for (row, keys) in rows.chunks_exact(1 + edges).zip(keys.chunks_exact(edges)) {
                let evaluation = self.evaluation(shape, keys)?;
                (self.now.places[row[0] as usize], self.now.singles[row[0] as usize]) =
                    (evaluation.place, evaluation.at_1);
                self.page.mark(row[0], evaluation.mark, self.budget)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn evaluation(&mut self, shape: &Shape, keys: &[u64]) -> Result<Evaluation, Halt> {
        if keys.iter().all(|&key| key == 0) {
            return Ok(Evaluation { place: WORTHLESS, at_1: 0.0, mark: Mark::Always(false) });
        }
        let (hash, known) = (keys.iter().copied().fold(0, mix), &self.memo);
        let same = |number: usize| known.keys[number * keys.len()..].iter().zip(keys).all(|(one, other)| one == other);
        if let Some(number) = known.index.find(hash, same) {
            return Ok(known.evaluations[number as usize]);
        }
        let (evaluation, known) = (self.evaluate(shape, keys)?, &mut self.memo);
        known.index.add(hash, known.evaluations.len(), self.budget)?;
        self.budget.push(&mut known.evaluations, evaluation)?;
        keys.iter().try_for_each(|&key| self.budget.push(&mut known.keys, key))?;
        Ok(evaluation)
    }

    #[inline(never)]
    fn evaluate(&mut self, shape: &Shape, keys: &[u64]) -> Result<Evaluation, Halt> {
        self.budget.spend(1 + self.now.width / 4)?;
        let mut gather = |doffs, into: &mut [Block]| {
            let action = shape.action(doffs);
            self.next.gather(&shape.edges[action.clone()], &keys[action], &self.graph.hp_axis, into, &mut self.scratch);
        };
        let ([swim, doff], mut mark) = (&mut self.actions, Mark::Always(false));
        gather(false, swim);
        if keys[shape.planned..].iter().any(|&key| key != 0) {
            gather(true, doff);
            let choose = |(swim, doff): (&mut Block, &Block)| {
                let doffs: [bool; LANES] = std::array::from_fn(|lane| prefers_doffing(swim[lane], doff[lane]));
                *swim = std::array::from_fn(|lane| if doffs[lane] { doff[lane] } else { swim[lane] });
                doffs.iter().rev().fold(0, |bits, &doffs| bits << 1 | u8::from(doffs))
            };
            mark = self.page.pattern(swim.iter_mut().zip(doff.iter()).map(choose), self.budget)?;
        }
        Ok(Evaluation { place: self.now.keep(swim, self.budget)?, at_1: swim[0][1], mark })
    }
}
