//! Lua, by omnilua, with the libraries that Argo CD gives a health check.

use omnilua::{Lua, LuaVersion, SandboxConfig, TripReason, Value};

use super::InterpreterError::{self, Failed, Refused};
use crate::json;
use crate::manifest::Json;

/// Argo CD allows a second. Steps give the same verdict on every machine.
const MAX_STEPS: u64 = 200_000;
const MAX_MEGABYTES: usize = 16;
const MAX_SCRIPT_BYTES: usize = 100_000;
const MAX_MESSAGE_CHARACTERS: usize = 2000;
const PRELUDE: &str = include_str!("prelude.lua");

pub(super) fn run(script: &str, object: &Json, open_libraries: bool, unix_time: u64) -> Result<Json, InterpreterError> {
    if script.len() > MAX_SCRIPT_BYTES {
        return Err(Refused(format!("Wavepool runs Lua scripts of up to {MAX_SCRIPT_BYTES} bytes.")));
    }
    let lua = Lua::try_new_versioned(LuaVersion::V52).map_err(failed)?;
    let prelude = lua.load(PRELUDE).set_name("=wavepool").into_function().map_err(failed)?;
    prelude.call::<_, ()>((open_libraries, unix_time as f64)).map_err(failed)?;
    lua.globals().set("obj", to_lua(&lua, object).map_err(failed)?).map_err(failed)?;
    let limits = SandboxConfig {
        instruction_limit: Some(MAX_STEPS),
        memory_limit_bytes: Some(MAX_MEGABYTES << 20),
        // A string can double with every instruction.
        check_interval: 1,
        remove_globals: Vec::new(),
    };
    let sandbox = lua.install_sandbox(limits).map_err(failed)?;
    let function = lua.load(script).set_name("=<string>").into_function().map_err(failed)?;
    let returned = function.call::<_, Value>(());
    match (sandbox.tripped(), returned.map_err(failed)) {
        (Some(TripReason::Instructions), _) => Err(Refused(format!(
            "the script did not finish within {MAX_STEPS} steps, where Argo CD would stop it after a second"
        ))),
        (Some(TripReason::Memory), _) => {
            Err(Refused(format!("the script needs more than Wavepool's {MAX_MEGABYTES} MB")))
        }
        (None, returned) => verdict(returned?),
    }
}

fn failed(error: omnilua::Error) -> InterpreterError {
    let message = error.kind().message_lossy();
    // A line of the prelude would mean nothing to the script's author.
    let from_prelude = message.strip_prefix("wavepool:").and_then(|rest| rest.split_once(':'));
    Failed(shortened(&from_prelude.map_or_else(|| message.to_string(), |(_, words)| format!("<string>:{words}"))))
}

fn shortened(text: &str) -> String {
    text.chars().take(MAX_MESSAGE_CHARACTERS).collect()
}

fn to_lua(lua: &Lua, json: &Json) -> omnilua::Result<Value> {
    Ok(match json {
        Json::Null => Value::Nil,
        Json::Bool(flag) => Value::Boolean(*flag),
        Json::Number(number) => Value::Number(number.as_f64().unwrap_or_default()),
        Json::String(text) => Value::String(lua.create_string(text)?),
        Json::Array(items) => {
            let table = lua.create_table()?;
            for (position, item) in (1_i64..).zip(items.iter().filter(|item| !item.is_null())) {
                table.raw_set(position, to_lua(lua, item)?)?;
            }
            Value::Table(table)
        }
        Json::Object(fields) => {
            let table = lua.create_table()?;
            for (name, value) in fields {
                table.raw_set(name.as_str(), to_lua(lua, value)?)?;
            }
            Value::Table(table)
        }
    })
}

fn verdict(returned: Value) -> Result<Json, InterpreterError> {
    let table = match returned {
        Value::Table(table) => table,
        Value::Nil => return Ok(Json::Null),
        other => {
            let found = match other {
                Value::Boolean(_) => "boolean",
                Value::String(_) => "string",
                Value::Integer(_) | Value::Number(_) => "number",
                _ => "function",
            };
            return Err(Failed(format!("expect table output from Lua script, not {found}")));
        }
    };
    let text = |field: &str| match table.raw_get(field).ok()? {
        Value::String(text) => Some(shortened(&String::from_utf8_lossy(&text.as_bytes().ok()?))),
        Value::Nil => Some(String::new()),
        _ => None,
    };
    // Argo CD takes an empty table, or a field of the wrong type, for no answer.
    let is_empty = table.raw_pairs_iter().is_ok_and(|mut pairs| pairs.next().is_none());
    let fields = text("status").zip(text("message")).filter(|_| !is_empty);
    Ok(fields.map_or(Json::Null, |(status, message)| json!({"status": status, "message": message})))
}
