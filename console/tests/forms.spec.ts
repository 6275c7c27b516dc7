/** What every form and list promises, under slow answers, lost answers and slips of the hand. */

import type { Page } from "@playwright/test";
import { button, expect, submit, test } from "./fixtures.ts";
import { checkEveryLook } from "./looks.ts";
import { PASSWORD } from "./server.ts";

/** The server does the next such change, and the browser never hears of it. */
async function loseAnswer(page: Page, path: string) {
  let isLost = false;
  await page.route(`**${path}`, async (route) => {
    if (isLost || route.request().method() === "GET") return route.fallback();
    isLost = true;
    await route.fetch();
    await route.abort();
  });
}

test("a retry or a double click makes one", async ({ page, workspace: { owner, key, open, email }, site }) => {
  await open("/keys");
  await loseAnswer(page, "/v1/keys");
  const dialog = await submit(page, "New key", { Name: "Bot" }, "Create");
  await expect(dialog.getByRole("alert")).toContainText("cannot be reached");
  await button(dialog, "Create").dblclick();
  const secret = await dialog.locator("pre").innerText();
  await button(dialog, "Done").click();
  await expect(page.getByRole("row", { name: "Bot" })).toContainText(new RegExp(`…${secret.slice(-4)}.*${email}`));

  await open("/rules");
  await loseAnswer(page, "/v1/workspace");
  await submit(page, "Add rule", { Words: "salary" }, "Add");
  await expect(dialog.getByRole("alert")).toBeVisible();
  await button(dialog, "Add").click();
  await expect(dialog).toBeHidden();
  expect((await owner.ok("GET", "/v1/workspace")).write_rules).toHaveLength(1);

  let [status, received] = [500, 0];
  const webhook_url = await site((_, response) => {
    if (status === 204) received++;
    response.writeHead(status).end();
  });
  const agent = await owner.ok("POST", "/v1/agents", { name: "Planner" });
  await key.as(agent.id).ok("POST", "/v1/webhooks", { webhook_url, name: "Trips", pattern: { q: "ferry" } });
  await key.remember("The ferry leaves at nine");
  await open("/webhooks");
  const row = page.getByRole("row", { name: "Trips" });
  await expect(row).toContainText(/Failing.*status 500/);
  await checkEveryLook(page, "failing");
  status = 204;
  await row.getByRole("link").click();
  await loseAnswer(page, "/replay");
  await button(page, "Replay").dblclick();
  await expect(page.getByRole("list", { name: "Deliveries" })).toContainText("Delivered");
  await Promise.all([page.waitForResponse("**/replay"), button(page, "Replay").click()]);
  await expect(page.getByRole("dialog")).toContainText("Listening");
  await expect(page.getByRole("list", { name: "Deliveries" })).toContainText("Delivered");
  expect(received).toBe(1);
});

test("a draft outlasts Escape, a late save and the session", async ({ page, workspace: { owner, open } }) => {
  await open("/namespaces");
  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route("**/v1/namespaces", (route) => held.then(() => route.fallback()), { times: 1 });
  const dialog = await submit(page, "New namespace", { Name: "Slow" }, "Create");
  await button(dialog, "Cancel").click();
  await button(page, "New namespace").click();
  const name = dialog.getByLabel("Name", { exact: true });
  await name.fill("Next");
  await dialog.getByLabel("Require a scope").check();
  release();
  await expect(page.getByText("had already been sent")).toBeVisible();
  await expect(name).toHaveValue("Next");

  await page.keyboard.press("Escape");
  await button(page, "New namespace").click();
  await expect(dialog.getByLabel("Require a scope")).toBeChecked();

  await owner.ok("DELETE", "/v1/session");
  await button(dialog, "Create").click();
  await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
  await page.keyboard.press("Escape");
  await page.keyboard.press("Escape");
  await expect(name).toBeHidden();
  await checkEveryLook(page, "ended");
  await page.getByLabel("Password").fill(PASSWORD);
  await button(page, "Sign in").click();
  await expect(name).toHaveValue("Next");
  await button(dialog, "Create").click();
  await expect(page.getByRole("row", { name: "Next" })).toContainText("Needs a scope");
  expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain(PASSWORD);
});

