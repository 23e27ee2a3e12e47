//! The choices on offer: the odds of each if it is kept to, its odds if play goes on at its best, and the star.

use super::answerer::{Answer, Answerer, Asked};
use crate::odds::{Chances, Unsolved, margin, shown};
use crate::rules::{Action, Plan};
use crate::table::play::Play;
use crate::table::play::swimmer::Swimmer;
use crate::table::view::prompt::Choice;

pub struct Weighed {
    pub word: String,
    pub label: String,
    /// If it is followed up as the table would.
    pub outcomes: Chances,
    /// If play then goes on at its best. `None` if that was not worked out.
    pub at_best: Option<Chances>,
    /// How many games were played, if it was not solved.
    pub games: Option<u32>,
    /// None is better, and some other is worse.
    pub best: bool,
}

impl Weighed {
    /// "at best 74%" to live or "at best safe 74%", where playing on at its best shows a gain.
    pub fn gain(&self) -> Option<String> {
        let gain = |lead: &str, chance: fn(&Chances) -> f64| {
            let [kept, best] = [self.outcomes, self.at_best?].map(|chances| shown(chance(&chances), self.games));
            (kept != best).then(|| format!("{lead} {best}"))
        };
        gain("at best", Chances::alive).or_else(|| gain("at best safe", Chances::safe))
    }
}

#[derive(Default)]
pub struct Weighing {
    pub choices: Vec<Weighed>,
    pub best_plan: Option<String>,
}

pub struct Offers<'a> {
    play: &'a Play,
    place: usize,
    swimmer: &'a Swimmer,
    choices: Vec<(Choice, Action)>,
}

impl<'a> Offers<'a> {
    /// `swimmer` is at its prompt. `None` if that offers no action.
    pub fn to(play: &'a Play, place: usize, swimmer: &'a Swimmer) -> Option<Self> {
        let choices = play.prompt()?.choices.into_iter();
        let choices: Vec<_> = choices.filter_map(|choice| choice.action.map(|action| (choice, action))).collect();
        (!choices.is_empty()).then_some(Self { play, place, swimmer, choices })
    }

    fn then(&self, action: Action, plan: Plan) -> Asked<'a> {
        Asked { place: self.place, swimmer: self.swimmer, first: Some((action, plan)) }
    }

    pub fn kept_to(&self) -> impl Iterator<Item = Asked<'a>> {
        self.choices.iter().map(|&(_, action)| self.then(action, self.play.keeping_at(action, self.swimmer)))
    }

    /// The plan to go on with at best. A rescuer has none, since the `best` plan would leave its friend.
    fn best_plan(&self) -> Option<Plan> {
        let can_doff = self.play.frame(self.swimmer).at(&self.play.scene).can_doff(&self.swimmer.state);
        match self.swimmer.creature.plan {
            Plan::Rescue(_) => None,
            plan if can_doff || plan == Plan::Best => Some(Plan::Best),
            _ => Some(Plan::Swim),
        }
    }

    /// `kept` has the answers to [`Self::kept_to`].
    pub fn weigh(self, kept: impl Iterator<Item = Answer>, answerer: &Answerer) -> Result<Weighing, Unsolved> {
        let plan = self.best_plan();
        let other_plan = |action| plan.filter(|&plan| plan != self.play.keeping_at(action, self.swimmer));
        let mut asked: Vec<Asked> =
            self.choices.iter().filter_map(|&(_, action)| Some(self.then(action, other_plan(action)?))).collect();
        // The same solve gives the plan's words.
        let mut on_best = self.swimmer.clone();
        if plan == Some(Plan::Best) && !asked.is_empty() && !self.play.is_played(self.place) {
            on_best.set_plan(Plan::Best);
            asked.push(Asked { place: self.place, swimmer: &on_best, first: None });
        }
        let in_time = !answerer.out_of_patience();
        let mut answers = answerer.answer(if in_time { &asked } else { &[] })?.into_iter();
        let weighed = self.choices.iter().zip(kept).filter_map(|((choice, action), kept)| {
            let best = if other_plan(*action).is_some() { answers.next() } else { in_time.then(|| kept.clone()) };
            let (kept, best) = (kept.ok()?, best.and_then(Result::ok));
            // The `best` plan only swims and doffs, and keeping to a dive or a hold may do better still.
            let at_best = best.map(|best| std::cmp::max_by_key(best.outcomes, kept.outcomes, Chances::rank));
            let (word, label) = (choice.word.clone(), choice.label.clone());
            Some(Weighed { word, label, outcomes: kept.outcomes, at_best, games: kept.games, best: false })
        });
        let mut choices: Vec<Weighed> = weighed.collect();
        if choices.len() == self.choices.len() {
            star(&mut choices);
        }
        let gains = choices.iter().any(|choice| choice.best && choice.gain().is_some());
        let best_plan = answers.next().filter(|_| gains).and_then(|answer| answer.ok()?.best.clone());
        Ok(Weighing { choices, best_plan })
    }
}

/// Goes by play at its best, and among equals by keeping to the choice. Played figures within their margin are equal.
fn star(choices: &mut [Weighed]) {
    let slack = choices.iter().find_map(|choice| choice.games).map_or(0, |games| (margin(games) * 1000.0) as u32);
    let figures = |choice: &Weighed| Some([choice.at_best?.rank(), choice.outcomes.rank()].concat());
    let all = choices.len();
    let leaders = choices.iter_mut().map(|choice| Some((figures(choice)?, choice)));
    let Some(mut leaders) = leaders.collect::<Option<Vec<_>>>() else { return };
    for figure in 0..leaders[0].0.len() {
        let top = leaders.iter().map(|(figures, _)| figures[figure]).max().unwrap_or(0);
        leaders.retain(|(figures, _)| figures[figure] + slack >= top);
    }
    if leaders.len() < all {
        leaders.into_iter().for_each(|(_, choice)| choice.best = true);
    }
}
