//! Finds every node that some way of choosing can reach and that may yet end safe, and the beat that it first can.

use std::ops::Range;

use super::budget::Halt;
use super::forget::BEYOND;
use super::graph::{Graph, Landing};
use super::nodes::{ENDS, Id, Track};
use super::schedule::Beat;
use crate::rules::Rounds;

/// The order in which a beat takes its nodes. The limp go first, because those who wake join the awake.
pub const LIMP: usize = 0;
pub const AWAKE: usize = 1;
pub const HALE: usize = 2;

const UNMET: u32 = u32::MAX;
const HOPELESS: u32 = u32::MAX - 1;

#[derive(Clone, Copy)]
pub struct Member {
    pub id: Id,
    /// With fewer rounds than this to play, it cannot end safe.
    pub needs: Rounds,
}

#[derive(Default)]
pub struct Survey {
    /// In the order that they were met, so that those of any one beat are a slice.
    members: [Vec<Member>; 3],
    /// By beat, and once more for the end: how many of `members` had been met.
    met: Vec<[usize; 3]>,
    /// By node: the first beat that it can begin.
    pub since: Vec<u32>,
    /// By leg: the most damage on any edge.
    pub most_damage: Vec<usize>,
}

impl Survey {
    pub fn take(graph: &mut Graph, starts: &[Id], progress: Range<f64>) -> Result<Self, Halt> {
        let (budget, beats) = (graph.budget, graph.beats.len());
        let mut survey = Self { most_damage: vec![0; graph.rows.len()], ..Self::default() };
        // By leg: how many members have their rows.
        let mut done = vec![None; graph.rows.len()];
        let mut arrivals = Vec::new();
        starts.iter().try_for_each(|&start| survey.meet(graph, start, 0, BEYOND))?;
        for place in 0..beats {
            budget.reach(&progress, place, beats)?;
            let (beat, left) = (graph.beats[place], graph.left(graph.beats[place]));
            let done = done[beat.leg as usize].get_or_insert(survey.passed(place));
            for kind in [LIMP, AWAKE, HALE] {
                for member in done[kind]..survey.members[kind].len() {
                    survey.look_from(graph, survey.members[kind][member], place, beat, &mut arrivals)?;
                }
                done[kind] = survey.members[kind].len();
            }
            budget.push(&mut survey.met, *done)?;
            arrivals.drain(..).try_for_each(|id| survey.meet(graph, id, place + 1, left))?;
        }
        budget.push(&mut survey.met, survey.members.each_ref().map(Vec::len))?;
        budget.free(arrivals);
        Ok(survey)
    }

    /// The members that belong to the opening alone, once it is over.
    fn passed(&self, beat: usize) -> [usize; 3] {
        if beat == 0 { [0; 3] } else { self.met[0] }
    }

    /// Those of one kind that can begin this beat.
    pub fn members(&self, kind: usize, beat: usize) -> &[Member] {
        &self.members[kind][self.passed(beat)[kind]..self.met[beat][kind]]
    }

    fn look_from(
        &mut self,
        graph: &mut Graph,
        from: Member,
        place: usize,
        beat: Beat,
        arrivals: &mut Vec<Id>,
    ) -> Result<(), Halt> {
        let row = graph.row(from.id, beat, true)?;
        for edge in row.edges(false).start..row.edges(true).end {
            let edge = graph.edges[edge];
            if let Some((blow, _)) = edge.toll.blow {
                let most = &mut self.most_damage[beat.leg as usize];
                *most = graph.vitality.blows[usize::from(blow)].most().max(*most);
            }
            if edge.landing == Landing::Woken {
                self.meet(graph, edge.to, place, if place == 0 { BEYOND } else { graph.left(beat) + 1 })?;
            } else if self.since.get(edge.to as usize).is_none_or(|&since| since == UNMET) {
                graph.budget.push(arrivals, edge.to)?;
            }
        }
        Ok(())
    }

    fn meet(&mut self, graph: &Graph, id: Id, beat: usize, left: Rounds) -> Result<(), Halt> {
        graph.budget.pad(&mut self.since, graph.nodes.all.len(), UNMET)?;
        if (id as usize) < ENDS || self.since[id as usize] != UNMET {
            return Ok(());
        }
        let node = graph.node(id);
        let needs =
            if beat == 0 || node.owes.is_some() { 0 } else { graph.forget.rounds_to_surface(&node.state, left) };
        if needs == BEYOND {
            self.since[id as usize] = HOPELESS;
            return Ok(());
        }
        self.since[id as usize] = beat as u32;
        let kind = match node.track {
            Track::Hale => HALE,
            _ if node.state.conscious() => AWAKE,
            _ => LIMP,
        };
        graph.budget.push(&mut self.members[kind], Member { id, needs })
    }
}
