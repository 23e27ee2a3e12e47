//! The Dungeon Master's last word: who is in the scene, any number on them, and the water itself.

use super::driver::Driver;
use crate::files::limit;
use crate::rules::{Creature, Entry, Harm, Life, RuleSet, Topic};
use crate::table::command::{LivePatch, Patch, Refusal, ScenePatch};
use crate::table::view::changes::Snapshot;
use crate::table::view::log::Tone;
use crate::table::view::narrate::Told;

impl Driver<'_, '_> {
    pub fn add(&mut self, mut creature: Creature, count: u32, auto: bool, hidden: bool) -> Result<(), Refusal> {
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

    pub fn send_in(&mut self, place: usize, entry: Entry) -> Result<(), Refusal> {
        let swimmer = &self.play.swimmers[place];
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

    pub fn edit(&mut self, place: usize, patch: &Patch) -> Result<(), Refusal> {
        let before = Snapshot::of_swimmer(self.play, &self.play.swimmers[place]);
        if let Some(edited) = &patch.creature {
            self.edit_sheet(place, edited);
        }
        self.edit_state(place, &patch.live)?;
        let changes = before.changes(&Snapshot::of_swimmer(self.play, &self.play.swimmers[place]));
        if !changes.is_empty() {
            self.tell(
                place,
                Topic::Override,
                Told::new(Tone::Plain, format!("is changed: {}", changes.join(", "))).secret(),
            );
        }
        Ok(())
    }

    fn edit_sheet(&mut self, place: usize, edited: &Creature) {
        let swimmer = &mut self.play.swimmers[place];
        // What it joined with stays as it was, unless that is the very thing being corrected.
        let (mut armor, mut held) = (swimmer.creature.armor, swimmer.creature.held.clone());
        if edited.armor != swimmer.state.armor {
            armor = edited.armor;
            swimmer.state.wear(armor);
        }
        if edited.held != swimmer.held {
            held.clone_from(&edited.held);
            swimmer.held.clone_from(&held);
        }
        swimmer.intent.must_drop &= !swimmer.held.is_empty();
        swimmer.hit_points.temp = edited.hit_points.temp;
        swimmer.creature = Creature { armor, held, ..edited.clone() };
        self.set_hit_points(place, edited.hit_points.hp);
    }

    fn edit_state(&mut self, place: usize, patch: &LivePatch) -> Result<(), Refusal> {
        let LivePatch { depth, distance, breath, exhaustion, doff_left, successes, failures, life, auto, hidden } =
            *patch;
        let full = self.play.frame(&self.play.swimmers[place]).at(&self.play.scene).full_breath();
        let swimmer = &mut self.play.swimmers[place];
        let mut state = swimmer.state;
        state.breath_used = breath.map_or(state.breath_used, |left| full.saturating_sub(left));
        state.doff_left = doff_left.unwrap_or(state.doff_left);
        (state.successes, state.failures) = (successes.unwrap_or(state.successes), failures.unwrap_or(state.failures));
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

    pub fn edit_scene(&mut self, patch: &ScenePatch) {
        let (ScenePatch { title, duration, sea, rules }, scene) = (patch.clone(), &mut self.play.scene);
        let before = Snapshot::of_scene(scene);
        scene.title = title.unwrap_or(scene.title.take());
        scene.duration = duration.unwrap_or(scene.duration);
        scene.sea = sea.unwrap_or(scene.sea);
        if let Some(rules) = rules {
            scene.rules = rules;
        }
        let changes = before.changes(&Snapshot::of_scene(scene));
        if !changes.is_empty() {
            self.announce(Tone::Plain, Topic::Override, format!("The scene is changed: {}", changes.join(", ")));
        }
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
