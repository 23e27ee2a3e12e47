//! Commands as people type them: "17", "dive 60 heavy", "rope brann by tam".

mod phrases;

use serde_json::{Value, json};

use crate::files::spelling::{self, one_of};
use crate::files::{Object, closest, quoted};
use crate::table::play::Play;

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
}
