//! The night, the far shore and the weather.

use maud::{Markup, html};

use super::{Canvas, scatter, strewn};
use crate::rules::{Waves, WayOut};

pub fn sky(canvas: &Canvas) -> Markup {
    let (frame, waves) = (canvas.frame, canvas.view.water.waves);
    let (high, low) = match waves {
        Waves::Calm => ("#0a1228", "#33496f"),
        Waves::Rough => ("#0d1524", "#3b4c62"),
        Waves::Storm => ("#0b0f16", "#46545e"),
    };
    let (x, y, moon) = (frame.width * 3 / 5, frame.surface * 2 / 5, frame.scaled(13));
    html! {
        defs {
            linearGradient id=(canvas.paint("sky")) x2="0" y2="1" { stop stop-color=(high) {} stop offset="1" stop-color=(low) {} }
            radialGradient id=(canvas.paint("glow")) { stop stop-color="#ffdf9e" stop-opacity=".5" {} stop offset="1" stop-color="#ffdf9e" stop-opacity="0" {} }
        }
        rect width=(frame.bleed()) height=(frame.surface + 20) fill=(canvas.fill("sky")) {}
        @if waves == Waves::Storm {
            g transform=(frame.at(x, frame.surface - frame.scaled(104))) {
                circle cy="40" r="90" fill=(canvas.fill("glow")) opacity=".4" {}
                path.bolt d="M6 14-10 48l12-2-16 30 9-2-12 26 27-36-10 2 19-30-11 2 12-24z" {}
            }
        } @else {
            path.stars d=(strewn("h0", frame.bleed(), 41, 4, frame.surface * 2 / 3)) {}
            path.stars.bright d=(strewn("h0", frame.bleed(), 113, 6, frame.surface / 2)) {}
            @if canvas.is_iced_over() { (aurora(canvas)) }
            circle cx=(x) cy=(y) r=(moon * 4) fill=(canvas.fill("glow")) opacity=".55" {}
            circle cx=(x) cy=(y) r=(moon) fill="#f6ecd2" {}
        }
        @if waves != Waves::Calm { (clouds(canvas, waves == Waves::Storm)) }
        g transform=(frame.at(0, frame.surface)) { (far_shore(canvas)) }
    }
}

fn aurora(canvas: &Canvas) -> Markup {
    html! {
        linearGradient id=(canvas.paint("aurora")) x2="0" y2="1" {
            stop stop-color="#8a7dff" stop-opacity="0" {} stop offset=".7" stop-color="#5ff0b8" stop-opacity=".26" {} stop offset="1" stop-color="#5ff0b8" stop-opacity="0" {}
        }
        g fill=(canvas.fill("aurora")) transform=(canvas.frame.at(0, 0)) {
            path d="M-20 0v44q130 40 280 4t300 6 320-4 330 6 400-8V0z" {}
            path d="M-20 0v66q190-44 370-12t340-14 380 8 540-6V0z" opacity=".6" {}
        }
    }
}

/// Banks of cloud that hang from the top, the farthest first.
fn clouds(canvas: &Canvas, storm: bool) -> Markup {
    let frame = canvas.frame;
    let bank = |salt: i32, hang: i32| {
        let billow = |number| {
            let (width, step) =
                (frame.scaled(56 + scatter(number, salt, 60)), frame.scaled(scatter(number / 2, salt, 13)));
            format!("a{} {} 0 0 0 {width} {}", width * 11 / 20, width / 4, if number % 2 == 0 { step } else { -step })
        };
        let billows: String = (0..frame.bleed() / frame.scaled(70)).map(billow).collect();
        format!("M-{} 0v{}{billows}V0z", salt * 9, frame.scaled(hang))
    };
    html! {
        @if storm { path.cloud.far d=(bank(2, 30)) {} }
        path.cloud.middle d=(bank(5, if storm { 14 } else { 8 })) {}
        @if storm { path.cloud d=(bank(3, -2)) {} }
    }
}

/// A town behind a pier, and woods behind a bank or the ice.
fn far_shore(canvas: &Canvas) -> Markup {
    let width = (f64::from(canvas.frame.bleed()) / canvas.frame.ship_scale) as i32;
    let hills = html! { path.hills d={ "M0 0v-24q70-34 170-6" ("t190 2t150-8t210 6".repeat(width as usize / 550 + 1)) "V4H0z" } {} };
    let house = |number| {
        let (wall, roof) = (10 + scatter(number, 4, 13), if number % 11 == 7 { 26 } else { 8 });
        format!("M{} 0v-{wall}l11-{roof}l11 {roof}V0z", number * 26 + scatter(number, 2, 7))
    };
    let fir = |number| {
        let tall = 16 + scatter(number, 4, 17);
        format!("M{} 0l8-{tall}l8 {tall}z", number * 13 + scatter(number, 2, 9))
    };
    html! {
        @match canvas.view.water.edge {
            WayOut::Hull => {}
            WayOut::Pier => {
                (hills)
                path.far-shore d=((0..width / 26).map(house).collect::<String>()) {}
                path.lights d=(strewn("h0", width, 37, -11, 5)) {}
            }
            WayOut::Shore | WayOut::Ice => {
                (hills)
                path.far-shore d=((0..width / 13).filter(|number| number % 23 < 17).map(fir).collect::<String>()) {}
            }
        }
    }
}

/// Rain in a storm, and snow over ice.
pub fn weather(canvas: &Canvas) -> Markup {
    let frame = canvas.frame;
    html! {
        @if canvas.view.water.waves == Waves::Storm {
            path.rain d=(strewn(&format!("l-{} {}", frame.scaled(7), frame.scaled(15)), frame.bleed(), frame.scaled(10), 0, frame.surface - frame.scaled(15))) {}
        } @else if canvas.is_iced_over() {
            path.snow d=(strewn("h0", frame.bleed(), frame.scaled(23), 3, frame.surface - 9)) {}
        }
    }
}
