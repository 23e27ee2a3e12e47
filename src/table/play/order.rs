//! Whose turn it is.

use std::cmp::Reverse;

use super::Play;
use super::driver::Driver;
use super::swimmer::Swimmer;
use crate::rules::{Id, Rounds, Topic, When};
use crate::table::command::Refusal;
use crate::table::view::log::Tone;
use crate::table::view::narrate;

impl Swimmer {
    /// By initiative. Without one, those who roll for themselves go last, so that they never hold up a player.
    fn rank(&self) -> (Reverse<Option<i32>>, bool, Id) {
        (Reverse(self.initiative), self.auto, self.id)
    }
}

impl Play {
    /// Every place, in the order of turns.
    pub fn order(&self) -> Vec<usize> {
        let mut places: Vec<usize> = (0..self.swimmers.len()).collect();
        places.sort_by_key(|&place| self.swimmers[place].rank());
        places
    }

    pub fn has_turn_in(&self, swimmer: &Swimmer, round: Rounds) -> bool {
        self.company().has_turn_in(swimmer, round)
    }

    /// Whether anyone but a foe still takes turns.
    pub fn anyone_in_danger(&self) -> bool {
        self.swimmers.iter().any(|swimmer| swimmer.takes_turns() && !swimmer.foe)
    }

    pub fn has_more_in(&self, swimmer: &Swimmer, round: Rounds) -> bool {
        swimmer.in_turn() || swimmer.intent.must_drop || self.has_turn_in(swimmer, round)
    }

    /// The round in which the next turn falls, or the one under way.
    pub fn round_in_play(&self) -> Rounds {
        let round = self.tracker.round;
        round + Rounds::from(!self.swimmers.iter().any(|swimmer| self.has_more_in(swimmer, round)))
    }

    /// The place of the creature that the prompt is for.
    pub fn up(&self) -> Option<usize> {
        let round = self.round_in_play();
        // Nobody starts a new round while someone is still falling, and foes alone start none.
        let may_start =
            round == self.tracker.round || (!self.swimmers.iter().any(Swimmer::busy) && self.anyone_in_danger());
        let waiting = |swimmer: &Swimmer| swimmer.busy() || (may_start && self.has_turn_in(swimmer, round));
        let rank = |swimmer: &Swimmer| {
            (self.tracker.called != Some(swimmer.id), !swimmer.entering(), !swimmer.busy(), swimmer.rank())
        };
        (0..self.swimmers.len())
            .filter(|&place| waiting(&self.swimmers[place]))
            .min_by_key(|&place| rank(&self.swimmers[place]))
    }
}

impl Driver<'_, '_> {
    /// Begins the turn of whoever is up. Rescuers on deck whose place came before it have let this round go by.
    pub fn take_turn(&mut self, place: usize) {
        let (round, swimmer) = (self.play.round_in_play(), &self.play.swimmers[place]);
        let (rank, in_order) = (swimmer.rank(), self.play.tracker.called != Some(swimmer.id));
        self.begin_turn(place, round);
        let passed = self.play.swimmers.iter_mut().filter(|other| in_order && other.rank() < rank);
        passed.for_each(|other| other.let_pass(round));
    }

    pub fn set_initiative(&mut self, scores: &[(Id, Option<i32>)]) -> Result<(), Refusal> {
        for &(who, score) in scores {
            let place = self.play.place(who)?;
            self.play.swimmers[place].initiative = score;
        }
        let ranked = self.play.order().into_iter().map(|place| &self.play.swimmers[place]);
        let told: Vec<String> = ranked.filter_map(|one| Some(format!("{} {}", one.name(), one.initiative?))).collect();
        let told = if told.is_empty() { "cleared".to_owned() } else { narrate::listed(&told) };
        self.announce(Tone::Plain, Topic::Order, format!("Initiative: {told}"));
        Ok(())
    }

    pub fn call_on(&mut self, place: usize) -> Result<(), Refusal> {
        let swimmer = &self.play.swimmers[place];
        let (name, round) = (swimmer.name().to_owned(), self.play.round_in_play());
        if !swimmer.takes_turns() && !self.play.has_turn_in(swimmer, round) {
            return Err(Refusal::not_now(format!(
                "{name} is {} and takes no turns.",
                self.play.scene.outcome_in_words(&swimmer.state)
            )));
        }
        if !swimmer.busy() && !self.play.has_turn_in(swimmer, round) {
            return Err(Refusal::not_now(format!(
                "{name} has no turn left {}. End the round to go on.",
                When(round).during()
            )));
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
        let (round, swimmer) = (self.play.round_in_play(), &mut self.play.swimmers[place]);
        if swimmer.waiting() {
            swimmer.let_pass(round);
            self.play.tracker.called = None;
            self.tell(place, Topic::Rescue, narrate::Told::new(Tone::Plain, "waits a round").secret());
        } else if swimmer.intent.must_drop || (swimmer.in_turn() && !swimmer.state.step.before_the_action()) {
            let name = swimmer.name();
            return Err(Refusal::not_now(format!("{name} has acted, and what is left of the turn cannot be skipped.")));
        } else {
            swimmer.skipped = true;
        }
        Ok(())
    }

    pub fn end_round(&mut self) -> Result<(), Refusal> {
        if self.play.swimmers.iter().any(|swimmer| swimmer.entering()) {
            return Err(Refusal::not_now("Someone is still going in. Finish that first."));
        }
        let round = self.play.round_in_play();
        self.reach_round(round);
        for swimmer in &mut self.play.swimmers {
            swimmer.let_pass(round);
            swimmer.skipped = swimmer.in_turn() || (swimmer.takes_turns() && swimmer.round < round);
        }
        self.announce(Tone::Plain, Topic::Turn, "The round is called: whoever has not acted treads water".into());
        Ok(())
    }

    /// Plays whatever needs nobody's say: skipped actions, and creatures that roll for themselves.
    /// It never starts a new round by itself, or live play would run on for ever.
    pub fn carry_on(&mut self) -> Result<(), Refusal> {
        while let Some(place) = self.play.up() {
            let swimmer = &self.play.swimmers[place];
            let told_to = swimmer.skipped || self.play.tracker.called == Some(swimmer.id);
            if !(swimmer.busy() || self.play.has_turn_in(swimmer, self.play.tracker.round) || told_to) {
                break;
            }
            if swimmer.auto || (swimmer.skipped && !self.play.awaits_player(place)) {
                self.next(place)?;
            } else {
                break;
            }
        }
        if self.play.round_in_play() > self.play.tracker.round && !self.play.swimmers.iter().any(Swimmer::busy) {
            self.close_the_round(|_| true);
        }
        Ok(())
    }
}
