//! How a creature in play is stored. A record of format 1 is migrated as it is read.

use serde::{Deserialize, Serialize};

use super::magic::{EffectRecord, ShapeRecord};
use super::{HitPointsRecord, StateRecord, creature, edge};
use crate::dice::Edge;
use crate::rules::{Adjustment, Creature, Dc, Feet, Grapple, Helper, HitPoints, Id, Member, Rounds, State, Test};
use crate::table::play::swimmer::{Intent, Lost, Shown, Swimmer};

#[derive(Serialize, Deserialize)]
pub struct SwimmerRecord {
    id: Id,
    #[serde(with = "creature")]
    creature: Creature,
    #[serde(with = "StateRecord")]
    state: State,
    #[serde(with = "HitPointsRecord")]
    hit_points: HitPoints,
    held: Vec<String>,
    lost: Vec<Lost>,
    turns: u32,
    wet: Rounds,
    round: Rounds,
    auto: bool,
    hidden: bool,
    carrying: Option<Id>,
    carried_by: Option<Id>,
    helper: Option<Id>,
    effects: Vec<EffectRecord>,
    intent: IntentRecord,
    shown: Shown,
    #[serde(default)]
    more: Format2,
    /// Format 1 kept these two beside the state.
    #[serde(default, skip_serializing)]
    rope: Option<Format1Rope>,
    #[serde(default, skip_serializing)]
    flotsam: bool,
}

#[derive(Deserialize)]
struct Format1Rope {
    length: Feet,
    hauling: bool,
}

/// What format 2 added.
#[derive(Default, Serialize, Deserialize)]
struct Format2 {
    foe: bool,
    hauling: Option<bool>,
    helped_from_afar: bool,
    friend: Option<Id>,
    /// The DC, and the holder.
    grapple: Option<(Dc, Option<Id>)>,
    grappling: Option<Id>,
    shape: Option<ShapeRecord>,
    initiative: Option<i32>,
    amounts_rolled: u32,
}

#[derive(Serialize, Deserialize)]
struct IntentRecord {
    skipped: bool,
    stow: Option<String>,
    must_drop: bool,
    #[serde(with = "AdjustmentRecord")]
    adjustment: Adjustment,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Adjustment")]
struct AdjustmentRecord {
    dc: Option<Dc>,
    bonus: Option<i32>,
    #[serde(with = "edge")]
    edge: Option<Edge>,
    #[serde(default)]
    test: Option<Test>,
}

impl From<Swimmer> for SwimmerRecord {
    fn from(swimmer: Swimmer) -> Self {
        let Swimmer { member, held, lost, auto, hidden, initiative, amounts_rolled, intent, shown } = swimmer;
        let Intent { stow, must_drop } = intent;
        #[rustfmt::skip]
        let Member {
            id, creature, state, hit_points, turns, wet, round, foe, hauling, carrying, carried_by, helper, friend,
            grapple, grappling, shape, effects, adjustment, skipped,
        } = member;
        let more = Format2 {
            foe,
            hauling,
            helped_from_afar: helper.is_some_and(|helper| helper.from_afar),
            friend,
            grapple: grapple.map(|Grapple { dc, holder }| (dc, holder)),
            grappling,
            shape: shape.map(|shape| (*shape).into()),
            initiative,
            amounts_rolled,
        };
        Self {
            id,
            creature,
            state,
            hit_points,
            held,
            lost,
            turns,
            wet,
            round,
            auto,
            hidden,
            carrying,
            carried_by,
            helper: helper.map(|helper| helper.id),
            effects: effects.into_iter().map(Into::into).collect(),
            intent: IntentRecord { skipped, stow, must_drop, adjustment },
            shown,
            more,
            rope: None,
            flotsam: false,
        }
    }
}

impl From<SwimmerRecord> for Swimmer {
    fn from(record: SwimmerRecord) -> Self {
        let (more, intent, mut state) = (record.more, record.intent, record.state);
        state.rope = state.rope.or(record.rope.as_ref().map(|rope| rope.length));
        state.flotsam |= record.flotsam;
        let member = Member {
            id: record.id,
            creature: record.creature,
            state,
            hit_points: record.hit_points,
            turns: record.turns,
            wet: record.wet,
            round: record.round,
            foe: more.foe,
            hauling: more.hauling.or(record.rope.map(|rope| rope.hauling)),
            carrying: record.carrying,
            carried_by: record.carried_by,
            helper: record.helper.map(|id| Helper { id, from_afar: more.helped_from_afar }),
            friend: more.friend,
            grapple: more.grapple.map(|(dc, holder)| Grapple { dc, holder }),
            grappling: more.grappling,
            shape: more.shape.map(|shape| Box::new(shape.into())),
            effects: record.effects.into_iter().map(Into::into).collect(),
            adjustment: intent.adjustment,
            skipped: intent.skipped,
        };
        Self {
            member,
            held: record.held,
            lost: record.lost,
            auto: record.auto,
            hidden: record.hidden,
            initiative: more.initiative,
            amounts_rolled: more.amounts_rolled,
            intent: Intent { stow: intent.stow, must_drop: intent.must_drop },
            shown: record.shown,
        }
    }
}
