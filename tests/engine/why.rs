//! The chains that answer "why", and the board as a picture.

use wavepool::argocd::annotations::{DELETE_POLICY, HELM_HOOK};
use wavepool::explain::why::{self, Answer};
use wavepool::explain::{Board, board_as_svg, of_run};
use wavepool::json;
use wavepool::manifest::{Json, to_yaml};

use crate::support::*;

struct Case {
    sim: Sim,
    text: String,
}

impl Case {
    fn of(manifests: &[Json]) -> Self {
        let text = manifests.iter().map(to_yaml).collect::<Vec<_>>().join("---\n");
        let mut case = Self { sim: Sim::default(), text };
        case.sync();
        case
    }

    fn sync(&mut self) {
        workspace(&self.text).sync(&mut self.sim.run, Default::default()).unwrap();
        self.sim.run.finish();
    }

    fn board(&self) -> Board {
        Board::of_run(self.sim.app(), &self.sim.run.world().cluster)
    }

    fn ask(&self, title: &str, question: &str) -> Answer {
        let board = self.board();
        let card = board.in_order().find(|card| card.key.title() == title).unwrap();
        let answers = why::answers(card, self.sim.app(), &self.sim.run.world().cluster);
        answers.iter().find(|answer| answer.question == question).unwrap_or_else(|| panic!("{answers:?}")).clone()
    }

    /// The line of YAML behind each link.
    fn lines(&self, answer: &Answer) -> Vec<&str> {
        let places = answer.chain.iter().filter_map(|link| link.place.as_ref());
        places.map(|place| self.text.lines().nth(place.line - 1).unwrap().trim()).collect()
    }
}

#[test]
fn a_deadlock_is_named_even_after_its_hook_has_timed_out_and_gone() {
    let hook = job("upgrade", "true")
        .annotated(HELM_HOOK, "pre-upgrade")
        .annotated("helm.sh/hook-delete-policy", "hook-failed")
        .with("spec.template.spec.serviceAccountName", "ci");
    let cases =
        [(hook.clone(), "Why it has not finished"), (hook.with("spec.activeDeadlineSeconds", 900), "Why it failed")];
    for (hook, question) in cases {
        let case = Case::of(&[hook, object("v1", "ServiceAccount", "ci")]);
        let board = case.board();
        assert_eq!(
            why::culprit(&board, case.sim.app(), &case.sim.run.world().cluster).unwrap().key.title(),
            "Job upgrade"
        );
        for answer in [case.ask("Job upgrade", question), case.ask("ServiceAccount ci", "Why it has not been applied")]
        {
            assert_eq!(answer.cycle, ["Job upgrade", "ServiceAccount ci"]);
            let lines = case.lines(&answer);
            assert!(lines.contains(&"serviceAccountName: ci"), "{lines:?}");
            assert_eq!(lines.last(), Some(&"helm.sh/hook: pre-upgrade"));
            assert!(answer.chain.last().unwrap().text.contains("Helm skips"));
        }
    }
}

#[test]
fn cycles_run_through_secrets_claims_and_services() {
    let volumes = json!([{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]);
    let web = deployment("web", image("nginx")).in_wave(1);
    let cases = [
        (vec![job_of("a", reading("db")), object("v1", "Secret", "db").in_wave(1)], ["Job a", "Secret db"]),
        (
            vec![claim("data", "on-first-use"), web.clone().with("spec.template.spec.volumes", volumes)],
            ["PersistentVolumeClaim data", "Deployment web"],
        ),
        (
            vec![job("a", "until curl -f http://web/; do sleep 5; done"), service("web").in_wave(1)],
            ["Job a", "Service web"],
        ),
        (vec![job("a", "wget web:80"), service("web"), web], ["Job a", "Deployment web"]),
    ];
    for (manifests, cycle) in cases {
        assert_eq!(Case::of(&manifests).ask(cycle[1], "Why it has not been applied").cycle, cycle);
    }
}

#[test]
fn a_wait_for_something_else_is_no_deadlock() {
    let case = Case::of(&[deployment("web", image("nginx:missing")), job("smoke", "true").hook("PostSync")]);
    let answer = case.ask("Job smoke", "Why it did not run");
    assert_eq!(answer.deadlock(), None);
    let lines = case.lines(&answer);
    assert!(lines[0].ends_with("hook: PostSync") && lines[2].contains("nginx:missing"), "{lines:?}");
}

#[test]
fn a_hook_that_did_not_run_leads_to_its_annotation() {
    let first = job("first", "exit 1").hook("PreSync").annotated(DELETE_POLICY, "HookSucceeded");
    let mut case = Case::of(&[first]);
    case.sync();
    assert!(case.lines(&case.ask("Job first", "Why it did not run again"))[1].ends_with("policy: HookSucceeded"));
    let case = Case::of(&[config_map("a"), job("alert", "true").hook("SyncFail")]);
    assert!(case.lines(&case.ask("Job alert", "Why it did not run"))[0].ends_with("hook: SyncFail"));
}

#[test]
fn drift_leads_to_the_field() {
    let mut case = Case::of(&[deployment("web", image("nginx")).with("spec.replicas", 2)]);
    case.sim.enter("kubectl -n demo scale deploy web --replicas=5");
    case.sim.run.finish();
    let answer = case.ask("Deployment web", "Why it is OutOfSync");
    assert_eq!(answer.chain[0].text, "`spec.replicas` is `2` in Git, and `5` in the cluster.");
    assert_eq!(case.lines(&answer), ["replicas: 2"]);
}

#[test]
fn the_picture_holds_every_card_and_keeps_text_as_text() {
    let case = Case::of(&[config_map("<b>&\u{1}").in_wave(1), job("migrate", "true").hook("PreSync")]);
    let svg = board_as_svg(&case.board(), &of_run(case.sim.app(), &case.sim.run.world().cluster, None));
    for text in [">PreSync<", ">Wave 1<", ">migrate<", ">&lt;b&gt;&amp; <", ">Refused<"] {
        assert!(svg.contains(text), "{text} in {svg}");
    }
    assert!(!svg.contains("<b>") && !svg.contains('\u{1}'));
}
