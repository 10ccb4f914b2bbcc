import { gzipSync } from "node:zlib";
import { editor, expect, story, syncToEnd, test } from "./support.js";

const BUDGET_KB = 700;
const WITH_THE_REST_KB = 950;

async function weigh(page, title, addresses) {
  const sizeOf = async (address) => gzipSync(await (await page.request.get(address)).body()).length / 1000;
  const sizes = await Promise.all([...addresses].map(async (address) => [await sizeOf(address), address.split("/").pop() || "index.html"]));
  const total = sizes.reduce((sum, [size]) => sum + size, 0);
  for (const [size, name] of [...sizes.sort(([one], [other]) => other - one), [total, title]]) {
    console.log(`${size.toFixed(1).padStart(7)} kB  ${name}`);
  }
  return total;
}

test(`a first visit runs a sync, on the home page and in the playground, on ${BUDGET_KB} kB gzip`, async ({ page, context }) => {
  const [needed, later] = [new Set(), new Set()];
  let release;
  const released = new Promise((resolve) => (release = resolve));
  // What loads on demand is held back until both syncs have run, which shows that they do not need it.
  await context.route(/^http/, async (route) => {
    const address = route.request().url();
    const isOnDemand = /\/(part-|editor\.js)/.test(address);
    (isOnDemand ? later : needed).add(address);
    if (isOnDemand) await released;
    await route.continue();
  });
  await page.goto("");
  await expect(story(page)).toContainText("PreSync is waiting");
  expect([...later]).toEqual([]);
  await page.getByRole("link", { name: "Open the playground" }).click();
  await syncToEnd(page);
  await expect(story(page)).toContainText("The sync succeeded");
  release();
  await expect(editor(page)).toBeVisible();
  await expect(page.locator(".tree")).toBeVisible();

  const [first, rest] = [await weigh(page, "before a sync can run", needed), await weigh(page, "for the rest of the playground", later)];
  expect(first, "docs/size.md says how to move code out of a first visit").toBeLessThanOrEqual(BUDGET_KB);
  expect(first + rest).toBeLessThanOrEqual(WITH_THE_REST_KB);
});
