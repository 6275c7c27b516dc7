import type { Page } from "@playwright/test";
import { expect, expectAccessible } from "./fixtures.ts";

const LOOKS = {
  light: { colorScheme: "light", width: 1280, height: 860 },
  dark: { colorScheme: "dark", width: 1280, height: 860 },
  phone: { colorScheme: "light", width: 375, height: 760 },
} as const;

/** With SCREENSHOTS naming a folder, it keeps a picture of each look. */
export async function checkEveryLook(page: Page, name: string) {
  await expect(page.locator(".loading")).toHaveCount(0);
  const original = page.viewportSize();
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
  if (original) await page.setViewportSize(original);
}
