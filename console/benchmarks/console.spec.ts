/** The first page's size, and paging in a real browser through MEMORIES memories that were added through the API. */

import type { Page } from "@playwright/test";
import { type Client, expect, test } from "../tests/fixtures.ts";

const MEMORIES = Number(process.env.MEMORIES ?? 100_000);
const BATCH = 100;
const PAGE_SIZE = 50;

async function load(key: Client) {
  let last = "";
  for (let start = 0; start < MEMORIES; start += BATCH) {
    const memories = Array.from({ length: BATCH }, (_, at) => ({ content: `Order ${start + at} shipped` }));
    last = (await key.ok("POST", "/v1/memories/batch", { memories })).data.at(-1).job_id;
  }
  const isDone = async () => (await key.ok("GET", `/v1/ingest/${last}`)).terminal;
  await expect.poll(isDone, { timeout: 0 }).toBe(true);
  await expect
    .poll(async () => (await key.ok("GET", "/v1/memories?offset=0&limit=1")).total, { timeout: 0 })
    .toBe(MEMORIES);
}

/** For each turn, the milliseconds from the click until the new rows are laid out, and how many rows they were. */
function turn(page: Page, pages: number) {
  return page.evaluate(async (pages) => {
    const list = document.querySelector(".stubs") as HTMLElement;
    const times = [];
    let rows = 0;
    for (let turned = 0; turned < pages; turned++) {
      const start = performance.now();
      await new Promise((resolve) => {
        const watcher = new MutationObserver(() => resolve(watcher.disconnect()));
        watcher.observe(list, { childList: true });
        document.querySelector<HTMLElement>(".pager button:last-child")?.click();
      });
      list.getBoundingClientRect();
      times.push(performance.now() - start);
      rows += list.children.length;
    }
    return { times, rows };
  }, pages);
}

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;

test("the console's size and paging", async ({ page, workspace, context }) => {
  test.setTimeout(0);
  await load(workspace.key);
  await workspace.open("/");
  await expect(page.locator(".stubs > li")).toHaveCount(PAGE_SIZE);
  const bytes = await page.evaluate(async () => {
    await document.fonts.ready;
    const loads = [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")];
    return (loads as PerformanceResourceTiming[]).reduce((sum, each) => sum + each.transferSize, 0);
  });
  console.log(`First page, with its fonts and API answers: ${(bytes / 1000).toFixed(0)} KB over the wire`);

  const devtools = await context.newCDPSession(page);
  const turns = MEMORIES / PAGE_SIZE - 1;
  const tenths = [];
  let seen = PAGE_SIZE;
  for (let tenth = 0; tenth < 10; tenth++) {
    const { times, rows } = await turn(page, Math.floor(((tenth + 1) * turns) / 10) - Math.floor((tenth * turns) / 10));
    await devtools.send("HeapProfiler.collectGarbage");
    const heap = (await devtools.send("Runtime.getHeapUsage")).usedSize / 1e6;
    seen += rows;
    tenths.push(median(times));
    console.log(
      `${String(seen).padStart(7)} seen: median turn ${median(times).toFixed(1)} ms, heap ${heap.toFixed(1)} MB`,
    );
  }
  console.log(`Last tenth over first tenth: ${((tenths[9] ?? 0) / (tenths[0] ?? 1)).toFixed(2)}`);
  expect(seen).toBe(MEMORIES);
});
