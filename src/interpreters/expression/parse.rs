//! Tokens to a tree, by precedence climbing.

use super::Fault;
use super::tokens::{Kind, Token, tokens};
use crate::manifest::Json;

const MAX_NESTING: usize = 40;

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub form: Form,
    pub parts: Vec<Node>,
    pub at: usize,
}

#[derive(Clone, Debug)]
pub(super) enum Form {
    Literal(Json),
    Name(String),
    /// `#`, inside a predicate.
    Element,
    List,
    Unary(String),
    Binary(String),
    /// `test ? yes : no`
    Choice,
    /// A value, then steps into it. `?.` on nil skips the rest of them.
    Path,
    /// A step of a path: `.name` or `[key]`.
    Field,
    /// A step of a path, with its arguments.
    Method(String),
    /// A step of a path: the `?` of `?.`.
    UnlessNil,
    Call(String),
}

impl Node {
    pub fn find(&self, is_sought: &dyn Fn(&Form) -> bool) -> Option<&Node> {
        if is_sought(&self.form) { Some(self) } else { self.parts.iter().find_map(|part| part.find(is_sought)) }
    }
}

pub(super) fn parse(source: &str) -> Result<Node, Fault> {
    let mut parser = Parser { tokens: tokens(source)?, next: 0, depth: 0 };
    let root = parser.expression(0)?;
    if parser.peek(0).kind == Kind::End { Ok(root) } else { Err(parser.unexpected()) }
}

fn precedence(token: &Token) -> Option<u16> {
    Some(match token.text.as_str() {
        _ if token.kind != Kind::Operator => return None,
        "|" => 0,
        "or" | "||" => 10,
        "and" | "&&" => 15,
        "==" | "!=" | "<" | ">" | "<=" | ">=" | "in" | "matches" | "contains" | "startsWith" | "endsWith" => 20,
        "+" | "-" => 30,
        "*" | "/" | "%" => 60,
        "**" | "^" => 100,
        "??" => 500,
        _ => return None,
    })
}

struct Parser {
    tokens: Vec<Token>,
    next: usize,
    depth: usize,
}

impl Parser {
    fn peek(&self, ahead: usize) -> &Token {
        &self.tokens[(self.next + ahead).min(self.tokens.len() - 1)]
    }

    fn take(&mut self) -> Token {
        let token = self.peek(0).clone();
        self.next += 1;
        token
    }

    fn skip(&mut self, sign: &str) -> bool {
        let is_there = self.peek(0).is(sign);
        self.next += usize::from(is_there);
        is_there
    }

    fn expect(&mut self, sign: &str) -> Result<(), Fault> {
        if self.skip(sign) { Ok(()) } else { Err(self.unexpected()) }
    }

    fn unexpected(&self) -> Fault {
        let token = self.peek(0);
        let is_valid = ["let", "if", ";", "..", "{"].iter().any(|sign| token.is(sign));
        if is_valid {
            Fault::unsimulated(format!("`{}` in an expression", token.text)).at(token.at)
        } else {
            Fault::syntax(format!("unexpected token {token}")).at(token.at)
        }
    }

    fn expression(&mut self, least: u16) -> Result<Node, Fault> {
        self.depth += 1;
        if self.depth > MAX_NESTING {
            return Err(Fault::unsimulated(format!("an expression more than {MAX_NESTING} deep")).at(self.peek(0).at));
        }
        let mut left = self.operand()?;
        let mut follows_coalescing = false;
        loop {
            let is_negated = self.peek(0).is("not")
                && ["in", "matches", "contains", "startsWith", "endsWith"].iter().any(|word| self.peek(1).is(word));
            let Some(rank) = precedence(self.peek(is_negated.into())).filter(|rank| *rank >= least) else { break };
            self.next += usize::from(is_negated);
            let Token { text: sign, at, .. } = self.take();
            if follows_coalescing && sign != "??" && sign != "|" {
                let advice = "and coalesce expressions (??) cannot be mixed. Wrap either by parentheses.";
                return Err(Fault::syntax(format!("Operator ({sign}) {advice}")).at(at));
            }
            follows_coalescing = sign == "??";
            left = self.binary(left, sign, rank, at)?;
            if is_negated {
                left = Node { form: Form::Unary("not".into()), parts: vec![left], at };
            }
        }
        if least == 0 && self.skip("?") {
            if self.peek(0).is(":") {
                return Err(Fault::unsimulated("the operator `?:`").at(self.peek(0).at));
            }
            let yes = self.expression(0)?;
            self.expect(":")?;
            left = Node { form: Form::Choice, at: left.at, parts: vec![left, yes, self.expression(0)?] };
        }
        self.depth -= 1;
        Ok(left)
    }

