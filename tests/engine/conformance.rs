//! Every scenario's replay, against what real Argo CD did.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/conformance");

#[test]
fn replays_match_the_recordings_but_for_the_listed_differences() {
    let (folder, replays) = (Path::new(FOLDER), tempfile::tempdir().unwrap());
    let mut unexplained = Vec::new();
    let listing = fs::read_to_string(folder.join("differences.txt")).unwrap();
    let listed: BTreeSet<&str> = listing.lines().filter(|line| line.starts_with(' ')).map(str::trim).collect();

    let scenarios: Vec<_> =
        fs::read_dir(folder.join("scenarios")).unwrap().map(|entry| entry.unwrap().path()).collect();
    for scenario in &scenarios {
        let name = scenario.file_stem().unwrap().to_str().unwrap();
        let replay = Command::new(env!("CARGO_BIN_EXE_wavepool")).arg("replay").arg(scenario).output().unwrap();
        let complaint = String::from_utf8_lossy(&replay.stderr);
        assert!(matches!(replay.status.code(), Some(0 | 2)), "{name} crashed: {complaint}");
        if listed.contains(name) && !complaint.contains("does not simulate") {
            unexplained.push(name);
        }
        fs::write(replays.path().join(format!("{name}.json")), replay.stdout).unwrap();
    }

    let mut compare = Command::new("python3");
    compare.arg(folder.join("compare")).arg(folder.join("recordings")).arg(replays.path());
    let outcome = compare.output().expect("the conformance test needs python3");
    let report = String::from_utf8(outcome.stdout).unwrap();
    let findings = || report.lines().filter_map(|line| line.split_once(": "));
    let differing: BTreeSet<&str> = findings().map(|(name, _)| name).collect();

    let total = format!("{} passed, {} failed", scenarios.len() - differing.len(), differing.len());
    assert_eq!(report.lines().last(), Some(&*total), "{}", String::from_utf8_lossy(&outcome.stderr));
    let news: Vec<_> = findings().filter(|(name, _)| !listed.contains(name)).collect();
    assert!(news.is_empty(), "these differ and are not in differences.txt: {news:#?}");
    assert_eq!(listed.difference(&differing).next(), None, "this matches now, so take it out of differences.txt");
    assert!(unexplained.is_empty(), "these differ without saying what is not simulated: {unexplained:?}");
}
