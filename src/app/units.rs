//! The choice of feet or metres, and the answers that people read, put into it.

use maud::html;
use serde::{Deserialize, Serialize};

use super::context::Context;
use super::http::{Handled, Problem, Response};
use super::storage::key;
use crate::files::metric::{Units, in_metric};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Setting {
    units: Units,
}

pub fn chosen(context: &Context) -> Units {
    // A setting that cannot be read is no reason to show nothing.
    context.get(key::UNITS).ok().flatten().unwrap_or(Units::Feet)
}

pub fn setting(context: &mut Context, change: bool) -> Handled {
    if change {
        let Setting { units } = context.body()?;
        context.put(key::UNITS.into(), &units)?;
    }
    Ok(Response::json(&Setting { units: chosen(context) }))
}

/// Pages and words to paste. JSON and files stay in feet.
pub fn response(context: &Context, response: Response) -> Response {
    let body = match response.content_type.split(';').next() {
        Some("text/html") if chosen(context) == Units::Metric => page(&response.body, &context.own_words()),
        Some("text/markdown" | "text/plain") if chosen(context) == Units::Metric => {
            in_metric(&response.body, &context.own_words())
        }
        _ => return response,
    };
    Response { body, ..response }
}

pub fn problem(context: &Context, mut problem: Problem) -> Problem {
    if chosen(context) == Units::Metric {
        let own = context.own_words();
        let convert = |words: &mut String| *words = in_metric(words, &own);
        match &mut problem {
            Problem::Status(_, message) | Problem::Objection(message) => convert(message),
            Problem::Fields(_, message, faults) => {
                convert(message);
                faults.iter_mut().for_each(|fault| convert(&mut fault.message));
            }
            Problem::NeedsSolver => {}
        }
    }
    problem
}

/// The attributes that people read. The rest hold commands and values, and `web/units.js` sees to the fields.
const READ: [&str; 4] = [" title=", " aria-label=", " data-confirm=", " data-done="];

/// Maud escapes every <, > and " that is not markup.
fn page(page: &str, own: &[String]) -> String {
    let own: Vec<String> = own.iter().map(|words| html! { (words) }.into_string()).collect();
    let mut converted = String::with_capacity(page.len());
    for piece in page.split_inclusive('>') {
        let (text, tag) = piece.split_at(piece.find('<').unwrap_or(piece.len()));
        converted.push_str(&in_metric(text, &own));
        let mut before = "";
        for part in tag.split_inclusive('"') {
            let name = before.strip_suffix('"').unwrap_or_default();
            match part.strip_suffix('"') {
                Some(value) if READ.iter().any(|read| name.ends_with(read)) => {
                    converted += &(in_metric(value, &own) + "\"")
                }
                Some("feet") if name.ends_with(" data-units=") => converted += "metric\"",
                _ => converted += part,
            }
            before = part;
        }
    }
    converted
}
