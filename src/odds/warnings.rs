//! Rolls that cannot succeed, found by playing the creature's luckiest and unluckiest games.

use super::Situation;
use crate::dice::Grade;
use crate::rules::{Answer, Check, Due, Plan, Setting, State, Test};

/// The first such roll of each kind, as the rest of a sentence that starts with the creature's name.
pub fn impossible_rolls(situation: &Situation) -> Vec<String> {
    let plans = if situation.plan == Plan::Best { vec![Plan::Swim, Plan::Doff] } else { vec![situation.plan] };
    let mut found: Vec<(Test, String)> = Vec::new();
    for (plan, luck) in plans.into_iter().flat_map(|plan| [(plan, Grade::Pass), (plan, Grade::Fail)]) {
        play(situation, plan, luck, |check, state, at| {
            if found.iter().all(|(test, _)| *test != check.test) {
                found.push((check.test, warning(check, state, at)));
            }
        });
    }
    found.into_iter().map(|(_, warning)| warning).collect()
}

/// Each roll that can goes the way of `luck`. Damage is the least, to last as long as may be.
fn play(situation: &Situation, plan: Plan, luck: Grade, mut impossible: impl FnMut(&Check, &State, &Setting)) {
    let (mut state, mut hit_points) = (situation.state, situation.hit_points);
    for round in situation.round..=situation.last_round() {
        let at = situation.setting(round);
        match situation.entry {
            _ if round > situation.round => state.begin_turn(&at, &mut ()),
            Some(entry) => state.enter(entry, &at, &mut ()),
            None => {}
        }
        while state.conscious() {
            hit_points.follow(&state, &at);
            let answer = match state.due(&at) {
                Due::Nothing => break,
                Due::Action => match plan.action(&state, &at) {
                    Some(action) => Answer::Action(action),
                    None => return,
                },
                Due::Check(check) => {
                    let foregone = check.d20.foregone();
                    if foregone == Some(Grade::Fail) {
                        impossible(&check, &state, &at);
                    }
                    Answer::Grade(foregone.unwrap_or(luck))
                }
                Due::Damage(damage) => {
                    Answer::Harm(hit_points.take(damage.taken(damage.dice.lowest()), at.max_hp(&state)))
                }
                Due::Distance(dice) => Answer::Distance(dice.lowest()),
            };
            state.answer(answer, &at, &mut ());
        }
        if situation.drifts_in(round) {
            state.end_round(&at, &mut ());
        }
        if !state.in_the_water() || !state.conscious() {
            return;
        }
    }
}

fn warning(check: &Check, state: &State, at: &Setting) -> String {
    let (d20, purpose) = (check.d20, check.test.purpose());
    let highest = 20 + d20.bonus + d20.dice.highest();
    let band = at.rules.pressure_band(at.rules.band_at(state.depth)).filter(|_| check.test == Test::Pressure);
    match band {
        None if check.test == Test::Line => {
            format!("cannot be thrown a line: it is DC {}, and {:+} reaches {highest} at most.", d20.dc, d20.bonus)
        }
        Some(band) => format!(
            "cannot make DC {} {purpose} below {} ft: a {} of {:+} or less can never acclimate there.",
            d20.dc,
            band.deeper_than,
            check.title(),
            check.own_bonus() + d20.dc - highest - 1
        ),
        None => {
            format!("cannot make DC {} {purpose}: {} {:+} reaches {highest} at most.", d20.dc, check.title(), d20.bonus)
        }
    }
}
