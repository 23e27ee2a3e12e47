//! Answers to the prompt: the program's own, and those typed at the table.

use super::driver::Driver;
use super::help::Objections;
use crate::dice::{Dice, Edge, Grade, Purpose};
use crate::files::limit;
use crate::rules::{
    Action, Adjustment, Answer, Armor, Check, ColdResponse, Damage, Due, Harm, Hazard, Member, Named, Topic,
};
use crate::table::command::{Refusal, Rolled};
use crate::table::history::record;
use crate::table::view::log::Tone;
use crate::table::view::narrate::{self, Settled, Told};

/// How far past the sheet's range a total may be. A sheet may be unfinished, but 177 is a slip of the finger.
const BENEFIT_OF_THE_DOUBT: i32 = 20;
/// Numbers for the rolls that are not a `Test`, to key their dice.
const DAMAGE_ROLL: u32 = 100;
const DISTANCE_ROLL: u32 = 200;

impl Driver<'_, '_> {
    /// Answers one prompt: rolls the dice, or follows the plan.
    pub fn next(&mut self, place: usize) -> Result<(), Refusal> {
        if self.play.swimmers[place].intent.must_drop {
            self.lose(place, 0..1, Topic::Armor(Armor::Light));
            return Ok(());
        }
        if !self.play.swimmers[place].busy() {
            let only_begins = self.play.peek(place).is_none();
            self.take_turn(place);
            if only_begins {
                return Ok(());
            }
        }
        let swimmer = &self.play.swimmers[place];
        // The prompt has asked for the planned action and its check as one.
        let as_one = self.play.due(swimmer) == Due::Action && self.play.planned(swimmer).is_some() && !swimmer.skipped;
        self.answer_by_itself(place)?;
        if as_one && self.check_of_action(place).is_some() {
            self.answer_by_itself(place)?;
        }
        Ok(())
    }

    /// The check that the action just chosen calls for. A save would belong to a later step of the turn.
    fn check_of_action(&self, place: usize) -> Option<Check> {
        match self.play.due(&self.play.swimmers[place]) {
            Due::Check(check) if !check.test.is_save() => Some(check),
            _ => None,
        }
    }

    pub fn answer_by_itself(&mut self, place: usize) -> Result<(), Refusal> {
        let swimmer = &self.play.swimmers[place];
        match self.play.due(swimmer) {
            Due::Nothing => self.referee(|referee| referee.resume(place)),
            Due::Action => {
                let action = if swimmer.skipped { Action::Tread } else { self.planner.action(self.play, swimmer)? };
                self.give(place, Answer::Action(action));
            }
            Due::Check(check) => match check.d20.foregone() {
                Some(grade) => self.settle(place, &check, grade, &Settled::Foregone),
                None => {
                    self.cup.shake(self.purpose(place, check.test as u32));
                    let thrown = check.d20.throw(|sides| self.cup.die(sides)).map_err(Refusal::Malformed)?;
                    self.settle(place, &check, check.d20.grade(thrown.kept, thrown.extra), &Settled::Thrown(thrown));
                }
            },
            Due::Damage(damage) => {
                let (rolled, faces) =
                    self.throw(self.purpose(place, DAMAGE_ROLL + damage.hazard as u32), damage.dice)?;
                self.deal(place, &damage, rolled, &faces);
            }
            Due::Distance(dice) => {
                let (rolled, faces) = self.throw(self.purpose(place, DISTANCE_ROLL), dice)?;
                self.land(place, rolled, faces);
            }
        }
        Ok(())
    }

    fn purpose(&self, place: usize, roll: u32) -> Purpose {
        let swimmer = &self.play.swimmers[place];
        Purpose { creature: swimmer.id, turn: swimmer.turns, roll }
    }

    /// The result, and its arithmetic.
    pub(super) fn throw(&mut self, purpose: Purpose, dice: Dice) -> Result<(u32, String), Refusal> {
        self.cup.shake(purpose);
        let faces: Result<Vec<u32>, String> =
            (0..dice.count).map(|_| self.cup.die(dice.sides).map(u32::from)).collect();
        let faces = faces.map_err(Refusal::Malformed)?;
        let total = dice.total(faces.iter().sum());
        Ok((
            total,
            format!(
                "{dice} shows {} = {total}",
                narrate::listed(&faces.iter().map(u32::to_string).collect::<Vec<_>>())
            ),
        ))
    }

    fn settle(&mut self, place: usize, check: &Check, grade: Grade, settled: &Settled) {
        let swimmer = &self.play.swimmers[place];
        let frame = self.play.frame(swimmer);
        let at = frame.at(&self.play.scene);
        let topic = Topic::of_test(check.test, at.drag(&swimmer.state)).in_water(&swimmer.state, &at);
        let told = narrate::result(check, grade, settled);
        let holder = self.play.swimmer(swimmer.grapple.and_then(|grapple| grapple.holder));
        let gives_away = topic == Topic::Grapple && holder.is_some_and(|holder| holder.hidden);
        if !check.d20.naturals && !gives_away {
            self.play.swimmers[place].shown.roll = Some(told.text.clone());
        }
        self.tell(place, topic, told);
        self.give(place, Answer::Grade(grade));
    }

