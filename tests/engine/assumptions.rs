//! In a run on imported files, whatever they do not define exists and works.

use wavepool::argocd::{OperationPhase, SyncRequest, ships_health_check};
use wavepool::cluster::{Assumption, Assumptions};
use wavepool::explain::Board;
use wavepool::json;
use wavepool::manifest::{Json, Key};
use wavepool::world::{Ending, Run, World};

use crate::support::*;

fn start(except: &[&str]) -> World {
    World::assuming(Some(Assumptions { except: except.iter().map(|name| (*name).to_owned()).collect() }))
}

/// A last wave follows, so that the sync waits for all of these.
pub fn imported(manifests: &[Json], except: &[&str]) -> Sim {
    let mut sim = Sim { run: Run::starting_from(start(except)) };
    sim.sync(&[manifests, &[config_map("last").in_wave(99)]].concat());
    sim
}

fn succeeds(mut sim: Sim) -> bool {
    sim.run.finish() == Ending::Settled && sim.operation().phase == OperationPhase::Succeeded
}

#[test]
fn each_assumption_is_listed_and_can_be_switched_off() {
    let volume = json!([{"name": "a", "persistentVolumeClaim": {"claimName": "data"}}]);
    let autoscaler = object("autoscaling/v2", "HorizontalPodAutoscaler", "web").with(
        "spec",
        json!({"maxReplicas": 3, "scaleTargetRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"}}),
    );
    let ingress = object("networking.k8s.io/v1", "Ingress", "web")
        .with("spec", json!({"ingressClassName": "alb", "rules": [{"host": "example.com"}]}));
    let cases = [
        (job_of("a", reading("db")), Assumption::Objects, "Secret demo/db"),
        (
            job("a", "true").with("spec.template.spec.serviceAccount", "ci"),
            Assumption::Objects,
            "ServiceAccount demo/ci",
        ),
        (
            job("a", "true").with("spec.template.spec.volumes", volume),
            Assumption::Objects,
            "PersistentVolumeClaim demo/data",
        ),
        (job("a", "curl -f http://auth/"), Assumption::Objects, "Service demo/auth"),
        (job("a", "kubectl get secret tls"), Assumption::Objects, "Secret demo/tls"),
        (job("a", "psql -c 'delete from users'"), Assumption::Objects, "The tables of the database in demo"),
        (config_map("a").with("metadata.namespace", "team"), Assumption::Namespaces, "Namespace team"),
        (object("example.com/v1", "Widget", "a"), Assumption::Kinds, "Widget of example.com"),
        (claim("a", "gp3"), Assumption::Infrastructure, "Volumes of the class gp3"),
        (ingress, Assumption::Infrastructure, "An ingress controller of the class alb"),
        (autoscaler, Assumption::Infrastructure, "A metrics server"),
        (job("a", "./migrate"), Assumption::Scripts, "Job demo/a"),
    ];
    for (manifest, sort, what) in cases {
        let mut sim = imported(std::slice::from_ref(&manifest), &[]);
        sim.run.finish();
        assert!(sim.run.world().cluster.assumptions_made().any(|(_, made)| *made == (sort, what.to_owned())), "{what}");
        assert!(succeeds(sim), "{what}");
        for switch in [sort.id(), what] {
            assert!(!succeeds(imported(std::slice::from_ref(&manifest), &[switch])), "{what} without {switch}");
        }
        assert_eq!(
            succeeds(Sim::syncing(&[manifest, config_map("last").in_wave(9)])),
            sort == Assumption::Scripts,
            "{what}"
        );
    }
}

#[test]
fn what_the_files_define_is_never_assumed() {
    let hook = job("upgrade", "true").hook("PreSync").with("spec.template.spec.serviceAccountName", "ci");
    let story = imported(&[hook, object("v1", "ServiceAccount", "ci")], &[]).last_story();
    assert!(story.contains("never end") && story.contains("ServiceAccount ci, which comes later"), "{story}");
    assert!(!succeeds(imported(&[job("a", "curl web").hook("PreSync"), service("web")], &[])));
}

#[test]
fn a_secret_that_an_operator_makes_follows_the_object_that_asks_for_it() {
    let maker = object("external-secrets.io/v1", "ExternalSecret", "vault").with("spec.target.name", "db");
    assert!(succeeds(imported(&[job_of("a", reading("db")).in_wave(1), maker.clone()], &[])));
    let story = imported(&[job_of("a", reading("db")).hook("PreSync"), maker], &[]).last_story();
    assert!(story.contains("made from ExternalSecret vault, which comes later"), "{story}");
}

#[test]
fn a_storage_class_in_the_files_keeps_its_binding_mode() {
    let class = object("storage.k8s.io/v1", "StorageClass", "fast").with("provisioner", "example.com/ssd");
    assert!(succeeds(imported(&[class.clone(), claim("a", "fast")], &[])));
    assert!(!succeeds(imported(&[class.clone().in_wave(1), claim("a", "fast")], &[])));
    assert!(!succeeds(imported(&[class.with("volumeBindingMode", "WaitForFirstConsumer"), claim("a", "fast")], &[])));
}

#[test]
fn a_slip_in_a_built_in_kind_is_not_taken_for_a_custom_one() {
    for (version, kind) in [("apps/v1", "Deploymnet"), ("networking.k8s.io/v1beta1", "Ingress"), ("v1", "Configmap")] {
        assert!(!succeeds(imported(&[object(version, kind, "a")], &[])), "{kind}");
    }
}

#[test]
fn a_child_from_another_repository_is_taken_to_be_healthy() {
    let check = "return {status = obj.status and obj.status.health.status or 'Progressing'}";
    let files = [
        settings(json!({"resource.customizations.health.argoproj.io_Application": check})).in_wave(-1),
        automated("far").with("spec.source.repoURL", "https://example.com/other.git").with("spec.project", "team"),
    ];
    assert!(succeeds(imported(&files, &[])));
    assert!(!succeeds(imported(&files, &["Application far"])));
}

#[test]
fn the_board_says_whether_a_custom_kind_holds_its_wave() {
    let files = [
        object("cert-manager.io/v1", "Certificate", "a"),
        object("monitoring.coreos.com/v1", "ServiceMonitor", "b"),
        config_map("c").in_wave(1),
    ];
    let world = start(&[]);
    let preview = workspace(&as_file(&files)).preview(&world, SyncRequest::default()).unwrap();
    let board = Board::of_plan(&preview, &world.cluster);
    assert!(preview.unknown_kinds.is_empty());
    assert_eq!(
        board.in_order().skip(1).map(|card| card.holds_wave).collect::<Vec<_>>(),
        [Some(true), Some(false), None]
    );
    assert!(ships_health_check(&Key::new("s3.aws.upbound.io", "Bucket", "", "a")));
    assert!(!ships_health_check(&Key::new("upbound.io", "Bucket", "", "a")));
}
