// Failed downloads log errors, so this file does without the fixture that forbids them.
import { test } from "@playwright/test";
import { readFileSync } from "node:fs";
import { button, card, editor, expect, replaceText, story, syncToEnd } from "./support.js";

const PARTS = "**/part-*.wasm";
const SET = readFileSync("tests/browser/fleet.yaml", "utf8");

async function writeSet(page) {
  await page.goto("#/playground/no-waves");
  await replaceText(page, SET);
  await expect(card(page, "ApplicationSet", "fleet")).toBeVisible();
  // An edit fetches the diagnostics, and these tests are about the download that a sync needs.
  await page.evaluate(() => window.wavepoolParts.load("lint"));
}

async function expectSetToGenerate(page) {
  await syncToEnd(page);
  await card(page, "ApplicationSet", "fleet").click();
  await button(page, "Live YAML").click();
  await expect(page.locator(".inspector")).toContainText("All applications have been generated successfully");
}

test("the release build is split, and a sync still runs once every part is loaded", async ({ page }) => {
  await page.goto("#/playground/shop");
  await expect(story(page)).toBeVisible();
  const list = await page.locator("script[data-wasm]").getAttribute("data-parts");
  expect(list, "the build's warning says why it is not split").toContain("sets=");
  for (const [, name] of list.matchAll(/(\S+)=/g)) await page.evaluate((name) => window.wavepoolParts.load(name), name);
  await syncToEnd(page);
  await expect(story(page)).toContainText("The sync succeeded");
});

test("a call into a part that is not loaded fetches it and goes on", async ({ page }) => {
  await writeSet(page);
  const fetched = page.waitForRequest(PARTS);
  await expectSetToGenerate(page);
  await fetched;
});

test("a download that fails in the middle of a call says why, and can be tried again", async ({ page }) => {
  const failures = [(route) => route.abort(), (route) => route.fulfill({ status: 503 }), (route) => route.fulfill({ body: "<html>" })];
  const causes = [];
  page.on("dialog", (dialog) => causes.push(dialog.message().split("Cause: ")[1]) && dialog.accept());
  await writeSet(page);
  await page.route(PARTS, (route) => (failures.shift() ?? (() => route.continue()))(route));
  await expectSetToGenerate(page);
  expect(causes).toEqual(["the network did not answer.", "the server answered 503.", "the file is damaged."]);
});

test("giving up on a download keeps the files", async ({ page }) => {
  page.on("dialog", (dialog) => dialog.dismiss());
  await writeSet(page);
  await page.route(PARTS, (route) => route.abort());
  await page.locator(".sync-button").click();
  await expect(page.getByRole("dialog", { name: "Part of Wavepool could not be loaded" })).toBeVisible();
  await expect(page.getByLabel("Your files")).toHaveValue(/name: fleet/);

  await page.unroute(PARTS);
  await button(page, "Reload").click();
  await expect(editor(page)).toContainText("name: fleet");
  await expectSetToGenerate(page);
});

test("a page whose part cannot be fetched says so, and the rest of the site goes on", async ({ page }) => {
  await page.route(PARTS, (route) => route.abort());
  await page.goto("#/challenges");
  await expect(page.locator(".empty")).toContainText("could not be loaded: the network did not answer");
  await page.goto("#/playground/shop");
  await syncToEnd(page);
  await expect(story(page)).toContainText("The sync succeeded");

  await page.goto("#/challenges");
  await expect(button(page, "Try again")).toBeVisible();
  await page.unroute(PARTS);
  await button(page, "Try again").click();
  await expect(page.locator(".challenges a").first()).toBeVisible();
});
