/** Two people at once, each in a browser of their own. */

import type { Browser, Page } from "@playwright/test";
import { button, Client, expect, submit, test, type Workspace } from "./fixtures.ts";
import { checkEveryLook } from "./looks.ts";
import { PASSWORD } from "./server.ts";

/** Invites an admin, who joins in another browser. */
async function colleague(browser: Browser, { owner }: Workspace) {
  const { id, link } = await owner.ok("POST", "/v1/members", { email: "bo@example.com", role: "admin" });
  const page = await (await browser.newContext({ reducedMotion: "reduce" })).newPage();
  await page.goto(link);
  await expect(page.getByRole("heading", { name: "Join Travel desk" })).toBeVisible();
  await expect(page.locator("form")).toContainText(/bo@example.com.*Admin.*at least \d+ characters/);
  await checkEveryLook(page, "invitation");
  await page.getByLabel("Password").fill(PASSWORD);
  await button(page, "Continue").click();
  await expect(page.getByRole("banner")).toBeVisible();
  return { id, page, open: (route: string) => page.goto(`${owner.url}/console/#${route}`) };
}

const saved = (page: Page) => page.waitForResponse((answer) => answer.request().method() !== "GET" && answer.ok());

test("a stale page keeps a colleague's settings, bindings and roles", async ({ page, workspace, browser }) => {
  const { owner, open } = workspace;
  const bo = await colleague(browser, workspace);
  await open("/settings");
  await page.getByLabel("Name").fill("  Front desk ");
  await bo.open("/settings");
  await bo.page.getByLabel("Sensitive data").selectOption("Keep it");
  await bo.page.getByLabel("Days to restore").fill("90");
  await Promise.all([saved(bo.page), button(bo.page, "Save").click()]);
  await Promise.all([saved(page), button(page, "Save").click()]);
  const both = { name: "Front desk", sensitive_data: "keep", retention_days: 90 };
  expect(await owner.ok("GET", "/v1/workspace")).toMatchObject(both);
  await expect(page.getByLabel("Sensitive data")).toHaveValue("keep");

  await page.getByLabel("Name").fill("Mine");
  await owner.ok("PATCH", "/v1/workspace", { name: "Theirs" });
  await button(page, "Save").click();
  await expect(page.getByRole("alert")).toContainText("changed the name to “Theirs”");
  await expect(page.getByLabel("Name")).toHaveValue("Mine");
  await button(page, "Save").click();
  await expect(page.getByRole("banner")).toContainText("Mine");

  const hr = await owner.ok("POST", "/v1/namespaces", { name: "hr" });
  await owner.ok("POST", "/v1/namespaces", { name: "sales" });
  const key = await owner.ok("POST", "/v1/keys", { name: "Bot", namespace_ids: ["default", "hr"] });
  for (const each of [page, bo.page]) {
    await each.goto(`${owner.url}/console/#/keys`);
    await each.reload();
    await button(each.getByRole("row", { name: "Bot" }), "Bind").click();
  }
  await page.getByRole("checkbox", { name: "sales" }).check();
  await bo.page.getByRole("checkbox", { name: "hr" }).uncheck();
  await Promise.all([saved(bo.page), button(bo.page, "Save").click()]);
  await Promise.all([saved(page), button(page, "Save").click()]);
  const bound = (await owner.ok("GET", `/v1/keys/${key.id}/namespaces`)).data as { name: string }[];
  expect(bound.map(({ name }) => name)).toEqual(["default", "sales"]);

  await open("/namespaces");
  await button(page.getByRole("row", { name: /^hr/ }), "Edit").click();
  await page.getByLabel("Name", { exact: true }).fill("people");
  const strict = { require_scope: true, sensitive_data: { card: "reject" } };
  await owner.ok("PATCH", `/v1/namespaces/${hr.id}`, strict);
  await Promise.all([saved(page), button(page, "Save").click()]);
  expect(await owner.ok("GET", `/v1/namespaces/${hr.id}`)).toMatchObject({ name: "people", ...strict });

  await open("/members");
  await button(page.getByRole("row", { name: "bo@example.com" }), "Change role").click();
  await page.getByRole("radio", { name: /^Member/ }).check();
  await owner.ok("PATCH", `/v1/members/${bo.id}`, { role: "viewer" });
  await button(page, "Save").click();
  await expect(page.getByRole("alert")).toContainText("changed the role to Viewer");
  await expect(bo.page.getByRole("link", { name: "API keys" })).toHaveCount(0);
  await expect(bo.page.locator(".me")).toContainText("Viewer");
  await bo.page.context().close();
});

