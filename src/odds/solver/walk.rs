//! Makes a node's edges by giving the rules every answer in turn.

use super::budget::Halt;
use super::graph::Graph;
use super::nodes::{ABOARD, DEAD, Id, Kind, Node};
use super::schedule::{Beat, Part};
use super::shapes::{Edge, Landing, Toll};
use crate::dice::{D20, Grade};
use crate::rules::{Action, Answer, Check, Damage, Due, Harm, Life, Rounds, Setting, State, Step};

/// How far back to look for an edge to join. Only the dice of a landing make rows longer than this.
const JOIN_WITHIN: usize = 12;

/// The chances of each d20 roll met so far, by what it tests.
#[derive(Default)]
pub struct Grades(Vec<Vec<(D20, [f64; 4])>>);

impl Grades {
    fn of(&mut self, check: &Check) -> [f64; 4] {
        if self.0.len() <= check.test as usize {
            self.0.resize(check.test as usize + 1, Vec::new());
        }
        let known = &mut self.0[check.test as usize];
        known.iter().find(|(d20, _)| *d20 == check.d20).map(|&(_, chances)| chances).unwrap_or_else(|| {
            known.push((check.d20, check.d20.chances()));
            known[known.len() - 1].1
        })
    }
}

pub struct Walk<'g, 'a> {
    graph: &'g mut Graph<'a>,
    beat: Beat,
    at: Setting<'a>,
    id: Id,
    from: Node,
    owes: Option<u8>,
}

impl<'g, 'a> Walk<'g, 'a> {
    /// Leaves the row's shape in the graph's `draft`, and where it leads at the end of its `targets`.
    pub fn draft_row(graph: &'g mut Graph<'a>, id: Id, beat: Beat, choosing: bool) -> Result<(), Halt> {
        let (situation, from) = (graph.situation, graph.node(id));
        let (at, mut state) = (beat.setting(situation), from.state);
        match (beat.part, situation.entry) {
            (Part::Cold, _) => state.feel_cold(&at, &mut ()),
            _ if !graph.starts.contains(&id) => state.begin_turn(&at, &mut ()),
            (_, Some(entry)) => state.enter(entry, &at, &mut ()),
            (_, None) => state.resume(&at, &mut ()),
        }
        graph.draft.edges.clear();
        (graph.draft.kind, graph.draft.planned) = (from.kind, 0);
        let mut walk = Self { graph, beat, at, id, from, owes: from.owes };
        let mut may_doff = false;
        if state.step == Step::Choice {
            let owed = walk.owes.take().map(|first| walk.graph.firsts[usize::from(first)]);
            let action = owed.or_else(|| situation.plan.action(&state, &at));
            may_doff = choosing && action.is_none();
            walk.answer(&state, Answer::Action(action.unwrap_or(Action::SWIM)), 1.0, Toll::default())?;
        } else {
            walk.go_on(&state, 1.0, Toll::default())?;
        }
        walk.graph.draft.planned = walk.graph.draft.edges.len();
        if may_doff { walk.answer(&state, Answer::Action(Action::Doff), 1.0, Toll::default()) } else { Ok(()) }
    }

    fn answer(&mut self, before: &State, answer: Answer, chance: f64, mut toll: Toll) -> Result<(), Halt> {
        let mut state = *before;
        state.answer(answer, &self.at, &mut ());
        if state.exhaustion != before.exhaustion
            && self.frail(&state)
            && self.at.max_hp(&state) < self.at.max_hp(before)
        {
            self.graph.vitality.learn_cut(&state, &self.at);
            toll.cut = true;
        }
        self.go_on(&state, chance, toll)
    }

    fn frail(&self, state: &State) -> bool {
        self.from.kind == Kind::Frail && state.conscious()
    }

    fn go_on(&mut self, state: &State, chance: f64, toll: Toll) -> Result<(), Halt> {
        if state.step == Step::Rest {
            return self.arrive(*state, chance, toll);
        }
        match state.due(&self.at) {
            Due::Nothing => self.arrive(State { step: Step::Rest, ..*state }, chance, toll),
            Due::Action => self.wake(*state, chance),
            Due::Check(check) => {
                let grades = Grade::ALL.into_iter().zip(self.graph.grades.of(&check));
                grades
                    .filter(|&(_, share)| share > 0.0)
                    .try_for_each(|(grade, share)| self.answer(state, Answer::Grade(grade), chance * share, toll))
            }
            Due::Damage(damage) => self.hurt(state, damage, chance, toll),
            Due::Distance(dice) => (dice.chances().into_iter())
                .try_for_each(|(feet, share)| self.answer(state, Answer::Distance(feet), chance * share, toll)),
        }
    }

