import type { Page } from "@playwright/test";
import { button, expect, expectAccessible, test } from "./fixtures.ts";
import { fill } from "./sample.ts";

const PAGES = [
  "start",
  "memories",
  "import",
  "approvals",
  "receipts",
  "rules",
  "usage",
  "namespaces",
  "keys",
  "agents",
  "webhooks",
  "members",
  "settings",
];
const LOOKS = {
  light: { colorScheme: "light", width: 1280, height: 860 },
  dark: { colorScheme: "dark", width: 1280, height: 860 },
  phone: { colorScheme: "light", width: 375, height: 760 },
} as const;

/** With SCREENSHOTS naming a folder, it keeps a picture of each look. */
async function checkEveryLook(page: Page, name: string) {
  await expect(page.locator(".loading")).toHaveCount(0);
  await expect(page.getByRole("alert")).toHaveCount(0);
  for (const [look, { colorScheme, ...size }] of Object.entries(LOOKS)) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(size);
    if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-${look}.png` });
    if (look !== "phone") await expectAccessible(page);
    const overflows = await page
      .locator("html, dialog")
      .evaluateAll((all) => all.some((each) => each.scrollWidth > each.clientWidth));
    expect.soft(overflows, `${name} scrolls sideways (${look})`).toBe(false);
  }
}

test("every page is accessible, in light and dark, and fits a phone", async ({ page, workspace, site }) => {
  test.slow();
  const { memory, receipt, webhook } = await fill(workspace, await site((_, response) => response.end()));
  for (const name of PAGES) {
    await workspace.open(`/${name}`);
    await expect(page.locator(`nav .active[href="#/${name}"]`)).toBeAttached();
    await expect(page.getByRole("switch", { name: "Pause writes" })).toBeInViewport();
    await checkEveryLook(page, name);
  }
  const views = {
    search: [`/search?k=5&q=${encodeURIComponent("Which seat did Ada ask for last week?")}`, "What the model gets"],
    memory: [`/memories?memory=${memory}`, "Versions"],
    receipt: [`/receipts?receipt=${receipt}`, "Verified"],
    webhook: [`/webhooks?webhook=${webhook}`, "Delivered"],
  } as const;
  for (const [name, [route, shown]] of Object.entries(views)) {
    await workspace.open(route);
    await expect(page.getByText(shown, { exact: true }).first()).toBeVisible();
    await checkEveryLook(page, name);
  }
  await workspace.open("/webhooks");
  await button(page, "New webhook").click();
  await checkEveryLook(page, "form");

  await page.keyboard.press("Escape");
  await page.getByRole("banner").getByRole("link", { name: "Needs you" }).click();
  await expect(page.getByRole("article")).toHaveCount(2);
  await button(page, "Menu").click();
  await button(page.getByRole("dialog"), "Sign out").click();
  await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
  await checkEveryLook(page, "sign-in");
});
