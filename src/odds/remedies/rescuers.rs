//! Each of the party as a rescuer, with the gear that serves best.

use super::{Remedy, Tried};
use crate::odds::circle::Circle;
use crate::odds::{Effort, Unsolved};
use crate::rules::{Armor, Creature, Entry, Rescue, Scene};

/// Enough to tell good gear from poor, since each gets the same dice.
const GAMES: u32 = 100;
const MOST_RESCUERS: usize = 8;
/// More gear is taken only if it saves this much more of a life.
const WORTH_IT: f64 = 0.03;

/// One of several who differ only in their number. They are given a plan together, so none goes or is fetched alone.
fn in_a_crowd(scene: &Scene, place: usize) -> bool {
    let one = &scene.creatures[place];
    let twin = |other: &Creature| Creature { name: one.name.clone(), ..other.clone() } == *one;
    let mut neighbors = [place.wrapping_sub(1), place + 1].into_iter().filter_map(|place| scene.creatures.get(place));
    one.name.ends_with(|last: char| last.is_ascii_digit()) && neighbors.any(twin)
}

/// Those on deck first.
fn candidates(scene: &Scene, friend: usize) -> Vec<usize> {
    let creatures = &scene.creatures;
    let namesakes = creatures.iter().filter(|one| one.name == creatures[friend].name).count();
    if namesakes > 1 || creatures[friend].friend.is_some() || in_a_crowd(scene, friend) {
        return Vec::new();
    }
    let free = |&place: &usize| Circle::places(scene, place).len() == 1 && !in_a_crowd(scene, place);
    let able = (0..creatures.len()).filter(|&place| place != friend && creatures[place].hit_points.hp > 0);
    let mut places: Vec<usize> = able.filter(free).collect();
    places.sort_by_key(|&place| creatures[place].entry != Entry::Aboard);
    places.truncate(MOST_RESCUERS);
    places
}

/// One way for each rescuer, with an estimate of its odds.
pub fn of(scene: &Scene, friend: usize, effort: Effort) -> Result<Vec<Tried>, Unsolved> {
    let mut ways = Vec::new();
    for place in candidates(scene, friend) {
        let (one, usual) = (&scene.creatures[place], scene.rules.rope_length);
        let ropes = if one.entry == Entry::Aboard { vec![Some(usual), Some(usual.max(150)), None] } else { vec![None] };
        let mut best: Option<(Tried, f64)> = None;
        for (rope, ballast) in ropes.into_iter().flat_map(|rope| [(rope, Armor::None), (rope, Armor::Heavy)]) {
            let plan = Rescue { rope, ballast, ..Rescue::AT_ONCE };
            let remedy = Remedy::Rescuer { place, name: one.name.clone(), plan };
            let (places, circle) = remedy.circle(scene, friend);
            let fates = circle.estimate(GAMES, effort)?;
            let lives: f64 = fates.outlooks.iter().map(|outlook| outlook.outcomes.alive()).sum();
            if best.as_ref().is_none_or(|&(_, most)| lives > most + WORTH_IT) {
                best = Some((Tried::of(remedy, friend, &places, &fates), lives));
            }
        }
        ways.extend(best.map(|(tried, _)| tried));
    }
    Ok(ways)
}
