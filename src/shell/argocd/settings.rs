//! `argocd app create` and `argocd app set`.

use serde_json::json;

use super::{API_ERROR, act, app, app_name, fatal};
use crate::argocd::{Application, RenderError, Repository, render};
use crate::manifest::{Json, JsonExt};
use crate::shell::Output;
use crate::shell::command::{Call, Command, Flag, Outcome, flag};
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
];
const UNSIMULATED: &str = "annotations= app-namespace,N= config-management-plugin= directory-exclude= \
        directory-include= dry-source-path= dry-source-repo= dry-source-revision= env= file,f= \
        helm-api-versions= helm-chart= helm-kube-version= helm-namespace= helm-pass-credentials \
        helm-set= helm-set-file= helm-set-string= helm-skip-crds helm-skip-schema-validation \
        helm-skip-tests helm-version= hydrate-to-branch= ignore-missing-components \
        ignore-missing-value-files jsonnet-ext-var-code= jsonnet-ext-var-str= jsonnet-libs= \
        jsonnet-tla-code= jsonnet-tla-str= kustomize-api-versions= kustomize-common-annotation= \
        kustomize-common-label= kustomize-force-common-annotation kustomize-force-common-label \
        kustomize-image= kustomize-kube-version= kustomize-label-include-templates \
        kustomize-label-without-selector kustomize-namespace= kustomize-replica= \
        kustomize-version= label,l= name= nameprefix= namesuffix= parameter,p= plugin-env= ref= \
        release-name= revision-history-limit= set-finalizer source-name= \
        sync-retry-backoff-duration= sync-retry-backoff-factor= sync-retry-backoff-max-duration= \
        sync-retry-refresh sync-source-branch= sync-source-path= tag-prefix= validate values= \
        values-literal-file=";

pub(super) const CREATE: Command = Command {
    path: "app create",
    usage: "APPNAME",
    summary: "Create an application",
    flags: &[SPEC_FLAGS, &[flag("upsert", "Update the application if it exists")]],
    unsimulated_flags: UNSIMULATED,
    run: create,
};

pub(super) const SET: Command = Command {
    path: "app set",
    usage: "APPNAME",
    summary: "Change an application's settings",
    flags: &[SPEC_FLAGS],
    unsimulated_flags: UNSIMULATED,
    run: set,
};

fn create(call: &Call, run: &mut Run) -> Outcome {
    let name = app_name(call)?;
    let new = Application::new(&name, with_flags(json!({"project": "default"}), call, run.world())?);
    validate(&new, run.world())?;
    let (action, outcome) = match run.world().argocd.app(&name) {
        None => (Action::Create(new.0), "created"),
        Some(old) if old.app.0.at("spec") == new.0.at("spec") => (Action::Refresh { app: name.clone() }, "unchanged"),
        Some(_) if call.is_on("upsert") => (Action::Replace(new.0), "updated"),
        Some(_) => {
            let refusal = "existing application spec is different, use upsert flag to force update";
            return Err(invalid_argument(refusal, run.world()));
        }
    };
    act(run, action)?;
    Ok(Output::printing(format!("application '{name}' {outcome}")).into())
}

fn set(call: &Call, run: &mut Run) -> Outcome {
    let old = app(&app_name(call)?, run.world())?.app.0.clone();
    let spec = with_flags(old.at("spec").clone(), call, run.world())?;
    let new = Application(run.world().cluster.get(old.key()).unwrap_or(&old).edited(|json| json.put("spec", spec)));
    validate(&new, run.world())?;
    act(run, Action::Replace(new.0))?;
    Ok(Output::default().into())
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
    if let Some(limit) = call.number("sync-retry-limit")? {
        spec.put(
            "syncPolicy.retry",
            json!({"limit": limit, "backoff": {"duration": "5s", "factor": 2, "maxDuration": "3m0s"}}),
        );
    }
    Ok(spec)
}

/// The API renders the manifests once before it accepts a spec.
fn validate(app: &Application, world: &World) -> Result<(), Output> {
    let errors = crate::argocd::spec_errors(app, &world.cluster).join(";InvalidSpecError: ");
    if !errors.is_empty() {
        let problem = format!("application spec for {} is invalid: InvalidSpecError: {errors}", app.name());
        return Err(invalid_argument(&problem, world));
    }
    let reference = app.target_revision();
    let files = world.git.resolve(reference).and_then(|revision| world.git.files(&revision));
    let rendered = files
        .ok_or_else(|| RenderError::NoRevision(reference.to_owned()))
        .and_then(|files| render(files, app, world.cluster.kinds()));
    rendered.map(drop).map_err(|error| {
        let problem = format!("InvalidSpecError: Unable to generate manifests in {}: {error}", app.path());
        invalid_argument(&format!("application spec for {} is invalid: {problem}", app.name()), world)
    })
}

fn invalid_argument(problem: &str, world: &World) -> Output {
    fatal(API_ERROR, format!("rpc error: code = InvalidArgument desc = {problem}"), world)
}
