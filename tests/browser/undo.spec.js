import { button, card, editor, expect, goToLine, order, pickFiles, story, syncToEnd, test } from "./support.js";

const openFile = (page) => page.locator(".file-tabs [aria-pressed=true]");

test.beforeEach(({ page }) => page.goto("#/playground/shop"));

test("undo and redo go through a drag, typing and a deleted file in order, and show each file", async ({ page }) => {
  await editor(page).waitFor();
  const before = await order(page);
  await card(page, "Deployment", "web").dragTo(page.locator(".wave").first());
  await expect.poll(() => order(page)).not.toEqual(before);
  const moved = await order(page);
  await goToLine(page, "db.yaml", "apiVersion");
  await page.keyboard.type(" # typed");
  await button(page, "Delete this file").click();
  await expect(page.locator(".file-tabs")).not.toContainText(["db.yaml"]);
  await page.reload();
  await editor(page).waitFor();
  await page.keyboard.press("ControlOrMeta+z");
  await expect(openFile(page)).toHaveText("db.yaml");
  await expect(editor(page)).toContainText("# typed");
  await editor(page).click();
  while ((await editor(page).textContent()).includes(" #")) await page.keyboard.press("ControlOrMeta+z");
  await button(page, "Undo the last change").click();
  await expect(openFile(page)).toHaveText("web.yaml");
  await expect.poll(() => order(page)).toEqual(before);
  await button(page, "Redo").click();
  await expect.poll(() => order(page)).toEqual(moved);
});

test("Ctrl+Z in the dialog of kubectl edit leaves the files behind it alone", async ({ page }) => {
  await syncToEnd(page);
  await goToLine(page, "db.yaml", "apiVersion");
  await page.keyboard.type(" # typed");
  await button(page, "Terminal").click();
  await page.locator(".terminal-prompt textarea").fill("kubectl -n demo edit svc db");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog").locator(".cm-content")).toBeFocused();
  await page.keyboard.press("ControlOrMeta+z");
  await button(page, "Cancel").focus();
  await page.keyboard.press("ControlOrMeta+z");
  await button(page, "Cancel").click();
  await expect(editor(page)).toContainText("# typed");
});

test("acting at an earlier moment keeps the old run in the list beside the timeline", async ({ page }) => {
  await syncToEnd(page);
  await page.getByLabel("Time").fill("8000");
  await button(page, "Terminate").click();
  await button(page, "Jump to the end").click();
  await expect(story(page)).toContainText("terminated");
  await page.reload();
  await page.getByLabel("Part of the run").selectOption({ value: "run 0" });
  await expect(story(page)).toContainText("The sync succeeded");
});

test("a double click on Sync does not terminate it, and one on a stepper counts twice", async ({ page }) => {
  await card(page, "Deployment", "web").click();
  const wave = Number(await page.getByLabel("Wave", { exact: true }).inputValue());
  await button(page, "One wave later").dblclick({ delay: 60 });
  await expect(page.getByLabel("Wave", { exact: true })).toHaveValue(String(wave + 2));
  await page.locator(".sync-button").dblclick({ delay: 60 });
  await button(page, "Jump to the end").click();
  await expect(story(page)).toContainText("The sync succeeded");
});

test("the Wave field refuses 1.5, and says why", async ({ page }) => {
  await card(page, "Deployment", "web").click();
  const field = page.getByLabel("Wave", { exact: true });
  const before = await field.inputValue();
  await field.fill("1.5");
  await field.blur();
  await expect(page.locator(".placing [role=alert]")).toContainText("whole number");
  await expect(field).toHaveValue(before);
});

test("a key in a file with CRLF changes one line", async ({ page }) => {
  await button(page, "Import or download files").click();
  await pickFiles(page, [["a.yaml", "apiVersion: v1\r\nkind: ConfigMap\r\nmetadata:\r\n  name: a\r\n"]]);
  await expect(card(page, "ConfigMap", "a")).toBeVisible();
  await syncToEnd(page);
  await goToLine(page, "a.yaml", "name: a");
  await page.keyboard.type("bc");
  await expect(card(page, "ConfigMap", "abc")).toBeVisible();
  await button(page, "Terminal").click();
  await page.locator(".terminal-prompt textarea").fill("git commit -am Rename");
  await page.keyboard.press("Enter");
  await expect(page.locator(".terminal-screen")).toContainText("1 insertion(+), 1 deletion(-)");
});
