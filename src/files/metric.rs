//! Metres and Celsius. All is stored and worked out in feet and °F, and so are the log's sentences. They are put into
//! metric as they are shown, so that a change of units reaches old games too.

use super::rule_keys::{Kind, RULE_KEYS};
use super::spelling;
use crate::dice::Dice;
use crate::rules::{Scene, miles_an_hour, named};

named! {
    pub enum Units { Feet = "feet", Metric = "metric" }
}

/// The keys of a creature and of a scene, apart from the rules.
const LENGTHS: [&str; 9] =
    ["depth", "distance", "speed", "swim_speed", "lifeline", "drift", "current", "length", "rope"];
const TEMPERATURES: [&str; 2] = ["temperature", "bottom_temperature"];

fn is_a_length(key: &str) -> bool {
    LENGTHS.contains(&key) || RULE_KEYS.iter().any(|rule| rule.name == key && rule.kind == Kind::Feet)
}

/// The unit in which a key's number is stored, if it has one. Only a number with its unit can be put into metric.
pub fn unit_of(key: &str) -> Option<&'static str> {
    if is_a_length(key) { Some("ft") } else { TEMPERATURES.contains(&key).then_some("°F") }
}

impl Units {
    /// A typed length, with the unit that a bare number has.
    pub fn length(self, typed: &str) -> String {
        self.or_unit(typed, "m")
    }

    /// The typed value of a key, likewise.
    pub fn value(self, key: &str, typed: &str) -> String {
        if is_a_length(key) {
            self.length(typed)
        } else if TEMPERATURES.contains(&key) {
            self.or_unit(typed, "C")
        } else {
            typed.to_owned()
        }
    }

    fn or_unit(self, typed: &str, unit: &str) -> String {
        if self == Self::Metric && spelling::is_bare(typed) { format!("{typed} {unit}") } else { typed.to_owned() }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Feet,
    Fahrenheit,
    Mph,
}

impl Unit {
    const SIGNS: [(Self, &str, &str); 3] =
        [(Self::Feet, "ft", "m"), (Self::Fahrenheit, "°F", "°C"), (Self::Mph, "mph", "km/h")];

    /// The unit that a word starts with, and the word with the metric one in its place.
    fn leading(word: &str) -> Option<(Self, String)> {
        Self::SIGNS.into_iter().find_map(|(unit, sign, metric)| {
            let rest = word.strip_prefix(sign)?;
            // What is in quotes was typed, or shows how to type.
            let quoted = rest.starts_with('"') || rest.starts_with("&quot;");
            (!quoted && !rest.starts_with(char::is_alphanumeric)).then(|| (unit, format!("{metric}{rest}")))
        })
    }

    /// At 1.5 m to 5 ft, as the game's metric editions have it.
    fn convert(self, number: &str) -> Option<String> {
        let number: f64 = number.replace(',', "").parse().ok().filter(|number: &f64| number.is_finite())?;
        let tenths = match self {
            Self::Feet => number * 3.0,
            Self::Fahrenheit => (number - 32.0) * 50.0 / 9.0,
            // By way of the whole feet a round that it was rounded from.
            Self::Mph => (number / miles_an_hour(1)).round() * 1.8,
        };
        // Adding zero drops the sign of a negative one.
        Some((tenths.round() / 10.0 + 0.0).to_string())
    }

    /// "20", "(20", "0–200" or "2d6".
    fn amount(self, word: &str) -> Option<String> {
        let (before, amount) = word.split_at(word.len() - word.trim_start_matches(['(', '*', '+']).len());
        let converted = match amount.split_once('–') {
            Some((least, most)) => format!("{}–{}", self.convert(least)?, self.convert(most)?),
            // Dice are rolled as they are.
            None if self == Self::Feet && amount.contains('d') && amount.parse::<Dice>().is_ok() => {
                if amount.contains(['+', '-']) { format!("({amount}) × 0.3") } else { format!("{amount} × 0.3") }
            }
            None => self.convert(amount)?,
        };
        Some(format!("{before}{converted}"))
    }
}

pub fn has_a_measure(text: &str) -> bool {
    in_metric(text, &[]) != text
}

/// What its author wrote: its title, and the names of its creatures and their things.
pub fn own_words(scene: &Scene) -> impl Iterator<Item = &str> {
    let named = scene.creatures.iter().flat_map(|one| one.held.iter().chain([&one.name]));
    named.chain(&scene.title).map(String::as_str)
}

/// The text on either side of a name, where that is not the end of a longer word or number.
fn around<'t>(text: &'t str, name: &str) -> Option<(&'t str, &'t str)> {
    let mut sides = text.match_indices(name).map(|(start, _)| (&text[..start], &text[start + name.len()..]));
    sides.find(|(before, _)| !before.ends_with(|last: char| last.is_alphanumeric() || last == '–'))
}

