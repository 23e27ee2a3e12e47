//! A scene with its history. Undo moves a cursor over what was recorded, and never replays.

pub mod record;
mod verify;

use serde::{Deserialize, Serialize};

use crate::dice::Seeded;
use crate::rules::Scene;
use crate::table::command::{Command, Deed, Refusal};
use crate::table::play::driver::Driver;
use crate::table::play::planner::Planner;
use crate::table::play::swimmer::{Lost, Swimmer};
use crate::table::play::{Play, Tracker};
use crate::table::view::log::{Kind, Line};
use crate::table::view::players::PlayersView;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Game {
    pub play: Play,
    #[serde(with = "record::seed")]
    pub seed: u64,
    pub revision: u64,
    /// The number of the last move in force. Move 0 opens the scene, and cannot be undone.
    pub cursor: u32,
    /// The number of the last move recorded. Those past the cursor can be redone.
    pub last: u32,
    /// What the players go on seeing while a mistake is mended. Undo leaves it alone.
    pub frozen: Option<PlayersView>,
}

/// One command's lines, and all that it changed, before and after.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    pub label: String,
    pub lines: Vec<Line>,
    scene: Option<[SceneRecord; 2]>,
    tracker: [Tracker; 2],
    swimmers: Vec<[Option<Swimmer>; 2]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    left_behind: Option<[Vec<(String, Lost)>; 2]>,
}

