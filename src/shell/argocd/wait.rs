//! Waiting for an application, as `argocd app wait`, `sync` and `rollback` do.

use std::collections::VecDeque;

use super::print::{self, Columns};
use super::read::{self, APP_FORMAT};
use super::{API_ERROR, SELECTOR, app, app_names, fatal, format};
use crate::argocd::{AppState, ResourceFilter};
use crate::cluster::{Millis, SECOND, clock};
use crate::collections::Map;
use crate::manifest::Key;
use crate::shell::command::{Call, Command, Flag, Outcome, flag};
use crate::shell::{Output, Poll, Progress, Watch, table};
use crate::world::{Run, World};

pub(super) const TIMEOUT: &[Flag] = &[flag("timeout=", "Stop waiting after this many seconds; the sync goes on")];

pub(super) const WAIT: Command = Command::new(
    ("app wait", "APPNAME..."),
    "Wait until an application is synced and healthy",
    &[
        TIMEOUT,
        SELECTOR,
        APP_FORMAT,
        &[
            flag("sync", "Wait for Synced"),
            flag("health", "Wait for Healthy"),
            flag("degraded", "Wait for Degraded"),
            flag("suspended", "Wait for Suspended"),
            flag("operation", "Wait for the operation to end"),
            flag("delete", "Wait until the application is gone"),
            flag("resource=", "Wait only for GROUP:KIND:NAME"),
        ],
    ],
    "hydrated",
    wait,
);

#[derive(Clone, Default)]
pub(super) struct Goal {
    pub sync: bool,
    /// Any of these will do.
    pub healths: Vec<&'static str>,
    pub operation: bool,
    pub deletion: bool,
    /// The application as a whole, if empty.
    pub resources: Vec<ResourceFilter>,
}

pub(super) struct Waiter {
    name: String,
    /// As the command spells it.
    pub typed_name: String,
    goal: Goal,
    format: String,
    timeout: Millis,
    /// What the stream has said of each resource.
    shown: Map<Key, Columns>,
    /// Rows that have yet to be printed.
    pending: String,
}

fn wait(call: &Call, run: &mut Run) -> Outcome {
    let healths = [("health", "Healthy"), ("degraded", "Degraded"), ("suspended", "Suspended")];
    let mut goal = Goal {
        sync: call.is_on("sync"),
        healths: healths.into_iter().filter(|(flag, _)| call.is_on(flag)).map(|(_, health)| health).collect(),
        operation: call.is_on("operation"),
        deletion: call.is_on("delete"),
        resources: resource_filters(call, run.world())?,
    };
    if !(goal.sync || goal.operation || goal.deletion) && goal.healths.is_empty() {
        goal.sync = true;
        goal.operation = true;
        goal.healths = vec!["Healthy"];
    }
    let mut waiters = VecDeque::new();
    for name in app_names(call, run.world())? {
        app(&name, run.world())?;
        waiters.push_back(Waiter::new(call, &name, goal.clone())?);
    }
    let check = move |world: &World, is_late: bool| {
        let mut all = Poll::default();
        while let Some(waiter) = waiters.front_mut().filter(|_| all.output.exit == 0) {
            all = waiter.poll(world, is_late).after(all.output);
            if !all.is_done {
                return all;
            }
            waiters.pop_front();
        }
        Poll::done(all.output)
    };
    Ok(Watch::until(call.deadline(run.world().now())?, Box::new(check)))
}

pub(super) fn resource_filters(call: &Call, world: &World) -> Result<Vec<ResourceFilter>, Output> {
    let parse = |text: &str| match text.split(':').collect::<Vec<_>>()[..] {
        _ if text.starts_with('!') => Err(Output::not_simulated("excluding a resource with `!`")),
        [group, kind, place] => {
            let (namespace, name) = place.split_once('/').unwrap_or(("", place));
            Ok(ResourceFilter(Key::new(group, kind, namespace, name)))
        }
        _ => Err(fatal(API_ERROR, format!("resource should have GROUP:KIND:NAME, but instead got: {text}"), world)),
    };
    call.values("resource").map(parse).collect()
}

impl Waiter {
    pub fn new(call: &Call, name: &str, goal: Goal) -> Result<Self, Output> {
        let qualified = print::qualified(name);
        let is_typed_bare = call.arguments.iter().any(|typed| typed == name);
        Ok(Self {
            name: name.to_owned(),
            typed_name: if is_typed_bare { name.to_owned() } else { qualified },
            goal,
            format: format(call).to_owned(),
            timeout: call.duration("timeout")?.unwrap_or_default(),
            shown: Map::new(),
            pending: String::new(),
        })
    }

    /// Blocks until the goal is met. `verdict` then says how the command ends.
    pub fn watch(
        mut self,
        now: Millis,
        verdict: impl Fn(&AppState, &World) -> Output + Send + Sync + 'static,
    ) -> Progress {
        let deadline = (self.timeout > 0).then_some(now + self.timeout);
        let check = move |world: &World, is_late: bool| {
            let mut poll = self.poll(world, is_late);
            if let Some(state) = world.argocd.app(&self.name).filter(|_| poll.is_done && poll.output.exit == 0) {
                poll.output.append(verdict(state, world));
            }
            poll
        };
        Watch::until(deadline, Box::new(check))
    }

