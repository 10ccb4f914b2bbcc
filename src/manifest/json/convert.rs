//! Plain Rust values into JSON, and compared with it.

use serde_json::Number;

use super::{Json, ToJson};
use crate::collections::Map;

macro_rules! scalars {
    ($($kind:ty),* => $convert:expr) => {$(
        impl From<$kind> for Json {
            fn from(value: $kind) -> Self {
                $convert(value)
            }
        }

        impl ToJson for $kind {
            fn to_json(&self) -> Json {
                Json::from(*self)
            }
        }
    )*};
}

scalars!(bool => Json::Bool);
scalars!(i32, i64, u8, u16, u32, u64, usize => |integer| Json::Number(Number::from(integer)));
scalars!(f64 => |float| Number::from_f64(float).map_or(Json::Null, Json::Number));

impl From<String> for Json {
    fn from(text: String) -> Self {
        Self::String(text)
    }
}

impl From<&str> for Json {
    fn from(text: &str) -> Self {
        Self::String(text.to_owned())
    }
}

impl From<Map<String, Json>> for Json {
    fn from(fields: Map<String, Json>) -> Self {
        Self::Object(fields)
    }
}

impl<T: Into<Json>> From<Option<T>> for Json {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, T::into)
    }
}

impl<T: Into<Json>> From<Vec<T>> for Json {
    fn from(items: Vec<T>) -> Self {
        items.into_iter().collect()
    }
}

impl<T: Into<Json>, const N: usize> From<[T; N]> for Json {
    fn from(items: [T; N]) -> Self {
        items.into_iter().collect()
    }
}

impl<T: Into<Json>> FromIterator<T> for Json {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::Array(items.into_iter().map(T::into).collect())
    }
}

impl<K: Into<String>, V: Into<Json>> FromIterator<(K, V)> for Json {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(fields: I) -> Self {
        Self::Object(fields.into_iter().map(|(name, value)| (name.into(), value.into())).collect())
    }
}

impl PartialEq<str> for Json {
    fn eq(&self, text: &str) -> bool {
        self.as_str() == Some(text)
    }
}

impl PartialEq<&str> for Json {
    fn eq(&self, text: &&str) -> bool {
        self == *text
    }
}

impl PartialEq<bool> for Json {
    fn eq(&self, flag: &bool) -> bool {
        self.as_bool() == Some(*flag)
    }
}

impl PartialEq<i64> for Json {
    fn eq(&self, integer: &i64) -> bool {
        self.as_i64() == Some(*integer)
    }
}
