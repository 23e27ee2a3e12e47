//! The rules in force, laid out for one sheet of paper.

use crate::rules::{Armor, Rule, RuleSet, Span, Topic};

pub struct Section {
    pub title: &'static str,
    pub rules: Vec<Rule>,
    /// A row of headings, then the bands. Empty where the section has none.
    pub table: Vec<Vec<String>>,
}

pub fn sections(rules: &RuleSet) -> Vec<Section> {
    use Topic as T;
    let section = |title, topics: &[Topic], table| Section {
        title,
        rules: topics.iter().map(|topic| topic.rule(rules)).collect(),
        table,
    };
    let armors = [Armor::None, Armor::Light, Armor::Medium, Armor::Heavy].map(T::Armor);
    let doffing =
        [T::QuickDoff, T::Doff(Armor::Light), T::DoffExhaustion, T::Doff(Armor::Medium), T::Doff(Armor::Heavy)];
    vec![
        section("Each round", &[T::Turn, T::Foregone], Vec::new()),
        section("Going in", &[T::Fall, T::Landing, T::Jump, T::HeavyEntry], Vec::new()),
        section("Swimming in armor", &[&armors[..], &[T::SwimSpeed, T::Tread, T::Stow]].concat(), Vec::new()),
        section("Speeds", &[T::Pace, T::Rise, T::Dive, T::Ballast], Vec::new()),
        section("Getting back", &[T::Wake, T::Climb], Vec::new()),
        section("Doffing", &doffing, Vec::new()),
        section("Breath", &[T::Breath, T::FreshBreath, T::NoAir, T::Body], Vec::new()),
        section("Pressure", &[T::Pressure], pressure(rules)),
        section("Cold", &[T::Cold, T::ColdGear], cold(rules)),
        section("Dying", &[T::Damage, T::DeathSave, T::Exhaustion], Vec::new()),
        section(
            "Help",
            &[
                T::Rope,
                T::Line,
                T::HeaveTo,
                T::Boat,
                T::Flotsam,
                T::Carry,
                T::HelpToDoff,
                T::Dash,
                T::FirstAid,
                T::Buoyancy,
            ],
            Vec::new(),
        ),
    ]
}

fn pressure(rules: &RuleSet) -> Vec<Vec<String>> {
    let rows = rules.pressure.iter().enumerate().map(|(place, band)| {
        let depths = match rules.pressure.get(place + 1) {
            Some(next) => format!("{}–{} ft", band.deeper_than + 1, next.deeper_than),
            None => format!("{} ft and deeper", band.deeper_than + 1),
        };
        vec![depths, format!("DC {}", band.dc), band.damage.to_string()]
    });
    std::iter::once(["Depth", "Save", "Damage"].map(String::from).to_vec()).chain(rows).collect()
}

fn cold(rules: &RuleSet) -> Vec<Vec<String>> {
    let rows = rules.cold.iter().map(|band| {
        let water = format!("{}, under {}", band.name, band.colder_than);
        [water, format!("DC {}", band.dc), band.damage.to_string(), Span(band.grace).to_string()]
    });
    let columns = if rules.cold_grace { 4 } else { 3 };
    std::iter::once(["Water", "Save", "Damage", "Grace"].map(String::from))
        .chain(rows)
        .map(|row| row[..columns].to_vec())
        .collect()
}
