//! The backward pass, which finds the `best` plan.
//!
//! ```text
//! value[end](n, d, h) = 1 if n is aboard or afloat, else 0
//! value[t](n, d, h)   = max over swim and doff of  Σ over edges n → n' of
//!                       chance(edge) · passage(d → d') · hp_change(h → h') · value[t + 1](n', d', h')
//! ```
//!
//! Every node has its `worths`, at 1 hit point and at plenty. Only where damage may bring it down do the hurtable ones
//! have `values` for the totals between. Two ticks of each are held at a time. What is kept of the others is the choice.

use std::mem::swap;
use std::ops::Range;

use super::blocks::{Block, EMPTY, LANES, vectorized};
use super::budget::{Budget, Halt};
use super::choices::{Choices, Mark, Page};
use super::graph::Graph;
use super::index::{Index, mix};
use super::masses::{self, NOTHING, Pair};
use super::nodes::{Id, Kind};
use super::shapes::{Landing, Shape};
use super::survey::{Bounds, Survey};
use super::tolerance::{Tolerance, greater};
use super::values::{Later, Scratch, Values, WORTHLESS};
use super::worths::Worths;
use crate::rules::Outcome;

/// Rows of edges that are taken together: few enough for their sums to stay in the nearest cache.
const AT_ONCE: usize = 256;

/// The nodes that can begin a tick with one shape of edges: each node, and then its targets.
type Batch<'s> = (&'s Shape, &'s [Id]);

pub fn run(graph: &Graph, survey: &Survey, tolerance: Tolerance, progress: Range<f64>) -> Result<Choices, Halt> {
    let (budget, ticks) = (graph.budget, graph.ticks.len());
    let mut choices = Choices { by_total: survey.hit_points_matter(), ..Choices::default() };
    let mut pairs = Pairs::new(graph, choices.by_total, tolerance)?;
    let mut grids = choices.by_total.then(|| Grids::new(graph, survey, tolerance)).transpose()?;
    for tick in (0..ticks).rev() {
        budget.reach(&progress, ticks - 1 - tick, ticks)?;
        let (batches, Bounds { strides, least_total }) = (survey.batches(graph, tick), survey.bounds[tick]);
        pairs.weigh(batches.clone(), strides)?;
        choices.at_1.write(tick, &mut pairs.pages[1], budget)?;
        if let Some(grids) = &mut grids {
            grids.weigh(batches, strides, least_total, &pairs.next)?;
            choices.higher.write(tick, &mut grids.page, budget)?;
            swap(&mut grids.now, &mut grids.next);
        } else {
            choices.higher.write(tick, &mut pairs.pages[0], budget)?;
        }
        swap(&mut pairs.now, &mut pairs.next);
    }
    pairs.now.free(budget);
    pairs.next.free(budget);
    grids.into_iter().for_each(Grids::free);
    Ok(choices)
}

fn afloat<'g>(graph: &'g Graph) -> impl Iterator<Item = usize> + use<'g> {
    graph.nodes.outcomes.iter().enumerate().filter(|&(_, &outcome)| outcome == Outcome::Afloat).map(|(id, _)| id)
}

#[inline(always)]
fn best(swim: Pair, doff: Pair, only_at_1: bool) -> Pair {
    let [plenty, at_1] = [greater(doff[0], swim[0]), greater(doff[1], swim[1])];
    [if only_at_1 { at_1 } else { plenty }, at_1]
}

/// The part of the pass that works out the worths.
struct Pairs<'a> {
    budget: &'a Budget<'a>,
    /// The tick being worked out, and the one after it.
    now: Worths,
    next: Worths,
    /// For each number of a pair. The first is not wanted where the totals are told apart.
    pages: [Page; 2],
    by_total: bool,
    tolerance: Tolerance,
    /// The worth in each row of swimming, and of doffing.
    actions: [Vec<Pair>; 2],
}

