/**
 * The parts that are fetched on demand, and the Rust modules or functions through which each is entered.
 * A path that matches nothing is fine. `docs/size.md` says how to choose them.
 */
export const PARTS: Record<string, string[]> = {
  editor: [],
  details: [],
  extras: [
    ...["cron_job", "autoscaler", "daemon_set"].map((kind) => `wavepool::cluster::controllers::${kind}::reconcile`),
    ...["tools::Tools::kubectl", "database::Database::run"].map((entry) => `wavepool::cluster::node::${entry}`),
    ...["Finalizing::take_turn", "Deletion::survey"].map((entry) => `wavepool::argocd::deletion::${entry}`),
    ...["deletion::board", "rewrite::rewrite"].map((entry) => `wavepool::explain::${entry}`),
    "wavepool::interpreters::link::call",
  ],
  panels: [],
  lint: ["wavepool::explain::lint", "wavepool::ui::workbench::diagnostics"],
  terminal: ["wavepool::shell", "wavepool::ui::workbench::terminal"],
  course: [
    ...["pack", "check"].map((module) => `wavepool::course::${module}`),
    ...["challenge", "course", "lesson", "reference"].map((module) => `wavepool::ui::${module}`),
  ],
  inbox: ["wavepool::ui::workbench::inbox"],
  practice: ["wavepool::course::practice", "wavepool::ui::practice"],
  share: ["wavepool::ui::share"],
  workshop: ["wavepool::ui::workshop"],
  teach: ["wavepool::ui::teach"],
  import: [
    ...["ui::import", "world::import", "explain::picture"].map((module) => `wavepool::${module}`),
    ...["locate", "render_located", "stand_in", "Survey::update"].map((name) => `wavepool::argocd::excerpt::${name}`),
  ],
  why: ["wavepool::explain::why", "wavepool::ui::workbench::why"],
  rollouts: [
    "wavepool::cluster::controllers::rollouts",
    "wavepool::explain::rollout",
    "wavepool::ui::workbench::rollout",
  ],
  sets: ["wavepool::argocd::sets::SetState::reconcile"],
  notifications: ["Notifier::look_if_due", "config::Config::read"].map((entry) => `wavepool::argocd::notifications::${entry}`),
};

/** Followed by a part's name, the function in `src/ui/deferred.rs` through which its views are entered. */
export const GATES = "wavepool::ui::deferred";