/// `own` are names and titles, which stay as they were written: a 10 ft pole is still a 10 ft pole.
pub fn in_metric(text: &str, own: &[String]) -> String {
    if !Unit::SIGNS.iter().any(|(_, sign, _)| text.contains(sign)) {
        return text.to_owned();
    }
    if text.contains('\n') {
        return text.split('\n').map(|line| in_metric(line, own)).collect::<Vec<_>>().join("\n");
    }
    if let Some(name) = own.iter().filter(|name| around(text, name).is_some()).max_by_key(|name| name.len()) {
        let (mut converted, mut rest) = (String::new(), text);
        while let Some((before, after)) = around(rest, name) {
            converted += &(in_metric(before, own) + name);
            rest = after;
        }
        return converted + &in_metric(rest, own);
    }
    let mut words: Vec<String> = text.split(' ').map(str::to_owned).collect();
    for place in 1..words.len() {
        let Some((unit, sign)) = Unit::leading(&words[place]) else { continue };
        let Some(amount) = unit.amount(&words[place - 1]) else { continue };
        (words[place - 1], words[place]) = (amount, sign);
        // The numbers that share the unit of the last.
        let shared = match &words[..place - 1] {
            [.., expected, _, to] if expected.eq_ignore_ascii_case("expected") && to == "to" => place - 3..place - 2,
            [.., equals] if equals == "=" => 0..place - 2,
            _ => continue,
        };
        for word in &mut words[shared] {
            *word = unit.amount(word).unwrap_or_else(|| word.clone());
        }
    }
    words.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_writing_a_measure_is_converted() {
        for (feet, metric) in [
            ("sinks 5 ft, to 20 ft.", "sinks 1.5 m, to 6 m."),
            ("38 °F, 32 °F, 31.99 °F and -40 °F", "3.3 °C, 0 °C, 0 °C and -40 °C"),
            ("10 ft a round (1.1 mph)", "3 m a round (1.8 km/h)"),
            ("0–200 ft", "0–60 m"),
            ("-2 on d20 rolls and -5 ft of speed", "-2 on d20 rolls and -1.5 m of speed"),
            ("10 + 5 of drift = 15 ft", "3 + 1.5 of drift = 4.5 m"),
            ("expected 5 to 40,000 ft", "expected 1.5 to 12000 m"),
            ("2d6 ft, or 1d4+3 ft", "2d6 × 0.3 m, or (1d4+3) × 0.3 m"),
            ("Sailor 3 is hauled to 10 ft", "Sailor 3 is hauled to 3 m"),
        ] {
            assert_eq!(in_metric(feet, &[]), metric);
        }
    }

    #[test]
    fn what_is_not_the_programs_measure_stays() {
        for text in ["such as \"60 ft\"", "3 ftx", "Bottom, ft", "inf ft", "5 + 3 = 8", " ft", ""] {
            assert_eq!(in_metric(text, &[]), text);
        }
        assert_eq!(in_metric("loses the 10 ft pole at 10 ft", &["10 ft pole".into()]), "loses the 10 ft pole at 3 m");
        assert_eq!(in_metric("10 ft sinks 20 ft, to 110 ft", &["10 ft".into()]), "10 ft sinks 6 m, to 33 m");
    }

    #[test]
    fn a_bare_number_is_metric_only_where_its_key_is_a_measure() {
        let typed = [
            ("depth", "6"),
            ("rope_length", "4,5"),
            ("temperature", "-1"),
            ("depth", "6 ft"),
            ("hp", "6"),
            ("name", "6"),
        ];
        assert_eq!(
            typed.map(|(key, typed)| Units::Metric.value(key, typed)),
            ["6 m", "4,5 m", "-1 C", "6 ft", "6", "6"]
        );
        assert_eq!(Units::Feet.value("depth", "6"), "6");
    }

    #[test]
    fn a_length_that_is_shown_can_be_typed_back() {
        for feet in 0..=2000 {
            assert_eq!(spelling::feet(0)(&in_metric(&format!("{feet} ft"), &[])), Ok(feet));
        }
    }
}
