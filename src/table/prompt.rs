//! The one prompt: who rolls what, the number needed, and the stakes.
//!
//! The stakes are found by trying each answer on a copy of the state, so no rule is restated here.

use serde::Serialize;
use serde_json::{Value, json};

use super::narrate;
use super::play::Play;
use super::swimmer::{Id, Swimmer};
use crate::dice::{Edge, Grade};
use crate::rules::{
    Action, Answer, Armor, Check, ColdResponse, Due, Event, Loss, Named, Rounds, Setting, Ship, State, Step, Test,
    named,
};

named! {
    pub enum Asks {
        Action = "action",
        Check = "check",
        Damage = "damage",
        Distance = "distance",
        Drop = "drop",
        /// The turn starts with something that needs no answer.
        Continue = "continue",
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Choice {
    /// What to type for it.
    pub word: String,
    pub label: String,
    pub detail: String,
    /// What `next` would choose.
    pub planned: bool,
    pub command: Value,
    #[serde(skip)]
    pub action: Option<Action>,
}

#[derive(Clone, Debug, Serialize)]
pub struct RollDue {
    pub dc: i32,
    pub bonus: i32,
    pub edge: &'static str,
    /// The lowest face that passes, bonus dice apart.
    pub needs: Option<u8>,
    /// Whether it passes, if it cannot go either way.
    pub foregone: Option<bool>,
    pub bonus_dice: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Prompt {
    pub who: Id,
    pub name: String,
    pub round: Rounds,
    pub kind: Asks,
    /// The whole prompt in a sentence or two.
    pub text: String,
    pub title: String,
    pub detail: String,
    pub success: Option<String>,
    pub failure: Option<String>,
    pub notes: Vec<String>,
    /// What a typed number means: "total" or "die".
    pub wants: Option<&'static str>,
    pub roll: Option<RollDue>,
    pub choices: Vec<Choice>,
    /// Weapons that it may say it will stow.
    pub stowable: Vec<String>,
}

impl Play {
    /// The creature as it will be once its turn has begun. `None` if something happens before any question.
    pub(super) fn peek(&self, place: usize) -> Option<Swimmer> {
        let (swimmer, events) = self.begun(place);
        (events.is_empty() && swimmer.busy()).then_some(swimmer)
    }

    fn begun(&self, place: usize) -> (Swimmer, Vec<Event>) {
        let (mut swimmer, mut events) = (self.swimmers[place].clone(), Vec::new());
        if !swimmer.busy() {
            swimmer.count_turn(self.round_in_play());
            let frame = self.frame(&swimmer);
            swimmer.state.begin_turn(&frame.at(&self.scene), &mut events);
        }
        (swimmer, events)
    }

    /// Whether its prompt is a roll or a dropped item, which skipping its turn does not settle.
    pub(super) fn awaits_player(&self, place: usize) -> bool {
        self.peek(place).is_some_and(|swimmer| swimmer.intent.must_drop || swimmer.state.step != Step::Choice)
    }

    pub(super) fn may_stow(&self, swimmer: &Swimmer) -> bool {
        let frame = self.frame(swimmer);
        let (at, mut state, mut events) = (frame.at(&self.scene), swimmer.state, Vec::new());
        state.answer(Answer::Action(Action::Tread), &at, &mut events);
        state.answer(Answer::Grade(Grade::Pass), &at, &mut events);
        events.contains(&Event::HandFree)
    }

    pub fn prompt(&self) -> Option<Prompt> {
        let (swimmer, events) = self.begun(self.up()?);
        let frame = self.frame(&swimmer);
        let view = View { play: self, swimmer: &swimmer, at: frame.at(&self.scene) };
        let mut prompt = match self.due(&swimmer) {
            _ if swimmer.intent.must_drop => view.drop(),
            _ if !events.is_empty() => view.passing(&events),
            Due::Nothing => view.passing(&events),
            Due::Action => view.action(),
            Due::Check(check) => view.check(&check, swimmer.state),
            Due::Damage(damage) => {
                let mut prompt = view.total(Asks::Damage, narrate::damage(&damage), damage.dice);
                if damage.response != ColdResponse::Normal {
                    prompt
                        .notes
                        .push(format!("Type it as rolled: the program allows for being {}.", damage.response.name()));
                }
                prompt
            }
            Due::Distance(dice) => view.total(Asks::Distance, format!("{dice} ft from the ship"), dice),
        };
        let stakes = [("Success", &prompt.success), ("Failure", &prompt.failure)];
        let stakes: String =
            stakes.iter().filter_map(|(side, what)| Some(format!(" {side}: {}.", what.as_ref()?))).collect();
        prompt.text = format!("{}: {}, {}.{stakes}", prompt.name, prompt.title, prompt.detail);
        Some(prompt)
    }
}

struct View<'a> {
    play: &'a Play,
    swimmer: &'a Swimmer,
    at: Setting<'a>,
}

impl View<'_> {
    fn prompt(&self, kind: Asks, title: String, detail: String) -> Prompt {
        let swimmer = self.swimmer;
        let may_stow = !swimmer.intent.must_drop && swimmer.intent.stow.is_none() && self.play.may_stow(swimmer);
        let weapons = swimmer.held.iter().filter(|item| may_stow && !item.to_lowercase().contains("shield"));
        Prompt {
            who: swimmer.id,
            name: swimmer.name().to_owned(),
            round: swimmer.round,
            kind,
            text: String::new(),
            title,
            detail,
            success: None,
            failure: None,
            notes: swimmer.intent.stow.iter().map(|item| format!("Will stow the {item} on a success.")).collect(),
            wants: None,
            roll: None,
            choices: Vec::new(),
            stowable: weapons.cloned().collect(),
        }
    }

    fn total(&self, kind: Asks, title: String, dice: crate::dice::Dice) -> Prompt {
        Prompt {
            wants: Some("total"),
            ..self.prompt(kind, title, format!("from {} to {}", dice.lowest(), dice.highest()))
        }
    }

    fn passing(&self, events: &[Event]) -> Prompt {
        let happens = self.deeds(events).unwrap_or_else(|| "the turn passes".into());
        let condition = if self.swimmer.state.conscious() { "no action" } else { "unconscious" };
        self.prompt(Asks::Continue, condition.into(), happens)
    }

    fn drop(&self) -> Prompt {
        let choice = |(index, item): (usize, &String)| Choice {
            word: format!("drop {item}"),
            label: item.clone(),
            detail: String::new(),
            planned: index == 0,
            command: json!({ "do": "drop", "item": item }),
            action: None,
        };
        let choices = self.swimmer.held.iter().enumerate().map(choice).collect();
        Prompt { choices, ..self.prompt(Asks::Drop, "loses one held item".into(), "and chooses which".into()) }
    }

    /// These events in a phrase, without the ticking of clocks that comes whatever is rolled.
    fn deeds(&self, events: &[Event]) -> Option<String> {
        let held = &self.swimmer.held;
        let phrase = |&event: &Event| match event {
            Event::Drifts { .. } | Event::HoldsBreath { .. } | Event::Breathes => None,
            Event::Loses(_) if held.is_empty() => None,
            Event::Loses(Loss::One) if held.len() > 1 => Some("loses one held item".to_owned()),
            Event::Loses(Loss::Limp) => None,
            Event::Loses(_) => Some(narrate::loss(held, false).text),
            _ => narrate::event(event, self.swimmer.state.depth, &self.at).map(|told| told.text),
        };
        let phrases: Vec<String> = events.iter().filter_map(phrase).collect();
        (!phrases.is_empty()).then(|| phrases.join("; "))
    }

    /// What comes of an answer, and the state that it leaves.
    fn tried(&self, mut state: State, answer: Answer) -> (Option<String>, State) {
        let mut events = Vec::new();
        state.answer(answer, &self.at, &mut events);
        (self.deeds(&events), state)
    }

    fn stake(&self, check: &Check, state: State, grade: Grade) -> Option<String> {
        let (deeds, after) = self.tried(state, Answer::Grade(grade));
        let next = match after.due(&self.at) {
            Due::Damage(damage) => Some(format!("takes {}", narrate::damage(&damage))),
            Due::Check(next) if matches!(next.test, Test::Wake | Test::Climb) => {
                Some(format!("then {}", narrate::check(&next)))
            }
            _ if matches!(check.test, Test::Fall | Test::Cold) => Some("no damage".to_owned()),
            _ => None,
        };
        // Halving the time is all that this check decides.
        let deeds =
            deeds.map(|deeds| if check.test == Test::QuickDoff { deeds.split(';').take(1).collect() } else { deeds });
        [deeds, next].into_iter().flatten().reduce(|deeds, next| format!("{deeds}; {next}"))
    }

    fn check(&self, check: &Check, state: State) -> Prompt {
        let d20 = &check.d20;
        let mut prompt = self.prompt(Asks::Check, narrate::check(check), needs(check));
        (prompt.success, prompt.failure) =
            (self.stake(check, state, Grade::Pass), self.stake(check, state, Grade::Fail));
        prompt.notes.extend(reminders(check));
        prompt.wants = Some(if d20.naturals { "die" } else { "total" });
        prompt.roll = Some(RollDue {
            dc: d20.dc,
            bonus: check.own_bonus(),
            edge: super::record::edge::name(d20.edge),
            needs: d20.needs(),
            foregone: d20.foregone().map(Grade::passed),
            bonus_dice: d20.dice.lowest() > 0,
        });
        prompt
    }

    /// It leads with the planned action and its check, so that a player who keeps to the plan just rolls.
    fn action(&self) -> Prompt {
        let state = self.swimmer.state;
        let planned = self.swimmer.creature.plan.action(&state, &self.at);
        let offer = |(word, label, action)| self.choice(word, label, action, planned);
        let choices: Vec<Choice> = self.actions(planned).into_iter().map(offer).collect();
        let Some((choice, action)) = choices.iter().find(|choice| choice.planned).zip(planned) else {
            let detail = "swim or doff, whichever gives the better odds".into();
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
            Due::Check(check) if !check.test.roll().is_save() => Some((check, state)),
            _ => None,
        }
    }

    fn actions(&self, planned: Option<Action>) -> Vec<(String, String, Action)> {
        let (state, at) = (&self.swimmer.state, &self.at);
        let (ship, mobile) = (at.sea.ship != Ship::None, at.stuck(state).is_none());
        let dive = match planned {
            Some(dive @ Action::Dive { .. }) => dive,
            _ => Action::Dive { to: at.sea.floor(), ballast: state.ballast },
        };
        let weighted = Action::Dive { to: at.sea.floor(), ballast: Armor::Heavy };
        let ballast_helps = matches!(dive, Action::Dive { ballast, .. } if at.descent(state, ballast) < at.descent(state, Armor::Heavy));
        let offers = [
            (true, "swim", if state.depth > 0 { "Swim up" } else { "Swim" }, Action::SWIM),
            (true, "tread", "Tread", Action::Tread),
            (at.can_doff(state), "doff", "Doff", Action::Doff),
            (state.depth < at.sea.floor(), "dive", "Dive", dive),
            (state.depth == 0 && ballast_helps, "dive heavy", "Ballast", weighted),
            (
                ship && mobile && at.can_dash(state) && state.distance > at.pace(state, false),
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
            let down = Action::Dive { to: there.depth, ballast: here.ballast };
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
        let command = match action {
            Action::Swim { dash } => json!({ "do": "act", "action": "swim", "dash": dash }),
            Action::Dive { to, ballast } => {
                json!({ "do": "act", "action": "dive", "to": limited(to), "ballast": ballast })
            }
            Action::Along { to: u32::MAX, .. } => json!({ "do": "act", "action": "away" }),
            Action::Along { to, .. } => json!({ "do": "act", "action": "along", "to": to }),
            Action::Tread | Action::Doff => json!({ "do": "act", "action": word }),
        };
        Choice { word, label, detail, planned: planned == Some(action), command, action: Some(action) }
    }
}

fn needs(check: &Check) -> String {
    let bonus = check.own_bonus();
    match (check.d20.foregone(), check.d20.needs()) {
        (Some(Grade::Pass), _) => format!("which cannot fail at {bonus:+}"),
        (Some(_), _) => format!("which cannot succeed at {bonus:+}"),
        (None, Some(face)) if bonus == 0 && check.d20.naturals => format!("needs {face} on the die"),
        (None, Some(face)) => format!("needs {face} on the die at {bonus:+}"),
        (None, None) => format!("needs the bonus dice at {bonus:+}"),
    }
}

/// What the player applies, and what the program adds.
fn reminders(check: &Check) -> impl Iterator<Item = String> {
    let d20 = check.d20;
    let dice: Vec<String> = d20.dice.sides().map(|sides| format!("a d{sides}")).collect();
    let adds = narrate::adds(check);
    [
        (d20.edge == Edge::Advantage, "Advantage: keep the higher die.".to_owned()),
        (d20.edge == Edge::Disadvantage, "Disadvantage: keep the lower die.".to_owned()),
        (d20.lucky, "Lucky: reroll one 1.".to_owned()),
        (d20.reliable, "Reliable Talent: a die below 10 counts as 10.".to_owned()),
        (!dice.is_empty() && !d20.naturals, format!("Add {} to the total.", narrate::listed(&dice))),
        (!dice.is_empty() && d20.naturals, format!("Type the die, then + and the roll of {}.", narrate::listed(&dice))),
        (!adds.is_empty(), format!("The program adds{adds}.")),
    ]
    .into_iter()
    .filter_map(|(applies, note)| applies.then_some(note))
}
