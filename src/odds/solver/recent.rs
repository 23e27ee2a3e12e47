//! The `best` plans solved of late. A game asks for one at every turn, and each turn is a command of its own.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use super::Policy;
use crate::odds::{Effort, Situation, Unsolved};

/// The latest first.
static RECENT: Mutex<VecDeque<Arc<Policy>>> = Mutex::new(VecDeque::new());
const MOST_RECENT: usize = 32;
/// Together they hold at most one part in so many of the memory that a solve may use.
const SHARE_OF_MEMORY: usize = 4;

impl Policy {
    /// A recent one that still serves, or else a new one.
    pub fn recall_or_solve(situation: &Situation, effort: Effort) -> Result<Arc<Self>, Unsolved> {
        let recent = || RECENT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = recent().iter().find(|policy| policy.serves(situation)) {
            return Ok(known.clone());
        }
        let (policy, mut room) = (Arc::new(Self::solve(situation, effort)?), effort.memory / SHARE_OF_MEMORY);
        let mut recent = recent();
        recent.push_front(policy.clone());
        recent.truncate(MOST_RECENT);
        recent.retain(|policy| room.checked_sub(policy.bytes).map(|left| room = left).is_some());
        Ok(policy)
    }
}
