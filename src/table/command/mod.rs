//! Everything that can be done at the table. `docs/api.md` lists the keys.

pub mod words;

use std::fmt;

use crate::files::spelling::{self, bonus, feet, flag, one_of, text, time, whole};
use crate::files::{Faults, Keys, Node, Object, creature, limit, rule_keys};
use crate::rules::{Armor, Feet, Rounds, RuleSet};
use crate::table::history::record;
use crate::table::play::Reveal;
use crate::table::play::magic::Effect;
use crate::table::play::swimmer::Adjustment;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The command makes no sense in any scene.
    Malformed(String),
    /// The same, from reading its keys: a form can put each fault by its field.
    Faulty(Faults),
    /// It cannot be done now. If the rules alone forbid it, `anyway` would carry it out.
    NotNow { why: String, anyway: bool },
    /// It needs the best plan, and the planner was given no time to solve for it.
    NeedsSolver,
}

impl Refusal {
    pub fn not_now(why: impl Into<String>) -> Self {
        Self::NotNow { why: why.into(), anyway: false }
    }

    pub fn doubtful(why: impl Into<String>) -> Self {
        Self::NotNow { why: why.into(), anyway: true }
    }

    pub fn nothing_due() -> Self {
        Self::not_now("Nothing is due: nobody is in the water.")
    }
}

impl From<Faults> for Refusal {
    fn from(faults: Faults) -> Self {
        Self::Faulty(faults)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Malformed(why) | Self::NotNow { why, .. } => f.write_str(why),
            Self::Faulty(faults) => faults.fmt(f),
            Self::NeedsSolver => f.write_str("The best plan has to be solved first."),
        }
    }
}

/// A creature's id or name.
pub type Who = String;

#[derive(Clone, Copy, Debug)]
pub struct Rolled {
    pub number: i32,
    pub bonus_dice: Option<i32>,
}

#[derive(Clone, Debug)]
pub struct Act {
    pub word: &'static str,
    pub to: Option<Feet>,
    pub toward: Option<Who>,
    pub ballast: Option<Armor>,
    pub dash: bool,
}

#[derive(Clone, Debug)]
pub enum Rescue {
    Rope { by: Option<Who>, length: Option<Feet> },
    Haul(bool),
    Untie,
    Flotsam(bool),
    Carry { by: Who },
    LetGo,
    HelpDoff { by: Option<Who> },
    Stabilize { total: Option<i32> },
    Heal(u32),
    Damage(u32),
    Magic(Effect),
    EndMagic { name: Option<String> },
    Move { depth: Option<Feet>, distance: Option<Feet> },
    Board,
}

#[derive(Clone, Debug)]
pub enum Deed {
    Next,
    Roll(Rolled),
    Pass,
    Fail,
    Act(Act),
    Stow(String),
    Drop(String),
    Adjust { adjustment: Adjustment, keep: bool },
    Turn(Who),
    SkipTurn(Option<Who>),
    EndRound,
    Skip(Rounds),
    Undo,
    Redo,
    Add { creatures: Vec<Object>, count: u32, auto: bool, hidden: bool },
    Enter { who: Who, how: Object },
    Remove(Who),
    Edit { who: Who, set: Object },
    Scene(Object),
    Rescue(Who, Rescue),
    Reveal([Option<bool>; 3]),
    Freeze(bool),
}

#[derive(Clone, Debug)]
pub struct Command {
    pub deed: Deed,
    /// The Dungeon Master overrules the rules' objection.
    pub anyway: bool,
}

const DEEDS: &[&str] = &[
    "next",
    "roll",
    "pass",
    "fail",
    "act",
    "stow",
    "drop",
    "adjust",
    "turn",
    "skip_turn",
    "end_round",
    "skip",
    "undo",
    "redo",
    "add",
    "enter",
    "remove",
    "edit",
    "scene",
    "rope",
    "haul",
    "untie",
    "flotsam",
    "carry",
    "let_go",
    "help_doff",
    "stabilize",
    "heal",
    "damage",
    "magic",
    "end_magic",
    "move",
    "board",
    "reveal",
    "freeze",
];

impl Command {
    pub fn read(object: &Object, rules: &RuleSet) -> Result<Self, Refusal> {
        let (node, mut faults) = (Node::from_object(object), Faults::default());
        let mut keys = Keys::new(&node, "", &mut faults);
        keys.node("revision");
        let anyway = keys.get("anyway", flag).unwrap_or(false);
        let deed = keys
            .need("do", "\"next\"", |typed| one_of(typed, DEEDS))
            .and_then(|word| read_deed(word, &mut keys, object, rules));
        if deed.is_some() {
            keys.finish();
        }
        let deed = faults.or(deed)?.ok_or_else(|| Refusal::Malformed("The command is incomplete.".into()))?;
        Ok(Self { deed, anyway })
    }
}

/// "17", or "12+3" for a die and its bonus dice.
fn rolled(typed: &str) -> Result<Rolled, String> {
    let (number, extra) = match typed.rsplit_once('+') {
        Some((number, extra)) if !number.trim().is_empty() => (number.trim(), Some(extra.trim())),
        _ => (typed, None),
    };
    Ok(Rolled {
        number: whole(-999, 99_999)(number).map_err(|_| "expected a whole number")?,
        bonus_dice: extra.map(whole(0, 600)).transpose()?,
    })
}

fn table(keys: &mut Keys, key: &'static str, object: &Object) -> Option<Object> {
    keys.node(key);
    let table = object.get(key).and_then(|value| value.as_object()).cloned();
    if table.is_none() {
        keys.fault(key, &format!("`{key}` should be an object of keys and values."));
    }
    table
}

