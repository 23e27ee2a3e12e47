//! Follows a creature's plan, and asks the solver when the plan is `best`.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Play;
use super::swimmer::Swimmer;
use crate::odds::{Effort, Policy, Position, Situation, Stretch, Unsolved};
use crate::rules::{Action, Id, MINUTE, Rounds, Support};
use crate::table::command::Refusal;

/// Live play outlasts a scene's duration, so near or past its end the odds look this far ahead.
const LOOK_AHEAD: Rounds = 10 * MINUTE;
const NEAR_THE_END: Rounds = 3 * MINUTE;

#[derive(Default)]
pub struct Planner<'a> {
    /// Without it, a solve is refused with [`Refusal::NeedsSolver`].
    effort: Option<Effort<'a>>,
    /// The scene stops at its duration, as in `run`.
    timed: bool,
    policies: FxHashMap<Id, Arc<Policy>>,
    solved: FxHashMap<Situation, Arc<Policy>>,
}

impl<'a> Planner<'a> {
    pub fn live(effort: Effort<'a>) -> Self {
        Self { effort: Some(effort), ..Self::default() }
    }

    pub fn timed(effort: Effort<'a>) -> Self {
        Self { timed: true, ..Self::live(effort) }
    }

    /// Keeps the best plans found so far, for playing the same game again.
    pub fn done_solving(self) -> Planner<'static> {
        Planner { effort: None, timed: self.timed, policies: FxHashMap::default(), solved: self.solved }
    }

    pub fn effort(&self) -> Result<Effort<'a>, Refusal> {
        self.effort.ok_or(Refusal::NeedsSolver)
    }

    /// The action of a creature that is at its choice.
    pub fn action(&mut self, play: &Play, swimmer: &Swimmer) -> Result<Action, Refusal> {
        let planned = play.planned(swimmer);
        let ask = |policy: &Policy| policy.action(swimmer.round, &swimmer.state, swimmer.hit_points);
        if let Some(action) = planned.or_else(|| ask(self.policies.get(&swimmer.id)?)) {
            return Ok(action);
        }
        let mut situation = play.situation(swimmer);
        if self.timed {
            situation.ends = play.scene.duration;
        }
        let policy = match self.solved.get(&situation) {
            Some(policy) => policy.clone(),
            None => {
                let solved = Policy::recall_or_solve(&situation, self.effort()?);
                solved.map_err(|why| Refusal::not_now(format!("{}'s best plan: {why}", swimmer.name())))?
            }
        };
        self.solved.insert(situation, policy.clone());
        self.policies.insert(swimmer.id, policy.clone());
        ask(&policy)
            .ok_or_else(|| Refusal::not_now(format!("The best plan has no answer for {} here.", swimmer.name())))
    }
}

impl Play {
    /// The round at which live odds are taken.
    pub fn horizon(&self) -> Rounds {
        let (round, duration) = (self.tracker.round, self.scene.duration);
        if round + NEAR_THE_END <= duration { duration } else { round + LOOK_AHEAD }
    }

    /// All of the scene as it stands, to be played on from here. It is meant for a copy with few creatures in it.
    pub fn position(&self, effort: Effort) -> Result<Position, Unsolved> {
        let members = self.swimmers.iter().map(|swimmer| swimmer.member.clone()).collect();
        let mut position = Position::new(&self.scene, members, |place| self.situation(&self.swimmers[place]), effort)?;
        (position.order, position.called) = (self.order(), self.tracker.called.and_then(|id| self.place_of(id)));
        (position.round, position.drift_due, position.ends) =
            (self.tracker.round, self.tracker.drift_due, self.horizon());
        Ok(position)
    }

    /// A creature as it stands, with the help that it has and no more. Its magic runs out on time.
    pub fn situation(&self, swimmer: &Swimmer) -> Situation {
        let support =
            Support { grappled: None, spare_hit_points: false, going_after: false, ..self.frame(swimmer).support };
        // Someone brought back from the dead does not owe the turns that it missed.
        let round = swimmer.round.max(self.tracker.round.saturating_sub(1));
        let turns_done_by = round.saturating_sub(swimmer.in_turn().into());
        let mut expiries: Vec<Rounds> = swimmer.effects.iter().filter_map(|effect| effect.left).collect();
        expiries.sort_unstable();
        expiries.dedup();
        let stretch = |later: Rounds, through: Rounds| {
            let (sheet, Support { rises, .. }) = swimmer.enchanted(later);
            // Water Walk's dry feet are left to played games.
            Stretch { through, sheet, support: Support { rises, walks_on_water: false, ..support } }
        };
        let timed = expiries.iter().map(|&left| stretch(left.saturating_sub(1), turns_done_by + left));
        Situation {
            rules: self.scene.rules.clone(),
            sea: self.scene.sea,
            stretches: timed.chain([stretch(Rounds::MAX, Rounds::MAX)]).collect(),
            plan: swimmer.creature.plan,
            entry: None,
            state: swimmer.state,
            hit_points: swimmer.hit_points,
            round,
            // One who is taken at its prompt may be in a round that the table has yet to reach.
            drift_due: round > self.tracker.round || self.tracker.drift_due && round == self.tracker.round,
            wet: swimmer.wet,
            ends: self.horizon(),
        }
    }
}
