//! When to begin doffing and when to keep at it, as a rule to play by and as a sentence.

use std::fmt;

use super::observation::{Condition, Observation};

/// It holds where all the conditions of any one reason do.
pub type Reasons = Vec<Vec<Condition>>;

/// By default, it only swims.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Words {
    pub begin: Reasons,
    pub go_on: Reasons,
}

impl Words {
    pub fn always() -> Self {
        Self { begin: vec![Vec::new()], go_on: vec![Vec::new()] }
    }

    /// Begins as these do. The fit never sees a doffing that is doomed, since the plan gives those up at once.
    pub fn while_breath_lasts(&self) -> Self {
        let go_on = if self.go_on.is_empty() { Vec::new() } else { vec![vec![Condition::BREATH_TO_FINISH]] };
        Self { begin: self.begin.clone(), go_on }
    }

    pub fn waits_to_begin(&self) -> bool {
        self.begin.iter().any(|reason| !reason.is_empty())
    }

    pub fn doffs(&self, seen: &Observation) -> bool {
        if seen.begun { &self.go_on } else { &self.begin }.iter().any(|reason| seen.meets(reason))
    }
}

/// " if you are under water, or if you have no exhaustion", and nothing for a reason that always holds.
fn said(reasons: &Reasons, link: &str) -> String {
    let reason = |conditions: &Vec<Condition>| {
        let parts: Vec<_> = conditions.iter().map(Condition::to_string).collect();
        match parts.split_last()? {
            (only, []) => Some(format!(" {link} you {only}")),
            (last, others) => Some(format!(" {link} you {} and {last}", others.join(", "))),
        }
    };
    reasons.iter().map(reason).collect::<Option<Vec<_>>>().unwrap_or_default().join(", or")
}

impl fmt::Display for Words {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (begin, go_on) = (said(&self.begin, "if"), said(&self.go_on, "while"));
        let doffing = match (self.begin.is_empty(), self.go_on.is_empty()) {
            (true, true) => return write!(f, "swim"),
            (true, false) => format!("go on doffing{go_on}"),
            (false, true) => format!("doff for just one round{begin}"),
            (false, false) if begin.is_empty() && go_on.is_empty() => "doff".into(),
            (false, false) if begin.is_empty() => format!("doff, and keep at it{go_on}"),
            (false, false) => return write!(f, "swim; time allowing, begin to doff{begin}; keep at it{go_on}"),
        };
        write!(f, "time allowing, {doffing}; otherwise swim")
    }
}
