import { readFile } from "node:fs/promises";
import { button, expect, submit, test } from "./fixtures.ts";

test("a memory is added, edited, forgotten, restored and erased, and is always shown as text", async ({
  page,
  workspace,
}) => {
  const markup = '<b>Soup</b> wants <img src="salt.png"> &amp; 胡椒';
  await workspace.open("/memories");
  await expect(page.getByText("No memories yet")).toBeVisible();
  await submit(page, "Add memory", { Text: markup, Scope: "<i>kitchen</i>" }, "Add");
  await page.getByRole("link", { name: markup }).click();
  const drawer = page.getByRole("dialog", { name: "Memory", exact: true });
  await expect(drawer.getByRole("region", { name: "Text" })).toHaveText(markup);
  await expect(drawer).toContainText(workspace.email);
  await expect(page.locator('b, img[src="salt.png"], bdi i')).toHaveCount(0);

  const edit = await submit(drawer, "Edit", { Text: "Soup wants pepper", Metadata: "{oops" }, "Save");
  await expect(edit.getByRole("alert")).toContainText("not valid JSON");
  await edit.getByLabel("Metadata").fill('{"order": 9007199254740993}');
  await button(edit, "Save").click();
  await expect(drawer.getByRole("region", { name: "Text" })).toHaveText("Soup wants pepper");
  await expect(drawer.getByRole("list", { name: "Versions" }).locator(".diff").first()).toHaveText(markup);
  await expect(drawer).toContainText('"order": 9007199254740993');

  await submit(drawer, "Forget", { Reason: "Out of date" }, "Forget");
  await expect(drawer).toContainText("Reason: Out of date");
  expect(await workspace.key.found("soup")).toEqual([]);
  await button(drawer, "Close").click();
  await button(page, "Forgotten").click();
  await page.getByRole("link", { name: "Soup wants pepper" }).click();
  await submit(drawer, "Restore", {}, "Restore");
  await expect(button(drawer, "Edit")).toBeVisible();
  expect(await workspace.key.found("soup")).toEqual(["Soup wants pepper"]);

  await submit(drawer, "Erase", {}, "Erase for good");
  await expect(drawer).toContainText("No such memory");
  await expect(page.getByText("Soup wants")).toHaveCount(0);
  await expect(drawer.getByRole("list", { name: "Receipts" }).getByRole("link")).toHaveCount(5);
});

test("memories are paged, filtered, exported, and erased by scope", async ({ page, workspace }) => {
  const memories = Array.from({ length: 55 }, (_, at) => ({ content: `Note n${at}`, scope: at < 2 ? "ada" : "grace" }));
  await workspace.key.ok("POST", "/v1/memories/batch", { memories });
  await expect.poll(async () => (await workspace.key.ok("GET", "/v1/memories?limit=100")).data.length).toBe(55);
  await workspace.open("/memories");
  const rows = page.getByRole("list", { name: "Memories" }).getByRole("link");
  await expect(rows).toHaveCount(50);
  await button(page, "Next").click();
  await expect(rows).toHaveCount(5);

  await page.getByLabel("Words").fill("n7 OR n8");
  await page.keyboard.press("Enter");
  await expect(rows).toHaveText(["Note n8", "Note n7"]);
  await page.goBack();
  await expect(rows).toHaveCount(5);
  await expect(page.getByLabel("Words")).toBeEmpty();

  const download = page.waitForEvent("download");
  await submit(page, "Export", {}, "Download");
  const exported = JSON.parse(await readFile(await (await download).path(), "utf8"));
  expect(exported.format).toBe("agentics-memories/1");
  expect(exported.data).toMatchObject(memories);

  await page.getByLabel("Scope").fill("ada");
  await button(page, "Filter").click();
  await expect(rows).toHaveCount(2);
  const erasure = await submit(page, "Erase a scope", {}, "Count and erase");
  await button(page, "Erase 2 memories").click();
  await button(erasure, "Approve and continue").click();
  await expect(erasure).toContainText("Erased 2 memories");
  await button(erasure, "Done").click();
  await expect(page.getByText("No memory matches")).toBeVisible();
});

test("a search shows each score's signals and the context pack", async ({ page, workspace }) => {
  const id = await workspace.key.remember("Bicycle tyres need air every month");
  await workspace.key.remember("Soup wants salt");
  await workspace.open("/search?q=tyres");
  const [{ score, why }] = (await workspace.key.ok("POST", "/v1/memories/search", { query: "tyres" })).hits;
  const best = page.locator(".hits > li").first();
  await expect(best).toContainText("Bicycle tyres");
  await expect(best.locator(".score strong")).toHaveText(score.toFixed(2));
  await expect(best).toContainText(`Keywords ${why.signals.keywords.toFixed(2)}`);
  await expect(best.locator(".bar span")).toHaveCount(Object.keys(why.signals).length);
  const { context_text } = await workspace.key.ok("POST", "/v1/recall/context", { query: "tyres", max_items: 10 });
  expect(context_text).toContain(id);
  await expect(page.getByRole("region", { name: "Context pack" }).locator("pre")).toHaveText(context_text);
});

test("files, pasted text and pages are imported, and a failed job is retried", async ({ page, workspace, site }) => {
  const url = await site((_, response) =>
    response.setHeader("content-type", "text/plain").end("The ferry leaves at nine"),
  );
  await workspace.open("/import");
  const jobs = page.getByRole("list", { name: "Jobs" });
  // Large enough to go as an upload, with little text to embed.
  const large = `<html><body><p>The museum opens at ten</p><!-- ${"x".repeat(3_100_000)} --></body></html>`;
  await page.getByLabel("Drop files here").setInputFiles([
    { name: "photo.png", mimeType: "image/png", buffer: Buffer.from("89504e470d0a1a0a0000", "hex") },
    { name: "museum.html", mimeType: "text/html", buffer: Buffer.from(large) },
  ]);
  await expect(page.getByRole("alert")).toContainText("photo.png");
  const dataTransfer = await page.evaluateHandle(() => {
    const dragged = new DataTransfer();
    dragged.items.add(new File(["The café shuts at five"], "café.md"));
    return dragged;
  });
  await page.getByText("Drop files here").dispatchEvent("drop", { dataTransfer });
  await expect(jobs).toContainText("The café shuts");

  await button(page, "URL").click();
  await page.getByLabel("Address").fill(url);
  await button(page, "Import page").click();
  await expect(jobs.getByText("Searchable")).toHaveCount(3);

  await button(page, "Paste").click();
  await page.getByLabel("Text", { exact: true }).fill("FAIL-ONCE and then work");
  await button(page, "Import text").click();
  await expect(jobs).toContainText("Failed");
  await button(jobs, "Retry").click();
  await expect(jobs.getByText("Searchable")).toHaveCount(4);
  expect((await workspace.key.found("hours")).sort()).toEqual([
    "FAIL-ONCE and then work",
    "The café shuts at five",
    "The ferry leaves at nine",
    "The museum opens at ten",
  ]);
});
