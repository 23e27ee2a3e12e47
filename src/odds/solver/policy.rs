//! The `best` plan, kept so that it can be asked at each turn of a game.

use super::budget::Budget;
use super::choices::Choices;
use super::forget::{BEYOND, Forget};
use super::graph::Graph;
use super::hp_axis::HpAxis;
use super::nodes::{Id, Kind, Node, Nodes};
use super::schedule::{Part, Tick};
use super::survey::Survey;
use super::tolerance::Tolerance;
use super::{choose, explained};
use crate::odds::{Effort, Situation, Unsolved};
use crate::rules::{Action, HitPoints, Plan, Rounds, State, Step};

pub struct Policy {
    forget: Forget,
    ticks: Vec<Tick>,
    nodes: Nodes,
    start: (Id, State),
    survey: Survey,
    choices: Choices,
    top: usize,
}

impl Policy {
    /// The best play from this situation to its end, whatever its own plan is.
    pub fn solve(situation: &Situation, effort: Effort) -> Result<Self, Unsolved> {
        let situation = &Situation { plan: Plan::Best, ..situation.clone() };
        let (budget, forget) = (Budget::new(effort), Forget::new(situation));
        let solved = Graph::new(situation, &[], &forget, &budget).and_then(|mut graph| {
            let (survey, choices) = choose(&mut graph, Tolerance::NONE, 1.0)?;
            let Graph { ticks, nodes, starts, hp_axis, .. } = graph;
            let start = (starts.start, situation.state);
            Ok(Self { forget: forget.clone(), ticks, nodes, start, survey, choices, top: hp_axis.top })
        });
        solved.map_err(|halt| explained(halt, situation, effort))
    }

    /// Swim or doff, for a creature at its choice in `round`. `None` if the game has left the solve behind.
    pub fn action(&self, round: Rounds, state: &State, hit_points: HitPoints) -> Option<Action> {
        let total = HpAxis::total(hit_points);
        let tick =
            self.ticks.partition_point(|tick| tick.round < round || tick.round == round && tick.part == Part::Line);
        if self.ticks.get(tick)?.round != round || total > self.top {
            return None;
        }
        let left = self.ticks[self.ticks.len() - 1].round + 1 - round;
        let (id, row) = match self.start {
            (id, start) if tick == 0 && State { step: state.step, ..start } == *state => (id, 0),
            _ if self.forget.rounds_to_surface(state, left) == BEYOND => return Some(Action::SWIM),
            _ => self.find(tick, state, left)?,
        };
        let hurtable = self.nodes.get(id).kind == Kind::Hurtable;
        let pages = if total > 1 && hurtable { &self.choices.higher } else { &self.choices.at_1 };
        let weighed = total == 1 || !hurtable || total >= self.survey.bounds[tick].least_total;
        weighed.then(|| if pages.at(tick, id).doffs(row, total) { Action::Doff } else { Action::SWIM })
    }

    /// A node of this tick, and its row, that play as this state does.
    fn find(&self, tick: usize, state: &State, left: Rounds) -> Option<(Id, usize)> {
        let (axis, strides) = (self.forget.axis, self.survey.bounds[tick].strides as u32);
        let simplified = |mut state| {
            self.forget.simplify(&mut state, left);
            state
        };
        let kinds = if self.forget.may_be_hurt(state, left) {
            &[Kind::Hurtable][..]
        } else {
            &[Kind::Hurtable, Kind::Unhurtable]
        };
        let plain = simplified(State { step: Step::Rest, ..*state });
        let row_in = |id: Id| {
            let node = Some(self.nodes.get(id)).filter(|node| node.state.depth == plain.depth)?;
            let State { distance, .. } = node.state;
            let last = axis.row(&node.state).map_or(0, |_| (strides - 1).saturating_sub(axis.base(&node.state)));
            let row = (state.distance.saturating_sub(distance) / axis.stride).min(last);
            let alike = simplified(State { distance: distance + row * axis.stride, ..node.state }) == plain;
            (alike && kinds.contains(&node.kind)).then_some((id, row as usize))
        };
        let mut state = plain;
        axis.split(&mut state);
        let same = kinds.iter().filter_map(|&kind| self.nodes.find(&Node { state, kind, pending: None }));
        // A node that was met in an earlier round has forgotten less than it could now.
        let all = same.chain(self.start.0 + 1..self.nodes.len() as Id);
        all.filter(|&id| self.survey.reaches(id, tick)).find_map(row_in)
    }
}