/// A [`Move`] read for its words alone.
#[derive(Clone, Debug, Deserialize)]
pub struct MoveLog {
    pub label: String,
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct SceneRecord(#[serde(with = "record::scene")] Scene);

const BEFORE: usize = 0;
const AFTER: usize = 1;

impl Move {
    fn between(before: &Play, after: &Play, label: String, lines: Vec<Line>) -> Self {
        let changed =
            after.swimmers.iter().map(|new| [before.swimmer(Some(new.id)), Some(new)]).filter(|[old, new]| old != new);
        let gone = before.swimmers.iter().filter(|old| after.place_of(old.id).is_none()).map(|old| [Some(old), None]);
        Self {
            label,
            lines,
            scene: (before.scene != after.scene).then(|| [before, after].map(|play| SceneRecord(play.scene.clone()))),
            tracker: [before.tracker, after.tracker],
            swimmers: changed.chain(gone).map(|sides| sides.map(Option::<&Swimmer>::cloned)).collect(),
            left_behind: (before.left_behind != after.left_behind)
                .then(|| [before, after].map(|play| play.left_behind.clone())),
        }
    }

    fn restore(&self, play: &mut Play, side: usize) {
        if let Some(scenes) = &self.scene {
            play.scene = scenes[side].0.clone();
        }
        if let Some(things) = &self.left_behind {
            play.left_behind.clone_from(&things[side]);
        }
        let (from, to) = (self.tracker[1 - side], self.tracker[side]);
        play.tracker = Tracker { reveal: play.tracker.reveal.stepped(from.reveal, to.reveal, side == AFTER), ..to };
        for sides in &self.swimmers {
            let Some(id) = sides.iter().flatten().next().map(|swimmer| swimmer.id) else { continue };
            play.swimmers.retain(|swimmer| swimmer.id != id);
            play.swimmers.extend(sides[side].clone());
        }
        play.swimmers.sort_by_key(|swimmer| swimmer.id);
    }
}

/// Where the moves are kept.
pub trait Journal {
    fn recall(&self, number: u32) -> Result<Move, Refusal>;
}

impl Journal for Vec<Move> {
    fn recall(&self, number: u32) -> Result<Move, Refusal> {
        self.get(number as usize).cloned().ok_or_else(|| Refusal::not_now("That move is not in the history."))
    }
}

impl Game {
    /// A scene before any die is rolled, and its move 0.
    pub fn open(scene: &Scene, seed: u64) -> (Self, Move) {
        let (mut play, mut lines) = (Play::empty(scene), Vec::new());
        let mut driver =
            Driver { play: &mut play, cup: &mut Seeded::new(seed), planner: &mut Planner::default(), log: &mut lines };
        driver.gather(scene);
        for (place, creature) in scene.creatures.iter().enumerate() {
            driver.enter(place, creature.entry);
        }
        let opening = Move::between(&play, &play, "The scene opens".into(), lines);
        (Self { play, seed, revision: 0, cursor: 0, last: 0, frozen: None }, opening)
    }

    /// Carries out a command, or changes nothing. A new move is the caller's to keep, as number `cursor`.
    pub fn command(
        &mut self,
        command: &Command,
        journal: &dyn Journal,
        planner: &mut Planner,
    ) -> Result<Option<Move>, Refusal> {
        let mut made = None;
        match command.deed {
            Deed::Undo if self.cursor == 0 => return Err(Refusal::not_now("There is nothing to undo.")),
            Deed::Redo if self.cursor == self.last => return Err(Refusal::not_now("There is nothing to redo.")),
            Deed::Undo => {
                journal.recall(self.cursor)?.restore(&mut self.play, BEFORE);
                self.cursor -= 1;
            }
            Deed::Redo => {
                journal.recall(self.cursor + 1)?.restore(&mut self.play, AFTER);
                self.cursor += 1;
            }
            Deed::Freeze { on } => self.frozen = on.then(|| self.players_view()),
            // Hiding a secret is no move, or an undo meant for something else would show it again.
            Deed::Reveal(asked) if asked.only_hides(self.play.tracker.reveal) => {
                self.play.tracker.reveal = asked.over(self.play.tracker.reveal);
            }
            _ => {
                let (mut play, mut lines) = (self.play.clone(), Vec::new());
                let mut driver = Driver { play: &mut play, cup: &mut Seeded::new(self.seed), planner, log: &mut lines };
                driver.carry_out(&command.deed, command.anyway)?;
                driver.reconsider();
                driver.carry_on()?;
                if play != self.play || !lines.is_empty() {
                    made = Some(Move::between(&self.play, &play, label(&command.deed, &play, &lines), lines));
                    (self.play, self.cursor, self.last) = (play, self.cursor + 1, self.cursor + 1);
                }
            }
        }
        self.revision += 1;
        Ok(made)
    }

    pub fn players_view(&self) -> PlayersView {
        self.frozen.clone().unwrap_or_else(|| PlayersView::of(&self.play))
    }

    /// Checks a game and its moves that came from outside, at every point that undo or redo can reach.
    pub fn verify(&self, moves: &[Move]) -> Result<(), String> {
        if moves.len() != self.last as usize + 1 || self.cursor > self.last || self.revision >= 1 << 53 {
            return Err("its history has moves missing".into());
        }
        verify::play(&self.play)?;
        self.frozen.iter().try_for_each(PlayersView::verify)?;
        let (done, undone) = moves[1..].split_at(self.cursor as usize);
        let walk = |moves: &mut dyn Iterator<Item = &Move>, side| {
            let mut play = self.play.clone();
            for recorded in moves {
                recorded.restore(&mut play, side);
                verify::play(&play)?;
            }
            Ok::<_, String>(())
        };
        walk(&mut done.iter().rev(), BEFORE)?;
        walk(&mut undone.iter(), AFTER)
    }
}

/// What undo says that it will take back.
fn label(deed: &Deed, play: &Play, lines: &[Line]) -> String {
    let line = match deed {
        Deed::Skip { .. } => lines.iter().rfind(|line| line.who.is_none()),
        Deed::Edit { .. } => lines.iter().find(|line| line.kind == Kind::Edit).or(lines.first()),
        _ => lines.first(),
    };
    let creatures = match deed {
        Deed::Several(deeds) => deeds.len(),
        Deed::Add { creatures, count, .. } => creatures.len() * *count as usize,
        _ => 1,
    };
    if let Some(line) = line.filter(|_| creatures > 1) {
        return format!("{}, and {} more", line.sentence().trim_end_matches('.'), creatures - 1);
    }
    let whose = || match (deed, play.prompt()) {
        (_, None) => "A turn".to_owned(),
        (Deed::Turn { .. }, Some(prompt)) => format!("{} goes now", prompt.name),
        (_, Some(prompt)) => format!("{}: {}", prompt.name, prompt.title),
    };
    line.map_or_else(whose, |line| line.sentence().trim_end_matches('.').to_owned())
}
