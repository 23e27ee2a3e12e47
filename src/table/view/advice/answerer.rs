//! Gets the odds that advice asks for: solved where they can be, played where not, and estimated where there is no time.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rustc_hash::FxHashMap;

use crate::odds::{Detail, Effort, Outlook, Question, Situation, Unsolved, answer_all, games_to_estimate};
use crate::rules::{Action, Adjustment, Plan, Sea, Ship, Support};
use crate::table::play::Play;
use crate::table::play::swimmer::Swimmer;
use crate::table::view::rescues::GAMES;

/// A moment, in the solver's reports of progress. It has no clock, and reports after a fixed amount of work.
const A_MOMENT: usize = 200;

/// `Unsolved::CalledOff` here means only that there was no time for it.
pub type Answer = Result<Arc<Outlook>, Unsolved>;

#[derive(Clone, Copy)]
pub struct Asked<'s> {
    pub place: usize,
    pub swimmer: &'s Swimmer,
    /// What it does at its next choice, and the plan that it follows afterward.
    pub first: Option<(Action, Plan)>,
}

/// The odds of a creature and of all who are tied to it, by their places.
type Circle = Vec<(usize, Arc<Outlook>)>;

pub struct Answerer<'a> {
    play: &'a Play,
    effort: Effort<'a>,
    /// How many reports of progress the solver may make, and how many it has.
    patience: usize,
    reports: AtomicUsize,
}

impl<'a> Answerer<'a> {
    pub fn patient(play: &'a Play, effort: Effort<'a>) -> Self {
        Self { play, effort, patience: usize::MAX, reports: 0.into() }
    }

    pub fn quick(play: &'a Play, effort: Effort<'a>) -> Self {
        Self { patience: A_MOMENT, ..Self::patient(play, effort) }
    }

    pub fn out_of_patience(&self) -> bool {
        self.reports.load(Relaxed) > self.patience
    }

    fn solving<T>(&self, solve: impl FnOnce(Effort) -> T) -> T {
        let Self { effort, patience, reports, .. } = self;
        let progress = |share| reports.fetch_add(1, Relaxed) < *patience && (effort.progress)(share);
        solve(Effort { progress: &progress, ..*effort })
    }

    pub fn answer(&self, asked: &[Asked]) -> Result<Vec<Answer>, Unsolved> {
        let (play, mut played) = (self.play, Played::default());
        let question = |&Asked { swimmer, first, .. }: &Asked| match first {
            Some((action, plan)) => {
                Question { situation: Situation { plan, ..play.situation(swimmer) }, first: Some(action) }
            }
            None => play.peril(swimmer).into(),
        };
        let questions: Vec<Question> = asked.iter().filter(|one| !play.is_played(one.place)).map(question).collect();
        self.solving(|effort| {
            let mut solved = answer_all(&questions, Detail::Outline, effort);
            let answer = |one: &Asked| {
                let answer = match play.is_played(one.place) {
                    true => played.answer(one, || self.play_on(one, GAMES, None)),
                    false => solved.next().unwrap_or(Err(Unsolved::CalledOff)),
                };
                let called_off = answer == Err(Unsolved::CalledOff) && !self.out_of_patience();
                if called_off { Err(Unsolved::CalledOff) } else { Ok(answer) }
            };
            asked.iter().map(answer).collect()
        })
    }

    /// A few games stand in for each answer that there was no time for, unless even those would be slow.
    pub fn answer_or_estimate(&self, asked: &[Asked]) -> Result<Vec<Answer>, Unsolved> {
        let (mut answers, mut played) = (self.answer(asked)?, Played::default());
        // Played games stop at the rail, and so say nothing of one who is dying on deck.
        let late = asked.iter().zip(&mut answers).filter(|(one, answer)| {
            **answer == Err(Unsolved::CalledOff) && (one.swimmer.waiting() || !one.swimmer.state.aboard)
        });
        let (late, rounds): (Vec<_>, _) = (late.collect(), self.play.horizon() - self.play.tracker.round);
        if let Some(games) = games_to_estimate(late.len() * rounds as usize) {
            for (one, answer) in late {
                *answer = Ok(played.answer(one, || self.estimate(one, games))?);
            }
        }
        Ok(answers)
    }

