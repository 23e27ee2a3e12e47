//! What the players may see. This one filter makes it, and nothing else is ever sent to them.
//!
//! It is built from the visible creatures alone, so a hidden creature leaves no trace: no id, no count,
//! not the round, and no wait for its turn.

use serde::{Deserialize, Serialize};

use super::clocks::{DeathSaves, whereabouts};
use super::crowd;
use super::water::Water;
use crate::files::limit;
use crate::rules::{Armor, Feet, Id, Life, Outcome, Rounds, RuleSet, Ship, named};
use crate::table::play::swimmer::Swimmer;
use crate::table::play::{Play, Reveal};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayersView {
    pub title: String,
    pub round: Rounds,
    pub ship: Ship,
    pub bottom: Option<Feet>,
    /// The depths at which the pressure bands begin.
    pub bands: Vec<Feet>,
    #[serde(default)]
    pub water: Water,
    /// The place in `creatures` of whoever is up.
    #[serde(default)]
    pub up: Option<usize>,
    pub creatures: Vec<Seen>,
}

named! {
    pub enum Condition {
        Unhurt = "unhurt",
        Hurt = "hurt",
        Bloodied = "bloodied",
        /// Dying or stable, until death saves are revealed.
        Unconscious = "unconscious",
        Dying = "dying",
        Stable = "stable",
        Dead = "dead",
    }
}

