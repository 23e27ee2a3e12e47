//! Scenes and their commands.

use serde::Deserialize;
use serde_json::{Value, json};

use super::http::{Handled, Problem, Response};
use super::shelf::{FORMAT, Kept, key};
use super::views;
use super::visit::Visit;
use crate::files::{Object, examples, quoted, rule_keys, scene};
use crate::rules::Scene;
use crate::table::words::{self, Typed};
use crate::table::{Command, Game, Journal, Line, Move, MoveLog, Planner, Preset, Refusal, recap};

struct Moves<'a>(&'a Visit<'a>, &'a str);

impl Journal for Moves<'_> {
    fn recall(&self, number: u32) -> Result<Move, Refusal> {
        let lost = || Refusal::NotNow { why: "That move cannot be read from the saved history.".into(), anyway: false };
        self.0.need(&key::made(self.1, number)).map_err(|_| lost())
    }
}

pub fn create(visit: &mut Visit) -> Handled {
    begin(visit, &sent(visit)?)
}

/// The scene file that is the request's body.
pub fn sent(visit: &Visit) -> Handled<Scene> {
    Ok(scene::read("the scene", &visit.request.body, &scene::no_files)?)
}

pub fn example(name: &str) -> Handled<Scene> {
    let example = examples::find(name).ok_or_else(|| Problem::bad(format!("There is no example {}.", quoted(name))))?;
    Ok(scene::read(example.name, example.text.as_bytes(), &scene::no_files)?)
}

