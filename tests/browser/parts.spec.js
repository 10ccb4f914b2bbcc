// Failed downloads log errors, so this file does without the fixture that forbids them.
import { test } from "@playwright/test";
import { readFileSync } from "node:fs";
import { button, card, editor, expect, replaceText, story, syncToEnd } from "./support.js";

const PARTS = /\/(split|chunk)_\w+\.wasm$/;

test("the release build is split, and a part is fetched when it is first needed", async ({ page }) => {
  const fetched = [];
  page.on("request", (request) => PARTS.test(request.url()) && fetched.push(request.url().split("/").pop()));
  await page.goto("");
  await expect(story(page)).toContainText("PreSync is waiting");
  expect(fetched).toEqual([]);
  await page.goto("#/playground/shop");
  await syncToEnd(page);
  await expect(story(page)).toContainText("The sync succeeded");
  expect(fetched).not.toContain("split_terminal.wasm");
  await button(page, "Terminal").click();
  await expect(page.locator(".terminal")).toBeVisible();
  expect(fetched).toContain("split_terminal.wasm");
});

test("a sync needs no part, whatever the files hold", async ({ page }) => {
  await page.goto("#/playground/no-waves");
  await replaceText(page, readFileSync("tests/browser/fleet.yaml", "utf8"));
  await expect(card(page, "ApplicationSet", "fleet")).toBeVisible();
  await page.route(PARTS, (route) => route.abort());
  await syncToEnd(page);
  await expect(story(page)).toContainText("The sync succeeded");
  await page.unroute(PARTS);
  await card(page, "ApplicationSet", "fleet").click();
  await button(page, "Live YAML").click();
  await expect(page.locator(".inspector")).toContainText("All applications have been generated successfully");
});

test("a download that fails in any way can be tried again, and the files are kept", async ({ page }) => {
  await page.goto("#/playground/no-waves");
  await replaceText(page, "# mine");
  const failures = [
    (route) => route.abort(),
    (route) => route.fulfill({ status: 503 }),
    (route) => route.fulfill({ body: "<html>" }),
  ];
  await page.route("**/split_course.wasm", (route) => (failures.shift() ?? (() => route.continue()))(route));
  await page.goto("#/challenges");
  for (let tries = 0; tries < 3; tries++) await button(page, "Try again").click();
  await expect(page.locator(".challenges a").first()).toBeVisible();
  await page.goBack();
  await expect(editor(page)).toContainText("# mine");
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