    fn land(&mut self, place: usize, feet: u32, arithmetic: String) {
        let told = Told::new(Tone::Routine, format!("rolls {feet} ft for the distance")).because(arithmetic).secret();
        self.tell(place, Topic::Landing, told);
        self.give(place, Answer::Distance(feet));
    }

    fn deal(&mut self, place: usize, damage: &Damage, rolled: u32, arithmetic: &str) {
        let harm = self.wound(
            place,
            damage.taken(rolled),
            Some(damage.hazard),
            &match damage.response {
                ColdResponse::Normal => arithmetic.to_owned(),
                response => format!("{arithmetic}; {} to cold: {}", response.name(), damage.taken(rolled)),
            },
        );
        self.give(place, Answer::Harm(harm));
    }

    /// Takes damage off its hit points, and returns what the state has yet to be told.
    pub fn wound(&mut self, place: usize, taken: u32, hazard: Option<Hazard>, arithmetic: &str) -> Harm {
        let before = self.play.swimmers[place].hit_points;
        let (harm, heard) =
            self.referee(|referee| (referee.wound(place, taken), std::mem::take(&mut referee.observer.0)));
        let swimmer = &mut self.play.swimmers[place];
        let (after, kind) = (swimmer.hit_points, hazard.map_or("damage", narrate::hurt));
        if taken > 0 {
            swimmer.shown.show(format!("takes {kind}"));
        }
        let temp =
            if before.temp > 0 { format!(", temporary {} → {}", before.temp, after.temp) } else { String::new() };
        let left = if after.hp > 0 {
            format!(", down to {}", narrate::count(after.hp, "hit point", "hit points"))
        } else {
            String::new()
        };
        let left = if after.hp == before.hp || !heard.is_empty() { "" } else { &left };
        let told = Told::new(Tone::Bad, format!("takes {taken} {kind}{left}"));
        let told = told.because(format!("{arithmetic}; hit points {} → {}{temp}", before.hp, after.hp)).secret();
        self.tell(place, hazard.map_or(Topic::Damage, Topic::of_hazard), told);
        // The end of a shape is told after the blow that ended it.
        heard.into_iter().for_each(|(place, heard)| self.hear(place, heard));
        harm
    }

    /// The creature that the prompt is for, with its turn begun, and what it owes.
    pub fn prompted(&mut self) -> Result<(usize, Due), Refusal> {
        let place = self.play.up().ok_or_else(Refusal::nothing_due)?;
        if self.play.swimmers[place].intent.must_drop {
            return Ok((place, Due::Nothing));
        }
        if !self.play.swimmers[place].busy() && self.play.peek(place).is_some() {
            self.take_turn(place);
        }
        Ok((place, self.play.due(&self.play.swimmers[place])))
    }

    /// A roll typed at the choice of action is for the check that the planned action calls for.
    fn prompted_to_roll(&mut self) -> Result<(usize, Due), Refusal> {
        let (place, due) = self.prompted()?;
        if due != Due::Action {
            return Ok((place, due));
        }
        let swimmer = &self.play.swimmers[place];
        if self.play.planned(swimmer).is_none() {
            return Err(self.depends_on_the_choice(place));
        }
        self.answer_by_itself(place)?;
        Ok((place, self.check_of_action(place).map_or(Due::Nothing, Due::Check)))
    }

    pub fn not_due(&self, place: usize, what: &str) -> Refusal {
        Refusal::not_now(format!("{} has no {what} now.", self.play.swimmers[place].name()))
    }

