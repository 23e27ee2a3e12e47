//! Events in words. Each text is the rest of a sentence that starts with a name.

mod company;
mod rolls;

pub use company::{a, bonus, effect, news};
pub use rolls::{Settled, adds, check, damage, hurt, result};

use super::log::{Kind, Tone};
use crate::rules::{Death, Entry, Event, Feet, Haul, Setting, Ship, Stuck, WayOut};

pub struct Told {
    pub text: String,
    pub tone: Tone,
    pub kind: Kind,
    pub arithmetic: Option<String>,
    /// Left out of the players' view.
    pub secret: bool,
}

impl Told {
    pub fn new(tone: Tone, text: impl Into<String>) -> Self {
        Self { text: text.into(), tone, kind: Kind::Other, arithmetic: None, secret: false }
    }

    pub fn because(self, arithmetic: String) -> Self {
        Self { arithmetic: Some(arithmetic), ..self }
    }

    pub fn of(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    pub fn secret(self) -> Self {
        Self { secret: true, ..self }
    }
}

pub fn count(number: impl Into<u32>, one: &str, many: &str) -> String {
    match number.into() {
        1 => format!("1 {one}"),
        number => format!("{number} {many}"),
    }
}

pub fn rounds(number: u32) -> String {
    count(number, "round", "rounds")
}

/// "a", "a and b", "a, b and c".
pub fn listed(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

pub fn loss(items: &[String], aboard: bool) -> Told {
    Told::new(Tone::Bad, format!("{} the {}", if aboard { "drops" } else { "loses" }, listed(items)))
}

fn up(verb: &str, feet: Feet, depth: Feet, at: &Setting) -> Told {
    let told = match depth {
        0 if at.sea.edge == WayOut::Ice => Told::new(Tone::Plain, format!("{verb} {feet} ft, as far as the ice")),
        0 => Told::new(Tone::Good, format!("{verb} {feet} ft, to the surface")),
        _ => Told::new(Tone::Routine, format!("{verb} {feet} ft, to {depth} ft")),
    };
    told.because(format!("{} − {feet} = {depth} ft down", depth + feet))
}

fn down(verb: &str, tone: Tone, feet: Feet, depth: Feet, at: &Setting) -> Told {
    let bottom = if depth == at.sea.floor() { "the bottom at " } else { "" };
    Told::new(tone, format!("{verb} {feet} ft, to {bottom}{depth} ft"))
        .because(format!("{} + {feet} = {depth} ft down", depth - feet))
}

fn along(verb: &str, feet: Feet, distance: Feet, at: &Setting) -> Told {
    let told = match distance {
        0 if at.sea.ship != Ship::None => format!("{verb} {feet} ft, to {}", way_out(at.sea.edge)),
        _ => format!("{verb} {feet} ft, to {distance} ft out"),
    };
    Told::new(Tone::Routine, told).because(format!("{feet} ft this round leaves {distance} ft"))
}

fn way_out(edge: WayOut) -> &'static str {
    match edge {
        WayOut::Hull => "the hull",
        WayOut::Pier => "the pier",
        WayOut::Shore => "the bank",
        WayOut::Ice => "the hole",
    }
}

fn entry(entry: Entry) -> String {
    match entry {
        Entry::Fell => "falls overboard".into(),
        Entry::Pushed => "is pushed overboard".into(),
        Entry::Jumped { distance: 0 } => "jumps in".into(),
        Entry::Jumped { distance } => format!("jumps in, {distance} ft out"),
        Entry::Placed { distance: 0, depth: 0 } | Entry::Aboard => "is in the water".into(),
        Entry::Placed { distance, depth: 0 } => format!("is in the water, {distance} ft out"),
        Entry::Placed { distance: 0, depth } => format!("is in the water, {depth} ft down"),
        Entry::Placed { distance, depth } => format!("is in the water, {distance} ft out and {depth} ft down"),
    }
}

/// `None` for the events that concern what it holds, which only the table knows.
pub fn event(event: Event, depth: Feet, at: &Setting) -> Option<Told> {
    use Tone::{Bad, Good, Grave, Plain, Routine};
    let ship = at.sea.edge == WayOut::Hull;
    let band = |band| at.rules.pressure_band(band).map_or(0, |band| band.deeper_than);
    let told = match event {
        Event::HandFree | Event::Loses(_) => return None,
        Event::Enters(Entry::Fell) if at.sea.edge == WayOut::Ice => Told::new(Plain, "falls through the ice"),
        Event::Enters(Entry::Pushed) if at.sea.edge == WayOut::Ice => Told::new(Plain, "is pushed through the ice"),
        Event::Enters(Entry::Fell) if !ship => Told::new(Plain, "falls in"),
        Event::Enters(Entry::Pushed) if !ship => Told::new(Plain, "is pushed in"),
        Event::Enters(how) => Told::new(Plain, entry(how)),
        Event::FallsUnconscious => Told::new(Bad, "hits the water limp"),
        Event::Lands { distance } if !ship => Told::new(Plain, format!("lands {distance} ft out")),
        Event::Lands { distance } => Told::new(Plain, format!("lands {distance} ft from the ship")),
        Event::HeadUnder if depth == at.sea.floor() => Told::new(Routine, "stays on the bottom"),
        Event::HeadUnder if depth > 0 || at.sheet.breathes_water => Told::new(Routine, "makes no headway"),
        Event::HeadUnder => Told::new(Routine, "makes no headway, head under"),
        Event::Sinks { feet, depth, .. } => down("sinks", Bad, feet, depth, at),
        Event::Rises { feet, depth } => up("rises", feet, depth, at),
        Event::Swims { feet, distance } if at.support.walks_on_water && depth == 0 => {
            along("walks", feet, distance, at)
        }
        Event::Swims { feet, distance } => along("swims", feet, distance, at),
        Event::Dives { feet: 0, .. } => Told::new(Routine, "can dive no deeper"),
        Event::Dives { feet, depth } => down("dives", Routine, feet, depth, at),
        Event::Treads => Told::new(Routine, "treads water"),
        Event::Stands => Told::new(Routine, "stands on the bottom"),
        Event::Stuck(Stuck::NoShip) => Told::new(Routine, "stays afloat, with no ship to swim for"),
        Event::Stuck(Stuck::NoSpeed) => Told::new(Routine, "has no speed left to swim with"),
        Event::Stuck(Stuck::HeavyDrag) => Told::new(Routine, "stays up, too heavy to swim or climb"),
        Event::Stuck(Stuck::Carrying) => Told::new(Routine, "cannot climb while carrying someone"),
        Event::Stuck(Stuck::EndOfRope) => Told::new(Routine, "is at the end of the rope"),
        Event::DropsBallast => Told::new(Plain, "drops the ballast"),
        Event::HeldOff { distance: 0 } => Told::new(Routine, "is held off by the wake"),
        Event::HeldOff { distance } => Told::new(Routine, format!("is held off by the wake, {distance} ft out")),
        Event::ClimbsAboard if at.sea.edge == WayOut::Shore => Told::new(Good, "wades ashore"),
        Event::ClimbsAboard => Told::new(Good, format!("climbs {}", at.sea.edge.direction())),
        Event::FallsBack => Told::new(Routine, "falls back in, unhurt"),
        Event::Drifts { feet, distance } if at.sea.current > 0 => {
            let hole = at.rules.ice_hole;
            let told = if at.sea.edge == WayOut::Ice && (distance - feet..distance).contains(&hole) {
                Told::new(Bad, format!("is swept under the ice, {distance} ft from the hole"))
            } else {
                Told::new(Routine, format!("is swept to {distance} ft out"))
            };
            let by = if at.drift() > 0 { "drift and current" } else { "current" };
            told.because(format!("{} + {feet} of {by} = {distance} ft", distance - feet))
        }
        Event::Drifts { feet, distance } => Told::new(Routine, format!("is left {distance} ft behind"))
            .because(format!("{} + {feet} of drift = {distance} ft", distance - feet)),
        Event::DoffBegins { rounds: needed } => Told::new(Plain, format!("needs {} to doff", rounds(needed))),
        Event::Doffs { left } => Told::new(Routine, format!("works at the straps, {} to go", rounds(left))),
        Event::Fumbles => Told::new(Routine, "fumbles the straps, head under"),
        Event::ArmorOff => Told::new(Good, "is out of the armor"),
        Event::Exhausted { level } => Told::new(Bad, format!("is at exhaustion {level}")),
        Event::HoldsBreath { left } => Told::new(Routine, format!("has {} of breath left", rounds(left)))
            .because(format!("{} in a full breath − {} used = {left}", at.full_breath(), at.full_breath() - left))
            .secret(),
        Event::Breathes => Told::new(Routine, "takes a full breath"),
        Event::Drowns => Told::new(Grave, "runs out of breath and drops to 0 hit points")
            .because(format!("all {} used", rounds(at.full_breath()))),
        Event::ReachesBand { band: reached } => {
            Told::new(Bad, format!("passes {} ft, and the pressure mounts", band(reached)))
        }
        Event::Acclimates { band: reached } => {
            Told::new(Good, format!("acclimates to the water below {} ft", band(reached)))
        }
        Event::Drops => Told::new(Grave, "drops to 0 hit points"),
        Event::Tally { successes, failures } => {
            let (passed, failed) = (count(successes, "success", "successes"), count(failures, "failure", "failures"));
            Told::new(Plain, format!("has {passed} and {failed}")).secret()
        }
        Event::TalliesCleared => Told::new(Plain, "clears both tallies, but has no air and is still dying").secret(),
        Event::Stable => Told::new(Good, "is stable").secret(),
        Event::Unstable => Told::new(Bad, "has no air, and is dying again").secret(),
        Event::Wakes => Told::new(Good, "wakes"),
        Event::Dies(Death::Saves | Death::Foe) => Told::new(Grave, "dies"),
        Event::Dies(Death::MassiveDamage) => Told::new(Grave, "is killed outright"),
        Event::Dies(Death::Exhaustion) => Told::new(Grave, "dies of exhaustion"),
        Event::Hauled(Haul::Up { feet, depth }) => up("is hauled up", feet, depth, at),
        Event::Hauled(Haul::In { feet, distance }) => along("is hauled in", feet, distance, at),
        Event::Hauled(Haul::Aboard) if !ship => Told::new(Good, "is hauled out"),
        Event::Hauled(Haul::Aboard) => Told::new(Good, format!("is hauled {}", at.sea.edge.direction())),
        Event::Buoyed { feet, depth } => up("is borne up", feet, depth, at),
        Event::Carried => Told::new(Routine, "is carried"),
        Event::CatchesLine { length } => Told::new(Good, format!("catches the line, and is on {length} ft of rope")),
        Event::LineMisses => Told::new(Plain, "sees the line fall short"),
        Event::PickedUp => Told::new(Good, "is picked up by the boat"),
        Event::Walks { feet, distance } => along("walks the bottom", feet, distance, at),
        Event::WalksUp { feet, depth } => up("walks up the bank", feet, depth, at),
        // The holder may be hidden. The players see one who is not, and are told when it lets go.
        Event::Stuck(Stuck::Held) => Told::new(Routine, "is held fast").secret(),
        Event::StaysHeld => Told::new(Routine, "is still held").secret(),
        Event::Escapes => Told::new(Good, "breaks free").secret(),
        Event::ShapeDrowns => Told::new(Bad, "runs out of breath in that shape"),
    };
    Some(told.of(kind(event)))
}

fn kind(event: Event) -> Kind {
    match event {
        Event::Dives { feet: 1.., depth } => Kind::Dives(depth),
        Event::Sinks { depth, .. } => Kind::Sinks(depth),
        Event::Rises { depth, .. } | Event::Buoyed { depth, .. } | Event::WalksUp { depth, .. } => Kind::Rises(depth),
        Event::Hauled(Haul::Up { depth, .. }) => Kind::HauledUp(depth),
        Event::Hauled(Haul::In { distance, .. }) => Kind::HauledIn(distance),
        Event::Swims { distance, .. } | Event::Walks { distance, .. } => Kind::Swims(distance),
        Event::Drifts { distance, .. } => Kind::Drifts(distance),
        Event::Treads | Event::Stands | Event::Stuck(_) | Event::StaysHeld | Event::Dives { .. } => Kind::Stays,
        Event::Doffs { .. } => Kind::Doffs,
        _ => Kind::Other,
    }
}
