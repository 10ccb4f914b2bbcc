//! Text to objects, as Kubernetes reads it.

use wavepool::argocd::SyncRequest;
use wavepool::json;
use wavepool::manifest::{Json, ReadError, ReadErrorKind, read_documents};
use wavepool::world::World;

use crate::support::*;

fn values(text: &str) -> Json {
    read_documents("a.yaml", text).unwrap().iter().map(|document| document.object.json().clone()).collect()
}

fn error(text: &str) -> ReadError {
    read_documents("a.yaml", text).unwrap_err()
}

#[test]
fn scalars_are_yaml_1_1() {
    let text = "a: yes\nb: 'yes'\nc: 0644\nd: 1_000\ne: !!str 1\nf: 12:30\non: n";
    assert_eq!(
        values(text),
        json!([{"a": true, "b": "yes", "c": 420, "d": 1000, "e": "1", "f": "12:30", "true": false}])
    );
}

#[test]
fn the_last_of_duplicate_keys_wins() {
    assert_eq!(values("a: {x: 1}\na: {z: 2}"), json!([{"a": {"z": 2}}]));
}

#[test]
fn a_merge_overrides_the_keys_above_it_only() {
    let text = "base: &base {a: 1, b: 1}\nmerged:\n  a: 2\n  <<: *base\n  b: 2\nboth: {<<: [{a: 3}, *base]}";
    assert_eq!(values(text)[0]["merged"], json!({"a": 1, "b": 2}));
    assert_eq!(values(text)[0]["both"], json!({"a": 3, "b": 1}));
}

#[test]
fn empty_documents_are_passed_over() {
    assert_eq!(values("---\n# nothing\n--- # next\na: 1\n---\n---\nb: 2\n---"), json!([{"a": 1}, {"b": 2}]));
}

#[test]
fn json_may_be_indented_with_tabs_and_hold_surrogate_pairs() {
    assert_eq!(values("{\n\t\"a\": \"\\ud83c\\udf0a\"\n}\n{\"b\": 1}"), json!([{"a": "🌊"}, {"b": 1}]));
}

#[test]
fn windows_line_ends_and_a_byte_order_mark_change_nothing() {
    assert_eq!(values("\u{feff}a: |\r\n  one\r\n  two\r\n---\r\nb: 2\r\n"), json!([{"a": "one\ntwo\n"}, {"b": 2}]));
}

#[test]
fn a_list_gives_its_items_with_their_own_lines() {
    let text = format!("apiVersion: v1\nkind: List\nitems:\n- {}\n- {}\n", config_map("a"), config_map("b"));
    let preview = workspace(&text).preview(&World::default(), SyncRequest::default()).unwrap();
    let found = preview.rendered.targets.iter().map(|target| (target.object.name(), target.origin.start().line));
    assert_eq!(found.collect::<Vec<_>>(), [("a", 4), ("b", 5)]);
}

#[test]
fn positions_count_from_the_top_of_the_file() {
    let text = "a: 1\n---\n# note\nspec:\n  containers:\n  - {é: 1, image: x}\n\n---\nb: 1";
    let origin = &read_documents("a.yaml", text).unwrap()[1].origin;
    let image = origin.field("spec.containers[0].image");
    assert_eq!((image.line, image.column), (6, 12));
    assert_eq!(origin.field("spec.containers[5].absent").line, 5);
    assert_eq!(origin.lines(), (4, 6));
}

#[test]
fn an_error_names_the_line_and_the_cause() {
    for (text, line, cause) in [
        ("a: 1\n---\nb:\n\tc: 1\n", 4, "does not allow tabs"),
        ("a:\n    b: 1\n  c: 2\n", 3, "indented like its neighbours"),
        ("a: 1\nb: \"open\nc: 2\n", 2, "never closed"),
        ("a: 1\nb: note: this\n", 2, "needs quotes"),
        ("a: 1\nb\nc: 2\n", 2, "needs a colon"),
        ("a: [1, 2\nb: 3\n", 1, "missing comma"),
        ("a: 1\nb: *nowhere\n", 2, "unknown anchor"),
        ("a: 1\nb: {{ .Values.b }}\n", 2, "Helm template"),
        ("a: 1\nb: \0\n", 2, "control characters"),
        ("a: 1\n--- b: 2\n", 2, "document separator"),
        ("a: 1\r---\rb: 2\r", 1, "carriage return"),
        ("```yaml\na: 1\n```\n", 1, "code fence"),
        ("a: 1\nb: .inf\n", 2, "JSON cannot hold"),
        ("a: 1\nb: [!a, b]\n", 2, "a tag needs a value"),
    ] {
        let message = error(text).to_string();
        assert!(message.starts_with(&format!("a.yaml:{line}: ")) && message.contains(cause), "{text:?}: {message}");
    }
}

#[test]
fn an_exclamation_mark_before_a_comma_is_fine_in_text() {
    assert_eq!(values("a: echo hi!, you\nb: ['!x,', z]"), json!([{"a": "echo hi!, you", "b": ["!x,", "z"]}]));
}

#[test]
fn an_alias_bomb_is_refused() {
    let level = |level: usize| format!("a{level}: &a{level} [{}]\n", format!("*a{}, ", level - 1).repeat(9));
    assert_eq!(error(&format!("a0: &a0 x\n{}", (1..30).map(level).collect::<String>())).kind, ReadErrorKind::Limit);
}

#[test]
fn endless_nesting_is_refused() {
    for opening in ["[", "{\"a\":", "- "] {
        assert_eq!(error(&opening.repeat(5000)).kind, ReadErrorKind::Limit, "{opening}");
    }
}
