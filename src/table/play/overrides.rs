//! The Dungeon Master's last word: who is in the scene, any number on them, and the water itself.

use serde_json::{Value, json};

use super::Play;
use super::driver::Driver;
use super::swimmer::Swimmer;
use crate::files::spelling::{self, choice, feet, flag, time, whole};
use crate::files::{Faults, Keys, Node, Object, creature, limit, scene};
use crate::rules::{Creature, Entry, Harm, Life, RuleSet, Sea, Topic};
use crate::table::command::Refusal;
use crate::table::presets::Preset;
use crate::table::view::log::Tone;
use crate::table::view::narrate::Told;

/// The keys of `edit` that a scene file's creature lacks, or that mean something else there.
const LIVE_KEYS: [&str; 10] =
    ["depth", "distance", "breath", "exhaustion", "doff_left", "successes", "failures", "life", "auto", "hidden"];

impl Play {
    /// Everything that `edit` can set, as it stands.
    pub fn settings(&self, swimmer: &Swimmer) -> Object {
        let state = &swimmer.state;
        let mut object = creature::write_all(&as_it_stands(swimmer));
        object.remove("entry");
        let breath = self.frame(swimmer).at(&self.scene).full_breath().saturating_sub(state.breath_used);
        let live = [
            json!(state.depth),
            json!(state.distance),
            json!(breath),
            json!(state.exhaustion),
            json!(state.doff_left),
            json!(state.successes),
            json!(state.failures),
            json!(state.life),
            json!(swimmer.auto),
            json!(swimmer.hidden),
        ];
        object.extend(LIVE_KEYS.map(String::from).into_iter().zip(live));
        object
    }
}

fn as_it_stands(swimmer: &Swimmer) -> Creature {
    Creature {
        hit_points: swimmer.hit_points,
        armor: swimmer.state.armor,
        held: swimmer.held.clone(),
        ..swimmer.creature.clone()
    }
}

/// Lays `patch` over `object`, table by table. A null takes a key back to its default.
fn overlay(object: &mut Object, patch: &Object) {
    for (key, value) in patch {
        let key = spelling::key(key);
        match (object.get_mut(&key), value) {
            (Some(Value::Object(inner)), Value::Object(patch)) => overlay(inner, patch),
            _ => drop(object.insert(key, value.clone())),
        }
    }
}

/// Each key that differs, as "depth 20 → 40".
fn differences(before: &Object, after: &Object) -> Vec<String> {
    let shown = |value: &Value| match value {
        Value::Null => "unset".to_owned(),
        Value::String(text) => text.clone(),
        Value::Array(items) if items.is_empty() => "none".to_owned(),
        other => other.to_string().replace(['"', '[', ']', '{', '}'], "").replace(',', ", ").replace(':', " "),
    };
    let keys = after.keys().chain(before.keys().filter(|key| !after.contains_key(*key)));
    keys.flat_map(|key| match (before.get(key).unwrap_or(&Value::Null), after.get(key).unwrap_or(&Value::Null)) {
        (old, new) if old == new => Vec::new(),
        (Value::Object(old), Value::Object(new)) => differences(old, new),
        (_, Value::Array(bands)) if bands.iter().any(Value::is_object) => vec![format!("new {key} bands")],
        (old, new) => vec![format!("{} {} → {}", key.replace('_', " "), shown(old), shown(new))],
    })
    .collect()
}

impl Driver<'_, '_> {
    pub fn add(&mut self, keys: &Object, count: u32, auto: bool, hidden: bool) -> Result<(), Refusal> {
        let mut creature = creature::in_sea(keys, &self.play.scene.sea)?;
        if self.play.swimmers.len() + count as usize > limit::CREATURES {
            return Err(Refusal::not_now(format!("A scene holds {} creatures at most.", limit::CREATURES)));
        }
        let stem: String = creature.name.chars().take(limit::LETTERS - 4).collect();
        let mut number = 0;
        for _ in 0..count {
            let taken = |name: &str| self.play.swimmers.iter().any(|swimmer| swimmer.name() == name);
            while taken(&creature.name) || (count > 1 && number == 0) {
                number = if number == 0 && count == 1 { 2 } else { number + 1 };
                creature.name = format!("{stem} {number}");
            }
            let place = self.join(&creature);
            (self.play.swimmers[place].auto, self.play.swimmers[place].hidden) = (auto, hidden);
            if creature.entry == Entry::Aboard {
                self.tell(place, Topic::Placing, Told::new(Tone::Plain, "is aboard"));
            }
            self.go_in(place, creature.entry);
        }
        Ok(())
    }

