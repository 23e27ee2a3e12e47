use serde_json::json;

use super::{PARTY, all, one, read, refusal};
use crate::rules::Creature;

fn creatures(text: &str) -> Vec<Creature> {
    all(text).into_iter().map(|imported| imported.creature).collect()
}

#[test]
fn headers_are_read_as_people_write_them() {
    let [brann, zoe, wave] = all(PARTY).try_into().unwrap();
    brann
        .has(json!({ "name": "Brann", "hp": 21, "max_hp": 28, "strength": 16, "con_save": 4, "armor": "heavy" }))
        .has(json!({ "held": ["shield", "longsword"] }))
        .notes("\"Player\"");
    zoe.has(json!({ "name": "Zoë Åkesson", "athletics": -1, "speed": 35, "armor": "light" }));
    wave.has(json!({ "name": "波の子", "armor": "none", "held": [] }));
}

#[test]
fn it_may_be_saved_in_any_of_the_usual_ways() {
    let (headers, rows) = PARTY.split_once('\n').unwrap();
    let delimited = |delimiter: &str| PARTY.replace(", ", "~").replace(',', delimiter).replace('~', ", ");
    let sheets = [
        delimited(";"),
        delimited("\t"),
        format!("sep=;\n{}", delimited(";")),
        format!("{}\n{rows}", headers.to_uppercase()),
        format!(" {} \n{}", headers.replace(',', " , "), rows.replace(",1", ", 1")),
        format!("Name of the ship: Petrel,,,\n\n{headers}\n,,,\n\n{rows}\n\n"),
        format!("[Our party]\n{headers}\n{rows}{headers}\nTotal,,68"),
        PARTY.replace('\n', "\r"),
    ];
    for sheet in sheets {
        assert_eq!(creatures(&sheet), creatures(PARTY), "{sheet}");
    }
}

#[test]
fn cells_are_read_as_people_type_them() {
    one("Character;Hit Points;STR;Armor;Speed (m);Lucky\nAda;7 / 12;16 (+3);Chain mail + shield;7,5;x")
        .has(json!({ "hp": 7, "max_hp": 12, "strength": 16, "armor": "heavy", "held": ["shield"], "speed": 25, "lucky": true }));
    one("Name,Max HP,Speed,Shield,Cold,Athletics\nAda,9,\"30 ft., swim 40 ft.\",no,Resistance,-")
        .has(json!({ "hp": 9, "swim_speed": 40, "held": [], "cold": "resistant", "athletics": 0 }));
    one("Name,HP,Max HP\nAda,,9").has(json!({ "hp": 9 })).notes("unhurt");
    one("Name,HP,Str,Dex\nRat,1,2,11").has(json!({ "strength": 2 })).notes("not a modifier");
}

#[test]
fn a_bad_row_is_named_by_its_line_and_does_not_cost_the_others() {
    let import = read("party.csv", b"Crew\r\n\r\nName,HP\r\nAda,3\r\n\r\nBo,lots\r\nCy,4").unwrap();
    assert_eq!(import.creatures.len(), 2);
    assert!(import.faults[0].to_string().starts_with("party.csv, line 6: Bo: `hp` is \"lots\""), "{:?}", import.faults);
}

#[test]
fn what_cannot_be_read_names_its_column() {
    let sheets = [
        "Name,Str\nAda,12",
        "HP,Str\n3,12",
        "Name,HP,Hit points\nAda,1,2",
        "Name,HP\nAda,",
        "Name,HP\n,3",
        "Name,HP\nAda,3,4",
        "Name,HP,Str\nAda,3,+2",
        "Name,HP,Str,Dex,Con\nAda,28,3,1,2",
        "Name,HP,Armor\nAda,3,18",
        "Name,HP,Speed\nAda,3,fast",
        "Name,HP",
    ];
    insta::assert_snapshot!(sheets.map(refusal).join("\n"));
}
