//! Live advice, for the Dungeon Master alone: each creature's odds from where it is, and those of each choice on offer.

use std::sync::Arc;

use serde_json::{Value, json};

use crate::odds::{
    Chances, Detail, Effort, Outlook, Question, Situation, Unsolved, answer_all, impossible_rolls, percent,
};
use crate::rules::{Outcome, Plan, Rounds, Sea, Ship, Support};
use crate::table::play::Play;
use crate::table::play::choose::keeping_at;
use crate::table::play::swimmer::{Id, Swimmer};

pub struct Advice {
    /// The last round that the odds look to.
    pub horizon: Rounds,
    /// Whoever is still in danger.
    pub creatures: Vec<Counsel>,
    /// Empty unless the prompt offers actions.
    pub choices: Vec<Weighed>,
}

pub struct Counsel {
    pub id: Id,
    pub name: String,
    /// The prompt is for it.
    pub up: bool,
    pub sentence: String,
    pub warnings: Vec<String>,
    /// `None` if the sentence says why not.
    pub outlook: Option<Arc<Outlook>>,
}

impl Counsel {
    pub fn best(&self) -> Option<&str> {
        self.outlook.as_ref()?.best.as_deref()
    }
}

pub struct Weighed {
    pub word: String,
    pub label: String,
    pub outcomes: Chances,
    /// None is better, and some other is worse.
    pub best: bool,
}

impl Play {
    pub fn advice(&self, effort: Effort) -> Result<Advice, Unsolved> {
        // Whoever is up is taken at its prompt, so that one solve serves for it and for its choices.
        let (up, prompt) = (self.up(), self.prompt());
        let at_prompt = up.and_then(|place| self.peek(place));
        let in_danger: Vec<(usize, &Swimmer)> = (self.swimmers.iter().enumerate())
            .filter(|(_, swimmer)| swimmer.takes_turns())
            .map(|(place, swimmer)| (place, at_prompt.as_ref().filter(|_| up == Some(place)).unwrap_or(swimmer)))
            .collect();
        let mut questions: Vec<Question> = in_danger.iter().map(|(_, swimmer)| self.peril(swimmer).into()).collect();
        let mut offers = Vec::new();
        for choice in prompt.into_iter().flat_map(|prompt| prompt.choices) {
            let Some((action, swimmer)) = choice.action.zip(at_prompt.as_ref()) else { continue };
            let plan = keeping_at(action, swimmer, &self.frame(swimmer).at(&self.scene));
            let situation = Situation { plan: plan.unwrap_or(swimmer.creature.plan), ..self.situation(swimmer) };
            questions.push(Question { situation, first: Some(action) });
            offers.push(choice);
        }

        let answers: Vec<_> = answer_all(&questions, Detail::Outline, effort).collect();
        if answers.iter().any(|answer| matches!(answer, Err(Unsolved::CalledOff))) {
            return Err(Unsolved::CalledOff);
        }
        let mut answers = answers.into_iter();
        let creatures = in_danger.into_iter().zip(&questions).zip(&mut answers);
        let creatures = creatures.map(|(((place, swimmer), question), answer)| {
            let name = swimmer.name().to_owned();
            let warnings = impossible_rolls(&question.situation).iter().map(|rest| format!("{name} {rest}")).collect();
            let (sentence, outlook) = self.told(swimmer, answer);
            Counsel { id: swimmer.id, name, up: up == Some(place), sentence, warnings, outlook }
        });
        let creatures = creatures.collect();
        let solved: Vec<_> =
            offers.into_iter().zip(answers).filter_map(|(one, of)| Some((one, of.ok()?.outcomes))).collect();
        let ranks = || solved.iter().map(|(_, outcomes)| outcomes.rank());
        let top = ranks().max().filter(|&top| ranks().any(|rank| rank < top));
        let choices = solved.into_iter().map(|(choice, outcomes)| Weighed {
            word: choice.word,
            label: choice.label,
            outcomes,
            best: Some(outcomes.rank()) == top,
        });
        Ok(Advice { horizon: self.horizon(), creatures, choices: choices.collect() })
    }

    /// The odds stop at the rail, so a creature dying on deck is put on flotsam in harmless water, which plays alike.
    fn peril(&self, swimmer: &Swimmer) -> Situation {
        let mut situation = self.situation(swimmer);
        if swimmer.state.aboard {
            (situation.state.aboard, situation.plan) = (false, Plan::Tread);
            situation.sea = Sea { ship: Ship::None, ..Sea::default() };
            situation.rules.cold.clear();
            situation
                .stretches
                .iter_mut()
                .for_each(|one| one.support = Support { flotsam: true, ..Support::default() });
        }
        situation
    }

    fn told(&self, swimmer: &Swimmer, answer: Result<Arc<Outlook>, Unsolved>) -> (String, Option<Arc<Outlook>>) {
        let name = swimmer.name();
        match (self.swimmer(swimmer.carried_by), answer) {
            (Some(rescuer), _) => (format!("{name} goes where {} goes, so has no odds apart.", rescuer.name()), None),
            (_, Err(why)) => (format!("{name}: {why}"), None),
            (_, Ok(outlook)) if swimmer.state.aboard => {
                let dies = percent(outlook.outcomes[Outcome::Dead]);
                (format!("{name} is dying on deck, and left alone dies {dies} of the time."), None)
            }
            (_, Ok(outlook)) => (outlook.sentence(name), Some(outlook)),
        }
    }
}

impl Advice {
    /// Whose choices they are.
    pub fn chooser(&self) -> Option<&Counsel> {
        self.creatures.iter().find(|counsel| counsel.up && !self.choices.is_empty())
    }

    pub fn assumptions(&self) -> String {
        if self.creatures.is_empty() {
            return "Nobody is in danger.".into();
        }
        let safe = if self.choices.is_empty() { "" } else { " Safe is aboard or afloat." };
        format!("To round {}, with no further help.{safe}", self.horizon)
    }

    pub fn to_json(&self) -> Value {
        let creature = |one: &Counsel| {
            let odds = one.outlook.as_ref().map(|outlook| outlook.to_json(self.horizon));
            json!({ "id": one.id, "name": one.name, "sentence": one.sentence, "warnings": one.warnings, "odds": odds })
        };
        let choice = |one: &Weighed| json!({ "word": one.word, "outcomes": one.outcomes, "best": one.best });
        json!({
            "horizon": self.horizon,
            "assumptions": self.assumptions(),
            "creatures": self.creatures.iter().map(creature).collect::<Vec<_>>(),
            "chooser": self.chooser().map(|counsel| counsel.id),
            "choices": self.choices.iter().map(choice).collect::<Vec<_>>(),
        })
    }
}
