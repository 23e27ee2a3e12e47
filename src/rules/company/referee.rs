//! Moves one member at a time, and then whatever is tied to it.

use std::borrow::BorrowMut;

use super::{Adjustment, Company, Frame, Id, Member, Reason};
use crate::rules::{
    Answer, Due, Entry, Event, Feet, Harm, Life, Moment, Rounds, RuleSet, Sea, Setting, Sink, State, Step, Stuck,
};

/// What happens to a creature because of another, or of its magic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum News {
    GoesAfter(Id),
    TurnsBack(Reason),
    TiedOn {
        by: Id,
        length: Feet,
    },
    Carried {
        by: Id,
    },
    LetGo {
        by: Id,
    },
    /// With its carrier.
    LiftedOut,
    OffTheRope,
    HelperGone(Id),
    Dragged {
        depth: Feet,
        distance: Feet,
    },
    Released {
        by: Option<Id>,
    },
    EffectEnds(String),
    ShapeEnds(String),
    TurnEnds,
}

/// Hears all that happens.
pub trait Observer {
    /// `before` and `at` are as the step began.
    fn event(&mut self, _place: usize, _: Event, _before: &State, _at: &Setting) {}
    fn news(&mut self, _place: usize, _: News) {}
}

/// One step's events on their way to the observer, and the few that the referee must act on.
pub struct Relay<'a, O> {
    observer: &'a mut O,
    place: usize,
    before: &'a State,
    at: &'a Setting<'a>,
    heard: Heard,
}

#[derive(Clone, Copy, Default)]
struct Heard {
    escaped: bool,
    shape_drowned: bool,
    cannot_climb: bool,
}

impl<O: Observer> Sink for Relay<'_, O> {
    fn note(&mut self, event: Event) {
        match event {
            Event::Escapes => self.heard.escaped = true,
            Event::ShapeDrowns => self.heard.shape_drowned = true,
            Event::Stuck(Stuck::Carrying) => self.heard.cannot_climb = true,
            _ => {}
        }
        self.observer.event(self.place, event, self.before, self.at);
    }
}

pub struct Referee<'a, M, O> {
    pub rules: &'a RuleSet,
    pub sea: &'a Sea,
    /// In order of `id`.
    pub members: &'a mut [M],
    pub observer: &'a mut O,
}

