import { button, expect, goToLine, syncToEnd, test, violations } from "./support.js";

test("the inbox fills as the run plays, and tells of a slip in a trigger", async ({ page }) => {
  const letters = page.locator(".inbox .letter");
  await page.goto("#/playground/notifications");
  await expect(page.locator(".inbox")).toContainText("Nothing is ever sent");
  await syncToEnd(page);
  await expect(letters).toHaveText([/releases.*demo now runs nginx:1\.27\./]);

  await goToLine(page, "web.yaml", "image:");
  for (let left = "1.27".length; left > 0; left--) await page.keyboard.press("Backspace");
  await page.keyboard.type("missing");
  await syncToEnd(page);
  await expect(letters).toHaveText([/on-call.*demo is Degraded/, /releases/]);
  expect(await violations(page)).toEqual([]);
  await button(page, "Go to the start").click();
  await expect(letters).toHaveCount(1);
  await button(page, "Jump to the end").click();

  await goToLine(page, "notifications.yaml", "== 'Degraded'");
  await page.keyboard.type(" and");
  await expect(page.getByText(/notifications.yaml:19.*no application gets any notification/)).toBeVisible();
  await syncToEnd(page);
  await expect(letters.first()).toContainText("trigger.trouble, line 1: in when, unexpected token EOF");
});
