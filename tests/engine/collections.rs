//! The engine's own map and JSON value, each against the library that it stands in for.

#![expect(clippy::disallowed_types, reason = "they are the reference")]

use std::collections::BTreeMap;

use proptest::prelude::*;
use serde_json::Value;
use wavepool::collections::Map;
use wavepool::json;
use wavepool::manifest::Json;

use crate::support::seeded;

fn any_value() -> impl Strategy<Value = Value> {
    let scalar = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        any::<i16>().prop_map(|eighths| Value::from(f64::from(eighths) / 8.0)),
        ".{0,6}".prop_map(Value::from),
    ];
    scalar.prop_recursive(3, 200, 80, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..5).prop_map(Value::from),
            prop::collection::vec(("[a-zé]{0,3}", inner), 0..90).prop_map(Value::from_iter),
        ]
    })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_map_acts_as_a_tree_does_and_leaves_its_copies_alone(
        steps in prop::collection::vec((0..6u8, 0..400u16), 0..1500),
    ) {
        let mut map = Map::new();
        let mut tree = BTreeMap::new();
        let mut copies = Vec::new();
        for (value, (step, key)) in steps.into_iter().enumerate() {
            match step {
                0 | 1 => assert_eq!(map.insert(key, value), tree.insert(key, value)),
                2 => assert_eq!(map.remove(&key), tree.remove(&key)),
                3 => assert_eq!(map.get_or_insert_with(key, || value), tree.entry(key).or_insert(value)),
                4 => assert!(map.iter_from(&key).rev().eq(tree.range(key..).rev())),
                _ if key < 4 => {
                    copies.push((map.clone(), tree.clone()));
                    map.retain(|own, _| own / 100 != key);
                    tree.retain(|own, _| own / 100 != key);
                    map.values_mut().chain(tree.values_mut()).for_each(|value| *value += 1);
                }
                _ => assert_eq!(map.get(&key), tree.get(&key)),
            }
        }
        for (map, tree) in copies.into_iter().chain([(map, tree)]) {
            assert_eq!((map.len(), map.is_empty()), (tree.len(), tree.is_empty()));
            assert!(map.iter().eq(&tree));
            assert_eq!(map, tree.clone().into_iter().rev().collect());
            assert!(map.into_iter().eq(tree));
        }
    }

    #[test]
    fn the_changes_between_two_copies_are_the_entries_that_differ(
        length in 0..400u16,
        edits in prop::collection::vec((0..450u16, prop::option::of(0..2u8)), 0..40),
    ) {
        let old: Map<u16, u8> = (0..length).map(|key| (key, 0)).collect();
        let mut new = old.clone();
        for (key, value) in edits {
            match value {
                Some(value) => new.insert(key, value),
                None => new.remove(&key),
            };
        }
        let expected = (0..450).map(|key| (key, old.get(&key), new.get(&key))).filter(|(_, old, new)| old != new);
        let changes = new.changes_from(&old, u8::eq);
        assert!(changes.iter().map(|change| (*change.key, change.old, change.new)).eq(expected));
    }

    #[test]
    fn json_reads_and_prints_as_serde_json_does(value in any_value()) {
        let json: Json = serde_json::from_str(&value.to_string()).unwrap();
        assert_eq!(format!("{json} {json:#}"), format!("{value} {value:#}"));
        for (name, field) in value.as_object().into_iter().flatten() {
            assert_eq!(json[name].to_string(), field.to_string());
        }
    }
}

#[test]
fn a_literal_takes_expressions_as_names_and_values() {
    let name = String::from("b");
    let absent = None::<u64>;
    let json = json!({"c": [1 + 1, null, {}, [true]], name: absent, "a": {"x": format!("{}", 3), "y": -1,},});
    assert_eq!(json.to_string(), r#"{"a":{"x":"3","y":-1},"b":null,"c":[2,null,{},[true]]}"#);
}
