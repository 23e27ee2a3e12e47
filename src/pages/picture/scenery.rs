//! The night, the ship, the water and the bottom.

use maud::{Markup, html};

use super::canvas::Canvas;
use crate::rules::Ship;
use crate::table::PlayersView;

pub fn behind(canvas: &Canvas, view: &PlayersView) -> Markup {
    let frame = canvas.frame;
    let paint = |what: &str| format!("{what}-{}", frame.name);
    html! {
        defs {
            linearGradient id=(paint("sky")) x2="0" y2="1" { stop stop-color="#0a1228" {} stop offset="1" stop-color="#33496f" {} }
            linearGradient id=(paint("water")) x2="0" y2="1" {
                @for share in [0.0, 0.06, 0.14, 0.25, 0.4, 0.65, 1.0] { stop offset=(share) stop-color=(water_at(f64::from(canvas.depth) * share * 1.15)) {} }
            }
            linearGradient id=(paint("ray")) x2="0" y2="1" {
                stop stop-color="#cfeeff" stop-opacity=".1" {} stop offset="1" stop-color="#cfeeff" stop-opacity="0" {}
            }
            radialGradient id=(paint("glow")) { stop stop-color="#ffdf9e" stop-opacity=".5" {} stop offset="1" stop-color="#ffdf9e" stop-opacity="0" {} }
        }
        (sky(canvas, &paint("sky"), &paint("glow")))
        (waves(canvas, "far", -4))
        rect y=(frame.surface + 3) width=(frame.bleed()) height=(frame.height - frame.surface) fill={ "url(#" (paint("water")) ")" } {}
        (waves(canvas, "near", 0))
        (rays(canvas, &paint("ray")))
        (life(canvas, view))
        g.ship.moving[view.ship == Ship::Moving] transform=(format!("translate({} {}) scale({})", frame.hull, frame.surface, frame.ship_scale)) {
            @if view.ship != Ship::None { (ship(view.ship == Ship::Moving, &paint("glow"))) }
        }
        g.bottom { @if view.bottom == Some(canvas.depth) { (bottom(canvas)) } }
    }
}

/// Daylight fails fast, so the deep looks deep at any scale.
fn water_at(feet: f64) -> String {
    let light = 1.0 / (1.0 + feet / 70.0).powf(1.25);
    let mix = |dark: f64, lit: f64| (dark + (lit - dark) * light) as u8;
    format!("#{:02x}{:02x}{:02x}", mix(4.0, 22.0), mix(14.0, 108.0), mix(38.0, 134.0))
}

/// The same scatter every time, from 0 up to `most`.
fn scatter(number: i32, salt: i32, most: i32) -> i32 {
    (number * number * 31 + number * (salt * 97 + 13) + salt * 57) % most
}

/// A path of dots, about one to every `apart` points of `width`, in a strip that starts at `top`.
fn specks(width: i32, apart: i32, top: i32, height: i32) -> String {
    let speck =
        |number| format!("M{} {}h0", number * apart + scatter(number, 1, apart), top + scatter(number, 2, height));
    (0..width / apart).map(speck).collect()
}

/// Motes adrift, and a shoal under the hull, where no token goes. It leaves as the pressure lines come.
fn life(canvas: &Canvas, view: &PlayersView) -> Markup {
    let frame = canvas.frame;
    let water = frame.height - frame.surface;
    let fish = |(x, y)| format!("M{x} {y}l-4-3v6zq7-5 14 0q-7 5-14 0");
    let shoal = [(0, 0), (22, -9), (26, 9), (47, 0), (-16, 14), (6, 22), (66, -12)];
    html! {
        path.motes d=(specks(frame.bleed(), 29, frame.surface + water / 5, water * 4 / 5 - 1)) {}
        g transform=(format!("translate({} {}) scale({})", frame.hull / 3, frame.surface + water / 4, frame.ship_scale)) {
            @if view.bands.iter().all(|&band| band >= canvas.depth) { path.shoal d=(shoal.map(fish).concat()) {} }
        }
    }
}

