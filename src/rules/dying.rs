//! Damage, death saves and waking up.

use super::machine::Turn;
use super::{Check, Death, Event, Harm, Life, Loss, Setting, Sink, State, Step, Test};
use crate::dice::Grade;

impl Setting<'_> {
    pub(super) fn death_save(&self, state: &State) -> Check {
        self.check(state, Test::DeathSave, self.rules.death_save_dc)
    }

    /// Whether a natural 20 or healing can wake it where it is.
    pub fn can_wake(&self, state: &State) -> bool {
        self.at_surface(state) || self.sheet.breathes_water
    }
}

/// Harm and help that come out of turn, from the fight above or from a rescuer.
impl State {
    pub fn suffer(&mut self, harm: Harm, at: &Setting, sink: &mut impl Sink) {
        Turn { state: self, at, sink }.suffer(harm);
    }

    /// Damage that leaves it at 0 hit points, from a critical hit. If it was there already, that is two failures.
    pub fn suffer_a_critical_hit(&mut self, at: &Setting, sink: &mut impl Sink) {
        let mut turn = Turn { state: self, at, sink };
        if turn.state.conscious() { turn.suffer(Harm::Down) } else { turn.fail_death_saves(2) }
    }

    pub fn wake(&mut self, at: &Setting, sink: &mut impl Sink) {
        Turn { state: self, at, sink }.wake();
    }

    /// A foe makes no death saves.
    pub(super) fn perish(&mut self, at: &Setting, sink: &mut impl Sink) {
        let mut turn = Turn { state: self, at, sink };
        turn.die(Death::Foe);
        turn.end();
    }

    pub fn stabilize(&mut self, at: &Setting, sink: &mut impl Sink) {
        Turn { state: self, at, sink }.pass_into(Life::Stable, Event::Stable);
    }
}

impl<S: Sink> Turn<'_, S> {
    pub(super) fn death_save_step(&mut self) {
        if self.state.life == Life::Stable && !self.at.has_air(self.state) {
            self.pass_into(Life::Dying, Event::Unstable);
        }
        if self.state.life == Life::Dying { self.wait_for(Step::DeathSave) } else { self.help_step() }
    }

    pub(super) fn death_saved(&mut self, grade: Grade) {
        match grade {
            Grade::Natural1 => self.fail_death_saves(2),
            Grade::Fail => self.fail_death_saves(1),
            Grade::Pass => self.pass_death_save(),
            Grade::Natural20 if self.at.can_wake(self.state) => self.wake(),
            Grade::Natural20 => self.pass_into(Life::Dying, Event::TalliesCleared),
        }
        self.help_step();
    }

    fn pass_death_save(&mut self) {
        self.state.successes = self.state.successes.saturating_add(1);
        if self.state.successes < self.at.rules.death_save_successes {
            self.tally();
        } else if self.at.has_air(self.state) {
            self.pass_into(Life::Stable, Event::Stable);
        } else {
            self.pass_into(Life::Dying, Event::TalliesCleared);
        }
    }

    fn fail_death_saves(&mut self, count: u8) {
        self.state.life = Life::Dying;
        self.state.failures = self.state.failures.saturating_add(count);
        if self.state.failures < self.at.rules.death_save_failures { self.tally() } else { self.die(Death::Saves) }
    }

    fn tally(&mut self) {
        self.note(Event::Tally { successes: self.state.successes, failures: self.state.failures });
    }

    pub(super) fn suffer(&mut self, harm: Harm) {
        match harm {
            _ if self.state.life == Life::Dead => {}
            Harm::Borne => {}
            Harm::Down if self.state.conscious() => self.fall_unconscious(Event::Drops),
            Harm::Down => self.fail_death_saves(1),
            Harm::Killed => self.die(Death::MassiveDamage),
        }
    }

    fn wake(&mut self) {
        self.pass_into(Life::Conscious, Event::Wakes);
    }

    pub(super) fn fall_unconscious(&mut self, why: Event) {
        self.pass_into(Life::Dying, why);
        self.note(Event::Loses(Loss::Unconscious));
    }

    pub(super) fn die(&mut self, how: Death) {
        self.pass_into(Life::Dead, Event::Dies(how));
        self.note(Event::Loses(Loss::Unconscious));
    }

    /// Every such change clears both tallies, and whoever wakes has a full breath.
    fn pass_into(&mut self, life: Life, why: Event) {
        *self.state = State { life, successes: 0, failures: 0, breath_used: 0, ..*self.state };
        self.note(why);
    }
}
