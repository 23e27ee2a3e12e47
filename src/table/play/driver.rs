//! Hands the scene to the rules' referee, and writes the log.

use super::Play;
use super::planner::Planner;
use super::swimmer::{Shown, Swimmer};
use super::witness::Witness;
use crate::dice::Cup;
use crate::rules::{Answer, Entry, Member, Referee, Rounds, Scene, Setting, State, Topic};
use crate::table::view::log::{Line, Log, Tone};
use crate::table::view::narrate::Told;

/// How many of a turn's events the players' view tells.
const DEEDS_SHOWN: usize = 3;

pub struct Driver<'a, 'e> {
    pub play: &'a mut Play,
    pub cup: &'a mut dyn Cup,
    pub planner: &'a mut Planner<'e>,
    pub log: &'a mut dyn Log,
}

impl Driver<'_, '_> {
    /// Lets the referee act, and then tells what happened.
    pub fn referee<T>(&mut self, act: impl FnOnce(&mut Referee<Swimmer, Witness>) -> T) -> T {
        let (Play { scene, swimmers, .. }, mut witness) = (&mut *self.play, Witness::default());
        let done =
            act(&mut Referee { rules: &scene.rules, sea: &scene.sea, members: swimmers, observer: &mut witness });
        witness.0.into_iter().for_each(|(place, heard)| self.hear(place, heard));
        done
    }

    /// Puts a question to the rules about one creature as it stands.
    pub fn ask<T>(&self, place: usize, question: impl FnOnce(&Setting, &State) -> T) -> T {
        let swimmer = &self.play.swimmers[place];
        question(&self.play.frame(swimmer).at(&self.play.scene), &swimmer.state)
    }

    pub fn name(&self, place: usize) -> String {
        self.play.swimmers[place].name().to_owned()
    }

    /// Puts all of a scene's creatures on deck.
    pub fn gather(&mut self, scene: &Scene) {
        self.play.swimmers = Member::all_of(scene).into_iter().map(Swimmer::new).collect();
        self.play.tracker.last_id = self.play.swimmers.last().map_or(0, |last| last.id);
    }

    pub fn enter(&mut self, place: usize, entry: Entry) {
        let round = self.play.tracker.round;
        self.play.swimmers[place].shown = Shown::default();
        self.referee(|referee| referee.enter(place, entry, round));
    }

    pub fn reach_round(&mut self, round: Rounds) {
        if round != self.play.tracker.round {
            self.close_the_round(|_| true);
            (self.play.tracker.round, self.play.tracker.drift_due) = (round, true);
        }
    }

    /// The end of the round, if it is still to come. The water moves the creatures at the places that `moves` picks.
    pub fn close_the_round(&mut self, moves: impl Fn(usize) -> bool) {
        let round = self.play.tracker.round;
        if std::mem::take(&mut self.play.tracker.drift_due) {
            self.referee(|referee| referee.end_round(round, moves));
        }
    }

    pub fn begin_turn(&mut self, place: usize, round: Rounds) {
        self.reach_round(round);
        self.play.swimmers[place].shown = Shown::default();
        self.referee(|referee| referee.begin_turn(place, round));
    }

    pub fn give(&mut self, place: usize, answer: Answer) {
        self.referee(|referee| referee.answer(place, &referee.frame(place), answer));
    }

    /// Writes a line about a creature, and lets the players see it unless it is a secret.
    pub fn tell(&mut self, place: usize, topic: Topic, told: Told) {
        let swimmer = &mut self.play.swimmers[place];
        if !told.secret {
            swimmer.shown.show(told.text.clone());
        }
        if self.log.wants(told.tone) {
            let who = Some(swimmer.name().to_owned());
            self.write(who, topic, told);
        }
    }

    /// Writes a line about the scene.
    pub fn announce(&mut self, tone: Tone, topic: Topic, text: String) {
        self.write(None, topic, Told::new(tone, text));
    }

    fn write(&mut self, who: Option<String>, topic: Topic, told: Told) {
        let (rule, Told { text, tone, kind, arithmetic, .. }) = (topic.rule(&self.play.scene.rules), told);
        self.log.push(Line {
            round: self.play.tracker.round,
            who,
            text,
            tone,
            kind,
            arithmetic,
            rule: rule.line,
            source: rule.source,
        });
    }
}

impl Shown {
    pub fn show(&mut self, deed: String) {
        if self.deeds.len() >= DEEDS_SHOWN {
            self.deeds.remove(0);
        }
        self.deeds.push(deed);
    }
}
