//! Events and rolls in words. Each text is the rest of a sentence that starts with a name.

use super::log::Tone;
use crate::dice::{Edge, Grade, Thrown};
use crate::rules::{Check, Damage, Death, Entry, Event, Feet, Haul, Hazard, Setting, Ship, Stuck, Test, WayOut};

pub struct Told {
    pub text: String,
    pub tone: Tone,
    pub arithmetic: Option<String>,
    /// Left out of the players' view.
    pub secret: bool,
}

impl Told {
    pub fn new(tone: Tone, text: impl Into<String>) -> Self {
        Self { text: text.into(), tone, arithmetic: None, secret: false }
    }

    pub fn because(self, arithmetic: String) -> Self {
        Self { arithmetic: Some(arithmetic), ..self }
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

fn up(verb: &str, feet: Feet, depth: Feet) -> Told {
    let told = match depth {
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
        Entry::Placed { distance, depth } => format!("is in the water, {distance} ft out and {depth} ft down"),
    }
}

/// `None` for the events that concern what it holds, which only the table knows.
pub fn event(event: Event, depth: Feet, at: &Setting) -> Option<Told> {
    use Tone::{Bad, Good, Grave, Plain, Routine};
    let ship = at.sea.edge == WayOut::Hull;
    let band = |band| at.rules.pressure_band(band).map_or(0, |band| band.deeper_than);
    Some(match event {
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
        Event::Rises { feet, depth } => up("rises", feet, depth),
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
        Event::ClimbsAboard if !ship => Told::new(Good, "climbs out"),
        Event::ClimbsAboard => Told::new(Good, "climbs aboard"),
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
        Event::Dies(Death::Saves) => Told::new(Grave, "dies"),
        Event::Dies(Death::MassiveDamage) => Told::new(Grave, "is killed outright"),
        Event::Dies(Death::Exhaustion) => Told::new(Grave, "dies of exhaustion"),
        Event::Hauled(Haul::Up { feet, depth }) => up("is hauled up", feet, depth),
        Event::Hauled(Haul::In { feet, distance }) => along("is hauled in", feet, distance, at),
        Event::Hauled(Haul::Aboard) if !ship => Told::new(Good, "is hauled out"),
        Event::Hauled(Haul::Aboard) => Told::new(Good, "is hauled aboard"),
        Event::Buoyed { feet, depth } => up("is borne up", feet, depth),
        Event::Carried => Told::new(Routine, "is carried"),
        Event::CatchesLine { length } => Told::new(Good, format!("catches the line, and is on {length} ft of rope")),
        Event::LineMisses => Told::new(Plain, "sees the line fall short"),
        Event::PickedUp => Told::new(Good, "is picked up by the boat"),
        Event::Walks { feet, distance } => along("walks the bottom", feet, distance, at),
        Event::WalksUp { feet, depth } => up("walks up the bank", feet, depth),
    })
}

/// What a roll is for.
/// "Athletics DC 15 to stay up".
pub fn check(check: &Check) -> String {
    format!("{} DC {} {}", check.title(), check.d20.dc, check.test.purpose())
}

/// "2d6 cold damage".
pub fn damage(damage: &Damage) -> String {
    format!("{} {}", damage.dice, hurt(damage.hazard))
}

pub fn hurt(hazard: Hazard) -> &'static str {
    match hazard {
        Hazard::Fall => "damage from the fall",
        Hazard::Pressure => "pressure damage",
        Hazard::Cold => "cold damage",
    }
}

fn term(value: i32, what: &str) -> String {
    format!(" {} {} {what}", if value < 0 { '−' } else { '+' }, value.abs())
}

/// What the program adds, as " + 5 grease − 2 exhaustion".
pub fn adds(check: &Check) -> String {
    let adds =
        [(check.adds.grease, "grease"), (check.adds.cold_bonus, "cold bonus"), (check.adds.exhaustion, "exhaustion")];
    adds.iter().filter(|(value, _)| *value != 0).map(|(value, what)| term(*value, what)).collect()
}

/// How a d20 roll was settled.
pub enum Settled {
    Foregone,
    Thrown(Thrown),
    Total(i32),
    Die { die: u8, extra: i32 },
    Declared,
}

pub fn result(roll: &Check, grade: Grade, settled: &Settled) -> Told {
    let (d20, named) = (&roll.d20, check(roll));
    // The roll is the thrower's, so the swimmer neither makes nor fails it.
    let said = |verb: &str| match roll.test {
        Test::Line => format!("is thrown a line at DC {}", d20.dc),
        _ => format!("{verb} {named}"),
    };
    let on_top = |extra: i32| {
        let dice = if extra == 0 { String::new() } else { term(extra, "bonus dice") };
        format!("{}{dice}{}", term(roll.own_bonus(), "bonus"), adds(roll))
    };
    let (sum, total) = match *settled {
        Settled::Foregone if grade.passed() => {
            let worst = d20.counted(1) + d20.dice.lowest() + d20.bonus;
            let sum = format!("not rolled: at worst {}{} = {worst}", d20.counted(1), on_top(d20.dice.lowest()));
            return Told::new(Tone::Routine, said("cannot fail")).because(sum).secret();
        }
        Settled::Foregone => {
            let sum = format!(
                "not rolled: at best 20{} = {}",
                on_top(d20.dice.highest()),
                20 + d20.dice.highest() + d20.bonus
            );
            return Told::new(Tone::Routine, said("cannot make")).because(sum).secret();
        }
        Settled::Declared => ("as called at the table".to_owned(), None),
        Settled::Total(total) => (format!("{total} rolled{}", adds(roll)), Some(total + roll.adds.sum())),
        Settled::Die { die, extra } => {
            (format!("{die} on the die{}", on_top(extra)), Some(i32::from(die) + d20.bonus + extra))
        }
        Settled::Thrown(thrown) => {
            let counted = d20.counted(thrown.kept);
            (format!("{}{}", faces(roll, &thrown), on_top(thrown.extra)), Some(counted + d20.bonus + thrown.extra))
        }
    };
    let with = match (grade, total) {
        (Grade::Natural1, _) => ", with a natural 1".to_owned(),
        (Grade::Natural20, _) => ", with a natural 20".to_owned(),
        (_, Some(total)) => format!(", with {total}"),
        (_, None) => String::new(),
    };
    let arithmetic = total.map_or_else(|| sum.clone(), |total| format!("{sum} = {total}, against DC {}", d20.dc));
    let (verb, tone) = if grade.passed() { ("makes", Tone::Routine) } else { ("fails", Tone::Plain) };
    Told::new(tone, said(verb) + &with).because(arithmetic).secret()
}

fn faces(roll: &Check, thrown: &Thrown) -> String {
    let mut notes = Vec::new();
    if let Some(second) = thrown.second {
        let edge = if roll.d20.edge == Edge::Advantage { "advantage" } else { "disadvantage" };
        notes.push(format!("{edge}: {} and {second}", thrown.first));
    }
    notes.extend(thrown.reroll.map(|reroll| format!("luck rerolls a 1 as {reroll}")));
    let counted = roll.d20.counted(thrown.kept);
    if counted != i32::from(thrown.kept) {
        notes.push(format!("Reliable Talent lifts a {}", thrown.kept));
    }
    if notes.is_empty() {
        format!("{counted} on the die")
    } else {
        format!("{counted} on the die ({})", notes.join("; "))
    }
}