    pub fn go_in(&mut self, place: usize, entry: Entry) {
        self.play.tracker.called = None;
        self.enter(place, entry);
    }

    pub fn send_in(&mut self, place: usize, how: &Object) -> Result<(), Refusal> {
        let swimmer = &self.play.swimmers[place];
        let (node, mut faults) = (Node::from_object(how), Faults::default());
        let entry = creature::read_entry(
            &mut Keys::new(&node, swimmer.name(), &mut faults),
            &swimmer.creature.sheet,
            &self.play.scene.sea,
        );
        let entry = faults.or(entry)?;
        if !swimmer.state.aboard || entry == Entry::Aboard {
            return Err(Refusal::not_now(format!(
                "Only someone aboard can go in, and {} is not going.",
                swimmer.name()
            )));
        }
        self.go_in(place, entry);
        Ok(())
    }

    pub fn remove(&mut self, place: usize) {
        self.part(place);
        self.tell(place, Topic::Override, Told::new(Tone::Plain, "leaves the scene"));
        let gone = Some(self.play.swimmers.remove(place).id);
        self.play
            .swimmers
            .iter_mut()
            .for_each(|swimmer| swimmer.helper = swimmer.helper.filter(|&id| Some(id) != gone));
        self.play.tracker.called = self.play.tracker.called.filter(|&id| Some(id) != gone);
    }

    /// Waking or felling it as need be.
    pub fn set_hit_points(&mut self, place: usize, hp: u32) {
        self.play.swimmers[place].hit_points.hp = hp;
        self.drive(place, |state, at, events| match (state.conscious(), hp) {
            (true, 0) => state.suffer(Harm::Down, at, events),
            (false, 1..) => {
                state.exhaustion = state.exhaustion.min(RuleSet::DEADLY_EXHAUSTION - 1);
                state.wake(at, events);
            }
            _ => {}
        });
    }

    pub fn edit(&mut self, place: usize, set: &Object) -> Result<(), Refusal> {
        let before = self.play.settings(&self.play.swimmers[place]);
        let named = set.iter().map(|(key, value)| (spelling::key(key), value.clone()));
        let (live, on_sheet): (Object, Object) = named.partition(|(key, _)| LIVE_KEYS.contains(&key.as_str()));
        self.edit_sheet(place, &on_sheet)?;
        self.edit_state(place, &live)?;
        let changes = differences(&before, &self.play.settings(&self.play.swimmers[place]));
        if !changes.is_empty() {
            self.tell(
                place,
                Topic::Override,
                Told::new(Tone::Plain, format!("is changed: {}", changes.join(", "))).secret(),
            );
        }
        Ok(())
    }

    fn edit_sheet(&mut self, place: usize, patch: &Object) -> Result<(), Refusal> {
        if patch.contains_key("entry") {
            return Err(Refusal::Malformed("`entry` cannot be edited. Use `enter` or `board`.".into()));
        }
        let swimmer = &mut self.play.swimmers[place];
        let mut keys = creature::write_all(&as_it_stands(swimmer));
        if patch.contains_key("plan") && !patch.contains_key("dive") && patch["plan"] != keys["plan"] {
            keys.remove("dive");
        }
        if let Some(max_hp) =
            patch.get("max_hp").and_then(|max_hp| spelling::hit_points(max_hp.to_string().trim_matches('"')).ok())
        {
            keys["hp"] = swimmer.hit_points.hp.min(max_hp).into();
        }
        overlay(&mut keys, patch);
        // The water may have been made shallower than a dive that was planned earlier, so it is left out here.
        let edited = creature::in_sea(&keys, &Sea::default())?;
        if edited.armor != swimmer.state.armor {
            swimmer.state.wear(edited.armor);
        }
        swimmer.held.clone_from(&edited.held);
        swimmer.intent.must_drop &= !swimmer.held.is_empty();
        swimmer.hit_points.temp = edited.hit_points.temp;
        let hp = edited.hit_points.hp;
        // What it joined with stays as it was, unless that is the very thing being corrected.
        let (old, corrected) = (&swimmer.creature, |key| patch.contains_key(key));
        let armor = if corrected("armor") { edited.armor } else { old.armor };
        let held = if corrected("held") { edited.held.clone() } else { old.held.clone() };
        swimmer.creature = Creature { armor, held, ..edited };
        self.set_hit_points(place, hp);
        Ok(())
    }