fn sky(canvas: &Canvas, sky: &str, glow: &str) -> Markup {
    let frame = canvas.frame;
    let (x, y, moon) = (frame.width * 3 / 5, frame.surface * 2 / 5, frame.surface / 8);
    html! {
        rect width=(frame.bleed()) height=(frame.surface + 2) fill={ "url(#" (sky) ")" } {}
        path.stars d=(specks(frame.bleed(), 41, 4, frame.surface * 2 / 3)) {}
        path.stars.bright d=(specks(frame.bleed(), 113, 6, frame.surface / 2)) {}
        circle cx=(x) cy=(y) r=(moon * 4) fill={ "url(#" (glow) ")" } opacity=".55" {}
        circle cx=(x) cy=(y) r=(moon) fill="#f6ecd2" {}
    }
}

fn waves(canvas: &Canvas, class: &str, lift: i32) -> Markup {
    let (frame, crests) = (canvas.frame, "t40 0".repeat(canvas.frame.bleed() as usize / 40 + 4));
    html! { path.wave.(class) d={ "M-80 " (frame.surface + lift) "q20-6 40 0" (crests) "V" (frame.surface + 4) "H-80z" } {} }
}

fn rays(canvas: &Canvas, paint: &str) -> Markup {
    let frame = canvas.frame;
    let length = (canvas.y(140) - frame.surface).min(frame.height - frame.surface);
    html! {
        g fill={ "url(#" (paint) ")" } {
            @for (percent, width) in [(44, 3), (54, 5), (65, 2), (73, 4)] {
                @let (x, width) = (frame.width * percent / 100, frame.width * width / 100);
                path d=(format!("M{x} {}h{width}l{} {length}h{}z", frame.surface, width / 2 - length / 3, -2 * width)) {}
            }
        }
    }
}

/// Her stern, with the origin where it meets the water.
fn ship(under_way: bool, glow: &str) -> Markup {
    html! {
        path.rigging d="M-92-110-8-44M-92-110-176-36M-92-96-44-42M-92-96-130-36" {}
        @if under_way {
            path.sail d="M-146-102q54 8 104 0-12 22-4 44-50-10-106 0-8-22 6-44z" {}
        } @else {
            path.sail d="M-146-92q26 9 52 2 26 7 52-2v-5h-104z" {}
        }
        path.spar d="M-92-120V-34" {}
        path.hull d="M-190-32H-72l5-9H2l-3 12Q-4 2-26 20q-10 7-30 7H-190z" {}
        path.planks d="M-190-20H-3M-190-8H-7M-190 5H-13" {}
        path.rail d="M-190-33H-72l5-9H3" {}
        @for x in [-52, -38, -24] { rect.window x=(x) y="-35" width="8" height="9" rx="1.5" {} }
        @for x in [-160, -130, -100] { circle.port cx=(x) cy="-14" r="3.5" {} }
        circle cx="6" cy="-52" r="30" fill={ "url(#" (glow) ")" } {}
        path.spar.thin d="M-2-42q0-18 8-16" {}
        rect.window x="3" y="-57" width="6" height="9" rx="2" {}
        path.drowned d="M-190 0q15-5 30 0t30 0t30 0t30 0t30 0t31 0Q-15 13-25 21q-10 7-31 7H-190z" {}
        @if under_way { path.wake d="M-6 3q14-6 26-1t26 0M6 9q12-4 24 0t30-1" {} }
    }
}

fn bottom(canvas: &Canvas) -> Markup {
    let frame = canvas.frame;
    let (y, swell) = (canvas.y(canvas.depth) + frame.radius[0], frame.width / 8);
    html! {
        @for weed in 0..7 {
            @let (x, tall) = (14 + weed * frame.width / 34 + i32::from(weed > 4) * frame.width * 2 / 3, frame.foot / 2 + scatter(weed, 3, frame.foot / 2));
            path.kelp d=(format!("M{x} {}q-7-{} 0-{}t1-{}", y + 6, tall / 4, tall / 2, tall / 2)) {}
        }
        @for (percent, size) in [(19, 9), (22, 5), (76, 6), (88, 11), (112, 8)] {
            path.rock d=(format!("M{} {}l{} -{}l{size} -3l{size} {}z", frame.width * percent / 100, y + 5, size / 2, size + 3, size + 6)) {}
        }
        path.sand d={ "M0 " (y) "q" (swell / 2) "-7 " (swell) " 0" (format!("t{swell} 0").repeat(15)) "V" (frame.height) "H0z" } {}
    }
}
