//! `argocd app create`, `set` and `unset`.

use super::{act, app, fatal, only_name, rpc_error};
use crate::argocd::{Application, REPOSITORY_URL, RESOURCES_FINALIZER, RenderError, Repository, render};
use crate::cluster::clock;
use crate::json;
use crate::manifest::{Json, read_documents};
use crate::shell::command::{Call, Command, Flag, Outcome, flag};
use crate::shell::{Output, state, table};
use crate::world::{Action, Run, World};

const SPEC_FLAGS: &[Flag] = &[
    flag("repo=", "The Git repository"),
    flag("path=", "The folder in the repository"),
    flag("revision=", "The branch or commit to follow"),
    flag("directory-recurse", "Read subfolders too"),
    flag("dest-server=", "The cluster's address"),
    flag("dest-name=", "The cluster's name"),
    flag("dest-namespace=", "The namespace for objects that name none"),
    flag("project=", "The AppProject"),
    flag("sync-policy=", "manual or automated"),
    flag("auto-prune", "Prune in automated syncs"),
    flag("self-heal", "Undo changes made in the cluster"),
    flag("allow-empty", "Let an automated sync prune everything"),
    flag("sync-option=", "Add an option such as CreateNamespace=true; a leading ! removes it"),
    flag("sync-retry-limit=", "How often to retry a failed sync"),
    flag("sync-retry-backoff-duration=", "The base of the wait between retries"),
    flag("sync-retry-backoff-factor=", "What the wait is multiplied by"),
    flag("sync-retry-backoff-max-duration=", "The longest wait"),
    flag("sync-retry-refresh", "Retry with the newest commit"),
    flag("revision-history-limit=", "How many syncs the history keeps"),
    flag("validate", "--validate=false accepts a path that cannot be rendered"),
];
const UNSIMULATED: &str = "annotations= config-management-plugin= directory-exclude= \
        directory-include= dry-source-path= dry-source-repo= dry-source-revision= env= \
        helm-api-versions= helm-chart= helm-kube-version= helm-namespace= helm-pass-credentials \
        helm-set= helm-set-file= helm-set-string= helm-skip-crds helm-skip-schema-validation \
        helm-skip-tests helm-version= hydrate-to-branch= ignore-missing-components \
        ignore-missing-value-files jsonnet-ext-var-code= jsonnet-ext-var-str= jsonnet-libs= \
        jsonnet-tla-code= jsonnet-tla-str= kustomize-api-versions= kustomize-common-annotation= \
        kustomize-common-label= kustomize-force-common-annotation kustomize-force-common-label \
        kustomize-image= kustomize-kube-version= kustomize-label-include-templates \
        kustomize-label-without-selector kustomize-namespace= kustomize-replica= \
        kustomize-version= name= nameprefix= namesuffix= parameter,p= plugin-env= ref= \
        release-name= source-name= \
        sync-source-branch= sync-source-path= tag-prefix= values= \
        values-literal-file=";

pub(super) const CREATE: Command = Command::new(
    ("app create", "APPNAME"),
    "Create an application",
    &[
        SPEC_FLAGS,
        &[
            flag("file,f=", "Start from the Application in this file; - for standard input"),
            flag("label,l=", "A label, as KEY=VALUE"),
            flag("set-finalizer", "Make a deletion by kubectl cascade"),
            flag("upsert", "Update the application if it exists"),
        ],
    ],
    UNSIMULATED,
    create,
);

pub(super) const SET: Command =
    Command::new(("app set", "APPNAME"), "Change an application's settings", &[SPEC_FLAGS], UNSIMULATED, set);

