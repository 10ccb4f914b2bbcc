//! How a Rollout's update stands: its steps, its pods and their traffic, and what can be done about it.

use super::gauge::{Gauge, gauges};
use crate::cluster::Cluster;
use crate::cluster::rollouts::{self, Purpose, Revision, RolloutCommand, Step};
use crate::explain::card::pod_tone;
use crate::explain::{Tone, duration};
use crate::manifest::Object;
use crate::manifest::views::{ReplicaSet, Rollout, RolloutAnalysis};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    /// Each is Good once done, and Neutral until it is reached.
    pub steps: Vec<(Tone, String)>,
    /// The index of the step that it stands at.
    pub current: Option<usize>,
    pub is_updating: bool,
    pub is_canary: bool,
    /// Oldest first.
    pub lanes: Vec<Lane>,
    pub gauges: Vec<Gauge>,
    /// Those that would change something now.
    pub commands: Vec<RolloutCommand>,
}

/// One revision's pods.
#[derive(Clone, Debug, PartialEq)]
pub struct Lane {
    pub images: String,
    pub role: String,
    pub is_new: bool,
    pub pods: Vec<Tone>,
    /// Of the users' traffic, in percent.
    pub share: u64,
    /// The Services that select this revision alone.
    pub services: Vec<String>,
}

impl Progress {
    pub fn of(object: &Object, cluster: &Cluster) -> Self {
        let rollout = Rollout(object);
        let status = rollout.status();
        let revisions = rollouts::revisions(cluster, &rollout);
        let is_updating = !["", status.current_pod_hash()].contains(&status.stable_rs());
        let is_canary = !rollout.blue_green().exists();
        let is_aborted = is_updating && status.abort();
        let is_paused = status.phase() == "Paused";
        let (names, current) = if is_canary {
            canary_steps(rollout, is_updating)
        } else {
            blue_green_steps(rollout, is_updating, &revisions)
        };
        let current = current.filter(|_| !is_aborted);
        let tone = |index: usize| match current {
            Some(current) if index < current => Tone::Good,
            Some(current) if index == current && status.phase() == "Degraded" => Tone::Bad,
            Some(current) if index == current && is_paused => Tone::Paused,
            Some(current) if index == current => Tone::Busy,
            _ => Tone::Neutral,
        };
        let is_under_way = is_updating && !is_aborted;
        let commands = [
            (RolloutCommand::Promote, is_paused || (is_under_way && rollouts::current_step(rollout).is_some())),
            (RolloutCommand::PromoteFull, is_under_way),
            (RolloutCommand::Abort, is_under_way),
            (RolloutCommand::Retry, is_aborted),
        ];
        Self {
            steps: names.into_iter().enumerate().map(|(index, name)| (tone(index), name)).collect(),
            lanes: lanes(rollout, &revisions, cluster),
            gauges: gauges(rollout, cluster),
            commands: commands.into_iter().filter_map(|(command, is_of_use)| is_of_use.then_some(command)).collect(),
            current,
            is_updating,
            is_canary,
        }
    }
}

fn canary_steps(rollout: Rollout, is_updating: bool) -> (Vec<String>, Option<usize>) {
    let name = |step: Step| match step {
        Step::Weight(weight) => format!("{weight}%"),
        Step::Pause(Some(length)) => format!("Pause {}", duration(length)),
        Step::Pause(None) => "Pause until promoted".into(),
        Step::Analysis(_) => "Analysis".into(),
        Step::Other(name) => name.into(),
    };
    let names = rollouts::steps(rollout).into_iter().map(name).chain(["All pods".into()]).collect();
    (names, is_updating.then(|| rollout.status().step_index()))
}

fn blue_green_steps(rollout: Rollout, is_updating: bool, revisions: &[Revision]) -> (Vec<String>, Option<usize>) {
    let rules = rollout.blue_green();
    let status = rollout.status();
    let has_run = |purpose: Purpose| purpose.run_in(status).exists();
    let has_switched = status.active_selector() == status.current_pod_hash();
    let pause = match rules.auto_promotion_seconds() {
        _ if rules.is_promoted_by_hand() => Some("Pause until promoted".to_owned()),
        0 => None,
        seconds => Some(format!("Pause {}", duration(crate::cluster::clock::seconds(seconds)))),
    };
    let analysis = |analysis: RolloutAnalysis| analysis.exists().then(|| "Analysis".to_owned());
    // Each with whether it has been reached.
    let all = [
        (Some("New pods".to_owned()), true),
        (analysis(rules.pre_promotion_analysis()), has_run(Purpose::PrePromotion)),
        (pause, status.controller_pause()),
        (Some("Switch".into()), has_switched),
        (analysis(rules.post_promotion_analysis()), has_switched && has_run(Purpose::PostPromotion)),
        (Some("Old pods go".into()), !is_updating),
    ];
    let (names, reached): (Vec<String>, Vec<bool>) =
        all.into_iter().filter_map(|(name, is_reached)| Some((name?, is_reached))).unzip();
    let is_busy = is_updating || revisions.iter().any(|revision| revision.kept_until.is_some());
    (names, reached.iter().rposition(|is_reached| *is_reached).filter(|_| is_busy))
}

fn lanes(rollout: Rollout, revisions: &[Revision], cluster: &Cluster) -> Vec<Lane> {
    let services = rollouts::services_of(rollout);
    let ready = |revision: &Revision| ReplicaSet(&revision.set).status().ready_replicas();
    let all_ready: u64 = revisions.iter().map(ready).sum();
    let lane = |revision: &Revision| {
        let pods: Vec<Tone> = cluster.pods_under(&revision.set).iter().map(pod_tone).collect();
        let own: Vec<_> = services
            .iter()
            .filter(|(_, service)| rollouts::selected_revision(cluster, service, revisions) == Some(revision))
            .collect();
        let share = if rollout.blue_green().exists() {
            100 * u64::from(ready(revision) > 0 && own.iter().any(|(path, _)| path.ends_with("activeService")))
        } else {
            (100 * ready(revision) + all_ready / 2) / all_ready.max(1)
        };
        let role = match revision.kept_until {
            _ if revision.is_stable => "stable".into(),
            _ if revision.is_current && rollout.status().abort() => "aborted".into(),
            _ if revision.is_current => "new".into(),
            Some(end) => format!("kept for {}", duration(end.saturating_sub(cluster.now()))),
            None => "old".into(),
        };
        (revision.is_stable || revision.is_current || !pods.is_empty()).then(|| Lane {
            images: revision.images().collect::<Vec<_>>().join(", "),
            is_new: revision.is_current && !revision.is_stable,
            services: own.iter().map(|(_, service)| service.name.to_string()).collect(),
            role,
            pods,
            share,
        })
    };
    revisions.iter().rev().filter_map(lane).collect()
}
