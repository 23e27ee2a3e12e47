//! The odds, before a scene and during it.

use serde::Deserialize;
use serde_json::json;

use super::context::Context;
use super::http::{Handled, Problem, Response};
use super::{party, scenes};
use crate::files::{Object, creature, limit, scene, spelling};
use crate::odds::{ColdComparison, Detail, Forecast, Reading, Remedies, Suggestions};
use crate::pages;
use crate::rules::{Creature, Entry, Plan, Scene, Sea};

/// The water that the page opens on, and the party too if none is saved.
const OPENING: &str = "icy-boarders";

pub fn page(context: &mut Context, method: &str, rest: &[&str]) -> Handled {
    if (method, rest) == ("GET", &[]) {
        return opening(context);
    }
    let ("POST", &[part]) = (method, rest) else { return Err(Problem::nowhere()) };
    let scene = context.body::<Controls>()?.scene(context)?;
    Ok(Response::html(match part {
        "start" => return scenes::begin(context, &scene),
        "forecast" | "cold" | "help" if scene.creatures.is_empty() => pages::prep::nobody(part == "forecast"),
        "forecast" => pages::prep::forecast(&scene, &Forecast::of(&scene, Detail::Outline, context.effort()?)?),
        "cold" => pages::prep::cold(&scene, &ColdComparison::of(&scene, Detail::Outline, context.effort()?)?),
        "help" => pages::prep::help(&Remedies::of(&scene, context.effort()?)?),
        _ => return Err(Problem::nowhere()),
    }))
}

fn opening(context: &Context) -> Handled {
    let (example, saved) = (context.request.query("example"), party::saved(context)?);
    let mut scene = Scene { rules: context.house_rules()?, ..scenes::example(example.as_deref().unwrap_or(OPENING))? };
    let own = example.is_none() && !saved.is_empty();
    if own {
        (scene.title, scene.creatures) = (None, saved);
    }
    Ok(Response::html(pages::prep::page(&scene, own)))
}

/// The prep page's form.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Controls {
    scene: Object,
    /// Left out, the house rules' own switches stand.
    reading: Option<Reading>,
    creatures: Vec<Row>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    chosen: bool,
    sheet: Object,
    /// Its controls, which are laid over the sheet.
    set: Object,
}

impl Controls {
    fn scene(mut self, context: &Context) -> Handled<Scene> {
        // The sliders move one at a time, so what the one has made moot in another is no contradiction.
        if let Some(water) = self.scene.get_mut("water").and_then(|water| water.as_object_mut())
            && water.get("depth").is_none_or(|depth| depth == "bottomless")
        {
            water.remove("bottom_temperature");
        }
        let mut scene = scene::from_object(&self.scene)?;
        let rules = context.house_rules()?;
        scene.rules = self.reading.map_or(rules.clone(), |reading| reading.of(&rules));
        self.creatures.retain(|row| row.chosen);
        if self.creatures.len() > limit::CREATURES {
            return Err(Problem::bad(format!("A scene holds {} creatures at most.", limit::CREATURES)));
        }
        scene.creatures = self.creatures.into_iter().map(|row| row.creature(&scene.sea)).collect::<Handled<_>>()?;
        Ok(scene)
    }
}

impl Row {
    fn creature(self, sea: &Sea) -> Handled<Creature> {
        let mut keys = self.sheet;
        if keys.get("entry") != self.set.get("entry") {
            keys.retain(|key, _| key != "distance" && key != "depth");
        }
        keys.remove("dive");
        keys.extend(self.set);
        let mut creature = creature::from_object(&keys)?;
        if let Plan::Dive(dive) = &mut creature.plan {
            dive.depth = dive.depth.min(sea.floor());
        }
        if let Entry::Placed { depth, .. } = &mut creature.entry {
            *depth = sea.floor().min(*depth);
        }
        Ok(creature::in_sea(&creature::write(&creature), sea)?)
    }
}

/// The body is a scene file.
pub fn api(context: &Context, part: &str) -> Handled {
    let scene = || scenes::sent(context);
    Ok(match part {
        "odds" => Response::json(&Forecast::of(&scene()?, Detail::Outline, context.effort()?)?),
        "cold" => Response::json(&ColdComparison::of(&scene()?, Detail::Outline, context.effort()?)?),
        "help" => Response::json(&json!({ "creatures": Remedies::of(&scene()?, context.effort()?)? })),
        "suggestions" => {
            let target = spelling::chance(&context.request.query("target").unwrap_or_default());
            let target = target.map_err(|cause| Problem::bad(format!("?target=10 is needed: {cause}.")))?;
            Response::json(&Suggestions::of(&scene()?, target, context.effort()?)?)
        }
        _ => return Err(Problem::nowhere()),
    })
}

pub fn advice(context: &Context, id: &str) -> Handled {
    let game = context.scene(id)?.game;
    let mut advice = game.play.advice(context.effort()?)?.to_json();
    advice["revision"] = game.revision.into();
    Ok(Response::json(&advice))
}

pub fn advice_panel(context: &Context, id: &str) -> Handled {
    let play = context.scene(id)?.game.play;
    Ok(Response::html(pages::advice::panel(&play.advice(context.effort()?)?)))
}
