// Opens the site in Chromium, and reads the main thread's work from a trace.
import { spawn } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { sum } from "./figures.js";

const PORT = process.env.TEST_PORT ?? 8137;
const baseURL = `http://127.0.0.1:${PORT}/some/sub-path/`;

/** Runs in the page. A span lasts from an input until the frame that follows it has been painted. */
function markSpans() {
  const painted = () =>
    new Promise((resolve) => requestAnimationFrame(() => scheduler.postTask(resolve, { priority: "user-blocking" })));
  for (const type of ["keydown", "click", "paste"]) {
    const mark = () => {
      performance.mark("input");
      painted().then(() => performance.mark("painted"));
    };
    addEventListener(type, mark, true);
  }
}

export async function withPage(use) {
  const server = spawn(process.execPath, ["tests/browser/serve.js", PORT], { stdio: "inherit" });
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM || undefined,
    args: ["--disable-background-networking"],
  });
  try {
    for (let tries = 0; tries < 50 && !(await fetch(baseURL).catch(() => false)); tries++) await sleep(100);
    const page = await browser.newPage({ baseURL, serviceWorkers: "block", viewport: { width: 1440, height: 900 } });
    await page.addInitScript(markSpans);
    return await use(page);
  } finally {
    await browser.close();
    server.kill();
  }
}

/** The main thread's tasks during `act`, and its work in each span. `time` and `cpu` are in milliseconds. */
export async function trace(page, act) {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline", "blink.user_timing"] });
  await page.evaluate(() => void performance.mark("traced"));
  await act();
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const main = traceEvents.find(({ name }) => name === "traced");
  const events = traceEvents.filter(({ pid, tid }) => pid === main.pid && tid === main.tid).sort((a, b) => a.ts - b.ts);
  const named = (wanted) => events.filter(({ name }) => name === wanted);
  const tasks = named("RunTask").map(({ ts, dur = 0, tdur = 0 }) => ({
    start: ts,
    end: ts + dur,
    time: dur / 1000,
    cpu: tdur / 1000,
  }));
  const paints = named("painted");
  const spans = named("input").map((input, index) => {
    const within = tasks.filter(({ start, end }) => end >= input.ts && start <= (paints[index]?.ts ?? Infinity));
    return { time: sum(within.map(({ time }) => time)), cpu: sum(within.map(({ cpu }) => cpu)) };
  });
  return { tasks, spans };
}
