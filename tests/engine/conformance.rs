//! Every scenario's replay, against what real Argo CD did.

use std::fs;
use std::path::Path;
use std::process::Command;

use wavepool::collections::Set;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/conformance");

#[test]
fn replays_match_the_recordings_but_for_the_listed_differences() {
    let folder = Path::new(FOLDER);
    let replays = tempfile::tempdir().unwrap();
    let mut refused = Set::new();
    let listing = fs::read_to_string(folder.join("differences.txt")).unwrap();
    let listed: Set<&str> = listing.lines().filter(|line| line.starts_with(' ')).map(str::trim).collect();

    let scenarios: Vec<_> =
        fs::read_dir(folder.join("scenarios")).unwrap().map(|entry| entry.unwrap().path()).collect();
    for scenario in &scenarios {
        let name = scenario.file_stem().unwrap().to_str().unwrap();
        let replay = Command::new(env!("CARGO_BIN_EXE_wavepool")).arg("replay").arg(scenario).output().unwrap();
        let complaint = String::from_utf8_lossy(&replay.stderr);
        assert!(matches!(replay.status.code(), Some(0 | 2)), "{name} crashed: {complaint}");
        if complaint.contains("does not simulate") {
            refused.insert(name);
        }
        fs::write(replays.path().join(format!("{name}.json")), replay.stdout).unwrap();
    }

    let compare = |flags: &[&str]| {
        let mut compare = Command::new("python3");
        compare.arg(folder.join("compare")).args(flags).arg(folder.join("recordings")).arg(replays.path());
        let outcome = compare.output().expect("the conformance test needs python3");
        let report = String::from_utf8(outcome.stdout).unwrap();
        let findings: Vec<(String, String)> = report
            .lines()
            .filter_map(|line| line.split_once(": "))
            .map(|(name, what)| (name.into(), what.into()))
            .collect();
        let failed = findings.iter().map(|(name, _)| name).collect::<Set<_>>().len();
        let total = format!("{} passed, {failed} failed", scenarios.len() - failed);
        assert_eq!(report.lines().last(), Some(&*total), "{}", String::from_utf8_lossy(&outcome.stderr));
        findings
    };

    let findings = compare(&["--output"]);
    let news: Vec<_> = findings.iter().filter(|(name, _)| !listed.contains(&**name)).collect();
    assert!(news.is_empty(), "these differ and are not in differences.txt: {news:#?}");
    let matching = listed.iter().find(|name| findings.iter().all(|(other, _)| other != *name));
    assert_eq!(matching, None, "this matches now, so take it out of differences.txt");
    let is_past_the_race = |(name, what): &&(String, String)| {
        name.starts_with("rollout-") && !what.starts_with("step 3: apps > demo > operation > results")
    };
    assert_eq!(findings.iter().find(is_past_the_race), None, "only the first sync of a Rollout has a race");
    let is_of_another_message = |(name, what): &&(String, String)| {
        name.starts_with("api-") && !["`Warning: ", ": Invalid value: {"].iter().any(|known| what.contains(known))
    };
    assert_eq!(findings.iter().find(is_of_another_message), None, "only warnings and printed structures may differ");
    let unexplained: Vec<_> = compare(&[]).into_iter().filter(|(name, _)| !refused.contains(&**name)).collect();
    assert!(unexplained.is_empty(), "these behave differently without saying what is not simulated: {unexplained:?}");
}
