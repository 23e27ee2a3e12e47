//! The bottom, and the wreck on it.

use maud::{Markup, html};

use super::{Canvas, scatter};

pub fn bottom(canvas: &Canvas) -> Markup {
    let frame = canvas.frame;
    let (y, swell, middle) = (canvas.y(canvas.depth) + frame.radius[0], frame.width / 8, frame.width * 14 / 25);
    if !canvas.shows_bottom() {
        // Only the mastheads show, far below.
        return html! {
            @if canvas.view.water.wreck { g.looming transform=(frame.at(middle, frame.height + frame.scaled(44))) { (wreck()) } }
        };
    }
    html! {
        @if canvas.view.water.wreck { g transform=(frame.at(middle, y + 4)) { (wreck()) } }
        @for weed in 0..7 {
            @let (x, tall) = (14 + weed * frame.width / 34 + i32::from(weed > 4) * frame.width * 2 / 3, frame.scaled(28 + scatter(weed, 3, 28)));
            path.kelp d=(format!("M{x} {}q-7-{} 0-{}t1-{}", y + 6, tall / 4, tall / 2, tall / 2)) {}
        }
        @for (percent, size) in [(19, 9), (22, 5), (76, 6), (88, 11), (112, 8)] {
            path.rock d=(format!("M{} {}l{} -{}l{size} -3l{size} {}z", frame.width * percent / 100, y + 5, size / 2, size + 3, size + 6)) {}
        }
        path.sand d={ "M-2 " (y) "q" (swell / 2) "-7 " (swell) " 0" (format!("t{swell} 0").repeat(15)) "V" (frame.bleed()) "H-2z" } {}
    }
}

/// Broken in two, with the origin on the sand amidships.
fn wreck() -> Markup {
    html! {
        g.wreck {
            path.spars d="M-66-36-92-142M-116-106l64-16M72-40l16-62M142-66l52-26" {}
            path.rags d="M-112-106l56-14q6 16 0 30l-9-12-6 22-10-16-9 14-6-16-10 8z" {}
            path.shrouds d="M-92-142q-20 50-56 76M-92-142q30 70 70 108M88-102q26 30 70 28" {}
            path.ribs d="M-14 2q-8-18-4-34M2 2q-4-14 0-26M18 2q4-16 0-32" {}
            path.timbers d="M-140 6q-14-30-16-76l46 8 2 14 86 14-12 10 14 8-12 8 10 14zM28 6l8-14-10-8 12-8-6-12 78-14 38-20q-4 50-38 76z" {}
            path.shrouds d="M-150-40l118 18M-146-22l116 14M36-22l102-20M36-8l92-16" {}
            @for (x, y) in [(-142, -54), (-126, -51), (-88, -26), (-60, -22), (62, -22), (92, -28)] { circle cx=(x) cy=(y) r="4" {} }
            path.kelp d="M-152-68q-6-8 0-16t0-14M112-50q6-8 0-16M-40-36q-5-7 0-14" {}
        }
    }
}
