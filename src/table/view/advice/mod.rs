//! Live advice, for the Dungeon Master alone: each creature's odds from where it is, and those of each choice on offer.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

pub use super::crowd::CrowdOdds;
use super::prompt::Choice;
use super::rescues::GAMES;
use crate::odds::{
    Chances, Detail, Effort, Outlook, Question, Situation, Unsolved, answer_all, impossible_rolls, margin, percent,
};
use crate::rules::{Action, Adjustment, Id, Outcome, Plan, Rounds, Sea, Ship, Support, When};
use crate::table::play::Play;
use crate::table::play::swimmer::Swimmer;

type First = Option<(Action, Plan)>;
type Answer = Result<Arc<Outlook>, Unsolved>;

pub struct Advice {
    /// The last round that the odds look to.
    pub horizon: Rounds,
    /// Whoever is still in danger, foes apart.
    pub creatures: Vec<Counsel>,
    pub crowds: Vec<CrowdOdds>,
    /// Empty unless the prompt offers actions.
    pub choices: Vec<Weighed>,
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

pub struct Weighed {
    pub word: String,
    pub label: String,
    pub outcomes: Chances,
    /// How many games were played, if it was not solved.
    pub games: Option<u32>,
    /// None is better, and some other is worse.
    pub best: bool,
}

impl Play {
    pub fn advice(&self, effort: Effort) -> Result<Advice, Unsolved> {
        // Whoever is up is taken at its prompt, so that one solve serves for it and for its choices.
        let up = self.up().filter(|&place| !self.swimmers[place].foe);
        let at_prompt = up.and_then(|place| self.peek(place));
        let in_danger: Vec<(usize, &Swimmer)> = (self.swimmers.iter().enumerate())
            .filter(|(_, swimmer)| !swimmer.foe && (swimmer.takes_turns() || swimmer.waiting()))
            .map(|(place, swimmer)| (place, at_prompt.as_ref().filter(|_| up == Some(place)).unwrap_or(swimmer)))
            .collect();
        let offers = self.prompt().filter(|_| at_prompt.is_some()).into_iter().flat_map(|prompt| prompt.choices);
        let offers: Vec<(Choice, Action, Plan)> = offers
            .filter_map(|choice| Some((choice.action?, choice)))
            .zip(at_prompt.iter().cycle())
            .map(|((action, choice), swimmer)| (choice, action, self.keeping_at(action, swimmer)))
            .collect();

        // Each question is one creature's place, and perhaps a choice that it makes first.
        let own = in_danger.iter().map(|&(place, swimmer)| (place, swimmer, None));
        let choosing = up.zip(at_prompt.as_ref()).into_iter().cycle().zip(&offers);
        let asked: Vec<_> =
            own.chain(choosing.map(|((place, swimmer), offer)| (place, swimmer, Some((offer.1, offer.2))))).collect();
        let mut answers = self.answer(&asked, effort)?.into_iter();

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
        let weighed = offers.into_iter().zip(answers).filter_map(|((choice, ..), answer)| {
            let Outlook { outcomes, games, .. } = *answer.ok()?;
            Some(Weighed { word: choice.word, label: choice.label, outcomes, games, best: false })
        });
        Ok(Advice { horizon: self.horizon(), creatures, crowds, choices: starred(weighed.collect()) })
    }

