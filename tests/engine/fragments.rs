//! Pieces of a manifest, pasted from a tutorial.

use wavepool::argocd::Files;
use wavepool::course::Fragment;
use wavepool::course::check::judge;
use wavepool::driver::block_on;
use wavepool::manifest::Place;

use crate::project::{build, part};

/// Pastes at the end of a file, as a learner would.
fn paste(files: &Files, name: &str, text: &str) -> Option<Fragment> {
    let mut after = files.clone();
    after.insert(name.into(), format!("{}{text}", files.get(name).unwrap()).into());
    Fragment::recognise(
        text,
        &Place { file: name.into(), line: files.get(name).unwrap().lines().count() + 1, column: 1 },
        files,
        &after,
    )
}

#[test]
fn a_pasted_fragment_merges_into_its_resource() {
    let cases = [
        (
            "namespace-first",
            "namespace.yaml",
            "metadata:\n  annotations:\n    argocd.argoproj.io/sync-wave: \"-7\" # early\n",
        ),
        (
            "presync-migration",
            "migrate.yaml",
            "annotations:\n  helm.sh/hook: pre-install\n  helm.sh/hook-delete-policy: hook-succeeded\n",
        ),
        (
            "backup-before-migrate",
            "web.yaml",
            "# for the migrations\nargocd.argoproj.io/sync-wave: \"2\"\n# for backup\nargocd.argoproj.io/sync-wave: \"1\"\n",
        ),
        ("fail-fast-rollout", "api.yaml", "  spec:\n    progressDeadlineSeconds: 100\n"),
        (
            "crd-before-resource",
            "widget.yaml",
            "# CRD first\nargocd.argoproj.io/sync-wave: \"3\"\n# then its custom resource\nargocd.argoproj.io/sync-wave: \"4\"\n",
        ),
        (
            "order-two-apps",
            "apps/operator.yaml",
            "# one Application\nmetadata:\n  annotations:\n    argocd.argoproj.io/sync-wave: \"-4\"\n# the other stays\n",
        ),
    ];
    for (id, name, text) in cases {
        let part = part(id, 0);
        let merged = paste(&part.files, name, text).expect(id).merged().unwrap();
        assert!(block_on(judge(build(&part), &merged)).has_passed(), "{id}");
    }
}

#[test]
fn what_is_pasted_in_its_place_or_whole_is_no_fragment() {
    let files = part("namespace-first", 0).files;
    assert_eq!(paste(&files, "namespace.yaml", "  annotations:\n    argocd.argoproj.io/sync-wave: \"-1\"\n"), None);
    assert_eq!(paste(&files, "namespace.yaml", "---\napiVersion: v1\nkind: Secret\nmetadata:\n  name: a\n"), None);
    assert_eq!(paste(&files, "namespace.yaml", "hello"), None);
}
