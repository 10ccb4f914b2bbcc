// The workloads: services of five objects each, spread over five waves, with a PreSync and a PostSync hook.
const WAVES = 5;

const head = (version, kind, name, annotation) => `apiVersion: ${version}
kind: ${kind}
metadata:
  name: ${name}
  labels:
    app.kubernetes.io/name: ${name}
    app.kubernetes.io/part-of: shop
  annotations:
    argocd.argoproj.io/${annotation}
`;

function service(index) {
  const name = `service-${index}`;
  const start = (version, kind) => head(version, kind, name, `sync-wave: "${index % WAVES}"`);
  return [
    start("v1", "ServiceAccount"),
    `${start("v1", "Secret")}stringData:
  token: not-a-secret-${index}
`,
    `${start("v1", "ConfigMap")}data:
  LOG_LEVEL: info
  settings.ini: |
    [server]
    port = 8080
    threads = 4
`,
    `${start("v1", "Service")}spec:
  selector:
    app: ${name}
  ports:
    - name: http
      port: 80
      targetPort: 8080
`,
    `${start("apps/v1", "Deployment")}spec:
  replicas: 2
  selector:
    matchLabels:
      app: ${name}
  template:
    metadata:
      labels:
        app: ${name}
    spec:
      serviceAccountName: ${name}
      containers:
        - name: main
          image: registry.example.com/shop/${name}:1.4.2
          args: ["--port", "8080"]
          ports:
            - containerPort: 8080
          envFrom:
            - configMapRef:
                name: ${name}
            - secretRef:
                name: ${name}
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
          readinessProbe:
            httpGet:
              path: /ready
              port: 8080
`,
  ];
}

const hook = (name, phase, script) => `${head("batch/v1", "Job", name, `hook: ${phase}`)}spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: busybox:1.36
          command: [sh, -c, "${script}"]
`;

export function manifests(count) {
  const services = Array.from({ length: Math.ceil(count / 5) }, (_, index) => service(index)).flat();
  const hooks = [hook("migrate", "PreSync", "sleep 3"), hook("smoke-test", "PostSync", "sleep 2")];
  return [...hooks, ...services].slice(0, count).join("---\n");
}

/** How many objects it takes to fill that many bytes. */
export function countFor(bytes) {
  let count = 1000;
  while (manifests(count).length < bytes) count += 100;
  return count;
}

/** A scenario in which one application heals drift every minute, and another retries a failing hook for ever. */
export function unrest(minutes) {
  const create = (name, flags) => ({
    run:
      `argocd app create ${name} --repo https://git.example.com/demo.git --path ${name} --dest-namespace ${name} ` +
      `--dest-server https://kubernetes.default.svc --sync-option CreateNamespace=true --sync-policy automated ${flags}`,
  });
  const drift = (minute) => ({ run: `kubectl -n healing scale deployment service-0 --replicas ${3 + (minute % 2)}` });
  const steps = [
    { commit: { "healing/app.yaml": manifests(60), "failing/app.yaml": hook("migrate", "PreSync", "exit 1") } },
    create("healing", "--self-heal"),
    create("failing", "--sync-retry-limit -1 --sync-retry-backoff-max-duration 30s"),
  ];
  // A `wait` step would keep a snapshot of its own for the output.
  for (let minute = 0; minute < minutes; minute++) steps.push({ run: "sleep 60" }, drift(minute));
  return JSON.stringify({ steps: [...steps, { wait: 0 }] });
}

/** PreSync hooks, each in a wave of its own. */
export function hooksInWaves(count) {
  const inWave = (wave) => hook(`step-${wave}`, `PreSync\n    argocd.argoproj.io/sync-wave: "${wave}"`, "sleep 3");
  return { "hooks.yaml": Array.from({ length: count }, (_, wave) => inWave(wave)).join("---\n") };
}

const application = (name, path, wave) => `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: ${name}
  namespace: argocd
  annotations:
    argocd.argoproj.io/sync-wave: "${wave}"
spec:
  project: default
  source:
    repoURL: https://git.example.com/demo.git
    path: ${path}
  destination:
    server: https://kubernetes.default.svc
    namespace: ${name}
  syncPolicy:
    automated: {}
    syncOptions: [CreateNamespace=true]
`;

/** The files of an app of apps. Each child deploys one service, and the children are spread over that many waves. */
export function appOfApps(count, waves) {
  const files = { "root.yaml": application("root", "apps", 0) };
  for (let index = 0; index < count; index++) {
    const name = `service-${index}`;
    files[`apps/${name}.yaml`] = application(name, `services/${name}`, index % waves);
    files[`services/${name}/all.yaml`] = service(index).join("---\n");
  }
  return files;
}

/** An OpenAPI schema in which every object has four fields, and every other level is a list. */
function schema(depth, path) {
  const description = `description: Configures ${path}. If it is left out, the operator chooses a value that suits the cluster.`;
  if (depth === 0) return [description, "type: string"];
  const indented = (lines) => lines.map((line) => `  ${line}`);
  const fields = ["selector", "template", "storage", "security"].flatMap((name) => [
    `${name}:`,
    ...indented(schema(depth - 1, `${path}.${name}`)),
  ]);
  const object = ["type: object", "properties:", ...indented(fields)];
  return [description, ...(depth % 2 === 0 ? ["type: array", "items:", ...indented(object)] : object)];
}

/** CRDs of two versions and about 700 kB each, which is too large for a client-side apply, spread over that many waves. */
export function largeDefinitions(count, waves) {
  const version = (name, index) => `    - name: ${name}
      served: true
      storage: ${name === "v1"}
      schema:
        openAPIV3Schema:
${schema(5, `engine${index}`)
  .map((line) => `          ${line}\n`)
  .join("")}`;
  const definition = (index) => `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: engine${index}s.example.com
  annotations:
    argocd.argoproj.io/sync-wave: "${index % waves}"
    argocd.argoproj.io/sync-options: ServerSideApply=true
spec:
  group: example.com
  scope: Namespaced
  names:
    kind: Engine${index}
    plural: engine${index}s
  versions:
${version("v1beta1", index)}${version("v1", index)}`;
  return Object.fromEntries(Array.from({ length: count }, (_, index) => [`engine${index}.yaml`, definition(index)]));
}
