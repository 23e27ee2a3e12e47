//! Feet into points. The scale follows the action.

use crate::rules::{Feet, Ship};
use crate::table::PlayersView;

pub struct Frame {
    pub name: &'static str,
    pub width: i32,
    pub height: i32,
    pub surface: i32,
    /// Where the hull ends.
    pub hull: i32,
    /// Kept clear on the right, for the depths.
    pub ruler: i32,
    /// Kept clear at the foot, for the sand and a name.
    pub foot: i32,
    pub ship_scale: f64,
    /// The radius of a token with its name under it, and of one without.
    pub radius: [i32; 2],
    pub name_width: i32,
}

impl Frame {
    /// How far the scenery runs, so that it fills a box wider than the frame.
    pub fn bleed(&self) -> i32 {
        self.width * 2
    }
}

pub const WIDE: Frame = Frame {
    name: "wide",
    width: 800,
    height: 400,
    surface: 104,
    hull: 176,
    ruler: 54,
    foot: 56,
    ship_scale: 1.0,
    radius: [17, 15],
    name_width: 78,
};
/// For when the cards leave little height.
pub const LOW: Frame = Frame { name: "low", height: 300, surface: 76, hull: 128, foot: 54, ship_scale: 0.72, ..WIDE };
/// Fills a television, or a table with few cards.
pub const TALL: Frame = Frame { name: "tall", height: 540, ..WIDE };
pub const NARROW: Frame = Frame {
    name: "narrow",
    width: 360,
    height: 230,
    surface: 58,
    hull: 80,
    ruler: 42,
    foot: 44,
    ship_scale: 0.52,
    radius: [12, 10],
    name_width: 58,
};

pub struct Canvas {
    pub frame: &'static Frame,
    /// The greatest depth and distance shown.
    pub depth: Feet,
    pub distance: Feet,
    /// Where distance 0 is.
    pub left: i32,
}

/// The least of 20, 30, 40, 60, 80, 120, 160 and so on that holds `feet`. Steps keep the scale still for a while.
fn step_above(feet: u64) -> Feet {
    let steps = (0..28).flat_map(|doublings| [20u64 << doublings, 30 << doublings]);
    steps.into_iter().find(|&step| step >= feet).and_then(|step| step.try_into().ok()).unwrap_or(Feet::MAX)
}

impl Canvas {
    pub fn fitting(frame: &'static Frame, view: &PlayersView) -> Self {
        let deepest = u64::from(view.creatures.iter().map(|seen| seen.depth).max().unwrap_or(0));
        let farthest = u64::from(view.creatures.iter().map(|seen| seen.distance).max().unwrap_or(0));
        // The next pressure line comes into view well before anyone reaches it.
        let looming = view
            .bands
            .iter()
            .map(|&band| u64::from(band))
            .find(|&band| band >= deepest)
            .filter(|&band| deepest * 3 >= band);
        let depth = step_above((deepest * 5 / 4).max(looming.unwrap_or(0) * 11 / 10).max(60));
        let depth = view.bottom.filter(|&bottom| u64::from(bottom) <= u64::from(depth) * 3 / 2).unwrap_or(depth).max(1);
        Self {
            frame,
            depth,
            distance: step_above(farthest),
            left: if view.ship == Ship::None { frame.width / 8 } else { frame.hull },
        }
    }

    pub fn y(&self, depth: Feet) -> i32 {
        let room = self.frame.height - self.frame.foot - self.frame.surface;
        self.frame.surface + (f64::from(room) * (f64::from(depth) / f64::from(self.depth)).min(2.0)) as i32
    }

    /// The first and last points at which something `half` points wide each way can be centered.
    pub fn span(&self, half: i32) -> (i32, i32) {
        (self.left + half, self.frame.width - self.frame.ruler - half)
    }

    pub fn x(&self, distance: Feet, half: i32) -> i32 {
        let (first, last) = self.span(half);
        first + (f64::from(last - first) * f64::from(distance) / f64::from(self.distance)) as i32
    }

    /// Round depths for the ruler, four or so.
    pub fn ticks(&self) -> impl Iterator<Item = Feet> {
        let steps = (0..9).flat_map(|zeros| [1, 2, 5].map(|digit| digit * 10u32.pow(zeros))).filter(|&step| step >= 5);
        let step = steps.into_iter().find(|&step| self.depth / step <= 5).unwrap_or(self.depth);
        (1..=self.depth / step).map(move |count| count * step)
    }
}
