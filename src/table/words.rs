//! Commands as people type them: "17", "dive 60 heavy", "rope brann by tam".

use serde_json::{Value, json};

use super::magic::SPELLS;
use super::play::Play;
use super::presets::Preset;
use crate::files::spelling::{self, one_of};
use crate::files::{Object, closest, creature, crew, quoted};

/// Headings, and under each its words and their meaning, parted by two spaces or more. The Keys panel relies on that.
pub const HELP: &str = "\
Answer the prompt
  Enter                       the program rolls, or follows the plan
  17, pass, fail              the total from real dice (a death save takes the die), or the result
  swim, tread, doff, dash     the turn's action; also: along, away, swim to NAME
  dive [60 or NAME] [heavy]   to a depth or a creature, with medium or heavy ballast
  stow ITEM, drop ITEM        stow a weapon if the check succeeds; choose what is lost
  dc 12, bonus +5             change this roll's DC, or the bonus on the sheet
  advantage, disadvantage     for this roll; plain takes it away
Move time
  undo, redo                  take back anything; the program's dice fall the same way again
  skip, skip 1 min, skip 1 h  roll for everyone until something happens
  turn NAME, skip turn        let someone else go first; have the one who is up tread water
  end round                   whoever has not acted treads water
Rescue
  rope NAME [by NAME] [100]   throw a rope, or have it tied on; then: haul, slack or untie NAME
  flotsam NAME [off]          take hold of flotsam, or let go
  carry NAME by NAME          take hold of someone; then: let go NAME
  assist NAME by NAME         help to doff
  heal NAME 7, damage NAME 7  hit points, from anything else
  stabilize NAME [14]         with or without a Medicine total
  move NAME DEPTH [DISTANCE]  at once, as by magic; also: board NAME
  magic NAME EFFECT           water breathing, freedom, swim 30, resist cold, water walk, rises 20
  magic NAME bonus 1d4        also: advantage; may go on with: saves, athletics, for 10 min
  dispel NAME                 end its magic
  ... anyway                  overrule an objection
Change anything
  add [4] NAME [HP] [ARMOR]   may go on with: fell, pushed, jumped or aboard
  enter NAME [jumped 10]      someone aboard goes in; also: remove NAME
  set NAME KEY VALUE          hp, depth, distance, breath, armor, exhaustion, plan, auto, athletics, ...
  water KEY VALUE             temperature, depth, ship, drift; or a preset: water icy lake
  rule KEY VALUE              any key of a rule file
Look
  status, why, odds, recap, rules, help, quit";

/// What a line asks for.
#[derive(Debug, PartialEq)]
pub enum Typed {
    Command(Object),
    Status,
    Why,
    Odds,
    Recap,
    Rules,
    Help,
    Quit,
}

const VERBS: &[&str] = &[
    "pass",
    "fail",
    "swim",
    "tread",
    "doff",
    "dive",
    "dash",
    "along",
    "away",
    "stow",
    "drop",
    "dc",
    "bonus",
    "advantage",
    "disadvantage",
    "plain",
    "undo",
    "redo",
    "skip",
    "turn",
    "end",
    "rope",
    "haul",
    "slack",
    "untie",
    "flotsam",
    "carry",
    "let",
    "assist",
    "heal",
    "damage",
    "stabilize",
    "board",
    "move",
    "magic",
    "dispel",
    "add",
    "enter",
    "remove",
    "set",
    "water",
    "rule",
    "status",
    "why",
    "odds",
    "recap",
    "rules",
    "help",
    "quit",
];