    /// The solver takes a creature alone, with help that stays as it is. Anything else is played.
    fn is_played(&self, place: usize) -> bool {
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

    fn answer(&self, asked: &[(usize, &Swimmer, First)], effort: Effort) -> Result<Vec<Answer>, Unsolved> {
        let question = |&(_, swimmer, first): &(usize, &Swimmer, Option<(Action, Plan)>)| match first {
            Some((action, plan)) => {
                Question { situation: Situation { plan, ..self.situation(swimmer) }, first: Some(action) }
            }
            None => self.peril(swimmer).into(),
        };
        let questions: Vec<Question> = asked.iter().filter(|one| !self.is_played(one.0)).map(question).collect();
        let (mut solved, mut played) = (answer_all(&questions, Detail::Outline, effort), FxHashMap::default());
        let mut answers = Vec::new();
        for &(place, _, first) in asked {
            let answer = if self.is_played(place) {
                if !played.contains_key(&(place, first)) {
                    played.extend(
                        self.play_on(place, first, effort).into_iter().map(|(place, answer)| ((place, first), answer)),
                    );
                }
                played.remove(&(place, first))
            } else {
                solved.next()
            };
            answers.push(answer.filter(|answer| *answer != Err(Unsolved::CalledOff)).ok_or(Unsolved::CalledOff)?);
        }
        Ok(answers)
    }

    /// The odds of this creature and of all who are tied to it, by their places.
    fn play_on(&self, place: usize, first: Option<(Action, Plan)>, effort: Effort) -> Vec<(usize, Answer)> {
        let circle = self.company().circle(place);
        let played =
            self.only(circle.iter().map(|&place| self.swimmers[place].id)).position(effort).and_then(|mut position| {
                position.first =
                    first.map(|(action, plan)| (circle.partition_point(|&other| other < place), action, plan));
                position.play(GAMES, effort)
            });
        let outlook = |place: usize, odds| {
            let swimmer = &self.swimmers[place];
            let mut outlook = Outlook::played(&self.peril(swimmer), odds, GAMES, Detail::Outline);
            outlook.slips_away |= swimmer.grapple.is_some_and(|grapple| grapple.holder.is_some());
            outlook
        };
        match played {
            Ok(played) => circle
                .into_iter()
                .zip(played.fates)
                .map(|(place, fate)| (place, Ok(outlook(place, fate.odds).into())))
                .collect(),
            Err(why) => circle.into_iter().map(|place| (place, Err(why.clone()))).collect(),
        }
    }

    /// The odds stop at the rail, so a creature dying on deck is put on flotsam in harmless water, which plays alike.
    fn peril(&self, swimmer: &Swimmer) -> Situation {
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
        let first_aid =
            first_aid.map(|will| format!("{name} {will} need first aid on deck: these odds stop at the rail."));
        impossible.chain(first_aid).collect()
    }
}

fn told(swimmer: &Swimmer, answer: Answer) -> (String, Option<Arc<Outlook>>) {
    let name = swimmer.name();
    match answer {
        Err(why) => (format!("{name}: {why}"), None),
        Ok(outlook) if swimmer.state.aboard && !swimmer.waiting() => {
            let dies = percent(outlook.outcomes[Outcome::Dead]);
            (format!("{name} is dying on deck, and left alone dies {dies} of the time."), None)
        }
        Ok(outlook) => (outlook.sentence(name), Some(outlook)),
    }
}

/// Played figures that lie within their margin of each other count as equal.
fn starred(mut choices: Vec<Weighed>) -> Vec<Weighed> {
    let slack = choices.iter().find_map(|choice| choice.games).map_or(0, |games| (margin(games) * 1000.0) as u32);
    let ranks: Vec<[u32; 2]> = choices.iter().map(|choice| choice.outcomes.rank()).collect();
    let beats = |one: &[u32; 2], other: &[u32; 2]| {
        one[0] > other[0] + slack || (one[0] >= other[0] && one[1] > other[1] + slack)
    };
    let beaten: Vec<bool> = ranks.iter().map(|rank| ranks.iter().any(|other| beats(other, rank))).collect();
    for (choice, &lost) in choices.iter_mut().zip(&beaten) {
        choice.best = !lost && beaten.contains(&true);
    }
    choices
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
        let safe = if self.choices.is_empty() { "" } else { " Safe is aboard or afloat." };
        format!("To {}, with no further help.{safe}", When(self.horizon))
    }

    pub fn to_json(&self) -> Value {
        let creature = |one: &Counsel| {
            let odds = one.outlook.as_ref().map(|outlook| outlook.to_json(self.horizon));
            json!({ "id": one.id, "name": one.name, "sentence": one.sentence, "warnings": one.warnings, "odds": odds })
        };
        let choice =
            |one: &Weighed| json!({ "word": one.word, "outcomes": one.outcomes, "games": one.games, "best": one.best });
        json!({
            "horizon": self.horizon,
            "assumptions": self.assumptions(),
            "creatures": self.creatures.iter().map(creature).collect::<Vec<_>>(),
            "chooser": self.chooser().map(|counsel| counsel.id),
            "choices": self.choices.iter().map(choice).collect::<Vec<_>>(),
        })
    }
}
