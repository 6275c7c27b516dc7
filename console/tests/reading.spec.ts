/** Reading, editing and erasing memories, searching them, and reading their receipts. */

import type { Browser, Page } from "@playwright/test";
import { button, expect, submit, test, type Workspace } from "./fixtures.ts";
import { checkEveryLook } from "./looks.ts";
import { PASSWORD } from "./server.ts";

const filler = (from: number, count: number) =>
  Array.from({ length: count }, (_, at) => `🌲 Plot ${from + at} holds ${(from + at) * 7} oaks and one elm.`).join(
    "\n",
  );

const drawerOf = (page: Page) => page.getByRole("dialog", { name: "Memory", exact: true });

/** Another person, in a browser of their own. */
async function joinAs(browser: Browser, { owner }: Workspace, role: string) {
  const { invite_token } = await owner.ok("POST", "/v1/members", { email: `${role}@example.com`, role });
  const page = await browser.newPage();
  await page.request.post(`${owner.url}/v1/session`, { data: { invite_token, password: PASSWORD } });
  return page;
}

test("erasing a scope trims it, counts all that goes first, and refuses an empty one", async ({ page, workspace }) => {
  const { key } = workspace;
  await key.remember("Prefers aisle seats", { scope: "ada" });
  await key.ok("DELETE", `/v1/memories/${await key.remember("Lives in Oslo", { scope: "ada" })}`);
  await key.remember("Prefers window seats", { scope: "grace" });
  await workspace.open("/memories");
  await expect(page.getByText("2 memories, newest first")).toBeVisible();
  await workspace.open("/memories?scope=grace");
  await expect(page.getByText("1 matching memory, newest first")).toBeVisible();
  await workspace.open("/memories?state=deleted");
  await expect(page.getByText("1 forgotten memory, newest first")).toBeVisible();

  const form = await submit(page, "Erase a scope", { Scope: "adda" }, "Count and erase");
  await expect(form.getByRole("alert")).toContainText("No memory has this scope");
  expect((await workspace.owner.ok("GET", "/v1/approvals")).data).toEqual([]);
  await form.getByLabel("Scope").fill("ada ");
  await button(form, "Count and erase").click();
  await expect(page.getByRole("dialog", { name: "Erase 2 memories?", exact: true })).toContainText("1 forgotten");
  await checkEveryLook(page, "erase");
  await button(page, "Erase 2 memories").click();
  await button(form, "Approve and continue").click();
  await expect(form).toContainText("Erased 2 memories");
  expect(await key.found("seats")).toEqual(["Prefers window seats"]);
});

test("history shows what changed in a long text and its metadata, on every page", async ({ page, workspace }) => {
  const text = (day: string) => `${filler(0, 30)}\nThe audit is on ${day}.\n${filler(30, 30)}`;
  const id = await workspace.key.remember(text("Monday"), { metadata: { tier: "gold" } });
  const edit = (changes: object) => workspace.key.ok("PATCH", `/v1/memories/${id}`, changes);
  await edit({ content: text("Friday"), metadata: { tier: "silver" }, path: "audits" });
  await workspace.open(`/memories?memory=${id}`);
  const versions = page.getByRole("list", { name: "Versions" }).getByRole("listitem");
  await expect(versions.nth(1).locator("del")).toHaveText(["Monday", "gold"]);
  await expect(versions.nth(1).locator("ins")).toHaveText(["Friday", "silver", "audits"]);
  await versions.nth(1).scrollIntoViewIfNeeded();
  await checkEveryLook(page, "history");
  await expect(versions.nth(1)).not.toContainText("Plot 59");
  await versions.nth(1).getByRole("button").last().click();
  await expect(versions.nth(1)).toContainText("Plot 59");

  for (let version = 3; version <= 21; version++) await edit({ metadata: { tier: `t${version}` } });
  await page.reload();
  await button(drawerOf(page).locator(".pages").first(), "Next").click();
  await expect(versions.locator("del")).toHaveText(["t20"]);
  await expect(versions.locator("ins")).toHaveText(["t21"]);
});

