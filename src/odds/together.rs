//! Many solves at once: side by side, and each only once.

use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Chances, Detail, Effort, Outlook, Situation, Unsolved, solve};
use crate::rules::Action;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Question {
    pub situation: Situation,
    /// What it does at its next choice, before it goes back to its plan.
    pub first: Option<Action>,
}

impl From<Situation> for Question {
    fn from(situation: Situation) -> Self {
        Self { situation, first: None }
    }
}

pub type Answer = Result<Arc<Outlook>, Unsolved>;

/// A turn at the table, or a nudge of a slider, leaves most of the questions as they were.
static RECENT: Mutex<FxHashMap<Question, Arc<Outlook>>> = Mutex::new(FxHashMap::with_hasher(FxBuildHasher));
const MOST_RECENT: usize = 512;

/// The questions about one situation, which one solve answers.
struct Batch<'a> {
    situation: &'a Situation,
    firsts: Vec<Action>,
    /// In millionths.
    done: AtomicU32,
    /// On its plan, and then for each of `firsts`.
    solved: OnceLock<Result<Vec<Arc<Outlook>>, Unsolved>>,
}

/// The answer to each question, in order.
pub fn answer_all(questions: &[Question], detail: Detail, effort: Effort) -> Vec<Answer> {
    let recent = || RECENT.lock().unwrap_or_else(PoisonError::into_inner);
    let (mut batches, mut batch_of) = (Vec::new(), FxHashMap::default());
    let places = questions.iter().map(|question| {
        let Question { situation, first } = question;
        let known = (detail == Detail::Outline).then(|| recent().get(question).cloned()).flatten();
        known.ok_or_else(|| {
            let place = *batch_of.entry(situation).or_insert_with(|| {
                batches.push(Batch { situation, firsts: Vec::new(), done: 0.into(), solved: OnceLock::new() });
                batches.len() - 1
            });
            let firsts = &mut batches[place].firsts;
            firsts.extend(*first);
            (place, if first.is_some() { firsts.len() } else { 0 })
        })
    });
    let places: Vec<_> = places.collect();
    solve_all(&batches, detail, effort);
    let answer = |(question, place): (&Question, Result<Arc<Outlook>, (usize, usize)>)| {
        place.or_else(|(batch, first)| {
            let solved = batches[batch].solved.get().ok_or(Unsolved::CalledOff)?;
            let outlook = solved.as_ref().map_err(Unsolved::clone)?[first].clone();
            if detail == Detail::Outline {
                let mut recent = recent();
                if recent.len() >= MOST_RECENT {
                    recent.clear();
                }
                recent.insert(question.clone(), outlook.clone());
            }
            Ok(outlook)
        })
    };
    questions.iter().zip(places).map(answer).collect()
}

fn solve_all(batches: &[Batch], detail: Detail, effort: Effort) {
    let kept = |batch: &Batch| match detail {
        Detail::Outline => 0,
        Detail::EveryRound => (batch.situation.last_round() as usize + 1) * size_of::<Chances>(),
    };
    let memory = effort.memory.saturating_sub(batches.iter().map(kept).sum());
    let all_done = AtomicUsize::new(0);
    let solve = |batch: &Batch, memory| {
        let progress = |share: f64| {
            let done = (share * 1e6) as u32;
            let gained = done.saturating_sub(batch.done.fetch_max(done, Relaxed)) as usize;
            (effort.progress)((all_done.fetch_add(gained, Relaxed) + gained) as f64 / 1e6 / batches.len() as f64)
        };
        if !progress(0.0) {
            return Err(Unsolved::CalledOff);
        }
        let each = solve(batch.situation, &batch.firsts, Effort { memory, progress: &progress })?;
        progress(1.0);
        Ok(each.into_iter().map(|odds| Arc::new(Outlook::of(batch.situation, odds, detail))).collect())
    };

    // Those that run side by side share the memory. Any that does not fit its share then gets it all.
    let (hands, next) = (hands(batches.len()), AtomicUsize::new(0));
    if hands > 1 {
        let work = || {
            while let Some(batch) = batches.get(next.fetch_add(1, Relaxed)) {
                match solve(batch, memory / hands) {
                    Err(Unsolved::TooBig(_)) => {}
                    solved => drop(batch.solved.set(solved)),
                }
            }
        };
        std::thread::scope(|scope| {
            // A thread that cannot be started leaves its work to the others.
            (1..hands).for_each(|_| drop(std::thread::Builder::new().spawn_scoped(scope, work)));
            work();
        });
    }
    for batch in batches {
        let in_full = |why| match why {
            Unsolved::TooBig(_) => Unsolved::too_big(batch.situation, effort.memory),
            why => why,
        };
        batch.solved.get_or_init(|| solve(batch, memory).map_err(in_full));
    }
}

fn hands(batches: usize) -> usize {
    if batches < 2 { 1 } else { std::thread::available_parallelism().map_or(1, usize::from).min(batches) }
}
