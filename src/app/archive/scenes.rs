//! Merges imported scenes with those here. Two with one origin are compared by their moves.

use super::Archived;
use crate::app::context::Context;
use crate::app::http::{Handled, Problem};
use crate::app::scenes;
use crate::app::storage::{FORMAT, SavedScene, key};
use crate::files::quoted;
use crate::table::Move;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arrival {
    New,
    Known,
    /// One here has all its moves, and more. Undo leads back to it.
    Behind,
    /// It has all the moves of one here, and takes its place.
    Continued,
    /// It and those here have each gone their own way.
    Copy,
}

/// Gives each one's id here.
pub fn merge(context: &mut Context, theirs: Vec<Archived<Vec<Move>>>) -> Handled<Vec<(String, Arrival)>> {
    let (mut here, _) = scenes::all(context)?;
    let mut arrivals = Vec::new();
    for Archived { mut scene, moves } in theirs {
        verify(&scene, &moves).map_err(|why| {
            let title = quoted(scene.game.play.title());
            Problem::bad(format!("The scene {title} is damaged: {why}. Nothing was imported."))
        })?;
        scene.format = FORMAT;
        let (arrival, ours) = compare(context, &here, &scene, &moves);
        match ours {
            Some(ours) if arrival == Arrival::Continued => {
                // A window that still shows ours has to find itself outdated.
                scene.game.revision = scene.game.revision.max(ours.game.revision + 1);
                scene = SavedScene { game: scene.game, played: scene.played, ..ours.clone() };
            }
            Some(ours) => {
                arrivals.push((ours.id.clone(), arrival));
                continue;
            }
            None => {
                let taken = context.record(&key::scene(&scene.id))?.or(context.record(&key::watch(&scene.watch))?);
                if taken.is_some() {
                    scene.copy_of = Some(scene.origin().to_owned());
                    (scene.id, scene.watch) = (context.token(), context.token());
                }
            }
        }
        scenes::keep(context, &scene, &moves)?;
        arrivals.push((scene.id.clone(), arrival));
        here.retain(|ours| ours.id != scene.id);
        here.push(scene);
    }
    Ok(arrivals)
}

fn verify(scene: &SavedScene, moves: &[Move]) -> Result<(), String> {
    let is_token = |token: &str| token.len() == 32 && token.bytes().all(|byte| byte.is_ascii_hexdigit());
    if ![&scene.id, &scene.watch, scene.origin()].into_iter().all(is_token) {
        return Err("its id is not one of ours".into());
    }
    if !(1..=FORMAT).contains(&scene.format) {
        return Err(format!("it is in format {}, and this overboard reads up to {FORMAT}", scene.format));
    }
    scene.game.verify(moves)
}

/// With the scene here that stands for it, or that it continues.
fn compare<'a>(
    context: &Context,
    here: &'a [SavedScene],
    theirs: &SavedScene,
    moves: &[Move],
) -> (Arrival, Option<&'a SavedScene>) {
    let related: Vec<_> = here.iter().filter(|ours| ours.origin() == theirs.origin()).collect();
    // One that cannot be read agrees with nothing, so a backup of it comes in.
    let agrees = |ours: &&&SavedScene| {
        let read = |number| context.need::<Move>(&key::made(&ours.id, number)).ok();
        (0..=ours.game.last).all(|number| {
            read(number).is_some_and(|made| moves.get(number as usize).is_none_or(|theirs| *theirs == made))
        })
    };
    let furthest = related.iter().filter(agrees).max_by_key(|ours| (ours.game.last, ours.game.revision));
    let Some(&ours) = furthest else {
        return (if related.is_empty() { Arrival::New } else { Arrival::Copy }, None);
    };
    let (game, other) = (&ours.game, &theirs.game);
    let undone_since = other.cursor != game.cursor && other.revision > game.revision;
    let arrival = match game.last.cmp(&other.last) {
        std::cmp::Ordering::Greater => Arrival::Behind,
        std::cmp::Ordering::Equal if !undone_since => Arrival::Known,
        std::cmp::Ordering::Equal | std::cmp::Ordering::Less => Arrival::Continued,
    };
    (arrival, Some(ours))
}