impl<M: BorrowMut<Member>, O: Observer> Referee<'_, M, O> {
    pub fn company(&self) -> Company<'_, M> {
        Company { rules: self.rules, sea: self.sea, members: self.members }
    }

    pub fn at(&self, place: usize) -> &Member {
        self.members[place].borrow()
    }

    pub(super) fn at_mut(&mut self, place: usize) -> &mut Member {
        self.members[place].borrow_mut()
    }

    pub(super) fn place_of(&self, id: Option<Id>) -> Option<usize> {
        self.company().place_of(id?)
    }

    pub fn frame(&self, place: usize) -> Frame {
        self.company().frame(self.at(place))
    }

    /// Moves one creature's state, and keeps its hit points and its company in step.
    pub fn drive(&mut self, place: usize, moves: impl FnOnce(&mut State, &Setting, &mut Relay<O>)) {
        self.drive_in(place, &self.frame(place), moves);
    }

    fn drive_in(&mut self, place: usize, frame: &Frame, moves: impl FnOnce(&mut State, &Setting, &mut Relay<O>)) {
        let (at, member) = (frame.under(self.rules, self.sea), self.members[place].borrow_mut());
        let (before, was_in_turn) = (member.state, member.in_turn());
        let mut relay = Relay { observer: self.observer, place, before: &before, at: &at, heard: Heard::default() };
        moves(&mut member.state, &at, &mut relay);
        if member.foe && !member.state.conscious() && member.state.life != Life::Dead {
            member.state.perish(&at, &mut relay);
        }
        let heard = relay.heard;
        member.hit_points.follow(&member.state, &at);
        let ended = was_in_turn && !member.in_turn();
        self.keep_in_step(place, &before, heard);
        if ended {
            self.end_turn(place);
        }
    }

    fn keep_in_step(&mut self, place: usize, before: &State, heard: Heard) {
        let state = self.at(place).state;
        if heard.shape_drowned || !state.conscious() {
            self.end_shape(place);
        }
        if heard.escaped {
            self.release(place);
        }
        self.keep_holds(place, before);
        self.keep_grapples(place);
        self.keep_to_the_rescue(place, before, heard.cannot_climb);
        if self.at(place).state.step == Step::Acted {
            self.take_hold(place);
            self.resume(place);
        }
    }

    /// Passes over a step that no longer applies.
    pub fn resume(&mut self, place: usize) {
        self.drive(place, |state, at, events| state.resume(at, events));
    }

    pub fn enter(&mut self, place: usize, entry: Entry, round: Rounds) {
        let member = self.at_mut(place);
        (member.round, member.turns) = (round, member.turns + 1);
        self.drive(place, |state, at, events| state.enter(entry, at, events));
    }

    /// For one who has a turn in this round.
    pub fn begin_turn(&mut self, place: usize, round: Rounds) {
        if self.at(place).waiting() {
            self.jump_in(place, round);
            return self.end_turn(place);
        }
        let member = self.at_mut(place);
        (member.round, member.turns) = (round, member.turns + 1);
        member.wet += Rounds::from(!member.state.aboard);
        self.think_again(place);
        self.drive(place, |state, at, events| state.begin_turn(at, events));
        if self.at(place).in_turn() { self.take_hold(place) } else { self.end_turn(place) }
    }

    /// `frame` is the creature's own as it stands.
    pub fn answer(&mut self, place: usize, frame: &Frame, answer: Answer) {
        let (rules, sea, member) = (self.rules, self.sea, self.at(place));
        let fleeting = member.adjustment != Adjustment::default() || member.effects.iter().any(|effect| effect.once);
        let due = if fleeting { member.due(&frame.under(rules, sea)) } else { Due::Nothing };
        self.drive_in(place, frame, |state, at, events| state.answer(answer, at, events));
        let Due::Check(check) = due else { return };
        let member = self.at_mut(place);
        if member.adjustment.test.is_none_or(|test| test == check.test) {
            member.adjustment = Adjustment::default();
        }
        // Nobody spends Guidance on a roll that it cannot change.
        let roll = check.test.roll().filter(|_| check.d20.foregone().is_none());
        if let Some(used) = roll.and_then(|roll| member.effects.iter().position(|effect| effect.is_used_up_by(roll))) {
            let name = member.effects.remove(used).name;
            self.observer.news(place, News::EffectEnds(name));
        }
    }

    /// Takes damage off its hit points, and returns what its state has yet to be told.
    pub fn wound(&mut self, place: usize, damage: u32) -> Harm {
        let damage = self.wound_the_shape(place, damage);
        let max_hp = self.frame(place).under(self.rules, self.sea).max_hp(&self.at(place).state);
        let harm = self.at_mut(place).hit_points.take(damage, max_hp);
        if harm == Harm::Borne {
            self.end_a_spent_shape(place);
        }
        harm
    }

    fn end_turn(&mut self, place: usize) {
        let member = self.at_mut(place);
        (member.adjustment, member.skipped) = (Adjustment::default(), false);
        self.observer.news(place, News::TurnEnds);
        self.age_magic(place);
    }

    fn age_magic(&mut self, place: usize) {
        let age = |left: &mut Option<Rounds>| {
            *left = left.map(|left| left.saturating_sub(1));
            *left == Some(0)
        };
        let member = self.members[place].borrow_mut();
        for effect in member.effects.extract_if(.., |effect| age(&mut effect.left)) {
            self.observer.news(place, News::EffectEnds(effect.name));
        }
        if member.shape.as_mut().is_some_and(|shape| age(&mut shape.left)) {
            self.end_shape(place);
        }
    }

    /// The end of any round but round 0. The ship and the water move for the places that `moves` picks.
    pub fn end_round(&mut self, round: Rounds, moves: impl Fn(usize) -> bool) {
        for place in 0..self.members.len() {
            self.at_mut(place).let_pass(round);
            let member = self.at(place);
            let (idle, body) = (member.round < round, member.state.life == Life::Dead && !member.state.aboard);
            // Whoever is carried or dragged moves with the one who holds it.
            let held = member.carried_by.or(member.grapple.and_then(|grapple| grapple.holder)).is_some();
            if moves(place) && !held && !member.state.aboard && (body || self.sea.drift + self.sea.current > 0) {
                let moment = Moment::of(self.rules, self.sea, member.creature.plan, round, member.wet);
                self.drive_in(place, &Frame { moment, ..self.frame(place) }, |state, at, events| {
                    if body && idle {
                        state.be_hauled(at, events);
                    }
                    state.end_round(at, events);
                });
            }
            // Magic on those who take no turns wears off by the round.
            if idle && !self.at(place).takes_turns() {
                self.age_magic(place);
            }
        }
    }

    /// Puts one who is in the water somewhere else at once, by magic or by the Dungeon Master's word.
    pub fn put(&mut self, place: usize, depth: Feet, distance: Feet) {
        if self.at(place).carried_by.is_some() {
            self.part(place);
        }
        self.break_grapples(place);
        self.drive(place, |state, _, _| (state.depth, state.distance) = (depth, distance));
        let load = self.place_of(self.at(place).carrying);
        for place in [Some(place), load].into_iter().flatten() {
            if self.at_mut(place).state.rope.take_if(|length| depth.saturating_add(distance) > *length).is_some() {
                self.at_mut(place).hauling = None;
                self.observer.news(place, News::OffTheRope);
            }
        }
    }

    /// Out of the water at once, and alone.
    pub fn board(&mut self, place: usize) {
        self.part(place);
        self.drive(place, |state, _, _| state.board());
    }

    /// Cuts every tie to one who is about to leave the scene.
    pub fn dismiss(&mut self, place: usize) {
        self.part(place);
        self.break_grapples(place);
        self.stop_helping(place);
        for rescuer in 0..self.members.len() {
            if self.at(rescuer).friend == Some(self.at(place).id) {
                self.turn_back(rescuer, Reason::NotToBeHad);
            }
        }
    }
}