    fn binary(&mut self, left: Node, sign: String, rank: u16, at: usize) -> Result<Node, Fault> {
        if sign == "|" {
            if self.peek(0).kind != Kind::Identifier {
                return Err(self.unexpected());
            }
            let Token { text, at, .. } = self.take();
            self.expect("(")?;
            return Ok(Node { form: Form::Call(text), parts: self.items(vec![left], ")")?, at });
        }
        let right = self.expression(if matches!(sign.as_str(), "**" | "^") { rank } else { rank + 1 })?;
        let orders = |sign: &str| sign.starts_with(['<', '>']);
        if orders(&sign) && self.peek(0).kind == Kind::Operator && orders(&self.peek(0).text) {
            return Err(Fault::unsimulated("a chain of comparisons").at(self.peek(0).at));
        }
        Ok(Node { form: Form::Binary(sign), parts: vec![left, right], at })
    }

    fn operand(&mut self) -> Result<Node, Fault> {
        let Token { kind, text, at } = self.take();
        let leaf = |form| Node { form, parts: Vec::new(), at };
        let first = match (kind, text.as_str()) {
            (Kind::Operator, "not" | "!" | "-" | "+") => {
                let operand = self.expression(if text == "-" || text == "+" { 90 } else { 50 })?;
                return Ok(Node { form: Form::Unary(text), parts: vec![operand], at });
            }
            (Kind::Operator, "#") => leaf(Form::Element),
            // `.name` is short for `#.name`.
            (Kind::Operator, ".") => {
                self.next -= 1;
                leaf(Form::Element)
            }
            (Kind::Bracket, "(") => {
                let inside = self.expression(0)?;
                self.expect(")")?;
                inside
            }
            (Kind::Bracket, "[") => Node { form: Form::List, parts: self.items(Vec::new(), "]")?, at },
            (Kind::String, _) => leaf(Form::Literal(text.into())),
            (Kind::Number, _) => leaf(Form::Literal(number(&text).map_err(|fault| fault.at(at))?)),
            (Kind::Identifier, "nil") => leaf(Form::Literal(Json::Null)),
            (Kind::Identifier, "true" | "false") => leaf(Form::Literal((text == "true").into())),
            (Kind::Identifier, _) if self.skip("(") => {
                Node { form: Form::Call(text), parts: self.items(Vec::new(), ")")?, at }
            }
            (Kind::Identifier, _) => leaf(Form::Name(text)),
            _ => {
                self.next -= 1;
                return Err(self.unexpected());
            }
        };
        self.path(first)
    }

    fn path(&mut self, first: Node) -> Result<Node, Fault> {
        let start = first.at;
        let mut steps = vec![first];
        loop {
            let at = self.peek(0).at;
            let is_optional = self.skip("?.");
            if is_optional {
                steps.push(Node { form: Form::UnlessNil, parts: Vec::new(), at });
            }
            if self.skip("[") {
                let key = if self.peek(0).is(":") { None } else { Some(self.expression(0)?) };
                if self.peek(0).is(":") {
                    return Err(Fault::unsimulated("a slice such as `[1:3]`").at(at));
                }
                self.expect("]")?;
                steps.push(Node { form: Form::Field, parts: key.into_iter().collect(), at });
            } else if is_optional || self.skip(".") {
                steps.push(self.member()?);
            } else if steps.len() == 1 {
                return Ok(steps.swap_remove(0));
            } else {
                return Ok(Node { form: Form::Path, parts: steps, at: start });
            }
        }
    }

    fn member(&mut self) -> Result<Node, Fault> {
        let Token { kind, text, at } = self.take();
        if kind != Kind::Identifier && !(kind == Kind::Operator && text.starts_with(char::is_alphabetic)) {
            return Err(Fault::syntax("expected name").at(at));
        }
        if self.skip("(") {
            return Ok(Node { form: Form::Method(text), parts: self.items(Vec::new(), ")")?, at });
        }
        let key = Node { form: Form::Literal(text.into()), parts: Vec::new(), at };
        Ok(Node { form: Form::Field, parts: vec![key], at })
    }

    /// Arguments or a list's items, up to the closing bracket.
    fn items(&mut self, mut items: Vec<Node>, closing: &str) -> Result<Vec<Node>, Fault> {
        while !self.skip(closing) {
            // A predicate may stand in braces. With a colon after its first word it would be a map.
            let is_braced = closing == ")" && !self.peek(2).is(":") && self.skip("{");
            items.push(self.expression(0)?);
            if is_braced {
                self.expect("}")?;
            }
            if !self.peek(0).is(closing) {
                self.expect(",")?;
            }
        }
        Ok(items)
    }
}

fn number(text: &str) -> Result<Json, Fault> {
    let digits = text.replace('_', "");
    if ["0x", "0o", "0b"].iter().any(|base| digits.starts_with(base)) {
        return Err(Fault::unsimulated("a number that is not decimal"));
    }
    let parsed = if digits.contains(['.', 'e', 'E']) {
        digits.parse::<f64>().ok().filter(|number| number.is_finite()).map(Json::from)
    } else {
        digits.parse::<i64>().ok().map(Json::from)
    };
    parsed.ok_or_else(|| Fault::syntax(format!("bad number syntax: \"{text}\"")))
}
