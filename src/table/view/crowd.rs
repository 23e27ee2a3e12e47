//! Many of one kind, read as one: "Sailor 1" to "Sailor 20" are the sailors.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::advice::Counsel;
use super::log::{Line, Tone};
use crate::odds::Chances;
use crate::rules::{Life, Outcome, WayOut};
use crate::table::{Play, Swimmer};

/// Fewer than this are not a crowd.
pub const LEAST: usize = 5;
const LINES_TOLD: usize = 3;

/// A name without its number.
pub fn stem(name: &str) -> &str {
    name.rsplit_once(' ').filter(|(_, number)| number.parse::<u16>().is_ok()).map_or(name, |(stem, _)| stem)
}

pub fn plural(stem: &str) -> String {
    match stem {
        _ if stem.ends_with("folk") => stem.to_owned(),
        _ if stem.ends_with(['s', 'x']) || stem.ends_with("ch") || stem.ends_with("sh") => format!("{stem}es"),
        _ => stem.strip_suffix("man").map_or_else(|| format!("{stem}s"), |start| format!("{start}men")),
    }
}

pub struct Crowd {
    /// "Sailors".
    pub name: String,
    /// In order, and never empty.
    pub places: Vec<usize>,
}

/// What the Dungeon Master deals with as one.
pub enum Card {
    One(usize),
    Crowd(Crowd),
}

impl Card {
    pub fn places(&self) -> &[usize] {
        match self {
            Self::One(place) => std::slice::from_ref(place),
            Self::Crowd(crowd) => &crowd.places,
        }
    }

    pub fn name<'a>(&'a self, play: &'a Play) -> &'a str {
        match self {
            Self::One(place) => play.swimmers[*place].name(),
            Self::Crowd(crowd) => &crowd.name,
        }
    }

    pub fn is_alive(&self, play: &Play) -> bool {
        self.places().iter().any(|&place| play.swimmers[place].state.life != Life::Dead)
    }

    /// "#3,#4,#5", as a command takes them.
    pub fn ids(&self, play: &Play) -> String {
        self.places().iter().map(|&place| format!("#{}", play.swimmers[place].id)).collect::<Vec<_>>().join(",")
    }
}

impl Play {
    /// By initiative, and then as they joined.
    pub fn cards(&self) -> Vec<Card> {
        let (crowds, mut alone) = (self.crowds(), vec![true; self.swimmers.len()]);
        crowds.iter().flat_map(|crowd| &crowd.places).for_each(|&place| alone[place] = false);
        let ones = (0..alone.len()).filter(|&place| alone[place]).map(Card::One);
        let mut cards: Vec<Card> = ones.chain(crowds.into_iter().map(Card::Crowd)).collect();
        cards.sort_by_key(|card| (Reverse(self.swimmers[card.places()[0]].initiative), card.places()[0]));
        cards
    }

    /// The lines, with each round of a crowd that rolls for itself told in a few: "3 × drops to 0 hit points".
    pub fn crowds_summed_up(&self, lines: &[Line]) -> Vec<Line> {
        let crowds = self.crowds();
        let members =
            crowds.iter().flat_map(|crowd| crowd.places.iter().map(move |&place| (&self.swimmers[place], crowd)));
        let crowd_of: FxHashMap<&str, &str> =
            members.filter(|(one, _)| one.auto).map(|(one, crowd)| (one.name(), crowd.name.as_str())).collect();
        let whose = |line: &Line| (line.round, line.who.as_deref().and_then(|who| crowd_of.get(who).copied()));
        let told = |run: &[Line]| match whose(&run[0]).1 {
            Some(crowd) if run.iter().any(|line| line.who != run[0].who) => summed_up(crowd, run),
            _ => run.to_vec(),
        };
        lines.chunk_by(|one, next| whose(one) == whose(next)).flat_map(told).collect()
    }