    fn poll(&mut self, world: &World, is_late: bool) -> Poll {
        let state = match app(&self.name, world) {
            Ok(state) => state,
            Err(_) if self.goal.deletion => {
                return Poll::done(Output::printing(format!("Application '{}' deleted", print::qualified(&self.name))));
            }
            Err(refusal) => return Poll::done(refusal),
        };
        let name = self.typed_name.clone();
        let seconds = self.timeout / SECOND;
        let failure = if self.is_met(state) {
            // The real command also waits for the refresh after an operation, so it prints the operation's last results.
            let is_real = state.operation.as_ref().is_some_and(|operation| !operation.request.dry_run);
            if self.goal.operation && is_real && !self.shown.is_empty() {
                self.note_changes(state, world.now());
            }
            Output::default()
        } else if let Some(before) = self.note_changes(state, world.now()) {
            fatal(
                API_ERROR,
                format!("application '{name}' health state has transitioned from {before} to Degraded"),
                world,
            )
        } else if is_late {
            if read::has_summary(&self.format) {
                self.pending += "\nThis is the state of the app after wait timed out:\n\n\
                    The command timed out waiting for the conditions to be met.\n";
            }
            fatal(API_ERROR, format!("timed out ({seconds}s) waiting for app \"{name}\" match desired state"), world)
        } else {
            return Poll::streaming(std::mem::take(&mut self.pending));
        };
        let mut text = std::mem::take(&mut self.pending);
        if read::has_summary(&self.format) {
            text += &format!("\n{}\n", print::summary(state, &name, None));
            let operation = state.operation.as_ref().filter(|_| self.goal.operation);
            text.extend(operation.map(|operation| print::operation(operation, world.now())));
        }
        let mut output = Output::printing(text);
        output.append(read::body(state, &self.format, world).map_or_else(|unknown| unknown, Output::printing));
        output.append(failure);
        Poll::done(output)
    }

    fn rows<'s>(&self, state: &'s AppState) -> Vec<(&'s Key, Columns)> {
        let mut rows = print::resource_rows(state);
        let filters = &self.goal.resources;
        rows.retain(|(key, _)| filters.is_empty() || filters.iter().any(|filter| filter.matches(key)));
        rows
    }

    fn is_met(&self, state: &AppState) -> bool {
        let Goal { sync, healths, operation, deletion, resources } = &self.goal;
        let suits = |status: &str, health: &str| {
            (!sync || status == "Synced") && (healths.is_empty() || healths.contains(&health))
        };
        let is_ready = match resources.is_empty() {
            true => suits(&state.comparison.sync.to_string(), &state.comparison.health.to_string()),
            false => self.rows(state).iter().all(|(_, [status, health, ..])| suits(status, health)),
        };
        is_ready && !deletion && !(*operation && state.is_syncing())
    }

    /// Streams a row for each resource that has changed. If one that must be Healthy has just become Degraded, returns
    /// what it was before.
    pub(super) fn note_changes(&mut self, state: &AppState, now: Millis) -> Option<String> {
        let line = |time: &str,
                    [group, kind, namespace, name]: [String; 4],
                    [status, health, hook, message]: &Columns| {
            format!(
                "{time}\t{group:>5}\t{kind:>10}\t{namespace:>10}\t{name:>20}\t{status:>8}\t{health:>7}\t{hook:>10}\t{message}\n"
            )
        };
        let merge = |old: &mut Columns, new: Columns| {
            old.iter_mut().zip(new).filter(|(_, new)| !new.is_empty()).for_each(|(old, new)| *old = new);
        };
        let mut latest: Map<&Key, Columns> = Map::new();
        for (key, columns) in self.rows(state) {
            merge(latest.get_or_default(key), columns);
        }
        let time = clock::timestamp(now).replace('Z', "+00:00");
        let mut text = String::new();
        if self.shown.is_empty() && !latest.is_empty() {
            let titles = |titles: [&str; 4]| titles.map(str::to_owned);
            text = line(
                "TIMESTAMP",
                titles(["GROUP", "KIND", "NAMESPACE", "NAME"]),
                &titles(["STATUS", "HEALTH", "HOOK", "MESSAGE"]),
            );
        }
        for (key, new) in latest {
            let before = self.shown.get(key).cloned();
            let worsened = before.as_ref().map(|[_, health, ..]| health).filter(|health| {
                self.goal.healths.contains(&"Healthy")
                    && new[1] == "Degraded"
                    && !["Unknown", "Degraded"].contains(&health.as_str())
            });
            if worsened.is_some() {
                return worsened.cloned();
            }
            let shown = self.shown.get_or_default(key.clone());
            merge(shown, new);
            if before.as_ref() != Some(shown) {
                text += &line(&time, print::identity(key), shown);
            }
        }
        if read::has_summary(&self.format) {
            self.pending += &table::align_tabs(&text);
        }
        None
    }
}
