//! A story's steps in words.

use super::{Cue, TrialRun};
use crate::course::pack::{FaultSpec, Step};
use crate::world::Action;

impl TrialRun {
    pub fn cues_since_start(&self) -> Vec<Cue> {
        self.cues.iter().filter(|cue| cue.at >= self.start).cloned().collect()
    }

    /// Takes how many actions and commands there were before the step.
    pub(super) fn add_cues(&mut self, step: &Step, (actions, commands): (usize, usize)) {
        let actions = &self.run.actions()[actions..];
        let commit = actions.iter().find_map(|(_, action)| match action {
            Action::Commit { message, .. } => Some(format!("Push “{}”", message.lines().next().unwrap_or_default())),
            _ => None,
        });
        let applies = actions.iter().any(|(_, action)| matches!(action, Action::Apply(_)));
        let is_manual = actions.iter().any(|(_, action)| matches!(action, Action::Sync { .. }));
        let text = match step {
            Step::Run(_) => {
                let entered = self.transcript[commands..].iter().map(|entered| {
                    let line = entered.line.trim_start_matches(['&', '|', ' ']).replace("\\\n", " ").replace('`', "'");
                    Cue {
                        at: entered.at,
                        text: format!("`{}`", line.lines().next().unwrap_or_default().trim()),
                        is_sync: false,
                    }
                });
                return self.cues.extend(entered.collect::<Vec<_>>());
            }
            Step::Sync => {
                let verb = if is_manual { "Sync" } else { "Refresh" };
                commit.map_or(verb.to_owned(), |commit| format!("{commit}, and {}", verb.to_lowercase()))
            }
            Step::Push | Step::Commit { .. } if applies => {
                commit.map_or("Apply the Application".into(), |commit| format!("{commit}, and apply the Application"))
            }
            Step::Push | Step::Commit { .. } => commit.unwrap_or_default(),
            Step::Apply(manifests) => {
                let documents = crate::manifest::read_documents("", manifests).unwrap_or_default();
                let names: Vec<String> = documents.iter().map(|document| document.object.key().title()).collect();
                format!("Apply {} by hand", names.join(", "))
            }
            Step::Metric(values) => {
                let one = |(query, value): (&String, &Option<f64>)| {
                    let answer = value.map_or("has no data".into(), |value| format!("is {value}"));
                    format!("`{}` {answer}", query.trim().replace('`', "'"))
                };
                format!("From now on, {}", values.iter().map(one).collect::<Vec<_>>().join(" and "))
            }
            Step::Fault(spec) => match spec {
                FaultSpec::Fail(name) => format!("The script of {name} now fails"),
                FaultSpec::Hang(name) => format!("The script of {name} now hangs"),
                FaultSpec::Unready(name) => format!("The pods of {name} are no longer ready"),
                FaultSpec::Slow { of, seconds } => format!("The pods of {of} now take {seconds} s to be ready"),
                FaultSpec::Load { of, replicas } => format!("The load on {of} now calls for {replicas} replicas"),
                FaultSpec::RejectWrites(seconds) => format!("A webhook rejects every write for {seconds} s"),
                FaultSpec::Lift(name) => format!("{name} works again"),
            },
            _ => return,
        };
        let is_sync = *step == Step::Sync;
        self.cues.extend(actions.first().map(|(at, _)| Cue { at: *at, text, is_sync }));
    }
}