impl<'a> Pairs<'a> {
    fn new(graph: &Graph<'a>, by_total: bool, tolerance: Tolerance) -> Result<Self, Halt> {
        let (budget, nodes, (pages, actions)) = (graph.budget, graph.nodes.len(), Default::default());
        let (now, mut next) = (Worths::new(nodes, budget)?, Worths::new(nodes, budget)?);
        afloat(graph).for_each(|id| next.last[id] = [1.0; 2]);
        Ok(Self { budget, now, next, pages, by_total, tolerance, actions })
    }

    /// The unconscious go last, because those of them who wake act in the same tick.
    fn weigh<'s>(&mut self, batches: impl Iterator<Item = Batch<'s>> + Clone, strides: usize) -> Result<(), Halt> {
        self.now.renew();
        self.pages.iter_mut().try_for_each(|page| page.begin(self.now.last.len(), 0..1, self.budget))?;
        for down in [false, true] {
            for (shape, nodes) in batches.clone().filter(|(shape, _)| (shape.kind == Kind::Unconscious) == down) {
                if shape.base.is_some() || shape.edges.iter().any(|edge| edge.passage.to.is_some()) {
                    let rows = shape.rows(strides);
                    let mut nodes = nodes.chunks_exact(1 + shape.edges.len());
                    nodes.try_for_each(|node| self.weigh_rows(shape, node[0], &node[1..], rows))?;
                } else {
                    self.weigh_singles(shape, nodes)?;
                }
            }
        }
        Ok(())
    }

    /// Edge by edge and not node by node, so that the inner loop is long and has no branch.
    fn weigh_singles(&mut self, shape: &Shape, nodes: &[Id]) -> Result<(), Halt> {
        let (stride, only_at_1) = (1 + shape.edges.len(), shape.kind == Kind::Unconscious || self.by_total);
        for nodes in nodes.chunks(stride * AT_ONCE) {
            self.budget.spend(1 + nodes.len() / 64)?;
            for sums in &mut self.actions {
                sums.clear();
                sums.resize(nodes.len() / stride, NOTHING);
            }
            for (place, edge) in shape.edges.iter().enumerate() {
                let worths = if edge.landing == Landing::Woken { &self.now.last } else { &self.next.last };
                let (sums, chances) = (&mut self.actions[usize::from(place >= shape.planned)], edge.chances());
                for (sum, node) in sums.iter_mut().zip(nodes.chunks_exact(stride)) {
                    *sum = masses::plus(*sum, masses::times(chances, worths[node[1 + place] as usize]));
                }
            }
            for ((node, swim), doff) in nodes.chunks_exact(stride).zip(&self.actions[0]).zip(&self.actions[1]) {
                // Most nodes gain nothing by doffing, and that is quick to see.
                if (doff[0] > swim[0]) | (doff[1] > swim[1]) {
                    for (lane, page) in self.pages.iter_mut().enumerate() {
                        page.doff_if(self.tolerance.prefers_doffing(swim[lane], doff[lane]), node[0]);
                    }
                }
                self.now.last[node[0] as usize] = best(*swim, *doff, only_at_1);
            }
        }
        Ok(())
    }

    fn weigh_rows(&mut self, shape: &Shape, id: Id, targets: &[Id], most_rows: usize) -> Result<(), Halt> {
        let edges = shape.edges.iter().zip(targets);
        let edges =
            edges.map(|(edge, &to)| (edge, to, if edge.landing == Landing::Woken { &self.now } else { &self.next }));
        let told_apart = edges.clone().map(|(edge, to, worths)| edge.passage.tells_apart(worths.rows(to)));
        let rows = told_apart.max().unwrap_or(1).min(most_rows);
        self.budget.spend(1 + rows / 32)?;
        for sums in &mut self.actions {
            sums.clear();
            sums.resize(rows, NOTHING);
        }
        for (place, (edge, to, worths)) in edges.enumerate() {
            worths.add(edge, to, &mut self.actions[usize::from(place >= shape.planned)]);
        }
        let [swim, doff] = &mut self.actions;
        for lane in (usize::from(self.by_total)..2).filter(|_| shape.chooses()) {
            let choose = |(swim, doff): (&Pair, &Pair)| {
                if self.tolerance.prefers_doffing(swim[lane], doff[lane]) { u8::MAX } else { 0 }
            };
            let mark = self.pages[lane].pattern(swim.iter().zip(doff.iter()).map(choose), self.budget)?;
            self.pages[lane].mark(id, mark, self.budget)?;
        }
        let only_at_1 = shape.kind == Kind::Unconscious || self.by_total;
        for (swim, doff) in swim.iter_mut().zip(doff.iter()) {
            *swim = best(*swim, *doff, only_at_1);
        }
        self.now.keep(id, swim, self.tolerance, self.budget)
    }
}

