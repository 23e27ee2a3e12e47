//! Where `best` doffs: a bit for each node in each beat, and a bit for each total where the hit points decide.

use super::budget::{Budget, Halt};
use super::nodes::Id;

#[derive(Clone, Copy)]
pub enum Choice<'a> {
    /// Whether it doffs, at any total.
    Always(bool),
    /// A bit for each total from 1. The last stands for all higher ones too.
    ByTotal(&'a [u64]),
}

impl Choice<'_> {
    pub fn doffs(self, total: usize) -> bool {
        match self {
            Self::Always(doffs) => doffs,
            Self::ByTotal(words) => {
                let bit = total.clamp(1, words.len() * 64) - 1;
                words[bit / 64] >> (bit % 64) & 1 == 1
            }
        }
    }
}

/// The choices of one beat.
#[derive(Default)]
pub struct Page {
    /// A bit for each node that doffs at every total.
    doffing: Vec<u64>,
    /// The nodes whose totals decide, in order, each with its place in `patterns`.
    split: Vec<(Id, u32)>,
    patterns: Vec<u64>,
    pattern_words: usize,
}

/// A node's choice while its page is being written.
#[derive(Clone, Copy)]
pub enum Mark {
    Swims,
    Doffs,
    Split(u32),
}

impl Page {
    /// Keeps a choice that depends on the total, which is given for the totals `1..=width`.
    pub fn pattern(&mut self, width: usize, doffs: impl Fn(usize) -> bool, budget: &Budget) -> Result<Mark, Halt> {
        let start = self.patterns.len();
        self.pattern_words = width.div_ceil(64);
        for word in 0..self.pattern_words {
            let bits = (0..64).fold(0, |bits, bit| bits | u64::from(doffs((word * 64 + bit + 1).min(width))) << bit);
            budget.push(&mut self.patterns, bits)?;
        }
        Ok(Mark::Split(start as u32))
    }

    #[inline]
    pub fn mark(&mut self, id: Id, mark: Mark, budget: &Budget) -> Result<(), Halt> {
        match mark {
            Mark::Swims => {}
            Mark::Doffs => {
                budget.pad(&mut self.doffing, id as usize / 64 + 1, 0)?;
                self.doffing[id as usize / 64] |= 1 << (id % 64);
            }
            Mark::Split(pattern) => budget.push(&mut self.split, (id, pattern))?,
        }
        Ok(())
    }
}

#[derive(Default)]
pub struct Choices {
    pages: Vec<Page>,
    /// By beat, its place in `pages`.
    page_of: Vec<u32>,
}

impl Choices {
    pub fn write(&mut self, beat: usize, mut page: Page, budget: &Budget) -> Result<(), Halt> {
        page.split.sort_unstable();
        budget.pad(&mut self.page_of, beat + 1, 0)?;
        self.page_of[beat] = self.pages.len() as u32;
        budget.push(&mut self.pages, page)
    }

    /// Has one beat choose as another does.
    pub fn repeat(&mut self, beat: usize, like: usize) {
        self.page_of[beat] = self.page_of[like];
    }

    pub fn at(&self, beat: usize, id: Id) -> Choice<'_> {
        let page = &self.pages[self.page_of[beat] as usize];
        match page.split.binary_search_by_key(&id, |&(id, _)| id) {
            Ok(place) => Choice::ByTotal(&page.patterns[page.split[place].1 as usize..][..page.pattern_words]),
            Err(_) => Choice::Always(page.doffing.get(id as usize / 64).is_some_and(|word| word >> (id % 64) & 1 == 1)),
        }
    }
}
