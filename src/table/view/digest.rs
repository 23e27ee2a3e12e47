//! Sums up the routine stretches of a log: twenty rounds of diving become one line.

use std::collections::{BTreeMap, VecDeque};
use std::mem::discriminant;

use super::log::{Kind, Line, Log, Tone};
use super::narrate::{self, count};
use crate::rules::{Span, Test};

/// The rounds in which one creature went on doing one thing.
#[derive(Default)]
struct Stretch {
    /// The latest line of what it was doing, and how many there were; and the same of the haul that follows.
    doing: [Option<(Line, u32)>; 2],
    /// The latest line of each roll, and how often it was made and failed.
    rolls: BTreeMap<Test, (Line, [u32; 2])>,
    drift: Option<Line>,
}

pub struct Digest {
    lines: VecDeque<Line>,
    most: usize,
    left_out: u32,
    stretches: BTreeMap<String, Stretch>,
}

impl Digest {
    /// Of more lines than `most`, it keeps the latest.
    pub fn keeping(most: usize) -> Self {
        Self { lines: VecDeque::new(), most, left_out: 0, stretches: BTreeMap::new() }
    }

    /// The lines in order of their rounds, and how many earlier ones were left out.
    pub fn finish(mut self) -> (Vec<Line>, u32) {
        std::mem::take(&mut self.stretches).into_values().for_each(|stretch| self.close(stretch));
        let mut lines = Vec::from(self.lines);
        lines.sort_by_key(|line| line.round);
        (lines, self.left_out)
    }

    fn keep(&mut self, line: Line) {
        if self.lines.len() == self.most {
            self.lines.pop_front();
            self.left_out += 1;
        }
        self.lines.push_back(line);
    }

    fn close(&mut self, Stretch { doing, rolls, drift }: Stretch) {
        let (climb, rolls): (Vec<_>, Vec<_>) = rolls.into_iter().partition(|&(test, _)| test == Test::Climb);
        let tallied = |(test, (line, tally))| summed(line, rolled(test, tally));
        let doing = doing.into_iter().flatten().map(|(line, times)| (lasted(line.kind, times), line));
        let doing = doing.map(|(text, line)| summed(line, text)).chain(climb.into_iter().map(tallied));
        let drift = drift.map(|line| summed(line, None));
        rolls.into_iter().map(tallied).chain(doing).chain(drift).for_each(|line| self.keep(line));
    }
}

impl Log for Digest {
    fn push(&mut self, line: Line) {
        if line.kind == Kind::Other && line.tone == Tone::Routine {
            return;
        }
        let Some(who) = line.who.clone() else { return self.keep(line) };
        let mut stretch = self.stretches.remove(&who).unwrap_or_default();
        match line.kind {
            Kind::Other | Kind::Edit => {
                self.close(stretch);
                return self.keep(line);
            }
            Kind::Passed(test) | Kind::Failed(test) => {
                let mut tally = stretch.rolls.get(&test).map_or([0; 2], |&(_, tally)| tally);
                tally[usize::from(line.kind == Kind::Failed(test))] += 1;
                stretch.rolls.insert(test, (line, tally));
            }
            Kind::Drifts(_) => stretch.drift = Some(line),
            kind => {
                let doing = &mut stretch.doing[usize::from(matches!(kind, Kind::HauledUp(_) | Kind::HauledIn(_)))];
                *doing = Some(match doing.take() {
                    Some((was, times)) if discriminant(&was.kind) == discriminant(&kind) => (line, times + 1),
                    // Keeping one's place for a round of a swim is not worth a line.
                    Some(was) if kind == Kind::Stays && was.0.round + 1 >= line.round => was,
                    Some((was, 1)) if was.kind == Kind::Stays => (line, 1),
                    was => {
                        self.close(Stretch { doing: [was, None], ..Stretch::default() });
                        (line, 1)
                    }
                });
            }
        }
        self.stretches.insert(who, stretch);
    }
}

/// It is a line of its own now, so a later digest will not sum it up again.
fn summed(line: Line, text: Option<String>) -> Line {
    let line = Line { kind: Kind::Other, tone: line.tone.max(Tone::Plain), ..line };
    text.map_or_else(|| line.clone(), |text| Line { text, arithmetic: None, ..line.clone() })
}

fn rolled(test: Test, tally: [u32; 2]) -> Option<String> {
    let (one, many) = if test.is_save() { ("save", "saves") } else { ("check", "checks") };
    let rolls = match tally {
        [0, 1] | [1, 0] => return None,
        [made, 0] => format!("makes {}", count(made, one, many)),
        [0, failed] => format!("fails {}", count(failed, one, many)),
        [made, failed] => format!("makes {made} of {} {many}", made + failed),
    };
    Some(format!("{rolls} {}", test.purpose()))
}

fn lasted(kind: Kind, times: u32) -> Option<String> {
    let time = if times > 20 { Span(times - times % 10).to_string() } else { narrate::rounds(times) };
    let depth = |feet| if feet == 0 { "the surface".to_owned() } else { format!("{feet} ft") };
    Some(match kind {
        _ if times == 1 => return None,
        Kind::Dives(feet) => format!("dives for {time}, to {feet} ft"),
        Kind::Sinks(feet) => format!("sinks for {time}, to {feet} ft"),
        Kind::Rises(feet) => format!("rises for {time}, to {}", depth(feet)),
        Kind::Dragged(feet) => format!("is dragged for {time}, to {}", depth(feet)),
        Kind::HauledUp(feet) => format!("is hauled up for {time}, to {}", depth(feet)),
        Kind::HauledIn(0) => format!("is hauled all the way in, in {time}"),
        Kind::Swims(0) => format!("swims all the way in, in {time}"),
        Kind::HauledIn(feet) => format!("is hauled in for {time}, to {feet} ft out"),
        Kind::Swims(feet) => format!("swims for {time}, to {feet} ft out"),
        Kind::Stays => format!("stays there for {time}"),
        Kind::Doffs => format!("works at the straps for {time}"),
        Kind::Other | Kind::Edit | Kind::Passed(_) | Kind::Failed(_) | Kind::Drifts(_) => return None,
    })
}
