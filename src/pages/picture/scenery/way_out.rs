//! What stands at distance 0. Each is drawn with its origin where it meets the water.

use maud::{Markup, html};

use super::{Canvas, scatter};
use crate::rules::{Ship, Waves, WayOut};

pub fn way_out(canvas: &Canvas) -> Markup {
    let (frame, view) = (canvas.frame, canvas.view);
    // To the bottom, or out of the picture, at the ship's scale.
    let foot = if canvas.shows_bottom() { canvas.y(canvas.depth) + frame.radius[0] + 6 } else { frame.bleed() };
    let down = (f64::from(foot - frame.surface) / frame.ship_scale) as i32;
    html! {
        g transform=(frame.at(frame.hull, frame.surface)) {
            @match view.water.edge {
                WayOut::Hull => @if view.ship != Ship::None { (ship(canvas)) },
                WayOut::Pier => (pier(canvas, down)),
                WayOut::Shore => (bank(down)),
                WayOut::Ice => {}
            }
        }
        @if view.water.boat { g transform=(frame.at(frame.width * 9 / 20, frame.surface - frame.scaled(5))) { (boat(canvas)) } }
    }
}

fn lantern(canvas: &Canvas, x: i32, y: i32) -> Markup {
    html! {
        circle cx=(x) cy=(y) r="30" fill=(canvas.fill("glow")) {}
        rect.window x=(x - 3) y=(y - 5) width="6" height="9" rx="2" {}
    }
}

/// Her stern.
fn ship(canvas: &Canvas) -> Markup {
    let (under_way, storm) = (canvas.view.ship == Ship::Moving, canvas.view.water.waves == Waves::Storm);
    html! {
        g.ship transform=[storm.then_some("rotate(-4 -30 -30)")] {
            path.rigging d="M-92-110-8-44M-92-110-176-36M-92-96-44-42M-92-96-130-36" {}
            @match (under_way, storm) {
                (true, false) => path.sail d="M-146-102q54 8 104 0-12 22-4 44-50-10-106 0-8-22 6-44z" {},
                (true, true) => path.sail d="M-146-98q54 8 104 0-14 10-12 24l-14-6-8 9-12-9q-34-4-70 4-2-12 12-22z" {},
                (false, _) => path.sail d="M-146-92q26 9 52 2 26 7 52-2v-5h-104z" {},
            }
            path.spar d="M-92-150V-34" {}
            path.hull d="M-190-32H-72l5-9H2l-3 12Q-4 2-26 20q-10 7-30 7H-190z" {}
            path.planks d="M-190-20H-3M-190-8H-7M-190 5H-13" {}
            path.rail d="M-190-33H-72l5-9H3" {}
            @for x in [-52, -38, -24] { rect.window x=(x) y="-35" width="8" height="9" rx="1.5" {} }
            @for x in [-160, -130, -100] { circle.port cx=(x) cy="-14" r="3.5" {} }
            path.spar.thin d="M-2-42q0-18 8-16" {}
            (lantern(canvas, 6, -52))
            path.drowned d="M-190 0q15-5 30 0t30 0t30 0t30 0t30 0t31 0Q-15 13-25 21q-10 7-31 7H-190z" {}
            @if under_way { path.wake d="M-6 3q14-6 26-1t26 0M6 9q12-4 24 0t30-1" {} }
        }
    }
}

fn pier(canvas: &Canvas, down: i32) -> Markup {
    let piles = [-174, -120, -66, -12];
    let rungs: String = (0..7).map(|rung| format!("M-3 {}h9", rung * 8 - 28)).collect();
    html! {
        path.braces d="M-174-24l54 24M-120-24l-54 24M-120-24l54 24M-66-24l-54 24M-66-24l54 24M-12-24l-54 24" {}
        @for x in piles {
            rect.pile x=(x - 5) y="-40" width="10" height="44" rx="2" {}
            rect.pile.sunk x=(x - 5) y="3" width="10" height=(down) {}
            path.kelp d={ "M" (x + 4) " 9q7 5 3 12t2 11" } {}
        }
        rect.hull x="-190" y="-32" width="192" height="8" {}
        path.rail d="M-190-32H2" {}
        path.spar.thin d={ "M-3-38V26M6-38V26" (rungs) "M-12-40v-40q0-9 12-6" } {}
        (lantern(canvas, 1, -79))
    }
}

fn bank(down: i32) -> Markup {
    let reed = |number| {
        let (x, tall) = (number * 4 - 16, 20 + scatter(number, 2, 15));
        format!("M{x} 2q0-{} {}-{tall}", tall / 2, scatter(number, 3, 11) - 3)
    };
    html! {
        path.trunk d="M-150-16q5-24-1-48m2 22q12-8 18-24" {}
        @for (x, y, size) in [(-176, -70, 24), (-122, -74, 21), (-150, -84, 27)] { circle.leaves cx=(x) cy=(y) r=(size) {} }
        path.earth d=(format!("M-190-20H-34q20 0 26 20q10 {} 12 {}t34 {1}H-190z", down / 5, down / 2)) {}
        @for number in 0..down.min(600) / 24 {
            ellipse.stone cx=(-24 - scatter(number, 3, 150)) cy=(number * 24 + 4) rx=(4 + scatter(number, 1, 7)) ry=(3 + scatter(number, 2, 3)) {}
        }
        path.grass d="M-190-20H-34q14 0 21 10" {}
        path.reeds d=((0..6).map(reed).collect::<String>()) {}
    }
}

fn boat(canvas: &Canvas) -> Markup {
    html! {
        g.boat {
            @for x in [-14, 6] { path.rower d={ "M" (x - 5) "-8q0-10 5-10a4 4 0 1 1 1 0q5 0 5 10z" } {} }
            path.hull d="M-32-10h66q-6 14-20 14h-38q-7-4-8-14z" {}
            path.spar.thin d="M-32-10h66M-12-12l-14 20M8-12l-14 20M28-10v-12" {}
            (lantern(canvas, 28, -25))
        }
    }
}
