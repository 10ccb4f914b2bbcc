import { button, editor, expect, paste, story, test, violations } from "./support.js";

const prompt = (page, index = 0) => page.locator(".terminal-prompt textarea").nth(index);
const screen = (page, index = 0) => page.locator(".terminal-screen").nth(index);

async function run(page, text, index = 0) {
  await prompt(page, index).fill(text);
  await prompt(page, index).press("Enter");
}

async function syncToEnd(page) {
  await run(page, "argocd app sync demo");
  await button(page, "Jump to the end").click();
  await expect(screen(page)).toContainText("successfully synced");
}

test.beforeEach(async ({ page }) => {
  await page.goto("#/playground/shop");
  await button(page, "Terminal").click();
});

test("one terminal watches while the other syncs, and Ctrl-C leaves the sync running", async ({ page }) => {
  await button(page, "Second terminal").click();
  await run(page, "kubectl -n demo get pods -w", 1);
  await run(page, "# pasted\nargocd app sync \\\n  demo\necho never");
  await expect(screen(page)).toContainText("job.batch/backup created");
  await expect(screen(page, 1)).toContainText(/backup-\w+ +1\/1 +Running/);
  await prompt(page).press("Control+c");
  await expect(screen(page).locator(".terminal-note")).toContainText("The sync goes on");
  await button(page, "Cluster").click();
  await button(page, "Jump to the end").click();
  await expect(story(page)).toContainText("The sync succeeded");
  await button(page, "Terminal").click();
  await expect(screen(page, 1)).toContainText(/smoke-test-\w+ +0\/1 +Completed/);
  await expect(screen(page)).not.toContainText("never");
  expect(await violations(page)).toEqual([]);
});

test("the prompt completes and recalls, and notes stand apart from errors", async ({ page }) => {
  await run(page, "kubectl get pdos");
  await expect(page.locator(".terminal-error")).toContainText('doesn\'t have a resource type "pdos"');
  await expect(page.locator(".terminal-note").last()).toContainText("Did you mean pods?");
  await page.keyboard.type("argocd app hi");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  await expect(prompt(page)).toHaveValue("argocd app history demo ");
  await page.keyboard.press("ArrowUp");
  await expect(prompt(page)).toHaveValue("kubectl get pdos");
  await prompt(page).fill("");
  await page.keyboard.press("Tab");
  await expect(prompt(page)).not.toBeFocused();
  await run(page, "argocd app get demo -o json | jq -r .status.health.status");
  await expect(page.locator(".terminal-out").last()).toHaveText("Missing");
});

test("the clock runs on to a timeout", async ({ page }) => {
  await syncToEnd(page);
  await run(page, "argocd app wait demo --degraded --timeout 2 || echo gave up");
  await expect(page.locator(".terminal-error")).toContainText("timed out (2s)");
  await expect(page.locator(".terminal-out").last()).toHaveText("gave up");
});

test("kubectl edit keeps a refused edit, and a saved one is drift", async ({ page }) => {
  await syncToEnd(page);
  await run(page, "kubectl edit configmap pages -n demo");
  const dialog = page.getByRole("dialog", { name: "kubectl edit" });
  const replace = async (text) => {
    await editor(dialog).click();
    await page.keyboard.press("ControlOrMeta+a");
    await paste(dialog, text);
    await button(dialog, "Save").click();
  };
  await replace("data: [");
  await expect(dialog.getByRole("alert")).toContainText("error parsing");
  await replace("{apiVersion: v1, kind: ConfigMap, metadata: {name: pages, namespace: demo}, data: {by: hand}}");
  await expect(screen(page)).toContainText("configmap/pages edited");
  await expect(page.locator(".status-bar")).toContainText("OutOfSync");
});

test("git changes the files in the editor, and a deletion asks first", async ({ page }) => {
  await syncToEnd(page);
  await run(page, "echo '# a remark' >> backup.yaml; git commit -am Remark; git push");
  await expect(editor(page)).toContainText("# a remark");
  await run(page, "git revert HEAD && git push");
  await expect(editor(page)).not.toContainText("# a remark");
  await run(page, "argocd app delete demo");
  await expect(page.locator(".terminal-question")).toContainText("Are you sure");
  await run(page, "y");
  await expect(screen(page)).toContainText("application 'demo' deleted");
});
