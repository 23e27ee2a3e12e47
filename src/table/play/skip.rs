//! Skipping ahead: the program rolls for everyone until something needs the table's attention.

use std::collections::{BTreeMap, VecDeque};

use super::Play;
use super::driver::Driver;
use super::swimmer::Swimmer;
use crate::rules::{Life, MINUTE, Rounds, Span, Step, Topic};
use crate::table::command::Refusal;
use crate::table::view::log::{Line, Log, Tone};
use crate::table::view::narrate;

const SHORT_OF_BREATH: Rounds = 5;
/// A skip is one move in the history, and a day's worth of lines would make it a heavy one.
const MOST_LINES: usize = 300;

/// The latest lines, without the routine ones if the skip is long.
struct Digest {
    lines: VecDeque<Line>,
    routine: bool,
    left_out: u32,
}

impl Log for Digest {
    fn wants(&self, tone: Tone) -> bool {
        self.routine || tone != Tone::Routine
    }

    fn push(&mut self, line: Line) {
        if self.lines.len() == MOST_LINES {
            self.lines.pop_front();
            self.left_out += 1;
        }
        self.lines.push_back(line);
    }
}

/// The few things about a creature that stop a skip when they change.
#[derive(Clone, Copy)]
struct Watch {
    life: Life,
    band: u8,
    bloodied: bool,
    short_of_breath: Option<Rounds>,
}

impl Watch {
    fn of(play: &Play, swimmer: &Swimmer) -> Self {
        let (frame, state) = (play.frame(swimmer), &swimmer.state);
        let at = frame.at(&play.scene);
        Self {
            life: state.life,
            band: state.deepest_band,
            bloodied: swimmer.hit_points.hp * 2 <= at.max_hp(state),
            short_of_breath: at.breath_left(state).filter(|&left| state.breath_used > 0 && left <= SHORT_OF_BREATH),
        }
    }

    fn alarm(self, before: Self) -> Option<String> {
        Some(match (before.life, self.life, self.short_of_breath) {
            (Life::Dead, ..) => return None,
            (_, Life::Dead, _) => "dead".into(),
            (Life::Conscious, Life::Dying | Life::Stable, _) => "at 0 hit points".into(),
            (.., Some(left)) if before.short_of_breath.is_none() => {
                format!("down to {} of breath", narrate::rounds(left))
            }
            _ if self.bloodied && !before.bloodied => "down to half hit points".into(),
            _ if self.band > before.band => "in a new pressure band".into(),
            _ => return None,
        })
    }
}

impl Driver<'_, '_> {
    /// Plays what is left of a creature's turn or entry. False if it stops at a choice that no plan covers.
    pub fn play_out(&mut self, place: usize) -> Result<bool, Refusal> {
        while self.play.swimmers[place].state.step != Step::Rest && !self.play.swimmers[place].intent.must_drop {
            self.answer_by_itself(place)?;
        }
        Ok(!self.play.swimmers[place].intent.must_drop)
    }

    pub fn skip(&mut self, rounds: Rounds) -> Result<(), Refusal> {
        let mut digest = Digest { lines: VecDeque::new(), routine: rounds <= MINUTE, left_out: 0 };
        let first = self.play.round_in_play();
        let mut skipping = Driver { play: self.play, cup: self.cup, planner: self.planner, log: &mut digest };
        let alarms = skipping.play_through(first, first + rounds - 1)?;
        if digest.left_out > 0 {
            let round = digest.lines.front().map_or(first, |line| line.round);
            let now = std::mem::replace(&mut self.play.tracker.round, round);
            self.announce(
                Tone::Plain,
                Topic::Override,
                format!("{} earlier lines of this skip are left out", digest.left_out),
            );
            self.play.tracker.round = now;
        }
        digest.lines.into_iter().for_each(|line| self.log.push(line));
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
        let everyone = 0..self.play.swimmers.len();
        let anyone_in = |play: &Play| play.swimmers.iter().any(Swimmer::takes_turns);
        let mut alarms = Vec::new();
        for round in first..=last {
            let was_anyone_in = anyone_in(self.play);
            let watched: Vec<Watch> = self.play.swimmers.iter().map(|swimmer| Watch::of(self.play, swimmer)).collect();
            for place in everyone.clone() {
                if self.play.swimmers[place].intent.must_drop {
                    self.next(place)?;
                }
            }
            let under_way = everyone.clone().map(|place| (place, false));
            for (place, begins) in under_way.chain(everyone.clone().map(|place| (place, true))) {
                if begins && self.play.swimmers[place].has_turn_in(round) {
                    self.begin_turn(place, round);
                }
                if !self.play_out(place)? {
                    return Ok(vec![format!("{} must choose what to drop", self.play.swimmers[place].name())]);
                }
            }
            self.reach_round(round);
            let mut alarmed: BTreeMap<String, Vec<String>> = BTreeMap::new();
            for (swimmer, before) in self.play.swimmers.iter().zip(watched) {
                if let Some(what) = Watch::of(self.play, swimmer).alarm(before) {
                    alarmed.entry(what).or_default().push(swimmer.name().to_owned());
                }
            }
            alarms.extend(alarmed.iter().map(|(what, names)| {
                format!("{} {} {what}", narrate::listed(names), if names.len() == 1 { "is" } else { "are" })
            }));
            if was_anyone_in && !anyone_in(self.play) {
                alarms.push("nobody is left in the water".into());
            }
            if !alarms.is_empty() {
                break;
            }
        }
        Ok(alarms)
    }
}