test("a hit shows its match, and its memory opens there", async ({ page, workspace }) => {
  await workspace.key.remember(`${filler(0, 70)}\nThe last ferry leaves at nine.\n${filler(70, 70)}`);
  await workspace.key.remember("来週の会議は東京で開かれます");
  await workspace.open(`/search?q=${encodeURIComponent("When do the ferries leave?")}`);
  const hit = page.locator(".hits > li").first();
  await expect(hit.locator("mark")).toHaveText(["ferry", "leaves"]);
  await checkEveryLook(page, "hit");
  await hit.getByRole("link").click();
  const text = drawerOf(page).getByRole("region", { name: "Text" });
  await expect(text.locator(".passage")).toHaveText(await hit.getByRole("link").innerText());
  await expect(text.getByText("ferry", { exact: true })).toBeInViewport();
  await checkEveryLook(page, "passage");

  await workspace.open("/memories?q=ferry");
  await page.getByRole("link", { name: "Plot 0" }).click();
  await expect(text.getByText("ferry", { exact: true })).toBeInViewport();
  await workspace.open(`/search?q=${encodeURIComponent("会議はどこ")}`);
  await expect(hit.locator("mark").first()).toHaveText("会議");
});

test("no search runs unasked, and an erased hit leaves the screen", async ({ page, workspace }) => {
  await workspace.key.remember("Bicycle tyres need air");
  const searches = async () => (await workspace.key.ok("GET", "/v1/receipts?action=memory.recall")).data.length;
  await workspace.open("/search?q=tyres");
  await expect(page.getByRole("region", { name: "Context pack" })).toContainText("Bicycle");
  const pause = page.getByRole("switch", { name: "Pause writes" });
  for (const checked of [true, false]) {
    await pause.click();
    await expect(pause).toBeChecked({ checked });
  }
  await page.evaluate(() => {
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
    for (const type of ["offline", "online"]) dispatchEvent(new Event(type));
  });
  await page.getByRole("link", { name: "Bicycle" }).click();
  await submit(drawerOf(page), "Erase", {}, "Erase for good");
  await expect(drawerOf(page)).toContainText("No such memory");
  await button(drawerOf(page), "Close").click();
  await expect(page.getByText("Bicycle")).toHaveCount(0);
  expect(await searches()).toBe(2);

  await button(page, "Search again").click();
  await expect(page.getByText("Nothing found")).toBeVisible();
  await expect.poll(searches).toBe(4);
});

