//! What creatures do to each other, and their magic, in words.

use super::Told;
use crate::rules::{Effect, Magic, Named, News, Reason, Roll, Topic};
use crate::table::Play;
use crate::table::view::log::{Kind, Tone};

/// "a reef shark".
pub fn a(name: &str) -> String {
    let name = name.to_lowercase();
    format!("{} {name}", if name.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}

/// A line that names a hidden creature is kept from the players.
pub fn news(news: &News, play: &Play) -> Option<(Topic, Told)> {
    let naming = |id, tone, text: &dyn Fn(&str) -> String| {
        let other = play.swimmer(Some(id))?;
        Some(Told { secret: other.hidden, ..Told::new(tone, text(other.name())) })
    };
    Some(match *news {
        News::TurnEnds => return None,
        News::GoesAfter(id) => (Topic::Rescue, naming(id, Tone::Good, &|friend| format!("goes after {friend}"))?),
        News::TurnsBack(reason) => {
            let why = match reason {
                Reason::NotToBeHad => "with nothing more to be done",
                Reason::RopeTooShort => "as the rope is too short",
                Reason::NoSpeed => "too spent to swim",
                Reason::Breath => "for air",
            };
            (Topic::Rescue, Told::new(Tone::Bad, format!("turns back, {why}")))
        }
        News::TiedOn { by, length } => {
            (Topic::Rescue, naming(by, Tone::Good, &|by| format!("is tied on by {by}, to {length} ft of rope"))?)
        }
        News::Carried { by } => (Topic::Carry, naming(by, Tone::Good, &|by| format!("is carried by {by}"))?),
        News::LetGo { by } => (Topic::Carry, naming(by, Tone::Plain, &|by| format!("is no longer carried by {by}"))?),
        News::LiftedOut => {
            (Topic::Carry, Told::new(Tone::Good, format!("is hauled {}", play.scene.sea.edge.direction())))
        }
        News::OffTheRope => (Topic::Rope, Told::new(Tone::Bad, "is beyond the rope's reach, and off it")),
        News::HelperGone(id) => {
            (Topic::HelpToDoff, naming(id, Tone::Plain, &|by| format!("no longer has {by}'s help to doff"))?)
        }
        News::Dragged { depth, .. } => {
            let to = if depth == 0 { "the surface".to_owned() } else { format!("{depth} ft") };
            (Topic::Grapple, Told::new(Tone::Bad, format!("is dragged to {to}")).of(Kind::Dragged(depth)).secret())
        }
        News::Released { by: None } => (Topic::Grapple, Told::new(Tone::Good, "is no longer held")),
        News::Released { by: Some(by) } => (Topic::Grapple, naming(by, Tone::Good, &|by| format!("is free of {by}"))?),
        News::EffectEnds(ref name) => {
            (Topic::Magic, Told::new(Tone::Bad, format!("is no longer under {name}")).secret())
        }
        News::ShapeEnds(ref name) => (Topic::Shape, Told::new(Tone::Plain, format!("is no longer {}", a(name)))),
    })
}

/// "+2", "+1d4+1" or "-1d4".
pub fn bonus(flat: i16, dice: i8, sides: u8) -> String {
    match (dice, flat) {
        (0, _) => format!("{flat:+}"),
        (_, 0) => format!("{dice:+}d{sides}"),
        _ => format!("{dice:+}d{sides}{flat:+}"),
    }
}

/// Its name, with the numbers that the name leaves out.
pub fn effect(effect: &Effect) -> String {
    let on = |rolls: &[Roll]| match rolls {
        _ if rolls.len() == Roll::ALL.len() => "every roll".to_owned(),
        [Roll::ConSave, Roll::DeathSave] => "saves".to_owned(),
        [Roll::Athletics, Roll::Acrobatics, Roll::DexterityCheck] => {
            if effect.once { "one check" } else { "checks" }.to_owned()
        }
        _ => rolls.iter().map(|roll| roll.title()).collect::<Vec<_>>().join(", "),
    };
    let detail = effect.magic.iter().find_map(|magic| match *magic {
        Magic::SwimSpeed { feet } if effect.magic.len() > 1 => Some(format!("gills, swims {feet} ft")),
        Magic::SwimSpeed { feet } => Some(format!("{feet} ft")),
        Magic::Rises { feet } => Some(format!("rises {feet} ft a round")),
        Magic::Bonus { ref rolls, flat, dice, sides } => Some(format!("{} on {}", bonus(flat, dice, sides), on(rolls))),
        Magic::Advantage { ref rolls } if effect.name == "Advantage" => Some(format!("on {}", on(rolls))),
        Magic::Advantage { ref rolls } => Some(format!("advantage on {}", on(rolls))),
        Magic::BreathesWater | Magic::FreedomOfMovement | Magic::ColdResistance | Magic::WaterWalk { .. } => None,
    });
    detail.map_or_else(|| effect.name.clone(), |detail| format!("{} ({detail})", effect.name))
}
