//! JSON written in the code.

use std::sync::Arc;

use super::Json;
use crate::collections::{Map, Set};

/// JSON with Rust expressions in it, which are borrowed.
#[macro_export]
macro_rules! json {
    (@list [$($done:expr,)*]) => { $crate::manifest::Json::of_items(&[$($done),*]) };
    (@list [$($done:tt)*] $item:tt $(, $($rest:tt)*)?) => {
        $crate::json!(@list [$($done)* $crate::json!(@value $item),] $($($rest)*)?)
    };
    (@list [$($done:tt)*] $item:expr $(, $($rest:tt)*)?) => { $crate::json!(@list [$($done)* &$item,] $($($rest)*)?) };

    (@map [$($done:expr,)*] ()) => { $crate::manifest::Json::of_fields(&[$($done),*]) };
    (@map [$($done:tt)*] ($($name:tt)+) : $value:tt $(, $($rest:tt)*)?) => {
        $crate::json!(@map [$($done)* (&$($name)+, $crate::json!(@value $value)),] () $($($rest)*)?)
    };
    (@map [$($done:tt)*] ($($name:tt)+) : $value:expr $(, $($rest:tt)*)?) => {
        $crate::json!(@map [$($done)* (&$($name)+, &$value),] () $($($rest)*)?)
    };
    (@map $done:tt ($($name:tt)*) $next:tt $($rest:tt)*) => { $crate::json!(@map $done ($($name)* $next) $($rest)*) };

    (@value null) => { &$crate::manifest::Json::Null };
    (@value [$($items:tt)*]) => { &$crate::json!([$($items)*]) };
    (@value {$($fields:tt)*}) => { &$crate::json!({$($fields)*}) };
    (@value $value:expr) => { &$value };

    (null) => { $crate::manifest::Json::Null };
    ([$($items:tt)*]) => { $crate::json!(@list [] $($items)*) };
    ({$($fields:tt)*}) => { $crate::json!(@map [] () $($fields)*) };
    ($value:expr) => { $crate::manifest::ToJson::to_json(&$value) };
}

impl Json {
    pub fn of_items(items: &[&dyn ToJson]) -> Self {
        items.iter().map(ToJson::to_json).collect()
    }

    pub fn of_fields(fields: &[(&str, &dyn ToJson)]) -> Self {
        fields.iter().map(|(name, value)| (*name, value.to_json())).collect()
    }
}

/// What can stand in a literal.
pub trait ToJson {
    fn to_json(&self) -> Json;
}

impl ToJson for Json {
    fn to_json(&self) -> Json {
        self.clone()
    }
}

impl ToJson for str {
    fn to_json(&self) -> Json {
        self.into()
    }
}

impl ToJson for String {
    fn to_json(&self) -> Json {
        self.as_str().into()
    }
}

impl<T: ToJson + ?Sized> ToJson for &T {
    fn to_json(&self) -> Json {
        T::to_json(self)
    }
}

impl<T: ToJson + ?Sized> ToJson for Arc<T> {
    fn to_json(&self) -> Json {
        T::to_json(self)
    }
}

impl<T: ToJson> ToJson for Option<T> {
    fn to_json(&self) -> Json {
        self.as_ref().map_or(Json::Null, T::to_json)
    }
}

impl<T: ToJson> ToJson for [T] {
    fn to_json(&self) -> Json {
        self.iter().map(T::to_json).collect()
    }
}

impl<T: ToJson, const N: usize> ToJson for [T; N] {
    fn to_json(&self) -> Json {
        self.as_slice().to_json()
    }
}

impl<T: ToJson> ToJson for Vec<T> {
    fn to_json(&self) -> Json {
        self.as_slice().to_json()
    }
}

impl<T: ToJson> ToJson for Set<T> {
    fn to_json(&self) -> Json {
        self.iter().map(T::to_json).collect()
    }
}

impl<K: AsRef<str>, V: ToJson> ToJson for Map<K, V> {
    fn to_json(&self) -> Json {
        self.iter().map(|(name, value)| (name.as_ref(), value.to_json())).collect()
    }
}
