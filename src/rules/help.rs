//! Help from others, as one creature feels it. Only `table` knows who holds whom.

use super::machine::Turn;
use super::{Armor, Event, Feet, Haul, Setting, Ship, Sink, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rope {
    pub length: Feet,
    pub hauling: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Support {
    /// A rope that is not its own: that of the other of a pair.
    pub rope: Option<Rope>,
    /// Likewise, flotsam.
    pub flotsam: bool,
    /// The Dungeon Master's word on its own rope. Without one, that is hauled unless the creature is busy.
    pub hauling: Option<bool>,
    /// It is going after a friend, so it is busy, keeps its ballast, and swims along with no wake check or climb.
    pub going_after: bool,
    /// The drag of the creature that it carries.
    pub carrying: Option<Armor>,
    pub carried: bool,
    pub helped_to_doff: bool,
    /// Feet a round that magic lifts it.
    pub rises: Feet,
}

impl Setting<'_> {
    /// The length of the rope that holds it. Of a pair's two, the shorter does.
    pub fn rope(&self, state: &State) -> Option<Feet> {
        match (state.rope, self.support.rope) {
            (Some(own), Some(other)) => Some(own.min(other.length)),
            (own, other) => own.or(other.map(|rope| rope.length)),
        }
    }

    /// It is on a rope that is not slack.
    pub fn hauled(&self, state: &State) -> bool {
        state.rope.is_some() && self.support.hauling.unwrap_or(!self.busy(state))
            || self.support.rope.is_some_and(|rope| rope.hauling)
    }

    /// Flotsam or magic bears it at the surface.
    pub(super) fn floats(&self, state: &State) -> bool {
        (state.flotsam || self.support.flotsam || self.support.rises > 0) && self.at_surface(state)
    }

    /// Its face stays in the air even when it fails a check.
    pub(super) fn face_held_up(&self, state: &State) -> bool {
        (self.rope(state).is_some() || self.support.carried) && self.at_surface(state)
    }

    /// Something keeps it from sinking.
    pub(super) fn held_up(&self, state: &State) -> bool {
        self.rope(state).is_some() || self.support.rises > 0 || self.floats(state)
    }

    /// How deep the bottom and its rope let it go from here.
    pub(super) fn deepest(&self, state: &State) -> Feet {
        self.rope(state).map_or(Feet::MAX, |length| length.saturating_sub(state.distance)).min(self.sea.floor())
    }

    /// How far out its rope lets it go from here.
    pub(super) fn farthest(&self, state: &State) -> Feet {
        self.rope(state).map_or(Feet::MAX, |length| length.saturating_sub(state.depth))
    }

    /// Whether two creatures are close enough to take hold of each other.
    pub fn within_reach(&self, one: &State, other: &State) -> bool {
        one.depth.abs_diff(other.depth).max(one.distance.abs_diff(other.distance)) <= self.rules.reach
    }
}

impl<S: Sink> Turn<'_, S> {
    pub(super) fn be_helped(&mut self) {
        let feet = self.at.support.rises.min(self.state.depth);
        if feet > 0 {
            self.state.depth -= feet;
            self.note(Event::Buoyed { feet, depth: self.state.depth });
        }
        if self.at.hauled(self.state) {
            self.haul();
        }
    }

    fn haul(&mut self) {
        let (state, most) = (&mut *self.state, self.at.rules.haul);
        let haul = if state.depth > 0 {
            let feet = most.min(state.depth);
            state.depth -= feet;
            Haul::Up { feet, depth: state.depth }
        } else if state.distance > 0 {
            let feet = most.min(state.distance);
            state.distance -= feet;
            Haul::In { feet, distance: state.distance }
        } else if self.at.sea.ship != Ship::None {
            state.board();
            Haul::Aboard
        } else {
            return;
        };
        self.note(Event::Hauled(haul));
    }
}
