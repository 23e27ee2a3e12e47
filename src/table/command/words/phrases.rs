//! What may follow each verb, and the command that it makes.

use super::rest::{Rest, read_as, say};
use crate::dice::Edge;
use crate::files::spelling::{self, bonus, flag, one_of, text, time, whole};
use crate::files::{limit, rule_keys};
use crate::table::command::{Act, Aid, Deed, Doing, Refusal, Rolled, Verb, effect};
use crate::table::play::magic::{Effect, Magic, SPELLS};
use crate::table::play::swimmer::Adjustment;

impl Rest<'_> {
    /// `opening` is the one of the verb's words that was typed.
    pub fn deed(&mut self, verb: Verb, opening: &str) -> Result<Deed, Refusal> {
        Ok(match verb {
            Verb::Next => Deed::Next,
            Verb::Roll => self.maybe("the roll", Rolled::read)?.map_or(Deed::Next, |number| Deed::Roll { number }),
            Verb::Pass => Deed::Pass,
            Verb::Fail => Deed::Fail,
            Verb::Act => Deed::Act(self.act(opening)?),
            Verb::Stow => Deed::Stow { item: self.value("the item", text)? },
            Verb::Drop => Deed::Drop { item: self.value("the item", text)? },
            Verb::Adjust => Deed::Adjust { adjustment: self.adjustment(opening)?, keep: opening == "bonus" },
            Verb::Turn => Deed::Turn { who: self.who()? },
            Verb::SkipTurn => Deed::SkipTurn { who: self.words.first().map(|_| self.who()).transpose()? },
            Verb::EndRound => Deed::EndRound,
            Verb::Skip => Deed::Skip { rounds: self.span()?.unwrap_or(1) },
            Verb::Undo => Deed::Undo,
            Verb::Redo => Deed::Redo,
            Verb::Add => self.add()?,
            Verb::Enter => self.enter()?,
            Verb::Remove => Deed::Remove { who: self.who()? },
            Verb::Edit => self.edit()?,
            Verb::Scene if opening == "rule" => self.rule()?,
            Verb::Scene | Verb::Preset => self.water()?,
            Verb::Rope => self
                .help(|rest| Ok(Aid::Rope { by: rest.by()?, length: rest.maybe("the length", spelling::feet(1))? }))?,
            Verb::Haul => self.help(|_| Ok(Aid::Haul { on: opening == "haul" }))?,
            Verb::Untie => self.help(|_| Ok(Aid::Untie))?,
            Verb::Flotsam => {
                self.help(|rest| Ok(Aid::Flotsam { on: rest.maybe("on or off", flag)?.unwrap_or(true) }))?
            }
            Verb::Carry => self.help(|rest| Ok(Aid::Carry { by: rest.by()?.ok_or_else(|| say("by whom"))? }))?,
            Verb::LetGo => self.help(|_| Ok(Aid::LetGo))?,
            Verb::HelpDoff => self.help(|rest| Ok(Aid::HelpDoff { by: rest.by()? }))?,
            Verb::Stabilize => self.help(|rest| Ok(Aid::Stabilize { total: rest.maybe("the total", bonus)? }))?,
            Verb::Heal => {
                self.help(|rest| Ok(Aid::Heal { amount: rest.value("the amount", whole(1, limit::HIT_POINTS))? }))?
            }
            Verb::Damage => {
                self.help(|rest| Ok(Aid::Damage { amount: rest.value("the amount", spelling::hit_points)? }))?
            }
            Verb::Magic => self.help(|rest| rest.magic().map(Aid::Magic))?,
            Verb::EndMagic => self.help(|rest| Ok(Aid::EndMagic { name: rest.all() }))?,
            Verb::Move => self.help(|rest| {
                Ok(Aid::Move { depth: Some(rest.feet().ok_or_else(|| say("how deep"))?), distance: rest.feet() })
            })?,
            Verb::Board => self.help(|_| Ok(Aid::Board))?,
            Verb::Type | Verb::Reveal | Verb::Freeze => return Err(say("that on the page")),
        })
    }

    fn help(&mut self, read: impl FnOnce(&mut Self) -> Result<Aid, Refusal>) -> Result<Deed, Refusal> {
        let who = self.who()?;
        Ok(read(self)?.to(who))
    }

    fn act(&mut self, opening: &str) -> Result<Act, Refusal> {
        let dash = opening == "dash";
        Ok(match opening {
            "tread" | "t" => Doing::Tread.into(),
            "doff" => Doing::Doff.into(),
            "along" => Doing::Along.into(),
            "away" => Doing::Away.into(),
            "dive" => {
                self.word(&["to"]);
                let (to, ballast, toward) = (self.feet(), self.ballast(), self.someone());
                let ballast = ballast.or_else(|| self.ballast());
                self.word(&["ballast"]);
                Act { to, toward, ballast, ..Doing::Dive.into() }
            }
            _ => match self.word(&["to", "toward", "away", "along"]) {
                Some("away") => Act { dash, ..Doing::Away.into() },
                Some("along") => Act { dash, ..Doing::Along.into() },
                Some(_) => Act { toward: Some(self.who()?), dash, ..Doing::Along.into() },
                None => Act { dash, ..Doing::Swim.into() },
            },
        })
    }

    fn adjustment(&mut self, opening: &str) -> Result<Adjustment, Refusal> {
        let mut adjustment = Adjustment::default();
        match opening {
            "dc" => adjustment.dc = Some(self.value("the DC", rule_keys::dc)?),
            "bonus" => adjustment.bonus = Some(self.value("the bonus", bonus)?),
            edge => adjustment.edge = Some(Edge::of(edge == "advantage", edge == "disadvantage")),
        }
        Ok(adjustment)
    }

    /// "10 min", "a minute" or "hour".
    pub fn span(&mut self) -> Result<Option<u32>, Refusal> {
        self.word(&["a", "an"]);
        match self.word(&["round", "minute", "hour"]) {
            Some(unit) => read_as("the time", &format!("1 {unit}"), time(1)).map(Some),
            None => self.maybe("the time", time(1)),
        }
    }

    fn magic(&mut self) -> Result<Effect, Refusal> {
        let short = [("freedom", "freedom_of_movement"), ("swim", "swim_speed"), ("resist cold", "cold_resistance")];
        let spells = SPELLS.iter().flat_map(|&(word, name)| [(word, word), (name, word)]).chain(short);
        let word =
            self.run(|typed| spells.clone().find(|(name, _)| one_of(typed, &[name]).is_ok()).map(|(_, word)| word));
        let which = || say(&format!("which: {}", SPELLS.map(|(_, name)| name.to_lowercase()).join(", ")));
        let (word, name) = SPELLS.into_iter().find(|(spell, _)| Some(*spell) == word).ok_or_else(which)?;
        let magic = match word {
            "breathes_water" => Magic::BreathesWater,
            "freedom_of_movement" => Magic::FreedomOfMovement,
            "swim_speed" => {
                Magic::SwimSpeed { feet: self.feet().filter(|&feet| feet > 0).ok_or_else(|| say("how fast"))? }
            }
            "cold_resistance" => Magic::ColdResistance,
            "rises" => Magic::Rises { feet: self.feet().unwrap_or(self.play.scene.rules.water_walk) },
            "advantage" => Magic::Advantage { rolls: self.rolls()? },
            _ => {
                let bonus = read_as("the bonus", &self.one().ok_or_else(|| say("the bonus"))?, effect::bonus_or_dice)?;
                effect::bonus(self.rolls()?, bonus)
            }
        };
        self.word(&["for"]);
        Ok(Effect { name: name.to_owned(), magic, left: self.span()? })
    }

    fn rolls(&mut self) -> Result<Vec<crate::rules::Roll>, Refusal> {
        self.word(&["on"]);
        let listed = self.until(|word| word.eq_ignore_ascii_case("for")).unwrap_or_default();
        let named = listed.split(',').map(str::trim).filter(|roll| !roll.is_empty());
        Ok(effect::all_of(&named.map(|roll| read_as("a roll", roll, effect::rolls)).collect::<Result<Vec<_>, _>>()?))
    }
}
