//! Walks the tree.

use super::functions::{self, Host};
use super::parse::{Form, Node};
use super::value::{NANOSECONDS, Value};
use super::{Fault, operators};

const MAX_STEPS: usize = 200_000;
/// Compiling a pattern and running it cost far more than reading the text.
const PATTERN_COST: usize = 100;

pub(super) struct Machine<'a> {
    host: Host<'a>,
    /// What `#` stands for in each open predicate.
    elements: Vec<Value<'a>>,
    steps: usize,
}

type Outcome<'a> = Result<Value<'a>, Fault>;

impl<'a> Machine<'a> {
    pub fn new(host: Host<'a>) -> Self {
        Self { host, elements: Vec::new(), steps: 0 }
    }

    pub fn run(&mut self, node: &'a Node) -> Outcome<'a> {
        // Each value costs steps in proportion to its size, which bounds both time and memory.
        let value = self.value_of(node).and_then(|value| self.spend(value.weight()).map(|()| value));
        value.map_err(|fault| fault.at(node.at))
    }

    fn spend(&mut self, steps: usize) -> Result<(), Fault> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > MAX_STEPS {
            return Err(Fault::unsimulated(format!("an expression that takes more than {MAX_STEPS} steps")));
        }
        Ok(())
    }

    fn value_of(&mut self, node: &'a Node) -> Outcome<'a> {
        match (&node.form, &node.parts[..]) {
            (Form::Literal(json), _) => Ok(json.into()),
            (Form::Name(name), _) => Ok(self.variable(name)),
            (Form::Element, _) => self
                .elements
                .last()
                .cloned()
                .ok_or_else(|| Fault::syntax("cannot use pointer accessor outside predicate")),
            (Form::Unary(sign), [operand]) => operators::unary(sign, self.run(operand)?),
            (Form::Binary(sign), [left, right]) => self.binary(sign, left, right),
            (Form::Choice, [test, yes, no]) => {
                let holds = self.run(test)?.truth()?;
                self.run(if holds { yes } else { no })
            }
            (Form::Path, [first, steps @ ..]) => self.follow(first, steps),
            (Form::Call(name), [list, predicate]) if functions::PREDICATES.contains(&name.as_str()) => {
                self.over_each(name, list, predicate)
            }
            (Form::Call(name), arguments) => {
                let arguments = self.all(arguments)?;
                functions::call(name, &arguments, &self.host)
            }
            // A list. The other forms stand only inside a path.
            (_, items) => Ok(Value::List(self.all(items)?.into())),
        }
    }

    fn all(&mut self, nodes: &'a [Node]) -> Result<Vec<Value<'a>>, Fault> {
        nodes.iter().map(|node| self.run(node)).collect()
    }

    fn variable(&self, name: &'a str) -> Value<'a> {
        match self.host {
            Host::Rollouts { ref result } => result.clone(),
            Host::Notifications { .. } if matches!(name, "time" | "strings" | "repo") => Value::Helpers(name),
            Host::Notifications { variables, .. } => (&variables[name]).into(),
        }
    }

    fn binary(&mut self, sign: &str, left: &'a Node, right: &'a Node) -> Outcome<'a> {
        let left = self.run(left)?;
        let is_decided = match sign {
            "and" | "&&" => !left.truth()?,
            "or" | "||" => left.truth()?,
            "??" => !matches!(left, Value::Nil),
            _ => {
                let right = self.run(right)?;
                self.spend(if sign == "matches" { left.weight().saturating_mul(PATTERN_COST) } else { 0 })?;
                return operators::binary(sign, &left, &right)?.ok_or_else(|| self.mismatch(sign, &left, &right));
            }
        };
        if is_decided { Ok(left) } else { self.run(right) }
    }

    fn mismatch(&self, sign: &str, left: &Value, right: &Value) -> Fault {
        let left = left.type_name();
        let right = right.type_name();
        Fault::failed(match self.host {
            // Rollouts tells the library the types beforehand, so it fails earlier and in other words.
            Host::Rollouts { .. } => format!("invalid operation: {sign} (mismatched types {left} and {right})"),
            Host::Notifications { .. } => format!("invalid operation: {left} {sign} {right}"),
        })
    }

    fn follow(&mut self, first: &'a Node, steps: &'a [Node]) -> Outcome<'a> {
        // Charge only for the value that the path ends at, not for the whole variable.
        let mut value = if let Form::Name(name) = &first.form { self.variable(name) } else { self.run(first)? };
        for step in steps {
            let arguments = self.all(&step.parts)?;
            let next = match (&step.form, &arguments[..]) {
                (Form::Field, [key]) => self.fetch(&value, key),
                (Form::Method(name), _) => functions::method(&value, name, &arguments, &self.host),
                _ if matches!(value, Value::Nil) => break,
                _ => continue,
            };
            value = next.map_err(|fault| fault.at(step.at))?;
            self.spend(if matches!(value, Value::Map(_)) { 1 } else { value.weight() })?;
        }
        Ok(value)
    }

    fn fetch(&self, from: &Value<'a>, key: &Value<'a>) -> Outcome<'a> {
        match (from, key) {
            (Value::Map(fields), Value::Text(name)) => Ok(fields.get(name.as_ref()).map_or(Value::Nil, Value::from)),
            (Value::List(items), Value::Int(index)) => {
                let index = if *index < 0 { index + items.len() as i64 } else { *index };
                usize::try_from(index).ok().and_then(|index| items.get(index)).cloned().ok_or_else(|| {
                    Fault::out_of_range(match self.host {
                        Host::Rollouts { .. } => "reflect: slice index out of range".into(),
                        _ => format!("index out of range: {index} (array length is {})", items.len()),
                    })
                })
            }
            (Value::Helpers(group), Value::Text(name)) => match (*group, name.as_ref()) {
                ("time", "Millisecond") => Ok(Value::Duration(NANOSECONDS / 1000)),
                ("time", "Second") => Ok(Value::Duration(NANOSECONDS)),
                ("time", "Minute") => Ok(Value::Duration(60 * NANOSECONDS)),
                ("time", "Hour") => Ok(Value::Duration(3600 * NANOSECONDS)),
                _ => Err(Fault::unsimulated(format!("`{group}.{name}`"))),
            },
            (Value::Text(_), Value::Int(_)) => Err(Fault::unsimulated("an index into a string")),
            (Value::Float(_), _) if matches!(self.host, Host::Rollouts { .. }) => {
                Err(Fault::failed(format!("type float64[{}] is undefined", key.type_name())))
            }
            (_, Value::Text(name)) => Err(Fault::failed(format!("cannot fetch {name} from {}", from.type_name()))),
            _ => Err(Fault::failed(format!("cannot fetch {} from {}", key.to_json()?, from.type_name()))),
        }
    }

    fn over_each(&mut self, function: &str, list: &'a Node, predicate: &'a Node) -> Outcome<'a> {
        let items = match self.run(list)? {
            Value::List(items) => items,
            other => return Err(functions::invalid_argument("len", &other)),
        };
        let mut kept = Vec::new();
        for item in items.iter() {
            self.elements.push(item.clone());
            let value = self.run(predicate)?;
            self.elements.pop();
            if function == "map" {
                kept.push(value);
                continue;
            }
            match (function, value.truth()?) {
                ("all", false) | ("none", true) => return Ok(Value::Bool(false)),
                ("any", true) => return Ok(Value::Bool(true)),
                ("find", true) => return Ok(item.clone()),
                (_, true) => kept.push(item.clone()),
                (_, false) => {}
            }
        }
        Ok(match function {
            "all" | "none" => Value::Bool(true),
            "any" | "one" => Value::Bool(kept.len() == 1),
            "count" => Value::Int(kept.len() as i64),
            "find" => Value::Nil,
            _ => Value::List(kept.into()),
        })
    }
}
