import { Buffer } from "node:buffer";
import { readFileSync } from "node:fs";
import { button, card, expect, story, syncToEnd, test, violations } from "./support.js";

const HOOK = `apiVersion: batch/v1
kind: Job
metadata:
  name: upgrade
  annotations:
    helm.sh/hook: pre-upgrade
spec:
  template:
    spec:
      restartPolicy: Never
      serviceAccountName: ci
      containers: [{name: main, image: busybox, command: ["true"]}]
`;
const ACCOUNT = "apiVersion: v1\nkind: ServiceAccount\nmetadata:\n  name: ci\n";

async function pick(page, files) {
  const picked = Object.entries(files).map(([name, text]) => ({
    name,
    mimeType: "text/plain",
    buffer: Buffer.from(text),
  }));
  await page.locator("input[aria-label='Pick files']").setInputFiles(picked);
}

test("imported files run on assumptions, whose switches outlast a reload and go into a link", async ({ page }) => {
  await page.goto("#/playground/shop");
  await button(page, "Import or download files").click();
  await pick(page, { "Chart.yaml": "name: web" });
  await expect(page.getByRole("dialog")).toContainText("helm template .");
  expect(await violations(page)).toEqual([]);
  await pick(page, { "hook.yaml": HOOK });
  await expect(card(page, "Job", "upgrade")).toBeVisible();
  await syncToEnd(page);
  await expect(story(page)).toContainText("The sync succeeded");
  const assumption = page.getByLabel("ServiceAccount demo/ci");
  await assumption.uncheck();
  await expect(story(page)).toContainText("which no file defines");
  await page.reload();
  await expect(assumption).not.toBeChecked();
  await syncToEnd(page);
  await button(page, "Share").click();
  await page.goto(await page.getByLabel("The link", { exact: true }).inputValue());
  await expect(page.getByText("Shared with you")).toBeVisible();
  await expect(story(page)).toContainText("which no file defines");
  await expect(assumption).not.toBeChecked();
});

test("Why names a deadlock, and the board can be saved", async ({ page }) => {
  await page.goto("#/playground/yours");
  await button(page, "Import or download files").click();
  await page.getByLabel("Manifests to import").fill(`${HOOK}---\n${ACCOUNT}`);
  await button(page, "Import the text").click();
  await syncToEnd(page);
  await button(page, "Why?").click();
  await expect(page.locator(".reasons")).toContainText(
    "Job upgrade waits for ServiceAccount ci, which waits for Job upgrade",
  );
  await expect(page.locator(".chain .place")).toHaveText(["pasted.yaml:11", "pasted.yaml:14", "pasted.yaml:6"]);
  await page.locator("summary", { hasText: "More" }).click();
  await page.getByRole("button", { name: "Export the board" }).click();
  const saved = page.waitForEvent("download");
  await button(page, "Download the SVG").click();
  expect(readFileSync(await (await saved).path(), "utf8")).toContain(">upgrade</text>");
});
