use std::collections::BTreeSet;

use serde_json::Value;

use super::{bad, with};
use crate::files::schema;

/// The keys of the table that this part of the schema describes, alone or in a list.
fn keys(schema: &Value) -> &Value {
    let options = schema["anyOf"].as_array().into_iter().flatten();
    [schema].into_iter().chain(options).find_map(|option| option.get("properties")).unwrap()
}

#[test]
fn the_schema_and_the_reader_know_the_same_keys() {
    let schema = schema::scene();
    let tables: [(&[&str], String); 10] = [
        (&[], with("zzzzzzzz = 1", "")),
        (&["water"], with("water.zzzzzzzz = 1", "")),
        (&["help"], with("help.zzzzzzzz = 1", "")),
        (&["help", "line"], with("help.line.zzzzzzzz = 1", "")),
        (&["creature", "rescue"], with("", "rescue.zzzzzzzz = 1")),
        (&["rules"], with("rules.zzzzzzzz = 1", "")),
        (&["rules", "pressure"], with("rules.pressure.zzzzzzzz = 1", "")),
        (&["rules", "cold"], with("rules.cold.zzzzzzzz = 1", "")),
        (&["creature"], with("", "zzzzzzzz = 1")),
        (&["creature", "dive"], with("", "dive.zzzzzzzz = 1")),
    ];
    for (path, scene) in tables {
        // Of a key that is like no other, the reader lists all that it asked for.
        let message = bad(&scene);
        let listed = message.split_once("The keys here are ").unwrap().1.split_once('.').unwrap().0;
        let described = path.iter().fold(keys(&schema), |table, key| keys(&table[key])).as_object().unwrap();
        let described: BTreeSet<&str> = described.keys().map(String::as_str).collect();
        assert_eq!(described, listed.split(", ").collect(), "{path:?}");
    }
}
