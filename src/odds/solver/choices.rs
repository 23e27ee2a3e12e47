//! Where `best` doffs: a bit for each node in each tick, and a bit for each total where the hit points decide.

use super::blocks::LANES;
use super::budget::{Budget, Halt};
use super::nodes::Id;

#[derive(Clone, Copy)]
pub enum Choice<'a> {
    /// Whether it doffs, at any total.
    Always(bool),
    /// A bit for each total. The last stands for all higher ones too.
    ByTotal(&'a [u8]),
}

impl Choice<'_> {
    #[inline]
    pub fn doffs(self, total: usize) -> bool {
        match self {
            Self::Always(doffs) => doffs,
            Self::ByTotal(bytes) => {
                let bit = total.min(bytes.len() * LANES - 1);
                bytes[bit / LANES] >> (bit % LANES) & 1 == 1
            }
        }
    }
}

/// A node's choice while its page is being written.
#[derive(Clone, Copy)]
pub enum Mark {
    Always(bool),
    /// A place in the page's patterns.
    Split(u32),
}

/// The choices of one tick.
#[derive(Clone, Default, PartialEq)]
pub struct TickChoices {
    /// A bit for each node that doffs at every total.
    doffing: Vec<u8>,
    /// The nodes whose totals decide, in order, each with its place in `patterns`.
    split: Vec<(Id, u32)>,
    /// End to end, each `width` bytes long.
    patterns: Vec<u8>,
    width: usize,
}

impl TickChoices {
    /// Has every node swim.
    pub fn begin(&mut self, nodes: usize, width: usize, budget: &Budget) -> Result<(), Halt> {
        self.doffing.clear();
        self.split.clear();
        self.patterns.clear();
        self.width = width;
        budget.pad(&mut self.doffing, nodes.div_ceil(8), 0)
    }

    /// The mark for a choice that is given as a bit for each total.
    #[inline]
    pub fn pattern(&mut self, bits: impl Iterator<Item = u8>, budget: &Budget) -> Result<Mark, Halt> {
        let start = self.patterns.len();
        budget.reserve(&mut self.patterns, start + self.width)?;
        self.patterns.extend(bits);
        let pattern = &mut self.patterns[start..];
        // Total 0 has no choice, and so goes along with total 1.
        pattern[0] |= pattern[0] >> 1 & 1;
        let Some(all) = [0, u8::MAX].into_iter().find(|all| pattern.iter().all(|bits| bits == all)) else {
            return Ok(Mark::Split(start as u32));
        };
        self.patterns.truncate(start);
        Ok(Mark::Always(all > 0))
    }

    #[inline]
    pub fn doff_if(&mut self, doffs: bool, id: Id) {
        self.doffing[id as usize / 8] |= u8::from(doffs) << (id % 8);
    }

    #[inline]
    pub fn mark(&mut self, id: Id, mark: Mark, budget: &Budget) -> Result<(), Halt> {
        match mark {
            Mark::Always(doffs) => self.doff_if(doffs, id),
            Mark::Split(pattern) => budget.push(&mut self.split, (id, pattern))?,
        }
        Ok(())
    }
}

#[derive(Default)]
pub struct Choices {
    pages: Vec<TickChoices>,
    /// By tick, its place in `pages`.
    page_of: Vec<usize>,
}

impl Choices {
    /// Far from the end of a long scene the choices come round again, so a page may be one of the last few.
    const LOOK_BACK: usize = 24;

    pub fn write(&mut self, tick: usize, page: &mut TickChoices, budget: &Budget) -> Result<(), Halt> {
        // The marks came batch by batch, in long sorted runs, which this sort makes use of.
        page.split.sort_by_key(|&(id, _)| id);
        budget.pad(&mut self.page_of, tick + 1, 0)?;
        let mut recent = self.pages.iter().enumerate().rev().take(Self::LOOK_BACK);
        self.page_of[tick] = recent.find(|(_, old)| *old == page).map_or(self.pages.len(), |(place, _)| place);
        if self.page_of[tick] == self.pages.len() {
            budget.charge(page.doffing.len() + size_of_val(&page.split[..]) + page.patterns.len())?;
            budget.push(&mut self.pages, page.clone())?;
        }
        Ok(())
    }

    #[inline]
    pub fn at(&self, tick: usize, id: Id) -> Choice<'_> {
        let page = &self.pages[self.page_of[tick]];
        match page.split.binary_search_by_key(&id, |&(id, _)| id) {
            Ok(place) => Choice::ByTotal(&page.patterns[page.split[place].1 as usize..][..page.width]),
            Err(_) => Choice::Always(page.doffing[id as usize / 8] >> (id % 8) & 1 == 1),
        }
    }
}
