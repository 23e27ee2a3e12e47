//! What a Dungeon Master wants to know of one creature's odds, and the same in a sentence.

use super::chances::SLIGHT;
use super::warnings::impossible_rolls;
use super::{Chances, Odds, RescueWindow, Situation, Window, margin, shown};
use crate::rules::{Armor, MINUTE, Outcome, Rounds, WayOut, When};

const TIMELINE_STEPS: usize = 150;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// Enough for words and a chart.
    Outline,
    EveryRound,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Outlook {
    pub outcomes: Chances,
    /// Which says what "aboard" is called here.
    pub edge: WayOut,
    /// The chance that it is ever at 0 hit points.
    pub drops: f64,
    /// The first round by which it has dropped with even odds or worse, and that chance.
    pub median_drop: Option<(Rounds, f64)>,
    pub window: RescueWindow,
    /// Each roll ahead of it that cannot succeed, as the rest of a sentence that starts with its name.
    pub warnings: Vec<String>,
    /// The `best` plan in words, if it is on that plan.
    pub best: Option<String>,
    /// Where it was solved, the most that any chance here is off by. Where it was played, the margin.
    pub error: f64,
    /// How many games were played, if it was not solved.
    pub games: Option<u32>,
    /// It may sink or be left behind, and so be out of reach long before it is dead.
    pub slips_away: bool,
    /// It is at 0 hit points already.
    down: bool,
    /// Empty unless [`Detail::EveryRound`] was asked for.
    pub by_round: Vec<Chances>,
    /// Some of the rounds, from the first to the one after which little changes.
    timeline: Vec<(Rounds, Chances)>,
}

impl Outlook {
    pub(super) fn of(situation: &Situation, odds: Odds, detail: Detail) -> Self {
        let (first, outcomes) = (odds.first_round, odds.outcomes());
        let unsettled = |chances: &Chances| chances.iter().any(|(one, p)| (p - outcomes[one]).abs() > SLIGHT);
        let settled = odds.by_round.iter().rposition(unsettled).map_or(0, |place| place + 1);
        let places = (0..settled).step_by(settled.div_ceil(TIMELINE_STEPS).max(1)).chain([settled]);
        Self {
            outcomes,
            edge: situation.sea.edge,
            drops: odds.drops(),
            median_drop: odds.median_drop().map(|round| (round, odds.dropped_by_round[(round - first) as usize])),
            window: odds.rescue_window(),
            warnings: impossible_rolls(situation),
            best: odds.best.as_ref().map(|plan| format!("Best plan: {plan}.")),
            error: odds.error,
            games: None,
            slips_away: situation.sea.drift + situation.sea.current > 0
                || (situation.state.armor >= Armor::Medium && situation.sea.floor() > situation.rules.rope_length),
            down: !situation.state.conscious(),
            timeline: places.map(|place| (first + place as Rounds, odds.by_round[place])).collect(),
            by_round: if detail == Detail::EveryRound { odds.by_round } else { Vec::new() },
        }
    }

    /// `alone` is the creature's situation were it left to itself.
    pub fn played(alone: &Situation, odds: Odds, games: u32, detail: Detail) -> Self {
        Self { error: margin(games), games: Some(games), ..Self::of(alone, odds, detail) }
    }

    /// One of its chances, with "about" if they were played.
    pub fn shown(&self, chance: f64) -> String {
        shown(chance, self.games)
    }

    /// The round after which little changes.
    pub fn settled_by(&self) -> Rounds {
        self.timeline[self.timeline.len() - 1].0
    }

    /// The chances at about this round, for a chart.
    pub fn around(&self, round: Rounds) -> Chances {
        self.timeline[self.timeline.partition_point(|&(of, _)| of <= round).saturating_sub(1)].1
    }

    /// The minute in which it drops, with even odds.
    pub fn median_drop_minute(&self) -> Option<Rounds> {
        self.median_drop.map(|(round, _)| round.div_ceil(MINUTE))
    }

