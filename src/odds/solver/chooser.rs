//! Who makes the choices that `best` leaves open, in one forward pass.

use super::choices::{Choice, Choices};
use super::graph::Graph;
use super::nodes::Id;
use super::survey::Survey;
use crate::odds::best_words::{Seen, Witness, Words};

pub enum Chooser<'c, 'w> {
    /// The plan is fixed, or there is no armor to doff.
    Nobody,
    Best(&'c Choices, Option<&'c mut Witness<'w>>),
    /// A player who follows the words. Only its chance to end safe is wanted, so the hopeless count as dead.
    Player(&'c Words, &'c Survey),
}

impl<'c> Chooser<'c, '_> {
    #[inline]
    pub fn has_no_use_for(&self, id: Id) -> bool {
        matches!(self, Self::Player(_, survey) if !survey.hopes_for(id))
    }

    #[inline]
    pub fn choice(&self, graph: &Graph, beat: usize, id: Id) -> Choice<'c> {
        match *self {
            Self::Nobody => Choice::Always(false),
            Self::Best(choices, _) => choices.at(beat, id),
            Self::Player(words, _) => {
                let seen = Seen::of(graph.situation, graph.forget, graph.beats[beat].round, &graph.node(id).state);
                Choice::Always(seen.is_some_and(|seen| words.doffs(&seen)))
            }
        }
    }

    #[inline]
    pub fn made(&mut self, graph: &Graph, beat: usize, id: Id, doffs: bool, mass: f64) {
        if let Self::Best(_, Some(witness)) = self {
            witness.hear(graph.beats[beat].round, || graph.node(id).state, doffs, mass);
        }
    }
}