pub fn begin(visit: &mut Visit, scene: &Scene) -> Handled {
    let kept = open(visit, scene)?;
    Ok(Response::json(&state(visit, &kept)?).with_status(201))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Start {
    example: Option<String>,
    preset: Option<String>,
    scene: Option<Object>,
    add: Option<Object>,
}

/// A scene from an example, a preset or JSON, and with `add`, someone in the water at once.
pub fn start(visit: &mut Visit) -> Handled {
    let start: Start = visit.body()?;
    let mut scene = match (&start.example, &start.scene) {
        (Some(name), _) => example(name)?,
        (None, Some(keys)) => scene::from_object(keys)?,
        (None, None) => Scene::default(),
    };
    if !start.scene.is_some_and(|keys| keys.contains_key("rules")) {
        scene.rules = visit.house_rules()?;
    }
    if let Some(preset) = &start.preset {
        let preset = Preset::find(preset).map_err(Problem::bad)?;
        scene.sea = preset.sea;
        scene.title.get_or_insert_with(|| preset.title.to_owned());
        scene = scene::from_object(&scene::write(&scene))?;
    }
    let mut kept = open(visit, &scene)?;
    if let Some(mut add) = start.add {
        add.insert("do".into(), "add".into());
        carry_out(visit, &mut kept, &add)?;
    }
    Ok(Response::json(&state(visit, &kept)?).with_status(201))
}

fn open(visit: &mut Visit, scene: &Scene) -> Handled<Kept> {
    let seed = match visit.request.query("seed") {
        Some(seed) => {
            seed.parse().map_err(|_| Problem::bad(format!("The seed {} is not a whole number.", quoted(&seed))))?
        }
        None => visit.seed(),
    };
    let (game, opening) = Game::open(scene, seed);
    let kept = Kept { format: FORMAT, id: visit.token(), watch: visit.token(), played: visit.request.now, game };
    keep(visit, &kept, &[opening])?;
    Ok(kept)
}

/// Stores a new scene whole.
pub fn keep(visit: &mut Visit, kept: &Kept, moves: &[Move]) -> Handled<()> {
    moves.iter().zip(0..).try_for_each(|(made, number)| visit.put(key::made(&kept.id, number), made))?;
    visit.put(key::watch(&kept.watch), &kept.id)?;
    visit.put(key::scene(&kept.id), kept)
}

pub fn command(visit: &mut Visit, id: &str) -> Handled {
    let mut kept = visit.scene(id)?;
    let keys: Object = visit.body()?;
    match keys.get("revision").and_then(Value::as_u64) {
        None => return Err(Problem::bad("The command needs the `revision` that it was made at, as a number.")),
        Some(revision) if revision != kept.game.revision => return Err(Problem::stale()),
        Some(_) => carry_out(visit, &mut kept, &keys)?,
    }
    let mut state = state(visit, &kept)?;
    // A job has not brought the log along, so after one the page is asked for afresh.
    if visit.request.query("page").is_some() && visit.effort().is_err() {
        state["page"] = views::table_page(visit, &kept)?.into_string().into();
    }
    Ok(Response::json(&state))
}

fn carry_out(visit: &mut Visit, kept: &mut Kept, keys: &Object) -> Handled<()> {
    let game = &mut kept.game;
    let command = if keys.get("do").is_some_and(|word| word == "type") {
        let mut command = Command::read(&typed(keys, game)?, &game.play.scene.rules)?;
        command.anyway |= keys.get("anyway") == Some(&Value::Bool(true));
        command
    } else {
        Command::read(keys, &game.play.scene.rules)?
    };
    let (last, mut planner) = (game.last, visit.effort().map_or_else(|_| Planner::default(), Planner::live));
    if let Some(made) = game.command(&command, &Moves(visit, &kept.id), &mut planner)? {
        (game.cursor + 1..=last).for_each(|number| visit.delete(key::made(&kept.id, number)));
        visit.put(key::made(&kept.id, game.cursor), &made)?;
    }
    kept.played = visit.request.now;
    visit.put(key::scene(&kept.id), kept)
}

/// The command that a line of the terminal's words stands for.
fn typed(keys: &Object, game: &Game) -> Handled<Object> {
    match words::read(keys.get("text").and_then(Value::as_str).unwrap_or_default(), &game.play).map_err(Problem::bad)? {
        Typed::Command(keys) => Ok(keys),
        Typed::Help => Err(Problem::bad("The Keys button lists all that can be typed here.")),
        _ => Err(Problem::bad("That word is for the terminal. Here it is all on the page.")),
    }
}

/// What undo and redo would take back and bring back.
pub fn labels(visit: &Visit, kept: &Kept) -> Handled<[Option<String>; 2]> {
    let label = |number| visit.need::<MoveLog>(&key::made(&kept.id, number)).map(|made| made.label);
    let Game { cursor, last, .. } = kept.game;
    Ok([(cursor > 0).then(|| label(cursor)).transpose()?, (cursor < last).then(|| label(cursor + 1)).transpose()?])
}

fn state(visit: &Visit, kept: &Kept) -> Handled<Value> {
    let (play, host) = (&kept.game.play, &visit.request.host);
    let creature = |swimmer: &crate::table::Swimmer| {
        let mut creature = json!(swimmer.standing());
        creature["id"] = swimmer.id.into();
        creature["clocks"] = json!(play.clocks(swimmer));
        creature["settings"] = play.settings(swimmer).into();
        creature
    };
    let [undo, redo] = labels(visit, kept)?;
    Ok(json!({
        "id": kept.id,
        "revision": kept.game.revision,
        "round": play.tracker.round,
        "creatures": play.swimmers.iter().map(creature).collect::<Vec<_>>(),
        "prompt": play.prompt(),
        "url": format!("{}/scenes/{}{}", host.base, kept.id, host.query),
        "player_url": views::player_url(visit, kept),
        "scene": scene::write(&play.scene),
        "reveal": play.tracker.reveal,
        "frozen": kept.game.frozen.is_some(),
        "undo": undo,
        "redo": redo,
    }))
}

pub fn show(visit: &Visit, id: &str) -> Handled {
    Ok(Response::json(&state(visit, &visit.scene(id)?)?))
}

/// Every scene that can be read, the latest first, and the ids of those that cannot.
pub fn all(visit: &Visit) -> Handled<(Vec<Kept>, Vec<String>)> {
    let (mut scenes, mut damaged) = (Vec::new(), Vec::new());
    for id in visit.scene_ids()? {
        match visit.scene(&id) {
            Ok(kept) => scenes.push(kept),
            Err(_) => damaged.push(id),
        }
    }
    scenes.sort_by_key(|kept| std::cmp::Reverse(kept.played));
    Ok((scenes, damaged))
}

pub fn list(visit: &Visit) -> Handled {
    let summary = |kept: &Kept| {
        let play = &kept.game.play;
        let names: Vec<&str> = play.swimmers.iter().map(|swimmer| swimmer.name()).collect();
        json!({ "id": kept.id, "title": play.title(), "round": play.tracker.round, "played": kept.played, "names": names })
    };
    Ok(Response::json(&json!({ "scenes": all(visit)?.0.iter().map(summary).collect::<Vec<_>>() })))
}

/// Even a scene that cannot be read.
pub fn delete(visit: &mut Visit, id: &str) -> Handled {
    match visit.scene(id) {
        Ok(kept) => visit.delete(key::watch(&kept.watch)),
        Err(problem) if visit.record(&key::scene(id))?.is_none() => return Err(problem),
        Err(_) => {}
    }
    visit.keys_of_scene(id)?.into_iter().for_each(|key| visit.delete(key));
    Ok(Response::json(&json!({ "deleted": id })))
}

/// The lines in force, oldest first: all of them, or the moves that hold the latest `enough`.
pub fn lines(visit: &Visit, kept: &Kept, enough: usize) -> Handled<Vec<Line>> {
    let (mut moves, mut count) = (Vec::new(), 0);
    for number in (0..=kept.game.cursor).rev().take(enough) {
        let made: MoveLog = visit.need(&key::made(&kept.id, number))?;
        count += made.lines.len();
        moves.push(made.lines);
        if count >= enough {
            break;
        }
    }
    Ok(moves.into_iter().rev().flatten().collect())
}

pub fn log(visit: &Visit, id: &str) -> Handled {
    Ok(Response::json(&json!({ "events": lines(visit, &visit.scene(id)?, usize::MAX)? })))
}

pub fn recap(visit: &Visit, id: &str) -> Handled {
    let kept = visit.scene(id)?;
    Ok(Response::text("text/markdown", recap::markdown(&kept.game.play, &lines(visit, &kept, usize::MAX)?)))
}

pub fn house_rules(visit: &mut Visit, replace: bool) -> Handled {
    if replace {
        let rules = rule_keys::from_object(&visit.body()?)?;
        visit.put(key::RULES.into(), &rule_keys::write(&rules))?;
    }
    Ok(Response::json(&rule_keys::write(&visit.house_rules()?)))
}
