//! The five rolls: their bonuses, advantage, and the traits that change the die.

use super::actor::Actor;
use super::system;
use crate::files::import::json::Read;
use crate::files::import::words::Words;
use crate::files::quoted;
use crate::rules::{Named, Roll};

const ALL_SAVES: [&str; 2] = ["rolls.ability.save.bonus", "bonuses.abilities.save"];

/// Half the proficiency bonus, where a feature gives it to checks that have none.
struct Halves {
    jack_of_all_trades: bool,
    /// The 2014 feature. That of 2024 gives advantage on Athletics instead.
    remarkable_athlete: bool,
}

impl Halves {
    fn of(&self, proficiency: f64, ability: &str) -> f64 {
        if self.remarkable_athlete && matches!(ability, "str" | "dex" | "con") {
            (proficiency / 2.0).ceil()
        } else if self.jack_of_all_trades {
            (proficiency / 2.0).floor()
        } else {
            0.0
        }
    }
}

pub fn read(actor: &mut Actor) -> Read<()> {
    // The edition is a setting of the world, which is not in the file. The classes tell.
    let modern = actor.items_of("class").into_iter().any(|class| system(class).id("source.rules") == Some(2024));
    let (jack_of_all_trades, athlete) = (actor.flag("jackOfAllTrades"), actor.flag("remarkableAthlete"));
    for (feature, on) in [("jack of all trades", jack_of_all_trades), ("remarkable athlete", athlete || modern)] {
        if !on && actor.has_feature(feature) {
            actor.draft.left_out("a feature whose special trait is not ticked", feature);
        }
    }
    if modern && (athlete || actor.has_feature("remarkable athlete")) {
        actor.draft.add("advantage", Roll::Athletics.name());
    }
    let halves = Halves { jack_of_all_trades, remarkable_athlete: athlete && !modern };
    skill(actor, Roll::Athletics, ["ath", "str"], &halves)?;
    skill(actor, Roll::Acrobatics, ["acr", "dex"], &halves)?;

    // In 2024 Jack of All Trades is for skills only.
    let half = if modern { 0.0 } else { halves.of(actor.proficiency, "dex") };
    let total = actor.modifier("dex").unwrap_or_default() + half + check_bonus(actor, "dex")?;
    actor.draft.bonus(Roll::DexterityCheck, total.floor());
    edge(actor, Roll::DexterityCheck, &["abilities.dex.check"], &["ability.check.all", "ability.check.dex"])?;
    saves(actor)?;

    let race = actor.race().map_or(actor.system.text("details.race"), |race| race.text("name"));
    let lucky = actor.flag("halflingLucky") || !actor.is_npc() && Words::of(race).has("halfling");
    actor.draft.set("lucky", lucky);
    Ok(())
}

/// What is added to every check with this ability.
fn check_bonus(actor: &mut Actor, ability: &str) -> Read<f64> {
    let own = [format!("abilities.{ability}.check.roll.bonus"), format!("abilities.{ability}.bonuses.check")];
    Ok(actor.bonus(&[&own[0], &own[1]])? + actor.bonus(&["rolls.ability.check.bonus", "bonuses.abilities.check"])?)
}

fn skill(actor: &mut Actor, roll: Roll, [short, usual]: [&str; 2], halves: &Halves) -> Read<()> {
    let path = |field: &str| format!("skills.{short}.{field}");
    let stored = Some(actor.system.text(&path("ability"))).filter(|ability| !ability.is_empty()).unwrap_or(usual);
    let ability = actor.effects.take(&[&path("ability")]).pop().map_or(stored.to_owned(), |change| change.value);
    let modifier = actor.modifier(&ability).ok_or_else(|| actor.system.wrong(&path("ability"), "an ability"))?;
    actor.known.insert("mod".into(), modifier);

    let multiplier = actor.number(&[&path("value")])?.unwrap_or(0.0).min(2.0);
    let trained = (multiplier * actor.proficiency).floor().max(halves.of(actor.proficiency, &ability));
    let bonus = actor.bonus(&[&path("roll.bonus"), &path("bonuses.check")])?
        + actor.bonus(&["rolls.ability.skill.bonus", "bonuses.abilities.skill"])?
        + check_bonus(actor, &ability)?;
    actor.draft.bonus(roll, (modifier + trained + bonus).floor());

    let talent = actor.flag("reliableTalent") || actor.has_feature("reliable talent");
    if talent && multiplier >= 1.0 || actor.number(&[&path("roll.min")])? == Some(10.0) {
        actor.draft.add("reliable", roll.name());
    }
    let module = ["ability.check.all", &format!("ability.check.{ability}"), "skill.all", &format!("skill.{short}")];
    edge(actor, roll, &[&format!("skills.{short}"), &format!("abilities.{ability}.check")], &module)
}

fn saves(actor: &mut Actor) -> Read<()> {
    let every = if actor.flag("diamondSoul") { 1.0 } else { 0.0 };
    let multiplier = actor.number(&["abilities.con.proficient"])?.unwrap_or(0.0).clamp(every, 1.0);
    let own = actor.bonus(&["abilities.con.save.roll.bonus", "abilities.con.bonuses.save"])?;
    let total = actor.modifier("con").unwrap_or_default() + (multiplier * actor.proficiency).floor() + own;
    let shared = actor.bonus(&ALL_SAVES)?;
    actor.draft.bonus(Roll::ConSave, (total + shared).floor());
    edge(actor, Roll::ConSave, &["abilities.con.save"], &["ability.save.all", "ability.save.con"])?;
    if shared == 0.0 && actor.has_feature("aura of protection") {
        actor.draft.left_out("a feature that adds nothing on this sheet", "aura of protection");
    }

    // A paladin's aura ends when the paladin falls.
    let mut changes = actor.effects.take(&ALL_SAVES);
    changes.retain(|change| !Words::of(change.effect).has("aura of protection"));
    let stored = actor.stored_bonus(&ALL_SAVES)?;
    let shared = actor.apply(&changes, stored).unwrap_or(0.0);
    let own = actor.bonus(&["attributes.death.roll.bonus", "attributes.death.bonuses.save"])?;
    actor.draft.bonus(Roll::DeathSave, (every * actor.proficiency + shared + own).floor());
    edge(actor, Roll::DeathSave, &["attributes.death"], &["ability.save.all", "deathSave"])
}

/// Advantage and disadvantage: from the roll modes of these fields, and from these flags of the Midi-QOL module.
fn edge(actor: &mut Actor, roll: Roll, fields: &[&str], module: &[&str]) -> Read<()> {
    for path in fields.iter().map(|field| format!("{field}.roll.mode")) {
        let changed = actor.effects.take(&[&path]).into_iter().filter_map(|change| change.value.parse().ok());
        for mode in changed.chain(actor.system.number(&path)?).filter(|&mode: &f64| mode != 0.0) {
            actor.draft.add(if mode > 0.0 { "advantage" } else { "disadvantage" }, roll.name());
        }
    }
    for key in ["advantage", "disadvantage"] {
        for flag in module.iter().chain(&["all", "ability.all"]) {
            for change in actor.effects.take(&[&format!("flags.midi-qol.{key}.{flag}")]) {
                match change.value.as_str() {
                    "1" | "true" => actor.draft.add(key, roll.name()),
                    "0" | "false" => {}
                    condition => actor.draft.left_out(&format!("{key} from {}", quoted(change.effect)), condition),
                }
            }
        }
    }
    Ok(())
}
