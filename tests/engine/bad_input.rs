//! Damaged manifests, scripts and command lines get an answer, never a panic or a hang.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use wavepool::argocd::SyncRequest;
use wavepool::argocd::annotations::Phase;
use wavepool::cluster::SECOND;
use wavepool::explain::{self, Board, Change, PhaseChoice, Timeline};
use wavepool::manifest::{Json, read_documents, to_yaml};
use wavepool::world::{APP, Run};
use wavepool::{json, shell};

use crate::support::*;

const YAML_SCRAPS: &[&str] = &[
    "",
    ":",
    "- ",
    "\n",
    "\r",
    "\r\n",
    "\t",
    "  ",
    "---\n",
    "...\n",
    "{",
    "}",
    "[",
    "]",
    ",",
    "&a ",
    "*a",
    "<<: ",
    "!",
    "!!int ",
    "? ",
    "|",
    ">",
    "'",
    "\"",
    "\\",
    "#",
    "%",
    "é",
    "🌊",
    "\u{2028}",
    "\u{85}",
    "\u{feff}",
    "\0",
    "~",
    "-1",
    "99999999999999999999",
];

const SHELL_WORDS: &str = "if then else fi for i in do done while until case esac { } ( ) (( )) $( $(( ${ ` ' \" \\ \n ; ;; & && \
    || | ! < << > 2>&1 # f() f x=1 x=$x$x $x $? $1 1 0 -1 1e99 é * / [ ] [[ ]] = -lt echo printf sleep exit return break \
    continue set -e true false grep -E seq {1..9} exec curl wget --retry web kubectl get create cm";

const STATEMENTS: &[&str] = &[
    "echo $x",
    "x=$((x + 1))",
    "x=$x$x",
    "f",
    "break",
    "continue",
    "return 1",
    "exit 3",
    "sleep 1",
    "set -e",
    "false",
    "true",
    "unknown",
    "[ -f /a ]",
    "grep a",
    "curl web",
    "seq 999",
];

const COMMANDS: &[&str] = &[
    "argocd",
    "argocd app sync demo",
    "argocd app set demo",
    "argocd app get demo",
    "argocd app delete demo",
    "argocd app rollback demo",
    "argocd app manifests demo",
    "kubectl describe",
    "kubectl describe -n demo all",
    "kubectl logs -n demo deploy/web",
    "kubectl get -n demo all",
    "kubectl set image -n demo deploy/web",
    "kubectl rollout undo -n demo deploy/web",
    "kubectl annotate -n demo deploy/web",
    "git log",
    "git revert",
    "argocd app list | sort",
    "argocd app wait demo",
    "argocd app create b",
    "argocd app diff demo",
    "argocd app terminate-op",
    "kubectl",
    "kubectl -n demo get",
    "kubectl -n demo delete",
    "kubectl -n demo patch deploy web",
    "kubectl -n argocd patch app demo",
    "kubectl -n demo scale deploy web",
    "kubectl -n demo label",
    "kubectl create secret generic",
    "kubectl apply",
];

const ARGUMENTS: &str = r#"demo web all ns pods deploy/web / , - -- -é = a=b a- '' ' --all -A -l --prune --force --dry-run
    --timeout=1 --timeout=1e99 --retry-limit=-1 --retry-backoff-factor=-9223372036854775808 --resource=:: --resource=*:*:*
    --revision=é --path=.. --sync-policy=auto --self-heal --replicas=-1 --replicas=99999999999 --cascade=orphan -oyaml
    -ojsonpath={.[9]} --type=json --type=merge -p=[] -p=1 -p='{"spec":null}' -p='{"metadata":7}' -p='{"spec":{"source":3}}'
    -p='[{"op":"remove","path":""}]' -f -h -w -owide -ojson -otree -ojsonpath={'} -ojsonpath="{'é}" --tail=-5 --sort-by=[ '*=é' HEAD~9 -k9,1"#;

