//! The log. A line is stored as text, so a later change to a rule cannot rewrite it.

use serde::{Deserialize, Serialize};

use crate::rules::{Feet, Rounds, Source, Test, named};

named! {
    pub enum Tone {
        /// Summed up when many rounds are told.
        Routine = "routine",
        Plain = "plain",
        Good = "good",
        Bad = "bad",
        Grave = "grave",
    }
}

/// What a line tells of, so that nothing has to read its words to know.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    #[default]
    Other,
    Edit,
    /// A roll that was made, or one that was not.
    Passed(Test),
    Failed(Test),
    /// Each of these has the depth or the distance that it leaves.
    Dives(Feet),
    Sinks(Feet),
    Rises(Feet),
    Dragged(Feet),
    HauledUp(Feet),
    HauledIn(Feet),
    Swims(Feet),
    Drifts(Feet),
    /// It keeps its place.
    Stays,
    Doffs,
}

impl Kind {
    fn is_other(&self) -> bool {
        *self == Self::Other
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    pub round: Rounds,
    pub who: Option<String>,
    /// With `who`, the rest of a sentence that starts with the name.
    pub text: String,
    pub tone: Tone,
    #[serde(default, skip_serializing_if = "Kind::is_other")]
    pub kind: Kind,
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
