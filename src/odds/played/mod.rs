//! The second way to the odds: the same rules, played many times with no log.
//!
//! It serves creatures that hold or go after each other, whom the solver cannot take one at a time. Game number `n`
//! always has the same dice, so a position always gives the same figures, and two positions differ by more than luck.

mod game;
mod tally;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use game::Game;
use rustc_hash::FxHashMap;
use tally::Played;
use tally::Tally;

use super::{Effort, Policy, Situation, Unsolved};
use crate::rules::{Action, Entry, HitPoints, Member, Plan, Rounds, RuleSet, Scene, Sea, State};

/// For a whole scene: its figures are then within one point, 95 times in 100.
pub const GAMES: u32 = 10_000;

/// A few creatures at some point in a scene.
#[derive(Clone)]
pub struct Position {
    rules: RuleSet,
    sea: Sea,
    /// In order of `id`. Every other list here is beside this one, or holds places in it.
    pub members: Vec<Member>,
    best: Vec<Option<Rc<Best>>>,
    /// How each has yet to go in. Empty in mid-game.
    entries: Vec<Entry>,
    /// The order of turns, and who has been called on out of it.
    pub order: Vec<usize>,
    pub called: Option<usize>,
    /// What one of them does at its next choice, before it follows the plan beside it.
    pub first: Option<(usize, Action, Plan)>,
    /// The round of the latest turn, and whether its end is still to come.
    pub round: Rounds,
    pub drift_due: bool,
    /// The last round to play.
    pub ends: Rounds,
}

/// The `best` plan of a creature left alone, and the answers that it has given.
struct Best {
    policy: Arc<Policy>,
    known: RefCell<FxHashMap<(Rounds, State, HitPoints), Action>>,
}

impl Best {
    /// Where help has taken it off that plan's map, it swims.
    fn action(&self, member: &Member) -> Action {
        let ask = || self.policy.action(member.round, &member.state, member.hit_points).unwrap_or(Action::SWIM);
        *self.known.borrow_mut().entry((member.round, member.state, member.hit_points)).or_insert_with(ask)
    }
}

impl Position {
    /// At round 0, in the order given. `alone` is the situation of the member at a place, were it left to itself.
    pub fn new(
        scene: &Scene,
        mut members: Vec<Member>,
        alone: impl Fn(usize) -> Situation,
        effort: Effort,
    ) -> Result<Self, Unsolved> {
        let best = |(place, member): (usize, &Member)| {
            let solved = (member.creature.plan == Plan::Best)
                .then(|| Policy::recall_or_solve(&alone(place), effort))
                .transpose()?;
            Ok(solved.map(|policy| Rc::new(Best { policy, known: RefCell::default() })))
        };
        let best = members.iter().enumerate().map(best).collect::<Result<_, _>>()?;
        // Each game copies the members, and has no use for their words.
        for Member { creature, .. } in &mut members {
            (creature.name, creature.held, creature.friend) = Default::default();
        }
        let (rules, sea, order) = (scene.rules.clone(), scene.sea, (0..members.len()).collect());
        let (entries, ends) = (Vec::new(), scene.duration);
        Ok(Self {
            rules,
            sea,
            members,
            best,
            entries,
            order,
            called: None,
            first: None,
            round: 0,
            drift_due: false,
            ends,
        })
    }

    /// The creatures at these places of a scene, before it begins.
    pub fn at_start(scene: &Scene, places: &[usize], effort: Effort) -> Result<Self, Unsolved> {
        let all = Member::all_of(scene);
        let alone = |place: usize| Situation::at_start(scene, &scene.creatures[places[place]]);
        let position = Self::new(scene, places.iter().map(|&place| all[place].clone()).collect(), alone, effort)?;
        Ok(Self { entries: places.iter().map(|&place| scene.creatures[place].entry).collect(), ..position })
    }

    pub fn play(&self, games: u32, effort: Effort) -> Result<Played, Unsolved> {
        let (mut tally, mut members) = (Tally::new(self), self.members.clone());
        for number in 0..games {
            if number % 64 == 0 && !(effort.progress)(f64::from(number) / f64::from(games)) {
                return Err(Unsolved::CalledOff);
            }
            members.clone_from(&self.members);
            let rolled = Game::play(self, number, &mut members, &mut tally);
            // With no die in the first game, there is only one game to play.
            if !rolled {
                break;
            }
        }
        Ok(tally.finish(games))
    }
}
