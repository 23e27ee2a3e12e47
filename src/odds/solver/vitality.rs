//! The axis of a node's vector: hit points and temporary hit points, as one total.
//!
//! Temporary hit points go first and nobody is healed, so the total says what both are.

use crate::odds::Situation;
use crate::rules::{Damage, Harm, HitPoints, Setting, State};

/// One roll of damage, and what it does at each total.
pub struct Blow {
    damage: Damage,
    max_hp: u32,
    /// Each amount taken with its chance, lowest first.
    pub amounts: Vec<(usize, f64)>,
    /// For each harm, its chance at each total that the blow can bring down.
    harms: [Vec<f64>; 3],
}

impl Blow {
    fn new(damage: Damage, max_hp: u32, top: usize) -> Self {
        let mut amounts: Vec<(usize, f64)> = Vec::new();
        for (rolled, chance) in damage.dice.chances() {
            match (amounts.last_mut(), damage.taken(rolled) as usize) {
                (Some(last), taken) if last.0 == taken => last.1 += chance,
                (_, taken) => amounts.push((taken, chance)),
            }
        }
        let totals = amounts[amounts.len() - 1].0.min(top) + 1;
        let mut harms = [(); 3].map(|()| vec![0.0; totals]);
        for (total, hp) in (0..totals).zip(0..) {
            for &(amount, chance) in &amounts {
                harms[HitPoints { hp, temp: 0 }.take(amount as u32, max_hp) as usize][total] += chance;
            }
        }
        Self { damage, max_hp, amounts, harms }
    }

    pub fn least(&self) -> usize {
        self.amounts[0].0
    }

    pub fn most(&self) -> usize {
        self.amounts[self.amounts.len() - 1].0
    }

    /// The chance of this harm at each total from `lowest` up, as far as it differs from its chance at every higher one.
    pub fn chances(&self, harm: Harm, lowest: usize) -> (&[f64], f64) {
        (self.harms[harm as usize].get(lowest..).unwrap_or(&[]), if harm == Harm::Borne { 1.0 } else { 0.0 })
    }

    pub fn chance(&self, harm: Harm, total: usize) -> f64 {
        let (near, beyond) = self.chances(harm, total);
        near.first().copied().unwrap_or(beyond)
    }
}

pub struct Vitality {
    start: HitPoints,
    /// The highest total.
    pub top: usize,
    pub blows: Vec<Blow>,
    /// What each total becomes when exhaustion cuts the maximum. Empty until it does.
    pub cut: Vec<usize>,
}

impl Vitality {
    pub fn new(situation: &Situation) -> Self {
        let start = situation.fitted_hit_points();
        Self { start, top: Self::total(start).max(1), blows: Vec::new(), cut: Vec::new() }
    }

    pub fn total(hit_points: HitPoints) -> usize {
        hit_points.hp as usize + hit_points.temp as usize
    }

    /// The place in `blows` of this damage.
    pub fn blow(&mut self, damage: Damage, max_hp: u32) -> u8 {
        let known = self.blows.iter().position(|blow| blow.damage == damage && blow.max_hp == max_hp);
        known.unwrap_or_else(|| {
            self.blows.push(Blow::new(damage, max_hp, self.top));
            self.blows.len() - 1
        }) as u8
    }

    /// Fills in `cut`, from a state whose maximum has just been cut.
    pub fn learn_cut(&mut self, state: &State, at: &Setting) {
        for total in self.cut.len() as u32..=self.top as u32 {
            let hp = total.min(self.start.hp);
            let mut hit_points = HitPoints { hp, temp: total - hp };
            hit_points.follow(state, at);
            self.cut.push(Self::total(hit_points));
        }
    }

    /// Whether a cut can tell apart totals that are too high for any damage to.
    pub fn cut_spares_some(&self) -> bool {
        !self.cut.is_empty() && self.start.temp > 0
    }
}

/// `into += scale * from`, as far as both go.
#[inline]
pub fn add_scaled(into: &mut [f64], scale: f64, from: &[f64]) {
    for (into, from) in into.iter_mut().zip(from) {
        *into += scale * from;
    }
}
