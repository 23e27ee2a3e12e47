//! Damage, healing and first aid that come out of turn.

use super::driver::Driver;
use super::help::{Objections, require};
use crate::dice::{Dice, Purpose};
use crate::rules::{Harm, Life, Topic};
use crate::table::command::Refusal;
use crate::table::view::log::Tone;
use crate::table::view::narrate::{self, Told};

/// Keys these dice apart from those of any turn.
const AMOUNT_ROLL: u32 = 300;

impl Driver<'_, '_> {
    /// What an amount comes to, and its arithmetic.
    fn amount(&mut self, place: usize, amount: Dice) -> Result<(u32, String), Refusal> {
        if amount.count == 0 {
            return Ok((amount.lowest(), amount.to_string()));
        }
        let swimmer = &mut self.play.swimmers[place];
        swimmer.amounts_rolled = swimmer.amounts_rolled.wrapping_add(1);
        let purpose = Purpose { creature: swimmer.id, turn: swimmer.amounts_rolled, roll: AMOUNT_ROLL };
        self.throw(purpose, amount)
    }

    pub(super) fn damage(&mut self, place: usize, amount: Dice, critical: bool) -> Result<(), Refusal> {
        let life = self.play.swimmers[place].state.life;
        require(life != Life::Dead, || format!("{} is dead.", self.name(place)))?;
        let (amount, arithmetic) = self.amount(place, amount)?;
        let harm = self.wound(place, amount, None, &format!("{arithmetic} from the table"));
        self.referee(|referee| {
            referee.drive(place, |state, at, events| match harm {
                Harm::Down if critical => state.suffer_a_critical_hit(at, events),
                _ => state.suffer(harm, at, events),
            });
        });
        Ok(())
    }

    pub(super) fn stabilize(
        &mut self,
        place: usize,
        total: Option<i32>,
        objections: Objections,
    ) -> Result<(), Refusal> {
        let (name, dc) = (self.name(place), self.play.scene.rules.medicine_dc);
        let life = self.play.swimmers[place].state.life;
        require(life != Life::Stable, || format!("{name} is stable already."))?;
        require(life == Life::Dying, || format!("{name} is not dying."))?;
        objections.unless(self.ask(place, |at, state| at.has_air(state)), || {
            format!("{name} has no air, and would not stay stable.")
        })?;
        if let Some(total) = total {
            let text = if total >= dc { "is tended with success" } else { "is tended in vain" };
            let told = Told::new(Tone::Plain, text).because(format!("Medicine {total}, against DC {dc}"));
            self.tell(place, Topic::FirstAid, told.secret());
        }
        if total.is_none_or(|total| total >= dc) {
            self.referee(|referee| referee.drive(place, |state, at, events| state.stabilize(at, events)));
        }
        Ok(())
    }

    pub(super) fn heal(&mut self, place: usize, amount: Dice, objections: Objections) -> Result<(), Refusal> {
        let (name, state) = (self.name(place), self.play.swimmers[place].state);
        objections.unless(state.life != Life::Dead, || format!("{name} is dead."))?;
        objections.unless(state.conscious() || self.ask(place, |at, state| at.can_wake(state)), || {
            format!("{name} cannot regain hit points without air.")
        })?;
        let (before, (amount, arithmetic)) = (self.play.swimmers[place].hit_points.hp, self.amount(place, amount)?);
        let after = (before + amount).min(self.ask(place, |at, state| at.max_hp(state)));
        let told = Told::new(Tone::Good, format!("is healed to {}", narrate::count(after, "hit point", "hit points")));
        self.tell(place, Topic::FirstAid, told.because(format!("{before} + {arithmetic}, up to the maximum")).secret());
        self.set_hit_points(place, after);
        Ok(())
    }
}
