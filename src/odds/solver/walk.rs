//! Makes a node's edges by giving the rules every answer in turn.

use super::budget::Halt;
use super::graph::{Edge, Graph, Landing, Row, Toll};
use super::nodes::{ABOARD, ABOARD_DROPPED, DEAD, Id, Node, Track};
use super::schedule::{Beat, Part};
use crate::dice::{D20, Grade};
use crate::rules::{Action, Answer, Check, Damage, Due, Harm, Life, Setting, State, Step};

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
    /// Where the edges of the present action begin.
    first_edge: usize,
}

impl<'g, 'a> Walk<'g, 'a> {
    pub fn row(graph: &'g mut Graph<'a>, id: Id, beat: Beat, choosing: bool) -> Result<Row, Halt> {
        let (situation, from, start) = (graph.situation, *graph.node(id), graph.edges.len());
        let (at, mut state) = (beat.setting(situation), from.state);
        match (beat.part, situation.entry) {
            (Part::Opening, Some(entry)) => state.enter(entry, &at, &mut ()),
            (Part::Opening, None) => state.resume(&at, &mut ()),
            (Part::Turn, _) => state.begin_turn(&at, &mut ()),
            (Part::Cold, _) => state.feel_cold(&at, &mut ()),
        }
        let mut walk = Self { graph, beat, at, id, from, owes: from.owes, first_edge: start };
        let (planned, doffing) = if state.step == Step::Choice {
            let owed = walk.owes.take().map(|first| walk.graph.firsts[usize::from(first)]);
            match owed.or_else(|| situation.plan.action(&state, &at)) {
                None if choosing => (walk.act(state, Action::SWIM)?, walk.act(state, Action::Doff)?),
                action => (walk.act(state, action.unwrap_or(Action::SWIM))?, 0),
            }
        } else {
            walk.go_on(&state, 1.0, Toll::default())?;
            (walk.edges_made(), 0)
        };
        Ok(Row { start: start as u32, planned, doffing, from: beat.round })
    }

    fn edges_made(&self) -> u16 {
        (self.graph.edges.len() - self.first_edge) as u16
    }

    fn act(&mut self, state: State, action: Action) -> Result<u16, Halt> {
        self.first_edge = self.graph.edges.len();
        self.answer(&state, Answer::Action(action), 1.0, Toll::default())?;
        Ok(self.edges_made())
    }

    fn answer(&mut self, before: &State, answer: Answer, chance: f64, mut toll: Toll) -> Result<(), Halt> {
        let mut state = *before;
        state.answer(answer, &self.at, &mut ());
        if state.exhaustion != before.exhaustion && self.hale(&state) && self.at.max_hp(&state) < self.at.max_hp(before)
        {
            self.graph.vitality.learn_cut(&state, &self.at);
            toll.cut = true;
        }
        self.go_on(&state, chance, toll)
    }

    fn hale(&self, state: &State) -> bool {
        self.from.track == Track::Hale && state.conscious()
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
            if self.hale(state) && (share > 0.0 || harm != Harm::Killed) {
                self.answer(state, Answer::Harm(harm), chance, Toll { blow: Some((place, harm)), ..toll })?;
            } else if share > 0.0 {
                self.answer(state, Answer::Harm(harm), chance * share, toll)?;
            }
        }
        Ok(())
    }

    /// One who wakes has its choice as if it had begun the turn awake.
    fn wake(&mut self, mut state: State, chance: f64) -> Result<(), Halt> {
        if self.beat.part == Part::Turn {
            state.step = Step::Rest;
            if self.owes.is_none() {
                self.graph.forget.simplify(&mut state, self.graph.left(self.beat) + 1);
            }
        }
        let to = self.graph.nodes.number(Node { state, track: Track::Dropped, owes: self.owes }, self.graph.budget)?;
        self.add(Edge { chance, to, toll: Toll::default(), landing: Landing::Woken })
    }

    fn arrive(&mut self, state: State, chance: f64, toll: Toll) -> Result<(), Halt> {
        let track = if state.conscious() { self.from.track } else { Track::Dropped };
        let mut node = Node { state, track, owes: self.owes };
        let to = if state.life == Life::Dead {
            DEAD
        } else if state.aboard {
            if track == Track::Dropped { ABOARD_DROPPED } else { ABOARD }
        } else if self.beat.part != Part::Opening && node == self.from {
            self.id
        } else {
            // An action that is owed may be one that the plan never takes, so nothing is forgotten before it.
            if node.owes.is_none() {
                let (forget, left) = (&self.graph.forget, self.graph.left(self.beat));
                if track == Track::Hale && !forget.may_be_hurt(&state, left) {
                    node.track = Track::Unharmed;
                }
                forget.simplify(&mut node.state, left);
            }
            self.graph.nodes.number(node, self.graph.budget)?
        };
        let landing = if node.track == Track::Hale && state.in_the_water() { Landing::Vector } else { Landing::Single };
        self.add(Edge { chance, to, toll, landing })
    }

    fn add(&mut self, edge: Edge) -> Result<(), Halt> {
        let mut recent = self.graph.edges[self.first_edge..].iter_mut().rev().take(JOIN_WITHIN);
        match recent.find(|old| (old.to, old.toll, old.landing) == (edge.to, edge.toll, edge.landing)) {
            Some(old) => old.chance += edge.chance,
            None => self.graph.budget.push(&mut self.graph.edges, edge)?,
        }
        Ok(())
    }
}
