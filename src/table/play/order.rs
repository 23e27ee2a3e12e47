//! Whose turn it is.

use super::Play;
use super::driver::Driver;
use super::swimmer::Swimmer;
use crate::rules::{Named, Rounds, Topic};
use crate::table::command::Refusal;
use crate::table::view::log::Tone;

impl Swimmer {
    pub fn has_turn_in(&self, round: Rounds) -> bool {
        self.takes_turns() && self.round < round
    }

    /// Counts a turn that is about to begin.
    pub fn count_turn(&mut self, round: Rounds) {
        self.round = round;
        self.turns += 1;
        self.wet += Rounds::from(!self.state.aboard);
    }
}

impl Play {
    /// The round in which the next turn falls, or the one under way.
    pub fn round_in_play(&self) -> Rounds {
        let round = self.tracker.round;
        let unfinished =
            |swimmer: &Swimmer| swimmer.in_turn() || swimmer.intent.must_drop || swimmer.has_turn_in(round);
        round + Rounds::from(!self.swimmers.iter().any(unfinished))
    }

    /// The place of the creature that the prompt is for.
    pub fn up(&self) -> Option<usize> {
        let round = self.round_in_play();
        // Nobody starts a new round while someone is still falling.
        let may_start = round == self.tracker.round || !self.swimmers.iter().any(Swimmer::busy);
        let waiting = |swimmer: &Swimmer| swimmer.busy() || (may_start && swimmer.has_turn_in(round));
        // Those who roll for themselves go last, so that they never hold up a player.
        let rank = |swimmer: &Swimmer| {
            (self.tracker.called != Some(swimmer.id), !swimmer.entering(), !swimmer.busy(), swimmer.auto)
        };
        (0..self.swimmers.len())
            .filter(|&place| waiting(&self.swimmers[place]))
            .min_by_key(|&place| rank(&self.swimmers[place]))
    }
}

impl Driver<'_, '_> {
    pub fn call_on(&mut self, place: usize) -> Result<(), Refusal> {
        let swimmer = &self.play.swimmers[place];
        let (name, round) = (swimmer.name().to_owned(), self.play.round_in_play());
        if !swimmer.takes_turns() {
            return Err(Refusal::not_now(format!(
                "{name} is {} and takes no turns.",
                self.play.scene.outcome(&swimmer.state).name()
            )));
        }
        if !swimmer.busy() && !swimmer.has_turn_in(round) {
            return Err(Refusal::not_now(format!("{name} has no turn left in round {round}. End the round to go on.")));
        }
        self.play.tracker.called = Some(swimmer.id);
        if self.play.up() != Some(place) {
            return Err(Refusal::not_now("Someone is still going in. Finish that first."));
        }
        Ok(())
    }

    pub fn skip_turn(&mut self, place: usize) -> Result<(), Refusal> {
        if self.play.swimmers[place].entering() {
            return Err(Refusal::not_now("A fall cannot be skipped."));
        }
        self.call_on(place)?;
        self.play.swimmers[place].intent.skipped = true;
        Ok(())
    }

    pub fn end_round(&mut self) -> Result<(), Refusal> {
        if self.play.swimmers.iter().any(Swimmer::entering) {
            return Err(Refusal::not_now("Someone is still going in. Finish that first."));
        }
        let round = self.play.round_in_play();
        self.reach_round(round);
        for swimmer in &mut self.play.swimmers {
            swimmer.intent.skipped = swimmer.in_turn() || swimmer.has_turn_in(round);
        }
        self.announce(Tone::Plain, Topic::Turn, format!("Round {round} is called: whoever has not acted treads water"));
        Ok(())
    }

    /// Plays whatever needs nobody's say: skipped actions, and creatures that roll for themselves.
    /// It never starts a new round by itself, or live play would run on for ever.
    pub fn carry_on(&mut self) -> Result<(), Refusal> {
        while let Some(place) = self.play.up() {
            let swimmer = &self.play.swimmers[place];
            let told_to = swimmer.intent.skipped || self.play.tracker.called == Some(swimmer.id);
            if !(swimmer.busy() || swimmer.has_turn_in(self.play.tracker.round) || told_to) {
                break;
            }
            if swimmer.auto || (swimmer.intent.skipped && !self.play.awaits_player(place)) {
                self.next(place)?;
            } else {
                break;
            }
        }
        if self.play.round_in_play() > self.play.tracker.round && !self.play.swimmers.iter().any(Swimmer::busy) {
            self.move_the_water(|_| true);
        }
        Ok(())
    }
}
