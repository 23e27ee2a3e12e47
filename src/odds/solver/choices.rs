//! Where `best` doffs: a bit for each node in each tick, and more where the distance or the hit points decide.

use std::ops::Range;

use super::blocks::LANES;
use super::budget::{Budget, Halt};
use super::nodes::Id;

#[derive(Clone, Copy)]
pub enum Choice<'a> {
    /// Whether it doffs, in any row and at any total.
    Always(bool),
    /// Row after row, a bit for each total in `width` blocks from `low`.
    /// The last row stands for all later ones too, and a row's last bit for all higher totals.
    Varies { bits: &'a [u8], low: usize, width: usize },
}

impl Choice<'_> {
    pub const SWIM: Self = Self::Always(false);

    /// A bit for each total of a block.
    #[inline]
    pub fn block(self, row: usize, block: usize) -> u8 {
        let all = |doffs| if doffs { u8::MAX } else { 0 };
        match self {
            Self::Always(doffs) => all(doffs),
            Self::Varies { bits, low, width } => {
                let row = &bits[(row * width).min(bits.len() - width)..][..width];
                row.get(block.saturating_sub(low)).copied().unwrap_or_else(|| all(row[width - 1] >> (LANES - 1) == 1))
            }
        }
    }

    #[inline]
    pub fn doffs(self, row: usize, total: usize) -> bool {
        self.block(row, total / LANES) >> (total % LANES) & 1 == 1
    }

    /// Whether it doffs, if that is the same throughout these rows and blocks.
    #[inline]
    pub fn over(self, mut rows: Range<usize>, blocks: Range<usize>) -> Option<bool> {
        if let Self::Always(doffs) = self {
            return Some(doffs);
        }
        let first = Some(self.block(rows.start, blocks.start)).filter(|bits| [0, u8::MAX].contains(bits))?;
        rows.all(|row| blocks.clone().all(|block| self.block(row, block) == first)).then_some(first > 0)
    }
}

/// A node's choice while its page is being written.
#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Always(bool),
    /// Where it starts and ends in the page's patterns.
    Varies(u32, u32),
}

/// The choices of one tick.
#[derive(Clone, Default, PartialEq)]
pub struct Page {
    /// Two bits for each node: that it always doffs, and that it is in `varied`.
    flags: Vec<u8>,
    /// In order of node, each with where it starts and ends in `patterns`.
    varied: Vec<(Id, u32, u32)>,
    patterns: Vec<u8>,
    /// The blocks of totals that a pattern's row has.
    blocks: Range<usize>,
}

impl Page {
    /// Has every node swim.
    pub fn begin(&mut self, nodes: usize, blocks: Range<usize>, budget: &Budget) -> Result<(), Halt> {
        self.flags.clear();
        self.varied.clear();
        self.patterns.clear();
        self.blocks = blocks;
        budget.pad(&mut self.flags, nodes.div_ceil(4), 0)
    }

    /// The mark for a choice that is given as a byte for each block of each row.
    #[inline]
    pub fn pattern(&mut self, bits: impl ExactSizeIterator<Item = u8>, budget: &Budget) -> Result<Mark, Halt> {
        let (start, width) = (self.patterns.len(), self.blocks.len());
        budget.reserve(&mut self.patterns, start + bits.len())?;
        self.patterns.extend(bits);
        let pattern = &mut self.patterns[start..];
        if self.blocks.start == 0 {
            // Total 0 has no choice, and so goes along with total 1.
            pattern.chunks_exact_mut(width).for_each(|row| row[0] |= row[0] >> 1 & 1);
        }
        let (any, all) = pattern.iter().fold((0, u8::MAX), |(any, all), bits| (any | bits, all & bits));
        if any == 0 || all == u8::MAX {
            self.patterns.truncate(start);
            return Ok(Mark::Always(any > 0));
        }
        let differs = pattern[width..].iter().zip(&*pattern).rposition(|(later, earlier)| later != earlier);
        self.patterns.truncate(start + differs.map_or(1, |place| place / width + 2) * width);
        Ok(Mark::Varies(start as u32, self.patterns.len() as u32))
    }

    #[inline]
    pub fn doff_if(&mut self, doffs: bool, id: Id) {
        self.flags[id as usize / 4] |= u8::from(doffs) << (id % 4 * 2);
    }

    #[inline]
    pub fn mark(&mut self, id: Id, mark: Mark, budget: &Budget) -> Result<(), Halt> {
        match mark {
            Mark::Always(doffs) => self.doff_if(doffs, id),
            Mark::Varies(start, end) => {
                self.flags[id as usize / 4] |= 2 << (id % 4 * 2);
                budget.push(&mut self.varied, (id, start, end))?;
            }
        }
        Ok(())
    }
}

/// A page for each tick.
#[derive(Default)]
pub struct Pages {
    pages: Vec<Page>,
    /// By tick, its place in `pages`.
    page_of: Vec<usize>,
}

impl Pages {
    /// Far from the end of a long scene the choices come round again, so a page may be one of the last few.
    const LOOK_BACK: usize = 24;

    pub fn write(&mut self, tick: usize, page: &mut Page, budget: &Budget) -> Result<(), Halt> {
        // The marks came batch by batch, in long sorted runs, which this sort makes use of.
        page.varied.sort_by_key(|&(id, ..)| id);
        budget.pad(&mut self.page_of, tick + 1, 0)?;
        let mut recent = self.pages.iter().enumerate().rev().take(Self::LOOK_BACK);
        self.page_of[tick] = recent.find(|(_, old)| *old == page).map_or(self.pages.len(), |(place, _)| place);
        if self.page_of[tick] == self.pages.len() {
            let bytes = page.flags.len() + size_of_val(&page.varied[..]) + page.patterns.len();
            budget.charge(bytes)?;
            budget.push(&mut self.pages, page.clone())?;
        }
        Ok(())
    }

    #[inline]
    pub fn at(&self, tick: usize, id: Id) -> Choice<'_> {
        let page = &self.pages[self.page_of[tick]];
        let flags = page.flags[id as usize / 4] >> (id % 4 * 2);
        if flags & 2 == 0 {
            return Choice::Always(flags & 1 == 1);
        }
        let (_, start, end) = page.varied[page.varied.partition_point(|&(other, ..)| other < id)];
        let bits = &page.patterns[start as usize..end as usize];
        Choice::Varies { bits, low: page.blocks.start, width: page.blocks.len() }
    }
}

#[derive(Default)]
pub struct Choices {
    /// At 1 hit point, or at any for a node that is not hurtable.
    pub at_1: Pages,
    /// For one who has never dropped.
    pub higher: Pages,
    /// `higher` tells totals apart, and has only the hurtable nodes.
    pub by_total: bool,
}