    pub fn rolled(&mut self, rolled: Rolled, anyway: bool) -> Result<(), Refusal> {
        let (number, sum) = (rolled.number, rolled.number + rolled.bonus_dice.unwrap_or(0));
        let within = |dice: Dice| match u32::try_from(sum) {
            Ok(number) if anyway || (dice.lowest()..=dice.highest()).contains(&number) => Ok(number),
            Ok(_) => {
                Err(Refusal::doubtful(format!("{dice} comes to {} to {}, not {sum}.", dice.lowest(), dice.highest())))
            }
            Err(_) => Err(Refusal::not_now(format!("{dice} cannot come to less than 0."))),
        };
        let (place, due) = self.prompted_to_roll()?;
        if let (Some(extra), Due::Check(check)) = (rolled.bonus_dice, due) {
            let (lowest, highest) = (check.d20.dice.lowest(), check.d20.dice.highest());
            // With no bonus dice in force, "12+5" is a total that the player left unsummed.
            let summed = check.d20.dice.is_empty() && !check.d20.naturals;
            Objections { overruled: anyway }.unless(summed || (lowest..=highest).contains(&extra), || {
                match highest - lowest {
                    0 => "This roll has no bonus dice.".to_owned(),
                    _ => format!("The bonus dice come to {lowest} to {highest}, not {extra}."),
                }
            })?;
        }
        match (place, due) {
            (place, Due::Check(check)) if check.d20.naturals => {
                let die = u8::try_from(number).ok().filter(|die| (1..=20).contains(die));
                let die = die.ok_or_else(|| {
                    Refusal::not_now(format!("A death save takes the die itself, 1 to 20, not {number}."))
                })?;
                let extra = rolled.bonus_dice.unwrap_or(0);
                let could_matter = check.d20.grade(die, check.d20.dice.lowest().min(0))
                    != check.d20.grade(die, check.d20.dice.highest().max(0));
                if rolled.bonus_dice.is_none() && could_matter {
                    return Err(Refusal::not_now(format!(
                        "Give the bonus dice too, as in {die}{:+}.",
                        check.d20.dice.highest()
                    )));
                }
                self.settle(place, &check, check.d20.grade(die, extra), &Settled::Die { die, extra });
            }
            (place, Due::Check(check)) => {
                let (number, own) = (sum, check.own_bonus());
                let likely = own + 1 + check.d20.dice.lowest().min(0) - BENEFIT_OF_THE_DOUBT
                    ..=own + 20 + check.d20.dice.highest() + BENEFIT_OF_THE_DOUBT;
                if !anyway && !likely.contains(&number) {
                    return Err(Refusal::doubtful(format!("{number} is far from what d20{own:+} can come to.")));
                }
                self.settle(place, &check, check.d20.grade_total(number + check.adds.sum()), &Settled::Total(number));
            }
            (place, Due::Damage(damage)) => {
                self.deal(place, &damage, within(damage.dice)?, &format!("{} rolled {sum}", damage.dice))
            }
            (place, Due::Distance(dice)) => self.land(place, within(dice)?, format!("{dice} rolled {sum}")),
            (place, _) => return Err(self.not_due(place, "roll to make")),
        }
        Ok(())
    }

    pub fn declare(&mut self, grade: Grade) -> Result<(), Refusal> {
        match self.prompted_to_roll()? {
            (place, Due::Check(check)) => {
                self.settle(place, &check, grade, &Settled::Declared);
                Ok(())
            }
            (place, _) => Err(self.not_due(place, "check or save to pass or fail")),
        }
    }

    /// With `keep`, the bonus goes on the sheet and not only on this roll.
    /// At the choice of action it is for the planned action's check, and the choice stays open.
    pub fn adjust(&mut self, mut asked: Adjustment, keep: bool) -> Result<(), Refusal> {
        let (place, due) = self.prompted()?;
        let swimmer = &self.play.swimmers[place];
        let check = match (due, self.play.planned(swimmer)) {
            (Due::Check(check), _) => Some(check),
            (Due::Action, Some(action)) => {
                self.ask(place, |at, state| state.first_check(action, at)).map(|(check, _)| check)
            }
            (Due::Action, None) => return Err(self.depends_on_the_choice(place)),
            _ => None,
        };
        let check = check.ok_or_else(|| self.not_due(place, "check or save to adjust"))?;
        let mut notes: Vec<String> = asked.dc.iter().map(|dc| format!("DC {dc}")).collect();
        notes.extend(asked.bonus.map(|bonus| format!("a bonus of {bonus:+}")));
        notes.extend(
            asked.edge.map(|edge| if edge == Edge::Plain { "one die" } else { record::edge::name(edge) }.into()),
        );
        let swimmer = &mut self.play.swimmers[place];
        let mut old =
            Some(swimmer.adjustment).filter(|old| old.test.is_none_or(|test| test == check.test)).unwrap_or_default();
        if let (Some(bonus), Some(roll)) = (asked.bonus.filter(|_| keep && !check.bare_strength), check.test.roll()) {
            (old.bonus, asked.bonus) = (None, None);
            let bonus = (bonus - swimmer.enchanted(0).0.training(roll).boost).clamp(-limit::BONUS, limit::BONUS);
            let Member { shape, creature, .. } = &mut swimmer.member;
            shape.as_mut().map_or(&mut creature.sheet, |shape| &mut shape.sheet).training_mut(roll).bonus = Some(bonus);
        }
        let all = Adjustment {
            dc: asked.dc.or(old.dc),
            bonus: asked.bonus.or(old.bonus),
            edge: asked.edge.or(old.edge),
            test: None,
        };
        swimmer.adjustment = Adjustment { test: (all != Adjustment::default()).then_some(check.test), ..all };
        let told = Told::new(Tone::Plain, format!("will roll {} with {}", check.title(), narrate::listed(&notes)));
        self.tell(place, Topic::Override, told.secret());
        Ok(())
    }

    fn depends_on_the_choice(&self, place: usize) -> Refusal {
        Refusal::not_now(format!(
            "The roll depends on what {} does. Choose, or leave it to the best plan: Enter, with nothing typed.",
            self.name(place)
        ))
    }
}
