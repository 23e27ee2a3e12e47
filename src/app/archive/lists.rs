//! Lists of named things, such as the party, on their way out and in.

use crate::app::context::Context;
use crate::app::http::{Handled, Problem};
use crate::app::party;
use crate::app::preps::{self, SavedPrep};
use crate::files::{Object, creature, limit};
use crate::rules::Creature;

pub trait Listed: Sized + PartialEq {
    /// How many the list holds.
    const MOST: usize;
    fn name(&self) -> &str;
    fn renamed(&self, name: String) -> Self;
    fn read(keys: &Object) -> Handled<Self>;
    fn write(&self) -> Object;
    fn saved(context: &Context) -> Handled<Vec<Self>>;
    /// Refuses more than `MOST`.
    fn save(context: &mut Context, list: &[Self]) -> Handled<()>;
}

impl Listed for Creature {
    const MOST: usize = party::MOST_MEMBERS;

    fn name(&self) -> &str {
        &self.name
    }

    fn renamed(&self, name: String) -> Self {
        Self { name, ..self.clone() }
    }

    fn read(keys: &Object) -> Handled<Self> {
        Ok(creature::from_object(keys)?)
    }

    fn write(&self) -> Object {
        creature::write(self)
    }

    fn saved(context: &Context) -> Handled<Vec<Self>> {
        party::saved(context)
    }

    fn save(context: &mut Context, list: &[Self]) -> Handled<()> {
        party::save(context, list)
    }
}

impl Listed for SavedPrep {
    const MOST: usize = preps::MOST_SAVED;

    fn name(&self) -> &str {
        &self.name
    }

    fn renamed(&self, name: String) -> Self {
        self.renamed(name)
    }

    fn read(keys: &Object) -> Handled<Self> {
        Self::read(keys)
    }

    fn write(&self) -> Object {
        serde_json::json!(self).as_object().cloned().unwrap_or_default()
    }

    fn saved(context: &Context) -> Handled<Vec<Self>> {
        preps::saved(context)
    }

    fn save(context: &mut Context, list: &[Self]) -> Handled<()> {
        preps::save(context, list)
    }
}

pub fn written<T: Listed>(context: &Context) -> Handled<Vec<Object>> {
    Ok(T::saved(context)?.iter().map(T::write).collect())
}

/// A name without the number that a copy gets, and with room for one.
fn stem(name: &str) -> String {
    let numbered = name.strip_suffix(')').and_then(|name| name.rsplit_once(" ("));
    let stem = numbered.filter(|(_, number)| number.parse::<u16>().is_ok()).map_or(name, |(stem, _)| stem);
    stem.chars().take(limit::LETTERS - 8).collect::<String>().trim_end().to_owned()
}

/// Adds those that are not here, and says how many. One that differs from its namesake comes in as "Zoë (2)".
pub fn merge<T: Listed>(context: &mut Context, theirs: &[Object]) -> Handled<usize> {
    if theirs.len() > T::MOST {
        return Err(Problem::bad(format!("This export has a list of more than {}. Nothing was imported.", T::MOST)));
    }
    let (mut list, mut theirs) = (T::saved(context)?, theirs.iter().map(T::read).collect::<Handled<Vec<T>>>()?);
    // Each of ours stands for one of theirs at most, so a pair of guards who are alike stays a pair.
    let mut unmatched: Vec<&T> = list.iter().collect();
    for known_as in [str::to_lowercase, |name: &str| stem(name).to_lowercase()] {
        theirs.retain(|one| {
            let name = known_as(one.name());
            let same = |ours: &&T| known_as(ours.name()) == name && ours.renamed(one.name().to_owned()) == *one;
            unmatched.iter().position(same).map(|place| unmatched.swap_remove(place)).is_none()
        });
    }
    let mut taken: Vec<String> = list.iter().map(|ours| ours.name().to_lowercase()).collect();
    for one in &theirs {
        let (mut name, stem, mut number) = (one.name().to_owned(), stem(one.name()), 1);
        while taken.contains(&name.to_lowercase()) {
            number += 1;
            name = format!("{stem} ({number})");
        }
        taken.push(name.to_lowercase());
        list.push(one.renamed(name));
    }
    if !theirs.is_empty() {
        T::save(context, &list)?;
    }
    Ok(theirs.len())
}
