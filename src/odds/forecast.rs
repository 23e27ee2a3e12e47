//! The odds of a whole scene: each creature's, and the party's.

use std::sync::Arc;

use serde::Serialize;

use super::chances::{all, any};
use super::together::{Answer, Question, answer_all};
use super::{Detail, Effort, Outlook, Situation, Unsolved, percent};
use crate::rules::{Creature, Entry, Outcome, Rounds, Scene};

pub const ASSUMED: &str = "Exact odds, with each creature on its plan and no help but what the scene plans.";

#[derive(Clone, Debug)]
pub struct Prospect {
    pub creature: Creature,
    pub outlook: Arc<Outlook>,
}

impl Prospect {
    /// Says whose odds could not be worked out.
    pub(super) fn of(creature: &Creature, answer: Answer) -> Result<Self, Unsolved> {
        match answer {
            Ok(outlook) => Ok(Self { creature: creature.clone(), outlook }),
            Err(Unsolved::TooBig(why)) => Err(Unsolved::TooBig(format!("{}: {why}", creature.name))),
            Err(why) => Err(why),
        }
    }

    pub fn goes_in(&self) -> bool {
        self.creature.entry != Entry::Aboard
    }

    pub fn sentence(&self) -> String {
        let name = &self.creature.name;
        if self.goes_in() { self.outlook.sentence(name) } else { format!("{name} stays aboard.") }
    }

    /// The chance that it counts as alive only because the clock stops: it is dying, or under water with no air.
    pub fn in_peril(&self) -> f64 {
        let outcomes = self.outlook.outcomes;
        outcomes[Outcome::Unconscious]
            + if self.creature.sheet.breathes_water { 0.0 } else { outcomes[Outcome::Submerged] }
    }

    /// So little can happen to it that its chart would say nothing.
    pub fn is_safe(&self) -> bool {
        self.outlook.outcomes[Outcome::Dead] < 0.01 && self.outlook.drops < 0.05 && self.in_peril() < 0.05
    }

    /// Says so of one by this name, if that is likely enough to mislead.
    pub fn peril(&self, name: &str) -> Option<String> {
        let chance = Some(self.in_peril()).filter(|&chance| chance >= 0.05)?;
        Some(format!("As the clock stops, {name} is still under water or dying {} of the time.", percent(chance)))
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.outlook.warnings.iter().map(|warning| format!("{} {warning}", self.creature.name))
    }
}

#[derive(Clone, Debug)]
pub struct Forecast {
    pub rounds: Rounds,
    pub prospects: Vec<Prospect>,
}

impl Forecast {
    pub fn of(scene: &Scene, detail: Detail, effort: Effort) -> Result<Self, Unsolved> {
        Ok(Self::of_each(std::slice::from_ref(scene), detail, effort)?.swap_remove(0))
    }

    pub fn of_each(scenes: &[Scene], detail: Detail, effort: Effort) -> Result<Vec<Self>, Unsolved> {
        let questions: Vec<Question> = scenes
            .iter()
            .flat_map(|scene| scene.creatures.iter().map(|creature| Situation::at_start(scene, creature).into()))
            .collect();
        let mut answers = answer_all(&questions, detail, effort);
        let forecast = |scene: &Scene| {
            let prospects = scene.creatures.iter().zip(&mut answers).map(|(one, answer)| Prospect::of(one, answer));
            Ok(Self { rounds: scene.duration, prospects: prospects.collect::<Result<_, _>>()? })
        };
        scenes.iter().map(forecast).collect()
    }

    pub fn swimmers(&self) -> impl Iterator<Item = &Prospect> + Clone {
        self.prospects.iter().filter(|prospect| prospect.goes_in())
    }

    pub fn party(&self) -> Party {
        Party::of(self.swimmers().map(|prospect| &*prospect.outlook))
    }
}

/// Chances over those who go in. With no help between them, their fates are independent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Party {
    pub anyone_drops: f64,
    pub anyone_dies: f64,
    pub all_drop: f64,
    pub all_die: f64,
}

impl Party {
    pub fn of<'a>(outlooks: impl Iterator<Item = &'a Outlook> + Clone) -> Self {
        if outlooks.clone().next().is_none() {
            return Self::default();
        }
        let drops = outlooks.clone().map(|outlook| outlook.drops);
        let dies = outlooks.map(|outlook| outlook.outcomes[Outcome::Dead]);
        Self {
            anyone_drops: any(drops.clone()),
            anyone_dies: any(dies.clone()),
            all_drop: all(drops),
            all_die: all(dies),
        }
    }

    /// Each chance with its label.
    pub fn figures(&self) -> [(&'static str, String); 4] {
        [
            ("someone drops to 0 hp", percent(self.anyone_drops)),
            ("someone dies", percent(self.anyone_dies)),
            ("all drop", percent(self.all_drop)),
            ("all die", percent(self.all_die)),
        ]
    }

    /// The answer to "will this kill them?".
    pub fn verdict(&self) -> &'static str {
        // For one creature alone, the two are the same but for rounding.
        let several = self.anyone_dies - self.all_die > 1e-12;
        match self.anyone_dies {
            _ if self.all_die == 1.0 => "Nobody lives through this.",
            _ if several && self.all_die >= 0.95 => "This will almost surely kill them all.",
            _ if several && self.all_die >= 0.65 => "This will probably kill them all.",
            ..=0.0 if self.anyone_drops == 0.0 => "This cannot kill anyone.",
            ..0.01 if self.anyone_drops >= 0.35 => "They should live, but someone may well be at 0 hit points.",
            ..0.01 => "This is very unlikely to kill anyone.",
            ..0.1 => "This could kill someone, with bad luck.",
            ..0.35 => "There is a real chance that someone dies.",
            ..0.65 => "It is about even odds that someone dies.",
            ..0.95 => "This will probably kill someone.",
            ..1.0 => "This will almost surely kill someone.",
            _ => "This will kill someone.",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_verdict_speaks_of_them_all_only_if_there_are_several() {
        let verdict = |anyone_dies, all_die| Party { anyone_dies, all_die, ..Party::default() }.verdict();
        assert_eq!(verdict(0.99, 0.99), "This will almost surely kill someone.");
        assert_eq!(verdict(0.999, 0.98), "This will almost surely kill them all.");
        assert_eq!(verdict(0.99, 0.7), "This will probably kill them all.");
    }
}
