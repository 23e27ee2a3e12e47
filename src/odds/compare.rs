//! One scene under several plans or rule sets.

use super::{Detail, Effort, Forecast, Unsolved};
use crate::rules::{Creature, Plan, RuleSet, Scene};

#[derive(Clone, Debug)]
pub struct Variant {
    pub name: String,
    pub forecast: Forecast,
}

pub(super) fn side_by_side(
    scenes: impl IntoIterator<Item = (String, Scene)>,
    detail: Detail,
    effort: Effort,
) -> Result<Vec<Variant>, Unsolved> {
    let (names, scenes): (Vec<String>, Vec<Scene>) = scenes.into_iter().unzip();
    let forecasts = Forecast::of_each(&scenes, detail, effort)?;
    Ok(names.into_iter().zip(forecasts).map(|(name, forecast)| Variant { name, forecast }).collect())
}

/// Everyone on each plan in turn. A dive or a rescue needs a goal, so only those who plan one take it.
pub fn compare_plans(scene: &Scene, detail: Detail, effort: Effort) -> Result<Vec<Variant>, Unsolved> {
    let on = |plan: Plan| {
        let creatures =
            scene.creatures.iter().map(|creature| Creature { plan, friend: None, ..creature.clone() }).collect();
        (plan.name().to_owned(), Scene { creatures, ..scene.clone() })
    };
    let has_a_goal = scene.creatures.iter().any(|creature| !Plan::WITHOUT_A_GOAL.contains(&creature.plan));
    let as_planned = has_a_goal.then(|| ("as-planned".to_owned(), scene.clone()));
    side_by_side(Plan::WITHOUT_A_GOAL.map(on).into_iter().chain(as_planned), detail, effort)
}

pub fn compare_rules(
    scene: &Scene,
    rule_sets: Vec<(String, RuleSet)>,
    detail: Detail,
    effort: Effort,
) -> Result<Vec<Variant>, Unsolved> {
    side_by_side(rule_sets.into_iter().map(|(name, rules)| (name, Scene { rules, ..scene.clone() })), detail, effort)
}