pub fn read(line: &str, play: &Play) -> Result<Typed, String> {
    let mut words: Vec<&str> = line.split_whitespace().collect();
    let anyway = words.pop_if(|word| word.eq_ignore_ascii_case("anyway")).is_some();
    let verb = words.first().map(|verb| verb.to_lowercase()).unwrap_or_default();
    let mut rest = Rest { words: words.get(1..).unwrap_or_default(), play };
    let command = match verb.as_str() {
        "status" => return Ok(Typed::Status),
        "why" | "why?" => return Ok(Typed::Why),
        "odds" | "advice" => return Ok(Typed::Odds),
        "recap" | "log" => return Ok(Typed::Recap),
        "rules" => return Ok(Typed::Rules),
        "help" | "?" | "h" if rest.words.is_empty() => return Ok(Typed::Help),
        "quit" | "q" | "exit" => return Ok(Typed::Quit),
        _ if verb.starts_with(|first: char| first.is_ascii_digit() || "+-−".contains(first)) => {
            return Ok(finished(json!({ "do": "roll", "number": words.join(" ") }), anyway));
        }
        _ => rest.answer(&verb).or_else(|| rest.rescue(&verb).transpose()).or_else(|| rest.change(&verb).transpose()),
    };
    let command = command.ok_or_else(|| match closest(&verb, VERBS.iter().copied()) {
        Some(meant) => format!("{} is not a command. Did you mean \"{meant}\"?", quoted(&verb)),
        None => format!("{} is not a command. Type \"help\" to see them.", quoted(&verb)),
    })??;
    match rest.all() {
        Some(extra) => {
            Err(format!("{} is more than \"{verb}\" takes. Type \"help\" to see how it goes.", quoted(&extra)))
        }
        None => Ok(finished(command, anyway)),
    }
}

fn finished(command: Value, anyway: bool) -> Typed {
    let mut command = if let Value::Object(command) = command { command } else { Object::new() };
    command.insert("anyway".into(), anyway.into());
    Typed::Command(command)
}

/// The words of a line that have not been used yet.
struct Rest<'a> {
    words: &'a [&'a str],
    play: &'a Play,
}

impl Rest<'_> {
    /// The longest run of words at the front that `fits`.
    fn run<T>(&mut self, fits: impl Fn(&str) -> Option<T>) -> Option<T> {
        let longest = self.words.len().min(12);
        let (length, found) =
            (1..=longest).rev().find_map(|length| Some((length, fits(&self.words[..length].join(" "))?)))?;
        self.words = &self.words[length..];
        Some(found)
    }

    fn word(&mut self, among: &[&'static str]) -> Option<&'static str> {
        self.run(|typed| one_of(typed, among).ok())
    }

    fn all(&mut self) -> Option<String> {
        Some(std::mem::take(&mut self.words).join(" ")).filter(|rest| !rest.is_empty())
    }

    fn one(&mut self) -> Option<String> {
        let (first, rest) = self.words.split_first()?;
        self.words = rest;
        Some((*first).to_owned())
    }

    fn feet(&mut self) -> Option<u32> {
        self.run(|typed| spelling::feet(0)(typed).ok())
    }

    fn who(&mut self) -> Result<u32, String> {
        let play = self.play;
        let first = self.words.first().ok_or("Say who.")?;
        let place = self.run(|typed| play.find(typed).ok()).map_or_else(|| play.find(first), Ok);
        place.map(|place| play.swimmers[place].id).map_err(|refusal| refusal.to_string())
    }

    fn by(&mut self) -> Result<Option<u32>, String> {
        self.word(&["by"]).map(|_| self.who()).transpose()
    }

    fn answer(&mut self, verb: &str) -> Option<Result<Value, String>> {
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

    fn rescue(&mut self, verb: &str) -> Result<Option<Value>, String> {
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
        command["rounds"] = self.word(&["for"]).and_then(|_| self.all()).into();
        Ok(command)
    }

    /// "con save +5" is `con_save` and "+5".
    fn setting(&mut self, known: &Object) -> Result<Object, String> {
        let key =
            self.run(|typed| Some(spelling::key(typed)).filter(|key| known.contains_key(key))).or_else(|| self.one());
        let (key, value) = key.zip(self.all()).ok_or("Give a key and a value.")?;
        Ok(Object::from_iter([(key, value.trim_start_matches(['=', ' ']).into())]))
    }

    fn change(&mut self, verb: &str) -> Result<Option<Value>, String> {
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
        Ok(json!({ "do": "add", "creature": keys, "count": count }))
    }
}
