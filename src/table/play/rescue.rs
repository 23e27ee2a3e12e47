//! Setting help under way: a rescuer, a line, a ship that heaves to, a boat.

use super::driver::Driver;
use super::help::{Objections, require};
use crate::files::limit;
use crate::rules::{Armor, Feet, Line, Plan, Reason, Rescue, Rounds, Ship, Span, Topic};
use crate::table::command::{Going, Refusal};
use crate::table::view::log::Tone;
use crate::table::view::rescues;

fn after(wait: Rounds) -> String {
    if wait == 0 { String::new() } else { format!(", in {}", Span(wait)) }
}

impl Driver<'_, '_> {
    /// Gear that is not named is whatever gives the pair the best chance.
    pub(super) fn go_after(&mut self, friend: usize, going: Going, objections: Objections) -> Result<(), Refusal> {
        let place = self.rescuer(friend, going.by, Objections { overruled: true })?;
        self.may_go_after(place, friend, going.rope.flatten(), objections)?;
        let (rope, ballast) = match (going.rope, going.ballast) {
            (Some(rope), Some(ballast)) => (rope, ballast),
            _ => rescues::best_gear(self.play, friend, going, self.planner.effort()?)?,
        };
        let (now, rescuer) = (self.play.tracker.round, &self.play.swimmers[place]);
        // On deck it has had no turn in this round, unless it has only just come out of the water.
        let from = if rescuer.state.aboard {
            now + Rounds::from(rescuer.wet > 0 && rescuer.round == now)
        } else {
            rescuer.round
        };
        let from = (from.max(1) + going.wait).min(limit::DURATION);
        self.send_after(place, friend, Rescue { from, rope, ballast });
        let gear = rescues::gear(rope.or(self.play.swimmers[place].state.rope), ballast);
        let (name, swimmers) = (self.name(friend), &self.play.swimmers);
        let waits = swimmers[place].state.aboard && !self.play.company().in_trouble(&swimmers[friend]);
        let when = if waits { format!(", if {name} goes under or drops") } else { String::new() };
        self.helped(place, Topic::Rescue, format!("will go after {name}, {gear}{}{when}", after(going.wait)));
        self.referee(|referee| {
            referee.think_again(place);
            referee.take_hold(place);
        });
        Ok(())
    }

    pub(super) fn may_go_after(
        &self,
        place: usize,
        friend: usize,
        rope: Option<Feet>,
        objections: Objections,
    ) -> Result<(), Refusal> {
        let (rescuer, friend) = (&self.play.swimmers[place], &self.play.swimmers[friend]);
        let (by, name) = (rescuer.name(), friend.name());
        self.play.company().can_go_after(rescuer, friend, rope).map_err(|hindrance| self.hindered(hindrance))?;
        match self.play.company().to_be_had(friend, rope) {
            Ok(()) => Ok(()),
            Err(Reason::RopeTooShort) => objections.unless(false, || {
                format!("That rope is too short: it takes {} ft to reach {name}.", friend.state.rope_needed())
            }),
            Err(_) => Err(Refusal::not_now(format!("{name} has help already, and {by} would not go."))),
        }
    }

    pub(super) fn send_after(&mut self, place: usize, friend: usize, rescue: Rescue) {
        let (id, name) = (self.play.swimmers[friend].id, self.name(friend));
        let rescuer = &mut self.play.swimmers[place];
        rescuer.set_plan(Plan::Rescue(rescue));
        (rescuer.friend, rescuer.creature.friend, rescuer.hauling) = (Some(id), Some(name), None);
        if rescue.ballast == Armor::None {
            rescuer.state.ballast = Armor::None;
        }
    }

    /// The round of help that is called for now, and comes after `wait`.
    fn comes(&self, wait: Rounds) -> Rounds {
        (self.play.round_in_play() + wait).min(limit::DURATION)
    }

    pub fn throw_lines(&mut self, on: bool, length: Option<Feet>, bonus: i32, wait: Rounds) -> Result<(), Refusal> {
        let (line, scene) = (Line { from: self.comes(wait), length, bonus }, &mut self.play.scene);
        require(scene.sea.ship != Ship::None, || "There is no ship to throw a line from.".into())?;
        require(on || scene.sea.help.line.is_some(), || "Nobody is throwing a line.".into())?;
        scene.sea.help.line = on.then_some(line);
        let throws = format!("{} ft lines are thrown at {bonus:+}{}", line.length(&scene.rules), after(wait));
        self.announce(Tone::Good, Topic::Line, if on { throws } else { "No more lines are thrown".into() });
        Ok(())
    }

    pub fn heave_to(&mut self, on: bool, wait: Rounds) -> Result<(), Refusal> {
        let (round, sea) = (self.comes(wait), &mut self.play.scene.sea);
        require(sea.ship == Ship::Moving, || "Only a moving ship can heave to.".into())?;
        require(sea.help.heave_to.is_none_or(|from| from > round) || !on, || "The ship has hove to already.".into())?;
        require(on || sea.help.heave_to.is_some(), || "The ship is under way.".into())?;
        sea.help.heave_to = on.then_some(round);
        let text = if on { format!("The ship heaves to{}", after(wait)) } else { "The ship sails on".into() };
        self.announce(Tone::Good, Topic::HeaveTo, text);
        Ok(())
    }

    pub fn lower_a_boat(&mut self, on: bool, wait: Rounds) -> Result<(), Refusal> {
        let (round, help) = (self.comes(wait), &mut self.play.scene.sea.help);
        require(on || help.boat.is_some(), || "No boat is out.".into())?;
        help.boat = on.then_some(round);
        let text = if on { format!("A boat comes{}", after(wait)) } else { "No boat is coming".into() };
        self.announce(Tone::Good, Topic::Boat, text);
        Ok(())
    }
}
