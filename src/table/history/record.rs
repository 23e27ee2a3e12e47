//! How the engine's types are stored. These names are the stored format: the engine may change, and they may not.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::files::{self, Object, limit};
use crate::rules::{Action, Armor, Creature, Feet, HitPoints, Life, Rope, Rounds, RuleSet, Scene, State, Step};
use crate::table::play::Play;
use crate::table::play::swimmer::Swimmer;

/// Past this a count could overflow. No game comes near it.
const HUGE: u32 = 1 << 30;

#[derive(Serialize, Deserialize)]
#[serde(remote = "Action", tag = "action", rename_all = "snake_case")]
enum ActionRecord {
    Swim {
        dash: bool,
    },
    Tread,
    Dive {
        to: Feet,
        ballast: Armor,
        #[serde(default)]
        dash: bool,
    },
    Rise {
        to: Feet,
    },
    Doff,
    Along {
        to: Feet,
        dash: bool,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Step", rename_all = "snake_case")]
enum StepRecord {
    Rest,
    FallCheck { pushed: bool },
    FallDamage { pushed: bool },
    Landing { pushed: bool },
    DeathSave,
    LineThrow,
    Choice,
    ArmorCheck(#[serde(with = "ActionRecord")] Action),
    WakeCheck { to: Feet },
    ClimbCheck,
    QuickDoffCheck,
    DoffCheck,
    PressureSave,
    PressureDamage,
    ColdSave,
    ColdDamage,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "State")]
pub struct StateRecord {
    #[serde(with = "StepRecord")]
    step: Step,
    life: Life,
    aboard: bool,
    depth: Feet,
    distance: Feet,
    breath_used: Rounds,
    head_under: bool,
    armor: Armor,
    ballast: Armor,
    doff_left: Rounds,
    doff_failures: u8,
    exhaustion: u8,
    successes: u8,
    failures: u8,
    acclimated: u8,
    deepest_band: u8,
    pressure_clock: Rounds,
    #[serde(default)]
    rope: Option<Feet>,
    #[serde(default)]
    flotsam: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "HitPoints")]
pub struct HitPointsRecord {
    hp: u32,
    temp: u32,
}

/// A `#[serde(with)]` module that stores one type as another.
macro_rules! stored_as {
    ($module:ident: $kind:ty => $stored:ty, $write:expr, $read:expr) => {
        pub mod $module {
            use super::*;

            pub fn serialize<S: Serializer>(value: &$kind, to: S) -> Result<S::Ok, S::Error> {
                let write: fn(&$kind) -> $stored = $write;
                write(value).serialize(to)
            }

            pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<$kind, D::Error> {
                let read: fn($stored) -> Result<$kind, String> = $read;
                read(<$stored>::deserialize(from)?).map_err(D::Error::custom)
            }
        }
    };
}

#[derive(Serialize, Deserialize)]
struct RopeRecord {
    length: Feet,
    hauling: bool,
}

// Creatures and scenes are stored under the keys of a scene file, which keep their meaning.
stored_as!(creature: Creature => Object, files::creature::write, |keys| files::creature::from_object(&keys).map_err(|faults| faults.to_string()));
stored_as!(scene: Scene => Object, files::scene::write, |keys| files::scene::from_object(&keys).map_err(|faults| faults.to_string()));
stored_as!(rope: Option<Rope> => Option<RopeRecord>,
    |rope| rope.map(|Rope { length, hauling }| RopeRecord { length, hauling }),
    |rope| Ok(rope.map(|RopeRecord { length, hauling }| Rope { length, hauling })));
// As text, because JavaScript would round a number this large.
stored_as!(seed: u64 => String, u64::to_string, |text| text.parse().map_err(|_| "the seed is not a number".to_owned()));
stored_as!(stored_edge: Option<crate::dice::Edge> => Option<String>,
    |edge| edge.map(|edge| edge::name(edge).to_owned()),
    |word| word.as_deref().map(edge::read).transpose());

pub mod edge {
    pub use super::stored_edge::{deserialize, serialize};
    use crate::dice::Edge;
    use crate::files::spelling::one_of;

    pub fn name(edge: Edge) -> &'static str {
        match edge {
            Edge::Disadvantage => "disadvantage",
            Edge::Plain => "plain",
            Edge::Advantage => "advantage",
        }
    }

    pub fn read(typed: &str) -> Result<Edge, String> {
        let word = one_of(typed, &["advantage", "plain", "disadvantage"])?;
        Ok(Edge::of(word == "advantage", word == "disadvantage"))
    }
}

/// Whether a play that came from a file is one that the table could have reached.
pub fn verify(play: &Play) -> Result<(), String> {
    let tracker = play.tracker;
    let in_order = play.swimmers.is_sorted_by(|one, other| one.id < other.id);
    if !in_order || play.swimmers.len() > limit::CREATURES || tracker.round > HUGE || tracker.last_id > HUGE {
        return Err("its creatures or its round are out of order".into());
    }
    match play.swimmers.iter().find(|swimmer| !is_sound(play, swimmer)) {
        Some(swimmer) => Err(format!("{} is in an impossible state", files::quoted(swimmer.name()))),
        None => Ok(()),
    }
}

fn is_sound(play: &Play, swimmer: &Swimmer) -> bool {
    let (state, hit_points, adjustment) = (&swimmer.state, swimmer.hit_points, swimmer.intent.adjustment);
    let me = Some(swimmer.id);
    let in_hold = |other: Option<u32>, back: fn(&Swimmer) -> Option<u32>| {
        other.is_none() || play.swimmer(other).is_some_and(|other| back(other) == me)
    };
    swimmer.id <= play.tracker.last_id
        && swimmer.round <= play.tracker.round
        && swimmer.turns.max(swimmer.wet) <= HUGE
        && state.depth <= play.scene.sea.floor()
        && state.exhaustion < RuleSet::DEADLY_EXHAUSTION + u8::from(state.life == Life::Dead)
        && state.conscious() == (hit_points.hp > 0)
        && hit_points.hp <= swimmer.creature.sheet.max_hp
        && hit_points.temp <= limit::HIT_POINTS
        && swimmer.held.len() <= limit::HELD
        && [adjustment.dc, adjustment.bonus]
            .iter()
            .flatten()
            .all(|number| number.unsigned_abs() <= limit::BONUS.unsigned_abs())
        && swimmer
            .effects
            .iter()
            .all(|effect| effect.magic.is_sound() && effect.left.is_none_or(|left| left <= limit::DURATION))
        && swimmer.carrying.and(swimmer.carried_by).is_none()
        && in_hold(swimmer.carrying, |load| load.carried_by)
        && in_hold(swimmer.carried_by, |rescuer| rescuer.carrying)
}
