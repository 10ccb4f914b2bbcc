//! ApplicationSets, where no recording covers them.

use wavepool::json;
use wavepool::manifest::Json;
use wavepool::world::Git;

use crate::support::*;

fn git(settings: Json) -> Json {
    json!({"git": settings.with("repoURL", Git::URL).with("revision", "HEAD")})
}

fn list(names: &[&str]) -> Json {
    json!({"list": {"elements": names.iter().map(|name| json!({"name": name})).collect::<Json>()}})
}

fn with_files(set: Json) -> Sim {
    let mut sim = Sim::default();
    sim.commit_file("teams/Red_1/config.json", r#"{"team": {"lead": "ada"}}"#);
    sim.commit_file("teams/blue/config.json", r#"[{"team": {"lead": "bo"}}, {"team": {"lead": "cy"}}]"#);
    sim.commit("stages/dev", &[config_map("a")]);
    sim.apply(&[set]);
    assert_eq!(sim.run.world().halted(), None);
    sim
}

/// The names that a generator gives, which must be the same in both styles of template.
fn names(generator: &Json, plain: &str, go: &str) -> Vec<String> {
    let names = with_files(application_set(generator.clone(), plain)).names("Application");
    let set = application_set(generator.clone(), go).with("spec.goTemplate", true);
    assert_eq!(with_files(set).names("Application"), names);
    names
}

#[test]
fn files_give_their_contents_and_their_paths() {
    let generator = git(json!({"files": [{"path": "teams/*.json"}]}));
    let found =
        names(&generator, "{{path.basenameNormalized}}-{{team.lead}}", "{{.path.basenameNormalized}}-{{.team.lead}}");
    assert_eq!(found, ["blue-bo", "blue-cy", "red-1-ada"]);
}

#[test]
fn a_prefix_keeps_two_git_generators_apart() {
    let teams = json!({"directories": [{"path": "teams/*"}, {"path": "teams/Red*", "exclude": true}]});
    let stages = json!({"directories": [{"path": "stages/*"}], "pathParamPrefix": "stage"});
    let matrix = json!({"matrix": {"generators": [git(teams), git(stages)]}});
    let go = "{{.path.basename}}-{{index .stage.path.segments 1}}";
    assert_eq!(names(&matrix, "{{path.basename}}-{{stage.path[1]}}", go), ["blue-dev"]);
}

#[test]
fn a_new_folder_is_found_at_the_generators_own_pace() {
    let generator = git(json!({"directories": [{"path": "stages/*"}], "requeueAfterSeconds": 20}));
    let mut sim = with_files(application_set(generator, "{{path.basename}}"));
    sim.commit("stages/prod", &[config_map("a")]);
    sim.wait(19);
    assert_eq!(sim.names("Application"), ["dev"]);
    sim.wait(1);
    assert_eq!(sim.names("Application"), ["dev", "prod"]);
}

#[test]
fn a_generators_template_overrides_the_sets() {
    let own = json!({"metadata": {}, "spec": {"project": "", "source": {"path": "stages/{{name}}"}}});
    let app =
        with_files(application_set(list(&["dev"]).with("list.template", own), "{{name}}")).get("Application", "dev");
    assert_eq!([app.text("spec.source.path"), app.text("spec.project")], ["stages/dev", "default"]);
}

#[test]
fn edits_by_hand_are_undone_unless_preserved() {
    let set = application_set(list(&["a"]), "{{name}}").with("spec.preservedFields.annotations", ["kept"]);
    let mut sim = with_files(set);
    sim.enter("kubectl annotate application a -n argocd kept=1 lost=1");
    assert_eq!(*sim.get("Application", "a").at("metadata.annotations"), json!({"kept": "1"}));
}

#[test]
fn a_policy_keeps_the_applications_that_are_no_longer_generated() {
    for (policy, left) in [("sync", &["a"][..]), ("create-update", &["a", "b"])] {
        let set = |names| application_set(list(names), "{{name}}").with("spec.syncPolicy.applicationsSync", policy);
        let mut sim = with_files(set(&["a", "b"]));
        sim.apply(&[set(&["a"])]);
        assert_eq!(sim.names("Application"), left);
    }
}

#[test]
fn other_generators_halt_the_world_by_name() {
    let sim = Sim::applying(&[application_set(json!({"pullRequest": {}}), "a")]);
    assert!(sim.run.world().halted().unwrap().contains("the pullRequest generator"));
}

#[test]
fn go_templates_choose_and_format() {
    let generator = json!({"list": {"elements": [{"env": "prod"}, {"env": "qa-eu"}, {"env": "dev", "own": "Mine"}]}});
    let name = r#"{{ if eq .env "prod" -}} live {{- else if and .own (not (hasPrefix "qa" .env)) }}{{ lower .own }}
        {{- else }}{{ printf "%s-%s" (trimSuffix "-eu" .env) "x" }}{{ end }}-app"#;
    let sim = with_files(application_set(generator, name).with("spec.goTemplate", true));
    assert_eq!(sim.names("Application"), ["live-app", "mine-app", "qa-x-app"]);
}

#[test]
fn a_faulty_go_template_is_an_error_and_an_unknown_action_halts() {
    let with = |name: &str| Sim::applying(&[application_set(list(&["a"]), name).with("spec.goTemplate", true)]);
    let set = with("{{ if .name }}a").get("ApplicationSet", "set");
    assert!(set.condition("ErrorOccurred").unwrap().text("message").ends_with("unexpected EOF"));
    assert!(with("{{ sha1sum .name }}").run.world().halted().unwrap().contains("sha1sum .name"));
}
