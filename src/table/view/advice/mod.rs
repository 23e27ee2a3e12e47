//! Live advice, for the Dungeon Master alone: each creature's odds from where it is, and those of each choice on offer.

mod answerer;
mod choices;

use std::sync::Arc;

use answerer::{Answer, Answerer, Asked};
pub use choices::Weighed;
use choices::{Offers, Weighing};
use serde_json::{Value, json};

pub use super::crowd::CrowdOdds;
use crate::odds::{Effort, Outlook, Unsolved, impossible_rolls, percent};
use crate::rules::{Id, Outcome, Rounds, WayOut, When};
use crate::table::play::Play;
use crate::table::play::swimmer::Swimmer;

pub struct Advice {
    /// The last round that the odds look to.
    pub horizon: Rounds,
    pub edge: WayOut,
    /// Whoever is still in danger, foes apart.
    pub creatures: Vec<Counsel>,
    pub crowds: Vec<CrowdOdds>,
    /// Empty unless the prompt offers actions.
    pub choices: Vec<Weighed>,
    /// How play goes on at its best, in words, where the chooser has armor to doff and is on another plan.
    pub best_plan: Option<String>,
    /// The solver needed more than a moment, so some figures are from a few games, or missing.
    pub provisional: bool,
}

pub struct Counsel {
    pub id: Id,
    pub name: String,
    /// The prompt is for it.
    pub up: bool,
    pub in_a_crowd: bool,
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

impl Play {
    pub fn advice(&self, effort: Effort) -> Result<Advice, Unsolved> {
        self.advise(&Answerer::patient(self, effort), true)
    }

    /// The same if that takes only a moment, and else a provisional one.
    pub fn quick_advice(&self, effort: Effort) -> Result<Advice, Unsolved> {
        self.advise(&Answerer::quick(self, effort), true)
    }

    /// Without the choices, which are most of the work.
    #[cfg(test)]
    pub fn counsels(&self) -> Vec<Counsel> {
        self.advise(&Answerer::patient(self, Effort::default()), false).expect("nobody calls it off").creatures
    }

    fn advise(&self, answerer: &Answerer, with_choices: bool) -> Result<Advice, Unsolved> {
        // Whoever is up is taken at its prompt, so that one solve serves for it and for its choices.
        let up = self.up().filter(|&place| !self.swimmers[place].foe);
        let at_prompt = up.and_then(|place| self.peek(place));
        let in_danger: Vec<(usize, &Swimmer)> = (self.swimmers.iter().enumerate())
            .filter(|(_, swimmer)| !swimmer.foe && (swimmer.takes_turns() || swimmer.waiting()))
            .map(|(place, swimmer)| (place, at_prompt.as_ref().filter(|_| up == Some(place)).unwrap_or(swimmer)))
            .collect();
        // A rescuer's own chance is no measure of its choices: it would always do well to turn back.
        let chooser = up.zip(at_prompt.as_ref()).filter(|(_, swimmer)| with_choices && !swimmer.going_after());
        let offers = chooser.and_then(|(place, swimmer)| Offers::to(self, place, swimmer));
        let own = in_danger.iter().map(|&(place, swimmer)| Asked { place, swimmer, first: None });
        let asked: Vec<Asked> = own.chain(offers.iter().flat_map(Offers::kept_to)).collect();
        let mut answers = answerer.answer_or_estimate(&asked)?.into_iter();

        let crowds = self.crowds();
        let creatures = in_danger.into_iter().zip(&mut answers).map(|((place, swimmer), answer)| {
            let name = swimmer.name().to_owned();
            let warnings = self.warnings(swimmer, answer.as_deref().ok());
            let (sentence, outlook) = told(swimmer, answer);
            Counsel {
                id: swimmer.id,
                name,
                up: up == Some(place),
                in_a_crowd: crowds.iter().any(|crowd| crowd.places.binary_search(&place).is_ok()),
                sentence,
                warnings,
                outlook,
            }
        });
        let creatures: Vec<Counsel> = creatures.collect();
        let crowds = crowds.iter().filter_map(|crowd| CrowdOdds::of(self, crowd, &creatures)).collect();
        let Weighing { choices, best_plan } =
            offers.map(|offers| offers.weigh(answers, answerer)).transpose()?.unwrap_or_default();
        let provisional = answerer.out_of_patience();
        Ok(Advice {
            horizon: self.horizon(),
            edge: self.scene.sea.edge,
            creatures,
            crowds,
            choices,
            best_plan,
            provisional,
        })
    }

