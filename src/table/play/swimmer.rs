//! A creature in play.

use serde::{Deserialize, Serialize};

use super::magic::Effect;
use crate::dice::Edge;
use crate::rules::{Check, Creature, Dc, Entry, Feet, HitPoints, Life, Rope, Rounds, Sheet, State, Step};
use crate::table::history::record;

pub type Id = u32;

/// The Dungeon Master's changes to the one roll that is due.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Adjustment {
    pub dc: Option<Dc>,
    pub bonus: Option<i32>,
    #[serde(with = "record::edge")]
    pub edge: Option<Edge>,
}

impl Adjustment {
    pub fn applied(self, mut check: Check) -> Check {
        check.d20.dc = self.dc.unwrap_or(check.d20.dc);
        check.d20.bonus = self.bonus.map_or(check.d20.bonus, |own| own + check.adds.sum());
        check.d20.edge = self.edge.unwrap_or(check.d20.edge);
        check
    }
}

/// What the table has been told about the turn in hand.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Intent {
    /// The turn was skipped, so its action is to tread.
    pub skipped: bool,
    pub stow: Option<String>,
    /// It has lost one held item, and has yet to say which.
    pub must_drop: bool,
    pub adjustment: Adjustment,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lost {
    pub item: String,
    pub round: Rounds,
    /// Where it left the creature's hands.
    pub depth: Feet,
}

/// Its latest turn as the players saw it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shown {
    pub deeds: Vec<String>,
    /// Shown only once rolls are revealed.
    pub roll: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Swimmer {
    pub id: Id,
    /// Its name, sheet and plan. Its hit points, armor and so on are those it joined with.
    #[serde(with = "record::creature")]
    pub creature: Creature,
    #[serde(with = "record::StateRecord")]
    pub state: State,
    #[serde(with = "record::HitPointsRecord")]
    pub hit_points: HitPoints,
    pub held: Vec<String>,
    pub lost: Vec<Lost>,
    /// Turns and entries so far, which key its dice.
    pub turns: u32,
    /// Rounds spent in the water.
    pub wet: Rounds,
    /// The round of its latest turn or entry.
    pub round: Rounds,
    /// It rolls for itself and follows its plan.
    pub auto: bool,
    pub hidden: bool,
    #[serde(with = "record::rope")]
    pub rope: Option<Rope>,
    pub flotsam: bool,
    pub carrying: Option<Id>,
    pub carried_by: Option<Id>,
    /// Who helps it to doff.
    pub helper: Option<Id>,
    pub effects: Vec<Effect>,
    pub intent: Intent,
    pub shown: Shown,
}

impl Swimmer {
    /// On deck.
    pub fn new(id: Id, creature: &Creature) -> Self {
        Self {
            id,
            creature: Creature { entry: Entry::Aboard, ..creature.clone() },
            state: State::of(creature),
            hit_points: creature.hit_points,
            held: creature.held.clone(),
            lost: Vec::new(),
            turns: 0,
            wet: 0,
            round: 0,
            auto: false,
            hidden: false,
            rope: None,
            flotsam: false,
            carrying: None,
            carried_by: None,
            helper: None,
            effects: Vec::new(),
            intent: Intent::default(),
            shown: Shown::default(),
        }
    }

    pub fn name(&self) -> &str {
        &self.creature.name
    }

    /// With the hit points and the gear that it has now.
    pub fn as_it_stands(&self) -> Creature {
        Creature {
            hit_points: self.hit_points,
            armor: self.state.armor,
            held: self.held.clone(),
            ..self.creature.clone()
        }
    }

    /// Its sheet under the magic that will still be on it `later` turns from now.
    pub fn sheet_after(&self, later: Rounds) -> (Sheet, Feet) {
        let (mut sheet, mut rises) = (self.creature.sheet, 0);
        for effect in self.effects.iter().filter(|effect| effect.left.is_none_or(|left| left > later)) {
            effect.magic.apply(&mut sheet, self.creature.sheet.cold, &mut rises);
        }
        (sheet, rises)
    }

    pub fn takes_turns(&self) -> bool {
        self.state.in_the_water() || self.state.life == Life::Dying
    }

    pub fn entering(&self) -> bool {
        matches!(self.state.step, Step::FallCheck { .. } | Step::FallDamage { .. } | Step::Landing { .. })
    }

    /// A turn is under way. An entry is not a turn.
    pub fn in_turn(&self) -> bool {
        self.state.step != Step::Rest && !self.entering()
    }

    /// It is waiting for an answer.
    pub fn busy(&self) -> bool {
        self.state.step != Step::Rest || self.intent.must_drop
    }
}
