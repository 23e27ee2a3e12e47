//! Damage and healing as people type them: "7", "3+4", or "2d4+2" for the program to roll.

use serde::Serializer;

use crate::dice::Dice;
use crate::files::limit;
use crate::files::spelling::whole;

/// An amount that cannot come to less than `least`.
pub(super) fn read(least: u32) -> impl Fn(&str) -> Result<Dice, String> {
    move |typed| {
        let expected =
            || format!("expected {least} to {}, a sum such as 3+4, or dice such as 2d4+2", limit::HIT_POINTS);
        let amount = if typed.contains(['d', 'D']) {
            typed.parse()?
        } else {
            let terms = typed.trim_start_matches('+').split('+').map(|term| whole(0, limit::HIT_POINTS)(term.trim()));
            let sum: u32 = terms.sum::<Result<_, _>>().map_err(|_| expected())?;
            Dice::d6(0).plus(i16::try_from(sum).map_err(|_| expected())?)
        };
        let fits = amount.lowest() >= least && amount.lowest() <= limit::HIT_POINTS;
        if fits { Ok(amount) } else { Err(expected()) }
    }
}

pub(super) fn write<S: Serializer>(amount: &Dice, to: S) -> Result<S::Ok, S::Error> {
    if amount.count == 0 { to.serialize_u32(amount.lowest()) } else { to.collect_str(amount) }
}
