//! Routes live in the URL's fragment, as a static host has no fallback page.

use leptos::ev;
use leptos::prelude::*;

#[derive(Clone, Debug, PartialEq)]
pub enum Route {
    Home,
    /// With an example's id, or with none for the one that was open last.
    Playground(Option<String>),
    Challenges,
    /// With the number of a part, or with none for the first that is not solved.
    Challenge(String, Option<usize>),
    Unknown,
}

impl Route {
    pub fn follow() -> Memo<Self> {
        let current = || window().location().hash().unwrap_or_default();
        let fragment = RwSignal::new(current());
        window_event_listener(ev::hashchange, move |_| {
            fragment.set(current());
            window().scroll_to_with_x_and_y(0.0, 0.0);
        });
        Memo::new(move |_| Self::parse(&fragment.get()))
    }

    fn parse(fragment: &str) -> Self {
        match fragment.trim_start_matches('#').split('/').filter(|part| !part.is_empty()).collect::<Vec<_>>()[..] {
            [] => Self::Home,
            ["playground"] => Self::Playground(None),
            ["playground", example] => Self::Playground(Some(example.to_owned())),
            ["challenges"] => Self::Challenges,
            ["challenges", id] => Self::Challenge(id.to_owned(), None),
            ["challenges", id, part] => {
                part.parse().map_or(Self::Unknown, |part| Self::Challenge(id.to_owned(), Some(part)))
            }
            _ => Self::Unknown,
        }
    }

    pub fn href(&self) -> String {
        match self {
            Self::Home | Self::Unknown => "#/".into(),
            Self::Challenges => "#/challenges".into(),
            Self::Challenge(id, None) => format!("#/challenges/{id}"),
            Self::Challenge(id, Some(part)) => format!("#/challenges/{id}/{part}"),
            Self::Playground(None) => "#/playground".into(),
            Self::Playground(Some(example)) => format!("#/playground/{example}"),
        }
    }
}
