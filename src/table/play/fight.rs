//! The fight in the water: attacks, foes and grapples.

use super::driver::Driver;
use super::help::{Objections, require};
use crate::files::beasts;
use crate::rules::{Action, Answer, Creature, Dc, Entry, Feet, Grapple, Id, Plan, Topic};
use crate::table::command::Refusal;
use crate::table::view::crowd;
use crate::table::view::log::Tone;
use crate::table::view::narrate::Told;

/// How far below and beyond its prey a foe turns up.
const LURKS: Feet = 10;

impl Driver<'_, '_> {
    /// For a creature at its choice. Its plan stays as it was.
    pub(super) fn attack(&mut self, place: usize, anyway: bool) -> Result<(), Refusal> {
        let swimmer = &self.play.swimmers[place];
        Objections { overruled: anyway }.unless(self.ask(place, |at, _| swimmer.has_a_hand_free(at)), || {
            format!("{} has no hand free. {}", swimmer.name(), Topic::OtherAction.rule(&self.play.scene.rules).line)
        })?;
        self.tell(place, Topic::OtherAction, Told::new(Tone::Plain, "attacks or casts"));
        self.give(place, Answer::Action(Action::Tread));
        Ok(())
    }

    /// Near the one named, or else near whoever is deepest.
    pub fn loose_a_foe(&mut self, foe: &Creature, near: Option<Id>, grabs: bool, hidden: bool) -> Result<(), Refusal> {
        let in_the_water = self.play.swimmers.iter().filter(|one| one.state.in_the_water() && !one.foe);
        let deepest = in_the_water.max_by_key(|one| (one.state.depth, one.state.distance)).map(|one| one.id);
        let prey = near.or(deepest).map(|id| self.play.place(id)).transpose()?;
        let (depth, distance) =
            prey.map(|prey| self.play.swimmers[prey].state).map_or((0, 0), |at| (at.depth, at.distance));
        let entry =
            Entry::Placed { distance: distance + LURKS, depth: (depth + LURKS).min(self.play.scene.sea.floor()) };
        let foe = Creature { entry, plan: Plan::Tread, friend: None, lifeline: None, flotsam: false, ..foe.clone() };
        let place = self.add(&foe, 1, true, hidden)?;
        self.play.swimmers[place].foe = true;
        if grabs {
            let prey = prey.ok_or_else(|| Refusal::not_now("Nobody is in the water for it to grab."))?;
            self.grapple(prey, Some(self.play.swimmers[place].id), None, Objections { overruled: false })?;
        }
        Ok(())
    }

    pub(super) fn grapple(
        &mut self,
        place: usize,
        by: Option<Id>,
        dc: Option<Dc>,
        objections: Objections,
    ) -> Result<(), Refusal> {
        let (held, holder) = (&self.play.swimmers[place], self.play.swimmer(by));
        if let Some(by) = by {
            // A foe is the Dungeon Master's to move, so it is never out of reach.
            self.rescuer(
                place,
                by,
                Objections { overruled: objections.overruled || holder.is_some_and(|one| one.foe) },
            )?;
        }
        require(!held.entering(), || format!("{} is still falling. Finish that first.", held.name()))?;
        self.play.company().can_grapple(holder.map(|one| &one.member), held).map_err(|why| self.hindered(why))?;
        let grip = holder.map(|holder| {
            let kind = holder.shape.as_ref().map_or(crowd::stem(holder.name()), |shape| &shape.name);
            beasts::grip(kind).unwrap_or_else(|| Grapple::dc_of(&self.play.frame(holder).sheet))
        });
        let dc = dc.or(grip).unwrap_or(Grapple::USUAL_DC);
        let text = holder.map_or("is caught fast".to_owned(), |holder| format!("is seized by {}", holder.name()));
        if holder.is_none_or(|holder| !holder.hidden) {
            self.play.swimmers[place].shown.show(text.clone());
        }
        self.tell(place, Topic::Grapple, Told::new(Tone::Bad, format!("{text}, escape DC {dc}")).secret());
        self.referee(|referee| referee.grapple(place, Grapple { dc, holder: by }));
        Ok(())
    }
}
