//! The odds from where a creature is now.

use super::{Table, table};
use crate::odds::{Effort, Unsolved};
use crate::rules::Outcome;
use crate::table::advice::Advice;

const COLD_SHOAL: &str = "duration=60;[water];depth=30;temperature=50";

impl Table {
    fn advice(&self) -> Advice {
        self.game.play.advice(Effort::default()).expect("nobody calls it off")
    }

    /// Ada's chance to be dead at the horizon.
    fn doom(&self) -> f64 {
        match self.advice().creatures.iter().find(|counsel| counsel.name == "Ada") {
            Some(counsel) => counsel.outlook.as_ref().expect("she has odds").outcomes[Outcome::Dead],
            None => f64::from(self.game.play.scene.outcome(&self.ada().state) == Outcome::Dead),
        }
    }

    fn doom_after(&mut self, line: &str) -> f64 {
        let doom = self.types(line).doom();
        self.types("undo");
        doom
    }
}

#[test]
fn the_odds_before_a_roll_are_the_average_of_the_odds_after_it() {
    for help in ["set Ada hp 12", "magic Ada water breathing for 7", "magic Ada swim 30 for 2", "set Ada plan doff"] {
        let mut table = table(COLD_SHOAL, &["hp=12;armor='medium';depth=30;distance=40;athletics=1"]);
        table.types(help);
        let mut rolls = 0;
        while table.game.play.tracker.round < 25 && table.ada().state.in_the_water() && table.ada().state.conscious() {
            let prompt = table.prompt();
            if let Some(needs) = prompt.roll.and_then(|roll| roll.needs) {
                let pass = f64::from(21 - needs) / 20.0;
                let after = pass * table.doom_after("pass") + (1.0 - pass) * table.doom_after("fail");
                assert!((table.doom() - after).abs() < 1e-9, "{help}, at {}", prompt.text);
                rolls += 1;
            }
            table.types(".");
        }
        assert!(rolls >= 1, "{help}");
    }
}

#[test]
fn the_odds_of_a_choice_are_the_odds_once_it_is_made() {
    for keys in ["armor='medium';athletics=3", "armor='light';plan='doff'", "armor='medium';plan='best'"] {
        let mut table = table(COLD_SHOAL, &[&format!("distance=20;{keys}")]);
        let choices = table.advice().choices;
        assert_eq!(choices.len(), table.prompt().choices.iter().filter(|choice| choice.word != "attack").count());
        for choice in &choices {
            let made = table.doom_after(&choice.word);
            assert!((choice.outcomes[Outcome::Dead] - made).abs() < 1e-9, "{keys}: {}", choice.word);
        }
        assert!(choices.iter().any(|choice| choice.best) && !choices.iter().all(|choice| choice.best));
    }
}

#[test]
fn help_already_given_counts_and_no_more() {
    let mut table = table(COLD_SHOAL, &["armor='heavy';distance=20"]);
    assert!(table.doom() > 0.99);
    assert_eq!(
        table.advice().creatures[0].warnings,
        ["Ada cannot make DC 25 to stay up: Athletics +0 reaches 20 at most."]
    );
    assert_eq!(table.types("rope Ada").doom(), 0.0);
    assert!(table.advice().creatures[0].warnings.is_empty());
    assert!(table.advice().assumptions().contains("no further help"));
}

#[test]
fn someone_dying_on_deck_has_the_odds_of_plain_death_saves() {
    let mut table = table(COLD_SHOAL, &["hp=0;max_hp=20", "entry='aboard'"]);
    let advice = table.types("board Ada").advice();
    assert_eq!(advice.creatures.len(), 1, "Bo is in no danger");
    assert_eq!(advice.creatures[0].sentence, "Ada is dying on deck, and left alone dies 40% of the time.");
}

#[test]
fn odds_that_do_not_fit_are_refused_and_stale_ones_called_off() {
    let play = table("duration=601", &["hp=1999;armor='medium';hold_breath=500;plan='best'"]).game.play;
    let cramped = play.advice(Effort { memory: 1 << 16, ..Effort::default() }).expect("the refusal is the advice");
    assert!(cramped.creatures[0].sentence.starts_with("Ada: the odds need more than 64 kB"));
    assert!(matches!(play.advice(Effort { progress: &|_| false, ..Effort::default() }), Err(Unsolved::CalledOff)));
}
