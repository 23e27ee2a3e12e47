//! The plain solver: a map from whole states to their chances, which forgets and drops nothing.

use rustc_hash::FxHashMap;

use super::{Chances, Effort, Situation, Unsolved};
use crate::dice::Grade;
use crate::rules::{Action, Answer, Due, HitPoints, Outcome, Plan, Rounds, Setting, State, Step};

type Whole = (State, HitPoints);

pub struct Odds {
    pub first_round: Rounds,
    pub by_round: Vec<Chances>,
}

impl Odds {
    pub fn outcomes(&self) -> Chances {
        self.by_round[self.by_round.len() - 1]
    }
}

fn answered((mut state, mut hit_points): Whole, answer: Answer, at: &Setting) -> Whole {
    state.answer(answer, at, &mut ());
    hit_points.follow(&state, at);
    (state, hit_points)
}

fn branches(whole: Whole, at: &Setting) -> Vec<(Whole, f64)> {
    match whole.0.due(at) {
        Due::Nothing | Due::Action => Vec::new(),
        Due::Check(check) => (Grade::ALL.into_iter().zip(check.d20.chances()))
            .filter(|&(_, chance)| chance > 0.0)
            .map(|(grade, chance)| (answered(whole, Answer::Grade(grade), at), chance))
            .collect(),
        Due::Distance(dice) => {
            dice.chances().into_iter().map(|(feet, p)| (answered(whole, Answer::Distance(feet), at), p)).collect()
        }
        Due::Damage(damage) => (damage.dice.chances().into_iter())
            .map(|(rolled, chance)| {
                let (state, mut hit_points) = whole;
                let harm = hit_points.take(damage.taken(rolled), at.max_hp(&state));
                (answered((state, hit_points), Answer::Harm(harm), at), chance)
            })
            .collect(),
    }
}

fn begun(situation: &Situation, round: Rounds, (mut state, mut hit_points): Whole) -> Whole {
    let at = &situation.setting(round);
    match situation.entry {
        _ if round > situation.round && state.in_the_water() => state.begin_turn(at, &mut ()),
        _ if round > situation.round => {}
        Some(entry) => state.enter(entry, at, &mut ()),
        None => state.resume(at, &mut ()),
    }
    hit_points.follow(&state, at);
    (state, hit_points)
}

pub struct Policy {
    values: FxHashMap<(Rounds, Whole), f64>,
    actions: FxHashMap<(Rounds, Whole), Action>,
}

impl Policy {
    pub fn solve(situation: &Situation, _: Effort) -> Result<Self, Unsolved> {
        let mut policy = Self { values: FxHashMap::default(), actions: FxHashMap::default() };
        let start = begun(situation, situation.round, (situation.state, situation.hit_points));
        policy.value(situation, situation.round, start);
        Ok(policy)
    }

    pub fn action(&self, round: Rounds, state: &State, hit_points: HitPoints) -> Option<Action> {
        self.actions.get(&(round, (*state, hit_points))).copied()
    }

    fn value(&mut self, situation: &Situation, round: Rounds, whole: Whole) -> f64 {
        if let Some(&value) = self.values.get(&(round, whole)) {
            return value;
        }
        let at = &situation.setting(round);
        let mut after = |action| self.value(situation, round, answered(whole, Answer::Action(action), at));
        let value = match whole.0.due(at) {
            Due::Nothing if round >= situation.ends || !whole.0.in_the_water() => {
                f64::from(u8::from(whole.0.outcome() <= Outcome::Afloat))
            }
            Due::Nothing => self.value(situation, round + 1, begun(situation, round + 1, whole)),
            Due::Action if at.can_doff(&whole.0) => {
                let (swim, doff) = (after(Action::SWIM), after(Action::Doff));
                let action = if doff > swim * (1.0 + 1e-12) { Action::Doff } else { Action::SWIM };
                self.actions.insert((round, whole), action);
                swim.max(doff)
            }
            Due::Action => after(Action::SWIM),
            _ => branches(whole, at).into_iter().map(|(next, p)| p * self.value(situation, round, next)).sum(),
        };
        self.values.insert((round, whole), value);
        value
    }
}

pub fn solve(situation: &Situation, effort: Effort) -> Result<Odds, Unsolved> {
    let policy = (situation.plan == Plan::Best).then(|| Policy::solve(situation, effort)).transpose()?;
    let mut masses = FxHashMap::from_iter([((situation.state, situation.hit_points), 1.0)]);
    let mut by_round = Vec::new();
    for round in situation.round..=situation.ends.max(situation.round) {
        let at = &situation.setting(round);
        let mut open: Vec<_> = masses.drain().map(|(whole, mass)| (begun(situation, round, whole), mass)).collect();
        let mut chances = Chances::default();
        while let Some((whole, mass)) = open.pop() {
            if whole.0.step == Step::Choice {
                let best = || policy.as_ref()?.action(round, &whole.0, whole.1);
                let action = situation.plan.action(&whole.0, at).or_else(best).unwrap_or(Action::SWIM);
                open.push((answered(whole, Answer::Action(action), at), mass));
            } else if whole.0.due(at) == Due::Nothing {
                chances[whole.0.outcome()] += mass;
                *masses.entry(whole).or_default() += mass;
            } else {
                open.extend(branches(whole, at).into_iter().map(|(next, chance)| (next, mass * chance)));
            }
        }
        by_round.push(chances.settled());
    }
    Ok(Odds { first_round: situation.round, by_round })
}
