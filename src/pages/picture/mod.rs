//! The side view of the water. It is drawn in frames of several shapes, and the style shows the one that fits.

mod canvas;
mod placing;
mod scenery;
mod soundings;
mod token;

use maud::{Markup, html};

use crate::rules::{Armor, Outcome, Ship};
use crate::table::{PlayersView, Seen};
use canvas::{Canvas, Frame, LOW, NARROW, TALL, WIDE};

pub const FOR_A_FEW: &[&Frame] = &[&TALL, &WIDE, &LOW, &NARROW];
pub const FOR_A_CROWD: &[&Frame] = &[&WIDE, &LOW, &NARROW];
pub const FOR_PLAYERS: &[&Frame] = &[&TALL, &NARROW];

/// What only the Dungeon Master's picture shows.
#[derive(Default)]
pub struct Marks {
    pub up: Option<usize>,
    pub hidden: Vec<bool>,
}

pub fn picture(view: &PlayersView, frames: &[&'static Frame], marks: &Marks) -> Markup {
    let places: Vec<String> =
        view.creatures.iter().map(|seen| format!("{} {}", seen.name, whereabouts(seen))).collect();
    html! {
        div.picture role="img" aria-label={ "The water from the side. " (places.join("; ")) } {
            div.view { @for frame in frames { (drawn(&Canvas::fitting(frame, view), view, marks)) } }
        }
    }
}

/// In a box wider than the frame, the ship keeps to the left edge and the ruler to the right.
fn drawn(canvas: &Canvas, view: &PlayersView, marks: &Marks) -> Markup {
    let frame = canvas.frame;
    let layer = |edge: &str, content: Markup| {
        html! { svg viewBox={ "0 0 " (frame.width) " " (frame.height) } preserveAspectRatio={ (edge) "YMin" } { (content) } }
    };
    html! {
        svg class=(frame.name) aria-hidden="true" {
            (layer("xMin", scenery::behind(canvas, view)))
            (layer("xMax", soundings::lines(canvas, view)))
            (layer("xMin", html! { (soundings::caption(canvas, view)) (token::all(canvas, view, marks)) }))
        }
    }
}

/// The first page's illustration.
pub fn frontispiece() -> Markup {
    let seen = |name: &str, depth, distance, breath, armor| Seen {
        name: name.to_owned(),
        outcome: if depth == 0 { Outcome::Afloat } else { Outcome::Submerged },
        aboard: false,
        condition: String::new(),
        depth,
        distance,
        breath: Some([breath, 30]),
        armor,
        exhaustion: 0,
        roped: depth == 0,
        flotsam: false,
        foe: false,
        shape: None,
        on_the_water: false,
        carried_by: None,
        held_by: None,
        entangled: false,
        latest: Vec::new(),
        hit_points: None,
        death_saves: None,
        roll: None,
    };
    let creatures = vec![
        seen("Wren", 0, 6, 30, Armor::Light),
        seen("Mira", 60, 15, 24, Armor::Medium),
        seen("Brann", 130, 10, 13, Armor::Heavy),
    ];
    let view = PlayersView {
        title: String::new(),
        round: 0,
        ship: Ship::Moving,
        bottom: Some(280),
        bands: vec![200, 250],
        creatures,
    };
    picture(&view, &[&WIDE, &NARROW], &Marks::default())
}

pub fn whereabouts(seen: &Seen) -> String {
    crate::table::whereabouts(seen.aboard, seen.depth, seen.distance)
}

/// Each creature's own color, as far round the wheel from its neighbors' as can be.
pub fn tint(place: usize) -> String {
    format!("--tint:hsl({} 70% 74%)", (38 + place * 137) % 360)
}

/// "Br" for Brann, "S3" for Sailor 3.
pub fn initials(name: &str) -> String {
    let words: Vec<&str> = name.split_whitespace().collect();
    match words[..] {
        [first, .., last] if last.len() <= 3 && last.bytes().all(|byte| byte.is_ascii_digit()) => {
            first.chars().take(1).chain(last.chars()).collect()
        }
        [first, second, ..] => first.chars().take(1).chain(second.chars().take(1)).collect(),
        _ => name.chars().take(2).collect(),
    }
}
