//! The pressure lines, the ruler, and where the bottom is.

use maud::{Markup, html};

use super::canvas::Canvas;
use crate::rules::{Feet, Outcome};
use crate::table::PlayersView;

/// A pressure line burns when someone is this near above it.
const NEARING: Feet = 60;
/// Points between two labels on the ruler.
const LABEL_ROOM: i32 = 15;

pub fn caption(canvas: &Canvas, view: &PlayersView) -> Markup {
    html! {
        g.bands {
            @if let Some(&band) = view.bands.first().filter(|&&band| band < canvas.depth) {
                g style={ "transform:translateY(" (canvas.y(band)) "px)" } { text x="8" y="-5" { "pressure" } }
            }
        }
    }
}

pub fn lines(canvas: &Canvas, view: &PlayersView) -> Markup {
    let frame = canvas.frame;
    let (left, right) = (frame.width - frame.bleed(), frame.width - 6);
    let bands: Vec<Feet> = view.bands.iter().copied().filter(|&band| band < canvas.depth).collect();
    let nearing = |band: Feet| {
        view.creatures.iter().any(|seen| {
            seen.outcome != Outcome::Dead
                && seen.depth > 0
                && (band.saturating_sub(NEARING)..=band).contains(&seen.depth)
        })
    };
    let mut labelled: Vec<(Feet, bool)> = Vec::new();
    let floor = view.bottom.filter(|&bottom| bottom == canvas.depth).map(|bottom| (bottom, false));
    for (feet, band) in
        floor.into_iter().chain(bands.iter().map(|&band| (band, true))).chain(canvas.ticks().map(|tick| (tick, false)))
    {
        if labelled.iter().all(|(other, _)| (canvas.y(*other) - canvas.y(feet)).abs() >= LABEL_ROOM) {
            labelled.push((feet, band));
        }
    }
    html! {
        g.bands {
            @for (place, &band) in bands.iter().enumerate() {
                g.nearing[nearing(band)] id={ "band-" (frame.name) (place) } style={ "transform:translateY(" (canvas.y(band)) "px)" } {
                    rect x=(left) width=(frame.bleed()) height=(frame.height) {}
                    path d={ "M" (frame.width - frame.ruler) " 0H" (left) } {}
                }
            }
        }
        g.ruler {
            @for (feet, band) in labelled { text.band[band] x=(right) y=(canvas.y(feet) + 4) { (feet) " ft" } }
            @if floor.is_none() {
                text.below x=(right) y=(frame.height - 8) { @match view.bottom { Some(feet) => { "bottom at " (feet) " ft ↓" }, None => "no bottom ↓" } }
            }
        }
    }
}