test("two people edit one memory, and neither loses a word", async ({ page, workspace, browser }) => {
  const id = await workspace.key.remember("The audit is on Monday in room four.");
  const colleague = await joinAs(browser, workspace, "member");
  await colleague.goto(`${workspace.key.url}/console/#/memories?memory=${id}`);
  await workspace.open(`/memories?memory=${id}`);
  const draft = "The audit is on Monday in room six. Ask ada@example.com.";
  await button(page, "Edit").click();
  const edit = page.getByRole("dialog", { name: "Edit memory" });
  const box = edit.getByLabel("Text", { exact: true });
  await box.fill(draft);
  await submit(drawerOf(colleague), "Edit", { Text: "The audit is on Friday in room four." }, "Save");
  await expect(drawerOf(colleague).getByRole("region", { name: "Text" })).toContainText("Friday");

  await button(edit, "Save").click();
  await expect(edit.getByRole("alert")).toContainText("Somebody else");
  await expect(edit.getByRole("region", { name: "Newer version" }).locator("ins")).toHaveText("Friday");
  await checkEveryLook(page, "conflict");
  await page.keyboard.press("Escape");
  await button(page, "Edit").click();
  await expect(box).toHaveValue(draft);
  await expect(edit.getByRole("region", { name: "Newer version" })).toBeVisible();

  await page.context().clearCookies();
  await box.fill(draft.replace("Monday", "Friday"));
  await button(edit, "Save").click();
  await page.getByLabel("Password").fill(PASSWORD);
  await button(page, "Sign in").click();
  await expect(box).toHaveValue(draft.replace("Monday", "Friday"));
  await button(edit, "Save").click();
  await expect(edit.getByRole("alert")).toContainText("Save again");
  await button(edit, "Save").click();
  await expect(page.getByText("Saved. Redacted: email addresses")).toBeVisible();
  await expect(page.getByRole("list", { name: "Versions" })).toContainText("Redacted: email addresses");
  const saved = await workspace.key.ok("GET", `/v1/memories/${id}`);
  expect(saved.content).toMatch(/^The audit is on Friday in room six. Ask \[redacted/);

  await button(page, "Edit").click();
  await box.fill("The audit is off.");
  await submit(drawerOf(colleague), "Forget", {}, "Forget");
  await expect(button(colleague, "Restore")).toBeVisible();
  await button(edit, "Save").click();
  await expect(edit.getByRole("alert")).toContainText("has been forgotten");
  await page.keyboard.press("Escape");
  await submit(drawerOf(page), "Restore", {}, "Restore");
  await expect(button(page, "Forget")).toBeVisible();
  await button(page, "Edit").click();
  await expect(box).toHaveValue("The audit is off.");
  await colleague.context().close();
});

test("a list keeps its page through a reload and Back", async ({ page, workspace }) => {
  const memories = Array.from({ length: 52 }, (_, at) => ({ content: `Note n${at}` }));
  await workspace.key.ok("POST", "/v1/memories/batch", { memories });
  await expect.poll(async () => (await workspace.key.ok("GET", "/v1/memories?limit=100")).data.length).toBe(52);
  await workspace.open("/memories");
  const rows = page.getByRole("list", { name: "Memories" }).getByRole("link");
  await button(page, "Next").click();
  await expect(rows).toHaveText(["Note n1", "Note n0"]);
  await page.reload();
  await rows.first().click();
  await button(drawerOf(page), "Close").click();
  await page.getByRole("link", { name: "Receipts" }).click();
  await page.goBack();
  await expect(rows).toHaveText(["Note n1", "Note n0"]);
});

test("receipts name the true actor and the change, and follow their count", async ({
  page,
  workspace,
  site,
  browser,
}) => {
  const { owner, key } = workspace;
  const agent = await owner.ok("POST", "/v1/agents", { name: "Concierge" });
  const hook = { webhook_url: await site((_, response) => response.end()), pattern: { q: "flight" } };
  await owner.as(agent.id).ok("POST", "/v1/webhooks", hook);
  await key.as("Concierge").remember("Prefers aisle seats");
  await owner.ok("DELETE", `/v1/agents/${agent.id}`);
  const member = await owner.ok("POST", "/v1/members", { email: "left@example.com" });
  await owner.ok("DELETE", `/v1/members/${member.id}`);
  await owner.ok("DELETE", `/v1/keys/${(await owner.ok("POST", "/v1/keys", { name: "Reporting" })).id}`);
  await owner.ok("PATCH", "/v1/workspace", { retention_days: 7, paused: false, name: "Travel desk" });
  await owner.ok("PATCH", "/v1/workspace", { write_rules: [{ match: { q: "visa" }, action: "ask" }] });

  const viewer = await joinAs(browser, workspace, "viewer");
  await viewer.goto(`${key.url}/console/#/receipts`);
  await workspace.open("/receipts");
  for (const each of [page, viewer]) {
    const row = (name: string) => each.getByRole("row").filter({ has: each.getByRole("link", { name, exact: true }) });
    await expect(row("Webhook created")).toContainText(workspace.email);
    await expect(row("Memory written")).toContainText("Concierge (deleted)");
    await expect(row("Member removed")).toContainText("left@example.com (removed)");
    await expect(row("Key revoked")).toContainText("Reporting (revoked)");
    await expect(row("Retention set to 7 days")).toBeVisible();
    await expect(row("Write rules changed")).toBeVisible();
  }
  await viewer.context().close();

  await expect(page.getByText("Sealing")).toHaveCount(0);
  await owner.ok("PATCH", "/v1/workspace", { paused: true });
  await expect(page.getByRole("link", { name: "Writes paused" })).toBeVisible();
  await expect(page.locator(".log")).toContainText(`${(await page.getByRole("row").count()) - 1} receipts`);
  await checkEveryLook(page, "receipts-named");
  await page.getByRole("link", { name: "Webhook created" }).click();
  await expect(page.getByRole("dialog", { name: "Receipt" })).toContainText("for Agent: Concierge (deleted)");
  await checkEveryLook(page, "receipt-named");
});
