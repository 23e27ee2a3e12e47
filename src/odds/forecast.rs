//! The odds of a whole scene: each creature's, and the party's.

use std::sync::Arc;

use serde::Serialize;

use super::chances::{all, any};
use super::played::GAMES;
use super::together::{Answer, Question, answer_all};
use super::{Detail, Effort, Outlook, Position, Situation, Unsolved, shown};
use crate::rules::{Company, Creature, Entry, Help, Member, Outcome, Rounds, Scene};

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
        self.creature.entry != Entry::Aboard || self.creature.friend.is_some()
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
        Some(format!(
            "As the clock stops, {name} is still under water or dying {} of the time.",
            self.outlook.shown(chance)
        ))
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.outlook.warnings.iter().map(|warning| format!("{} {warning}", self.creature.name))
    }
}

#[derive(Clone, Debug)]
pub struct Forecast {
    pub rounds: Rounds,
    pub prospects: Vec<Prospect>,
    /// The joint chances of each friend and its rescuers.
    rescues: Vec<Party>,
    helped: bool,
}

impl Forecast {
    pub fn of(scene: &Scene, detail: Detail, effort: Effort) -> Result<Self, Unsolved> {
        Ok(Self::of_each(std::slice::from_ref(scene), detail, effort)?.swap_remove(0))
    }

    pub fn of_each(scenes: &[Scene], detail: Detail, effort: Effort) -> Result<Vec<Self>, Unsolved> {
        let circles: Vec<Vec<Vec<usize>>> = scenes.iter().map(circles).collect();
        let alone = scenes.iter().zip(&circles).flat_map(|(scene, circles)| {
            let alone = circles.iter().filter(|circle| circle.len() == 1);
            alone.map(|circle| Situation::at_start(scene, &scene.creatures[circle[0]]).into())
        });
        let questions: Vec<Question> = alone.collect();
        let mut answers = answer_all(&questions, detail, effort);
        let forecast = |(scene, circles): (&Scene, &Vec<Vec<usize>>)| {
            let (mut prospects, mut rescues) = (Vec::new(), Vec::new());
            for circle in circles {
                let answers = match circle[..] {
                    [_] => answers.next().into_iter().collect(),
                    _ => played(scene, circle, detail, effort).map(|(answers, party)| {
                        rescues.push(party);
                        answers
                    })?,
                };
                for (&place, answer) in circle.iter().zip(answers) {
                    prospects.push((place, Prospect::of(&scene.creatures[place], answer)?));
                }
            }
            prospects.sort_by_key(|&(place, _)| place);
            let prospects = prospects.into_iter().map(|(_, prospect)| prospect).collect();
            let helped =
                scene.sea.help != Help::NONE || scene.creatures.iter().any(|one| one.lifeline.is_some() || one.flotsam);
            Ok(Self { rounds: scene.duration, prospects, rescues, helped })
        };
        scenes.iter().zip(&circles).map(forecast).collect()
    }

    /// What its figures rest on.
    pub fn assumptions(&self) -> String {
        match (self.rescues.is_empty(), self.helped) {
            (true, false) => "Exact odds, with each creature on its plan and no help from anyone.".into(),
            (true, true) => "Exact odds, with each creature on its plan and only the help that is planned.".into(),
            (false, _) => format!(
                "Each creature keeps to its plan, with only the help that is planned. A figure with \"about\" comes from \
                 {GAMES} played games, and is within a point or so. The rest are exact."
            ),
        }
    }

    pub fn swimmers(&self) -> impl Iterator<Item = &Prospect> + Clone {
        self.prospects.iter().filter(|prospect| prospect.goes_in())
    }

    pub fn party(&self) -> Party {
        let alone = self.swimmers().filter(|prospect| prospect.outlook.games.is_none());
        Party::of(alone.map(|prospect| Party::alone(&prospect.outlook)).chain(self.rescues.iter().copied()))
    }
}

/// A scene's places, with each friend and its rescuers together.
fn circles(scene: &Scene) -> Vec<Vec<usize>> {
    let members = Member::all_of(scene);
    let company = Company { rules: &scene.rules, sea: &scene.sea, members: &members };
    (0..members.len()).filter(|&place| members[place].friend.is_none()).map(|place| company.circle(place)).collect()
}

fn played(scene: &Scene, circle: &[usize], detail: Detail, effort: Effort) -> Result<(Vec<Answer>, Party), Unsolved> {
    let played = Position::at_start(scene, circle, effort)?.play(GAMES, effort)?;
    let outlooks = circle.iter().zip(played.fates).map(|(&place, fate)| {
        Ok(Arc::new(Outlook::played(&Situation::at_start(scene, &scene.creatures[place]), fate.odds, GAMES, detail)))
    });
    Ok((outlooks.collect(), played.party))
}

/// Chances over those who go in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Party {
    pub anyone_drops: f64,
    pub anyone_dies: f64,
    pub all_drop: f64,
    pub all_die: f64,
    /// How many games were played, if any part of them was not solved.
    pub games: Option<u32>,
}

impl Party {
    fn alone(outlook: &Outlook) -> Self {
        let (drops, dies) = (outlook.drops, outlook.outcomes[Outcome::Dead]);
        Self { anyone_drops: drops, anyone_dies: dies, all_drop: drops, all_die: dies, games: outlook.games }
    }

    /// Of groups with no help between them, whose fates are therefore independent.
    fn of(groups: impl Iterator<Item = Self> + Clone) -> Self {
        if groups.clone().next().is_none() {
            return Self::default();
        }
        let each = |chance: fn(Self) -> f64| groups.clone().map(chance);
        Self {
            anyone_drops: any(each(|group| group.anyone_drops)),
            anyone_dies: any(each(|group| group.anyone_dies)),
            all_drop: all(each(|group| group.all_drop)),
            all_die: all(each(|group| group.all_die)),
            games: groups.clone().filter_map(|group| group.games).min(),
        }
    }

    /// Each chance with its label.
    pub fn figures(&self) -> [(&'static str, String); 4] {
        let percent = |chance| shown(chance, self.games);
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
        // What never happened in played games may still happen.
        let exact = self.games.is_none();
        match self.anyone_dies {
            _ if exact && self.all_die == 1.0 => "Nobody lives through this.",
            _ if several && self.all_die >= 0.95 => "This will almost surely kill them all.",
            _ if several && self.all_die >= 0.65 => "This will probably kill them all.",
            ..=0.0 if exact && self.anyone_drops == 0.0 => "This cannot kill anyone.",
            ..0.01 if self.anyone_drops >= 0.35 => "They should live, but someone may well be at 0 hit points.",
            ..0.01 => "This is very unlikely to kill anyone.",
            ..0.1 => "This could kill someone, with bad luck.",
            ..0.35 => "There is a real chance that someone dies.",
            ..0.65 => "It is about even odds that someone dies.",
            ..0.95 => "This will probably kill someone.",
            1.0.. if exact => "This will kill someone.",
            _ => "This will almost surely kill someone.",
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
