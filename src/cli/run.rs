//! `overboard run`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::output::{Output, Style};
use super::solving::Solving;
use super::{Failure, input, telling};
use crate::dice::{Cup, Faces, Purpose, Seeded};
use crate::files::quoted;
use crate::odds::{Detail, Forecast};
use crate::rules::{Plan, Scene, Span, When};
use crate::table::{Line, Log, Planner, Play, Refusal, Tone, recap, story};

#[derive(clap::Args)]
pub struct Arguments {
    /// A scene file, or the name of an example
    scene: PathBuf,
    /// Fix the dice: the same seed tells the same story
    #[arg(long, conflicts_with = "rolls")]
    seed: Option<u64>,
    /// The face of every die, in the order that the rules roll them
    #[arg(long, value_name = "12,3,4", allow_hyphen_values = true)]
    rolls: Option<String>,
    /// Show the arithmetic and the rule under every line
    #[arg(long)]
    why: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    solving: Solving,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let scene = input::scene(&arguments.scene)?;
    let seed = arguments.seed.map_or_else(super::fresh_seed, Ok)?;
    let given = arguments.rolls.as_deref().map(faces).transpose()?;

    // A silent first playing finds any fault before a word is printed. The second is streamed, however long it is.
    let mut listed = Faces::new(given.as_deref().unwrap_or_default());
    let mut cup = Noting { cup: if given.is_some() { &mut listed } else { &mut Seeded::new(seed) }, faces: Vec::new() };
    let (play, mut planner) = arguments.solving.watch(|effort| {
        let mut planner = Planner::timed(effort);
        (story::run(&scene, &mut cup, &mut planner, &mut ()), planner.done_solving())
    });
    let play = play.map_err(|refusal| match given {
        Some(_) => Failure::BadInput(format!("--rolls: {refusal}.")),
        None => Failure::BadInput(refusal.to_string()),
    })?;
    let rolls = cup.faces;
    if listed.unused() > 0 {
        let (given, used) = (rolls.len() + listed.unused(), rolls.len());
        return Err(Failure::BadInput(format!(
            "--rolls: too many faces: {given} given, and the scene ends after {used}."
        )));
    }

    let mut out = Output::new();
    let mut replay = |log: &mut dyn Log| story::run(&scene, &mut Faces::new(&rolls), &mut planner, log).map(drop);
    if arguments.json {
        let creatures: Vec<_> = play.swimmers.iter().map(|swimmer| swimmer.standing(&play.scene)).collect();
        out.json_after(r#"{"seed":"#, &given.is_none().then_some(seed))?;
        out.json_after(r#","rolls":"#, &rolls)?;
        out.json_after(r#","creatures":"#, &creatures)?;
        write!(out.raw(), r#","events":["#)?;
        let mut comma = "";
        stream(&mut replay, |line| out.json_after(std::mem::replace(&mut comma, ","), line))?;
        writeln!(out.raw(), "]}}")?;
    } else {
        out.styled(Style::Bold, play.title())?;
        out.line(&recap::water(&scene.sea))?;
        tell_best_plans(&mut out, &scene, &arguments.solving)?;
        let mut teller = telling::Teller::new(arguments.why);
        stream(&mut replay, |line| teller.tell(&mut out, line))?;
        ending(&mut out, &play)?;
        if given.is_none() {
            out.styled(Style::Faint, &format!("--seed {seed} tells this story again."))?;
        }
    }
    out.flush()
}

fn tell_best_plans(out: &mut Output, scene: &Scene, solving: &Solving) -> Result<(), Failure> {
    let mut scene = scene.clone();
    scene.creatures.retain(|creature| creature.plan == Plan::Best);
    for prospect in solving.watch(|effort| Forecast::of(&scene, Detail::Outline, effort))?.swimmers() {
        let told = |best| out.paragraph(Style::Good, "", &format!("{}. {best}", prospect.creature.name));
        prospect.outlook.best.iter().try_for_each(told)?;
    }
    Ok(())
}

fn ending(out: &mut Output, play: &Play) -> io::Result<()> {
    out.line("")?;
    out.styled(Style::Bold, &format!("After {}", Span(play.scene.duration)))?;
    for swimmer in &play.swimmers {
        let ended = if swimmer.state.in_the_water() || swimmer.turns <= 1 && swimmer.state.aboard {
            String::new()
        } else {
            format!(" {}", When(swimmer.round).during())
        };
        let hp = swimmer.hit_points.hp;
        let place = if swimmer.state.aboard { String::new() } else { format!(", {}", play.whereabouts(swimmer)) };
        let hp = if hp > 0 { format!(", with {hp} of {} hp", swimmer.creature.sheet.max_hp) } else { String::new() };
        out.line(&format!("  {}: {}{ended}{place}{hp}", swimmer.name(), play.scene.outcome_in_words(&swimmer.state)))?;
    }
    out.line("")
}

fn faces(list: &str) -> Result<Vec<u32>, Failure> {
    let words = list.split([',', ' ', '\n', '\t']).filter(|word| !word.is_empty());
    let face = |(word, number): (&str, u32)| {
        let fault = format!("--rolls: face number {number} is {}. Give whole numbers, as in 12,3,4.", quoted(word));
        word.parse().map_err(|_| Failure::BadInput(fault))
    };
    words.zip(1..).map(face).collect()
}

/// Keeps the faces that another cup gives.
struct Noting<'a> {
    cup: &'a mut dyn Cup,
    faces: Vec<u32>,
}

impl Cup for Noting<'_> {
    fn shake(&mut self, purpose: Purpose) {
        self.cup.shake(purpose);
    }

    fn die(&mut self, sides: u8) -> Result<u8, String> {
        self.cup.die(sides).inspect(|&face| self.faces.push(face.into()))
    }
}

/// Writes each line as it comes, until a write fails.
struct Stream<W> {
    write: W,
    result: io::Result<()>,
}

impl<W: FnMut(&Line) -> io::Result<()>> Log for Stream<W> {
    fn wants(&self, _: Tone) -> bool {
        self.result.is_ok()
    }

    fn push(&mut self, line: Line) {
        self.result = (self.write)(&line);
    }
}

fn stream(
    replay: &mut dyn FnMut(&mut dyn Log) -> Result<(), Refusal>,
    write: impl FnMut(&Line) -> io::Result<()>,
) -> Result<(), Failure> {
    let mut stream = Stream { write, result: Ok(()) };
    replay(&mut stream).map_err(|refusal| Failure::Trouble(refusal.to_string()))?;
    Ok(stream.result?)
}
