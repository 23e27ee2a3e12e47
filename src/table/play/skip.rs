//! Skipping ahead: the program rolls for everyone until something needs the table's attention.

use std::collections::BTreeMap;

use super::alarms::Watch;
use super::driver::Driver;
use crate::rules::{MINUTE, Rounds, Span, Step, Topic};
use crate::table::command::Refusal;
use crate::table::view::digest::Digest;
use crate::table::view::log::{Line, Log, Tone};
use crate::table::view::narrate;

/// A skip is one move in the history, and a day's worth of lines would make it a heavy one.
const MOST_LINES: usize = 300;

impl Driver<'_, '_> {
    /// Plays what is left of a creature's turn or entry. False if it stops at a choice that no plan covers.
    pub fn play_out(&mut self, place: usize) -> Result<bool, Refusal> {
        while self.play.swimmers[place].state.step != Step::Rest && !self.play.swimmers[place].intent.must_drop {
            self.answer_by_itself(place)?;
        }
        Ok(!self.play.swimmers[place].intent.must_drop)
    }

    pub fn skip(&mut self, rounds: Rounds) -> Result<(), Refusal> {
        let (mut digest, mut lines, first) =
            (Digest::keeping(MOST_LINES), Vec::<Line>::new(), self.play.round_in_play());
        // A short skip is told line by line, unless there is a crowd.
        let in_full = rounds <= MINUTE && self.play.swimmers.len() * rounds as usize * 4 <= MOST_LINES;
        let log: &mut dyn Log = if in_full { &mut lines } else { &mut digest };
        let mut skipping = Driver { play: self.play, cup: self.cup, planner: self.planner, log };
        let alarms = skipping.play_through(first, first + rounds - 1)?;
        let (summed_up, left_out) = digest.finish();
        lines.extend(summed_up);
        if left_out > 0 {
            let round = lines.first().map_or(first, |line| line.round);
            let now = std::mem::replace(&mut self.play.tracker.round, round);
            self.announce(Tone::Plain, Topic::Override, format!("{left_out} earlier lines of this skip are left out"));
            self.play.tracker.round = now;
        }
        lines.into_iter().for_each(|line| self.log.push(line));
        let played = Span(self.play.tracker.round + 1 - first);
        if alarms.is_empty() {
            self.announce(Tone::Routine, Topic::Turn, format!("Skipped {played}"));
        } else {
            self.announce(Tone::Bad, Topic::Turn, format!("Stopped after {played}: {}", alarms.join("; ")));
        }
        Ok(())
    }

    /// Returns why it stopped, if it did. It finishes the round first, so that four divers make one stop and not four.
    fn play_through(&mut self, first: Rounds, last: Rounds) -> Result<Vec<String>, Refusal> {
        let (order, mut alarms) = (self.play.order(), Vec::new());
        for round in first..=last {
            let was_anyone_in = self.play.anyone_in_danger();
            let watched: Vec<_> = self.play.swimmers.iter().map(|swimmer| Watch::of(self.play, swimmer)).collect();
            for &place in &order {
                if self.play.swimmers[place].intent.must_drop {
                    self.next(place)?;
                }
            }
            let called = self.play.tracker.called.and_then(|id| self.play.place_of(id));
            let turns = called.iter().chain(&order).map(|&place| (place, true));
            for (place, begins) in order.iter().map(|&place| (place, false)).chain(turns) {
                if begins && self.play.has_turn_in(&self.play.swimmers[place], round) {
                    self.begin_turn(place, round);
                } else if begins {
                    self.play.swimmers[place].let_pass(round);
                }
                if !self.play_out(place)? {
                    return Ok(vec![format!("{} must choose what to drop", self.play.swimmers[place].name())]);
                }
            }
            self.reach_round(round);
            self.close_the_round(|_| true);
            let mut alarmed: BTreeMap<String, Vec<String>> = BTreeMap::new();
            for (swimmer, before) in self.play.swimmers.iter().zip(watched) {
                if let Some(what) = before.and_then(|before| Watch::of(self.play, swimmer)?.alarm(&before, swimmer)) {
                    alarmed.entry(what).or_default().push(swimmer.name().to_owned());
                }
            }
            alarms.extend(alarmed.iter().map(|(what, names)| {
                format!("{} {} {what}", narrate::listed(names), if names.len() == 1 { "is" } else { "are" })
            }));
            if was_anyone_in && !self.play.anyone_in_danger() {
                alarms.push("nobody is left in the water".into());
            }
            if !alarms.is_empty() {
                break;
            }
        }
        Ok(alarms)
    }
}
