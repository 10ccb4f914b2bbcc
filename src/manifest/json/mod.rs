//! A JSON value whose copies share their maps, so that a changed object copies only the way to the change.

mod convert;
mod literal;
mod paths;
mod serial;

use std::ops::{Index, IndexMut};

pub use literal::ToJson;
use serde_json::Number;

use crate::collections::Map;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Json {
    #[default]
    Null,
    Bool(bool),
    Number(Number),
    String(String),
    Array(Vec<Json>),
    Object(Map<String, Json>),
}

static NULL: Json = Json::Null;

impl Json {
    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    pub fn is_boolean(&self) -> bool {
        matches!(self, Self::Bool(_))
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Number(_))
    }

    pub fn is_string(&self) -> bool {
        matches!(self, Self::String(_))
    }

    pub fn is_array(&self) -> bool {
        matches!(self, Self::Array(_))
    }

    pub fn is_object(&self) -> bool {
        matches!(self, Self::Object(_))
    }

    fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(value) = self { Some(*value) } else { None }
    }

    fn as_number(&self) -> Option<&Number> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }

    pub fn as_i64(&self) -> Option<i64> {
        self.as_number()?.as_i64()
    }

    pub fn as_u64(&self) -> Option<u64> {
        self.as_number()?.as_u64()
    }

    pub fn as_f64(&self) -> Option<f64> {
        self.as_number()?.as_f64()
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    pub fn as_array(&self) -> Option<&Vec<Self>> {
        if let Self::Array(items) = self { Some(items) } else { None }
    }

    pub fn as_array_mut(&mut self) -> Option<&mut Vec<Self>> {
        if let Self::Array(items) = self { Some(items) } else { None }
    }

    pub fn as_object(&self) -> Option<&Map<String, Self>> {
        if let Self::Object(fields) = self { Some(fields) } else { None }
    }

    pub fn as_object_mut(&mut self) -> Option<&mut Map<String, Self>> {
        if let Self::Object(fields) = self { Some(fields) } else { None }
    }

    pub fn get(&self, name: &str) -> Option<&Self> {
        self.as_object()?.field(name)
    }

    pub fn get_mut(&mut self, name: &str) -> Option<&mut Self> {
        self.as_object_mut()?.get_mut(name)
    }

    /// Leaves null behind.
    pub fn take(&mut self) -> Self {
        std::mem::take(self)
    }

    /// Its fields. A value that is not a map is replaced by an empty one.
    fn fields_mut(&mut self) -> &mut Map<String, Self> {
        if let Self::Object(fields) = self {
            return fields;
        }
        *self = Self::Object(Map::new());
        self.fields_mut()
    }
}

impl<Name: AsRef<str> + ?Sized> Index<&Name> for Json {
    type Output = Self;

    fn index(&self, name: &Name) -> &Self {
        self.get(name.as_ref()).unwrap_or(&NULL)
    }
}

impl<Name: AsRef<str> + ?Sized> IndexMut<&Name> for Json {
    fn index_mut(&mut self, name: &Name) -> &mut Self {
        self.fields_mut().get_or_default(name.as_ref().to_owned())
    }
}

impl Index<usize> for Json {
    type Output = Self;

    fn index(&self, index: usize) -> &Self {
        self.as_array().and_then(|items| items.get(index)).unwrap_or(&NULL)
    }
}
