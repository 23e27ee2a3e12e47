//! The whole of a scene at one instant, and how it looks to the rules from one creature's place.

mod alarms;
mod answer;
mod carry_out;
pub mod choose;
pub mod driver;
mod fight;
mod first_aid;
mod help;
mod joining;
mod magic;
mod order;
mod overrides;
pub mod planner;
mod rescue;
mod skip;
pub mod story;
pub mod swimmer;
pub mod witness;

use serde::{Deserialize, Serialize};

use crate::rules::{Action, Company, Due, Frame, Id, Member, Rounds, Scene};
use crate::table::command::Refusal;
use crate::table::history::record;
use swimmer::{Lost, Swimmer};

/// The secrets that the players' view has been told to show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reveal {
    pub hit_points: bool,
    pub death_saves: bool,
    pub rolls: bool,
}

impl Reveal {
    /// What is shown once a move from `from` to `to` is undone or redone. Only what that move itself showed can come
    /// back, and only on a redo, so that no step through the history gives away what has been hidden since.
    pub fn stepped(self, from: Self, to: Self, redo: bool) -> Self {
        let step = |now: bool, from: bool, to: bool| if from == to { now } else { to && (redo || now) };
        Self {
            hit_points: step(self.hit_points, from.hit_points, to.hit_points),
            death_saves: step(self.death_saves, from.death_saves, to.death_saves),
            rolls: step(self.rolls, from.rolls, to.rolls),
        }
    }
}

/// The little that changes with most commands, apart from the creatures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tracker {
    /// The round of the latest turn. The next round begins only when someone takes a turn in it.
    pub round: Rounds,
    /// Who has been called on out of order.
    pub called: Option<Id>,
    pub last_id: Id,
    pub reveal: Reveal,
    /// The ship and the water have yet to move at the end of `round`.
    #[serde(default)]
    pub drift_due: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Play {
    /// The title, the water and the rules. Its creatures are in `swimmers`.
    #[serde(with = "record::scene")]
    pub scene: Scene,
    pub tracker: Tracker,
    /// In order of `id`.
    pub swimmers: Vec<Swimmer>,
    /// What was lost by those who have left the scene, each with their name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub left_behind: Vec<(String, Lost)>,
}

impl Play {
    /// The water, with nobody in it yet.
    pub fn empty(scene: &Scene) -> Self {
        let scene = Scene { creatures: Vec::new(), ..scene.clone() };
        Self { scene, tracker: Tracker::default(), swimmers: Vec::new(), left_behind: Vec::new() }
    }

    pub fn title(&self) -> &str {
        self.scene.title.as_deref().unwrap_or("Overboard")
    }

    pub fn place_of(&self, id: Id) -> Option<usize> {
        self.swimmers.binary_search_by_key(&id, |swimmer| swimmer.id).ok()
    }

    pub fn swimmer(&self, id: Option<Id>) -> Option<&Swimmer> {
        Some(&self.swimmers[self.place_of(id?)?])
    }

    /// Its title, and the names of its creatures and their things.
    pub fn own_words(&self) -> impl Iterator<Item = &str> {
        let lost = self.swimmers.iter().flat_map(|one| &one.lost).chain(self.left_behind.iter().map(|(_, lost)| lost));
        let named =
            self.swimmers.iter().flat_map(|one| one.held.iter().chain(&one.creature.held).chain([&one.creature.name]));
        named.chain(lost.map(|lost| &lost.item)).map(String::as_str).chain([self.title()])
    }

    /// The place of a creature that a command names.
    fn place(&self, id: Id) -> Result<usize, Refusal> {
        self.place_of(id).ok_or_else(|| Refusal::not_now("That creature has left the scene."))
    }

    pub fn company(&self) -> Company<'_, Swimmer> {
        Company { rules: &self.scene.rules, sea: &self.scene.sea, members: &self.swimmers }
    }

    pub fn frame(&self, member: &Member) -> Frame {
        self.company().frame(member)
    }

    pub fn due(&self, member: &Member) -> Due {
        self.company().due(member)
    }

    /// What a creature's plan has it do now. `None` if only a solve can tell.
    pub fn planned(&self, member: &Member) -> Option<Action> {
        self.company().planned(member, &self.frame(member).at(&self.scene))
    }

    /// A copy with only these creatures in it, to try things on.
    pub fn only(&self, ids: impl Iterator<Item = Id>) -> Self {
        let mut places: Vec<usize> = ids.filter_map(|id| self.place_of(id)).collect();
        places.sort_unstable();
        places.dedup();
        let swimmers = places.into_iter().map(|place| self.swimmers[place].clone()).collect();
        Self { swimmers, tracker: self.tracker, ..Self::empty(&self.scene) }
    }
}