fn sample() -> Vec<Json> {
    let volumes = json!([{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]);
    let strategy = json!({"rollingUpdate": {"maxSurge": "25%", "maxUnavailable": 1}});
    vec![
        job("migrate", "sleep 2").hook("PreSync").with("spec.ttlSecondsAfterFinished", 5).with("spec.parallelism", 1),
        claim("data", "standard"),
        service("web"),
        deployment("web", ready_after(1))
            .in_wave(1)
            .with("spec.replicas", 2)
            .with("spec.strategy", strategy)
            .with("spec.template.spec.volumes", volumes),
        workload("StatefulSet", "db", image("postgres")).with("spec.minReadySeconds", 1),
        every_minute("report", "true"),
        job("smoke", "curl web").hook("PostSync").with("spec.activeDeadlineSeconds", 9),
    ]
}

/// Does with a file all that the page does.
fn read_sync_and_explain(text: &str) {
    let workspace = workspace(text);
    let mut run = Run::default();
    if let Err(error) = read_documents("app.yaml", text) {
        assert!((1..=text.lines().count().max(1)).contains(&error.place.line), "{error}");
    }
    let preview = workspace.preview(run.world(), SyncRequest::default());
    let problems = explain::problems(&workspace.files, preview.as_ref());
    assert_eq!(preview.is_err(), problems.iter().any(|problem| problem.is_error));
    if let Ok(preview) = &preview {
        assert!(!explain::of_plan(preview, run.world()).headline.is_empty());
        let board = Board::of_plan(preview, &run.world().cluster);
        assert!(board.in_order().count() >= preview.rendered.targets.len());
        let changes = [Change::Wave(7), Change::Phase { from: Some(Phase::PreSync), to: PhaseChoice::Resource }];
        for (target, change) in preview.rendered.targets.iter().zip(changes.iter().cycle()) {
            let edited = explain::rewrite(text, target, change);
            assert!(edited.is_err() || edited.is_ok_and(|edited| read_documents("app.yaml", &edited).is_ok()));
        }
    }

    workspace.sync(&mut run, SyncRequest::default()).unwrap();
    let ending = run.finish();
    let events = run.events_of_last_sync(APP);
    let timeline = Timeline::new(events, APP, &ending);
    assert!(timeline.moments.is_sorted() && !explain::narrate(events, APP).is_empty());
    for world in [run.world_at(timeline.time_at(timeline.length() / 2.0)), run.world().clone()] {
        let app = world.argocd.app(APP).unwrap();
        assert!(!explain::of_run(app, &world.cluster, Some(&ending)).headline.is_empty());
        assert!(Board::of_run(app, &world.cluster).in_order().all(|card| !card.status.is_empty()));
        assert!(explain::tree(&world.cluster).iter().all(|branch| world.cluster.get(&branch.key).is_some()));
    }
}

/// Every value inside this one, as the position to take at each step down.
fn routes(value: &mut Json) -> Vec<Vec<usize>> {
    let through =
        |(index, part)| routes(part).into_iter().chain([vec![]]).map(move |rest| [vec![index], rest].concat());
    parts(value).into_iter().enumerate().flat_map(through).collect()
}

fn parts(value: &mut Json) -> Vec<&mut Json> {
    match value {
        Json::Object(map) => map.values_mut().collect(),
        Json::Array(items) => items.iter_mut().collect(),
        _ => Vec::new(),
    }
}

fn odd_value() -> impl Strategy<Value = Json> {
    let values = json!([null, true, 0, -1, 0.5, i32::MAX, i64::MAX, u64::MAX, "", "é", "-9223372036854775808",
        "9223372036854775807", "4000000000%", "SyncFail,PreSync", [], [null], [[]], {}, {"a": {}}]);
    select(values.as_array().unwrap().clone())
}

fn words(vocabulary: &'static str, most: usize) -> impl Strategy<Value = String> {
    let known: Vec<&str> = vocabulary.split(' ').filter(|word| !word.is_empty()).collect();
    prop::collection::vec(select(known), 0..most).prop_map(|words| words.join(" "))
}

fn well_formed_script() -> impl Strategy<Value = String> {
    let forms = [
        "A; B",
        "A && B",
        "A || B",
        "A | B",
        "(A); B",
        "x=$(A); B",
        "if A; then B; fi",
        "while A; do B; done",
        "for i in 1 2; do A; done; B",
        "f() { A; }; B",
        "case $x in 1) A;; *) B;; esac",
    ];
    select(STATEMENTS).prop_map(str::to_owned).prop_recursive(4, 12, 2, move |inner| {
        (select(forms.to_vec()), inner.clone(), inner).prop_map(|(form, a, b)| form.replace('A', &a).replace('B', &b))
    })
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn damaged_text(edits in prop::collection::vec((any::<Index>(), 0..6_usize, select(YAML_SCRAPS)), 1..4)) {
        let mut text: Vec<char> = sample().iter().map(to_yaml).collect::<Vec<_>>().join("---\n").chars().collect();
        for (place, length, scrap) in edits {
            let start = place.index(text.len());
            text.splice(start..(start + length).min(text.len()), scrap.chars());
        }
        read_sync_and_explain(&String::from_iter(text));
    }

    #[test]
    fn scraps_of_yaml(scraps in prop::collection::vec(select(YAML_SCRAPS), 0..12)) {
        read_sync_and_explain(&format!("apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\n  annotations: {}", scraps.concat()));
    }

    #[test]
    fn odd_values(edits in prop::collection::vec((any::<Index>(), odd_value()), 1..3)) {
        let mut manifests = Json::from(sample());
        for (place, value) in edits {
            let route = place.get(&routes(&mut manifests)).clone();
            *route.into_iter().fold(&mut manifests, |json, index| parts(json).swap_remove(index)) = value;
        }
        read_sync_and_explain(&as_file(manifests.as_array().unwrap()));
    }

    #[test]
    fn any_script(script in prop_oneof![words(SHELL_WORDS, 12), well_formed_script()]) {
        let mut sim = Sim::applying(&[pod("script", running(&script))]);
        sim.wait(10);
        prop_assert_ne!(&sim.get("Pod", "script")["status"]["phase"], "Pending");
    }

    #[test]
    fn any_command_line(lines in prop::collection::vec((select(COMMANDS), words(ARGUMENTS, 4)), 1..6)) {
        let mut sim = Sim::syncing(&[service("web"), deployment("web", image("nginx"))]);
        for (command, arguments) in lines {
            let output = shell::run_to_end(&format!("{command} {arguments}"), "", &mut sim.run, 30 * SECOND);
            prop_assert!(output.exit == 0 || !(output.stdout + &output.stderr + &output.notes).is_empty());
        }
    }
}
