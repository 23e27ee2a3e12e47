//! What a creature can do with its turn, and what its plan has it do.

use super::{Armor, Feet, MINUTE, Rounds, Setting, State};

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
        dash: bool,
    },
    /// Up, and no higher than `to`.
    Rise {
        to: Feet,
    },
    Doff,
    /// From a grapple.
    Escape,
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

impl Dive {
    /// No dive at all: it treads wherever it is, and takes any haul, line or boat.
    pub const TREADING: Self = Self { depth: 0, until: Self::LONGEST, ballast: Armor::None };
    /// The deepest and the longest that a scene can be.
    pub const DEEPEST: Feet = 40_000;
    pub const LONGEST: Rounds = 24 * 60 * MINUTE;

    /// Down to this depth, to stay there.
    pub fn for_good(depth: Feet, ballast: Armor) -> Self {
        Self { depth: depth.min(Self::DEEPEST), until: Self::LONGEST, ballast }
    }
}

/// How a creature goes after its friend.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rescue {
    /// The first round in which it may go.
    pub from: Rounds,
    pub rope: Option<Feet>,
    pub ballast: Armor,
}

impl Rescue {
    pub const AT_ONCE: Self = Self { from: 1, rope: None, ballast: Armor::None };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Plan {
    Swim,
    Doff,
    Tread,
    Dive(Dive),
    Best,
    Rescue(Rescue),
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
            Self::Rescue(_) => "rescue",
        }
    }

    /// `None` where `best` has both swimming and doffing to weigh, which is the solver's job.
    pub fn action(self, state: &State, at: &Setting) -> Option<Action> {
        Some(match self {
            Self::Best if at.can_doff(state) => return None,
            Self::Doff if at.can_doff(state) => Action::Doff,
            // With nobody to go after yet, a rescuer waits.
            Self::Tread | Self::Rescue(_) if at.at_surface(state) => Action::Tread,
            Self::Dive(Dive::TREADING) => Action::Tread,
            Self::Dive(dive) if at.moment.diving && state.depth < dive.depth.min(at.sea.floor()) => {
                Action::Dive { to: dive.depth, ballast: dive.ballast, dash: false }
            }
            Self::Dive(_) if at.moment.diving => Action::Tread,
            _ => Action::SWIM,
        })
    }
}
