//! One thing that might help a creature.

use crate::odds::Situation;
use crate::odds::circle::Circle;
use crate::rules::{Armor, Creature, Entry, Line, MINUTE, Named, Plan, Rescue, Roll, Rounds, Scene, Ship, Span};

/// How long it takes to get a boat in the water.
const BOAT: Rounds = 2 * MINUTE;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remedy {
    Armor(Armor),
    Plan(Plan),
    NoDive,
    Wetsuit,
    Grease,
    WaterBreathing,
    ColdResistance,
    AthleticsAdvantage,
    HeaveTo,
    Line,
    Lifeline,
    Flotsam,
    Boat,
    /// The creature at this place goes after it.
    Rescuer {
        place: usize,
        name: String,
        plan: Rescue,
    },
}

impl Remedy {
    pub fn name(&self) -> String {
        match self {
            Self::Armor(armor) => format!("armor-{}", armor.name()),
            Self::Plan(plan) => format!("plan-{}", plan.name()),
            Self::NoDive => "no-dive".into(),
            Self::Wetsuit => "wetsuit".into(),
            Self::Grease => "grease".into(),
            Self::WaterBreathing => "water-breathing".into(),
            Self::ColdResistance => "cold-resistance".into(),
            Self::AthleticsAdvantage => "athletics-advantage".into(),
            Self::HeaveTo => "heave-to".into(),
            Self::Line => "line".into(),
            Self::Lifeline => "lifeline".into(),
            Self::Flotsam => "flotsam".into(),
            Self::Boat => "boat".into(),
            Self::Rescuer { .. } => "rescuer".into(),
        }
    }

    pub fn title(&self) -> String {
        let title = match self {
            Self::Armor(Armor::None) => "No armor",
            Self::Armor(Armor::Light) => "Light armor",
            Self::Armor(_) => "Medium armor",
            Self::Plan(Plan::Doff) => "Doffing the armor",
            Self::Plan(Plan::Tread) => "Treading water",
            Self::Plan(Plan::Best) => "Swimming or doffing, as is best",
            Self::Plan(_) => "Just swimming for it",
            Self::NoDive => "Not diving at all",
            Self::Wetsuit => "A wet suit",
            Self::Grease => "Grease",
            Self::WaterBreathing => "Water breathing",
            Self::ColdResistance => "Cold resistance",
            Self::AthleticsAdvantage => "Advantage on Athletics",
            Self::HeaveTo => "A ship that heaves to",
            Self::Line => "A line thrown at once",
            Self::Lifeline => "A lifeline",
            Self::Flotsam => "Flotsam",
            Self::Boat => return format!("A boat after {}", Span(BOAT)),
            Self::Rescuer { name, plan, .. } => return format!("{name} to the rescue{}", gear(plan)),
        };
        title.to_owned()
    }

    /// Gives it to the creature at `place`. The crew's help then serves everyone.
    pub fn apply(&self, scene: &mut Scene, place: usize) {
        let (creature, help) = (&mut scene.creatures[place], &mut scene.sea.help);
        let sheet = &mut creature.sheet;
        match *self {
            Self::Armor(armor) => creature.armor = armor,
            Self::Plan(plan) => creature.plan = plan,
            Self::NoDive => creature.plan = Plan::Swim,
            Self::Wetsuit => sheet.wetsuit = true,
            Self::Grease => sheet.grease = true,
            Self::WaterBreathing => sheet.breathes_water = true,
            Self::ColdResistance => sheet.cold = sheet.cold.resisted(),
            Self::AthleticsAdvantage => sheet.training_mut(Roll::Athletics).advantage = true,
            Self::HeaveTo => help.heave_to = Some(1),
            Self::Line => help.line = Some(Line { from: 1, ..help.line.unwrap_or(Line::USUAL) }),
            Self::Lifeline => creature.lifeline = Some(scene.rules.rope_length),
            Self::Flotsam => creature.flotsam = true,
            Self::Boat => help.boat = Some(BOAT),
            Self::Rescuer { place, plan, .. } => {
                let friend = Some(creature.name.clone());
                let rescuer = &mut scene.creatures[place];
                (rescuer.plan, rescuer.friend, rescuer.lifeline) = (Plan::Rescue(plan), friend, None);
            }
        }
    }

