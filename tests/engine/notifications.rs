//! What the recordings of the notifications controller leave out.

use wavepool::argocd::notifications::{CONFIG_MAP, Message, NotificationError};
use wavepool::argocd::{AppEventKind, SyncRequest};
use wavepool::explain::problems;
use wavepool::json;
use wavepool::manifest::Json;
use wavepool::world::{Ending, World};

use crate::support::*;

const SUBSCRIBE: &str = "kubectl annotate app demo -n argocd notifications.argoproj.io/subscribe";

fn configuration(trigger: &str) -> Json {
    let data = json!({
        "context": "site: example.com",
        "service.slack": "token: $token",
        "trigger.news": trigger,
        "template.news": "message: '{{.app.metadata.name}} at {{.context.site}} for {{.recipient}}'",
    });
    in_argocd(config_map(CONFIG_MAP)).with("data", data)
}

fn when(condition: &str) -> Json {
    configuration(&format!("- when: {condition}\n  send: [news]"))
}

/// A synced application that subscribes to `news`.
fn subscribed(configuration: Json) -> Sim {
    let mut sim = Sim::applying(&[configuration]);
    sim.sync(&[config_map("settings")]);
    sim.wait(5);
    sim.enter(&format!("{SUBSCRIBE}.news.slack=ops"));
    sim
}

fn sent(sim: &Sim) -> Vec<&Message> {
    sim.happenings()
        .filter_map(|(_, what)| if let AppEventKind::Notified(one) = what { Some(&**one) } else { None })
        .collect()
}

fn logged(sim: &Sim) -> Vec<&NotificationError> {
    sim.happenings()
        .filter_map(|(_, what)| if let AppEventKind::NotNotified(one) = what { Some(one) } else { None })
        .collect()
}

#[test]
fn a_sync_that_takes_no_time_is_still_seen_running() {
    let mut sim = subscribed(when("app.status.operationState.phase == 'Succeeded'"));
    sim.enter("argocd app sync demo");
    assert_eq!(sent(&sim).len(), 2);
    assert_eq!(sent(&sim)[1].body, "demo at example.com for ops");
}

#[test]
fn what_was_sent_is_remembered_in_an_annotation() {
    let mut sim = subscribed(when("true"));
    sim.wait(300);
    assert_eq!(sent(&sim).len(), 1);
    sim.enter("kubectl annotate app demo -n argocd notified.notifications.argoproj.io-");
    assert_eq!(sent(&sim).len(), 2);
}

#[test]
fn subscriptions_come_from_the_config_map_the_project_and_the_application() {
    let mut configuration = when("true");
    configuration["data"]["defaultTriggers"] = "[news]".into();
    configuration["data"]["subscriptions"] =
        "- {recipients: ['slack:all']}\n- {recipients: ['slack:prod'], selector: env=prod}".into();
    let mut sim = subscribed(configuration);
    sim.enter("kubectl annotate appproject default -n argocd 'notifications.argoproj.io/subscribe.slack=a; b'");
    sim.wait(60);
    let recipients: Vec<&str> = sent(&sim).iter().map(|message| &*message.to).collect();
    assert_eq!(recipients, ["all", "ops", "a", "b"]);
}

#[test]
fn one_broken_trigger_silences_all_until_it_is_mended() {
    let mut broken = when("true");
    broken["data"]["trigger.unused"] = "- send: [news]\n  when: app.kind = 'x'".into();
    let mut sim = subscribed(broken);
    sim.wait(100);
    let [complaint] = logged(&sim)[..] else { panic!("{:?}", logged(&sim)) };
    assert!(complaint.text.ends_with("`trigger.unused`, line 2: in `when`, unexpected token Operator(\"=\") (1:10)"));
    sim.apply(&[when("true")]);
    assert_eq!(sent(&sim).len(), 0);
    sim.wait(60);
    assert_eq!(sent(&sim).len(), 1);
}

#[test]
fn a_trigger_that_reads_the_clock_is_tried_every_minute() {
    let finished = "time.Parse(app.status.operationState.finishedAt)";
    let mut sim = subscribed(when(&format!("time.Now().Sub({finished}).Minutes() >= 5")));
    assert_eq!(sim.run.finish(), Ending::Settled);
    sim.wait(120);
    assert_eq!(sent(&sim).len(), 0);
    sim.wait(240);
    assert_eq!(sent(&sim).len(), 1);
}

#[test]
fn what_fails_is_logged_and_what_is_unknown_says_so() {
    for (configuration, ending, is_unsimulated) in [
        (when("app.nothing.here"), "cannot fetch here from <nil> (1:13)", false),
        (configuration("- {when: true, send: [other]}"), "template 'other' is not supported", false),
        (when("repo.GetAppDetails().Type == 'Helm'"), "`repo.GetAppDetails()` is not simulated (1:6)", true),
    ] {
        let sim = subscribed(configuration);
        let [complaint] = logged(&sim)[..] else { panic!("{:?}", logged(&sim)) };
        assert!(complaint.text.ends_with(ending) && complaint.is_unsimulated == is_unsimulated, "{complaint:?}");
        assert!(sent(&sim).is_empty());
    }
}

#[test]
fn a_trigger_that_feeds_itself_halts() {
    let mut sim = subscribed(configuration("- {when: true, oncePer: app.metadata.resourceVersion, send: [news]}"));
    assert_halted(sim.run.finish(), "without any time passing");
}

#[test]
fn the_editor_is_told_the_line_of_a_slip() {
    let text = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: argocd-notifications-cm\ndata:\n  \
                template.news: |\n    message: |\n      Hello\n      {{app.name}}\n  \
                trigger.news: |\n    - send: [news]\n      when: (true\n";
    let workspace = workspace(text);
    let preview = workspace.preview(&World::default(), SyncRequest::default());
    let found: Vec<String> = problems(&workspace.files, preview.as_ref()).iter().map(ToString::to_string).collect();
    assert!(
        found[0].starts_with("app.yaml:9: `template.news`: in `message`, function \"app\" not defined."),
        "{found:?}"
    );
    assert!(found[1].starts_with("app.yaml:12: `trigger.news`: in `when`, unexpected token EOF"), "{found:?}");
}
