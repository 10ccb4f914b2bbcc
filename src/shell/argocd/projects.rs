//! `argocd proj list`, `get` and `windows list`.

use super::{FORMAT, LIST_FORMAT, as_data, format, only_name, rpc_error, served};
use crate::argocd::{NAMESPACE, Project, SyncWindow};
use crate::manifest::{Json, Object};
use crate::shell::command::{Call, Command, Outcome};
use crate::shell::{Output, table};
use crate::world::{Run, World};

pub(super) const LIST: Command = Command::new(("proj|project list", ""), "List projects", &[LIST_FORMAT], "", list);
pub(super) const GET: Command =
    Command::new(("proj|project get", "PROJECT"), "Show what a project allows", &[FORMAT], "", get);
pub(super) const WINDOWS: Command =
    Command::new(("proj|project windows list", "PROJECT"), "List a project's sync windows", &[FORMAT], "", windows);

fn named<'w>(call: &Call, world: &'w World) -> Result<&'w Object, Output> {
    world
        .cluster
        .find(&Project::key(&only_name(call)?))
        .map_err(|absent| rpc_error("NotFound", &absent.to_string(), world))
}

/// The entries of one of the spec's lists.
fn entries(project: &Object, list: &str) -> Vec<String> {
    let entry = |one: &Json| match list {
        "destinations" => format!("{},{}", one.text("server"), one.text("namespace")),
        "destinationServiceAccounts" => {
            ["server", "namespace", "defaultServiceAccount"].map(|field| one.text(field)).join(",")
        }
        "signatureKeys" => one.text("keyID").into(),
        _ if one.is_string() => one.text("").into(),
        _ => format!("{}/{}", one.text("group"), one.text("kind")),
    };
    project.at("spec").list(list).iter().map(entry).collect()
}

fn orphans(project: &Object) -> String {
    let setting = project.at("spec.orphanedResources");
    if setting.is_null() { "disabled".into() } else { format!("enabled (warn={})", setting.flag("warn")) }
}

fn row(project: &Object) -> Vec<String> {
    let brief = |list: &str, noun: &str, shows_one: bool| match &entries(project, list)[..] {
        [] => "<none>".to_owned(),
        [only] if shows_one => only.clone(),
        several => format!("{} {noun}", several.len()),
    };
    vec![
        project.name().into(),
        project.text("spec.description").into(),
        brief("destinations", "destinations", true),
        brief("sourceRepos", "repos", true),
        brief("clusterResourceWhitelist", "resources", true),
        brief("namespaceResourceBlacklist", "resources", false),
        brief("signatureKeys", "key(s)", false),
        orphans(project),
        brief("destinationServiceAccounts", "destinationServiceAccounts", true),
    ]
}

fn list(call: &Call, run: &mut Run) -> Outcome {
    let projects = run.world().cluster.list(("argoproj.io", "AppProject"), Some(NAMESPACE));
    let header = "NAME,DESCRIPTION,DESTINATIONS,SOURCES,CLUSTER-RESOURCE-WHITELIST,NAMESPACE-RESOURCE-BLACKLIST,\
        SIGNATURE-KEYS,ORPHANED-RESOURCES,DESTINATION-SERVICE-ACCOUNTS";
    let text = match format(call) {
        "wide" => table::with_header(header, projects.map(row), 2),
        "name" => projects.flat_map(|project| [project.name(), "\n"]).collect(),
        other => as_data(other, &projects.map(served).collect(), run.world())?,
    };
    Ok(Output::printing(text).into())
}

fn get(call: &Call, run: &mut Run) -> Outcome {
    const WIDTH: usize = 29;
    let project = named(call, run.world())?;
    if format(call) != "wide" {
        return Ok(Output::printing(as_data(format(call), &served(project), run.world())?).into());
    }
    let lines = |list: &str| table::or_none(entries(project, list).join(&format!("\n{:WIDTH$}", "")));
    let fields = [
        ("Name", project.name().into()),
        ("Description", project.text("spec.description").into()),
        ("Destinations", lines("destinations")),
        ("Repositories", lines("sourceRepos")),
        ("Source Namespaces", lines("sourceNamespaces")),
        ("Scoped Repositories", "<none>".into()),
        ("Allowed Cluster Resources", lines("clusterResourceWhitelist")),
        ("Scoped Clusters", "<none>".into()),
        ("Denied Namespaced Resources", lines("namespaceResourceBlacklist")),
        ("Signature keys", table::or_none(entries(project, "signatureKeys").join(", "))),
        ("Orphaned Resources", orphans(project)),
    ];
    Ok(Output::printing(table::fields(&fields, WIDTH)).into())
}

fn windows(call: &Call, run: &mut Run) -> Outcome {
    let windows = named(call, run.world())?.list("spec.syncWindows");
    if format(call) != "wide" {
        return Ok(Output::printing(as_data(format(call), &windows.to_vec().into(), run.world())?).into());
    }
    let row = |(index, window): (usize, &Json)| {
        let is_open = SyncWindow(window).is_open(run.world().now()) == Some(true);
        let listed = |field| Some(window.texts(field).collect::<Vec<_>>().join(",")).filter(|text| !text.is_empty());
        let switch = |field| if window.flag(field) { "Enabled" } else { "Disabled" }.to_owned();
        let mut row = vec![index.to_string(), if is_open { "Active" } else { "Inactive" }.into()];
        row.extend(["kind", "schedule", "duration"].map(|field| window.text(field).to_owned()));
        row.extend(["applications", "namespaces", "clusters"].map(|field| listed(field).unwrap_or("-".into())));
        row.extend([
            switch("manualSync"),
            switch("syncOverrun"),
            window.text("timeZone").into(),
            switch("andOperator"),
        ]);
        row
    };
    let header = "ID,STATUS,KIND,SCHEDULE,DURATION,APPLICATIONS,NAMESPACES,CLUSTERS,MANUALSYNC,SYNCOVERRUN,TIMEZONE,USEANDOPERATOR";
    Ok(Output::printing(table::with_header(header, windows.iter().enumerate().map(row), 2)).into())
}
