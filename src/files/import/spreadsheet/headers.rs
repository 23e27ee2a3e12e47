//! The headers that people write, and the key that each stands for.

use csv::StringRecord;

use crate::files::import::words::{Words, aside};
use crate::files::quoted;

/// Each key with its headers, without spaces. Of two columns for the name, the earlier header here wins.
const HEADERS: &[(&str, &str)] = &[
    (
        "name",
        "charactername character pcname pc name creaturename creature monstername monster npc who playername player",
    ),
    (
        "hp",
        "hp hps hitpoints hitpts health currenthealth currenthp curhp currhp hpcurrent hpnow currenthitpoints hitpointscurrent",
    ),
    (
        "max_hp",
        "maxhp hpmax maximumhp hpmaximum maxhitpoints maximumhitpoints hitpointmaximum hitpointsmax totalhp maxhealth",
    ),
    ("temp_hp", "temphp hptemp temporaryhp temphitpoints temporaryhitpoints thp"),
    ("strength", "strength str strengthscore strscore"),
    ("dexterity", "dexterity dex dexterityscore dexscore"),
    ("constitution", "constitution con constitutionscore conscore"),
    ("athletics", "athletics ath athl athleticsbonus athleticsmod athleticsmodifier athleticscheck"),
    ("acrobatics", "acrobatics acr acro acrobaticsbonus acrobaticsmod acrobaticsmodifier acrobaticscheck"),
    ("dexterity_check", "dexteritycheck dexcheck"),
    (
        "con_save",
        "consave consaves consv constitutionsave consavingthrow constitutionsavingthrow consavebonus consavemod savecon",
    ),
    ("death_save", "deathsave deathsavebonus deathsavingthrow"),
    ("advantage", "advantage adv"),
    ("disadvantage", "disadvantage disadv"),
    ("reliable", "reliable reliabletalent"),
    ("speed", "speed spd walk walking walkspeed walkingspeed move movement"),
    ("swim_speed", "swimspeed swim swimming swimmingspeed"),
    ("armor", "armor armortype armorworn wornarmor armorcategory wearing"),
    ("shield", "shield hasshield"),
    ("held", "held holding inhand inhands helditems hands weapon weapons"),
    ("exhaustion", "exhaustion exhaustionlevel exh"),
    ("hold_breath", "holdbreath breath"),
    ("cold", "cold colddamage coldresistance coldresistant"),
    ("lucky", "lucky halflingluck"),
    ("wetsuit", "wetsuit"),
    ("grease", "grease greased"),
    ("breathes_water", "breatheswater breathewater waterbreathing amphibious"),
    ("freedom_of_movement", "freedomofmovement"),
    ("native", "native"),
    ("entry", "entry"),
    ("distance", "distance"),
    ("depth", "depth"),
    ("plan", "plan"),
];

const UNITS: &[&str] = &["ft", "feet", "m", "meters", "metres", "min", "minutes", "rounds"];

pub struct Column {
    pub header: String,
    pub key: Option<&'static str>,
    /// What a bare number means under "Speed (m)".
    pub unit: Option<&'static str>,
}

/// The key, and the header's place among those for that key.
pub fn key(header: &str) -> Option<(&'static str, usize)> {
    let find = |header: &str| {
        let plain = Words::of(header).as_str().replace(' ', "");
        HEADERS.iter().find_map(|(key, headers)| Some((*key, headers.split(' ').position(|known| known == plain)?)))
    };
    let (main, remark) = aside(header);
    // "Str (mod)" is not the score.
    let changes_it = Words::of(remark).has_any(&["mod", "modifier", "save"]);
    (header.len() < 100).then(|| find(header).or_else(|| find(main).filter(|_| !changes_it))).flatten()
}

pub fn read(headers: &StringRecord) -> Result<Vec<Column>, String> {
    let names = headers.iter().enumerate().filter_map(|(index, header)| Some((key(header)?, index)));
    let name = names.filter(|((key, _), _)| *key == "name").min().map(|(_, index)| index);
    let mut columns: Vec<Column> = Vec::new();
    for (index, header) in headers.iter().map(super::cells::tidy).enumerate() {
        let key = key(header).map(|(key, _)| key).filter(|&key| key != "name" || Some(index) == name);
        if let Some(first) = key.and_then(|key| columns.iter().find(|column| column.key == Some(key))) {
            return Err(format!("{} and {} are the same column. Keep one.", quoted(&first.header), quoted(header)));
        }
        let unit = UNITS.iter().copied().find(|unit| aside(header).1.eq_ignore_ascii_case(unit));
        columns.push(Column { header: header.to_owned(), key, unit });
    }
    let has = |key| columns.iter().any(|column| column.key == Some(key));
    match (has("name"), has("hp") || has("max_hp")) {
        (true, true) => Ok(columns),
        (true, false) => {
            Err("there is no column for hit points. Head one \"HP\", and give each creature a row.".into())
        }
        (false, _) => Err("there is no column for names. Head one \"Name\".".into()),
    }
}