/// It only removes settings of tools that are not simulated, so it changes nothing.
pub(super) const UNSET: Command = Command::new(
    ("app unset", "APPNAME"),
    "Remove Helm, Kustomize and plugin parameters",
    &[&[
        flag("parameter,p=", "A Helm parameter"),
        flag("values=", "A Helm values file"),
        flag("values-literal", "Helm's literal values"),
        flag("nameprefix", "Kustomize's name prefix"),
        flag("namesuffix", "Kustomize's name suffix"),
        flag("kustomize-image=", "A Kustomize image"),
        flag("kustomize-namespace", "Kustomize's namespace"),
        flag("kustomize-replica=", "A Kustomize replica count"),
        flag("kustomize-version", "Kustomize's version"),
        flag("plugin-env=", "A plugin's variable"),
    ]],
    "ignore-missing-components ignore-missing-value-files pass-credentials ref source-name= source-position=",
    |call, run| {
        app(&only_name(call)?, run.world())?;
        let note = "Plain manifests have no such parameters. For the sync policy and options, use `argocd app set`.";
        Ok(Output::default().noting(note).into())
    },
);

fn starting_point(call: &Call, world: &World) -> Result<Application, Output> {
    let Some(file) = call.value("file") else {
        return Ok(Application::new(&only_name(call)?, json!({"project": "default"})));
    };
    let text = if file == "-" { &call.stdin } else { state::read(&call.files, file, "argocd")? };
    match &read_documents(file, text).map_err(|problem| fatal(super::API_ERROR, problem, world))?[..] {
        [only] => {
            let bare = Application::new(call.arguments.first().map_or(only.object.name(), |name| name), Json::Null);
            Ok(Application(only.object.edited(|json| {
                ["apiVersion", "kind", "metadata.name", "metadata.namespace"]
                    .into_iter()
                    .for_each(|path| json.put(path, bare.0.text(path)));
            })))
        }
        _ => Err(Output::not_simulated("a file that does not hold exactly one Application here; use `kubectl apply`")),
    }
}

fn create(call: &Call, run: &mut Run) -> Outcome {
    let start = starting_point(call, run.world())?;
    let name = start.name();
    let spec = with_flags(start.0.at("spec").clone(), call, run.world())?;
    let new = Application(start.0.edited(|json| {
        json.put("spec", spec);
        for (label, value) in call.values("label").filter_map(|pair| pair.split_once('=')) {
            json.map_mut("metadata.labels")[label] = value.into();
        }
        if call.is_on("set-finalizer") {
            json.put("metadata.finalizers", [RESOURCES_FINALIZER]);
        }
    }));
    validate(call, &new, run.world())?;
    let (action, outcome) = match run.world().cluster.get(new.0.key()) {
        None => (Action::Create(new.0), "created"),
        Some(old) if old.at("spec") == new.0.at("spec") => (Action::Refresh { app: name.into() }, "unchanged"),
        Some(old) if call.is_on("upsert") => {
            (Action::Replace(old.edited(|json| json.put("spec", new.0.at("spec").clone()))), "updated")
        }
        Some(_) => {
            let refusal = "existing application spec is different, use upsert flag to force update";
            return Err(rpc_error("InvalidArgument", refusal, run.world()));
        }
    };
    act(run, action)?;
    Ok(noting_repository(call, run.world(), Output::printing(format!("application '{name}' {outcome}"))).into())
}

fn set(call: &Call, run: &mut Run) -> Outcome {
    let old = app(&only_name(call)?, run.world())?.app.0.clone();
    if call.flags.is_empty() {
        let time = Json::from(clock::timestamp(run.world().now()));
        let stderr =
            format!("{{\"level\":\"error\",\"msg\":\"Please set at least one option to update\",\"time\":{time}}}\n");
        return Err(Output { stderr, ..super::usage(call) });
    }
    let spec = with_flags(old.at("spec").clone(), call, run.world())?;
    let new = Application(run.world().cluster.get(old.key()).unwrap_or(&old).edited(|json| json.put("spec", spec)));
    validate(call, &new, run.world())?;
    act(run, Action::Replace(new.0))?;
    Ok(noting_repository(call, run.world(), Output::default()).into())
}

fn noting_repository(call: &Call, world: &World, output: Output) -> Output {
    match call.value("repo").filter(|url| *url != REPOSITORY_URL && world.argocd.accepts_any_repository) {
        Some(url) => output.noting(&format!("Wavepool fetches nothing: {url} means the repository in this workspace.")),
        None => output,
    }
}

