//! What a creature can do with its turn, and what its plan has it do.

use super::{Armor, Feet, Rounds, Setting, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Up if under water, and otherwise toward the ship.
    Swim {
        dash: bool,
    },
    Tread,
    Dive {
        to: Feet,
        ballast: Armor,
    },
    Doff,
    /// At its present depth, as far as `to` feet from the ship.
    Along {
        to: Feet,
        dash: bool,
    },
}

impl Action {
    pub const SWIM: Self = Self::Swim { dash: false };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dive {
    pub depth: Feet,
    pub until: Rounds,
    pub ballast: Armor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Plan {
    Swim,
    Doff,
    Tread,
    Dive(Dive),
    Best,
}

impl Plan {
    pub const WITHOUT_A_GOAL: [Self; 4] = [Self::Swim, Self::Doff, Self::Tread, Self::Best];

    pub fn name(self) -> &'static str {
        match self {
            Self::Swim => "swim",
            Self::Doff => "doff",
            Self::Tread => "tread",
            Self::Dive(_) => "dive",
            Self::Best => "best",
        }
    }

    /// `None` where `best` has both swimming and doffing to weigh, which is the solver's job.
    pub fn action(self, state: &State, at: &Setting) -> Option<Action> {
        Some(match self {
            Self::Best if at.can_doff(state) => return None,
            Self::Doff if at.can_doff(state) => Action::Doff,
            Self::Tread if state.depth == 0 => Action::Tread,
            Self::Dive(dive) if at.moment.diving && state.depth < dive.depth.min(at.sea.floor()) => {
                Action::Dive { to: dive.depth, ballast: dive.ballast }
            }
            Self::Dive(_) if at.moment.diving => Action::Tread,
            _ => Action::SWIM,
        })
    }
}