    /// The circle of the creature at `place` once it has this, and their places.
    pub(super) fn circle(&self, scene: &Scene, place: usize) -> (Vec<usize>, Circle) {
        let mut scene = scene.clone();
        self.apply(&mut scene, place);
        let places = Circle::places(&scene, place);
        let circle = Circle::of(&scene, &places);
        (places, circle)
    }

    /// Those that could apply to the creature at `place`, but for rescuers.
    pub(super) fn within_reach(scene: &Scene, place: usize) -> Vec<Self> {
        let creature = &scene.creatures[place];
        let as_is = Situation::at_start(scene, creature);
        let (at, help, ship) = (as_is.setting(0), scene.sea.help, scene.sea.ship);
        let dives = matches!(creature.plan, Plan::Dive(_));
        let applies = |remedy: &Self| match *remedy {
            Self::Plan(_) | Self::Flotsam if creature.friend.is_some() => false,
            Self::Armor(armor) => armor < creature.armor,
            Self::NoDive => dives,
            Self::Plan(Plan::Swim | Plan::Tread) => !dives,
            Self::Plan(_) => at.can_doff(&as_is.state),
            Self::Wetsuit | Self::Grease | Self::ColdResistance => as_is.may_be_chilled(),
            Self::HeaveTo => ship == Ship::Moving && help.heave_to.is_none_or(|round| round > 1),
            Self::Line => ship != Ship::None && help.line.is_none_or(|line| line.from > 1),
            Self::Lifeline => could_take_a_lifeline(scene, creature),
            Self::Flotsam => !dives,
            Self::Boat => BOAT <= scene.duration && help.boat.is_none_or(|round| round > BOAT),
            Self::WaterBreathing | Self::AthleticsAdvantage | Self::Rescuer { .. } => true,
        };
        // Of two that help equally, the one that asks less comes first.
        let crew = [Self::Line, Self::HeaveTo, Self::Flotsam, Self::Boat, Self::Lifeline];
        let gear = [Self::Grease, Self::Wetsuit, Self::AthleticsAdvantage, Self::ColdResistance];
        let armors = [Armor::Medium, Armor::Light, Armor::None].map(Self::Armor);
        let all =
            [&Plan::WITHOUT_A_GOAL.map(Self::Plan)[..], &crew, &gear, &armors, &[Self::WaterBreathing, Self::NoDive]];
        all.concat().into_iter().filter(applies).collect()
    }
}

/// ", with 150 ft of rope and heavy ballast", or nothing.
pub fn gear(plan: &Rescue) -> String {
    let ballast = (plan.ballast != Armor::None).then(|| format!("{} ballast", plan.ballast.name()));
    let gear: Vec<String> = plan.rope.map(|feet| format!("{feet} ft of rope")).into_iter().chain(ballast).collect();
    if gear.is_empty() { String::new() } else { format!(", with {}", gear.join(" and ")) }
}

/// It has none, and the usual rope would reach it and not cut its plan short.
pub fn could_take_a_lifeline(scene: &Scene, creature: &Creature) -> bool {
    let out = match creature.entry {
        Entry::Jumped { distance } => distance,
        Entry::Placed { distance, depth } => distance + depth,
        Entry::Fell | Entry::Pushed | Entry::Aboard => 0,
    };
    let free = creature.lifeline.is_none() && !matches!(creature.plan, Plan::Dive(_) | Plan::Rescue(_));
    free && scene.sea.ship != Ship::None && out <= scene.rules.rope_length
}
