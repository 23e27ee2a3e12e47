//! One game, from a position to its end.

use std::convert::Infallible;

use super::Position;
use super::tally::Tally;
use crate::dice::Dice;
use crate::rules::{Action, Answer, Due, Member, Moment, News, Observer, Plan, Reason, Referee, Rounds, State, Step};

/// Numbers for the rolls that are not a `Test`.
const DAMAGE_ROLL: u64 = 100;
const DISTANCE_ROLL: u64 = 200;

/// The dice of one roll: SplitMix64, started from all that tells this roll from any other.
struct Throw(u64);

impl Throw {
    fn of(game: u32, member: &Member, roll: u64) -> Self {
        let mut whose = Self(u64::from(game) << 32 | u64::from(member.id));
        Self(whose.next() ^ (u64::from(member.turns) << 16 | roll))
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    fn die(&mut self, sides: u8) -> u8 {
        1 + (((self.next() >> 32) * u64::from(sides)) >> 32) as u8
    }

    fn total(&mut self, dice: Dice) -> u32 {
        dice.total((0..dice.count).map(|_| u32::from(self.die(dice.sides))).sum())
    }
}

/// All that a game has to hear: whether a rescuer turned back for that reason.
struct RopeTooShort(bool);

impl Observer for RopeTooShort {
    fn news(&mut self, _: usize, news: News) {
        self.0 |= matches!(news, News::TurnsBack(Reason::RopeTooShort));
    }
}

pub struct Game<'a> {
    position: &'a Position,
    number: u32,
    referee: Referee<'a, Member, RopeTooShort>,
    tally: &'a mut Tally,
    first: Option<(usize, Action, Plan)>,
    called: Option<usize>,
    rolls: u32,
}

impl Game<'_> {
    /// Returns whether any die was rolled.
    pub fn play(position: &Position, number: u32, members: &mut [Member], tally: &mut Tally) -> bool {
        let referee =
            Referee { rules: &position.rules, sea: &position.sea, members, observer: &mut RopeTooShort(false) };
        let mut game =
            Game { position, number, referee, tally, first: position.first, called: position.called, rolls: 0 };
        game.play_out();
        game.tally.end_game(game.referee.members, game.referee.observer.0);
        game.rolls > 0
    }

    fn play_out(&mut self) {
        let position = self.position;
        for (place, &entry) in position.entries.iter().enumerate() {
            self.referee.enter(place, entry, 0);
        }
        for &place in position.called.iter().chain(&position.order) {
            self.finish_turn(place, position.round);
        }
        self.play_round(position.round, position.drift_due);
        // States are compared only now and then, since most games end by themselves.
        let mut before: Vec<State> = Vec::new();
        for round in position.round + 1..=position.ends {
            let (members, rolls) = (&*self.referee.members, self.rolls);
            if !members.iter().any(|member| self.plays(member) && !member.foe) {
                return;
            }
            let compares = (round - position.round).is_multiple_of(16);
            if compares {
                before.clear();
                before.extend(members.iter().map(|member| member.state));
            }
            self.play_round(round, true);
            let states = self.referee.members.iter().map(|member| &member.state);
            if compares && rolls == self.rolls && states.eq(&before) && self.nothing_to_come(round) {
                return;
            }
        }
    }

    /// In a whole scene the deck gives first aid. At the table, death saves go on there.
    fn plays(&self, member: &Member) -> bool {
        if self.position.entries.is_empty() { member.takes_turns() } else { member.state.in_the_water() }
    }

    fn play_round(&mut self, round: Rounds, ends: bool) {
        let position = self.position;
        if let Some(place) = self.called.filter(|&place| self.has_turn(place, round)) {
            self.take_turn(place, round);
        }
        for &place in &position.order {
            if self.has_turn(place, round) {
                self.take_turn(place, round);
            }
        }
        if ends {
            self.referee.end_round(round, |_| true);
            self.tally.look(self.referee.members, round);
        }
    }

    fn has_turn(&self, place: usize, round: Rounds) -> bool {
        let member = self.referee.at(place);
        (member.waiting() || self.plays(member)) && self.referee.company().has_turn_in(member, round)
    }

    fn take_turn(&mut self, place: usize, round: Rounds) {
        self.called.take_if(|called| *called == place);
        self.referee.begin_turn(place, round);
        self.finish_turn(place, round);
    }

    fn finish_turn(&mut self, place: usize, round: Rounds) {
        while self.referee.at(place).state.step != Step::Rest {
            self.called.take_if(|called| *called == place);
            self.answer(place);
        }
        self.tally.look(self.referee.members, round);
    }

    fn answer(&mut self, place: usize) {
        let (position, mut frame, member) = (self.position, self.referee.frame(place), self.referee.at(place));
        let at = frame.under(&position.rules, &position.sea);
        let answer = match member.due(&at) {
            Due::Nothing => return self.referee.resume(place),
            Due::Action => Answer::Action(match self.first.take_if(|first| first.0 == place) {
                Some((_, action, plan)) => {
                    self.referee.members[place].set_plan(plan);
                    frame = self.referee.frame(place);
                    action
                }
                None if member.skipped => Action::Tread,
                None => (self.referee.company().planned(member, &at))
                    .unwrap_or_else(|| position.best[place].as_ref().map_or(Action::SWIM, |best| best.action(member))),
            }),
            Due::Check(check) => Answer::Grade(check.d20.foregone().unwrap_or_else(|| {
                let mut throw = Throw::of(self.number, member, check.test as u64);
                let Ok(thrown) = check.d20.throw(|sides| Ok::<_, Infallible>(throw.die(sides)));
                self.rolls += 1;
                check.d20.grade(thrown.kept, thrown.extra)
            })),
            Due::Damage(damage) => {
                let rolled = Throw::of(self.number, member, DAMAGE_ROLL + damage.hazard as u64).total(damage.dice);
                let harm = self.referee.wound(place, damage.taken(rolled));
                (frame, self.rolls) = (self.referee.frame(place), self.rolls + 1);
                Answer::Harm(harm)
            }
            Due::Distance(dice) => {
                self.rolls += 1;
                Answer::Distance(Throw::of(self.number, member, DISTANCE_ROLL).total(dice))
            }
        };
        self.referee.answer(place, &frame, answer);
    }

    /// No later round would differ from this one: no cold, no magic to run out, no plan or help with a time to it.
    fn nothing_to_come(&self, round: Rounds) -> bool {
        let Position { rules, sea, ends, .. } = self.position;
        self.referee.members.iter().all(|member| {
            let moment = |round| Moment { cold_bands: 0, ..Moment::of(rules, sea, member.creature.plan, round, 0) };
            let frame = self.referee.company().frame(member);
            let chilled = member.state.in_the_water() && frame.under(rules, sea).chill(member.state.depth).is_some();
            let lefts = member.effects.iter().map(|effect| effect.left).chain(member.shape.iter().map(|shape| shape.left));
            !chilled
                && moment(round) == moment(*ends)
                && lefts.flatten().all(|left| round + left > *ends)
                && !matches!(member.creature.plan, Plan::Rescue(rescue) if rescue.from > round + Rounds::from(member.state.aboard))
        })
    }
}
