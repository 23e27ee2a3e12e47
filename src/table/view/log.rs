//! The log. A line is stored as text, so a later change to a rule cannot rewrite it.

use serde::{Deserialize, Serialize};

use crate::rules::{Rounds, Source, named};

named! {
    pub enum Tone {
        /// Left out when many rounds are skipped.
        Routine = "routine",
        Plain = "plain",
        Good = "good",
        Bad = "bad",
        Grave = "grave",
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    pub round: Rounds,
    pub who: Option<String>,
    /// With `who`, the rest of a sentence that starts with the name.
    pub text: String,
    pub tone: Tone,
    pub arithmetic: Option<String>,
    pub rule: String,
    pub source: Source,
}

impl Line {
    /// Why a skip stopped early.
    pub fn is_an_alarm(&self) -> bool {
        self.who.is_none() && self.tone == Tone::Bad
    }

    pub fn sentence(&self) -> String {
        match &self.who {
            Some(who) => format!("{who} {}.", self.text),
            None => format!("{}.", self.text),
        }
    }
}

pub trait Log {
    /// Lets a long run spare itself the writing of lines that nobody will read.
    fn wants(&self, _: Tone) -> bool {
        true
    }

    fn push(&mut self, line: Line);
}

impl Log for Vec<Line> {
    fn push(&mut self, line: Line) {
        Vec::push(self, line);
    }
}

impl Log for () {
    fn wants(&self, _: Tone) -> bool {
        false
    }

    fn push(&mut self, _: Line) {}
}
