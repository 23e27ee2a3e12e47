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

use super::budget::Halt;
use super::choices::{Choices, Mark, Page};
use super::graph::{Edge, Graph, Landing};
use super::schedule::Part;
use super::survey::{AWAKE, HALE, LIMP, Member, Survey};
use super::worths::{WORTHLESS, Worths};
use crate::rules::Outcome;

/// It swims unless doffing is better by more than one part in 10¹².
#[inline]
fn prefers_doffing(swim: f64, doff: f64) -> bool {
    doff > swim * (1.0 + 1e-12)
}

pub struct Backward<'g, 'a> {
    graph: &'g Graph<'a>,
    survey: &'g Survey,
    /// The beat being worked out, and the one after it.
    now: Worths,
    next: Worths,
}

impl<'g, 'a> Backward<'g, 'a> {
    pub fn run(graph: &'g Graph<'a>, survey: &'g Survey, progress: Range<f64>) -> Result<Choices, Halt> {
        let (budget, nodes, beats) = (graph.budget, graph.nodes.all.len(), graph.beats.len());
        let mut pass = Self { graph, survey, now: Worths::new(nodes, budget)?, next: Worths::new(nodes, budget)? };
        let mut choices = Choices::default();
        pass.score_the_end()?;
        for place in (0..beats).rev() {
            budget.reach(&progress, beats - 1 - place, beats)?;
            let mut page = Page::default();
            pass.weigh_singles(place, &mut page)?;
            pass.weigh_hale(place, &mut page)?;
            choices.write(place, page, budget)?;
            swap(&mut pass.now, &mut pass.next);
        }
        pass.now.free(budget);
        pass.next.free(budget);
        Ok(choices)
    }

    fn score_the_end(&mut self) -> Result<(), Halt> {
        let (graph, end) = (self.graph, self.graph.beats.len());
        self.next.renew(1, 1, graph.budget)?;
        let sure = self.next.keep(&[1.0], graph.budget)?;
        for member in [AWAKE, HALE].into_iter().flat_map(|kind| self.survey.members(kind, end)) {
            if graph.node(member.id).state.outcome() == Outcome::Afloat {
                (self.next.singles[member.id as usize], self.next.places[member.id as usize]) = (1.0, sure);
            }
        }
        Ok(())
    }

    /// Those with time enough to end safe. The others have been worth 0 in every later beat, and are left so.
    fn hopeful(&self, kind: usize, place: usize) -> impl Iterator<Item = &'g Member> + use<'g> {
        let beat = self.graph.beats[place];
        let turns = self.graph.left(beat) + u32::from(beat.part != Part::Cold);
        self.survey.members(kind, place).iter().filter(move |member| member.needs <= turns)
    }

    fn weigh_singles(&mut self, place: usize, page: &mut Page) -> Result<(), Halt> {
        let (graph, rows) = (self.graph, &self.graph.rows[self.graph.beats[place].leg as usize]);
        for kind in [AWAKE, LIMP] {
            graph.budget.spend(self.survey.members(kind, place).len() / 16)?;
            for &Member { id, .. } in self.hopeful(kind, place) {
                let row = rows[id as usize];
                let [swim, doff] = [false, true].map(|doffs| self.single_worth(&graph.edges[row.edges(doffs)]));
                let doffs = prefers_doffing(swim, doff);
                self.now.singles[id as usize] = if doffs { doff } else { swim };
                page.mark(id, if doffs { Mark::Doffs } else { Mark::Swims }, graph.budget)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn single_worth(&self, edges: &[Edge]) -> f64 {
        edges.iter().fold(0.0, |sum, edge| {
            let worths = if edge.landing == Landing::Woken { &self.now } else { &self.next };
            sum + edge.chance * worths.singles[edge.to as usize]
        })
    }

    fn weigh_hale(&mut self, place: usize, page: &mut Page) -> Result<(), Halt> {
        let (graph, leg) = (self.graph, self.graph.beats[place].leg as usize);
        let (budget, vitality) = (graph.budget, &graph.vitality);
        let reach = if vitality.cut_spares_some() { vitality.top } else { self.survey.most_damage[leg] };
        let width = vitality.top.min(self.next.varies_to + reach);
        self.now.renew(width, self.survey.members(HALE, place).len(), budget)?;
        let (mut swim, mut doff, mut scratch) = (vec![0.0; width], vec![0.0; width], Vec::new());
        for &Member { id, .. } in self.hopeful(HALE, place) {
            budget.spend(1 + width / 64)?;
            let row = graph.rows[leg][id as usize];
            let (swimming, doffing) = (&graph.edges[row.edges(false)], &graph.edges[row.edges(true)]);
            let worthless = |edges: &[Edge]| edges.iter().all(|edge| self.next.sign(edge) == 0);
            let mut mark = Mark::Swims;
            if worthless(swimming) && worthless(doffing) {
                self.now.places[id as usize] = WORTHLESS;
                continue;
            }
            self.next.gather(swimming, vitality, &mut swim, &mut scratch);
            if !worthless(doffing) {
                self.next.gather(doffing, vitality, &mut doff, &mut scratch);
                let doffs = swim.iter().zip(&doff).filter(|&(&swim, &doff)| prefers_doffing(swim, doff)).count();
                if doffs == width {
                    mark = Mark::Doffs;
                    swap(&mut swim, &mut doff);
                } else if doffs > 0 {
                    mark = page.pattern(width, |total| prefers_doffing(swim[total - 1], doff[total - 1]), budget)?;
                    swim.iter_mut()
                        .zip(&doff)
                        .for_each(|(swim, &doff)| *swim = if prefers_doffing(*swim, doff) { doff } else { *swim });
                }
            }
            self.now.places[id as usize] = self.now.keep(&swim, budget)?;
            page.mark(id, mark, budget)?;
        }
        Ok(())
    }
}
