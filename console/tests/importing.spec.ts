/** What the Import page says became of each file. */

import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { button, expect, submit, test } from "./fixtures.ts";
import { checkEveryLook } from "./looks.ts";

const drop = (page: Page, files: Record<string, string | Buffer>) =>
  page
    .getByLabel("Drop files here")
    .setInputFiles(Object.entries(files).map(([name, data]) => ({ name, mimeType: "", buffer: Buffer.from(data) })));

const rowOf = (page: Page, list: string, hasText: string) =>
  page.getByRole("list", { name: list }).locator("> li").filter({ hasText });

const go = (page: Page, name: string) => page.getByRole("navigation").getByRole("link", { name }).click();

test("each outcome shows its file and scope, and lasts across pages", async ({ page, workspace }) => {
  const rules = [{ match: { scope: "adda" }, action: "deny" }];
  await workspace.owner.ok("PATCH", "/v1/workspace", { write_rules: rules });
  await workspace.open("/import");
  await page.getByLabel("Scope").fill("adda");
  let leave = () => {};
  const hasLeft = new Promise<void>((resolve) => {
    leave = resolve;
  });
  await page.route("**/v1/ingest", (route) => hasLeft.then(() => route.continue()));
  await drop(page, {
    "contacts.txt": "Write to ada@example.com",
    "photo.png": Buffer.from("89504e470d0a1a0a00", "hex"),
  });
  await go(page, "Memories");
  await expect(page.getByRole("heading", { name: "Memories" })).toBeVisible();
  leave();
  await expect(page.getByText("photo.png was not imported")).toBeVisible();
  await go(page, "Import");
  const contacts = rowOf(page, "Outcomes", "contacts.txt");
  await expect(contacts).toContainText("write rule");
  await expect(contacts).toContainText("adda");

  await page.getByLabel("Scope").fill("ada ");
  await expect(contacts).toContainText("Another try goes to");
  await button(contacts, "Try again").click();
  await expect(contacts).toContainText("Imported. Redacted: email addresses");
  const job = rowOf(page, "Jobs", "contacts.txt");
  await expect(job).toContainText(/Scope: ada.*Redacted: email addresses.*Searchable/);
  await checkEveryLook(page, "outcomes");
  const [memory] = (await workspace.key.ok("GET", "/v1/memories")).data;
  expect(memory.scope).toBe("ada");

  await workspace.key.ok("DELETE", `/v1/memories/${memory.id}`);
  await page.reload();
  await expect(job).toContainText("Forgotten");
  await expect(job).not.toContainText("Searchable");
  await expect(rowOf(page, "Outcomes", "photo.png")).toBeVisible();
  await button(page, "Dismiss photo.png").click();
  await expect(page.getByText("photo.png")).toHaveCount(0);
});

test("a file waits for its approval, and one of an unknown charset for its name", async ({ page, workspace }) => {
  await workspace.owner.ok("PATCH", "/v1/workspace", { write_rules: [{ match: { q: "visa" }, action: "ask" }] });
  await workspace.open("/import");
  await drop(page, { "visa.txt": "The visa is due", "staff.txt": Buffer.from("Ren\x82 M\x81ller", "latin1") });
  const staff = rowOf(page, "Outcomes", "staff.txt");
  await staff.getByLabel("Charset").fill("cp850");
  await checkEveryLook(page, "charset");
  await button(staff, "Try again").click();
  await expect(rowOf(page, "Jobs", "staff.txt")).toContainText("René Müller");
  await button(rowOf(page, "Outcomes", "visa.txt"), "Approve and continue").click();
  await expect(rowOf(page, "Jobs", "visa.txt")).toContainText("Searchable");
  await expect(page.getByRole("list", { name: "Outcomes" })).toHaveCount(0);
});

test("a dropped export never becomes one memory", async ({ page, workspace }) => {
  const { key } = workspace;
  const ada = await key.remember("Prefers aisle seats", { scope: "ada" });
  await key.remember("Prefers window seats", { scope: "grace" });
  await workspace.open("/memories");
  const download = page.waitForEvent("download");
  await submit(page, "Export", {}, "Download");
  const exported = await readFile(await (await download).path());
  await key.ok("DELETE", `/v1/memories/${ada}?mode=hard_delete`);

  await workspace.open("/import");
  await drop(page, { "memories.json": exported });
  await expect(rowOf(page, "Outcomes", "memories.json")).toContainText(/Imported 1 memory .*Stored already: 1/);
  const { data } = await key.ok("GET", "/v1/memories/export");
  expect(data).toMatchObject([
    { content: "Prefers window seats", scope: "grace" },
    { content: "Prefers aisle seats", scope: "ada" },
  ]);
});
