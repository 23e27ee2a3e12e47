//! Getting out of armor in the water.

use super::machine::Turn;
use super::{Armor, Check, DoffExhaustion, Event, Rounds, RuleSet, Setting, Sink, State, Step, Test};

impl RuleSet {
    pub fn doff_rounds(&self, armor: Armor) -> Rounds {
        match armor {
            Armor::None => 0,
            Armor::Light => self.light_doff_rounds,
            Armor::Medium => self.medium_doff_rounds,
            Armor::Heavy => self.heavy_doff_rounds,
        }
    }
}

impl Setting<'_> {
    pub fn can_doff(&self, state: &State) -> bool {
        self.own_drag(state) != Armor::None
    }

    pub fn quick_doff_check(&self, state: &State) -> Check {
        self.check(state, Test::QuickDoff, self.rules.quick_doff_dc)
    }

    pub fn doff_check(&self, state: &State) -> Check {
        self.check(state, Test::Doff, self.rules.light_doff_dc)
    }
}

impl State {
    /// In other armor, with no progress on taking it off.
    pub fn wear(&mut self, armor: Armor) {
        (self.armor, self.doff_left, self.doff_failures) = (armor, 0, 0);
    }
}

impl<S: Sink> Turn<'_, S> {
    pub(super) fn doff(&mut self) {
        if self.state.doff_left == 0 {
            self.wait_for(Step::QuickDoffCheck);
        } else if self.state.armor == Armor::Light {
            self.wait_for(Step::DoffCheck);
        } else {
            self.sink_with(self.at.drag(self.state));
            self.doff_checked(true);
        }
    }

    pub(super) fn quick_doff_checked(&mut self, passed: bool) {
        let full = self.at.rules.doff_rounds(self.state.armor);
        self.state.doff_left = if passed { full / 2 } else { full }.max(1);
        self.note(Event::DoffBegins { rounds: self.state.doff_left });
        self.doff();
    }

    pub(super) fn doff_checked(&mut self, passed: bool) {
        if passed {
            self.loosen();
        } else {
            self.fumble();
        }
        self.acted();
    }

    fn loosen(&mut self) {
        let done = if self.at.support.helped_to_doff { self.at.rules.helped_doff } else { 1 };
        self.state.doff_left = self.state.doff_left.saturating_sub(done);
        if self.state.doff_left > 0 {
            self.note(Event::Doffs { left: self.state.doff_left });
        } else {
            self.state.wear(Armor::None);
            self.note(Event::ArmorOff);
        }
    }

    fn fumble(&mut self) {
        let rules = self.at.rules;
        self.state.head_under = true;
        self.note(Event::Fumbles);
        self.sink_with(self.at.drag(self.state));
        let repeats = rules.doff_exhaustion == DoffExhaustion::EveryThird;
        if self.state.doff_failures >= rules.doff_failures && !repeats {
            return;
        }
        self.state.doff_failures = self.state.doff_failures.saturating_add(1);
        if self.state.doff_failures >= rules.doff_failures {
            if repeats {
                self.state.doff_failures = 0;
            }
            self.exhaust(self.state.exhaustion + 1);
        }
    }
}
