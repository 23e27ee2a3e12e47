//! A way to help, as it is put to the Dungeon Master.

use super::search::{Closing, Trial};
use super::{NOTABLE, Way};
use crate::rules::{Armor, Feet, Named, Span, When};
use crate::table::command::Going;
use crate::table::view::narrate;
use crate::table::{Deed, Play};

/// "with 150 ft of rope and heavy ballast".
pub fn gear(rope: Option<Feet>, ballast: Armor) -> String {
    let rope = rope.map_or("no rope".to_owned(), |feet| format!("{feet} ft of rope"));
    if ballast == Armor::None { format!("with {rope}") } else { format!("with {rope} and {} ballast", ballast.name()) }
}

/// `closing` is for a way that saves a life and can be put off.
pub fn way(play: &Play, place: usize, trial: Trial, alone: &Trial, closing: Option<Closing>) -> Way {
    let (friend, helps) = (&play.swimmers[place], trial.betters(alone));
    let (name, out) = (friend.name(), play.scene.sea.edge.direction());
    let about = |chance| trial.about(chance);
    let rescuer = trial.rescuer.and_then(|(going, lives)| Some((play.swimmer(Some(going.by))?, going, lives)));
    let line = trial
        .commands
        .iter()
        .find_map(|deed| if let Deed::Line { length, bonus, .. } = *deed { Some((length?, bonus)) } else { None });
    let heaves_to = trial.commands.iter().any(|deed| matches!(deed, Deed::HeaveTo { .. }));
    let (label, takes) = match (rescuer, line) {
        (Some((one, going, _)), _) => {
            let gear = gear(going.rope.flatten().or(one.state.rope), going.ballast.unwrap_or(Armor::None));
            (
                format!("{} goes after {name}, {gear}", one.name()),
                going.rope.flatten().map(|feet| format!("needs {feet} ft of rope")),
            )
        }
        (None, Some((feet, bonus))) => {
            let label = if heaves_to { "Heave to, and throw a line" } else { "Throw a line" };
            (label.to_owned(), Some(format!("needs {feet} ft of line, thrown at {bonus:+} each round")))
        }
        (None, None) if trial.hauls() => (format!("Haul {name} in"), Some("the rope is slack now".to_owned())),
        (None, None) => ("Heave to".to_owned(), Some("the ship stops".to_owned())),
    };
    let reaches = match closing {
        Some(_) => trial.reached.map(|round| format!("reaches {name} about {}", When(round))),
        None => Some(format!("gets {name} {out} {} of the time", about(trial.aboard))),
    };
    let detail = match (rescuer, line) {
        (Some((_, Going { rope: Some(Some(feet)), .. }, _)), _) if trial.short_of_rope => {
            format!("{feet} ft of rope is {}too short", if helps { "most often " } else { "" })
        }
        _ if helps => takes
            .into_iter()
            .chain(reaches)
            .reduce(|takes, reaches| format!("{takes}; {reaches}"))
            .unwrap_or("helps".into()),
        _ if trial.lives < alone.lives - NOTABLE => "makes things worse".into(),
        _ if alone.aboard > 1.0 - NOTABLE => "not needed".into(),
        (None, Some(_)) if !play.company().can_catch(friend) => format!("too late: {name} cannot catch it"),
        (Some(_), _) if trial.reached.is_none() => format!("never reaches {name}"),
        _ => "does little or no good".into(),
    };
    let risk = rescuer
        .filter(|&(.., lives)| lives < 1.0 - NOTABLE)
        .map(|(one, _, lives)| format!("{} dies {} of the time.", one.name(), about(1.0 - lives)));
    let first_aid = (helps && trial.needs_first_aid >= NOTABLE).then(|| {
        format!(
            "{name} comes {out} dying {} of the time. First aid then would better these odds.",
            about(trial.needs_first_aid)
        )
    });
    let words = [
        trial.hauls().then(|| format!("haul {name}")),
        heaves_to.then(|| "heave to".to_owned()),
        line.map(|(feet, bonus)| format!("line {feet} ft {bonus:+}")),
        rescuer.map(|(one, going, _)| {
            let ballast = going.ballast.filter(|&ballast| ballast != Armor::None);
            let gear = gear(going.rope.flatten(), ballast.unwrap_or(Armor::None));
            format!(
                "go after {name} by {} {gear}{}",
                one.name(),
                if ballast.is_some() { "" } else { " and no ballast" }
            )
        }),
    ];
    Way {
        label,
        words: words.into_iter().flatten().collect(),
        lives: trial.lives,
        aboard: trial.aboard,
        rescuer: rescuer.map(|(one, ..)| one.name().to_owned()),
        rescuer_lives: rescuer.map(|(.., lives)| lives),
        games: Some(trial.games),
        helps,
        saves: trial.saves(alone),
        detail,
        can_wait: closing.as_ref().and_then(|closing| closing.then.map(|_| closing.can_wait)),
        window: closing.map(|closing| window(closing, &trial)),
        warnings: risk.into_iter().chain(first_aid).collect(),
        commands: trial.commands,
    }
}

/// A longer rope may still do later, so the one that was tried is named.
fn window(Closing { can_wait, then }: Closing, trial: &Trial) -> String {
    let roped = trial.rescuer.is_some_and(|(going, _)| going.rope.flatten().is_some());
    let later = |lives| trial.about(lives) + if roped { " with that rope" } else { "" };
    match (can_wait, then) {
        (0, Some((_, lives))) => format!("It cannot wait: a round later, {}.", later(lives)),
        (_, Some((wait, lives))) => {
            format!("It can wait {}. After {}, {}.", narrate::rounds(can_wait), Span(wait), later(lives))
        }
        (_, None) => format!("It can wait {} or more.", Span(can_wait)),
    }
}

pub fn lead(play: &Play, place: usize, alone: &Trial, best: Option<&Way>) -> String {
    let (friend, name) = (&play.swimmers[place], play.swimmers[place].name());
    let (out, about) = (play.scene.sea.edge.direction(), |chance| alone.about(chance));
    match best {
        Some(Way { label, lives, saves: true, window, .. }) => {
            let window = window.as_ref().map(|window| format!(" {window}")).unwrap_or_default();
            format!("{label}: {name} lives {}.{window}", about(*lives))
        }
        Some(Way { label, aboard, .. }) => {
            format!("{label}: {name} gets {out} {} of the time, and alone {}.", about(*aboard), about(alone.aboard))
        }
        None if !friend.state.in_the_water() => format!("{name} is {}.", play.scene.outcome_in_words(&friend.state)),
        None if alone.lives > 1.0 - NOTABLE => format!("{name} should live with no more help."),
        None => format!("No line or swimmer does much more for {name} from here. Magic might."),
    }
}
