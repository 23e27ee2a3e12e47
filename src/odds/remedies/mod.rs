//! What would help: the things within a creature's reach, tried one at a time.

mod remedy;
mod rescuers;

use std::cmp::Reverse;
use std::sync::Arc;

pub(super) use remedy::could_take_a_lifeline;
pub use remedy::{Remedy, gear};

use super::chances::SLIGHT;
use super::circle::{Circle, Fates};
use super::{Detail, Effort, Forecast, Outlook, Prospect, Unsolved, margin};
use crate::rules::Scene;

/// For a remedy that must be played. Its figures are then within about two points.
const GAMES: u32 = 2_000;

pub struct Tried {
    pub remedy: Remedy,
    pub outlook: Arc<Outlook>,
    /// That of the one whom the remedy sends in.
    pub rescuer: Option<Arc<Outlook>>,
}

impl Tried {
    /// For the creature at `place`, from the fates of those at `places`.
    fn of(remedy: Remedy, place: usize, places: &[usize], fates: &Fates) -> Self {
        let outlook = |place: usize| fates.outlooks[places.partition_point(|&other| other < place)].clone();
        let rescuer = if let Remedy::Rescuer { place, .. } = remedy { Some(outlook(place)) } else { None };
        Self { remedy, outlook: outlook(place), rescuer }
    }

    /// What the chances to live and to be safe gain.
    pub fn gain(&self, as_is: &Outlook) -> [f64; 2] {
        let (with, without) = (self.outlook.outcomes, as_is.outcomes);
        [with.alive() - without.alive(), with.safe() - without.safe()]
    }

    /// Played games must show more than luck could.
    fn helps(&self, as_is: &Outlook) -> bool {
        let [alive, safe] = self.gain(as_is);
        match self.outlook.games.map(margin) {
            Some(luck) => alive > luck || alive > -luck && safe > luck,
            None => self.outlook.outcomes.rank() > as_is.outcomes.rank(),
        }
    }

    /// "Tove lives about 97%".
    pub fn risk(&self) -> Option<String> {
        let (Remedy::Rescuer { name, .. }, Some(outlook)) = (&self.remedy, &self.rescuer) else { return None };
        Some(format!("{name} lives {}", outlook.shown(outlook.outcomes.alive())))
    }
}

pub struct Remedies {
    pub as_is: Prospect,
    /// The greatest help first: by the chance to live, and then by the chance to be aboard or afloat.
    pub helps: Vec<Tried>,
    pub no_help: Vec<Tried>,
    /// Those whose odds would pass the memory limit.
    pub untried: Vec<Remedy>,
}

impl Remedies {
    /// For each creature of the scene, in order.
    pub fn of(scene: &Scene, effort: Effort) -> Result<Vec<Self>, Unsolved> {
        let setting_out = Effort { progress: &|_| (effort.progress)(0.0), ..effort };
        let (mut all, mut circles, mut wanted) = (Vec::new(), Vec::new(), Vec::new());
        for (place, as_is) in Forecast::of(scene, Detail::Outline, setting_out)?.prospects.into_iter().enumerate() {
            let (mut remedies, mut no_help) = (Vec::new(), Vec::new());
            if as_is.goes_in() {
                remedies = Remedy::within_reach(scene, place);
            }
            if as_is.goes_in() && as_is.outlook.outcomes.safe() < 1.0 - margin(GAMES) {
                let promising = |way: &Tried| way.gain(&as_is.outlook).iter().any(|&gain| gain > margin(GAMES));
                let ways: Vec<Tried>;
                (ways, no_help) = rescuers::of(scene, place, setting_out)?.into_iter().partition(promising);
                remedies.extend(ways.into_iter().map(|way| way.remedy));
            }
            let unchanged = Circle::of(scene, &Circle::places(scene, place));
            for remedy in remedies {
                let (places, circle) = remedy.circle(scene, place);
                if !circle.is_like(&unchanged) {
                    circles.push(circle);
                    wanted.push((remedy, place, places));
                }
            }
            all.push(Self { as_is, helps: Vec::new(), no_help, untried: Vec::new() });
        }
        Circle::odds(&circles, GAMES, Detail::Outline, effort, |answers| {
            for ((remedy, place, places), fates) in wanted.into_iter().zip(answers) {
                let Self { as_is, helps, no_help, untried } = &mut all[place];
                match fates {
                    Ok(fates) => {
                        let tried = Tried::of(remedy, place, &places, &fates);
                        if tried.helps(&as_is.outlook) { helps } else { no_help }.push(tried);
                    }
                    Err(Unsolved::TooBig(_)) => untried.push(remedy),
                    Err(why) => return Err(why),
                }
            }
            Ok(())
        })?;
        for list in all.iter_mut().flat_map(|one| [&mut one.helps, &mut one.no_help]) {
            list.sort_by_key(|tried| Reverse(tried.outlook.outcomes.rank()));
        }
        Ok(all)
    }

    /// The points by which a remedy raises the chance to live: "+34", "+0.4", or nothing.
    pub fn lift(&self, tried: &Tried) -> String {
        match (tried.gain(&self.as_is.outlook)[0] * 100.0, tried.outlook.games) {
            (..0.05, None) | (..0.5, Some(_)) => String::new(),
            (points @ ..9.95, None) => format!("+{points:.1}"),
            (points, _) => format!("+{points:.0}"),
        }
    }

    /// What is left to say after the list of those that help.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        let listed =
            |lead: &str, titles: Vec<String>| (!titles.is_empty()).then(|| format!("{lead}: {}.", titles.join(" · ")));
        let remarks = match self.as_is.outlook.outcomes.safe() > 1.0 - SLIGHT {
            true => [Some("Needs no help.".to_owned()), None],
            false => [
                listed("No help by itself", self.no_help.iter().map(|tried| tried.remedy.title()).collect()),
                listed("Too large to work out", self.untried.iter().map(Remedy::title).collect()),
            ],
        };
        remarks.into_iter().flatten()
    }
}
