//! The backward pass, which finds the `best` plan.
//!
//! ```text
//! worth[end](n, h) = 1 if n is aboard or afloat, else 0
//! worth[t](n, h)   = max over swim and doff of  Σ over edges n → n' of  chance(edge) · toll(h → h') · worth[t + 1](n', h')
//! ```
//!
//! Only two beats of worths are held at a time. What is kept of the others is the choice.

use std::mem::swap;
use std::ops::Range;

use super::blocks::{Block, EMPTY, LANES};
use super::budget::{Budget, Halt};
use super::choices::{Choices, Mark, Page};
use super::graph::Graph;
use super::index::{Index, mix};
use super::nodes::{Id, Kind};
use super::shapes::{Landing, Shape};
use super::survey::Survey;
use super::worths::{Scratch, WORTHLESS, Worths};
use crate::rules::Outcome;

/// It swims unless doffing is better by more than one part in 10¹².
#[inline]
fn prefers_doffing(swim: f64, doff: f64) -> bool {
    doff > swim * (1.0 + 1e-12)
}

/// Rows that are taken together: few enough for their sums to stay in the nearest cache.
const AT_ONCE: usize = 256;

#[derive(Clone, Copy)]
struct Verdict {
    place: u32,
    at_1: f64,
    mark: Mark,
}

/// The verdicts on the rows of one shape. Rows whose targets are worth the same are weighed once.
#[derive(Default)]
struct Precedents {
    verdicts: Vec<Verdict>,
    /// For each verdict, the signs of its targets.
    signs: Vec<u64>,
    index: Index,
}

pub struct Backward<'g, 'a> {
    graph: &'g Graph<'a>,
    budget: &'a Budget<'a>,
    /// The beat being worked out, and the one after it.
    now: Worths,
    next: Worths,
    page: Page,
    precedents: Precedents,
    /// The worth at each total of swimming, and of doffing.
    actions: [Vec<Block>; 2],
    scratch: Scratch,
}

impl<'g, 'a> Backward<'g, 'a> {
    pub fn run(graph: &'g Graph<'a>, survey: &Survey, progress: Range<f64>) -> Result<Choices, Halt> {
        let (budget, nodes, beats) = (graph.budget, graph.nodes.len(), graph.beats.len());
        let (now, next) = (Worths::new(nodes, budget)?, Worths::new(nodes, budget)?);
        let (page, precedents, actions, scratch) = Default::default();
        let mut pass = Self { graph, budget, now, next, page, precedents, actions, scratch };
        let mut choices = Choices::default();
        pass.score_the_end()?;
        for beat in (0..beats).rev() {
            budget.reach(&progress, beats - 1 - beat, beats)?;
            pass.weigh(survey.rows(graph, beat))?;
            choices.write(beat, &mut pass.page, budget)?;
            swap(&mut pass.now, &mut pass.next);
        }
        pass.now.free(budget);
        pass.next.free(budget);
        budget.free(pass.precedents.verdicts);
        budget.free(pass.precedents.signs);
        pass.precedents.index.free(budget);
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

    /// The unconscious go last, because those of them who wake act in the same beat.
    fn weigh<'s>(&mut self, batches: impl Iterator<Item = (&'s Shape, &'s [Id])> + Clone) -> Result<(), Halt> {
        let vitality = &self.graph.vitality;
        let blows = batches.clone().flat_map(|(shape, _)| &shape.edges).filter_map(|edge| edge.toll.blow);
        let reach = blows.map(|(blow, _)| vitality.blows[usize::from(blow)].most()).max().unwrap_or(0);
        let needed = if vitality.cut_spares_some() { vitality.top } else { self.next.varies_to + reach };
        let width = (needed / LANES + 1).clamp(self.next.width, vitality.width());
        self.next.widen(width, self.budget)?;
        self.now.renew(width, self.budget)?;
        self.actions.iter_mut().for_each(|worths| worths.resize(width, EMPTY));
        self.page.begin(self.graph.nodes.len(), width, self.budget)?;
        for kind in [Kind::Frail, Kind::Unharmed, Kind::Limp] {
            for (shape, rows) in batches.clone().filter(|(shape, _)| shape.kind == kind) {
                if kind == Kind::Frail { self.weigh_vectors(shape, rows)? } else { self.weigh_singles(shape, rows)? }
            }
        }
        Ok(())
    }

