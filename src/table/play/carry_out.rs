//! Hands each command to the part of the driver that carries it out.

use super::Reveal;
use super::driver::Driver;
use crate::dice::Grade;
use crate::rules::Topic;
use crate::table::command::{Deed, Refusal};
use crate::table::view::log::Tone;
use crate::table::view::narrate;

impl Driver<'_, '_> {
    /// `anyway` overrules the rules' objections.
    pub fn carry_out(&mut self, deed: &Deed, anyway: bool) -> Result<(), Refusal> {
        let up = self.play.up().ok_or_else(Refusal::nothing_due);
        match *deed {
            Deed::Next => self.next(up?)?,
            Deed::Roll { number } => self.rolled(number, anyway)?,
            Deed::Land { all } => self.finish_falls(up?, all)?,
            Deed::Pass => self.declare(Grade::Pass)?,
            Deed::Fail => self.declare(Grade::Fail)?,
            Deed::Act(act) => self.act(&act, anyway)?,
            Deed::Stow { ref item } => self.stow(item)?,
            Deed::Drop { ref item } => self.drop_item(item)?,
            Deed::Adjust { adjustment, keep } => self.adjust(adjustment, keep)?,
            Deed::Turn { who } => self.call_on(self.play.place(who)?)?,
            Deed::SkipTurn { who } => self.skip_turn(who.map_or(up, |who| self.play.place(who))?)?,
            Deed::EndRound => self.end_round()?,
            Deed::Skip { rounds } => self.skip(rounds)?,
            Deed::Add { ref creatures, count, auto, hidden } => {
                creatures.iter().try_for_each(|creature| self.add(creature, count, auto, hidden).map(drop))?;
            }
            Deed::Foe { ref creature, near, grabs, hidden } => self.loose_a_foe(creature, near, grabs, hidden)?,
            Deed::Initiative { ref scores } => self.set_initiative(scores)?,
            Deed::Line { on, length, bonus, wait } => self.throw_lines(on, length, bonus, wait)?,
            Deed::HeaveTo { on, wait } => self.heave_to(on, wait)?,
            Deed::Boat { on, wait } => self.lower_a_boat(on, wait)?,
            Deed::Several(ref deeds) => self.carry_out_each(deeds, anyway)?,
            Deed::Enter { who, entry } => self.send_in(self.play.place(who)?, entry)?,
            Deed::Remove { who } => self.remove(self.play.place(who)?),
            Deed::Edit { who, ref set } => self.edit(self.play.place(who)?, set)?,
            Deed::Scene { ref set } => self.edit_scene(set),
            Deed::Preset { preset } => self.change_the_water(preset),
            Deed::Help { who, ref help } => self.help(self.play.place(who)?, help, anyway)?,
            Deed::Reveal(asked) => self.reveal(asked.over(self.play.tracker.reveal)),
            // These move through the history, or stand outside it.
            Deed::Undo | Deed::Redo | Deed::Freeze { .. } => {}
        }
        Ok(())
    }

    /// One command for several creatures. It is done for all that it fits, and the log says whom it did not.
    fn carry_out_each(&mut self, deeds: &[Deed], anyway: bool) -> Result<(), Refusal> {
        let refusals: Vec<Refusal> = deeds.iter().filter_map(|deed| self.carry_out(deed, anyway).err()).collect();
        let Some(first) = refusals.first() else { return Ok(()) };
        if refusals.len() == deeds.len() || refusals.contains(&Refusal::NeedsSolver) {
            return Err(if refusals.contains(&Refusal::NeedsSolver) { Refusal::NeedsSolver } else { first.clone() });
        }
        let (why, left_out) = (first.to_string(), refusals.len());
        let text = format!("Not done for {left_out} of the {}. {}", deeds.len(), why.trim_end_matches('.'));
        self.announce(Tone::Bad, Topic::Override, text);
        Ok(())
    }

    fn reveal(&mut self, reveal: Reveal) {
        self.play.tracker.reveal = reveal;
        let secrets = [("hit points", reveal.hit_points), ("death saves", reveal.death_saves), ("rolls", reveal.rolls)];
        let shown: Vec<String> =
            secrets.iter().filter(|(_, shown)| *shown).map(|(what, _)| (*what).to_owned()).collect();
        let shown = if shown.is_empty() { "no secrets".to_owned() } else { narrate::listed(&shown) };
        self.announce(Tone::Plain, Topic::Override, format!("The players' view shows {shown}"));
    }
}
