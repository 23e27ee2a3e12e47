//! What may follow each verb, and the command that it makes.

use serde_json::{Value, json};

use super::Rest;
use crate::files::spelling::{self, one_of};
use crate::files::{Object, creature, crew, quoted};
use crate::table::{Preset, SPELLS};

impl Rest<'_> {
    pub(super) fn answer(&mut self, verb: &str) -> Option<Result<Value, String>> {
        let act = |action: &str| json!({ "do": "act", "action": action });
        Some(Ok(match verb {
            "" | "next" | "roll" if self.words.is_empty() => json!({ "do": "next" }),
            "roll" => json!({ "do": "roll", "number": self.all() }),
            "pass" | "p" => json!({ "do": "pass" }),
            "fail" | "f" => json!({ "do": "fail" }),
            "undo" | "u" => json!({ "do": "undo" }),
            "redo" => json!({ "do": "redo" }),
            "swim" | "dash" if self.word(&["to", "toward"]).is_some() => {
                return Some(
                    self.who()
                        .map(|who| json!({ "do": "act", "action": "along", "toward": who, "dash": verb == "dash" })),
                );
            }
            "swim" | "s" => act(self.word(&["away", "along"]).unwrap_or("swim")),
            "tread" | "t" => act("tread"),
            "doff" | "along" | "away" => act(verb),
            "dash" => json!({ "do": "act", "action": self.word(&["away"]).unwrap_or("swim"), "dash": true }),
            "dive" => {
                self.word(&["to"]);
                let (play, to, ballast) = (self.play, self.feet(), self.word(&["none", "medium", "heavy"]));
                let toward = self.run(|typed| play.find(typed).ok()).map(|place| play.swimmers[place].id);
                let ballast = ballast.or_else(|| self.word(&["none", "medium", "heavy"]));
                self.word(&["ballast"]);
                json!({ "do": "act", "action": "dive", "to": to, "toward": toward, "ballast": ballast })
            }
            "stow" | "drop" => json!({ "do": verb, "item": self.all() }),
            "dc" => json!({ "do": "adjust", "dc": self.all() }),
            "bonus" => json!({ "do": "adjust", "bonus": self.all(), "keep": true }),
            "advantage" | "disadvantage" | "plain" => json!({ "do": "adjust", "edge": verb }),
            "skip" if self.word(&["turn"]).is_some() => json!({ "do": "skip_turn", "who": self.all() }),
            "skip" => {
                self.word(&["ahead"]);
                self.word(&["a", "an"]);
                let unit = self.word(&["round", "minute", "hour"]).map(|unit| format!("1 {unit}"));
                json!({ "do": "skip", "rounds": unit.or_else(|| self.all()).unwrap_or_else(|| "1".into()) })
            }
            "end" if self.word(&["round"]).is_some() => json!({ "do": "end_round" }),
            _ => return None,
        }))
    }

    pub(super) fn rescue(&mut self, verb: &str) -> Result<Option<Value>, String> {
        Ok(Some(match verb {
            "turn" | "untie" | "board" | "remove" | "haul" => json!({ "do": verb, "who": self.who()? }),
            "slack" => json!({ "do": "haul", "who": self.who()?, "on": false }),
            "rope" => json!({ "do": verb, "who": self.who()?, "by": self.by()?, "length": self.feet() }),
            "flotsam" => json!({ "do": verb, "who": self.who()?, "on": self.all() }),
            "carry" => json!({ "do": verb, "who": self.who()?, "by": self.by()? }),
            "let" if self.word(&["go", "go of"]).is_some() => json!({ "do": "let_go", "who": self.who()? }),
            "assist" | "help" => json!({ "do": "help_doff", "who": self.who()?, "by": self.by()? }),
            "heal" | "damage" => json!({ "do": verb, "who": self.who()?, "amount": self.all() }),
            "stabilize" | "stabilise" => json!({ "do": "stabilize", "who": self.who()?, "total": self.all() }),
            "move" => {
                json!({ "do": verb, "who": self.who()?, "depth": self.feet().ok_or("Say how deep.")?, "distance": self.feet() })
            }
            "dispel" => json!({ "do": "end_magic", "who": self.who()?, "name": self.all() }),
            "magic" | "cast" => self.magic()?,
            _ => return Ok(None),
        }))
    }

    fn magic(&mut self) -> Result<Value, String> {
        let short = [("freedom", "freedom_of_movement"), ("swim", "swim_speed"), ("resist cold", "cold_resistance")];
        let spells = SPELLS.iter().flat_map(|&(word, name)| [(word, word), (name, word)]).chain(short);
        let mut command = json!({ "do": "magic", "who": self.who()? });
        let effect =
            self.run(|typed| spells.clone().find(|(name, _)| one_of(typed, &[name]).is_ok()).map(|(_, word)| word));
        let effect =
            effect.ok_or_else(|| format!("Say which: {}.", SPELLS.map(|(_, name)| name.to_lowercase()).join(", ")))?;
        command["effect"] = effect.into();
        match effect {
            "swim_speed" | "rises" => command["feet"] = self.feet().into(),
            "bonus" => command["bonus"] = self.one().into(),
            _ => {}
        }
        let time = self.words.iter().position(|word| word.eq_ignore_ascii_case("for")).unwrap_or(self.words.len());
        if time > 0 && matches!(effect, "bonus" | "advantage") {
            self.word(&["on"]);
            let (rolls, rest) = self.words.split_at(
                self.words.iter().position(|word| word.eq_ignore_ascii_case("for")).unwrap_or(self.words.len()),
            );
            (command["rolls"], self.words) = (rolls.join(" ").into(), rest);
        }
        self.word(&["for"]);
        command["rounds"] = self.all().into();
        Ok(command)
    }

    /// "con save +5" is `con_save` and "+5".
    fn setting(&mut self, known: &Object) -> Result<Object, String> {
        let key =
            self.run(|typed| Some(spelling::key(typed)).filter(|key| known.contains_key(key))).or_else(|| self.one());
        let (key, value) = key.zip(self.all()).ok_or("Give a key and a value.")?;
        Ok(Object::from_iter([(key, value.trim_start_matches(['=', ' ']).into())]))
    }

    pub(super) fn change(&mut self, verb: &str) -> Result<Option<Value>, String> {
        let scene = |set: Value| json!({ "do": "scene", "set": set });
        let now = crate::files::scene::write(&self.play.scene);
        Ok(Some(match verb {
            "add" => self.add()?,
            "enter" => {
                let (who, entry) = (self.who()?, self.word(creature::ENTRIES));
                json!({ "do": verb, "who": who, "entry": entry, "distance": self.feet(), "depth": self.feet() })
            }
            "set" => {
                let who = self.who()?;
                let known = self.play.swimmer(Some(who)).map(|swimmer| self.play.settings(swimmer)).unwrap_or_default();
                let set = match self.word(&["plan dive"]) {
                    Some(_) => {
                        json!({ "plan": "dive", "dive": { "depth": self.feet(), "ballast": self.word(&["none", "medium", "heavy"]), "until": self.word(&["until"]).and_then(|_| self.all()) } })
                    }
                    None => self.setting(&known)?.into(),
                };
                json!({ "do": "edit", "who": who, "set": set })
            }
            "water" => match self.run(|typed| Preset::find(typed).ok()) {
                Some(preset) => scene(json!({ "preset": preset.name })),
                None => match self.word(&["ship", "drift"]) {
                    Some(key) => scene(json!({ key: self.all().ok_or("Give a value.")? })),
                    None => scene(
                        json!({ "water": self.setting(&Object::from_iter([("bottom_temperature".into(), Value::Null)]))? }),
                    ),
                },
            },
            "rule" => scene(json!({ "rules": self.setting(now["rules"].as_object().unwrap_or(&Object::new()))? })),
            _ => return Ok(None),
        }))
    }

    fn add(&mut self) -> Result<Value, String> {
        let count = self.run(|typed| typed.parse::<u32>().ok());
        let ends_name = |word: &&str| word.parse::<i64>().is_ok() || one_of(word, creature::ENTRIES).is_ok();
        let (name, rest) = self.words.split_at(self.words.iter().position(ends_name).unwrap_or(self.words.len()));
        let name = name.join(" ");
        self.words = rest;
        let mut keys = match self.run(|typed| typed.parse::<i64>().ok()) {
            Some(hp) => Object::from_iter([("name".into(), name.into()), ("hp".into(), hp.into())]),
            None => {
                let known = crew::find(&name).or_else(|| crew::find(name.strip_suffix('s')?));
                creature::write(&known.ok_or("Give a name and hit points, as in: add Brann 28 plate pushed")?)
            }
        };
        keys.extend(self.run(|typed| spelling::armor(typed).ok()).map(|armor| ("armor".into(), json!(armor))));
        keys.extend([("entry".into(), json!(self.word(creature::ENTRIES))), ("distance".into(), json!(self.feet()))]);
        if let Some((word, Err(expected))) = self.words.first().map(|word| (word, spelling::armor(word))) {
            return Err(format!("{} is no armor: {expected}", quoted(word)));
        }
        Ok(json!({ "do": "add", "creature": keys, "count": count }))
    }
}
