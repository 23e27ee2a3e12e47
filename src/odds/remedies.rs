//! What would help: the things within a creature's reach, tried one at a time.

use std::cmp::Reverse;
use std::sync::Arc;

use super::chances::SLIGHT;
use super::together::{Question, answer_all};
use super::{Detail, Effort, Outlook, Prospect, Situation, Unsolved};
use crate::rules::{Armor, Creature, Entry, Line, MINUTE, Named, Plan, Roll, Rounds, Scene, Ship, Span};

/// How long it takes to get a boat in the water.
const BOAT: Rounds = 2 * MINUTE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
}

impl Remedy {
    pub fn name(self) -> String {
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
        }
    }

    pub fn title(self) -> String {
        let title = match self {
            Self::Armor(Armor::None) => "No armor",
            Self::Armor(Armor::Light) => "Light armor",
            Self::Armor(_) => "Medium armor",
            Self::Plan(Plan::Doff) => "Doffing the armor",
            Self::Plan(Plan::Tread) => "Treading water",
            Self::Plan(Plan::Best) => "The best plan",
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
        };
        title.to_owned()
    }

    /// Gives it to the creature at `place`. The crew's help then serves everyone.
    pub fn apply(self, scene: &mut Scene, place: usize) {
        let (creature, help) = (&mut scene.creatures[place], &mut scene.sea.help);
        let sheet = &mut creature.sheet;
        match self {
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
        }
    }

    /// Those that would change something for this creature, each with the situation that it makes.
    fn within_reach(scene: &Scene, creature: &Creature) -> Vec<(Self, Situation)> {
        let as_is = Situation::at_start(scene, creature);
        let (at, help, ship) = (as_is.setting(0), scene.sea.help, scene.sea.ship);
        let dives = matches!(creature.plan, Plan::Dive(_));
        let applies = |remedy: &Self| match *remedy {
            _ if creature.entry == Entry::Aboard => false,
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
            Self::WaterBreathing | Self::AthleticsAdvantage => true,
        };
        // Of two that help equally, the one that asks less comes first.
        let crew = [Self::Line, Self::HeaveTo, Self::Flotsam, Self::Boat, Self::Lifeline];
        let gear = [Self::Grease, Self::Wetsuit, Self::AthleticsAdvantage, Self::ColdResistance];
        let armors = [Armor::Medium, Armor::Light, Armor::None].map(Self::Armor);
        let all =
            [&Plan::WITHOUT_A_GOAL.map(Self::Plan)[..], &crew, &gear, &armors, &[Self::WaterBreathing, Self::NoDive]];
        let made = |remedy: Self| {
            let mut alone =
                Scene { title: None, rules: scene.rules.clone(), creatures: vec![creature.clone()], ..*scene };
            remedy.apply(&mut alone, 0);
            (remedy, Situation::at_start(&alone, &alone.creatures[0]))
        };
        all.concat().into_iter().filter(applies).map(made).filter(|(_, made)| *made != as_is).collect()
    }
}

/// It has none, and the usual rope would reach it and not cut its plan short.
pub(super) fn could_take_a_lifeline(scene: &Scene, creature: &Creature) -> bool {
    let out = match creature.entry {
        Entry::Jumped { distance } => distance,
        Entry::Placed { distance, depth } => distance + depth,
        Entry::Fell | Entry::Pushed | Entry::Aboard => 0,
    };
    let free = creature.lifeline.is_none() && !matches!(creature.plan, Plan::Dive(_) | Plan::Rescue(_));
    free && scene.sea.ship != Ship::None && out <= scene.rules.rope_length
}

pub struct Remedies {
    pub as_is: Prospect,
    /// The greatest help first: by the chance to live, and then by the chance to be aboard or afloat.
    pub helps: Vec<(Remedy, Arc<Outlook>)>,
    pub no_help: Vec<(Remedy, Arc<Outlook>)>,
    /// Those whose odds would pass the memory limit.
    pub untried: Vec<Remedy>,
}

impl Remedies {
    /// For each creature of the scene, in order.
    pub fn of(scene: &Scene, effort: Effort) -> Result<Vec<Self>, Unsolved> {
        let (mut questions, mut tried) = (Vec::<Question>::new(), Vec::new());
        for creature in &scene.creatures {
            let (remedies, situations): (Vec<_>, Vec<_>) = Remedy::within_reach(scene, creature).into_iter().unzip();
            questions.extend([Situation::at_start(scene, creature)].into_iter().chain(situations).map(Question::from));
            tried.push(remedies);
        }
        let mut answers = answer_all(&questions, Detail::Outline, effort);
        let ranked = |(creature, remedies): (&Creature, Vec<Remedy>)| {
            let as_is = Prospect::of(creature, answers.next().ok_or(Unsolved::CalledOff)?)?;
            let (mut solved, mut untried) = (Vec::new(), Vec::new());
            for (remedy, answer) in remedies.into_iter().zip(&mut answers) {
                match answer {
                    Ok(outlook) => solved.push((remedy, outlook)),
                    Err(Unsolved::TooBig(_)) => untried.push(remedy),
                    Err(why) => return Err(why),
                }
            }
            solved.sort_by_key(|(_, outlook)| Reverse(outlook.outcomes.rank()));
            let (helps, no_help) =
                solved.into_iter().partition(|(_, outlook)| outlook.outcomes.rank() > as_is.outlook.outcomes.rank());
            Ok(Self { as_is, helps, no_help, untried })
        };
        scene.creatures.iter().zip(tried).map(ranked).collect()
    }

    /// The points by which a remedy raises the chance to live: "+34", "+0.4", or nothing.
    pub fn lift(&self, with: &Outlook) -> String {
        match (with.outcomes.alive() - self.as_is.outlook.outcomes.alive()) * 100.0 {
            ..0.05 => String::new(),
            points @ ..9.95 => format!("+{points:.1}"),
            points => format!("+{points:.0}"),
        }
    }

    /// What is left to say after the list of those that help.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        let listed = |lead: &str, remedies: Vec<Remedy>| {
            let titles: Vec<String> = remedies.iter().map(|remedy| remedy.title()).collect();
            (!titles.is_empty()).then(|| format!("{lead}: {}.", titles.join(" · ")))
        };
        let remarks = match self.as_is.outlook.outcomes.safe() > 1.0 - SLIGHT {
            true => [Some("Needs no help.".to_owned()), None],
            false => [
                listed("No help by itself", self.no_help.iter().map(|(remedy, _)| *remedy).collect()),
                listed("Too large to work out", self.untried.clone()),
            ],
        };
        remarks.into_iter().flatten()
    }
}
