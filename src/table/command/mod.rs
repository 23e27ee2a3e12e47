//! Everything that can be asked of the table. `json` and `words` read it, and `docs/api.md` lists the keys.

mod effect;
mod json;
mod patch;
mod refusal;
mod who;
pub mod words;
mod write;

pub use patch::{LivePatch, Patch, ScenePatch};
pub use refusal::Refusal;
use serde::Serialize;

use super::play::magic::Effect;
use super::play::swimmer::{Adjustment, Id};
use super::presets::Preset;
use crate::rules::{Armor, Creature, Entry, Feet, Rounds, named};

named! {
    /// What a command is called. Both readers match on it, so neither can miss one.
    pub enum Verb {
        Next = "next",
        Roll = "roll",
        Pass = "pass",
        Fail = "fail",
        Act = "act",
        Stow = "stow",
        Drop = "drop",
        Adjust = "adjust",
        Type = "type",
        Turn = "turn",
        SkipTurn = "skip_turn",
        EndRound = "end_round",
        Skip = "skip",
        Undo = "undo",
        Redo = "redo",
        Add = "add",
        Enter = "enter",
        Remove = "remove",
        Edit = "edit",
        Scene = "scene",
        Preset = "preset",
        Rope = "rope",
        Haul = "haul",
        Untie = "untie",
        Flotsam = "flotsam",
        Carry = "carry",
        LetGo = "let_go",
        HelpDoff = "help_doff",
        Stabilize = "stabilize",
        Heal = "heal",
        Damage = "damage",
        Magic = "magic",
        EndMagic = "end_magic",
        Move = "move",
        Board = "board",
        Reveal = "reveal",
        Freeze = "freeze",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Command {
    pub deed: Deed,
    /// The Dungeon Master overrules the rules' objection.
    pub anyway: bool,
}

/// It is written as the JSON that reads back as itself, and shown so in a page.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Deed {
    Next,
    Roll {
        number: Rolled,
    },
    Pass,
    Fail,
    Act(Act),
    Stow {
        item: String,
    },
    Drop {
        item: String,
    },
    Adjust {
        #[serde(flatten)]
        adjustment: Adjustment,
        keep: bool,
    },
    Turn {
        who: Id,
    },
    SkipTurn {
        who: Option<Id>,
    },
    EndRound,
    Skip {
        rounds: Rounds,
    },
    Undo,
    Redo,
    Add {
        #[serde(serialize_with = "write::creatures")]
        creatures: Vec<Creature>,
        count: u32,
        auto: bool,
        hidden: bool,
    },
    Enter {
        who: Id,
        #[serde(flatten, serialize_with = "write::entry")]
        entry: Entry,
    },
    Remove {
        who: Id,
    },
    Edit {
        who: Id,
        set: Box<Patch>,
    },
    Scene {
        set: Box<ScenePatch>,
    },
    Preset {
        #[serde(rename = "name", serialize_with = "write::preset")]
        preset: &'static Preset,
    },
    Reveal {
        hit_points: Option<bool>,
        death_saves: Option<bool>,
        rolls: Option<bool>,
    },
    Freeze {
        on: bool,
    },
    #[serde(untagged)]
    Help {
        who: Id,
        #[serde(flatten)]
        help: Aid,
    },
}

/// What is done for one creature, or to it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Aid {
    Rope { by: Option<Id>, length: Option<Feet> },
    Haul { on: bool },
    Untie,
    Flotsam { on: bool },
    Carry { by: Id },
    LetGo,
    HelpDoff { by: Option<Id> },
    Stabilize { total: Option<i32> },
    Heal { amount: u32 },
    Damage { amount: u32 },
    Magic(#[serde(serialize_with = "effect::write")] Effect),
    EndMagic { name: Option<String> },
    Move { depth: Option<Feet>, distance: Option<Feet> },
    Board,
}

impl Aid {
    pub fn to(self, who: Id) -> Deed {
        Deed::Help { who, help: self }
    }
}

/// "17", or "12+3" for a die and its bonus dice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rolled {
    pub number: i32,
    pub bonus_dice: Option<i32>,
}

named! {
    /// An action as it is asked for, before the scene has said how far it goes.
    pub enum Doing { Swim = "swim", Tread = "tread", Dive = "dive", Doff = "doff", Along = "along", Away = "away" }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Act {
    pub action: Doing,
    pub to: Option<Feet>,
    pub toward: Option<Id>,
    pub ballast: Option<Armor>,
    pub dash: bool,
}

impl From<Doing> for Act {
    fn from(action: Doing) -> Self {
        Self { action, to: None, toward: None, ballast: None, dash: false }
    }
}
