//! The changes that are the Dungeon Master's to make, and how large each is.

use crate::odds::remedies::could_take_a_lifeline;
use crate::odds::{ColdComparison, Forecast, Prospect, Reading};
use crate::rules::{
    Armor, Creature, Degrees, Entry, Feet, Line, MINUTE, Outcome, Plan, Rounds, Scene, Ship, Span, Waves,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Line(Line),
    HeaveTo(Rounds),
    Boat(Rounds),
    /// For the creatures at these places.
    Flotsam(Vec<usize>),
    Lifeline(Vec<usize>),
    Drift(Feet),
    Current(Feet),
    Waves(Waves),
    Depth(Feet),
    /// No water is colder than this.
    Warmth(Degrees),
    Cold(Reading),
}

/// Changes of one kind, the mildest first. Each has a size: 2 is hardly noticed, and 10 makes it another scene.
pub type Lever = Vec<(Change, u32)>;

fn after(round: Rounds) -> String {
    match round {
        ..=1 => "at once".into(),
        2..MINUTE => format!("in round {round}"),
        _ => format!("after {}", Span(round)),
    }
}

impl Change {
    /// `scene` is the one that it changes.
    pub fn title(&self, scene: &Scene) -> String {
        let whom = |places: &[usize]| {
            let name = |place: &usize| scene.creatures[*place].name.as_str();
            match places {
                [one] => name(one).to_owned(),
                _ if places.len() == scene.creatures.len() => "everyone".to_owned(),
                [first @ .., last] if first.len() < 4 => {
                    format!("{} and {}", first.iter().map(name).collect::<Vec<_>>().join(", "), name(last))
                }
                _ => format!("{} and {} others", name(&places[0]), places.len() - 1),
            }
        };
        match self {
            Self::Line(line) => format!("A {} ft line thrown {}", line.length(&scene.rules), after(line.from)),
            Self::HeaveTo(round) => format!("The ship heaves to {}", after(*round)),
            Self::Boat(round) => format!("A boat {}", after(*round)),
            Self::Flotsam(places) => format!("Flotsam for {}", whom(places)),
            Self::Lifeline(places) => format!("A lifeline for {}", whom(places)),
            Self::Drift(0) => "The ship does not pull away".into(),
            Self::Drift(feet) => format!("The ship pulls away only {feet} ft a round"),
            Self::Current(0) => "No current".into(),
            Self::Current(feet) => format!("A current of only {feet} ft a round"),
            Self::Waves(Waves::Calm) => "Calm water".into(),
            Self::Waves(Waves::Rough | Waves::Storm) => "Rough water, not a storm".into(),
            Self::Depth(feet) => format!("A bottom at {feet} ft"),
            Self::Warmth(degrees) => format!("Water no colder than {degrees}"),
            Self::Cold(reading) => format!("Cold rule: {}", reading.title().to_lowercase()),
        }
    }

    pub fn apply(&self, scene: &mut Scene) {
        let sea = &mut scene.sea;
        match *self {
            Self::Line(line) => sea.help.line = Some(line),
            Self::HeaveTo(round) => sea.help.heave_to = Some(round),
            Self::Boat(round) => sea.help.boat = Some(round),
            Self::Flotsam(ref places) => places.iter().for_each(|&place| scene.creatures[place].flotsam = true),
            Self::Lifeline(ref places) => {
                places.iter().for_each(|&place| scene.creatures[place].lifeline = Some(scene.rules.rope_length));
            }
            Self::Drift(feet) => sea.drift = feet,
            Self::Current(feet) => sea.current = feet,
            Self::Waves(waves) => sea.waves = waves,
            Self::Depth(feet) => {
                // The new bottom is as cold as that depth was, so that no water gets colder.
                let there = Degrees::from_fahrenheit(sea.temperature_at(feet).fahrenheit().ceil());
                (sea.bottom, sea.bottom_temperature) = (Some(feet), sea.bottom_temperature.and(Some(there)));
                for creature in &mut scene.creatures {
                    if let Plan::Dive(dive) = &mut creature.plan {
                        dive.depth = dive.depth.min(feet);
                    }
                    if let Entry::Placed { depth, .. } = &mut creature.entry {
                        *depth = feet.min(*depth);
                    }
                }
            }
            Self::Warmth(least) => {
                sea.temperature = sea.temperature.max(least);
                sea.bottom_temperature = sea.bottom_temperature.map(|degrees| degrees.max(least));
            }
            Self::Cold(reading) => scene.rules = reading.of(&scene.rules),
        }
    }
}

