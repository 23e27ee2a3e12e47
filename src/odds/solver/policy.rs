//! The `best` plan, kept so that it can be asked at each turn of a game.

use super::budget::Budget;
use super::choices::Choices;
use super::forget::{BEYOND, Forget};
use super::graph::Graph;
use super::nodes::{Id, Node, Nodes, Track};
use super::schedule::Beat;
use super::vitality::Vitality;
use super::{choose, explained};
use crate::odds::{Effort, Situation, Unsolved};
use crate::rules::{Action, HitPoints, Plan, Rounds, State, Step};

pub struct Policy {
    forget: Forget,
    beats: Vec<Beat>,
    nodes: Nodes,
    start: Id,
    since: Vec<u32>,
    choices: Choices,
    top: usize,
}

impl Policy {
    /// The best play from this situation to its end, whatever its own plan is.
    pub fn solve(situation: &Situation, effort: Effort) -> Result<Self, Unsolved> {
        let (situation, budget) = (&Situation { plan: Plan::Best, ..situation.clone() }, Budget::new(effort));
        let solved = Graph::new(situation, &[], &budget).and_then(|mut graph| {
            let start = graph.start(None)?;
            let (survey, choices) = choose(&mut graph, &[start], 1.0)?;
            let Graph { forget, beats, nodes, vitality, .. } = graph;
            Ok(Self { forget, beats, nodes, start, since: survey.since, choices, top: vitality.top })
        });
        solved.map_err(|halt| explained(halt, situation, effort))
    }

    /// Swim or doff, for a creature at its choice in `round`. `None` if the game has left the solve behind.
    pub fn action(&self, round: Rounds, state: &State, hit_points: HitPoints) -> Option<Action> {
        let total = Vitality::total(hit_points);
        let beat = self.beats.partition_point(|beat| beat.round < round);
        if self.beats.get(beat)?.round != round || total > self.top {
            return None;
        }
        let left = |round| self.beats[self.beats.len() - 1].round + 1 - round;
        let id = if beat == 0 {
            let woken = Node { state: *state, track: Track::Dropped, owes: None };
            if self.nodes.all[self.start as usize].state == *state { self.start } else { self.nodes.find(&woken)? }
        } else if self.forget.rounds_to_surface(state, left(round)) == BEYOND {
            return Some(Action::SWIM);
        } else {
            // Its node has forgotten as much as could be forgotten in the round that the solve first met it.
            (left(round)..=left(self.beats[0].round)).find_map(|left| self.find(beat, state, total, left))?
        };
        Some(if self.choices.at(beat, id).doffs(total) { Action::Doff } else { Action::SWIM })
    }

    fn find(&self, beat: usize, state: &State, total: usize, left: Rounds) -> Option<Id> {
        let mut state = State { step: Step::Rest, ..*state };
        let unharmed = !self.forget.may_be_hurt(&state, left);
        self.forget.simplify(&mut state, left);
        let tracks = [(Track::Hale, true), (Track::Unharmed, unharmed), (Track::Dropped, unharmed || total == 1)];
        (tracks.into_iter().filter(|&(_, fits)| fits))
            .filter_map(|(track, _)| self.nodes.find(&Node { state, track, owes: None }))
            .find(|&id| self.since[id as usize] as usize <= beat)
    }
}
