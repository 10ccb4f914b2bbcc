//! Routes live in the URL's fragment, as a static host has no fallback page.

use leptos::ev;
use leptos::prelude::*;

use super::classroom::Classroom;

/// How a shared scene is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SceneLayout {
    Playground,
    Embedded,
    Presented,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Route {
    Home,
    /// With an example's id, or with none for the one that was open last.
    Playground(Option<String>),
    Course,
    /// With the block to scroll to.
    Lesson(String, Option<String>),
    /// A lesson's figure in the playground, or its lab.
    LessonWorkbench(String, String),
    /// With a page, and the entry to scroll to.
    Reference(Option<String>, Option<String>),
    /// An entry's figure in the playground.
    EntryWorkbench(String, String),
    Challenges,
    /// With the number of a part, or with none for the first that is not solved.
    Challenge(String, Option<usize>),
    /// A shared scene, by its code.
    Scene(SceneLayout, String),
    /// These three hold the rest of the path, which their own pages read.
    Teach(String),
    Join(String),
    Workshop(String),
    /// With the rest of the path, which the practice pages read themselves.
    Practice(String),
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
            ["course"] => Self::Course,
            ["lessons", id] => Self::Lesson(id.to_owned(), None),
            ["lessons", id, anchor] => Self::Lesson(id.to_owned(), Some(anchor.to_owned())),
            ["lessons", id, part, "open"] => Self::LessonWorkbench(id.to_owned(), part.to_owned()),
            ["reference"] => Self::Reference(None, None),
            ["reference", page] => Self::Reference(Some(page.to_owned()), None),
            ["reference", page, entry] => Self::Reference(Some(page.to_owned()), Some(entry.to_owned())),
            ["reference", page, entry, "open"] => Self::EntryWorkbench(page.to_owned(), entry.to_owned()),
            ["challenges"] => Self::Challenges,
            ["challenges", id] => Self::Challenge(id.to_owned(), None),
            ["challenges", id, part] => {
                part.parse().map_or(Self::Unknown, |part| Self::Challenge(id.to_owned(), Some(part)))
            }
            ["s", ref code @ ..] => Self::Scene(SceneLayout::Playground, code.concat()),
            ["embed", ref code @ ..] => Self::Scene(SceneLayout::Embedded, code.concat()),
            ["present", ref code @ ..] => Self::Scene(SceneLayout::Presented, code.concat()),
            ["teach", ref rest @ ..] => Self::Teach(rest.join("/")),
            ["join", ref rest @ ..] => Self::Join(rest.join("/")),
            ["workshop", ref rest @ ..] if !rest.is_empty() => Self::Workshop(rest.join("/")),
            ["practice", ref rest @ ..] => Self::Practice(rest.join("/")),
            _ => Self::Unknown,
        }
    }

    /// Inside a workshop, a link to one of its steps stays there.
    pub fn href(&self) -> String {
        let plain = self.plain_href();
        Classroom::with(|rules| rules.href(&plain)).flatten().unwrap_or(plain)
    }

    fn plain_href(&self) -> String {
        let under = |section: &str, rest: &str| format!("#/{section}/{rest}").trim_end_matches('/').to_owned();
        match self {
            Self::Scene(showing, code) => under(["s", "embed", "present"][*showing as usize], code),
            Self::Teach(rest) => under("teach", rest),
            Self::Join(rest) => under("join", rest),
            Self::Workshop(rest) => under("workshop", rest),
            Self::Home | Self::Unknown => "#/".into(),
            Self::Course => "#/course".into(),
            Self::Lesson(id, None) => format!("#/lessons/{id}"),
            Self::Lesson(id, Some(anchor)) => format!("#/lessons/{id}/{anchor}"),
            Self::LessonWorkbench(id, part) => format!("#/lessons/{id}/{part}/open"),
            Self::Reference(None, _) => "#/reference".into(),
            Self::Reference(Some(page), None) => format!("#/reference/{page}"),
            Self::Reference(Some(page), Some(entry)) => format!("#/reference/{page}/{entry}"),
            Self::EntryWorkbench(page, entry) => format!("#/reference/{page}/{entry}/open"),
            Self::Challenges => "#/challenges".into(),
            Self::Challenge(id, None) => format!("#/challenges/{id}"),
            Self::Challenge(id, Some(part)) => format!("#/challenges/{id}/{part}"),
            Self::Practice(path) if path.is_empty() => "#/practice".into(),
            Self::Practice(path) => format!("#/practice/{path}"),
            Self::Playground(None) => "#/playground".into(),
            Self::Playground(Some(example)) => format!("#/playground/{example}"),
        }
    }
}
