//! What would help: the things within a creature's reach, tried one at a time.

use std::cmp::Reverse;
use std::sync::Arc;

use super::chances::SLIGHT;
use super::together::{Question, answer_all};
use super::{Detail, Effort, Outlook, Prospect, Situation, Unsolved};
use crate::rules::{Armor, Creature, Entry, Named, Plan, Roll, Scene, Sea, Ship};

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
        }
    }

    pub fn title(self) -> &'static str {
        match self {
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
        }
    }

    fn applied(self, scene: &Scene, creature: &Creature) -> Situation {
        let (mut creature, mut sea) = (creature.clone(), scene.sea);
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
            Self::HeaveTo => sea = Sea { ship: Ship::Still, drift: 0, ..sea },
        }
        Situation { sea, ..Situation::at_start(scene, &creature) }
    }

    /// Those that would change something for this creature, each with the situation that it makes.
    fn within_reach(scene: &Scene, creature: &Creature) -> Vec<(Self, Situation)> {
        let as_is = Situation::at_start(scene, creature);
        let at = as_is.setting(0);
        let chilled = [0, scene.sea.floor()].into_iter().any(|depth| at.chill(depth).is_some());
        let dives = matches!(creature.plan, Plan::Dive(_));
        let applies = |remedy: &Self| match *remedy {
            _ if creature.entry == Entry::Aboard => false,
            Self::Armor(armor) => armor < creature.armor,
            Self::NoDive => dives,
            Self::Plan(Plan::Swim | Plan::Tread) => !dives,
            Self::Plan(_) => at.can_doff(&as_is.state),
            Self::Wetsuit | Self::Grease | Self::ColdResistance => chilled,
            Self::HeaveTo => scene.sea.ship == Ship::Moving,
            Self::WaterBreathing | Self::AthleticsAdvantage => true,
        };
        // Of two that help equally, the one that asks less comes first.
        let aids = [Self::HeaveTo, Self::Grease, Self::Wetsuit, Self::AthleticsAdvantage, Self::ColdResistance];
        let armors = [Armor::Medium, Armor::Light, Armor::None].map(Self::Armor);
        let all = Plan::WITHOUT_A_GOAL
            .map(Self::Plan)
            .into_iter()
            .chain(aids)
            .chain(armors)
            .chain([Self::WaterBreathing, Self::NoDive]);
        all.filter(applies).map(|one| (one, one.applied(scene, creature))).filter(|(_, made)| *made != as_is).collect()
    }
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
            let titles: Vec<&str> = remedies.iter().map(|remedy| remedy.title()).collect();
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
