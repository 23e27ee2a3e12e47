//! "Can I get him back?": the ways to help one creature, ranked by playing each of them out.

mod search;
mod words;

use serde::Serialize;

pub use search::best_gear;
use search::{Search, Trial};
pub use words::gear;

use crate::odds::{Effort, Unsolved};
use crate::rules::{Feet, Id, Rounds};
use crate::table::{Deed, Play};

/// Games for a figure that is shown, which is then within a point and a half.
pub const GAMES: u32 = 4_000;
/// A smaller difference between two chances is not worth a row.
const NOTABLE: f64 = 0.03;

#[derive(Serialize)]
pub struct Rescues {
    pub who: Id,
    pub name: String,
    /// The round that the chances look to.
    pub horizon: Rounds,
    /// The chance to live with no further help.
    pub alone: f64,
    pub games: u32,
    /// The best of them and when it closes, or why there is none.
    pub lead: String,
    /// The place in `options` of the one that `lead` names.
    #[serde(skip)]
    pub best: Option<usize>,
    /// By the chance to live, the best first.
    pub options: Vec<Way>,
}

#[derive(Serialize)]
pub struct Way {
    pub label: String,
    pub commands: Vec<Deed>,
    /// The same, as they are typed.
    pub words: Vec<String>,
    pub lives: f64,
    /// The chance that it ends up out of the water.
    pub aboard: f64,
    pub rescuer: Option<String>,
    pub rescuer_lives: Option<f64>,
    pub games: Option<u32>,
    /// It does notably better than no help.
    pub helps: bool,
    /// It makes living notably likelier, and not only getting aboard.
    #[serde(skip)]
    pub saves: bool,
    /// What it takes and when it gets there, or why it does no good.
    pub detail: String,
    /// The most rounds that it can be put off at little cost. Null for a haul, and if it saves no life or stays
    /// open past five minutes.
    pub can_wait: Option<Rounds>,
    pub window: Option<String>,
    pub warnings: Vec<String>,
}

impl Play {
    /// With `rope`, no more than that is at hand. Without, each way says how much it needs.
    pub fn rescues(&self, place: usize, rope: Option<Feet>, effort: Effort) -> Result<Rescues, Unsolved> {
        let (search, swimmer) = (Search { play: self, friend: place, rope, effort }, &self.swimmers[place]);
        let alone = search.settle(&[])?.unwrap_or_default();
        let mut trials: Vec<Trial> = Vec::new();
        if swimmer.state.in_the_water() && !swimmer.foe {
            for commands in search.worth_showing(&alone)? {
                trials.extend(search.settle(&commands)?);
            }
        }
        trials.sort_by(|one, other| other.lives.total_cmp(&one.lives).then(other.merit().total_cmp(&one.merit())));
        let way = |trial: Trial| {
            let timed = trial.saves(&alone) && !trial.hauls();
            let closes = timed.then(|| search.closes(&trial, alone.lives)).transpose()?;
            Ok(words::way(self, place, trial, &alone, closes))
        };
        let options: Vec<Way> = trials.into_iter().map(way).collect::<Result<_, _>>()?;
        // Where no way saves a life, the one that most often gets it aboard.
        let helpful = || options.iter().enumerate().filter(|(_, way)| way.helps);
        let best = (helpful().next().filter(|(_, way)| way.saves))
            .or_else(|| helpful().rev().max_by_key(|(_, way)| (way.aboard / NOTABLE).round() as u32));
        Ok(Rescues {
            who: swimmer.id,
            name: swimmer.name().to_owned(),
            horizon: self.horizon(),
            alone: alone.lives,
            games: alone.games,
            lead: words::lead(self, place, &alone, best.map(|(_, way)| way)),
            best: best.map(|(rank, _)| rank),
            options,
        })
    }
}
