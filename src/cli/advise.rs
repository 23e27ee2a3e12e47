//! `overboard advise`, and the word "odds" in live play.

use std::io;

use serde_json::json;

use super::odds::{Asked, heading};
use super::output::{Output, Style};
use super::{Failure, input};
use crate::odds::{Chances, Remedies, percent};
use crate::table::advice::Advice;

const HEADER: [&str; 2] = ["lives", "aboard or afloat"];

fn row(what: &str, how: &str, chances: Chances) -> Vec<String> {
    vec![what.to_owned(), how.to_owned(), percent(chances.alive()), percent(chances.safe())]
}

pub fn run(asked: Asked) -> Result<(), Failure> {
    let (scene, mut out) = (input::scene(&asked.scene)?, Output::new());
    let creatures = asked.solving.watch(|effort| Remedies::of(&scene, effort))?;
    if asked.json {
        out.json(&json!({ "creatures": creatures }))?;
        return out.flush();
    }
    heading(&mut out, &scene)?;
    for remedies in creatures.iter().filter(|remedies| remedies.as_is.goes_in()) {
        let as_is = row("As it is", "", remedies.as_is.outlook.outcomes);
        let helps =
            remedies.helps.iter().map(|(remedy, with)| row(remedy.title(), &remedies.lift(with), with.outcomes));
        let header = [&*remedies.as_is.creature.name, "gain"].into_iter().chain(HEADER);
        out.table(header, [as_is].into_iter().chain(helps))?;
        remedies.remarks().try_for_each(|remark| out.paragraph(Style::Faint, "", &remark))?;
        out.line("")?;
    }
    out.flush()
}

pub fn print_advice(out: &mut Output, advice: &Advice) -> io::Result<()> {
    for counsel in &advice.creatures {
        out.paragraph(Style::Plain, "  ", &counsel.sentence)?;
        counsel.warnings.iter().try_for_each(|warning| out.paragraph(Style::Bad, "    ! ", warning))?;
        counsel.best().iter().try_for_each(|best| out.paragraph(Style::Good, "    ", best))?;
    }
    if let Some(chooser) = advice.chooser() {
        let rows = advice
            .choices
            .iter()
            .map(|choice| row(&choice.word, if choice.best { "best" } else { "" }, choice.outcomes));
        out.table([&*chooser.name, ""].into_iter().chain(HEADER), rows)?;
    }
    out.paragraph(Style::Faint, "  ", &advice.assumptions())
}
