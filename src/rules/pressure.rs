//! Pressure and acclimation.

use super::machine::Turn;
use super::{
    Check, ColdResponse, Damage, Event, Feet, Harm, Hazard, PressureBand, RuleSet, Setting, Sink, State, Step, Test,
};

impl RuleSet {
    /// Counts from 1, and 0 is the water above all bands.
    pub fn band_at(&self, depth: Feet) -> u8 {
        self.pressure.iter().take_while(|band| depth > band.deeper_than).count() as u8
    }

    pub fn pressure_band(&self, band: u8) -> Option<&PressureBand> {
        self.pressure.get(usize::from(band.checked_sub(1)?))
    }
}

impl Setting<'_> {
    fn pressing(&self, state: &State) -> Option<&PressureBand> {
        self.rules.pressure_band(self.rules.band_at(state.depth)).filter(|_| !self.sheet.native)
    }

    /// The save for the band that it is in.
    pub fn pressure_save(&self, state: &State) -> Option<Check> {
        self.pressing(state).map(|band| self.check(state, Test::Pressure, band.dc))
    }

    pub(super) fn pressure_damage(&self, state: &State) -> Option<Damage> {
        let dice = self.pressing(state)?.damage;
        Some(Damage { hazard: Hazard::Pressure, dice, response: ColdResponse::Normal })
    }
}

impl State {
    pub(super) fn decompress(&mut self) {
        (self.acclimated, self.deepest_band, self.pressure_clock) = (0, 0, 0);
    }
}

impl<S: Sink> Turn<'_, S> {
    pub(super) fn pressure_step(&mut self) {
        let state = &mut *self.state;
        let band = self.at.rules.band_at(state.depth);
        let unacclimated = band > state.acclimated;
        if state.depth == 0 || self.at.sheet.native {
            state.decompress();
        } else if band > state.deepest_band {
            (state.deepest_band, state.pressure_clock) = (band, self.at.rules.pressure_delay);
            self.note(Event::ReachesBand { band });
        } else if unacclimated && state.pressure_clock == 0 {
            state.pressure_clock = self.at.rules.pressure_delay;
        } else if state.pressure_clock > 0 {
            state.pressure_clock -= 1;
            if state.pressure_clock == 0 && unacclimated {
                return self.wait_for(Step::PressureSave);
            }
        }
        self.cold_step();
    }

    pub(super) fn pressure_saved(&mut self, passed: bool) {
        if !passed {
            self.state.pressure_clock = self.at.rules.pressure_interval;
            return self.wait_for(Step::PressureDamage);
        }
        self.state.acclimated = self.at.rules.band_at(self.state.depth);
        self.note(Event::Acclimates { band: self.state.acclimated });
        self.cold_step();
    }

    pub(super) fn pressure_damaged(&mut self, harm: Harm) {
        self.suffer(harm);
        self.cold_step();
    }
}