    fn edit_state(&mut self, place: usize, patch: &Object) -> Result<(), Refusal> {
        let swimmer = &self.play.swimmers[place];
        let (full, rules) = (self.play.frame(swimmer).at(&self.play.scene).full_breath(), &self.play.scene.rules);
        let (node, mut faults, mut state) = (Node::from_object(patch), Faults::default(), swimmer.state);
        let mut keys = Keys::new(&node, swimmer.name(), &mut faults);
        let (depth, distance) = (keys.get("depth", feet(0)), keys.get("distance", feet(0)));
        keys.set("breath", &mut state.breath_used, |typed| whole(1, full)(typed).map(|left| full - left));
        keys.set("doff_left", &mut state.doff_left, time(0));
        keys.set("successes", &mut state.successes, whole(0, rules.death_save_successes - 1));
        keys.set("failures", &mut state.failures, whole(0, rules.death_save_failures - 1));
        let exhaustion = keys.get("exhaustion", whole(0, RuleSet::DEADLY_EXHAUSTION));
        let (life, auto, hidden) = (keys.get("life", choice::<Life>), keys.get("auto", flag), keys.get("hidden", flag));
        faults.or(())?;

        let swimmer = &mut self.play.swimmers[place];
        (swimmer.auto, swimmer.hidden) = (auto.unwrap_or(swimmer.auto), hidden.unwrap_or(swimmer.hidden));
        if state.life != Life::Dying {
            (state.successes, state.failures) = (0, 0);
        }
        swimmer.state = state;
        if let Some(level) = exhaustion.filter(|&level| level != state.exhaustion) {
            self.drive(place, |state, at, events| state.exhaust(level, at, events));
        }
        if let Some(life) = life.filter(|&life| life != self.play.swimmers[place].state.life) {
            self.set_life(place, life);
        }
        if (depth.unwrap_or(state.depth), distance.unwrap_or(state.distance)) != (state.depth, state.distance) {
            self.put(place, depth, distance)?;
        }
        Ok(())
    }

    fn set_life(&mut self, place: usize, life: Life) {
        if life == Life::Conscious {
            return self.set_hit_points(place, 1);
        }
        self.set_hit_points(place, 0);
        let state = &mut self.play.swimmers[place].state;
        (state.life, state.successes, state.failures) = (life, 0, 0);
        state.exhaustion = state.exhaustion.min(RuleSet::DEADLY_EXHAUSTION - 1);
    }

    pub fn edit_scene(&mut self, set: &Object) -> Result<(), Refusal> {
        let (before, mut patch) = (scene::write(&self.play.scene), set.clone());
        let mut keys = before.clone();
        if let Some(preset) = patch.remove("preset") {
            let preset = Preset::find(preset.as_str().unwrap_or_default()).map_err(Refusal::Malformed)?;
            keys.extend(crate::files::sea::write(&preset.sea));
        }
        // What only made sense in the old water goes with it.
        if patch.get("ship").is_some_and(|ship| *ship != keys["ship"]) {
            keys.remove("drift");
        }
        let depth = patch.get("water").and_then(|water| water.get("depth"));
        if depth.is_some_and(|depth| depth.is_null() || depth == "bottomless") {
            keys["water"]["bottom_temperature"] = Value::Null;
        }
        overlay(&mut keys, &patch);
        let edited = scene::from_object(&keys)?;
        if !edited.creatures.is_empty() {
            return Err(Refusal::Malformed("Creatures join a scene through `add`.".into()));
        }
        let changes = differences(&before, &scene::write(&edited));
        self.play.scene = edited;
        if !changes.is_empty() {
            self.announce(Tone::Plain, Topic::Override, format!("The scene is changed: {}", changes.join(", ")));
        }
        Ok(())
    }

    /// After any command: nobody is below the bottom, or waiting on a step that no longer applies.
    pub fn reconsider(&mut self) {
        for place in 0..self.play.swimmers.len() {
            self.drive(place, |state, at, events| {
                state.depth = state.depth.min(at.sea.floor());
                state.resume(at, events);
            });
        }
    }
}
