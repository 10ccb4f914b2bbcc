import { button, card, expect, goToLine, story, syncToEnd, test, violations } from "./support.js";

test("a canary aborts by itself, leaves the app Synced and Degraded, and a revert mends it", async ({ page }) => {
  const statuses = page.locator(".status-bar dd");
  const lanes = page.locator(".lanes li");
  const slider = page.getByRole("slider", { name: "What Prometheus answers for errors" });
  await page.goto("#/playground/canary");
  await syncToEnd(page);
  await slider.fill("0.01");

  await goToLine(page, "canary.yaml", "image: shop");
  for (let left = "1.0".length; left > 0; left--) await page.keyboard.press("Backspace");
  await page.keyboard.type("2.0");
  await syncToEnd(page);
  await expect(page.locator(".rollout-steps [aria-current]")).toHaveText("Pause until promoted");
  await expect(lanes).toHaveText([/web:1\.0 stable50%/, /web:2\.0 new50%/]);
  await expect(statuses).toHaveText(["Suspended", "Synced", "Succeeded"]);
  expect(await violations(page)).toEqual([]);

  await slider.fill("0.12");
  await button(page, "Jump to the end").click();
  await expect(statuses).toHaveText(["Degraded", "Synced", "Succeeded"]);
  await expect(story(page)).toContainText("the metric errors failed at 0.12");
  await expect(lanes).toHaveText([/web:1\.0 stable100%/, /web:2\.0 aborted0%/]);
  await button(page, "Inbox").click();
  await expect(page.locator(".inbox .letter")).toHaveText([/on-call.*demo is Degraded/]);

  await button(page, "Git").click();
  await button(page, "Revert this commit").click();
  await syncToEnd(page);
  await expect(statuses).toHaveText(["Healthy", "Synced", "Succeeded"]);
  await card(page, "Rollout", "web").click();
  await expect(lanes).toHaveText([/web:1\.0 stable100%/]);
});

test("a promotion moves a blue-green Rollout's traffic, and lets the sync end", async ({ page }) => {
  const lanes = page.locator(".lanes li");
  await page.goto("#/playground/blue-green");
  await syncToEnd(page);
  await goToLine(page, "blue-green.yaml", "image: shop");
  await page.keyboard.type(".1");
  await syncToEnd(page);
  await expect(lanes).toHaveText([/Service web100%/, /Service preview0%/]);
  await button(page, "Promote").click();
  await button(page, "Jump to the end").click();
  await expect(lanes).toHaveText([/web:1\.0\.1 stable.*100%/]);
  await expect(page.locator(".status-bar dd")).toHaveText(["Healthy", "Synced", "Succeeded"]);
});