#[derive(Clone, Copy)]
struct Evaluation {
    place: u32,
    mark: Mark,
}

/// The evaluations of the nodes of one shape. Those whose targets are worth the same are weighed once.
#[derive(Default)]
struct Memo {
    evaluations: Vec<Evaluation>,
    /// For each evaluation, the keys of its targets.
    keys: Vec<u64>,
    index: Index,
}

/// The part of the pass that works out the values.
struct Grids<'g, 'a> {
    graph: &'g Graph<'a>,
    budget: &'a Budget<'a>,
    now: Values,
    next: Values,
    page: Page,
    memo: Memo,
    tolerance: Tolerance,
    /// The worth of swimming and of doffing, and a byte for each block that says where doffing is better.
    actions: [Vec<Block>; 2],
    bits: Vec<u8>,
    scratch: Scratch,
}

impl<'g, 'a> Grids<'g, 'a> {
    fn new(graph: &'g Graph<'a>, survey: &Survey, tolerance: Tolerance) -> Result<Self, Halt> {
        let (budget, low) = (graph.budget, survey.bounds[graph.ticks.len()].least_total / LANES);
        let values = || Values::new(graph.nodes.len(), low..low + 1, budget);
        let (now, mut next, (page, memo, actions, bits, scratch)) = (values()?, values()?, Default::default());
        let sure = next.keep(&[std::array::from_fn(|lane| f64::from(low + lane > 0))], tolerance, budget)?;
        afloat(graph).for_each(|id| next.places[id] = sure);
        Ok(Self { graph, budget, now, next, page, memo, tolerance, actions, bits, scratch })
    }

    fn free(self) {
        self.now.free(self.budget);
        self.next.free(self.budget);
        self.actions.into_iter().for_each(|action| self.budget.free(action));
        self.budget.free(self.bits);
        self.budget.free(self.memo.evaluations);
        self.budget.free(self.memo.keys);
        self.memo.index.free(self.budget);
    }

