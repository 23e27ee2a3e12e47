//! Who is in the scene: joining it, going in, and leaving.

use rustc_hash::FxHashSet;

use super::driver::Driver;
use super::swimmer::Swimmer;
use crate::files::limit;
use crate::rules::{Creature, Entry, Member, Topic};
use crate::table::command::Refusal;
use crate::table::view::crowd;
use crate::table::view::log::Tone;
use crate::table::view::narrate::Told;

impl Driver<'_, '_> {
    /// Returns the place of the last of them.
    pub fn add(&mut self, creature: &Creature, count: u32, auto: bool, hidden: bool) -> Result<usize, Refusal> {
        if self.play.swimmers.len() + count as usize > limit::CREATURES {
            return Err(Refusal::not_now(format!("A scene holds {} creatures at most.", limit::CREATURES)));
        }
        for _ in 0..count {
            // A number that skipped a hidden creature's would give it away, so that one is renumbered.
            let name = self.free_name(&creature.name, count > 1, |other| hidden || !other.hidden);
            let tracker = &mut self.play.tracker;
            tracker.last_id += 1;
            let member =
                Member { round: tracker.round, ..Member::new(tracker.last_id, &Creature { name, ..creature.clone() }) };
            self.play.swimmers.push(Swimmer { auto, hidden, ..Swimmer::new(member) });
            let place = self.play.swimmers.len() - 1;
            if let Some(namesake) = self.namesake(place, &self.name(place)) {
                self.play.swimmers[namesake].creature.name =
                    self.free_name(crowd::stem(&self.name(place)), false, |_| true);
            }
            self.find_the_friend(place)?;
            if creature.entry == Entry::Aboard {
                self.tell(
                    place,
                    Topic::Placing,
                    Told::new(Tone::Plain, format!("is {}", self.play.scene.sea.edge.place())),
                );
            }
            self.go_in(place, creature.entry);
        }
        Ok(self.play.swimmers.len() - 1)
    }

    /// This name, with a number after it if it is to be `numbered` or one of those that `count` has it.
    fn free_name(&self, name: &str, numbered: bool, count: impl Fn(&&Swimmer) -> bool) -> String {
        let taken: FxHashSet<String> =
            self.play.swimmers.iter().filter(count).map(|one| one.name().to_lowercase()).collect();
        let stem: String = name.chars().take(limit::LETTERS - 4).collect();
        let numbers = (if numbered { 1 } else { 2 }..).map(|number| format!("{stem} {number}"));
        let mut names = (!numbered).then(|| name.to_owned()).into_iter().chain(numbers);
        names.find(|name| !taken.contains(&name.to_lowercase())).unwrap_or_default()
    }

    /// The place of someone else who has this name.
    pub(super) fn namesake(&self, place: usize, name: &str) -> Option<usize> {
        let name = name.to_lowercase();
        (0..self.play.swimmers.len())
            .find(|&other| other != place && self.play.swimmers[other].name().to_lowercase() == name)
    }

    pub fn go_in(&mut self, place: usize, entry: Entry) {
        self.play.tracker.called = None;
        self.enter(place, entry);
    }

    pub fn send_in(&mut self, place: usize, entry: Entry) -> Result<(), Refusal> {
        let swimmer = &self.play.swimmers[place];
        if !swimmer.state.aboard || entry == Entry::Aboard {
            return Err(Refusal::not_now(format!(
                "Only someone {} can go in, and {} is not going.",
                self.play.scene.sea.edge.place(),
                swimmer.name()
            )));
        }
        self.go_in(place, entry);
        Ok(())
    }

    pub fn finish_falls(&mut self, up: usize, all: bool) -> Result<(), Refusal> {
        if !self.play.swimmers[up].entering() {
            return Err(self.not_due(up, "fall to finish"));
        }
        let falling = |&place: &usize| (all || place == up) && self.play.swimmers[place].entering();
        let falling: Vec<usize> = self.play.order().into_iter().filter(falling).collect();
        falling.into_iter().try_for_each(|place| self.play_out(place).map(drop))
    }

    pub fn remove(&mut self, place: usize) {
        self.tell(place, Topic::Override, Told::new(Tone::Plain, "leaves the scene"));
        self.referee(|referee| referee.dismiss(place));
        let Swimmer { member, lost, .. } = self.play.swimmers.remove(place);
        self.play.left_behind.extend(lost.into_iter().map(|lost| (member.name().to_owned(), lost)));
        self.play.tracker.called = self.play.tracker.called.filter(|&id| id != member.id);
    }
}
