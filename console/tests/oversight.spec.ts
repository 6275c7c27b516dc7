import { button, Client, expect, submit, test } from "./fixtures.ts";
import { counterfoil } from "./server.ts";

test("a person sets a rule, decides what it holds back, and pauses", async ({ page, workspace: { key, open } }) => {
  const kept = await key.remember("Keep the blue folder");
  await open("/rules");
  await submit(page, "Add rule", { Words: "salary" }, "Add");
  await expect(page.getByRole("row", { name: "salary" })).toContainText("Ask a person");

  const payroll = key.as("Payroll");
  const write = { content: "The salary review is in May" };
  const { approval_id } = (await payroll.call("POST", "/v1/memories", write)).body.error.details;
  const deletion = (await key.call("POST", "/v1/memories/bulk-delete", { ids: [kept] })).body.error.details;
  await open("/approvals");
  const adding = page.getByRole("article", { name: "Add a memory" });
  await expect(adding.getByRole("list")).toContainText(write.content);
  await expect(adding).toContainText("Payroll");
  await button(adding, "Approve").click();
  const deleting = page.getByRole("article", { name: "Delete a memory" });
  await expect(deleting.getByRole("list")).toContainText("Keep the blue folder");
  await button(deleting, "Deny").click();
  await expect(page.getByText("Nothing needs you")).toBeVisible();
  expect((await payroll.call("POST", "/v1/memories", { ...write, approval_id })).status).toBe(202);
  expect((await key.ok("GET", `/v1/approvals/${deletion.approval_id}`)).status).toBe("denied");

  await page.getByRole("switch").click();
  await expect(page.getByText("Writes are paused")).toBeVisible();
  expect((await key.call("POST", "/v1/memories", { content: "Later" })).status).toBe(423);
  await page.getByRole("switch").click();
  await expect(page.getByText("Writes are paused")).toBeHidden();
  await key.remember("Later");

  await open("/usage");
  await expect(page.getByRole("region", { name: "Writes" })).toContainText("3 in 30 days");
});

test("a proof is checked in the browser, its bundle holds offline, and a changed receipt fails", async ({
  page,
  workspace,
}, info) => {
  await workspace.key.remember("Tyres need air");
  await workspace.open("/receipts");
  await page.getByLabel("Action").selectOption("Memory written");
  await expect(page.getByRole("row")).toHaveCount(2);
  await page.getByRole("link", { name: "Memory written" }).click();
  await expect(page.getByText("Verified")).toBeVisible();

  const download = page.waitForEvent("download");
  await button(page, "Download bundle").click();
  await (await download).saveAs(info.outputPath("bundle.json"));
  const { verifier_key } = await workspace.key.ok("GET", "/v1/log");
  expect(await counterfoil("verify", info.outputPath("bundle.json"), "--key", verifier_key)).toContain(
    "The receipt holds",
  );

  await page.route("**/v1/receipts/*", async (route) => {
    const receipt = await (await route.fetch()).json();
    await route.fulfill({ json: { ...receipt, body: { ...receipt.body, at: "2020-01-01T00:00:00Z" } } });
  });
  await page.reload();
  await expect(page.getByText("Not valid")).toBeVisible();
});

test("a model's request for a webhook shows where memories would go", async ({ page, workspace, site }) => {
  const { owner, open } = workspace;
  const agent = await owner.ok("POST", "/v1/agents", { name: "Planner" });
  const { key } = await owner.ok("POST", "/v1/keys", { name: "Planner", agent_id: agent.id });
  const webhook_url = await site((_, response) => response.end());
  const params = { name: "subscribe", arguments: { webhook_url, pattern: { q: "ferry" } } };
  const model = new Client(owner.url, { authorization: `Bearer ${key}`, "content-type": "application/json" });
  await model.ok("POST", "/mcp", { jsonrpc: "2.0", id: 1, method: "tools/call", params });
  await open("/approvals");
  await expect(page.getByRole("article").locator(".facts").first()).toContainText(/127\.0\.0\.1.*words ferry/);
  await button(page, "History").click();
  await expect(page.getByRole("row", { name: "Send memories" })).toContainText("127.0.0.1");
});
