import { button, card, expect, story, syncToEnd, test, violations } from "./support.js";

async function tabTo(page, locator) {
  for (let presses = 0; presses < 80; presses++) {
    if (await locator.evaluate((element) => element === document.activeElement)) return;
    if (await page.evaluate(() => document.activeElement.matches(".cm-content"))) await page.keyboard.press("Escape");
    await page.keyboard.press("Tab");
  }
  throw new Error("Tab never got there");
}

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing in the ${colorScheme} theme`, async ({ page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.goto("");
    await expect(story(page)).toBeVisible();
    expect(await violations(page)).toEqual([]);
    await page.goto("#/playground/failed-hook");
    await syncToEnd(page);
    expect(await violations(page)).toEqual([]);
    await card(page, "Job", "migrate").click();
    expect(await violations(page)).toEqual([]);
  });
}

test("the chosen theme survives a reload", async ({ page }) => {
  await page.goto("");
  await button(page, "Use the dark theme").click();
  await page.reload();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(10, 22, 29)");
});

test("a card can be moved and synced by keyboard alone", async ({ page }) => {
  await page.goto("#/playground/no-waves");
  await tabTo(page, card(page, "Deployment", "web"));
  await page.keyboard.press("Enter");
  await expect(page.locator(".inspector-head h2")).toBeFocused();
  await tabTo(page, button(page, "One wave later"));
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
  await expect(card(page, "Deployment", "web")).toBeFocused();
  await tabTo(page, button(page, "Sync"));
  await page.keyboard.press("Enter");
  await expect(story(page)).toContainText("Wave 0 is applied");
});

test("a phone shows one pane at a time and never scrolls sideways", async ({ page }) => {
  const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  await page.setViewportSize({ width: 360, height: 700 });
  await page.goto("#/playground/failed-hook");
  await syncToEnd(page);
  await expect(story(page)).toContainText("The sync failed in PreSync");
  expect(await overflow()).toBe(0);
  await story(page).getByRole("button", { name: /migrate.yaml/ }).click();
  await expect(page.locator(".cm-activeLine")).toContainText("args:");
  await expect(story(page)).toBeHidden();
  expect(await overflow()).toBe(0);
});

test("the Content-Security-Policy stops an inline script", async ({ browser, baseURL }) => {
  const page = await browser.newPage();
  await page.goto(baseURL);
  const hasRun = await page.evaluate(() => {
    document.body.append(Object.assign(document.createElement("script"), { textContent: "window.hasRun = true" }));
    return window.hasRun === true;
  });
  expect(hasRun).toBe(false);
  await page.close();
});
