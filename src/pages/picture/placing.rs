//! Where each token goes, so that none hides another. Depth is kept true, and distance gives way.

use super::canvas::Canvas;
use crate::table::Seen;

pub struct Placing {
    /// There is room for names.
    pub named: bool,
    pub radius: i32,
    /// For each creature. `None` is aboard, with no room left on deck.
    pub points: Vec<Option<(i32, i32)>>,
}

const NUDGE: usize = 3;
/// Points from a token's edge to the outside of its ring of breath.
const RING: i32 = 6;

pub fn place(canvas: &Canvas, creatures: &[Seen]) -> Placing {
    let attempts = [(true, false, 0), (true, true, 0), (false, false, 0), (false, true, 0), (false, true, 4)];
    let fitting =
        attempts.into_iter().find_map(|(named, packed, rows)| attempt(canvas, creatures, named, packed, Some(rows)));
    // A crowd too large for the picture overlaps, each where it truly is.
    let mut placing =
        fitting.or_else(|| attempt(canvas, creatures, false, false, None)).expect("nothing is in the way");
    on_deck(canvas, creatures, &mut placing);
    placing
}

/// `packed` fills each crowded row from the hull outward. `rows` is how far a token may stray from its depth.
fn attempt(canvas: &Canvas, creatures: &[Seen], named: bool, packed: bool, rows: Option<i32>) -> Option<Placing> {
    let frame = canvas.frame;
    let radius = frame.radius[usize::from(!named)];
    let across = 2 * (radius + RING);
    let (width, height) = if named { (frame.name_width, across + 2 * radius - 4) } else { (across, across) };
    let (first, last) = canvas.span(width / 2);
    let mut order: Vec<usize> = (0..creatures.len()).filter(|&place| !creatures[place].aboard).collect();
    order.sort_by_key(|&place| creatures[place].distance);
    let mut points: Vec<Option<(i32, i32)>> = vec![None; creatures.len()];
    for place in order {
        let (x, y) = (canvas.x(creatures[place].distance, width / 2), canvas.y(creatures[place].depth));
        let Some(rows) = rows else {
            points[place] = Some((x, y));
            continue;
        };
        let level = |other: &&Seen| !other.aboard && (canvas.y(other.depth) - y).abs() < height;
        let packed = packed && creatures.iter().filter(level).count() as i32 * width * 2 > last - first + width;
        let free = |&(x, y): &(i32, i32)| {
            points.iter().flatten().all(|other| (other.0 - x).abs() >= width || (other.1 - y).abs() >= height)
        };
        let in_water = |y: &i32| (frame.surface..frame.height - radius).contains(y);
        let ys = (0..=rows).flat_map(|row| [y - row * height, y + row * height]).filter(in_water);
        let nearest = |y| {
            (first..=last)
                .step_by(if packed { 1 } else { NUDGE })
                .map(|x| (x, y))
                .filter(free)
                .min_by_key(|point| if packed { point.0 } else { (point.0 - x).abs() })
        };
        points[place] = Some(ys.into_iter().find_map(nearest)?);
    }
    Some(Placing { named, radius, points })
}

pub fn deck_radius(canvas: &Canvas) -> i32 {
    canvas.frame.radius[1] - 2
}

fn on_deck(canvas: &Canvas, creatures: &[Seen], placing: &mut Placing) {
    let (frame, across) = (canvas.frame, 2 * deck_radius(canvas) + 2);
    let deck = frame.surface - (40.0 * frame.ship_scale) as i32 - across / 2;
    let (right, rows) = (frame.hull - across, (deck + across / 2) / across);
    let mut spots = (0..rows)
        .flat_map(|row| (across / 2..=right).rev().step_by(across as usize).map(move |x| (x, deck - row * across)));
    for (point, _) in placing.points.iter_mut().zip(creatures).filter(|(_, seen)| seen.aboard) {
        *point = spots.next();
    }
}
