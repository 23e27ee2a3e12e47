//! The axis of a node's vector: hit points and temporary hit points, as one total.
//!
//! Temporary hit points go first and nobody is healed, so the total says what both are.

use std::ops::Range;

use super::blocks::{self, Block, EMPTY, LANES};
use crate::odds::Situation;
use crate::rules::{Damage, Harm, HitPoints, Setting, State};

/// One roll of damage, and what it does at each total.
pub struct Hit {
    damage: Damage,
    max_hp: u32,
    /// The chance of each amount from `least` up that some total can bear, and the same from the most down.
    least: usize,
    rising: Vec<f64>,
    falling: Vec<f64>,
    /// For each harm, its chance at each total that the hit can bring down. Every higher total bears it.
    harms: [Vec<Block>; 3],
}

impl Hit {
    fn new(damage: Damage, max_hp: u32, width: usize) -> Self {
        let amounts: Vec<_> = damage.dice.chances().into_iter().map(|(rolled, p)| (damage.taken(rolled), p)).collect();
        let (least, most) = (amounts[0].0 as usize, amounts[amounts.len() - 1].0 as usize);
        let mut rising = vec![0.0; (most + 1).min(width * LANES).saturating_sub(least).max(1)];
        let mut harms = [(); 3].map(|()| vec![EMPTY; width.min(most / LANES + 1)]);
        for (amount, chance) in amounts {
            rising.get_mut(amount as usize - least).into_iter().for_each(|sum| *sum += chance);
            for total in 0..harms[0].len() * LANES {
                let harm = HitPoints { hp: total as u32, temp: 0 }.take(amount, max_hp);
                harms[harm as usize].as_flattened_mut()[total] += chance;
            }
        }
        Self { damage, max_hp, least, falling: rising.iter().rev().copied().collect(), rising, harms }
    }

    pub fn most(&self) -> usize {
        self.least + self.rising.len() - 1
    }

    /// The chance of this harm at the lowest totals, and its one chance at all higher ones.
    pub fn chances(&self, harm: Harm) -> (&[Block], f64) {
        (&self.harms[harm as usize], f64::from(harm == Harm::Borne))
    }

    pub fn chance(&self, harm: Harm, total: usize) -> f64 {
        let (near, beyond) = self.chances(harm);
        near.as_flattened().get(total).copied().unwrap_or(beyond)
    }

    /// How much of these masses, which begin at block `low`, comes to this harm.
    #[inline]
    pub fn share(&self, harm: Harm, low: usize, masses: &[Block]) -> f64 {
        let near = self.harms[harm as usize].get(low..).unwrap_or(&[]);
        let spared = masses.get(near.len()..).filter(|_| harm == Harm::Borne);
        blocks::dot(near, masses) + spared.map_or(0.0, blocks::sum_all)
    }

    /// The blocks that those who bear it can come to from these.
    pub fn lowers(&self, from: Range<usize>) -> Range<usize> {
        (from.start * LANES).saturating_sub(self.most()) / LANES
            ..(from.end * LANES).saturating_sub(self.least).div_ceil(LANES)
    }

    /// Adds the masses that bear it to `into`, which is the blocks that [`Self::lowers`] gave.
    pub fn strike(&self, low: usize, masses: &[Block], into: &mut [Block], scratch: &mut Vec<f64>) {
        let lowest = self.lowers(low..low + masses.len()).start;
        let (needed, held) = (lowest * LANES + self.least, low * LANES);
        scratch.clear();
        scratch.resize(held.saturating_sub(needed), 0.0);
        scratch.extend_from_slice(&masses.as_flattened()[needed.saturating_sub(held)..]);
        scratch.resize(into.len() * LANES + self.rising.len(), 0.0);
        blocks::add_sliding(into, 1.0, scratch, &self.rising);
        if lowest == 0 {
            into[0][0] = 0.0;
        }
    }

    /// Adds what each total is worth if it bears the hit, given what each is worth afterward.
    /// `into` starts `skipped` blocks above `values`, and a total above those is worth what the last is.
    pub fn weigh(&self, values: &[Block], skipped: usize, scale: f64, into: &mut [Block], scratch: &mut Vec<f64>) {
        scratch.clear();
        scratch.resize(self.most(), 0.0);
        scratch.extend_from_slice(values.as_flattened());
        scratch.resize(self.most() + (skipped + into.len()) * LANES, values[values.len() - 1][LANES - 1]);
        blocks::add_sliding(into, scale, &scratch[skipped * LANES..], &self.falling);
    }
}

pub struct HpAxis {
    start: HitPoints,
    /// The highest total.
    pub top: usize,
    pub hits: Vec<Hit>,
    /// What each total becomes when exhaustion cuts the maximum. Empty until it does.
    pub cut: Vec<usize>,
}

impl HpAxis {
    pub fn new(situation: &Situation) -> Self {
        let mut start = situation.fitted_hit_points();
        // One who starts down has the 1 hit point that it would wake with.
        start.hp = start.hp.max(1);
        Self { start, top: Self::total(start), hits: Vec::new(), cut: Vec::new() }
    }

    pub fn total(hit_points: HitPoints) -> usize {
        hit_points.hp as usize + hit_points.temp as usize
    }

    /// The blocks that hold every total.
    pub fn width(&self) -> usize {
        self.top / LANES + 1
    }

    /// The place in `hits` of this damage.
    pub fn hit(&mut self, damage: Damage, max_hp: u32) -> u8 {
        let known = self.hits.iter().position(|hit| hit.damage == damage && hit.max_hp == max_hp);
        known.unwrap_or_else(|| {
            self.hits.push(Hit::new(damage, max_hp, self.width()));
            self.hits.len() - 1
        }) as u8
    }

    /// Fills in `cut`, from a state whose maximum has just been cut.
    pub fn learn_cut(&mut self, state: &State, at: &Setting) {
        for total in self.cut.len()..self.width() * LANES {
            let total = total.min(self.top) as u32;
            let hp = total.min(self.start.hp);
            let mut hit_points = HitPoints { hp, temp: total - hp };
            hit_points.follow(state, at);
            self.cut.push(Self::total(hit_points));
        }
    }

    pub fn has_temporary(&self) -> bool {
        self.start.temp > 0
    }

    /// Whether a cut can tell apart totals that are too high for any damage to.
    pub fn cut_spares_some(&self) -> bool {
        !self.cut.is_empty() && self.has_temporary()
    }
}