    fn weigh<'s>(
        &mut self,
        batches: impl Iterator<Item = Batch<'s>> + Clone,
        strides: usize,
        least_total: usize,
        worths: &Worths,
    ) -> Result<(), Halt> {
        let (hp_axis, low) = (&self.graph.hp_axis, least_total / LANES);
        let reach = batches.clone().map(|(shape, _)| shape.most_damage(hp_axis)).max().unwrap_or(0);
        let needed = if hp_axis.cut_spares_some() { hp_axis.top } else { self.next.varies_to + reach };
        let blocks = low..(needed / LANES + 1).clamp(self.next.blocks.end.max(low + 1), hp_axis.width());
        self.now.renew(blocks.clone(), self.budget)?;
        self.page.begin(self.graph.nodes.len(), blocks.clone(), self.budget)?;
        let values = std::mem::take(&mut self.next);
        let later = Later { values: &values, worths, hp_axis, blocks };
        for (shape, nodes) in batches.filter(|(shape, _)| shape.kind == Kind::Hurtable) {
            self.weigh_batch(&later, shape, nodes, shape.rows(strides))?;
        }
        self.next = values;
        Ok(())
    }

    fn weigh_batch(&mut self, later: &Later, shape: &Shape, nodes: &[Id], rows: usize) -> Result<(), Halt> {
        let (edges, mut keys) = (shape.edges.len(), Vec::new());
        // Only this shape's are looked for, so a large index of another's would just be slow to clear.
        std::mem::take(&mut self.memo.index).free(self.budget);
        self.memo.evaluations.clear();
        self.memo.keys.clear();
        for nodes in nodes.chunks((1 + edges) * AT_ONCE) {
            self.budget.spend(1 + nodes.len() / 16)?;
            // Fetched together, the keys' misses in the cache overlap.
            keys.clear();
            for node in nodes.chunks_exact(1 + edges) {
                keys.extend(shape.edges.iter().zip(&node[1..]).map(|(edge, &to)| later.key(edge, to)));
            }
            for (node, keys) in nodes.chunks_exact(1 + edges).zip(keys.chunks_exact(edges)) {
                let Evaluation { place, mark } = self.evaluation(later, shape, keys, rows)?;
                self.now.places[node[0] as usize] = place;
                self.page.mark(node[0], mark, self.budget)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn evaluation(&mut self, later: &Later, shape: &Shape, keys: &[u64], rows: usize) -> Result<Evaluation, Halt> {
        if keys.iter().all(|&key| key == 0) {
            return Ok(Evaluation { place: WORTHLESS, mark: Mark::Always(false) });
        }
        let (hash, known) = (keys.iter().copied().fold(0, mix), &self.memo);
        let same = |number: usize| known.keys[number * keys.len()..].iter().zip(keys).all(|(one, other)| one == other);
        if let Some(number) = known.index.find(hash, same) {
            return Ok(known.evaluations[number as usize]);
        }
        let (evaluation, known) = (
            vectorized(
                #[inline(always)]
                || self.evaluate(later, shape, keys, rows),
            )?,
            &mut self.memo,
        );
        known.index.add(hash, known.evaluations.len(), self.budget)?;
        self.budget.push(&mut known.evaluations, evaluation)?;
        keys.iter().try_for_each(|&key| self.budget.push(&mut known.keys, key))?;
        Ok(evaluation)
    }

    #[inline(always)]
    fn evaluate(&mut self, later: &Later, shape: &Shape, keys: &[u64], most_rows: usize) -> Result<Evaluation, Halt> {
        let told_apart =
            shape.edges.iter().zip(keys).map(|(edge, &key)| edge.passage.tells_apart(later.rows(edge, key)));
        let rows = if most_rows > 1 { told_apart.max().unwrap_or(1).min(most_rows) } else { 1 };
        let cells = rows * later.blocks.len();
        self.budget.spend(1 + cells / 8)?;
        self.actions.iter_mut().try_for_each(|action| self.budget.pad(action, cells, EMPTY))?;
        self.budget.pad(&mut self.bits, cells, 0)?;
        let ([swim, doff], width, plain) = (&mut self.actions, later.blocks.len(), later.plain_rows(shape, keys));
        let others = plain.as_ref().map_or(rows, |plain| plain.first.min(rows));
        let (swim, doff, bits) = (&mut swim[..cells], &mut doff[..others * width], &mut self.bits[..cells]);
        if let Some(plain) = plain {
            plain.weigh(width, self.tolerance, &mut swim[doff.len()..], &mut bits[doff.len()..]);
        }
        if others > 0 {
            let mut gather = |doffs, into: &mut [Block]| {
                let action = shape.action(doffs);
                later.gather(&shape.edges[action.clone()], &keys[action], others, into, &mut self.scratch);
            };
            gather(false, &mut swim[..doff.len()]);
            if keys[shape.planned..].iter().any(|&key| key != 0) {
                gather(true, doff);
                for ((swim, doff), bits) in swim.iter_mut().zip(&*doff).zip(&mut *bits) {
                    *bits = self.tolerance.choose(swim, doff);
                }
            } else {
                bits[..doff.len()].fill(0);
            }
        }
        let mark = self.page.pattern(bits.iter().copied(), self.budget)?;
        Ok(Evaluation { place: self.now.keep(swim, self.tolerance, self.budget)?, mark })
    }
}