    /// With no solve: the better of swimming and doffing stands in for the `best` plan.
    fn estimate(&self, asked: &Asked, games: u32) -> Result<Circle, Unsolved> {
        let swims = self.play_on(asked, games, Some(Plan::Swim))?;
        if swims.iter().all(|&(place, _)| self.play.swimmers[place].creature.plan != Plan::Best) {
            return Ok(swims);
        }
        let doffs = self.play_on(asked, games, Some(Plan::Doff))?;
        let safe = |circle: &Circle| circle.iter().find(|one| one.0 == asked.place).map(|one| one.1.outcomes.safe());
        Ok(if safe(&doffs) > safe(&swims) { doffs } else { swims })
    }

    fn play_on(&self, asked: &Asked, games: u32, for_best: Option<Plan>) -> Result<Circle, Unsolved> {
        let (play, places) = (self.play, self.play.company().circle(asked.place));
        let mut copy = play.only(places.iter().map(|&place| play.swimmers[place].id));
        let chooser = places.partition_point(|&other| other < asked.place);
        let followed = |plan| for_best.filter(|_| plan == Plan::Best).unwrap_or(plan);
        // A position solves the plan of only those who are on it already.
        if let Some((_, Plan::Best)) = asked.first {
            copy.swimmers[chooser].set_plan(Plan::Best);
        }
        copy.swimmers.iter_mut().for_each(|one| one.creature.plan = followed(one.creature.plan));
        let mut position = self.solving(|effort| copy.position(effort))?;
        position.first = asked.first.map(|(action, plan)| (chooser, action, followed(plan)));
        let fates = position.play(games, self.effort)?.fates;
        let outlooks = places.into_iter().zip(fates).map(|(place, fate)| {
            let swimmer = &play.swimmers[place];
            let mut outlook = Outlook::played(&play.peril(swimmer), fate.odds, games, Detail::Outline);
            outlook.slips_away |= swimmer.grapple.is_some_and(|grapple| grapple.holder.is_some());
            (place, outlook.into())
        });
        Ok(outlooks.collect())
    }
}

/// One run of games answers for a whole circle.
#[derive(Default)]
struct Played(FxHashMap<usize, Arc<Outlook>>);

impl Played {
    fn answer(&mut self, asked: &Asked, play: impl FnOnce() -> Result<Circle, Unsolved>) -> Answer {
        if let Some(known) = self.0.get(&asked.place).filter(|_| asked.first.is_none()) {
            return Ok(known.clone());
        }
        let circle = FxHashMap::from_iter(play()?);
        let own = circle[&asked.place].clone();
        self.0.extend(circle.into_iter().filter(|_| asked.first.is_none()));
        Ok(own)
    }
}

impl Play {
    /// The solver takes a creature alone, with help that stays as it is. Anything else is played.
    pub(super) fn is_played(&self, place: usize) -> bool {
        let swimmer = &self.swimmers[place];
        let unusual = swimmer.grapple.is_some()
            || swimmer.shape.is_some()
            || swimmer.skipped
            || swimmer.adjustment != Adjustment::default()
            || swimmer.effects.iter().any(|effect| effect.once)
            || swimmer.enchanted(0).1.walks_on_water;
        let tied = swimmer.ties().next().is_some()
            || self.swimmers.iter().any(|other| other.ties().any(|id| id == swimmer.id));
        (unusual || tied) && (swimmer.waiting() || !swimmer.state.aboard)
    }

    /// The odds stop at the rail, so a creature dying on deck is put on flotsam in harmless water, which plays alike.
    pub(super) fn peril(&self, swimmer: &Swimmer) -> Situation {
        let mut situation = self.situation(swimmer);
        if swimmer.state.aboard {
            (situation.state.aboard, situation.plan) = (false, Plan::Tread);
            situation.state.rope = None;
            situation.sea = Sea { ship: Ship::None, ..Sea::default() };
            situation.rules.cold.clear();
            situation
                .stretches
                .iter_mut()
                .for_each(|one| one.support = Support { flotsam: true, ..Support::default() });
        }
        situation
    }
}
