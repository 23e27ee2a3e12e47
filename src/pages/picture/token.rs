//! A creature in the picture: its disc, its ring of breath, its name and its rope.

use maud::{Markup, html};

use super::canvas::Canvas;
use super::placing::{self, Placing};
use super::{Marks, initials, tint};
use crate::rules::{Armor, Outcome};
use crate::table::{PlayersView, Seen};

pub fn all(canvas: &Canvas, view: &PlayersView, marks: &Marks) -> Markup {
    let placing = placing::place(canvas, &view.creatures);
    let placed = || {
        view.creatures
            .iter()
            .zip(&placing.points)
            .enumerate()
            .filter_map(|(place, (seen, point))| Some((place, seen, (*point)?)))
    };
    let rail = (canvas.frame.hull - 8, canvas.frame.surface - (38.0 * canvas.frame.ship_scale) as i32);
    html! {
        g.ropes {
            @for (place, _, (x, y)) in placed().filter(|(_, seen, _)| seen.roped && !seen.aboard) {
                path id={ "rope-" (canvas.frame.name) (place) } d=(format!("M{} {}Q{} {} {x} {y}", rail.0, rail.1, rail.0 + (x - rail.0) / 4, y + 6)) {}
            }
        }
        g.tokens {
            @for (place, seen, (x, y)) in placed() {
                g.token.up[marks.up == Some(place)].unseen-by-players[marks.hidden.get(place) == Some(&true)]
                    .down[seen.outcome == Outcome::Unconscious].dead[seen.outcome == Outcome::Dead]
                    id={ "token-" (canvas.frame.name) (place) } style={ (tint(place)) ";transform:translate(" (x) "px," (y) "px)" }
                { (token(canvas, seen, &placing)) }
            }
        }
    }
}

fn token(canvas: &Canvas, seen: &Seen, placing: &Placing) -> Markup {
    let radius = if seen.aboard { placing::deck_radius(canvas) } else { placing.radius };
    let (ring, letters) = (radius + 4, initials(&seen.name));
    let breath = seen.breath.map(|[left, full]| u64::from(left) * 100 / u64::from(full.max(1)));
    let size = radius * if letters.chars().count() > 2 { 75 } else { 95 } / 100;
    html! {
        g.around {
            @if seen.flotsam { rect.flotsam x=(-radius - 12) y=(radius / 3) width=(2 * radius + 24) height=(radius / 2) rx="2" {} }
            @if seen.outcome == Outcome::Submerged && breath.is_some() {
                g.bubbles { @for (x, size) in [(4, 3.0), (-3, 2.0), (8, 1.5)] { circle cx=(x) cy=(-ring - 3) r=(size) {} } }
            }
        }
        circle.halo r=(ring + 5) {}
        g.ring {
            @if let Some(percent) = breath {
                circle.spent r=(ring) {}
                circle.left.low[percent <= 25] r=(ring) pathLength="100" style={ "stroke-dasharray:" (percent) " 100" } {}
            }
        }
        circle.body.armored[seen.armor >= Armor::Medium] r=(radius) {}
        text.initials y=(size * 36 / 100) font-size=(size) {
            @match seen.outcome { Outcome::Dead => "✕", _ => (letters) }
        }
        @if seen.outcome == Outcome::Unconscious {
            g.alarm transform={ "translate(" (radius * 3 / 4) " " (-radius * 3 / 4) ")" } { circle r="6" {} text y="3.5" { "!" } }
        }
        @if placing.named && !seen.aboard {
            @let line = radius * 3 / 4 + 2;
            text.name y=(ring + line + 1) { (shortened(&seen.name, (canvas.frame.name_width / (line / 2 + 1)) as usize)) }
            @if seen.depth > 0 { text.depth y=(ring + 2 * line - 1) { (seen.depth) " ft" } }
        }
    }
}

fn shortened(name: &str, most: usize) -> String {
    if name.chars().count() <= most { name.to_owned() } else { name.chars().take(most - 1).chain(['…']).collect() }
}
