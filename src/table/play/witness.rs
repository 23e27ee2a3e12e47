//! Hears what the referee does, tells it, and keeps each creature's gear in step.

use super::driver::Driver;
use super::swimmer::{Intent, Lost, Swimmer};
use crate::rules::{Event, Loss, Named, News, Observer, Setting, State, Stuck, Topic};
use crate::table::view::log::Tone;
use crate::table::view::narrate::{self, Told};

pub enum Heard {
    Event { event: Event, topic: Topic, told: Option<Told>, shaped: bool },
    News(News),
}

/// All that one call to the referee brought about, with the place of each creature.
#[derive(Default)]
pub struct Witness(pub Vec<(usize, Heard)>);

impl Observer for Witness {
    fn event(&mut self, place: usize, event: Event, before: &State, at: &Setting) {
        let doffing = matches!(event, Event::Doffs { .. } | Event::Fumbles | Event::ArmorOff);
        let drag = if doffing { before.armor } else { at.drag(before) };
        let topic = Topic::of_event(event, drag, !before.conscious()).in_water(before, at);
        self.0
            .push((place, Heard::Event { event, topic, told: narrate::event(event, before.depth, at), shaped: false }));
    }

    fn news(&mut self, place: usize, news: News) {
        // What befell it before its shape ended did not touch its gear, but for dropping it all on going down.
        if matches!(news, News::ShapeEnds(_)) {
            for (_, heard) in self.0.iter_mut().filter(|(whose, _)| *whose == place) {
                if let Heard::Event { event, shaped, .. } = heard {
                    *shaped = *event != Event::Loses(Loss::Unconscious);
                }
            }
        }
        self.0.push((place, Heard::News(news)));
    }
}

impl Driver<'_, '_> {
    pub(super) fn hear(&mut self, place: usize, heard: Heard) {
        let hidden = |id| self.play.swimmer(id).is_some_and(|other| other.hidden);
        let swimmer = &self.play.swimmers[place];
        let secret_partner = hidden(swimmer.carrying.or(swimmer.carried_by));
        match heard {
            Heard::News(News::TurnEnds) => {
                let swimmer = &mut self.play.swimmers[place];
                swimmer.intent = Intent { must_drop: swimmer.intent.must_drop, ..Intent::default() };
                self.play.tracker.called = self.play.tracker.called.filter(|&called| called != swimmer.id);
            }
            Heard::News(news) => {
                if let Some((topic, told)) = narrate::news(&news, self.play) {
                    self.tell(place, topic, told);
                }
            }
            Heard::Event { event: Event::Carried | Event::Stuck(Stuck::Carrying), topic, told: Some(told), .. }
                if secret_partner =>
            {
                self.tell(place, topic, told.secret());
            }
            Heard::Event { event, topic, told, shaped } => {
                if !shaped && swimmer.shape.is_none() {
                    self.mind_the_gear(place, event, topic);
                }
                told.into_iter().for_each(|told| self.tell(place, topic, told));
            }
        }
    }

    fn mind_the_gear(&mut self, place: usize, event: Event, topic: Topic) {
        let swimmer = &mut self.play.swimmers[place];
        match (event, topic) {
            (Event::HandFree, _) => {
                let stowed =
                    swimmer.intent.stow.take().and_then(|item| swimmer.held.iter().position(|held| *held == item));
                if let Some(item) = stowed.map(|index| swimmer.held.remove(index)) {
                    self.tell(place, topic, Told::new(Tone::Plain, format!("stows the {item}")));
                }
            }
            (Event::Loses(Loss::One), _) if swimmer.held.len() > 1 && !swimmer.auto => swimmer.intent.must_drop = true,
            (Event::Loses(Loss::One), _) => self.lose(place, 0..1, topic),
            (Event::Loses(_), _) => self.lose(place, 0..usize::MAX, topic),
            (Event::ArmorOff, Topic::Doff(armor)) => {
                swimmer.give_to_the_sea(format!("{} armor", armor.name()), self.play.tracker.round);
            }
            _ => {}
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
            items.into_iter().for_each(|item| swimmer.give_to_the_sea(item, self.play.tracker.round));
        }
        self.tell(place, topic, told);
    }
}

impl Swimmer {
    fn give_to_the_sea(&mut self, item: String, round: u32) {
        self.lost.push(Lost { item, round, depth: self.state.depth, rests: None });
    }
}
