//! The whole of a scene at one instant, and how it looks to the rules from one creature's place.

mod answer;
mod carry_out;
pub mod choose;
pub mod driver;
mod help;
pub mod magic;
mod order;
mod overrides;
pub mod planner;
mod skip;
pub mod story;
pub mod swimmer;

use serde::{Deserialize, Serialize};

use crate::rules::{Due, Moment, Rope, Rounds, Scene, Setting, Sheet, Support};
use crate::table::command::Refusal;
use crate::table::history::record;
use swimmer::{Id, Swimmer};

/// The secrets that the players' view has been told to show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reveal {
    pub hit_points: bool,
    pub death_saves: bool,
    pub rolls: bool,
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
}

/// The parts of a [`Setting`] that are worked out afresh for one creature.
#[derive(Clone, Copy)]
pub struct Frame {
    pub sheet: Sheet,
    pub support: Support,
    pub moment: Moment,
}

impl Frame {
    pub fn at<'a>(&'a self, scene: &'a Scene) -> Setting<'a> {
        Setting { rules: &scene.rules, sea: &scene.sea, sheet: &self.sheet, support: self.support, moment: self.moment }
    }
}

impl Play {
    /// The water, with nobody in it yet.
    pub fn empty(scene: &Scene) -> Self {
        let scene = Scene { creatures: Vec::new(), ..scene.clone() };
        Self { scene, tracker: Tracker::default(), swimmers: Vec::new() }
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

    /// The place of a creature that a command names.
    fn place(&self, id: Id) -> Result<usize, Refusal> {
        self.place_of(id).ok_or_else(|| Refusal::not_now("That creature has left the scene."))
    }

    /// A creature's sheet, help and time, in its latest turn or the one under way.
    pub fn frame(&self, swimmer: &Swimmer) -> Frame {
        let (sheet, rises) = swimmer.sheet_after(0);
        let moment = Moment::of(&self.scene.rules, &self.scene.sea, swimmer.creature.plan, swimmer.round, swimmer.wet);
        let mut frame = Frame { sheet, support: Support { rises, ..Support::default() }, moment };
        let at = frame.at(&self.scene);
        let load = self.swimmer(swimmer.carrying);
        let drag_of = |load: &Swimmer| Setting { sheet: &load.sheet_after(0).0, ..at }.own_drag(&load.state);
        let can_help = |helper: &Swimmer| helper.state.conscious() && at.within_reach(&helper.state, &swimmer.state);
        frame.support = Support {
            // A pair moves as one, so either one's rope or flotsam serves both.
            rope: swimmer
                .rope
                .or(load.and_then(|load| load.rope.or(load.state.rope.map(|length| Rope { length, hauling: true })))),
            flotsam: swimmer.flotsam || load.is_some_and(|load| load.flotsam || load.state.flotsam),
            hauling: None,
            going_after: false,
            carrying: load.map(drag_of),
            carried: swimmer.carried_by.is_some(),
            helped_to_doff: self.swimmer(swimmer.helper).is_some_and(can_help),
            rises,
        };
        frame
    }

    /// What the rules are waiting for, with the Dungeon Master's adjustment.
    pub fn due(&self, swimmer: &Swimmer) -> Due {
        match swimmer.state.due(&self.frame(swimmer).at(&self.scene)) {
            Due::Check(check) => Due::Check(swimmer.intent.adjustment.applied(check)),
            due => due,
        }
    }
}