/// Every kind of change that this scene has room for.
pub fn levers(scene: &Scene, as_is: &Forecast) -> Vec<Lever> {
    let sea = &scene.sea;
    let sooner = |planned: Option<Rounds>, times: &[(Rounds, u32)], change: fn(Rounds) -> Change| -> Lever {
        let fits = |round| round < scene.duration && planned.is_none_or(|planned| round < planned);
        times.iter().filter(|step| fits(step.0)).map(|&(round, size)| (change(round), size)).collect()
    };
    let slower = |feet: Feet, change: fn(Feet) -> Change| -> Lever {
        let steps = [(feet / 2, 3, feet > 1), (0, 5, feet > 0)];
        steps.into_iter().filter(|step| step.2).map(|(feet, size, _)| (change(feet), size)).collect()
    };
    let calmer = [Waves::Rough, Waves::Calm].into_iter().filter(|&waves| waves < sea.waves);
    let shallower = [(200, 4), (60, 5), (30, 6), (15, 8)].into_iter().filter(|&(feet, _)| feet < sea.floor());
    let mut levers = vec![
        lines(scene),
        sooner(sea.help.boat, &[(5 * MINUTE, 2), (2 * MINUTE, 3), (MINUTE, 4), (3, 7)], Change::Boat),
        slower(sea.drift, Change::Drift),
        slower(sea.current, Change::Current),
        calmer.map(Change::Waves).zip([5, 9]).collect(),
        shallower.map(|(feet, size)| (Change::Depth(feet), size)).collect(),
        one_by_one(as_is, |one| !one.flotsam && !matches!(one.plan, Plan::Dive(_)), Change::Flotsam, [3, 4, 5, 6]),
        one_by_one(as_is, |one| could_take_a_lifeline(scene, one), Change::Lifeline, [5, 7, 9, 12]),
    ];
    if sea.ship == Ship::Moving {
        levers.push(sooner(sea.help.heave_to, &[(MINUTE, 2), (3, 3), (1, 4)], Change::HeaveTo));
    }
    if ColdComparison::applies(scene) {
        let coldest = sea.bottom_temperature.map_or(sea.temperature, |bottom| bottom.min(sea.temperature));
        let edges = scene.rules.cold.iter().rev().map(|band| band.colder_than).filter(|&edge| edge > coldest);
        levers.push(edges.map(Change::Warmth).zip([4, 6, 8]).collect());
        let readings = [(Reading::Advantage, 4), (Reading::PlusFive, 4), (Reading::Grace, 5)];
        let others = readings.into_iter().filter(|(reading, _)| reading.of(&scene.rules) != scene.rules);
        levers.push(others.map(|(reading, size)| (Change::Cold(reading), size)).collect());
    }
    levers.retain(|lever| !lever.is_empty());
    levers
}

fn lines(scene: &Scene) -> Lever {
    let (rules, planned) = (&scene.rules, scene.sea.help.line);
    let first = planned.unwrap_or(Line::USUAL);
    let at_once = Line { from: first.from.min(1), ..first };
    let long = Line { length: Some(first.length(rules).max(rules.rope_length.min(1000) * 2)), ..at_once };
    let mut steps = vec![(first, 2), (at_once, 3), (long, 4)];
    steps.dedup_by_key(|(line, _)| (line.from, line.length(rules)));
    steps.retain(|&(line, _)| scene.sea.ship != Ship::None && Some(line) != planned);
    steps.into_iter().map(|(line, size)| (Change::Line(line), size)).collect()
}

/// For the one who needs it most, for two, for three, and for all in danger. A crowd counts as one.
fn one_by_one(
    as_is: &Forecast,
    can_take: impl Fn(&Creature) -> bool,
    change: fn(Vec<usize>) -> Change,
    sizes: [u32; 4],
) -> Lever {
    let danger = |one: &Prospect| one.outlook.outcomes[Outcome::Dead];
    let mut needy: Vec<(usize, &Prospect)> = as_is.prospects.iter().enumerate().collect();
    needy.retain(|(_, one)| one.creature.entry != Entry::Aboard && danger(one) > 0.0 && can_take(&one.creature));
    // Other help seldom reaches those who sink.
    let weight = |one: &Prospect| one.creature.armor.max(Armor::Light);
    needy.sort_by(|(_, one), (_, other)| weight(other).cmp(&weight(one)).then(danger(other).total_cmp(&danger(one))));
    let nameless = |one: &Prospect| Creature { name: String::new(), ..one.creature.clone() };
    let groups: Vec<_> = needy.chunk_by(|(_, one), (_, other)| nameless(one) == nameless(other)).collect();
    let counts = (1..groups.len().min(sizes.len())).chain(groups.first().map(|_| groups.len()));
    let step = |count: usize| {
        let mut places: Vec<usize> = groups[..count].concat().iter().map(|&(place, _)| place).collect();
        places.sort_unstable();
        change(places)
    };
    counts.map(step).zip(sizes).collect()
}
