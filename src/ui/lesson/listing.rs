//! Files and command output, to read.

use leptos::html::Pre;
use leptos::prelude::*;

use super::running::with_run;
use crate::course::check::has_words;
use crate::course::pack::{Command, Figure};
use crate::shell::Output;
use crate::ui::widgets::{aria, markdown};

const SHORT_OUTPUT: usize = 6;

/// The figure's files in tabs: those that it shows, and the rest on request.
pub fn files(figure: &Figure) -> AnyView {
    let rest = figure.files.keys().filter(|name| !figure.show.contains(name));
    let names: Vec<String> = figure.show.iter().chain(rest).cloned().collect();
    let shown = figure.show.len();
    let open = RwSignal::new(figure.show.first().cloned());
    let shows_all = RwSignal::new(shown == names.len());
    let tab = |(index, name): (usize, &String)| {
        let own = StoredValue::new(Some(name.clone()));
        view! {
            <button
                hidden=move || { index >= shown && !shows_all.get() }
                aria-pressed=move || aria(open.get() == own.get_value())
                on:click=move |_| open.set(own.get_value())
            >
                {name.clone()}
            </button>
        }
    };
    let files = figure.files.clone();
    let first_hidden = names.iter().skip(shown).find(|name| name.contains('.')).or(names.last()).cloned();
    let unedited = figure.unedited.clone();
    let text = move || {
        let name = open.get()?;
        Some(yaml(&name, files.get(&name)?, unedited.get(&name).map(|text| &**text)))
    };
    let reveal = move |_| {
        shows_all.set(true);
        open.set(first_hidden.clone());
    };
    view! {
        <div class="sources">
            <div class="tabs" role="group" aria-label="Files">
                {names.iter().enumerate().map(tab).collect_view()}
                <button hidden=shows_all on:click=reveal>
                    {if shown == 0 { "Show the files".to_owned() } else { format!("{} more", names.len() - shown) }}
                </button>
            </div>
            {text}
        </div>
    }
    .into_any()
}

/// Argo CD’s and Helm’s annotations, and the lines that the figure has changed, stand out and are scrolled into view.
fn yaml(name: &str, text: &str, unedited: Option<&str>) -> AnyView {
    const LINES_IN_VIEW: usize = 20;
    let is_new = |line: &str| {
        unedited.is_some_and(|old| {
            old.lines().all(|other| other.trim_start_matches([' ', '-']) != line.trim_start_matches([' ', '-']))
        })
    };
    let is_annotation =
        |line: &str| ["argocd.argoproj.io/", "helm.sh/"].iter().any(|start| line.trim_start().starts_with(start));
    let first = text
        .lines()
        .position(is_new)
        .or_else(|| text.lines().position(is_annotation))
        .filter(|first| *first >= LINES_IN_VIEW);
    let frame = NodeRef::<Pre>::new();
    let count = text.lines().count();
    frame.on_load(move |frame| {
        let above = first.map_or(0, |first| first - LINES_IN_VIEW / 2);
        request_animation_frame(move || {
            frame.set_scroll_top(frame.scroll_height() * above as i32 / count.max(1) as i32)
        });
    });
    let lines = text.lines().map(|line| yaml_line(line, is_new(line) || is_annotation(line))).collect_view();
    view! {
        <pre tabindex="0" role="group" aria-label=name.to_owned() node_ref=frame>
            {lines}
        </pre>
    }
    .into_any()
}

fn yaml_line(line: &str, stands_out: bool) -> AnyView {
    let (indent, rest) = line.split_at(line.len() - line.trim_start_matches([' ', '-']).len());
    let key = rest
        .split_once(':')
        .filter(|(key, value)| !key.contains([' ', '"', '{']) && (value.is_empty() || value.starts_with(' ')));
    let (key, value) = rest.split_at(key.map_or(0, |(key, _)| key.len()));
    view! {
        <span class:telling=stands_out class:muted=rest.starts_with('#')>
            {indent.to_owned()}
            <b>{key.to_owned()}</b>
            {format!("{value}\n")}
        </span>
    }
    .into_any()
}

pub fn commands(commands: &[Command], outputs: &[Output]) -> AnyView {
    let one = |(command, output): (&Command, &Output)| {
        let printed = [&*output.stdout, &output.stderr].concat();
        // In a long output, the lines that the text is about stand out.
        let is_long = printed.lines().count() > SHORT_OUTPUT;
        let line = |line: &str| match is_long && command.prints.iter().any(|words| has_words(line, words)) {
            true => view! {
                "\n"
                <mark>{line.to_owned()}</mark>
            }
            .into_any(),
            false => format!("\n{line}").into_any(),
        };
        let time = command.at.map(|seconds| view! { <i>{format!("# {seconds} s into the run\n")}</i> });
        view! {
            <pre class="console" tabindex="0">
                {time}
                <b>{command.run.trim().to_owned()}</b>
                {printed.trim_end().lines().map(line).collect_view()}
            </pre>
            {(!command.say.is_empty()).then(|| markdown(&command.say))}
        }
    };
    commands.iter().zip(outputs).map(one).collect_view().into_any()
}

pub fn commands_after(figure: Figure, list: Vec<Command>) -> AnyView {
    with_run(figure, list.clone(), move |_, outputs| {
        view! { <div class="consoles">{commands(&list, &outputs)}</div> }.into_any()
    })
}