    fn hurt(&mut self, state: &State, damage: Damage, chance: f64, toll: Toll) -> Result<(), Halt> {
        debug_assert!(toll.blow.is_none(), "a beat deals damage at most once");
        let place = self.graph.vitality.blow(damage, self.at.max_hp(state));
        for harm in [Harm::Borne, Harm::Down, Harm::Killed] {
            let blow = &self.graph.vitality.blows[usize::from(place)];
            let share = blow.chance(harm, usize::from(state.conscious()));
            // Whatever kills at any total kills at 1.
            if self.frail(state) && (share > 0.0 || harm != Harm::Killed) {
                self.answer(state, Answer::Harm(harm), chance, Toll { blow: Some((place, harm)), ..toll })?;
            } else if share > 0.0 {
                self.answer(state, Answer::Harm(harm), chance * share, toll)?;
            }
        }
        Ok(())
    }

    /// One who wakes has its choice as if it had begun the turn awake.
    fn wake(&mut self, state: State, chance: f64) -> Result<(), Halt> {
        let node = Node { state: State { step: Step::Rest, ..state }, kind: Kind::Frail, owes: self.owes };
        let (to, _) = self.number(node, self.graph.left(self.beat) + 1)?;
        self.add(to, chance, Toll::default(), Landing::Woken)
    }

    fn arrive(&mut self, state: State, chance: f64, toll: Toll) -> Result<(), Halt> {
        let kind = match self.from.kind {
            _ if !state.conscious() => Kind::Limp,
            // It has woken while carried, and so had no choice to make.
            Kind::Limp => Kind::Frail,
            kind => kind,
        };
        let (to, kind) = if state.life == Life::Dead {
            (DEAD, kind)
        } else if state.aboard {
            (ABOARD, if kind == Kind::Frail { Kind::Unharmed } else { kind })
        } else if self.beat.part == Part::Cold && state == self.from.state {
            (self.id, kind)
        } else {
            self.number(Node { state, kind, owes: self.owes }, self.graph.left(self.beat))?
        };
        let landing = match kind {
            Kind::Limp => Landing::Down,
            Kind::Unharmed => Landing::Single,
            Kind::Frail => Landing::Vector,
        };
        self.add(to, chance, toll, landing)
    }

    #[inline]
    fn number(&mut self, mut node: Node, left: Rounds) -> Result<(Id, Kind), Halt> {
        // An action that is owed may be one that the plan never takes, so nothing is forgotten before it.
        if node.owes.is_none() {
            if node.kind == Kind::Frail && !self.graph.forget.may_be_hurt(&node.state, left) {
                node.kind = Kind::Unharmed;
            }
            self.graph.forget.simplify(&mut node.state, left);
        }
        Ok((self.graph.nodes.number(&node, self.graph.budget)?, node.kind))
    }

    #[inline]
    fn add(&mut self, to: Id, chance: f64, toll: Toll, landing: Landing) -> Result<(), Halt> {
        let Graph { draft, targets, vitality, budget, .. } = &mut *self.graph;
        let chance_at_1 =
            chance * toll.blow.map_or(1.0, |(blow, harm)| vitality.blows[usize::from(blow)].chance(harm, 1));
        let mut recent = draft.edges[draft.planned..].iter_mut().rev().zip(targets.iter().rev()).take(JOIN_WITHIN);
        match recent.find(|(old, target)| **target == to && (old.toll, old.landing) == (toll, landing)) {
            Some((old, _)) => (old.chance, old.chance_at_1) = (old.chance + chance, old.chance_at_1 + chance_at_1),
            None => {
                budget.push(&mut draft.edges, Edge { chance, chance_at_1, toll, landing })?;
                budget.push(targets, to)?;
            }
        }
        Ok(())
    }
}