    fn warnings(&self, swimmer: &Swimmer, outlook: Option<&Outlook>) -> Vec<String> {
        let (name, state) = (swimmer.name(), &swimmer.state);
        let free = swimmer.carried_by.is_none() && swimmer.grapple.is_none();
        let impossible =
            impossible_rolls(&self.peril(swimmer)).into_iter().filter(|_| free).map(|rest| format!("{name} {rest}"));
        let odds_on = |outlook: &Outlook| outlook.drops + outlook.outcomes[Outcome::Aboard] > 1.5;
        let first_aid = match outlook.filter(|_| !state.aboard) {
            Some(outlook) if odds_on(outlook) && !state.conscious() => Some("will"),
            Some(outlook) if odds_on(outlook) => Some("may"),
            _ => None,
        };
        let first_aid = first_aid.map(|will| {
            format!("{name} {will} need first aid once {}: these odds stop there.", self.scene.sea.edge.place())
        });
        impossible.chain(first_aid).collect()
    }
}

fn told(swimmer: &Swimmer, answer: Answer) -> (String, Option<Arc<Outlook>>) {
    let name = swimmer.name();
    match answer {
        Err(Unsolved::CalledOff) => (format!("{name}: the odds are being worked out."), None),
        Err(why) => (format!("{name}: {why}"), None),
        Ok(outlook) if swimmer.state.aboard && !swimmer.waiting() => {
            let dies = percent(outlook.outcomes[Outcome::Dead]);
            (format!("{name} is {} but dying, and left alone dies {dies} of the time.", outlook.edge.place()), None)
        }
        Ok(outlook) => (outlook.sentence(name), Some(outlook)),
    }
}

impl Advice {
    /// Whose choices they are.
    pub fn chooser(&self) -> Option<&Counsel> {
        self.creatures.iter().find(|counsel| counsel.up && !self.choices.is_empty())
    }

    /// Whoever is likeliest to die, if that is at all likely.
    pub fn worst_off(&self) -> Option<&Counsel> {
        let dies = |counsel: &Counsel| counsel.outlook.as_ref().map_or(0.0, |outlook| outlook.outcomes[Outcome::Dead]);
        self.creatures
            .iter()
            .rev()
            .filter(|counsel| !counsel.in_a_crowd && dies(counsel) > 0.1)
            .max_by(|one, other| dies(one).total_cmp(&dies(other)))
    }

    pub fn assumptions(&self) -> String {
        if self.creatures.is_empty() {
            return "Nobody is in danger.".into();
        }
        let safe = (!self.choices.is_empty()).then(|| format!(" Safe is {} or afloat.", self.edge.place()));
        format!("To {}, with no further help.{}", When(self.horizon), safe.unwrap_or_default())
    }

    pub fn to_json(&self) -> Value {
        let creature = |one: &Counsel| {
            let odds = one.outlook.as_ref().map(|outlook| outlook.to_json(self.horizon));
            json!({ "id": one.id, "name": one.name, "sentence": one.sentence, "warnings": one.warnings, "odds": odds })
        };
        let choice = |Weighed { word, outcomes, at_best, games, best, .. }: &Weighed| json!({ "word": word, "outcomes": outcomes, "at_best": at_best, "games": games, "best": best });
        json!({
            "horizon": self.horizon,
            "assumptions": self.assumptions(),
            "creatures": self.creatures.iter().map(creature).collect::<Vec<_>>(),
            "chooser": self.chooser().map(|counsel| counsel.id),
            "choices": self.choices.iter().map(choice).collect::<Vec<_>>(),
        })
    }
}