    pub fn crowds(&self) -> Vec<Crowd> {
        fn kind(one: &Swimmer) -> (&str, bool, bool) {
            (stem(one.name()), one.foe, one.hidden)
        }
        let mut places: Vec<usize> = (0..self.swimmers.len()).collect();
        places.sort_by_key(|&place| kind(&self.swimmers[place]));
        let kinds = places.chunk_by(|&one, &other| kind(&self.swimmers[one]) == kind(&self.swimmers[other]));
        let crowd =
            |places: &[usize]| Crowd { name: plural(kind(&self.swimmers[places[0]]).0), places: places.to_vec() };
        kinds.filter(|places| places.len() >= LEAST).map(crowd).collect()
    }
}

/// What befell them all, and then the gravest and the commonest of these lines, each with its count.
fn summed_up(crowd: &str, lines: &[Line]) -> Vec<Line> {
    let mut sorted: Vec<&Line> = lines.iter().collect();
    sorted.sort_by_key(|line| &line.text);
    let mut alike: Vec<&[&Line]> = sorted.chunk_by(|one, other| one.text == other.text).collect();
    let members = lines.iter().map(|line| &line.who).collect::<FxHashSet<_>>().len();
    alike.sort_by_key(|alike| {
        let tone = alike[0].tone;
        Reverse((tone > Tone::Routine && alike.len() >= members, tone.max(Tone::Plain), alike.len()))
    });
    let counted = |alike: &[&Line]| Line {
        who: Some(crowd.to_owned()),
        text: format!("{} × {}", alike.len(), alike[0].text),
        arithmetic: None,
        ..alike[0].clone()
    };
    alike.into_iter().take(LINES_TOLD).map(counted).collect()
}

impl Crowd {
    pub fn tally(&self, play: &Play) -> String {
        tally(
            play.scene.sea.edge,
            self.places.iter().map(|&place| match &play.swimmers[place].state {
                state if state.life == Life::Dying => Outcome::Unconscious,
                state => play.scene.outcome(state),
            }),
        )
    }
}

/// "14 afloat, 4 down, 2 dead".
pub fn tally(edge: WayOut, outcomes: impl Iterator<Item = Outcome> + Clone) -> String {
    let words = [
        (Outcome::Aboard, edge.place()),
        (Outcome::Afloat, "afloat"),
        (Outcome::Submerged, "under"),
        (Outcome::Unconscious, "down"),
        (Outcome::Dead, "dead"),
    ];
    let counted = words.map(|(which, word)| (outcomes.clone().filter(|&outcome| outcome == which).count(), word));
    let told: Vec<String> =
        counted.iter().filter(|one| one.0 > 0).map(|(count, word)| format!("{count} {word}")).collect();
    told.join(", ")
}

/// One row of odds for them all.
pub struct CrowdOdds {
    pub name: String,
    size: usize,
    /// Of one of them, picked at random.
    pub outcomes: Chances,
    pub games: Option<u32>,
    pub edge: WayOut,
}

impl CrowdOdds {
    /// `None` unless some of them have odds. The rest count as they are now.
    pub(super) fn of(play: &Play, crowd: &Crowd, counsels: &[Counsel]) -> Option<Self> {
        let (size, mut outcomes, mut games, mut any) = (crowd.places.len(), Chances::default(), None, false);
        for swimmer in crowd.places.iter().map(|&place| &play.swimmers[place]) {
            let counsel = counsels.binary_search_by_key(&swimmer.id, |counsel| counsel.id).ok();
            match counsel.and_then(|place| counsels[place].outlook.as_ref()) {
                Some(outlook) => {
                    outlook.outcomes.iter().for_each(|(outcome, chance)| outcomes[outcome] += chance / size as f64);
                    (games, any) = (games.or(outlook.games), true);
                }
                None if swimmer.state.in_the_water() => return None,
                None => outcomes[play.scene.outcome(&swimmer.state)] += 1.0 / size as f64,
            }
        }
        any.then(|| Self { name: crowd.name.clone(), size, outcomes, games, edge: play.scene.sea.edge })
    }

    /// "about 14 of 20 live".
    pub fn living(&self) -> String {
        format!("about {:.0} of {} live", self.outcomes.alive() * self.size as f64, self.size)
    }
}
