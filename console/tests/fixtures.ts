import { randomUUID } from "node:crypto";
import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";
import { counterfoil, PASSWORD, startServer, startSite } from "./server.ts";

export { expect };

/** Calls the API beside the browser, as a program would. */
export class Client {
  constructor(
    readonly url: string,
    readonly headers: Record<string, string>,
  ) {}

  as = (agent: string) => new Client(this.url, { ...this.headers, "x-agentics-agent": agent });

  async call(method: string, path: string, body?: object) {
    const response = await fetch(this.url + path, { method, headers: this.headers, body: JSON.stringify(body) });
    return { status: response.status, body: await response.json() };
  }

  async ok(method: string, path: string, body?: object) {
    const answer = await this.call(method, path, body);
    expect(answer.status, JSON.stringify(answer.body)).toBeLessThan(300);
    return answer.body;
  }

  /** The memory's id, once it is searchable. */
  remember = async (content: string, fields = {}): Promise<string> =>
    (await this.ok("POST", "/v1/remember", { content, ...fields })).id;

  found = async (query: string): Promise<string[]> =>
    (await this.ok("POST", "/v1/memories/search", { query })).hits.map((hit: { content: string }) => hit.content);
}

export interface Workspace {
  email: string;
  key: Client;
  owner: Client;
  open: (route: string) => Promise<unknown>;
}

interface Fixtures {
  /** A new workspace, whose owner the browser is signed in as. */
  workspace: Workspace;
  site: (listener: Parameters<typeof startSite>[0]) => Promise<string>;
}

export const test = base.extend<Fixtures, { server: Awaited<ReturnType<typeof startServer>> }>({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const server = await startServer();
      await use(server);
      await server.stop();
    },
    { scope: "worker", timeout: 300_000 },
  ],

  /** Every test also fails on a script's error, or on anything that the content security policy refuses. */
  page: async ({ page }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => /Content.Security.Policy|Trusted/i.test(line.text()) && faults.push(line.text()));
    await use(page);
    expect(faults).toEqual([]);
  },

  workspace: async ({ server: { url, data }, page }, use) => {
    const email = `owner-${randomUUID().slice(0, 4)}@example.com`;
    const created = await counterfoil(
      "workspace",
      "create",
      "--name",
      "Travel desk",
      "--owner-email",
      email,
      "--json",
      "--data",
      data,
    );
    const session = await page.request.post(`${url}/v1/session`, { data: { email, password: PASSWORD } });
    const cookie = session.headers()["set-cookie"]?.split(";")[0] ?? "";
    await use({
      email,
      key: new Client(url, { authorization: `Bearer ${JSON.parse(created).api_key}` }),
      owner: new Client(url, { cookie, "x-csrf-token": (await session.json()).csrf_token }),
      open: (route) => page.goto(`${url}/console/#${route}`),
    });
  },

  // biome-ignore lint/correctness/noEmptyPattern: as above
  site: async ({}, use) => {
    const stops: (() => void)[] = [];
    await use(async (listener) => {
      const { url, stop } = await startSite(listener);
      stops.push(stop);
      return url;
    });
    for (const stop of stops) stop();
  },
});

export const button = (within: Pick<Page, "getByRole">, name: string) =>
  within.getByRole("button", { name, exact: true });

/** Opens a dialog by its button, fills it in and sends it. Gives the dialog. */
export async function submit(
  within: Pick<Page, "getByRole" | "locator">,
  opener: string,
  fields: Record<string, string>,
  sender: string,
) {
  await button(within, opener).click();
  const dialog = within.locator("dialog.modal");
  for (const [label, value] of Object.entries(fields)) await dialog.getByLabel(label, { exact: true }).fill(value);
  await button(dialog, sender).click();
  return dialog;
}

export async function expectAccessible(page: Page) {
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ["violations"], preload: false })
    .analyze();
  expect
    .soft(
      violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`)),
      page.url(),
    )
    .toEqual([]);
}
