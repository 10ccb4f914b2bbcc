import { gzipSync } from "node:zlib";
import { expect, story, syncToEnd, test } from "./support.js";

const BUDGET_KB = 1000;

test(`a first visit fetches at most ${BUDGET_KB} kB gzip, from the home page to the end of a sync`, async ({ page, context }) => {
  const fetched = new Set();
  context.on("request", (request) => /^http/.test(request.url()) && fetched.add(request.url()));
  await page.goto("");
  await expect(story(page)).toContainText("PreSync is waiting");
  await page.getByRole("link", { name: "Open the playground" }).click();
  await syncToEnd(page);
  await expect(story(page)).toContainText("The sync succeeded");

  const sizeOf = async (address) => gzipSync(await (await page.request.get(address)).body()).length / 1000;
  const sizes = await Promise.all([...fetched].map(async (address) => [await sizeOf(address), address.split("/").pop() || "index.html"]));
  const total = sizes.reduce((sum, [size]) => sum + size, 0);
  for (const [size, name] of [...sizes.sort(([one], [other]) => other - one), [total, "in all"]]) {
    console.log(`${size.toFixed(1).padStart(7)} kB  ${name}`);
  }
  expect(total, "docs/size.md says how to move code out of a first visit").toBeLessThanOrEqual(BUDGET_KB);
});
