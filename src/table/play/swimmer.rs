//! A creature at the table: a member of the company, with its gear and what the table has been told of it.

use std::borrow::{Borrow, BorrowMut};
use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Serialize};

use crate::rules::{Creature, Feet, Member, Rounds, Step};
use crate::table::history::record::SwimmerRecord;

/// What the table has been told about the turn in hand.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Intent {
    pub stow: Option<String>,
    /// It has lost one held item, and has yet to say which.
    pub must_drop: bool,
}

/// Where a lost thing ends up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rests {
    At(Feet),
    Nowhere,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lost {
    pub item: String,
    pub round: Rounds,
    /// Where it left the creature's hands.
    pub depth: Feet,
    /// Left out, on the bottom as the scene has it now. It is filled in when the water is changed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rests: Option<Rests>,
}

/// Its latest turn as the players saw it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shown {
    pub deeds: Vec<String>,
    /// Shown only once rolls are revealed.
    pub roll: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "SwimmerRecord", into = "SwimmerRecord")]
pub struct Swimmer {
    pub member: Member,
    pub held: Vec<String>,
    pub lost: Vec<Lost>,
    /// It rolls for itself and follows its plan.
    pub auto: bool,
    pub hidden: bool,
    pub initiative: Option<i32>,
    /// Damage and healing that the program has rolled for it out of turn, which key the next such dice.
    pub amounts_rolled: u32,
    pub intent: Intent,
    pub shown: Shown,
}

impl Swimmer {
    pub fn new(member: Member) -> Self {
        Self {
            held: member.creature.held.clone(),
            member,
            lost: Vec::new(),
            auto: false,
            hidden: false,
            initiative: None,
            amounts_rolled: 0,
            intent: Intent::default(),
            shown: Shown::default(),
        }
    }

    /// With the hit points and the gear that it has now, in its own shape.
    pub fn as_it_stands(&self) -> Creature {
        let shape = self.shape.as_deref();
        Creature {
            hit_points: shape.and_then(|shape| shape.own).unwrap_or(self.hit_points),
            armor: shape.map_or(self.state.armor, |shape| shape.armor),
            held: self.held.clone(),
            ..self.creature.clone()
        }
    }

    /// What it holds, unless that has merged into a shape.
    pub fn in_hand(&self) -> &[String] {
        if self.shape.is_some() { &[] } else { &self.held }
    }

    /// It is waiting for an answer.
    pub fn busy(&self) -> bool {
        self.state.step != Step::Rest || self.intent.must_drop
    }
}

impl Deref for Swimmer {
    type Target = Member;

    fn deref(&self) -> &Member {
        &self.member
    }
}

impl DerefMut for Swimmer {
    fn deref_mut(&mut self) -> &mut Member {
        &mut self.member
    }
}

impl Borrow<Member> for Swimmer {
    fn borrow(&self) -> &Member {
        self
    }
}

impl BorrowMut<Member> for Swimmer {
    fn borrow_mut(&mut self) -> &mut Member {
        self
    }
}