impl Condition {
    pub fn is_unconscious(self) -> bool {
        matches!(self, Self::Unconscious | Self::Dying | Self::Stable)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seen {
    pub name: String,
    pub outcome: Outcome,
    pub aboard: bool,
    pub condition: Condition,
    pub depth: Feet,
    pub distance: Feet,
    /// Rounds left, and rounds in a full breath.
    pub breath: Option<[Rounds; 2]>,
    pub armor: Armor,
    pub exhaustion: u8,
    pub roped: bool,
    pub flotsam: bool,
    #[serde(default)]
    pub foe: bool,
    /// The beast that it has turned into.
    #[serde(default)]
    pub shape: Option<String>,
    /// Water Walk has it standing on the surface.
    #[serde(default)]
    pub on_the_water: bool,
    /// The place in `creatures` of whoever carries it, or holds it in a grapple.
    #[serde(default)]
    pub carried_by: Option<usize>,
    #[serde(default)]
    pub held_by: Option<usize>,
    /// In weed or wreckage.
    #[serde(default)]
    pub entangled: bool,
    /// The place of the first of its crowd.
    #[serde(default)]
    pub crowd: Option<usize>,
    pub latest: Vec<String>,
    /// Present and maximum.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hit_points: Option<[u32; 2]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub death_saves: Option<DeathSaves>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub roll: Option<String>,
}

impl PlayersView {
    pub fn whereabouts(&self, seen: &Seen) -> String {
        whereabouts(seen.aboard, seen.depth, seen.distance, &self.water)
    }

    pub fn of(play: &Play) -> Self {
        Self::showing(play, play.tracker.reveal, |swimmer| !swimmer.hidden)
    }

    /// Everyone and everything, for the Dungeon Master's own picture.
    pub fn unfiltered(play: &Play) -> Self {
        Self::showing(play, Reveal { hit_points: true, death_saves: true, rolls: true }, |_| true)
    }

    fn showing(play: &Play, reveal: Reveal, visible: fn(&&Swimmer) -> bool) -> Self {
        let seen: Vec<&Swimmer> = play.swimmers.iter().filter(visible).collect();
        let latest = seen.iter().map(|swimmer| swimmer.round).max().unwrap_or(0);
        // Once all in sight are done with a round, the prompt has moved on to the next.
        let done = !seen.iter().any(|swimmer| swimmer.busy() || play.has_more_in(swimmer, latest));
        let round = latest + Rounds::from(done && seen.iter().any(|swimmer| swimmer.takes_turns() && !swimmer.foe));
        let (up, sea, crowds) = (up_among(play, reveal, &seen), &play.scene.sea, play.crowds());
        let first_of_its_crowd = |swimmer: &Swimmer| {
            let place = play.swimmers.binary_search_by_key(&swimmer.id, |one| one.id).ok()?;
            let crowd = crowds.iter().find(|crowd| crowd.places.contains(&place))?;
            Some(play.swimmers[crowd.places[0]].id)
        };
        Self {
            title: play.title().to_owned(),
            round,
            ship: if sea.help.heave_to.is_some_and(|from| round >= from) { Ship::Still } else { sea.ship },
            water: Water::of(play, round),
            up: seen.iter().position(|swimmer| Some(swimmer.id) == up),
            bottom: play.scene.sea.bottom,
            bands: play.scene.rules.pressure.iter().map(|band| band.deeper_than).collect(),
            creatures: seen
                .iter()
                .map(|swimmer| Seen::of(play, swimmer, first_of_its_crowd(swimmer), reveal, &seen))
                .collect(),
        }
    }

    /// How the crowd that starts at this place is doing, as in "3 afloat, 1 dead".
    pub fn tally(&self, first: usize) -> String {
        let outcome = |seen: &Seen| if seen.condition.is_unconscious() { Outcome::Unconscious } else { seen.outcome };
        crowd::tally(self.water.edge, self.creatures.iter().filter(|seen| seen.crowd == Some(first)).map(outcome))
    }

    pub fn verify(&self) -> Result<(), String> {
        let fits = self.creatures.len() <= limit::CREATURES && self.bands.len() <= RuleSet::MOST_BANDS;
        let places =
            self.creatures.iter().flat_map(|seen| [seen.carried_by, seen.held_by, seen.crowd]).chain([self.up]);
        if places.flatten().any(|place| place >= self.creatures.len()) {
            return Err("its frozen view names a creature that is not in it".into());
        }
        if fits { Ok(()) } else { Err("its frozen view is too large".into()) }
    }
}

/// Who would be up if the others were not there. A turn on deck would tell the dying from the stable.
fn up_among(play: &Play, reveal: Reveal, seen: &[&Swimmer]) -> Option<Id> {
    let shown = |swimmer: &&Swimmer| reveal.death_saves || !swimmer.state.aboard || swimmer.state.conscious();
    let swimmers = seen.iter().copied().filter(shown).cloned().collect();
    let seen = Play { swimmers, scene: play.scene.clone(), tracker: play.tracker, left_behind: Vec::new() };
    Some(seen.swimmers[seen.up()?].id)
}

impl Seen {
    /// Whoever has hold of it.
    pub fn partner(&self) -> Option<usize> {
        self.held_by.or(self.carried_by)
    }

    fn of(play: &Play, swimmer: &Swimmer, crowd: Option<Id>, reveal: Reveal, in_sight: &[&Swimmer]) -> Self {
        let seen = |id: Option<Id>| in_sight.binary_search_by_key(&Some(id?), |other| Some(other.id)).ok();
        let (clocks, state, hp) = (play.clocks(swimmer), &swimmer.state, swimmer.hit_points.hp);
        let condition = match state.life {
            Life::Dead => Condition::Dead,
            Life::Dying if reveal.death_saves => Condition::Dying,
            Life::Stable if reveal.death_saves => Condition::Stable,
            Life::Dying | Life::Stable => Condition::Unconscious,
            Life::Conscious if hp * 2 <= clocks.max_hp => Condition::Bloodied,
            Life::Conscious if hp < clocks.max_hp => Condition::Hurt,
            Life::Conscious => Condition::Unhurt,
        };
        Self {
            name: swimmer.name().to_owned(),
            outcome: play.scene.outcome(state),
            aboard: state.aboard,
            condition,
            depth: state.depth,
            distance: state.distance,
            breath: clocks.breath.filter(|_| state.in_the_water()).map(|left| [left, clocks.full_breath]),
            armor: state.armor,
            exhaustion: state.exhaustion,
            roped: state.rope.is_some(),
            flotsam: state.flotsam && !state.aboard,
            foe: swimmer.foe,
            shape: swimmer.shape.as_ref().map(|shape| shape.name.clone()),
            on_the_water: !state.aboard && play.frame(swimmer).at(&play.scene).on_the_water(state),
            carried_by: seen(swimmer.carried_by),
            held_by: seen(swimmer.grapple.and_then(|grapple| grapple.holder)),
            entangled: swimmer.grapple.is_some_and(|grapple| grapple.holder.is_none()),
            crowd: seen(crowd),
            latest: swimmer.shown.deeds.clone(),
            hit_points: reveal.hit_points.then_some([hp, clocks.max_hp]),
            death_saves: clocks.death_saves.filter(|_| reveal.death_saves),
            roll: swimmer.shown.roll.clone().filter(|_| reveal.rolls),
        }
    }
}