test("errors are sentences beside their field, and a rule is tried first", async ({ page, workspace: { open } }) => {
  await open("/members");
  const dialog = await submit(page, "Invite", { Email: "ana" }, "Make a link");
  await expect(dialog.getByLabel("Email")).toHaveAccessibleDescription(/^Enter a whole email address/);
  await expect(dialog.getByLabel("Email")).toBeFocused();
  await page.setViewportSize({ width: 375, height: 760 });
  await expect(button(dialog, "Close").locator("svg")).toBeVisible();
  await checkEveryLook(page, "invite");
  await button(dialog, "Close").click();

  await open("/namespaces");
  await submit(page, "New namespace", { Name: "x".repeat(65) }, "Create");
  await expect(dialog.getByRole("alert")).toHaveText("Use at most 64 characters.");
  await button(dialog, "Cancel").click();

  await open("/rules");
  await button(page, "Add rule").click();
  await dialog.getByLabel("Refuse").check();
  await button(dialog, "Add").click();
  const words = dialog.getByLabel("Words");
  await expect(words).toHaveAccessibleDescription(/^Fill in at least one condition/);
  await words.fill("passport, visa");
  await dialog.getByLabel("Path", { exact: true }).fill("secrets/*");
  await expect(dialog).toContainText(/write passport OR visa.*Write secrets\/%/);
  await dialog.getByLabel("sample text").fill("Her passport expires");
  await dialog.getByLabel("sample path").fill("secrets/ana");
  await expect(dialog.getByRole("status")).toHaveText("The sample does not match the path and words.");
  await checkEveryLook(page, "rule");
  await words.fill("passport OR visa");
  await dialog.getByLabel("Path", { exact: true }).fill("secrets/%");
  await expect(dialog.getByRole("status")).toHaveText("The sample matches.");
});

test("what destroys gives its count first", async ({ page, workspace: { owner, key, open } }) => {
  const forgotten = await key.remember("An old address");
  await key.ok("DELETE", `/v1/memories/${forgotten}`);
  await open("/settings");
  await page.getByLabel("Days to restore").fill("0");
  await page.keyboard.press("Enter");
  const question = page.getByRole("dialog", { name: "Erase 1 forgotten memory?" });
  await expect(question).toBeVisible();
  await page.keyboard.press("Enter");
  await checkEveryLook(page, "retention");
  await button(question, "Cancel").click();
  expect((await owner.ok("GET", "/v1/workspace")).retention_days).toBe(30);

  const hr = await owner.ok("POST", "/v1/namespaces", { name: "hr" });
  await owner.remember("Salaries rise in May", { namespace: "hr" });
  await owner.ok("PATCH", "/v1/workspace", { write_rules: [{ match: { namespace_id: hr.id }, action: "deny" }] });
  await open("/namespaces");
  const dialog = await submit(page.getByRole("row", { name: /^hr/ }), "Delete", {}, "Delete");
  await expect(dialog.getByRole("alert")).toHaveText("Choose where its memories go.");
  await dialog.getByLabel("Move what it holds to").selectOption("default");
  await button(dialog, "Delete").click();
  const move = page.getByRole("dialog", { name: "Move 1 memory to default?" });
  await expect(move).toContainText(/1 key that cannot read them now.*1 write rule/);
  await checkEveryLook(page, "move");
  await button(move, "Move and delete").click();
  await expect(page.getByRole("row", { name: /^hr/ })).toHaveCount(0);

  await owner.ok("POST", "/v1/namespaces", { name: "old" });
  await owner.ok("DELETE", `/v1/memories/${await owner.remember("A draft", { namespace: "old" })}`);
  await page.reload();
  await submit(page.getByRole("row", { name: /^old/ }), "Delete", {}, "Delete");
  await button(page.getByRole("dialog", { name: "Erase 1 memory?" }), "Erase and delete").click();
  await expect(page.getByRole("row", { name: /^old/ })).toHaveCount(0);

  await open("/rules");
  await submit(page, "Add rule", { Words: "salary" }, "Add");
  await submit(page.getByRole("row", { name: "namespace is deleted" }), "Remove", {}, "Remove");
  await expect(page.getByRole("row")).toHaveText([/When/, /salary/]);
});

test("a list's page outlasts a reload and Back", async ({ page, workspace: { owner, open } }) => {
  for (let number = 0; number < 60; number++) await owner.ok("POST", "/v1/agents", { name: `agent-${number}` });
  await open("/receipts");
  const pager = page.locator(".pager");
  for (const number of [2, 3]) {
    await expect(page.locator('.pages[aria-busy="false"] table')).toBeVisible();
    await button(page, "Next").click();
    await expect(pager).toContainText(`Page ${number}`);
  }
  await page.reload();
  await expect(pager).toContainText("Page 3");
  await page.getByRole("link", { name: "Usage" }).click();
  await page.goBack();
  await expect(pager).toContainText("Page 3");
  await button(page, "Previous").click();
  await expect(pager).toContainText("Page 2");
  await expect(page.getByRole("row")).toHaveCount(26);
});
