//! How views are declared, and the types that their fields can have.

use std::marker::PhantomData;
use std::{iter, slice};

use crate::manifest::Json;

/// A view's name, and the path and type of each field.
pub struct Declaration {
    pub name: &'static str,
    pub fields: &'static [(&'static str, &'static str)],
}

/// Declares views of a whole `Object`, or of the `Json` of a part of one. A field is `accessor: Type = "path"`.
///
/// `View::PATH.accessor` is the path itself, for code that writes the field or points at its line.
macro_rules! views {
    ($(
        $(#[$doc:meta])*
        $view:ident($base:ident) { $($(#[$field_doc:meta])* $field:ident: $type:ty = $path:literal,)* }
    )*) => {
        #[allow(dead_code, reason = "the views of Argo Rollouts have no schema to be tested against")]
        pub(super) const DECLARED: &[super::Declaration] =
            &[$(super::Declaration { name: stringify!($view), fields: &[$(($path, stringify!($type))),*] }),*];

        $(
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, PartialEq)]
            pub struct $view<'a>(pub &'a crate::manifest::$base);

            const _: () = {
                pub struct Paths {
                    $(pub $field: &'static str,)*
                }

                impl<'a> $view<'a> {
                    pub const PATH: Paths = Paths { $($field: $path,)* };

                    $(
                        $(#[$field_doc])*
                        pub fn $field(self) -> $type {
                            super::field::Field::read(self.0.at($path))
                        }
                    )*
                }
            };

            views!(@$base $view);
        )*
    };
    (@Object $view:ident) => {
        impl<'a> $view<'a> {
            pub fn condition(self, kind: &str) -> Option<super::Condition<'a>> {
                self.0.condition(kind).map(super::Condition)
            }
        }

        impl std::ops::Deref for $view<'_> {
            type Target = crate::manifest::Object;

            fn deref(&self) -> &Self::Target {
                self.0
            }
        }
    };
    (@Json $view:ident) => {
        impl $view<'_> {
            pub fn exists(self) -> bool {
                !self.0.is_null()
            }
        }

        impl<'a> super::field::Field<'a> for $view<'a> {
            fn read(json: &'a crate::manifest::Json) -> Self {
                Self(json)
            }
        }
    };
}
pub(super) use views;

pub trait Field<'a> {
    fn read(json: &'a Json) -> Self;

    /// Whether an `Option` of this type reads as `Some`.
    fn is_present(json: &Json) -> bool {
        !json.is_null()
    }
}

impl<'a, T: Field<'a>> Field<'a> for Option<T> {
    fn read(json: &'a Json) -> Self {
        T::is_present(json).then(|| T::read(json))
    }
}

impl<'a> Field<'a> for &'a Json {
    fn read(json: &'a Json) -> Self {
        json
    }
}

impl<'a> Field<'a> for &'a str {
    fn read(json: &'a Json) -> Self {
        json.as_str().unwrap_or_default()
    }

    fn is_present(json: &Json) -> bool {
        json.is_string()
    }
}

impl Field<'_> for u64 {
    fn read(json: &Json) -> Self {
        json.as_u64().unwrap_or_default()
    }

    fn is_present(json: &Json) -> bool {
        json.as_u64().is_some()
    }
}

impl Field<'_> for i64 {
    fn read(json: &Json) -> Self {
        json.as_i64().unwrap_or_default()
    }

    fn is_present(json: &Json) -> bool {
        json.as_i64().is_some()
    }
}

impl Field<'_> for bool {
    fn read(json: &Json) -> Self {
        *json == true
    }

    fn is_present(json: &Json) -> bool {
        json.is_boolean()
    }
}

/// The strings in a list.
pub type Texts<'a> = iter::FilterMap<slice::Iter<'a, Json>, fn(&'a Json) -> Option<&'a str>>;

impl<'a> Field<'a> for Texts<'a> {
    fn read(json: &'a Json) -> Self {
        json.list("").iter().filter_map(Json::as_str)
    }
}

/// The items of a list, each as a view.
#[derive(Clone)]
pub struct List<'a, T> {
    json: &'a Json,
    rest: slice::Iter<'a, Json>,
    item: PhantomData<T>,
}

impl<'a, T: Field<'a>> List<'a, T> {
    /// The whole list.
    pub fn json(&self) -> &'a Json {
        self.json
    }

    /// True of an empty list too.
    pub fn exists(&self) -> bool {
        !self.json.is_null()
    }

    pub fn is_empty(&self) -> bool {
        self.rest.as_slice().is_empty()
    }

    pub fn first(&self) -> Option<T> {
        self.get(0)
    }

    pub fn get(&self, index: usize) -> Option<T> {
        self.rest.as_slice().get(index).map(T::read)
    }
}

impl<'a, T> Field<'a> for List<'a, T> {
    fn read(json: &'a Json) -> Self {
        Self { json, rest: json.list("").iter(), item: PhantomData }
    }
}

impl<'a, T: Field<'a>> Iterator for List<'a, T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.rest.next().map(T::read)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.rest.size_hint()
    }
}

impl<'a, T: Field<'a>> DoubleEndedIterator for List<'a, T> {
    fn next_back(&mut self) -> Option<T> {
        self.rest.next_back().map(T::read)
    }
}

impl<'a, T: Field<'a>> ExactSizeIterator for List<'a, T> {}
