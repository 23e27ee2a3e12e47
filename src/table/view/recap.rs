//! The scene so far, as Markdown for a campaign's notes.

use std::fmt::Write;

use super::digest::Digest;
use super::log::{Line, Log};
use crate::rules::{Help, Life, Sea, Ship, Waves, WayOut, When, miles_an_hour};
use crate::table::play::Play;
use crate::table::play::swimmer::{Lost, Rests};

/// Users' text, with nothing left in it that Markdown would act on.
pub(super) fn plain(text: &str) -> String {
    let mut plain = String::new();
    for letter in text.chars() {
        if "\\`*_[]<>|#~&".contains(letter) {
            plain.push('\\');
        }
        plain.push(if letter.is_control() { ' ' } else { letter });
    }
    plain
}

/// "A moving ship · 38 °F · bottom at 30 ft · a boat from round 20".
pub fn water(sea: &Sea) -> String {
    let ship = match (sea.edge, sea.ship, sea.drift) {
        (WayOut::Pier, ..) => "A pier".to_owned(),
        (WayOut::Shore, ..) => "A shore".to_owned(),
        (WayOut::Ice, ..) => "A hole in the ice".to_owned(),
        (_, Ship::Moving, 0) => "A moving ship".to_owned(),
        (_, Ship::Moving, feet) => format!("A ship pulling away {feet} ft a round ({:.1} mph)", miles_an_hour(feet)),
        (_, Ship::Still, _) => "A still ship".to_owned(),
        (_, Ship::None, _) => "No ship".to_owned(),
    };
    let waves = match sea.waves {
        Waves::Calm => "",
        Waves::Rough => " · rough water",
        Waves::Storm => " · a storm",
    };
    let current = if sea.current > 0 { format!(" · a current of {} ft a round", sea.current) } else { String::new() };
    let below = sea.bottom_temperature.map(|degrees| format!(" and {degrees}")).unwrap_or_default();
    let bottom = sea.bottom.map_or("no bottom".to_owned(), |feet| format!("bottom at {feet} ft{below}"));
    let Help { line, heave_to, boat } = sea.help;
    let help = [("lines", line.map(|line| line.from)), ("hove to", heave_to), ("a boat", boat)];
    let help: String =
        help.iter().filter_map(|&(what, from)| Some(format!(" · {what} from {}", When(from?)))).collect();
    format!("{ship}{waves}{current} · {} · {bottom}{help}", sea.temperature)
}

/// Each thing and body lost, with whose it was and how deep it lies.
pub fn losses(play: &Play) -> Vec<String> {
    let at = |depth| if depth == 0 { "the surface".to_owned() } else { format!("{depth} ft") };
    let thing = |whose: &str, lost: &Lost| {
        let lies = match lost.rests.or(play.scene.sea.bottom.map(Rests::At)) {
            Some(Rests::At(feet)) => format!("it lies at {feet} ft"),
            Some(Rests::Nowhere) | None => "it is still sinking".to_owned(),
        };
        format!("{whose}'s {}, lost {} at {}: {lies}", lost.item, When(lost.round).during(), at(lost.depth))
    };
    let mut losses = Vec::new();
    for swimmer in &play.swimmers {
        losses.extend(swimmer.lost.iter().map(|lost| thing(swimmer.name(), lost)));
        if swimmer.state.life == Life::Dead && !swimmer.state.aboard {
            losses.push(format!("{}'s body, last at {}", swimmer.name(), at(swimmer.state.depth)));
        }
    }
    losses.extend(play.left_behind.iter().map(|(whose, lost)| thing(whose, lost)));
    losses
}

pub fn markdown(play: &Play, lines: &[Line]) -> String {
    let mut page = format!("# {}\n\n{}.\n\n## How it stands\n\n", plain(play.title()), water(&play.scene.sea));
    for swimmer in &play.swimmers {
        let _ = writeln!(page, "- **{}**: {}", plain(swimmer.name()), plain(&play.status(swimmer)));
    }
    let losses = losses(play);
    if !losses.is_empty() {
        page.push_str("\n## Lost to the sea\n\n");
        losses.iter().for_each(|loss| page.push_str(&format!("- {}\n", plain(loss))));
    }
    page.push_str("\n## What happened\n");
    let mut digest = Digest::keeping(usize::MAX);
    lines.iter().filter(|line| !line.is_an_alarm()).for_each(|line| digest.push(line.clone()));
    let (telling, _) = digest.finish();
    for round in telling.chunk_by(|one, other| one.round == other.round) {
        let story: Vec<String> = round.iter().map(|line| plain(&line.sentence())).collect();
        let _ = writeln!(page, "\n**{}.** {}", When(round[0].round).heading(), story.join(" "));
    }
    page
}
