//! The ice and its hole.

use maud::{Markup, html};

use super::super::placing::{Placing, RING};
use super::{Canvas, scatter, strewn};

pub fn sheet(canvas: &Canvas, placing: &Placing) -> Markup {
    let (frame, creatures) = (canvas.frame, &canvas.view.creatures);
    // The hole widens for those who have been moved aside in it.
    let in_hole = creatures.iter().zip(&placing.points).filter(|(seen, _)| !seen.aboard && !canvas.is_under_ice(seen));
    let afloat =
        in_hole.filter_map(|(_, point)| point.filter(|point| point.1 < frame.surface + frame.ice() + placing.radius));
    let (near, far) =
        (frame.hull, afloat.map(|(x, _)| x + placing.radius + RING).fold(canvas.x(canvas.view.water.hole), i32::max));
    let (top, under, jag) = (canvas.deck(), frame.surface + frame.ice(), frame.scaled(7));
    // From the hole's lip to one side of the picture.
    let slab = |lip: i32, way: i32| {
        let bump =
            |number| format!("L{} {}", lip + way * (number + 1) * frame.scaled(26), under - scatter(number, 3, jag));
        let underside: String = (0..if way < 0 { 8 } else { frame.bleed() / frame.scaled(26) }).map(bump).collect();
        let (notch, middle) = (lip + way * jag, (top + under) / 2);
        format!("M{notch} {top}L{lip} {}L{notch} {middle}L{} {}{underside}V{top}z", top + jag, lip + way * 2, under - 3)
    };
    let (depth, slant) = (canvas.y(canvas.depth) - frame.surface, frame.scaled(46));
    html! {
        path.shade d=(format!("M0 {under}H{near}l-{slant} {depth}v{0}H0zM{0} {under}H{far}l{slant} {depth}v{0}H{0}z", frame.bleed())) {}
        path fill=(canvas.fill("ray")) d=(format!("M{near} {}H{far}l{slant} {depth}H{}z", frame.surface, near - slant)) {}
        path.ice.sheet d={ (slab(near, -1)) (slab(far, 1)) } {}
        path.drifts d=(format!("M0 {top}H{}M{} {top}H{}", near - jag, far + jag, frame.bleed())) {}
        path.cracks transform={ "translate(" (far + jag) " 0)" } d=(strewn(&format!("l4 {0}l-3 3l5 {0}", jag / 2), frame.bleed(), frame.scaled(61), top + 3, jag)) {}
        g transform=(frame.at(near, frame.surface)) { path.ice d="M5 2l3-6 9-1 3 7-7 4z" {} }
        g transform=(frame.at(far, frame.surface)) { path.ice d="M-17 2l4-5 8 1 1 5-7 3z" {} }
    }
}
