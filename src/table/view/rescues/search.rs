//! Finds the few ways to help that differ. Many are screened with a few games each.

use super::{GAMES, NOTABLE};
use crate::dice::Seeded;
use crate::odds::{Effort, Unsolved, shown};
use crate::rules::{Armor, Feet, Id, MINUTE, Outcome, Roll, Rounds, Ship};
use crate::table::command::{Aid, Going, Refusal};
use crate::table::play::driver::Driver;
use crate::table::{Deed, Planner, Play, Swimmer};

/// Games that tell a good way from a poor one, since every way gets the same dice.
const SCREENING: u32 = 150;
/// A quarter of the games do as well for a chance this near to 0 or 1.
const ALL_BUT_SURE: f64 = 0.03;
/// Rope comes in coils of 50 ft.
const ROPES: [Feet; 6] = [50, 100, 150, 200, 300, 500];
const MOST_RESCUERS: usize = 8;
const DELAYS: [Rounds; 7] = [1, 2, 3, 5, MINUTE, 2 * MINUTE, 5 * MINUTE];
/// A way is open while it keeps this share of the good that it does now.
const STILL_OPEN: f64 = 0.8;

/// One way to help, played out.
#[derive(Default)]
pub struct Trial {
    pub commands: Vec<Deed>,
    pub games: u32,
    pub lives: f64,
    pub aboard: f64,
    pub needs_first_aid: f64,
    pub reached: Option<Rounds>,
    /// It mostly fails, and its rescuer turns back at the end of the rope.
    pub short_of_rope: bool,
    /// Who goes in, and its chance to live.
    pub rescuer: Option<(Going, f64)>,
}

impl Trial {
    /// Lives saved, on average, and a little for not being left behind.
    pub fn merit(&self) -> f64 {
        self.lives + self.rescuer.map_or(1.0, |(_, lives)| lives) + self.aboard / 20.0
    }

    pub fn about(&self, chance: f64) -> String {
        shown(chance, Some(self.games))
    }

    pub fn saves(&self, alone: &Self) -> bool {
        self.lives > alone.lives + NOTABLE
    }

    /// It gets aboard someone who would otherwise be left in the water, and costs no lives.
    pub fn brings_back(&self, alone: &Self) -> bool {
        self.aboard > alone.aboard + 3.0 * NOTABLE && self.merit() > alone.merit() - NOTABLE / 3.0
    }

    fn all_but_sure(&self) -> bool {
        let chances = [self.lives, self.aboard, self.needs_first_aid, self.rescuer.map_or(1.0, |(_, lives)| lives)];
        chances.iter().all(|&chance| chance.min(1.0 - chance) <= ALL_BUT_SURE)
    }

    /// A haul is the one way that cannot be ordered for later.
    pub fn hauls(&self) -> bool {
        self.commands.iter().any(|deed| matches!(deed, Deed::Help { help: Aid::Haul { .. }, .. }))
    }

    pub fn betters(&self, other: &Self) -> bool {
        self.saves(other) || self.brings_back(other)
    }
}

/// How long a way can be put off, and the first delay tried that costs too much, with the chance after it.
pub struct Closing {
    pub can_wait: Rounds,
    pub then: Option<(Rounds, f64)>,
}

pub struct Search<'a> {
    pub play: &'a Play,
    pub friend: usize,
    /// All that is at hand, if that is known.
    pub rope: Option<Feet>,
    pub effort: Effort<'a>,
}

fn going(commands: &[Deed]) -> Option<Going> {
    commands
        .iter()
        .find_map(|deed| if let Deed::Help { help: Aid::GoAfter(going), .. } = deed { Some(*going) } else { None })
}

/// Of several that do about as well as the best, the first.
fn plainest(trials: Vec<Trial>) -> Option<Trial> {
    let best = trials.iter().map(Trial::merit).fold(0.0, f64::max);
    trials.into_iter().find(|trial| trial.merit() >= best - NOTABLE / 3.0)
}

