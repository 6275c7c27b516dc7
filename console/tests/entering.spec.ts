import { execFile } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { request } from "node:http";
import { join } from "node:path";
import { mock } from "node:test";
import { promisify } from "node:util";
import { button, expect, submit, test } from "./fixtures.ts";
import { PASSWORD } from "./server.ts";

test("the first run: from the printed link to a snippet that works", async ({ page, server, context }, info) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const origins = new Set<string>();
  page.on("request", (sent) => origins.add(new URL(sent.url()).origin));
  await page.goto(server.printedLink);
  await expect(page).toHaveURL(`${server.url}/console/#/start`);

  await button(page, "Remember").click();
  await expect(page.getByText("Memory added")).toBeVisible();
  await page.getByLabel("A question").fill(`What's Ada's "$(seat)"?`);
  await button(page, "Search").click();
  await expect(page.getByRole("link", { name: "Ada prefers aisle seats" })).toBeVisible();

  await button(page, "Fill in a new key").click();
  await expect(page.getByRole("figure")).toContainText("Bearer ak_");
  await button(page, "Copy curl snippet").click();
  const command = await page.evaluate(() => navigator.clipboard.readText());
  const { stdout, stderr } = await promisify(execFile)("sh", ["-c", command]);
  expect(JSON.parse(stdout).hits[0].content).toContain("aisle seats");
  expect(stderr).not.toContain("seat");
  const snippet = async (name: string) => {
    await button(page, name).click();
    return page.locator("pre").innerText();
  };
  const sdk = (path: string) => join(import.meta.dirname, "../../sdk", path);
  const python = await promisify(execFile)("python", ["-c", await snippet("Python")], { cwd: sdk("python/src") });
  expect(python.stdout).toContain("aisle seats");
  const script = info.outputPath("snippet.ts");
  await writeFile(script, (await snippet("TypeScript")).replace("counterfoil-client", sdk("typescript/src/index.ts")));
  const printed = mock.method(console, "log", () => {});
  await import(script).finally(() => printed.mock.restore());
  expect(printed.mock.calls[0]?.arguments[1]).toContain("aisle seats");
  await button(page, "MCP").click();
  expect(JSON.parse(await page.locator("pre").innerText()).mcpServers.counterfoil.url).toBe(`${server.url}/mcp`);

  await submit(page, "Set a password", { "New password": PASSWORD }, "Save password");
  await expect(button(page, "Set a password")).toBeHidden();
  await button(page, "Sign out").click();
  await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
  await page.goto(server.printedLink);
  await expect(page.getByRole("alert")).toContainText("has been used");
  await page.getByLabel("Email").fill("owner@localhost");
  await page.getByLabel("Password").fill("not the password");
  await button(page, "Sign in").click();
  await expect(page.getByText("do not match")).toBeVisible();
  await page.getByLabel("Password").fill(PASSWORD);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: "Memories" })).toBeVisible();
  expect([...origins]).toEqual([server.url]);
});

test("an invited viewer can read, and is offered no changes", async ({ page, workspace }) => {
  await workspace.key.remember("The office closes at six");
  await workspace.open("/members");
  await button(page, "Invite").click();
  await page.getByLabel("Email").fill("viewer@example.com");
  await page.getByLabel("Viewer").check();
  await button(page, "Make a link").click();
  await page.goto(await page.getByRole("figure").locator("pre").innerText());
  await page.getByLabel("Password").fill(PASSWORD);
  await button(page, "Continue").click();

  await expect(page.getByRole("switch")).toBeDisabled();
  await expect(page.getByRole("link", { name: "API keys" })).toHaveCount(0);
  await page.getByRole("link", { name: "The office closes at six" }).click();
  await expect(page.getByRole("heading", { name: "Provenance" })).toBeVisible();
  await expect(page.getByRole("button", { name: /Add memory|Edit|Erase|Export/ })).toHaveCount(0);

  const members = (await workspace.owner.ok("GET", "/v1/members")).data as { id: string; role: string }[];
  await workspace.owner.ok("DELETE", `/v1/members/${members.find(({ role }) => role === "viewer")?.id}`);
  await workspace.open("/receipts");
  await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
});

test("it works under a stage prefix, by keyboard, and recovers from an outage", async ({
  page,
  workspace,
  server,
  site,
}) => {
  await workspace.key.remember("Tyres need air");
  let isDown = false;
  const gateway = await site((sent, response) => {
    if (isDown || !sent.url?.startsWith("/prod/")) return response.writeHead(502).end("Bad gateway");
    const passed = request(server.url + sent.url.slice("/prod".length), { method: sent.method, headers: sent.headers });
    sent
      .pipe(passed)
      .on("response", (answer) => answer.pipe(response.writeHead(answer.statusCode ?? 502, answer.headers)));
  });
  await page.goto(`${gateway}/prod/console`);
  await expect(page.getByRole("link", { name: "Tyres need air" })).toBeVisible();

  await page.keyboard.press("/");
  await expect(page.getByLabel("Question")).toBeFocused();
  await page.keyboard.type("inflate the wheels\n");
  const hit = page.getByRole("link", { name: "Tyres need air" });
  await hit.press("Enter");
  await expect(page.getByRole("heading", { name: "Provenance" })).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(hit).toBeFocused();

  isDown = true;
  await page.getByRole("link", { name: "Memories" }).click();
  await expect(page.getByRole("alert")).toContainText("502");
  await expect(page.getByText("No memories yet")).toBeHidden();
  isDown = false;
  await button(page, "Try again").click();
  await expect(hit).toBeVisible();
  await page.getByRole("link", { name: "Get started" }).click();
  await expect(page.getByRole("figure")).toContainText(`${gateway}/prod/v1/memories/search`);
});
