//! Rules of the API server that no recording shows. Each expectation is what v1.34.3 answers to a dry run.

use wavepool::json;
use wavepool::manifest::Json;

use crate::support::*;

fn web(path: &str, value: Json) -> Json {
    deployment("web", image("nginx")).with(path, value)
}

#[test]
fn empty_text_takes_the_default_of_a_plain_field() {
    let ports = json!([{"name": "a", "port": 80, "targetPort": ""}, {"name": "b", "port": 81, "targetPort": 0}]);
    let sim = Sim::applying(&[
        web("spec.strategy.type", json!("")),
        workload("DaemonSet", "agent", image("nginx")).with("spec.updateStrategy.type", ""),
        service("web").with("spec.type", "").with("spec.ports", ports),
    ]);
    let service = sim.get("Service", "web");
    let targets: Vec<u64> = service.list("spec.ports").iter().map(|port| port.count("targetPort")).collect();
    assert_eq!((service.text("spec.type"), targets), ("ClusterIP", vec![80, 81]));
}

#[test]
fn slips_are_refused_at_their_field() {
    let ingress = object("networking.k8s.io/v1", "Ingress", "web").with("spec.rules", [json!({"host": "example.com"})]);
    let spread = json!({"maxSkew": 1, "topologyKey": "zone", "whenUnsatisfiable": "DoNotSchedule"});
    let sleeper = image("nginx").with("lifecycle.preStop.sleep.seconds", 60);
    let claims = [claim("My_data", "standard")];
    let rule = json!({"action": "FailJob", "onExitCodes": {"containerName": "other", "operator": "In", "values": [1]}});
    let cases = [
        (web("spec.template.spec.dnsConfig.searches", json!(["A.COM"])), "searches[0]: Invalid value: \"A.COM\""),
        (
            web("spec.template.spec.securityContext.sysctls", json!([{"name": "NET.A"}])),
            "sysctls[0].name: Invalid value",
        ),
        (web("spec.strategy.rollingUpdate.maxSurge", json!("")), "maxSurge: Invalid value: \"\""),
        (claim("data", "standard").with("spec.volumeMode", ""), "spec.volumeMode: Unsupported value: \"\""),
        (ingress.with("spec.ingressClassName", ""), "spec.ingressClassName: Invalid value: \"\""),
        (service("web").with("spec.ipFamilyPolicy", ""), "spec.ipFamilyPolicy: Unsupported value: \"\""),
        (every_minute("report", "true").with("spec.timeZone", ""), "timeZone must be nil or non-empty string"),
        (deployment("web", sleeper), "must be non-negative and less than terminationGracePeriodSeconds (30)"),
        (
            web("spec.template.spec.topologySpreadConstraints", json!([spread, spread])),
            "[0].{topologyKey, whenUnsatisfiable}: Duplicate value: \"{zone, DoNotSchedule}\"",
        ),
        (
            workload("StatefulSet", "db", image("nginx")).with("spec.volumeClaimTemplates", claims),
            "spec.template.spec.volumes[0].name: Invalid value: \"My_data\"",
        ),
        (job("a", "true").with("spec.podFailurePolicy.rules", [rule]), "containerName: Invalid value: \"other\""),
    ];
    for (manifest, message) in cases {
        let output = Sim::default().try_apply(&[manifest]);
        assert!(output.exit == 1 && output.stderr.contains(message), "{message}: {output:?}");
    }
}