test("no request or rule moves under the pointer", async ({ page, workspace: { key, owner, open } }) => {
  const rule = (q: string) => ({ match: { q }, action: "ask" });
  await key.remember("Ana earns 50", { semantic_key: "pay", scope: "ana" });
  await owner.ok("PATCH", "/v1/workspace", { write_rules: [rule("bonus"), rule("salary"), rule("visa")] });
  const ask = async (path: string, body: object) => (await key.call("POST", path, body)).body.error.details.approval_id;
  await ask("/v1/memories", { content: "Ana's salary is 60", semantic_key: "pay", scope: "ana" });
  const erasure = await ask("/v1/erasures", { scope: "ana" });
  await open("/approvals");
  const cards = page.getByRole("article");
  await expect(cards.first()).toContainText("This erases 1 memory for good");
  await expect(cards.last().getByRole("list", { name: "Memories that it replaces" })).toContainText("Ana earns 50");
  const approve = button(cards.last(), "Approve");
  const place = await approve.boundingBox();

  await ask("/v1/memories", { content: "An unread bonus" });
  await owner.ok("POST", `/v1/approvals/${erasure}/deny`);
  await expect(button(page, "Show 1 new")).toBeVisible();
  await expect(cards.first()).toContainText("Denied");
  expect(await approve.boundingBox()).toEqual(place);
  await checkEveryLook(page, "arrivals");
  await approve.dblclick();
  await expect(cards).toHaveCount(0);
  await button(page, "Show 1 new").click();
  await expect(cards).toContainText("An unread bonus");
  await button(page, "History").click();
  await expect(page.getByRole("row", { name: "An unread bonus" })).toContainText("Pending");
  await expect(page.getByRole("row", { name: "Ana's salary is 60" })).toContainText("Approved");

  await open("/rules");
  await button(page.getByRole("row", { name: "salary" }), "Remove").click();
  await owner.ok("PATCH", "/v1/workspace", { write_rules: [rule("salary"), rule("visa"), rule("passport")] });
  await expect(page.locator("tr", { hasText: "passport" })).toBeAttached();
  await expect(page.getByRole("dialog")).toContainText("salary");
  await Promise.all([saved(page), button(page.getByRole("dialog"), "Remove").click()]);
  expect((await owner.ok("GET", "/v1/workspace")).write_rules).toEqual([rule("visa"), rule("passport")]);
});

test("inviting again keeps the role", async ({ page, workspace: { owner, open } }) => {
  await open("/members");
  await expect(page.getByRole("row")).toHaveCount(2);
  await owner.ok("POST", "/v1/members", { email: "cy@example.com", role: "viewer" });
  await expect(await submit(page, "Invite", { Email: " Cy@example.com " }, "Make a link")).toContainText("role Viewer");
});

test("removing an admin lists what they made, and can keep their keys", async ({ page, workspace, browser }) => {
  const bo = await colleague(browser, workspace);
  await bo.open("/keys");
  const secret = await (await submit(bo.page, "New key", { Name: "Nightly" }, "Create")).locator("pre").innerText();
  await bo.open("/members");
  await expect(await submit(bo.page, "Invite", { Email: "cy@example.com" }, "Make a link")).toContainText("#invite=");

  await workspace.open("/members");
  const row = page.getByRole("row", { name: /^bo@example.com/ });
  await button(row, "Change role").click();
  await page.getByRole("radio", { name: /^Viewer/ }).check();
  await button(page, "Save").click();
  const demotion = page.getByRole("dialog", { name: "Change the role to Viewer?" });
  await expect(demotion).toContainText(/1 key that they made will only read.*1 invitation/);
  await button(demotion, "Cancel").click();
  await button(page, "Cancel").click();

  await button(row, "Remove").click();
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText(/1 invitation will be withdrawn.*cy@example.com.*1 key that they made.*Nightly/);
  await expect(dialog.getByRole("radio", { checked: true })).toHaveCount(0);
  await checkEveryLook(page, "removal");
  await dialog.getByLabel("Transfer them to me").check();
  await button(dialog, "Remove").click();
  await expect(page.getByRole("row")).toHaveCount(2);
  await new Client(workspace.owner.url, { authorization: `Bearer ${secret}` }).remember("Still running");
  await expect(bo.page.getByRole("heading", { name: "Sign in" })).toBeVisible();
  await expect(bo.page.getByText("#invite=")).toBeHidden();
  await bo.page.context().close();
});
