//! Health checks in Lua, and their sandbox.

use wavepool::explain::Board;
use wavepool::interpreters::{InterpreterError, lua};
use wavepool::json;
use wavepool::manifest::Json;

use crate::support::*;

fn run(script: &str) -> Result<Json, InterpreterError> {
    lua(script, &json!({"spec": {"size": 3}}), true, 0)
}

#[test]
fn a_script_holds_a_wave_and_the_page_quotes_it() {
    let script = r#"return {status = obj.data.state, message = "Not " .. obj.data.awaited}"#;
    let mut sim = Sim::applying(&[settings(json!({"resource.customizations.health.ConfigMap": script}))]);
    let gate = config_map("gate").with("data", json!({"state": "Suspended", "awaited": "approved"}));
    sim.sync(&[gate, service("later").in_wave(1)]);
    let story = sim.last_story();
    assert!(story.contains("never end") && story.contains("says Suspended: “Not approved”."), "{story}");
    let board = Board::of_run(sim.app(), &sim.run.world().cluster);
    assert_eq!(board.in_order().find(|card| &*card.key.name == "gate").unwrap().status, "Suspended");
}

#[test]
fn the_string_library_is_there_only_on_request() {
    let script = r#"return {status = "Healthy", message = string.format("%d", obj.spec.size)}"#;
    assert_eq!(run(script).unwrap().text("message"), "3");
    assert!(matches!(lua(script, &json!({}), false, 0), Err(InterpreterError::Failed(_))));
}

#[test]
fn a_script_reaches_nothing_outside() {
    for name in ["io", "debug", "package", "load", "dofile", "os.execute", "os.getenv"] {
        let verdict = run(&format!("return {{status = 'Healthy', message = type({name})}}")).unwrap();
        assert_eq!(verdict.text("message"), "nil", "{name}");
    }
}

#[test]
fn no_script_runs_or_grows_without_end() {
    let scripts = [
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "while true do xpcall(error, function() while true do end end) end",
        "local function f() return 1 + f() end f()",
        "local function f() pcall(f) f() end f()",
        "local s = 'x' while true do s = s .. s end",
        "local t = {} while true do t[#t + 1] = ('x'):rep(100000) .. #t end",
        "local s = ('x'):rep(2^30)",
        "local s = 'x' for i = 1, 20 do s = s .. s end while true do local t = s .. 'y' end",
        "local s = ('x'):rep(3000000) while true do local t = s:upper() end",
        "local s = ('x'):rep(3000000) while true do s:find('y', 1, true) end",
        "local s = ('x'):rep(50000) s:gsub('x', s)",
        "local s = ('a'):rep(5000) return s:find('a*a*a*a*a*b')",
        "local t = {} for i = 1, 20000 do t[i] = i end while true do table.insert(t, 1, 0) end",
        "local t = {} for i = 1, 20000 do t[i] = -i end while true do table.sort(t) end",
        "local t = {} setmetatable(t, {__index = t}) return t.x",
    ];
    for script in scripts {
        assert!(run(script).is_err(), "{script}");
    }
}
