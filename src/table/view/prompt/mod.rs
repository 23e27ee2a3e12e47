//! The one prompt: who rolls what, the number needed, and the stakes.

mod choices;
mod stakes;

use serde::Serialize;

use super::narrate;
use crate::dice::Grade;
use crate::rules::{
    Action, Answer, Check, ColdResponse, Due, Event, Id, Named, News, Referee, Rounds, Setting, Step, named,
};
use crate::table::Deed;
use crate::table::play::Play;
use crate::table::play::choose::is_a_shield;
use crate::table::play::swimmer::Swimmer;
use crate::table::play::witness::{Heard, Witness};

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
    pub command: Deed,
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
    #[serde(skip)]
    pub check: Check,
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
    pub fn peek(&self, place: usize) -> Option<Swimmer> {
        let (mut ahead, place, heard) = self.begun(place);
        Some(ahead.swimmers.swap_remove(place)).filter(|swimmer| heard.is_empty() && swimmer.busy())
    }

    /// A copy of the creature and those tied to it, with its turn begun; its place there; and what that brought about.
    fn begun(&self, place: usize) -> (Self, usize, Vec<(usize, Heard)>) {
        let swimmer = &self.swimmers[place];
        let (mut ahead, mut witness) = (self.only(swimmer.ties().chain([swimmer.id])), Witness::default());
        let place = ahead.swimmers.partition_point(|other| other.id < swimmer.id);
        if !swimmer.busy() {
            let (rules, sea, members) = (&self.scene.rules, &self.scene.sea, &mut ahead.swimmers[..]);
            Referee { rules, sea, members, observer: &mut witness }.begin_turn(place, self.round_in_play());
        }
        witness.0.retain(|(_, heard)| !matches!(heard, Heard::News(News::TurnEnds | News::EffectEnds(_))));
        (ahead, place, witness.0)
    }

    /// Whether its prompt is a roll or a dropped item, which skipping its turn does not settle.
    pub fn awaits_player(&self, place: usize) -> bool {
        self.peek(place).is_some_and(|swimmer| swimmer.intent.must_drop || swimmer.state.step != Step::Choice)
    }

    pub fn may_stow(&self, swimmer: &Swimmer) -> bool {
        let frame = self.frame(swimmer);
        let (at, mut state, mut events) = (frame.at(&self.scene), swimmer.state, Vec::new());
        state.answer(Answer::Action(Action::Tread), &at, &mut events);
        state.answer(Answer::Grade(Grade::Pass), &at, &mut events);
        events.contains(&Event::HandFree)
    }

    pub fn prompt(&self) -> Option<Prompt> {
        let (ahead, place, heard) = self.begun(self.up()?);
        let (swimmer, frame) = (&ahead.swimmers[place], ahead.frame(&ahead.swimmers[place]));
        let view = View { play: self, swimmer, at: frame.at(&self.scene) };
        let mut prompt = match ahead.due(swimmer) {
            _ if swimmer.intent.must_drop => view.drop(),
            _ if !heard.is_empty() => view.passing(&heard, place, &ahead),
            Due::Nothing => view.passing(&heard, place, &ahead),
            Due::Action => {
                let mut prompt = view.action();
                if swimmer.state.rope.is_some() && view.at.hauled(&swimmer.state) {
                    prompt.notes.push(format!("Being hauled in. To dive or swim off, type: slack {}", prompt.name));
                }
                prompt
            }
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
        let weapons = swimmer.in_hand().iter().filter(|item| may_stow && !is_a_shield(item));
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

    /// `heard` has places in `ahead`, where this creature's is `place`.
    fn passing(&self, heard: &[(usize, Heard)], place: usize, ahead: &Play) -> Prompt {
        let phrase = |(whose, heard): &(usize, Heard)| {
            let text = match heard {
                Heard::Event { event, .. } if *whose == place => self.deeds(&[*event])?,
                Heard::Event { .. } | Heard::News(News::GoesAfter(_)) => return None,
                Heard::News(news) => narrate::news(news, ahead)?.1.text,
            };
            Some(if *whose == place { text } else { format!("{} {text}", ahead.swimmers[*whose].name()) })
        };
        let happens = heard.iter().filter_map(phrase).reduce(|one, next| format!("{one}; {next}"));
        let title = match self
            .play
            .swimmer(Some(self.swimmer.id))
            .and_then(|now| Some((now, self.play.swimmer(now.friend)?)))
        {
            Some((now, friend)) if now.waiting() => format!("goes after {}", friend.name()),
            _ if !self.swimmer.state.conscious() => "unconscious".into(),
            _ if self.swimmer.busy() => "first".into(),
            _ => "no action".into(),
        };
        self.prompt(Asks::Continue, title, happens.unwrap_or_else(|| "the turn passes".into()))
    }

    fn drop(&self) -> Prompt {
        let choice = |(index, item): (usize, &String)| Choice {
            word: format!("drop {item}"),
            label: item.clone(),
            detail: String::new(),
            planned: index == 0,
            command: Deed::Drop { item: item.clone() },
            action: None,
        };
        let choices = self.swimmer.held.iter().enumerate().map(choice).collect();
        Prompt { choices, ..self.prompt(Asks::Drop, "loses one held item".into(), "and chooses which".into()) }
    }
}