    /// Edge by edge and not row by row, so that the inner loop is long and has no branch.
    fn weigh_singles(&mut self, shape: &Shape, rows: &[Id]) -> Result<(), Halt> {
        let stride = 1 + shape.edges.len();
        for rows in rows.chunks(stride * AT_ONCE) {
            self.budget.spend(1 + rows.len() / 64)?;
            let mut sums = [[0.0; AT_ONCE]; 2];
            for (place, edge) in shape.edges.iter().enumerate() {
                let worths = if edge.landing == Landing::Woken { &self.now.singles } else { &self.next.singles };
                for (sum, row) in sums[usize::from(place >= shape.planned)].iter_mut().zip(rows.chunks_exact(stride)) {
                    *sum += edge.chance * worths[row[1 + place] as usize];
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

    fn weigh_vectors(&mut self, shape: &Shape, rows: &[Id]) -> Result<(), Halt> {
        let (edges, mut signs) = (shape.edges.len(), Vec::new());
        // Only this shape's are looked for, so a large index of another's would just be slow to clear.
        std::mem::take(&mut self.precedents.index).free(self.budget);
        self.precedents.verdicts.clear();
        self.precedents.signs.clear();
        for rows in rows.chunks((1 + edges) * AT_ONCE) {
            self.budget.spend(1 + rows.len() / 16)?;
            // Fetched together, the signs' misses in the cache overlap.
            signs.clear();
            for row in rows.chunks_exact(1 + edges) {
                signs.extend(shape.edges.iter().zip(&row[1..]).map(|(edge, &to)| self.next.sign(edge, to)));
            }
            for (row, signs) in rows.chunks_exact(1 + edges).zip(signs.chunks_exact(edges)) {
                let verdict = self.verdict(shape, signs)?;
                (self.now.places[row[0] as usize], self.now.singles[row[0] as usize]) = (verdict.place, verdict.at_1);
                self.page.mark(row[0], verdict.mark, self.budget)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn verdict(&mut self, shape: &Shape, signs: &[u64]) -> Result<Verdict, Halt> {
        if signs.iter().all(|&sign| sign == 0) {
            return Ok(Verdict { place: WORTHLESS, at_1: 0.0, mark: Mark::Always(false) });
        }
        let (hash, known) = (signs.iter().copied().fold(0, mix), &self.precedents);
        let same =
            |number: usize| known.signs[number * signs.len()..].iter().zip(signs).all(|(one, other)| one == other);
        if let Some(number) = known.index.find(hash, same) {
            return Ok(known.verdicts[number as usize]);
        }
        let (verdict, known) = (self.judge(shape, signs)?, &mut self.precedents);
        known.index.add(hash, known.verdicts.len(), self.budget)?;
        self.budget.push(&mut known.verdicts, verdict)?;
        signs.iter().try_for_each(|&sign| self.budget.push(&mut known.signs, sign))?;
        Ok(verdict)
    }

    #[inline(never)]
    fn judge(&mut self, shape: &Shape, signs: &[u64]) -> Result<Verdict, Halt> {
        self.budget.spend(1 + self.now.width / 4)?;
        let mut gather = |doffs, into: &mut [Block]| {
            let action = shape.action(doffs);
            self.next.gather(
                &shape.edges[action.clone()],
                &signs[action],
                &self.graph.vitality,
                into,
                &mut self.scratch,
            );
        };
        let ([swim, doff], mut mark) = (&mut self.actions, Mark::Always(false));
        gather(false, swim);
        if signs[shape.planned..].iter().any(|&sign| sign != 0) {
            gather(true, doff);
            let choose = |(swim, doff): (&mut Block, &Block)| {
                let doffs: [bool; LANES] = std::array::from_fn(|lane| prefers_doffing(swim[lane], doff[lane]));
                *swim = std::array::from_fn(|lane| if doffs[lane] { doff[lane] } else { swim[lane] });
                doffs.iter().rev().fold(0, |bits, &doffs| bits << 1 | u8::from(doffs))
            };
            mark = self.page.pattern(swim.iter_mut().zip(doff.iter()).map(choose), self.budget)?;
        }
        Ok(Verdict { place: self.now.keep(swim, self.budget)?, at_1: swim[0][1], mark })
    }
}
