//! Drives the rules for one creature at a time, and keeps all that sits beside its state.

use super::Play;
use super::planner::Planner;
use super::swimmer::{Intent, Lost, Shown, Swimmer};
use crate::dice::Cup;
use crate::rules::{Creature, Entry, Event, Loss, Moment, Named, Rounds, Setting, State, Step, Topic};
use crate::table::view::log::{Line, Log, Tone};
use crate::table::view::narrate::{self, Told};

/// How many of a turn's events the players' view tells.
const DEEDS_SHOWN: usize = 3;

pub struct Driver<'a, 'e> {
    pub play: &'a mut Play,
    pub cup: &'a mut dyn Cup,
    pub planner: &'a mut Planner<'e>,
    pub log: &'a mut dyn Log,
}

impl Driver<'_, '_> {
    /// Puts a creature on deck, and returns its place.
    pub fn join(&mut self, creature: &Creature) -> usize {
        self.play.tracker.last_id += 1;
        let swimmer = Swimmer { round: self.play.tracker.round, ..Swimmer::new(self.play.tracker.last_id, creature) };
        self.play.swimmers.push(swimmer);
        self.play.swimmers.len() - 1
    }

    pub fn enter(&mut self, place: usize, entry: Entry) {
        let swimmer = &mut self.play.swimmers[place];
        swimmer.round = self.play.tracker.round;
        swimmer.turns += 1;
        swimmer.shown = Shown::default();
        self.drive(place, |state, at, events| state.enter(entry, at, events));
    }

    pub fn reach_round(&mut self, round: Rounds) {
        if round == self.play.tracker.round {
            return;
        }
        self.move_the_water(|_| true);
        // Magic on those who take no turns wears off by the round.
        for place in 0..self.play.swimmers.len() {
            let swimmer = &self.play.swimmers[place];
            if !swimmer.takes_turns() && swimmer.round < self.play.tracker.round {
                self.age_magic(place);
            }
        }
        (self.play.tracker.round, self.play.tracker.drift_due) = (round, true);
    }

    /// The end of the round, if it is still to come, for the creatures at the places that `moves` picks.
    pub fn move_the_water(&mut self, moves: impl Fn(usize) -> bool) {
        let (round, sea) = (self.play.tracker.round, self.play.scene.sea);
        if !std::mem::take(&mut self.play.tracker.drift_due) || sea.drift + sea.current == 0 {
            return;
        }
        for place in (0..self.play.swimmers.len()).filter(|&place| moves(place)) {
            let swimmer = &self.play.swimmers[place];
            // Whoever is carried moves with its carrier.
            if swimmer.carried_by.is_none() {
                let moment = Moment::of(&self.play.scene.rules, &sea, swimmer.creature.plan, round, swimmer.wet);
                self.drive(place, |state, at, events| state.end_round(&Setting { moment, ..*at }, events));
            }
        }
    }

    pub fn begin_turn(&mut self, place: usize, round: Rounds) {
        self.reach_round(round);
        let swimmer = &mut self.play.swimmers[place];
        swimmer.count_turn(round);
        swimmer.shown = Shown::default();
        self.drive(place, |state, at, events| state.begin_turn(at, events));
        if !self.play.swimmers[place].in_turn() {
            self.end_turn(place);
        }
    }

    /// Moves one creature's state, then tells what happened and keeps its gear and company in step.
    pub fn drive(&mut self, place: usize, moves: impl FnOnce(&mut State, &Setting, &mut Vec<Event>)) {
        let frame = self.play.frame(&self.play.swimmers[place]);
        let at = frame.at(&self.play.scene);
        let swimmer = &mut self.play.swimmers[place];
        let (before, was_in_turn, mut events) = (swimmer.state, swimmer.in_turn(), Vec::new());
        moves(&mut swimmer.state, &at, &mut events);
        swimmer.hit_points.follow(&swimmer.state, &at);
        if before.step != Step::Rest && before.step != swimmer.state.step {
            swimmer.intent.adjustment = Default::default();
        }
        let doffing = |event: &Event| matches!(event, Event::Doffs { .. } | Event::Fumbles | Event::ArmorOff);
        let drag = if events.iter().any(doffing) { before.armor } else { at.drag(&before) };
        let limp = !before.conscious();
        let topic = |event| Topic::of_event(event, drag, limp).in_water(&before, &at);
        for (event, topic) in events.into_iter().map(|event| (event, topic(event))).collect::<Vec<_>>() {
            self.witness(place, event, topic);
        }
        self.keep_company(place, &before);
        if was_in_turn && !self.play.swimmers[place].in_turn() {
            self.end_turn(place);
        }
    }

    fn witness(&mut self, place: usize, event: Event, topic: Topic) {
        let swimmer = &mut self.play.swimmers[place];
        match event {
            Event::HandFree => {
                let stowed =
                    swimmer.intent.stow.take().and_then(|item| swimmer.held.iter().position(|held| *held == item));
                if let Some(item) = stowed.map(|index| swimmer.held.remove(index)) {
                    self.tell(place, topic, Told::new(Tone::Plain, format!("stows the {item}")));
                }
            }
            Event::Loses(Loss::One) if swimmer.held.len() > 1 && !swimmer.auto => swimmer.intent.must_drop = true,
            Event::Loses(Loss::One) => self.lose(place, 0..1, topic),
            Event::Loses(_) => self.lose(place, 0..usize::MAX, topic),
            _ => {
                if let (Event::ArmorOff, Topic::Doff(armor)) = (event, topic) {
                    let (item, depth) = (format!("{} armor", armor.name()), swimmer.state.depth);
                    swimmer.lost.push(Lost { item, round: self.play.tracker.round, depth });
                }
                let frame = self.play.frame(&self.play.swimmers[place]);
                if let Some(told) =
                    narrate::event(event, self.play.swimmers[place].state.depth, &frame.at(&self.play.scene))
                {
                    self.tell(place, topic, told);
                }
            }
        }
    }

    pub fn lose(&mut self, place: usize, which: std::ops::Range<usize>, topic: Topic) {
        let swimmer = &mut self.play.swimmers[place];
        let items: Vec<String> = swimmer.held.drain(which.start..which.end.min(swimmer.held.len())).collect();
        swimmer.intent.must_drop = false;
        if items.is_empty() {
            return;
        }
        let told = narrate::loss(&items, swimmer.state.aboard);
        if !swimmer.state.aboard {
            let (round, depth) = (self.play.tracker.round, swimmer.state.depth);
            swimmer.lost.extend(items.into_iter().map(|item| Lost { item, round, depth }));
        }
        self.tell(place, topic, told);
    }

    fn end_turn(&mut self, place: usize) {
        let swimmer = &mut self.play.swimmers[place];
        swimmer.intent = Intent { must_drop: swimmer.intent.must_drop, ..Intent::default() };
        self.play.tracker.called = self.play.tracker.called.filter(|&called| called != swimmer.id);
        self.age_magic(place);
    }

    fn age_magic(&mut self, place: usize) {
        let effects = &mut self.play.swimmers[place].effects;
        effects.iter_mut().for_each(|effect| effect.left = effect.left.map(|left| left.saturating_sub(1)));
        for effect in effects.extract_if(.., |effect| effect.left == Some(0)).collect::<Vec<_>>() {
            self.tell(
                place,
                Topic::Magic,
                Told::new(Tone::Bad, format!("is no longer under {}", effect.name)).secret(),
            );
        }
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
        let (rule, Told { text, tone, arithmetic, .. }) = (topic.rule(&self.play.scene.rules), told);
        self.log.push(Line {
            round: self.play.tracker.round,
            who,
            text,
            tone,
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
