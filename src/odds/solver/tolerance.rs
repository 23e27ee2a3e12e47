//! How finely the backward pass tells two worths apart.

use super::blocks::{Block, LANES};

/// It swims unless doffing is better by more than one part in 10¹².
const BETTER: f64 = 1.0 + 1e-12;
/// Times this, any chance that comes up is over any tolerance, and 0 is still 0.
const HUGE: f64 = 1e200;

/// Worths that differ by no more than this are the same, unless only one of them is 0.
#[derive(Clone, Copy)]
pub struct Tolerance(f64);

#[inline(always)]
fn lesser(one: f64, other: f64) -> f64 {
    if one < other { one } else { other }
}

#[inline(always)]
pub fn greater(one: f64, other: f64) -> f64 {
    if one > other { one } else { other }
}

impl Tolerance {
    pub const NONE: Self = Self(0.0);

    /// For a plan that may fall short of the best by `loss` over this many ticks.
    ///
    /// In a tick a worth is moved at most three times: to that of a later row, a higher total and another node. A
    /// plan that trusts such worths loses twice what they are off by, and once more for the ties.
    pub fn losing(loss: f64, ticks: usize) -> Self {
        Self(loss / (7 * ticks) as f64)
    }

    #[inline(always)]
    pub fn prefers_doffing(self, swim: f64, doff: f64) -> bool {
        doff > swim * BETTER + lesser(self.0, swim * HUGE)
    }

    /// Leaves the greater worths in `swim`, and gives a bit for each total that doffs.
    #[inline(always)]
    pub fn choose(self, swim: &mut Block, doff: &Block) -> u8 {
        // Most blocks have no total at which doffing is any better, and that is quick to see.
        if !(0..LANES).fold(false, |any, lane| any | (doff[lane] > swim[lane])) {
            return 0;
        }
        let bits =
            (0..LANES).fold(0, |bits, lane| bits | u8::from(self.prefers_doffing(swim[lane], doff[lane])) << lane);
        (0..LANES).for_each(|lane| swim[lane] = greater(doff[lane], swim[lane]));
        bits
    }

    #[inline(always)]
    pub fn same(self, one: f64, other: f64) -> bool {
        (one - other).abs() <= lesser(self.0, lesser(one, other) * HUGE)
    }

    #[inline(always)]
    pub fn all_same(self, one: &[Block], other: &[Block]) -> bool {
        let same =
            |(one, other): (&Block, &Block)| (0..LANES).fold(true, |all, at| all & self.same(one[at], other[at]));
        one.len() == other.len() && one.iter().zip(other).all(same)
    }

    /// A number that sums of this many worths mostly share if the worths are the same.
    #[inline]
    pub fn grade(self, sum: f64, worths: usize) -> u64 {
        if self.0 > 0.0 { (sum / (self.0 * worths as f64)) as u64 } else { sum.to_bits() }
    }
}
