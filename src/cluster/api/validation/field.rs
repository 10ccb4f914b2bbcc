//! A value with the path that leads to it, and the few checks that all rules are made of.

use std::cell::RefCell;
use std::fmt;

use super::formats::Format;
use crate::cluster::api::FieldError;
use crate::collections::Set;
use crate::manifest::Json;

#[derive(Clone, Copy)]
enum Step<'a> {
    /// One name, or several with dots between them.
    Name(&'a str),
    Key(&'a str),
    Index(usize),
}

/// Its path is written out only for an error, as every pod is validated.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub value: &'a Json,
    parent: Option<&'a Field<'a>>,
    step: Step<'a>,
    errors: &'a RefCell<Vec<FieldError>>,
}

impl fmt::Display for Field<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let parent = self.parent.map(ToString::to_string).unwrap_or_default();
        match self.step {
            Step::Name(name) if parent.is_empty() => f.write_str(name),
            Step::Name(name) => write!(f, "{parent}.{name}"),
            Step::Key(key) => write!(f, "{parent}[{key}]"),
            Step::Index(index) => write!(f, "{parent}[{index}]"),
        }
    }
}

impl<'a> Field<'a> {
    /// What `rules` find in an object, each error once.
    pub fn check(value: &Json, rules: impl FnOnce(Field)) -> Vec<FieldError> {
        let errors = RefCell::default();
        rules(Field { value, parent: None, step: Step::Name(""), errors: &errors });
        let mut errors = errors.into_inner();
        let mut seen = Set::new();
        errors.retain(|error| seen.insert((error.path.clone(), error.detail.clone())));
        errors
    }

    pub fn at(&'a self, path: &'a str) -> Self {
        self.child(Step::Name(path), self.value.at(path))
    }

    /// The field, unless it is absent or empty text.
    pub fn optional(&'a self, path: &'a str) -> Option<Self> {
        Some(self.at(path)).filter(Field::is_set)
    }

    /// For a field that is a pointer in Go, where empty text is a value like any other.
    pub fn given(&'a self, path: &'a str) -> Option<Self> {
        Some(self.at(path)).filter(|field| !field.value.is_null())
    }

    pub fn key(&'a self, key: &'a str) -> Self {
        self.child(Step::Key(key), &self.value[key])
    }

    pub fn index(&'a self, index: usize) -> Self {
        self.child(Step::Index(index), &self.value[index])
    }

    pub fn items(&'a self) -> impl Iterator<Item = Self> {
        (0..self.len()).map(|index| self.index(index))
    }

    pub fn entries(&'a self) -> impl Iterator<Item = (&'a str, Self)> {
        self.value.entries("").map(|(key, value)| (key.as_str(), self.child(Step::Key(key), value)))
    }

    /// The server's path for an error is not always the manifest's.
    pub fn reported_as(self, name: &'a str) -> Self {
        Self { step: Step::Name(name), ..self }
    }

    /// Reports another value at this path.
    pub fn holding(self, value: &'a Json) -> Self {
        Self { value, ..self }
    }

    fn child(&'a self, step: Step<'a>, value: &'a Json) -> Self {
        Self { value, parent: Some(self), step, errors: self.errors }
    }

    pub fn text(&self) -> &'a str {
        self.value.text("")
    }

    pub fn int(&self) -> i64 {
        self.value.as_i64().unwrap_or_default()
    }

    /// Of a list.
    pub fn len(&self) -> usize {
        self.value.list("").len()
    }

    pub fn is_set(&self) -> bool {
        !self.value.is_null() && *self.value != ""
    }

    /// Those of `names` that are set.
    pub fn among(&'a self, names: &'a [&'a str]) -> impl Iterator<Item = (&'a str, Self)> {
        names.iter().filter_map(|name| Some((*name, self.optional(name)?)))
    }

    pub fn error_count(&self) -> usize {
        self.errors.borrow().len()
    }

    /// `why` may be empty.
    pub fn fail(&self, kind: &str, why: &str) {
        let detail = if why.is_empty() { kind.to_owned() } else { format!("{kind}: {why}") };
        self.errors.borrow_mut().push(FieldError::new(self.to_string(), detail));
    }

    pub fn missing(&self, why: &str) {
        self.fail("Required value", why);
    }

    pub fn forbidden(&self, why: &str) {
        self.fail("Forbidden", why);
    }

    pub fn invalid(&self, why: &str) {
        self.invalid_as(self.value, why);
    }

    pub fn invalid_text(&self, why: &str) {
        self.invalid_as(Json::from(self.text()), why);
    }

    pub fn invalid_as(&self, shown: impl fmt::Display, why: &str) {
        self.fail(&format!("Invalid value: {shown}"), why);
    }

    /// Says whether it is there. An empty list is not.
    pub fn required(&self) -> bool {
        self.required_because("")
    }

    pub fn required_because(&self, why: &str) -> bool {
        let is_there = self.is_set() && self.value.as_array().is_none_or(|items| !items.is_empty());
        if !is_there {
            self.missing(why);
        }
        is_there
    }

    pub fn forbidden_if_set(&self, why: &str) {
        if self.is_set() {
            self.forbidden(why);
        }
    }

    pub fn one_of(&self, supported: &[&str]) {
        if !supported.contains(&self.text()) {
            self.unsupported(Json::from(self.text()), supported);
        }
    }

    pub fn unsupported(&self, shown: impl fmt::Display, supported: &[&str]) {
        self.fail(
            &format!("Unsupported value: {shown}"),
            &format!("supported values: \"{}\"", supported.join("\", \"")),
        );
    }

    pub fn one_of_if_set(&self, supported: &[&str]) {
        if self.is_set() {
            self.one_of(supported);
        }
    }

    /// See [`Self::given`].
    pub fn one_of_if_given(&self, supported: &[&str]) {
        if !self.value.is_null() {
            self.one_of(supported);
        }
    }

    /// See [`Self::given`].
    pub fn is_if_given(&self, format: Format) {
        if !self.value.is_null() {
            self.is(format);
        }
    }

    pub fn is(&self, format: Format) {
        for why in format(self.text()) {
            self.invalid_text(&why);
        }
    }

    pub fn is_if_set(&self, format: Format) {
        if self.is_set() {
            self.is(format);
        }
    }

    pub fn is_required(&self, format: Format) {
        if self.required() {
            self.is(format);
        }
    }

    pub fn not_negative(&self) {
        if self.int() < 0 {
            self.invalid("must be greater than or equal to 0");
        }
    }

    pub fn between(&self, least: i64, most: i64) {
        if !(least..=most).contains(&self.int()) {
            self.invalid_as(self.int(), &format!("must be between {least} and {most}, inclusive"));
        }
    }

    pub fn between_if_set(&self, least: i64, most: i64) {
        if self.is_set() {
            self.between(least, most);
        }
    }

    pub fn port(&self) {
        self.between(1, 65535);
    }

    pub fn port_or_name(&self) {
        if self.value.is_string() { self.is(super::formats::port_name) } else { self.port() }
    }

    /// Adds its text to `seen`.
    pub fn unique(&self, seen: &mut Set<String>) {
        if !seen.insert(self.text().to_owned()) {
            self.fail(&format!("Duplicate value: {}", Json::from(self.text())), "");
        }
    }
}