fn with_flags(mut spec: Json, call: &Call, world: &World) -> Result<Json, Output> {
    let texts = [
        ("repo", "source.repoURL"),
        ("path", "source.path"),
        ("revision", "source.targetRevision"),
        ("dest-server", "destination.server"),
        ("dest-name", "destination.name"),
        ("dest-namespace", "destination.namespace"),
        ("project", "project"),
    ];
    for (path, value) in texts.into_iter().filter_map(|(flag, path)| Some((path, call.value(flag)?))) {
        spec.put(path, value);
    }
    if let Some(recurse) = call.switch("directory-recurse") {
        spec.put("source.directory.recurse", recurse);
    }
    match call.value("sync-policy") {
        None => {}
        Some("none" | "manual") => drop(spec.remove_at("syncPolicy.automated")),
        Some("automated" | "automatic" | "auto") => drop(spec.map_mut("syncPolicy.automated").remove_at("enabled")),
        Some(other) => return Err(fatal(1, format!("Invalid sync-policy: {other}"), world)),
    }
    for (flag, field) in [("auto-prune", "prune"), ("self-heal", "selfHeal"), ("allow-empty", "allowEmpty")] {
        let Some(is_on) = call.switch(flag) else { continue };
        spec.put_default("syncPolicy.automated", json!({"enabled": false}));
        spec.map_mut("syncPolicy.automated")[field] = is_on.into();
    }
    for option in call.values("sync-option") {
        let others = spec.texts("syncPolicy.syncOptions").filter(|set| *set != option.trim_start_matches('!'));
        let options: Vec<Json> = others.chain((!option.starts_with('!')).then_some(option)).map(Json::from).collect();
        spec.put("syncPolicy.syncOptions", options);
    }
    if let Some(limit) = call.number("revision-history-limit")? {
        spec.put("revisionHistoryLimit", limit);
    }
    match call.number("sync-retry-limit")? {
        None => {}
        Some(0) => drop(spec.remove_at("syncPolicy.retry")),
        Some(limit) => {
            let wait =
                |flag: &str, usual: u64| Ok::<_, Output>(table::go_duration(call.duration(flag)?.unwrap_or(usual)));
            let backoff = json!({
                "duration": wait("sync-retry-backoff-duration", 5000)?,
                "factor": call.number("sync-retry-backoff-factor")?.unwrap_or(2),
                "maxDuration": wait("sync-retry-backoff-max-duration", 180_000)?,
            });
            spec.put("syncPolicy.retry", json!({"limit": limit, "backoff": backoff}));
        }
    }
    if let Some(refresh) = call.switch("sync-retry-refresh") {
        spec.put("syncPolicy.retry.refresh", refresh);
    }
    // Go leaves out what is empty.
    for path in ["syncPolicy.syncOptions", "syncPolicy"] {
        if [json!([]), json!({})].contains(spec.at(path)) {
            spec.remove_at(path);
        }
    }
    Ok(spec)
}

/// The API renders the manifests once before it accepts a spec.
fn validate(call: &Call, app: &Application, world: &World) -> Result<(), Output> {
    let refusal = |problem: String| {
        let problem = format!("application spec for {} is invalid: InvalidSpecError: {problem}", app.name());
        noting_repository(call, world, rpc_error("InvalidArgument", &problem, world))
    };
    let errors = crate::argocd::spec_errors(app, &world.cluster).join(";InvalidSpecError: ");
    if !errors.is_empty() {
        return Err(refusal(errors));
    }
    let reference = app.target_revision();
    let files = world.git.resolve(reference).and_then(|revision| world.git.files(&revision));
    let rendered = files
        .ok_or_else(|| RenderError::NoRevision(reference.to_owned()))
        .and_then(|files| render(files, app, world.cluster.kinds()));
    let Some(error) = rendered.err().filter(|_| call.switch("validate") != Some(false)) else { return Ok(()) };
    let output = refusal(format!("Unable to generate manifests in {}: {error}", app.path()));
    Err(match error {
        RenderError::NoPath(_) | RenderError::NoRevision(_) => output
            .noting("Argo CD reads only what is committed and pushed: see `git status`. `--path .` is the top folder."),
        _ => output,
    })
}