    /// "Wren dies 71% of the time, and gets back aboard 28%. Even odds that Wren is down by minute 2. Get Wren out
    /// by round 9."
    pub fn sentence(&self, name: &str) -> String {
        self.prospects(name)
            + &match self.window.likely {
                Window::Through(round) if round <= self.timeline[0].0 => format!(" {name} needs help at once."),
                Window::Through(round) if self.slips_away => {
                    format!(" {name} should be alive through {}, but may be out of reach long before.", When(round))
                }
                Window::Through(round) => format!(" Get {name} out by {}.", When(round)),
                Window::Never => " Help may come too late, however quick.".into(),
                Window::Throughout => String::new(),
            }
    }

    /// The round to get it out by, unless it may be out of reach long before.
    pub fn deadline(&self) -> Option<Rounds> {
        if let (Window::Through(round), false) = (self.window.likely, self.slips_away) { Some(round) } else { None }
    }

    /// The sentence without its deadline.
    pub fn prospects(&self, name: &str) -> String {
        let (exact, percent) = (self.games.is_none(), |chance| self.shown(chance));
        let mut fates: Vec<(Outcome, f64)> = self.outcomes.iter().collect();
        fates.sort_by(|one, other| other.1.total_cmp(&one.1));
        let often =
            |chance: f64| if exact && chance == 1.0 { "every time".into() } else { percent(chance) + " of the time" };
        let mut sentence = format!("{name} {} {}", fate(fates[0].0, self.edge), often(fates[0].1));
        // Death is worth a mention before anything likelier is.
        let second = fates[1..]
            .iter()
            .filter(|fate| fate.1 >= if exact && fate.0 == Outcome::Dead { SLIGHT } else { 0.005 })
            .min_by_key(|fate| fate.0 != Outcome::Dead);
        sentence += &second.map_or(".".into(), |&(one, p)| format!(", and {} {}.", fate(one, self.edge), percent(p)));
        sentence += &match self.median_drop.filter(|_| !self.down) {
            Some((round, ..0.65)) => format!(" Even odds that {name} is down by {}.", when(round)),
            Some((round, 1.0)) if exact => format!(" {name} is sure to be at 0 hit points by {}.", when(round)),
            Some((round, chance)) => format!(" {name} is down by {}, {}.", when(round), often(chance)),
            None => String::new(),
        };
        sentence
    }
}

fn fate(outcome: Outcome, edge: WayOut) -> String {
    match outcome {
        Outcome::Aboard => format!("ends up {}", edge.place()),
        Outcome::Afloat => "is still afloat".into(),
        Outcome::Submerged => "is still under water".into(),
        Outcome::Unconscious => "is left at 0 hit points".into(),
        Outcome::Dead => "dies".into(),
    }
}

/// "round 9" or "minute 12".
fn when(round: Rounds) -> String {
    if round > MINUTE && (round.is_multiple_of(MINUTE) || round > 10 * MINUTE) {
        format!("minute {}", round.div_ceil(MINUTE))
    } else {
        format!("round {round}")
    }
}

/// What people call each outcome, with "at 0 hit points" and "dead" kept apart.
pub fn outcome_title(outcome: Outcome, edge: WayOut) -> &'static str {
    match outcome {
        Outcome::Aboard => edge.place(),
        Outcome::Afloat => "afloat",
        Outcome::Submerged => "under water",
        Outcome::Unconscious => "at 0 hp",
        Outcome::Dead => "dead",
    }
}

/// The last round for charts of these creatures: a whole minute by which all is settled, or the scene's end.
pub fn chart_end<'a>(outlooks: impl Iterator<Item = &'a Outlook>, duration: Rounds) -> Rounds {
    let settled = outlooks.map(Outlook::settled_by).max().unwrap_or(0);
    let step = [MINUTE, 5 * MINUTE, 30 * MINUTE].into_iter().find(|step| settled <= 12 * step).unwrap_or(60 * MINUTE);
    let end = (settled + 1).next_multiple_of(step);
    if end * 5 > duration * 4 { duration } else { end }
}
