//! Finds a thing's number from its hash. The things themselves are kept by whoever asks.

use super::budget::{Budget, Halt};

/// One step of a hash whose high bits are its best.
#[inline]
pub fn mix(hash: u64, word: u64) -> u64 {
    (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// A number, and the high half of its hash, which spares most misses a look at the thing.
#[derive(Clone, Copy)]
struct Slot {
    number: u32,
    tag: u32,
}

impl Slot {
    const FREE: Self = Self { number: u32::MAX, tag: 0 };

    fn is_free(self) -> bool {
        self.number == Self::FREE.number
    }
}

/// Open addressing, at most five eighths full.
#[derive(Default)]
pub struct Index {
    slots: Vec<Slot>,
    len: usize,
}

impl Index {
    #[inline]
    fn home(&self, tag: u32) -> usize {
        ((u64::from(tag) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline]
    pub fn find(&self, hash: u64, is: impl Fn(usize) -> bool) -> Option<u32> {
        let tag = (hash >> 32) as u32;
        let mut place = self.home(tag);
        loop {
            let slot = self.slots.get(place).filter(|slot| !slot.is_free())?;
            if slot.tag == tag && is(slot.number as usize) {
                return Some(slot.number);
            }
            place = (place + 1) & (self.slots.len() - 1);
        }
    }

    #[inline]
    pub fn add(&mut self, hash: u64, number: usize, budget: &Budget) -> Result<u32, Halt> {
        self.len += 1;
        if self.len > self.slots.len() / 8 * 5 {
            self.spread_out(budget)?;
        }
        self.put(Slot { number: number as u32, tag: (hash >> 32) as u32 });
        Ok(number as u32)
    }

    #[inline]
    fn put(&mut self, slot: Slot) {
        let mut place = self.home(slot.tag);
        while !self.slots[place].is_free() {
            place = (place + 1) & (self.slots.len() - 1);
        }
        self.slots[place] = slot;
    }

    #[cold]
    fn spread_out(&mut self, budget: &Budget) -> Result<(), Halt> {
        let old = std::mem::take(&mut self.slots);
        budget.pad(&mut self.slots, (old.len() * 2).max(32), Slot::FREE)?;
        for slots in old.chunks(1 << 12) {
            budget.spend(slots.len() / 16)?;
            slots.iter().filter(|slot| !slot.is_free()).for_each(|&slot| self.put(slot));
        }
        budget.free(old);
        Ok(())
    }

    pub fn clear(&mut self) {
        if std::mem::take(&mut self.len) > 0 {
            self.slots.fill(Slot::FREE);
        }
    }

    pub fn free(self, budget: &Budget) {
        budget.free(self.slots);
    }
}
