//! The language of notification triggers and analysis conditions.

use proptest::prelude::*;
use wavepool::interpreters::ErrorKind;
use wavepool::interpreters::expression::{Error, Expression};
use wavepool::json;
use wavepool::manifest::Json;

use crate::support::seeded;

/// 2026-01-05T09:10:00Z
const NOW: u64 = 1_767_604_200;

fn trigger(source: &str) -> Result<Json, Error> {
    let status = json!({
        "health": {"status": "Degraded", "lastTransitionTime": "2026-01-05T09:00:00Z"},
        "resources": [{"kind": "Job", "wave": 1}, {"kind": "Service", "wave": 2}],
    });
    Expression::parse(source)?.evaluate(&json!({"app": {"status": status}}), NOW)
}

fn analysis(source: &str, result: Json) -> Result<bool, Error> {
    Expression::parse(source)?.holds_for(&result)
}

#[test]
fn triggers_read_the_application() {
    for (source, expected) in [
        ("app.status.health.status in ['Degraded', \"Missing\"]", json!(true)),
        ("app.status.health.status not in ['Degraded']", json!(false)),
        ("app.status.operationState != nil and app.status.operationState.phase == 'Failed'", json!(false)),
        ("app.status.operationState?.syncResult.revision", json!(null)),
        ("app.status.operationState?.phase ?? 'none'", json!("none")),
        ("any(app.status.resources, .kind == 'Job') && !all(app.status.resources, {#.wave > 1})", json!(true)),
        ("app.status.resources | filter(.wave > 1) | map(.kind)", json!(["Service"])),
        ("app['status'].resources[-1].kind matches '^Ser' ? 1 + 2 * 3 : 0", json!(7)),
        ("time.Now().Sub(time.Parse(app.status.health.lastTransitionTime)).Minutes()", json!(10.0)),
        ("time.Parse('2026-01-05T09:09:30Z').Add(1 * time.Minute).Before(time.Now())", json!(false)),
        ("strings.ToUpper('a') + 'b' // a comment", json!("Ab")),
        ("[7 / 2, 7 % 2, -2 ** 2, 1 == 1.0]", json!([3.5, 1, -4.0, true])),
    ] {
        assert_eq!(trigger(source), Ok(expected), "{source}");
    }
    assert!(Expression::parse("time.Now().Unix() > 0").unwrap().reads_clock());
    assert!(!Expression::parse("time.Parse(app.at).Unix() > 0").unwrap().reads_clock());
}

#[test]
fn conditions_judge_a_measurement() {
    for (source, result, expected) in [
        ("result[0] < 0.05", json!([0.01]), true),
        ("result[0] < .05", json!([1]), false),
        ("len(result) == 0 || result[0] >= 0.95", json!([]), true),
        ("result[0] < 0.05 or result[0] >= 0.05", json!(["NaN"]), false),
        ("isNaN(result) || result >= 0.95", json!("NaN"), true),
        ("isInf(result[0])", json!(["+Inf"]), true),
        ("default(result, 0) < 5e-2", json!(null), true),
        ("all(result, # < asFloat('1000'))", json!([10, 999.5]), true),
    ] {
        assert_eq!(analysis(source, result), Ok(expected), "{source}");
    }
    for (source, result, message) in [
        ("result[0] < 0.05", json!([]), "reflect: slice index out of range"),
        ("result < 0.05", json!([0.01]), "invalid operation: < (mismatched types []float64 and float64)"),
        ("true || results[0] < 0.05", json!([0.01]), "unknown name results"),
        ("result[0]", json!([0.01]), "expected bool, but got float64"),
    ] {
        assert_eq!(analysis(source, result).unwrap_err().message, message);
    }
}

#[test]
fn errors_name_their_place() {
    for (source, kind, printed) in [
        ("app.status = 'x'", ErrorKind::Syntax, "unexpected token Operator(\"=\") (1:12)"),
        ("true and\n  'é' == 'open", ErrorKind::Syntax, "literal not terminated (2:10)"),
        ("(true", ErrorKind::Syntax, "unexpected token EOF (1:5)"),
        ("app.status.operationState.phase", ErrorKind::Failed, "cannot fetch phase from <nil> (1:27)"),
        ("1 + toJSON(1)", ErrorKind::Unsimulated, "the function `toJSON(int)` is not simulated (1:5)"),
        ("let x = 1; x", ErrorKind::Unsimulated, "`let` in an expression is not simulated (1:1)"),
    ] {
        let error = trigger(source).unwrap_err();
        assert_eq!((error.kind, error.to_string().as_str()), (kind, printed));
    }
}

#[test]
fn expressions_are_bounded() {
    let loops = "all([1,2,3,4,5,6,7,8,9], ".repeat(9) + "true" + &")".repeat(9);
    let doubling = "['aaaaaaaa']".to_owned() + &" | map(# + #)".repeat(40);
    for source in ["(".repeat(100), "-".repeat(300), "1+".repeat(300), " ".repeat(20_000), loops, doubling] {
        assert_eq!(trigger(&source).unwrap_err().kind, ErrorKind::Unsimulated, "{source}");
    }
    assert_eq!(trigger(&("1+".repeat(199) + "1")), Ok(json!(200)));
}

#[test]
fn any_text_gives_a_value_or_a_place_inside_it() {
    let pieces =
        "app result time . ?. [ ] ( ) { } , # ' é \\ 1 .5 9223372036854775807 - % * ? : ?? | not in len all Now";
    let words = prop::collection::vec(prop::sample::select(pieces.split(' ').collect::<Vec<_>>()), 0..10);
    let outcome = proptest::test_runner::TestRunner::new(seeded(2000)).run(&words, |words| {
        let source = words.concat();
        for error in [trigger(&source).err(), analysis(&source, json!([1])).err()].into_iter().flatten() {
            prop_assert!(error.line == 1 && error.column <= source.chars().count().max(1), "{source}: {error}");
        }
        Ok(())
    });
    outcome.unwrap();
}
