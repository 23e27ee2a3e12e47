//! Who makes the choices that `best` leaves open, in one forward pass.

use super::choices::{Choice, Choices};
use super::forget::{BEYOND, Forget};
use super::graph::Graph;
use super::nodes::Id;
use super::survey::Survey;
use crate::odds::Situation;
use crate::odds::best_words::{Observation, Sampler, Words};
use crate::rules::{Rounds, State};

pub enum Chooser<'c> {
    /// The plan is fixed, or there is no armor to doff.
    Nobody,
    Best(&'c Choices, Option<&'c mut Sampler>),
    /// A player who follows the words. Only its chance to end safe is wanted, so the hopeless count as dead.
    Player(&'c Words, &'c Survey),
}

impl<'c> Chooser<'c> {
    #[inline]
    pub fn counts_as_dead(&self, id: Id) -> bool {
        matches!(self, Self::Player(_, survey) if !survey.hopes_for(id))
    }

    /// Whether its choices need every total apart.
    pub fn goes_by_total(&self) -> bool {
        matches!(self, Self::Best(choices, _) if choices.by_total)
    }

    /// For those with hit points of their own.
    #[inline]
    pub fn for_run(&self, graph: &Graph, tick: usize, id: Id) -> Choice<'c> {
        match *self {
            Self::Nobody => Choice::SWIM,
            Self::Best(choices, _) => choices.higher.at(tick, id),
            Self::Player(words, _) => {
                let seen = observe(graph.situation, graph.forget, graph.ticks[tick].round, &graph.node(id).state);
                Choice::Always(seen.is_some_and(|seen| words.doffs(&seen)))
            }
        }
    }

    /// For each number of a pair of masses.
    #[inline]
    pub fn for_pair(&self, graph: &Graph, tick: usize, id: Id) -> [Choice<'c>; 2] {
        match *self {
            Self::Best(choices, _) if choices.by_total => [choices.at_1.at(tick, id); 2],
            Self::Best(choices, _) => [choices.higher.at(tick, id), choices.at_1.at(tick, id)],
            _ => [self.for_run(graph, tick, id); 2],
        }
    }

    #[inline]
    pub fn record(&mut self, graph: &Graph, tick: usize, id: Id, doffs: bool, mass: f64) {
        if let Self::Best(_, Some(sampler)) = self {
            let (state, round) = (graph.node(id).state, graph.ticks[tick].round);
            sampler.record(state.doff_left > 0, || observe(graph.situation, graph.forget, round, &state), doffs, mass);
        }
    }
}

/// What a player sees at a choice, without anything that the solver forgets.
/// `None` if there is no time to doff and come up, or no way up at all.
pub fn observe(situation: &Situation, forget: &Forget, round: Rounds, state: &State) -> Option<Observation> {
    let left = situation.last_round() - round + 1;
    if !forget.time_to_strip(state, left) || forget.rounds_to_surface(state, left) == BEYOND {
        return None;
    }
    let breath = situation.setting(round).breath_left(state).filter(|_| !forget.breath_outlasts(state, left));
    Some(Observation::new(state, breath, situation.sea.floor(), round))
}