impl Search<'_> {
    fn swimmer(&self) -> &Swimmer {
        &self.play.swimmers[self.friend]
    }

    /// Carries out the commands on a copy of the table, and plays on from there. `None` if one of them is refused.
    fn try_out(&self, commands: &[Deed], games: u32) -> Result<Option<Trial>, Unsolved> {
        let (play, going) = (self.play, going(commands));
        let places = [Some(self.friend), going.and_then(|going| play.place_of(going.by))].into_iter().flatten();
        let concerned: Vec<Id> =
            places.flat_map(|place| play.company().circle(place)).map(|place| play.swimmers[place].id).collect();
        // Whoever is up keeps the copy in the table's own round while the commands are carried out.
        let mut copy = play.only(concerned.iter().copied().chain(play.up().map(|up| play.swimmers[up].id)));
        let mut driver =
            Driver { play: &mut copy, cup: &mut Seeded::new(0), planner: &mut Planner::default(), log: &mut () };
        if commands.iter().any(|deed| driver.carry_out(deed, false).is_err()) {
            return Ok(None);
        }
        let copy = copy.only(concerned.into_iter());
        let played = copy.position(self.effort)?.play(games, self.effort)?;
        let fate = |id: Id| copy.place_of(id).map(|place| &played.fates[place]);
        Ok(fate(self.swimmer().id).map(|friend| Trial {
            commands: commands.to_vec(),
            games,
            lives: friend.lives,
            aboard: friend.odds.outcomes()[Outcome::Aboard],
            needs_first_aid: friend.needs_first_aid,
            reached: friend.reached,
            short_of_rope: friend.lives < 0.5 && friend.out_of_reach > 0.5,
            rescuer: going.and_then(|going| Some((going, fate(going.by)?.lives))),
        }))
    }

    /// The same, with enough games for its figures to be shown.
    pub fn settle(&self, commands: &[Deed]) -> Result<Option<Trial>, Unsolved> {
        match self.try_out(commands, GAMES / 4)? {
            Some(trial) if !trial.all_but_sure() => self.try_out(commands, GAMES),
            settled => Ok(settled),
        }
    }

    fn screen(&self, ways: impl IntoIterator<Item = Vec<Deed>>) -> Result<Vec<Trial>, Unsolved> {
        ways.into_iter().filter_map(|commands| self.try_out(&commands, SCREENING).transpose()).collect()
    }

    /// The commands of each way that is to be shown.
    pub fn worth_showing(&self, alone: &Trial) -> Result<Vec<Vec<Deed>>, Unsolved> {
        let mut shown = self.help_from_the_deck()?;
        let mut rescues = Vec::new();
        for by in self.rescuers() {
            rescues.extend(self.rough_gear(Going { by, rope: None, ballast: None, wait: 0 })?);
        }
        rescues.sort_by(|one, other| other.merit().total_cmp(&one.merit()));
        for (rank, trial) in rescues.into_iter().take(2).enumerate() {
            if rank > 0 && !trial.betters(alone) {
                break;
            }
            let best = self.shortest_rope(trial)?;
            // The best rescuer is also shown with less gear, where that matters.
            if let Some((going, _)) = best.rescuer.filter(|(going, _)| rank == 0 && going.rope != Some(None)) {
                let usual = self.rope.unwrap_or(self.play.scene.rules.rope_length);
                let lesser = [Some(usual), None].into_iter().filter(|&rope| Some(rope) < going.rope);
                let lesser = self.screen(lesser.map(|rope| self.go(Going { rope: Some(rope), ..going })))?;
                shown.extend(lesser.into_iter().filter(|lesser| lesser.merit() < best.merit() - NOTABLE));
            }
            shown.push(best);
        }
        Ok(shown.into_iter().map(|trial| trial.commands).collect())
    }

    /// A haul on a slack rope, a line, heaving to, and both of those if that is better than either.
    fn help_from_the_deck(&self) -> Result<Vec<Trial>, Unsolved> {
        let (sea, swimmer) = (&self.play.scene.sea, self.swimmer());
        let on_deck = self.play.swimmers.iter().filter(|one| one.state.aboard && one.state.conscious() && !one.foe);
        let bonus = on_deck.map(|one| one.creature.sheet.bonus(Roll::Athletics)).max().unwrap_or(0).max(0);
        let line = |length| Deed::Line { on: true, length: Some(length), bonus, wait: 0 };
        let wanted = sea.help.line.is_none() && swimmer.state.rope.is_none();
        let lines = |also: &[Deed]| {
            self.screen(self.ropes().filter(|_| wanted).take(3).map(|length| [&[line(length)], also].concat()))
        };
        let heave_to = [Deed::HeaveTo { on: true, wait: 0 }];
        let mut ways: Vec<Trial> = plainest(lines(&[])?).into_iter().collect();
        if swimmer.state.rope.is_some() && !self.play.frame(swimmer).at(&self.play.scene).hauled(&swimmer.state) {
            ways.extend(self.try_out(&[Aid::Haul { on: true }.to(swimmer.id)], SCREENING)?);
        }
        if sea.ship == Ship::Moving && sea.help.heave_to.is_none() {
            ways.extend(self.try_out(&heave_to, SCREENING)?);
            if sea.drift > 0 {
                ways.extend(plainest(lines(&heave_to)?).filter(|both| ways.iter().all(|way| both.betters(way))));
            }
        }
        Ok(ways)
    }

    /// The lengths to try, shortest first.
    fn ropes(&self) -> impl Iterator<Item = Feet> {
        let usual = self.rope.unwrap_or(self.play.scene.rules.rope_length);
        let longer = ROPES.into_iter().filter(move |&length| length > usual).filter(|_| self.rope.is_none());
        [usual].into_iter().filter(|&length| length > 0).chain(longer)
    }

    /// Those on deck and then the nearest, and of several who are alike, one.
    fn rescuers(&self) -> Vec<Id> {
        let able = |one: &&Swimmer| {
            one.id != self.swimmer().id && one.state.conscious() && !one.foe && one.ties().next().is_none()
        };
        let mut all: Vec<&Swimmer> = self.play.swimmers.iter().filter(able).collect();
        all.sort_by_key(|one| (one.auto, !one.state.aboard, one.state.gap_to(&self.swimmer().state)));
        let mut chosen: Vec<&Swimmer> = Vec::new();
        for one in all {
            let alike = |other: &&Swimmer| {
                (other.enchanted(0), other.state, other.hit_points) == (one.enchanted(0), one.state, one.hit_points)
            };
            if chosen.len() < MOST_RESCUERS && !chosen.iter().any(alike) {
                chosen.push(one);
            }
        }
        chosen.iter().map(|one| one.id).collect()
    }

    fn go(&self, going: Going) -> Vec<Deed> {
        vec![Aid::GoAfter(going).to(self.swimmer().id)]
    }

    /// The best of all the rope there is or none, and of ballast or none, where `going` leaves those open.
    fn rough_gear(&self, going: Going) -> Result<Option<Trial>, Unsolved> {
        let ropes = going.rope.map_or_else(|| vec![self.ropes().last(), None], |rope| vec![rope]);
        let ballasts = going.ballast.map_or(vec![Armor::None, Armor::Heavy], |ballast| vec![ballast]);
        let each = ropes.iter().flat_map(|&rope| {
            ballasts.iter().map(move |&ballast| Going { rope: Some(rope), ballast: Some(ballast), ..going })
        });
        Ok(plainest(self.screen(each.map(|going| self.go(going)))?))
    }

    fn shortest_rope(&self, longest: Trial) -> Result<Trial, Unsolved> {
        let Some((going @ Going { rope: Some(Some(most)), .. }, _)) = longest.rescuer else { return Ok(longest) };
        for length in self.ropes().filter(|&length| length < most) {
            let trial = self.try_out(&self.go(Going { rope: Some(Some(length)), ..going }), SCREENING)?;
            if let Some(trial) = trial.filter(|trial| trial.merit() >= longest.merit() - NOTABLE / 6.0) {
                return Ok(trial);
            }
        }
        Ok(longest)
    }

    pub fn closes(&self, trial: &Trial, alone: f64) -> Result<Closing, Unsolved> {
        let mut closing = Closing { can_wait: 0, then: None };
        let later = |wait| -> Vec<Deed> { trial.commands.iter().map(|deed| deed.clone().after(wait)).collect() };
        let lives =
            |wait, games| Ok::<_, Unsolved>(self.try_out(&later(wait), games)?.map_or(alone, |later| later.lives));
        let now = lives(0, SCREENING)?;
        for wait in DELAYS {
            if lives(wait, SCREENING)? - alone < (now - alone) * STILL_OPEN {
                closing.then = Some((wait, lives(wait, 6 * SCREENING)?));
                break;
            }
            closing.can_wait = wait;
        }
        Ok(closing)
    }
}

/// The rope and the ballast that give a pair the best chance, where `going` leaves them open.
pub fn best_gear(play: &Play, friend: usize, going: Going, effort: Effort) -> Result<(Option<Feet>, Armor), Refusal> {
    let search = Search { play, friend, rope: going.rope.flatten(), effort };
    let best = search.rough_gear(going).and_then(|rough| rough.map(|rough| search.shortest_rope(rough)).transpose());
    let best = best.map_err(|why| Refusal::not_now(why.to_string()))?.and_then(|trial| trial.rescuer);
    let Going { rope, ballast, .. } = best.map_or(going, |(going, _)| going);
    Ok((rope.flatten(), ballast.unwrap_or(Armor::None)))
}
