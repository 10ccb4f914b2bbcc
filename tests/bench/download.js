// What a first visit fetches.
import { gzipSync } from "node:zlib";
import { editor } from "../browser/support.js";
import { aside, atMost, sum } from "./figures.js";
import { withPage } from "./trace.js";

/** The gzipped kB of every file that a fresh browser has asked for by the time that `locate` finds something. */
const weigh = (route, locate) =>
  withPage(async (page) => {
    const addresses = new Set();
    page.on("request", (request) => request.url().startsWith("http") && addresses.add(request.url()));
    await page.goto(route);
    await locate(page).first().waitFor();
    const sizeOf = async (address) => gzipSync(await (await fetch(address)).arrayBuffer()).length / 1000;
    return sum(await Promise.all([...addresses].map(sizeOf)));
  });

async function download() {
  const card = (page) => page.locator(".card");
  const figure = (page) => page.locator(".figure .prediction");
  return [
    aside("until the home page plays a sync", await weigh("", card), "kB"),
    atMost("until the playground has its editor", await weigh("#/playground/shop", editor), 1100, "kB"),
    atMost("until a lesson has its first figure", await weigh("#/lessons/hooks", figure), 1450, "kB"),
  ];
}

export const benchmarks = { download };