fn entry_keys(keys: &mut Keys, object: &Object) -> Object {
    let given = ["entry", "distance", "depth"].into_iter().filter(|key| keys.node(key).is_some());
    given.filter_map(|key| Some((key.to_owned(), object.get(key)?.clone()))).collect()
}

/// Those of `creatures` and then `creature`, all entering as the command says.
fn newcomers(keys: &mut Keys, object: &Object) -> Vec<Object> {
    let listed = keys.tables("creatures").and(object.get("creatures")).and_then(|list| list.as_array());
    let mut creatures: Vec<Object> =
        listed.into_iter().flatten().map(|item| item.as_object().cloned().unwrap_or_default()).collect();
    // A form sends its choice of armor even when nobody has been typed into it.
    let typed = keys.node("creature").and_then(|_| table(keys, "creature", object));
    creatures.extend(typed.filter(|typed| typed.keys().any(|key| key != "armor")));
    if creatures.is_empty() && keys.sound() {
        keys.fault("creature", "Say who: pick someone, or give a name and hit points.");
    }
    let how = entry_keys(keys, object);
    creatures.iter_mut().for_each(|creature| creature.extend(how.clone()));
    creatures
}

fn read_deed(word: &str, keys: &mut Keys, object: &Object, rules: &RuleSet) -> Option<Deed> {
    let who = |keys: &mut Keys| keys.need("who", "\"Brann\"", text);
    Some(match word {
        "next" => Deed::Next,
        "roll" => Deed::Roll(keys.need("number", "17", rolled)?),
        "pass" => Deed::Pass,
        "fail" => Deed::Fail,
        "act" => Deed::Act(Act {
            word: keys.need("action", "\"swim\"", |typed| {
                one_of(typed, &["swim", "tread", "dive", "doff", "along", "away"])
            })?,
            to: keys.get("to", feet(0)),
            toward: keys.get("toward", text),
            ballast: keys.get("ballast", creature::ballast),
            dash: keys.get("dash", flag).unwrap_or(false),
        }),
        "stow" => Deed::Stow(keys.need("item", "\"mace\"", text)?),
        "drop" => Deed::Drop(keys.need("item", "\"mace\"", text)?),
        "adjust" => {
            let (dc, bonus) = (keys.get("dc", rule_keys::dc), keys.get("bonus", bonus));
            let adjustment = Adjustment { dc, bonus, edge: keys.get("edge", record::edge::read) };
            if adjustment == Adjustment::default() && keys.sound() {
                keys.fault("", "Give a `dc`, a `bonus` or an `edge`.");
            }
            Deed::Adjust { adjustment, keep: keys.get("keep", flag).unwrap_or(false) }
        }
        "turn" => Deed::Turn(who(keys)?),
        "skip_turn" => Deed::SkipTurn(keys.get("who", text)),
        "end_round" => Deed::EndRound,
        "skip" => Deed::Skip(keys.need("rounds", "\"1 min\"", time(1))?),
        "undo" => Deed::Undo,
        "redo" => Deed::Redo,
        "add" => Deed::Add {
            creatures: newcomers(keys, object),
            count: keys.get("count", whole(1, limit::CREATURES as u32)).unwrap_or(1),
            auto: keys.get("auto", flag).unwrap_or(false),
            hidden: keys.get("hidden", flag).unwrap_or(false),
        },
        "enter" => Deed::Enter { who: who(keys)?, how: entry_keys(keys, object) },
        "remove" => Deed::Remove(who(keys)?),
        "edit" => Deed::Edit { who: who(keys)?, set: table(keys, "set", object)? },
        "scene" => Deed::Scene(table(keys, "set", object)?),
        "reveal" => Deed::Reveal(Reveal::KEYS.map(|key| keys.get(key, flag))),
        "freeze" => Deed::Freeze(keys.get("on", flag).unwrap_or(true)),
        _ => Deed::Rescue(who(keys)?, read_rescue(word, keys, rules)?),
    })
}

fn read_rescue(word: &str, keys: &mut Keys, rules: &RuleSet) -> Option<Rescue> {
    let on = |keys: &mut Keys| keys.get("on", flag).unwrap_or(true);
    Some(match word {
        "rope" => Rescue::Rope { by: keys.get("by", text), length: keys.get("length", feet(1)) },
        "haul" => Rescue::Haul(on(keys)),
        "untie" => Rescue::Untie,
        "flotsam" => Rescue::Flotsam(on(keys)),
        "carry" => Rescue::Carry { by: keys.need("by", "\"Tam\"", text)? },
        "let_go" => Rescue::LetGo,
        "help_doff" => Rescue::HelpDoff { by: keys.get("by", text) },
        "stabilize" => Rescue::Stabilize { total: keys.get("total", bonus) },
        "heal" => Rescue::Heal(keys.need("amount", "7", whole(1, limit::HIT_POINTS))?),
        "damage" => Rescue::Damage(keys.need("amount", "7", spelling::hit_points)?),
        "magic" => Rescue::Magic(Effect::read(keys, rules)?),
        "end_magic" => Rescue::EndMagic { name: keys.get("name", text) },
        "move" => Rescue::Move { depth: keys.get("depth", feet(0)), distance: keys.get("distance", feet(0)) },
        _ => Rescue::Board,
    })
}

impl Reveal {
    pub const KEYS: [&str; 3] = ["hit_points", "death_saves", "rolls"];
}
