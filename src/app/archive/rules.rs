//! A backup's house rules. Where the table has its own, they wait on the first page until the user chooses.

use serde::Deserialize;
use serde_json::json;

use crate::app::context::Context;
use crate::app::http::{Handled, Problem, Response};
use crate::app::storage::key;
use crate::files::{Object, rule_keys};
use crate::rules::RuleSet;

const MOST_OFFERED: usize = 50;

pub enum Taken {
    InForce,
    Offered,
}

/// The table's house rules, unless they are the usual ones.
pub fn own(context: &Context) -> Handled<Option<RuleSet>> {
    Ok(Some(context.house_rules()?).filter(|rules| *rules != RuleSet::default()))
}

/// The rule sets that wait for a choice.
pub fn offered_rules(context: &Context) -> Handled<Vec<RuleSet>> {
    let (offered, ours) = (context.get::<Vec<Object>>(key::OFFERED_RULES)?.unwrap_or_default(), context.house_rules()?);
    let mut offered = offered.iter().map(rule_keys::from_object).collect::<Result<Vec<_>, _>>()?;
    offered.retain(|rules| *rules != ours);
    Ok(offered)
}

fn offer(context: &mut Context, offered: &[RuleSet]) -> Handled<()> {
    context.put(key::OFFERED_RULES.into(), &offered.iter().map(rule_keys::write).collect::<Vec<_>>())
}

pub fn merge(context: &mut Context, in_force: Option<&Object>, waiting: &[Object]) -> Handled<Option<Taken>> {
    let (mut taken, mut offered) = (None, offered_rules(context)?);
    let before = offered.len();
    for (keys, was_in_force) in
        in_force.map(|keys| (keys, true)).into_iter().chain(waiting.iter().zip(std::iter::repeat(false)))
    {
        let rules = rule_keys::from_object(keys)?;
        if rules == RuleSet::default() || rules == context.house_rules()? {
            continue;
        }
        if was_in_force && own(context)?.is_none() {
            context.put(key::RULES.into(), &rule_keys::write(&rules))?;
            taken = Some(Taken::InForce);
            continue;
        }
        taken.get_or_insert(Taken::Offered);
        if !offered.contains(&rules) {
            offered.push(rules);
        }
        if offered.len() > MOST_OFFERED {
            let why = format!("More than {MOST_OFFERED} sets of house rules would wait for a choice.");
            return Err(Problem::Status(422, why + " Nothing was imported."));
        }
    }
    if offered.len() > before {
        offer(context, &offered)?;
    }
    Ok(taken)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Choice {
    rules: Object,
    take: bool,
}

/// Takes rules that were offered, or turns them down.
pub fn settle_rules(context: &mut Context) -> Handled {
    let Choice { rules, take } = context.body()?;
    let (rules, mut offered) = (rule_keys::from_object(&rules)?, offered_rules(context)?);
    let place = offered.iter().position(|offered| *offered == rules);
    offered
        .remove(place.ok_or_else(|| Problem::Status(422, "Those rules are no longer waiting for a choice.".into()))?);
    offer(context, &offered)?;
    if take {
        context.put(key::RULES.into(), &rule_keys::write(&rules))?;
    }
    let message =
        if take { "New scenes will start with the backup’s rules." } else { "Your rules stay as they are." };
    Ok(Response::json(&json!({ "message": message })))
}
