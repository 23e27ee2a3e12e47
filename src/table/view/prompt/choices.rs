//! The actions on offer in a turn.

use super::{Asks, Choice, Prompt, View};
use crate::dice::Grade;
use crate::rules::{Action, Answer, Armor, Check, Due, Ship, State};
use crate::table::Swimmer;
use crate::table::command::{Act, Deed, Doing};
use crate::table::view::narrate;

impl View<'_> {
    /// It leads with the planned action and its check, so that a player who keeps to the plan just rolls.
    pub(super) fn action(&self) -> Prompt {
        let planned = self.play.planned(self.swimmer);
        let offer = |(word, label, action)| self.choice(word, label, action, planned);
        let choices: Vec<Choice> = self.actions(planned).into_iter().map(offer).collect();
        let Some((choice, action)) = choices.iter().find(|choice| choice.planned).zip(planned) else {
            let detail = "which picks swim or doff by the odds, and then asks for its roll".into();
            return Prompt { choices, ..self.prompt(Asks::Action, "follows the best plan".into(), detail) };
        };
        let title = format!("plans to {}", choice.word);
        let prompt = match self.first_check(action) {
            Some((check, state)) => {
                let prompt = self.check(&check, state);
                Prompt { kind: Asks::Action, title: format!("{title}: {}", prompt.title), ..prompt }
            }
            None => self.prompt(Asks::Action, title, format!("and {}", choice.detail)),
        };
        Prompt { choices, ..prompt }
    }

    /// The check that an action starts with, and the state in which it is made.
    fn first_check(&self, action: Action) -> Option<(Check, State)> {
        let (_, state) = self.tried(self.swimmer.state, Answer::Action(action));
        match state.due(&self.at) {
            Due::Check(check) if !check.test.is_save() => Some((check, state)),
            _ => None,
        }
    }

    fn actions(&self, planned: Option<Action>) -> Vec<(String, String, Action)> {
        let (state, at) = (&self.swimmer.state, &self.at);
        let (ship, mobile) = (at.sea.ship != Ship::None, at.stuck(state).is_none());
        let dive = match planned {
            Some(dive @ Action::Dive { .. }) => dive,
            _ => Action::Dive { to: at.sea.floor(), ballast: state.ballast, dash: false },
        };
        let weighted = Action::Dive { to: at.sea.floor(), ballast: Armor::Heavy, dash: false };
        let ballast_helps = matches!(dive, Action::Dive { ballast, .. } if at.descent(state, ballast, false) < at.descent(state, Armor::Heavy, false));
        let offers = [
            (true, "swim", if state.depth > 0 { "Swim up" } else { "Swim" }, Action::SWIM),
            (true, "tread", "Tread", Action::Tread),
            (at.can_doff(state), "doff", "Doff", Action::Doff),
            (state.depth < at.sea.floor(), "dive", "Dive", dive),
            (state.depth == 0 && ballast_helps, "dive heavy", "Ballast", weighted),
            (
                ship && mobile && state.depth == 0 && at.can_dash(state) && state.distance > at.pace(state, false),
                "dash",
                "Dash",
                Action::Swim { dash: true },
            ),
            (mobile && state.depth > 0 && state.distance > 0, "along", "Along", Action::Along { to: 0, dash: false }),
            (mobile, "away", "Away", Action::Along { to: u32::MAX, dash: false }),
        ];
        let offered = offers
            .into_iter()
            .filter(|offer| offer.0)
            .map(|(_, word, label, action)| (word.to_owned(), label.to_owned(), action));
        let mut actions: Vec<_> = offered.collect();
        let mut others: Vec<&Swimmer> = self.play.swimmers.iter().filter(|other| other.state.in_the_water()).collect();
        others.sort_by_key(|other| (other.state.conscious(), std::cmp::Reverse(other.state.depth)));
        for offer in others.into_iter().filter_map(|other| self.toward(other)).take(2) {
            if actions.iter().all(|(.., action)| *action != offer.2) {
                actions.push(offer);
            }
        }
        actions
    }

    /// The way to someone who is out of reach: along until over them, and then down.
    fn toward(&self, other: &Swimmer) -> Option<(String, String, Action)> {
        let (here, there, name, reach) = (&self.swimmer.state, &other.state, other.name(), self.at.rules.reach);
        if there.distance.abs_diff(here.distance) > reach {
            let along = Action::Along { to: there.distance, dash: false };
            self.at.stuck(here).is_none().then(|| (format!("swim to {name}"), format!("To {name}"), along))
        } else {
            let down = Action::Dive { to: there.depth, ballast: here.ballast, dash: false };
            (there.depth.saturating_sub(here.depth) > reach)
                .then(|| (format!("dive to {name}"), format!("Down to {name}"), down))
        }
    }

    fn choice(&self, word: String, label: String, action: Action, planned: Option<Action>) -> Choice {
        let detail = match self.first_check(action) {
            Some((check, _)) => {
                let odds = if check.d20.foregone() == Some(Grade::Fail) { "cannot make " } else { "" };
                format!("{odds}{}", narrate::check(&check))
            }
            None => self.tried(self.swimmer.state, Answer::Action(action)).0.unwrap_or_else(|| "gets no nearer".into()),
        };
        let limited = |feet: u32| (feet <= crate::files::limit::FEET).then_some(feet);
        let command = Deed::Act(match action {
            Action::Swim { dash } => Act { dash, ..Doing::Swim.into() },
            Action::Dive { to, ballast, dash } => {
                Act { dash, to: limited(to), ballast: Some(ballast), ..Doing::Dive.into() }
            }
            Action::Along { to: u32::MAX, .. } => Doing::Away.into(),
            Action::Along { to, .. } => Act { to: Some(to), ..Doing::Along.into() },
            Action::Rise { .. } => Doing::Swim.into(),
            Action::Tread => Doing::Tread.into(),
            Action::Doff => Doing::Doff.into(),
        });
        Choice { word, label, detail, planned: planned == Some(action), command, action: Some(action) }
    }
}
