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
    pub rope: Option<Rope>,
    pub flotsam: bool,
    /// The drag of the creature that it carries.
    pub carrying: Option<Armor>,
    pub carried: bool,
    pub helped_to_doff: bool,
    /// Feet a round that magic lifts it.
    pub rises: Feet,
}

impl Setting<'_> {
    /// Flotsam or magic bears it at the surface.
    pub(super) fn floats(&self, state: &State) -> bool {
        state.depth == 0 && (self.support.flotsam || self.support.rises > 0)
    }

    /// Its face stays in the air even when it fails a check.
    pub(super) fn face_held_up(&self, state: &State) -> bool {
        state.depth == 0 && (self.support.rope.is_some() || self.support.carried)
    }

    /// Something keeps it from sinking.
    pub(super) fn held_up(&self, state: &State) -> bool {
        self.support.rope.is_some() || self.support.rises > 0 || self.floats(state)
    }

    /// How deep the bottom and its rope let it go from here.
    pub(super) fn deepest(&self, state: &State) -> Feet {
        self.support.rope.map_or(Feet::MAX, |rope| rope.length.saturating_sub(state.distance)).min(self.sea.floor())
    }

    /// How far out its rope lets it go from here.
    pub(super) fn farthest(&self, state: &State) -> Feet {
        self.support.rope.map_or(Feet::MAX, |rope| rope.length.saturating_sub(state.depth))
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
        if self.at.support.rope.is_some_and(|rope| rope.hauling) {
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
