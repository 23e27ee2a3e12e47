//! What each node is worth at one tick, where no vector is needed: its chance to end safe, as two numbers a row.

use super::budget::{Budget, Halt};
use super::masses::{self, NOTHING, Pair};
use super::nodes::{ABOARD, Id};
use super::shapes::Edge;
use super::tolerance::Tolerance;

/// Each pair is the worth with more hit points than any damage takes, and then with 1.
#[derive(Default)]
pub struct Worths {
    /// By node: its last row, which stands for all later ones too.
    pub last: Vec<Pair>,
    /// By node: where its earlier rows start in `cells`, and how many there are.
    spans: Vec<(u32, u32)>,
    cells: Vec<Pair>,
}

impl Worths {
    pub fn new(nodes: usize, budget: &Budget) -> Result<Self, Halt> {
        let mut worths = Self::default();
        budget.pad(&mut worths.last, nodes, NOTHING)?;
        budget.pad(&mut worths.spans, nodes, (0, 0))?;
        worths.last[ABOARD as usize] = [1.0; 2];
        Ok(worths)
    }

    pub fn free(self, budget: &Budget) {
        budget.free(self.last);
        budget.free(self.spans);
        budget.free(self.cells);
    }

    /// Throws the earlier rows away.
    pub fn renew(&mut self) {
        self.cells.clear();
    }

    /// How many rows it tells apart.
    #[inline]
    pub fn rows(&self, id: Id) -> usize {
        self.spans[id as usize].1 as usize + 1
    }

    #[inline]
    fn earlier(&self, id: Id) -> &[Pair] {
        let (start, len) = self.spans[id as usize];
        if len == 0 { &[] } else { &self.cells[start as usize..][..len as usize] }
    }

    #[inline]
    pub fn at(&self, id: Id, row: usize) -> Pair {
        self.earlier(id).get(row).copied().unwrap_or(self.last[id as usize])
    }

    pub fn keep(&mut self, id: Id, rows: &[Pair], tolerance: Tolerance, budget: &Budget) -> Result<(), Halt> {
        let (start, last) = (self.cells.len(), rows[rows.len() - 1]);
        let differs = |row: &Pair| !(tolerance.same(row[0], last[0]) && tolerance.same(row[1], last[1]));
        let earlier = &rows[..rows.iter().rposition(differs).map_or(0, |place| place + 1)];
        budget.reserve(&mut self.cells, start + earlier.len())?;
        self.cells.extend_from_slice(earlier);
        (self.last[id as usize], self.spans[id as usize]) = (last, (start as u32, earlier.len() as u32));
        Ok(())
    }

    /// Adds to each row that takes an edge what that is worth.
    #[inline]
    pub fn add(&self, edge: &Edge, to: Id, into: &mut [Pair]) {
        let (rows, chances) = (edge.passage.taken_by(0..into.len()), edge.chances());
        let Some(into) = into.get_mut(rows) else { return };
        let earlier = edge.passage.to.and_then(|row| self.earlier(to).get(row as usize..)).unwrap_or(&[]);
        let (near, far) = into.split_at_mut(earlier.len().min(into.len()));
        near.iter_mut().zip(earlier).for_each(|(into, &to)| *into = masses::plus(*into, masses::times(chances, to)));
        let last = masses::times(chances, self.last[to as usize]);
        far.iter_mut().for_each(|into| *into = masses::plus(*into, last));
    }
}
