//! Hands each command to the part of the driver that carries it out.

use super::Reveal;
use super::driver::Driver;
use crate::dice::Grade;
use crate::rules::Topic;
use crate::table::command::{Command, Deed, Refusal, ScenePatch};
use crate::table::view::log::Tone;
use crate::table::view::narrate;

impl Driver<'_, '_> {
    pub fn carry_out(&mut self, command: &Command) -> Result<(), Refusal> {
        let up = self.play.up().ok_or_else(Refusal::nothing_due);
        match command.deed {
            Deed::Next => self.next(up?)?,
            Deed::Roll { number } => self.rolled(number, command.anyway)?,
            Deed::Pass => self.declare(Grade::Pass)?,
            Deed::Fail => self.declare(Grade::Fail)?,
            Deed::Act(act) => self.act(&act)?,
            Deed::Stow { ref item } => self.stow(item)?,
            Deed::Drop { ref item } => self.drop_item(item)?,
            Deed::Adjust { adjustment, keep } => self.adjust(adjustment, keep)?,
            Deed::Turn { who } => self.call_on(self.play.place(who)?)?,
            Deed::SkipTurn { who } => self.skip_turn(who.map_or(up, |who| self.play.place(who))?)?,
            Deed::EndRound => self.end_round()?,
            Deed::Skip { rounds } => self.skip(rounds)?,
            Deed::Add { ref creatures, count, auto, hidden } => {
                creatures.iter().try_for_each(|creature| self.add(creature.clone(), count, auto, hidden))?;
            }
            Deed::Enter { who, entry } => self.send_in(self.play.place(who)?, entry)?,
            Deed::Remove { who } => self.remove(self.play.place(who)?),
            Deed::Edit { who, ref set } => self.edit(self.play.place(who)?, set)?,
            Deed::Scene { ref set } => self.edit_scene(set),
            Deed::Preset { preset } => self.edit_scene(&ScenePatch { sea: Some(preset.sea), ..ScenePatch::default() }),
            Deed::Help { who, ref help } => self.help(self.play.place(who)?, help, command.anyway)?,
            Deed::Reveal { hit_points, death_saves, rolls } => {
                let now = self.play.tracker.reveal;
                self.reveal(Reveal {
                    hit_points: hit_points.unwrap_or(now.hit_points),
                    death_saves: death_saves.unwrap_or(now.death_saves),
                    rolls: rolls.unwrap_or(now.rolls),
                });
            }
            // These move through the history, or stand outside it.
            Deed::Undo | Deed::Redo | Deed::Freeze { .. } => {}
        }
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
